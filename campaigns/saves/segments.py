"""Segments: files of TOML, each a snapshot followed by one table for each record.

A record that is cut short often still parses, so every chunk ends with a marker line that holds
its checksum. Strings never hold a raw newline here, so no user's text can pass for a marker.
"""

import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import rtoml

from campaigns.errors import CannotOpen, Damaged, Problem, unreadable
from campaigns.saves import record_index
from campaigns.saves.records import KINDS, BaseRecord, Snapshot
from engine.messages import Message
from engine.play.campaign import RuleSet

FORMAT = 5
RECORDS_PER_SEGMENT = 32

Tables = dict[str, Any]

# Far quicker than with ^. An editor or a sync tool may have taken the file's last newline.
_MARKER = re.compile(rb"# end (?<=\n# end )([0-9a-f]{8})\r?(?:\n|(?=\0*\Z))")
_CUT_MARKER = re.compile(rb"#( (e(n(d( [0-9a-f]{0,8}\r?)?)?)?)?)?")
_SPOILT_MARKER = re.compile(rb" end [0-9a-f]{8}\r?\n")
_FORMAT = re.compile(rb"^format\s*=\s*([0-9]{1,9})", re.MULTILINE)


class Segment(NamedTuple):
    """The chunks of a file that are sound, up to the first that is not."""

    chunks: list[bytes]
    size: int  # of those chunks, markers included
    damaged: bool  # what follows is more than a write that was cut short


def name(first_revision: int) -> str:
    return f"{first_revision:08}.toml"


def list_files(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208 - thousands of Path objects would slow opening
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise unreadable(folder, error) from error


def listed(folder: Path) -> list[int]:
    """The first revision of each segment, in order."""
    files = list_files(folder)
    return sorted(int(each[:-5]) for each in files if re.fullmatch(r"[0-9]{8,}\.toml", each))


def place_to_set_aside(folder: Path) -> Path:
    return next(path for n in count(1) if not (path := folder / f"set-aside-{n}").exists())


def _checksum(chunk: bytes) -> bytes:
    # Git or a mail client may have changed the line ends, which changes no value.
    return b"%08x" % zlib.crc32(chunk.replace(b"\r\n", b"\n"))


def digest(chunks: Iterable[bytes]) -> int:
    return zlib.crc32(b"".join(chunk.replace(b"\r\n", b"\n") for chunk in chunks))


def checksummed(chunk: bytes) -> bytes:
    return chunk + b"# end " + _checksum(chunk) + b"\n"


def encode(content: BaseRecord | Snapshot) -> bytes:
    """A record gives its format too, so that it can be read even if its snapshot is lost."""
    import tomli_w

    tables = msgspec.to_builtins(content, str_keys=True)
    if isinstance(content, Snapshot):
        return checksummed(tomli_w.dumps(tables).encode())
    tables = {"format": FORMAT, **tables, **record_index.index_of(content)}
    return checksummed(b"\n" + tomli_w.dumps({"record": {str(content.revision): tables}}).encode())


def split(content: bytes, newest: bool = True) -> Segment:
    """Cut a segment into chunks. Only the newest may end in the middle of a record."""
    chunks: list[bytes] = []
    size = 0
    for marker in _MARKER.finditer(content):
        chunk = content[size : marker.start()]
        if _checksum(chunk) != marker[1]:
            return Segment(chunks, size, damaged=True)
        chunks.append(chunk)
        size = marker.end()
    ends_well = _is_cut_short(content[size:]) if newest else not content[size:].strip()
    return Segment(chunks, size, damaged=not (chunks and ends_well))


def sound_chunks(content: bytes) -> list[bytes]:
    """Every chunk that matches its checksum, even past one that does not."""
    parts = _MARKER.split(content)
    return [c for c, mark in zip(parts[::2], parts[1::2], strict=False) if _checksum(c) == mark]


def _is_cut_short(tail: bytes) -> bool:
    """Whether this could be the start of a record. A power cut may pad it with zeros."""
    if _SPOILT_MARKER.search(tail):
        return False
    tail = tail.rstrip(b"\0").strip(b"\r\n")
    *lines, last = tail.split(b"\n")
    if any(line.startswith(b"#") for line in lines):
        return False
    opens = b"[record.".startswith(tail[:8])
    return opens and (not last.startswith(b"#") or bool(_CUT_MARKER.fullmatch(last)))


def read(file: Path) -> bytes:
    try:
        content = file.read_bytes()
    except OSError as error:
        raise unreadable(file, error) from error
    if (found := _FORMAT.search(content[:200])) and int(found[1]) > FORMAT:
        message = Message("A newer Fursa wrote this save, which was left as it is: upgrade Fursa.")
        raise CannotOpen(Problem(file, message))
    return content


def refuse_other_game(file: Path, snapshot: bytes, ruleset: str) -> None:
    if f'ruleset = "{ruleset}"'.encode() not in snapshot[:200]:
        message = Message(
            "This play was saved under another rule set: put `ruleset` back in the campaign "
            "file, or move this folder away to start afresh."
        )
        raise CannotOpen(Problem(file.parent, message))


@contextmanager
def reading(file: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError) as error:
        raise Damaged(file) from error


def tables_of(chunk: bytes) -> Tables:
    tables = rtoml.loads(chunk.decode())
    if "record" in tables:
        (tables,) = tables["record"].values()
    return tables


@cache
def _shapes(ruleset: RuleSet) -> dict[object, Any]:
    """By the tag of each kind of record. A snapshot has none."""
    state = ruleset.character_state
    return {
        kind.__struct_config__.tag: kind[state] if hasattr(kind, "__parameters__") else kind
        for kind in (*KINDS, Snapshot)
    }


def record_from(tables: Tables, ruleset: RuleSet) -> BaseRecord:
    record: BaseRecord = msgspec.convert(tables, _shapes(ruleset)[tables["kind"]], str_keys=True)
    return record


def snapshot_from(tables: Tables, ruleset: RuleSet) -> Snapshot:
    snapshot: Snapshot = msgspec.convert(tables, _shapes(ruleset)[None], str_keys=True)
    return snapshot
