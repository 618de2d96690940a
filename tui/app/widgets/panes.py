"""The three panes of a fight, for the GM and for the players. `fursa.tcss` places them."""

from textual.app import ComposeResult
from textual.containers import Container

from tui.app.widgets.log import LogPane
from tui.app.widgets.order import OrderPane
from tui.app.widgets.sheet import SheetPane

_SLIM = 64  # columns under which the panes are stacked, as on a phone
_WIDE = 160  # columns from which the log gets the whole height
_LEAST_LOG = 6  # rows, with its borders
_AROUND_THE_ORDER = 3  # rows: two borders and the headings


class Panes(Container):
    def __init__(self) -> None:
        super().__init__()
        self.order, self.sheet, self.chronicle = OrderPane(), SheetPane(), LogPane()
        self._top = Container(self.order, self.sheet, id="top")
        self._height, self._margin, self._shape = 0, 0, ""

    def compose(self) -> ComposeResult:
        yield self._top
        yield self.chronicle

    def fit(self, combatants: int, margin: int = 0) -> None:
        """The order gets a row for each, while the log keeps its share.

        Prompts lie over the last rows, and `margin` keeps the log clear of them. Were this resized
        for them instead, Textual would repaint all of it.
        """
        columns, rows = self.app.size
        shape = "-slim" if columns < _SLIM else "-wide" if columns >= _WIDE else ""
        least = max(11, rows * 3 // 8) if shape != "-slim" else 0
        height = min(max(combatants + _AROUND_THE_ORDER + 1, least), rows * 5 // 9)
        height = max(4, min(height, rows - 2 - margin - _LEAST_LOG))
        if margin != self._margin or shape != self._shape:
            self.chronicle.styles.margin = (0, 0, margin, 0)
        if shape != self._shape:
            self.set_classes(shape)
        if (height, shape) != (self._height, self._shape) or (shape and margin != self._margin):
            self._top.styles.height = None if shape else height
            self._top.styles.margin = (0, 0, margin * (shape == "-wide"), 0)
            self.order.styles.height = height if shape else None
        self._height, self._margin, self._shape = height, margin, shape
