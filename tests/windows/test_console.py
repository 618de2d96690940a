"""The full-screen app on a Windows console, and the program in a Windows pipe."""

import json
import subprocess
import sys

from campaigns import library
from tests.campaigns.support import ROOT, play, standing

ENTER, ESC = "\r", "\x1b"


def duel(tmp_path):
    library.create(file := tmp_path / "war.toml", library.template("grail", "en"))
    return file


def in_a_console(file, *bursts):
    command = [sys.executable, "-m", "tests.windows.console", json.dumps([*bursts, "q"]), file]
    flags = subprocess.CREATE_NO_WINDOW  # a console of its own, unseen
    assert subprocess.run(command, cwd=ROOT, creationflags=flags, timeout=120).returncode == 0
    return standing(file)


def test_a_fight_is_played_by_keys(tmp_path):
    played = in_a_console(duel(tmp_path), "s", ENTER, "a", "3", " ", "n", "a ", "u")
    assert [line.split()[0] for line in played] == ["start", "attack", "next"]


def test_a_french_keyboard_s_signs_arrive_and_so_does_an_esc_with_a_key_behind_it(tmp_path):
    played = in_a_console(
        duel(tmp_path), "Nlost", f"{ESC}:note é#[@€{ENTER}", "Nlost", ESC + "N2\r"
    )
    assert played == ["note é#[@€", "note 2"]


def test_a_closed_pipe_is_no_error(tmp_path):
    play(file := duel(tmp_path), *["note " + "word " * 500] * 100)
    command = [sys.executable, "-m", "tests.windows.console", "[]", "log", file]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)
