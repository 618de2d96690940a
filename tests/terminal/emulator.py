"""A program in a real pseudo-terminal, and the screen that its user would see."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

FURSA = str(Path(sys.executable).with_name("fursa"))
PATIENCE = 30  # seconds, which only a failing test ever waits

ENTER, ESC, TAB, BACKSPACE = "\r", "\x1b", "\t", "\x7f"
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
PAGE_UP, PAGE_DOWN = "\x1b[5~", "\x1b[6~"

_in_use = set()


def pasted(text):
    return "\x1b[200~" + text.replace("\n", "\r") + "\x1b[201~"


def click(x, y):
    return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"


def wheel(x, y, up):
    return f"\x1b[<{64 if up else 65};{x + 1};{y + 1}M"


def look_of(cell):
    """A cell, less what cannot be seen: a space shows only its background."""
    return cell.bg if cell.data == " " and not cell.reverse else cell


class Emulator:
    """Use it in a `with`, which ends the program. Output is read only while waiting.

    Without `controlling`, the kernel sends the program no SIGHUP when the terminal closes.
    """

    def __init__(self, *command, size=(100, 30), env=None, cwd=None, controlling=True):
        self.received = bytearray()
        self._shown = 0  # how much of it the screen has been given
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._master, slave = os.openpty()
        self._set_size(*size)
        ignored = ("COLUMNS", "LINES", "COLORTERM", "TERM_PROGRAM", "ESCDELAY")
        inherited = {name: value for name, value in os.environ.items() if name not in ignored}
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=cwd,
            env={**inherited, "TERM": "xterm-256color", **(env or {})},
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )
        os.close(slave)

    def __enter__(self):
        _in_use.add(self)
        return self

    def __exit__(self, *_error):
        _in_use.discard(self)
        self.kill()
        self.hang_up()

    # What the user does.

    def send(self, *keys):
        """All in one write, as keys come over a slow link."""
        data = b"".join(key if isinstance(key, bytes) else key.encode() for key in keys)
        while data:
            data = data[os.write(self._master, data) :]

    def press(self, *keys):
        """One at a time, waiting for each to be painted: each must change the screen."""
        for key in keys:
            self.wait_until(lambda: not self.read(0.02), "the end of a frame")
            before = self.cells
            self.send(key)
            self.wait_until(lambda before=before: self.cells != before, repr(key))

    def resize(self, columns, rows):
        self._catch_up()
        self._screen.resize(rows, columns)
        self._set_size(columns, rows)

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def kill(self):
        self.process.kill()
        self.process.wait()

    # What the user sees.

    def read(self, timeout):
        """Take in what has arrived, or else what arrives first. Returns the number of bytes."""
        if self._master is None or not select.select([self._master], [], [], timeout)[0]:
            return 0
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:  # the program has closed its end
            return 0
        self.received += data
        return len(data)

    def _catch_up(self):
        self._stream.feed(bytes(self.received[self._shown :]))
        self._shown = len(self.received)

    @property
    def cells(self):
        """Rows of pyte's cells. The second half of a wide character holds no text."""
        self._catch_up()
        screen = self._screen
        return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]

    @property
    def looks(self):
        return [[look_of(cell) for cell in row] for row in self.cells]

    @property
    def rows(self):
        return ["".join(cell.data for cell in row) for row in self.cells]

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.rows)

    def find(self, text):
        """The column and row of the first place where `text` shows."""
        for y, row in enumerate(self.cells):
            for x in range(len(row)):
                if row[x].data and "".join(cell.data for cell in row[x:]).startswith(text):
                    return x, y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    @property
    def is_raw(self):
        """Whether echo and line editing are still off."""
        return not termios.tcgetattr(self._master)[3] & (termios.ECHO | termios.ICANON)

    def wait_until(self, holds, what="the condition"):
        """Returns what `holds` gave."""
        deadline = time.monotonic() + PATIENCE
        while True:
            ended = self.process.poll() is not None
            for other in _in_use - {self}:
                other.read(0)  # an `ssh` whose output is left unread stops passing on keys
            while self.read(0.005) and time.monotonic() < deadline:
                pass
            if result := holds():
                return result
            if ended or time.monotonic() > deadline:
                why = f"The program ended ({self.process.returncode})" if ended else "Timed out"
                raise AssertionError(f"{why} waiting for {what}:\n{self.text}")
            if not self.read(0.02):
                time.sleep(0.005)  # a closed terminal answers at once

    def wait_for(self, *texts):
        self.wait_until(lambda: all(map(self.text.__contains__, texts)), repr(texts))

    def wait_for_no(self, text):
        self.wait_until(lambda: text not in self.text, f"{text!r} to go")

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.returncode is not None and not self.read(0), "the end")
        return self.process.returncode


def fursa(*arguments, **options):
    return Emulator(FURSA, *arguments, **options)
