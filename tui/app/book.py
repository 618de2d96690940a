"""Preparing: the roster, the encounter list and the house rules, behind one key."""

from campaigns import editing
from engine.commands import quoted
from engine.messages import N_, Refusal
from engine.names import fold
from engine.steps import Action
from tui import help, summaries
from tui.app import outside
from tui.app.drawing import Window, beside, box, header, highlighted, more, moved, padded
from tui.app.fight import Fight
from tui.app.forms import CharacterForm, EncounterForm, RulesForm
from tui.app.layer import Hint, Page
from tui.app.questions import Confirm
from tui.app.reader import Reader
from tui.app.rehearsal import RehearsalPage
from tui.language import _, ngettext
from tui.text import Line, Span, bold, dim, fit, joined, line, paragraphs, wrap

_TABS = {"character": N_("Characters"), "encounter": N_("Encounters"), "rules": N_("House rules")}
_FORMS = {"character": CharacterForm, "encounter": EncounterForm}


class Book(Page):
    def __init__(self, fight: Fight) -> None:
        super().__init__(fight.shell)
        self.fight = fight
        self.session = fight.session
        self.table = "character"
        self.cursor = 0
        self._window = Window()
        self._tab_ends: list[int] = []

    @property
    def names(self) -> list[str]:
        campaign = self.session.campaign
        if self.table == "character":
            return [sheet.name for sheet in campaign.sheets.values()]
        return (
            [each.name for each in campaign.encounters.values()]
            if self.table == "encounter"
            else []
        )

    @property
    def name(self) -> str:
        names = self.names
        self.cursor = max(0, min(self.cursor, len(names) - 1))
        return names[self.cursor] if names else ""

    def show(self, name: str) -> None:
        self.cursor = next(
            (index for index, each in enumerate(self.names) if fold(each) == fold(name)), 0
        )

    def press(self, key: str) -> None:
        tabs = list(_TABS)
        if step := {"right": 1, "tab": 1, "left": -1, "shift+tab": -1}.get(key):
            self.table, self.cursor = tabs[(tabs.index(self.table) + step) % len(tabs)], 0
        elif (cursor := moved(self.cursor, key, len(self.names))) is not None:
            self.cursor = cursor
        elif key in ("escape", "q"):
            self.close()
        elif key == "E":
            outside.edit(self.fight)
        elif key == "w" and (warnings := self.session.source.warnings):
            self.shell.push(
                Reader(
                    self.shell,
                    _("Warnings"),
                    [line(summaries.problem_text(w, brief=True)) for w in warnings],
                )
            )
        elif self.table == "rules":
            if key in ("enter", "e"):
                self.shell.push(RulesForm.of(self.fight, ""))
        elif key in ("n", "+") or (key == "enter" and not self.name):
            self.shell.push(_FORMS[self.table].blank(self.fight, self.show))
        elif self.name:
            self._act_on(self.name, key)

    def _act_on(self, name: str, key: str) -> None:
        form = _FORMS[self.table]
        if key in ("enter", "e"):
            self.shell.push(form.of(self.fight, name, self.show))
        elif key == "c":
            self.shell.push(form.copy_of(self.fight, name, self.show))
        elif key in ("x", "delete"):
            question = Span(
                _("Delete {name} from the campaign file? Undo cannot bring it back.", name=name),
                "warn",
            )
            self.shell.push(Confirm(self.shell, [question], lambda: self._delete(name)))
        elif key == "r" and self.table == "encounter":
            self.shell.push(RehearsalPage(self.shell, self.session.campaign, fold(name)))
        elif key == "s" and self.table == "encounter":
            self.fight.advance(Action(f"start {quoted(name)}"))
            self.close()

    def _delete(self, name: str) -> None:
        if self.table == "character" and fold(name) in self.session.state.order:
            raise Refusal("{name} is in the fight: `remove` comes first.", name=name)
        editing.delete(self.session.file, self.table, name)
        self.session.refresh()
        if self.table == "character" and fold(name) in self.session.scene().missing():
            self.session.run(f"forget {quoted(name)}")
            self.session.notices.clear()
        self.fight.sync()

    def click(self, x: int, y: int) -> None:
        if y == 0:
            self.table = next(
                (t for t, end in zip(_TABS, self._tab_ends, strict=False) if x < end), self.table
            )
        elif y >= 2:
            self.cursor = self._window.start + y - 2

    def draw(self, columns: int, height: int) -> list[Line]:
        labels = [
            Span(f" {_(label)} ", "chosen" if table == self.table else "dim")
            for table, label in _TABS.items()
        ]
        self._tab_ends = [
            1 + sum(len(each.text) + 1 for each in labels[: n + 1]) for n in range(len(labels))
        ]
        count = len(self.session.source.warnings)
        warnings = (
            line(Span("w ", "key"), Span(ngettext("{n} warning", "{n} warnings", count), "warn"))
            if count
            else ()
        )
        top = [header(joined(labels), warnings or dim(self.session.file.name), columns)]
        top += [
            line(Span(f" ✗ {summaries.problem_text(p, brief=True)}", "bad"))
            for p in self.session.broken[:1]
        ]
        height -= len(top)
        if self.table == "rules":
            rows = [
                row
                for text in help.explain(self.session.campaign, "settings")[2:]
                for row in wrap(text, columns - 4, 4)
            ]
            return top + box(
                bold(self.session.title),
                padded(rows),
                columns,
                height,
                foot=more(0, len(rows) - height + 2),
            )
        left = min(36, columns * 2 // 5)
        return top + beside(self._list(left, height), self._detail(columns - left, height))

    def _list(self, columns: int, height: int) -> list[Line]:
        names, name = self.names, self.name
        view = self._window.onto(len(names), self.cursor, height - 2)
        rows = [highlighted(names[index], columns - 2, names[index] == name) for index in view]
        return box(
            Span(_(_TABS[self.table]), "title"),
            rows,
            columns,
            height,
            foot=more(view.start, len(names) - view.stop),
        )

    def _detail(self, columns: int, height: int) -> list[Line]:
        if not self.name:
            return box(
                "",
                padded(wrap(line(_("Nothing here yet. Press n to make one.")), columns - 4)),
                columns,
                height,
            )
        if self.table == "character":
            who = self.session.scene()[fold(self.name)]
            return box(
                summaries.sheet_title(who),
                padded(summaries.sheet_lines(who, columns - 4)),
                columns,
                height,
            )
        encounter = self.session.campaign.encounters[fold(self.name)]
        rows = [
            line(
                fit(dim("" if each.init is None else str(each.init)), 3, right=True),
                " ",
                each.name,
                dim(f" ×{each.count}" if each.count else ""),
            )
            for each in encounter.combatants
        ]
        rows += [
            (),
            *(
                row
                for text in paragraphs(encounter.notes, "note")
                for row in wrap(text, columns - 4)
            ),
        ]
        return box(bold(encounter.name), padded(rows), columns, height, corner=encounter.place)

    def hints(self) -> list[Hint]:
        ends = [("right", _("section")), ("escape", _("back")), ("E", _("editor"))]
        if self.table == "rules":
            return [("enter", _("edit")), *ends]
        if not self.name:
            return [("n", _("new")), *ends]
        play = [("s", _("start")), ("r", _("rehearse"))] if self.table == "encounter" else []
        return [
            ("n", _("new")),
            ("enter", _("edit")),
            *play,
            *ends[:2],
            ("c", _("copy")),
            ("x", _("delete")),
            ends[2],
        ]
