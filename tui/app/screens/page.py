"""What every screen has: notices and a row of keys at its foot, and a page of help."""

from textual import getters
from textual.app import ComposeResult
from textual.reactive import var
from textual.screen import Screen
from textual.widget import Widget

from tui.app.base import BaseApp
from tui.app.control.keymap import Hint, key_table
from tui.app.control.ui import PageText
from tui.app.widgets.footer import KeyBar
from tui.app.widgets.lines import Lines
from tui.app.widgets.prompt import Prompt
from tui.app.widgets.stack import Stack
from tui.wording.language import _
from tui.wording.text import line, wrap_all

_SMALLEST = (40, 12)
_NOTICE_ROWS = 4


class Page(Screen[None], inherit_bindings=False):
    """It keeps no state of the campaign's: after each key, `draw` shows things as they stand."""

    AUTO_FOCUS = ""
    # As in `Screen`, but a `var`: moving the focus need not repaint everything.
    focused = var[Widget | None](None)
    has_help = True
    prompt: Prompt | None = None  # on the pages that ask questions

    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self.notices, self.key_bar = Lines(id="notices"), KeyBar()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def foot(self) -> ComposeResult:
        """What goes between the notices and the keys."""
        return [self.prompt] if self.prompt else []

    def draw(self) -> None:
        """Give the widgets their values."""

    def focus_target(self) -> Widget | None:
        return self.focused

    def hints(self) -> list[Hint]:
        """The keys that work now, the most useful first: the footer shows as many as fit."""
        shown = (active.binding for active in self.active_bindings.values() if active.binding.show)
        return [(binding.key_display or binding.key, _(binding.description)) for binding in shown]

    def help(self) -> PageText:
        return key_table(self.hints())

    @property
    def is_asking(self) -> bool:
        return bool(self.prompt and self.prompt.question)

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield Stack(self.notices, *self.foot(), id="foot")
        yield self.key_bar

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if not self.is_active:
            return
        columns, rows = self.app.size
        notices = list(self.app.notices)
        if columns < _SMALLEST[0] or rows < _SMALLEST[1]:
            notices = [line(_("Make the window larger."))]
        most = max(1, min(_NOTICE_ROWS, rows // 6))
        self.notices.show(lambda room: wrap_all(notices, room, 2)[:most])
        self.draw()
        if self.prompt:
            self.prompt.redraw()
        target = self.prompt.field if self.prompt and self.is_asking else self.focus_target()
        self.set_focus(target, scroll_visible=False)
        is_typing = target is not None and target.check_consume_key("question_mark", "?")
        self.key_bar.show(
            self.hints(), [("f1" if is_typing else "?", _("help"))] if self.has_help else []
        )

    def action_close(self) -> None:
        self.dismiss()
