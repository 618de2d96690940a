"""Giving each parameter of a verb its words, and finding whom they name."""

from typing import Any

from engine.character import Character
from engine.commands import Command, Param, Takes
from engine.messages import Message, Refusal
from engine.names import Vocabulary, fold, shorten
from engine.scene import C, Scene

GROUPS = Vocabulary(all="tous, everyone", party="groupe, players, joueurs")
_LONGEST_NAME = 8  # in words, when typed without quotes


def bind(scene: Scene[Any], command: Command, stepping: bool = False) -> list[Any]:
    """One value for each parameter; None for one that may be left out and is."""
    verb, words = command.verb, list(command.words)
    values = []
    for index, param in enumerate(verb.params):
        if words:
            spare = sum(not later.optional for later in verb.params[index + 1 :])
            values.append(_take(scene, param, words, spare))
        elif param.optional or (param.asked and stepping):
            values.append(None)
        else:
            raise Refusal("{what} is missing: type {usage}.", what=Message(param.name), usage=verb)
    if words:
        raise Refusal(
            "“{word}” is one word too many: type {usage}.", word=shorten(words[0]), usage=verb
        )
    return values


def _take(scene: Scene[Any], param: Param, words: list[str], spare: int) -> Any:
    match param.takes:
        case Takes.PERSON:
            return scene.find(_take_name(scene, words, spare))
        case Takes.PEOPLE:
            return people(scene, _take_name(scene, words, spare))
        case Takes.TARGETS:
            targets: list[Character] = []
            while words:
                targets += people(scene, _take_name(scene, words, 0))
                if len(set(targets)) < len(targets):
                    raise Refusal("A target is named twice: name each once.")
            return targets
        case Takes.WORDS | Takes.LINE:
            text = " ".join(words)
            words.clear()
            return text
        case kind:
            return kind.read(words.pop(0))


def _take_name(scene: Scene[Any], words: list[str], spare: int) -> str:
    """`Thug 2` needs no quotes as long as the other parameters still get their words."""
    length = min(len(words) - spare, _LONGEST_NAME)
    while length > 1 and not scene.get(fold(" ".join(words[:length]).rpartition(",")[2])):
        length -= 1
    length = max(length, 1)
    name = " ".join(words[:length])
    del words[:length]
    return name


def people(scene: Scene[C], text: str) -> list[C]:
    if character := scene.get(fold(text)):
        return [character]
    if group := GROUPS.find(text):
        members = [c for c in scene.everyone() if not c.gone and (group == "all" or c.sheet.player)]
        if not members:
            raise Refusal("Nobody belongs to “{group}”: name them instead.", group=text)
        return Group(members)
    names = [name for name in text.split(",") if name.strip()] or [text]
    return list(dict.fromkeys(map(scene.find, dict.fromkeys(names))))


class Group(list[C]):
    """Everyone, or every player: a rule does what it can for them instead of refusing."""
