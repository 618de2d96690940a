"""Abilities made in the forms, then seen to act in a fight by keys."""

import pytest

from tests.app.samples import TWINS, WAR
from tests.app.test_preparing import fill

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
            "spare",
            {"Revives_with": "5", "Uses": "3", "Per": "camp"},
            ["damage Cid 40", "end", "damage Cid 40"],
            "v",
            "Gift spare life at 5, 1/3 in all",
        ),
        ("spare", {}, [], "d 4 0 enter enter enter", "Cid stays up, thanks to Gift"),
        ("always", {"Bonus": "2", "Only_on": "attack"}, [], "a space", "+ Gift 2"),
        ("aura", {"Bonus": "1"}, [], "2 3 4 T space", "+ Gift 1"),
        ("heals", {"Heals": "1d6+2"}, ["damage Noor 7"], "j enter enter d 2 enter", "1 → 5"),
        ("grants", {"Grants": "w→"}, [], "j enter enter", "Ward +4 armour, until cured"),
        ("inflicts", {"Inflicts": "v→"}, [f"{HIT} skill=Gift"], "n space", "suffers from Venom"),
        ("inflicts", {"Inflicts": "g→"}, [f"{HIT} skill=Gift"], "2 h 1 enter", "cannot be healed"),
        ("hides", {}, [], "j enter a space", "Cid appears"),
        ("summons", {"Summons": "o→", "Copies": "2"}, [], "j enter", "Oskar 2 joins"),
        ("needs", {}, ["damage Noor 9"], "n n n", "━ 15"),
    ],
)
def test_each_ability_is_made_from_its_kind(app_for, kind, fields, commands, keys, seen):
    app = app_for(WAR + CONDITIONS, "start Quay", size=(120, 36)).press("e")
    fill(app, Skill_1="Gift", Kind=kind, **fields)
    assert sum(row.path[:2] == ("skills", 0) for row in app.app.screen.rows) <= 9
    app.press("ctrl+s")
    assert app.session.source.warnings == ()
    for command in commands:
        app.command(command)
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
