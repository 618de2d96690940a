"""The keys that work on every page of every app: help, copying a selection, leaving."""

from textual.binding import Binding

from tui.app.base import BaseApp
from tui.app.control.ui import PageText
from tui.app.screens.page import Page
from tui.wording.language import _
from tui.wording.text import Part


class PagedApp(BaseApp):
    BINDINGS = [
        Binding("question_mark,f1", "help", show=False, priority=True),
        Binding("ctrl+c", "copy_selection", show=False, priority=True),
        Binding("ctrl+c,ctrl+q", "leave", show=False, priority=True),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "copy_selection":
            return bool(self.screen.get_selected_text())
        return action != "help" or (isinstance(self.screen, Page) and self.screen.has_help)

    def action_help(self) -> None:
        if isinstance(self.screen, Page):
            self.show_text(_("Help"), self.screen.help())

    def action_copy_selection(self) -> None:
        self.copy(self.screen.get_selected_text() or "", _("Copied."))
        self.screen.clear_selection()

    def action_leave(self) -> None:
        self.leave()

    def show_text(self, title: Part, text: PageText) -> None:
        from tui.app.screens.text import TextScreen

        self.push_screen(TextScreen(title, text))
