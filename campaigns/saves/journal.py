"""The play folder: every command appended, and only the newest segment read on opening."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from campaigns import disk
from campaigns.errors import Damaged, unreadable
from campaigns.saves import records
from campaigns.saves.records import Record, Snapshot
from engine.dice.throwing import Dice
from engine.model.campaign import RuleSet
from engine.model.state import State


def shapes(ruleset: RuleSet) -> tuple[type[Snapshot[Any]], type[Record[Any]]]:
    traces: Any = ruleset.traces
    return Snapshot[traces], Record[traces]


class Journal:
    def __init__(
        self, folder: Path, ruleset: RuleSet, renames: Mapping[str, str], seed: int
    ) -> None:
        self.folder = folder
        self.ruleset = ruleset
        self.renames = renames
        self.state = State(Dice(seed))
        self.revision = self.head = self.redo = 0
        self._snapshot_shape, self._record_shape = shapes(ruleset)
        self._segments: list[int] = []
        self._recent: list[Record[Any]] = []  # the records of the newest segment
        self._size = 0
        self._seen: disk.Stamp = None
        self._old_chunks = lru_cache(maxsize=8)(self._read_chunks)
        self._old_record = lru_cache(maxsize=256)(self._read_record)
        self._load()

    def _path(self, first: int) -> Path:
        return self.folder / records.segment_name(first)

    def _load(self) -> None:
        try:
            segments = records.list_segments(self.folder)
        except OSError as error:
            raise unreadable(self.folder, error) from error
        self._old_chunks.cache_clear()  # a repair may have rewritten them
        self._old_record.cache_clear()
        if not segments:
            self._segments, self._recent = [], []  # the next command saves what is in memory
            return
        file = self._path(segments[-1])
        seen = disk.stamp(file)
        segment = records.split(records.read(file))
        if segment.damaged:
            raise Damaged(file)
        records.refuse_other_game(file, segment.chunks[0], self.ruleset.name)
        snapshot = records.decode(file, segment.chunks[0], self._snapshot_shape)
        recent = [records.decode(file, chunk, self._record_shape) for chunk in segment.chunks[1:]]
        revisions = [snapshot.revision + 1 + index for index in range(len(recent))]
        if snapshot.revision + 1 != segments[-1] or [r.revision for r in recent] != revisions:
            raise Damaged(file)
        self._segments, self._recent, self._size, self._seen = segments, [], segment.size, seen
        self.state = State(self.state.dice).patched(snapshot.state.renamed(self.renames))
        self.revision, self.head, self.redo = snapshot.revision, snapshot.head, snapshot.redo
        for record in recent:
            self._apply(record)

    def _apply(self, record: Record[Any]) -> None:
        self.state = self.state.patched(record.after.renamed(self.renames))
        self.revision, self.head, self.redo = record.revision, record.head, record.redo
        self._recent.append(record)

    def catch_up(self) -> bool:
        """Read what another terminal has written. Cheap when there is nothing."""
        before = (self.revision, self.state.dice)  # the first save fixes the seed, at revision 0
        newest = self._segments[-1] if self._segments else 1
        unchanged = self._segments and disk.stamp(self._path(newest)) == self._seen
        if not unchanged or (self._recent and self._path(self.revision + 1).exists()):
            self._load()
        return (self.revision, self.state.dice) != before

    def begin(self) -> None:
        """Start a segment if there is none or the newest is full. Call this under the lock."""
        if self._segments and len(self._recent) < records.RECORDS_PER_SEGMENT:
            return
        whole = self.state.as_patch()
        snapshot = Snapshot(
            records.FORMAT, self.ruleset.name, self.revision, self.head, self.redo, whole
        )
        file, content = self._path(self.revision + 1), records.encode(snapshot)
        disk.replace_file(file, content)
        self._segments.append(self.revision + 1)
        self._recent, self._size, self._seen = [], len(content), disk.stamp(file)

    def append(self, record: Record[Any]) -> None:
        """Call this under the lock, after `catch_up`."""
        self.begin()
        file, content = self._path(self._segments[-1]), records.encode(record)
        disk.append_at(file, self._size, content)
        self._size, self._seen = self._size + len(content), disk.stamp(file)
        self._apply(record)

    def record(self, revision: int) -> Record[Any] | None:
        """None for revision 0, and for one that a repair had to set aside."""
        if not self._segments or not self._segments[0] <= revision <= self.revision:
            return None
        if revision >= self._segments[-1]:
            return self._recent[revision - self._segments[-1]]
        return self._old_record(revision)

    def _read_chunks(self, first: int) -> list[bytes]:
        segment = records.split(records.read(self._path(first)), newest=False)
        if segment.damaged:
            raise Damaged(self._path(first))
        return segment.chunks[1:]

    def _read_record(self, revision: int) -> Record[Any] | None:
        first = self._segments[bisect_right(self._segments, revision) - 1]
        chunks = self._old_chunks(first)
        if revision - first >= len(chunks):
            return None
        return records.decode(self._path(first), chunks[revision - first], self._record_shape)

    def standing(self, revision: int) -> Record[Any] | None:
        """The command at a revision or, across a gap, the newest that stood before the gap."""
        while revision > 0:
            record = self.record(revision)
            if record and record.kind == "command":
                return record
            revision = record.head if record else revision - 1
        return None

    def history(self) -> Iterator[Record[Any]]:
        """The commands that stand, newest first. Older segments are read only when reached."""
        record = self.standing(self.head)
        while record:
            yield record
            record = self.standing(record.parent)
