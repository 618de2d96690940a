"""A mob by keys: one row, two keys for its turn, and the players' own dice."""

import pytest

from tests.app.rig import Rig
from tests.app.samples import PARTY, THUG, TWINS

MOB = TWINS.replace(
    "minion = true", "minion = true\ntraits = { might = 12 }\ntalents = { brawl = 12 }"
)
OPENING = (
    "add Pirate count=8 init=20",
    "add Bob init=9",
    "add Bob Two like=Bob init=8 side=x",
    "start",
)


@pytest.fixture
def mob(app_for):
    return app_for(MOB, *OPENING)


def wounds(app):
    return [app.who(f"Pirate {n}").ticked for n in range(1, 9)]


def test_a_group_is_one_row_that_unfolds(mob):
    mob.command("damage pirate2 10").command("damage pirate3 6")
    assert "Pirate ×8 ▆✗▃▆▆▆▆▆" in mob.screen
    assert "6/10" in mob.press("right").row("20 ▲ Pirate 3")
    assert "Pirate ×8" in mob.press("left").screen
    assert "Pirate ×8 ▆ ✗ ▃ ▆ ▆ ▆ ▆ ▆" in Rig(mob.file, watching=True).screen


def test_keys_reach_the_whole_row_but_for_the_fallen(mob):
    mob.command("damage pirate2 10").press("d")
    assert "Damage to Pirate ×7" in mob.screen
    assert wounds(mob.type("3").press("enter")) == [3, 10, 3, 3, 3, 3, 3, 3]
    assert wounds(mob.press("d right 1 enter")) == [4, 10, 3, 3, 3, 3, 3, 3]
    mob.command("turn Bob").press("1 m a")
    assert mob.session.action.line.count("Pirate") == 7


def test_a_target_is_picked_from_the_unfolded_group(mob):
    mob.command("turn Bob").press("1 a down")
    assert mob.session.action.line == 'attack "Pirate 2"'
    assert "Pirate ×8" not in mob.screen


def test_two_keys_play_the_turn_in_one_record(mob):
    before = mob.session.journal.revision
    assert "Pirate 1, 3, 5, 7 → Bob" in mob.press("G").screen
    mob.press("enter")
    assert mob.session.journal.revision == before + 1
    assert "Pirate 8 → " in mob.screen and "1d10" not in mob.screen
    assert "1d10" in mob.press("D").screen


def test_all_on_one_target(mob):
    assert "Pirate 1, 2, 3, 4, 5, 6, 7, 8 → Bob Two" in mob.press("G right right").screen


def test_each_roll_of_a_player_costs_its_number_and_enter(app_for):
    mob = app_for(MOB + "[rules]\nplayers_roll = true\n", *OPENING)
    mob.press("G enter")
    for _attack in range(4):  # the other four are on someone who is no player
        assert "Bob · Parry total:" in mob.screen
        mob.type("40").press("enter")
    assert (mob.session.action, mob.who("Bob").ticked) == (None, 0)


def after_parries(app_for, *totals):
    mob = app_for(MOB + "[rules]\nplayers_roll = true\n", *OPENING).press("G enter")
    for total in totals:
        mob.type(total).press("enter")
    return mob


def test_one_roll_of_a_group_s_turn_is_corrected_and_the_others_stay(app_for):
    mob = after_parries(app_for, "61", "62", "63", "2")
    assert mob.who("Bob").ticked and "Pirate ×8 attack" in mob.press("L e").screen
    for _step in range(30):
        if "Rolled then: 2." in mob.press("enter").screen:
            break
    mob.press("t").type("64").press("enter y")
    rolls = next(mob.session.history()).recording.rolls
    assert [roll.total for roll in rolls if roll.who == "bob"] == [61, 62, 63, 64]
    assert (mob.session.action, mob.who("Bob").ticked) == (None, 0)


def test_a_miss_put_in_a_group_s_turn_leaves_each_defence_with_its_attack(app_for):
    mob = after_parries(app_for, "61", "62", "63", "64")
    assert "Parry total" not in mob.press("L e enter t 0 enter").screen
    rolls = next(mob.press("y").session.history()).recording.rolls
    assert [roll.total for roll in rolls if roll.who == "bob"] == [62, 63, 64]


def test_a_player_calls_damage_before_armour(app_for):
    app = app_for(
        MOB + "[rules]\nplayers_roll = true\n",
        "start Duel",
        "set Bobbis armour 2",
        "set Bobbis melee 0",
    )
    app.command("condition Bobbis Slow mod=-99").press("a space").type("30").press("enter")
    assert "Damage (before armour):" in app.screen and "tab as typed" in app.screen
    assert app.type("7").press("enter").who("Bobbis").ticked == 5
    assert app.press("d tab 3 enter").who("Bobbis").ticked == 6


def test_reinforcements_and_a_reminder_by_keys(twins):
    twins.press("W enter").type("Pirate 3").press("enter space")
    twins.press("!").type("The mast falls").press("enter enter")
    assert "in round 2" in twins.row("Pirate ×3")
    assert "Round 2: The mast falls" in twins.screen
    watcher = Rig(twins.file, watching=True)
    assert "Pirate" not in watcher.screen and "mast" not in watcher.screen
    assert twins.press("n n n").row("The mast falls").endswith("⚠ The mast falls")
    assert "Pirate ×3" in watcher.poll().screen and "mast" not in watcher.screen


def test_they_are_prepared_in_the_form(twins):
    twins.press("b right n").type("Raid").press("tab tab tab").type("Pirate").press("down")
    twins.type("2").press("down down down").type("3").press("enter down")
    twins.type("Fire!").press("enter 2 ctrl+s")
    raid = twins.session.campaign.encounters["raid"]
    assert (raid.combatants[0].round, raid.reminders[0].round, raid.reminders[0].text) == (
        3,
        2,
        "Fire!",
    )


def test_the_sheet_shows_a_shield_and_what_will_not_end(twins):
    twins.resize(120, 36).command("condition Bob Husk absorbs=5").command("damage Bob 2")
    assert "Husk absorbs 3" in twins.screen
    twins.command("condition Bob Dazed 2").command("damage Bob 22")
    assert "No turns while down" in twins.screen


def attacks(app):
    return [
        e.who for e in next(app.session.history()).events if getattr(e, "action", "") == "attack"
    ]


def test_a_digit_says_how_many_can_reach(mob):
    assert "Pirate 3, 4, 5, 6, 7, 8 (holding back)" in mob.press("G 2").screen
    assert attacks(mob.press("enter")) == ["pirate1", "pirate2"]
    assert "Holding back: Pirate 3, 4, 5, 6, 7, 8" in mob.screen


@pytest.mark.parametrize("keys", ["G 0 enter", "enter down enter"])
def test_a_whole_mob_holds_in_three_keys(mob, keys):
    assert (attacks(mob.press(keys)), mob.session.state.fight.active) == ([], "bob")
    assert "Pirate 8's turn" not in mob.screen and "Bob's turn" in mob.row("▸")


def test_one_more_of_a_mob_is_a_copy_and_not_the_sheet_itself(mob):
    assert mob.type("+Pirate").press("enter enter").session.state.order.count("pirate9") == 1


def test_an_n_straight_after_a_group_s_turn_costs_nobody_theirs(app_for):
    app = app_for(PARTY + THUG, "add Thug count=2 together=yes init=9", "add Ana init=1", "start")
    assert "already Ana's turn" in app.press("G 0 space n").screen
    assert app.session.state.fight.active == "ana"
    assert app.press("n").session.state.fight.round == 2
