"""The initiative pane: a row for each combatant. Only those in view are looked at."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from textual import events
from textual.message import Message
from textual.reactive import var

from tui.app import themes
from tui.app.themes import content
from tui.app.widgets.lines import LineView, View
from tui.wording.language import ngettext
from tui.wording.text import Line, Span, cut, dim, fit, joined, line, restyled, styled, width

_LEAST_GAUGES, _LEAST_FLAGS = 11, 8  # columns


class Entry(NamedTuple):
    name: Span
    lead: Line  # before the name: initiative, mark, side
    gauges: Callable[[int], Line] | None  # from the room for them. None for the dead
    tokens: Line
    flags: Line  # a span for each
    serves: Line = ()  # the first thing to go, for lack of room


class Order(NamedTuple):
    title: str
    rows: Sequence[tuple[str, ...]]  # the keys on each: several for a folded group
    entry: Callable[[tuple[str, ...]], Entry]
    gauge_titles: Callable[[int], Line]
    active: str
    gone: Collection[str] = ()
    legend: Line = ()
    follows_the_turn: bool = False  # the cursor is the active one, not the selected
    foot: Sequence[Line] = ()


class _Columns(NamedTuple):
    lead: int
    name: int
    gauges: int


class OrderPane(LineView):
    @dataclass
    class Clicked(Message):
        key: str

    order = var[Order | None](None, init=False)
    selected = var("", init=False)

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._top = 0
        self._followed = (-1, 0, 0)  # the cursor, length and room at the last move of the window
        self._keys: list[str] = []  # the one drawn on each row

    def watch_order(self, before: Order | None, order: Order) -> None:
        if not before or (order.title, order.legend) != (before.title, before.legend):
            self.border_title = themes.title(order.title)
            self.border_subtitle = content(order.legend)
        self.repaint()

    def watch_selected(self) -> None:
        self.repaint()

    def scrolled_to(self, top: int) -> None:
        self._top = top

    def on_click(self, event: events.Click) -> None:
        spot = event.get_content_offset(self)
        if spot and spot.y < len(self._keys) and self._keys[spot.y]:
            self.post_message(self.Clicked(self._keys[spot.y]))

    def draw(self, columns: int, height: int) -> View:
        order, self._keys = self.order, []
        if not order or not order.rows:
            return View(())
        room = max(1, height - 1)
        cursor = order.active if order.follows_the_turn and order.active else self.selected
        shown, fallen = _without_the_fallen(order, self.selected, room)
        count = ngettext("{n} has fallen", "{n} have fallen", fallen)
        foot = [line(dim(f"✗ {count}")), *order.foot] if fallen else order.foot
        length = len(shown) + len(foot)
        place = next((n for n, row in enumerate(shown) if cursor in row), 0)
        top = self._window(place, length, room)
        entries = {row: order.entry(row) for row in shown[top : top + room]}
        layout = _layout(list(entries.values()) or [order.entry(shown[-1])], columns)
        rows = [line(" " * (2 + layout.lead + layout.name), order.gauge_titles(layout.gauges))]
        self._keys.append("")
        for keys, entry in entries.items():
            mark = "▶" if order.active in keys else "›" if self.selected in keys else " "
            row = _row(Span(mark, "key"), entry, layout, columns)
            rows.append(restyled(fit(row, columns), "selected") if cursor in keys else row)
            self._keys.append(keys[0])
        rows += [line(" " * (1 + layout.lead), each) for each in foot[max(0, top - len(shown)) :]]
        return View(rows, top, length + 1 if length > room else 0)

    def _window(self, cursor: int, length: int, room: int) -> int:
        """The first row to show. It moves only to keep the cursor, and one row ahead, in view."""
        if self._followed != (cursor, length, room):
            self._followed, margin = (cursor, length, room), int(room > 4)
            self._top = min(max(self._top, cursor + 1 + margin - room), cursor - margin)
        self._top = max(0, min(self._top, length - room))
        return self._top


def _without_the_fallen(
    order: Order, selected: str, room: int
) -> tuple[Sequence[tuple[str, ...]], int]:
    """The rows to show, and how many of the fallen share one more for lack of room."""
    gone = set(order.gone) - {selected, order.active}
    fallen = [row for row in order.rows if gone.issuperset(row)]
    if len(order.rows) + len(order.foot) <= room or len(fallen) < 2:
        return order.rows, 0
    return [row for row in order.rows if not gone.issuperset(row)], sum(map(len, fallen))


def _layout(entries: Sequence[Entry], columns: int) -> _Columns:
    """Column widths: names get what they need first, then flags, and gauges the rest."""
    lead = max(width(entry.lead) for entry in entries)
    room = columns - 2 - lead
    longest = max(6, *(width(line(entry.name)) for entry in entries))
    name = min(longest, max(8, room - _LEAST_GAUGES - _LEAST_FLAGS))
    gauges = max(_LEAST_GAUGES, min(27, room - name - max(13, room // 3)))
    return _Columns(lead, name, gauges - 1 + gauges % 2)


def short_name(name: Span, room: int) -> Line:
    """A name cut to fit. A copy keeps its number, or all would look the same."""
    stem, _space, number = name.text.rpartition(" ")
    if width(line(name)) <= room or not number.removeprefix("×").isdecimal():
        return fit(name, room)
    start = cut(styled(stem, name.style), room - len(number))
    return fit(start + styled(number, name.style), room)


@lru_cache(maxsize=64)
def _row(mark: Span, entry: Entry, layout: _Columns, columns: int) -> Line:
    start = line(
        mark, fit(entry.lead, layout.lead, right=True), short_name(entry.name, layout.name), " "
    )
    if entry.gauges:
        start += line(entry.gauges(layout.gauges), " ", entry.tokens, " " if entry.tokens else "")
    room, ways = columns - width(start), list(_ways_to_flag(entry))
    return line(start, next((each for each in ways if width(each) <= room), cut(ways[-1], room)))


def _ways_to_flag(entry: Entry) -> Iterator[Line]:
    """From the fullest: without whom they serve, without lengths, then with a count of the rest."""
    comma = dim(", ")
    yield joined([joined(entry.flags, comma), entry.serves])
    brief = [Span(flag.text.partition(" (")[0], flag.style) for flag in entry.flags]
    for flags in (entry.flags, brief) if brief else ():
        yield joined(flags, comma)
    for kept in range(len(brief) - 1, 0, -1):
        yield line(joined(brief[:kept], comma), dim(f" +{len(brief) - kept}"))
