"""Taking wounds, losing Distress and spending Inspirations (L10, L16, L17)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.messages import GameWord, Refusal
from engine.model.events import Became
from engine.play import skills
from engine.play.context import Play

if TYPE_CHECKING:
    from engine.loss.hero import Hero


def wound(play: Play[Hero], who: Hero, points: int) -> None:
    before = who.status
    who.wound(points)
    if before == "up" and skills.offer_spare_life(play, who):
        play.confirm()
    if who.status == "dead" and before != "dead" and any(who.inspirations.values()):
        if play.choose("revive", who, (True, False), True):
            play.emit(Became(who.key, "inspired"))
            spend_inspiration(who, max(who.inspirations, key=who.inspirations.__getitem__))
            who.put_wounds(sum(who.boxes))
        play.confirm()


def spend_inspiration(who: Hero, virtue: str) -> None:
    if not (left := who.inspirations.get(virtue, 0)):
        raise Refusal(
            "{name} has no Inspiration of {virtue} left.", name=who.name, virtue=GameWord(virtue)
        )
    who.put_inspirations(virtue, left - 1)
    who.emit_change("inspiration", left, left - 1, virtue)


def lose_distress(who: Hero, points: int) -> None:
    """Take points from their Distress. Negative points restore it."""
    if (before := who.distress) is None:
        raise Refusal("{name} has no Virtues, and so no Distress.", name=who.name)
    after = max(0, min(before - points, max(before, who.full_distress)))
    who.change(distress=who.full_distress - after)
    who.emit_change("distress", before, after, "damage" if points > 0 else "healing")
