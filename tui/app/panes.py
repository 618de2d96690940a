"""Where the three panes go, from 80×24 up."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from tui.app.drawing import beside
from tui.wording.text import Line

_LOG_BESIDE = 160  # columns from which the log gets the whole height
_LEAST_LOG = 6
Draw = Callable[[int, int], list[Line]]


class Panes(NamedTuple):
    columns: int
    height: int
    order_columns: int
    order_height: int

    @classmethod
    def fit(cls, columns: int, height: int, screen_height: int, combatants: int) -> "Panes":
        """The top panes keep their size while a prompt comes and goes, as far as they can."""
        wanted = min(max(combatants + 4, 11, screen_height * 3 // 8), screen_height * 5 // 9)
        if columns >= _LOG_BESIDE:
            return cls(columns, height, columns * 2 // 5, min(wanted, height - 4))
        return cls(columns, height, columns // 2, max(4, min(wanted, height - _LEAST_LOG)))

    def draw(self, order: Draw, sheet: Draw, log: Draw) -> list[Line]:
        rest, below = self.columns - self.order_columns, self.height - self.order_height
        first = order(self.order_columns, self.order_height)
        if self.columns >= _LOG_BESIDE:
            return beside(first + sheet(self.order_columns, below), log(rest, self.height))
        return beside(first, sheet(rest, self.order_height)) + log(self.columns, below)

    def at(self, x: int, y: int) -> Literal["order", "sheet", "log"]:
        left, top = x < self.order_columns, y < self.order_height
        if left and top:
            return "order"
        return "sheet" if (left if self.columns >= _LOG_BESIDE else top) else "log"
