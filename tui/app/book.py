"""Preparing: the roster, the encounter list and the house rules, behind one key."""

from itertools import accumulate

from campaigns.file import editing
from engine.commands.grammar import quoted
from engine.messages import N_, Refusal
from engine.model.campaign import Encounter
from engine.names import fold
from engine.play.steps import Action
from engine.schema.settings import settings_of
from tui.app import outside
from tui.app.drawing import Window, beside, box, header, highlighted, more, moved, padded
from tui.app.fight import Fight
from tui.app.forms import CharacterForm, EncounterForm, RulesForm
from tui.app.layer import Hint, Page
from tui.app.questions import Confirm
from tui.app.reader import Reader, key_table
from tui.app.rehearsal import RehearsalPage
from tui.wording import help
from tui.wording.language import _, ngettext
from tui.wording.spoken import spoken
from tui.wording.summaries import problem_text, sheet_lines, sheet_title
from tui.wording.text import Line, Span, bold, dim, fit, joined, line, paragraphs, wrap_all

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
        if self.table == "rules":
            settings = settings_of(campaign.ruleset.rules).items()
            return [_("Title"), *(spoken(key, setting.french) for key, setting in settings)]
        entries = campaign.sheets if self.table == "character" else campaign.encounters
        return [entry.name for entry in entries.values()]

    @property
    def name(self) -> str:
        names = self.names
        self.cursor = max(0, min(self.cursor, len(names) - 1))
        return names[self.cursor] if names else ""

    def show(self, name: str) -> None:
        self.cursor = next((n for n, each in enumerate(self.names) if fold(each) == fold(name)), 0)

    # Input.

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
            rows = [line(problem_text(warning, brief=True)) for warning in warnings]
            self.shell.push(Reader(self.shell, _("Warnings"), rows))
        elif self.table == "rules":
            if key in ("enter", "e") and self.name:
                self._edit_rule()
        elif key in ("n", "+") or (key == "enter" and not self.name):
            self.shell.push(_FORMS[self.table].blank(self.fight, self.show))
        elif self.name:
            self._act_on(self.name, key)

    def _edit_rule(self) -> None:
        form = RulesForm.of(self.fight, "")
        key = [field.key for field in form.fields][self.cursor]
        form.go_to([row.path[0] for row in form.rows].index(key))
        self.shell.push(form)

    def _act_on(self, name: str, key: str) -> None:
        form = _FORMS[self.table]
        if key in ("enter", "e"):
            self.shell.push(form.of(self.fight, name, self.show))
        elif key == "c":
            self.shell.push(form.copy_of(self.fight, name, self.show))
        elif key in ("x", "delete"):
            text = _("Delete {name} from the campaign file? Undo cannot bring it back.", name=name)
            self.shell.push(Confirm(self.shell, [Span(text, "warn")], lambda: self._delete(name)))
        elif key == "r" and self.table == "encounter":
            self.shell.push(RehearsalPage(self.shell, self.session.campaign, fold(name)))
        elif key == "s" and self.table == "encounter":
            self.fight.advance(Action(f"start {quoted(name)}"))
            self.close()

    def _delete(self, name: str) -> None:
        session, is_character = self.session, self.table == "character"
        if is_character and fold(name) in session.state.order:
            raise Refusal("{name} is in the fight: `remove` comes first.", name=name)
        editing.delete(session.file, self.table, name)
        session.refresh()
        if is_character and fold(name) in session.scene().missing():
            session.run(f"forget {quoted(name)}")
            session.notices.clear()
        self.fight.sync()

    def click(self, x: int, y: int) -> None:
        if y == 0:
            ends = zip(_TABS, self._tab_ends, strict=False)
            self.table = next((table for table, end in ends if x <= end), self.table)
        elif y >= 2:
            self.cursor = self._window.start + y - 2

    # Output.

    def draw(self, columns: int, height: int) -> list[Line]:
        tabs = [
            Span(f" {_(text)} ", "chosen" if t == self.table else "dim")
            for t, text in _TABS.items()
        ]
        self._tab_ends = list(accumulate(len(tab.text) + 1 for tab in tabs))
        corner = line(dim(self.session.file.name))
        if count := len(self.session.source.warnings):
            text = ngettext("{n} warning", "{n} warnings", count)
            corner = line(Span("w ", "key"), Span(text, "warn"))
        top = [header(joined(tabs), corner, columns)]
        for problem in self.session.broken[:1]:
            top.append(line(Span(f" ✗ {problem_text(problem, brief=True)}", "bad")))
        left, height = min(36, columns * 2 // 5), height - len(top)
        title, rows = self._detail(columns - left - 4)
        detail = box(title, padded(wrap_all(rows, columns - left - 4)), columns - left, height)
        return top + beside(self._list(left, height), detail)

    def _list(self, columns: int, height: int) -> list[Line]:
        names, name = self.names, self.name
        view = self._window.onto(len(names), self.cursor, height - 2)
        rows = [highlighted(names[index], columns - 2, names[index] == name) for index in view]
        hidden = more(view.start, len(names) - view.stop)
        return box(Span(_(_TABS[self.table]), "title"), rows, columns, height, foot=hidden)

    def _detail(self, room: int) -> tuple[Line, list[Line]]:
        campaign, name = self.session.campaign, self.name
        if not name:
            return (), [line(_("Nothing here yet. Press n to make one."))]
        if self.table == "character":
            who = self.session.scene()[fold(name)]
            return sheet_title(who), sheet_lines(who, room)
        if self.table == "encounter":
            encounter = campaign.encounters[fold(name)]
            return joined([bold(name), encounter.place], dim(" · ")), _encounter_lines(encounter)
        return (), help.setting_lines(campaign, name) if self.cursor else [line(self.session.title)]

    def hints(self) -> list[Hint]:
        edit, new = ("enter", _("edit")), ("n", _("new"))
        section, back, editor = ("right", _("section")), ("escape", _("back")), ("E", _("editor"))
        if self.table == "rules" or not self.name:
            return [edit if self.name else new, section, back, editor]
        play = [("s", _("start")), ("r", _("rehearse"))] if self.table == "encounter" else []
        return [new, edit, *play, section, back, ("c", _("copy")), ("x", _("delete")), editor]

    def help(self) -> list[Line]:
        text = _(
            "This is your campaign file. Changes are written to it at once, with its comments "
            "kept, and are not moves that undo takes back. Wounds stay with their characters."
        )
        return [line(text), (), *key_table(self.hints())]


def _encounter_lines(encounter: Encounter) -> list[Line]:
    rows = []
    for entrant in encounter.combatants:
        initiative = dim("" if entrant.init is None else str(entrant.init))
        copies = dim(f" ×{entrant.count}" if entrant.count else "")
        rows.append(line(fit(initiative, 3, right=True), " ", entrant.name, copies))
    return [*rows, (), *paragraphs(encounter.notes, "note")]
