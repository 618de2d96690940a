"""Putting values into TOML the way a person would have typed them."""

import json
from collections.abc import Mapping
from typing import Any

import tomlkit
import tomlkit.items

from campaigns import blocks
from engine.kinds import Entries, Fields

Table = dict[str, Any]


def patch(table: Any, fields: Fields, old: Table, new: Table) -> None:
    """Change only what differs, under the file's own spelling of each key."""
    for key in {**old, **new}:
        raw, field = blocks.spelling(table, fields, key), fields.find(key)
        if old.get(key) == new.get(key) or not field:
            continue
        if key not in new:
            del table[raw]
        elif raw and isinstance(field.kind, Fields) and isinstance(table[raw], dict):
            patch(table[raw], field.kind, old[key], new[key])
            _tidy(table, raw)
        elif raw and isinstance(field.kind, Entries) and isinstance(table[raw], list):
            _patch_list(table[raw], field.kind.entry, old[key], new[key])
        else:
            table[raw or key] = tomlkit.value(value_text(new[key]))


def _tidy(table: Any, key: str | int) -> None:
    """tomlkit leaves ragged spaces in an inline table that gained or lost a key."""
    item = table[key]
    if isinstance(item, tomlkit.items.InlineTable):
        pairs = (
            f"{k.as_string().strip()} = {v.as_string().strip()}" for k, v in item.value.body if k
        )
        table[key] = tomlkit.value("{ " + ", ".join(pairs) + " }")


def _patch_list(items: Any, fields: Fields, old: list[Table], new: list[Table]) -> None:
    if len(new) < len(old):
        for index in [i for i, gone in enumerate(old) if gone not in new][: len(old) - len(new)][
            ::-1
        ]:
            del items[index]
            old = old[:index] + old[index + 1 :]
        while len(old) > len(new):
            del items[-1]
            old = old[:-1]
    for index, values in enumerate(new):
        if index >= len(old):
            inline = isinstance(items, tomlkit.items.Array)
            items.append(tomlkit.value(value_text(values, fields)) if inline else values)
        elif values != old[index] and isinstance(items[index], dict):
            patch(items[index], fields, old[index], values)
            _tidy(items, index)
        elif values != old[index]:
            items[index] = tomlkit.value(value_text(values, fields))


def key_text(key: str) -> str:
    return tomlkit.key(key).as_string()


def value_text(value: Any, fields: Fields | None = None) -> str:
    """A value as a person would write it: tables inline, and one to a line in a list."""
    if isinstance(value, Mapping):
        if fields and list(value) == [fields.shorthand]:
            return value_text(value[fields.shorthand])
        return (
            "{ "
            + ", ".join(f"{key_text(key)} = {value_text(item)}" for key, item in value.items())
            + " }"
        )
    if isinstance(value, list | tuple):
        if len(value) > 1 and any(isinstance(item, Mapping) for item in value):
            return "[\n" + "".join(f"    {value_text(item)},\n" for item in value) + "]"
        return "[" + ", ".join(map(value_text, value)) + "]"
    if isinstance(value, str):
        # JSON's escapes are all valid TOML 1.0, which tomlkit's `\e` is not.
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    return str(tomlkit.item(value).as_string())
