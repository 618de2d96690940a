"""Reading a sheet as forums write them: `Force : B+`, `AGI: A`, a line each."""

import re
import unicodedata

from engine.kinds import Entries, Fields, Kind, Name, OpenFields, Several, Text
from engine.messages import Refusal
from engine.names import shorten
from engine.reading import Path
from tui.app.formrows import OTHERS, from_text

_DECORATION = re.compile(
    r"\[/?(?:[bius*]|color|size|font|center|list|quote|spoiler)(?:=[^\]]*)?\]|\*\*|__", re.I
)
_BULLET = re.compile(r"^[\W_]+")
_PAIR = re.compile(r"(.+?)\s*(?:[:=\t]|\s[-–—]\s)\s*(.*)")
_ARTICLE = re.compile(r"^(?:l[ae]\s+|les\s+|l['’])", re.I)
_LONGEST = 400  # characters: a longer line is prose
_MOST_LINES = 300


def read_sheet(text: str, fields: Fields) -> tuple[list[tuple[Path, object]], list[str]]:
    """The values that were understood, each with its place, and the lines that were not."""
    found: dict[Path, object] = {}
    own: list[tuple[Path, object]] = []
    unread, section = [], ""
    lines = [raw.strip() for raw in unicodedata.normalize("NFC", text).splitlines() if raw.strip()]
    for raw in lines[:_MOST_LINES]:
        plain = _BULLET.sub("", _DECORATION.sub("", raw[:_LONGEST])).strip()
        pair = _PAIR.fullmatch(plain)
        key, value = pair.groups() if pair else plain.rpartition(" ")[::2]
        heading = fields.find(key if pair and not value else plain)
        if heading and isinstance(heading.kind, Fields | Entries):
            section = heading.key
        elif (hit := _place(_ARTICLE.sub("", key), value, fields, bool(pair))) and hit[
            0
        ] not in found:
            found[hit[0]] = hit[1]
        elif not hit and value.isdecimal() and key and _is_open(fields, section):
            own.append(((section, OTHERS), f"{key.replace(',', ' ')} {value}"))
        elif plain:
            unread.append(shorten(raw))
    return [*found.items(), *own], unread + ["…"] * (len(lines) > _MOST_LINES)


def _is_open(fields: Fields, section: str) -> bool:
    """Under a Talents heading any name will do. Elsewhere `Age: 25` must not become one."""
    field = fields.find(section)
    return bool(field and isinstance(field.kind, OpenFields))


def _place(key: str, value: str, fields: Fields, punctuated: bool) -> tuple[Path, object] | None:
    places: list[tuple[Path, Kind]] = []
    for field in fields:
        named = fields.vocabulary.find(key) == field.key
        if not isinstance(field.kind, Fields):
            places += [((field.key,), field.kind)] if named else []
        elif field.kind.shorthand:
            # `Noble Phantasm : A+` gives a rank, where a name is wanted.
            places += (
                [((field.key, field.kind.shorthand), Name())] if named and len(value) > 3 else []
            )
        elif inner := field.kind.vocabulary.find(key):
            places += [((field.key, inner), each.kind) for each in field.kind if each.key == inner]
    for path, kind in places:
        wordy = isinstance(kind, Text | Name | Several)
        if isinstance(kind, Entries) or not value or (wordy and not punctuated):
            continue
        # A remark may follow a rank: `B+ (with the sword)`.
        for text in (value,) if wordy else (value, re.split(r"\s*[(\[,;/]|\.$", value)[0]):
            try:
                kind.read(text)
            except Refusal:
                continue
            return path, from_text(text, kind)
    return None
