"""The GM's app, which alone knows all of his screens."""

from collections.abc import Callable, Sequence

from textual import events
from textual.screen import Screen

from campaigns import library
from campaigns.session import Session
from tui.app.control import guidance
from tui.app.control.controller import FightController
from tui.app.control.questions import TextQuestion
from tui.app.control.shortcuts import shortcut_summaries
from tui.app.control.ui import Place
from tui.app.paged import PagedApp
from tui.app.screens.fight import FightScreen
from tui.app.screens.page import Page
from tui.config import Config
from tui.wording.language import ngettext
from tui.wording.summaries import problem_text
from tui.wording.text import Part

# Screens that a fight does not need are imported when they are opened, for a quicker start.


class GmApp(PagedApp):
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
        session.shared.resume()
        controller = FightController(self, session)
        self.fight = FightScreen(controller)
        self._show_only(self.fight)
        self.once_shown(lambda: self.config.remember(session.file))
        controller.sync()
        self.report_config()
        for warning in library.warnings_around(session.file):
            self.show_notice(problem_text(warning, brief=True), "warn")
        with (
            self.showing_refusals()
        ):  # the last command may lie in an older segment, and that be damaged
            self.notices += guidance.recap(controller)
        if count := len(session.source.warnings):
            text = ngettext(
                "The campaign has {n} warning: see `fursa check`.",
                "The campaign has {n} warnings: see `fursa check`.",
                count,
            )
            self.show_notice(text, "warn")

    def poll(self) -> bool:
        return bool(self.fight and self.fight.controller.poll())

    def before_input(self, event: events.Event) -> bool:
        """A key meant for a step must not answer the next, which another terminal just opened."""
        session = self.fight.controller.session if self.fight else None
        shown = session.action if session and self.fight and self.fight.is_answering else None
        super().before_input(event)
        if session and shown and session.action != shown:
            if not self.notices:
                self.attempt(lambda: session.shared.require_unchanged(shown))
            return False
        return True

    @property
    def is_at_rest(self) -> bool:
        return bool(self.fight and self.fight.is_active and not self.fight.is_typing)

    def withdraw_step_question(self) -> None:
        if self.fight and (question := self.fight.prompt.question) and question.is_of_a_step:
            self.ask(None)

    def ask(self, question: TextQuestion | None) -> None:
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
            self.push_screen(self._screen_for(place, self.fight.controller))

    def _screen_for(self, place: Place, controller: FightController) -> Screen[None]:
        match place:
            case "log" | "search":
                from tui.app.screens.log import LogScreen

                return LogScreen(controller, searching=place == "search")
            case "prepare":
                from tui.app.screens.prepare import PrepareScreen

                return PrepareScreen(controller)
            case "edit_sheet":
                from tui.app.forms.character import CharacterForm

                return CharacterForm.of(controller, controller.selected.name)
            case "preferences":
                from tui.app.screens.preferences import PreferencesScreen

                return PreferencesScreen(shortcut_summaries(controller))
        from tui.app.screens.palette import palette

        return palette(self, controller)
