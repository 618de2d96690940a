"""A war by keys: the overview, and a seat between fights."""

import pytest

from campaigns import last_fight, library
from campaigns.session import Session
from tests.app.rig import Rig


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
    assert gm.poll().row("saved").startswith("Canal ·") and "main waits" in gm.row("saved")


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
