"""A form on screen: its sections, a field under the cursor, and the hint for that field."""

from functools import cache, partial

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget

from engine.messages import N_, Refusal
from engine.schema.faults import Fault
from tui.app import themes
from tui.app.control.keymap import Hint, key_table
from tui.app.control.ui import PageText
from tui.app.forms.fields import NotesArea, ValueField, WordSelect
from tui.app.forms.form import Form
from tui.app.forms.rows import Row
from tui.app.forms.section import Field, Section, Shown
from tui.app.screens.dialogs import SaveOrLeave
from tui.app.screens.page import Page
from tui.app.widgets.footer import priority_key
from tui.app.widgets.lines import Lines
from tui.wording.language import _
from tui.wording.text import Span, dim, line, styled, wrap_all
from tui.wording.translating import translate

_PAGE = 10  # rows
_WIDE = 150  # columns from which a paste fits beside both columns
_TALL = 34  # rows from which there is room to spare under the first column


class FormScreen(Page):
    BINDINGS = [
        priority_key("ctrl+s", "save", N_("save")),
        priority_key("f2", "save"),
        priority_key("enter", "go_on", N_("next field")),
        priority_key("tab", "jump(1)", N_("next field")),
        priority_key("up", "move(-1)", N_("move")),
        priority_key("down", "move(1)"),
        priority_key("right", "cross(1)"),
        priority_key("left", "cross(-1)"),
        priority_key("shift+tab", "jump(-1)"),
        priority_key("pageup", "scroll_page(-1)"),
        priority_key("pagedown", "scroll_page(1)"),
        priority_key("escape", "leave", N_("back")),
        priority_key("delete", "drop", N_("drop")),
    ]

    def __init__(self, form: Form) -> None:
        super().__init__()
        self.form = form
        self._title = Lines([styled(form.heading(), "title")], id="header")
        self._hint, self._preview = Lines(id="hint"), Lines(id="preview")
        self._beside = VerticalScroll(id="paste", classes="pane", can_focus=False)
        self._sections: dict[str, Section] = {}  # by the key of each field that they hold
        self._told: Fault | None = None  # the one under the hint

    def body(self) -> ComposeResult:
        columns: list[list[Widget]] = [[]]
        for field in self.form.draft.fields:
            if field.key == self.form.guide.second_column:
                columns.append([])
            if title := self.form.guide.sections.get(field.key):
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
        await self._open_field()
        if self.form.draft.is_changed:  # only once it is drawn, so that it can be shown again
            self.call_after_refresh(self.form.keep_typed)

    @property
    def _section(self) -> Section:
        """The one that has the cursor."""
        return self._sections[str(self.form.here[0])]

    # Input.

    async def _open_field(self) -> None:
        """Lay a new field over the row that has the cursor."""
        left = [section.give_up_field() for section in self._sections.values()]
        row = self.form.row
        field = self._field_for(row)
        await self._section.open_field(row, field, self.form.label_width(row))
        self._show_rows()
        self.refocus()
        for each in filter(None, left):
            await each.remove()
        if self._beside.display and self.app.size.width < _WIDE:  # only one column has room
            for column in self._columns:
                column.display = column in field.ancestors
        self._section.scroll_to_field()
        self.call_after_refresh(self._section.scroll_to_field)  # once any new rows are laid out

    def _field_for(self, row: Row) -> Field:
        form = self.form
        if row.path == ("notes",):
            return NotesArea(form.text(row))
        if row.kind.words():
            return WordSelect(form.text(row), row.kind)
        return ValueField(form.text(row), form.suggestions(row), form.completes(row))

    async def go_to(self, index: int) -> None:
        self.form.go_to(index)
        await self._open_field()

    async def on_section_edited(self, message: Section.Edited) -> None:
        before = self.form.here
        self.form.edit(message.row, message.text)
        self._show_edit()
        self.refresh_bindings()
        if self.form.here != before:
            await self._open_field()

    async def on_section_clicked(self, message: Section.Clicked) -> None:
        if message.path != self.form.here:
            await self.go_to([row.path for row in self.form.rows].index(message.path))

    def focus_target(self) -> Widget | None:
        return self._section.field

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        field = self.focused
        step = -1 if parameters == (-1,) else 1
        if action == "help":
            return True
        if action == "cross":
            return isinstance(field, ValueField) and field.is_at_its_edge(step)
        if action == "drop":
            return self.form.can_drop and not (isinstance(field, ValueField) and field.is_typing)
        if isinstance(field, NotesArea):
            return {"go_on": not field.touched, "move": not field.keeps(step)}.get(action, True)
        return action == "save" or isinstance(field, ValueField | WordSelect)

    def hints(self) -> list[Hint]:
        if not isinstance(self.focused, Field):  # a list is open
            return [("up", _("move")), ("enter", _("choose")), ("escape", _("cancel"))]
        hints = dict(super().hints())
        if "enter" in hints:  # Tab is worth a mention only in notes
            del hints["tab"]
            hints["enter"] = self.form.enter_label()
        hints.pop("up", None)  # which needs no telling, and would crowd Esc out
        if self._beside.display:
            hints["pagedown"] = _("scroll the paste")
        if self.form.draft.is_changed:
            hints["escape"] = _("done")
        return list(hints.items())

    async def action_go_on(self) -> None:
        rows, field = self.form.rows, self.focused
        if isinstance(field, ValueField) and field.suggested not in ("", field.typed):
            self.form.edit(self.form.row, field.suggested)
        self.form.go_on()
        if self.form.rows is not rows:  # they are listed anew at each edit
            self._show_edit()
        await self._open_field()

    async def action_cross(self, step: int) -> None:
        """To the row of the same rank in the other column."""
        keys = [row.path[0] for row in self.form.rows]
        fields = [field.key for field in self.form.draft.fields]
        if self.form.guide.second_column not in fields:
            return
        right = fields[fields.index(self.form.guide.second_column) :]
        first, here = next(n for n, key in enumerate(keys) if key in right), self.form.cursor
        if step > 0 and here < first:
            await self.go_to(min(first + here, len(keys) - 1))
        elif step < 0 <= here - first:
            await self.go_to(min(here - first, first - 1))

    async def action_drop(self) -> None:
        self.form.drop()
        self._show_edit()
        await self._open_field()

    async def action_jump(self, step: int) -> None:
        await self.go_to(self.form.cursor + step)

    action_move = action_jump

    async def action_scroll_page(self, step: int) -> None:
        if self._beside.display:
            self._beside.scroll_relative(y=step * (self._beside.size.height - 1), animate=False)
            return
        await self.go_to(max(0, min(len(self.form.rows) - 1, self.form.cursor + _PAGE * step)))

    async def on_paste(self, event: events.Paste) -> None:
        with self.app.showing_refusals():
            if self.form.paste(event.text):
                self._beside.display = True
                self._beside.border_title = themes.title(_("The pasted sheet"))
                self._beside.remove_children()
                self._beside.mount(Lines(partial(wrap_all, self.form.beside, indent=2)))
                self._show_edit()
                await self._open_field()
                advice = _("Check each field that has a ⚠ against the paste, then save.")
                self.app.show_notice(advice, "good")
            elif isinstance(self.focused, ValueField):
                self.focused.type_in(event.text.strip())

    def action_leave(self) -> None:
        if self.form.draft.is_changed:
            save = partial(self.call_later, self.run_action, "save")
            self.app.push_screen(SaveOrLeave(save, self.action_close))
        else:
            self.action_close()

    def action_close(self) -> None:
        self.form.controller.unsaved.keep(None)
        self.dismiss()

    async def action_save(self) -> None:
        form = self.form
        try:
            form.save()
        except Refusal:
            await self._open_field()
            raise
        self.action_close()
        self.app.show_notice(_("Saved in {file}.", file=form.controller.session.file.name), "good")
        if form.saved:
            form.saved(str(form.draft.entry.get("name", "")))

    # Output.

    def _show_edit(self) -> None:
        self._show_all()
        self.form.keep_typed()

    def _show_all(self) -> None:
        self._show_rows()
        self._preview.text = cache(lambda room: wrap_all(self.form.preview(room), room))

    def _shown(self, row: Row, fault: Fault | None) -> Shown:
        is_here = row.path == self.form.here
        label = line(
            Span("›" if is_here else " ", "key"),
            _marked(fault, " ") if fault else "",
            Span(row.label, "key" if is_here else "dim"),
        )
        form, is_a_choice = self.form, bool(row.kind.words())
        text, placeholder = form.text(row), form.placeholder(row)
        return Shown(row.path, label, form.label_width(row), text, placeholder, is_a_choice)

    def _show_rows(self) -> None:
        """With the cursor and the faults' marks, and under them the hint for the cursor's row."""
        shown = self.form.faults_to_show()
        own = {row.path: fault for fault, row in reversed(shown) if row}
        held: dict[Section, list[Shown]] = {section: [] for section in self._sections.values()}
        for row in self.form.rows:
            held[self._sections[str(row.path[0])]].append(self._shown(row, own.get(row.path)))
        for section, its_rows in held.items():
            section.show(its_rows)
        self._told = own.get(self.form.here) or next((fault for fault, _row in shown), None)
        self._show_hint()

    def _show_hint(self) -> None:
        rows, fault = [line(dim(self.form.hint(self.form.row)))], self._told
        if fault and not self.app.notices:  # which may have just said the same
            rows.append(line(_marked(fault, f" {translate(fault.message)}")))
        self._hint.text = lambda room: wrap_all(rows, room, 2)[:4]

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
