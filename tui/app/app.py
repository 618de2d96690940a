"""The two apps: the GM's, and the players' view. They alone know every screen."""

from collections.abc import Callable, Sequence

from textual import events
from textual.binding import Binding
from textual.screen import Screen

from campaigns import library
from campaigns.session import Session
from tui.app.actions import guidance
from tui.app.actions.desk import Desk
from tui.app.actions.host import Place, Reading
from tui.app.actions.questions import Ask
from tui.app.actions.registry import summaries_of
from tui.app.base import BaseApp
from tui.app.screens.fight import FightScreen
from tui.app.screens.page import Page
from tui.config import Config
from tui.wording.language import _, ngettext
from tui.wording.summaries import problem_text
from tui.wording.text import Part

# Screens that a fight does not need are imported when they are opened, for a quicker start.


class _PagedApp(BaseApp):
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
            self.read(_("Help"), self.screen.help())

    def action_copy_selection(self) -> None:
        self.copy(self.screen.get_selected_text() or "", _("Copied."))
        self.screen.clear_selection()

    def action_leave(self) -> None:
        self.leave()

    def read(self, title: Part, text: Reading) -> None:
        from tui.app.screens.reading import ReadingScreen

        self.push_screen(ReadingScreen(title, text))


class WatchApp(_PagedApp):
    def __init__(self, config: Config, session: Session) -> None:
        from tui.app.screens.watch import WatchScreen

        super().__init__(config)
        self._watch = WatchScreen(session)

    def get_default_screen(self) -> Screen[None]:
        return self._watch

    def poll(self) -> bool:
        return self._watch.poll()


class FursaApp(_PagedApp):
    """The `Host` of the actions."""

    def __init__(self, config: Config, session: Session | None) -> None:
        super().__init__(config)
        self._first = session
        self.fight: FightScreen | None = None

    def on_mount(self) -> None:
        self.apply_preferences()
        if self._first:
            self.open_campaign(self._first)
        else:
            self._go_home()

    def _show_only(self, page: Page) -> None:
        if isinstance(self.screen, Page):
            self.switch_screen(page)
        else:
            self.push_screen(page)

    def _go_home(self) -> None:
        from tui.app.screens.home import HomeScreen

        self.fight = None
        self._show_only(HomeScreen(self.config, self.open_campaign))
        self.report_config()

    def open_campaign(self, session: Session) -> None:
        session.resume()
        desk = Desk(self, session)
        self.fight = FightScreen(desk)
        self._show_only(self.fight)
        self.once_shown(lambda: self.config.remember(session.file))
        desk.sync()
        self.report_config()
        for warning in library.warnings_around(session.file):
            self.tell(problem_text(warning, brief=True), "warn")
        with self.attempting():  # the last command may lie in an older segment, and that be damaged
            self.notices += guidance.recap(desk)
        if count := len(session.source.warnings):
            text = ngettext(
                "The campaign has {n} warning: see `fursa check`.",
                "The campaign has {n} warnings: see `fursa check`.",
                count,
            )
            self.tell(text, "warn")

    def poll(self) -> bool:
        return bool(self.fight and self.fight.desk.poll())

    def before_input(self, event: events.Event) -> bool:
        """A key meant for a step must not answer the next, which another terminal just opened."""
        session = self.fight.desk.session if self.fight else None
        shown = session.action if session else None
        super().before_input(event)
        if session and shown and session.action != shown:
            if not self.notices:
                self.attempt(lambda: session.require_unchanged(shown))
            return False
        return True

    @property
    def is_at_rest(self) -> bool:
        return bool(self.fight and self.fight.is_active and self.fight.is_at_rest)

    def ask(self, question: Ask | None) -> None:
        if self.fight:
            self.fight.prompt.ask(question)

    def confirm(self, question: Sequence[Part], then: Callable[[], object]) -> None:
        from tui.app.screens.dialogs import Confirm

        self.push_screen(Confirm(question, then))

    def type_command(self, text: str = "") -> None:
        if self.fight:
            self.fight.type_command(text)

    def visit(self, place: Place) -> None:
        if place == "campaigns":
            self._go_home()
        elif self.fight:
            self.push_screen(self._screen_for(place, self.fight.desk))

    def _screen_for(self, place: Place, desk: Desk) -> Screen[None]:
        match place:
            case "log" | "search":
                from tui.app.screens.logbook import LogbookScreen

                return LogbookScreen(desk, searching=place == "search")
            case "prepare":
                from tui.app.screens.book import BookScreen

                return BookScreen(desk)
            case "edit_sheet":
                from tui.app.forms.character import CharacterForm

                return CharacterForm.of(desk, desk.selected.name)
            case "preferences":
                from tui.app.screens.preferences import PreferencesScreen

                return PreferencesScreen(summaries_of(desk))
        from tui.app.screens.palette import palette

        return palette(self, desk)
