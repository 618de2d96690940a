"""The top or the bottom of a frame, for a title that changes at every key."""

from tui.app.widgets.lines import LineView, View
from tui.wording.text import Line, Span, cut, line, width

TOP, BOTTOM = "╭╮", "╰╯"


class FrameEdge(LineView):
    """Textual would repaint the whole of a bordered widget for a new title."""

    def __init__(self, corners: str, style: str) -> None:
        super().__init__()
        self._corners, self._ink = corners, style
        self._title: Line = ()

    def show(self, title: Line) -> None:
        if title != self._title:
            self._title = title
            self.redraw()

    def draw(self, columns: int, height: int) -> View:
        left, right = self._corners[0], self._corners[1]
        title = line(" ", cut(self._title, columns - 6), " ") if self._title else ()
        rule = "─" * (columns - 3 - width(title)) + right
        return View([line(Span(f"{left}─", self._ink), title, Span(rule, self._ink))])
