"""The odds of Loss Tests, through the same functions as play."""

from functools import lru_cache

from msgspec.structs import replace

from engine.dice.odds import Odds, Spread, chance_from, group, mean, spread_of, spread_up_to
from engine.dice.throwing import Pool
from engine.loss.blows import Blow, Defence, damage_roll, exploits_left, fells
from engine.loss.checks import Check
from engine.play import conditions
from engine.play.steps import Roll


def chance_to_pass(roll: Roll) -> float:
    needed = roll.target - roll.bonus
    return spread_up_to(roll.dice, needed).get(needed, 0.0)


def _through(defence: Defence) -> dict[int | None, float]:
    if defence.check is None:
        return {defence.against: 1.0}
    roll, exploits = defence.check.roll, defence.against
    needed = roll.target - roll.bonus
    return group(spread_up_to(roll.dice, needed), lambda die: exploits_left(exploits, needed - die))


def _outcomes(first: Check | None, defence: Defence) -> tuple[Odds, dict[int, float]]:
    """The odds of winning, and the chance of doing so with each number of Exploits left."""
    passes = chance_to_pass(first.roll) if first else 1.0
    through = _through(defence)
    wins = {left: passes * chance for left, chance in through.items() if left is not None}
    lands = sum(wins.values(), 0.0)
    handed = 1 - passes if first and first.exploits else 0.0
    received = 0.0
    if defence.check and defence.check.exploits:
        handed += passes * through[None]
        received = lands
    return Odds(lands, fursa=handed, opponent_fursa=received, target=defence.target.key), wins


def opposed_odds(first: Check | None, defence: Defence) -> Odds:
    """The odds of an opposition. `first` is the actor's Test, or None once they have passed it."""
    return _outcomes(first, defence)[0]


def attack_odds(blow: Blow, first: Check | None, defence: Defence, has_life: bool) -> Odds:
    target, (odds, wins) = defence.target, _outcomes(first, defence)
    damage = kill = 0.0
    for left, chance in wins.items():
        dice = max(0, left - blow.effects)
        if fells(blow.attacker, target, dice):
            kill += chance
            continue
        roll = damage_roll(blow, defence, dice)
        points = _never_negative(roll.dice, roll.bonus - conditions.shielded(target))
        damage += chance * mean(points)
        kill += chance * chance_from(points, lambda dealt: target.status_after(dealt) != "up")
    if target.status != "up":  # they stay down, even if the blow misses
        kill = 1.0
    elif has_life:
        kill = 0.0
    return replace(odds, damage=damage, kill=kill)


@lru_cache(maxsize=256)
def _never_negative(dice: tuple[Pool, ...], bonus: int) -> Spread:
    return group(spread_of(dice), lambda faces: max(0, faces + bonus))
