"""The rows inside the strip's frame, fitted to a size, with what a click on each part asks for.

They are not Textual's `Tabs` and `SelectionList`. Showing a list within a step takes a layout and
a second frame, which doubles the time of that key, and `Tabs` mounts a widget for each tab.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from tui.app.control.open_action import OpenAction, Request
from tui.app.control.step_view import Measure, StepView
from tui.wording.language import _
from tui.wording.text import (
    DOT,
    Line,
    Span,
    bold,
    dim,
    fit,
    flow,
    in_view,
    joined,
    line,
    more_marks,
    spread,
    width,
)

_WIDEST_CELL = 28


class Spot(NamedTuple):
    """Something to click: the column where it ends, and the request that it makes."""

    end: int
    request: Request


Row = tuple[Line, Sequence[Spot]]


def strip_rows(step: StepView, columns: int, most: int) -> list[Row]:
    rows = [_tabs(step, columns)] if len(step.tabs) > 1 else []
    room = max(2, most - len(rows) - len(step.remarks))
    if step.options:
        lines, ends = _table(*step.options, columns)
        spots = [Spot(end, partial(OpenAction.pick, index=index)) for end, index in ends]
        rows += [(each, spots) for each in lines[:room]]
    facts = flow(step.facts, columns, DOT)
    rows += _boxes(step, columns, max(1, room - len(facts)))
    return rows + [(each, ()) for each in (*facts, *step.remarks)]


def _tabs(step: StepView, columns: int) -> Row:
    keys, widths = list(step.tabs), [width(tab) + 1 for tab in step.tabs.values()]
    view = in_view(widths, keys.index(step.focus), columns - 6)
    before, after = more_marks(view, len(keys))
    ends = list(accumulate((widths[n] for n in view), initial=len(before.text)))[1:]
    tabs = joined((step.tabs[keys[n]] for n in view), Span("│", "faint"))
    spots = [
        Spot(end, partial(OpenAction.turn_to, key=keys[n]))
        for end, n in zip(ends, view, strict=True)
    ]
    return line(before, tabs, after, Span(" " + _("tab"), "key")), spots


def _boxes(step: StepView, columns: int, room: int) -> Iterator[Row]:
    count = len(step.boxes)
    view = in_view([1] * count, step.box, room) if count else range(0)
    for index in view:
        hidden = "▲" if index == view.start > 0 else ""
        hidden += "▼" if index + 1 == view.stop < count else ""
        spot = Spot(columns, partial(OpenAction.pick, index=index))
        yield spread(step.boxes[index], dim(hidden), columns), [spot]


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
    before, after = more_marks(view, len(widths))
    headings = (fit(names[n], widths[n]) for n in view)
    lines = [line(fit(bold(title), margin - 1), fit(before, 1), *headings, after)]
    for label, cells in measures:
        if len(cells) > 1:
            body = line(*(fit(line(" ", cells[n]), widths[n]) for n in view))
        else:
            body = line(" ", cells[0])
        lines.append(line(fit(dim(label), margin), body))
    ends = list(accumulate((widths[n] for n in view), initial=margin))[1:]
    return lines, list(zip(ends, view, strict=True))
