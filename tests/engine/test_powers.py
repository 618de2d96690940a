"""A table's own powers and weapons, tallies, and renames (T9, L18, L20)."""

import pytest

from engine.model.events import Became, Changed
from engine.play.steps import Action
from tests.engine.tables import even, grail, loss, read

SIBYL = {
    "name": "Sibyl",
    "traits": {"power": 7},
    "talents": {"keening": 4},
    "counters": {"Voice": 3},
    "weapons": [
        {"name": "Wail", "talent": "keening", "trait": "power", "ranged": True, "shots": 2}
    ],
    "skills": [
        {"name": "Mend", "test": "power+keening", "dc": 17, "spends": "Voice 2", "heals": 3},
        {"name": "Pitch", "bonus": 2, "spends": {"Voice": 1}, "uses": 2},
    ],
}


@pytest.fixture
def table():
    return loss(SIBYL).play("damage Bob 5")


@pytest.mark.parametrize(("face", "wounds"), [(5, 5), (6, 2)])  # 7 + 4 + the die, against 17
def test_t9_the_price_is_paid_either_way_and_the_effect_needs_a_success(table, face, wounds):
    table.play(f"use Mend Bob by=Sibyl dice={face}")
    assert (table["Bob"].ticked, table["Sibyl"].counters) == (wounds, {"Voice": 1})
    table.refuses("use Mend Bob by=Sibyl", "takes 2 Voice")


def test_t9_the_test_has_its_odds_and_its_usual_options(table):
    assert table.odds("use Mend Bob by=Sibyl")[0].success == pytest.approx(0.5)
    assert table.play("use Mend Bob by=Sibyl raises=1 dc=20 dice=4")["Bob"].ticked == 2


def test_t9_a_call_spends_counters_too(table):
    table.play("test power skill=Pitch by=Sibyl dice=2")
    assert (table.totals, table["Sibyl"].counters) == ([11], {"Voice": 2})


def test_t9_in_the_grail_war():
    ward = {"name": "Vanish", "test": "spellcraft", "cost": 2, "hides": True}
    table = grail(
        {"name": "Faust", "stats": even(10), "skills": [ward, {"name": "Sip", "heals": 1}]}
    )
    assert not table.play("use Vanish by=Faust dice=4,5")["Faust"].hidden  # 19, against 20
    assert table.play("use Vanish by=Faust effort=3 dice=4,5,1")["Faust"].hidden
    assert table["Faust"].stat("reserves") == 10 - 2 - 2 - 1
    table.refuses("use Sip by=Faust effort=3", "takes no test")


def test_t9_healing_that_can_restore_nothing_warns_before_it_is_paid_for(table):
    step = table.advance(Action("use Mend Bobbis by=Sibyl"))
    assert [str(each) for each in step.warnings] == ["Mend can heal nothing here."]
    assert step.events == () and table.advance(Action("use Mend Bob by=Sibyl")).warnings == ()


@pytest.mark.parametrize(
    ("change", "because"),
    [
        ({"counters": {"Voices": 3}}, "did you mean Voices?"),
        ({"skills": [{"name": "X", "test": "keening"}]}, "one Trait and one Talent"),
        ({"skills": [{"name": "X", "spends": {"Voice": 0}}]}, "from 1 to"),
        ({"weapons": [{"name": "X", "talent": "keening"}]}, "no usual Trait"),
    ],
)
def test_a_power_that_cannot_be_played_is_an_error(change, because):
    campaign, faults = read({"ruleset": "loss", "character": [SIBYL | change]})
    assert campaign is None and because in str(faults[0].message)


def test_l18_a_weapon_with_a_talent_of_its_own(table):
    table.refuses("attack Bob by=Sibyl def=parry", "cannot be parried")
    assert table.play("attack Bob by=Sibyl def=none dice=4,2").terms("attack") == {
        "power": 7,
        "keening": 4,
    }


def test_l20_a_tally_counts_wins_and_exploits_left_until_the_end(table):
    table.play("oppose Bobbis might exploits=2 total=30 def.total=20 tally=Chase")  # cancels one
    table.play("oppose Bobbis might total=1 tally=chase", "oppose Bobbis might total=1")
    assert table.state.fight.tallies == {"Chase": {"bob": 2, "bobbis": 1}}
    assert table.play("end").state.fight.tallies == {}


def test_t6_fursa_that_a_start_empties_are_logged(table):
    table.play("end", "set Bob fursa 2", "start Duel")
    assert table.told(Changed) == [Changed("bob", "fursa", 2, 0, "lapsed")]


def test_the_default_defence_counts_effects_limited_by_on():
    assert (
        loss()
        .play("condition Bobbis nimble mod=15 on=dodge", "attack Bobbis total=20")
        .rolled("dodge")
    )
    assert (
        grail().play("condition Brennus fleet mod=11 on=agility", "attack Brennus").rolled("dodge")
    )


def test_a_group_test_says_whom_it_left_out(table):
    table.play("set Bobbis wounds 19", "test might by=all")
    assert table.told(Became) == [Became("bobbis", "left_out")]
