"""The initiative pane."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain

from engine.model.character import Character
from engine.model.scene import Scene
from tui.app.drawing import Window, box, more
from tui.games.registry import view_of
from tui.games.view import tokens
from tui.wording.language import _
from tui.wording.summaries import states
from tui.wording.text import Line, Span, cut, dim, fit, joined, line, restyled, width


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
    def __init__(self) -> None:
        self._window = Window()
        self.rows: list[str] = []  # the key drawn on each line, for clicks

    def draw(
        self,
        scene: Scene[Character],
        keys: Sequence[str],
        selected: str,
        marked: Collection[str],
        columns: int,
        height: int,
    ) -> list[Line]:
        """Only those in view are looked at, so a crowd costs no more than a duel."""
        room, lines = columns - 2, height - 3
        cursor = keys.index(selected) if selected in keys else 0
        near = self._window.onto(len(keys), cursor, lines)
        layout = columns_for([scene[keys[index]].name for index in near], room)
        entries = {
            index: _entry(scene[keys[index]], selected, marked, layout, room) for index in near
        }
        while len(entries) > 1 and sum(map(len, entries.values())) > lines:  # some took two lines
            del entries[max(entries) if max(entries) > cursor else min(entries)]
        self.rows = [keys[index] for index, entry in entries.items() for _row in entry]
        titles = line(" " * (6 + layout.name), view_of(scene.campaign).gauge_titles(layout.gauges))
        return box(
            Span(_("Initiative") if scene.order else _("Characters"), "title"),
            [titles, *chain.from_iterable(entries.values())] if keys else [],
            columns,
            height,
            corner=_("Round {round}", round=scene.fight.round) if scene.fight.round else "",
            foot=more(min(entries, default=0), len(keys) - 1 - max(entries, default=-1)),
        )


def _entry(
    who: Character, selected: str, marked: Collection[str], layout: Columns, room: int
) -> list[Line]:
    active = who.key == who.scene.fight.active
    style = "dim" if not who.can_act else "good" if who.sheet.player else ""
    start = line(
        Span("▶" if active else "›" if who.key == selected else " ", "key"),
        fit(dim(str(who.traces.seat.initiative) if who.traces.seat else ""), 3, right=True),
        Span("✓" if who.key in marked else " ", "key"),
        fit(Span(who.name, f"{style} bold" if active else style), layout.name),
        () if who.gone else line(" ", view_of(who.scene.campaign).gauges(who, layout.gauges)),
    )
    rows = with_flags(start, joined([tokens(who), joined(states(who), dim(", "))]), room, 7)
    return [restyled(fit(row, room), "selected") for row in rows] if who.key == selected else rows
