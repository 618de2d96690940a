"""The GM's app, which alone knows all of their screens."""

from collections.abc import Callable, Sequence

from textual import events
from textual.screen import Screen

from campaigns import library, unsaved
from campaigns.session import Session
from engine.names import fold
from tui.app.base import BaseApp
from tui.app.control import guidance
from tui.app.control.command_line import CommandLine
from tui.app.control.controller import FightController
from tui.app.control.shortcuts import shortcut_summaries
from tui.app.control.ui import Place
from tui.app.screens.fight import FightScreen
from tui.app.screens.gm_presenter import GmPresenter
from tui.app.screens.page import Page
from tui.config import Config
from tui.games.registry import use_any_words
from tui.games.summaries import problem_text
from tui.viewers.gm import Gm
from tui.wording.language import _
from tui.wording.text import Part

# Screens that a fight does not need are imported when they are opened, for a quicker start.


class GmApp(BaseApp):
    def __init__(self, config: Config, session: Session | None) -> None:
        super().__init__(config)
        self._first = session

    def on_mount(self) -> None:
        self.apply_preferences()
        if self._first:
            self._open(self._first)
        else:
            self._go_home()

    async def after_first_frame(self) -> None:
        await super().after_first_frame()
        if self._first:
            self.config.remember(self._first.file)

    def _show_only(self, page: Page) -> None:
        if isinstance(self.screen, Page):
            self.switch_screen(page)
        else:
            self.push_screen(page)

    def _go_home(self) -> None:
        from tui.app.screens.home import HomeScreen

        self.controller = self.fight = None
        use_any_words()
        self._show_only(HomeScreen(self.config, self.open_campaign))
        self.report_config()

    def open_campaign(self, session: Session, is_new: bool) -> None:
        self._open(session)
        self.config.remember(session.file)
        if is_new:
            self.visit("prepare")

    def _open(self, session: Session) -> None:
        session.shared.resume()
        session.shared.join()
        self.controller = controller = FightController(self, Gm(session))
        self.apply_preferences()
        typed = controller.unsaved.take()
        self.fight = FightScreen(GmPresenter(controller), typed=typed)
        self._show_only(self.fight)
        controller.sync()
        self.report_config()
        for warning in library.warnings_around(session.file):
            self.show_notice(problem_text(warning, brief=True), "warn")
        with self.showing_refusals():  # the last command may lie in a damaged older segment
            self.notices += tuple(guidance.recap(controller))
        if count := len(session.source.warnings):
            first = problem_text(session.source.warnings[0], brief=True)
            more = _("and {n} more", n=count - 1)
            self.show_notice(f"{first} ({more})" if count > 1 else first, "warn")
        if isinstance(typed, unsaved.TypedForm):
            from tui.app.screens.form import FormScreen
            from tui.app.screens.prepare import FORMS

            self.push_screen(FormScreen(FORMS[typed.table].as_left(controller, typed)))
            self.show_notice(_("This form was not saved when Fursa last stopped."), "warn")

    def accepts_input(self, event: events.Event) -> bool:
        """A key meant for a step must not answer the next, which another terminal just opened."""
        fight = self.screen if isinstance(self.screen, FightScreen) else None
        shown = fight.controller.session.action if fight and fight.is_answering else None
        super().accepts_input(event)
        if not (fight and shown) or fight.controller.session.action == shown:
            return True
        with self.showing_refusals():
            fight.controller.session.shared.require_unchanged(None if self.notices else shown)
        return False

    def confirm(self, question: Sequence[Part], then: Callable[[], object]) -> None:
        from tui.app.screens.dialogs import Confirm

        self.push_screen(Confirm(question, then))

    def visit(self, place: Place, text: str = "") -> None:
        if place == "campaigns" or not (controller := self.controller):
            self._go_home()
        elif place == "present":
            self.fight = next(each for each in self.screen_stack if isinstance(each, FightScreen))
            self.controller = self.fight.controller
            self.pop_screen()
            self.controller.sync()
        elif place in ("dice", "odds_table"):
            super().visit(place)
        elif place == "editor":
            self.edit(controller.session.file)
        elif place == "command" and self.fight:
            self.fight.command_bar.open(CommandLine(controller), text)
        else:
            self.push_screen(self._screen_for(place, controller))

    def _screen_for(self, place: Place, controller: FightController) -> Screen[None]:
        match place:
            case "log" | "search":
                from tui.app.screens.log import LogScreen

                return LogScreen(controller, searching=place == "search")
            case "overview":
                from tui.app.screens.overview import OverviewScreen

                return OverviewScreen(controller)
            case "prepare":
                from tui.app.screens.prepare import PrepareScreen

                return PrepareScreen(controller)
            case "edit_sheet" | "new_sheet":
                from tui.app.forms.character import CharacterForm
                from tui.app.screens.form import FormScreen

                if place == "edit_sheet":
                    form = CharacterForm.of(controller, controller.selected.sheet_in_the_file)
                else:
                    form = CharacterForm.blank(controller, lambda n: controller.select(fold(n)))
                return FormScreen(form)
        from tui.app.screens.preferences import PreferencesScreen

        return PreferencesScreen(shortcut_summaries(controller))
