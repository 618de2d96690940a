"""The forms for a character, an encounter and the house rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import msgspec

from engine.dice.throwing import Dice
from engine.messages import Message, Word
from engine.model.campaign import Encounter, Sheet
from engine.model.scene import Scene
from engine.model.state import State
from engine.names import fold
from engine.schema.kinds import Person
from engine.schema.reading import Fault, Reader, read_rules, review_encounter
from engine.schema.settings import settings_of
from tui.app import formrows, pasted
from tui.app.fight import Fight
from tui.app.form import Form, Saved
from tui.app.formrows import Row, Table
from tui.games.registry import view_of
from tui.wording import summaries
from tui.wording.language import _, ngettext
from tui.wording.spoken import spoken
from tui.wording.text import Line, Span, bold, dim, line


def _name_faults(entry: Table, original: Table | None, is_taken: bool) -> list[Fault]:
    name = str(entry.get("name", ""))
    if not fold(name):
        return [Fault(("name",), Message("It needs a name."))]
    if is_taken and fold(name) != fold(str((original or {}).get("name", ""))):
        return [Fault(("name",), Message("The name {name} is taken: choose another.", name=name))]
    return []


def _read(form: Form, entry: Table) -> tuple[Table, list[Fault]]:
    """What is usable of an entry, even before it has a name."""
    reader, named = Reader(), {"name": "…"} | entry
    values = reader.read(form.fields, named, ()) or {"name": "…"}
    return values, [_in_plain_words(fault, entry) for fault in reader.faults]


def _in_plain_words(fault: Fault, entry: Table) -> Fault:
    """The reader tells of a missing key in TOML, which a form's user need never see."""
    if formrows.get(entry, fault.path) is not None:
        return fault
    return replace(fault, message=Message("Fill this in: {key}.", key=Word(fault.path[-1])))


class CharacterForm(Form):
    table = "character"
    unread: Sequence[str] = ()  # the lines of a pasted sheet that were not understood

    @classmethod
    def blank(cls, fight: Fight, saved: Saved) -> Self:
        return cls(fight, None, dict(view_of(fight.session.campaign).blank_sheet()), saved)

    def title(self) -> str:
        return _("New character") if self.original is None else str(self.original["name"])

    def list_rows(self) -> list[Row]:
        """A row that does not apply stays if it has had a value: it may be the one being typed."""
        view, values = view_of(self.campaign), self.values
        return [
            row
            for row in super().list_rows()
            if view.asks_for(str(row.path[0]), values) or formrows.get(values, row.path) is not None
        ]

    def check(self, entry: Table) -> list[Fault]:
        campaign = self.campaign
        values, faults = _read(self, entry)
        self.sheet: Sheet = campaign.ruleset.make_sheet(values, campaign.rules)
        key, own = fold(self.sheet.name), fold(str((self.original or {}).get("name", "")))
        # A new sheet may take over the marks of one that was lost; a rename would merge two sets.
        scene = self.fight.scene
        held = scene.is_taken(key) if own else scene.get(campaign.current_key(key)) is not None
        taken = held and campaign.current_key(key) != own
        reviewed = campaign.ruleset.review(self.sheet, campaign.sheets, campaign.rules)
        return [*_name_faults(entry, self.original, taken), *faults, *reviewed]

    def suggestions(self, row: Row) -> Sequence[str]:
        sheets = self.campaign.sheets.values()
        if row.path[0] not in self.sheet.references:
            return super().suggestions(row)

        def fits(other: Sheet) -> bool:
            trial = msgspec.structs.replace(self.sheet, **{str(row.path[0]): other.name})
            faults = self.campaign.ruleset.review(trial, self.campaign.sheets, self.campaign.rules)
            return not any(fault.path == row.path for fault in faults)

        return [other.name for other in sheets if fits(other)]

    def paste(self, text: str) -> None:
        found, unread = pasted.read_sheet(text, self.fields)
        if not found and "\n" not in text.strip():
            super().paste(text)
            return
        for path, value, _line in found:
            if path[-1] == formrows.OTHERS:
                value = ", ".join(filter(None, [formrows.get(self.values, path), str(value)]))
            formrows.put(self.values, path, value)
        # A Master who has no sheet yet would stop the rest from being saved.
        faulty = {fault.path for fault in self.check(self.entry) if not fault.warning} - {("name",)}
        refused = [each for each in found if each.path in faulty]
        for each in refused:
            formrows.put(self.values, each.path, None)
        self.unread = [*(each.line for each in refused), *unread]
        self.recheck()
        self.go_to(0)
        count = len(found) - len(refused)
        text = ngettext(
            "{n} value was read from the pasted sheet.",
            "{n} values were read from the pasted sheet.",
            count,
        )
        self.shell.tell(text, "good")

    def placeholder(self, row: Row) -> str:
        """What a blank characteristic comes to."""
        number = formrows.get(msgspec.to_builtins(self.sheet), row.path)
        return str(number) if len(row.path) > 1 and type(number) is int else ""

    def aside(self, room: int) -> list[Line]:
        key = fold(self.sheet.name)
        campaign = replace(self.campaign, sheets={**self.campaign.sheets, key: self.sheet})
        who = Scene[Any](campaign, State(Dice(0)))[key]
        rows = [summaries.sheet_title(who), *summaries.sheet_lines(who, room), ()]
        if self.unread:
            return [
                line(Span(_("Not understood:"), "warn")),
                *(line(dim(f"  {text}")) for text in self.unread),
                (),
                *rows,
            ]
        tip = view_of(self.campaign).form_tip()
        return [*rows, line(dim(tip)), line(dim(_("You can also paste a sheet from a forum.")))]


class EncounterForm(Form):
    table = "encounter"

    def title(self) -> str:
        return _("New encounter") if self.original is None else str(self.original["name"])

    def check(self, entry: Table) -> list[Fault]:
        values, faults = _read(self, entry)
        encounter = msgspec.convert(values, Encounter)
        taken = fold(encounter.name) in self.campaign.encounters
        return [
            *_name_faults(entry, self.original, taken),
            *faults,
            *review_encounter(encounter, self.campaign.sheets),
        ]

    def suggestions(self, row: Row) -> Sequence[str]:
        return (
            [sheet.name for sheet in self.campaign.sheets.values()]
            if isinstance(row.kind, Person)
            else ()
        )

    def after_enter(self) -> int:
        """From one combatant to the next. ↓ reaches his copies and his initiative."""
        later = range(self.cursor + 1, len(self.rows))
        return next((n for n in later if self.rows[n].path[-1] not in ("count", "init")), 0)

    def placeholder(self, row: Row) -> str:
        return _("rolled") if row.path[-1] == "init" else ""

    def aside(self, room: int) -> list[Line]:
        tip = _(
            "Type the first letters of each combatant, or choose with ← and →. Clear a name to "
            "take it out."
        )
        return [
            line(dim(tip)),
            (),
            line(", ".join(sheet.name for sheet in self.campaign.sheets.values())),
        ]


class RulesForm(Form):
    table = "rules"

    def title(self) -> str:
        return _("House rules")

    def list_rows(self) -> list[Row]:
        """Settings go by their names in the file, which the manual uses too."""
        settings = settings_of(self.campaign.ruleset.rules)
        return [
            replace(
                row,
                label=" ".join([spoken(key, settings[key].french), *map(str, row.path[1:])]),
            )
            if (key := str(row.path[0])) in settings
            else row
            for row in super().list_rows()
        ]

    def check(self, entry: Table) -> list[Fault]:
        reader = Reader()
        read_rules(reader, self.campaign.ruleset, {k: v for k, v in entry.items() if k != "title"})
        return [replace(fault, path=fault.path[1:]) for fault in reader.faults]

    def placeholder(self, row: Row) -> str:
        return formrows.as_text(
            formrows.get(vars(self.campaign.ruleset.rules()), row.path), row.kind
        )

    def aside(self, room: int) -> list[Line]:
        if not (setting := settings_of(self.campaign.ruleset.rules).get(str(self.row.path[0]))):
            return []
        origin = _(
            "default {value}, {source}",
            value=self.placeholder(self.row),
            source=_(setting.provenance.value),
        )
        return [
            line(bold(_(setting.meaning))),
            (),
            line(dim(origin)),
            line(dim(_("Leave it blank for the default."))),
        ]
