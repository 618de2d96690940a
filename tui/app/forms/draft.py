"""An entry of the campaign file while it is being edited."""

from copy import deepcopy
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from campaigns.file import editing
from campaigns.file.layout import Table
from engine.messages import GameWord, Message
from engine.names import fold
from engine.schema.faults import Fault
from engine.schema.kinds import Entries, Fields
from engine.schema.reading import Reader
from tui.app.forms import rows
from tui.app.forms.rows import Row


class Draft:
    def __init__(self, table: str, fields: Fields, original: Table | None, values: Table) -> None:
        self.table = table
        self.fields = fields
        self.original = original  # None for a new entry
        self.values = rows.folded(fields, deepcopy(values))
        self.opened_with = self.entry
        self.keeps_places = True  # the entries of its lists are where the file has them

    @property
    def entry(self) -> Table:
        return rows.cleaned(self.fields, self.values)

    @property
    def is_changed(self) -> bool:
        return self.entry != self.opened_with

    @property
    def old_name(self) -> str:
        return str((self.original or {}).get("name", ""))

    @property
    def renamed(self) -> dict[str, str]:
        """The keys of the entries of its lists whose name was typed over, with their new ones."""
        pairs = (
            (fold(str(was.get("name", ""))), fold(str(now.get("name", ""))))
            for key, entries in rows.folded(self.fields, self.original or {}).items()
            if isinstance(entries, list)
            for was, now in zip(entries, self.values.get(key) or (), strict=False)
            if isinstance(was, dict) and isinstance(now, dict)
        )
        return {was: now for was, now in pairs if now and was != now and self.keeps_places}

    def text(self, row: Row) -> str:
        return rows.as_text(rows.get(self.values, row.path), row.kind)

    def take(self, row: Row, text: str) -> None:
        rows.put(self.values, row.path, rows.from_text(text, row.kind) if text.strip() else "")

    def merge(self, new: Table) -> None:
        """Add pasted values: tables gain keys, and lists and notes grow."""
        entry, self.keeps_places = self.entry, False
        for key, value in new.items():
            old, field = entry.get(key), self.fields.find(key)
            value = field.kind.read(value) if field and isinstance(field.kind, Entries) else value
            if isinstance(old, dict) and isinstance(value, dict) and "name" not in value:
                value = old | value
            elif old and key == "notes":
                value = f"{old}\n{value}"
            elif isinstance(old, list) and isinstance(old[0], dict):
                names = {fold(each["name"]) for each in value}
                value = [each for each in old if fold(each["name"]) not in names] + value
            entry[key] = value
        self.values = rows.folded(self.fields, entry)

    def read(self, entry: Table | None = None) -> tuple[Table, list[Fault]]:
        """The usable values, even before there is a name, and the faults of the others."""
        reader, entry = Reader(), entry or self.entry
        values = reader.read(self.fields, {"name": "…"} | entry, ()) or {"name": "…"}
        return values, [_in_plain_words(fault, entry) for fault in reader.faults]

    def name_faults(self, is_taken: bool) -> list[Fault]:
        name = str(self.entry.get("name", ""))
        if not fold(name):
            return [Fault(("name",), Message("It needs a name."))]
        if is_taken and fold(name) != fold(self.old_name):
            why = Message("The name {name} is taken: choose another.", name=name)
            return [Fault(("name",), why)]
        return []

    def write(self, file: Path, announce: editing.Announce = None) -> None:
        """Save to the campaign file. Values that were not touched stay as they were typed."""
        if self.original is None:
            editing.add(file, self.table, self.entry, announce=announce)
        else:
            edited = _edited(self.original, self.opened_with, self.entry)
            try:
                editing.change(file, self.table, self.original, edited or {}, announce)
            except editing.Clash as clash:
                theirs = self.original | clash.theirs
                self.original = {key: each for key, each in theirs.items() if each is not None}
                raise


def _edited(original: Any, opened_with: Any, now: Any) -> Any:
    """The file's value with only what was changed in the form, which may have shown play's."""
    if now == opened_with:
        return original
    if not (isinstance(now, dict) and isinstance(opened_with, dict)):
        return now
    own = original or {}
    edited = {key: _edited(own.get(key), opened_with.get(key), now.get(key)) for key in now | own}
    return {key: value for key, value in edited.items() if value is not None} or None


def _in_plain_words(fault: Fault, entry: Table) -> Fault:
    """Reword the fault of a missing key, which the reader puts in terms of TOML."""
    if rows.get(entry, fault.path) is not None:
        return fault
    return replace(fault, message=Message("Fill this in: {key}.", key=GameWord(fault.path[-1])))
