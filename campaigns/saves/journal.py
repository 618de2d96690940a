"""The play folder: every command appended, and only the newest segment read on opening.

Records go in and come out under today's keys. On disk they are under those of the `SavedKeys`.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import merge
from operator import attrgetter
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from campaigns import disk
from campaigns.errors import Damaged
from campaigns.saves import chain, links, records
from campaigns.saves.links import Links
from campaigns.saves.records import Record, Snapshot
from campaigns.saves.renames import Identity, SavedKeys
from campaigns.saves.standing import Chain, Latest, Standing, Walk, Wanted
from engine.dice.throwing import Dice
from engine.model.state import MAIN, Fight, Patch, State, main_if_off_stage
from engine.play.campaign import Campaign, RuleSet


def shapes(ruleset: RuleSet) -> tuple[type[Snapshot], type[Record]]:
    shape: Any = ruleset.character_state
    return Snapshot[shape], Record[shape]


class Journal:
    def __init__(self, folder: Path, campaign: Campaign, seed: int) -> None:
        self.folder = folder
        self.state = State(Dice(seed))
        self.revision = self.head = self.redo = 0
        self.message = 0  # the revision of the last one that a seat wrote
        self.latest = Latest({}, 0)
        self.version = 0  # grows whenever the history changes, even to another of the same length
        self.is_gone = False  # there was a save, and it is no longer there
        self._campaign = campaign
        self._identities: tuple[Identity, ...] = ()  # as last saved
        self._keys = SavedKeys((), campaign)
        self._snapshot_shape, self._record_shape = shapes(campaign.ruleset)
        self._segments: list[int] = []
        self._recent: list[Record] = []  # the records of the newest segment
        self._format = self._size = self._digest = 0  # of that segment too
        self._seen: disk.Stamp = None
        self._old_chunks = lru_cache(maxsize=8)(self._read_chunks)
        self._old_record = lru_cache(maxsize=256)(self._read_record)
        self._old_links = lru_cache(maxsize=1024)(self._read_links)
        self._chain = Chain(self.links, self.record)
        self._walks: dict[str, Walk] = {}  # by fight, until the history changes
        self._load()

    def reads_same_with(self, campaign: Campaign) -> bool:
        """Whether the save reads the same under an edited campaign file."""
        identities = SavedKeys(self._identities, campaign).identities
        same = campaign.ruleset is self._campaign.ruleset and identities == self._keys.identities
        if same:
            self._campaign = campaign
        return same

    def _path(self, first: int) -> Path:
        return self.folder / records.segment_name(first)

    def _today(self, record: Record) -> Record:
        return record.renamed(self._keys.today) if self._keys.identities else record

    # Reading the present.

    def _load(self) -> None:
        segments = records.list_segments(self.folder)
        self._old_chunks.cache_clear()  # a repair may have rewritten them
        self._old_record.cache_clear()
        self._walks.clear()
        self.is_gone = bool(self._segments) and not segments
        if not segments:
            return
        file = self._path(segments[-1])
        seen = disk.stamp(file)
        segment = records.split(records.read(file))
        if segment.damaged:
            raise Damaged(file)
        records.refuse_other_game(file, segment.chunks[0], self._campaign.ruleset.name)
        snapshot = records.decode(file, segment.chunks[0], self._snapshot_shape)
        recent = [records.decode(file, chunk, self._record_shape) for chunk in segment.chunks[1:]]
        revisions = [snapshot.revision + 1 + index for index in range(len(recent))]
        if snapshot.revision + 1 != segments[-1] or [r.revision for r in recent] != revisions:
            raise Damaged(file)
        self._segments, self._recent, self._size, self._seen = segments, [], segment.size, seen
        self._format, self._digest = snapshot.format, records.digest(segment.chunks[1:])
        listed = (r.identities for r in reversed(recent) if r.identities is not None)
        self._identities = next(listed, snapshot.identities)
        self._keys = SavedKeys(self._identities, self._campaign)
        self.state = State(self.state.dice).patched(snapshot.state.renamed(self._keys.today))
        self.revision, self.head, self.redo = snapshot.revision, snapshot.head, snapshot.redo
        self.message, self.latest = snapshot.message, Latest(snapshot.latest, snapshot.revision)
        for record in recent:
            self._apply(self._today(record))

    def _apply(self, record: Record) -> None:
        self.state = record.applied_to(self.state)
        self.revision, self.head, self.redo = record.revision, record.head, record.redo
        if record.kind == "message":
            self.message = record.revision
        self._recent.append(record)
        self.latest.follow(record)
        self._walks.clear()

    def catch_up(self) -> bool:
        """Read what another terminal, or a checkout, has written. Cheap when there is nothing."""
        newest = self._segments[-1] if self._segments else 1
        is_there = self._segments and not self.is_gone
        unchanged = is_there and disk.stamp(self._path(newest)) == self._seen
        if unchanged and not (self._recent and self._path(self.revision + 1).exists()):
            return False
        before, digest = (self.revision, self.state), self._digest
        self._load()
        rewritten = self._segments[-1:] == [newest] and self._digest != digest
        changed = rewritten or (self.revision, self.state) != before
        self.version += changed
        if changed and self.revision <= before[0]:  # another history
            self._old_links.cache_clear()
            self._chain = Chain(self.links, self.record)
        return changed

    # Writing. Call these under the lock, after `catch_up`.

    def begin(self) -> None:
        """Start a segment, if the newest is full or of an older format, or there is none."""
        has_room = len(self._recent) < records.RECORDS_PER_SEGMENT
        if self._segments and has_room and self._format == records.FORMAT:
            return
        first, keys = self.revision + 1, self._keys
        older = [each for each in self._segments if each != first]  # an empty one is replaced
        previous = older[-1] if self._recent else 0
        snapshot = Snapshot(
            records.FORMAT,
            self._campaign.ruleset.name,
            self.revision,
            self.head,
            self.redo,
            self.state.as_patch().renamed(keys.saved),
            previous,
            self._digest if previous else 0,
            keys.identities,
            self.message,
            self.latest.by_word,
        )
        file, content = self._path(first), records.encode(snapshot)
        disk.replace_file(file, content)
        self._segments, self._format = [*older, first], records.FORMAT
        self._identities = keys.identities
        self._recent, self._size, self._digest, self._seen = [], len(content), 0, disk.stamp(file)

    def append(self, *new: Record) -> None:
        """With one sync for each segment that they reach."""
        while new:
            self.begin()
            room = records.RECORDS_PER_SEGMENT - len(self._recent)
            identities = self._keys.identities
            batch, new = new[:room], new[room:]
            saved = [r.renamed(self._keys.saved) if identities else r for r in batch]
            saved = list(map(links.indexed, saved))
            if identities != self._identities:
                saved[0] = replace(saved[0], identities=identities)
            file, content = self._path(self._segments[-1]), b"".join(map(records.encode, saved))
            disk.append_at(file, self._size, content)
            self._size, self._seen = self._size + len(content), disk.stamp(file)
            self._digest = records.digest(records.sound_chunks(content), self._digest)
            self._identities, self.version = identities, self.version + 1
            for record in saved:
                self._apply(self._today(record))

    # Reading the past.

    def record(self, revision: int) -> Record | None:
        """None for revision 0, and for one that a repair had to set aside."""
        if not self._segments or not 0 < revision <= self.revision:
            return None
        if revision >= self._segments[-1]:
            return self._recent[revision - self._segments[-1]]
        return self._old_record(revision)

    def _read_chunks(self, index: int) -> list[bytes]:
        """The records of an older segment. Index -1 is whatever should come before the first."""
        first, chunks = self._segments[index] if index >= 0 else 0, list[bytes]()
        if first:
            segment = records.split(records.read(self._path(first)), newest=False)
            if segment.damaged:
                raise Damaged(self._path(first))
            chunks = segment.chunks[1:]
        chain.check(self.folder, first, chunks, self._segments[index + 1])
        return chunks

    def _read_record(self, revision: int) -> Record | None:
        index = bisect_right(self._segments, revision) - 1
        chunks, first = self._old_chunks(index), self._segments[index]
        if not 0 <= revision - first < len(chunks):
            return None
        chunk = chunks[revision - first]
        return self._today(records.decode(self._path(first), chunk, self._record_shape))

    def _read_links(self, index: int) -> dict[int, Links]:
        chunks = enumerate(self._old_chunks(index), self._segments[index])
        return {revision: links.of_chunk(revision, chunk) for revision, chunk in chunks}

    def links(self, revision: int) -> Links | None:
        """None wherever `record` gives none."""
        if not self._segments or not 0 < revision <= self.revision:
            return None
        if revision >= self._segments[-1]:
            return links.of_record(self._recent[revision - self._segments[-1]])
        return self._old_links(bisect_right(self._segments, revision) - 1).get(revision)

    def index(self, of: Links) -> tuple[frozenset[str], frozenset[str]]:
        """What a record changes and what it concerns, under today's keys."""
        if not of.concerns and (record := self.record(of.revision)):
            record = links.indexed(record)
            return links.words(record.changes), links.words(record.concerns)
        today = self._keys.today if self._keys.identities else str
        return links.words(of.changes, today), links.words(of.concerns, today)

    def commands(self, head: int | None = None, wanted: Wanted = None) -> Iterator[Standing]:
        """Those that stand, or stood at `head`, newest first."""
        if head is None:
            head = self.latest.of(wanted) if wanted else self.head
        return self._chain.commands(head, wanted)

    def messages(self, wanted: Wanted = None) -> Iterator[Standing]:
        return self._chain.messages(self.message, wanted)

    def read(self, found: Iterable[Standing]) -> Iterator[Record]:
        return filter(None, (self.record(each.revision) for each in found))

    def _standing(self, wanted: Wanted) -> Iterator[Standing]:
        both = self.commands(wanted=wanted), self.messages(wanted)
        return merge(*both, key=attrgetter("place"), reverse=True)

    def history(self, wanted: Wanted = None) -> Iterator[Record]:
        """The commands that stand and the messages, newest first, read as they are reached."""
        return self.read(self._standing(wanted))

    def history_of(self, fight: str) -> Iterator[Record]:
        """The same, of those that were played in one fight or reached into it."""
        wanted = frozenset([links.fight_word(fight)])
        # A fight in which all was struck out is no longer in the state.
        has_a_past = fight in self.state.fights or wanted <= self.latest.by_word.keys()
        for record in self.history(wanted) if has_a_past else ():
            if record.reaches(fight):
                yield record
            if fight != MAIN and record.before and fight in record.before.closed:
                return  # it was the first

    def before(self, record: Record) -> Iterator[Record]:
        """The commands that stand before one, newest first, and may have reached its fight."""
        if (fight := main_if_off_stage(record.fight_key)) not in self._walks:
            self._walks[fight] = Walk(self.commands(wanted=frozenset([links.fight_word(fight)])))
        lowest = 0 if record.kind == "substitute" else record.revision
        return self.read(self._walks[fight].after(record.revision, lowest))

    def fight_before(self, record: Record) -> Fight:
        """A record's fight as it found it, if it changed that fight, or else as it is now."""
        state = self.state.turned_to(main_if_off_stage(record.fight_key))
        return state.patched(record.before or Patch()).fight

    def oldest_first(self) -> Iterator[Record]:
        """As `history`, from the first, with few segments in memory at a time."""
        usual, self._old_links = self._old_links, lru_cache(maxsize=8)(self._read_links)
        try:
            revisions = [each.revision for each in self._standing(None)]
            yield from filter(None, map(self.record, reversed(revisions)))
        finally:
            self._old_links = usual
