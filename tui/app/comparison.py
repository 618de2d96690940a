"""A choice's options side by side, each with its cost and its odds."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from engine.dice.odds import Odds
from engine.play.stepper import Option
from engine.play.steps import Choice, Step
from tui.games.view import GameView
from tui.wording import prompts
from tui.wording.language import _, decimal, percent
from tui.wording.text import DOT, Line, Span, bold, dim, fit, joined, line, spread, width

_HEIGHTS = "▁▂▃▄▅▆▇█"
_GRADE_STYLES = ("bad", "bad", "bad", "dim", "good", "good", "good")
_WIDEST_CELL = 26
_ALWAYS_TOLD = ("with", "def", "trait", "dc", "effort", "def.effort")

Measure = tuple[str, list[Line]]  # a label, and a cell for each option


def _in_view(widths: Sequence[int], current: int, room: int) -> range:
    """The first page of items that holds the current one and, if it can, the one after."""
    last = min(current + 1, len(widths) - 1)
    first = next((n for n in range(current) if sum(widths[n : last + 1]) <= room), current)
    fitting = sum(end <= room for end in accumulate(widths[first:]))
    return range(first, first + max(1, fitting))


def _tab(choice: Choice, focused: bool) -> Line:
    label, changed = prompts.choice_label(choice), choice.value != choice.default
    if focused:
        return line(Span(f" {label} ", "chosen"))
    if changed or choice.key in _ALWAYS_TOLD:
        value = prompts.value_text(choice, choice.value)
        return line(dim(f" {label}:"), Span(f"{value} ", "warn bold" if changed else ""))
    return line(dim(f" {label} "))


def tabs(choices: Sequence[Choice], focus: str, columns: int) -> tuple[Line, list[tuple[int, str]]]:
    """The step's choices on one line, and the column where each ends."""
    keys = [choice.key for choice in choices]
    drawn = [_tab(choice, choice.key == focus) for choice in choices]
    widths = [width(tab) for tab in drawn]
    hint = Span(_("tab") if len(choices) > 1 else "", "key")
    view = _in_view(widths, keys.index(focus), columns - 4 - len(hint.text))
    before, after = dim("◂" if view.start else " "), dim("▸" if view.stop < len(keys) else "")
    row = line(before, *(drawn[index] for index in view), after, " ", hint)
    ends = accumulate((widths[index] for index in view), initial=1)
    return row, list(zip(list(ends)[1:], keys[view.start :], strict=False))


def _grade_bar(chances: Sequence[float]) -> Line:
    tallest = max(chances)
    bars = (_HEIGHTS[round(chance / tallest * 7)] if chance > 0.005 else "" for chance in chances)
    styled = zip(bars, _GRADE_STYLES, strict=True)
    return line(*(Span(bar, style) if bar else Span("·", "faint") for bar, style in styled))


def _measures(odds: Sequence[Odds], defending: bool, roomy: bool) -> Iterator[Measure]:
    """What the dice promise, from the point of view of whoever decides. The weightiest first."""
    attack = odds[0].damage is not None
    label = _("hit") if attack else _("wins") if odds[0].target else _("success")
    chances = (1 - each.success if defending else each.success for each in odds)
    yield _("holds") if defending else label, [line(bold(percent(chance))) for chance in chances]
    if attack:
        damage = [
            line("–" if each.kill and not each.damage else decimal(each.damage or 0))
            for each in odds
        ]
        kill = [line(Span(percent(each.kill or 0), "bad" if each.kill else "dim")) for each in odds]
        if roomy:
            yield _("damage"), damage
            yield _("falls") if defending else _("kill"), kill
        else:
            both = [joined(pair, dim("/")) for pair in zip(damage, kill, strict=True)]
            yield _("dmg/falls") if defending else _("dmg/kill"), both
    if any(risks := [each.opponent_fursa if defending else each.fursa for each in odds]):
        yield _("gives Fursa"), [line(Span(percent(risk), "fursa")) for risk in risks]
    if odds[0].grades:
        yield _("grades"), [_grade_bar(each.grades[:: -1 if defending else 1]) for each in odds]


def _against(target: str, forecast: Sequence[Odds]) -> Odds:
    """The first stands in when there is no target, or when someone else takes his blow."""
    return next((odds for odds in forecast if odds.target == target), forecast[0])


class Comparison:
    def __init__(
        self,
        view: GameView,
        step: Step,
        choice: Choice | None,
        options: Sequence[Option],
        defending: bool,
        target: str,
    ) -> None:
        self.choice = choice
        self.options = options
        steps = [option.step for option in options] or [step]
        odds = [_against(target, each.forecast()) for each in steps if each.forecast]
        self._odds = odds if len(odds) == len(steps) else []
        self._costs = [view.cost(each.upcoming) for each in steps]
        self._defending = defending
        self._ends: list[tuple[int, Option]] = []
        self.draw = cache(self._draw)

    def point_at(self, choice: Choice) -> None:
        """The same choice, with another of its options taken."""
        self.choice = choice
        self.draw.cache_clear()

    @property
    def has_grades(self) -> bool:
        return any(odds.grades for odds in self._odds)

    def _rows(self, roomy: bool) -> Iterator[Measure]:
        if any(self._costs):
            yield (
                _("cost"),
                [line(Span(c, "magic") if c else Span("–", "faint")) for c in self._costs],
            )
        if self._odds:
            yield from _measures(self._odds, self._defending, roomy)

    def _draw(self, columns: int, height: int) -> list[Line]:
        if not (choice := self.choice):
            facts = (line(dim(f"{label} "), cells[0]) for label, cells in self._rows(roomy=True))
            return [line(" ", row) for row in [joined(facts, DOT)] if row]
        measures = [
            (f"  {label}", [line(" ", c) for c in row]) for label, row in self._rows(height > 7)
        ]
        rows = [("", [_head(choice, option) for option in self.options]), *measures][:height]
        margin = max(2, *(width(line(label)) for label, _cells in rows))
        room = columns - margin - 1
        widths = [
            min(_WIDEST_CELL, max(map(width, cells)))
            for cells in zip(*(r for _l, r in rows), strict=True)
        ]
        if (even := min(max(widths) + 4, room // len(widths))) >= max(widths):
            widths = [even] * len(widths)
        else:
            widths = [each + 1 for each in widths]
        view = _in_view(widths, [option.value for option in self.options].index(choice.value), room)
        ends = accumulate((widths[index] for index in view), initial=margin)
        self._ends = list(zip(list(ends)[1:], self.options[view.start :], strict=False))
        head, *body = (line(*(fit(cells[n], widths[n]) for n in view)) for _label, cells in rows)
        before, after = dim("◂" if view.start else ""), dim("▸" if view.stop < len(widths) else "")
        labelled = (
            line(fit(dim(label), margin), row)
            for (label, _cells), row in zip(rows[1:], body, strict=True)
        )
        return [line(spread("", before, margin), head, after), *labelled]

    def option_at(self, x: int) -> Option | None:
        return next((option for end, option in self._ends if x < end), None)


def _head(choice: Choice, option: Option) -> Line:
    name, mark = prompts.value_text(choice, option.value), "⚠" if option.step.warnings else ""
    if option.value == choice.value:
        return line(Span(f"▸{name}{mark} ", "chosen"))
    return line(f" {name}", Span(mark, "warn"))
