"""The only two private names of Textual's that Fursa uses, held by `test_textual_internals.py`."""

from collections.abc import Callable, Iterable

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message
from textual.worker import WorkerFailed


def name_sequence(sequence: str) -> Iterable[Message]:
    """The event for one whole sequence, or nothing if it is unknown."""
    return XTermParser().feed(sequence)


def divert_errors(app: App[None], keep: Callable[[BaseException], object]) -> None:
    """Hand an unexpected error to `keep`, where Textual would print a traceback with its locals."""

    def handle(error: Exception) -> None:
        keep(error.error if isinstance(error, WorkerFailed) else error)
        app.panic()

    app._handle_exception = handle  # type: ignore[method-assign]
