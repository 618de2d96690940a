"""The odds of Loss Tests, through the same functions as play."""

from collections import defaultdict

from engine.loss.checks import Check
from engine.loss.exchange import Defence, damage_roll, exploits_left, fells
from engine.loss.hero import Hero
from engine.loss.sheet import Weapon
from engine.odds import Odds, chance_of, group, mean, spread_of, spread_up_to
from engine.steps import Roll


def chance_to_pass(roll: Roll) -> float:
    needed = roll.target - roll.bonus
    return spread_up_to(roll.dice, needed).get(needed, 0.0)


def _through(defence: Defence) -> dict[int | None, float]:
    if defence.check is None:
        return {defence.against: 1.0}
    roll, bonus = defence.check.roll, defence.check.roll.bonus
    dice = spread_up_to(roll.dice, roll.target - bonus)
    return group(dice, lambda die: exploits_left(defence, die + bonus))


def opposed_odds(first: Check | None, defence: Defence) -> Odds:
    """`first` is the actor's Test, or None once he has passed it."""
    passes = chance_to_pass(first.roll) if first else 1.0
    stopped = _through(defence).get(None, 0.0)
    lands = passes * (1 - stopped)
    gambles = bool(defence.check and defence.check.exploits)
    handed = (1 - passes if first and first.exploits else 0.0) + (
        passes * stopped if gambles else 0.0
    )
    return Odds(
        lands, fursa=handed, opponent_fursa=lands if gambles else 0.0, target=defence.target.key
    )


def attack_odds(
    attacker: Hero,
    weapon: Weapon,
    first: Check | None,
    defence: Defence,
    effects: int,
    announced: int | None,
) -> Odds:
    target, odds = defence.target, opposed_odds(first, defence)
    passes = chance_to_pass(first.roll) if first else 1.0
    damage: defaultdict[int, float] = defaultdict(float, {0: 1 - odds.success})
    felled = 0.0
    for left, chance in _through(defence).items():
        if left is None:
            continue
        dice = max(0, left - effects)
        if fells(attacker, target, dice):
            felled += passes * chance
            continue
        roll = damage_roll(attacker, weapon, target, dice)._replace(announced=announced)
        bonus = roll.bonus
        for faces, within in spread_of(roll.dice).items():
            damage[max(0, faces + bonus)] += passes * chance * within
    kill = felled + chance_of(damage, lambda points: target.status_after(points) != "up")
    return Odds(
        odds.success, mean(damage), kill, odds.fursa, odds.opponent_fursa, target=target.key
    )
