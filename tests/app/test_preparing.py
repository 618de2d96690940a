"""The roster, the forms, rehearsals, the first page and preferences."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns import library
from campaigns.file import editing, source
from campaigns.session import Session
from tests.app.desk import TWINS, WAR, Desk
from tui.app import pasted
from tui.config import Config


def fill(desk, **values):
    """Walk down the form, typing into the rows that these labels name."""
    for label, text in values.items():
        for _ in desk.shell.top.rows:
            if desk.shell.top.row.label.strip() == label.replace("_", " "):
                break
            desk.press("down")
        desk.type(text)
    return desk


def test_a_character_is_made_in_a_form_and_written_as_typed(desk_for):
    desk = desk_for(WAR).press("b n")
    fill(
        desk,
        Name="Tomoe",
        Master="os",
        Melee="b+",
        Magic="14",
        Noble_Phantasm="Last Ride",
        Cost="4",
    )
    desk.press("ctrl+s")
    tomoe = desk.who("Tomoe")
    assert (tomoe.stat("melee"), tomoe.stat("antimagic"), tomoe.master.name) == (15, 14, "Oskar")
    assert 'stats = { melee = "B+", magic = 14 }' in desk.file.read_text()
    assert tomoe.sheet.phantasm.cost == 4


def test_a_form_checks_as_you_type_and_saves_nothing_wrong(desk_for):
    desk = fill(desk_for(WAR).press("b enter"), Melee="Z")
    assert "is not a rank" in desk.screen
    assert "Not saved yet" in desk.press("ctrl+s").screen
    assert desk.file.read_text() == WAR
    assert "Leave without saving?" in desk.press("escape").screen


def test_clearing_a_field_that_no_longer_applies_touches_no_other(desk_for):
    desk = fill(desk_for(WAR).press("b enter"), Kind="human", Master="")
    desk.press("backspace backspace ctrl+s")
    assert (desk.who("Cid").sheet.master, desk.who("Cid").stat("melee")) == ("", 16)


def test_a_master_s_limit_is_a_warning_that_can_be_saved(desk_for):
    desk = fill(desk_for(WAR).press("b down enter"), Strength="A")
    assert "⚠ A Master's Strength" in desk.screen
    assert desk.press("ctrl+s").who("Noor").stat("strength") == 16


def test_an_edit_changes_only_its_own_value_and_keeps_one_made_elsewhere(desk_for):
    desk = fill(desk_for(WAR).press("e"), Agility="A")
    elsewhere = WAR.replace("weapon = 2", "weapon = 5")
    desk.file.write_text(elsewhere)
    desk.press("ctrl+s")
    assert desk.file.read_text() == elsewhere.replace('agility = "C"', 'agility = "A"')


def test_a_rename_keeps_wounds_turn_and_history(war):
    war.command("damage Cid 5").press("e").type("Rodrigo").press("ctrl+s")
    again = Desk(war.file)
    assert again.who("Rodrigo").stat("endurance") == 9
    assert "Rodrigo takes 5 damage" in again.screen
    assert again.session.state.fight.active == "rodrigo"
    assert again.press("u").who("Rodrigo").stat("endurance") == 14


def test_a_character_is_copied_and_deleted(desk_for):
    desk = desk_for(TWINS).press("b c").type("Rob").press("ctrl+s")
    assert desk.who("Rob").talent("haggling") == 5
    desk.press("x y")
    assert desk.file.read_text() == TWINS


def test_deleting_someone_wounded_leaves_no_warning_behind(desk_for):
    desk = desk_for(TWINS).command("damage Bob 3").press("b x y escape")
    assert "Bob is gone from the campaign" in desk.screen
    assert Session(desk.file).notices == []


def test_talents_of_one_s_own_are_typed_as_a_list(desk_for):
    desk = desk_for(TWINS).press("b enter")
    fill(desk, Other_Talents="haggling 6, sea lore 3").press("ctrl+s")
    assert desk.who("Bob").sheet.talents == {"melee": 9, "haggling": 6, "sea lore": 3}


def test_an_encounter_is_made_and_started(desk_for):
    desk = desk_for(TWINS).press("b right n")
    fill(desk, Name="Deck", Combatant_1="Bob", Initiative="20", Combatant_2="pi", Copies="3")
    desk.press("ctrl+s s space")
    assert desk.session.state.order[0] == "bob"
    assert len(desk.session.state.order) == 4


def test_house_rules_are_changed_in_a_form(desk_for):
    desk = desk_for(WAR).press("b left" + " down" * 11 + " enter").type("3, 2, 11")
    assert "must be higher" in desk.screen
    desk.press("ctrl+u").type("3, 7, 11").press("ctrl+s")
    assert desk.file.read_text() == WAR + "\n[rules]\ngrades = [3, 7, 11]\n"


def test_a_pasted_sheet_fills_the_form_and_lists_the_rest(desk_for):
    desk = desk_for(WAR, size=(120, 36)).press("b n")
    desk.shell.paste(
        "[b]Nom :[/b] Yennenga\r\n- Force : B+\nAGI: Rang A (à cheval)\nChance E\nTaille : 1m70"
    )
    assert "Taille : 1m70" in desk.screen
    who = desk.press("ctrl+s").who("Yennenga")
    assert [who.stat(stat) for stat in ("strength", "agility", "luck")] == [15, 16, 8]


def test_pasted_skills_are_named_and_a_master_may_be_still_to_come(desk_for):
    desk = desk_for(WAR, size=(120, 36)).press("b n")
    desk.shell.paste(
        "Nom : Setanta\nMaster : Nobody\nNoble Phantasm : Gáe Bolg (B) - la lance\n"
        "Compétences :\n- Runes (B)\n• Endurci : tient debout\nUn héros d’Ulster."
    )
    assert desk.shell.top.unread == ["Un héros d’Ulster."]
    sheet = desk.press("ctrl+s").who("Setanta").sheet
    assert [skill.name for skill in (sheet.phantasm, *sheet.skills)] == [
        "Gáe Bolg",
        "Runes",
        "Endurci",
    ]


def test_a_pasted_number_is_a_talent_only_under_that_heading(desk_for):
    fields = editing.fields_of(desk_for(TWINS).session.source, "character")
    found, unread = pasted.read_sheet("Âge : 25\nPuissance : 8\nTalents :\nBaratin : 4", fields)
    assert [each[:2] for each in found] == [
        (("traits", "might"), 8),
        (("talents", "+"), "Baratin 4"),
    ]
    assert unread == ["Âge : 25"]


@pytest.mark.parametrize("campaign", [WAR, TWINS], ids=["grail", "loss"])
def test_no_pasted_text_breaks_the_form(desk_for, campaign):
    desk = desk_for(campaign)
    keys = st.sampled_from(["Force", "nom", "Talents", "cases", "NP", "type", "armes", "maître"])
    lines = st.tuples(
        keys | st.text(max_size=8), st.sampled_from([":", " ", " = "]), st.text(max_size=8)
    )

    @given(st.lists(lines.map("".join), min_size=2, max_size=8))
    def paste(sheet):
        desk.shell.stack[1:] = []
        desk.press("b n").shell.paste("\n".join(sheet))
        assert "New character" in desk.screen

    paste()


def test_a_rehearsal_runs_between_keys_and_can_be_stopped(desk_for):
    desk = desk_for(TWINS).press("b right r")
    assert desk.shell.work()
    tally = desk.press("escape").shell.top.rehearsal.tally
    assert "Who wins" in desk.screen
    assert 0 < tally.runs < 1000


def test_a_sample_is_copied_before_it_is_played_and_comes_first_next_time():
    desk = Desk().press("down enter s enter space n")
    assert desk.session.file.parent == library.data_folder()
    assert Desk().press("enter").session.state == desk.session.state


def test_a_new_campaign_gets_its_title():
    desk = Desk().press("end enter").type('La "Mer" \\ rouge').press("enter")
    assert source.load(desk.session.file).campaign.title == 'La "Mer" \\ rouge'


def test_a_campaign_that_cannot_be_opened_says_why_on_the_first_page(desk_for):
    desk_for(WAR).file.write_text("ruleset = grail")
    assert 'write "grail"' in Desk().press("enter").screen


def test_play_left_behind_by_a_renamed_file_is_pointed_out(war):
    renamed = war.file.rename(war.file.with_name("renamed.toml"))
    assert "This play has lost its campaign file" in Desk(renamed).screen


def test_preferences_and_keys_are_remembered(war):
    war.press(", down right down down down down enter j escape")
    preferences = Config().preferences
    assert (preferences.theme, preferences.keys) == ("light", {"attack": "j"})
    again = Desk(war.file)
    assert again.press("a").session.action is None
    assert again.press("j").session.action.line == "attack Penthesilea"


def test_taking_a_key_that_is_in_use_swaps_the_two(war):
    war.press(", " + "down " * 5 + "enter d")
    assert Config().preferences.keys == {"attack": "d", "damage": "a"}


def test_a_french_file_gets_french_keys(desk_for):
    desk = desk_for('jeu = "loss"\n').press("b n")
    fill(desk, Name="Héloïse", Might="8", Wound_boxes="6 6 5 4", Gear_1="écu")
    assert "Fill this in: Talent." in desk.screen
    fill(desk, Talent="parade").press("ctrl+s enter")
    fill(desk, Armour="2").press("ctrl+s")
    assert desk.file.read_text(encoding="utf-8").splitlines()[2:] == [
        "[[personnage]]",
        'nom = "Héloïse"',
        "traits = { puissance = 8 }",
        "cases = [6, 6, 5, 4]",
        'equipement = [{ nom = "écu", talent = "parade" }]',
        "armure = 2",
    ]


def test_the_fixed_keys_cannot_be_taken(war):
    assert "are fixed" in war.press(", " + "down " * 5 + "enter n").screen
    assert Config().preferences.keys == {}


def test_a_broken_config_is_reported_and_left_alone(desk_for):
    file = Config().file
    file.parent.mkdir(parents=True)
    file.write_text('theme = "pink"')
    assert "choose from dark, light, ansi" in desk_for(WAR, size=(300, 36)).screen
    assert file.read_text() == 'theme = "pink"'


def test_one_key_opens_the_editor_on_the_campaign(war, monkeypatch):
    monkeypatch.setenv("EDITOR", "code --wait")
    assert war.press("E").terminal.commands == [["code", "--wait", str(war.file)]]
