"""Saves of format 1 open for ever. If this fails, mend the code: never the fixtures."""

import shutil
from typing import get_args

import msgspec
import pytest

from campaigns.saves.records import Move, Redo, Seed, Undo
from campaigns.session import Session
from engine.model.events import (
    Amended,
    Event,
    Failed,
    Posted,
    Shifted,
    Struck,
    Triggered,
    Unmasked,
    Won,
)
from engine.model.state import Condition, Fight, Origin
from tests.campaigns.support import FIXTURES, saved
from tests.campaigns.test_format_3 import NEW_IN_FORMAT_3
from tests.campaigns.test_format_4 import NEW_IN_FORMAT_4

SHARED_MARKS = {
    *("origin", "seat", "fursa", "conditions", "acted", "delayed", "studied", "side", "hidden"),
    "changes",
}
MARKS = {
    "grail": SHARED_MARKS
    | {
        "lost",
        "used",
        "luck_used",
        "seals_spent",
        "edge",
        "exhausted",
        "phase",
        "master",
        "adrift",
    },
    "loss": SHARED_MARKS | {"wounds"},
}


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(FIXTURES / "format-1", tmp_path / "old")


@pytest.mark.parametrize("game", MARKS)
def test_every_event_and_mark_is_read(fursa, old, game):
    file = old / f"{game}.toml"
    journal = Session(file).journal
    records = [journal.record(revision + 1) for revision in range(journal.revision)]
    assert sorted(saved(file)) == ["00000001.toml", "00000033.toml", "pending.toml"]
    assert set(map(type, records)) == {Move, Undo, Redo, Seed}
    unused = (
        set(get_args(Event))
        - {Struck, Amended, Shifted, Triggered, Posted, Unmasked, Failed, Won}
        - NEW_IN_FORMAT_3
        - NEW_IN_FORMAT_4
        - {type(event) for r in records if isinstance(r, Move) for event in r.events}
    )
    assert [kind.__name__ for kind in unused] == (["Graded"] if game == "loss" else [])
    marks = [msgspec.to_builtins(each) for r in records for each in r.after.characters.values()]
    assert {field for each in marks for field in each} - {"status"} == MARKS[game]
    assert fursa("check", file).status == 0


def test_the_grail_state(old):
    scene = Session(old / "grail.toml").scene()
    hector, rider = scene["hector"], scene["penthesilee"]
    assert scene.fight == Fight(1, "penthesilee", "Betrayal at the gate", "Troy")
    assert scene.order == ("hector", "penthesilee", "hoplite1", "ines", "dolon", "twin")
    assert (hector.stat("endurance"), hector.stat("reserves"), hector.state.edge) == (13, 10, 6)
    assert (hector.uses_left(hector.sheet.phantasm), hector.state.luck_used) == (0, 1)
    assert rider.state.conditions == (Condition("dazed", 2, mod=-1, counting=True),)
    assert rider.adrift and rider.state.studied and rider.state.master == "ines"
    assert scene["ines"].seals == 2 and scene["ines"].exhausted
    assert scene["twin"].sheet.armour == 4 and scene["twin"].away
    assert scene["dolon"].state.delayed and not scene["dolon"].hidden
    assert scene["scout"].hidden and scene["scout"].side == "neutral"


def test_the_loss_state(old):
    scene = Session(old / "loss.toml").scene()
    assert scene.fight == Fight(1, "chingshih", "Betrayal at the ford", "The ford")
    assert scene.order[2:] == ("deckhand3", "deckhand1", "deckhand2", "dolon", "twin")
    assert [scene[key].ticked for key in ("anne", "dolon", "deckhand1")] == [3, 7, 10]
    assert scene["deckhand1"].status == "down"
    assert scene["deckhand3"].state.origin == Origin("Deckhand 3", like="deckhand", number=3)


@pytest.mark.parametrize(
    ("game", "roll"),
    [
        ("grail", "2d6 [3 5] + Intelligence 61 − dazed 1 = 68 · gap 132 · Grade 4 to Hector"),
        ("loss", "1d10 [10! 3] + Might 8 + Melee 7 + Fursa 5 = 33 against 20"),
    ],
)
def test_the_log(fursa, old, game, roll):
    log = fursa("log", old / f"{game}.toml").out
    assert roll in log and "Première séance : « 龍 » [b]" in log
    assert log.count("taken back") == 1 and "undone last" not in log
    public = fursa("log", old / f"{game}.toml", "--players").out
    assert "The Wolf is hit" in public and "Scout" not in public


@pytest.mark.parametrize("game", MARKS)
def test_undo_to_the_beginning_and_redo_to_the_end(old, game):
    session = Session(old / f"{game}.toml")
    state, lines = session.state, [record.line for record in session.journal.history()]
    assert [session.undo().line for _ in lines] == lines
    assert (session.state.order, session.state.characters, session.state.fight) == ((), {}, Fight())
    assert [session.redo().line for _ in lines] == lines[::-1]
    assert Session(session.file).state == state
    assert session.redo().line == "note undone last"


@pytest.mark.parametrize(("game", "faces"), [("grail", (6, 5)), ("loss", (9,))])
def test_the_pending_attack_resumes(old, game, faces):
    session = Session(old / f"{game}.toml")
    session.shared.resume()
    assert session.step.events[0].exploits == 1
    assert session.step.events[1].dice[0].faces == faces
    assert session.step.roll.purpose == "dodge"
    assert session.finish(session.action).line.startswith("attack Dolon")


@pytest.mark.parametrize("game", MARKS)
def test_play_goes_on_in_a_new_segment_of_format_5_and_leaves_the_old_ones_alone(fursa, old, game):
    file = old / f"{game}.toml"
    before, log = saved(file), fursa("log", file).out
    assert log.endswith("Dolon must now choose a defence.\n")
    log = log.rpartition("\nDolon")[0]
    session = Session(file)
    session.shared.resume()
    session.finish(session.action)
    session.run("note later")
    after = saved(file)
    assert all(after[name] == before[name] for name in before if name != "pending.toml")
    assert after[max(after)].startswith(b"format = 5")
    assert fursa("log", file).out.startswith(log) and fursa("check", file).status == 0
    assert fursa("run", file, typed=["strike 2"]).status == 0
    assert "older Fursa" in fursa("run", file, typed=["strike 2"]).err
