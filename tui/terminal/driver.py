"""Textual's Unix driver, reading through `Keyboard`."""

import os
import select

from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver

from tui.terminal.keyboard import Keyboard

_LOOK_UP = 0.1  # seconds between checks that the app still wants input


class UnixDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        keyboard = Keyboard()
        while not self.exit_event.is_set():
            patience = ESCAPE_DELAY if keyboard.in_doubt else _LOOK_UP
            if not select.select([self.fileno], [], [], patience)[0]:
                messages = keyboard.pause()
            elif data := self._read():
                messages = keyboard.feed(data)
            else:
                return  # the terminal is gone, and `hangup` ends the process
            for message in messages:
                self.process_message(message)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 1 << 16)
        except OSError:
            return b""

    def _enable_mouse_support(self) -> None:
        """Clicks and the wheel only: every move of the pointer would otherwise cross the link."""
        self.write("\x1b[?1000h\x1b[?1006h")
