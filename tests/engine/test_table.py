"""The rules that both games share (T1 to T7)."""

import pytest

from engine.model.events import Cured, Noted, SetByHand
from tests.engine.tables import GRAIL, LOSS, Table, campaign_of, grail, loss


@pytest.fixture
def idle():
    return Table(campaign_of(LOSS))


@pytest.fixture
def three():
    return loss().play("add Thug init=5")


def test_t1_highest_initiative_goes_first(idle):
    idle.play("add Bob dice=2", "add Bobbis dice=9", "add Thug init=10", "start")
    assert idle.order == ["Bobbis", "Thug", "Bob"]
    assert idle.turn == (1, "Bobbis")


def test_t1_ties_go_to_the_quicker_then_to_the_first_added(idle):
    idle.play("add Bobbis init=9", "add Bob init=9", "add Zenobie init=9")
    assert idle.order == ["Zénobie", "Bobbis", "Bob"]


def test_t1_wounds_never_reorder():
    table = Table(campaign_of(GRAIL))
    table.play("add Ajax init=9", "set Ajax agility 1", "add Circe init=9")
    assert table.order == ["Ajax", "Circe"]


def test_t1_start_needs_an_order_and_opens_with_whoever_can_act(idle):
    idle.refuses("start", "The order is empty")
    assert idle.play("damage Bob 19", "start Duel").turn == (1, "Bobbis")
    idle.refuses("start Alley", "already running")
    idle.refuses("add Bob", "already in the order")


def test_t2_only_next_ends_a_turn_and_the_round_grows_on_the_wrap(three):
    assert three.play("attack Bobbis total=0").turn == (1, "Bob")
    turns = [three.play("next").turn for _ in range(3)]
    assert turns == [(1, "Bobbis"), (1, "Thug"), (2, "Bob")]


def test_t2_the_fallen_are_skipped(three):
    assert three.play("damage Bobbis 19", "next").turn == (1, "Thug")
    assert three.play("damage Bob 30", "next").turn == (2, "Thug")


def test_t2_when_nobody_can_act_the_round_stays(three):
    assert three.play("damage all 19", "next", "next").turn == (1, None)
    assert three.play("heal Bobbis 1", "next").turn == (1, "Bobbis")


def test_t2_delay_takes_the_initiative_of_the_one_followed(three):
    three.play("delay Bobbis")
    assert (three.order, three.turn) == (["Bobbis", "Bob", "Thug"], (1, "Bobbis"))
    assert three["Bob"].state.slot.initiative == 10
    three.play("next")
    three.refuses("delay Bobbis", "does not come after")
    three.refuses("delay Bob", "does not come after")


def test_t2_a_delayed_turn_starts_only_once():
    table = grail().play("set Ajax adrift yes", "next", "next", "delay Brennus", "next")
    assert table.turn == (2, "Ajax")
    assert table.pools("Ajax") == (20, 19)


@pytest.mark.parametrize("line", ["next", "delay Bob", "turn Bob"])
def test_t2_turns_need_a_fight(idle, line):
    idle.refuses(line, "No fight is running")


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("add Zenobie init=99", ["Zénobie", "Bob", "Bobbis", "Thug"]),
        ("remove Bob", ["Bobbis", "Thug"]),
        ("init Bobbis 1", ["Bob", "Thug", "Bobbis"]),
        ("move Thug Bob", ["Thug", "Bob", "Bobbis"]),
        ("move Bob Thug", ["Bobbis", "Thug", "Bob"]),
    ],
)
def test_t3_changes_keep_the_turn_and_tick_nothing(three, line, order):
    three.play("condition Bobbis dazed turns=1", "next", line)
    assert (three.order, three.turn) == (order, (1, "Bobbis"))
    assert three.conditions("Bobbis") == ["dazed"]


def test_t3_removing_the_active_one_ends_his_turn(three):
    three.play("condition Thug dazed turns=1", "next", "next", "remove Thug")
    assert three.turn == (2, "Bob")
    assert three.conditions("Thug") == []
    three.refuses("remove Thug", "not in the order")


def test_t3_a_removed_copy_stays_and_keeps_his_number(three):
    three.play("add Thug count=2", "remove Thug 2", "add Thug count=1")
    assert three.names[-3:] == ["Thug 1", "Thug 2", "Thug 3"]
    assert "Thug 2" not in three.order


def test_t3_the_gm_may_hand_the_turn_to_anyone(three):
    assert three.play("turn Thug round=4").turn == (4, "Thug")


def test_t4_anyone_who_is_up_acts_with_by(idle):
    idle.refuses("test might", "nobody's turn")
    assert idle.play("test might by=Bobbis dice=4").totals == [14]
    idle.play("damage Bobbis 19").refuses("test might by=Bobbis", "is down")


def test_t4_set_is_the_only_way_back_and_is_logged():
    table = loss().play("damage Bobbis 25")
    for line in ("heal Bobbis 9", "damage Bobbis 1", "attack Bobbis"):
        table.refuses(line, "only `set`")
    table.play("set Bobbis wounds 3")
    assert table["Bobbis"].status == "up"
    assert table.told(SetByHand) == [SetByHand("bobbis", "wounds", 25, 3)]


def test_t4_reviving_a_master_mends_no_pact():
    table = grail().play("damage Dee 6", "set Dee endurance 6")
    assert (table["Dee"].status, table["Ajax"].adrift) == ("up", True)


@pytest.mark.parametrize(
    ("key", "typed", "shown"),
    [("edge", "4", 4), ("exhausted", "oui", True), ("phase", "dephased", "dephased"),
     ("master", "Hyp", "Hypatia"), ("master", "none", None), ("adrift", "yes", True)],
)  # fmt: skip
def test_t4_what_the_json_shows_can_be_set(key, typed, shown):
    assert grail().play(f"set Ajax {key} {typed}")["Ajax"].summary()[key] == shown


def test_t4_sheet_numbers_sides_and_conditions_can_be_set():
    table = grail().play("set Ajax armour A", "set Ajax force b+", "set Ajax side Troy")
    ajax = table.play("set Ajax conditions wet,cold")["Ajax"]
    assert (ajax.sheet.armour, ajax.stat("strength"), ajax.side) == (4, 15, "Troy")
    assert table.conditions("Ajax") == ["wet", "cold"]


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("damage Ajax -1", "from 0"),
        ("heal Ajax -1", "from 0"),
        ("set Ajax fursa -1", "has only 0"),
        ("set Ajax status up", "follows from"),
        ("set Ajax magie 3", "follows from"),
        ("set Ajax strenght 3", "did you mean strength"),
        ("set Ajax master Circe", "not a Master"),
        ("attack Ajax", "the one acting"),
    ],
)
def test_t4_the_impossible_is_refused_with_its_reason(line, because):
    grail().refuses(line, because)


def test_t4_hiding_and_notes():
    table = loss()
    assert table.play("hide Bob")["Bob"].hidden
    assert not table.play("reveal Bob")["Bob"].hidden
    assert table.play('note a=b, and one " quote').events == (Noted('a=b, and one " quote'),)


def test_t5_a_condition_counts_the_turns_that_start_after_it():
    table = loss().play("condition Bob on fire turns=2", *["next"] * 4)
    assert (table.turn, table.conditions("Bob")) == ((3, "Bob"), ["on fire"])
    assert table.play("next").told(Cured) == [Cured("bob", "on fire")]


def test_t5_skipped_turns_do_not_count():
    table = loss().play("condition Bobbis dazed turns=1", "damage Bobbis 19", "next", "next")
    assert table.conditions("Bobbis") == ["dazed"]


def test_t5_mod_goes_on_tests_and_setting_again_replaces():
    table = loss().play("condition Bob Dazed mod=-4", "condition Bob dazed mod=-1")
    assert table.play("test might dice=5").totals == [14]
    assert table.play("cure Bob daz", "test might dice=5").totals == [15]
    table.refuses("cure Bob dazed", "no condition")


def test_t5_mod_goes_on_action_rolls_but_not_on_wound_or_soak():
    table = grail().play(
        "condition all inspired mod=1", "attack Brennus def=dodge dice=3,3,1,1,3,3,1,1"
    )
    assert table.totals == [17, 13, 16, 22]


def test_t6_what_carries_over_and_what_is_cleared():
    table = grail().play(
        *("damage Ajax 3", "seal compel Ajax", "set Ajax fursa 2", "set Ajax edge 3"),
        *("condition Ajax cursed", "condition Ajax dazed turns=3", "set Ajax exhausted yes"),
        *("dephase Brennus", "add Watchman count=1", "add Guard score=9", "end"),
    )
    ajax = table["Ajax"]
    assert (table.order, table.turn) == ([], (0, None))
    assert (ajax.stat("endurance"), table["Dee"].seals) == (17, 2)
    assert (ajax.state.fursa, ajax.state.edge, ajax.exhausted) == (0, 0, False)
    assert table.conditions("Ajax") == ["cursed"]
    assert table["Brennus"].state.phase == "dephased"
    assert table.names == [sheet["name"] for sheet in GRAIL["character"]]


def test_t6_end_closes_a_scene_and_start_empties_the_pools(idle):
    assert idle.play("set Bob fursa 2", "end").fursa("Bob") == [0]
    assert idle.play("set Thug fursa 2", "start Duel").fursa("Thug") == [0]


def test_t7_a_total_takes_no_dice_and_is_marked():
    table = loss()
    dice = table.state.dice
    table.play("attack Bobbis total=30 def.total=3 damage=7", "add Thug total=15")
    assert table.rolled("initiative").announced
    assert (table["Bobbis"].ticked, table.order[1], table.state.dice) == (7, "Thug", dice)


def test_t7_costs_are_still_paid():
    table = grail().play("attack Brennus effort=4 total=30 def.total=20 damage=5")
    assert (table.pools("Ajax"), table.pools("Brennus")) == ((20, 13), (15, 20))
    table.refuses("test luck total=9 dice=3", "fewer dice")
