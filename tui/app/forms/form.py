"""A form, with no Textual: its rows, its cursor, and the faults of what is typed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Self

from campaigns import unsaved
from campaigns.file import editing
from campaigns.file.layout import Table
from campaigns.saves.intents import Intent
from engine.messages import Refusal
from engine.names import fold
from engine.schema.faults import Fault, KeyPath
from tui.app.control.controller import FightController
from tui.app.forms.draft import Draft
from tui.app.forms.rows import Row, rows_of
from tui.games.controls import FormGuide
from tui.wording.language import _
from tui.wording.text import Line

Saved = Callable[[str], object]


class Form(ABC):
    table: ClassVar[unsaved.TableName]
    beside: Sequence[Line] = ()  # a pasted sheet, to check the fields against

    def __init__(
        self,
        controller: FightController,
        original: Table | None,
        values: Table,
        saved: Saved | None,
    ) -> None:
        self.controller, self.campaign, self.saved = controller, controller.campaign, saved
        fields = editing.fields_of(controller.session.source, self.table)
        self.draft = Draft(self.table, fields, original, values)
        self.recheck()
        self.here: KeyPath = self.rows[0].path
        self._tried_to_save = False

    @classmethod
    def of(cls, controller: FightController, name: str, saved: Saved | None = None) -> Self:
        entry = editing.entry(controller.session.source, cls.table, name)
        return cls(controller, entry, entry, saved)

    @classmethod
    def copy_of(cls, controller: FightController, name: str, saved: Saved) -> Self:
        entry = editing.entry(controller.session.source, cls.table, name)
        values = entry | {"name": _("{name} (copy)", name=name), "was": None}
        return cls(controller, None, values, saved)

    @classmethod
    def blank(cls, controller: FightController, saved: Saved) -> Self:
        return cls(controller, None, {}, saved)

    @classmethod
    def as_left(cls, controller: FightController, typed: unsaved.TypedForm) -> Self:
        form = cls(controller, typed.original, typed.values, None)
        form.draft.opened_with, form.here = typed.opened_with, typed.here
        form.here, form.draft.keeps_places = form.row.path, False
        return form

    def starting_at(self, key: str) -> Self:
        self.here = next(row.path for row in self.rows if row.path[0] == key)
        return self

    # What each form provides.

    @property
    @abstractmethod
    def guide(self) -> FormGuide: ...

    @abstractmethod
    def heading(self) -> str: ...

    @abstractmethod
    def check(self) -> list[Fault]: ...

    def list_rows(self) -> list[Row]:
        return list(rows_of(self.draft.fields, self.draft.values))

    def preview(self, room: int) -> list[Line]:
        """What is shown under the sections."""
        return []

    def text(self, row: Row) -> str:
        return self.draft.text(row)

    def write(self) -> None:
        session = self.controller.gm_session
        with self.controller.saving(), session.editing(self.intent()) as announce:
            self.draft.write(session.file, announce)

    def intent(self) -> Intent:
        old, new = fold(self.draft.old_name), fold(str(self.draft.entry.get("name", "")))
        return Intent(renamed={old: new} if self.table == "condition" and old != new else {})

    def suggestions(self, row: Row) -> Sequence[str]:
        return ()

    def completes(self, row: Row) -> bool:
        """Whether the first letters of a suggestion stand for it."""
        return False

    def placeholder(self, row: Row) -> str:
        return ""

    def hint(self, row: Row) -> str:
        hints = self.guide.hints
        return _(hints.get(f"{row.path[0]}.{row.path[-1]}") or hints.get(str(row.path[0]), ""))

    def label_width(self, row: Row) -> int:
        """0 for a long label, which goes after its field."""
        return 19

    def take(self, row: Row, text: str) -> None:
        self.draft.take(row, text)

    def go_on(self) -> None:
        """What Enter does."""
        self.go_to(self.cursor + 1)

    def enter_label(self) -> str:
        return _("next field")

    def paste(self, text: str) -> bool:
        """Whether the form has read it. If not, it is typed into the field."""
        return False

    @property
    def can_drop(self) -> bool:
        return False

    def drop(self) -> None:  # noqa: B027
        """What Del does, where `can_drop` holds."""

    # Editing. The rows come and go with what is typed.

    @property
    def cursor(self) -> int:
        return next((n for n, row in enumerate(self.rows) if row.path == self.here), 0)

    @property
    def row(self) -> Row:
        return self.rows[self.cursor]

    def go_to(self, index: int) -> None:
        self.here = self.rows[index % len(self.rows)].path

    def recheck(self) -> None:
        self.rows, self.faults = self.list_rows(), self.check()

    def edit(self, row: Row, text: str) -> None:
        self.take(row, text)
        self.recheck()
        self.here = self.row.path  # the first, if its row went with its value

    def keep_typed(self) -> None:
        """In case the app stops."""
        draft = self.draft
        typed = self.table, draft.original, draft.opened_with, draft.entry, self.here
        self.controller.unsaved.keep(unsaved.TypedForm(*typed) if draft.is_changed else None)

    def save(self) -> None:
        """A refusal leaves the cursor on the first error."""
        self._tried_to_save = True
        if error := next((fault for fault in self.faults if not fault.warning), None):
            self.here = (self._row_of(error) or self.row).path
            raise Refusal("Not saved yet: {reason}", reason=error.message)
        self.write()
        self.controller.poll()

    def faults_to_show(self) -> list[tuple[Fault, Row | None]]:
        """Errors first, each with its row. A new entry's empty fields have none until a save."""
        is_begun = self._tried_to_save or self.beside or self.draft.original is not None
        placed = ((f, self._row_of(f)) for f in sorted(self.faults, key=lambda f: f.warning))
        return [
            (fault, row)
            for fault, row in placed
            if is_begun
            or (row and self.text(row))
            or not (fault.warning or fault.path == ("name",))
        ]

    def _row_of(self, fault: Fault) -> Row | None:
        """The row of a fault: its own or, failing that, one of its table."""
        family = [row for row in self.rows if row.path[:1] == fault.path[:1]]
        exact = (row for row in family if row.path == fault.path)
        return next(exact, family[-1 if len(fault.path) > 1 else 0] if family else None)
