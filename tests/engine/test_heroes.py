"""A whole Loss sheet (L14 to L18), tests by several, and bystanders."""

import pytest

from engine.model.events import Failed
from engine.play.steps import Action
from tests.engine.tables import GRAIL, LOSS, Table, campaign_of, grail, loss, read

ORSOLA = {
    "name": "Orsola",
    "virtues": {"honour": 3, "courage": 7, "wisdom": 4},
    "traits": {"mind": 6},
    "talents": {"Armes de mêlée": 6, "Herboristerie": 2, "Nage": 1},
    "inspirations": {"wisdom": 1},
    "weapons": [{"name": "musket", "talent": "impellers", "shots": 2}, {"name": "foil"}],
}


@pytest.fixture
def table():
    return loss(ORSOLA).play("add Orsola init=30", "turn Orsola")


@pytest.mark.parametrize(
    ("line", "terms"),
    [
        ("test empathy", {"empathy": 3, "honour": 3}),
        ("test mind", {"mind": 6, "wisdom": 4}),
        ("test herbalism", {"mind": 6, "Herboristerie": 2}),
        ("test herboristerie trait=instinct", {"instinct": 4, "Herboristerie": 2}),
        ("test équitation", {"empathy": 3, "équitation": 0}),
        ("test might+nage", {"might": 7, "Nage": 1}),
        ("test mêlée inspiration=wisdom", {"might": 7, "melee": 6, "inspiration": 5}),
    ],
)
def test_what_a_test_adds(table, line, terms):
    assert table.play(line).terms("test") == terms


def test_a_talent_of_one_s_own_needs_its_trait(table):
    table.refuses("test nage", "mind+nage")


def test_the_talent_chosen_at_a_step_brings_its_trait(table):
    step = table.advance(Action("test").drafted({"talent": "Herboristerie"}))
    assert step.roll.bonus == 6 + 2


def test_an_attack_and_a_defence_can_take_another_trait(table):
    table.play("attack Bob with=foil trait=mind def=dodge def.trait=might dice=9,2,2")
    assert table.terms("attack") == {"mind": 6, "melee": 6}
    assert table.terms("dodge") == {"might": 10, "dodge": 0}


def test_two_names_of_one_talent_are_a_warning_and_both_still_play():
    both = {"name": "Echo", "talents": {"haggling": 1, "Marchandage": 2}}
    campaign, (fault,) = read({**LOSS, "character": [*LOSS["character"], both]})
    assert fault.warning
    assert Table(campaign).play("test mind+marchandage by=Echo").terms("test")["Marchandage"] == 2


@pytest.mark.parametrize(
    ("lost", "suffering"),
    [
        (9, []),
        (10, ["oratory"]),
        (15, ["oratory", "herbalism"]),
        (99, ["oratory", "herbalism", "melee"]),
    ],
)
def test_distress_spreads_from_group_to_group(table, lost, suffering):
    table.play(f"damage Orsola {lost} stat=distress")
    tests = {
        each: table.play(f"test {each}").terms("test")
        for each in ("oratory", "herbalism", "melee", "mind")
    }
    assert {
        each: terms["distress"] for each, terms in tests.items() if "distress" in terms
    } == dict.fromkeys(suffering, -2)
    assert table.play("heal Orsola 99 stat=distress")["Orsola"].distress == 20


def test_a_low_distress_weighs_only_once_some_is_lost():
    table = loss({"name": "Dolt", "virtues": {"wisdom": 2}})
    assert "distress" not in table.play("test oratory by=Dolt").terms("test")
    table.refuses("damage Bob 1 stat=distress", "no Virtues")


def test_an_inspiration_cheats_death_and_comes_back_only_by_hand(table):
    assert table.play("damage Orsola 19")["Orsola"].inspirations == {"wisdom": 1}
    assert table.play("damage Orsola 5", "end")["Orsola"].status == "down"
    assert table["Orsola"].inspirations == {"wisdom": 0}
    table.play('set Orsola "inspiration sagesse" +1', "set Orsola courage 8")
    assert table.play("damage Orsola 1 revive=no")["Orsola"].status == "dead"
    assert (table["Orsola"].inspirations, table["Orsola"].trait("might")) == ({"wisdom": 1}, 8)


def test_shots_run_out_hit_or_miss_and_stay_out_until_a_reload(table):
    table.play("attack Bob total=1", "attack Bob total=1", "end")
    table.refuses("attack Bob by=Orsola", "reload")
    assert table["Orsola"].tactics([table["Bob"]]).endswith("with=foil")
    assert table.play("reload by=Orsola")["Orsola"].summary()["shots"] == {"musket": 2}
    table.refuses("reload foil by=Orsola", "nothing to reload")


def test_several_take_the_test_that_the_first_was_set(table):
    first = Action("test by=Orsola,Bob,Bobbis").drafted({"trait": "mind", "dc": 10})
    table.play(first.answered((2,)).answered((4,)).answered((5,)))
    assert (table.totals, table.told(Failed)) == ([12, 9, 10], [Failed(("bob",))])


def test_a_grail_party_takes_a_test_too():
    table = grail().play("test luck by=all dc=17 dice=3,3,3,4")
    assert table.told(Failed) == [Failed(("ajax",))]


def test_damage_and_healing_take_dice_rolled_once_for_all():
    table = loss().play("damage Bob,Bobbis 2d6+1 dice=3,4", "heal Bob d4 dice=3")
    assert (table["Bob"].ticked, table["Bobbis"].ticked) == (5, 8)


def test_someone_improvised_between_fights_rolls_initiative_only_if_one_starts():
    table = Table(campaign_of(GRAIL)).play("add Merchant score=9")
    assert (table.totals, table.order) == ([], [])
    assert table.play("oppose Merchant luck by=Ajax", "start dice=1,2").order == ["Merchant"]
    assert table.totals == [12]
