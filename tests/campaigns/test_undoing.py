"""Undo is one plan, and costs what it changes (T17)."""

from functools import partial

import pytest

from campaigns import amending
from campaigns.amending import Correction
from campaigns.saves import segments
from campaigns.session import Session
from campaigns.undoing import plan_undo
from engine.messages import MovedOn, Refusal
from tests import pairs
from tests.campaigns.support import play, saved, standing
from tests.pairs import endurance, fight
from tui.viewers.seat import Seat

# 30 against 20 is Grade 4, whose bonus of 3 doubles: 12 + 14 + 6 against 2 + 20 is 10 damage.
BLOW = "attack Turnus def=parry total=30 def.total=20 take=endurance dice=6,6,1,1"


@pytest.fixture
def war(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)
    return pairs.write(tmp_path / "war.toml")


def test_going_back_to_a_command_takes_only_its_own_fight_s_moves(war):
    main = play(war, "damage Ogre 1", "damage Ogre 2", "damage Ogre 3", "damage Medea 4")
    fight(war, "Dock", "Camilla", "Turnus")
    main.refresh()
    _last, third, *_older = main.history()
    plan = main.apply(partial(plan_undo, back_to=third))
    assert [move.line for move in plan.moves] == ["damage Ogre 3", "damage Medea 4"]
    assert (endurance(war, "Ogre"), endurance(war, "Medea")) == (17, 20)
    assert Session(war, "Dock").state.fight.round == 1
    main.redo()
    assert (endurance(war, "Ogre"), endurance(war, "Medea")) == (14, 16)


def test_undoing_a_day_does_not_play_another_fight_again_on_new_sheets(fursa, war):
    play(war, "day")
    fight(war, "Dock", "Camilla", "Turnus").run(BLOW)
    pairs.write(war, weapon=7)
    assert fursa("run", war, typed=["undo"]).out == "Undone: Day 2\n"
    assert endurance(war, "Turnus") == 10


def test_an_undo_says_what_it_changes_in_another_fight(fursa, war):
    play(war, "set Camilla strength 16")
    fight(war, "Dock", "Camilla", "Turnus").run(BLOW)
    assert fursa("run", war, typed=["undo"]).out.splitlines()[1:] == [
        "Camilla: Strength 16 → 14",
        "Turnus: Endurance 8 → 10",
        "Goes differently: Camilla attacks Turnus · Melee",
    ]


def test_a_plan_that_was_shown_is_saved_only_if_it_still_does_the_same(war):
    main, dock = play(war, "damage Turnus 4"), fight(war, "Dock", "Camilla")
    shown = main.plan(plan_undo)
    dock.run("next")
    main.apply(plan_undo, shown)
    main.redo()
    shown = main.plan(plan_undo)
    dock.run("damage Turnus 1")
    with pytest.raises(MovedOn):
        main.apply(plan_undo, shown)
    assert endurance(war, "Turnus") == 15


def test_a_message_has_no_number_and_outlasts_undo_and_redo(war):
    gm, seat = play(war, "damage Ogre 1", "damage Ogre 2"), Seat(Session(war), "east")
    for move in (gm.undo, gm.undo, gm.redo, gm.redo):
        seat.run("tell gm Hello", stepping=False)
        assert move().line.startswith("damage")
    seat.run("tell gm Hello", stepping=False)
    gm.amend(2, None)
    assert endurance(war, "Ogre") == 18
    assert standing(war).count("tell east=gm Hello") == 5


def test_a_correction_is_undone_from_behind_another_fight_s_moves(war):
    main, dock = play(war, "damage Ogre 1", "damage Ogre 2"), fight(war, "Dock", "Camilla")
    lines = ["damage Ogre 1", "damage Ogre 2"]
    for correction in (Correction(2), Correction(1, amending.Action("damage Ogre 9"), True)):
        main.correct(correction)
        dock.run("next")
        main.undo()
        assert (endurance(war, "Ogre"), standing(war)[:2]) == (17, lines)


@pytest.mark.parametrize("going_back", ["undo", "strike 1", "amend 1 damage Ogre 5"])
def test_going_back_in_an_idle_fight_reads_and_saves_little(fursa, war, monkeypatch, going_back):
    play(war, "damage Ogre 1")
    dock = fight(war, "Dock", "Camilla", "Turnus")
    for _ in range(300):
        dock.run("next")
    size, decoded, decode = sum(map(len, saved(war).values())), [], segments.tables_of
    monkeypatch.setattr(segments, "tables_of", lambda *args: decoded.append(args) or decode(*args))
    assert fursa("run", war, typed=[going_back]).status == 0
    assert sum(map(len, saved(war).values())) - size < 3_000
    assert len(decoded) < 2 * segments.RECORDS_PER_SEGMENT
    assert Session(war, "Dock").state.fight.round == 151


def test_a_correction_names_the_set_that_hides_it(fursa, war):
    play(war, "damage Ogre 5", "set Ogre endurance 9")
    out = fursa("run", war, typed=["strike 2"]).out
    assert "sets this by hand, and still does: set Ogre endurance 9" in out


def test_a_later_move_that_cannot_be_played_is_named_or_struck_too(fursa, war):
    session = play(war, "condition Ogre Wet", "note Rain", "cure Ogre Wet")
    assert "begin with `strike 1`" in fursa("run", war, typed=["strike 3"]).err
    session.apply(partial(amending.plan, correction=Correction(3), strikes=True))
    assert [record.line for _n, record in amending.numbered(session)] == ["note Rain"]


@pytest.mark.parametrize("line", ["insert 1 post", "amend 1 post", "insert 1 tell east=gm Hi"])
def test_a_post_cannot_be_put_into_the_past(fursa, war, line):
    reply = fursa("run", war, typed=["damage Ogre 1", line, "post", "fight"])
    assert "cannot be put into the past" in reply.err and reply.status == 1


def test_a_turn_that_is_amended_to_itself_stays_where_it_was(war):
    dock = fight(war, "Dock", "Camilla", "Turnus")
    dock.run("next"), dock.run("next"), dock.amend(2, None), dock.amend(1, "next")
    assert (dock.state.fight.round, dock.state.fight.active) == (2, "camilla")


def test_nothing_is_left_to_undo_once_all_is_taken_back(war):
    main = play(war, "damage Ogre 1")
    fight(war, "Dock", "Camilla")
    main.undo()
    with pytest.raises(Refusal, match="nothing to undo"):
        main.undo()


def test_a_fight_in_which_all_was_struck_out_keeps_its_log_and_comes_back(tmp_path):
    session = Session(pairs.write(tmp_path / "war.toml"), "Dock")
    session.run("add Camilla init=1"), session.amend(1)
    assert len(list(session.history())) == 1
    session.undo()
    assert session.state.order == ("camilla",)
