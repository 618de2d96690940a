"""One widget for the whole screen, which sends only the cells that changed."""

from collections.abc import Sequence
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.text import Line, width
from tui.themes import THEMES, to_ascii

# A space looks the same in any style that only colours the letters.
_SHOWS_ON_SPACES = ("selected", "chosen", "cursor")


@lru_cache(maxsize=256)
def _style(theme: str, names: str) -> Style:
    return Style.combine(Style.parse(THEMES[theme][name]) for name in ("", *names.split()))


@lru_cache(maxsize=256)
def _is_flat(names: str) -> bool:
    return not any(name in _SHOWS_ON_SPACES for name in names.split())


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._rows: Sequence[Line] = ()
        self._look = ("dark", False)

    def show(self, rows: Sequence[Line], theme: str, only_ascii: bool) -> None:
        before, self._rows = self._rows, rows
        if (theme, only_ascii) != self._look or len(before) != len(rows):
            self._look = (theme, only_ascii)
            self.refresh()
            return
        pairs = enumerate(zip(before, rows, strict=True))
        if changed := [_difference(y, old, new) for y, (old, new) in pairs if old != new]:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        # There is no border, padding or filter to apply, so Textual's style cache is skipped.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else ()
        return _strip(row, *self._look).adjust_cell_length(
            self.size.width, _style(self._look[0], "")
        )


@lru_cache(maxsize=256)
def _strip(row: Line, theme: str, only_ascii: bool) -> Strip:
    runs: list[tuple[str, str]] = []
    for text, names in row:
        last = runs[-1][1] if runs else None
        if last is not None and (
            last == names or (text.isspace() and _is_flat(last) and _is_flat(names))
        ):
            runs[-1] = (runs[-1][0] + text, last)
        else:
            runs.append((text, names))
    return Strip(
        Segment(to_ascii(text) if only_ascii else text, _style(theme, names))
        for text, names in runs
    )


def _difference(y: int, old: Line, new: Line) -> Region:
    """The stretch of a row between the spans that both versions begin and end with."""
    shortest = min(len(old), len(new))
    head = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    tail = next((i for i in range(shortest - head) if old[-1 - i] != new[-1 - i]), shortest - head)
    start = width(new[:head])
    end = max(width(old[: len(old) - tail]), width(new[: len(new) - tail]))
    return Region(start, y, end - start, 1)
