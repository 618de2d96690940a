"""A form in sections, which gives a hint for each field and checks as you type."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import ClassVar, Self

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget

from campaigns import unsaved
from campaigns.file import editing
from campaigns.file.layout import Table
from engine.messages import N_, Refusal
from engine.schema.faults import Fault, KeyPath
from tui.app import themes
from tui.app.control.controller import FightController
from tui.app.control.keymap import Hint, key_table
from tui.app.control.ui import PageText
from tui.app.forms.draft import Draft
from tui.app.forms.fields import NotesArea, ValueField, WordSelect
from tui.app.forms.rows import Row, rows_of
from tui.app.forms.section import Field, Section, Shown
from tui.app.screens.dialogs import SaveOrLeave
from tui.app.screens.page import Page
from tui.app.widgets.footer import priority_key
from tui.app.widgets.lines import Lines
from tui.games.controls import FormGuide
from tui.wording.language import _
from tui.wording.text import Line, Span, dim, line, styled, wrap_all
from tui.wording.translating import translate

Saved = Callable[[str], object]
_PAGE = 10  # rows
_WIDE = 150  # columns from which a paste fits beside both columns
_TALL = 34  # rows from which there is room to spare under the first column


class Form(Page):
    BINDINGS = [
        priority_key("ctrl+s", "save", N_("save")),
        priority_key("f2", "save"),
        priority_key("enter", "go_on", N_("next field")),
        priority_key("tab", "jump(1)", N_("next field")),
        priority_key("up", "move(-1)", N_("move")),
        priority_key("down", "move(1)"),
        priority_key("shift+tab", "jump(-1)"),
        priority_key("pageup", "scroll_page(-1)"),
        priority_key("pagedown", "scroll_page(1)"),
        priority_key("escape", "leave", N_("back")),
    ]

    table: ClassVar[unsaved.TableName]

    def __init__(
        self,
        controller: FightController,
        original: Table | None,
        values: Table,
        saved: Saved | None,
    ) -> None:
        super().__init__()
        self.controller, self.campaign, self.saved = controller, controller.campaign, saved
        self.draft = Draft(
            self.table, editing.fields_of(controller.session.source, self.table), original, values
        )
        self.rows, self.faults = self.list_rows(), self.check()
        self.here: KeyPath = self.rows[0].path
        self._tried_to_save = False
        self._told: Fault | None = None  # the one under the hint
        self._title, self._hint, self._preview = (
            Lines([styled(self.heading(), "title")], id="header"),
            Lines(id="hint"),
            Lines(id="preview"),
        )
        self._beside = VerticalScroll(id="paste", classes="pane", can_focus=False)
        self._sections: dict[str, Section] = {}  # by the key of each field that they hold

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

    @classmethod
    def as_left(cls, controller: FightController, typed: unsaved.Typed) -> Self:
        form = cls(controller, typed.original, typed.values, None)
        form.draft.opened_with = typed.opened_with
        return form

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

    def text(self, row: Row) -> str:
        return self.draft.text(row)

    def write(self) -> None:
        self.draft.write(self.controller.session.file)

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

    def after_enter(self) -> int:
        return self.cursor + 1

    # The rows come and go with what is typed.

    def body(self) -> ComposeResult:
        columns: list[list[Widget]] = [[]]
        for field in self.draft.fields:
            if field.key == self.guide.second_column:
                columns.append([])
            if title := self.guide.sections.get(field.key):
                columns[-1].append(section := Section(_(title)))
            self._sections[field.key] = section
        columns[0 if self.app.size.height >= _TALL else -1].append(self._preview)
        self._show_all()
        yield self._title
        self._columns = [VerticalScroll(*column, can_focus=False) for column in columns]
        yield Horizontal(*self._columns, self._beside)
        yield self._hint

    @on(events.Mount)
    async def _open_first_field(self) -> None:
        await self.go_to(self.cursor)
        if self.draft.is_changed:
            self.call_after_refresh(self._keep_typed)

    @property
    def _section(self) -> Section:
        """The one that has the cursor."""
        return self._sections[str(self.here[0])]

    def _show_all(self) -> None:
        self._show_rows()
        self._preview.text = cache(lambda room: wrap_all(self.preview(room), room))

    def _keep_typed(self) -> None:
        """Only once it has been checked and drawn, so that it can be shown again."""
        draft, file = self.draft, self.controller.session.file
        if draft.is_changed:
            typed = unsaved.Typed(self.table, draft.original, draft.opened_with, draft.entry)
            unsaved.keep(file, typed)
        else:
            unsaved.forget(file)

    def recheck(self) -> None:
        self.rows, self.faults = self.list_rows(), self.check()
        self._show_all()
        self._keep_typed()

    async def on_section_edited(self, message: Section.Edited) -> None:
        self.take(message.row, message.text)
        self.recheck()
        self.refresh_bindings()
        if self.rows[self.cursor].path != self.here:  # the row went with its value
            await self.go_to(0)

    def take(self, row: Row, text: str) -> None:
        self.draft.take(row, text)

    # Input.

    @property
    def cursor(self) -> int:
        return next((n for n, row in enumerate(self.rows) if row.path == self.here), 0)

    async def go_to(self, index: int) -> None:
        row, left = self.rows[index % len(self.rows)], self._section.give_up_field()
        self.here, field = row.path, self._field_for(row)
        await self._section.open_field(row, field, self.label_width(row))
        self._show_rows()
        self.refocus()
        if left:
            await left.remove()
        if self._beside.display and self.app.size.width < _WIDE:  # only one column has room
            for column in self._columns:
                column.display = column in field.ancestors
        self._section.scroll_to_field()
        self.call_after_refresh(self._section.scroll_to_field)  # once any new rows are laid out

    def _field_for(self, row: Row) -> Field:
        if row.path == ("notes",):
            return NotesArea(self.text(row))
        if row.kind.words():
            return WordSelect(self.text(row), row.kind)
        return ValueField(self.text(row), self.suggestions(row), self.completes(row))

    async def on_section_clicked(self, message: Section.Clicked) -> None:
        if message.path != self.here:
            await self.go_to([row.path for row in self.rows].index(message.path))

    def focus_target(self) -> Widget | None:
        return self._section.field

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        field = self.focused
        if action == "help":
            return True
        if isinstance(field, NotesArea):
            step = -1 if parameters == (-1,) else 1
            return {"go_on": not field.touched, "move": not field.keeps(step)}.get(action, True)
        return action == "save" or isinstance(field, ValueField | WordSelect)

    def hints(self) -> list[Hint]:
        if not isinstance(self.focused, Field):  # a list is open
            return [("up", _("move")), ("enter", _("choose")), ("escape", _("cancel"))]
        hints = dict(super().hints())
        if "enter" in hints:  # Tab is worth a mention only in notes
            del hints["tab"]
        hints.pop("up", None)  # which needs no telling, and would crowd Esc out
        if self._beside.display:
            hints["pagedown"] = _("scroll the paste")
        if self.draft.is_changed:
            hints["escape"] = _("done")
        return list(hints.items())

    async def action_go_on(self) -> None:
        await self.go_to(self.after_enter())

    async def action_jump(self, step: int) -> None:
        await self.go_to(self.cursor + step)

    action_move = action_jump

    async def action_scroll_page(self, step: int) -> None:
        if self._beside.display:
            self._beside.scroll_relative(y=step * (self._beside.size.height - 1), animate=False)
            return
        await self.go_to(max(0, min(len(self.rows) - 1, self.cursor + _PAGE * step)))

    async def on_paste(self, event: events.Paste) -> None:
        await self.paste(event.text)

    async def paste(self, text: str) -> None:
        if isinstance(self.focused, ValueField):
            self.focused.type_in(text.strip())

    def action_leave(self) -> None:
        if self.draft.is_changed:
            save = partial(self.call_later, self.run_action, "save")
            self.app.push_screen(SaveOrLeave(save, self.action_close))
        else:
            self.action_close()

    def action_close(self) -> None:
        unsaved.forget(self.controller.session.file)
        self.dismiss()

    async def action_save(self) -> None:
        self._tried_to_save = True
        if errors := [fault for fault in self.faults if not fault.warning]:
            await self.go_to(self.rows.index(self._row_of(errors[0]) or self.rows[self.cursor]))
            raise Refusal("Not saved yet: {reason}", reason=errors[0].message)
        file = self.controller.session.file
        self.write()
        self.controller.poll()
        self.action_close()
        self.app.show_notice(_("Saved in {file}.", file=file.name), "good")
        if self.saved:
            self.saved(str(self.draft.entry.get("name", "")))

    # Output.

    def _row_of(self, fault: Fault) -> Row | None:
        """The row of a fault: its own or, failing that, one of its table."""
        family = [row for row in self.rows if row.path[:1] == fault.path[:1]]
        exact = (row for row in family if row.path == fault.path)
        return next(exact, family[-1 if len(fault.path) > 1 else 0] if family else None)

    def _should_show(self, fault: Fault, row: Row | None) -> bool:
        """Whether to show a fault yet. A new entry's empty fields have none until it is saved."""
        is_begun = self._tried_to_save or self._beside.display or self.draft.original is not None
        if is_begun or (row and self.text(row)):
            return True
        return not fault.warning and fault.path != ("name",)

    def _shown(self, row: Row, fault: Fault | None) -> Shown:
        is_here = row.path == self.here
        label = line(
            Span("›" if is_here else " ", "key"),
            _marked(fault, " ") if fault else "",
            Span(row.label, "key" if is_here else "dim"),
        )
        text, placeholder = self.text(row), self.placeholder(row)
        return Shown(
            row.path, label, self.label_width(row), text, placeholder, bool(row.kind.words())
        )

    def _show_rows(self) -> None:
        """With the cursor and the faults' marks, and under them the hint for the cursor's row."""
        placed = [(f, self._row_of(f)) for f in sorted(self.faults, key=lambda f: f.warning)]
        shown = [(fault, row) for fault, row in placed if self._should_show(fault, row)]
        own = {row.path: fault for fault, row in reversed(shown) if row}
        held: dict[Section, list[Shown]] = {section: [] for section in self._sections.values()}
        for row in self.rows:
            held[self._sections[str(row.path[0])]].append(self._shown(row, own.get(row.path)))
        for section, its_rows in held.items():
            section.show(its_rows)
        self._told = own.get(self.here) or next((fault for fault, _row in shown), None)
        self._show_hint()

    def _show_hint(self) -> None:
        rows, fault = [line(dim(self.hint(self.rows[self.cursor])))], self._told
        if fault and not self.app.notices:  # which may have just said the same
            rows.append(line(_marked(fault, f" {translate(fault.message)}")))
        self._hint.text = lambda room: wrap_all(rows, room, 2)[:4]

    def show_beside(self, rows: Sequence[Line]) -> None:
        self._beside.display, self._beside.border_title = True, themes.title(_("The pasted sheet"))
        self._beside.remove_children()
        self._beside.mount(Lines(partial(wrap_all, rows, indent=2)))

    def show_notices(self) -> None:
        super().show_notices()
        self._show_hint()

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
