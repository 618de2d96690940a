"""The installed program, played through a real pty."""

import base64
import os
import random
import re
import shlex
import signal
import sys

import pytest

from campaigns.session import Session
from tests.terminal.duel import note, pending, playing, saved_lines, write_duel
from tests.terminal.emulator import (
    DOWN,
    ENTER,
    ESC,
    FURSA,
    RIGHT,
    TAB,
    Emulator,
    click,
    fursa,
    pasted,
    wheel,
)


def test_a_fight_is_killed_in_an_attack_resumed_at_that_step_and_finished(tmp_path):
    file = write_duel(tmp_path, started=False)
    with playing(file) as terminal:
        terminal.send("s", ENTER)
        terminal.wait_for("Aude's turn")
        terminal.send("a", RIGHT, "d", "6 5 4", ENTER)
        terminal.wait_for("Brann decides", "[6 5 4]")
        terminal.kill()
    with playing(file) as terminal:
        terminal.wait_for("Brann decides", "[6 5 4]")
        terminal.send("d", "1 1", ENTER, "d", "6 6", ENTER, " ")
        terminal.wait_for("Brann takes", "[1 1]", "[6 6]")
        terminal.send("n")
        terminal.wait_for("Brann's turn")
        terminal.send(":end", ENTER, "q")
        assert terminal.wait_for_exit() == 0
        assert not terminal.is_raw
    assert [line.split()[0] for line in saved_lines(file)] == ["start", "attack", "next", "end"]
    assert Session(file).state.fight.round == 0


def test_a_burst_saves_what_slow_keys_save(tmp_path):
    keys = [
        *("a", RIGHT, ENTER, ESC, ENTER, " "),
        *("d", ESC, "n"),
        *("a", ENTER, ESC, ESC, DOWN, "d", "3", ENTER, "u"),
        *("d", ESC, "U", "h", ESC, ":", *"next", ENTER),
        *("h", ESC, "L", ESC, "1", "3", "d", "2", ENTER),
    ]
    slow, fast = write_duel(tmp_path / "slow"), write_duel(tmp_path / "fast")
    with playing(slow) as terminal:
        terminal.press(*keys)
        note(terminal, "done")
    with playing(fast) as terminal:
        terminal.send(*keys)
        note(terminal, "done")
    verbs = [line.split()[0] for line in saved_lines(fast)]
    assert verbs == ["start", "attack", "next", "damage", "next", "damage", "note"]
    assert saved_lines(fast) == saved_lines(slow)
    assert Session(fast).state == Session(slow).state


SAVE, IDLE = "\x13", "\x1b[999z"
# Whole gestures, each of which ends back at the fight, in keys that all change the screen.
GESTURES = [
    ["n"],
    [DOWN, "x", *"d4", ENTER],
    ["i", "9", DOWN, ENTER],
    ["t", RIGHT, TAB, RIGHT, ENTER],
    ["t", "d", "3", "4", ESC, ESC],
    ["c", *"Wet", ENTER, "C", ENTER],
    ["p", *"nex", ENTER],
    ["?", ESC],
    [":", *"roll d6", ENTER],
    ["N", "x", ENTER, "L", "u", "y"],
    ["e", DOWN, DOWN, "w", SAVE],
    ["b", RIGHT, ENTER, DOWN, "F", ESC, "y", ESC],
    ["+", *"Co", RIGHT, ENTER, " ", "u"],
]


@pytest.mark.seeds(1, 2)
def test_random_bursts_end_as_slow_keys_do(tmp_path, seed, share):
    dice = random.Random(seed)
    gestures = dice.sample(GESTURES, round(len(GESTURES) * share))
    keys = [key for gesture in gestures for key in gesture]
    slow, fast = write_duel(tmp_path / "slow"), write_duel(tmp_path / "fast")
    with playing(slow) as patient, playing(fast) as hasty:
        patient.press(*keys)
        # Esc and b in one read are Option+←, so a sequence that means nothing keeps them apart.
        spaced = [key + IDLE if key == ESC else key for key in keys]
        while spaced:
            size = dice.randint(5, 40)
            hasty.send(*spaced[:size])
            hasty.read(0)
            del spaced[:size]
        for terminal in (patient, hasty):
            note(terminal, "done")
        hasty.wait_until(lambda: patient.read(0) == 0 and hasty.rows == patient.rows)
    assert saved_lines(fast) == saved_lines(slow)
    assert (Session(fast).state, fast.read_text()) == (Session(slow).state, slow.read_text())


def test_option_and_an_arrow_moves_by_words_and_fires_no_shortcut(duel):
    with playing(duel) as terminal:
        terminal.send(ESC + "f", ESC + "b", ":note one two", ESC + "b", "and ", ENTER)
        terminal.wait_for("Note: one and two")
    assert saved_lines(duel) == ["start Crossing", "note one and two"]


def test_a_paste_that_never_ends_swallows_no_later_key(duel):
    with playing(duel) as terminal:
        terminal.send("\x1b[200~note torn")
        terminal.wait_for(":note torn")
        terminal.send(ENTER, "n")
        terminal.wait_for("Note: torn", "Brann's turn")


def test_it_shows_with_its_errors_sent_to_a_file(duel, tmp_path):
    command = f"exec {FURSA} {shlex.quote(str(duel))} 2>log"
    with Emulator("sh", "-c", command, cwd=tmp_path) as terminal:
        terminal.wait_for("Aude's turn")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert (tmp_path / "log").read_bytes() == b""


def test_the_screen_is_painted_again_after_a_stop(duel):
    with playing(duel) as terminal:
        terminal.process.send_signal(signal.SIGTSTP)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        assert not terminal.is_raw
        terminal.read(0)
        seen = len(terminal.received)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_until(lambda: b"Initiative" in terminal.received[seen:], "a repaint")
        note(terminal, "back")


def test_esc_then_enter_does_not_confirm_and_keys_behind_quit_are_dropped(duel):
    with playing(duel) as terminal:
        terminal.send(":next", ESC, ENTER, ESC, "qnnn")
        assert terminal.wait_for_exit() == 0
    assert saved_lines(duel) == ["start Crossing"]


def test_keys_typed_while_it_starts_are_played(duel):
    with fursa(duel) as terminal:
        terminal.send("n:next", ENTER)
        terminal.wait_for("Corm's turn")
    assert saved_lines(duel) == ["start Crossing", "next", "next"]


def test_a_paste_fires_no_shortcut_and_invalid_utf8_does_no_harm(duel):
    with playing(duel) as terminal:
        terminal.send(pasted("nna\nq"), ESC, b"\xe9\xff\xc3", b"n:note caf\xe9 noir", ENTER)
        terminal.wait_for("Note: caf\ufffd noir")
    assert saved_lines(duel) == ["start Crossing", "next", "note caf\ufffd noir"]
    assert pending(duel) is None


def test_the_editor_gets_the_terminal_and_its_edit_is_picked_up(duel, tmp_path):
    editor = tmp_path / "editor.py"
    editor.write_text(
        "import pathlib, sys\n"
        "file = pathlib.Path(sys.argv[1])\n"
        "file.write_text(file.read_text().replace('The ford', input('New title? ')))\n"
    )
    with playing(duel, env={"EDITOR": shlex.join([sys.executable, str(editor)])}) as terminal:
        terminal.send("E")
        terminal.wait_until(lambda: b"New title?" in terminal.received)
        assert not terminal.is_raw
        terminal.send("The bridge", ENTER)
        terminal.wait_until(lambda: "The bridge" in terminal.rows[0])
        terminal.send("n")
        terminal.wait_for("Brann's turn")
        assert terminal.is_raw


def test_an_editor_that_cannot_start_leaves_the_app_running(duel, tmp_path):
    with playing(duel, env={"EDITOR": str(tmp_path / "none")}) as terminal:
        terminal.send("E")
        terminal.wait_for("$EDITOR", "Aude's turn")
        note(terminal, "still here")
    assert saved_lines(duel)[-1] == "note still here"


def test_copying_sends_osc_52(duel):
    with playing(duel) as terminal:
        terminal.send("a y")
        sent = terminal.wait_until(lambda: re.search(rb"\x1b\]52;c;(.*?)\a", terminal.received))
        terminal.wait_for("OSC 52")
        terminal.wait_for("--players")
        assert "Copied" not in terminal.text
        assert "Aude attacks Brann" in re.sub(r"\[/?\w+\]", "", base64.b64decode(sent[1]).decode())


def test_watch_follows_the_gm_and_cannot_play(duel):
    with fursa("watch", duel) as players, playing(duel) as gm:
        players.wait_for("Aude's turn")
        gm.send("n")
        players.wait_for("Brann's turn")
        players.send("nuq")
        assert players.wait_for_exit() == 0
    assert saved_lines(duel) == ["start Crossing", "next"]


def test_a_click_selects_and_the_wheel_scrolls_the_log(duel):
    session = Session(duel)
    for number in range(40):
        session.run(f"note mark-{number}-")
    with playing(duel) as terminal:
        terminal.wait_for("mark-39-")
        assert "mark-0-" not in terminal.text
        log = terminal.find("mark-39-")
        terminal.send(wheel(*log, up=True) * 20)
        terminal.wait_for("mark-0-")
        terminal.send(wheel(*log, up=False) * 20)
        terminal.wait_for("mark-39-")
        terminal.send(click(*terminal.find("Corm")), "d3", ENTER)
        terminal.wait_for("Corm takes")
    assert "Corm" in saved_lines(duel)[-1]


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
def test_a_resized_screen_is_the_one_that_opens_at_that_size(duel, size):
    with playing(duel, size=size) as fresh, playing(duel, size=(100, 30)) as resized:
        resized.resize(30, 8)
        resized.wait_for("larger")
        resized.resize(*size)
        resized.wait_until(lambda: fresh.read(0) == 0 and resized.rows == fresh.rows)
        assert "Aude's turn" in resized.rows[0]
        assert "help" in resized.rows[-1]
