"""The sheet pane."""

from textual.app import ComposeResult
from textual.containers import Vertical

from tui.app.widgets.frame_edge import TOP, FrameEdge
from tui.app.widgets.lines import Draw, LineView, View
from tui.wording.text import Line


class _Rows(LineView):
    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.rows: Draw = lambda _width: ()
        self.top = 0

    def scrolled_to(self, top: int) -> None:
        self.top = top

    def draw(self, width: int, height: int) -> View:
        rows = list(self.rows(width))
        self.top = top = max(0, min(self.top, len(rows) - height))
        return View(rows[top : top + height], top, len(rows) * (len(rows) > height))


class SheetPane(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self._edge, self._body = FrameEdge(TOP, "faint"), _Rows()
        self._title: Line = ()

    def compose(self) -> ComposeResult:
        return [self._edge, self._body]

    def show(self, title: Line, draw: Draw) -> None:
        if title != self._title:
            self._title, self._body.top = title, 0
        self._edge.show(title)
        self._body.rows = draw
        self._body.redraw()
