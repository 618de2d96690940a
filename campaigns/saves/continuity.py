"""Each segment names the one before it, so that two histories cannot pass for one."""

import re
from collections.abc import Sequence
from pathlib import Path

from campaigns.errors import Damaged, Problem
from campaigns.saves import segments
from engine.messages import Message

_LINK = re.compile(rb"^previous = (\d+)\r?\ndigest = (\d+)", re.MULTILINE)
_COPY = re.compile(r"[0-9]{8,}\D.*\.toml|[0-9]{8,}\.toml.+")


def link_of(file: Path) -> tuple[int, int]:
    """The first revision and the digest of the segment that this one follows, or zeros."""
    found = _LINK.search(segments.read(file)[:400])
    return (int(found[1]), int(found[2])) if found else (0, 0)


def unlinked(snapshot: bytes) -> bytes:
    return _LINK.sub(b"previous = 0\ndigest = 0", snapshot, count=1)


def check(folder: Path, first: int, chunks: Sequence[bytes], following: int) -> None:
    """Refuse a segment that the next one did not follow. `first` is 0 where there is none."""
    previous, digest = link_of(folder / segments.name(following))
    if previous and previous != first:
        lost = Message(
            "This part of the save is missing: put it back, or run `fursa repair` on the campaign."
        )
        raise Damaged(folder / segments.name(previous), lost)
    if previous and digest != segments.digest(chunks):
        foreign = Message(
            "This is not the part that the rest of the save went on from. A sync tool may have "
            "replaced it: put the right one back, or run `fursa repair` on the campaign."
        )
        raise Damaged(folder / segments.name(first), foreign)


def conflict_copies(campaign_file: Path, folder: Path) -> list[Problem]:
    """What a sync tool leaves when two machines have changed the same file."""
    stem = campaign_file.stem
    names = [name for name in segments.list_files(folder) if _COPY.fullmatch(name)]
    beside = (f for f in segments.list_files(folder.parent) if f.startswith(stem))
    copies = [folder / name for name in names]
    copies += [folder.parent / f for f in beside if "confli" in f.removeprefix(stem).lower()]
    message = Message(
        "This looks like a sync tool's conflict copy, so play may have gone on from two machines. "
        "Fursa does not read it: keep the right one, and move the other away."
    )
    return [Problem(copy, message, warning=True) for copy in sorted(copies)]
