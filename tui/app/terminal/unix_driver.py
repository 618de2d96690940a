"""Textual's Unix driver, reading through `Keyboard`."""

import asyncio
import os
import select
import signal
import sys
import time
from functools import cached_property
from typing import Any

from textual.drivers.linux_driver import LinuxDriver

from tui.app.terminal.keyboard import Keyboard

assert sys.platform != "win32"

_CHECK_EXIT = 0.1  # seconds between checks that the app still wants input


class UnixDriver(LinuxDriver):
    @cached_property
    def _stop_process(self) -> Any:
        """Textual's handler of SIGTSTP."""
        return signal.getsignal(signal.SIGTSTP)

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        # Clicks and drags only: every move of the pointer would otherwise cross the link.
        self.write("\x1b[?1003l\x1b[?1002h")
        # In the middle of a write, that handler would wait for ever for the writer's lock.
        loop, stop = asyncio.get_running_loop(), self._stop_process
        signal.signal(signal.SIGTSTP, lambda *_: loop.call_soon_threadsafe(stop))

    def stop_application_mode(self) -> None:
        signal.signal(signal.SIGTSTP, self._stop_process)  # the loop stands still under an editor
        self.write("\x1b[?1002l")
        super().stop_application_mode()

    def run_input_thread(self) -> None:
        keyboard, heard = Keyboard(), time.monotonic()
        while not self.exit_event.is_set():
            timeout = keyboard.timeout
            if select.select([self.fileno], [], [], min(timeout or _CHECK_EXIT, _CHECK_EXIT))[0]:
                if not (data := self._read()):
                    return  # the terminal is gone, and `hangup` ends the process
                messages, heard = keyboard.feed(data), time.monotonic()
            elif timeout is not None and time.monotonic() - heard >= timeout:
                messages = keyboard.pause()
            else:
                continue
            for message in messages:
                self.process_message(message)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 1 << 16)
        except OSError:
            return b""
