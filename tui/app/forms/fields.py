"""The widgets of a form: a labelled row, holding a text, a choice or notes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.message import Message
from textual.suggester import SuggestFromList
from textual.widgets import Input, Select, Static, TextArea

from engine.messages import N_, Refusal
from engine.names import fold
from engine.schema.kinds import Kind
from tui.app.forms.rows import Row, as_text
from tui.app.themes import content
from tui.app.widgets.textfield import TextField
from tui.wording.text import Line, printable
from tui.wording.words import word

_CYCLING = [
    Binding("right", "cycle(1)", N_("choose"), priority=True),
    Binding("left", "cycle(-1)", show=False, priority=True),
]


def _next(choices: Sequence[str], now: str, step: int) -> str:
    ring = ["", *choices]
    return ring[((ring.index(now) if now in ring else 0) + step) % len(ring)]


class ValueField(TextField):
    """← and → go through its suggestions, and the first letters of one stand for it."""

    BINDINGS = [*_CYCLING]

    def __init__(self, text: str, suggestions: Sequence[str]) -> None:
        super().__init__(text, select_on_focus=True)
        self.suggestions = suggestions
        self.suggester = SuggestFromList(suggestions, case_sensitive=False) if suggestions else None

    @property
    def typed(self) -> str:
        text = self.value.strip()
        begun = [
            each for each in self.suggestions if fold(text) and fold(each).startswith(fold(text))
        ]
        return begun[0] if len(begun) == 1 else text

    def put(self, text: str) -> None:
        self.fill(text, selected=self.has_focus)

    def on_blur(self) -> None:
        self.fill(self.typed)
        self.cursor_position = 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "cycle":
            return bool(self.suggestions) and not self.is_typing
        return super().check_action(action, parameters)

    def action_cycle(self, step: int) -> None:
        self.put(_next(self.suggestions, self.value, step))


class WordSelect(Select[str]):
    """Space opens its list. Without that, ← and → or the first letters choose."""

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

    def on_blur(self) -> None:
        self._letters = ""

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
    """Enter passes through it, as through any field, until something is done in it."""

    def __init__(self, text: str) -> None:
        super().__init__(compact=True, highlight_cursor_line=False)
        self.cursor_blink = self.touched = False
        self.put(text)

    @property
    def typed(self) -> str:
        return self.text

    def put(self, text: str) -> None:
        self.text = "\n".join(map(printable, text.split("\n")))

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


class FormRow(HorizontalGroup):
    @dataclass
    class Edited(Message):
        row: Row
        text: str

    def __init__(self, row: Row, text: str, suggestions: Sequence[str], label_last: bool) -> None:
        super().__init__(classes="-label-last" if label_last else "")
        self.row = row
        self.field: ValueField | WordSelect | NotesArea
        if row.path == ("notes",):
            self.field = NotesArea(text)
        elif row.kind.words():
            self.field = WordSelect(text, row.kind)
        else:
            self.field = ValueField(text, suggestions)
        self._label, self._label_last = Static(classes="label"), label_last
        self._shown: Line = ()
        self._text = self.field.typed if row.path == ("notes",) else printable(text)

    def compose(self) -> ComposeResult:
        if isinstance(self.field, NotesArea):  # its section's title says what it is
            return [self.field]
        return [self.field, self._label] if self._label_last else [self._label, self.field]

    def show(self, label: Line, placeholder: str) -> None:
        if label != self._shown:
            self._shown = label
            self._label.update(content(label))
        if isinstance(self.field, ValueField):
            self.field.placeholder = placeholder
        elif isinstance(self.field, WordSelect):
            self.field.prompt = placeholder

    def put(self, text: str) -> None:
        """Show a value that did not come from typing."""
        self.field.put(text)
        self._text = self.field.typed

    @on(Input.Changed)
    @on(Select.Changed)
    @on(TextArea.Changed)
    def _changed(self, event: Message) -> None:
        event.stop()
        if self.field.typed != self._text:
            self._text = self.field.typed
            self.post_message(self.Edited(self.row, self._text))
