"""Abilities made in the forms, then seen to act in a fight by keys."""

import pytest

from tests.app.forms.filling import fill
from tests.app.rig import Rig
from tests.app.samples import TWINS, WAR

CONDITIONS = """
[[condition]]
name = "Venom"
turns = 2
hurts = "1d4"

[[condition]]
name = "Ward"
armour = 4

[[condition]]
name = "Gash"
unhealable = true
"""
HIT = "attack Penthesilea total=60 damage=1"


@pytest.mark.parametrize(
    ("kind", "fields", "commands", "keys", "seen"),
    [
        (
            "Spare life",
            {"Revives_with": "5", "Uses": "3", "Per": "campaign"},
            ["damage Cid 40", "end", "damage Cid 40"],
            "v",
            "Gift spare life at 5, 1/3 in all",
        ),
        ("Spare life", {}, [], "d 4 0 enter enter enter", "Cid stays up, thanks to Gift"),
        ("Always on", {"Bonus": "2", "Only_on": "attack"}, [], "a space", "+ Gift 2"),
        ("Aura", {"Bonus": "1"}, [], "2 3 4 T space", "+ Gift 1"),
        ("Heals", {"Heals": "1d6+2"}, ["damage Noor 7"], "j enter enter d 2 enter", "1 → 5"),
        ("Grants", {"Grants": "Ward"}, [], "j enter enter", "Ward +4 armour, until cured"),
        ("Inflicts", {"Inflicts": "Venom"}, [f"{HIT} skill=Gift"], "n space", "suffers from Venom"),
        (
            "Inflicts",
            {"Inflicts": "Gash"},
            [f"{HIT} skill=Gift"],
            "2 h 1 enter",
            "cannot be healed",
        ),
        ("Hides", {}, [], "j enter a space", "Cid appears"),
        ("Summons", {"Summons": "Oskar", "Copies": "2"}, [], "j enter", "Oskar 2 joins"),
        ("Needs no Master", {}, ["damage Noor 9"], "n n n", "━ 15"),
    ],
)
def test_each_ability_is_made_from_its_kind(forms_for, kind, fields, commands, keys, seen):
    forms = forms_for(WAR + CONDITIONS, "start Quay").open("Cid")
    form = forms.fill(Skill_1="Gift", Kind=kind, **fields).form
    assert sum(row.path[:2] == ("skills", 0) for row in form.rows) <= 9
    assert forms.save().session.source.warnings == ()
    for command in commands:
        forms.session.run(command)
    app = Rig(forms.file, size=(120, 36))
    assert seen in app.press(keys).screen


def test_a_change_of_kind_takes_back_what_the_old_kind_filled_in(app_for):
    app = fill(app_for(TWINS).press("e"), Skill_1="Gift", Kind="always")
    fill(app.press("right right"), Heals="2").press("ctrl+s")
    assert 'skills = [{ name = "Gift", heals = 2 }]' in app.file.read_text()


def test_a_condition_is_made_and_renamed_while_preparing_and_skills_follow(app_for):
    app = app_for(WAR.replace("uses = 1 }", 'inflicts = "Burn" }')).press("b right right n")
    fill(app, Name="Burn", Turns="2", Hurts="1D6").press("ctrl+s enter")
    fill(app, Name="Ablaze").press("ctrl+s")
    assert app.who("Cid").sheet.phantasm.inflicts == "Ablaze"
    assert "loses 1d6 a turn, 2 turns" in app.screen


def test_c_offers_named_conditions_and_takes_any_other(app_for):
    app = app_for(WAR + CONDITIONS, "start Quay")
    assert "loses 1d4 a turn" in app.press("c").screen
    app.type("ven 5").press("enter c").type("Pinned -2 until=Noor").press("enter")
    skill, pinned = app.who("Cid").state.conditions
    assert (skill.hurts, skill.turns, pinned.mod, pinned.until) == ("1d4", 5, -2, "noor")
    assert "until Noor's turn" in app.screen


def test_the_add_prompt_offers_one_initiative_for_copies(war):
    assert "together" not in war.press("+").type("osk").screen
    war.type(" 3").press("ctrl+t enter enter")
    assert len({war.who(f"Oskar {n}").state.slot for n in (1, 2, 3)}) == 1


def test_a_campaign_with_no_such_skill_is_told_of_no_key_for_one(war):
    assert "skill" not in war.row("attack")
