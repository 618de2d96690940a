"""Changes in mid-fight (T3), and what people type by hand."""

import pytest

from engine.model.events import FreeRoll
from tests.engine.tables import GRAIL, LOSS, Table, campaign_of, grail, loss


@pytest.fixture
def four():
    """Bob's turn, before Bobbis, Thug and Zénobie."""
    return loss().play("add Thug init=5", "add Zenobie init=3")


def turns(table, count):
    return [table.play("next").turn for _ in range(count)]


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        ("init Bobbis 1", [(1, "Thug"), (1, "Zénobie"), (2, "Bob")]),
        ("init Bobbis 99", [(1, "Thug"), (1, "Zénobie"), (2, "Bobbis")]),
        ("init Bob 4", [(1, "Thug"), (1, "Zénobie"), (2, "Bobbis")]),
        ("init Zenobie 99", [(1, "Zénobie"), (1, "Thug"), (2, "Zénobie")]),
        ("move Zenobie Bob", [(1, "Zénobie"), (1, "Thug"), (2, "Zénobie")]),
        ("move Bobbis Zenobie", [(1, "Thug"), (1, "Zénobie"), (2, "Bob")]),
    ],
)
def test_a_move_on_the_second_turn_neither_costs_nor_grants_one(four, move, expected):
    assert turns(four.play("next", move), 3) == expected


def test_those_still_to_play_survive_a_removal_a_delay_and_an_arrival(four):
    four.play("next", "init Bobbis 1", "add Ogre score=9 init=4", "add Imp score=9 init=0")
    assert four.play("remove Bobbis").turn == (1, "Thug")
    assert four.play("delay Zenobie").turn == (1, "Zénobie")  # Ogre came in above the active one
    assert turns(four, 3) == [(1, "Thug"), (1, "Imp"), (2, "Bob")]


def test_a_turn_that_is_handed_back_starts_and_ends_once():
    table = grail().play("set Brennus adrift yes", "condition Brennus Dazed 2")
    full = table["Brennus"].stat("reserves")
    table.play("next", "turn Ajax", "next")
    assert table["Brennus"].stat("reserves") == full - 1
    while table.turn[0] == 1:
        table.play("next")
    table.play("turn Brennus round=1", "next")
    assert table["Brennus"].state.conditions[0].turns == 1


def test_in_a_fight_all_means_those_in_it_except_to_add_them():
    table = loss().play("hide Thug", "damage all 1", "reveal all", "damage party 1")
    assert [table[name].ticked for name in ("Bob", "Bobbis", "Zenobie")] == [2, 1, 0]
    assert table["Thug"].hidden
    assert "Zénobie" in table.play("add party init=1").order
    assert table.play("end", "damage all 1")["Thug"].ticked == 1


def test_a_signed_number_is_a_change_wherever_one_is_set():
    table = loss()
    might, initiative = table["Bob"].trait("might"), table["Bob"].state.slot.initiative
    table.play("set Bob might +2", "init Bob -3", "add Twin like=Bob might=-1 init=-4")
    assert [table[name].trait("might") for name in ("Bob", "Twin")] == [might + 2, might + 1]
    assert [table[name].state.slot.initiative for name in ("Bob", "Twin")] == [
        initiative - 3,
        -4,
    ]
    assert table.play("set Bob damage_bonus =-2")["Bob"].sheet.damage_bonus == -2


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("slowed -2", ("slowed", 0, -2)),
        ("sea sick 3 +1", ("sea sick", 3, 1)),
        ('"level 2" mod=1', ("level 2", 0, 1)),
        ("13", ("13", 0, 0)),
    ],
)
def test_numbers_after_a_condition_are_its_turns_and_its_modifier(typed, read):
    (condition,) = loss().play(f"condition Bob {typed}")["Bob"].state.conditions
    assert (condition.name, condition.turns, condition.mod) == read


def test_the_dead_join_no_fight():
    table = Table(campaign_of(LOSS)).play("damage Bobbis 99", "start Duel")
    assert table.order == ["Bob"]
    table.refuses("add Bobbis", "is dead")


def test_a_pact_made_by_hand_brings_the_master_s_side_too():
    table = Table(campaign_of(GRAIL))
    master = table["Ajax"].master.name
    assert (
        table.play(f"set {master} side blue", f"set Brennus master {master}")["Brennus"].side
        == "blue"
    )


def test_nobody_takes_the_alias_of_a_sheet_or_of_a_copy():
    table = loss({"name": "Le gardien Ancien", "alias": "Shape"}).play("add gardien count=1 init=1")
    assert "Le gardien Ancien 1" in table.order
    assert loss({"name": "Dolon", "alias": "The Wolf"}).play("damage wolf 2")["Dolon"].ticked == 2
    table.refuses("add shape score=9", "know someone else as")
    table.refuses('add "Shape 1" score=9', "know someone else as")
    assert "Shape 2" in table.play("add Shape score=9 count=1 init=1").order


def test_any_word_finds_a_name_unless_it_is_ambiguous_or_a_number():
    table = loss({"name": "Jeanne d'Arc"}, {"name": "Noah's Ark"}).play("add Thug count=3 init=1")
    assert table.play("damage arc 1")["Jeanne d'Arc"].ticked == 1
    table.refuses("damage ar 1", "could be")
    table.refuses("damage 3 1", "The name comes first")


@pytest.mark.parametrize(
    ("typed", "total", "label"),
    [
        ("2d6+3 climbing the wall dice=4,5", 12, "climbing the wall"),
        ("4d6d1 dice=1,4,5,6", 15, ""),
        ("2 d6 dice=3,4", 7, ""),
    ],
)
def test_dice_as_players_type_them(typed, total, label):
    (roll,) = loss().play(f"roll {typed}").told(FreeRoll)
    assert (roll.total, roll.label) == (total, label)


def test_a_forgotten_plus_is_no_label():
    loss().refuses("roll 2d6 d4", "not dice notation")
