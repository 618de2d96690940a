"""The form for a character."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self

import msgspec

from campaigns.file import pasted
from engine.dice.throwing import Dice
from engine.loading import make_sheet
from engine.messages import N_, Message
from engine.model.sheets import Sheet
from engine.model.state import State
from engine.names import fold
from engine.pasting.sheet import PastedSheet
from engine.play.scene import Scene
from engine.schema.abilities import AnyOf, ConditionName
from engine.schema.faults import Fault, KeyPath
from engine.schema.kinds import Person
from engine.schema.review import review_skills
from tui.app.control.controller import FightController
from tui.app.forms import rows, skills
from tui.app.forms.form import Form, Saved
from tui.app.forms.rows import Row
from tui.games.controls import FormGuide
from tui.wording import summaries
from tui.wording.language import _
from tui.wording.reports import imports
from tui.wording.text import Line
from tui.wording.words import word

_HINTS = {
    "name": N_("The true name. You can also paste a whole sheet from a forum here."),
    "player": N_("Whether a player plays them: the players' view then shows the whole sheet."),
    "seat": N_("For a rival player: the name under which they join from their own terminal."),
    "side": N_("Those of one side fight together. Blank: the players against everyone else."),
    "alias": N_("The name that the players see in place of the true one."),
    "hidden": N_("Whether the players know nothing of them until you reveal them."),
    "counters": N_("Anything to keep count of, as in Javelins 3, Potions 2."),
    "notes": N_("For your eyes only. It can run to several lines."),
}


class CharacterForm(Form):
    table = "character"
    # What a paste lacked or left to a guess, until it is edited.
    _unsure: Mapping[KeyPath, Message] = {}
    sheet: Sheet  # as far as it can be read

    @classmethod
    def blank(cls, controller: FightController, saved: Saved) -> Self:
        return cls(
            controller, None, dict(controller.view.blank_sheet(controller.session.campaign)), saved
        )

    @cached_property
    def guide(self) -> FormGuide:
        game = self.controller.view.sheet_form
        sections = {
            "name": N_("Identity"),
            **game.sections,
            "counters": N_("Counters"),
            "seat": N_("Seat"),
            "notes": N_("Notes"),
        }
        return FormGuide(sections, {**_HINTS, **game.hints}, game.second_column)

    @cached_property
    def _skills(self) -> skills.SkillRows:
        return skills.SkillRows(self.controller.view.sheet_form.skill_kinds)

    def hint(self, row: Row) -> str:
        skill, key = self._skill_at(row), skills.key_of(row)
        is_the_game_s = f"{row.path[0]}.{key}" in self.guide.hints
        if skill and key in skills.HINTS and not is_the_game_s:
            return _(skills.HINTS[key])
        return super().hint(row)

    def _skill_at(self, row: Row) -> bool:
        tables = (other.path[:-1] for other in self.rows if other.path[-1] == skills.SORT)
        return any(row.path[: len(table)] == table for table in tables)

    async def take(self, row: Row, text: str) -> None:
        self._unsure = {
            path: why for path, why in self._unsure.items() if row.path[: len(path)] != path
        }
        if row.path[-1] != skills.SORT:
            await super().take(row, text)
            return
        self._skills.change_sort(self.draft.values, row.path[:-1], rows.from_text(text, row.kind))
        await self.reload()

    def heading(self) -> str:
        return self.draft.old_name or _("New character")

    def list_rows(self) -> list[Row]:
        """The rows that apply, and any other that has had a value: it may be in use."""
        view, values = self.controller.view, self.draft.values

        def applies(key: str) -> bool:
            return bool(values.get("player")) if key == "seat" else view.asks_for(key, values)

        return [
            row
            for row in self._skills.narrowed(super().list_rows(), values)
            if applies(str(row.path[0])) or rows.get(values, row.path) is not None
        ]

    def check(self) -> list[Fault]:
        campaign, (values, faults) = self.campaign, self.draft.read()
        self.sheet = make_sheet(campaign.ruleset, values, campaign.rules)
        key, own = fold(self.sheet.name), fold(self.draft.old_name)
        # A new sheet may take over the wounds of one that was lost; a rename would merge two.
        scene = self.controller.scene
        held = scene.is_taken(key) if own else scene.get(campaign.current_key(key)) is not None
        taken = held and campaign.current_key(key) != own
        reviewed = campaign.ruleset.review(self.sheet, campaign.sheets, campaign.rules)
        cast = {**campaign.sheets, key: self.sheet}
        of_skills = review_skills(self.sheet, cast, campaign.conditions)
        unsure = (Fault(path, why, warning=True) for path, why in self._unsure.items())
        return [*self.draft.name_faults(taken), *faults, *unsure, *reviewed, *of_skills]

    def suggestions(self, row: Row) -> Sequence[str]:
        def fits(other: Sheet) -> bool:
            trial = msgspec.structs.replace(self.sheet, **{str(row.path[0]): other.name})
            faults = self.campaign.ruleset.review(trial, self.campaign.sheets, self.campaign.rules)
            return not any(fault.path == row.path for fault in faults)

        if isinstance(row.kind, Person | ConditionName):
            table = "character" if isinstance(row.kind, Person) else "condition"
            return [each.name for each in self.campaign.entries(table).values()]
        if isinstance(row.kind, AnyOf):
            return [word(each) for each in row.kind.vocabulary]
        is_a_name = row.path[0] in self.sheet.references
        return [other.name for other in self.campaign.sheets.values() if is_a_name and fits(other)]

    async def paste(self, text: str) -> None:
        with self.app.showing_refusals():
            found = pasted.read_sheet(text, self.campaign)
            is_one_line = "\n" not in text.strip()
            if is_one_line and not found.is_labelled:
                await super().paste(text)
                return
            self.draft.merge(found.values)
            lacks = Message("The pasted sheet does not give this.")
            values = self.draft.values
            absent = {path: lacks for path in found.lacking if not rows.get(values, path)}
            self._unsure = {
                **absent,
                **{self._moved(found, path): why for path, why in found.guesses.items()},
            }
            self.show_beside([*imports.doubts(found), (), *imports.marked_paste(found)])
            await self.reload()
            await self.go_to(0)
            self.app.show_notice(
                _("Check each field that has a ⚠ against the paste, then save."), "good"
            )

    def _moved(self, found: PastedSheet, path: KeyPath) -> KeyPath:
        """Where a pasted value stands in the form, whose lists may hold other entries too."""
        if len(path) < 3:
            return path
        names = [each["name"] for each in self.draft.values.get(str(path[0]), ())]
        name = rows.get(found.values, (*path[:2], "name"))
        return (path[0], names.index(name), *path[2:]) if name in names else path

    def placeholder(self, row: Row) -> str:
        """What a blank characteristic comes to."""
        number = rows.get(msgspec.to_builtins(self.sheet), row.path) if len(row.path) > 1 else None
        return str(number) if type(number) is int else ""

    def preview(self, room: int) -> list[Line]:
        if not self.draft.entry.get("name"):
            return []
        key = fold(self.sheet.name)
        campaign = replace(self.campaign, sheets={**self.campaign.sheets, key: self.sheet})
        who = Scene(campaign, State(Dice(0)))[key]
        return [summaries.sheet_title(who), *summaries.sheet_lines(who, room)]
