"""A line of text being typed."""

from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import var
from textual.widgets import Input

from engine import limits
from tui.wording.text import printable


class TextField(Input):
    """A line of text. Pastes go to its parent, which may make use of several lines."""

    BINDINGS = [Binding("space", "leave_as_it_is", priority=True, show=False)]

    # It has no scrollbar, so a longer text calls for no layout of the whole screen.
    virtual_size = var(Size(0, 0))

    # False while it is empty, or the first key would replace all of it.
    is_typing = var(False, init=False, bindings=True)

    def __init__(self, text: str = "", select_on_focus: bool = False) -> None:
        super().__init__(printable(text), select_on_focus=select_on_focus)
        self.cursor_blink = False  # it would cost bytes while idle

    def watch_selection(self) -> None:
        self.is_typing = self.selected_text != self.value

    watch_value = watch_selection

    def fill(self, text: str, selected: bool = False) -> None:
        self.value = printable(text)
        self.cursor_position = len(self.value)
        if selected:
            self.select_all()

    def type_in(self, text: str) -> None:
        # One character past the limit is kept, so that the command is refused rather than cut.
        self.replace(printable(text)[: limits.LINE + 1], *self.selection)

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()

    def watch_has_focus(self, has_focus: bool) -> None:
        """It looks the same either way, so its styles need not be worked out again."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return super().check_consume_key(key, character) and (character != "?" or self.is_typing)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "leave_as_it_is" or bool(self.value and not self.is_typing)

    def action_leave_as_it_is(self) -> None:
        """Elsewhere Space accepts what is offered, so here it must not erase it."""
