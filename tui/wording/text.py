"""Styled lines as plain data. A user's text is only ever a span's text, never markup."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len, chop_cells

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SPLIT_WORD = re.compile(r"(?<=\S) [^\W\d]{0,10}$")  # the start of a word, after a whole one

LINE_WIDTH = 78  # of a sheet or a report in line mode


class Span(NamedTuple):
    text: str
    style: str = ""  # names from `tui.app.themes`, separated by spaces


Line = tuple[Span, ...]
Part = str | Span | Sequence[Span]


def printable(text: str) -> str:
    """Text that cannot move the cursor or give the terminal an order."""
    if text.isprintable():
        return text
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def line(*parts: Part) -> Line:
    spans: list[Span] = []
    for part in parts:
        if isinstance(part, str):
            spans.append(Span(printable(part)))
        elif isinstance(part, Span):
            spans.append(
                part if part.text.isprintable() else Span(printable(part.text), part.style)
            )
        else:
            spans += part
    return tuple([span for span in spans if span.text])


def styled(text: str, style: str = "") -> Line:
    return line(Span(text, style))


def dotted(*texts: str) -> str:
    """Those that are not empty, as one text."""
    return " · ".join(filter(None, texts))


def joined(parts: Iterable[Part], separator: Part = " ") -> Line:
    spans: list[Span] = []
    for part in filter(None, map(line, parts)):
        spans += line(separator, part) if spans else part
    return tuple(spans)


def dim(text: str) -> Span:
    return Span(text, "dim")


def bold(text: str) -> Span:
    return Span(text, "bold")


DOT = dim(" · ")


def plain(spans: Line) -> str:
    return "".join([span.text for span in spans])


@lru_cache(maxsize=2048)
def width(spans: Line) -> int:
    return sum([cell_len(span.text) for span in spans])


def restyled(spans: Line, style: str) -> Line:
    """A line with `style` underneath each span's own."""
    return tuple([Span(span.text, f"{style} {span.style}") for span in spans])


def cut(spans: Line, room: int) -> Line:
    """A line cut to at most `room` cells, between two words if it can be, with an ellipsis.

    Rich and Textual cut inside a word, and take twice as long or more.
    """
    if width(spans) <= room:
        return spans
    kept, left = [], room - 1
    for span in spans if room > 0 else ():
        if (size := cell_len(span.text)) > left:
            start = chop_cells(span.text, left)[0] if left > 0 else ""
            start = start if cell_len(start) <= left else ""
            if span.text[len(start)].isalpha() and (split := _SPLIT_WORD.search(start)):
                start = start[: split.start()]
            kept.append(Span(start + "…", span.style))
            break
        kept.append(span)
        left -= size
    return tuple(kept)


def fit(part: Part, room: int, right: bool = False) -> Line:
    """A part cut or padded to exactly `room` cells."""
    return _fitted(part if isinstance(part, (str, tuple)) else tuple(part), room, right)


@lru_cache(maxsize=1024)  # most of a frame is the same as in the one before
def _fitted(part: str | Span | Line, room: int, right: bool) -> Line:
    spans = line(part)
    if (size := width(spans)) > room:
        size = width(spans := cut(spans, room))
    if size >= room:
        return spans
    padding = (Span(" " * (room - size)),)
    return padding + spans if right else spans + padding


def spread(left: Part, right: Part, room: int) -> Line:
    """One part at each end. The left one gives way."""
    end = cut(line(right), room)
    return fit(cut(line(left), room - width(end) - 1), room - width(end)) + end


@lru_cache(maxsize=512)
def wrap(spans: Line, room: int, indent: int = 0) -> tuple[Line, ...]:
    """Break at spaces, and indent later lines. Rich would break at no-break spaces too."""
    if width(spans) <= room:
        return (spans,)
    indent = min(indent, room // 2)
    rows: list[list[Span]] = [[]]
    used = 0
    for word in _words(spans):
        if used + cell_len(plain(word).rstrip(" ")) > room and used > indent:
            rows.append([Span(" " * indent)])
            used = indent
        for span in word:
            for piece in chop_cells(span.text, max(2, room - indent)):
                if used + cell_len(piece.rstrip(" ")) > room and used > indent:
                    rows.append([Span(" " * indent)])
                    used = indent
                row = rows[-1]
                if row and row[-1].style == span.style:
                    row[-1] = Span(row[-1].text + piece, span.style)
                else:
                    row.append(Span(piece, span.style))
                used += cell_len(piece)
    return tuple([line(*row[:-1], Span(row[-1].text.rstrip(" "), row[-1].style)) for row in rows])


def _words(spans: Line) -> Iterator[Line]:
    """Each with the spaces after it. A change of style, as before a comma, ends none."""
    word: list[Span] = []
    for span in spans:
        for text in re.findall(r"[^ ]+ *| +", span.text):
            word.append(Span(text, span.style))
            if text.endswith(" "):
                yield tuple(word)
                word = []
    yield tuple(word)


def wrap_all(rows: Iterable[Line], room: int, indent: int = 0) -> list[Line]:
    return [part for row in rows for part in wrap(row, room, indent)]


def flow(parts: Iterable[Part], room: int, separator: Part = "  ") -> list[Line]:
    """As many whole parts to a line as fit."""
    rows: list[Line] = []
    for part in filter(None, map(line, parts)):
        if rows and width(longer := line(rows[-1], separator, part)) <= room:
            rows[-1] = longer
        else:
            rows += wrap(part, room, 2)
    return rows


def paragraphs(text: str, style: str = "") -> list[Line]:
    return [styled(part, style) for part in text.split("\n")]


@lru_cache(maxsize=256)
def bar(share: float, room: int, style: str) -> Line:
    """A gauge in half cells, which is empty only at nothing and full only when whole."""
    halves = round(min(1.0, share) * room * 2)
    halves = 0 if share <= 0 else max(1, min(halves, room * 2 - 1 if share < 1 else room * 2))
    text = "━" * (halves // 2) + "╸" * (halves % 2)
    return line(Span(text, style), Span("·" * (room - len(text)), "faint"))


def in_view(widths: Sequence[int], current: int, room: int) -> range:
    """The first page of items that holds the current one and, if it can, the one after."""
    last = min(current + 1, len(widths) - 1)
    first = next((n for n in range(current) if sum(widths[n : last + 1]) <= room), current)
    fitting = sum(end <= room for end in accumulate(widths[first:]))
    return range(first, first + max(1, fitting))


def more_marks(view: range, count: int) -> tuple[Span, Span]:
    """What goes before and after the items in view, where there are more on that side."""
    return dim("◂" if view.start else ""), dim("▸" if view.stop < count else "")
