"""Widgets on Textual's Line API that draw styled lines, and repaint only those that changed."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.containers import VerticalGroup
from textual.geometry import Region, Size
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style

from tui.app.themes import style_text
from tui.wording.text import Line, Span, cut, line, width

Draw = Callable[[int], Sequence[Line]]  # from the width
_SHOWS_ON_SPACES = ("selected", "chosen", "verdict", "field")


class View(NamedTuple):
    rows: Sequence[Line]
    top: int = 0  # the first of them, among `length`
    length: int = 0  # 0 where all fit


class LineView(ScrollView, can_focus=False):
    """A widget whose `draw` gives its rows for a size, so a new layout is right at once."""

    ALLOW_SELECT = False
    FOCUS_ON_CLICK = False

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._view = View(())
        self._drawn_at: Size | None = None
        self._looks: dict[str, RichStyle] = {}
        self._strip = lru_cache(maxsize=128)(self._paint)

    def draw(self, width: int, height: int) -> View:
        raise NotImplementedError

    def scrolled_to(self, top: int) -> None:
        """The scrollbar or the wheel asks for another first row."""

    @property
    def room(self) -> Size:
        width, height = self.size
        return Size(max(0, width - self.scrollbar_size_vertical), height)

    @property
    def view(self) -> View:
        if (room := self.room) != self._drawn_at:
            self._drawn_at, self._view = room, self.draw(*room) if room else View(())
        return self._view

    def repaint(self) -> None:
        """Ask for the rows again, and repaint those that differ."""
        before, self._drawn_at = self._view.rows, None
        rows, (width, height) = self.view.rows, self._drawn_at or (0, 0)
        changed = (y for y in range(height) if rows[y : y + 1] != before[y : y + 1])
        if regions := [Region(0, y, width, 1) for y in changed]:
            self.refresh(*regions)
        elif not height:  # hidden for now, and it must not come back with its old rows
            self.refresh()
        self._place_scrollbar()

    def _place_scrollbar(self) -> None:
        view = self._view
        self.virtual_size = Size(0, view.length)
        if view.top != self.scroll_y:
            self.scroll_to(y=view.top, animate=False, force=True)

    def on_resize(self) -> None:
        self._view = self.view
        self._place_scrollbar()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if round(new_value) != min(self._view.top, self.max_scroll_y):
            self.scrolled_to(round(new_value))
            self._drawn_at = None

    def watch_has_focus(self, has_focus: bool) -> None:
        """It looks the same either way, so its styles need not be worked out again."""

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._looks = {}
        self._strip.cache_clear()

    def _look(self, names: str) -> RichStyle:
        if names not in self._looks:
            own = Style.parse(style_text(names), self.app.theme_variables)
            self._looks[names] = (self.visual_style + own).rich_style
        return self._looks[names]

    def render_lines(self, crop: Region) -> list[Strip]:
        self._view = self.view
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        rows = self._view.rows
        return self._strip(rows[y] if y < len(rows) else (), (self._drawn_at or self.size).width)

    def _paint(self, row: Line, width: int) -> Strip:
        """A row as a strip. To save bytes, spaces take the style before them if that is unseen."""
        segments: list[Segment] = []
        backdrop = None
        for text, names in cut(row, width):
            before, backdrop = backdrop, [name for name in _SHOWS_ON_SPACES if name in names]
            look = self._look(names)
            if segments and (look == segments[-1].style or (text.isspace() and backdrop == before)):
                segments[-1] = Segment(segments[-1].text + text, segments[-1].style)
            else:
                segments.append(Segment(text, look))
        return Strip(segments).extend_cell_length(width, self._look(""))


class Lines(LineView):
    """Some lines of text, in a widget as tall as they are."""

    text = var[Sequence[Line] | Draw]((), init=False)
    rows = var(0, init=False)

    def __init__(self, text: Sequence[Line] | Draw = (), id: str | None = None) -> None:
        super().__init__(id)
        self.set_reactive(Lines.text, text)

    def watch_text(self) -> None:
        self.repaint()
        likely_width = max(2, self.app.size.width - self.styles.gutter.width)
        self.rows = len(self._view.rows if self._drawn_at else self.draw(likely_width, 0).rows)

    def watch_rows(self) -> None:
        self.refresh(layout=True)

    def draw(self, width: int, height: int) -> View:
        return View(list(self.text(width) if callable(self.text) else self.text))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self.set_reactive(Lines.rows, len(self.draw(max(2, width), 0).rows))
        return self.rows


TOP, BOTTOM = "╭╮", "╰╯"


def frame_edge(corners: str, title: Line, style: str, columns: int, end: Line = ()) -> Line:
    """`end` goes at the right, if the title leaves room for it."""
    title = line(" ", cut(title, columns - 6), " ") if title else ()
    end = line(" ", end, " ") if end and width(title) + width(end) + 5 <= columns else ()
    rule = Span("─" * (columns - 3 - width(title) - width(end)), style)
    return line(Span(f"{corners[0]}─", style), title, rule, end, Span(corners[1], style))


class Stack(VerticalGroup):
    # It never scrolls, so a new height calls for no second layout.
    virtual_size = var(Size(0, 0))
