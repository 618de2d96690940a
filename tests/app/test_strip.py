"""The strip: its tick boxes, what it starts on, and its odds."""

import pytest

from tests.app.rig import Rig
from tests.app.samples import WAR

SKILLS = """skills = [
    { name = "Charge", bonus = 1 },
    { name = "Feint", bonus = 2, cost = 1 },
    { name = "Fury", damage = 3 },
]
"""
SKILLED = WAR.replace("weapon = 2\n", "weapon = 2\n" + SKILLS)


def test_skills_are_tick_boxes_that_come_before_exploits(app_for):
    app = app_for(SKILLED, "start Quay").press("a tab")
    assert app.row("Effort:").startswith("Effort: 2 │ Skill │ With: Melee │ Exploits │ more…")
    assert app.row("▸[ ]") == "▸[ ] 1 Tizona +4 roll, +5 damage, cost 6, 1/1"
    app.press("right right 3")
    assert app.session.action.draft["skill"] == ("Charge", "Feint")
    # With +3, 2d6 must beat 2d6 by -1 or more: 861 rolls of 1296.
    assert app.row("hits").startswith("costs 1 reserve · hits 66%")
    assert app.press("left left left").session.action.draft["skill"] == ()


def test_a_box_is_ticked_by_a_click_and_one_too_dear_says_why(app_for):
    app = app_for(SKILLED, "start Quay", "set Cid reserves 3").press("a tab")
    assert app.click("[ ] 4 Fury").session.action.draft["skill"] == ("Fury",)
    assert "This costs 6, and Cid has only 3" in app.press("1").screen


def test_the_actor_is_offered_what_he_chose_last_time_while_he_can_pay(app_for):
    app = app_for(SKILLED, "start Quay", "set Penthesilea endurance 99")
    app.press("a 4 tab 2 space a")
    assert "▸4" in app.screen and "Skill: Charge" in app.screen
    app.press("space").command("set Cid reserves 3").press("a")
    assert "▸4" not in app.screen and "Skill: Charge" in app.screen
    assert "Charge" not in app.press("u n a").row("decides")


def test_a_skill_with_a_price_or_a_noble_phantasm_is_never_remembered(app_for):
    free = SKILLED.replace(", cost = 6, uses = 1", "")
    app = app_for(free, "start Quay", "set Penthesilea endurance 99").press("a tab 1 2 3 space a")
    assert app.session.action.draft["skill"] == ("Charge",)
    assert "Cid has already acted this turn" in app.screen


def test_tab_goes_on_to_the_choices_that_are_not_shown(war):
    assert "Modifier" not in war.press("a").screen
    assert "by your ruling" in war.press("shift+tab").screen
    assert "Modifier: 1" in war.press("right tab").row("more…")


def test_the_arrows_pass_over_allies_and_the_fallen(war):
    assert war.press("a down").session.action.line == "attack Oskar"
    assert war.press("down").session.action.line == "attack Penthesilea"
    war.press("u").command("set Oskar endurance 0")
    assert war.press("a down").session.action.line == "attack Penthesilea"


def test_a_seal_is_never_spent_by_repeating_the_last_choice(war):
    war.command("set Penthesilea endurance 99").press("a 6 space a space")
    assert war.who("Noor").seals == 2


@pytest.mark.parametrize(
    "keys", ["a 4 enter 3 tab right right space", "a 4 enter tab right right 3 space"]
)
def test_effort_4_against_a_dodge_at_effort_3_takes_eight_keys(war, keys):
    war.command("set Penthesilea melee 17").press(keys)  # so that she starts on her guard
    assert "4d6" in war.row("Attack ") and "3d6" in war.row("Dodge ")
    assert war.session.action is None


def test_an_attack_starts_on_the_best_one_that_is_really_being_made(app_for):
    text = WAR.replace('melee = "A"', "melee = 16, ranged = 12").replace(
        "uses = 1", 'with = "ranged"'
    )
    app = app_for(text, "start Quay").press("a")
    assert app.row("decides").endswith("2d6 + Melee 16")
    assert app.press("tab right").row("decides").endswith("2d6 + Ranged 12 + Tizona 4")


def test_one_key_folds_the_odds_and_is_remembered(war):
    log = war.find("─ Log")
    assert war.press("a").row("hits").count("%") > 3
    assert war.press("%").row("hits").count("%") == 2 and war.find("─ Log") == log
    assert "% unfold" in Rig(war.file).screen


def test_exploits_are_never_declared_by_habit(twins):
    twins.press("a 2 t 1 enter a")
    assert [each.value for each in twins.session.step.choices if each.key == "exploits"] == [0]


def test_nobody_is_shown_dead_before_choosing_whether_to_survive(app_for):
    app = app_for(
        WAR.replace("legend = 0", "legend = 0\nskills = [{ name = 'Grit', revives = 2 }]", 1),
        "start Quay",
    )
    app.press("d 9 9 enter enter")
    assert "Spare life" in app.screen and "dead" not in app.screen


def test_a_strip_or_a_command_line_never_opens_with_what_the_last_one_showed(war):
    assert "Cid decides" in war.press("a").screen
    assert "Grades" not in war.press("space").screen
    war.type("+Ogre").press("enter enter enter")
    assert "Ogre rolls · Initiative" in war.screen and "Grades" not in war.screen
    assert "Enter rolls it" in war.screen
    assert "heal NAME" in war.press("space").type(":heal ").screen
    assert "next" in war.press("escape").row("attack ") and "heal NAME" not in war.press(":").screen
