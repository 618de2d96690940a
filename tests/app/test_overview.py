"""A war by keys: the overview, and a seat between fights."""

import pytest

from campaigns import last_fight, library
from campaigns.session import Session
from tests import pairs
from tests.app.rig import Rig
from tui.players.posts import post


@pytest.fixture
def gm(app_for):
    """In the fight Canal, with Arena running too."""
    app = app_for(library.template("grail", "en"))
    for name, encounter in (("Arena", "Two"), ("Canal", "Sword")):
        app.press("V n").type(name).press("enter").type(encounter).press("enter enter")
    return app


def test_a_lone_fight_shows_nothing_of_the_war(war):
    assert "main" not in war.screen and "all fights" not in war.screen


def test_the_overview_says_whom_each_fight_waits_for_and_enter_goes_there(gm):
    Rig(gm.file, seat="east").press("a enter")
    assert (
        gm.press("V").row("Arena ·")
        == "Arena · The Arena of Lutetia · Round 1 · waits for west · not posted"
    )
    assert "Waiting for west" in gm.press("up enter").screen
    last_fight.reopen(again := Session(gm.file))
    assert again.state.name == "Arena"


def test_the_header_marks_another_fight_that_waits_for_the_gm(gm):
    Session(gm.file).run("start Duel")
    assert gm.poll().row("saved").startswith("Canal ·") and "The table waits" in gm.row("saved")


def test_an_alliance_and_a_new_day_leave_a_defence_waiting(gm):
    Rig(gm.file, seat="north").press("a enter")
    gm.poll().press("V a").type("north east").press("enter d")
    assert "Day 2 · Allies: east + north" in gm.screen and gm.session.step.defender == "antar"
    assert "Allies" not in gm.press("b enter").screen


def test_a_seat_is_offered_a_seal_at_its_defence(gm):
    Rig(gm.file, seat="east").press("a enter")
    west = Rig(gm.file, seat="west")
    assert "First, you can: g share S seal" in west.row("First")
    assert (
        "snatched out of the blow's reach" in west.press("S").type("recall").press("enter").screen
    )


def test_between_fights_a_seat_scouts_and_writes_to_the_gm(app_for):
    gm = app_for(library.template("grail", "en"))
    east = Rig(gm.file, seat="east").press("down j enter I").type("Crow is out").press("enter")
    assert "Crow 1 comes on the scene" in east.screen
    assert "“Crow is out”" in gm.poll().press("V").screen


def test_a_post_is_shown_under_its_reader_s_name_and_counts_only_once_copied(gm):
    assert "Private post: for east and west alone" in gm.press("V").press("up y").screen
    assert "not posted" in gm.press("escape").row("Arena ·") and not gm.app.clipboard
    assert "not posted" not in gm.press("y enter").row("Arena ·")
    assert "The Arena of Lutetia" in gm.app.clipboard


def test_a_post_that_play_has_overtaken_is_shown_again_before_it_is_copied(gm):
    gm.press("Y")
    Session(gm.file, "Canal").run("tell all Fog")
    assert "Fog" in gm.press("enter").screen and not gm.app.clipboard
    assert "Fog" in gm.press("enter").app.clipboard


def test_the_story_is_offered_when_a_fight_ends(war):
    war.command("damage Cid 99").command("end")
    assert "this fight's story" in war.screen
    assert "Cid died" in war.press("enter enter").screen and not war.app.clipboard
    assert "Cid died" in war.press("enter").app.clipboard


def test_the_end_of_the_war_is_offered_when_one_side_is_left(app_for, tmp_path):
    gm = app_for(pairs.write(tmp_path / "pairs.toml").read_text(encoding="utf-8"))
    assert "Only one side" not in gm.command("set Turnus endurance 0").screen
    assert "Only one side" in gm.command("set Medea endurance 0").screen
    assert "Camilla and Livia won the war" in gm.press("enter enter enter").screen
    assert "Medea (Caster)" in gm.press("enter").app.clipboard


def test_a_latecomer_is_not_given_the_post_of_what_came_before(app_for, tmp_path):
    gm = app_for(pairs.write(tmp_path / "pairs.toml").read_text(encoding="utf-8"))
    for line in ("add Camilla", "add Turnus", "start", "tell all Fog", "add Medea", "next"):
        gm.command(line)
    assert "Whose post?" in gm.press("Y").screen
    shown = gm.type("north").press("enter").screen
    assert "for north alone" in shown and "Fog" not in shown


def test_a_post_from_the_overview_leaves_the_gm_in_his_fight(gm):
    before = gm.app.controller.session.fight_key
    assert "Arena" in gm.press("V").press("up y enter escape").app.clipboard
    assert gm.app.controller.session.fight_key == before != "arena"


def test_a_preview_says_when_it_is_an_old_post_or_the_gm_has_let_a_name_slip(app_for, tmp_path):
    gm = app_for(pairs.write(tmp_path / "pairs.toml").read_text(encoding="utf-8"))
    assert "⚠" not in gm.command("tell all Lancer waits").press("Y").screen
    assert "posted this already" in gm.press("enter Y").screen
    assert (
        "should not know" in gm.press("escape").command("tell all Turnus waits").press("Y").screen
    )


def test_the_story_is_still_offered_after_the_fight_s_last_post(war):
    war.command("damage Cid 99").command("end").command("tell all Dawn").press("Y enter")
    assert "Cid died" in war.press("enter enter").screen


def test_the_closing_account_counts_as_posted_once_it_is_copied(app_for, tmp_path):
    gm = app_for(pairs.write(tmp_path / "pairs.toml").read_text(encoding="utf-8"))
    gm.command("set Turnus endurance 0").command("set Medea endurance 0").press("Y enter")
    assert "won the war" in gm.press("enter enter enter enter").app.clipboard
    assert "not posted" not in gm.press("V").screen
    assert "won the war" not in post(gm.session, "text", "east")
