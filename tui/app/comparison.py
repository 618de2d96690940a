"""A choice's options side by side, each with its cost and its odds."""

from collections.abc import Callable, Sequence
from functools import cache

from engine.odds import Odds
from engine.stepper import Option
from engine.steps import Choice, Step
from tui import prompts
from tui.app.drawing import Window
from tui.games.view import GameView
from tui.language import _, decimal, percent
from tui.text import DOT, Line, Span, bold, cut, dim, fit, joined, line, width

_HEIGHTS = "▁▂▃▄▅▆▇█"
_GRADE_STYLES = ("bad", "bad", "bad", "dim", "good", "good", "good")
_WIDEST_CELL = 26


def tabs(choices: Sequence[Choice], focus: str, columns: int) -> tuple[Line, list[tuple[int, str]]]:
    """The step's choices on one line, and where each ends. Those at their default are quiet."""
    drawn = []
    for choice in choices:
        label, value = prompts.choice_label(choice), prompts.value_text(choice, choice.value)
        telling = choice.value != choice.default or choice.key in ("with", "def", "trait", "dc")
        if choice.key == focus:
            drawn.append(line(Span(f" {label} ", "chosen")))
        elif telling or choice.key.endswith("effort"):
            style = "" if choice.value == choice.default else "warn bold"
            drawn.append(line(dim(f" {label}:"), Span(f"{value} ", style)))
        else:
            drawn.append(line(dim(f" {label} ")))
    last = [choice.key for choice in choices].index(focus)
    first = 0
    while first < last and sum(map(width, drawn[first : last + 1])) > columns - 4:
        first += 1
    row = line(dim("‹" if first else " "))
    ends: list[tuple[int, str]] = []
    for choice, tab in zip(choices[first:], drawn[first:], strict=True):
        if ends and width(row) + width(tab) > columns - 1:
            return line(row, dim("›")), ends
        row += tab
        ends.append((width(row), choice.key))
    return row, ends


def _grades(odds: Odds, defending: bool) -> Line:
    chances = odds.grades[::-1] if defending else odds.grades
    tallest = max(chances)
    return line(
        *(
            Span(_HEIGHTS[round(chance / tallest * 7)], style)
            if chance > 0.005
            else Span("·", "faint")
            for chance, style in zip(chances, _GRADE_STYLES, strict=True)
        )
    )


class Comparison:
    def __init__(
        self,
        view: GameView,
        step: Step,
        choice: Choice | None,
        options: Sequence[Option],
        defending: bool,
    ) -> None:
        self.choice = choice
        self.options = options
        self._steps = [option.step for option in options] or [step]
        self._odds = [next(iter(s.forecast()), None) if s.forecast else None for s in self._steps]
        self._costs = [view.cost(each.upcoming) for each in self._steps]
        self._defending = defending
        self._window = Window()
        self._ends: list[tuple[int, Option]] = []
        self.draw = cache(self._draw)

    @property
    def has_grades(self) -> bool:
        return any(odds and odds.grades for odds in self._odds)

    def _measures(self, roomy: bool) -> list[tuple[str, list[Line]]]:
        """A labelled row for each thing that tells the options apart, the weightiest first."""
        defending, known = self._defending, [odds for odds in self._odds if odds]

        def row(cell: Callable[[Odds], Line | Span | str]) -> list[Line]:
            return [line(cell(odds)) if odds else () for odds in self._odds]

        rows = []
        if any(self._costs):
            rows.append(
                (
                    _("cost"),
                    [line(Span(cost or "–", "magic" if cost else "faint")) for cost in self._costs],
                )
            )
        if not known:
            return rows
        attack = known[0].damage is not None
        label = _("holds") if defending else _("hit") if attack else _("success")
        rows.append(
            (label, row(lambda o: bold(percent(1 - o.success if defending else o.success))))
        )
        if attack:
            damage = row(lambda o: decimal(o.damage or 0))
            kill = row(lambda o: Span(percent(o.kill or 0), "bad" if o.kill else "dim"))
            if roomy:
                rows += [(_("damage"), damage), (_("falls") if defending else _("kill"), kill)]
            else:
                both = [
                    line(first, dim("/"), second)
                    for first, second in zip(damage, kill, strict=True)
                ]
                rows.append((_("dmg/falls") if defending else _("dmg/kill"), both))
        risks = [odds.opponent_fursa if defending else odds.fursa for odds in known]
        if any(risks):
            rows.append(
                (
                    _("gives Fursa"),
                    row(
                        lambda o: Span(percent(o.opponent_fursa if defending else o.fursa), "fursa")
                    ),
                )
            )
        if self.has_grades:
            rows.append((_("grades"), row(lambda o: _grades(o, defending))))
        return rows

    def _draw(self, columns: int, height: int) -> list[Line]:
        measures = self._measures(roomy=height > 7 or not self.choice)
        if not self.choice:
            facts = joined((line(dim(f"{label} "), cells[0]) for label, cells in measures), DOT)
            return [line(" ", facts)] if facts else []
        names = [prompts.value_text(self.choice, option.value) for option in self.options]
        marks = ["⚠" if option.step.warnings else "" for option in self.options]
        current = [option.value for option in self.options].index(self.choice.value)
        heads = [
            line(
                Span(f"▸{name}{mark} ", "chosen") if index == current else f" {name}",
                Span("" if index == current else mark, "warn"),
            )
            for index, (name, mark) in enumerate(zip(names, marks, strict=True))
        ]
        rows = [
            ("", heads),
            *((label, [line(" ", c) for c in cells]) for label, cells in measures),
        ][:height]
        label_room = max(width(line(label)) for label, _cells in rows) + 2
        cell = min(_WIDEST_CELL, max(width(each) for _label, cells in rows for each in cells))
        room = columns - label_room - 1
        cell = max(cell, min(cell + 4, room // len(heads)))
        view = self._window.onto(len(heads), current, room // cell)
        self._ends = [
            (label_room + cell * (n + 1), self.options[index]) for n, index in enumerate(view)
        ]
        lines = [
            line(
                fit(dim(f"  {label}"), label_room), *(fit(cut(cells[i], cell), cell) for i in view)
            )
            for label, cells in rows
        ]
        before = fit(dim("‹" if view.start else ""), label_room, right=True)
        lines[0] = line(
            before, *(fit(heads[i], cell) for i in view), dim("›" if view.stop < len(heads) else "")
        )
        return lines

    def option_at(self, x: int) -> Option | None:
        return next((option for end, option in self._ends if x < end), None)
