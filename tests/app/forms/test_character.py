"""What a character's form shows of play, and what it saves."""

import pytest

from tests.app.samples import KITTED, SEATED, TWINS, WAR


@pytest.mark.parametrize(
    ("campaign", "command", "label", "in_play", "typed", "value_of"),
    [
        (KITTED, "set Bob melee 11", "Melee", "11", "12", lambda who: who.talent("melee")),
        (KITTED, "set Bob melee 11", "Melee", "11", "9", lambda who: who.talent("melee")),
        (KITTED, "set Bob mind 7", "Mind", "7", "2", lambda who: who.trait("mind")),
        (KITTED, "set Bob honour 6", "Honour", "6", "5", lambda who: who.sheet.virtues["honour"]),
        (KITTED, "set Bob damage_bonus 2", "Damage bonus", "2", "-1",
         lambda who: who.sheet.damage_bonus),
        (KITTED, "set Bob haggling 6", "Other Talents", "haggling 6", "haggling 7",
         lambda who: f"haggling {who.talent('haggling')}"),
        (KITTED, 'set Bob "counter Armour" 1', "Counters", "Coins 5, Armour 1", "Coins 5, Armour 7",
         lambda who: f"Coins 5, Armour {who.counters['Armour']}"),
        (WAR, "set Cid weapon 5", "Weapon", "5", "4", lambda who: who.sheet.weapon),
        (WAR, "set Cid melee 19", "Melee", "19", "17", lambda who: who.stat("melee")),
        (WAR, "set Cid side east", "Side", "east", "far west", lambda who: who.side),
        (WAR, "set Cid alias Saber", "Alias", "Saber", "Knight", lambda who: who.alias),
        (WAR, "hide Cid", "Hidden", "yes", "no", lambda who: "yes" if who.hidden else "no"),
        (WAR, "set Cid master Oskar", "Master", "Oskar", "Noor", lambda who: who.master.name),
        (SEATED, "set Cid seat Ben", "Played by", "Ben", "Cleo", lambda who: who.sheet.seat),
        (SEATED, "set Cid seat none", "Played by", "", "Ana", lambda who: who.sheet.seat),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)  # fmt: skip
def test_the_form_shows_the_value_in_play_and_what_is_saved_wins(
    forms_for, campaign, command, label, in_play, typed, value_of
):
    name = command.split()[1]
    forms = forms_for(campaign, command).open(name)
    assert forms.shown(label) == in_play
    assert str(value_of(forms.fill(**{label: typed}).save().who(name))) == typed


def test_what_play_changed_stays_out_of_the_file_unless_it_is_typed(forms_for):
    forms = forms_for(KITTED, "set Bob melee 11", "set Bob Coins 2", "set Bob side red")
    bob = forms.open("Bob").fill(Dodge="4").save().who("Bob")
    assert (bob.talent("melee"), bob.counters["Coins"], bob.side) == (11, 2, "red")
    assert forms.file.read_text() == KITTED.replace("haggling = 5", "haggling = 5, dodge = 4")


def test_another_master_in_the_file_leaves_a_side_that_was_set(forms_for):
    cid = forms_for(WAR, "set Cid side east").open("Cid").fill(Master="Oskar").save().who("Cid")
    assert (cid.master.name, cid.side) == ("Oskar", "east")


def test_a_cleared_field_takes_back_what_was_set(forms_for):
    forms = forms_for(TWINS, "set Bob mind 9", "set Bob alias Rob").open("Bob")
    bob = forms.fill(Alias="", Mind="").save().who("Bob")
    assert (bob.trait("mind"), bob.alias) == (5, "")


def test_an_edit_changes_only_its_own_value_and_keeps_one_made_elsewhere(forms_for):
    forms = forms_for(WAR).open("Cid").fill(Agility="A")
    forms.file.write_text(elsewhere := WAR.replace("weapon = 2", "weapon = 5"))
    assert forms.save().file.read_text() == elsewhere.replace('agility = "C"', 'agility = "A"')


def test_talents_of_one_s_own_are_typed_as_a_list(forms_for):
    forms = forms_for(TWINS).open("Bob").fill(Other_Talents="haggling 6, sea lore 3").save()
    assert forms.who("Bob").sheet.talents == {"melee": 9, "haggling": 6, "sea lore": 3}


@pytest.mark.parametrize("campaign", [WAR, TWINS], ids=["grail", "loss"])
def test_a_skill_forbids_a_defence_and_a_condition_lasts_days(forms_for, campaign):
    forms = forms_for(campaign).new().fill(Name="Ada", Skill_1="Feint", Forbids="dodge, parry")
    assert forms.save().who("Ada").sheet.skills[0].forbids == ("dodge", "parry")
    forms.new("condition").fill(Name="Curse", Days="2").save()
    assert forms.session.campaign.conditions["curse"].days == 2


@pytest.mark.parametrize(
    ("typed", "warns"), [("lore 3 haggling 5", True), ("lore 3, tact 5", False)]
)
def test_talents_with_no_comma_between_them_get_a_warning(forms_for, typed, warns):
    form = forms_for(TWINS).new().fill(Name="Ada", Other_Talents=typed).form
    assert any("comma" in str(fault.message) for fault in form.faults) == warns
