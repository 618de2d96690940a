"""A page of text to scroll through: help, a whole sheet, a list of problems."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tui.app.drawing import box, more, padded
from tui.app.keymap import key_name
from tui.app.layer import Hint, Page
from tui.wording.language import _
from tui.wording.text import Line, Part, Span, fit, line, plain, width, wrap

if TYPE_CHECKING:
    from tui.app.shell import Shell

_WIDEST = 110  # longer lines are hard to read


def key_table(hints: Sequence[Hint]) -> list[Line]:
    room = max((width(line(key_name(key))) for key, _meaning in hints), default=0) + 2
    return [line(fit(Span(key_name(key), "key"), room), meaning) for key, meaning in hints]


class Reader(Page):
    def __init__(
        self, shell: Shell, title: Part, text: Sequence[Line] | Callable[[int], Sequence[Line]]
    ) -> None:
        """`text` may be a function of the width."""
        super().__init__(shell)
        self.title = title
        self.text = text
        self.offset = 0
        self._room = 1

    def draw(self, columns: int, height: int) -> list[Line]:
        room = min(_WIDEST, columns - 4)
        text = self.text(room) if callable(self.text) else self.text
        rows = [row for paragraph in text for row in wrap(paragraph, room, _indent(paragraph))]
        self._room = height - 2
        self.offset = max(0, min(self.offset, len(rows) - self._room))
        hidden = more(self.offset, len(rows) - self.offset - self._room)
        title = Span(self.title, "title") if isinstance(self.title, str) else self.title
        return box(title, padded(rows[self.offset :][: self._room]), columns, height, foot=hidden)

    def press(self, key: str) -> None:
        page = self._room - 1
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "space": page}
        steps |= {"home": -self.offset, "end": 10**6}
        if key in steps:
            self.offset = max(0, self.offset + steps[key])
        elif key in ("escape", "enter", "q", "?", "f1"):
            self.close()

    def hints(self) -> list[Hint]:
        return [("escape", _("back")), ("up", _("scroll")), ("space", _("next page"))]


def _indent(paragraph: Line) -> int:
    """A row of a table, whose second column follows a run of spaces, wraps under that column."""
    text = plain(paragraph)
    gap = text.find("  ", 0, 36)
    return 0 if gap < 0 else len(text) - len(text[gap:].lstrip(" "))
