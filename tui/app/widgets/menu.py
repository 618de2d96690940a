"""A list to move through."""

from collections.abc import Collection, Sequence

from textual.binding import Binding
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from engine.messages import N_
from tui.app.themes import content
from tui.wording.text import Line

Block = Sequence[Line]  # the rows of one item


class Menu(OptionList):
    BINDINGS = [Binding("up", "cursor_up", N_("move"))]

    FOCUS_ON_CLICK = False

    blocks = var[Sequence[Block]]((), init=False)
    headings: Collection[int] = ()  # the blocks that the cursor skips

    def __init__(self) -> None:
        super().__init__(classes="pane")

    @property
    def cursor(self) -> int:
        return self.highlighted or 0

    def watch_blocks(self, before: Sequence[Block], blocks: Sequence[Block]) -> None:
        """Replace the items, keeping the cursor where it is as far as possible."""
        if len(before) == len(blocks):
            for index, block in enumerate(blocks):
                if block != before[index]:
                    self.replace_option_prompt_at_index(index, _prompt(block))
            return
        cursor = min(self.cursor, len(blocks) - 1)
        self.set_options(
            Option(_prompt(b), disabled=n in self.headings) for n, b in enumerate(blocks)
        )
        self.highlighted = cursor + (cursor in self.headings) if blocks else None


def _prompt(block: Block) -> Content:
    return Content("\n").join(map(content, block))
