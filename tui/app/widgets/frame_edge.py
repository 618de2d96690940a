"""The top or the bottom of a frame, for a title that changes at every key."""

from textual.reactive import var

from tui.app.widgets.lines import LineView, View
from tui.wording.text import Line, Span, cut, line, width

TOP, BOTTOM = "╭╮", "╰╯"


class FrameEdge(LineView):
    """Textual would repaint the whole of a bordered widget for a new title."""

    title = var[Line]((), init=False)

    def __init__(self, corners: str, style: str) -> None:
        super().__init__()
        self._corners, self._style = corners, style

    def watch_title(self) -> None:
        self.repaint()

    def draw(self, columns: int, height: int) -> View:
        left, right = self._corners[0], self._corners[1]
        title = line(" ", cut(self.title, columns - 6), " ") if self.title else ()
        rule = "─" * (columns - 3 - width(title)) + right
        return View([line(Span(f"{left}─", self._style), title, Span(rule, self._style))])
