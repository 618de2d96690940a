"""One line of text being typed. The cursor does not blink: that would cost bytes while idle."""

import unicodedata

from rich.cells import cell_len

from engine import limits
from tui.wording.text import Line, Span, line, printable


class TextField:
    def __init__(self, text: str = "", selected: bool = False) -> None:
        self.set(text)
        self.selected = selected and bool(text)  # the first key then replaces it all

    def set(self, text: str) -> None:
        self.text, self.cursor, self.selected = text, len(text), False

    def insert(self, text: str) -> None:
        if self.selected:
            self.set("")
        # One character past the limit is kept, so that the command is refused rather than cut.
        before = unicodedata.normalize("NFC", self.text[: self.cursor] + printable(text))
        self.text = (before + self.text[self.cursor :])[: limits.LINE + 1]
        self.cursor = min(len(before), len(self.text))

    def press(self, key: str) -> bool:
        """False for a key that is not about editing."""
        text, at = self.text, self.cursor
        word = len(text[:at].rstrip().rpartition(" ")[0])
        word += bool(word)
        moves = {"left": at - 1, "right": at + 1, "home": 0, "ctrl+a": 0, "ctrl+left": word}
        moves |= {"end": len(text), "ctrl+e": len(text)}
        cuts = {"backspace": (at - 1, at), "delete": (at, at + 1), "ctrl+w": (word, at)}
        cuts |= {"ctrl+u": (0, at), "ctrl+k": (at, len(text))}
        if key == "space" and self.selected:  # elsewhere it means "as it is", so it erases nothing
            return True
        if len(key) == 1 or key == "space":
            self.insert(" " if key == "space" else key)
        elif key in moves:
            self.cursor = max(0, min(len(text), moves[key]))
        elif key in cuts:
            start, end = (0, len(text)) if self.selected else cuts[key]
            self.cursor = max(0, start)
            self.text = text[: self.cursor] + text[end:]
        else:
            return False
        self.selected = False
        return True

    def draw(self, room: int) -> Line:
        if self.selected:
            return line(Span(self.text, "chosen"))
        before, after = self.text[: self.cursor][-room:], self.text[self.cursor :]
        while before and cell_len(before) > room - 2:
            before = before[1:]
        return line(before, Span(after[:1] or " ", "cursor"), after[1:room])
