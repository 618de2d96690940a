"""Noticing that a save has gone back, as when a sync tool puts an older segment in its place.

Each terminal remembers the segments that it has read. The last few that were written from this
machine are also copied to the user's own folder, which no sync tool shares.
"""

import shutil
from contextlib import suppress
from pathlib import Path
from time import time
from typing import NamedTuple
from zlib import crc32

from campaigns import disk
from campaigns.errors import CannotOpen
from campaigns.saves import record_index, segments
from campaigns.saves.journal import Journal
from engine.messages import Refusal

_KEPT = 8  # segments
_FORGOTTEN_AFTER = 180 * 24 * 3600  # seconds since a campaign's last segment began
_UNANSWERED = "unanswered"  # beside lost moves, until the GM has decided

Contents = dict[int, bytes]  # of segments, by their first revision


class Lost(NamedTuple):
    folder: Path  # where they are set aside
    moves: int


def _in(folder: Path, last: int = 0) -> Contents:
    found = {}
    for first in segments.listed(folder)[-last:]:
        with suppress(FileNotFoundError):
            found[first] = (folder / segments.name(first)).read_bytes()
    return found


def _records(content: bytes) -> list[bytes]:
    return segments.split(content.replace(b"\r\n", b"\n")).chunks[1:]


def _gone(folder: Path, seen: Contents) -> list[int]:
    """The revisions of the moves in these segments that a folder no longer has."""
    gone = []
    for first, content in seen.items():
        file = folder / segments.name(first)
        there = _records(segments.read(file)) if file.exists() else []
        own = enumerate(_records(content), first)
        gone += [record_index.of_chunk(n, chunk) for n, chunk in own if chunk not in there]
    return [each.revision for each in gone if each.kind not in ("substitute", "edit", "seed")]


def _set_aside(folder: Path, contents: Contents) -> Path | None:
    """None if another terminal already has."""
    aside = folder / f"newer-{crc32(contents[max(contents)]):08x}"
    if aside.exists():
        return None
    aside.mkdir()
    for first, content in contents.items():
        disk.replace_file(aside / segments.name(first), content)
    return aside


class Seen:
    def __init__(self, folder: Path) -> None:
        self._folder, self._copies = folder, disk.own_file("seen", folder)
        self._read: Contents = {}
        self._lost: Contents = {}  # until they are set aside
        self._sizes: dict[int, int] = {}  # as last copied from here
        self._has_looked = False

    @property
    def has_lost_moves(self) -> bool:
        return bool(self._lost)

    def follow(self, journal: Journal) -> None:
        """Compare the save with what was seen of it. This writes nothing."""
        if not journal.segments or journal.is_gone:
            return
        first = journal.segments[-1]
        if not self._has_looked:
            self._has_looked = True
            self._compare(journal, self._copied(last=1))
        self._compare(journal, self._read)
        if (last := max(self._read, default=first)) < first:
            with suppress(OSError):
                self._read[last] = (self._folder / segments.name(last)).read_bytes()
        self._read = dict(sorted({**self._read, first: journal.content}.items())[-_KEPT:])

    def _copied(self, last: int = 0) -> Contents:
        with suppress(OSError, CannotOpen):
            return _in(self._copies, last)
        return {}

    def _compare(self, journal: Journal, seen: Contents) -> None:
        if not seen or self._lost:
            return
        last = max(seen)
        goes_on = last == journal.segments[-1] and journal.content.startswith(seen[last])
        if not goes_on and _gone(self._folder, {last: seen[last]}):
            older = {first: each for first, each in self._copied().items() if first < last}
            self._lost, self._read = seen | older | {last: seen[last]}, {}

    # Call these under the lock.

    def set_lost_moves_aside(self) -> None:
        if lost := {n: each for n, each in self._lost.items() if _gone(self._folder, {n: each})}:
            if aside := _set_aside(self._folder, lost):
                (aside / _UNANSWERED).touch()
            self.forget()
        self._lost = {}

    def forget(self) -> None:
        self._read, self._sizes = {}, {}
        shutil.rmtree(self._copies, ignore_errors=True)

    def copy(self) -> None:
        """Bring the copies up to date. They are a second chance, so nothing waits for the disk."""
        with suppress(OSError, CannotOpen):
            for first in sorted(self._read)[-2:]:
                if self._sizes.get(first) != len(content := self._read[first]):
                    self._copy(first, content)
                    self._sizes[first] = len(content)

    def _copy(self, first: int, content: bytes) -> None:
        """A copy with moves that the save lacks is left as it is, for the next opening to find."""
        if not (file := self._copies / segments.name(first)).exists():
            self._make_room()
        with file.open("a+b", buffering=0) as copy:
            copy.seek(0)
            if content.startswith(copied := copy.read()):
                copy.write(content[len(copied) :])
            elif not _gone(self._folder, {first: copied}):  # other line ends, say
                copy.truncate(0)
                copy.write(content)

    def _make_room(self) -> None:
        disk.make_own_folder(self._copies)
        for first in segments.listed(self._copies)[: 1 - _KEPT]:
            (self._copies / segments.name(first)).unlink()
        for other in self._copies.parent.glob("seen-*"):
            if other != self._copies and time() - other.stat().st_mtime > _FORGOTTEN_AFTER:
                shutil.rmtree(other, ignore_errors=True)


def unanswered(folder: Path) -> Lost | None:
    """The moves that were set aside, of which the GM has yet to decide."""
    for mark in folder.glob(f"newer-*/{_UNANSWERED}"):
        if moves := _gone(folder, _in(mark.parent)):
            return Lost(mark.parent, len(moves))
    return None


def leave_aside(lost: Lost) -> None:
    disk.delete(lost.folder / _UNANSWERED)


def last_set_aside(folder: Path) -> Lost:
    for aside in sorted(folder.glob("newer-*"), key=lambda each: -each.stat().st_mtime_ns):
        if moves := _gone(folder, _in(aside)):
            return Lost(aside, len(moves))
    raise Refusal("No moves are set aside for this campaign.")


def _replaced_by(lost: Lost) -> Contents:
    lowest = segments.listed(lost.folder)[0]
    return {first: each for first, each in _in(lost.folder.parent).items() if first >= lowest}


def played_since(lost: Lost) -> list[int]:
    """The revisions of the moves whose place the lost ones would take."""
    return _gone(lost.folder, _replaced_by(lost))


def put_back(lost: Lost) -> None:
    """What they replace is set aside in turn."""
    folder, contents, replaced = lost.folder.parent, _in(lost.folder), _replaced_by(lost)
    if played_since(lost):
        _set_aside(folder, replaced)
    for first, content in contents.items():
        disk.replace_file(folder / segments.name(first), content)
    for first in replaced.keys() - contents.keys():
        disk.delete(folder / segments.name(first))
    leave_aside(lost)
    Seen(folder).forget()
