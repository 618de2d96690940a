"""The Textual app.

Every key goes straight to the shell's one state machine, in order and with no focus to move, so
keys typed ahead land where they would have if they had been typed slowly.
"""

import asyncio
import gc
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from importlib import import_module

from rich.console import COLOR_SYSTEMS
from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver

from tui.app.shell import Shell
from tui.terminal.canvas import Canvas
from tui.terminal.painter import Look

_POLL = 0.15  # seconds between looks at the files, which keeps `watch` within a quarter second
_INPUT = (events.InputEvent, events.Paste, events.AppFocus, events.AppBlur)


class TerminalApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    TITLE = "Fursa"

    def __init__(self, shell: Shell) -> None:
        super().__init__(ansi_color=True)
        self.shell = shell
        self.crash: Exception | None = None
        self._canvas = Canvas()
        self._repaint_due = False
        self._colourless = bool(os.environ.get("NO_COLOR"))
        shell.terminal = self

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from tui.terminal.driver import UnixDriver

        return UnixDriver

    def compose(self) -> ComposeResult:
        self._repaint()
        yield self._canvas

    def on_ready(self) -> None:
        self.set_interval(_POLL, self._poll)
        if sys.platform != "win32":  # a plain `kill` should leave the terminal usable
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.leave)
        import_module("filelock")  # after the first frame, and before the first key needs it
        gc.freeze()  # what is loaded by now stays, so later collections need not walk it

    def on_resize(self) -> None:
        self._repaint_soon()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, _INPUT):
            await super().on_event(event)
        elif not self._exit and not self.crash:  # keys typed behind `q` are not for the fight
            self._obey(event)

    def _obey(self, event: events.Event) -> None:
        match event:
            case events.Key():
                for key in _keys(event):
                    self.shell.press(key)
            case events.Paste():
                self.shell.paste(event.text)
            case events.MouseDown():
                self.shell.click(*self._aim(event))
            case events.MouseScrollUp():
                self.shell.wheel(*self._aim(event), -1)
            case events.MouseScrollDown():
                self.shell.wheel(*self._aim(event), 1)
            case _:
                return
        self._repaint_soon()

    def _aim(self, event: events.MouseEvent) -> tuple[int, int]:
        """The shell learns where things are by drawing, so the keys before a click are drawn."""
        if self._repaint_due:
            self.shell.draw(*self.size)
        return int(event.x), int(event.y)

    def _poll(self) -> None:
        if self.shell.poll():
            self._repaint_soon()

    def _repaint_soon(self) -> None:
        """Behind the keys that are already waiting, so that a burst is painted once."""
        if not self._repaint_due:
            self._repaint_due = True
            self.call_later(self._repaint)

    def _repaint(self) -> None:
        self._repaint_due = False
        shell, preferences = self.shell, self.shell.config.preferences
        if shell.work():
            self._repaint_due = True
            self.set_timer(0.002, self._repaint)
        theme = "plain" if self._colourless else preferences.theme
        colours = COLOR_SYSTEMS[self.console.color_system or "standard"]
        self._canvas.show(shell.draw(*self.size), Look(theme, preferences.ascii, colours))

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback. The terminal is restored, and the caller reports."""
        self.crash = self.crash or error
        self._close_messages_no_wait()

    # What the shell may ask of a terminal.

    def leave(self) -> None:
        self.exit()

    def copy(self, text: str) -> None:
        self.copy_to_clipboard(text)  # OSC 52, which crosses SSH

    def hand_over(self, command: Sequence[str]) -> None:
        failure = None
        with self.suspend():  # which does not resume if an exception crosses it
            try:
                subprocess.run(command, check=False)
            except (OSError, KeyboardInterrupt) as error:
                failure = error
        self._canvas.refresh()
        if isinstance(failure, OSError):
            raise failure


def _keys(event: events.Key) -> list[str]:
    """On Windows, Esc and a key in one burst look like Alt and that key. Fursa has no Alt."""
    name = event.key.removeprefix("alt+")
    key = event.character if event.character and event.is_printable and name != "space" else name
    return ["escape", key] if name != event.key else [key]
