"""What Tab offers on the command line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.commands.grammar import Takes, Verb, quoted
from engine.model.character import Character
from engine.model.scene import Scene
from engine.names import fold
from engine.schema.kinds import Field, Kind, Person
from engine.table import by_hand
from engine.table.using import usable
from tui.games.registry import view_of
from tui.wording import help
from tui.wording.spoken import spoken, spoken_values

_WORD = re.compile(r'(?:[^\s"]|"[^"]*(?:"|$))+')


class Completion(NamedTuple):
    verb: Verb | None
    before: str  # the text up to the word being typed
    words: list[str]  # what that word could become


def complete(scene: Scene[Character], text: str) -> Completion:
    verbs = scene.campaign.ruleset.verbs
    found = list(_WORD.finditer(text))
    start = found.pop().start() if found and found[-1].end() == len(text) else len(text)
    done, typed = [each[0] for each in found], text[start:]
    if done and verbs.vocabulary.find(done[0]) == "odds":
        del done[0]
    verb = verbs.find(done[0]) if done else None
    if verb and "=" in typed:
        option = verb.options.find(typed.partition("=")[0])
        offers = _values(scene, option) if option else iter(())
    elif verb:
        offers = _next_words(scene, verb, sum("=" not in word for word in done[1:]))
    else:
        offers = iter(()) if done else _verbs(scene)
    stem = re.sub(r"[^=,+]*$", "", typed)
    wanted = fold(typed[len(stem) :])
    words = [stem + offer for offer in dict.fromkeys(offers) if fold(offer).startswith(wanted)]
    return Completion(verb, text[:start], words)


def _verbs(scene: Scene[Character]) -> Iterator[str]:
    return (spoken(verb.name, verb.french) for verb in scene.campaign.ruleset.verbs)


def _people(scene: Scene[Character]) -> Iterator[str]:
    return (quoted(who.name) for who in (*scene.combatants(), *scene.everyone()))


def _next_words(scene: Scene[Character], verb: Verb, given: int) -> Iterator[str]:
    if given < len(verb.params):
        yield from _arguments(scene, verb, given)
    if given >= sum(not param.optional for param in verb.params):
        yield from (spoken(option.key, option.synonyms) + "=" for option in verb.options)


def _arguments(scene: Scene[Character], verb: Verb, index: int) -> Iterator[str]:
    param, campaign = verb.params[index], scene.campaign
    if param.takes in (Takes.PERSON, Takes.PEOPLE, Takes.TARGETS) or verb.name == "add":
        yield from _people(scene)
    elif verb.name == "start":
        yield from (quoted(encounter.name) for encounter in campaign.encounters.values())
    elif verb.name == "help":
        yield from (*help.topic_names(campaign), *_verbs(scene))
    elif verb.name == "use":
        own = [quoted(skill.name) for who in scene.everyone() for skill in usable(who)]
        yield from _people(scene) if index else own
    elif verb.name == "condition":
        yield from (quoted(each.name) for each in campaign.conditions.values())
    elif verb.name == "cure":
        yield from (quoted(c.text) for who in scene.everyone() for c in who.traces.conditions)
    elif param.name in ("KEY", "WHAT") and (who := scene.active or next(scene.everyone(), None)):
        for field in by_hand.settable(who):
            if param.name == "KEY" or who.number(field.key) is not None:
                yield quoted(spoken(field.key, field.synonyms))
    elif isinstance(param.takes, Kind):
        yield from spoken_values(param.takes)


def _values(scene: Scene[Character], option: Field) -> Iterator[str]:
    yield from (_people(scene) if isinstance(option.kind, Person) else spoken_values(option.kind))
    if scene.active:
        yield from map(quoted, view_of(scene.campaign).named(scene.active, option.key))
