"""Rehearsing an encounter."""

import pytest
from pytest import approx

from engine.messages import Refusal
from engine.table.rehearsal import Rehearsal, Results
from tests.engine.tables import GRAIL, LOSS, campaign_of, even, grail, loss, servant


def rehearse(campaign, name, runs, seed=1):
    rehearsal = Rehearsal(campaign, campaign.encounters[name], runs, seed)
    for _ in rehearsal.play():
        pass
    return rehearsal.results


def staged(game, *sheets, **rules):
    combatants = [{"name": sheet["name"], "init": -place} for place, sheet in enumerate(sheets)]
    data = {**game, "encounter": [{"name": "Bout", "combatants": combatants}]}
    return campaign_of(data, *sheets, **rules)


@pytest.mark.parametrize(("game", "name"), [(GRAIL, "theisland"), (LOSS, "duel")])
def test_a_seed_repeats_and_every_run_is_counted(game, name):
    campaign = campaign_of(game)
    results = rehearse(campaign, name, 12)
    assert results == rehearse(campaign, name, 12) != rehearse(campaign, name, 12, seed=2)
    assert (
        results.runs == results.lengths.total() == results.wins.total() + results.stalemates == 12
    )


def test_equals_win_about_as_often():
    twins = [servant(name, even(12), side=name) for name in ("Castor", "Pollux")]
    data = {**GRAIL, "encounter": [{"name": "Bout", "combatants": ["Castor", "Pollux"]}]}
    results = rehearse(campaign_of(data, *twins), "bout", 200)
    wins = results.wins["castor"]
    assert results.share(wins) == approx(0.5, abs=2 * results.margin(wins))
    assert results.falls["Pollux"] == wins


def test_a_fight_that_nobody_can_win_is_a_stalemate_after_a_hundred_rounds():
    walls = [{"name": name, "side": name, "armour": 999} for name in ("Gog", "Magog")]
    results = rehearse(staged(LOSS, *walls), "bout", 2)
    assert (results.stalemates, results.mean_length, results.wins) == (2, 100, {})


def test_a_fight_is_won_by_its_last_blow_even_if_the_winner_would_fade_next():
    campaign = staged(
        GRAIL,
        {"name": "Brutus", "side": "Senate", "stats": even(1, melee=99, strength=99)},
        {"name": "Caesar", "side": "Rome", "kind": "master", "stats": even(1)},
        servant("Romulus", even(200, reserves=2), master="Caesar", side="Rome"),
    )
    assert rehearse(campaign, "bout", 3).wins == {"rome": 3}


def test_an_encounter_needs_two_sides():
    with pytest.raises(Refusal, match="on one side"):
        rehearse(staged(LOSS, {"name": "Gog"}, {"name": "Magog"}), "bout", 1)


def test_the_margin_is_wilsons():
    results = Results({}, {}, runs=100)
    assert (results.margin(50), results.margin(0)) == approx((0.0962, 0.0185), abs=1e-4)


def test_grail_tactics_spend_only_what_can_be_spared():
    table = grail()
    foes = [table["Dee"], table["Ajax"]]
    assert table["Circe"].tactics(foes) == "attack ajax with=spell skill=swinesong effort=3"
    assert table.play("set Circe reserves 7")["Circe"].tactics(foes) == "attack ajax with=ranged"


def test_loss_tactics_strike_the_weakest_with_the_exploits_that_a_four_makes():
    table = loss().play("set Bobbis fursa 1", "damage Zenobie 1")
    foes = [table["Bob"], table["Zenobie"]]
    assert table["Bobbis"].tactics(foes) == "attack zenobie exploits=2 fursa=1"
