"""What the totals of an exchange mean (L6, L9, L11). Pure, so that play and odds share it."""

from typing import NamedTuple

from engine.dice import Pool
from engine.events import Term
from engine.loss.checks import Check
from engine.loss.hero import BARE_HANDS, Hero
from engine.loss.rules import STEP
from engine.loss.sheet import Weapon
from engine.steps import Roll


class Defence(NamedTuple):
    target: Hero
    check: Check | None  # None when he does not defend
    against: int  # the attacker's Exploits that Fursa did not cancel


def exploits_left(defence: Defence, total: int) -> int | None:
    """The attacker's Exploits that get through a defence of `total`; None if it stops him."""
    if defence.check is None:
        return defence.against
    if total >= defence.check.roll.target:
        return None
    unburdened = defence.check.roll.target - STEP * defence.against
    return defence.against - max(0, (total - unburdened) // STEP)


def fells(attacker: Hero, target: Hero, exploits: int) -> bool:
    return exploits > 0 and target.sheet.minion and attacker.sheet.player


def damage_roll(attacker: Hero, weapon: Weapon, target: Hero, exploits: int) -> Roll:
    terms = [
        Term("weapon", weapon.damage, "" if weapon.name == BARE_HANDS else weapon.name),
        Term("damage_bonus", attacker.sheet.damage_bonus),
        Term("armour", -target.sheet.armour),
    ]
    return Roll(
        attacker.key, "damage", (Pool(1 + exploits, 10),), tuple([t for t in terms if t.value])
    )
