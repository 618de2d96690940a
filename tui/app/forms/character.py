"""The form for a character."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from typing import Self

import msgspec

from campaigns.file import editing, implied, references
from campaigns.file.layout import Table
from campaigns.saves.intents import Intent
from engine.dice.throwing import Dice
from engine.loading import make_sheet
from engine.messages import N_, GameWord, Message
from engine.model.sheets import Sheet
from engine.model.state import State
from engine.names import fold
from engine.pasting.sheet import PastedSheet
from engine.play.scene import Scene
from engine.schema.abilities import AnyOf, ConditionName
from engine.schema.faults import Fault, KeyPath
from engine.schema.kinds import Person, Several
from engine.schema.review import review_skills
from engine.table import sheet_changes
from tui.app.control.controller import FightController
from tui.app.forms import played_by, rows, skills
from tui.app.forms.form import Form, Saved
from tui.app.forms.guesses import NAMED, Guesses
from tui.app.forms.rows import Row
from tui.games import summaries
from tui.games.controls import FormGuide
from tui.wording.language import _
from tui.wording.reports import imports
from tui.wording.text import Line
from tui.wording.words import word

_HINTS = {
    "name": N_("The true name. You can also paste a whole sheet from a forum here."),
    "player": N_(
        "Space chooses: the GM, or a player at the table, who then sees the whole sheet. A "
        "player's own name is not kept here."
    ),
    "player.seat": N_(
        "For a rival player: the name under which they join from their own terminal."
    ),
    "side": N_("Those of one side fight together. Blank: the players against everyone else."),
    "alias": N_("The name that the players see in place of the true one."),
    "hidden": N_("Whether the players know nothing of them until you reveal them."),
    "counters": N_("Anything to keep count of, as in Javelins 3, Potions 2."),
    "notes": N_("For your eyes only. It can run to several lines."),
}
_WITH_SEATS = N_(
    "Space chooses: the GM, a player at the table, or a rival's seat. Type a new name to make a "
    "seat."
)
_ON_A_GUESS = N_("Enter keeps it and opens its fields. Del drops it. Type to rename it.")
_ON_ITS_LINE = N_("A line of its text. Enter makes another skill of it and of the lines below.")


class CharacterForm(Form):
    table = "character"
    # What a paste lacked or left to a guess, or play has changed, until it is edited.
    _unsure: Mapping[KeyPath, Message] = {}
    sheet: Sheet  # as far as it can be read
    _sound: Sheet | None = None  # as it last was with no error, which the rules can draw

    @classmethod
    def of(cls, controller: FightController, name: str, saved: Saved | None = None) -> Self:
        """With the values that are in play (T4)."""
        entry = editing.entry(controller.session.source, cls.table, name)
        values, unsure = deepcopy(entry), {}
        for path, change in sheet_changes.changes(controller.session.scene()[fold(name)]).items():
            if change.is_a_loss:
                why = Message("{n} in play: what was lost stays lost.", n=change.in_play)
            else:
                why = Message(
                    "this is its value in play. Type another to change both play and the file."
                )
                rows.put(values, path, change.in_play)
            unsure[path] = Message("{key}: {reason}", key=GameWord(path[-1]), reason=why)
        form = cls(controller, entry, values, saved)
        if unsure:
            form._unsure = unsure
            form.recheck()
        return form

    @classmethod
    def blank(cls, controller: FightController, saved: Saved) -> Self:
        """The party is made first. A Master whom a Servant awaits starts at that one's seat."""
        campaign = controller.campaign
        values = dict(controller.view.blank_sheet(campaign))
        if not played_by.uses_seats(campaign) and all(s.player for s in campaign.sheets.values()):
            values["player"] = True
        for sheet in campaign.sheets.values():
            awaited = references.awaited(sheet, campaign.sheets).values() if sheet.seat else ()
            if values.get("name") in awaited:
                values |= played_by.read(sheet.seat, campaign)
        return cls(controller, None, values, saved)

    @cached_property
    def guide(self) -> FormGuide:
        game = self.controller.view.sheet_form
        sections = {
            "name": N_("Identity"),
            **game.sections,
            "counters": N_("Counters"),
            "notes": N_("Notes"),
        }
        seats = {"player": _WITH_SEATS} if played_by.uses_seats(self.campaign) else {}
        return FormGuide(sections, {**_HINTS, **seats, **game.hints}, game.second_column)

    @cached_property
    def _skills(self) -> skills.SkillRows:
        return skills.SkillRows(self.controller.view.sheet_form.skill_kinds)

    @cached_property
    def _guesses(self) -> Guesses:
        return Guesses(self.draft)

    def heading(self) -> str:
        return self.draft.old_name or _("New character")

    def list_rows(self) -> list[Row]:
        """The rows that apply, and any other that has had a value: it may be in use."""
        view, values = self.controller.view, self.draft.values
        listed = self._guesses.narrowed(self._skills.narrowed(super().list_rows(), values))
        shown: list[Row] = []
        for row in listed:
            is_asked = view.asks_for(str(row.path[0]), values)
            if row.path != ("seat",) and (is_asked or rows.get(values, row.path) is not None):
                is_played_by = row.path == played_by.PATH
                shown += played_by.rows(values, self.campaign) if is_played_by else [row]
        return shown

    def text(self, row: Row) -> str:
        if row.path in (played_by.PATH, played_by.FIRST_SEAT):
            return played_by.text(row.path, self.draft.values, self.campaign)
        return self._guesses.text(row.path) if self._guesses.holds(row.path) else super().text(row)

    def hint(self, row: Row) -> str:
        if self._guesses.holds(row.path):
            return _(_ON_A_GUESS if row.path[-1] == NAMED else _ON_ITS_LINE)
        skill, key = self._skill_at(row), skills.key_of(row)
        is_the_game_s = f"{row.path[0]}.{key}" in self.guide.hints
        if skill and key in skills.HINTS and not is_the_game_s:
            return _(skills.HINTS[key])
        return super().hint(row)

    def label_width(self, row: Row) -> int:
        return 12 if self._guesses.holds(row.path) else super().label_width(row)

    def enter_label(self) -> str:
        if self._guesses.holds(self.here):
            return _("keep it") if self.here[-1] == NAMED else _("make a skill")
        return super().enter_label()

    def _skill_at(self, row: Row) -> bool:
        tables = (other.path[:-1] for other in self.rows if other.path[-1] == skills.SORT)
        return any(row.path[: len(table)] == table for table in tables)

    def completes(self, row: Row) -> bool:
        return isinstance(row.kind, AnyOf)

    def suggestions(self, row: Row) -> Sequence[str]:
        if row.path == played_by.PATH:
            return played_by.choices(self.campaign)
        if isinstance(row.kind, Person | ConditionName):
            table = "character" if isinstance(row.kind, Person) else "condition"
            return [each.name for each in self.campaign.entries(table).values()]
        if isinstance(row.kind, AnyOf):
            return [word(each) for each in row.kind.vocabulary]
        if isinstance(row.kind, Several):
            return [word(each).lower() for each in row.kind.item.words()]
        if row.path[0] in self.sheet.references:
            return references.candidates(self.sheet, str(row.path[0]), self.campaign)
        return ()

    def placeholder(self, row: Row) -> str:
        """What a blank field comes to."""
        if row.path == played_by.PATH:
            return _("the GM")
        number = rows.get(self._plain, row.path) if len(row.path) > 1 else None
        return str(number) if type(number) is int else ""

    def preview(self, room: int) -> list[Line]:
        if not (self._sound and self.draft.entry.get("name")):
            return []
        key = fold(self._sound.name)
        campaign = replace(self.campaign, sheets={**self.campaign.sheets, key: self._sound})
        who = Scene(campaign, State(Dice(0)))[key]
        return [summaries.sheet_title(who), *summaries.sheet_lines(who, room)]

    # Checking and saving.

    def _sheet_of(self, entry: Table) -> Sheet:
        return make_sheet(self.campaign.ruleset, self.draft.read(entry)[0], self.campaign.rules)

    def check(self) -> list[Fault]:
        campaign, (values, faults) = self.campaign, self.draft.read()
        self.sheet = make_sheet(campaign.ruleset, values, campaign.rules)
        self._plain = msgspec.to_builtins(self.sheet)
        key, own = fold(self.sheet.name), fold(self.draft.old_name)
        taken = self.controller.scene.is_taken(key) and campaign.current_key(key) != own
        reviewed = [
            *campaign.ruleset.review(self.sheet, campaign.sheets, campaign.rules),
            *review_skills(self.sheet, {**campaign.sheets, key: self.sheet}, campaign.conditions),
        ]
        if all(fault.warning for fault in reviewed):
            self._sound = self.sheet
        guessed = Message("A guess has only its rank, as a bonus: no damage, cost or use is read.")
        doubts = {**self._unsure, **dict.fromkeys(self._guesses.at, guessed)}
        doubts |= self._run_together()
        unsure = [Fault(path, why, warning=True) for path, why in doubts.items()]
        return [
            msgspec.structs.replace(fault, path=self._shown_at(fault.path))
            for fault in (*self.draft.name_faults(taken), *faults, *unsure, *reviewed)
        ]

    def _run_together(self) -> dict[KeyPath, Message]:
        """Rows such as `stealth 6 climbing 5`, which would make one Talent of two."""
        why = Message("This is read as one name: put a comma after each number.")
        paths = ((key, rows.OTHERS) for key in self.draft.values)
        typed = ((path, rows.get(self.draft.values, path) or "") for path in paths)
        return {path: why for path, text in typed if re.search(r"\d\s+[^\W\d]", text)}

    def _shown_at(self, path: KeyPath) -> KeyPath:
        return played_by.PATH if path == ("seat",) else self._guesses.row_of(path)

    def intent(self) -> Intent:
        """What was changed here wins over what play had put in its place (T4)."""
        session, first = self.controller.session, [(key,) for key in self.sheet.references]
        old = sheet_changes.values_of(self._sheet_of(self.draft.opened_with))
        new = sheet_changes.values_of(self.sheet)
        edited = [path for path in old | new if old.get(path) != new.get(path)]
        was = session.scene().get(fold(self.draft.old_name))
        if was and any(path in edited and sheet_changes.putting_back(was, path) for path in first):
            edited = [*first, *edited, ("side",), ("seat",)]  # which a new pact moves too
        overruling = tuple(edited) if was else ()
        return Intent(0, fold(self.sheet.name), not was, self.draft.renamed, overruling)

    def write(self) -> None:
        was = self.controller.session.scene().get(fold(self.draft.old_name))
        super().write()
        if not (was and was.sheet.seat):
            with self.controller.ui.showing_refusals(), self.controller.saving():
                self._seat_followers()

    def _seat_followers(self) -> None:
        session, sheet = self.controller.session, self.sheet
        for other in played_by.followers(sheet, session.campaign):
            entry = editing.entry(session.source, self.table, other.name)
            own = {"seat": sheet.seat, **({"side": sheet.side} if sheet.side else {})}
            editing.change(session.file, self.table, entry, {**entry, **own})
            session.refresh()
            text = N_("{name} is now played by {seat} too.")
            session.notices.append(Message(text, name=other.name, seat=sheet.seat))

    # Input.

    def take(self, row: Row, text: str) -> None:
        values, before = self.draft.values, dict(self.draft.values)
        self._unsure = {
            path: why for path, why in self._unsure.items() if row.path[: len(path)] != path
        }
        if self._guesses.holds(row.path):
            self._guesses.take(row.path, text)
        elif row.path == played_by.PATH:
            values |= played_by.read(text, self.campaign)
        elif row.path == played_by.FIRST_SEAT:
            values["seat"] = text
        elif row.path[-1] == skills.SORT:
            self._skills.change_sort(values, row.path[:-1], rows.from_text(text, row.kind))
        else:
            self.draft.take(row, text)
        self._fill_in(before)

    def _fill_in(self, before: Table) -> None:
        values = self.draft.values
        if any(values.get(key) != before.get(key) for key in self.sheet.references):
            values |= references.full_names(self._sheet_of(self.draft.entry), self.campaign)
        if values.get("minion") and not before.get("minion") and not self.draft.original:
            values["player"] = None
        implied.fill_in(values, before, self.campaign)

    def paste(self, text: str) -> bool:
        from campaigns.file import pasted  # its patterns take a while to compile

        found, before = pasted.read_sheet(text, self.campaign), dict(self.draft.values)
        if "\n" not in text.strip() and not found.is_labelled:
            return False
        self.draft.merge(found.values)
        if found.played_by and played_by.uses_seats(self.campaign):
            self.draft.values |= played_by.read(found.played_by, self.campaign)
        self._fill_in(before)
        self._guesses.add(found.guessed_skills)
        self._unsure = {
            path: Message("The sheet lacks: {keys}.", keys=GameWord(path[-1]))
            for path in found.lacking
            if not rows.get(self.draft.values, path)
        } | {self._moved(found, path): why for path, why in found.guesses.items()}
        self.beside = [*imports.doubts(found), (), *imports.marked_paste(found)]
        self._go_to_a_guess(0)
        return True

    def _moved(self, found: PastedSheet, path: KeyPath) -> KeyPath:
        """Where a pasted value stands in the form, whose lists may hold other entries too."""
        if len(path) < 3:
            return path
        names = [each["name"] for each in self.draft.values.get(str(path[0]), ())]
        name = rows.get(found.values, (*path[:2], "name"))
        return (path[0], names.index(name), *path[2:]) if name in names else path

    def _go_to_a_guess(self, start: int) -> None:
        """The first from this row on, or else the top of the form."""
        self.recheck()
        later = (n for n, row in enumerate(self.rows) if n >= start and row.path[-1] == NAMED)
        self.go_to(next(later, 0))

    @property
    def can_drop(self) -> bool:
        return self.here[-1] == NAMED

    def drop(self) -> None:
        self._guesses.drop(self.here)
        self._go_to_a_guess(self.cursor)

    def go_on(self) -> None:
        if not self._guesses.holds(self.here):
            super().go_on()
        elif self.here[-1] == NAMED:
            del self._guesses.at[self.here[:2]]
            self._go_to_a_guess(self.cursor)
        else:
            self.here = self._guesses.split(self.here)
            self.recheck()
