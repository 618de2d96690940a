"""A folded group as one row of the order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from engine.play.character import Character
from tui.app.widgets.order import Entry
from tui.games.view import health_style
from tui.wording.text import Line, Span, fit, joined, line, styled


def entry(first: Entry, members: Sequence[Character], flags: Iterable[Sequence[Span]]) -> Entry:
    """`first` is the row that one of them would have, and `flags` holds each one's own."""
    counts = Counter(flag for each in flags for flag in each)
    shared = (Span(f"{f.text} ×{n}", f.style) if n > 1 else f for f, n in counts.items())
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
    """As coarse as the words that players get."""
    if who.status != "up":
        return Span("✗", "bad")
    health = who.health
    glyph = "▆" if health >= 1 else "▅" if health > 0.5 else "▃" if health > 0.25 else "▁"
    return Span(glyph, "faint" if who.away else health_style(health))
