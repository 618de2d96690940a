"""From the terminal's bytes to events.

Left to itself, Textual takes Esc and whatever follows for one sequence: it drops the Esc, or turns
it into `^`. It also types out a sequence that it does not know, and stops on invalid UTF-8. So the
input is cut up here, and Textual only names the pieces.
"""

import codecs
import re
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_PIECE = re.compile(
    r"""
    \x1b\[\[[A-E]                   # F1 to F5 on the Linux console
    | \x1b\[M...                    # the mouse, on a terminal too old for SGR reports
    | \x1b\[\d+\$                   # shifted keys in rxvt
    | \x1b\[[0-?]*[ -/]*[@-~]
    | \x1bO[A-DFHMP-Sa-dj-y]
    | \r\n
    | .
    """,
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = re.compile(r"\x1b(O|\[(\[|M.{0,2}|[0-?]*[ -/]*(?<!\$)|\?[0-?]*\$))?\Z", re.DOTALL)
_ALSO_KEYS = ("\x1b", "\x1b[", "\x1bO")


class Keyboard:
    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._held = ""  # the start of a sequence or of a paste

    @property
    def in_doubt(self) -> bool:
        """Whether only a pause can tell Esc from the start of a sequence."""
        return self._held in _ALSO_KEYS

    def feed(self, data: bytes) -> list[Message]:
        text, at = self._held + self._decode(data), 0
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
        """Nothing followed, so what was in doubt was typed."""
        if not self.in_doubt:
            return []
        typed, self._held = self._held, ""
        return [event for character in typed for event in _events(character)]


def _events(piece: str) -> Iterator[Message]:
    if piece == "\x1b":
        yield events.Key("escape", piece)
    elif piece in ("\n", "\r\n"):  # Enter comes as a line feed if typed while the app starts
        yield events.Key("enter", "\r")
    else:
        yield from XTermParser().feed(piece)  # a new one, so an unknown sequence is just dropped
