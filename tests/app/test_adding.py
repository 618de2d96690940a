"""Who joins a fight: the list that starts one, the add prompt, and initiatives."""

import pytest

from campaigns import library
from tests.app.rig import Rig
from tests.app.samples import HEROES, PARTY, REAL_DICE, THUG, TWINS, WAR


def test_copies_start_at_two(twins):
    assert "Add: ×2" in twins.press("+ right").screen
    assert "×" not in twins.press("left").row("Add:")


def test_everyone_s_initiative_is_asked_on_one_page_and_logged_on_one_line(app_for):
    app = app_for(
        TWINS + '[[encounter]]\nname = "Brawl"\ncombatants = ["Bob", "Bobbis", "Pirate"]\n'
    )
    assert app.press("s down enter").row("Pirate") == "Pirate [ ] 1d10 + Reflexes 5"
    app.press("enter 4 0 enter - 2 space")
    assert app.session.state.order == ("bobbis", "bob", "pirate")
    assert app.row("Joining") == "Joining the fight: Bob (13), Bobbis (40), Pirate (-2)"
    assert app.screen.count("1d10") == 1 and "1d10 [8] + Reflexes 5" in app.screen


def order(app):
    return [who.name for who in app.session.scene().combatants()]


@pytest.mark.parametrize("keys", ["s down 8 enter space", "s t h u 8 enter space"])
def test_the_party_meets_eight_prepared_minions_in_a_few_keys_and_one_command(app_for, keys):
    app = app_for(PARTY + THUG).press(keys)
    assert sorted(order(app)) == [*HEROES, *(f"Thug {n}" for n in range(1, 9))]
    assert "Thug ×8" in app.screen and app.session.state.fight.round == 1
    assert order(app.press("u")) == []


def test_the_list_shows_the_party_ticked_and_a_count_for_each_foe(app_for):
    app = app_for(PARTY + THUG).press("s down 1 2 down space")
    assert app.row("] Thug") == "[x] Thug ×12 Minion" and app.row("] Ana") == "[ ] Ana"
    assert app.row("are ticked") == "Those who are ticked Ben, Cleo, Dan, Thug ×12"
    app.press("ctrl+t enter")
    assert "Ana" not in app.screen and "Thug 12" in app.screen  # each has an initiative to give
    assert order(app.press("escape")) == []


def test_enter_on_a_foe_takes_that_foe_along(app_for):
    assert sorted(order(app_for(PARTY + THUG).press("s down enter space"))) == [*HEROES, "Thug"]


def test_a_list_with_nobody_ticked_starts_nothing(app_for):
    app = app_for('ruleset = "loss"' + THUG).press("s enter")
    assert "The order is empty: add (+) someone" in app.screen


def test_foes_who_were_added_first_are_joined_by_the_party(app_for):
    app = app_for(PARTY + THUG, "add Thug count=2 init=1").press("s enter space")
    assert sorted(order(app)) == [*HEROES, "Thug 1", "Thug 2"]


def test_whoever_was_only_haggled_with_stays_out_of_the_fight(app_for):
    app = app_for(PARTY + THUG, "add Clerk score=9", "oppose Clerk might by=Ana tally=Price")
    assert "Clerk" not in order(app.press("s t h u enter space"))


def test_a_master_and_servant_are_ticked_together(app_for):
    app = app_for(WAR).press("s o s k space enter space")
    assert sorted(order(app)) == ["Cid", "Noor", "Oskar", "Penthesilea"]


def test_among_seats_a_fight_from_the_list_is_private(app_for):
    gm = app_for(library.template("grail", "en"))
    assert "Seen by east. Place:" in gm.type("sboudi ").press("enter").screen
    gm.press("enter escape")
    assert gm.session.fight_key == "main"
    gm.type("sboudi ").press("enter").type("Le pont").press("enter space")
    assert (gm.session.state.name, sorted(order(gm))) == ("Boudica, Elsa", ["Boudica", "Elsa"])
    assert "seen by east" in gm.screen and gm.session.state.fight.place == "Le pont"
    assert "Round 1" in Rig(gm.file, seat="east").screen
    assert "Round 1" not in Rig(gm.file, seat="west").screen
    assert "Seen by all. Place:" in gm.press("f").type("sTwo").press("enter tab").screen
    assert gm.press("enter").session.state.name == "Two queens"
    assert "White Queen" in Rig(gm.file, seat="north").screen


def test_players_with_no_seat_fight_where_they_can_watch(app_for):
    assert app_for(library.template("grail", "en")).press("s enter").session.state.fight.round == 1


def test_adding_the_party_asks_for_their_initiatives(app_for):
    app = app_for(PARTY + REAL_DICE).press("+ enter 1 enter 2 enter 3 enter 4 enter")
    assert order(app) == ["Dan", "Cleo", "Ben", "Ana"]


def test_the_marked_or_names_with_commas_are_added(app_for):
    app = app_for(PARTY + THUG).press("m m + enter space")
    assert sorted(order(app)) == ["Ana", "Ben"]
    assert "Nothing matches" in app.type("+cl, zzz").press("enter").screen
    app.press("escape").type("+cl, ana, thug").press("enter space")
    assert sorted(order(app)) == ["Ana", "Ben", "Cleo", "Thug"]


def test_copies_of_a_minion_are_one_group_unless_the_gm_says_otherwise(app_for):
    app = app_for(PARTY + THUG).type("+thug 3")
    assert "Thug ×3" in app.press("enter enter").screen
    assert app.press("u").type("+thug 3").press("ctrl+t enter").screen.count("1d10") == 3


def test_an_improvised_foe_can_be_a_minion_with_a_weapon(app_for):
    app = app_for(PARTY).type("+Docker 8").press("enter down enter 1 1 enter 3 enter enter")
    sheet = app.who("Docker 8").sheet
    assert (sheet.minion, sheet.score, sheet.damage_bonus) == (True, 11, 3)
    assert "Docker ×8" in app.screen and "Changed in play" not in app.screen


def test_an_ally_is_never_the_default_target_and_picking_one_warns(app_for):
    app = app_for(PARTY + THUG, "add Ana init=30", "add Thug init=1", "start")
    app.type("+ben").press("enter enter a")
    assert app.session.action.line == "attack Thug" and "⚠" not in app.screen
    assert app.press("up").session.action.line == "attack Thug"
    assert "⚠ Ben is on the attacker's side" in app.click("Ben").screen
    assert "Ana, against whom?" in app.press("u").command("remove Thug").press("a").screen


def test_the_ticks_are_kept_while_someone_new_is_made_up(app_for):
    app = app_for(PARTY + THUG).press("s down 3").type("Someone").press("enter")
    app.type("Docker").press("enter enter 9 enter s")
    assert "Thug ×3" in app.row("are ticked") and "Docker" in app.row("are ticked")
