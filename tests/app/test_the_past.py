"""Correcting the past by keys, and files that change under the open app."""

import shutil

from campaigns.session import Session
from tests.app.rig import Rig
from tests.app.samples import WAR
from tests.campaigns.support import notes


def test_a_command_is_struck_from_the_log_after_showing_what_changes(twins):
    twins.command("damage Bobbis 7").press("n n").command("heal Bobbis 1").press("L up up up x")
    assert "Strike out “damage Bobbis 7”?" in twins.screen
    assert twins.row("Bobbis:") == "Bobbis: Wounds 6 → 0"
    assert twins.who("Bobbis").ticked == 6
    assert "✎ Struck out: damage Bobbis 7" in twins.press("y").screen
    assert twins.who("Bobbis").ticked == 0
    assert twins.press("escape u").who("Bobbis").ticked == 6


def test_a_command_is_edited_in_the_log(war):
    war.command("damage Noor 1").press("n n L up up e ctrl+w").type("5").press("enter")
    assert "Noor: Endurance 7 → 3" in war.screen
    assert war.press("y").who("Noor").stat("endurance") == 3
    assert war.session.state.fight.active == "oskar"


def test_a_typed_correction_asks_first_and_gives_way_to_another_terminal(war):
    war.command("damage Noor 1").command("strike 1")
    Session(war.file).run("next")
    assert "Play has moved on" in war.press("y").screen
    assert war.who("Noor").stat("endurance") == 7


def test_undoing_back_past_a_correction_takes_it_back_too(war):
    war.command("damage Noor 1").command("damage Noor 2").command("amend 2 damage Noor 3").press(
        "y"
    )
    assert "Take back these 2 commands?" in war.press("L u").screen
    assert war.press("y").who("Noor").stat("endurance") == 7


def test_after_a_checkout_the_log_shows_that_history_alone(war, tmp_path):
    older = shutil.copytree(war.session.folder, tmp_path / "older")
    assert "Note: one way" in war.command("note one way").screen
    shutil.copytree(older, war.session.folder, dirs_exist_ok=True)
    screen = war.command("note another").screen
    assert "Note: another" in screen and "one way" not in screen


def test_a_damaged_older_segment_is_told_in_the_log_page(app_for):
    app = app_for(WAR, *notes(40))
    first = app.session.folder / "00000001.toml"
    first.write_bytes(first.read_bytes().replace(b"note 3", b"nope 3"))
    screen = Rig(app.file).press("L").screen
    assert "Note: 39" in screen and "This save is damaged" in screen


def test_a_terminal_follows_another_s_answer_and_drops_a_key_meant_for_the_step_before(war):
    other = Rig(war.press("a").file).press("t 3 0 enter")
    assert "answered this step first" in war.press("enter").screen
    assert war.row("decides").startswith("Penthesilea decides")
    war.press("space")
    assert "decides" not in other.poll().screen and "dropped" not in other.screen
