"""The sheet pane."""

from tui.app.themes import content
from tui.app.widgets.lines import Draw, LineView, View
from tui.wording.text import Line


class SheetPane(LineView):
    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._draw: Draw = lambda _width: ()
        self._title: Line = ()
        self._top = 0

    def show(self, title: Line, draw: Draw) -> None:
        if title != self._title:
            self._title, self._top = title, 0
            self.border_title = content(title)
        self._draw = draw
        self.redraw()

    def scrolled_to(self, top: int) -> None:
        self._top = top

    def draw(self, width: int, height: int) -> View:
        rows = list(self._draw(width))
        self._top = top = max(0, min(self._top, len(rows) - height))
        return View(rows[top : top + height], top, len(rows) * (len(rows) > height))
