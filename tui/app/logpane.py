"""The log pane. Older records are read only when they are scrolled to."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from campaigns.errors import CannotOpen
from campaigns.saves.journal import Journal
from campaigns.saves.records import Record
from tui.app.drawing import box, padded
from tui.wording.language import _
from tui.wording.sentences import Sentence
from tui.wording.summaries import problem_text
from tui.wording.text import DOT, Line, Span, dim, fit, line, width, wrap, wrap_all

_VERDICT_COLUMN = 60
_MOST_CACHED = 400  # records
_MOST_SILENT = 300  # records in a row with nothing to show, after which the pane stops looking


def lay_out(told: Sequence[Sentence], room: int) -> list[Line]:
    return [row for sentence in told for row in _rows(sentence, room)]


def _rows(sentence: Sentence, room: int) -> Sequence[Line]:
    text, aside, indent = sentence.text + sentence.against, sentence.aside, sentence.indent
    if sentence.heading:
        rule = "─" * (room - width(text) - 4)
        return wrap(line(Span("── ", "faint"), text, Span(f" {rule}", "faint")), room)
    if not aside:
        dots = [n for n, span in enumerate(text) if span == DOT and width(text[:n]) <= room]
        if width(text) > room and dots:  # between two facts rather than inside one
            return [text[: dots[-1]], *wrap(line(" " * indent, text[dots[-1] + 1 :]), room, indent)]
        return wrap(text, room, indent)
    if width(text) + 2 + width(aside) <= room:
        column = max(width(text) + 2, min(_VERDICT_COLUMN, room - width(aside)))
        return [line(fit(text, column), aside)]
    verdict = line(" " * (indent - 1), sentence.against, "  " if sentence.against else " ", aside)
    return [*wrap(sentence.text, room, indent), *wrap(verdict, room, indent)]


class LogPane:
    def __init__(self, tell: Callable[[Record[Any]], Sequence[Sentence]]) -> None:
        self.tell = tell
        self.offset = 0  # lines scrolled back
        self.page = 1
        self._lines: dict[int, list[Line]] = {}
        self._drawn_for: object = None

    def scroll(self, lines: int) -> None:
        self.offset = max(0, self.offset - lines)

    def _newest_first(self, journal: Journal, room: int) -> Iterator[Line]:
        silent = 0
        try:
            for record in journal.history():
                if record.revision not in self._lines:
                    self._lines[record.revision] = lay_out(self.tell(record), room)
                yield from reversed(self._lines[record.revision])
                if (silent := 0 if self._lines[record.revision] else silent + 1) > _MOST_SILENT:
                    return
        except CannotOpen as error:
            yield from reversed(wrap(line(Span(problem_text(error.problems[0]), "bad")), room))

    def draw(
        self,
        journal: Journal,
        wording: object,
        columns: int,
        height: int,
        unfinished: Sequence[Sentence] = (),
        empty: Sequence[Line] = (),
    ) -> list[Line]:
        """`wording` is whatever, by changing, would make the same record read differently."""
        room, self.page = columns - 4, max(1, height - 2)
        if (room, wording) != self._drawn_for or (
            len(self._lines) > _MOST_CACHED and not self.offset
        ):
            self._drawn_for, self._lines = (room, wording), {}
        rows = lay_out(unfinished, room)[::-1]
        older = self._newest_first(journal, room)
        while len(rows) < self.offset + self.page and (row := next(older, None)) is not None:
            rows.append(row)
        self.offset = max(0, min(self.offset, len(rows) - self.page))
        shown = rows[self.offset : self.offset + self.page][::-1]
        shown = shown or wrap_all(empty, room)
        foot = dim(f"▼{self.offset}") if self.offset else ""
        return box(Span(_("Log"), "title"), padded(shown), columns, height, foot=foot)
