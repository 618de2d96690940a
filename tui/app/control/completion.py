"""What Tab offers on the command line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.commands import Param, ParamRole, Verb, quoted
from engine.model.state import MAIN
from engine.names import fold
from engine.play.scene import Scene
from engine.schema.kinds import Field, Kind, Person
from engine.table import by_hand
from engine.table.alliances import sides
from engine.table.telling import TO_ALL
from engine.table.use_skill import usable
from engine.table.verbs import options_offered
from tui.games import help
from tui.games.registry import view_of
from tui.wording.translating import localized, localized_values

_WORD = re.compile(r'(?:[^\s"]|"[^"]*(?:"|$))+')


class Completion(NamedTuple):
    verb: Verb | None
    before: str  # the text up to the word being typed
    words: list[str]  # what that word could become


def complete(scene: Scene, text: str) -> Completion:
    verbs = scene.campaign.verbs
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


def _verbs(scene: Scene) -> Iterator[str]:
    return (localized(verb.name, verb.french) for verb in scene.campaign.verbs)


def _people(scene: Scene) -> Iterator[str]:
    return (quoted(who.name) for who in (*scene.combatants(), *scene.everyone()))


def _next_words(scene: Scene, verb: Verb, given: int) -> Iterator[str]:
    if given < len(verb.params):
        yield from _arguments(scene, verb.params[given])
    if given >= sum(not param.optional for param in verb.params):
        options = options_offered(verb, scene.campaign)
        yield from (localized(option.key, option.synonyms) + "=" for option in options)


def _arguments(scene: Scene, param: Param) -> Iterator[str]:
    campaign = scene.campaign
    match param.role:
        case role if param.names_people or role in (ParamRole.NEWCOMER, ParamRole.TARGET):
            yield from _people(scene)
        case ParamRole.ENCOUNTER:
            yield from (quoted(encounter.name) for encounter in campaign.encounters.values())
        case ParamRole.READER:
            yield from (*campaign.seats, TO_ALL)
        case ParamRole.SIDE:
            yield from map(quoted, sides(scene).values())
        case ParamRole.FIGHT:
            others = scene.others.items()
            yield from (quoted(each.name) for key, each in others if each.order or key == MAIN)
        case ParamRole.TOPIC:
            yield from (*help.topic_names(campaign), *_verbs(scene))
        case ParamRole.SKILL:
            yield from (quoted(skill.name) for who in scene.everyone() for skill in usable(who))
        case ParamRole.NEW_CONDITION:
            yield from (quoted(each.name) for each in campaign.conditions.values())
        case ParamRole.PRESENT_CONDITION:
            yield from (quoted(c.name) for who in scene.everyone() for c in who.state.conditions)
        case ParamRole.SETTABLE | ParamRole.TESTED:
            who = scene.active or next(scene.everyone(), None)
            for field in by_hand.settable(who) if who else ():
                if param.role is ParamRole.SETTABLE or (who and who.number(field.key) is not None):
                    yield quoted(localized(field.key, field.synonyms))
        case _ if isinstance(param.takes, Kind):
            yield from localized_values(param.takes)


def _values(scene: Scene, option: Field) -> Iterator[str]:
    kind = option.kind
    yield from _people(scene) if isinstance(kind, Person) else localized_values(kind)
    if scene.active:
        yield from map(quoted, view_of(scene.campaign).named(scene.active, option.key))
