"""A keyboard form that checks as you type. `forms` has the three that exist."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import ClassVar, Self

from campaigns.file import editing
from engine.messages import Refusal
from engine.names import fold
from engine.schema.reading import Fault
from tui.app import formrows
from tui.app.drawing import Window, beside, box, highlighted, more, moved, padded
from tui.app.fight import Fight
from tui.app.formrows import Row, Table
from tui.app.layer import Hint, Page
from tui.app.questions import Confirm
from tui.app.reader import key_table
from tui.app.textfield import TextField
from tui.wording.language import _
from tui.wording.spoken import say
from tui.wording.text import Line, Span, cut, dim, fit, line, width, wrap_all
from tui.wording.words import word

Saved = Callable[[str], object]


class Form(Page):
    table: ClassVar[str]

    def __init__(
        self, fight: Fight, original: Table | None, values: Table, saved: Saved | None
    ) -> None:
        super().__init__(fight.shell)
        self.fight = fight
        self.campaign = fight.session.campaign
        self.fields = editing.fields_of(fight.session.source, self.table)
        self.original = original  # None for a new entry
        self.values = formrows.folded(self.fields, deepcopy(values))
        self.saved = saved
        self.cursor = 0
        self._opened_with = self.entry
        self._window = Window()
        self.recheck()
        self.go_to(0)

    @classmethod
    def of(cls, fight: Fight, name: str, saved: Saved | None = None) -> Self:
        entry = editing.entry(fight.session.source, cls.table, name)
        return cls(fight, entry, entry, saved)

    @classmethod
    def copy_of(cls, fight: Fight, name: str, saved: Saved) -> Self:
        entry = editing.entry(fight.session.source, cls.table, name)
        return cls(fight, None, entry | {"name": _("{name} (copy)", name=name), "was": None}, saved)

    @classmethod
    def blank(cls, fight: Fight, saved: Saved) -> Self:
        return cls(fight, None, {}, saved)

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def check(self, entry: Table) -> list[Fault]: ...

    @abstractmethod
    def aside(self, room: int) -> list[Line]:
        """What the pane beside the fields shows."""

    def suggestions(self, row: Row) -> Sequence[str]:
        """What ← and → go through."""
        return [word(each) for each in row.kind.words()]

    def placeholder(self, row: Row) -> str:
        return ""

    def after_enter(self) -> int:
        return self.cursor + 1

    def list_rows(self) -> list[Row]:
        return list(formrows.rows_of(self.fields, self.values))

    @property
    def entry(self) -> Table:
        return formrows.cleaned(self.fields, self.values)

    @property
    def row(self) -> Row:
        return self.rows[self.cursor]

    @property
    def is_typing(self) -> bool:
        return bool(self.field.text) and not self.field.selected

    def recheck(self) -> None:
        self.rows = self.list_rows()
        self.faults = self.check(self.entry)

    def go_to(self, index: int) -> None:
        self.cursor = index
        self.field = TextField(self._text(self.row), selected=True)

    def _text(self, row: Row) -> str:
        return formrows.as_text(formrows.get(self.values, row.path), row.kind)

    def _fault(self, row: Row) -> Fault | None:
        """A fault goes to its own row or, failing that, to the last row of its table."""
        exact = {each.path for each in self.rows}

        def is_here(fault: Fault) -> bool:
            if fault.path in exact or not fault.path:
                return fault.path == row.path
            family = [each for each in self.rows if each.path[0] == fault.path[0]]
            return bool(family) and row is family[-1 if len(fault.path) > 1 else 0]

        return min(filter(is_here, self.faults), key=lambda fault: fault.warning, default=None)

    # Input.

    def press(self, key: str) -> None:
        key = {"tab": "down", "shift+tab": "up"}.get(key, key)
        if key in ("ctrl+s", "f2"):
            self._save()
        elif key == "enter":
            self.go_to(self.after_enter() % len(self.rows))
        elif key == "escape":
            self._leave()
        elif key in ("up", "down", "pageup", "pagedown"):
            self.go_to(moved(self.cursor, key, len(self.rows)) or 0)
        elif key in ("left", "right") and not self.is_typing and self.suggestions(self.row):
            self._cycle(1 if key == "right" else -1)
        else:
            before = self.field.text
            self.field.press(key)
            if self.field.text != before:
                self._take()

    def paste(self, text: str) -> None:
        self.field.insert(text.strip())
        self._take()

    def click(self, x: int, y: int) -> None:
        if y and (index := self._window.start + y - 1) < len(self.rows):
            self.go_to(index)

    def _cycle(self, step: int) -> None:
        choices = ["", *self.suggestions(self.row)]
        here = choices.index(self.field.text) if self.field.text in choices else 0
        self.field = TextField(choices[(here + step) % len(choices)], selected=True)
        self._take()

    def _take(self) -> None:
        """The first letters of a suggestion stand for it."""
        row, text = self.row, self.field.text.strip()
        begun = [s for s in self.suggestions(row) if fold(text) and fold(s).startswith(fold(text))]
        text = begun[0] if len(begun) == 1 else text
        formrows.put(self.values, row.path, formrows.from_text(text, row.kind) if text else "")
        self.recheck()

    def _leave(self) -> None:
        if self.entry == self._opened_with:
            self.close()
        else:
            question = Span(_("Leave without saving? Ctrl+S saves."), "warn")
            self.shell.push(Confirm(self.shell, [question], self.close))

    def _save(self) -> None:
        if errors := [fault for fault in self.faults if not fault.warning]:
            faulty = (n for n, row in enumerate(self.rows) if self._fault(row) is errors[0])
            self.go_to(next(faulty, self.cursor))
            raise Refusal("Not saved yet: {reason}", reason=errors[0].message)
        file, entry = self.fight.session.file, self.entry
        if self.original is None:
            editing.add(file, self.table, entry)
        else:
            untouched = {
                key: value
                for key, value in self.original.items()
                if entry.get(key) == self._opened_with.get(key)
            }
            editing.change(file, self.table, self.original, entry | untouched)
        self.fight.poll()
        self.close()
        self.shell.tell(_("Saved in {file}.", file=file.name), "good")
        if self.saved:
            self.saved(str(entry.get("name", "")))

    # Output.

    def draw(self, columns: int, height: int) -> list[Line]:
        left = min(64, columns * 11 // 20)
        view = self._window.onto(len(self.rows), self.cursor, height - 2)
        label_room = min(left // 2, max(width(line(row.label)) for row in self.rows) + 1)
        rows = [self._draw_row(index, label_room, left - 2) for index in view]
        hidden = more(view.start, len(self.rows) - view.stop)
        aside = self._draw_aside(columns - left - 4, height - 2)
        fields = box(Span(self.title(), "title"), rows, left, height, foot=hidden)
        return beside(fields, box("", padded(aside), columns - left, height))

    def _draw_aside(self, room: int, height: int) -> list[Line]:
        """The first few faults go at the bottom, this row's own before any other."""
        own = self._fault(self.row)
        faults = sorted(self.faults, key=lambda fault: (fault is not own, fault.warning))[:3]
        below = wrap_all((line(_marked(f, f" {say(f.message)}")) for f in faults), room, 2)
        above = wrap_all(self.aside(room), room) + [()] * height
        return above[: max(0, height - len(below))] + below

    def _draw_row(self, index: int, label_room: int, room: int) -> Line:
        row, here = self.rows[index], index == self.cursor
        text, value_room = self._text(row), room - label_room - 4
        value = self.field.draw(value_room) if here else line(text)
        offers = here and self.suggestions(row)
        if offers and text != self.field.text.strip():
            value += line(dim(f" {text}"))
        elif not text:
            value += line(Span("←→" if offers else self.placeholder(row), "faint"))
        sign = _marked(fault) if (fault := self._fault(row)) else " "
        cells = line(fit(dim(row.label), label_room), sign, " ", cut(value, value_room))
        return highlighted(cells, room, here)

    def hints(self) -> list[Hint]:
        choose = [("right", _("choose"))] if self.suggestions(self.row) else []
        return [
            ("ctrl+s", _("save")),
            ("enter", _("next field")),
            ("up", _("move")),
            *choose,
            ("escape", _("back")),
        ]

    def help(self) -> list[Line]:
        text = _(
            "Type over a value to change it, or clear it for the default. ✗ marks a fault, and ⚠ "
            "a warning, which can be saved. Naming a skill, a weapon or a combatant opens its "
            "other fields, and clearing the name removes it."
        )
        return [line(text), (), *key_table([*self.hints(), ("f2", _("save"))])]


def _marked(fault: Fault, text: str = "") -> Span:
    return Span(f"⚠{text}", "warn") if fault.warning else Span(f"✗{text}", "bad")
