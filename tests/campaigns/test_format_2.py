"""Saves of format 2 open for ever. If this fails, mend the code: never the fixtures."""

import shutil

import msgspec
import pytest

from campaigns import amending
from campaigns.saves import segments
from campaigns.saves.records import Amendment, Move
from campaigns.session import Session
from engine.model import events as e
from engine.model.state import Condition, Fight, Origin
from tests.campaigns.support import FIXTURES, saved

# What format 1 had not, which its own fixtures cover.
EVENTS = {
    "grail": {e.Struck, e.Amended, e.Shifted, e.Triggered, e.Posted, e.Unmasked, e.Failed},
    "loss": {e.Amended, e.Shifted, e.Posted, e.Failed},
}
MARKS = {
    "grail": {"began", "ended", "bystander", "alias", "unmasked", "lurking", "spent"},
    "loss": {"distress", "inspired", "fired"},
}


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(FIXTURES / "format-2", tmp_path / "old")


def test_each_format_has_its_fixtures():
    kept = sorted(folder.name for folder in FIXTURES.glob("format-*"))
    assert kept == [f"format-{n + 1}" for n in range(segments.FORMAT)]


@pytest.mark.parametrize("game", MARKS)
def test_every_new_event_and_mark_is_read(fursa, old, game):
    journal = Session(old / f"{game}.toml").journal
    read = [journal.record(revision + 1) for revision in range(journal.revision)]
    assert Amendment in map(type, read) and any(type(r) is Move and r.target for r in read)
    assert {type(event) for record in read for event in getattr(record, "events", ())} >= EVENTS[
        game
    ]
    marks = [msgspec.to_builtins(each) for r in read for each in r.after.characters.values()]
    assert {field for each in marks for field in each} >= MARKS[game]
    assert fursa("check", old / f"{game}.toml").status == 0


def test_the_grail_state(old):
    scene = Session(old / "grail.toml").scene()
    hector, rider, dolon = scene["hector"], scene["penthesilee"], scene["dolonoftroy"]
    waiting = ("dolonoftroy", "pedlar", "ines", "raven1", "raven2")
    assert scene.fight == Fight(1, "penthesilee", "Betrayal at the gate", "Troy", waiting)
    assert (hector.stat("endurance"), hector.alias) == (3, "Spearman")
    assert (hector.counters, hector.uses_left(hector.sheet.skills[0])) == ({"Javelins": 2}, 0)
    assert hector.state.conditions == (Condition("Warded", 2, armour=4, heals="1d2"),)
    assert rider.state.conditions == (Condition("Gashed", 3, True, hurts=1, unhealable=True),)
    assert (rider.stat("endurance"), rider.alias) == (13, "")
    pinned = Condition("pinned", until="ines", mod=-2, on=("attack",), damage=-1)
    assert (dolon.stat("endurance"), dolon.hidden, dolon.state.conditions) == (8, True, (pinned,))
    assert scene["raven2"].state.origin == Origin("Raven 2", "raven", 0, 2, True, "east")


def test_the_loss_state(old):
    scene = Session(old / "loss.toml").scene()
    anne = scene["anne"].summary()
    assert (anne["wounds"], anne["distress"], anne["shots"]) == (0, 9, {"pistol": 1})
    assert anne["inspirations"] == {"courage": 0}
    assert scene.order == ("anne", "chingshih", "pedlar", "deckhand1", "deckhand2")
    assert scene["chingshih"].ticked == 11


def test_a_rename_and_a_secret_are_in_the_save(old):
    file = old / "grail.toml"
    file.write_bytes(file.read_bytes().replace(b'was = "Dolon"', b""))
    assert Session(file).scene()["dolonoftroy"].stat("endurance") == 8
    assert Session(file).state.secrets["Hector"] == "Spearman"


def test_the_log(fursa, old):
    log = fursa("log", old / "grail.toml").out
    assert "3d6 [6 5 4] + Melee 16 + Cursed spear 1 = 32" in log and "« 龍 » [b]" in log
    assert "Struck out: damage Hector 2" in log and "Hector stays up, thanks to Last stand" in log
    assert "played again" in log and "taken back" not in log and "undone last" not in log
    rival = fursa("log", old / "grail.toml", "--as", "west").out
    assert "Spearman must now choose a defence" in rival and "Hector" not in rival


@pytest.mark.parametrize("game", MARKS)
def test_undo_to_the_beginning_and_redo_to_the_end(old, game):
    session = Session(old / f"{game}.toml")
    state, undone = session.state, 0
    while session.journal.head:
        session.undo()
        undone += 1
    assert (session.state.order, session.state.characters, session.state.fight) == ((), {}, Fight())
    for _ in range(undone):
        session.redo()
    assert Session(session.file).state == state


def test_the_past_is_replayed_on_its_saved_choices_and_dice(fursa, old):
    session = Session(old / "grail.toml")
    back = next(n for n, record in amending.numbered(session) if "Javelins" in record.line)
    typed = ["cancel", f"amend {back} set Hector Javelins -2"]
    assert fursa("run", session.file, typed=typed).status == 0
    now = Session(session.file).scene()
    assert now["hector"].counters == {"Javelins": 1}
    assert (now["hector"].stat("reserves"), now["penthesilee"].stat("endurance")) == (11, 13)


@pytest.mark.parametrize(
    ("game", "faces", "defence"), [("grail", (2, 3, 4), "guard"), ("loss", (9,), "parry")]
)
def test_the_pending_attack_resumes_and_play_goes_on(fursa, old, game, faces, defence):
    session, before = Session(old / f"{game}.toml"), saved(old / f"{game}.toml")
    session.shared.resume()
    assert session.step.events[-1 if game == "grail" else -2].dice[0].faces == faces
    assert session.step.roll.purpose == defence
    assert session.finish(session.action).line.startswith("attack")
    del before["pending.toml"]
    assert all(saved(session.file)[name].startswith(kept) for name, kept in before.items())
    assert fursa("check", session.file).status == 0
