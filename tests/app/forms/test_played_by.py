"""Who plays a character, and what follows from a Master or a seat."""

import pytest

from tests.app.samples import BY_POST, SEATED, TWINS, WAR


@pytest.mark.parametrize(
    ("typed", "player", "seat"),
    [("Zoé", True, "Zoé"), ("ana", True, "Ana"), ("player", True, ""), ("GM", False, "")],
)
def test_one_field_says_who_plays(forms_for, typed, player, seat):
    sheet = forms_for(SEATED).new().fill(Name="Tomoe", Played_by=typed).save().who("Tomoe").sheet
    assert (sheet.player, sheet.seat) == (player, seat)


def test_at_a_live_table_a_name_is_a_player_s_and_makes_no_seat(forms_for):
    forms = forms_for(TWINS).new().fill(Name="Ada", Played_by="Marie")
    assert forms.shown("Played by") == "a player"
    sheet = forms.save().who("Ada").sheet
    assert (sheet.player, sheet.seat, sheet.side) == (True, "", "")


def test_a_servant_takes_the_seat_and_side_of_a_master_found_by_one_name(forms_for):
    forms = forms_for(BY_POST).new().fill(Name="Bazett Fraga", Played_by="Ana", Kind="Master")
    forms.save().new().fill(Name="Setanta", Class="Lancer", Master="bazett")
    shown = list(map(forms.shown, ("Played by", "Side", "Alias", "Master")))
    assert shown == ["Ana", "Ana", "Lancer", "Bazett Fraga"]
    sheet = forms.save().who("Setanta").sheet
    assert (sheet.seat, sheet.side, sheet.alias) == ("Ana", "Ana", "Lancer")


def test_a_pasted_servant_finds_their_master_by_one_name(forms_for):
    forms = forms_for(BY_POST).new().fill(Name="Bazett Fraga", Played_by="Ana", Kind="Master")
    forms.save().new().paste("Name: Setanta\nClass: Lancer\nMaster: Bazett").save()
    sheet = forms.who("Setanta").sheet
    assert (sheet.master, sheet.seat, sheet.alias) == ("Bazett Fraga", "Ana", "Lancer")


def test_what_was_typed_is_not_filled_over(forms_for):
    forms = forms_for(SEATED).new().fill(Name="Tomoe", Side="east", Alias="Rider")
    sheet = forms.fill(Class="Archer", Master="Oskar").save().who("Tomoe").sheet
    assert (sheet.seat, sheet.side, sheet.alias) == ("Ben", "east", "Rider")


def test_a_master_made_afterwards_under_a_longer_name_joins_their_servant(forms_for):
    forms = forms_for(BY_POST).new().fill(Name="Setanta", Played_by="Ana", Master="Bazett").save()
    master = forms.new().paste("Name: Bazett Fraga\nSTR D").save().who("Setanta").master
    assert (master.name, master.sheet.seat, master.side) == ("Bazett Fraga", "Ana", "Ana")


def test_a_pasted_player_is_a_seat_and_a_servant_made_first_follows_their_master(forms_for):
    forms = forms_for(BY_POST).new().paste("Name: Setanta\nClass: Lancer\nMaster: Bazett").save()
    cast = forms.new().paste("Name: Bazett\nPlayer: Ana\nSTR D").save().session.scene().everyone()
    assert [(who.sheet.seat, who.side) for who in cast] == [("Ana", "Ana")] * 2


def test_a_seat_given_later_brings_a_side(forms_for):
    cast = '[[character]]\nname = "Setanta"\nkind = "servant"\nmaster = "Bazett"\n'
    cast += '[[character]]\nname = "Bazett"\nkind = "master"\nseat = "Ana"\nside = "red"\n'
    forms = forms_for(BY_POST + cast).open("Setanta").fill(Played_by="Ana").save()
    assert forms.who("Setanta").side == "red"


def test_seven_pasted_pairs_need_each_seat_typed_only_once(forms_for):
    forms = forms_for(BY_POST)
    for seat in "ABCDEFG":
        forms.new().paste(f"Name: Hero{seat}\nClass: Rider\nMaster: Mage{seat}\nSTR B").form.go_on()
        forms.type(f"Seat{seat}").save().new().paste(f"Name: Mage{seat} Smith\nSTR E").save()
    servants = [who for who in forms.session.scene().everyone() if who.master]
    assert [(w.sheet.seat, w.master.sheet.seat, w.side, w.master.side) for w in servants] == [
        (f"Seat{seat}",) * 4 for seat in "ABCDEFG"
    ]


def test_space_chooses_who_plays_and_sheets_are_the_gm_s_once_one_is(app_for):
    app = app_for('ruleset = "loss"').press("b enter").type("Ogre").press("enter space ctrl+s")
    app.press("enter").type("Imp").press("ctrl+s enter").type("Ada").press("enter space ctrl+s")
    assert [app.who(name).sheet.player for name in ("Ogre", "Imp", "Ada")] == [False, False, True]


def test_a_live_table_reads_nothing_of_seats_at_the_top_of_a_form(app_for):
    app = app_for(WAR).press("b n enter")
    assert "seat" not in app.screen.lower()
    assert "seat" not in app.press("escape left").screen.lower()
    assert "seat" in app_for(BY_POST).press("b n enter").screen


def test_a_live_table_s_first_seat_is_chosen_and_then_named(app_for):
    app = app_for(TWINS).press("b n").type("Ada").press("enter space space space enter")
    assert app.type("Marie").press("ctrl+s").who("Ada").sheet.seat == "Marie"
