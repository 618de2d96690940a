"""The two parts of the strip that can be clicked: the tabs, and the table of options."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from textual import events
from textual.message import Message
from textual.widget import Widget

from tui.app.control.step_view import Measure, OptionRow
from tui.app.widgets.lines import Lines
from tui.wording.language import _
from tui.wording.text import Line, Span, bold, dim, fit, in_view, joined, line, width

_WIDEST_CELL = 28


class Columns(Lines):
    """Rows in columns. A click says which column it fell in."""

    @dataclass
    class Clicked(Message):
        index: int
        widget: Widget

    _ends: Sequence[tuple[int, int]] = ()  # where each column in view ends, and its index

    def on_click(self, event: events.Click) -> None:
        if at := event.get_content_offset(self):
            for index in [index for end, index in self._ends if at.x < end][:1]:
                self.post_message(self.Clicked(index, self))


class ChoiceTabs(Columns):
    """A tab for each choice. Textual's `Tabs` would mount a widget for each, at every step."""

    def show(self, tabs: Sequence[Line], current: int, columns: int) -> None:
        widths = [width(tab) + 1 for tab in tabs]
        view = in_view(widths, current, columns - 6)
        before, after = dim("◂" if view.start else ""), dim("▸" if view.stop < len(tabs) else "")
        ends = list(accumulate((widths[n] for n in view), initial=len(before.text)))[1:]
        self._ends = list(zip(ends, view, strict=True))
        row = joined((tabs[n] for n in view), Span("│", "faint"))
        self.text = [line(before, row, after, Span(" " + _("tab"), "key"))]


class OptionTable(Columns):
    """A column for each option, and a labelled row for each measure."""

    def lay_out(self, options: OptionRow | None, columns: int) -> list[Line]:
        rows, self._ends = _table(*options, columns) if options else ([], [])
        return rows


def _table(
    title: str, names: Sequence[Line], current: int, measures: Sequence[Measure], columns: int
) -> tuple[list[Line], list[tuple[int, int]]]:
    """The rows, and where each option in view ends."""
    margin = max(width(line(label)) for label in (title, *(row.label for row in measures))) + 1
    room = columns - margin - 1
    compared = [[line(" ", cell) for cell in row.cells] for row in measures if len(row.cells) > 1]
    widths = [
        min(_WIDEST_CELL, max(map(width, cells))) for cells in zip(names, *compared, strict=True)
    ]
    if (even := min(max(widths) + 4, room // len(widths))) > max(widths):
        widths = [even] * len(widths)
    else:
        gap = max(1, min(4, (room - sum(widths)) // len(widths)))
        widths = [each + gap for each in widths]
    view = in_view(widths, current, room)
    before, after = dim("◂" if view.start else ""), dim("▸" if view.stop < len(widths) else "")
    lines = [
        line(
            fit(bold(title), margin - 1),
            fit(before, 1),
            *(fit(names[n], widths[n]) for n in view),
            after,
        )
    ]
    for label, cells in measures:
        if len(cells) > 1:
            body = line(*(fit(line(" ", cells[n]), widths[n]) for n in view))
        else:
            body = line(" ", cells[0])
        lines.append(line(fit(dim(label), margin), body))
    ends = list(accumulate((widths[n] for n in view), initial=margin))[1:]
    return lines, list(zip(ends, view, strict=True))
