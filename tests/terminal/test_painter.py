"""Painting only the changes must leave the screen that painting everything would."""

import pyte
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.color import ColorSystem
from rich.style import Style

from tests.terminal.emulator import look_of
from tui.terminal.painter import Look, changes
from tui.themes import THEMES
from tui.wording.text import Span, fit, line

COLUMNS, ROWS = 12, 3
STYLES = st.sampled_from([*THEMES["dark"], "selected key", "bad bold"])
SPANS = st.builds(Span, st.text("ab  ━é龍", max_size=5), STYLES)
LINES = st.lists(SPANS, max_size=5).map(lambda spans: fit(line(*spans), COLUMNS))
SCREENS = st.lists(LINES, min_size=ROWS, max_size=ROWS)
COLOURS = st.sampled_from([ColorSystem.STANDARD, ColorSystem.EIGHT_BIT])
LOOKS = st.builds(Look, st.sampled_from(list(THEMES)), st.booleans(), COLOURS)


def in_full(rows, look):
    """By Rich, which shares no code with the painter."""

    def drawn(text, names):
        # Not from the cache, where a style keeps the codes of the first colour system it met.
        style = Style.parse.__wrapped__(Style, str(look.style(names)))
        return style.render(look.text(text), color_system=look.colours)

    styled = ("".join(drawn(*span) for span in row) for row in rows)
    return "".join(f"\x1b[{y + 1};1H{row}" for y, row in enumerate(styled))


def shown(codes):
    screen = pyte.Screen(COLUMNS, ROWS)
    pyte.Stream(screen).feed(codes)
    return [[look_of(screen.buffer[y][x]) for x in range(COLUMNS)] for y in range(ROWS)]


@settings(max_examples=150)
@given(SCREENS, SCREENS, LOOKS)
def test_the_changes_lead_to_the_same_screen(before, after, look):
    patched = in_full(before, look) + changes(before, after, look)
    assert shown(patched) == shown(in_full(after, look))


def test_only_what_changed_is_sent():
    look = Look("plain", False, ColorSystem.STANDARD)
    before = [line("Aude 12 of 30"), line("Brann")]
    assert changes(before, before, look) == ""
    assert changes(before, [line("Aude 17 of 30"), before[1]], look) == "\x1b[1;7H7\x1b[0m"
