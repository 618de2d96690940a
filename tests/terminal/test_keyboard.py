"""Bytes to keys, with no terminal."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from tests.terminal.emulator import DOWN, ENTER, ESC, PAGE_UP, UP, click, pasted
from tui.app.terminal.keyboard import Keyboard


def heard(*chunks):
    keyboard = Keyboard()
    found = [event for chunk in chunks for event in keyboard.feed(chunk)] + keyboard.pause()
    return [describe(event) for event in found]


def describe(event):
    if isinstance(event, events.Key):
        return event.character if event.is_printable else event.key
    return ("paste", event.text) if isinstance(event, events.Paste) else type(event).__name__


@pytest.mark.parametrize("character", [*"nUBF1=-:é§ O["])
def test_esc_then_a_character_is_two_keys(character):
    assert heard((ESC + character).encode()) == ["escape", character]


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        (ESC, ["escape"]),
        (ESC * 3, ["escape"] * 3),
        (ESC + ENTER, ["escape", "enter"]),
        (ESC + "\t", ["shift+tab"]),
        (ESC + "\x7f", ["ctrl+w"]),
        (ESC + "f" + ESC + "b", ["ctrl+right", "ctrl+left"]),
        (ESC + UP, ["escape", "up"]),
        (ESC + "n" + DOWN, ["escape", "n", "down"]),
        (ESC + "n" * 40, ["escape", *"n" * 40]),
        (ESC + "O" + ENTER, ["escape", "O", "enter"]),
        ("\x1bOA\x1bOP\x1b[[A\x1b[Z", ["up", "f1", "f1", "shift+tab"]),
        ("\x1b[3$", ["shift+delete"]),
        ("\r\n\n\r", ["enter"] * 3),
        ("\x1b[999;1zn", ["n"]),
        ("\x1b[M nnu", ["u"]),
        ("\x1b[?2026;2$y", ["TerminalSupportsSynchronizedOutput"]),
        (ESC + pasted(f"n{UP}\nq") + "u", ["escape", ("paste", f"n{UP}\rq"), "u"]),
    ],
)
def test_a_burst_is_cut_into_the_keys_that_were_typed(typed, keys):
    assert heard(typed.encode()) == keys


def test_it_does_not_matter_where_the_link_cuts_a_burst():
    burst = f"é{ESC}:{PAGE_UP}{click(3, 4)}\x1b[?2026;2$y{pasted('龍')}\x1bOB\x1b[[A".encode()
    whole = heard(burst)
    assert len(whole) == 10
    for cut in range(len(burst)):
        assert heard(burst[:cut], burst[cut:]) == whole


def stalled(start, rest):
    keyboard = Keyboard()
    found = keyboard.feed(start) + keyboard.pause() + keyboard.feed(rest)
    return [describe(each) for each in found]


def test_a_stall_inside_a_sequence_or_a_paste_fires_no_key():
    assert stalled(b"\x1b[5", b"~") == ["pageup"]
    assert stalled(b"\x1b[200~n", b"q\x1b[201~u") == [("paste", "n"), ("paste", "q"), "u"]


def test_keys_are_heard_again_after_a_paste_that_never_ends():
    assert stalled(b"\x1b[200~next", b"\rq") == [("paste", "next"), "enter", "q"]


@given(st.lists(st.sampled_from([b"\x1b", b"[", b"O", b"<", b";", b"1", b"M"]) | st.binary()))
def test_keys_are_heard_again_after_any_noise(noise):
    assert heard(b"".join(noise), b"....", b"n")[-1] == "n"
