"""A list to move through."""

from collections.abc import Collection, Sequence

from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from engine.messages import N_
from tui.app.themes import content
from tui.wording.text import Line, Span, line

Block = Sequence[Line]  # the rows of one item


class Menu(OptionList):
    BINDINGS = [Binding("up", "cursor_up", N_("move"))]

    def __init__(self, classes: str = "pane") -> None:
        super().__init__(classes=classes)
        self._blocks: Sequence[Block] = ()
        self._title = ""

    @property
    def cursor(self) -> int:
        return self.highlighted or 0

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self.border_title = content(line(Span(title, "title")))

    def show(self, blocks: Sequence[Block], headings: Collection[int] = ()) -> None:
        """The cursor stays where it is, as far as it can."""
        before, self._blocks = self._blocks, blocks
        if len(before) == len(blocks):
            for index, block in enumerate(blocks):
                if block != before[index]:
                    self.replace_option_prompt_at_index(index, _prompt(block))
            return
        cursor = min(self.cursor, len(blocks) - 1)
        self.set_options(Option(_prompt(b), disabled=n in headings) for n, b in enumerate(blocks))
        self.highlighted = cursor + (cursor in headings) if blocks else None


def _prompt(block: Block) -> Content:
    return Content("\n").join(map(content, block))
