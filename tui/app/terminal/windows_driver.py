"""Textual's Windows driver, reading through `Keyboard`."""

import ctypes
import sys
from collections.abc import Iterator
from ctypes import wintypes
from threading import Event, Thread

from textual import events
from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver
from textual.geometry import Size
from textual.message import Message

from tui.app.terminal.keyboard import Keyboard

assert sys.platform == "win32"

_CHECK_EXIT = 0.1  # seconds between checks that the app still wants input
_KEY, _RESIZE = 1, 4  # kinds of console event
_MOST_READ = 4096  # events at once
_MOUSE = "\x1b[?1000{0}\x1b[?1002{0}\x1b[?1006{0}"  # clicks and drags
# With the kitty protocol, Windows Terminal sends an AltGr character as Alt and a key.
_NO_KITTY = "\x1b[=0;1u"


class ConsoleDriver(WindowsDriver):
    _reader: Thread | None = None

    def start_application_mode(self) -> None:
        super().start_application_mode()
        super().disable_input()  # Textual's own reader
        self.write(_NO_KITTY + _MOUSE.format("h"))
        self._is_done = Event()
        self._reader = Thread(target=self._read, name="fursa-input")
        self._reader.start()

    def disable_input(self) -> None:
        if self._reader:
            self.write(_MOUSE.format("l"))
            self._is_done.set()
            self._reader.join()
            self._reader = None

    def _read(self) -> None:
        keyboard, console = Keyboard(), win32.GetStdHandle(win32.STD_INPUT_HANDLE)
        while not self._is_done.is_set():
            wait = round(1000 * (keyboard.timeout or _CHECK_EXIT))
            is_ready = win32.wait_for_handles([console], wait)
            for message in _take(console, keyboard) if is_ready else keyboard.pause():
                self.process_message(message)


def _take(console: wintypes.HANDLE, keyboard: Keyboard) -> Iterator[Message]:
    records, count = (win32.INPUT_RECORD * _MOST_READ)(), wintypes.DWORD()
    win32.KERNEL32.ReadConsoleInputW(console, records, _MOST_READ, ctypes.byref(count))
    typed = ""
    for record in records[: count.value]:
        if record.EventType == _KEY and record.Event.KeyEvent.bKeyDown:
            typed += record.Event.KeyEvent.uChar.UnicodeChar.strip("\0")  # Shift alone has none
        elif record.EventType == _RESIZE:
            cells = record.Event.WindowBufferSizeEvent.dwSize
            yield events.Resize(size := Size(cells.X, cells.Y), size)
    # An emoji comes as two events.
    whole = typed.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    yield from keyboard.feed(whole.encode())
