"""A folded group as one row of the order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from engine.play.character import Character
from tui.app.widgets.order import Entry
from tui.games.view import health_style
from tui.wording.text import Line, Span, fit, joined, line, styled

_MARKS = ((1, "▆"), (0.5, "▅"), (0.25, "▃"), (0, "▁"))  # as coarse as the words that players get


def entry(first: Entry, members: Sequence[Character], flags: Iterable[Sequence[Span]]) -> Entry:
    """`first` is the row that one of them would have, and `flags` holds each one's own."""
    counts = Counter(flag for each in flags for flag in each)
    shared = (
        Span(f"{flag.text} ×{n}" if n > 1 else flag.text, flag.style) for flag, n in counts.items()
    )
    pool = sum(who.state.fursa for who in members)
    return first._replace(
        name=Span(f"{first.name.text.rpartition(' ')[0]} ×{len(members)}", first.name.style),
        gauges=partial(_health, members),
        tokens=styled("●" * pool if pool < 4 else f"●×{pool}", "fursa"),
        flags=tuple(shared),
        serves=(),
    )


def _health(members: Sequence[Character], room: int) -> Line:
    """A mark for each, or for a crowd how many have each mark."""
    marks = list(map(_mark, members))
    if len(marks) > room:
        return fit(joined(line(str(n), mark) for mark, n in Counter(marks).items()), room)
    return fit(joined(marks, " " if 2 * len(marks) <= room + 1 else ""), room)


def _mark(who: Character) -> Span:
    if who.status != "up":
        return Span("✗", "bad")
    glyph = next(
        mark for least, mark in _MARKS if who.health >= 1 or who.health > least or not least
    )
    return Span(glyph, "faint" if who.away else health_style(who.health))
