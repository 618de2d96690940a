"""A Seal is its Master's to spend (T13). East plays Camilla, and south her Master."""

import pytest

from campaigns.session import Session
from tests import pairs
from tests.app.rig import Rig
from tests.campaigns.support import rewrite


@pytest.fixture
def war(tmp_path):
    file, master = pairs.write(tmp_path / "war.toml"), 'name = "Livia"\nkind = "master"\nseat = '
    rewrite(file, f'{master}"east"', f'{master}"south"')
    pairs.fight(file, "Dock", "Camilla", "Turnus")
    return file


@pytest.fixture
def seat(fursa, war):
    return lambda name, *lines: fursa("run", war, "--as", name, "--json", typed=lines).replies[-1]


def seals(file):
    return Session(file).scene()["livia"].seals


def test_nothing_is_paid_or_known_until_the_master_says_yes(war, seat):
    assert not seat("east", "seal restore Camilla")["ok"]
    assert seat("east", "attack Lancer effort=6")["waiting"] == "Livia"
    assert "waiting for Livia" in seat("east", "next")["error"]
    assert seat("west", "show")["waiting"] is None and seat("south", "show")["step"]["approval"]
    assert seat("south", "yes")["waiting"] == "Lancer" and seals(war) == 3
    seat("west", "def=dodge", "")
    assert seals(war) == 2


@pytest.mark.parametrize("no", ["no", "cancel"])
def test_on_a_no_the_servant_s_seat_chooses_again(war, seat, no):
    seat("east", "attack Lancer effort=6 skill=Feint")
    assert seat("south", no)["ok"]
    choices = {each["key"]: each["value"] for each in seat("east", "show")["step"]["choices"]}
    assert choices["effort"] == 2
    assert seat("east", "effort=6")["waiting"] == "Livia"
    seat("south", no)
    assert seat("east", "effort=3")["waiting"] == "Lancer"
    seat("west", "def=dodge", "")
    assert seals(war) == 3 and Session(war).scene()["camilla"].state.used == {"feint": 1}


def test_a_defence_waits_too_and_the_attacker_learns_nothing_of_it(war, seat):
    Session(war, "Dock").run("next")
    before = seat("west", "attack Archer", "show")
    assert seat("east", "def=dodge effort=6")["waiting"] == "Livia"
    assert seat("west", "show") == before
    seat("south", "yes")
    seat("east", "", "show")  # how to take any wound
    assert seals(war) == 2


def test_the_gm_approves_after_the_master(fursa, war, seat):
    rewrite(war, "[rules]", "[rules]\napprove_actions = true")
    seat("east", "attack Lancer effort=6")
    assert seat("south", "yes")["waiting"] == seat("east", "show")["waiting"] == "GM"
    assert (
        fursa("run", war, "--fight", "Dock", "--json", typed=["ok"]).replies[0]["waiting"]
        == "Turnus"
    )


def test_it_is_asked_outside_a_fight_too(war, seat):
    Session(war, "Dock").run("end")
    assert seat("east", "test agility by=Camilla effort=6")["waiting"] == "Livia"
    assert seat("south", "yes")["ok"] and seals(war) == 2


@pytest.mark.parametrize(
    ("key", "words"), [("enter", "must now choose"), ("escape", "Livia says no")]
)
def test_by_keys(war, key, words):
    east, south = Rig(war, seat="east"), Rig(war, seat="south")
    assert "Livia must now say yes or no" in east.press("a 6 enter").screen
    screen = south.poll().screen
    assert "Camilla asks Livia for a Command Seal" in screen and "Lancer" not in screen
    assert "asks" not in south.press(key).screen and words in east.poll().screen
    east.close(), south.close()


def test_a_master_s_seat_finds_the_seal_by_its_key_with_the_servant_out_of_sight(tmp_path):
    (session := Session(pairs.write(tmp_path / "war.toml"))).run("set Livia seat north")
    north = Rig(session.file, seat="north").press("S").type("compel Archer").press("enter")
    north.close()
    assert seals(session.file) == 2
