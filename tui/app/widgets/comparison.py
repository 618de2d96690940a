"""A choice's options side by side, each with its cost and its odds, in labelled rows."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from engine.dice.odds import Odds
from engine.play.steps import Step
from tui.games.view import GameView
from tui.wording.language import _, decimal, percent
from tui.wording.prompts import price
from tui.wording.text import DOT, Line, Span, bold, dim, fit, joined, line, width

_WIDEST_CELL = 28


class Measure(NamedTuple):
    label: str
    cells: list[Line]  # one for each option, or a single one that holds for all


def in_view(widths: Sequence[int], current: int, room: int) -> range:
    """The first page of items that holds the current one and, if it can, the one after."""
    last = min(current + 1, len(widths) - 1)
    first = next((n for n in range(current) if sum(widths[n : last + 1]) <= room), current)
    fitting = sum(end <= room for end in accumulate(widths[first:]))
    return range(first, first + max(1, fitting))


def odds_against(target: str, step: Step) -> Odds | None:
    """The first stands in when there is no target, or when someone else takes his blow."""
    forecast = step.forecast() if step.forecast else ()
    return next((odds for odds in forecast if odds.target == target), next(iter(forecast), None))


def measures(
    view: GameView, steps: Sequence[Step], odds: Sequence[Odds], defending: bool, narrow: bool
) -> Iterator[Measure]:
    """What each step costs and promises, for whoever decides. The weightiest first."""
    if any(costs := [price(view.cost(step.upcoming), step) for step in steps]):
        yield from _costs(costs if len(set(costs)) > 1 else costs[:1], narrow)
    if not odds:
        return
    attack = odds[0].damage is not None
    label = _("hits") if attack else _("wins") if odds[0].target else _("succeeds")
    chances = (1 - each.success if defending else each.success for each in odds)
    yield Measure(_("holds") if defending else label, [line(bold(percent(c))) for c in chances])
    if attack:
        means = (
            _("felled") if each.kill and not each.damage else decimal(each.damage or 0)
            for each in odds
        )
        yield Measure(_("mean damage"), [line(mean) for mean in means])
        kills = [line(Span(percent(o.kill or 0), "bad" if o.kill else "dim")) for o in odds]
        yield Measure(_("falls") if defending else _("kills"), kills)
    if any(risks := [each.opponent_fursa if defending else each.fursa for each in odds]):
        yield Measure(_("gives Fursa"), [line(Span(percent(risk), "fursa")) for risk in risks])


def _costs(costs: list[str], narrow: bool) -> Iterator[Measure]:
    """On a narrow screen, a price in several parts goes over two rows."""
    parts = [
        cost.partition(" + ") if narrow and len(costs) > 1 else (cost, "", "") for cost in costs
    ]
    yield Measure(
        _("costs"), [line(Span(p[0], "magic") if p[0] else Span("–", "faint")) for p in parts]
    )
    if any(rest for _first, _plus, rest in parts):
        yield Measure(
            "", [line(Span(rest and f"+ {rest}", "magic")) for _first, _plus, rest in parts]
        )


def in_a_row(rows: Sequence[Measure]) -> list[Line]:
    """The measures of a single option, as parts of a line."""
    return [line(dim(f"{label} "), cells[0]) for label, cells in rows]


def grade_spread(odds: Odds, defending: bool) -> Line:
    """The chance of each grade, won and lost."""
    chances = odds.grades[:: -1 if defending else 1]
    middle = len(chances) // 2

    def side(label: str, outward: Sequence[float], style: str) -> Line:
        parts = [
            line(dim(f"G{grade} "), Span(percent(chance), style))
            for grade, chance in enumerate(outward, 2)
            if chance >= 0.005
        ]
        return joined([Span(label, style), *parts]) if parts else ()

    won = side(_("wins"), chances[middle + 1 :], "good")
    lost = side(_("loses"), chances[:middle][::-1], "bad")
    draw = line(dim(_("draw") + " "), percent(chances[middle])) if chances[middle] >= 0.005 else ()
    return line(Span(_("Grades") + " ", "title"), joined([won, draw, lost], DOT))


def table(
    title: str, heads: Sequence[Line], current: int, rows: Sequence[Measure], columns: int
) -> tuple[list[Line], list[tuple[int, int]]]:
    """The rows, and the column at which each option in view ends."""
    margin = max(width(line(label)) for label in (title, *(row.label for row in rows))) + 1
    room = columns - margin - 1
    compared = [[line(" ", cell) for cell in row.cells] for row in rows if len(row.cells) > 1]
    widths = [
        min(_WIDEST_CELL, max(map(width, cells))) for cells in zip(heads, *compared, strict=True)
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
            *(fit(heads[n], widths[n]) for n in view),
            after,
        )
    ]
    for label, cells in rows:
        if len(cells) > 1:
            body = line(*(fit(line(" ", cells[n]), widths[n]) for n in view))
        else:
            body = line(" ", cells[0])
        lines.append(line(fit(dim(label), margin), body))
    ends = list(accumulate((widths[n] for n in view), initial=margin))[1:]
    return lines, list(zip(ends, view, strict=True))
