"""Files as a year of use treats them: renamed, reverted, synced, checked out and moved."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from campaigns import disk
from campaigns.errors import Damaged, NotSaved
from campaigns.file import editing
from campaigns.session import Session
from engine.messages import Refusal
from engine.play.steps import Action
from tests.app.samples import WAR
from tests.campaigns.support import ROOT, notes, play, rewrite, standing, unix_only
from tui.players import write_ups

RENAMED = WAR.replace('name = "Oskar"\nkind', 'name = "Ivar"\nwas = ["Oskar"]\nkind')
WITHOUT_WAS = WAR.replace('"Oskar"', '"Ivar"')
WITH_A_NEW_OSKAR = WITHOUT_WAS + '[[character]]\nname = "Oskar"\n'


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "war.toml").write_text(WAR, encoding="utf-8")
    return file


def lost(session, name):
    return session.scene().find(name).state.lost.get("endurance", 0)


@pytest.mark.parametrize(
    ("text", "name"), [(WAR, "Oskar"), (WITHOUT_WAS, "Ivar"), (WITH_A_NEW_OSKAR, "Ivar")]
)
def test_play_under_a_new_name_survives_the_next_edit(fursa, file, text, name):
    play(file, "start Quay", "damage Oskar 4")
    file.write_text(RENAMED, encoding="utf-8")
    play(file, "next", "next", "heal Ivar 1")
    file.write_text(text, encoding="utf-8")
    session = Session(file)
    assert (session.scene().active.name, lost(session, name), session.notices) == (name, 3, [])
    assert session.run("next") and session.scene().active.name == "Noor"
    assert f"{name} takes 4 damage" in fursa("log", file).out
    assert [session.undo() and lost(session, name) for _ in range(5)] == [3, 4, 4, 4, 0]


def test_whoever_takes_a_name_that_was_left_has_wounds_of_his_own(file):
    play(file, "damage Oskar 4")
    file.write_text(RENAMED, encoding="utf-8")
    play(file, "note renamed")
    file.write_text(WITHOUT_WAS, encoding="utf-8")
    play(file, "add Oskar score=9 init=1", "damage Oskar 1", "keep Oskar", *notes(32))
    assert [lost(Session(file), name) for name in ("Ivar", "Oskar")] == [4, 1]


def cast_file(cast):
    sheets = (
        f'[[character]]\nname = "{names[-1]}"\nwas = {names[:-1] if listed else []}\n'
        f'notes = "{who}"\nstats = {{ endurance = 900 }}\n'
        for who, (names, listed) in cast.items()
    )
    return 'ruleset = "grail"\n' + "".join(sheets)


@pytest.mark.seeds(2, 6)
def test_play_mixed_with_edits_reverts_and_renames_loses_no_wound(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)
    dice, file = random.Random(seed), tmp_path / "year.toml"
    cast = {who: ([f"Name{who}0"], False) for who in "ABCD"}
    versions, wounds = [cast], [dict.fromkeys(cast, 0)]
    file.write_text(cast_file(cast), encoding="utf-8")
    session = play(file, "add all", "start")
    for step in range(1, 160):
        luck, who = dice.random(), dice.choice("ABCD")
        if luck < 0.35:
            cast = dict(cast)
            if luck < 0.12 and who in cast:
                cast[who] = ([*cast[who][0], f"Name{who}{step}"], True)
            elif luck < 0.18 and who in cast:
                cast[who] = (cast[who][0], False)
            elif luck < 0.22 and len(cast) > 1:
                cast.pop(who, None)
            else:
                cast = dice.choice(versions)
            versions.append(cast)
            file.write_text(cast_file(cast) + "#" * step, encoding="utf-8")
        elif luck < 0.42:
            file = file.rename(file.with_name(f"year-{step}.toml"))
            session.folder.rename(file.with_suffix(".play"))
        session = Session(file) if 0.3 < luck < 0.5 else session
        session.refresh()
        if luck > 0.9 and len(wounds) > 1 and session.undo():
            wounds.pop()
            continue
        # Something is played under every version: a name never seen cannot be known again.
        hurt = who in cast and luck > 0.5
        others = ["next", "next", "end", "start", "add all", f"add Name{who} count=1", "remove all"]
        line = f"damage {cast[who][0][-1]} +1" if hurt else dice.choice(others)
        try:
            session.run(line)
        except Refusal:
            assert not hurt
            session.run("note nothing")
        wounds.append(wounds[-1] | {who: wounds[-1][who] + hurt})
        for each, (names, _listed) in cast.items():
            assert lost(session, names[-1]) == wounds[-1][each]
    assert Session(file).state == session.state
    for players in (False, True):
        assert list(
            write_ups.write_up(session, session.journal.oldest_first(), "" if players else None)
        )


@pytest.fixture
def forked(file, tmp_path):
    """Two machines, which share their first 40 commands and then go on apart."""
    play(file, *notes(40))
    other = (
        shutil.copytree(tmp_path, tmp_path / "other", ignore=shutil.ignore_patterns("other"))
        / file.name
    )
    play(file, *["note here"] * 60)
    play(other, *["note there"] * 60)
    return file.with_suffix(".play"), other.with_suffix(".play")


@pytest.mark.parametrize("name", ["00000033.toml", "00000065.toml", "00000097.toml"])
def test_a_segment_from_another_machine_is_found_and_joins_no_log(fursa, file, forked, name):
    shutil.copy(forked[1] / name, forked[0])
    assert "not the part that the rest of the save went on from" in fursa("check", file).out
    with pytest.raises(Damaged):
        standing(file)


@pytest.mark.parametrize("name", ["00000001.toml", "00000033.toml", "00000065.toml"])
def test_a_missing_segment_is_named_and_a_repair_leaves_a_gap(fursa, file, forked, name):
    (forked[0] / name).unlink()
    assert f"{name}: This part of the save is missing" in fursa("check", file).out
    assert fursa("log", file).status == 2
    fursa("repair", file)
    assert fursa("check", file).status == 0 and len(standing(file)) == 100 - 32


def test_a_repair_sets_the_other_machine_s_segment_aside(fursa, file, forked):
    shutil.copy(forked[1] / "00000033.toml", forked[0])
    fursa("repair", file)
    assert fursa("check", file).status == 0 and "note there" not in standing(file)
    assert (forked[0] / "set-aside-1" / "00000033.toml").exists()


@pytest.mark.parametrize(
    "name",
    [
        "war.play/00000001 (Ana's conflicted copy 2026-03-01).toml",
        "war.play/00000001.sync-conflict-20260301-ABC.toml",
        "war.play/00000001 2.toml",
        "war.play/00000001-LAPTOP.toml",
        "war (copie en conflit).toml",
    ],
)
def test_a_conflict_copy_is_pointed_out(fursa, file, name):
    play(file, "note 0")
    (file.parent / name).touch()
    assert "conflict copy" in fursa("check", file).out
    assert "conflict copy" in fursa("run", file).err


def test_nothing_is_called_saved_once_the_campaign_has_been_moved(file):
    session = play(file, "note 0")
    file.rename(file.with_name("new.toml"))
    moved = session.folder.rename(file.with_name("new.play"))
    with pytest.raises(NotSaved, match="was moved or deleted"):
        session.run("note 1")
    assert not session.folder.exists()
    moved.rename(session.folder)
    file.with_name("new.toml").rename(file)
    session.run("note 2")
    assert standing(file) == ["note 0", "note 2"]


def test_two_terminals_follow_one_open_action(file):
    first = play(file, "start Quay")
    first.advance(Action("attack Penthesilea"))
    second = Session(file)
    second.shared.resume()
    second.advance(second.action.answered((6, 5)))
    with pytest.raises(Refusal, match="answered this step first"):
        first.advance(first.action.answered((1, 1)))
    assert first.action == second.action and first.step.events[-1].total == 27
    second.shared.cancel()
    assert first.refresh() and first.action is None


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no such device here")
def test_a_full_disk_under_the_log_is_no_crash(file):
    play(file, "note 0")
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "tui", "log", file],
            stdout=full,
            stderr=subprocess.PIPE,
            cwd=ROOT,
            text=True,
        )
    assert (done.returncode, done.stderr) == (
        1,
        "The output could not be written: No space left on device.\n",
    )


def test_on_windows_a_file_that_a_reader_holds_is_replaced_once_he_lets_go(tmp_path, monkeypatch):
    real, refusals = Path.replace, iter(range(3))

    def held(draft, path):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        return real(draft, path)

    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        patch.setattr(Path, "replace", held)
        disk.replace_file(tmp_path / "held", b"new")
    assert (tmp_path / "held").read_bytes() == b"new"


@unix_only
def test_on_macos_a_write_is_pushed_to_the_drive(tmp_path, monkeypatch):
    asked = []
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "darwin")
        patch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
        patch.setattr("fcntl.fcntl", lambda _descriptor, order: asked.append(order))
        disk.replace_file(tmp_path / "file", b"new")
        disk.append_at(tmp_path / "file", 3, b"er")
    assert asked == [51, 51, 51]  # the file, its folder, and the file again


def test_an_inline_table_may_run_over_several_lines_and_a_form_keeps_it_so(file):
    spread = 'stats = {\n    endurance = "E",  # frail\n    reserves = 9,\n}'
    rewrite(file, 'stats = { endurance = "E", reserves = 9 }', spread)
    old = editing.entry(Session(file).source, "character", "Noor")
    editing.change(file, "character", old, old | {"stats": {"endurance": "E", "reserves": 7}})
    assert spread.replace("9", "7") in file.read_text("utf-8")
    old = editing.entry(Session(file).source, "character", "Noor")
    editing.change(file, "character", old, old | {"stats": {"endurance": "E", "luck": 3}})
    noor = Session(file).scene()["noor"]
    assert (noor.stat("luck"), noor.stat("reserves")) == (3, 6) and "# frail" in file.read_text(
        "utf-8"
    )
