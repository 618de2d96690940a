"""Whatever was acknowledged is there on reopening."""

import errno
import os
import shutil
import signal
import sys
import tempfile
import tomllib
from contextlib import contextmanager
from pathlib import Path

import pytest

from benchmarks.soak import soak, soak_two_fights
from campaigns import disk
from campaigns.errors import NotSaved
from campaigns.saves.segments import RECORDS_PER_SEGMENT as FULL
from campaigns.session import Session
from engine.messages import Refusal
from engine.play.steps import Action
from tests.campaigns.support import ask, notes, play, rewrite, running, saved, standing, unix_only


def test_kills_at_random_moments_lose_nothing(tmp_path):
    results = soak(tmp_path, kills=4, seed=7)
    assert results["opened at the last reply"] + results["opened one command later"] == 4


def test_an_attack_resumes_at_its_step_after_a_kill(grail):
    with running(grail, "--step") as child:
        ask(child, "start betrayal")
        ask(child, "attack Rider")
        before = ask(child, "effort=3")["step"]
    with running(grail, "--step") as child:
        assert ask(child, "show")["step"] == before
        events = ask(child, "finish")["events"]
    assert events[: len(before["events"])] == before["events"]
    assert "pending.toml" not in saved(grail)


def test_a_first_action_resumes_with_the_same_dice(grail):
    early = Session(grail)
    step = Session(grail).advance(Action("attack Rider by=Hector").answered())
    assert early.advance(Action("attack Rider by=Hector").answered()).events == step.events
    again = Session(grail)
    again.shared.resume()
    assert again.step.events == step.events


@pytest.mark.parametrize(
    "meanwhile",
    [lambda file: play(file, "next"), lambda file: rewrite(file, '"Rider"', '"Archer"')],
)
def test_a_pending_action_is_dropped_when_things_have_changed(grail, meanwhile):
    play(grail, "start betrayal").advance(Action("attack Rider").answered())
    meanwhile(grail)
    session = Session(grail)
    session.shared.resume()
    assert session.action is None
    assert "dropped: attack Rider" in str(session.notices[0])


def test_a_new_comment_does_not_drop_a_pending_action(grail):
    play(grail, "start betrayal").advance(Action("attack Rider"))
    rewrite(grail, "# The siege", "# Tonight: the siege")
    session = Session(grail)
    session.shared.resume()
    assert session.action == Action("attack Rider")


def test_a_damaged_pending_action_is_set_aside(grail):
    session = play(grail, "start betrayal")
    (session.folder / "pending.toml").write_bytes(b"format = 1\n\xff")
    session.shared.resume()
    assert "damaged" in str(session.notices[0])
    assert (session.folder / "pending.damaged").read_bytes().endswith(b"\xff")


def test_a_save_cut_at_any_byte_of_its_last_record_opens_before_it(tmp_path):
    file = tmp_path / "cut.toml"
    file.write_text('ruleset = "loss"\n[[character]]\nname = "Io"\n')
    session = play(file, "damage Io 1")
    segment, state = session.folder / "00000001.toml", session.state
    sound = segment.stat().st_size
    session.run('condition Io "é龍 # end 0123abcd" turns=2')
    whole = segment.read_bytes()
    for size in range(sound, len(whole) - 1):
        segment.write_bytes(whole[:size])
        assert Session(file).state == state, size
    for content in (whole[:-2], whole[: sound + 3], whole[: sound + 40] + b"\0" * 99):
        segment.write_bytes(content)
        play(file, "note again")
        assert standing(file) == ["damage Io 1", "note again"]


@pytest.mark.parametrize("count", [FULL - 1, FULL, FULL + 1, 2 * FULL])
def test_play_goes_on_across_the_end_of_a_segment(loss, count):
    watcher = play(loss, "damage Anne 3", *notes(count - 1))
    session = play(loss, "damage Anne 4")
    assert watcher.refresh()
    assert watcher.state == session.state == Session(loss).state
    assert session.scene()["anne"].state.wounds == 7
    assert len(standing(loss)) == count + 1
    assert all(tomllib.loads(content.decode())["format"] == 5 for content in saved(loss).values())


def test_a_segment_with_only_its_snapshot_opens(grail):
    session = play(grail, "start betrayal", *notes(FULL - 1))
    session.advance(Action("attack Rider"))
    assert f"{FULL + 1:08}.toml" in saved(grail)
    assert Session(grail).undo().line == f"note {FULL - 2}"


def test_undo_and_redo_cross_segments_and_restarts(loss):
    session = Session(loss)
    session.reseed(1)
    states = [session.state]
    for line in ["start betrayal", *["attack Ching by=Anne", "damage Ching 1", "next"] * 12, "end"]:
        session.run(line)
        states.append(session.state)
    for state in reversed(states[:-1]):
        (session := Session(loss)).undo()
        assert session.state == state
    with pytest.raises(Refusal, match="nothing to undo"):
        session.undo()
    for state in states[1:]:
        (session := Session(loss)).redo()
        assert session.state == state
    with pytest.raises(Refusal, match="nothing to redo"):
        session.redo()


def test_a_roll_made_again_has_the_same_faces_and_ends_the_redo(loss):
    first = play(loss).run("roll 20d100")
    Session(loss).undo()
    assert Session(loss).run("roll 20d100").events == first.events
    with pytest.raises(Refusal, match="nothing to redo"):
        Session(loss).redo()


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux to limit a process")
@pytest.mark.parametrize("count", [0, 1, FULL])
def test_a_full_disk_refuses_until_there_is_room(loss, count):
    import resource

    play(loss, *notes(count))
    with running(loss) as child:
        ask(child, "show")
        room = 60 + (len(saved(loss)["00000001.toml"]) if count == 1 else 0)
        usual = resource.prlimit(child.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(child.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
        before, reply = saved(loss), ask(child, "damage Anne 3")
        assert "NOT SAVED" in reply["error"]
        assert reply["state"]["characters"]["Anne"]["wounds"] == 0
        assert saved(loss) == before
        resource.prlimit(child.pid, resource.RLIMIT_FSIZE, usual)
        assert ask(child, "damage Anne 2")["state"]["characters"]["Anne"]["wounds"] == 2
    assert standing(loss) == [*notes(count), "damage Anne 2"]


@contextmanager
def read_only(*paths):
    """Permissions do not stop root, who steps down for the time being."""
    user = os.geteuid()
    for path in paths:
        path.chmod(0o555)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        for path in paths:
            path.chmod(0o755)


@pytest.mark.parametrize("played", [[], ["note 0"]])
@unix_only
def test_a_read_only_folder_refuses_until_it_is_writable(loss, played):
    play(loss, "damage Anne 1")  # so that every import is done while it still can be
    with tempfile.TemporaryDirectory() as folder:
        file = Path(shutil.copy(loss, folder))
        session = play(file, *played)
        with read_only(file.parent, *file.parent.rglob("*")):
            assert standing(file) == played
            with pytest.raises(NotSaved, match=r"NOT SAVED.*Permission denied"):
                session.run("damage Anne 3")
        session.run("damage Anne 2")
        assert standing(file) == [*played, "damage Anne 2"]


@unix_only
def test_a_frozen_terminal_neither_blocks_nor_overwrites(loss):
    with running(loss) as frozen:
        ask(frozen, "damage Anne 1")
        frozen.send_signal(signal.SIGSTOP)
        play(loss, "damage Anne 2", *notes(FULL))
        frozen.send_signal(signal.SIGCONT)
        assert ask(frozen, "damage Anne 4")["state"]["characters"]["Anne"]["wounds"] == 7
    assert standing(loss) == ["damage Anne 1", "damage Anne 2", *notes(FULL), "damage Anne 4"]


def test_two_terminals_at_full_speed_keep_every_command(loss):
    with running(loss) as one, running(loss) as other:
        for child in (one, other):
            ask(child, "show")
        for child in (one, other):
            child.stdin.write("damage Ching 1\n" * 40)
            child.stdin.close()
        assert [child.stdout.read().count('"ok": true') for child in (one, other)] == [40, 40]
    assert Session(loss).scene()["chingshih"].state.wounds == 80


def test_a_lock_that_is_never_released_is_a_refusal(loss, monkeypatch):
    monkeypatch.setattr(disk, "_LOCK_TIMEOUT", 0.01)
    session = Session(loss)
    with disk.writing(session.folder), pytest.raises(NotSaved, match="another Fursa froze"):
        session.run("note 0")
    session.run("note 1")
    assert standing(loss) == ["note 1"]


def test_an_answer_to_a_step_that_another_terminal_overtook_is_refused(grail):
    session = play(grail, "start betrayal")
    session.advance(Action("attack Rider"))
    play(grail, "next")
    with pytest.raises(Refusal, match="dropped: attack Rider"):
        session.finish(session.action)
    assert standing(grail) == ["start betrayal", "next"]


def test_a_save_whose_line_ends_were_changed_still_opens(loss):
    rewrite(play(loss, "damage Anne 3").folder / "00000001.toml", "\n", "\r\n")
    play(loss, "note 0")
    assert standing(loss) == ["damage Anne 3", "note 0"]


def test_a_volume_that_cannot_sync_still_saves(grail, monkeypatch):
    def unsupported(_descriptor):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("os.fsync", unsupported)
    play(grail, "note kept")
    assert standing(grail) == ["note kept"]


def test_two_writers_in_two_fights_lose_nothing_when_killed(tmp_path):
    assert soak_two_fights(tmp_path, kills=2, seed=1).total() >= 4  # a reply each time, at least
