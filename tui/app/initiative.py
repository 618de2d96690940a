"""The initiative pane."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from engine.character import Character
from tui.app.drawing import Window, box, more
from tui.games.view import GameView, tokens
from tui.language import _
from tui.summaries import states
from tui.text import Line, Span, cut, dim, fit, joined, line, restyled, width


@dataclass(frozen=True)
class Columns:
    name: int
    gauges: int


def columns_for(names: Sequence[str], room: int) -> Columns:
    """Names and bars get what they need first; flags take the rest, or a line of their own."""
    name = min(
        max([6, *(width(line(name)) for name in names)]), max(8, min(room - 22, room * 2 // 5 + 1))
    )
    return Columns(name, max(15, min(31, room - 6 - name - max(9, room // 4))))


def with_flags(start: Line, flags: Line, room: int, indent: int) -> list[Line]:
    if width(start) + 1 + width(flags) <= room:
        return [line(start, " ", flags)]
    return [start, line(" " * indent, cut(flags, room - indent))]


class InitiativePane:
    def __init__(self, view: GameView) -> None:
        self.view = view
        self._window = Window()
        self.rows: list[str] = []  # the key drawn on each line, for clicks

    def draw(
        self,
        keys: Sequence[str],
        find: Callable[[str], Character],
        selected: str,
        marked: Collection[str],
        columns: int,
        height: int,
    ) -> list[Line]:
        """Only those in view are looked at, so a crowd costs no more than a duel."""
        room, lines = columns - 2, height - 3
        cursor = keys.index(selected) if selected in keys else 0
        near = [find(keys[index]) for index in self._window.onto(len(keys), cursor, lines)]
        layout = columns_for([who.name for who in near], room)
        entries = [
            self._entry(who, who.key == selected, who.key in marked, layout, room) for who in near
        ]
        first = self._window.start
        while sum(map(len, entries)) > lines and len(entries) > 1:  # some took two lines
            drop = -1 if first + len(entries) - 1 > cursor else 0
            del entries[drop], near[drop]
            first += drop == 0
        self.rows = [who.key for who, entry in zip(near, entries, strict=True) for _row in entry]
        titles = line(" " * (6 + layout.name), self.view.gauge_titles(layout.gauges))
        seated = bool(near and near[0].marks.seat)
        fight = near[0].scene.fight if near else None
        return box(
            Span(_("Initiative") if seated else _("Characters"), "title"),
            [titles, *(row for entry in entries for row in entry)] if near else [],
            columns,
            height,
            corner=_("Round {round}", round=fight.round) if fight and fight.round else "",
            foot=more(first, len(keys) - first - len(entries)),
        )

    def _entry(
        self, who: Character, selected: bool, marked: bool, layout: Columns, room: int
    ) -> list[Line]:
        active = who.key == who.scene.fight.active
        style = "dim" if not who.can_act else "good" if who.sheet.player else ""
        start = line(
            Span("▶" if active else "›" if selected else " ", "key"),
            fit(dim(str(who.marks.seat.initiative) if who.marks.seat else ""), 3, right=True),
            Span("✓" if marked else " ", "key"),
            fit(Span(who.name, f"{style} bold" if active else style), layout.name),
            () if who.gone else line(" ", self.view.gauges(who, layout.gauges)),
        )
        rows = with_flags(start, joined([tokens(who), joined(states(who), dim(", "))]), room, 7)
        return [restyled(fit(row, room), "selected") for row in rows] if selected else rows
