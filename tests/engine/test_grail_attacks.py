"""Grail War attacks, luck and Fursa (G13 to G18, G24)."""

import pytest

from engine.model.events import Rolled
from tests.engine.tables import grail

HIT = "total=20 def.total=18"


@pytest.mark.parametrize(
    ("kind", "purpose", "rolls", "wounds"),
    [
        ("melee", "attack", {"melee": 8}, {"strength": 8, "weapon": 3}),
        ("ranged", "attack", {"ranged": 11}, {"ranged": 11, "weapon": 3}),
        ("spell", "spell", {"spellcraft": 16}, {"spellcraft": 16}),
    ],
)
def test_g13_each_kind_of_attack_has_its_characteristics(kind, purpose, rolls, wounds):
    table = grail().play(f"attack Ajax by=Circe with={kind} def.total=10 dice=1,1")
    assert table.terms(purpose) == {**rolls, "legend": 2}
    assert grail().play(f"attack Ajax by=Circe with={kind} {HIT}").terms("wound") == wounds


@pytest.mark.parametrize(
    ("defence", "stat", "cost"),
    [("guard", "melee", 0), ("parry", "endurance", 0), ("dodge", "agility", 0),
     ("shield", "spellcraft", 1)],
)  # fmt: skip
def test_g13_each_defence_has_its_characteristic(defence, stat, cost):
    table = grail().play(f"attack Brennus total=0 def={defence}")
    assert list(table.terms(defence)) == [stat]
    assert table.pools("Brennus") == (20, 20 - cost)


@pytest.mark.parametrize(
    "options", ["with=ranged def=guard", "with=spell def=none", "def=antimagic"]
)
def test_g13_a_defence_must_suit_the_attack(options):
    grail().refuses(f"attack Brennus {options}", "the defence is one of")


@pytest.mark.parametrize(
    ("change", "kind", "defence"),
    [
        ("reserves 2", "melee", "shield"),
        ("reserves 1", "melee", "parry"),
        ("melee 16", "melee", "guard"),
        ("melee 30", "ranged", "shield"),
        ("agility 17", "ranged", "dodge"),
        ("agility 17", "spell", "antimagic"),
    ],
)
def test_g13_the_default_defence_is_the_highest_allowed(change, kind, defence):
    table = grail().play(f"set Circe {change}", f"attack Circe with={kind} total=0")
    assert table.told(Rolled)[1].purpose == defence


def test_g13_no_defence_is_agility_alone():
    table = grail().play("set Circe edge 3", "attack Circe def=none total=9")
    assert (table.totals, table["Circe"].state.edge) == ([9, 8], 3)
    for option in ("effort=3", "skill=sharp", "mod=1", "total=9", "pay=master"):
        table.refuses(f"attack Circe def=none def.{option}", "With no defence")


def test_g13_a_protector_takes_the_blow():
    table = grail().play(f"attack Flamel def.by=Brennus {HIT} damage=4")
    assert (table.pools("Flamel"), table.pools("Brennus")) == ((5, 4), (16, 20))
    table.refuses("attack Flamel def.by=Ajax", "the one acting")


def test_g13_several_targets_share_one_payment_and_one_roll():
    table = grail().play("attack Brennus Watchman effort=3 dice=2,2,2,6,6,1,1,3,3,1,1")
    assert table.totals == [16, 32, 10, 19, 10]
    assert (table.pools("Ajax"), table["Watchman"].status) == ((20, 18), "dead")
    table.refuses("attack Brennus Bren", "named twice")


def test_g13_a_protector_who_falls_protects_nobody_else():
    table = grail().play(f"attack Dee Hypatia Flamel def.by=Flamel {HIT} damage=5")
    assert [table.pools(name)[0] for name in ("Dee", "Hypatia", "Flamel")] == [6, 1, 0]


def test_g13_a_protector_who_has_vanished_is_not_struck_again():
    table = grail().play("set Brennus reserves 1")
    table.play(f"attack Flamel Brennus def.by=Brennus def=shield {HIT} damage=3")
    assert table.pools("Brennus") == (17, 0)


@pytest.mark.parametrize(("total", "wound"), [(22, 24), (26, 27), (30, 34)])
def test_g14_grade_three_adds_and_grade_four_doubles_the_bonuses(total, wound):
    table = grail().play("set Ajax armour 1")
    table.play(f"attack Ajax by=Circe skill=sharp total={total} def.total=20 dice=6,6,1,1")
    assert table.totals[2:] == [wound, 23]
    assert table.pools("Ajax") == (20 - (wound - 23), 20)


def test_g14_a_draw_rolls_no_wound_and_a_high_soak_heals_nothing():
    assert grail().play("attack Brennus total=21 def.total=20").totals == [21, 20]
    assert grail().play(f"attack Brennus {HIT} dice=1,1,6,6").pools("Brennus") == (20, 20)


@pytest.mark.parametrize(("options", "left"), [("", 10), ("exceptional=yes", 7)])
def test_g14_only_a_servant_outdoes_a_servant(options, left):
    table = grail().play("set Watchman strength 9")
    table.play(f"attack Circe by=Watchman def=dodge {HIT} dice=6,6,1,1 {options}")
    assert (table.totals[2:], table.pools("Circe")) == ([21, 16], (left, 25))


@pytest.mark.parametrize(
    ("blow", "ajax", "status"),
    [
        ("19", (1, 20), "up"),
        ("20", (1, 19), "up"),
        ("38", (1, 1), "up"),
        ("39", (0, 20), "dead"),
        ("20 take=endurance", (0, 20), "dead"),
        ("7 take=reserves", (20, 13), "up"),
        ("23 take=reserves", (17, 0), "vanished"),
        ("7 take=3", (16, 17), "up"),
        ("2 take=9", (20, 18), "up"),
    ],
)
def test_g15_a_servant_chooses_where_damage_falls(blow, ajax, status):
    table = grail().play(f"damage Ajax {blow}")
    assert (table.pools("Ajax"), table["Ajax"].status) == (ajax, status)


def test_g15_what_the_master_cannot_pay_falls_on_the_servant():
    table = grail().play(f"attack Brennus {HIT} damage=12 def.take=master")
    assert (table.pools("Flamel"), table.pools("Brennus")) == ((0, 0), (17, 20))
    assert table["Brennus"].adrift


def test_g15_others_take_it_on_endurance():
    table = grail()
    table.refuses("damage Dee 3 take=reserves", "not a Servant")
    table.refuses("attack Dee total=0 take=reserves", "not a Servant")
    table.refuses("attack Brennus take=1 def.take=1", "same choice")
    assert table.play("damage Dee 9").pools("Dee") == (0, 30)


@pytest.mark.parametrize(
    ("aim", "stat"),
    [("legs", "agility"), ("arms", "strength"), ("hands", "melee"), ("eyes", "ranged"),
     ("head", "intelligence")],
)  # fmt: skip
def test_g16_an_aimed_blow_costs_three_and_never_kills(aim, stat):
    table = grail().play(f"attack Brennus aim={aim} dice=5,5 def.total=9 damage=99")
    assert table.totals[0] == 17
    assert (table["Brennus"].stat(stat), table.pools("Brennus")) == (0, (20, 20))


def test_g16_reserves_can_still_take_part_of_it():
    table = grail().play(f"attack Brennus aim=legs {HIT} damage=5 take=2")
    assert (table["Brennus"].stat("agility"), table.pools("Brennus")) == (7, (20, 18))


@pytest.mark.parametrize(("total", "left"), [(5, 9), (20, 9), (22, 9), (26, 8), (30, 0)])
def test_g17_antimagic_wears_with_the_grade(total, left):
    table = grail().play(f"attack Brennus with=spell total={total} def.total=20 damage=0")
    assert table["Brennus"].stat("antimagic") == left


@pytest.mark.parametrize(("faces", "edge"), [("5,5", 3), ("4,5", 0)])
def test_g18_luck_is_tried_once_in_an_encounter(faces, edge):
    table = grail().play(f"luck dice={faces}")
    assert table["Ajax"].state.edge == edge
    table.refuses("luck", "no luck test left")
    assert table.play("end", "luck by=Ajax dice=1,1").totals == [12]


@pytest.mark.parametrize(
    ("subject", "total", "studied"),
    [("Brennus", 22, True), ("Brennus", 21, False), ("Circe", 30, False)],
)
def test_g18_study_shows_a_sheet_that_nothing_conceals(subject, total, studied):
    table = grail().play(f"study {subject} total={total} def.total=20")
    assert table[subject].state.studied == studied


def test_g24_exploits_weigh_on_the_roll_and_add_undoubled_dice():
    table = grail().play("attack Brennus exploits=2 def.total=8 dice=6,6,1,1,10,7,1,1")
    assert table.totals == [18, 8, 2 + 17 + 10 + 6, 22]
    table.refuses("attack Brennus exploits=6", "At most 5")


@pytest.mark.parametrize("action", ["attack Brennus", "oppose Brennus luck", "study Brennus"])
@pytest.mark.parametrize(("total", "tokens"), [(19, 0), (18, 3)])
def test_g24_exploits_lapse_on_a_draw_and_are_handed_over_on_a_loss(action, total, tokens):
    table = grail().play(f"{action} exploits=3 total={total} def.total=20")
    assert table.fursa("Brennus") == [tokens]


def test_g24_a_fursa_adds_five_and_the_rest_are_cut_to_one():
    table = grail().play("set Ajax fursa 4")
    table.refuses("test luck fursa=5", "cannot spend 5")
    assert table.play("test luck fursa=2 dice=1,1").totals == [22]
    assert table.fursa("Ajax") == [1]


def test_g24_a_cancelled_exploit_still_weighs_but_brings_nothing():
    table = grail().play("set Brennus fursa 2")
    table.refuses("attack Brennus exploits=1 def.cancel=2", "Only 1")
    table.play("attack Brennus exploits=3 def.cancel=2 dice=1,1 def.total=20")
    assert (table.totals[0], table.fursa("Brennus")) == (6, [1])


@pytest.mark.parametrize("option", ["exploits=1", "fursa=1", "def.fursa=1", "def.cancel=1"])
def test_g24_can_be_turned_off(option):
    grail(fursa=False).refuses(f"attack Brennus {option}", "house rules turn off")
