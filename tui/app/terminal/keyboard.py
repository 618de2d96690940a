"""From the terminal's bytes to events.

Left to itself, Textual takes Esc and whatever follows for one sequence: it drops the Esc, or turns
it into `^`. It also types out a sequence that it does not know, and stops on invalid UTF-8. So the
input is cut up here, and Textual only names the pieces.
"""

import codecs
import re
from collections.abc import Iterator

from textual import constants, events
from textual.message import Message

from tui.app.terminal.private import name_sequence

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_PIECE = re.compile(
    r"""
    \x1b\[\[[A-E]                   # F1 to F5 on the Linux console
    | \x1b\[M...                    # the mouse, on a terminal too old for SGR reports
    | \x1b\[\d+\$                   # shifted keys in rxvt
    | \x1b\[[0-?]*[ -/]*[@-~]
    | \x1bO[A-DFHMP-Sa-dj-y]
    | \x1b[fb\t\x7f]
    | \r\n
    | .
    """,
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = re.compile(r"\x1b(O|\[(\[|M.{0,2}|[0-?]*[ -/]*(?<!\$)|\?[0-?]*\$))?\Z", re.DOTALL)
_ALSO_KEYS = ("\x1b", "\x1b[", "\x1bO")
# Option and an arrow or Backspace on a Mac, and Shift+Tab on the Linux console.
_EDITING = {
    "\x1bf": "ctrl+right",
    "\x1bb": "ctrl+left",
    "\x1b\x7f": "ctrl+w",
    "\x1b\t": "shift+tab",
}
_PASTE_TIMEOUT = 1.0  # seconds
_MORE_THAN_TYPED = 16  # characters in one read


class Keyboard:
    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._held = ""  # the start of a sequence or of a paste
        self._paste_was_cut = False  # the last paste stopped short of its end

    @property
    def timeout(self) -> float | None:
        """The seconds of silence after which to call `pause`, if only that can tell."""
        if self._held in _ALSO_KEYS:
            return constants.ESCAPE_DELAY
        return _PASTE_TIMEOUT if self._held.startswith(_PASTE_START) else None

    def feed(self, data: bytes) -> list[Message]:
        text, at = self._held + self._decode(data), 0
        if self._paste_was_cut and (_PASTE_END in text or len(text) > _MORE_THAN_TYPED):
            text = _PASTE_START + text.removeprefix(_PASTE_START)  # the link had only stalled
        self._paste_was_cut = False
        found: list[Message] = []
        while not _UNFINISHED.match(text, at) and (piece := _PIECE.match(text, at)):
            if piece[0] != _PASTE_START:
                found += _events(piece[0])
                at = piece.end()
            elif (end := text.find(_PASTE_END, at)) >= 0:
                found.append(events.Paste(text[piece.end() : end]))
                at = end + len(_PASTE_END)
            else:
                break
        self._held = text[at:]
        return found

    def pause(self) -> list[Message]:
        """Nothing followed: an Esc was the key itself, and a paste is as whole as it will get."""
        if self.timeout is None:
            return []
        typed, self._held = self._held, ""
        if typed.startswith(_PASTE_START):
            self._paste_was_cut = True
            return [events.Paste(typed.removeprefix(_PASTE_START))]
        return [event for character in typed for event in _events(character)]


def _events(piece: str) -> Iterator[Message]:
    if piece == "\x1b":
        yield events.Key("escape", piece)
    elif piece in _EDITING:
        yield events.Key(_EDITING[piece], None)
    elif piece in ("\n", "\r\n"):  # Enter comes as a line feed if typed while the app starts
        yield events.Key("enter", "\r")
    else:
        yield from name_sequence(piece)
