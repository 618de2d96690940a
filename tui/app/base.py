"""What the GM's app and the players' view share: notices, preferences, and the terminal."""

import asyncio
import gc
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Protocol, runtime_checkable

from textual import events
from textual.actions import ActionParseResult
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter, NoColor

from campaigns.errors import CannotOpen, NotSaved
from engine.messages import Message, Refusal
from engine.names import suggestion
from tui.app import themes
from tui.app.control.keymap import Keymap
from tui.app.terminal import outside
from tui.app.terminal.ascii import AsciiFilter
from tui.app.terminal.private import QuietApp
from tui.app.terminal.typeahead import TypeaheadApp
from tui.config import Config
from tui.wording.language import _, colon
from tui.wording.summaries import problem_text
from tui.wording.text import Line, Part, Span, line, printable
from tui.wording.translating import translate

_POLL = 0.15  # seconds between looks at the files, which keeps `watch` within a quarter second
_ASCII = AsciiFilter()
_NO_COLOUR = NoColor()  # Textual would pick greys, which are colours too


@runtime_checkable
class Redrawn(Protocol):
    def redraw(self) -> None:
        """Show things as they now stand. A screen is asked after each key and each change."""


class BaseApp(TypeaheadApp, QuietApp, inherit_bindings=False):
    TITLE = "Fursa"
    CSS_PATH = Path(__file__).with_name("fursa.tcss")
    ENABLE_COMMAND_PALETTE = False  # the fight screen opens its own, with a key of its own
    haste = 1.0  # how many times more often it looks at the files

    def __init__(self, config: Config) -> None:
        self.config = config
        super().__init__()
        self.keys = Keymap(config.preferences.keys)
        self.notices: list[Line] = []  # shown until the next key
        self.unsaved = False
        self.animation_level = "none"
        for theme in themes.THEMES:
            self.register_theme(theme)
        self.theme = self._wanted_theme()

    def get_driver_class(self) -> type[Driver]:
        if sys.platform != "win32" and "TEXTUAL_DRIVER" not in os.environ:
            from tui.app.terminal.driver import UnixDriver

            return UnixDriver
        return super().get_driver_class()

    def on_ready(self) -> None:
        if not self.is_headless:
            self.once_shown(self._warm_up)
            if sys.platform != "win32":  # a plain `kill` should leave the terminal usable
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.leave)
        self.set_interval(_POLL / self.haste, self.look_for_changes)
        self.app_resume_signal.subscribe(self, lambda _app: self.screen.refresh())

    def _warm_up(self) -> None:
        import_module("filelock")  # which the first key would otherwise wait for
        gc.freeze()  # what is loaded by now stays, so later collections need not walk it

    # Preferences.

    def _wanted_theme(self) -> str:
        """With 16 colours, any other theme would turn all grey."""
        if self.no_color or self.console.color_system not in ("256", "truecolor"):
            return "ansi"
        name = self.config.preferences.theme
        return name if name in self.available_themes else "dark"

    @property
    def theme_names(self) -> list[str]:
        return list(
            dict.fromkeys([*(t.name for t in themes.THEMES), *sorted(self.available_themes)])
        )

    def get_css_variables(self) -> dict[str, str]:
        variables = super().get_css_variables()
        for own, textual_s in themes.FALLBACKS.items():
            variables.setdefault(own, variables.get(textual_s, variables["foreground"]))
        return variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = [_NO_COLOUR] if self.no_color else super().get_line_filters()
        return [*filters, _ASCII] if self.config.preferences.ascii else filters

    def apply_preferences(self) -> None:
        self.keys = Keymap(self.config.preferences.keys)
        # In a keymap a comma separates keys, and an empty value changes nothing.
        names = {",": "comma", "": "unbound"}
        self.set_keymap({name: names.get(key, key) for name, key in self.keys.changed.items()})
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
        self.notices.append(line(Span(text, style) if isinstance(text, str) else text))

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

    def attempt(self, callback: Callable[[], object]) -> None:
        with self.showing_refusals():
            callback()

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

    def before_input(self, event: events.Event) -> bool:
        if isinstance(event, events.Paste):
            rows = event.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
            event.text = "\n".join("\t".join(map(printable, row.split("\t"))) for row in rows)
        if isinstance(event, events.Key | events.Paste):
            self.notices.clear()
            self.look_for_changes()  # a key acts on the fight as another terminal just left it
        return True

    def after_input(self) -> None:
        if isinstance(self.screen, Redrawn):
            self.screen.redraw()

    def look_for_changes(self) -> None:
        if self.poll():
            self.after_input()

    def poll(self) -> bool:
        """Look at the files. True if there is something new to show."""
        return False

    # Outside the app.

    def copy(self, text: str, done: str) -> None:
        self.copy_to_clipboard(text)  # OSC 52, which crosses SSH and gives no answer
        if outside.copy_locally(text):
            self.show_notice(done, "good")
        else:
            tried = _(
                "Sent to your terminal's clipboard (OSC 52), as none was found here. If nothing "
                "pastes, `fursa log` prints the text."
            )
            self.show_notice(tried, "warn")

    def edit(self, file: Path) -> None:
        editor, failure = outside.editor(), None
        with self.suspend():  # which does not resume if an exception crosses it
            try:
                subprocess.run([*outside.words_of(editor), str(file.resolve())], check=False)
            except (OSError, ValueError) as error:
                failure = error
            except KeyboardInterrupt:
                pass
        if failure:
            raise Refusal(
                "“{editor}” cannot be started: set $EDITOR to your editor.", editor=editor
            )
        self.poll()
