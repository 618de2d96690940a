"""A table whose players roll their own dice (T15)."""

import pytest

from engine.dice.throwing import Pool
from engine.model.events import Term
from engine.play.steps import Roll
from tests.app.rig import Rig
from tests.app.samples import PARTY, REAL_DICE, THUG, TWINS
from tui.wording import prompts
from tui.wording.text import plain


@pytest.fixture
def app(app_for):
    opening = ("add Ana init=9", "add Ogre score=1 init=1", "start", "set Ana fursa 2")
    return app_for(PARTY + THUG + REAL_DICE, *opening, "condition Ogre Slow mod=-99")


def test_a_hero_s_attack_is_one_key_and_each_number_with_its_enter(app):
    app.press("a 2 1 enter 7 enter")
    assert (app.session.action, app.who("Ogre").ticked) == (None, 7)


@pytest.mark.parametrize("keys", ["a enter", "a space", "a escape enter", "a escape space", "a t"])
def test_enter_and_space_both_ask_and_roll_nothing(app, keys):
    assert "Ana · Attack total:" in app.press(keys).screen
    assert not app.session.action.answers
    assert "Attack   1d10 [" in app.press("enter").screen  # a second Enter means it


def test_a_fursa_and_an_exploit_are_one_key_each_and_keep_what_is_typed(app):
    assert "f +1 Fursa  e +1 Exploit" in app.press("a").screen
    assert app.press("2 f e 5").session.action.draft == {"fursa": 1, "exploits": 1}
    assert "25 (announced) against 20" in app.press("enter").screen
    assert app.press("f").session.action and "Type the total" in app.screen


def test_a_key_goes_back_to_none_after_the_most(app):
    assert app.press("a f f f").session.action.draft == {"fursa": 0}


def test_an_exploit_is_cancelled_by_one_key(app):
    app.press("n a 2 t 4 0 enter")
    assert app.press("c").session.action.draft == {"def.cancel": 1}
    assert "against 20" in app.press("2 0 enter").row("Parry ")
    assert (app.session.action, app.who("Ana").state.fursa) == (None, 0)  # one had lapsed


def test_the_odds_fold_while_a_total_is_asked(app):
    assert "fells" in app.press("a").row("hits")
    assert "fells" not in app.press("escape").row("hits")


def test_the_arrows_the_faces_and_u_still_work_from_the_field(app):
    app.command("add Thug init=0").press("2 a down")
    assert app.session.action.line == "attack Thug" and "Attack total:" in app.screen
    assert "1d10 [6]" in app.press("d 6 enter").screen
    assert app.press("u a u").session.action is None


def test_a_bad_total_changes_nothing(app):
    before = app.press("a").session.action
    assert "✗" in app.press("- enter").screen and app.session.action == before


@pytest.mark.parametrize(("total", "warns"), [("180", True), ("21", False)])
def test_an_unlikely_total_is_played_with_a_warning(app, total, warns):
    assert ("unlikely total" in app.press("a").type(total).press("enter").screen) == warns
    assert app.session.action.answers[0].total == int(total)


def test_digits_correct_a_total_as_they_gave_it(app):
    app.press("a 2 1 enter 7 enter L e 1 9 enter")
    assert "19 (announced) against 15" in app.screen


def test_escape_forgets_a_half_typed_total(app):
    assert app.press("a 1 9 escape enter 1 9 enter").session.action.answers[0].total == 19


def test_a_digit_that_no_option_takes_begins_the_total(app):
    assert app.press("t escape 1 9 enter").row("(announced)").startswith("Test 19")


def test_a_summed_damage_roll_keeps_the_armour_apart():
    terms = Term("weapon", 5), Term("bonus", 1), Term("armour", -3)
    roll = Roll("ana", "damage", (Pool(2, 10),), terms)
    assert plain(prompts.roll_text(roll, summed=True)) == "Damage 2d10+6 − Armour 3"


def test_a_miss_corrected_to_a_hit_asks_the_player_for_the_damage(app):
    app.press("a 1 enter L e t 2 2 enter")
    assert "Replace" not in app.screen and "Damage" in app.row("Ana rolls")
    assert app.press("t 7 enter y").who("Ogre").ticked == 7


def test_the_strip_says_why_a_shooter_is_down_to_bare_hands(app_for):
    bow = 'weapons = [{ name = "Bow", talent = "archery", damage = 2, shots = 1 }]'
    archer = f'\n[[character]]\nname = "Tell"\n{bow}\n'
    app = app_for(PARTY + archer, "add Tell init=9", "add Ana init=1", "start")
    assert "reloading" not in app.press("a").screen
    assert "Bow needs reloading" in app.press("space a").screen


@pytest.mark.parametrize(("foe", "stops"), [("Bobbis", True), ("Pirate", False)])
def test_a_called_total_stops_for_a_foe_who_holds_a_fursa_minions_aside(app_for, foe, stops):
    app = app_for(TWINS + REAL_DICE, "add Bob init=9", f"add {foe} init=1", "start")
    app.command(f"set {foe} fursa 2").press("a 2 5 enter")
    step = app.session.step
    assert bool(step and step.decider == foe.lower()) == stops
    if stops:
        assert app.press("f").session.action.draft == {"def.fursa": 1}
        assert app.press("d 9 enter").who(foe).state.fursa == 1


def test_e_and_f_count_up_for_the_gm_s_characters_too(twins):
    twins.command("set Bob fursa 1").press("a e e f")
    assert twins.session.action.draft.items() >= {"exploits": 2, "fursa": 1}.items()


def test_the_players_screen_says_who_must_roll_what_against_what(app_for):
    app = app_for(TWINS + REAL_DICE, "start Duel").press("a e")
    screen = Rig(app.file, watching=True, size=(120, 36)).screen
    assert "Bob must roll: Attack 1d10 + Might 10 + Melee 9 against 20 (15 + Exploits 5)" in screen
