"""What the fight screen shows at a glance, and where its keys start."""

import pytest
from textual import events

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


def test_the_order_shows_sides_who_serves_whom_and_a_heading_for_fursa(war):
    assert war.row("Cid  ").startswith("▶25 ■ Cid") and "↳Noor" in war.row("▶25")
    assert "▲ Penthesilea" in war.resize(120, 36).row("↳Oskar")
    assert "■ south ▲ north" in war.row("■ south")
    assert "Fursa" in war.row("Endurance   ")


def test_a_table_that_plays_without_fursa_has_no_column_for_it(app_for):
    assert "Fursa" not in app_for(WAR + "[rules]\nfursa = false\n", "start Quay").screen


@pytest.mark.parametrize(("size", "count"), [((80, 24), 8), ((120, 36), 12)])
def test_each_combatant_keeps_a_row_and_each_copy_its_number(app_for, size, count):
    name = "Gardien des portes du Nord"
    commands = [f"add {name} count={count} init=5", "start", "condition all Empoisonné turns=3"]
    app = app_for(TWINS.replace("Pirate", name), *commands, size=size)
    assert f"…×{count}" in app.screen
    app.press("right")
    numbers = [
        row.partition("…")[2].split()[0] for row in app.screen.split("\n") if " 5 Gard" in row[:11]
    ]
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
