"""Forms on screen: keys, faults, pastes, and what outlasts them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns import library
from campaigns.file import source
from tests.app.forms.filling import fill
from tests.app.rig import Rig
from tests.app.samples import PARTY, THUG, TWINS, WAR
from tests.lengths import examples
from tui.app.forms.character import CharacterForm
from tui.cli import crash


def test_a_half_typed_talent_is_marked_and_the_preview_waits(app_for):
    app = fill(app_for(TWINS, size=(120, 40)).press("b enter"), Talent="Z")
    assert "Z has no usual Trait" in app.screen and "sword Melee 19" in app.screen
    assert "sword Archery" in app.press("backspace").type("Arch").screen
    assert app.press("ctrl+s").who("Bob").sheet.weapons[0].talent == "archery"


# Leaving.


@pytest.mark.parametrize(("key", "might"), [("ctrl+s", 3), ("f2", 3), ("enter", 3), ("y", 10)])
def test_the_question_on_leaving_takes_the_keys_that_it_names(app_for, key, might):
    app = fill(app_for(TWINS).press("e"), Might="3").press(f"escape escape escape {key}")
    assert app.app.is_at_rest and app.who("Bob").trait("might") == might
    assert Rig(app.file).app.is_at_rest


def test_a_form_with_a_fault_stays_open_when_saved_from_that_question(app_for):
    app = fill(app_for(TWINS).press("e"), Might="x").press("escape enter")
    assert "Not saved yet" in app.screen and app.row("›")


def test_a_crash_does_not_claim_the_form_is_saved_and_the_next_opening_has_it(app_for, monkeypatch):
    monkeypatch.setattr("campaigns.unsaved.kept_here", set())
    app = fill(app_for(TWINS).press("b n"), Name="Ada", Other_Talents="lore 3", Might="8")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError) as error:
        patch.setattr(CharacterForm, "preview", lambda form, room: 1 / 0)
        app.type("1")
    assert "What you were typing was NOT saved" in crash.report(error.value)
    app.close()
    monkeypatch.setattr("campaigns.unsaved.kept_here", set())  # as in a new process
    again = Rig(app.file)
    assert "This form was not saved" in again.screen and "›Might" in again.screen
    ada = again.press("ctrl+s").who("Ada")
    assert (ada.trait("might"), ada.talent("lore")) == (8, 3)
    assert "NOT saved" not in crash.report(error.value)


def test_a_form_that_can_no_longer_be_shown_does_not_keep_the_campaign_shut(app_for, monkeypatch):
    file = (app := app_for(TWINS)).press("b n").type("Ada").file
    app.close()
    monkeypatch.setattr(CharacterForm, "preview", lambda form, room: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Rig(file).screen  # noqa: B018
    assert Rig(file).app.is_at_rest


@pytest.mark.parametrize("keys", ["enter", "right enter", "left enter", "left left n"])
def test_every_form_comes_back_after_a_lost_connection(app_for, keys):
    app = app_for(TWINS).press(f"b {keys}").type("Zed")
    assert "was not saved" in Rig(app.file).screen  # and is kept if this is lost too
    assert Rig(app.file).press("ctrl+s").file.read_text().count('= "Zed"') >= 1


# Values that play has changed.


def test_a_value_that_was_set_is_marked_on_the_sheet_until_the_form_gives_another(app_for):
    app = app_for(TWINS, "set Bob melee 11", size=(120, 36))
    assert "Melee 9 → 11" in app.row("Changed in play")
    assert "Changed in play" not in fill(app.press("e"), Melee="12").press("ctrl+s").screen


def test_a_wound_outlasts_a_new_endurance(app_for):
    app = fill(app_for(WAR, "damage Cid 5").press("e"), Endurance="")
    assert app.app.screen.focused.value == "B" and "9 in play" in app.screen
    assert app.type("A").press("ctrl+s").who("Cid").stat("endurance") == 11


# A new campaign.


@pytest.mark.parametrize(
    ("keys", "rules"),
    [
        ("", {}),
        ("down", {"players_roll": True}),
        ("down down", {"open_dice": "faces", "approve_actions": True}),
    ],
)
@pytest.mark.parametrize(("game", "own"), [("up", {"adrift_day_loss": 3}), ("", {})])
def test_a_new_campaign_asks_how_the_table_plays(game, own, keys, rules):
    app = Rig().press(f"up {game} enter enter {keys} enter")
    assert source.load(app.session.file).data.get("rules", {}) == own | rules


def test_leaving_that_question_makes_no_file():
    Rig().press("up enter enter escape")
    assert not list(library.data_folder().glob("*.toml"))


def test_four_heroes_and_a_minion_need_only_arrows_enter_space_and_escape():
    app = Rig().press("up enter enter enter")
    for name in ("Ada", "Bo", "Cy", "Di"):
        app.press("enter").type(name).press("escape enter")
    fill(app.press("enter").type("Thug"), Minion="y").press("escape enter")
    sheets = app.session.campaign.sheets.values()
    assert [(s.player, s.minion) for s in sheets] == [(True, False)] * 4 + [(False, True)]


def test_a_click_moves_the_cursor_and_the_form_scrolls_to_follow_it(app_for):
    app = app_for(TWINS).press("e").click("Agility").type("4")
    assert "4" in app.row("›Agility")
    assert "haggling 5" in app.press("down " * 10).row("›Other Talents")


def test_copies_of_a_minion_are_prepared_as_one_group_and_edited_from_any(app_for):
    app = app_for(PARTY + THUG).press("b right n")
    fill(app, Name="Quay", Combatant_1="Thug", Copies="8").press("ctrl+s escape s enter space")
    assert sorted(map(len, app.app.controller.rows)) == [1, 1, 1, 1, 8]  # the party joins
    app.call(lambda: app.app.controller.select("thug3"))
    assert app.press("e").app.screen.form.draft.old_name == "Thug"


# Typing and pasting.


@pytest.mark.parametrize("leave", ["", "tab", "down"])
def test_a_name_that_begins_another_is_kept_as_typed(app_for, leave):
    app = fill(app_for(WAR).press("b n"), Name="Tomoe", Master="Os")
    assert "complete" in app.row("ctrl+s")
    assert "Os has no sheet yet" in app.press(leave).screen
    assert app.press("ctrl+s").who("Tomoe").sheet.master == "Os"


def test_a_character_is_made_in_a_form_and_written_as_typed(app_for):
    app = app_for(WAR).press("b n")
    fill(
        app,
        Name="Tomoe",
        Master="os→",
        Melee="b+",
        Magic="14",
        Home="Awazu",
    )
    fill(app.press("enter").type("Last Ride"), Cost="4")
    app.press("ctrl+s")
    tomoe = app.who("Tomoe")
    assert (tomoe.stat("melee"), tomoe.stat("antimagic"), tomoe.master.name) == (15, 14, "Oskar")
    assert 'stats = { melee = "B+", magic = 14 }' in app.file.read_text()
    assert tomoe.sheet.phantasm.cost == 4


def test_a_form_checks_as_you_type_and_saves_nothing_wrong(app_for):
    app = fill(app_for(WAR).press("b enter"), Melee="Z")
    assert "is not a rank" in app.screen
    assert "Not saved yet" in app.press("ctrl+s").screen
    assert app.file.read_text() == WAR
    assert "Leave without saving?" in app.press("escape").screen


def test_clearing_a_field_that_no_longer_applies_touches_no_other(app_for):
    app = fill(app_for(WAR).press("b enter"), Kind="human", Master="")
    app.press("backspace backspace ctrl+s")
    assert (app.who("Cid").sheet.master, app.who("Cid").stat("melee")) == ("", 16)


def test_a_master_s_limit_is_a_warning_that_can_be_saved(app_for):
    app = fill(app_for(WAR).press("b down enter"), Strength="A")
    assert "⚠ A Master's Strength" in app.screen
    assert app.press("ctrl+s").who("Noor").stat("strength") == 16


def test_a_pasted_sheet_fills_the_form_and_lists_the_rest(app_for):
    app = app_for(WAR, size=(120, 36)).press("b n")
    app.paste(
        "[b]Nom :[/b] Yennenga\r\n- Force : B+\nAGI: Rang A (à cheval)\nChance E\nTaille : 1m70"
    )
    assert "Taille : 1m70" in app.screen
    who = app.press("ctrl+s").who("Yennenga")
    assert [who.stat(stat) for stat in ("strength", "agility", "luck")] == [15, 16, 8]


def test_pasted_skills_are_named_and_a_master_may_be_still_to_come(app_for):
    app = app_for(WAR, size=(120, 36)).press("b n")
    app.paste(
        "Nom : Setanta\nMaster : Nobody\nNoble Phantasm : Gáe Bolg (B) - la lance\n"
        "Compétences :\n- Runes (B)\n• Endurci : tient debout\nUn héros d’Ulster."
    )
    assert "The sheet lacks: Melee, Ranged" in app.screen
    sheet = app.press("ctrl+s").who("Setanta").sheet
    assert [skill.name for skill in (sheet.phantasm, *sheet.skills)] == [
        "Gáe Bolg",
        "Runes",
        "Endurci",
    ]


def test_a_pasted_name_is_only_typed_and_a_second_paste_adds_to_the_first(app_for):
    app = app_for(TWINS).press("b n").paste("Le vieux passeur")
    app.paste("Puissance 8\nTalents : Mêlée 4, Nage 2").paste("Agilité : 3").press("ctrl+s")
    sheet = app.who("passeur").sheet
    assert (sheet.traits, sheet.talents) == ({"might": 8, "agility": 3}, {"melee": 4, "Nage": 2})


@pytest.mark.parametrize("campaign", [WAR, TWINS], ids=["grail", "loss"])
def test_no_pasted_text_breaks_the_form(app_for, campaign):
    app = app_for(campaign).press("b n")
    keys = st.sampled_from(["Force", "nom", "Talents", "cases", "NP", "type", "armes", "maître"])
    lines = st.tuples(
        keys | st.text(max_size=8), st.sampled_from([":", " ", " = "]), st.text(max_size=8)
    )

    @examples(15)
    @given(st.lists(lines.map("".join), min_size=2, max_size=8))
    def paste(sheet):
        assert "New character" in app.paste("\n".join(sheet)).screen

    paste()


def test_the_paste_stands_beside_the_form_and_what_is_unsure_is_flagged_until_edited(war):
    war.resize(120, 36).press("b n").paste("Name: Ajax\nSTR ?\nEND C\nLikes: oxen")
    assert "✓ END C" in war.screen and "▸ Likes: oxen" in war.screen
    assert "⚠ Strength" in war.screen and "⚠ Endurance" not in war.screen
    assert fill(war, Strength="B").row("›Strength")


def test_a_french_file_gets_french_keys(app_for):
    app = app_for('jeu = "loss"\n').press("b n")
    fill(app, Name="Héloïse", Might="8", Wound_boxes="6 6 5 4", Gear_1="écu")
    assert "Fill this in: Talent." in app.screen
    fill(app, Talent="parade").press("ctrl+s enter")
    fill(app, Armour="2").press("ctrl+s")
    assert app.file.read_text(encoding="utf-8").splitlines()[2:] == [
        "[[personnage]]",
        'nom = "Héloïse"',
        "joueur = true",
        "traits = { puissance = 8 }",
        "cases = [6, 6, 5, 4]",
        'equipement = [{ nom = "écu", talent = "parade" }]',
        "armure = 2",
    ]


def test_a_new_form_is_grouped_gives_hints_and_does_not_scold(app_for):
    app = app_for(WAR).press("b n")
    for text in ("─Identity─", "─Characteristics─", "─Noble Phantasm─", "The true name."):
        assert text in app.screen
    assert not set("✗⚠") & set(app.screen + app.type("Tomoe").screen)
    assert "A rank from H to A" in fill(app, Melee="").screen
    assert "It needs a name" in app.press("escape y n ctrl+s").screen


def test_a_servant_can_name_a_master_who_is_made_afterwards(app_for):
    app = fill(app_for(WAR).press("b n"), Name="Tomoe", Master="Idris")
    assert "Idris has no sheet yet" in app.screen
    app.press("ctrl+s n ctrl+s")  # the next form is his
    assert app.who("Tomoe").master.name == "Idris"


def test_notes_keep_their_lines(app_for):
    app = app_for(WAR).press("b enter up").type("One").press("enter").type("Two").press("ctrl+s")
    assert app.who("Cid").sheet.notes == "One\nTwo"
    app.press("enter up").paste("\r\nThree").press("tab").type("Ruy").press("ctrl+s")
    assert app.who("Ruy").sheet.notes == "One\nTwo\nThree"


def test_a_choice_is_made_from_its_list_too(app_for):
    app = fill(app_for(WAR).press("b down down enter"), Hidden="").press("space down enter ctrl+s")
    assert app.who("Penthesilea").hidden


@pytest.mark.parametrize(("damage", "endurance", "status"), [(5, "5", "up"), (8, "9", "dead")])
def test_an_edit_fells_nobody_and_raises_nobody(app_for, damage, endurance, status):
    app = app_for(WAR, f"damage Noor {damage}").press("b down enter")
    assert "Saved in" in fill(app, Endurance=endurance).press("ctrl+s").screen
    assert app.who("Noor").status == status


def test_enter_takes_the_suggestion_that_is_shown(app_for):
    app = fill(app_for(WAR).press("b n"), Name="Tomoe", Master="Os")
    assert app.press("enter ctrl+s").who("Tomoe").sheet.master == "Oskar"


def test_the_arrows_cross_to_the_other_column_and_back(app_for):
    app = app_for(WAR).press("b n").type("Tomoe").press("right").type("3").press("home left")
    assert app.app.screen.form.here == ("name",)
    assert app.press("ctrl+s").who("Tomoe").sheet.armour == 3
