"""The fields of a form: a text, a choice or notes."""

from collections.abc import Sequence
from contextlib import suppress

from textual import events
from textual.binding import Binding
from textual.reactive import var
from textual.suggester import SuggestFromList
from textual.widgets import Select, TextArea

from engine.messages import N_, Refusal
from engine.names import fold
from engine.schema.kinds import Kind
from tui.app.forms.rows import as_text
from tui.app.widgets.textfield import TextField
from tui.wording.text import printable
from tui.wording.words import word

_CYCLING = [
    Binding("right", "cycle(1)", N_("choose"), priority=True),
    Binding("left", "cycle(-1)", show=False, priority=True),
]


def _next(choices: Sequence[str], now: str, step: int) -> str:
    ring = ["", *choices]
    return ring[((ring.index(now) if now in ring else 0) + step) % len(ring)]


class ValueField(TextField):
    """←, → and Space go through its suggestions. → also completes the first letters of one."""

    BINDINGS = [
        *_CYCLING,
        Binding("right", "complete", N_("complete"), priority=True),
        Binding("space", "cycle(1)", show=False, priority=True),
        *TextField.BINDINGS,
    ]

    def __init__(self, text: str, suggestions: Sequence[str], completes: bool) -> None:
        """If it `completes`, the first letters of a suggestion stand for it."""
        super().__init__(text, select_on_focus=True)
        self.suggestions, self._completes = suggestions, completes
        self.suggester = SuggestFromList(suggestions, case_sensitive=False) if suggestions else None

    def _begun(self) -> list[str]:
        start = fold(self.value)
        return [each for each in self.suggestions if start and fold(each).startswith(start)]

    @property
    def _completion(self) -> str:
        """The one suggestion that the text begins, or else the text."""
        begun = self._begun()
        return begun[0] if len(begun) == 1 else self.value.strip()

    @property
    def suggested(self) -> str:
        """What is shown beyond the text that is being typed, or else the text."""
        begun = self._begun()
        is_whole = not self.is_typing or fold(self.value) in map(fold, begun)
        return begun[0] if begun and not is_whole else self.typed

    def is_at_its_edge(self, step: int) -> bool:
        """Whether ← or → has nothing to do in it."""
        is_free = self.selection.is_empty and not self.suggestions
        return is_free and (self.cursor_at_end if step > 0 else self.cursor_at_start)

    @property
    def typed(self) -> str:
        return self._completion if self._completes else self.value.strip()

    def put(self, text: str) -> None:
        self.fill(text, selected=self.has_focus)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "cycle":
            return bool(self.suggestions) and not self.is_typing
        if action == "complete":
            return self.cursor_at_end and self._completion != self.value.strip()
        return super().check_action(action, parameters)

    def on_input_changed(self) -> None:
        self.refresh_bindings()

    def action_complete(self) -> None:
        self.put(self._completion)

    def action_cycle(self, step: int) -> None:
        self.put(_next(self.suggestions, self.value, step))


class WordSelect(Select[str]):
    """A field with a few fixed values. Space lists them; ←, → or the first letters choose."""

    BINDINGS = [*_CYCLING, Binding("backspace,delete,ctrl+u", "erase", show=False)]

    def __init__(self, text: str, kind: Kind) -> None:
        self._kind, self._letters = kind, ""
        self._words = {key: word(key) for key in kind.words()}
        options = [(each, each) for each in self._words.values()]
        super().__init__(options, prompt="", value=text or Select.NULL, compact=True)

    @property
    def typed(self) -> str:
        return self.selection or ""

    def put(self, text: str) -> None:
        self.value = text or Select.NULL

    def on_key(self, event: events.Key) -> None:
        if event.character and event.is_printable and (self._letters or event.key != "space"):
            event.stop()
            self._letters += event.character
            if found := self._spelt(self._letters):
                self.put(found)

    def _spelt(self, letters: str) -> str:
        with suppress(Refusal):
            self._kind.read(letters)
            return as_text(letters, self._kind)
        pairs = [(shown, shown) for shown in self._words.values()] + list(self._words.items())
        return next((shown for each, shown in pairs if fold(each).startswith(fold(letters))), "")

    def action_cycle(self, step: int) -> None:
        self._letters = ""
        self.put(_next(list(self._words.values()), self.typed, step))

    def action_erase(self) -> None:
        self._letters = ""
        self.clear()


class NotesArea(TextArea):
    """The notes. Until something is typed in them, Enter goes on to the next field."""

    touched = var(False, bindings=True)

    def __init__(self, text: str) -> None:
        text = "\n".join(map(printable, text.split("\n")))
        super().__init__(text, compact=True, highlight_cursor_line=False)
        self.cursor_blink = False

    @property
    def typed(self) -> str:
        return self.text

    def on_focus(self) -> None:
        self.touched = False
        self.move_cursor(self.document.end)

    def on_key(self) -> None:
        self.touched = True

    def on_paste(self, event: events.Paste) -> None:
        self.touched = True
        event.stop()

    def keeps(self, step: int) -> bool:
        """Whether ↑ or ↓ has a line to go to inside it."""
        at, rows = self.cursor_location, self.navigator
        at_edge = rows.is_last_wrapped_line(at) if step > 0 else rows.is_first_wrapped_line(at)
        return self.touched and not at_edge
