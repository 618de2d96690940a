"""A GM and two rivals, each at a screen."""

import pytest

from campaigns import library
from tests.app.forms.filling import fill
from tests.app.rig import Rig
from tui.wording.text import plain


@pytest.fixture
def table(app_for):
    gm = app_for(library.template("grail", "en"), "start Two queens")
    return gm, Rig(gm.file, seat="east"), Rig(gm.file, seat="west")


def test_the_strip_goes_to_whoever_decides_with_no_odds_against_a_rival(table):
    gm, east, west = table
    strip = east.press("a").screen
    assert "Boudica decides → White Queen" in strip and "costs" in strip
    assert "hits" not in strip and "Modifier" not in strip
    assert "the app rolls the dice" in east.press("d").screen
    assert "White Queen must now choose a defence" in east.press("enter").screen
    assert "Waiting for west" in gm.poll().screen
    assert "only the GM" in west.poll().press("escape").screen
    assert "Grade" in west.press("space").screen
    assert "succeeds" in east.poll().press("t").screen


def test_the_gm_works_on_while_waiting(table):
    gm, east, west = table
    east.press("a enter")
    gm.poll().press("N").type("she hesitates").press("enter up v escape y Y enter")
    assert "under way" in gm.command("damage Boudica 1").screen
    assert "Zenobia decides" in west.poll().screen
    gm.press("N").type("half a n")
    west.press("space")
    gm.poll().type("ote").press("enter")
    assert next(gm.session.journal.history()).line == "note half a note"


def test_space_stops_at_a_seat_s_decision_and_again_decides_for_it(table):
    gm = table[0].press("a space")
    assert "Waiting for west" in gm.screen
    assert gm.press("space").session.action is None


def test_a_key_typed_before_a_step_showed_does_not_answer_it(table):
    _gm, east, west = table
    east.press("a enter")
    assert "Zenobia decides" in west.press("space").screen


def test_a_seat_has_none_of_the_gm_s_keys(table):
    gm, east, _west = table
    before, state = east.screen, gm.session.state
    assert east.press("E b e p ctrl+p , Q L / u U d h c = + f s H M N K Y").screen == before
    assert "no command" in east.press(":").type("note hello").press("enter").screen
    assert gm.poll().session.state == state


def test_an_order_is_picked_from_those_that_are_legal(table):
    gm, east, _west = table
    east.press("z")
    assert gm.poll().who("Boudica").state.phase == "dephasing"
    gm.command("set Elsa seals 0")
    assert "Elsa has no Command Seal left" in east.poll().press("S").screen


def test_a_seat_cannot_take_back_the_gm_s_turn_by_leaving_its_tick(table):
    gm, _east, west = table
    assert "Waiting for west" in gm.command("condition Zenobia Poisoned").press("n").screen
    assert "only the GM" in west.poll().press("escape").screen


def test_a_command_typed_by_the_gm_stops_at_a_seat_s_decision(table):
    assert "Waiting for west" in table[0].command("attack Zenobia effort=3").screen


def test_the_strip_names_the_keys_as_they_are_bound(table):
    gm, east, _west = table
    gm.call(lambda: gm.app.prefer(keys={"note": "f5", "tell": "f6"}))
    east.press("a enter")
    assert "Meanwhile: V all fights  Y post  f6 write" in gm.poll().screen
    assert "Note:" in gm.press("f5").screen


def test_the_whole_war_is_copied_behind_a_notice(table):
    gm = table[0].press("L w down down")
    notices = []
    gm.call(lambda: gm.app.watch(gm.app, "notices", lambda now: notices.extend(map(plain, now))))
    gm.press("enter")
    assert notices[0] == "Writing the whole war…"
    assert "Writing" not in gm.screen
    assert "Red Queen faced White Queen." in gm.press("enter").app.clipboard


def test_the_gm_edits_a_sheet_while_a_rolled_attack_waits(table):
    gm, east, west = table
    east.press("a enter")
    gm.poll().press("down e")
    assert "Saved" in fill(gm, Armour="3").press("ctrl+s").screen
    assert "Zenobia decides" in west.poll().screen
    assert "Grade" in west.press("space").screen
