"""What is typed outlasts the app, and moves that the save loses can be put back."""

import shutil

import pytest

from tests import pairs
from tests.app.forms.filling import fill
from tests.app.rig import Rig
from tests.app.samples import TWINS, WAR
from tests.campaigns.support import rewrite, standing


@pytest.mark.parametrize(
    ("keys", "typed", "line"),
    [
        ("N", "He lied", "note He lied!"),
        ("I", "Night falls", "tell all Night falls!"),
        (":", "note Later", "note Later!"),
    ],
)
def test_a_prompt_s_text_outlasts_a_dropped_connection(war, keys, typed, line):
    war.press(keys).type(typed).close()
    again = Rig(war.file)
    assert "You were typing this" in again.screen
    again.type("!").press("enter").close()
    assert standing(war.file)[-1] == line and Rig(war.file).app.is_at_rest


def test_a_seat_gets_its_own_text_back_and_nobody_else_does(tmp_path):
    file = pairs.write(tmp_path / "war.toml")
    Rig(file, seat="east").press("I").type("I spy").close()
    assert Rig(file).app.is_at_rest and Rig(file, seat="west").app.is_at_rest
    Rig(file, seat="east").type("!").press("enter")
    assert standing(file) == ["tell east=gm I spy!"]


@pytest.mark.parametrize("keys", ["N", "e"])
def test_a_second_app_shows_the_first_one_s_draft_and_leaves_it(war, keys):
    war.press(keys).type("Rodrigo")
    second = Rig(war.file)
    assert "Rodrigo" in second.screen
    second.press("escape" if keys == "N" else "escape y").press("N").type("Mine").press("enter")
    second.close(), war.close()
    assert "Rodrigo" in Rig(war.file).screen


@pytest.mark.parametrize("keys", ["N x", ": x", "d 3", "L / x"])
def test_ctrl_c_leaves_a_prompt_and_then_the_program(war, keys):
    war.press(f"{keys} ctrl+c")
    assert not war.app.screen.is_typing and not war.app.typeahead.is_stopped
    assert Rig(war.file).app.is_at_rest
    war.call(lambda: setattr(war.app, "exit", lambda: None))
    war.call(war.app.action_interrupt)
    assert war.app.typeahead.is_stopped


@pytest.fixture
def gone_back(war, tmp_path):
    older = shutil.copytree(war.session.folder, tmp_path / "older")
    war.command("damage Noor 2").command("note one way")
    shutil.copytree(older, war.session.folder, dirs_exist_ok=True)
    return war.poll()


def test_moves_that_the_save_loses_are_shown_as_lost_and_put_back(gone_back):
    app = gone_back
    assert "MOVES LOST" in app.screen and "it has lost 2 moves" in app.screen
    assert "one way" not in app.screen and "MOVES LOST" in Rig(app.file).screen
    screen = app.press("enter enter enter").screen
    assert "2 moves are back" in screen and "one way" in screen and "MOVES LOST" not in screen
    assert app.who("Noor").stat("endurance") == 6


def test_the_offer_stands_until_it_is_answered(gone_back):
    assert "MOVES LOST" in gone_back.command("note another").screen
    assert "MOVES LOST" not in gone_back.press("enter enter down enter").screen
    assert "MOVES LOST" not in Rig(gone_back.file).screen


# Editing in the middle of play.


def test_a_sheet_is_edited_during_the_gm_s_own_action(app_for):
    app = app_for(WAR, "start Quay", "set Cid weapon 5").press("a enter")
    action = app.session.action
    fill(app.press("b home enter"), Weapon="1").press("ctrl+s escape")
    assert (app.session.action, app.who("Cid").sheet.weapon) == (action, 1)


def test_u_asks_before_it_passes_over_an_edit(twins):
    fill(twins.command("damage Bob 2").press("e"), Might="3").press("ctrl+s")
    assert "Edited: Bob: Might" in twins.screen
    assert "You have edited the campaign since" in twins.press("u").screen
    assert (twins.press("y").who("Bob").ticked, twins.who("Bob").trait("might")) == (0, 3)


@pytest.mark.parametrize("arrival", ["add Bob", "add Bob count=2", "add Bob round=3"])
def test_nobody_is_deleted_while_in_any_fight(app_for, arrival):
    app = app_for(TWINS).command("fight Dock").command(arrival).command("fight main")
    assert "is in the fight Dock" in app.press("b x").screen and app.file.read_text() == TWINS


def test_a_skill_renamed_in_the_form_keeps_what_was_spent(tmp_path):
    file = pairs.write(tmp_path / "war.toml")
    app = Rig(file).command("set Camilla Feint 0").press("down down e")
    form = app.app.screen.form
    for path, text in ((("skills", 0, "name"), "Ruse"), (("skills", 0, "bonus"), "5")):
        app.call(lambda p=path, t=text: form.edit(next(r for r in form.rows if r.path == p), t))
    camilla = app.press("ctrl+s").who("Camilla")
    assert camilla.uses_left(camilla.skill_named("Ruse")) == 0


def test_the_last_result_follows_an_undo_behind_an_edit(twins):
    assert "Bob → Bobbis" in twins.command("attack Bobbis total=20 def.total=30").screen
    assert "Bob → Bobbis" not in fill(twins.press("e"), Might="3").press("ctrl+s u y").screen


def test_a_value_changed_in_the_file_meanwhile_is_shown_and_can_be_overruled(twins):
    fill(twins.press("e"), Alias="Mine")
    rewrite(twins.file, 'name = "Bob"\n', 'name = "Bob"\nalias = "Theirs"\n')
    assert "Theirs" in twins.press("ctrl+s").screen
    assert twins.press("ctrl+s").who("Bob").alias == "Mine"
