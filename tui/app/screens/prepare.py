"""Preparing: characters, encounters, house rules and named conditions, behind one key."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Tab, Tabs

from campaigns.file import editing
from campaigns.saves.intents import Intent
from engine.messages import N_, Refusal
from engine.model.sheets import Encounter
from engine.names import fold
from engine.play.campaign import Campaign
from engine.play.scene import Scene
from engine.schema.settings import settings_of
from tui.app.control.controller import FightController
from tui.app.control.keymap import key_table
from tui.app.control.prompts.start_prompt import begin_prepared
from tui.app.control.ui import PageText
from tui.app.forms.character import CharacterForm
from tui.app.forms.condition import ConditionForm
from tui.app.forms.encounter import EncounterForm
from tui.app.forms.form import Form
from tui.app.forms.rows import as_text
from tui.app.forms.rules import RulesForm
from tui.app.screens.form import FormScreen
from tui.app.screens.page import MenuPage
from tui.app.widgets.lines import Lines
from tui.app.widgets.menu import Block
from tui.app.widgets.sheet import SheetPane, SheetText
from tui.games.registry import view_of
from tui.games.summaries import problem_text, reminder_text, sheet_lines, sheet_title
from tui.games.view import true_name
from tui.wording import abilities
from tui.wording.language import _, colon, ngettext
from tui.wording.text import (
    DOT,
    Line,
    Span,
    bold,
    dim,
    fit,
    flow,
    joined,
    line,
    paragraphs,
    spread,
    styled,
    wrap,
    wrap_all,
)

_TABS = {
    "character": N_("Characters"),
    "encounter": N_("Encounters"),
    "condition": N_("Conditions"),
    "rules": N_("House rules"),
}
_NEW = {
    "character": N_("New character"),
    "encounter": N_("New encounter"),
    "condition": N_("New condition"),
}
_USES = {
    "character": N_(
        "A name is enough to begin with. You can also paste a whole sheet from a forum into the "
        "form."
    ),
    "encounter": N_(
        "An encounter lists who fights, and where. s starts it, and r rehearses it many "
        "times to show how dangerous it is."
    ),
    "condition": N_(
        "A condition names a set of effects, such as a poison. You can give it by hand, or have a "
        "skill inflict it."
    ),
}
FORMS: dict[str, type[Form]] = {
    "character": CharacterForm,
    "encounter": EncounterForm,
    "condition": ConditionForm,
    "rules": RulesForm,
}


class PrepareScreen(MenuPage):
    BINDINGS = [
        Binding("n", "new", N_("new")),
        Binding("plus", "new", show=False),
        Binding("enter", "edit", N_("edit"), priority=True),
        Binding("enter", "new(True)", show=False, priority=True),
        Binding("e", "edit", show=False),
        Binding("s", "start", N_("start")),
        Binding("r", "rehearse", N_("rehearse")),
        Binding("right", "turn(1)", N_("section"), priority=True),
        Binding("tab", "turn(1)", show=False),
        Binding("left,shift+tab", "turn(-1)", show=False, priority=True),
        Binding("escape", "close", N_("back")),
        Binding("q", "close", show=False),
        Binding("c", "copy", N_("copy")),
        Binding("x", "delete", N_("delete")),
        Binding("delete", "delete", show=False),
        Binding("E", "editor", N_("editor")),
        Binding("w", "warnings", show=False),
    ]

    def __init__(self, controller: FightController) -> None:
        super().__init__()
        self.controller, self.session = controller, controller.session
        self.table = "character"
        self._tabs = Tabs(*(Tab(_(label), id=table) for table, label in _TABS.items()))
        self._tabs.can_focus = False
        self._corner, self._broken = Lines(id="corner"), Lines(id="banner")
        self._detail = SheetPane()
        # A name to put the cursor on. In mid-action, where `e` may mean effort, the selected one's.
        self._wanted = controller.selected.sheet_in_the_file if self.session.step else None
        self._left_at: dict[str, str] = {}  # by section

    def body(self) -> ComposeResult:
        yield Horizontal(self._tabs, self._corner, id="tabs")
        yield Horizontal(self.menu, self._detail)
        yield self._broken

    @property
    def _names(self) -> list[str]:
        """One for each row of the list. The row that makes a new entry has an empty one."""
        if self.table == "rules":
            return [field.key for field in editing.fields_of(self.session.source, self.table)]
        return [*(entry.name for entry in self.session.campaign.entries(self.table).values()), ""]

    @property
    def _chosen(self) -> str:
        return next(iter(self._names[self.menu.cursor :]), "")

    def _want(self, name: str) -> None:
        self._wanted = name

    # Keys.

    def applies(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_entry = bool(self._chosen) and self.table != "rules"
        return {
            "new": self.table != "rules",
            "edit": bool(self._chosen),
            "copy": has_entry,
            "delete": has_entry,
            "start": has_entry and self.table == "encounter",
            "rehearse": has_entry and self.table == "encounter",
            "warnings": bool(self.session.source.warnings),
        }.get(action, True)

    def action_turn(self, step: int) -> None:
        tables = list(_TABS)
        self._tabs.active = tables[(tables.index(self.table) + step) % len(tables)]

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        self._left_at[self.table] = self._chosen
        self.table = event.tab.id or self.table
        self._wanted = self._left_at.get(self.table)
        self.set_class(self.table == "rules", "-rules")
        self.menu.highlighted = 0
        self.update_widgets()

    def on_option_list_option_highlighted(self) -> None:
        self._show_detail(self._chosen)

    def action_new(self, is_from_its_row: bool = False) -> None:
        """Characters are made in series, so the cursor stays on the row that makes them."""
        stays = is_from_its_row and self.table == "character"
        form = FORMS[self.table].blank(self.controller, lambda n: self._want("" if stays else n))
        self._open(form)

    def _open(self, form: Form) -> None:
        self.app.push_screen(FormScreen(form))

    def action_edit(self) -> None:
        if self.table == "rules":
            self._open(RulesForm.of(self.controller, "").starting_at(self._chosen))
        else:
            self._open(FORMS[self.table].of(self.controller, self._chosen, self._want))

    def action_copy(self) -> None:
        self._open(FORMS[self.table].copy_of(self.controller, self._chosen, self._want))

    def action_delete(self) -> None:
        self._require_out_of_fights(name := self._chosen)
        text = _("Delete {name} from the campaign file? Undo cannot bring it back.", name=name)
        self.controller.ui.confirm([Span(text, "warn")], partial(self._delete, name))

    def _delete(self, name: str) -> None:
        session = self.controller.gm_session
        with session.editing(Intent()):
            self._require_out_of_fights(name)
            editing.delete(session.file, self.table, name)
        session.notices.clear()  # it was no rename
        self.controller.sync()

    def _require_out_of_fights(self, name: str) -> None:
        for who in self.session.scene().everyone() if self.table == "character" else ():
            if who.sheet_in_the_file == name and (who.fight_key or who.state.due):
                fight = self.session.state_of(who.fight_key or who.state.home).name
                text = N_("{name} is in the fight {fight}: `remove` comes first.")
                if not who.is_elsewhere:
                    text = N_("{name} is in the fight: `remove` comes first.")
                raise Refusal(text, name=who.name, fight=fight)

    def action_rehearse(self) -> None:
        from tui.app.screens.rehearsal import RehearsalScreen  # which is slow to import

        session = self.session
        self.app.push_screen(RehearsalScreen(session.source, fold(self._chosen), session.state))

    def action_start(self) -> None:
        self.dismiss()
        begin_prepared(self.controller, self.session.campaign.encounters[fold(self._chosen)])

    def action_editor(self) -> None:
        self.app.edit(self.session.file)

    def action_warnings(self) -> None:
        rows = [line(problem_text(each, brief=True)) for each in self.session.source.warnings]
        self.controller.ui.show_text(_("Warnings"), rows)

    # Output.

    def update_widgets(self) -> None:
        session, names = self.session, self._names
        corner = line(dim(session.file.name))
        if count := len(session.source.warnings):
            warnings = ngettext("{n} warning", "{n} warnings", count)
            corner = line(Span("w ", "key"), Span(warnings, "warn"))
        self._corner.text = lambda room: [fit(corner, room, right=True)]
        broken = [styled(f"✗ {problem_text(p, brief=True)}", "bad") for p in session.broken[:1]]
        self._broken.text = partial(wrap_all, broken)
        self.menu.blocks = list(map(self._block, names))
        if self._wanted is not None and fold(self._wanted) in (keys := list(map(fold, names))):
            self.menu.highlighted, self._wanted = keys.index(fold(self._wanted)), None
        self._show_detail(self._chosen)
        self.refresh_bindings()

    def _block(self, name: str) -> Block:
        columns = self.app.size.width
        if self.table == "rules":
            return wrap(self._rule_row(name), max(20, columns - 6), 16)
        if not name:
            return [styled(f"+ {_(_NEW[self.table])}", "key")]
        entry, room = self.session.campaign.entries(self.table)[fold(name)], columns * 2 // 5 - 5
        about = getattr(entry, "side", "") or getattr(entry, "place", "")
        return [spread(name, dim(about if len(name + about) < room else ""), room)]

    def _rule_row(self, key: str) -> Line:
        campaign = self.session.campaign
        if not (setting := settings_of(campaign.ruleset.rules).get(key)):
            return line(bold(self.session.title))
        value, default = getattr(campaign.rules, key), getattr(campaign.ruleset.rules(), key)
        shown = Span(as_text(value, setting.kind), "dice" if value == default else "warn bold")
        return line(fit(shown, max(15, len(shown.text))), " ", _(setting.meaning))

    def _show_detail(self, name: str) -> None:
        if not name:
            rows = [line(_("Press Enter to make one.")), (), line(_(_USES.get(self.table, "")))]
            self._detail.sheet = SheetText((), partial(wrap_all, rows))
        elif self.table == "character":
            who = self.session.scene()[fold(name)]
            self._detail.sheet = SheetText(sheet_title(who), partial(sheet_lines, who))
        elif self.table == "encounter":
            encounter = self.session.campaign.encounters[fold(name)]
            title = joined([bold(name), encounter.place], DOT)
            draw = partial(_encounter_lines, self.session.scene(), encounter)
            self._detail.sheet = SheetText(title, draw)
        elif self.table == "condition":
            condition = self.session.campaign.conditions[fold(name)]
            rows = [line(abilities.summary(condition)), *paragraphs(condition.text, "note"), ()]
            rows += _givers(self.session.campaign, name)
            rows.append(line(dim(_(_USES[self.table]))))
            self._detail.sheet = SheetText(line(bold(name)), partial(wrap_all, rows))

    hints = MenuPage.hints_without_arrows

    def help(self) -> PageText:
        text = _(
            "This is your campaign file. Changes are written to it at once, with its comments "
            "kept. The log lists them, but they are not moves that undo takes back. Wounds stay "
            "with their characters, and nobody falls or rises."
        )
        return [line(text), (), *key_table(self.hints())]


def _givers(campaign: Campaign, condition: str) -> list[Line]:
    return [
        line(sheet.name, colon(), Span(skill.name, "magic"))
        for sheet in campaign.sheets.values()
        for skill in sheet.all_skills
        if fold(condition) in (fold(skill.inflicts), fold(skill.grants))
    ]


def _encounter_lines(scene: Scene, encounter: Encounter, room: int) -> list[Line]:
    rows, view = [], view_of(scene.campaign)
    for entrant in encounter.combatants:
        who = scene[scene.campaign.current_key(fold(entrant.name))]
        initiative = dim("" if entrant.init is None else str(entrant.init))
        name = line(bold(entrant.name), f" ×{entrant.count}" if entrant.count else "")
        facts = [
            _("together") if entrant.together else "",
            _("in round {round}", round=entrant.round) if entrant.round > 1 else "",
            who.side,
            view.role(who, true_name),
            "" if entrant.count else view.vitals(who),
        ]
        first, *others = flow([name, *map(dim, facts)], max(10, room - 4), DOT)
        rows.append(line(fit(initiative, 3, right=True), " ", first))
        rows += (line("    ", row) for row in others)
    texts = [line("    ", dim(reminder_text(each))) for each in encounter.reminders]
    texts += [(), *paragraphs(encounter.notes, "note"), (), line(dim(_(_USES["encounter"])))]
    return rows + wrap_all(texts, room)
