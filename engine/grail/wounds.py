"""Where damage falls (G15, G16), and what a Master can give (G19)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from engine.grail.sheet import cost_of
from engine.messages import Refusal
from engine.model.abilities import Skill
from engine.names import Vocabulary
from engine.play import skills
from engine.play.context import Play
from engine.schema.kinds import AMOUNT, Kind

if TYPE_CHECKING:
    from engine.grail.fighter import Fighter

_TAKES = Vocabulary(endurance="", reserves="réserves", master="maître")
_MOST_OFFERED = 40  # splits between endurance and reserves; any other can be typed


@dataclass(frozen=True)
class Take(Kind):
    """A Servant's choice: a word, or the most points to take on reserves."""

    def read(self, value: object) -> str | int:
        text = str(value).strip()
        return AMOUNT.read(text) if text.lstrip("-+").isdigit() else _TAKES.require(text)

    def words(self) -> tuple[str, ...]:
        return tuple(_TAKES)


class Split(NamedTuple):
    body: int  # on endurance, or on what was aimed at
    reserves: int = 0
    master: int = 0


def can_give(master: Fighter) -> int:
    return 0 if master.gone else master.stat("reserves") + master.stat("endurance")


def drain(play: Play[Fighter], master: Fighter, points: int, cause: str, name: str = "") -> None:
    """Take points from a Master's reserves, and what those lack from their endurance."""
    master.lose("endurance", master.lose("reserves", points, cause, name), cause, name)
    if points:
        skills.offer_spare_life(play, master)
    if points and master.gone:
        play.warn("This kills {name}.", name=master.name)


def default_take(victim: Fighter, points: int, aimed: bool) -> str | int:
    """Where a blow is taken: on endurance, unless that kills and reserves can save them."""
    excess = points - (victim.stat("endurance") - 1)
    saves = victim.is_servant and not aimed and 0 < excess < victim.stat("reserves")
    return excess if saves else "endurance"


def split(victim: Fighter, points: int, take: str | int) -> Split:
    if take == "endurance":
        return Split(points)
    if not victim.is_servant:
        raise Refusal("{name} is not a Servant and takes damage on endurance.", name=victim.name)
    if take == "master":
        paid = min(points, can_give(victim.require_master()))
        return Split(points - paid, master=paid)
    paid = min(points, victim.stat("reserves"), take if isinstance(take, int) else points)
    return Split(points - paid, reserves=paid)


def affords(who: Fighter, life: Skill, reserves: int) -> bool:
    """Whether they can pay for a spare life. A Servant must keep a point, or they would vanish."""
    return reserves - who.is_servant >= cost_of(life)


def falls(
    victim: Fighter, points: int, take: str | int | None, aimed: bool, lives: Sequence[Skill]
) -> bool:
    """Whether so much damage would leave them no longer up. `take` None is the default."""
    parts = split(victim, points, default_take(victim, points, aimed) if take is None else take)
    reserves = victim.stat("reserves") - parts.reserves
    if victim.stat("endurance") <= (0 if aimed else parts.body):
        return victim.gone or not any(affords(victim, life, reserves) for life in lives)
    return victim.is_servant and reserves <= 0


def given_take(play: Play[Fighter]) -> str | int | None:
    if "take" in play.options and "def.take" in play.options:
        raise Refusal("take= and def.take= are the same choice: keep one.")
    take: str | int | None = play.options.get("take", play.options.get("def.take"))
    return take


def take_damage(play: Play[Fighter], victim: Fighter, points: int, stat: str = "endurance") -> None:
    aimed = stat != "endurance"
    take = given_take(play)
    if take is None:
        take = default_take(victim, points, aimed)
        if victim.is_servant and points and not victim.gone:
            splits = range(1, min(points, victim.stat("reserves"), _MOST_OFFERED))
            take = play.choose("take", victim, (*_TAKES, *splits), take)
    lives, was_up = skills.spare_lives_for_odds(play, victim), not victim.gone
    if falls(victim, points, take, aimed, lives) and not falls(victim, points, None, aimed, lives):
        play.warn("{name} does not survive this choice.", name=victim.name)
    parts = split(victim, points, take)
    victim.lose(stat, parts.body, "damage")
    victim.lose("reserves", parts.reserves, "damage")
    if parts.master:
        drain(play, victim.require_master(), parts.master, "damage")
    play.confirm()
    if was_up and skills.offer_spare_life(play, victim):
        play.confirm()
