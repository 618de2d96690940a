"""The three panes of a fight, for the GM and for the players. `fursa.tcss` places them."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.reactive import var

from tui.app.widgets.log import LogPane
from tui.app.widgets.order import OrderPane
from tui.app.widgets.sheet import SheetPane

_SLIM = 64  # columns under which the panes are stacked, as on a phone
_WIDE = 160  # columns from which the log gets the whole height
_LEAST_LOG = 4  # rows, with its title
_LAST_OF_THE_LOG = 3
_UNDER = 13  # rows that the order leaves, so that a strip does not move it
_STRIP_AND_LOG = 20  # rows
_AROUND_THE_ORDER = 3  # rows: two borders and the headings


class Panes(Container):
    combatants = var(0, init=False)
    is_idle = var(False, init=False)  # no scene is running, so the sheet matters as much as the log
    # The rows that prompts cover. Were this resized for them, Textual would repaint all of it.
    covered = var(0, init=False)
    top = var(("", 0, 0), init=False)  # the class of the layout, a height and a margin

    def __init__(self) -> None:
        super().__init__()
        self.order, self.sheet, self.log_pane = OrderPane(), SheetPane(), LogPane()
        self._top = Container(self.order, self.sheet, id="top")

    def compose(self) -> ComposeResult:
        yield self._top
        yield self.log_pane

    def on_resize(self) -> None:
        self.fit()

    def fit(self) -> None:
        """The order gets a row for each combatant, and a short one leaves the rest to the log."""
        (columns, rows), covered = self.app.size, self.covered
        shape = "-slim" if columns < _SLIM else "-wide" if columns >= _WIDE else ""
        needed = min(self.combatants + _AROUND_THE_ORDER, rows * 5 // 9, max(7, rows - _UNDER))
        spare = min(rows - _STRIP_AND_LOG, (rows - 2) // 2)  # which a tall screen gives the sheet
        usual = needed + 1 if shape == "-slim" else max(needed, rows * 7 // 24, spare)
        usual = max(usual, (rows - 2) // 2) if shape == "-wide" or self.is_idle else usual
        free = rows - 2 - covered
        # Under a tall prompt the sheet gives way first, then the log, and the order last.
        height = max(4, min(usual, free - _LEAST_LOG), min(needed, free - _LAST_OF_THE_LOG))
        self.top = (shape, height, covered if shape == "-wide" else 0)
        self.log_pane.styles.margin = (0, 0, covered, 0)

    def watch_top(self, top: tuple[str, int, int]) -> None:
        shape, height, margin = top
        self.set_classes(shape)
        self._top.styles.margin = (0, 0, margin, 0)
        self._top.styles.height = None if shape else height
        self.order.styles.height = height if shape else None

    watch_combatants = watch_is_idle = watch_covered = fit
