"""The log under the fight, and the last result in its frame."""

import pytest
from textual import events

from tests.app.samples import PARTY, REAL_DICE, THUG, TWINS, WAR


def test_text_selected_in_the_log_is_what_gets_copied(war):
    x, y = war.find("Fog on the water")
    war.mouse(events.MouseDown, x + 4, y).mouse(events.MouseMove, x + 9, y).mouse(
        events.MouseUp, x + 9, y
    )
    assert war.press("y").app.clipboard == "on the"


def test_the_log_s_scrollbar_moves_it(war):
    log = war.press("n " * 80 + "pageup").app.fight.panes.log_pane
    assert "── Quay" not in war.screen and log.show_vertical_scrollbar
    war.call(lambda: log.scroll_to(y=0, animate=False))
    assert "── Quay" in war.screen


def log_rows(app):
    rows = app.screen.split("\n")
    top = next(n for n, row in enumerate(rows) if "─ Log" in row)
    return next(n for n, row in enumerate(rows[top + 1 :]) if not row.startswith("│"))


@pytest.mark.parametrize(("size", "least"), [((80, 24), 5), ((120, 36), 7)])
@pytest.mark.parametrize("game", ["grail", "loss"])
def test_four_combatants_leave_the_log_its_rows_all_through_an_action(app_for, game, size, least):
    four = ["add Ana,Ben init=9", "add Thug init=1", "add Ogre score=9 init=1", "start"]
    app = (
        app_for(WAR, "start Quay", size=size)
        if game == "grail"
        else app_for(PARTY + THUG, *four, size=size)
    )
    place = app.find("─ Log")
    for keys in ("a", "t 3 0 enter"):
        assert log_rows(app.press(keys)) >= least and app.find("─ Log") == place


def test_the_damage_of_a_failed_parry_stays_in_sight_through_a_mob_s_turn(app_for):
    opening = ["add Thug count=8 init=20", "add party init=1", "start"]
    app = app_for(PARTY + THUG + REAL_DICE, *opening).press("G enter")
    while "Ana · Parry" not in app.screen:
        app.press("9 9 enter")
    app.press("1 enter")
    taken = app.session.step.state.characters["ana"].wounds
    assert f"Ana takes {taken} damage" in app.row("─ Log") and "Parry total" in app.screen
    assert "blow stopped" in app.press("9 9 enter").row("─ Log")


def test_the_last_result_stays_until_the_next(twins):
    twins.command("attack Bobbis total=30 def=none damage=4").press("n " * 40 + "a")
    assert "Bobbis takes 4 damage Bob → Bobbis · Attack 30" in twins.row("─ Log")
    assert "failure Bob · Test 3" in twins.press("u").command("test might total=3").row("─ Log")
    assert "misses" in twins.command("attack Bobbis total=1").row("─ Log")
    assert "failure" in twins.press("u").row("─ Log")


def test_where_you_were_includes_the_last_note(app_for):
    app = app_for(TWINS, "note the well", "start Duel", "note they owe the ferryman", "next")
    rows = app.screen.split("\n")
    assert " Note: they owe the ferryman" in [row.rstrip() for row in rows]


def test_free_dice_are_a_result_too(twins):
    assert "= 7" in twins.command("roll 2d6 dice=3,4").row("─ Log")
