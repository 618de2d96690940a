"""A page of text to scroll through: help, a whole sheet, a list of problems."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Markdown

from engine.messages import N_
from tui.app.control.keymap import Hint
from tui.app.control.ui import PageText
from tui.app.screens.page import Page
from tui.app.themes import content
from tui.app.widgets.lines import Lines
from tui.games.manual import Topic
from tui.wording.text import Line, Part, Span, line, plain, wrap


class Scroller(VerticalScroll):
    BINDINGS = [
        Binding("up", "scroll_up", N_("scroll")),
        Binding("space", "page_down", N_("next page")),
    ]


class TextScreen(Page):
    has_help = False
    BINDINGS = [
        Binding("escape", "close", N_("back")),
        Binding("enter,q", "close", show=False),
    ]

    def __init__(self, title: Part, text: PageText) -> None:
        super().__init__()
        self.text = text
        self.scroller = Scroller(classes="pane")
        heading = Span(title, "title") if isinstance(title, str) else title
        self.scroller.border_title = content(line(heading))

    def body(self) -> ComposeResult:
        with self.scroller:
            if callable(self.text):
                yield Lines(self.text)
                return
            for is_topic, run in groupby(self.text, lambda part: isinstance(part, Topic)):
                if is_topic:
                    topics = (f"## {t.title}\n{t.text}\n" for t in run if isinstance(t, Topic))
                    yield Markdown("".join(topics), open_links=False)
                else:
                    rows = [part for part in run if not isinstance(part, Topic)]
                    yield Lines(partial(_wrapped, rows))

    def focus_target(self) -> Widget:
        return self.scroller


class Preview(TextScreen):
    """A text that is read before it is copied."""

    BINDINGS = [Binding("enter", "copy", N_("copy"), priority=True)]

    def __init__(self, title: Part, text: PageText, copy: Callable[[], object]) -> None:
        super().__init__(title, text)
        self._copy = copy

    def hints(self) -> list[Hint]:
        return sorted(super().hints(), key=lambda hint: hint[0] != "enter")

    def action_copy(self) -> None:
        self.dismiss()
        self._copy()


def _wrapped(paragraphs: Sequence[Line], room: int) -> list[Line]:
    return [row for paragraph in paragraphs for row in wrap(paragraph, room, _indent(paragraph))]


def _indent(paragraph: Line) -> int:
    """Where a paragraph's later lines start: under its second column, if it has one."""
    text = plain(paragraph)
    gap = text.find("  ", 0, 36)
    return 0 if gap < 0 else len(text) - len(text[gap:].lstrip(" "))
