"""The three panes of a fight, for the GM and for the players. `fursa.tcss` places them."""

from textual.app import ComposeResult
from textual.containers import Container

from tui.app.widgets.log import LogPane
from tui.app.widgets.order import OrderPane
from tui.app.widgets.sheet import SheetPane

_SLIM = 64  # columns under which the panes are stacked, as on a phone
_WIDE = 160  # columns from which the log gets the whole height
_AROUND_THE_ORDER = 3  # rows: two borders and the headings


class Panes(Container):
    def __init__(self) -> None:
        super().__init__()
        self.order, self.sheet, self.chronicle = OrderPane(), SheetPane(), LogPane()
        self._top = Container(self.order, self.sheet, id="top")
        self._fitted: object = None

    def compose(self) -> ComposeResult:
        yield self._top
        yield self.chronicle

    def fit(self, combatants: int) -> None:
        """The order gets a row for each, and a few to spare, while the log keeps its share."""
        columns, rows = self.app.size
        shape = "-slim" if columns < _SLIM else "-wide" if columns >= _WIDE else ""
        least = max(11, rows * 3 // 8) if shape != "-slim" else 0
        height = min(max(combatants + _AROUND_THE_ORDER + 1, least), rows * 5 // 9)
        if (height, shape) != self._fitted:
            self._fitted = (height, shape)
            self.set_classes(shape)
            self._top.styles.height = None if shape else height
            self.order.styles.height = height if shape else None
