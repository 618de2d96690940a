"""The rows of a form, made from the same schema that reads the campaign file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from operator import getitem
from typing import Any

from campaigns.file.layout import Table
from engine.messages import Refusal
from engine.schema.abilities import Amounts, AnyOf
from engine.schema.amounts import NumberOrDice
from engine.schema.faults import KeyPath
from engine.schema.kinds import (
    Entries,
    Field,
    Fields,
    Flag,
    Kind,
    Name,
    Number,
    OneOf,
    OpenFields,
    Several,
    Text,
)
from tui.wording.words import heading, word

OTHERS = "+"  # the row that holds an open table's own keys, as `haggling 5, lore 3`
_PAIR = re.compile(r"(.*?)[\s:=]*(-?[0-9]*)")
_WORDED_PAIR = re.compile(r"(.*?)[\s:=]*(\w*)")


@dataclass(frozen=True)
class Row:
    path: KeyPath
    label: str
    kind: Kind


def rows_of(fields: Fields, values: Table, path: KeyPath = ()) -> Iterator[Row]:
    """The rows for some values. A table shows only its name until it has one."""
    for field in fields:
        here, value = (*path, field.key), values.get(field.key)
        if isinstance(field.kind, Entries):
            entries: list[Table] = [*(value or []), {}]
            for index, entry in enumerate(entries):
                label = f"{heading(field.key.removesuffix('s'))} {index + 1}"
                label = heading("another" if index else "name") if field.kind.usually_one else label
                yield from _named(field.kind.entry, entry, (*here, index), label)
        elif isinstance(field.kind, Fields) and field.kind.shorthand:
            yield from _named(field.kind, value or {}, here, heading("name"))
        elif isinstance(field.kind, Fields):
            yield from rows_of(field.kind, value or {}, here)
            if isinstance(field.kind, OpenFields):
                yield Row((*here, OTHERS), heading(f"other_{field.key}"), Text())
        else:
            yield Row(here, heading(field.key), field.kind)


def _named(fields: Fields, values: Table, path: KeyPath, label: str) -> Iterator[Row]:
    name, *others = fields
    yield Row((*path, name.key), label, name.kind)
    for field in others if values.get(name.key) else ():
        here, inner = (*path, field.key), f"  {heading(field.key)}"
        if isinstance(field.kind, Fields):
            yield from _named(field.kind, values.get(field.key) or {}, here, inner)
        else:
            yield Row(here, inner, field.kind)


def get(values: Any, path: KeyPath) -> Any:
    try:
        return reduce(getitem, path, values)
    except (LookupError, TypeError):
        return None


def put(values: Any, path: KeyPath, value: object) -> None:
    for part, following in pairwise(path):
        if part == len(values):
            values.append({})
        if isinstance(part, str):
            values.setdefault(part, [] if isinstance(following, int) else {})
        values = values[part]
    values[path[-1]] = value


def as_text(value: object, kind: Kind) -> str:
    if isinstance(kind, Flag | OneOf) and value not in (None, ""):
        try:
            clean = kind.read(value)
        except Refusal:
            return str(value)
        return word("yes" if clean is True else "no" if clean is False else clean)
    if isinstance(kind, AnyOf) and (known := kind.vocabulary.find(str(value))):
        return word(known)
    if isinstance(kind, Several) and isinstance(value, list) and kind.item.words():
        return ", ".join(as_text(each, kind.item) for each in value)
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    if isinstance(value, dict):
        return ", ".join(f"{key} {item}" for key, item in value.items())
    return "" if value is None else str(value)


def from_text(text: str, kind: Kind) -> object:
    """What goes into the file: a number, a flag or a list where it is one, else the text itself."""
    text = text.strip()
    localized = {
        word(each).casefold(): each
        for each in (kind.vocabulary if isinstance(kind, AnyOf) else kind.words())
    }
    try:
        clean = kind.read(localized.get(text.casefold(), text))
    except Refusal:
        return text
    if isinstance(kind, Several):
        return list(clean)
    if isinstance(kind, Number | Flag | OneOf | Name | Text | NumberOrDice | AnyOf | Amounts):
        return clean
    return clean if text.lstrip("+-−").isdigit() else text.upper() if len(text) < 5 else text


def folded(fields: Fields, values: Table) -> Table:
    """For the form: an open table's own keys gathered into one text."""
    out = dict(values)
    for field in fields:
        if isinstance(field.kind, Entries) and values.get(field.key):
            out[field.key] = field.kind.read(values[field.key])
        if isinstance(field.kind, OpenFields) and (table := values.get(field.key)):
            known = field.kind.vocabulary.find
            own = {key: n for key, n in table.items() if not known(key)}
            out[field.key] = {known(key): n for key, n in table.items() if key not in own}
            out[field.key][OTHERS] = ", ".join(f"{key} {n}" for key, n in own.items())
    return out


def cleaned(fields: Fields, values: Table) -> Table:
    """For the file: without blanks, nameless entries or empty tables, in the schema's order."""
    out = {}
    for field in fields:
        if (value := _cleaned(field, values.get(field.key))) not in (None, "", [], {}):
            out[field.key] = value
    for pair in filter(str.strip, values.get(OTHERS, "").split(",")):
        kind = fields.others if isinstance(fields, OpenFields) else Number()
        if found := (_WORDED_PAIR if kind.words() else _PAIR).fullmatch(pair.strip()):
            out[found[1]] = from_text(found[2], kind)
    return out


def _cleaned(field: Field, value: Any) -> object:
    if value and isinstance(field.kind, Entries):
        return [
            cleaned(field.kind.entry, entry)
            for entry in value
            if entry.get(next(iter(field.kind.entry)).key)
        ]
    if value and isinstance(field.kind, Fields):
        return cleaned(field.kind, value) if value.get("name") or not field.kind.shorthand else None
    return value
