"""Copies of one sheet: those who stand together as a group, and all that a star names (T14)."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count, groupby

from engine.messages import Refusal
from engine.model.state import OWN_SIDE
from engine.names import fold, pick, shorten, suggestion
from engine.play.character import Character
from engine.play.scene import C, Scene


def stem(who: Character, name: str) -> str:
    """What a copy is called without their number, or "" for anyone else."""
    start, _space, number = name.rpartition(" ")
    return start if who.state.origin and number.isdecimal() else ""


def called(group: Sequence[Character]) -> str:
    first = group[0]
    return f"{stem(first, first.name)} ×{len(group)}" if len(group) > 1 else first.name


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
    found = (stem(who, scene.name_of(who)) for who in scene.present_or_due())
    return {fold(each): each for each in found if each}


def starred(scene: Scene[C], text: str) -> list[C]:
    """The copies in the fight, or due to join it, that a name such as `Thug*` stands for."""
    known, typed = stems(scene), text.strip().removesuffix("*")
    if not (key := pick(typed, known)):
        hint = suggestion(typed, (f"{each}*" for each in known.values()))
        raise Refusal(
            "“{name}” matches no copies in the fight: {hint}", name=shorten(text), hint=hint
        )
    return [who for who in scene.present_or_due() if fold(stem(who, scene.name_of(who))) == key]


def number_for_players(scene: Scene) -> None:
    """Number copies as the players first see them, so that no number tells of unseen ones."""
    copies = [who for who in scene.having(lambda state: state.origin) if stem(who, who.name)]
    for who in copies:
        if who.state.due or who.key in scene.campaign.sheets:
            continue
        is_in_sight = not who.hidden or (who.state.lurking and who.sheet.is_at_the_table)
        if who.sheet.seat:
            _number(who, OWN_SIDE, [other for other in copies if other.team == who.team])
        if is_in_sight and who.fight_key and not who.is_scouting:
            _number(who, who.fight_key, copies)


def _number(who: Character, viewers: str, copies: Sequence[Character]) -> None:
    if viewers in who.state.numbers:
        return
    called, campaign = _public_stem(who), who.scene.campaign
    last = max(
        each.state.numbers.get(viewers, 0) for each in copies if _public_stem(each) == called
    )
    free = (n for n in count(last + 1) if fold(f"{called} {n}") not in campaign.sheets)
    who.change(numbers={**who.state.numbers, viewers: next(free)})


def _public_stem(who: Character) -> str:
    return stem(who, who.sheet.alias or who.name)
