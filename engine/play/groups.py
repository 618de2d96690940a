"""Copies of one sheet: those who stand together as a group, and all that a star names (T14)."""

from collections.abc import Callable, Iterable
from itertools import groupby

from engine.messages import Refusal
from engine.names import fold, pick, shorten, suggestion
from engine.play.character import Character
from engine.play.scene import C, Scene


def stem(who: Character, name: str) -> str:
    """What a copy is called without his number, or "" for anyone else."""
    start, _space, number = name.rpartition(" ")
    return start if who.state.origin and number.isdecimal() else ""


def groups(
    people: Iterable[C], name: Callable[[Character], str], side: Callable[[Character], object]
) -> list[list[C]]:
    """Neighbours in the order who are copies of one sheet, on one initiative and one side.

    Anyone else makes a group of one. `name` and `side` give only what the viewer knows.
    """

    def likeness(who: Character) -> object:
        state = who.state
        slot = state.due.slot if state.due else state.slot
        if not (slot and state.origin and (model := stem(who, name(who)))):
            return who.key
        return model, slot.initiative, state.due and state.due.round, side(who)

    return [list(members) for _likeness, members in groupby(people, likeness)]


def true_groups(people: Iterable[C]) -> list[list[C]]:
    return groups(people, lambda who: who.name, lambda who: who.team)


def group_of(who: Character) -> list[Character]:
    return next((each for each in true_groups(who.scene.combatants()) if who in each), [who])


def stems(scene: Scene) -> dict[str, str]:
    """What the copies in the fight are called without their numbers, by key."""
    found = (stem(who, scene.name_of(who)) for who in scene.combatants())
    return {fold(each): each for each in found if each}


def starred(scene: Scene[C], text: str) -> list[C]:
    """The copies in the fight that a name such as `Thug*` stands for."""
    known, typed = stems(scene), text.strip().removesuffix("*")
    if not (key := pick(typed, known)):
        hint = suggestion(typed, (f"{each}*" for each in known.values()))
        raise Refusal(
            "“{name}” matches no copies in the fight: {hint}", name=shorten(text), hint=hint
        )
    return [who for who in scene.combatants() if fold(stem(who, scene.name_of(who))) == key]
