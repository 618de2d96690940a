"""Reading a sheet as forums write them: `Force : B+`, `AGI: A`, a line each."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from engine.messages import Refusal
from engine.names import shorten
from engine.schema.faults import KeyPath
from engine.schema.kinds import NAME, Entries, Fields, Kind, Name, OpenFields, Several, Text
from tui.app.forms.rows import NEXT, OTHERS, from_text

_TAGS = r"[bius]|color|size|font|center|list|quote|spoiler"
_DECORATION = re.compile(rf"\[/?(?:{_TAGS})(?:=[^\]]*)?\]|\*\*|__", re.IGNORECASE)
_BULLET = re.compile(r"^[\W_]+")
_PAIR = re.compile(r"(.+?)\s*(?:[:=\t]|\s[-–—]\s)\s*(.*)")
_ARTICLE = re.compile(r"^(?:l[ae]\s+|les\s+|l['’])", re.IGNORECASE)
_AFTER_A_RANK = re.compile(r"\s*[(\[,;/]|\.$")  # as in `B+ (with the sword)`
_AFTER_A_NAME = re.compile(r"\s*[(:]|\s[-–—]\s")  # as in `Durandal (A) - the sword`
_RANK = re.compile(r"(?:EX|[A-HS])[+-]*")
_LONGEST = 400  # characters: a longer line is prose
_MOST_LINES = 300


class Found(NamedTuple):
    path: KeyPath
    value: object
    line: str


def read_sheet(text: str, fields: Fields) -> tuple[list[Found], list[str]]:
    """The values that were understood, and the lines that were not."""
    found: list[Found] = []
    unread, section = [], ""
    lines = [raw.strip() for raw in unicodedata.normalize("NFC", text).splitlines() if raw.strip()]
    for raw in lines[:_MOST_LINES]:
        undecorated = _DECORATION.sub("", raw[:_LONGEST]).strip()
        plain = _BULLET.sub("", undecorated)
        pair = _PAIR.fullmatch(plain)
        key, value = pair.groups() if pair else plain.rpartition(" ")[::2]
        heading = fields.find(key if pair and not value else plain)
        if heading and isinstance(heading.kind, Fields | Entries):
            section = heading.key
            continue
        values = list(_labelled(_ARTICLE.sub("", key), value, fields, bool(pair)))
        if not values and section:
            values = list(
                _listed(section, key, value, plain if plain != undecorated else "", fields)
            )
        taken = {each.path for each in found if not {NEXT, OTHERS} & set(each.path)}
        if values and values[0][0] not in taken:
            found += [Found(path, read, shorten(raw)) for path, read in values]
        elif plain:
            unread.append(shorten(raw))
    return found, unread + ["…"] * (len(lines) > _MOST_LINES)


def _labelled(
    key: str, value: str, fields: Fields, punctuated: bool
) -> Iterator[tuple[KeyPath, object]]:
    """A value after a key of the sheet. Only a rank or a number may do without the colon."""
    for path, kind in _places(key, fields):
        if isinstance(kind, Entries) and punctuated:
            for name in value.split(","):
                yield from _name((*path, NEXT), name, kind.entry)
        elif isinstance(kind, Fields) and _RANK.fullmatch(value) and kind.find("bonus"):
            yield (*path, "name"), key  # `Noble Phantasm : A++` has a rank and no name
            yield (*path, "bonus"), value
        elif isinstance(kind, Fields) and punctuated:
            yield from _name(path, value, kind)
        elif isinstance(kind, Text | Name | Several):
            yield from _value(path, value, kind) if punctuated else ()
        elif not isinstance(kind, Entries | Fields):
            yield from _value(path, _AFTER_A_RANK.split(value)[0], kind)


def _listed(
    section: str, key: str, value: str, bulleted: str, fields: Fields
) -> Iterator[tuple[KeyPath, object]]:
    """Under a heading, a line is a Talent or a skill. Elsewhere `Age: 25` must not become one."""
    kind = next(field.kind for field in fields if field.key == section)
    if isinstance(kind, OpenFields) and key and value.isdecimal():
        yield (section, OTHERS), f"{key.replace(',', ' ')} {value}"
    elif isinstance(kind, Entries):
        yield from _name((section, NEXT), bulleted, kind.entry)


def _places(key: str, fields: Fields) -> Iterator[tuple[KeyPath, Kind]]:
    if field := fields.find(key):
        yield (field.key,), field.kind
        return
    for table in fields:
        if isinstance(table.kind, Fields) and not table.kind.shorthand:
            inner = table.kind.vocabulary.find(key)
            yield from (
                ((table.key, inner), f.kind) for f in table.kind if inner and f.key == inner
            )


def _name(path: KeyPath, text: str, table: Fields) -> Iterator[tuple[KeyPath, object]]:
    name = _AFTER_A_NAME.split(text)[0].strip()
    if table.shorthand and not _RANK.fullmatch(name):
        yield from _value((*path, table.shorthand), name, NAME)


def _value(path: KeyPath, text: str, kind: Kind) -> Iterator[tuple[KeyPath, object]]:
    try:
        kind.read(text)
    except Refusal:
        return
    if text:
        yield path, from_text(text, kind)
