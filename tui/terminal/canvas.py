"""One widget for the whole screen. Textual paints it in full, and `painter` paints its changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from textual._compositor import CompositorUpdate
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.terminal.painter import Look, changes
from tui.wording.text import Line, width

_style = lru_cache(maxsize=256)(Look.style)


@dataclass
class _Ready(CompositorUpdate):
    """An update that is already in the terminal's own codes."""

    codes: str

    def render_segments(self, console: Console) -> str:
        return self.codes


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._rows: Sequence[Line] = ()
        self._look = Look("dark", False, ColorSystem.STANDARD)
        self._painted = False  # whether the terminal shows `_rows`

    def show(self, rows: Sequence[Line], look: Look) -> None:
        before, self._rows = self._rows, rows
        if not self._painted or (look, _size(rows)) != (self._look, _size(before)):
            self._look, self._painted = look, False
            self.refresh()
        elif codes := changes(before, rows, look):
            self.app._display(self.screen, _Ready(codes))  # type: ignore[arg-type]

    def render_lines(self, crop: Region) -> list[Strip]:
        # There is no border, padding or filter to apply, so Textual's style cache is skipped.
        self._painted |= crop.size == _size(self._rows)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        look, row = self._look, self._rows[y] if y < len(self._rows) else ()
        strip = Strip(Segment(look.text(text), _style(look, names)) for text, names in row)
        return strip.simplify().adjust_cell_length(self.size.width, _style(look, ""))


def _size(rows: Sequence[Line]) -> tuple[int, int]:
    return (width(rows[0]) if rows else 0, len(rows))
