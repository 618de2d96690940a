"""The roster, the forms, rehearsals, the first page and preferences."""

import multiprocessing

import pytest

from campaigns import library
from campaigns.file import source
from campaigns.session import Session
from tests.app.forms.filling import fill
from tests.app.rig import Rig
from tests.app.samples import TWINS, WAR
from tui.config import Config


def test_a_rename_keeps_wounds_turn_and_history(war):
    war.command("damage Cid 5").press("e").type("Rodrigo").press("ctrl+s")
    again = Rig(war.file)
    assert again.who("Rodrigo").stat("endurance") == 9
    assert "Rodrigo takes 5 damage" in again.screen
    assert again.session.state.fight.active == "rodrigo"
    assert again.press("u y").who("Rodrigo").stat("endurance") == 14


def test_a_character_is_copied_and_deleted(app_for):
    app = app_for(TWINS).press("b c").type("Rob").press("ctrl+s")
    assert app.who("Rob").talent("haggling") == 5
    app.press("x y")
    assert app.file.read_text() == TWINS


def test_deleting_someone_wounded_leaves_no_warning_behind(app_for):
    app = app_for(TWINS).command("damage Bob 3").press("b x y escape")
    assert "Deleted: Bob" in app.screen
    assert Session(app.file).notices == []


def test_an_encounter_is_made_and_started(app_for):
    app = app_for(TWINS).press("b right n")
    fill(app, Name="Deck", Combatant_1="Bob", Initiative="20", Combatant_2="pi", Copies="3")
    app.press("ctrl+s s space")
    assert app.session.state.order[0] == "bob"
    assert len(app.session.state.order) == 4


def test_house_rules_are_changed_in_a_form(app_for):
    app = app_for(WAR).press("b left" + " down" * 12 + " enter").type("3, 2, 11")
    assert "must be higher" in app.screen
    app.press("ctrl+u").type("3, 7, 11").press("ctrl+s")
    assert app.file.read_text() == WAR + "\n[rules]\ngrades = [3, 7, 11]\n"


def test_a_rehearsal_gives_way_to_keys_and_can_be_stopped(app_for):
    app = app_for(TWINS).press("b right r escape").finish_work()
    assert "Who wins" in app.screen
    assert app.app.screen.rehearsal.results.runs == 0
    assert multiprocessing.active_children() == []


def test_a_rehearsal_left_alone_runs_to_its_end(app_for, monkeypatch):
    monkeypatch.setattr("tui.app.screens.rehearsal._RUNS", 20)
    assert "Duel · 20 runs" in app_for(TWINS).press("b right r").finish_work().screen


def test_a_sample_is_copied_before_it_is_played_and_comes_first_next_time():
    app = Rig().press("down enter s enter space n")
    assert app.session.file.parent == library.data_folder()
    assert Rig().press("enter").session.state == app.session.state


def test_a_new_campaign_gets_its_title():
    app = Rig().press("end enter").type('La "Mer" \\ rouge').press("enter enter")
    assert source.load(app.session.file).campaign.title == 'La "Mer" \\ rouge'


def test_a_campaign_that_cannot_be_opened_says_why_on_the_first_page(app_for):
    app_for(WAR).press("down").file.write_text("ruleset = grail")
    assert 'write "grail"' in Rig().press("enter").screen


def test_play_left_behind_by_a_renamed_file_is_pointed_out(war):
    renamed = war.file.rename(war.file.with_name("renamed.toml"))
    assert "This play has lost its campaign file" in Rig(renamed).screen


def test_preferences_and_keys_are_remembered(war):
    war.press(", down right down down down down down down enter F escape")
    preferences = Config().preferences
    assert (preferences.theme, preferences.keys) == ("light", {"attack": "F"})
    again = Rig(war.file)
    assert again.press("a").session.action is None
    assert again.press("F").session.action.line == "attack Penthesilea"


def test_taking_a_key_that_is_in_use_swaps_the_two(war):
    war.press(", " + "down " * 7 + "enter d")
    assert Config().preferences.keys == {"attack": "d", "damage": "a"}


def test_the_fixed_keys_cannot_be_taken(war):
    assert "are fixed" in war.press(", " + "down " * 7 + "enter n").screen
    assert Config().preferences.keys == {}


def test_a_broken_config_is_reported_and_left_alone(app_for):
    file = Config().file
    file.parent.mkdir(parents=True)
    file.write_text('language = "pink"')
    assert "choose from en, fr" in app_for(WAR, size=(300, 36)).screen.replace("auto, ", "")
    assert file.read_text() == 'language = "pink"'


def configured(text):
    file = Config().file
    file.parent.mkdir(parents=True)
    file.write_text(text)


def test_an_unknown_theme_is_reported_and_spoils_no_other_preference(app_for):
    configured('theme = "drak"\n[keys]\nattack = ","\nheal = ""\nadd = "f5"')
    app = app_for(WAR, "start Quay")
    assert "did you mean dark?" in app.screen
    assert app.press("a h").app.is_at_rest
    assert "Add:" in app.press("f5").screen
    assert app.press("escape ,").session.action.line == "attack Penthesilea"


def test_swapped_keys_leave_those_of_the_strip_alone(app_for):
    configured('[keys]\nattack = "d"\ndamage = "a"')
    app = app_for(WAR, "start Quay")
    assert "Damage to Cid" in app.press("a").screen
    assert "Cid's 2d6:" in app.press("escape d d").screen


def test_textual_s_themes_are_offered_and_remembered(war):
    war.press(", down").call(lambda: war.app.prefer(theme="nord"))
    assert "nord" in war.press("right left").screen
    war.press("escape")
    assert "Cid's turn" in war.screen
    assert (war.app.theme, Config().preferences.theme) == ("nord", "nord")


def test_house_rules_show_what_they_mean(app_for):
    app = app_for(WAR).press("b left")
    assert app.row("Effort 3 costs").startswith("10 Effort 3 costs full reserves divided by this")
    assert "effort_divisor" not in app.screen
    assert "In the file: effort_divisor" in app.press("down " * 7 + "enter").screen


def test_every_theme_draws_the_fight(war):
    war.press("a enter")
    for name in war.app.theme_names:
        war.call(lambda name=name: war.app.prefer(theme=name))
        assert "Penthesilea decides" in war.screen


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_first_sample_is_one_duel_with_no_seat(app_for, language):
    campaign = app_for(
        library.first_encounter(library.template("grail", language))
    ).session.campaign
    assert sorted(campaign.sheets) == ["hector", "maud", "roland", "varga"]
    assert [each.name for each in campaign.encounters.values()] == [campaign.title]


def test_a_rehearsal_starts_from_now_and_stops_once_it_is_settled(app_for):
    app = app_for(TWINS, "start Duel", "damage Bob 18").press("b right r").finish_work()
    results = app.app.screen.rehearsal.results
    assert "as they stand now" in app.screen and results.runs < 1000
    assert results.share(results.falls["Bob"]) > 0.85  # fresh, the twins are even


def test_the_preferences_are_no_campaign_where_they_share_its_folder(monkeypatch):
    monkeypatch.setattr("campaigns.library.data_folder", lambda: Config().file.parent)
    Config().change(ascii=False, theme="light")
    assert "Continue" not in Rig().screen
    assert library.create_in_data_folder("Config", TWINS).name == "config-1.toml"
