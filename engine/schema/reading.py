"""From the tables of a campaign file to a `Campaign`, with every fault found on the way."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from engine import limits
from engine.messages import Message, Refusal, Twin
from engine.model.campaign import Campaign, Encounter, RuleSet, Sheet
from engine.names import Vocabulary, fold, shorten, suggestion
from engine.schema.kinds import (
    FLAG,
    LABEL,
    NAME,
    NUMBER,
    PERSON,
    TEXT,
    Entries,
    Field,
    Fields,
    Kind,
    Number,
    OneOf,
    Several,
)
from engine.schema.settings import setting_fields

FORMAT = 1
KeyPath = tuple[str | int, ...]

# With hundreds of faults, searching for the nearest word of each would take seconds.
_SUGGESTIONS = 50
_MOST_FAULTS = 2_000


@dataclass(frozen=True)
class Fault:
    path: KeyPath
    message: Message
    warning: bool = False


class _Later(Kind):
    """A value that cannot be read before the rule set is known."""

    def read(self, value: object) -> object:
        return value


CHARACTER = Fields(
    Field("name", NAME, "nom", required=True),
    Field("player", FLAG, "joueur, pj"),
    Field("side", LABEL, "camp"),
    Field("alias", LABEL, "surnom"),
    Field("hidden", FLAG, "caché"),
)
AFTERTHOUGHTS = (
    Field("notes", TEXT, "notes, note"),
    Field("was", Several(NAME), "anciennement, était"),
)
ENTRANT = Fields(
    Field("name", PERSON, "nom", required=True),
    Field("count", Number(1, limits.COPIES), "nombre"),
    Field("init", NUMBER, "initiative"),
    shorthand="name",
)
ENCOUNTER = Fields(
    Field("name", NAME, "nom", required=True),
    Field("place", LABEL, "lieu"),
    Field("notes", TEXT, "notes, note"),
    Field("combatants", Entries(ENTRANT), "combattants"),
)
TITLE = Field("title", TEXT, "titre")
TOP = Fields(
    TITLE,
    Field("ruleset", LABEL, "jeu, système", required=True),
    Field("format", Number(least=1)),
    Field("rules", _Later(), "règles"),
    Field("character", _Later(), "personnage, characters, personnages"),
    Field("encounter", _Later(), "rencontre, encounters, rencontres"),
)


def character_fields(ruleset: RuleSet, rules: Any) -> Fields:
    return CHARACTER + ruleset.sheet_fields(rules) + AFTERTHOUGHTS


class Reader:
    """Reads nested values, leaving out and noting whatever is wrong."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []

    def fault(self, path: KeyPath, message: Message) -> None:
        self.faults.append(Fault(path, message))

    def read(self, kind: Kind, value: object, path: KeyPath) -> Any:
        """The clean value, or None if it is unusable."""
        try:
            clean = kind.read(value)
        except Refusal as refusal:
            self.fault(path, refusal.message)
            return None
        except ValueError:  # Python will not even print an integer of thousands of digits
            self.fault(path, Message("This number is far too large."))
            return None
        if isinstance(kind, Fields):
            return self._table(kind, clean, path)
        if isinstance(kind, Entries):
            entries = (self.read(kind.entry, e, (*path, index)) for index, e in enumerate(clean))
            return [entry for entry in entries if entry is not None]
        return clean

    def _table(self, fields: Fields, table: dict[str, Any], path: KeyPath) -> dict[str, Any] | None:
        clean: dict[str, Any] = {}
        seen: dict[str, str] = {}
        for key, value in table.items():
            if len(self.faults) > _MOST_FAULTS:
                return None
            if not (field := self._field(fields, key, path)):
                continue
            if earlier := seen.get(fold(field.key)):
                twice = Message("This says the same as “{key}”: keep one of the two.", key=earlier)
                self.fault((*path, key), twice)
            elif (read := self.read(field.kind, value, (*path, field.key))) is not None:
                clean[field.key] = read
            seen[fold(field.key)] = key
        lacking = [field.key for field in fields if field.required and field.key not in clean]
        for key in lacking:
            if fold(key) not in seen:
                self.fault((*path, key), Message('This is missing: add {key} = "…".', key=key))
        return None if lacking else clean

    def _field(self, fields: Fields, key: str, path: KeyPath) -> Field | None:
        try:
            if field := fields.find(key):
                return field
            hint = _hint(fields, key if len(self.faults) < _SUGGESTIONS else "")
            message = Message("Unknown key “{key}”: {hint}", key=shorten(key), hint=hint)
        except Refusal as refusal:
            message = refusal.message
        self.fault((*path, key), message)
        return None

    def entries(self, key: str, fields: Fields, value: object) -> Iterator[tuple[KeyPath, Any]]:
        """The usable entries of a top-level list, each under a name of its own."""
        try:
            entries = Entries(fields).read(value)
        except Refusal as refusal:
            self.fault((key,), refusal.message)
            return
        names: set[str] = set()
        for index, entry in enumerate(entries):
            if (clean := self.read(fields, entry, (key, index))) is None:
                continue
            if fold(clean["name"]) in names:
                taken = Message("The name {name} is used twice: change one.", name=clean["name"])
                self.fault((key, index, "name"), taken)
                continue
            names.add(fold(clean["name"]))
            yield (key, index), clean


def _hint(fields: Fields, key: str) -> Message:
    for field in fields:
        inner = field.kind
        if isinstance(inner, Fields) and not inner.shorthand and inner.vocabulary.find(key):
            table = Twin(field.key, fields.vocabulary.french(field.key))
            return Message("it belongs inside `{table}`.", table=table)
    return fields.vocabulary.suggest(key)


def read_campaign(
    data: dict[str, Any], rulesets: Mapping[str, RuleSet], games: Vocabulary
) -> tuple[Campaign | None, list[Fault]]:
    """The campaign, unless a fault is more than a warning, and all the faults."""
    reader = Reader()
    top = reader.read(TOP, data, ())
    if top and top.get("format", FORMAT) > FORMAT:
        return None, [Fault(("format",), Message("This file needs a newer Fursa: upgrade it."))]
    if not top or not (game := reader.read(OneOf(games), top["ruleset"], ("ruleset",))):
        return None, reader.faults
    ruleset = rulesets[game]
    rules = read_rules(reader, ruleset, top.get("rules", {}))
    placed = {
        path: ruleset.make_sheet(values, rules)
        for path, values in reader.entries(
            "character", character_fields(ruleset, rules), top.get("character", [])
        )
    }
    sheets = {fold(sheet.name): sheet for sheet in placed.values()}
    former: set[str] = set()
    for path, sheet in placed.items():
        faults = [*ruleset.review(sheet, sheets, rules), *_review_was(sheet, sheets, former)]
        reader.faults += [replace(fault, path=(*path, *fault.path)) for fault in faults]
    encounters = {}
    for path, values in reader.entries("encounter", ENCOUNTER, top.get("encounter", [])):
        encounters[fold(values["name"])] = encounter = msgspec.convert(values, Encounter)
        faults = list(review_encounter(encounter, sheets, len(reader.faults) < _SUGGESTIONS))
        reader.faults += [replace(fault, path=(*path, *fault.path)) for fault in faults]
    if not all(fault.warning for fault in reader.faults):
        return None, reader.faults
    return Campaign(top.get("title", ""), ruleset, rules, sheets, encounters), reader.faults


def read_rules(reader: Reader, ruleset: RuleSet, table: object) -> Any:
    values = reader.read(setting_fields(ruleset.rules), table, ("rules",)) or {}
    try:
        return ruleset.rules(**values)
    except Refusal as refusal:
        reader.fault(("rules",), refusal.message)
        return ruleset.rules()


def find_sheet(name: str, sheets: Mapping[str, Sheet]) -> Sheet | None:
    """The sheet that a name in the file refers to, even by a former name."""
    key = fold(name)
    return sheets.get(key) or next((s for s in sheets.values() if key in map(fold, s.was)), None)


def nobody_called(name: str, sheets: Mapping[str, Sheet]) -> Message:
    hint = suggestion(name, (sheet.name for sheet in sheets.values()))
    return Message("Nobody is called “{name}”: {hint}", name=name, hint=hint)


def _review_was(sheet: Sheet, sheets: Mapping[str, Sheet], former: set[str]) -> Iterator[Fault]:
    for name in sheet.was:
        if sheets.get(fold(name), sheet) is not sheet or fold(name) in former:
            message = Message(
                "{name} is or was someone else's name, so their wounds would be mixed up: "
                "use it for one character only.",
                name=name,
            )
            yield Fault(("was",), message)
    former.update(map(fold, sheet.was))


def review_encounter(
    encounter: Encounter, sheets: Mapping[str, Sheet], thorough: bool = True
) -> Iterator[Fault]:
    if sum(entrant.count or 1 for entrant in encounter.combatants) > limits.COMBATANTS:
        crowd = Message("A fight holds at most {most} combatants.", most=limits.COMBATANTS)
        yield Fault(("combatants",), crowd)
        return
    present: set[str] = set()
    for index, entrant in enumerate(encounter.combatants):
        path = ("combatants", index, "name")
        if not (sheet := find_sheet(entrant.name, sheets)):
            yield Fault(path, nobody_called(entrant.name, sheets if thorough else {}))
        elif entrant.count is None:
            if sheet.name in present:
                twice = Message("{name} is listed twice: use count for copies.", name=sheet.name)
                yield Fault(path, twice)
            present.add(sheet.name)
