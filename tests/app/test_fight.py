"""The fight screen, by keys."""

import pytest

from campaigns import library
from tests.app.rig import Rig
from tests.app.samples import TWINS, WAR
from tui.app.control.shortcuts import shortcut_summaries


def test_the_published_example_by_keys_and_real_dice(twins):
    twins.press("a right right d 2 enter")
    assert twins.who("Bobbis").state.fursa == 2
    assert "●○" in twins.row("9 ▲ Bobbis")
    twins.press("n a 4 f 2 d 7 enter d 8 enter d").type("5 7 8").press("enter")
    assert twins.who("Bob").status == "dead"
    assert "3d10 [5 7 8] + sword 3 = 23" in twins.screen
    assert "2 Exploits are cancelled" in twins.screen
    assert "Press f to end the fight" in twins.screen


def test_the_longest_default_attack_takes_six_keys(war):
    war.command("set Cid melee 99").press("a enter enter enter enter enter")
    assert war.session.action is None
    assert war.who("Penthesilea").stat("endurance") < 12


def test_an_attack_at_once_takes_two_keys_and_gives_what_stepping_gives(war):
    war.press("a space")
    at_once = war.session.state
    war.press("u a")
    while war.session.action:
        war.press("enter")
    assert war.session.state == at_once
    assert "Cid attacks Penthesilea" in war.screen


def test_damage_to_someone_else_takes_four_keys(war):
    war.press("4 d 7 enter")
    assert war.who("Noor").stat("endurance") == 1


def test_the_victim_can_be_changed_while_the_number_is_typed(war):
    war.press("d 5 up")
    assert "Damage to Noor: 5" in war.screen
    assert war.press("enter").who("Noor").stat("endurance") == 3


@pytest.mark.parametrize("keys", ["+ p space 4 enter space", "+ p right right right enter space"])
def test_four_minions_take_fewer_than_ten_keys(twins, keys):
    twins.press(keys)
    assert {"pirate1", "pirate4"} <= set(twins.session.state.order)
    assert len(twins.session.state.order) == 6


def test_a_foe_is_improvised_from_a_score_or_a_sheet(twins):
    twins.type("+Guard").press("enter enter 1 4 enter t 3 0 enter")
    assert twins.session.state.order[0] == "guard"
    assert twins.who("Guard").sheet.score == 14
    twins.type("+Mate 2").press("enter").type("bobbis").press("enter space")
    assert twins.who("Mate 2").rating("melee") == 19
    assert twins.type("+Cook").press("enter 9 enter space").who("Cook").sheet.score == 9


def test_all_who_are_marked_take_one_test_and_each_sees_his_own_odds(twins):
    twins.command("set Bob might 9").command("set Bobbis might 7").press("m m t")
    assert twins.row("succeeds").split()[1] == "50%"  # 6 or more on a d10, against 15
    twins.press("d 6 enter")
    assert twins.row("succeeds").split()[1] == "30%"
    assert "Failed: Bobbis" in twins.press("d 7 enter").screen
    twins.press("d 2 enter")
    assert [twins.who(name).ticked for name in ("Bob", "Bobbis")] == [0, 2]


def test_marking_steps_over_the_fallen(twins):
    twins.command("add Pirate init=10").command("damage Pirate 10").press("1 m m d 1 enter")
    assert [twins.who(name).ticked for name in ("Bob", "Bobbis")] == [1, 1]


def test_the_selected_one_reloads_and_is_distressed_out_of_turn(app_for):
    gm = app_for(library.template("loss", "en"), "add Pia init=9", "add Nadir init=5", "start")
    gm.command("set Nadir pistol 0").press("2 R d").type("3 distress").press("enter")
    nadir = gm.who("Nadir")
    assert (nadir.summary()["shots"], nadir.distress, nadir.ticked) == ({"pistol": 6}, 23, 0)


def test_the_strip_compares_efforts_with_cost_and_odds(war):
    war.press("a")
    assert "Cid decides → Penthesilea" in war.screen
    assert war.row("costs") == "costs – – 2 reserves 5 reserves 8 reserves 1 Seal"
    assert war.find("+ strain test")[0] == war.find("8 reserves")[0]
    # Equal totals: 2d6 beats 2d6 by 2 or more in 435 rolls of 1296.
    assert war.row("hits").split()[2] == "34%"
    # The gaps 2 to 5, 6 to 9 and 10 come up in 365, 69 and 1 of those rolls.
    assert "Grades wins G2 28% G3 5% · draw 33% · loses G2 28% G3 5% ─" in war.row("Grades")
    assert war.session.state.characters["cid"].lost == {}


def test_the_defender_sees_his_chances_against_the_roll_that_was_made(war):
    war.press("a t 2 6 enter")
    assert "Penthesilea decides" in war.screen
    # 16 + 2d6 must reach 25 to draw: 10 rolls of 36.
    assert war.row("holds").split()[1:3] == ["0%", "28%"]


def test_a_master_s_attack_starts_on_her_peer_with_her_best_means(war):
    war.command("set Noor spellcraft A").press("n n n a")
    assert war.row("decides") == "Noor decides → Oskar ↑↓ · Spell 2d6 + Spellcraft 16"
    assert "Noor attacks Oskar · Spell" in war.press("space").screen


def test_only_legal_options_are_offered(war):
    war.command("set Cid reserves 4").command("set Noor seals 0").press("a")
    assert war.row("▸2") == "Effort 1 ▸2 3"


def test_escape_goes_back_one_step_and_keeps_what_was_chosen(war):
    war.press("a right enter escape")
    assert "▸3" in war.screen
    war.press("escape")
    assert war.session.action is None
    assert war.who("Cid").stat("reserves") == 15


def test_arrows_change_the_target_and_keep_the_effort(war):
    war.press("a right down")
    assert "→ Oskar" in war.screen
    assert "▸3" in war.screen


def test_a_half_finished_action_reopens_at_the_same_step(war):
    war.press("a right enter right")
    again = Rig(war.file)
    assert again.row("decides") == war.row("decides")
    assert again.row("▸3") == war.row("▸3")
    assert "Where you left off: Quay · Round 1 · Cid's turn" in again.screen


def test_an_impossible_face_is_refused_and_can_be_corrected(war):
    war.press("a d").type("3 7").press("enter")
    assert "A d6 cannot show 7" in war.screen
    war.press("3 6 enter")
    assert "2d6 [3 6] + Melee 16 = 25" in war.screen


def test_an_open_ended_die_is_asked_for_again(twins):
    assert "A 10 is rolled again" in twins.press("a d 1 0 enter").screen
    assert "1d10 [10! 4] + Might 10" in twins.press("4 enter").screen


def test_a_key_with_no_use_in_a_step_says_so(war):
    assert "An action is under way" in war.press("a enter x").screen


def test_an_improvised_foe_joins_the_foes(war):
    war.type("+Ogre").press("enter enter enter space").type("+2 Echo").press("enter")
    war.type("cid").press("enter space")
    assert [war.who(name).side for name in ("Ogre", "Echo 2")] == ["north", "north"]


def test_improvised_foes_stand_together_where_no_sheet_has_a_side(app_for):
    app = app_for('ruleset = "loss"\n[[character]]\nname = "Anne"').command("add Anne init=-9")
    app.type("+Pirate 3").press("enter enter space enter space s a")
    assert app.session.action.line == "attack Anne"


def test_a_shield_helps_a_parry_and_no_attack(app_for):
    shield = 'name = "Bob"\ngear = [{ name = "targe", talent = "Parade" }]'
    app = app_for(TWINS.replace('name = "Bob"\n', shield + "\n", 1)).press("s enter")
    assert "targe" not in app.press("a").row("decides")
    app.press("u").command("attack Bob by=Bobbis dice=5,3")
    assert "Melee 9 + targe 5 = 27" in app.screen


def test_a_typed_talent_is_completed_rather_than_invented(app_for):
    assert "haggling 5" in app_for(TWINS).type("o=hagg").press("enter").screen


def test_a_test_can_be_finished_before_its_characteristic_is_touched(war):
    assert "Cid makes a test · Strength" in war.press("t space").screen


def test_the_strip_warns_before_a_servant_spends_his_last_point(war):
    war.command("set Cid reserves 2").press("a 3")
    assert "⚠ Cid spends the last reserve and vanishes." in war.screen


def test_a_typed_command_that_spends_the_last_seal_waits_for_a_yes(war):
    war.command("set Noor seals 1").command("seal compel Cid")
    assert "last seal" in war.screen
    assert war.press("enter escape").who("Noor").seals == 1
    assert war.command("seal compel Cid").press("y").who("Cid").adrift


def test_the_grail_verbs_are_reached_by_keys(war):
    war.press("z")
    assert "◐ dephasing" in war.screen
    assert war.press("4 z").who("Cid").state.phase == "present"  # the Master's order
    war.command("set Cid reserves 5").press("g enter 3 enter")
    assert (war.who("Cid").stat("reserves"), war.who("Noor").stat("reserves")) == (8, 6)
    war.press("S").type("restore").press("enter enter")
    assert (war.who("Cid").stat("reserves"), war.who("Noor").seals) == (15, 2)
    war.press("1 l t 2 0 enter k t 4 0 enter space")
    assert war.who("Penthesilea").state.studied
    war.command("damage Noor 99").command("damage Penthesilea 99").press("1 P enter")
    assert war.who("Cid").master.name == "Oskar"


def test_the_party_rests_between_fights(war):
    war.command("damage Cid,Oskar 4").press("f r enter enter")
    assert (war.who("Cid").stat("endurance"), war.who("Oskar").stat("endurance")) == (14, 2)


def test_between_fights_the_selected_one_haggles(app_for):
    app = app_for(TWINS).press("o right right enter space")
    assert "Bob opposes Bobbis · Power · haggling" in app.screen


def test_marked_combatants_are_hit_together_and_undone_together(war):
    war.press("3 m m d 2 enter")
    assert [war.who(name).stat("endurance") for name in ("Oskar", "Noor")] == [4, 6]
    assert war.press("u").who("Oskar").stat("endurance") == 6
    assert "Cid attacks Oskar, Noor" in war.press("a enter").screen


def test_with_several_targets_the_arrows_show_each_one_s_odds(war):
    war.press("2 m m a")
    assert "→ Penthesilea 1/2" in war.screen
    assert war.row("hits").split()[2] == "34%"
    assert "→ Oskar 2/2" in war.press("down").screen
    assert war.row("hits").split()[2] == ">99%"  # 16 against 6: it takes -9 or -10 on the dice
    assert "Guard    Oskar 2d6" in war.press("space").screen
    assert "✓" not in war.screen


def test_an_improvised_obstacle_leaves_the_party_in_reach(app_for):
    app = app_for(TWINS).type("+Lock").press("enter enter enter space 2 o")
    assert app.session.action.line == "oppose Lock by=Bob"


def test_conditions_sides_and_order_are_changed_by_keys(war):
    war.press("2").type("cSea sick 2 -1").press("enter")
    assert "Sea sick −1 (2 turns)" in war.screen
    war.press("C enter").type("=side").press("enter").type("south").press("enter >")
    assert (war.who("Penthesilea").side, war.who("Penthesilea").state.conditions) == ("south", ())
    war.press("w").type("noor").press("enter")
    assert war.session.state.order == ("oskar", "penthesilea", "noor", "cid")


def test_the_command_line_completes_and_remembers(war):
    war.type(":at").press("tab").type("pe").press("tab").type("ai").press("tab l tab")
    assert ":attack Penthesilea aim=legs" in war.screen
    war.press("enter : up")
    assert ":attack Penthesilea aim=legs" in war.screen


def test_a_wrong_command_is_explained_and_changes_nothing(war):
    before = war.session.state
    assert "did you mean attack?" in war.command("attakc Oskar").screen
    assert war.session.state == before


def test_a_paste_fires_no_shortcut_and_waits_for_enter(war):
    war.paste("next\r\nnxet\r\nnext\r\n")
    assert war.session.state.fight.active == "cid"
    assert war.press("enter").session.state.fight.active == "oskar"


def test_the_palette_has_every_verb_and_runs_what_it_finds(war):
    verbs = {verb.name for verb in war.session.campaign.ruleset.verbs}
    assert verbs - set(shortcut_summaries(war.app.fight.controller)) == {
        "use",
        "finale",
    }  # unneeded
    assert war.type("pdephase").press("enter").who("Cid").state.phase == "dephasing"


def test_help_is_about_the_place_you_are_in(war):
    assert "Six keys are enough" in war.press("?").screen
    assert "Type the faces of real dice" in war.press("escape a ?").screen


def test_the_log_scrolls_back_through_older_segments(war):
    war.press("n " * 80)
    assert "Fog on the water" not in war.screen
    assert "── Quay" in war.press("pageup " * 12).screen
    assert "Round 21" in war.press("escape").row("▸")


def test_the_log_is_searched_filtered_and_undone_to_a_line(war):
    war.command("damage Oskar 2").command("note the bell tolls").command("damage Noor 3").press("n")
    found = war.type("/BELL").press("enter").screen
    assert "bell tolls" in found and "Noor" not in found
    about = war.press("escape f").type("oskar").press("enter").screen
    assert "Oskar takes 2" in about and "Noor takes" not in about
    assert "Take back these 4 commands?" in war.press("u").screen
    assert war.press("y").who("Oskar").stat("endurance") == 6
    assert war.session.state.fight.active == "cid"


def test_the_last_exchange_is_copied_without_secrets(war):
    war.press("a space n y")
    assert "[b]Cid[/b] attacks [b]Lancer[/b]" in war.app.clipboard
    assert "Penthesilea" not in war.app.clipboard


def test_a_long_order_scrolls_with_the_turn(twins):
    twins.command("add Pirate count=40 init=1").press("n " * 35 + "right")
    assert "▶ 1 ▲ Pirate 34" in twins.row("▶")
    assert "■ Bob " not in twins.screen


def test_a_click_selects_and_presses_what_the_footer_shows(war):
    assert "Oskar · Master" in war.click("▲ Oskar").screen
    war.click("n next")
    assert war.session.state.fight.active == "penthesilea"


def test_an_outside_edit_shows_and_a_broken_one_leaves_the_last_good_sheets(war):
    war.file.write_text(WAR.replace("reserves = 15", "reserves = 31"))
    war.poll()
    assert " 31" in war.row("25 ■ Cid")
    war.file.write_text(WAR.replace('melee = "A"', 'melee = "Z"'))
    war.poll()
    assert "“Z” is not a rank" in war.screen
    assert war.press("n").who("Cid").stat("reserves") == 31


def test_another_terminal_s_command_drops_the_open_action_with_a_notice(war):
    war.press("a d")
    Rig(war.file).press("u n")
    war.poll()
    assert "this was dropped: attack Penthesilea" in war.screen
    assert war.press("n").session.state.fight.active == "oskar"


def test_a_key_never_answers_a_step_that_another_terminal_has_overtaken(war):
    war.press("a enter")
    Rig(war.file).press("u n")
    war.press("space")
    assert next(war.session.journal.history()).line == "next"


def test_a_step_that_cannot_be_saved_says_so_until_one_is(war, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", disk_full)
        war.press("n down")
    assert "NOT SAVED" in war.screen.split("\n")[0]
    assert war.session.state.fight.active == "cid"
    assert "NOT SAVED" not in war.press("n").screen


def test_an_empty_campaign_and_an_empty_fight_say_what_to_press(app_for):
    assert "Press Enter to make characters" in app_for('ruleset = "loss"').screen
    assert "Press s to start a fight" in app_for(WAR).screen


@pytest.mark.parametrize("name", ["Gobelin [chef]", "[/", "Jeanne d’Arc", "龍", "a=b, c"])
def test_any_name_shows_whole_and_can_be_played(app_for, name):
    app = app_for(TWINS.replace("Bobbis", name)).press("s enter a space")
    assert f"9 ▲ {name} " in app.screen
    assert f"Bob attacks {name}" in app.screen
