"""What every screen has: notices and a row of keys at its foot, and a page of help."""

from textual import events, getters, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import var
from textual.screen import Screen
from textual.selection import Selection
from textual.widget import Widget
from textual.widgets import Input

from tui.app.base import BaseApp
from tui.app.control.keymap import Hint, key_table
from tui.app.control.ui import PageText
from tui.app.widgets.footer import KeyBar
from tui.app.widgets.lines import Lines, Stack
from tui.app.widgets.menu import Menu
from tui.app.widgets.prompt import Prompt
from tui.wording.language import _
from tui.wording.text import line, wrap_all

_SMALLEST = (40, 12)
_NOTICE_ROWS = 4


class Page(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    BINDINGS = [Binding("question_mark,f1", "help", show=False, priority=True)]

    # As in `Screen`, but a `var`: moving the focus need not repaint everything.
    focused = var[Widget | None](None)
    # Nor need this be watched at first: a page that fails to mount would leave that unawaited.
    selections = var[dict[Widget, Selection]](dict, init=False)
    has_help = True
    _hints_are_due = False
    prompt: Prompt | None = None  # on the pages that ask questions
    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self.notices, self.key_bar = Lines(id="notices"), KeyBar()

    # What each page provides.

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def foot(self) -> ComposeResult:
        """What goes between the notices and the keys."""
        return [self.prompt] if self.prompt else []

    def update_widgets(self) -> None:
        """Called when the page comes to the front, or the campaign changes."""

    def fit_widgets(self) -> None:
        """Called when it is resized, for a page that need not look at the campaign again."""
        self.update_widgets()

    def focus_target(self) -> Widget | None:
        """What has the focus while no question is asked."""
        return self.focused

    def hints(self) -> list[Hint]:
        """The keys that work now, the most useful first: the footer shows as many as fit."""
        shown = (active.binding for active in self.active_bindings.values() if active.binding.show)
        hints = [(binding.key_display or binding.key, _(binding.description)) for binding in shown]
        own = dict(self.prompt.own_hints() if self.prompt else ())
        return [*hints[:1], *own.items(), *(hint for hint in hints[1:] if hint[0] not in own)]

    def help(self) -> PageText:
        return key_table(self.hints())

    # What all pages do.

    @property
    def is_asking(self) -> bool:
        return bool(self.prompt and self.prompt.question)

    @property
    def is_typing(self) -> bool:
        return self.is_asking

    def cancel_typing(self) -> None:
        if self.prompt:
            self.prompt.action_cancel()

    @property
    def typed_command(self) -> str:
        """What is being typed in a prompt, as the command that it would make."""
        question = self.prompt and self.prompt.question
        if not (self.prompt and question and question.command and self.prompt.field.value):
            return ""
        return question.command(self.prompt.field.value)

    @on(Input.Changed)
    def keep_typed(self) -> None:
        """In case the app stops."""
        if self.prompt and self.is_active and self.app.controller:
            self.app.controller.unsaved.keep(self.typed_command)

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield Stack(self.notices, *self.foot(), id="foot")
        yield self.key_bar

    def on_mount(self) -> None:
        self.watch(self.app, "notices", self.show_notices, init=False)
        self.watch(self.app, "sight", self._play_changed, init=False)
        if self.prompt:
            self.watch(self.prompt, "question", self.refocus, init=False)
            self.watch(self.prompt, "question", self.keep_typed, init=False)

    def _play_changed(self) -> None:
        if self.is_active:
            self.update_widgets()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # its widgets were styled as they mounted, and since
        self.update_widgets()
        self.show_notices()
        self.refocus()
        self.refresh_bindings()

    def on_resize(self) -> None:
        self.fit_widgets()
        self.show_notices()

    def refocus(self) -> None:
        target = self.prompt.field if self.prompt and self.is_asking else self.focus_target()
        self.set_focus(target, scroll_visible=False)

    def show_notices(self) -> None:
        (columns, rows), notices = self.app.size, self.app.notices
        if columns < _SMALLEST[0] or rows < _SMALLEST[1]:
            notices = (line(_("Make the window larger.")),)
        if self.is_active:
            most = max(1, min(_NOTICE_ROWS, rows // 6))
            self.notices.text = wrap_all(notices, max(2, columns - 2), 2)[:most]

    def refresh_bindings(self) -> None:
        """Textual calls this when the focus moves, and widgets when their keys change."""
        if not self._hints_are_due:  # one key may bring several calls
            self._hints_are_due = self.call_later(self._show_hints)

    def _show_hints(self) -> None:
        self._hints_are_due = False
        is_typing = self.focused and self.focused.check_consume_key("question_mark", "?")
        self.key_bar.help_key = "" if not self.has_help else "f1" if is_typing else "?"
        self.key_bar.hints = self.hints()

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def action_help(self) -> None:
        if self.has_help:
            self.app.show_text(_("Help"), self.help())
        else:
            self.dismiss()

    def action_close(self) -> None:
        self.dismiss()


class MenuPage(Page):
    """A page that is a list. Its own keys wait while a question is asked."""

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu()

    def body(self) -> ComposeResult:
        yield self.menu

    def focus_target(self) -> Widget:
        return self.menu

    def applies(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether one of its keys has a use where the cursor is."""
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "help" or (not self.is_asking and self.applies(action, parameters))

    def hints_without_arrows(self) -> list[Hint]:
        """They go without saying, which leaves room for the rest."""
        return [hint for hint in super().hints() if hint[0] != "up" or self.is_asking]
