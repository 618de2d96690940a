"""What the GM's app and a player's share: notices, preferences, input and the terminal."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.reactive import var
from textual.worker import WorkType

from campaigns.errors import CannotOpen, NotSaved
from engine.messages import Message, Refusal
from engine.names import suggestion
from engine.play.steps import Roll
from tui.app import themes
from tui.app.control.controller import FightController
from tui.app.control.keymap import SHARED_BINDINGS, Keymap
from tui.app.control.questions import TextQuestion
from tui.app.control.ui import PageText, Place
from tui.app.terminal import outside, private
from tui.app.terminal.ascii import AsciiFilter
from tui.app.terminal.typeahead import Typeahead
from tui.config import Config
from tui.games.summaries import problem_text
from tui.viewers.viewer import Sight
from tui.wording.language import _, colon, key_for_verb
from tui.wording.text import Line, Part, Span, line, printable
from tui.wording.translating import translate

if TYPE_CHECKING:
    from tui.app.screens.fight import FightScreen

_POLL = 0.15  # seconds between looks at the files, which keeps `watch` within a quarter second
_GARBAGE = 5_000  # objects
_ASCII = AsciiFilter()
_NO_COLOUR = NoColor()  # Textual would pick greys, which are colours too


class BaseApp(App[None], inherit_bindings=False):
    TITLE = "Fursa"
    CSS_PATH = Path(__file__).with_name("fursa.tcss")
    ENABLE_COMMAND_PALETTE = False  # the menu has the one search
    polls = 1.0  # looks at the files in each `_POLL`

    BINDINGS = [
        Binding("ctrl+c", "copy_selection", show=False, priority=True),
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("ctrl+q", "leave", show=False, priority=True),
    ]

    notices = var[tuple[Line, ...]]((), init=False)  # shown until the next key
    # What the pages watch. A `Signal` would swallow any error of theirs.
    sight = var[Sight | None](None, init=False, always_update=True)
    selection = var[tuple[str, frozenset[str]]](("", frozenset()), init=False, always_update=True)
    moves = var(0, init=False)  # how many were saved at this terminal
    unsaved = var(False, init=False)  # the last move could not be written

    def __init__(self, config: Config) -> None:
        self.config = config
        super().__init__()
        self.keys = Keymap({})
        self.controller: FightController | None = None
        self.fight: FightScreen | None = None
        self.crash: BaseException | None = None
        self.typeahead = Typeahead(self, self.accepts_input)
        private.divert_errors(self, lambda error: setattr(self, "crash", self.crash or error))
        self.animation_level = "none"
        for theme in themes.THEMES:
            self.register_theme(theme)
        self.theme = self._first_theme = self._wanted_theme()
        self._is_styled = self._has_copied = False
        self.stylesheet.set_variables(self.get_css_variables())

    def on_load(self) -> None:
        """Every task of the app inherits this, and nothing outside it does."""
        key_for_verb.set(lambda word: self.keys.for_verb(word))

    def on_ready(self) -> None:
        if not self.is_headless and sys.platform != "win32":  # `kill` must leave a usable terminal
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.leave)
        self.set_interval(_POLL / self.polls, self._between_keys)
        self.app_resume_signal.subscribe(self, lambda _app: self.screen.refresh())
        take_input: WorkType[None] = self._take_input  # uncalled: the app may stop before it runs
        self.run_worker(take_input)

    def _between_keys(self) -> None:
        self.poll()
        if gc.get_count()[0] > _GARBAGE:  # now, rather than while a key waits for its frame
            gc.collect()

    async def _take_input(self) -> None:
        await self.screen.wait_for_refresh()
        self.call_later(self.after_first_frame)
        await self.typeahead.run()

    async def after_first_frame(self) -> None:
        """Get ready what the first key needs, and the first frame did not."""
        if not self.is_headless:
            import_module("filelock")
            gc.freeze()  # what is loaded by now stays, so later collections need not walk it

    def get_driver_class(self) -> type[Driver]:
        if "TEXTUAL_DRIVER" in os.environ:
            return super().get_driver_class()
        if sys.platform == "win32":
            from tui.app.terminal.windows_driver import ConsoleDriver as Chosen
        else:
            from tui.app.terminal.unix_driver import UnixDriver as Chosen
        return Chosen

    # Preferences.

    def _wanted_theme(self) -> str:
        """The preferred theme or, on a terminal with 16 colours, the only one that suits it."""
        if self.no_color or self.console.color_system not in ("256", "truecolor"):
            return "ansi"
        name = self.config.preferences.theme
        return name if name in self.available_themes else "dark"

    @property
    def theme_names(self) -> list[str]:
        own = [theme.name for theme in themes.THEMES]
        return own + sorted(self.available_themes.keys() - own)

    def get_css_variables(self) -> dict[str, str]:
        variables = super().get_css_variables()
        for own, textual_s in themes.FALLBACKS.items():
            variables.setdefault(own, variables.get(textual_s, variables["foreground"]))
        return variables

    def refresh_css(self, animate: bool = True) -> None:
        """Textual asks for this as it starts, which would parse the same styles a second time."""
        if self._is_styled or self.theme != self._first_theme:
            super().refresh_css(animate)
        self._is_styled = True

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = [_NO_COLOUR] if self.no_color else super().get_line_filters()
        return [*filters, _ASCII] if self.config.preferences.ascii else filters

    def apply_preferences(self) -> None:
        ruleset = self.controller.campaign.ruleset if self.controller else None
        self.keys = Keymap(self.config.preferences.keys, ruleset)
        # Only what differs: Textual applies a keymap at each key, in quadratic time.
        self.set_keymap(dict(self.keys.as_bound().items() - SHARED_BINDINGS.items()))
        self.theme = self._wanted_theme()

    def prefer(self, **values: object) -> None:
        self.config.change(**values)
        self.apply_preferences()
        self.report_config()

    def report_config(self) -> None:
        faults = list(self.keys.faults)
        if (theme := self.config.preferences.theme) not in self.available_themes:
            hint = suggestion(theme, self.theme_names)
            faults.append(Message("“{word}” is not known here: {hint}", word=theme, hint=hint))
        if self.config.problem:
            self.show_notice(problem_text(self.config.problem), "warn")
        for fault in faults:
            self.show_notice(f"{self.config.file.name}{colon()}{translate(fault)}", "warn")

    # Notices.

    def show_notice(self, text: Part, style: str = "") -> None:
        self.notices += (line(Span(text, style) if isinstance(text, str) else text),)

    def do_slow_work(self, notice: str, work: Callable[[], object]) -> None:
        def run() -> None:
            self.clear_notices()
            with self.showing_refusals():
                work()

        self.show_notice(notice)
        self.screen.call_after_refresh(run)

    def clear_notices(self) -> None:
        self.notices = ()

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Whatever is refused becomes a notice."""
        try:
            yield
        except Refusal as refusal:
            self.unsaved |= isinstance(refusal, NotSaved)
            self.show_notice(f"✗ {translate(refusal.message)}", "bad")
        except CannotOpen as error:
            for problem in error.problems:
                self.show_notice(f"✗ {problem_text(problem, brief=True)}", "bad")

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        with self.showing_refusals():
            return await super().run_action(action, default_namespace, namespaces)
        return True

    # Input, and the files.

    async def on_event(self, event: events.Event) -> None:
        # A look at another window must move no focus.
        if not (self.typeahead.holds(event) or isinstance(event, events.AppBlur)):
            await super().on_event(event)

    def accepts_input(self, event: events.Event) -> bool:
        """Called before each key, paste or mouse event. False drops it."""
        if isinstance(event, events.Paste):
            rows = event.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
            event.text = "\n".join("\t".join(map(printable, row.split("\t"))) for row in rows)
        if isinstance(event, events.Key | events.Paste):
            self.clear_notices()
            self.poll()  # a key acts on the fight as another terminal just left it
        return True

    def poll(self) -> None:
        if self.controller:
            self.controller.poll()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "copy_selection" or bool(self.screen.get_selected_text())

    def action_copy_selection(self) -> None:
        self.copy(self.screen.get_selected_text() or "", _("Copied."))
        self.screen.clear_selection()

    def action_interrupt(self) -> None:
        """Ctrl+C leaves a prompt, or else the program."""
        page: Any = self.screen
        if getattr(page, "is_typing", False):
            page.cancel_typing()
        else:
            self.leave()

    def on_unmount(self) -> None:
        if self.controller:
            self.controller.unsaved.release()

    def leave(self) -> None:
        self.typeahead.is_stopped = True  # keys typed behind `q` are not for the fight
        self.exit()

    action_leave = leave

    def play_changed(self, sight: Sight, saved: bool = False) -> None:
        self.unsaved &= not saved
        self.sight = sight
        self.moves += saved

    @property
    def is_at_rest(self) -> bool:
        return bool(self.fight and self.fight.is_active and not self.fight.is_typing)

    def visit(self, place: Place, text: str = "") -> None:
        """What any viewer can fold and unfold. The GM's app adds its screens."""
        if place == "dice" and self.fight:
            self.fight.panes.log_pane.shows_dice ^= True
        elif place == "odds_table" and self.fight:
            self.prefer(odds_table=not self.config.preferences.odds_table)
            self.fight.refit_strip()

    def ask(self, question: TextQuestion) -> None:
        """On the page in front or, if that asks none, on the fight's."""
        if prompt := getattr(self.screen, "prompt", None) or (self.fight and self.fight.prompt):
            prompt.question = question

    def withdraw_question(self, only_of_a_step: bool) -> None:
        if self.fight and (question := self.fight.prompt.question):
            is_spared = question.lasts or (only_of_a_step and not question.is_of_a_step)
            if not is_spared:
                self.fight.prompt.question = None

    def show_text(self, title: Part, text: PageText) -> None:
        from tui.app.screens.text import TextScreen

        self.push_screen(TextScreen(title, text))

    def preview(self, title: Part, text: PageText, copy: Callable[[], object]) -> None:
        from tui.app.screens.text import Preview

        self.push_screen(Preview(title, text, copy))

    def ask_initiatives(
        self, rolls: Sequence[tuple[str, Roll]], then: Callable[[list[int | None]], object]
    ) -> None:
        from tui.app.screens.initiative import InitiativeScreen

        self.push_screen(InitiativeScreen(rolls, then))

    def selection_changed(self, selected: str, marked: frozenset[str]) -> None:
        self.selection = (selected, marked)

    def copy(self, text: str, done: str, command: str = "") -> None:
        self.copy_to_clipboard(text)  # OSC 52, which crosses SSH and gives no answer
        unsure = _("Sent to your terminal's clipboard (OSC 52).")
        if command:
            unsure += " " + _("If nothing pastes, run: {command}", command=command)
        if outside.is_remote():
            self._show_unsure(done, unsure)
        else:
            self.run_worker(self._copy_locally(text, done, unsure), group="copy", exclusive=True)

    async def _copy_locally(self, text: str, done: str, unsure: str) -> None:
        if await outside.copy_locally(text):
            self.show_notice(done, "good")
        else:
            self.copy_to_clipboard(text)  # again, over whatever that left there
            self._show_unsure(done, unsure)

    def _show_unsure(self, done: str, unsure: str) -> None:
        """Once is enough to learn whether the terminal takes it."""
        if self._has_copied:
            self.show_notice(done, "good")
        else:
            self.show_notice(unsure, "warn")
        self._has_copied = True

    def edit(self, file: Path) -> None:
        editor, failure = outside.editor(), None
        with self.suspend():  # which does not resume if an exception crosses it
            try:
                outside.run_editor(editor, file)
            except (OSError, ValueError) as error:
                failure = error
        if failure:
            raise Refusal(
                "“{editor}” cannot be started: set $EDITOR to your editor.", editor=editor
            )
        self.poll()
