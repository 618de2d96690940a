"""The menu that Enter opens, the footer and help, which share one registry."""

from functools import partial
from math import ceil
from random import Random

import pytest
from textual.widgets import OptionList

from campaigns import library
from tests.app.rig import Rig
from tests.app.samples import TWINS


def test_a_question_s_keys_replace_the_footer(twins):
    assert twins.press("L x").screen.split("\n")[-1].strip() == "y/space yes  esc no"


def entries(app):
    rows = app.screen.split("\n")
    start = max(n for n, row in enumerate(rows) if row.startswith("╰"))
    return [" ".join(row.split()) for row in rows[start + 2 : -1]]


def test_the_menu_offers_the_likeliest_first_each_with_its_key(twins):
    assert entries(twins.press("down enter")) == [
        "a Bob attacks Bobbis",
        "n End this turn and start the next",
        "d Deal damage to Bobbis",
        "c Give a condition to Bobbis",
        "T Bobbis makes a test",
        "+ Add someone to the order, or improvise a foe",
        "e Edit Bobbis's sheet",
        "Everything else…",
    ]
    assert entries(twins.press("enter space enter"))[0].startswith("n End this turn")
    assert twins.press("enter").session.state.fight.active == "bobbis"


def test_a_key_that_is_shown_works_in_the_menu_and_another_letter_searches(twins):
    assert twins.press("enter d 3 enter").who("Bob").ticked == 3
    assert "Note:" in twins.press("enter N enter").screen
    before = twins.press("escape enter").screen
    assert twins.press("7 space").paste("next").screen == before


def test_the_rest_is_one_level_down_and_is_what_p_opens(twins):
    rest = twins.press("enter up enter").app.fight.prompt.offered
    assert {"attack", "end", "mark", "undo", "quit", "help"} <= {i.value for i in rest}
    assert twins.press("escape p").app.fight.prompt.offered == rest


@pytest.mark.parametrize("opening", [(), ("start Duel",)])
@pytest.mark.parametrize("level", ["enter", "enter up enter"])
def test_every_entry_of_the_menu_does_something(app_for, opening, level, share):
    unseen = {"quit", "editor", "copy", "write_up", "post", "dice", "odds_table", "move_up"}
    app = app_for(TWINS, "note first", *opening).press(level)
    names, head = [item.value for item in app.app.fight.prompt.offered], app.session.journal.head
    choices = app.app.fight.prompt.query_one(OptionList)
    for place, name in Random(1).sample(list(enumerate(names)), ceil(len(names) * share)):
        if name not in {*unseen, "campaigns", "undo"}:
            before = app.press("escape escape escape home").screen
            app.press(level).call(partial(setattr, choices, "highlighted", place))
            assert app.press("enter").screen != before, name
            if app.press("escape escape").session.journal.head != head:
                app.press("u")


def test_a_seat_has_the_same_menu(app_for):
    gm = app_for(library.template("grail", "en"), "start Two queens")
    east, west = Rig(gm.file, seat="east"), Rig(gm.file, seat="west")
    assert "a  Attack" not in west.press("enter").screen and "Write to the GM" in west.screen
    assert "Boudica decides → White Queen" in east.press("enter enter").screen
    watcher = Rig(gm.file, watching=True)
    assert "menu" not in watcher.screen and watcher.screen == watcher.press("enter").screen


def test_a_table_with_no_seats_sees_nothing_of_them(twins, app_for):
    assert "fights" not in twins.screen
    assert "Seats, posts" not in twins.resize(120, 80).press("?").screen
    war = app_for(library.template("grail", "en"), size=(120, 80))
    assert "Seats, posts" in war.press("?").screen


@pytest.mark.parametrize(("word", "asked"), [("experience", "Give to"), ("rest", "Heal Bob")])
def test_the_search_knows_other_words(twins, word, asked):
    assert asked in twins.type(f"p{word}").press("enter").app.fight.prompt.question.label


def test_a_refusal_names_the_key_as_it_is_bound(twins):
    assert "already running: end (f) it first" in twins.press("s").screen
    twins.call(lambda: twins.app.prefer(keys={"end": "F"}))
    assert "end (F) it first" in twins.press("s").screen
    twins.call(lambda: twins.app.prefer(keys={"end": "{"}))
    assert "end (p) it first" in twins.press("s").screen


def test_typing_narrows_the_long_list_and_plays_nothing(twins):
    assert entries(twins.press("enter up enter").type("end the f"))[0].startswith("End the fight")
    assert "Nothing matches." in twins.type("zz").screen
    assert twins.press("ctrl+u f").session.state.fight.round == 1


def test_the_players_screen_is_found_from_the_menu(twins):
    assert "fursa watch" in twins.type("pplayers' screen").press("enter").screen
    assert twins.press("enter").app.clipboard.startswith("fursa watch ")


def test_nobody_is_removed_unasked(twins):
    assert "Take Bob out" in twins.press("-").screen and twins.press("escape").who("Bob").fight_key
    assert not twins.press("- y").who("Bob").fight_key
