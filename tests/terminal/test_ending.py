"""Every way that the program can end without being asked to."""

import os
import signal
import sys
from pathlib import Path

import pytest

from tests.terminal.duel import playing, saved_lines
from tests.terminal.emulator import PATIENCE, Emulator
from tui.cli.program import CRASHED

# The real program, with one method that fails from the second turn on.
SABOTAGED = """
import functools, sys
from tui.app.control.controller import FightController
from tui.app.screens.fight import FightScreen
from tui.app.widgets.log import LogPane
from tui.cli.program import main

owner, method, file = sys.argv[1:]
sound, sync, broken = getattr(globals()[owner], method), FightController.sync, []

def watch(controller, saved=False):
    broken[:] = [True] * (controller.session.state.fight.active == "brann")
    sync(controller, saved)

@functools.wraps(sound)
def fail(*arguments):
    if broken:
        raise RuntimeError("sabotage")
    return sound(*arguments)

FightController.sync = watch
setattr(globals()[owner], method, fail)
sys.exit(main([file]))
"""


def is_restored(terminal):
    """The main screen and the cursor are back, and the mouse and pastes are as before."""
    sent = terminal.received
    modes = [(b"1049h", b"1049l"), (b"25l", b"25h"), (b"1002h", b"1002l"), (b"2004h", b"2004l")]
    undone = (sent.rindex(b"\x1b[?" + on) < sent.rfind(b"\x1b[?" + off) for on, off in modes)
    return all(undone) and not terminal.is_raw


@pytest.mark.parametrize("sighup", [True, False])
def test_it_ends_when_the_terminal_goes_away(duel, sighup):
    with playing(duel, controlling=sighup) as terminal:
        terminal.send("n")
        terminal.wait_for("Brann's turn")
        terminal.hang_up()
        assert terminal.process.wait(PATIENCE) in (-signal.SIGHUP, 128 + signal.SIGHUP)
    assert saved_lines(duel)[-1] == "next"


def test_a_plain_kill_restores_the_terminal(duel):
    with playing(duel) as terminal:
        terminal.send("n")
        terminal.wait_for("Brann's turn")
        terminal.process.terminate()
        terminal.wait_for_exit()
        assert is_restored(terminal)


@pytest.mark.parametrize(
    ("owner", "method", "keys"),
    [
        ("FightScreen", "action_perform", "nnn"),
        ("FightScreen", "update_widgets", "n"),
        ("LogPane", "render_line", "n"),
        ("FightController", "poll", "n"),
    ],
)
def test_an_unexpected_error_restores_the_terminal_and_keeps_the_save(duel, owner, method, keys):
    with Emulator(sys.executable, "-c", SABOTAGED, owner, method, duel) as terminal:
        terminal.wait_for("Aude's turn")
        terminal.send(keys)
        assert terminal.wait_for_exit() == CRASHED
        assert is_restored(terminal)
    assert b"Traceback" not in terminal.received
    farewell = terminal.received.rpartition(b"\x1b[?1049l")[2].decode()
    details = Path(farewell.partition("The details are in ")[2].strip())
    assert details.is_relative_to(os.environ["HOME"])
    assert "RuntimeError: sabotage" in details.read_text()
    assert saved_lines(duel) == ["start Crossing", "next"]
