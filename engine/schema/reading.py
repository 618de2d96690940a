"""From the tables of a campaign file to a `Campaign`, with every fault found on the way."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from engine import limits
from engine.messages import Message, Refusal, Twin
from engine.model.abilities import NamedCondition
from engine.model.campaign import Campaign, Encounter, RuleSet, Sheet
from engine.names import Vocabulary, fold, shorten
from engine.schema.abilities import COUNTERS, condition_fields
from engine.schema.faults import Fault, KeyPath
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
from engine.schema.review import review_effects, review_encounter, review_skills, review_was
from engine.schema.settings import setting_fields

FORMAT = 1

# With hundreds of faults, searching for the nearest word of each would take seconds.
_SUGGESTIONS = 50
_MOST_FAULTS = 2_000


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
    COUNTERS,
    Field("seat", NAME, "siège"),
    Field("notes", TEXT, "notes, note"),
    Field("was", Several(NAME), "anciennement, était"),
)
ENTRANT = Fields(
    Field("name", PERSON, "nom", required=True),
    Field("count", Number(1, limits.COPIES), "nombre"),
    Field("init", NUMBER, "initiative"),
    Field("together", FLAG, "ensemble"),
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
    Field("condition", _Later(), "état, conditions, états"),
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
        path: make_sheet(ruleset, values, rules)
        for path, values in reader.entries(
            "character", character_fields(ruleset, rules), top.get("character", [])
        )
    }
    sheets = {fold(sheet.name): sheet for sheet in placed.values()}
    conditions, fields = {}, condition_fields(ruleset.effect_fields(rules))
    for path, values in reader.entries("condition", fields, top.get("condition", [])):
        conditions[fold(values["name"])] = condition = msgspec.convert(values, NamedCondition)
        reader.faults += [fault.within(path) for fault in review_effects(condition)]
    former: set[str] = set()
    for path, sheet in placed.items():
        faults = [
            *ruleset.review(sheet, sheets, rules),
            *review_skills(sheet, sheets, conditions),
            *review_was(sheet, sheets, former),
        ]
        reader.faults += [fault.within(path) for fault in faults]
    encounters = {}
    for path, values in reader.entries("encounter", ENCOUNTER, top.get("encounter", [])):
        encounters[fold(values["name"])] = encounter = msgspec.convert(values, Encounter)
        faults = list(review_encounter(encounter, sheets, len(reader.faults) < _SUGGESTIONS))
        reader.faults += [fault.within(path) for fault in faults]
    if not all(fault.warning for fault in reader.faults):
        return None, reader.faults
    title = top.get("title", "")
    return Campaign(title, ruleset, rules, sheets, encounters, conditions), reader.faults


def make_sheet(ruleset: RuleSet, values: dict[str, Any], rules: Any) -> Sheet:
    return ruleset.make_sheet(values | ({"player": True} if "seat" in values else {}), rules)


def read_rules(reader: Reader, ruleset: RuleSet, table: object) -> Any:
    values = reader.read(setting_fields(ruleset.rules), table, ("rules",)) or {}
    try:
        return ruleset.rules(**values)
    except Refusal as refusal:
        reader.fault(("rules",), refusal.message)
        return ruleset.rules()
