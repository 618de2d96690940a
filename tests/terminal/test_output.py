"""What reaches the terminal: colours, characters and their places."""

import json
import os
import re
from pathlib import Path

import pytest

from campaigns.session import Session
from tests.terminal.duel import DUEL, note, playing
from tests.terminal.emulator import DOWN, ENTER, ESC, RIGHT, pasted

NAMES = ["Gobelin [chef]", "[/", "Jeanne d’Arc", "龍", "龍王 Ryū"]
PLAIN = {0, 1, 2, 3, 4, 7, 22, 23, 24, 27, 39, 49}  # attributes, and the default colours
SIXTEEN = {*range(30, 38), *range(40, 48), *range(90, 98), *range(100, 108)}


def tour(file, *arguments, **options):
    """All that is sent for the panes, the odds, the help, the palette, a form and a prompt."""
    with playing(file, *arguments, **options) as terminal:
        terminal.send("a", RIGHT)
        terminal.wait_for("decides")
        terminal.send(" ?")
        terminal.wait_for("Help")
        terminal.send(ESC, "p")
        terminal.wait_for("End this turn")
        terminal.send(ESC, "e")
        terminal.wait_for("Identity")
        terminal.send("x", ESC)
        terminal.wait_for("Leave without")
        terminal.send("y", "b")
        terminal.wait_for("Encounters")
        terminal.send(ESC, "+")
        terminal.wait_for("Add:")
        terminal.send(ESC)
        note(terminal, "done")
        terminal.send("q")
        terminal.wait_for_exit()
    return bytes(terminal.received)


def style_codes(sent):
    sequences = re.findall(rb"\x1b\[([\d;]*)m", sent)
    return {int(code or 0) for codes in sequences for code in codes.split(b";")}


def test_no_color_sends_no_colour(duel):
    codes = style_codes(tour(duel, env={"NO_COLOR": "1"}))
    assert codes <= PLAIN
    assert 7 in codes  # the chosen option still stands out


def test_the_ansi_theme_keeps_to_sixteen_colours(duel):
    config = Path(os.environ["XDG_CONFIG_HOME"], "fursa", "config.toml")
    config.parent.mkdir(parents=True)
    config.write_text('theme = "ansi"\n')
    codes = style_codes(tour(duel, env={"COLORTERM": "truecolor"}))
    assert codes <= PLAIN | SIXTEEN
    assert codes & SIXTEEN


@pytest.mark.parametrize("kind", ["xterm", "screen", "linux"])
def test_a_terminal_of_sixteen_colours_gets_them_and_not_greys(duel, kind):
    with playing(duel, env={"TERM": kind}) as terminal:
        x, y = terminal.find("Aude   ━")
        assert terminal.cells[y][x].fg == "green"
        assert style_codes(bytes(terminal.received)) <= PLAIN | SIXTEEN


def test_ascii_sends_only_ascii(duel):
    Session(duel).run("note Épée, 龍 et cœur")
    sent = tour(duel, "--ascii")
    assert sent.isascii()
    assert b"Epee" in sent


def crowded(folder):
    file = folder / "crowd.toml"
    sheets = (f'[[character]]\nname = "{name}"\nstats = {{ endurance = 30 }}\n' for name in NAMES)
    seats = "".join(f'{{ name = "{name}", init = 9 }},' for name in NAMES)
    text = DUEL.replace("init = 10 },", "init = 10 }," + seats) + "".join(sheets)
    file.write_text(text, encoding="utf-8")
    Session(file).run("start Crossing")
    return file


def test_awkward_names_stay_whole_and_aligned_through_partial_repaints(tmp_path):
    file = crowded(tmp_path)
    with playing(file, size=(140, 36)) as terminal:
        for turn in range(6):
            terminal.send("n", DOWN, f"d{turn + 1}", ENTER)
            terminal.wait_for(f"takes {turn + 1} ")
        terminal.send("nn")  # to Aude, so that no other name is in the title
        terminal.wait_for("Round 2")
        with playing(file, size=(140, 36)) as fresh:
            fresh.send(ESC)  # which clears any welcome
            fresh.wait_until(lambda: terminal.read(0) == 0 and fresh.looks == terminal.looks)
        places = [terminal.find(name) for name in ("Brann", *NAMES)]
        cells = terminal.cells
    assert len({x for x, _y in places}) == 1
    edges = {tuple(x for x, cell in enumerate(cells[y]) if cell.data == "│") for _x, y in places}
    assert len(edges) == 1
    assert edges.pop()[-1] == 139


def test_control_characters_never_reach_the_terminal(duel):
    orders = "\x1b]0;owned\x07\x1b[5m\x9b5m\x0e\u202e"
    notes = f"notes = {json.dumps(f'before{orders}after')}\n"
    duel.write_text(DUEL.replace("player = true\n", f"player = true\n{notes}"), encoding="utf-8")
    with playing(duel, size=(160, 50)) as terminal:
        terminal.send("v")
        terminal.wait_for("before", "after")
        terminal.send(ESC, "e")
        terminal.wait_for("Identity", "before", "after")
        terminal.send(ESC, ":note ", pasted(f"left{orders}right"))
        terminal.wait_for("left", "right")
        terminal.send(ENTER)
        note(terminal, "done")
    sent = terminal.received.decode()
    assert [o for o in ("\x1b]0", "\x1b[5m", "\x9b", "\x0e", "\u202e") if o in sent] == []
