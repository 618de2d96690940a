"""A chase or a negotiation as one scene (L20), and the experience that follows it."""

import pytest

from tests.app.rig import Rig
from tests.app.samples import HEROES, PARTY, REAL_DICE
from tui.wording.text import plain


def scores(app):
    return app.session.state.fight.tallies


@pytest.fixture
def haggle(app_for):
    """Begun from the menu, against someone made up on the spot, who wins the first exchange."""
    app = app_for(PARTY + REAL_DICE).press("enter down down down enter enter enter enter")
    return app.type("Clerk").press("enter 3 0 enter backspace enter 1 enter")


def test_a_foe_s_answer_counts_and_takes_three_keys_besides_its_number(haggle):
    assert scores(haggle) == {"Negotiation": {"clerk": 1, "ana": 0}}
    haggle.press("O enter 2 0 enter")
    assert scores(haggle) == {"Negotiation": {"clerk": 1, "ana": 1}}
    assert "Clerk opposes Ana · Power · haggling" in haggle.screen
    assert haggle.press("o").session.action.line == "oppose Clerk by=Ana"
    assert haggle.press("u O").session.action.line == "oppose Ana by=Clerk"


def test_a_chase_asks_for_each_side_s_talent_and_ends_at_its_goal(app_for):
    foe = '[[character]]\nname = "Eel"\ntalents = { slithering = 6 }\n'
    app = (
        app_for(PARTY + foe + REAL_DICE).type("pchase").press("enter down enter enter enter enter")
    )
    assert "With which Trait?" in app.type("slith").press("enter").screen
    app.type("agil").press("enter 2 enter 1 enter")  # Ana fails, so Eel has not rolled yet
    assert "Eel ■□\u00a01/2 · Ana □□\u00a00/2" in app.screen
    assert "slithering 6" in app.press("O").row("decides")
    assert "★ Chase: Eel reaches the goal" in app.press("u o 1 enter").screen and scores(app) == {}
    assert "Chase: Eel beat Ana, 2 to 0." in app.press("L w enter").screen
    assert app.press("escape escape u").session.state.fight.goals == {"Chase": 2}


def test_an_exchange_from_the_menu_takes_four_keys_besides_its_number(haggle):
    haggle.press("enter enter enter 2 enter")
    assert scores(haggle) == {"Negotiation": {"clerk": 2, "ana": 0}}


def test_each_one_starts_from_their_own_last_talent_and_a_newcomer_from_their_side_s(haggle):
    haggle.press("o = a t h enter 1 enter")
    assert haggle.press("O").row("decides").endswith("Score 30 against 15")
    assert "Might 8 + athletics 2" in haggle.press("enter").row("decides")
    haggle.press("u 3 o")
    assert haggle.session.action.line == "oppose Clerk by=Ben"
    assert [term.name for term in haggle.session.step.roll.terms] == ["", "athletics"]


def test_totals_are_by_side_with_the_foes_fursa_for_the_players_too(haggle):
    haggle.press("3 o e e 1 enter O enter 4 0 enter")
    haggle.command("set Clerk fursa 2")
    assert haggle.row("Negotiation:") == "Negotiation: Clerk 2 (2 Fursa) · the players 1"
    assert Rig(haggle.file, watching=True).row("Negotiation:") == haggle.row("Negotiation:")


def test_a_second_tally_runs_and_the_end_closes_both(haggle):
    haggle.command("oppose Clerk might by=Ana total=1 tally=Chase").press("O space 1 enter")
    assert scores(haggle)["Chase"] == {"clerk": 2, "ana": 0}
    assert scores(haggle.press("f")) == {} and haggle.who("Ana").state.contest == ()


def test_experience_goes_to_the_party_and_is_undone(app_for):
    app = app_for(PARTY).press("enter down down down down enter enter 5 enter")
    assert [app.who(name).counters for name in HEROES] == [{"XP": 5}] * 4
    app.press("enter down down down down enter enter 2 enter")
    assert app.who("Dan").counters == {"XP": 7}
    assert app.press("u u").who("Dan").counters == {"XP": 0}


def test_a_missing_counter_is_made_for_all_who_are_marked(app_for):
    app = app_for(PARTY.replace('"Ana"', '"Ana"\ncounters = { Gold = 3 }'))
    app.press("m m").type("=gold").press("enter + 4 enter")
    assert [app.who(name).counters for name in HEROES] == [{"Gold": 7}, {"Gold": 4}, {}, {}]
    assert "a new counter" in app.type("=Renown").screen
    assert app.press("enter 2 enter").who("Ben").counters == {"Gold": 4, "Renown": 2}


@pytest.mark.parametrize("typed", ["x", "-3", "99999"])
def test_a_bad_number_makes_no_counter(app_for, typed):
    app = app_for(PARTY).type("=Gold").press("enter").type(typed).press("enter")
    assert "✗" in app.screen and app.file.read_text("utf-8") == PARTY


def test_someone_improvised_is_told_how_to_get_a_sheet(haggle):
    assert "keep (K) writes one" in haggle.type("=Gold").press("enter").screen


def test_a_talent_half_typed_in_the_strip_is_completed_and_an_unknown_one_warns(app_for):
    app = app_for(PARTY).type("t=vig").press("enter")
    assert "Instinct 5 + vigilance 0" in app.row("decides") and "⚠" not in app.screen
    assert "Nobody has the Talent “zzz”" in app.type("=zzz").press("enter").screen


def test_a_correction_makes_no_counter(app_for):
    app = app_for(PARTY, "damage Ana 1").press("L i").type("=Gold").press("enter")
    assert "cannot be done in the past" in app.screen and app.file.read_text("utf-8") == PARTY


def test_closing_the_scene_gives_the_final_score(haggle):
    log = haggle.press("f").screen.partition("End of the scene")[2].partition("╰")[0]
    assert "Negotiation: Clerk 1 · Ana 0" in log


def test_after_an_undo_the_same_keys_play_the_same_side(haggle):
    haggle.press("enter enter enter 2 enter")
    line = next(haggle.session.history()).line
    assert haggle.press("u enter enter").session.action.line == line


def test_the_write_up_is_shown_with_the_scene_s_name(haggle):
    assert "Negotiation:" in haggle.press("f L w enter").screen


@pytest.mark.parametrize("options", [(), ("--players",)])
def test_the_log_is_headed_by_the_tally_s_name_once(fursa, haggle, options):
    haggle.press("O enter 2 0 enter")
    assert fursa("log", haggle.file, *options).out.count("== Negotiation ==") == 1


@pytest.mark.parametrize(("keys", "has_dice"), [("enter enter", False), ("down enter enter", True)])
def test_the_command_offered_for_a_write_up_has_dice_as_it_has(haggle, monkeypatch, keys, has_dice):
    monkeypatch.setattr("tui.app.base.outside.is_remote", lambda: True)
    notice = plain(haggle.press(f"f L w {keys}").app.notices[-1])
    assert "fursa log" in notice and notice.endswith("--recap") != has_dice


def test_a_party_reaches_the_goal_together(fursa, haggle):
    for who in ("Ana", "Ben", "Cleo"):
        assert "Negotiation" in scores(haggle)
        haggle.command(f"oppose Clerk might by={who} total=30 def=none tally=Negotiation goal=3")
    assert scores(haggle) == {}
    assert (
        "Ana, Ben and Cleo came from behind to beat Clerk, 3 to 1."
        in fursa("log", haggle.file, "--recap").out
    )


def test_typing_experience_in_the_menu_finds_it_and_opens_no_sheet(app_for):
    app = app_for(PARTY).press("enter").type("experience")
    assert "Give experience" in app.screen and "Identity" not in app.screen


def test_a_chase_can_begin_while_someone_dead_is_selected(app_for):
    app = app_for(PARTY).command("damage Ana 99").type("pchase").press("enter down enter")
    assert "who begins?" in app.screen and not app.app.fight.controller.selected.can_act


def test_typing_experience_is_a_search_during_a_negotiation_too(haggle):
    assert "Give experience" in haggle.press("enter").type("experience").screen
