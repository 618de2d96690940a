"""Putting values into TOML the way a person would have typed them."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import tomlkit
import tomlkit.items

from campaigns.file import blocks
from engine.schema.abilities import AnyOf
from engine.schema.kinds import Entries, Fields, Kind, OneOf, Several

Table = dict[str, Any]


def patch(table: Any, fields: Fields, old: Table, new: Table, french: bool) -> None:
    """Change only what differs, under the file's own spelling of each key."""
    french |= blocks.is_french(table, fields)
    for key in {**new, **old}:
        if old.get(key) == new.get(key):
            continue
        raw = blocks.spelling(table, fields, key)
        written = table[raw] if raw else None
        kind = field.kind if (field := fields.find(key)) else None
        if key not in new:
            del table[raw]
        elif raw and isinstance(kind, Fields) and isinstance(written, dict):
            _patch_table(table, raw, kind, old[key], new[key], french)
        elif isinstance(kind, Entries) and isinstance(written, list):
            _patch_list(written, kind.entry, old[key], new[key], french)
        elif raw and isinstance(kind, Entries) and isinstance(written, dict) and len(new[key]) == 1:
            _patch_table(table, raw, kind.entry, old[key][0], new[key][0], french)
        elif french:
            text = value_text(in_french(new[key], kind), kind)
            table[raw or blocks.french_key(key, fields)] = tomlkit.value(text)
        else:
            table[raw or key] = tomlkit.value(value_text(new[key], kind))


def in_french(value: Any, kind: Kind | None) -> Any:
    if isinstance(kind, Entries):
        return [in_french(entry, kind.entry) for entry in kind.read(value)]
    if isinstance(kind, Several) and isinstance(value, list | tuple):
        return [in_french(item, kind.item) for item in value]
    if isinstance(kind, OneOf | AnyOf) and value in kind.vocabulary.synonyms:
        return kind.vocabulary.french(value)
    if not isinstance(kind, Fields):
        return value
    kinds = {key: field.kind for key in value if (field := kind.find(key))}
    return {
        blocks.french_key(key, kind): in_french(item, kinds.get(key)) for key, item in value.items()
    }


def _patch_table(
    parent: Any, at: str | int, fields: Fields, old: Table, new: Table, french: bool
) -> None:
    """One key at a time: tomlkit's view of dotted keys goes stale once one is deleted."""
    for key in {**new, **old}:
        before, after = ({key: each[key]} if key in each else {} for each in (old, new))
        patch(parent[at], fields, before, after, french)
    if new:
        _tidy(parent, at)


def _tidy(table: Any, key: str | int) -> None:
    """tomlkit leaves ragged spaces in an inline table that gained or lost a key."""
    item = table[key]
    if isinstance(item, tomlkit.items.InlineTable) and "\n" not in item.as_string():
        inside = (
            f"{k.as_string().strip()} = {v.as_string().strip()}" for k, v in item.value.body if k
        )
        table[key] = tomlkit.value(_braced(inside))


def _patch_list(
    items: Any, fields: Fields, old: list[Table], new: list[Table], french: bool
) -> None:
    old = list(old)
    while len(old) > len(new):  # those that are left keep their own comments
        index = next((i for i, gone in enumerate(old) if gone not in new), len(old) - 1)
        del items[index], old[index]
    for index, values in enumerate(new):
        text = value_text(in_french(values, fields) if french else values, fields)
        if index >= len(old) and isinstance(items, tomlkit.items.Array):
            items.append(tomlkit.value(text))
        elif index >= len(old):
            table = tomlkit.table()
            table.trivia.indent = "\n"
            patch(table, fields, {}, values, french)
            items.append(table)
        elif values != old[index] and isinstance(items[index], dict):
            _patch_table(items, index, fields, old[index], values, french)
        elif values != old[index]:
            items[index] = tomlkit.value(text)


def pairs(table: Mapping[str, Any], kind: Kind | None) -> Iterator[str]:
    for key, value in table.items():
        field = kind.find(key) if isinstance(kind, Fields) else None
        yield f"{tomlkit.key(key).as_string()} = {value_text(value, field.kind if field else None)}"


def value_text(value: Any, kind: Kind | None = None) -> str:
    """A value as a person would write it: tables inline, and one to a line in a list."""
    if isinstance(kind, Entries) and kind.usually_one and len(one := kind.read(value)) == 1:
        return value_text(one[0], kind.entry)
    if isinstance(value, Mapping):
        if isinstance(kind, Fields) and len(value) == 1 and _is_shorthand(next(iter(value)), kind):
            return value_text(*value.values())
        return _braced(pairs(value, kind))
    if isinstance(value, list | tuple):
        items = [value_text(v, kind.entry if isinstance(kind, Entries) else None) for v in value]
        if len(items) > 1 and any(item.startswith("{") for item in items):
            return "[\n" + "".join(f"    {item},\n" for item in items) + "]"
        return "[" + ", ".join(items) + "]"
    if isinstance(value, str):
        # JSON's escapes are all valid TOML 1.0, which tomlkit's `\e` is not.
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    return str(tomlkit.item(value).as_string())


def _is_shorthand(key: str, fields: Fields) -> bool:
    return bool(fields.shorthand) and fields.vocabulary.find(key) == fields.shorthand


def _braced(inside: Iterable[str]) -> str:
    text = ", ".join(inside)
    return f"{{ {text} }}" if text else "{}"
