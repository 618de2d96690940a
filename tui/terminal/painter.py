"""The fewest bytes that turn one screen into the next.

Textual resends a changed row from its first column, and spells out each style in full. Over a slow
link that is several times what changed.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import get_character_cell_size
from rich.color import ColorSystem
from rich.style import Style

from tui.themes import THEMES, to_ascii
from tui.wording.text import Line

_ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7"}


class Look(NamedTuple):
    theme: str
    only_ascii: bool
    colours: ColorSystem

    def style(self, names: str) -> Style:
        return Style.combine(Style.parse(THEMES[self.theme][name]) for name in ("", *names.split()))

    def text(self, text: str) -> str:
        return to_ascii(text) if self.only_ascii else text


class _Pen(NamedTuple):
    """A style, as the terminal's own codes."""

    attributes: frozenset[str] = frozenset()
    ink: str = "39"
    paper: str = "49"


def changes(before: Sequence[Line], after: Sequence[Line], look: Look) -> str:
    """Both screens are of one size, and the first is what the terminal shows."""
    sent, held = [], _Pen()
    for y, (old, new) in enumerate(zip(before, after, strict=True)):
        if old == new:
            continue
        cursor = None
        for x, character, pen in _changed_cells(old, new, look):
            if x != cursor:
                sent.append(f"\x1b[{y + 1};{x + 1}H" if cursor is None else f"\x1b[{x - cursor}C")
            if pen != held and not (character == " " and pen == _on_a_space(held)):
                sent.append(_swap(held, pen))
                held = pen
            sent.append(character)
            cursor = x + 1
    return "".join(sent) + "\x1b[0m" if sent else ""


def _changed_cells(old: Line, new: Line, look: Look) -> list[tuple[int, str, _Pen]]:
    (was, was_even), (now, is_even) = _cells(old, look), _cells(new, look)
    if was_even and is_even:
        return [(x, *cell) for x, cell in enumerate(now) if cell != was[x]]
    # Terminals disagree on the width of some characters, so such a row goes in one piece.
    return [(x, *cell) for x, cell in enumerate(now)]


@lru_cache(maxsize=128)
def _cells(row: Line, look: Look) -> tuple[list[tuple[str, _Pen]], bool]:
    """Each character with its pen, and whether every one of them is one cell wide."""
    cells: list[tuple[str, _Pen]] = []
    characters: set[str] = set()
    for text, names in row:
        pen, shown = _pen(names, look), look.text(text)
        space = (" ", _on_a_space(pen))
        cells += [space if character == " " else (character, pen) for character in shown]
        characters.update(shown)
    return cells, set(map(get_character_cell_size, characters)) == {1}


@lru_cache(maxsize=256)
def _pen(names: str, look: Look) -> _Pen:
    style = look.style(names)
    ink, paper = (each and each.downgrade(look.colours) for each in (style.color, style.bgcolor))
    return _Pen(
        frozenset(code for name, code in _ATTRIBUTES.items() if getattr(style, name)),
        ";".join(ink.get_ansi_codes()) if ink else "39",
        ";".join(paper.get_ansi_codes(foreground=False)) if paper else "49",
    )


@lru_cache(maxsize=256)
def _on_a_space(pen: _Pen) -> _Pen:
    """As much of a pen as shows where there is no letter."""
    return pen if pen.attributes & {"4", "7"} else _Pen(paper=pen.paper)


@lru_cache(maxsize=1024)
def _swap(held: _Pen, pen: _Pen) -> str:
    codes = []
    if held.attributes - pen.attributes:
        codes, held = ["0"], _Pen()
    codes += sorted(pen.attributes - held.attributes)
    codes += [new for old, new in ((held.ink, pen.ink), (held.paper, pen.paper)) if new != old]
    return f"\x1b[{';'.join(codes)}m"
