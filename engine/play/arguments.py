"""Giving each parameter of a verb its words, and finding whom they name."""

from itertools import chain
from typing import Any, TypeVar

from engine.commands import Command, Param, Takes
from engine.messages import Message, Refusal
from engine.names import Vocabulary, fold, shorten
from engine.play import groups
from engine.play.character import Character
from engine.play.scene import C, Scene

GROUPS = Vocabulary(all="tous, everyone", party="groupe, players, joueurs")
Member = TypeVar("Member", bound=Character)
_LONGEST_NAME = 8  # in words, when typed without quotes


def bind(scene: Scene, command: Command, stepping: bool = False) -> list[Any]:
    """One value for each parameter; None for one that may be left out and is."""
    verb, words = command.verb, list(command.words)
    values = []
    for index, param in enumerate(verb.params):
        if words:
            spare = sum(not later.optional for later in verb.params[index + 1 :])
            if spare and _takes_copy_number_for_amount(scene, words, spare):
                missing = Message(verb.params[-1].label)
                name = scene.find(" ".join(words[: len(words) - spare + 1])).name
                raise Refusal(
                    "After {name}, {what} is missing: type {usage}.",
                    name=name,
                    what=missing,
                    usage=verb,
                )
            try:
                values.append(_take(scene, param, words, spare))
            except Refusal as refusal:
                raise _likely_mistake(command) or refusal from None
        elif param.optional or (param.asked and stepping):
            values.append(None)
        else:
            raise Refusal("{what} is missing: type {usage}.", what=Message(param.label), usage=verb)
    if words:
        raise _likely_mistake(command) or Refusal(
            "“{word}” is one word too many: type {usage}.", word=shorten(words[0]), usage=verb
        )
    return values


def _takes_copy_number_for_amount(scene: Scene, words: list[str], spare: int) -> bool:
    """`damage Thug 2` with Thug 2 in the fight lacks its amount: it is not meant for the model."""
    cut = len(words) - spare
    model, copy = fold("".join(words[:cut])), fold("".join(words[: cut + 1]))
    return cut > 0 and words[cut].isdecimal() and copy in scene.order and model not in scene.order


def _likely_mistake(command: Command) -> Refusal | None:
    """A better refusal than an unknown name, where the words show what was really meant."""
    verb, words = command.verb, command.words
    if option := next((word for word in words[1:] if verb.options.find(word)), None):
        return Refusal("An option is written with = and no spaces, as in {key}=…", key=option)
    if len(verb.params) > 1 and words[0].isdecimal():
        return Refusal("The name comes first: type {usage}.", usage=verb)
    return None


def _take(scene: Scene, param: Param, words: list[str], spare: int) -> Any:
    match param.takes:
        case Takes.PERSON:
            return scene.find(_take_name(scene, words, spare))
        case Takes.PEOPLE:
            return people(scene, _take_name(scene, words, spare))
        case Takes.TARGETS:
            return take_targets(scene, words)
        case Takes.WORDS | Takes.LINE:
            text = " ".join(words)
            words.clear()
            return text
        case Takes.EACH_WORD:
            each, words[:] = list(words), []
            return each
        case kind:
            return kind.read(words.pop(0))


def take_targets(scene: Scene, words: list[str]) -> list[Character]:
    targets: list[Character] = []
    while words:
        named = people(scene, name := _take_name(scene, words, 0))
        if isinstance(named, Group) and "*" in name:
            named = [who for who in named if who.is_there] or named
        targets += named
        if len(set(targets)) < len(targets):
            raise Refusal("A target is named twice: name each once.")
    return targets


def _take_name(scene: Scene, words: list[str], spare: int) -> str:
    """`Thug 2` needs no quotes as long as the other parameters still get their words."""
    length = min(len(words) - spare, _LONGEST_NAME)
    while length > 1 and not _is_whole(scene, " ".join(words[:length]).rpartition(",")[2]):
        length -= 1
    length = max(length, 1)
    name = " ".join(words[:length])
    del words[:length]
    return name


def _is_whole(scene: Scene, name: str) -> bool:
    return scene.answers_to(name) or (name.endswith("*") and fold(name[:-1]) in groups.stems(scene))


def people(scene: Scene[C], text: str, anywhere: bool = False) -> list[C]:
    """Those whom a text names. In a fight a group means those in it, unless `anywhere`."""
    if scene.answers_to(text):
        return [scene.find(text)]
    if group := GROUPS.find(text):
        cast = scene.combatants() if scene.fight.round and not anywhere else scene.everyone()
        members = [c for c in cast if not c.gone and (group == "all" or c.sheet.player)]
        if not anywhere and (busy := [c.key for c in members if c.is_elsewhere and c.is_fighting]):
            scene.passed_over += busy
            if not (members := [c for c in members if c.key not in busy]):
                raise Refusal("All of “{group}” are in a fight: name them instead.", group=text)
        if not members:
            raise Refusal("Nobody belongs to “{group}”: name them instead.", group=text)
        return Group(members)
    names = [name for name in text.split(",") if name.strip()] or [text]
    stars = [name for name in names if name.strip().endswith("*") and not scene.answers_to(name)]
    found = (
        groups.starred(scene, n) if n in stars else [scene.find(n)] for n in dict.fromkeys(names)
    )
    named = list(dict.fromkeys(chain.from_iterable(found)))
    return Group(named) if stars else named


class Group(list[Member]):
    """The result of `all`, `party` or a star: a rule skips those to whom it cannot apply."""


def targets_of(scene: Scene, command: Command) -> list[str]:
    """The keys of those whom a command is aimed at."""
    named = bind(scene, command, stepping=True)[0] if command.verb.has_target else None
    return [who.key for who in (named if isinstance(named, list) else [named]) if who]
