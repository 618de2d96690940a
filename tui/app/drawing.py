"""Boxes, columns and windows onto long lists."""

from collections.abc import Sequence
from functools import lru_cache

from tui.wording.text import Line, Part, Span, cut, fit, line, restyled, spread, width

_EDGE = "faint"


@lru_cache(maxsize=512)
def _framed(row: Line, room: int) -> Line:
    return (Span("│", _EDGE), *fit(row, room), Span("│", _EDGE))


def _rule(corners: str, left: Line, right: Line, columns: int) -> Line:
    end = line(" ", cut(right, columns - 6), " ") if right else ()
    start = line(" ", cut(left, columns - 5 - width(end)), " ") if left else ()
    dashes = "─" * max(0, columns - 2 - width(start) - width(end))
    return line(Span(corners[0], _EDGE), start, Span(dashes, _EDGE), end, Span(corners[1], _EDGE))


def box(
    title: Part, rows: Sequence[Line], columns: int, height: int, corner: Part = "", foot: Part = ""
) -> list[Line]:
    """`corner` goes at the top right, and `foot` at the bottom right."""
    body = [*rows, *[()] * height][: max(0, height - 2)]
    return [
        _rule("╭╮", line(title), line(corner), columns),
        *(_framed(row, columns - 2) for row in body),
        _rule("╰╯", (), line(foot), columns),
    ]


def beside(*columns: Sequence[Line]) -> list[Line]:
    return [sum(parts, ()) for parts in zip(*columns, strict=True)]


def padded(rows: Sequence[Line]) -> list[Line]:
    return [(Span(" "), *row) for row in rows]


def header(left: Part, right: Part, columns: int) -> Line:
    return line(" ", spread(left, right, columns - 2))


def highlighted(row: Part, room: int, is_selected: bool) -> Line:
    """A row of a list, with a glyph as well as a colour for the cursor."""
    if not is_selected:
        return fit(line("  ", row), room)
    return restyled(fit(line(Span("› ", "key"), row), room), "selected")


def more(above: int, below: int) -> Line:
    counts = (f"▲{above}" if above > 0 else "", f"▼{below}" if below > 0 else "")
    return line(Span(" ".join(filter(None, counts)), "dim"))


class Window:
    """The part of a list that is in view. It moves only when the cursor would leave it."""

    def __init__(self) -> None:
        self.start = 0

    def onto(self, length: int, cursor: int, room: int) -> range:
        room = max(1, room)
        margin = 1 if room > 4 else 0
        self.start = min(max(self.start, cursor + 1 + margin - room), cursor - margin)
        self.start = max(0, min(self.start, length - room))
        return range(self.start, min(length, self.start + room))


def moved(cursor: int, key: str, length: int, page: int = 10) -> int | None:
    """Where a key takes the cursor of a list, or None if it is not a key for moving."""
    if key in ("up", "down"):
        return (cursor + (1 if key == "down" else -1)) % max(1, length)
    jump = {"pageup": -page, "pagedown": page, "home": -length, "end": length}.get(key)
    return None if jump is None else max(0, min(length - 1, cursor + jump))
