"""The log pane. Older records are read only when they are scrolled to."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.reactive import var
from textual.selection import Selection
from textual.strip import Strip

from campaigns.errors import OUT_OF_REACH, CannotOpen
from campaigns.saves.records import Record
from tui.app.themes import content
from tui.app.widgets.lines import LineView, View
from tui.games.summaries import problem_text
from tui.wording.language import _
from tui.wording.log_layout import lay_out
from tui.wording.sentences import Sentence
from tui.wording.text import Line, Span, dim, joined, line, plain, styled, wrap, wrap_all
from tui.wording.translating import translate

_MOST_CACHED = 400  # records
_MOST_EMPTY_RECORDS = 300  # in a row with nothing to show, after which the pane stops looking
_READ_AHEAD = 300  # lines that the scrollbar reaches beyond those in view


class Log(NamedTuple):
    history: Callable[[], Iterator[Record]]
    version: object  # which makes this a new value when the history changes
    write_up: Callable[[Record], Sequence[Sentence]]
    language: str
    unfinished: Sequence[Sentence]
    empty: Sequence[Line]
    is_public: bool
    result: Line  # the last, which stays in the frame


class LogPane(LineView):
    """The log. It has a scrollbar only while scrolled back, so that a new line moves no layout."""

    ALLOW_SELECT = True

    source = var[Log | None](None, init=False)
    back = var(0, init=False)  # lines scrolled back
    shows_dice = var(False, init=False)  # those that a group's turn folds away

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._laid_out: dict[int, tuple[Record, list[Line]]] = {}  # by revision
        self._laid_out_width = 0
        self._painting = False

    def watch_source(self, before: Log | None, log: Log) -> None:
        if not before or (before.language, before.result) != (log.language, log.result):
            self.border_title = content(
                joined([Span(_("Log"), "title"), log.result], Span(" ─ ", "faint"))
            )
        if not before or (before.write_up, before.language) != (log.write_up, log.language):
            self._laid_out = {}
        self.repaint()

    def watch_back(self) -> None:
        self.repaint()
        self.border_subtitle = content(line(dim(f"▼{self.back}" if self.back else "")))

    def watch_shows_dice(self) -> None:
        self._laid_out = {}
        self.repaint()

    def _lay_out(self, told: Sequence[Sentence], room: int) -> list[Line]:
        return lay_out([each for each in told if self.shows_dice or not each.folded], room)

    def validate_back(self, lines: int) -> int:
        return max(0, lines)

    def repaint(self) -> None:
        before = self._view.rows
        super().repaint()
        if self._view.rows != before and self.text_selection:
            self.screen.clear_selection()

    def scroll_page(self, step: int) -> None:
        self.back -= step * max(1, self.size.height - 1)

    def scrolled_to(self, top: int) -> None:
        self.set_reactive(LogPane.back, max(0, self.back + self._view.top - top))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.prevent_default()
        self.back += 3

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.prevent_default()
        self.back -= 3

    def _newest_first(self, log: Log, room: int) -> Iterator[Line]:
        yield from reversed(self._lay_out(log.unfinished, room))
        silent = 0
        try:
            for record in log.history():
                known, rows = self._laid_out.get(record.revision, (None, []))
                if known != record:  # after a checkout, a revision may be another history's
                    rows = self._lay_out(log.write_up(record), room)
                    self._laid_out[record.revision] = (record, rows)
                yield from reversed(rows)
                if (silent := 0 if rows else silent + 1) > _MOST_EMPTY_RECORDS:
                    return
        except CannotOpen as error:
            reason = translate(OUT_OF_REACH) if log.is_public else problem_text(error.problems[0])
            yield from reversed(wrap(styled(reason, "bad"), room))

    def draw(self, width: int, height: int) -> View:
        if not (log := self.source):
            return View(())
        crowded = len(self._laid_out) > _MOST_CACHED and not self.back
        if width != self._laid_out_width or crowded:
            self._laid_out_width, self._laid_out = width, {}
        # In whole steps, so that the scrollbar keeps its scale while it is dragged.
        wanted = (self.back // _READ_AHEAD + 2) * _READ_AHEAD if self.back else height
        rows = list(islice(self._newest_first(log, width), wanted))[::-1]
        self.set_reactive(LogPane.back, max(0, min(self.back, len(rows) - height)))
        top = max(0, len(rows) - height - self.back)
        shown = rows[top : top + height] or wrap_all(log.empty, width)
        return View(shown, top, len(rows)) if self.back else View(shown)

    # Selecting with the mouse, among the rows in view.

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        rows = [*map(plain, self._view.rows), *[""] * self.size.height]
        return selection.extract("\n".join(rows)).rstrip(), "\n"

    def selection_updated(self, selection: Selection | None) -> None:
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Offsets tell Textual what is under the pointer. A frame needs none, and they are slow."""
        self._painting = True
        try:
            return super().render_lines(crop)
        finally:
            self._painting = False

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        if (selection := self.text_selection) and (span := selection.get_span(y)):
            first, last = span
            start = cell_len(strip.text[:first])
            end = cell_len(strip.text if last < 0 else strip.text[:last])
            look = self.screen.get_component_rich_style("screen--selection")
            chosen = Strip([Segment(strip.crop(start, end).text, look)])
            strip = Strip.join([strip.crop(0, start), chosen, strip.crop(end)])
        return strip if self._painting else strip.apply_offsets(0, y)
