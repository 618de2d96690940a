"""Giving conditions (T5, T8), and the shields among them (T16)."""

from functools import partial
from math import inf
from operator import is_
from typing import Any

from msgspec.structs import replace

from engine.model.abilities import Effects, Skill
from engine.model.events import Afflicted
from engine.model.state import Condition
from engine.names import fold
from engine.play.campaign import Campaign
from engine.play.character import Character


def named(campaign: Campaign, text: str) -> Condition:
    """A condition, with the effects that the campaign gives that name if it does."""
    if not (known := campaign.conditions.get(fold(text))):
        return Condition(text)
    effects = {key: getattr(known, key) for key in Effects.__struct_fields__}
    lasts: dict[str, Any] = {"rounds": known.rounds, "days": known.days, "absorbs": known.absorbs}
    return Condition(known.name, known.turns, **lasts, **effects)


def from_skill(user: Character, skill: Skill, text: str) -> Condition:
    return replace(named(user.scene.campaign, text), bound_to=user.key if skill.bound else "")


def give(who: Character, new: Condition) -> None:
    """Give a condition, in place of any of the same name (T5)."""
    conditions = {fold(other.name): other for other in who.state.conditions}
    who.change(conditions=tuple((conditions | {fold(new.name): new}).values()))
    lasts = (new.until, new.rounds, new.bound_to, new.absorbs, new.days)
    who.scene.emit(Afflicted(who.key, new.name, new.turns, new.mod, *lasts))


def inflict(who: Character, new: Condition) -> None:
    """Give a condition or, if they have it already, only renew it where that is no shorter."""
    old = next((each for each in who.state.conditions if fold(each.name) == fold(new.name)), None)
    if not old:
        give(who, new)
    elif _end(who, new) >= _end(who, old):
        timing = {"turns": new.turns, "rounds": new.rounds, "days": new.days, "counting": False}
        give(who, replace(old, bound_to=new.bound_to and old.bound_to, until="", **timing))


def _end(bearer: Character, condition: Condition) -> tuple[float, float]:
    """When a condition will end: in days, then in rounds, with a turn as the middle of one."""
    round_ = bearer.scene.fight.round
    has_played = bool(round_) and bearer.state.began == round_
    rounds = min(
        condition.turns - condition.counting + has_played - 0.5 if condition.turns else inf,
        condition.rounds or inf,
        1.5 if condition.until else inf,
    )
    return (0 if condition.is_timed else condition.days or inf), rounds


def shielded(who: Character) -> int:
    """The points of damage that their conditions would absorb."""
    return sum([condition.absorbs for condition in who.state.conditions])


def absorb(who: Character, points: int) -> int:
    """Let their shields take damage, the oldest first, and return what gets through."""
    for shield in who.state.conditions:
        if taken := min(points, shield.absorbs):
            points, left = points - taken, replace(shield, absorbs=shield.absorbs - taken)
            who.emit_change("absorbs", shield.absorbs, left.absorbs, name=shield.name)
            if left.absorbs:
                worn = (left if each is shield else each for each in who.state.conditions)
                who.change(conditions=tuple(worn))
            else:
                who.end_conditions(partial(is_, shield))
    return points
