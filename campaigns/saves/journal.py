"""The play folder: every record appended, and only the newest segment read on opening.

On disk, a record has the names of its own time. It comes out under today's.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import merge
from operator import attrgetter
from pathlib import Path

import msgspec
from msgspec.structs import replace

from campaigns import disk
from campaigns.errors import Damaged
from campaigns.saves import continuity, old_formats, record_index, segments
from campaigns.saves.history import History, Latest, Standing, Walk, Wanted
from campaigns.saves.intents import Intent
from campaigns.saves.new_edit import edit_of
from campaigns.saves.old_formats import OldFormats
from campaigns.saves.record_index import Links
from campaigns.saves.records import (
    BaseRecord,
    Change,
    Edit,
    Identity,
    Jump,
    Move,
    Post,
    R,
    Record,
    Said,
    SeatMessage,
    Snapshot,
    Substitute,
)
from campaigns.saves.versions import Versions
from engine.dice.throwing import Dice
from engine.model.renames import Renaming
from engine.model.state import MAIN, Fight, State, main_if_off_stage
from engine.play.campaign import Campaign


class Journal:
    def __init__(self, folder: Path, campaign: Campaign, seed: int, below: int = 0) -> None:
        """With `below`, it reads only the segments before the one that starts there."""
        self.folder, self._ruleset, self._below = folder, campaign.ruleset, below
        self.state = self._saved_state = State(Dice(seed))
        self.revision = self.head = self.redo = 0
        self.message = 0  # the revision of the last one that a seat wrote
        self.latest = Latest({}, 0)
        self.versions = Versions(folder, campaign, self._saved_edit)
        self.version = 0  # grows whenever the history changes, even to another of the same length
        self.is_gone = False  # there was a save, and it is no longer there
        self.segments: list[int] = []  # the first revision of each
        self.content = b""  # of the newest, as far as it is sound
        self._chunks: list[bytes] = []  # its records, and the same once read
        self._links: list[Links] = []
        self._records: dict[int, BaseRecord] = {}
        self._format = 0
        self._seen: disk.Stamp = None
        self._identities: tuple[Identity, ...] = ()
        self._path = lru_cache(maxsize=8)(lambda first: folder / segments.name(first))
        self._old_chunks = lru_cache(maxsize=8)(self._read_chunks)
        self._old_links = lru_cache(maxsize=1024)(self._read_links)
        self._old_formats = lru_cache(maxsize=1)(self._read_old_formats)
        self._old_record = lru_cache(maxsize=256)(self._read_record)
        self._renamed = lru_cache(maxsize=256)(self._rename)
        self._history = History(self.links, self.record)
        self._walks: dict[str, Walk] = {}  # by fight, until the history changes
        self._load()

    # Reading the present.

    def _load(self) -> bool:
        """True if the history has grown, or is no longer the one that was read."""
        firsts = [n for n in segments.listed(self.folder) if not 0 < self._below <= n]
        self._old_chunks.cache_clear()  # a repair may have rewritten them
        self._old_record.cache_clear()
        self.is_gone = bool(self.segments) and not firsts
        if not firsts:
            return False
        seen = disk.stamp(file := self._path(firsts[-1]))
        segment = segments.split(content := segments.read(file))
        if segment.damaged:
            raise Damaged(file)
        head, *chunks = segment.chunks
        revision, read = self.revision, self._chunks.copy()
        is_the_same_file = firsts[-1:] == self.segments[-1:]
        goes_on = is_the_same_file and self.content and content.startswith(self.content)
        self.content = b""  # so that a failure is followed by a whole reading
        with segments.reading(file):
            if goes_on:
                self.segments = firsts
                self._apply(self._take(chunks[len(read) :]))
            else:
                self._restart(firsts, head, chunks)
        self.content, self._seen = content[: segment.size], seen
        if not goes_on and (is_the_same_file or self.revision <= revision):  # another history
            self._old_links.cache_clear()
            self._history = History(self.links, self.record)
        self._look_for_an_edit()
        return self.revision != revision or (is_the_same_file and chunks != read)

    def _restart(self, firsts: list[int], head: bytes, chunks: list[bytes]) -> None:
        """Read the newest segment from its snapshot on."""
        file = self._path(firsts[-1])
        segments.refuse_other_game(file, head, self._ruleset.name)
        snapshot = segments.snapshot_from(tables := segments.tables_of(head), self._ruleset)
        if snapshot.revision + 1 != firsts[-1]:
            raise Damaged(file)
        self.segments, self._chunks, self._links, self._records = firsts, [], [], {}
        self.revision, self.head, self.redo = snapshot.revision, snapshot.head, snapshot.redo
        self.message, self.latest = snapshot.message, Latest(snapshot.latest, snapshot.revision)
        self._format, is_old = snapshot.format, old_formats.is_old(tables)
        self._identities = old_formats.last_identities(snapshot.identities, chunks)
        fingerprint = None if is_old else snapshot.fingerprint
        self.versions.restart(snapshot.edit, fingerprint, snapshot.renames)
        self._renamed.cache_clear()
        self._old_formats.cache_clear()
        new, state = self._take(chunks), snapshot.state
        state = self._old_formats().state(state, tables["state"]) if is_old else state
        self._saved_state = State(self.state.dice).patched(state)
        self._apply(new)

    def _take(self, chunks: list[bytes]) -> list[Links]:
        """Add records to the newest segment's. Edits come first: old formats are read by them."""
        new = [old_formats.links_of(*each) for each in enumerate(chunks, self.revision + 1)]
        self._chunks += chunks
        self._links += new
        self.revision += len(new)
        for each in new:
            if each.kind == "edit" and (edit := self._saved_edit(each.revision)):
                self.versions.follow(edit)
        return new

    def _apply(self, new: list[Links]) -> None:
        for each in new:
            record = self._saved(each.revision)
            if not record or record.revision != each.revision:
                raise Damaged(self._path(self.segments[-1]))
            if isinstance(record, Change | Jump) and not isinstance(record, Substitute):
                self._saved_state = self._saved_state.patched(record.after)
            elif isinstance(record, SeatMessage):
                self.message = record.revision
            elif isinstance(record, Edit) and record.revision in self.versions.renames:
                self._saved_state = self._saved_state.renamed(Renaming([record.renames]))
            self.head, self.redo = record.head, record.redo
            self.latest.follow(each)
        self._walks.clear()

    def catch_up(self) -> bool:
        """Read what another terminal, or a checkout, has written. Cheap when there is nothing."""
        is_there = self.segments and not self.is_gone
        unchanged = is_there and disk.stamp(self._path(self.segments[-1])) == self._seen
        if unchanged and not (self._chunks and self._path(self.revision + 1).exists()):
            return False
        state = self.state
        changed = self._load() or self.state != state
        self.version += changed
        return changed

    def follow(self, campaign: Campaign) -> None:
        """Take in the campaign file as it now is."""
        self.versions.today = campaign
        if not self.segments:
            self.versions.start_from_today()
        self._look_for_an_edit()
        self.version += 1

    def _look_for_an_edit(self, intent: Intent | None = None) -> None:
        """Until it is saved, each terminal works out for itself how the file has changed."""
        versions, edit = self.versions, None
        if versions.today.fingerprint != versions.fingerprint:
            last = self._saved(self.head)
            played_on = last.edit if isinstance(last, Record) else 0
            edit = edit_of(versions, self._saved_state, self.revision + 1, played_on, intent)
        if edit or versions.unsaved:
            versions.set_unsaved(edit and replace(edit, head=self.head, redo=self.redo))
        self.state = self._saved_state.renamed(versions.since(self.revision))

    # Writing. Call these under the lock, after `catch_up`.

    @property
    def is_behind(self) -> bool:
        """Whether the save has yet to record the campaign file as it is."""
        return bool(self.versions.unsaved or (self.segments and not self.versions.is_stored))

    def save_edit(self, intent: Intent | None = None) -> None:
        if not self.is_behind:
            return
        self.begin()
        if intent:
            self._look_for_an_edit(intent)
        if edit := self.versions.unsaved:
            if not self.versions.saved():  # lost, so that later edits need a new start
                self.versions.store(self.versions.today)
            self.append(edit)

    def snapshot(self) -> Snapshot:
        """For a segment that begins after the last record."""
        versions, is_empty = self.versions, not self._chunks
        return Snapshot(
            segments.FORMAT,
            self._ruleset.name,
            self.revision,
            self.head,
            self.redo,
            self._saved_state.as_patch(),
            0 if is_empty else self.segments[-1],
            0 if is_empty else segments.digest(self._chunks),
            self._identities,
            self.message,
            self.latest.by_word,
            versions.last,
            versions.fingerprint,
            versions.renames,
        )

    def begin(self) -> None:
        """Start a segment, if the newest is full or of an older format, or there is none."""
        has_room = len(self._chunks) < segments.RECORDS_PER_SEGMENT
        if self.segments and has_room and self._format == segments.FORMAT:
            return
        if self._has_a_cut_write:
            self._write(b"")
        if not self.versions.is_stored:
            self.versions.store(self.versions.at(0))
        first, content = self.revision + 1, segments.encode(self.snapshot())
        disk.replace_file(self._path(first), content)
        self.segments = sorted({*self.segments, first})
        self._format, self._chunks, self._links, self._records = segments.FORMAT, [], [], {}
        self.content, self._seen = content, disk.stamp(self._path(first))

    def append(self, *new: BaseRecord) -> None:
        """With one sync for each segment that they reach."""
        while new:
            self.begin()
            room = segments.RECORDS_PER_SEGMENT - len(self._chunks)
            batch, new = new[:room], new[room:]
            self._write(content := b"".join(map(segments.encode, batch)))
            self._records |= {record.revision: record for record in batch}
            self._apply(self._take(segments.sound_chunks(content)))
            self._look_for_an_edit()
            self.version += 1

    @property
    def _has_a_cut_write(self) -> bool:
        return bool(self._seen and self._seen[1] > len(self.content))

    def _write(self, records: bytes) -> None:
        """After the last sound record. Whatever a cut write left there is first set aside."""
        file = self._path(self.segments[-1])
        if self._has_a_cut_write:
            (aside := segments.place_to_set_aside(self.folder)).mkdir()
            disk.replace_file(aside / file.name, file.read_bytes())
        records = records if self.content.endswith(b"\n") else b"\n" + records
        disk.append_at(file, len(self.content), records)
        self.content, self._seen = self.content + records, disk.stamp(file)

    # Reading the past.

    def record(self, revision: int) -> BaseRecord | None:
        """None for revision 0, and for one that a repair had to set aside."""
        if (edit := self.versions.unsaved) and revision == edit.revision:
            return edit
        renaming = self.versions.since(revision)
        return self._renamed(revision, renaming) if renaming else self._saved(revision)

    def get(self, revision: int, kind: type[R]) -> R | None:
        """The same, if it is of this kind."""
        return record if isinstance(record := self.record(revision), kind) else None

    def said(self, post: Post) -> dict[int, Said]:
        said = msgspec.json.decode(post.said or "{}", type=dict[int, Said])
        renaming = self.versions.since(post.revision)
        return {key: each.renamed(renaming) for key, each in said.items()} if renaming else said

    def _rename(self, revision: int, renaming: Renaming) -> BaseRecord | None:
        return record.renamed(renaming) if (record := self._saved(revision)) else None

    def _saved(self, revision: int) -> BaseRecord | None:
        """Under the names of its own time."""
        if not 0 < revision <= self.revision:
            return None
        if revision < (first := self.segments[-1]):
            return self._old_record(revision)
        if revision not in self._records:
            self._records[revision] = self._decode(first, self._chunks[revision - first])
        return self._records[revision]

    def _saved_edit(self, revision: int) -> Edit | None:
        return record if isinstance(record := self._saved(revision), Edit) else None

    def _decode(self, first: int, chunk: bytes) -> BaseRecord:
        with segments.reading(self._path(first)):
            if old_formats.is_old(tables := segments.tables_of(chunk)):
                return self._old_formats().record(tables)
            return segments.record_from(tables, self._ruleset)

    def _read_old_formats(self) -> OldFormats:
        return OldFormats(self._identities, self.versions.at(0))

    def _read_chunks(self, index: int) -> list[bytes]:
        """The records of an older segment. Index -1 is whatever should come before the first."""
        first, chunks = 0, list[bytes]()
        if index >= 0:
            first = self.segments[index]
            segment = segments.split(segments.read(self._path(first)), newest=False)
            if segment.damaged:
                raise Damaged(self._path(first))
            chunks = segment.chunks[1:]
        continuity.check(self.folder, first, chunks, self.segments[index + 1])
        return chunks

    def _read_record(self, revision: int) -> BaseRecord | None:
        index = bisect_right(self.segments, revision) - 1
        chunks, first = self._old_chunks(index), self.segments[index]
        is_there = 0 <= revision - first < len(chunks)
        return self._decode(first, chunks[revision - first]) if is_there else None

    def _read_links(self, index: int) -> dict[int, Links]:
        chunks = enumerate(self._old_chunks(index), self.segments[index])
        return {revision: old_formats.links_of(revision, chunk) for revision, chunk in chunks}

    def links(self, revision: int) -> Links | None:
        """None wherever nothing is saved."""
        if not 0 < revision <= self.revision:
            return None
        if revision >= self.segments[-1]:
            return self._links[revision - self.segments[-1]]
        return self._old_links(bisect_right(self.segments, revision) - 1).get(revision)

    def index(self, of: Links) -> tuple[frozenset[str], frozenset[str]]:
        """What a record changes and what it concerns, under today's keys."""
        is_stale = of.format < segments.FORMAT and self._old_formats().renaming
        if (is_stale or not of.concerns) and (record := self.record(of.revision)):
            index = record_index.index_of(record)
            return record_index.words(index["changes"]), record_index.words(index["concerns"])
        today = self.versions.since(of.revision) or str
        return record_index.words(of.changes, today), record_index.words(of.concerns, today)

    def commands(self, head: int | None = None, wanted: Wanted = None) -> Iterator[Standing]:
        """Those that stand, or stood at `head`, newest first."""
        if head is None:
            head = self.latest.of(wanted) if wanted else self.head
        return self._history.commands(head, wanted)

    def messages(self, wanted: Wanted = None) -> Iterator[Standing]:
        return self._history.messages(self.message, wanted)

    def read(self, found: Iterable[Standing]) -> Iterator[Record]:
        return filter(None, (self.get(each.revision, Record) for each in found))

    def _standing(self, wanted: Wanted, edits: bool) -> Iterator[Standing]:
        stacks: list[Iterable[Standing]] = [self.commands(wanted=wanted), self.messages(wanted)]
        if edits and (unsaved := self.versions.unsaved):
            stacks.append([Standing(unsaved.revision, unsaved.revision, None)])
        if edits:
            stacks.append(self._history.edits(self.versions.last))
        return merge(*stacks, key=attrgetter("place"), reverse=True)

    def history(self, wanted: Wanted = None, edits: bool = False) -> Iterator[Record]:
        """The moves that stand and the messages, newest first, read as they are reached."""
        return self.read(self._standing(wanted, edits))

    def history_of(self, fight: str, edits: bool = False) -> Iterator[Record]:
        """The same, of those that were played in one fight or reached into it."""
        wanted = frozenset([record_index.fight_word(fight)])
        # A fight in which all was struck out is no longer in the state.
        has_a_past = fight in self.state.fights or wanted <= self.latest.by_word.keys()
        for record in self.history(wanted, edits) if has_a_past else ():
            if record.reaches(fight):
                yield record
            if fight != MAIN and isinstance(record, Move) and fight in record.before.closed:
                return  # it was the first

    def before(self, record: Record) -> Iterator[Record]:
        """The commands that stand before one, newest first, and may have reached its fight."""
        if (fight := main_if_off_stage(record.fight_key)) not in self._walks:
            wanted = frozenset([record_index.fight_word(fight)])
            self._walks[fight] = Walk(self.commands(wanted=wanted))
        lowest = 0 if isinstance(record, Substitute) else record.revision
        return self.read(self._walks[fight].after(record.revision, lowest))

    def fight_before(self, record: Record) -> Fight:
        """A record's fight as it found it, if it changed that fight, or else as it is now."""
        state = self.state.turned_to(main_if_off_stage(record.fight_key))
        return (state.patched(record.before) if isinstance(record, Move) else state).fight

    def oldest_first(self) -> Iterator[Record]:
        """As `history` with its edits, from the first, with few segments in memory at a time."""
        usual, self._old_links = self._old_links, lru_cache(maxsize=8)(self._read_links)
        try:
            revisions = [each.revision for each in self._standing(None, edits=True)]
            yield from filter(None, (self.get(each, Record) for each in reversed(revisions)))
        finally:
            self._old_links = usual
