"""A form in sections, which gives a hint for each field and checks as you type."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Self

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalGroup, VerticalScroll
from textual.widget import Widget

from campaigns.file import editing
from campaigns.file.layout import Table
from engine.messages import N_, Refusal
from engine.schema.faults import Fault, KeyPath
from tui.app.control.controller import FightController
from tui.app.control.keymap import Hint, key_table
from tui.app.control.ui import PageText
from tui.app.forms.draft import Draft
from tui.app.forms.fields import FormRow, NotesArea, ValueField, WordSelect
from tui.app.forms.rows import Row, rows_of
from tui.app.screens.page import Page
from tui.app.themes import content
from tui.app.widgets.lines import Lines
from tui.games.controls import FormGuide
from tui.wording.language import _
from tui.wording.text import Line, Span, dim, line, wrap_all
from tui.wording.translating import translate

Saved = Callable[[str], object]
_PAGE = 10  # rows
_TALL = 34  # rows from which there is room to spare under the first column


def _key(keys: str, action: str, label: str = "") -> Binding:
    return Binding(keys, action, label, show=bool(label), priority=True)


class Form(Page):
    BINDINGS = [
        _key("ctrl+s", "save", N_("save")),
        _key("f2", "save"),
        _key("enter", "go_on", N_("next field")),
        _key("tab", "jump(1)", N_("next field")),
        _key("up", "move(-1)", N_("move")),
        _key("down", "move(1)"),
        _key("shift+tab", "jump(-1)"),
        _key("pageup", "scroll_page(-1)"),
        _key("pagedown", "scroll_page(1)"),
        _key("escape", "leave", N_("back")),
    ]

    table: ClassVar[str]

    def __init__(
        self,
        controller: FightController,
        original: Table | None,
        values: Table,
        saved: Saved | None,
    ) -> None:
        super().__init__()
        self.controller, self.campaign, self.saved = controller, controller.session.campaign, saved
        self.draft = Draft(
            self.table, editing.fields_of(controller.session.source, self.table), original, values
        )
        self.rows, self.faults = self.list_rows(), self.check()
        self.here: KeyPath = self.rows[0].path
        self._tried_to_save = False
        self._title, self._hint, self._preview = (
            Lines(id="header"),
            Lines(id="hint"),
            Lines(id="preview"),
        )
        self._sections: dict[str, VerticalGroup] = {}  # by the key of each field that they hold
        self._widgets: dict[KeyPath, FormRow] = {}

    @classmethod
    def of(cls, controller: FightController, name: str, saved: Saved | None = None) -> Self:
        entry = editing.entry(controller.session.source, cls.table, name)
        return cls(controller, entry, entry, saved)

    @classmethod
    def copy_of(cls, controller: FightController, name: str, saved: Saved) -> Self:
        entry = editing.entry(controller.session.source, cls.table, name)
        return cls(
            controller, None, entry | {"name": _("{name} (copy)", name=name), "was": None}, saved
        )

    @classmethod
    def blank(cls, controller: FightController, saved: Saved) -> Self:
        return cls(controller, None, {}, saved)

    def starting_at(self, key: str) -> Self:
        self.here = next(row.path for row in self.rows if row.path[0] == key)
        return self

    # What each form provides.

    @property
    def guide(self) -> FormGuide:
        raise NotImplementedError

    def heading(self) -> str:
        raise NotImplementedError

    def check(self) -> list[Fault]:
        raise NotImplementedError

    def list_rows(self) -> list[Row]:
        return list(rows_of(self.draft.fields, self.draft.values))

    def preview(self, room: int) -> list[Line]:
        """What is shown under the sections."""
        return []

    def suggestions(self, row: Row) -> Sequence[str]:
        return ()

    def placeholder(self, row: Row) -> str:
        return ""

    def hint(self, row: Row) -> str:
        hints = self.guide.hints
        return _(hints.get(f"{row.path[0]}.{row.path[-1]}") or hints.get(str(row.path[0]), ""))

    def has_long_label(self, row: Row) -> bool:
        """Such a label goes after its field."""
        return False

    def after_enter(self) -> int:
        return self.cursor + 1

    # The rows come and go with what is typed.

    def body(self) -> ComposeResult:
        columns: list[list[Widget]] = [[]]
        for field in self.draft.fields:
            if field.key == self.guide.second_column:
                columns.append([])
            if title := self.guide.sections.get(field.key):
                section = VerticalGroup(classes="section")
                section.border_title = content(line(Span(_(title), "title")))
                columns[-1].append(section)
            self._sections[field.key] = section
        columns[0 if self.app.size.height >= _TALL else -1].append(self._preview)
        yield self._title
        yield Horizontal(*(VerticalScroll(*column, can_focus=False) for column in columns))
        yield self._hint

    @on(events.Mount)
    def _fill_soon(self) -> None:
        """Textual styles a screen's widgets again as it comes up, so the rows wait for that."""
        self.call_later(self._fill)

    async def _fill(self) -> None:
        await self.place_rows()
        self.redraw()
        self.call_after_refresh(self.go_to, self.cursor)

    async def place_rows(self) -> None:
        paths = {row.path for row in self.rows}
        for path in self._widgets.keys() - paths:
            await self._widgets.pop(path).remove()
        mounting, counts = [], dict.fromkeys(self._sections.values(), 0)
        for row in self.rows:
            section = self._sections[str(row.path[0])]
            if row.path not in self._widgets:
                widget = FormRow(
                    row, self.draft.text(row), self.suggestions(row), self.has_long_label(row)
                )
                self._widgets[row.path] = widget
                is_last = counts[section] >= len(section.children)
                mounting.append(section.mount(widget, before=None if is_last else counts[section]))
            counts[section] += 1
        for section, count in counts.items():
            section.display = bool(count)
        for each in mounting:
            await each

    async def recheck(self) -> None:
        self.rows, self.faults = self.list_rows(), self.check()
        await self.place_rows()

    async def reload(self) -> None:
        """Show values that were put into the draft all at once."""
        await self.recheck()
        for row in self.rows:
            self._widgets[row.path].put(self.draft.text(row))

    async def on_form_row_edited(self, message: FormRow.Edited) -> None:
        await self.take(message.row, message.text)

    async def take(self, row: Row, text: str) -> None:
        self.draft.take(row, text)
        await self.recheck()

    # Input.

    @property
    def cursor(self) -> int:
        return next((n for n, row in enumerate(self.rows) if row.path == self.here), 0)

    def go_to(self, index: int) -> None:
        self.here = self.rows[index % len(self.rows)].path
        self.set_focus(self._widgets[self.here].field, scroll_visible=False)
        self._widgets[self.here].scroll_visible(animate=False)

    def focus_target(self) -> Widget | None:
        """A click may have moved the focus to another row, or into a list that has opened."""
        for node in self.focused.ancestors if self.focused else ():
            if isinstance(node, FormRow):
                self.here = node.row.path
                return self.focused
        return self._widgets[self.here].field if self.here in self._widgets else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        field = self.focused
        if isinstance(field, NotesArea):
            step = -1 if parameters == (-1,) else 1
            return {"go_on": not field.touched, "move": not field.keeps(step)}.get(action, True)
        return action == "save" or isinstance(field, ValueField | WordSelect)

    def hints(self) -> list[Hint]:
        if not isinstance(self.focused, ValueField | WordSelect | NotesArea):  # a list is open
            return [("up", _("move")), ("enter", _("choose")), ("escape", _("cancel"))]
        hints = dict(super().hints())
        if "enter" in hints:  # Tab is worth a mention only in notes
            del hints["tab"]
        return list(hints.items())

    def action_go_on(self) -> None:
        self.go_to(self.after_enter())

    def action_jump(self, step: int) -> None:
        self.go_to(self.cursor + step)

    action_move = action_jump

    def action_scroll_page(self, step: int) -> None:
        self.go_to(max(0, min(len(self.rows) - 1, self.cursor + _PAGE * step)))

    async def on_paste(self, event: events.Paste) -> None:
        await self.paste(event.text)

    async def paste(self, text: str) -> None:
        if isinstance(self.focused, ValueField):
            self.focused.type_in(text.strip())

    def action_leave(self) -> None:
        if self.draft.is_changed:
            question = Span(_("Leave without saving? Ctrl+S saves."), "warn")
            self.controller.ui.confirm([question], self.action_close)
        else:
            self.dismiss()

    def action_save(self) -> None:
        self._tried_to_save = True
        if errors := [fault for fault in self.faults if not fault.warning]:
            self.go_to(self.rows.index(self._row_of(errors[0]) or self.rows[self.cursor]))
            raise Refusal("Not saved yet: {reason}", reason=errors[0].message)
        file = self.controller.session.file
        self.draft.write(file)
        self.controller.poll()
        self.dismiss()
        self.app.show_notice(_("Saved in {file}.", file=file.name), "good")
        if self.saved:
            self.saved(str(self.draft.entry.get("name", "")))

    # Output.

    def _row_of(self, fault: Fault) -> Row | None:
        """A fault goes to its own row or, failing that, to the last row of its table."""
        family = [row for row in self.rows if row.path[:1] == fault.path[:1]]
        exact = (row for row in family if row.path == fault.path)
        return next(exact, family[-1 if len(fault.path) > 1 else 0] if family else None)

    def _should_show(self, fault: Fault, row: Row | None) -> bool:
        """A new entry is not scolded for the fields that are still to be filled."""
        if self._tried_to_save or self.draft.original is not None or (row and self.draft.text(row)):
            return True
        return not fault.warning and fault.path != ("name",)

    def draw(self) -> None:
        self.focus_target()
        placed = [
            (fault, self._row_of(fault)) for fault in sorted(self.faults, key=lambda f: f.warning)
        ]
        due = [(fault, row) for fault, row in placed if self._should_show(fault, row)]
        own = {row.path: fault for fault, row in reversed(due) if row}
        for path, widget in self._widgets.items():
            cursor = Span("›" if path == self.here else " ", "key")
            label = Span(widget.row.label, "key" if path == self.here else "dim")
            sign = _marked(own[path], " ") if path in own else ""
            widget.show(line(cursor, sign, label), self.placeholder(widget.row))
        rows = [line(dim(self.hint(self.rows[self.cursor])))]
        fault = own.get(self.here) or next((fault for fault, _row in due), None)
        if fault and not self.app.notices:  # which may have just said the same
            rows.append(line(_marked(fault, f" {translate(fault.message)}")))
        self._title.show([line(Span(self.heading(), "title"))])
        self._hint.show(lambda room: wrap_all(rows, room, 2)[:4])
        self._preview.show(lambda room: wrap_all(self.preview(room), room))

    def help(self) -> PageText:
        text = _(
            "Type over a value to change it, or clear it for the default. ✗ marks a fault, and ⚠ "
            "a warning, which can be saved. Naming a skill, a weapon or a combatant opens its "
            "other fields, and clearing the name removes it."
        )
        notes = _("Once you type in the notes, Enter starts a new line, and Tab goes on.")
        return [line(text, " ", notes), (), *key_table([*self.hints(), ("f2", _("save"))])]


def _marked(fault: Fault, text: str = "") -> Span:
    return Span(f"⚠{text}", "warn") if fault.warning else Span(f"✗{text}", "bad")
