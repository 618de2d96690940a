"""The only two private names of Textual's that Fursa uses. `test_private.py` watches both."""

from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message
from textual.worker import WorkerFailed


def name_sequence(sequence: str) -> Iterable[Message]:
    """The event for one whole sequence, or nothing if it is unknown."""
    return XTermParser().feed(sequence)


class QuietApp(App[None], inherit_bindings=False):
    """Textual would print a traceback, with its locals. This leaves the report to the caller."""

    crash: BaseException | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or (error.error if isinstance(error, WorkerFailed) else error)
        self.panic()
