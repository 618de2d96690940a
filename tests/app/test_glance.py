"""What the fight screen shows at a glance, and where its keys start."""

import re

import pytest
from textual import events

from tests.app.rig import Rig
from tests.app.samples import TWINS, WAR

SKILLS = """skills = [
    { name = "Charge", bonus = 1 },
    { name = "Feint", bonus = 2, cost = 1 },
    { name = "Fury", damage = 3 },
]
"""
SKILLED = WAR.replace("weapon = 2\n", "weapon = 2\n" + SKILLS)


def test_skills_are_tick_boxes_that_come_before_exploits(app_for):
    app = app_for(SKILLED, "start Quay").press("a tab")
    assert app.row("Effort:").startswith("Effort: 2 │ Skill │ Exploits")
    assert app.row("▸[ ]") == "▸[ ] Tizona +4 roll, +5 damage, cost 6, 1/1"
    app.press("down right 3")
    assert app.session.action.draft["skill"] == ("Charge", "Feint")
    # With +3, 2d6 must beat 2d6 by -1 or more: 861 rolls of 1296.
    assert app.row("hits").startswith("costs 1 reserve · hits 66%")
    assert app.press("left up x").session.action.draft["skill"] == ()


def test_a_box_is_ticked_by_a_click_and_one_too_dear_says_why(app_for):
    app = app_for(SKILLED, "start Quay", "set Cid reserves 3").press("a tab")
    assert app.click("[ ] Fury").session.action.draft["skill"] == ("Fury",)
    assert "This costs 6, and Cid has only 3" in app.press("1").screen


def test_the_actor_is_offered_what_he_chose_last_time_while_he_can_pay(app_for):
    app = app_for(SKILLED, "start Quay", "set Penthesilea endurance 99")
    app.press("a 4 tab 3 space a")
    assert "▸4" in app.screen and "Skill: Feint" in app.screen
    app.press("space a")  # of 15 reserves, 3 are left: enough for Feint, and not for effort 4
    assert "▸4" not in app.screen and "Skill: Feint" in app.screen
    assert "Feint" not in app.press("u n a").row("decides")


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


def test_a_condition_lands_on_whoever_was_hit_and_the_prompt_names_him(war):
    assert "Condition for Penthesilea:" in war.press("2 a space c").screen
    war.type("Dazed").press("enter")
    assert [c.name for c in war.who("Penthesilea").state.conditions] == ["Dazed"]
    assert "Damage to Oskar:" in war.command("attack Oskar total=1").press("d").screen


def test_after_a_blow_the_attacker_still_gives_the_orders(war):
    war.press("a space z")
    assert [war.who(name).state.phase for name in ("Cid", "Penthesilea")] == [
        "dephasing",
        "present",
    ]


def test_a_test_or_a_dropped_attack_leaves_the_selection_where_it_was(war):
    assert "Damage to Noor:" in war.press("4 t space a down escape d").screen


def test_copies_start_at_two(twins):
    assert "Add: ×2" in twins.press("+ right").screen
    assert "×" not in twins.press("left").row("Add:")


def test_the_order_shows_sides_and_who_serves_whom(war):
    assert war.row("Cid  ").startswith("▶25 ■ Cid") and "↳Noor" in war.row("▶25")
    assert "▲ Penthesilea" in war.resize(120, 36).row("↳Oskar")
    assert "■ south ▲ north" in war.row("■ south")


def test_fursa_are_drawn_and_explained_only_once_someone_has_any(war):
    assert "Fursa" not in war.screen
    assert "●○○ ↳Noor" in war.command("set Cid fursa 3").row("▶25")
    assert "●×6" in war.command("set Cid fursa 6").row("▶25") and "● Fursa" in war.row("■ south")


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_no_wound_condition_or_dephasing_moves_anything(war, size):
    def places():
        return [war.find(text) for text in ("Penthesilea ━", "■ Noor", "Agility", "Luck", "─ Log")]

    before = places() if war.resize(*size).screen else None
    for line in ("damage Cid 3", "set Cid agility 2", "dephase Cid", "condition Cid Dazzled 3 -1"):
        assert war.command(line) and places() == before


def test_flags_drop_their_details_before_a_word_is_cut(war):
    war.command("condition Oskar Dazed 3").command("condition Cid Slow 2").command(
        "condition Cid Bewildered"
    )
    assert "◆◆◆, Dazed " in war.row("14 ▲ Oskar") and "Slow +1" in war.row("▶25")


def test_a_side_keeps_its_mark_whoever_else_is_there(app_for):
    third = '[[character]]\nname = "Zed"\nside = "east"\n'
    app = app_for(WAR + third, "add Cid init=2", "add Zed init=1")
    assert "♣ Zed" in app.screen and "♣ Zed" in app.press("s enter").screen


def test_one_key_folds_the_odds_and_is_remembered(war):
    log = war.find("─ Log")
    assert war.press("a").row("hits").count("%") > 3
    assert war.press("%").row("hits").count("%") == 2 and war.find("─ Log") == log
    assert "% unfold" in Rig(war.file).screen


def test_everyone_s_initiative_is_asked_on_one_page_and_logged_on_one_line(app_for):
    app = app_for(
        TWINS + '[[encounter]]\nname = "Brawl"\ncombatants = ["Bob", "Bobbis", "Pirate"]\n'
    )
    assert app.press("s down enter").row("Pirate") == "Pirate [ ] 1d10 + Reflexes 5"
    app.press("enter 4 0 enter - 2 space")
    assert app.session.state.order == ("bobbis", "bob", "pirate")
    assert app.row("Bobbis joins") == "Bobbis joins at initiative 40 · announced"
    assert "] + Reflexes 5" in app.row("Bob joins")


def test_an_out_of_turn_key_is_for_whoever_is_shown_as_selected(twins):
    assert twins.press("o space O").session.action.line == "oppose Bob by=Bobbis"


def test_exploits_are_never_declared_by_habit(twins):
    twins.press("a 2 t 1 enter a")
    assert [each.value for each in twins.session.step.choices if each.key == "exploits"] == [0]


def test_a_question_s_keys_replace_the_footer(twins):
    assert twins.press("L x").screen.split("\n")[-1].strip() == "y yes  esc no"


def test_nobody_is_shown_dead_before_choosing_whether_to_survive(app_for):
    app = app_for(
        WAR.replace("legend = 0", "legend = 0\nskills = [{ name = 'Grit', revives = 2 }]", 1),
        "start Quay",
    )
    app.press("d 9 9 enter enter")
    assert "Spare life" in app.screen and "dead" not in app.screen


@pytest.mark.parametrize(("size", "count"), [((80, 24), 8), ((120, 36), 12)])
def test_each_combatant_keeps_a_row_and_each_copy_its_number(app_for, size, count):
    name = "Gardien des portes du Nord"
    commands = [f"add {name} count={count} init=5", "start", "condition all Empoisonné turns=3"]
    app = app_for(TWINS.replace("Pirate", name), *commands, size=size)
    assert f"×{count}" in app.row(" 5 Gard")
    numbers = re.findall(r"(?m)^│. 5 Gard\D+(\d+)", app.press("right").screen)
    assert numbers == [str(n + 1) for n in range(count)]


def test_where_not_all_fit_the_dead_share_one_row(app_for):
    fallen = ",".join(f"pirate{n}" for n in range(1, 9))
    app = app_for(TWINS, "start Duel", "add Pirate count=12 init=1", f"damage {fallen} 99")
    app.press("3 right")
    assert "✗ 8 have fallen" in app.screen and "▲ Pirate 12" in app.screen
    assert "›" in app.press("3").row("▲ Pirate 1 ")


def test_text_selected_in_the_log_is_what_gets_copied(war):
    x, y = war.find("Fog on the water")
    war.mouse(events.MouseDown, x + 4, y).mouse(events.MouseMove, x + 9, y).mouse(
        events.MouseUp, x + 9, y
    )
    assert war.press("y").app.clipboard == "on the"


def test_the_log_s_scrollbar_moves_it(war):
    log = war.press("n " * 80 + "pageup").app.fight.panes.log_pane
    assert "── Quay" not in war.screen and log.show_vertical_scrollbar
    war.call(lambda: log.scroll_to(y=0, animate=False))
    assert "── Quay" in war.screen


def test_the_usual_editing_keys_work_on_the_command_line(war):
    war.type(":note one two").press("ctrl+left ctrl+w").type("six ").press(
        "end shift+left delete enter"
    )
    assert "Note: six tw " in war.screen


def test_a_strip_or_a_command_line_never_opens_with_what_the_last_one_showed(war):
    assert "Cid decides" in war.press("a").screen
    assert "Grades" not in war.press("space").screen
    war.type("+Ogre").press("enter enter enter")
    assert "Ogre rolls · Initiative" in war.screen and "Grades" not in war.screen
    assert "Enter rolls it" in war.screen
    assert "heal NAME" in war.press("space").type(":heal ").screen
    assert "next" in war.press("escape").row("attack ") and "heal NAME" not in war.press(":").screen
