"""Where things are in the text of a campaign file, which a parser does not tell."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine.names import fold
from engine.schema.faults import KeyPath
from engine.schema.kinds import Entries, Fields
from engine.schema.reading import TOP

_SCAN = re.compile(
    r'''"""(?:\\.|[^\\])*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|\#[^\n]*
    | ^[ \t]*(?P<open>\[\[?)[ \t]*(?P<name>"[^"\n]*"|'[^'\n]*'|[\w-]+)[ \t]*(?P<dotted>\.[^\]\n]*)?
      \]\]?[ \t]*(?=\#|$)''',
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_COMMENTS = re.compile(r"(?:[ \t]*#.*\n)+")


@dataclass
class Block:
    """A top-level table: its header, its sub-tables, and the comments right above it."""

    table: str  # the English name; empty for what comes before any header
    header: str  # the name as the file spells it
    start: int
    body: int  # where the header begins
    stray: bool = False  # more of an earlier block, with another table in between
    last: int = 0  # where its last value ends
    tail: int = 0  # where the comments right below that end
    end: int = 0


def split(text: str) -> list[Block]:
    blocks, seen = [Block("", "", 0, 0)], set[str]()
    floor = 0  # the end of the last string or header: a `#` before it starts no comment
    for found in _SCAN.finditer(text):
        if found["name"]:
            table = TOP.vocabulary.find(found["name"]) or found["name"]
            more = table in seen and bool(found["dotted"] or table == "rules")
            if not (more and table == blocks[-1].table):
                start = _comments_above(text, found.start(), floor, blanks=False)
                _close(blocks[-1], text, start, floor)
                blocks.append(Block(table, found["name"], start, found.start(), stray=more))
                seen.add(table)
        if not found[0].startswith("#"):
            floor = found.end()
    _close(blocks[-1], text, len(text), floor)
    return blocks


def _comments_above(text: str, at: int, floor: int, blanks: bool) -> int:
    """The start of the comment lines, and perhaps blank ones, right above a line."""
    while at and (above := text.rfind("\n", 0, at - 1) + 1) >= floor:
        row = text[above:at].strip()
        if not (row.startswith("#") or (blanks and not row)):
            break
        at = above
    return at


def _close(block: Block, text: str, end: int, floor: int) -> None:
    block.end, block.last = end, _comments_above(text, end, floor, blanks=True)
    comments = _COMMENTS.match(text, block.last, end)
    block.tail = comments.end() if comments else block.last


def unify_headers(text: str) -> str:
    """Spell all the headers of a kind as the first does, so that they make one list."""
    first: dict[str, str] = {}

    def respell(found: re.Match[str]) -> str:
        if not (name := found["name"]):
            return found[0]
        return found[0].replace(name, first.setdefault(TOP.vocabulary.find(name) or name, name), 1)

    return _SCAN.sub(respell, text)


def spelling(table: Any, fields: Fields, key: str) -> str | None:
    """How a table of the file spells one of its keys."""
    if not isinstance(table, dict):
        return None
    if key in table:
        return key
    return next((str(raw) for raw in table if fields.vocabulary.find(raw) == key), None)


def is_french(table: Mapping[str, Any], fields: Fields) -> bool:
    french = {fold(fields.vocabulary.french(f.key)) for f in fields} - {fold(f.key) for f in fields}
    return not french.isdisjoint(map(fold, table))


def french_key(key: str, fields: Fields) -> str:
    """A key in French, without the accents or spaces that TOML would want quoted."""
    known = fields.vocabulary.find(key)
    return "_".join(map(fold, re.split("[ _]", fields.vocabulary.french(known)))) if known else key


def locate(
    text: str, blocks: list[Block], data: Any, schema: Fields, path: KeyPath
) -> tuple[int, str]:
    """The line of a path through the tables, and words for it such as `Saber, stats.luck`."""
    own = [block for block in blocks if path and block.table == path[0] and not block.stray]
    index = path[1] if len(path) > 1 and isinstance(path[1], int) else 0
    block = own[index] if index < len(own) else blocks[0]
    at, owner, keys = block.body, "", list[str]()
    kind: object = schema
    french = is_french(data, schema)
    for part in path:
        if isinstance(part, int) and isinstance(kind, Entries):
            data, kind = kind.read(data)[part], kind.entry
            name = data.get(spelling(data, kind, "name")) if isinstance(data, dict) else data
            if not owner:
                owner = name if isinstance(name, str) and name else f"{keys[0]} {part + 1}"
                keys.clear()
            elif isinstance(name, str) and (found := text.find(name, at, block.end)) >= 0:
                at = found
        elif isinstance(kind, Fields):
            raw = spelling(data, kind, str(part))
            keys.append(raw or (french_key(str(part), kind) if french else str(part)))
            if raw is None:
                break
            key = re.compile(rf"""(?<![\w-]){re.escape(raw)}["']?\s*[=.\]]""")
            if match := key.search(text, at, block.end):
                at = match.start()
            known = kind.vocabulary.find(raw)
            data, kind = data[raw], next((f.kind for f in kind if f.key == known), None)
    return text.count("\n", 0, at) + 1, ", ".join(filter(None, [owner[:64], ".".join(keys)[:64]]))
