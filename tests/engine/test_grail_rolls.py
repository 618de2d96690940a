"""Grail War sheets and rolls (G1 to G12)."""

import pytest

from engine.grail.ranks import Rank, letter_of
from engine.grail.rules import GrailRules
from engine.messages import Refusal
from engine.model.events import Graded, Outcome, Rolled
from tests.engine.tables import GRAIL, Table, campaign_of, even, grail, read, servant


def warnings_of(sheet):
    campaign, faults = read({"ruleset": "grail", "character": [sheet]})
    assert campaign
    return [fault.path[2:] for fault in faults]


def test_g1_magic_is_shorthand_on_a_sheet_and_a_mean_in_play():
    nimue = grail({"name": "Nimue", "stats": {"reserves": 15, "magic": 10}})["Nimue"]
    stats = ("spellcraft", "antimagic", "reserves", "magic", "luck")
    assert [nimue.stat(stat) for stat in stats] == [10, 10, 15, 11, 6]


def test_g1_rolls_use_the_current_value():
    table = grail().play("damage Ajax 7", "test endurance dice=1,2")
    assert (table.totals, table["Ajax"].full("endurance")) == ([16], 20)


def test_g1_magic_leaves_alone_a_part_given_at_the_models_own_value():
    twin = grail().play("add Twin like=Ajax reserves=20 magic=3")["Twin"]
    assert (twin.stat("reserves"), twin.stat("spellcraft")) == (20, 3)


@pytest.mark.parametrize(
    ("typed", "value"),
    [("H", 2), ("G", 4), ("F", 6), ("E", 8), ("D", 10), ("C", 12), ("b+", 15), ("Rang A", 16),
     ("A++", 18), ("S-", 19), ("EX", 20), ("H---", 0), ("14", 14), (7, 7)],
)  # fmt: skip
def test_g2_a_rank_hides_a_number(typed, value):
    assert Rank(GrailRules()).read(typed) == value


@pytest.mark.parametrize("typed", ["Z", "AB", "", -1, True, 1.5])
def test_g2_anything_else_is_refused(typed):
    with pytest.raises(Refusal):
        Rank(GrailRules()).read(typed)


def test_g2_a_number_shows_as_the_highest_letter_reached():
    assert "".join(letter_of(n, GrailRules()) for n in (1, 2, 13, 14, 19, 99)) == "–HCBAS"


def test_g3_a_phantasm_adds_costs_and_sets_the_kind_of_attack():
    table = grail().play("attack Ajax by=Circe skill=phantasm,sharp total=20 def.total=18")
    assert table.terms("wound") == {"spellcraft": 16, "Swine Song": 6, "Sharp Tongue": 1}
    assert table.pools("Circe") == (12, 25 - 5 - 1)
    assert table.rolled("antimagic").total == 18


def test_g3_uses_come_back_with_the_next_encounter():
    table = grail().play("test luck by=Circe skill=np")
    table.refuses("test luck by=Circe skill=np", "no use left")
    assert table.play("end", "test luck by=Circe skill=np").terms("test")["Swine Song"] == 4


def test_g3_a_bonus_given_as_a_rank_is_a_quarter_of_it():
    assert grail().play("test agility by=Circe skill=riding").terms("test")["riding"] == 4


def test_g3_the_cost_comes_from_the_users_own_reserves():
    table = grail().play("set Circe master Hypatia", "set Circe reserves 4")
    table.refuses("test luck by=Circe skill=phantasm pay=master", "costs 5")
    table.refuses("test luck skill=flight", "has no skill")


def test_g3_every_servant_defines_four_things():
    lacking = warnings_of({"name": "Roland", "kind": "servant"})
    assert lacking == [("armour",), ("riding",), ("phantasm",), ("legend",)]


@pytest.mark.parametrize(("start", "legend"), [("start Duel", 2), ("start The Island", 5)])
def test_g4_legend_is_whole_at_home_and_halved_away(start, legend):
    table = Table(campaign_of(GRAIL)).play(start, "test luck by=Circe")
    assert table.terms("test")["legend"] == legend


def test_g5_a_master_beyond_his_limits_is_only_warned_of():
    stats = {"melee": "B", "luck": "C+", "magic": "S"}
    sheet = {"name": "Faust", "kind": "master", "stats": stats, "legend": 1, "phantasm": "Pact"}
    assert warnings_of(sheet) == [("stats", "melee"), ("phantasm",), ("legend",)]
    assert warnings_of({"name": "Faust", "stats": stats}) == []


def test_g6_an_action_roll_adds_up_every_term():
    table = grail().play("set Circe edge 3")
    table.play("test strength+ranged by=Circe skill=sharp mod=-1 dice=2,5")
    assert table.totals == [7 + 8 + 11 + 2 + 2 + 3 - 1]


@pytest.mark.parametrize("what", ["luck+luck", "luck+agility+melee"])
def test_g6_at_most_two_different_characteristics(what):
    grail().refuses(f"test {what}", "two different")


@pytest.mark.parametrize(("effort", "cost"), [(1, 0), (2, 0), (3, 3), (4, 9), (5, 13)])
def test_g7_effort_is_a_share_of_full_reserves_rounded_up(effort, cost):
    table = grail().play("set Circe reserves 20", f"test luck by=Circe effort={effort}")
    assert table.pools("Circe") == (12, 20 - cost)
    assert len(table.rolled("test").dice[0].faces) == effort


def test_g7_effort_six_takes_a_seal_and_no_reserves():
    table = grail().play("test luck effort=6")
    assert (table["Dee"].seals, table.pools("Ajax")) == (2, (20, 20))
    table.refuses("test luck effort=6 by=Dee", "not a Servant")


def test_g7_a_master_pays_on_the_larger_pool():
    table = grail().play("test luck effort=4 pay=master", "next", "test luck effort=4 pay=master")
    assert (table.pools("Dee"), table.pools("Flamel")) == ((6, 20), (2, 0))
    assert table.pools("Ajax") == table.pools("Brennus") == (20, 20)


def test_g7_nobody_pays_more_than_he_has():
    table = grail().play("set Ajax reserves 6")
    table.refuses("test luck effort=4", "costs 7")
    table.refuses("test luck effort=3 by=Watchman", "costs 1")
    table.refuses("test luck effort=5 pay=master by=Brennus", "only 9")


@pytest.mark.parametrize(
    ("change", "dice"),
    [("endurance 6", 2), ("endurance 5", 1), ("reserves 5", 1), ("exhausted yes", 1)],
)
def test_g7_the_default_is_one_die_for_the_weary(change, dice):
    table = grail().play(f"set Ajax {change}")
    assert table.play("test luck").rolled("test").dice[0].number == dice
    assert table.play("test luck effort=2").rolled("test").dice[0].number == 2


def test_g7_reserves_that_are_zero_on_the_sheet_tire_nobody():
    assert grail().play("test luck by=Watchman").rolled("test").dice[0].number == 2


def test_g7_the_last_point_completes_the_action():
    table = grail().play("set Ajax reserves 2")
    table.play("attack Brennus effort=3 total=20 def.total=10 damage=4")
    assert (table["Ajax"].status, table.pools("Brennus")) == ("vanished", (16, 20))


def test_g7_a_defender_who_spends_his_last_point_takes_the_blow_first():
    table = grail().play("set Brennus reserves 2")
    table.play("attack Brennus def.effort=3 total=20 def.total=10 damage=4")
    assert (table["Brennus"].status, table.pools("Brennus")) == ("vanished", (16, 0))


@pytest.mark.parametrize(("faces", "exhausted"), [("4,4", False), ("3,4", True)])
def test_g8_strain_is_endurance_against_twenty(faces, exhausted):
    table = grail().play(f"test luck by=Circe effort=5 total=9 dice={faces}")
    assert table["Circe"].exhausted == exhausted


def test_g8_each_payer_rolls_and_the_actors_side_first():
    table = grail().play("oppose Brennus luck effort=5 pay=master def.effort=5")
    strains = [event.who for event in table.told(Rolled) if event.purpose == "strain"]
    assert strains == ["dee", "brennus"]
    table.refuses("test luck effort=3 pay=master", "Dee is exhausted")


def test_g8_the_fallen_roll_no_strain():
    table = grail().play("attack Brennus total=30 def.total=1 def.effort=5 damage=99")
    assert table.totals == [30, 1]


def test_g8_exhaustion_lasts_to_the_end_of_the_next_turn():
    table = grail().play("damage Ajax 10", "test luck effort=5 total=9 dice=1,1", "next", "next")
    table.refuses("test luck effort=3", "exhausted")
    assert table.play("test luck effort=6")["Dee"].seals == 2
    assert not table.play("next")["Ajax"].exhausted


@pytest.mark.parametrize(
    ("options", "result"),
    [("dice=5,5", "success"), ("dice=4,5", "failure"), ("dice=1,1 dc=12", "success")],
)
def test_g9_reaching_the_difficulty_succeeds(options, result):
    assert grail().play(f"test strength {options}").told(Outcome) == [Outcome("ajax", result)]


@pytest.mark.parametrize(
    ("gap", "grade", "edge"),
    [(0, 1, 0), (1, 1, 0), (2, 2, 0), (5, 2, 0), (6, 3, 3), (9, 3, 3), (10, 4, 6)],
)
@pytest.mark.parametrize(("sign", "ahead"), [(1, "Ajax"), (-1, "Brennus")])
def test_g10_the_gap_gives_the_grade_and_the_winner_his_edge(gap, grade, edge, sign, ahead):
    table = grail().play(f"oppose Brennus luck total={20 + sign * gap} def.total=20")
    assert table.told(Graded) == [Graded("ajax", "brennus", sign * gap, grade)]
    assert table[ahead].state.edge == table["Ajax"].state.edge + table["Brennus"].state.edge == edge


def test_g10_in_an_attack_only_the_defender_gains_an_edge():
    table = grail().play("attack Brennus total=30 def.total=10 damage=0")
    table.play("attack Brennus total=10 def.total=30")
    assert (table["Ajax"].state.edge, table["Brennus"].state.edge) == (0, 6)


def test_g10_the_actor_rolls_first_and_vs_names_the_other_side():
    assert grail().play("oppose Dee luck vs=reserves dice=1,2,5,6").totals == [13, 41]


def test_g11_an_edge_is_used_once_and_the_larger_stays():
    table = grail().play("set Brennus edge 5", "attack Brennus total=4 def=none")
    assert table.play("test luck by=Brennus dice=1,1").totals == [17]
    assert table.play("test luck by=Brennus dice=1,1").totals == [12]


def test_g12_initiative_is_two_dice_and_agility_alone():
    table = grail(servant("Atalanta", even(6, agility=17), legend=8))
    assert table.play("add Atalanta dice=2,6").totals == [25]
