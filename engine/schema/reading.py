"""The keys of a campaign file, and a reader that collects every fault in its values."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from engine import limits
from engine.messages import Bilingual, Message, Refusal
from engine.names import fold, shorten
from engine.schema.abilities import COUNTERS
from engine.schema.faults import Fault, KeyPath
from engine.schema.kinds import (
    FLAG,
    LABEL,
    NAME,
    NUMBER,
    PERSON,
    TEXT,
    WORDS,
    Entries,
    Field,
    Fields,
    Kind,
    Number,
    Several,
)

# With hundreds of faults, searching for the nearest word of each would take seconds.
MOST_SUGGESTIONS = 50
_MOST_FAULTS = 2_000


class _ReadLater(Kind):
    """A value that cannot be read before the rule set is known."""

    def read(self, value: object) -> object:
        return value


CHARACTER_START = Fields(
    Field("name", NAME, "nom", required=True),
    Field("player", FLAG, "joueur, pj"),
    Field("side", LABEL, "camp"),
    Field("alias", LABEL, "surnom"),
    Field("hidden", FLAG, "caché"),
)
CHARACTER_END = (
    COUNTERS,
    Field("seat", NAME, "siège"),
    Field("notes", TEXT, "notes, note"),
    Field("was", Several(NAME), "anciennement, était"),
)
ROUND = Field("round", Number(least=1), "manche")
TOGETHER = Field("together", FLAG, "ensemble")
REMINDER = Fields(Field("text", WORDS, "texte", required=True), replace(ROUND, required=True))
ENTRANT = Fields(
    Field("name", PERSON, "nom", required=True),
    Field("count", Number(1, limits.COPIES), "nombre"),
    Field("init", NUMBER, "initiative"),
    TOGETHER,
    ROUND,
    shorthand="name",
)
ENCOUNTER = Fields(
    Field("name", NAME, "nom", required=True),
    Field("place", LABEL, "lieu"),
    Field("notes", TEXT, "notes, note"),
    Field("combatants", Entries(ENTRANT), "combattants"),
    Field("reminders", Entries(REMINDER), "rappels"),
)
TITLE = Field("title", TEXT, "titre")
TOP = Fields(
    TITLE,
    Field("ruleset", LABEL, "jeu, système", required=True),
    Field("format", Number(least=1)),
    Field("rules", _ReadLater(), "règles"),
    Field("character", _ReadLater(), "personnage, characters, personnages"),
    Field("encounter", _ReadLater(), "rencontre, encounters, rencontres"),
    Field("condition", _ReadLater(), "état, conditions, états"),
)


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
                blank = "1" if key == ROUND.key else '"…"'
                missing = Message("This is missing: add {key} = {value}.", key=key, value=blank)
                self.fault((*path, key), missing)
        return None if lacking else clean

    def _field(self, fields: Fields, key: str, path: KeyPath) -> Field | None:
        try:
            if field := fields.find(key):
                return field
            hint = _hint(fields, key if len(self.faults) < MOST_SUGGESTIONS else "")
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
            table = Bilingual(field.key, fields.vocabulary.french(field.key))
            return Message("it belongs inside `{table}`.", table=table)
    return fields.vocabulary.suggest(key)
