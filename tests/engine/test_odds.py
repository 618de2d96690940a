"""The odds, against a model written apart in icepool and against seeded play."""

from statistics import fmean, pstdev

import icepool
import pytest
from icepool import d6, d10
from pytest import approx

from engine.dice.throwing import Dice
from engine.messages import Refusal
from engine.model.events import Outcome
from engine.model.state import State
from engine.play.steps import Action
from tests.engine.tables import grail, loss
from tests.engine.test_abilities import FURY, LIFE, grail_with, loss_with

_UPWARD = d10.explode(depth=9)
OPEN_D10 = d10.map({1: 1 - d10, 10: 10 + _UPWARD})
MISS = -1


def chance(die, holds):
    return float(die.map(holds).probability(True))


def expect(odds, damage, lethal):
    """`damage` is a die on which a miss is MISS."""
    assert odds.success == approx(chance(damage, lambda points: points != MISS))
    assert odds.damage == approx(float(damage.map(lambda points: max(0, points)).mean()))
    assert odds.kill == approx(chance(damage, lambda points: points >= lethal))


@pytest.mark.parametrize(("effort", "exploits"), [(1, 0), (2, 0), (3, 2), (5, 5)])
def test_a_grail_attack_matches_icepool(effort, exploits):
    def damage(gap):
        if gap < 2:
            return MISS
        bonus = 3 if gap < 6 else 6 if gap < 10 else 12
        wound = 2 @ d6 + exploits @ d10 + 8 + bonus
        return (wound - (2 @ d6 + 9)).map(lambda margin: max(0, margin))

    table = grail().play("set Ajax endurance 9", "set Ajax reserves 6")
    (odds,) = table.odds(f"attack Ajax by=Circe def=dodge effort={effort} exploits={exploits}")
    gap = effort @ d6 + 8 + 2 - 2 * exploits - (2 @ d6 + 10)
    expect(odds, gap.map(damage), lethal=9 + 6 - 1)
    assert odds.fursa == approx(chance(gap, lambda n: n <= -2) if exploits else 0)
    assert (sum(odds.grades), odds.grades[-1]) == approx((1, chance(gap, lambda n: n >= 10)))


def test_grail_tests_and_oppositions_match_icepool():
    table = grail()
    assert table.odds("luck effort=3")[0].success == approx(chance(3 @ d6, lambda n: n >= 10))
    gap = 2 @ d6 + 10 - (3 @ d6 + 6)
    assert table.odds("study Dee def.effort=3")[0].success == approx(chance(gap, lambda n: n >= 2))


@pytest.mark.parametrize("exploits", [0, 1, 2, 4])
def test_a_loss_attack_matches_icepool(exploits):
    def damage(attack, defence):
        if attack < 15 + 5 * exploits or defence >= 15 + 5 * exploits:
            return MISS
        left = exploits - max(0, (defence - 15) // 5)
        return (1 + left) @ d10 + 3 - 2

    (odds,) = loss().odds(f"attack Zenobie exploits={exploits}")
    attack = (OPEN_D10 + 19).clip(14, 35)
    expect(odds, icepool.map(damage, attack, (OPEN_D10 + 13).clip(14, 35)), lethal=19)
    missed = chance(attack, lambda total: total < 15 + 5 * exploits)
    assert odds.fursa == approx(missed if exploits else 0)


@pytest.mark.parametrize("dc", [1, 10, 11, 20, 21, 41])
def test_a_loss_test_matches_icepool(dc):
    (odds,) = loss().odds(f"test might dc={dc}")
    assert odds.success == approx(chance(OPEN_D10, lambda die: die + 10 >= dc))


def warded_grail():
    table = grail_with(FURY, LIFE, {"name": "Crown", "aura": True, "bonus": 1, "armour": 1})
    return table.play("condition Brennus Ward", "set Brennus,Orion endurance 6")


def warded_loss():
    return loss_with(FURY, LIFE).play("condition Bob Ward mod=-3", "damage Kaya,Bob 4")


def test_every_effect_is_in_the_odds():
    def wound(gap):
        bonus = 3 if gap < 6 else 6 if gap < 10 else 12
        margin = 2 @ d6 + 10 + bonus - (2 @ d6 + 6 + 5 + 1)
        return MISS if gap < 2 else margin.map(lambda points: max(0, points))

    (odds,) = warded_grail().odds("attack Brennus def=dodge take=endurance")
    expect(odds, (2 @ d6 + 12 - (2 @ d6 + 11)).map(wound), lethal=6)

    def damage(attack, defence):
        return MISS if attack < 15 or defence >= 15 else d10 + 3 + 3 - 5

    (odds,) = warded_loss().odds("attack Bob")
    rolls = ((OPEN_D10 + bonus).clip(14, 15) for bonus in (21, 16))
    expect(odds, icepool.map(damage, *rolls), lethal=15)


def test_a_felled_minion_counts_as_a_kill_with_no_damage():
    (odds,) = loss().odds("attack Thug exploits=1 total=20 def=none")
    assert (odds.success, odds.damage, odds.kill) == (1, 0, 1)


@pytest.mark.parametrize(
    ("table", "line", "target"),
    [
        (grail, "attack Circe effort=4 exploits=1 take=endurance def=dodge", "Circe"),
        (grail, "attack Flamel by=Circe skill=phantasm exploits=3", "Flamel"),
        (grail, "attack Circe by=Watchman def=none aim=legs", "Circe"),
        (warded_grail, "attack Orion by=Brennus take=endurance", "Orion"),
        (warded_grail, "attack Orion by=Brennus take=endurance revive=no", "Orion"),
        (warded_loss, "attack Kaya by=Bobbis exploits=2", "Kaya"),
        (warded_loss, "attack Bob exploits=2", "Bob"),
        (loss, "attack Bobbis exploits=2 def.exploits=1", "Bobbis"),
        (loss, "attack Thug exploits=2 effects=1 def.raises=1", "Thug"),
    ],
)
def test_the_odds_match_seeded_play(table, line, target, share):
    table, runs = table(), int(1000 * share)
    (odds,), start = table.odds(line), table.state
    samples = []
    for seed in range(runs):
        table.state = State(Dice(seed), start.fight, start.order, start.characters)
        outcomes = table.play(line).told(Outcome)
        blows = [o.number for o in outcomes if o.result in ("damage", "reduced", "felled")]
        samples.append((bool(blows), sum(blows), table[target].status != "up"))
    for forecast, seen in zip(
        (odds.success, odds.damage, odds.kill), zip(*samples, strict=True), strict=True
    ):
        assert forecast == approx(fmean(seen), abs=4 * pstdev(seen) / runs**0.5 + 0.002)


def test_the_defence_step_knows_the_roll_that_was_made():
    step = grail().advance(Action("attack Brennus def=dodge").answered(total=19))
    assert step.forecast()[0].success == approx(21 / 36)
    step = loss().advance(Action("attack Bobbis exploits=2").answered(total=25))
    assert step.forecast()[0].success == approx(0.5)


def test_each_target_has_odds_of_his_own():
    assert [odds.target for odds in grail().odds("attack Brennus Dee")] == ["brennus", "dee"]


@pytest.mark.parametrize(
    ("line", "because"),
    [("next", "has no odds"), ("luck dice=1,1", "before the dice"), ("test", "WHAT is missing")],
)
def test_odds_are_refused_where_they_mean_nothing(line, because):
    with pytest.raises(Refusal, match=because):
        grail().odds(line)
