"""Mending a damaged save: keep what is sound, and set the rest aside untouched."""

import shutil
from dataclasses import dataclass, field
from itertools import count, pairwise
from pathlib import Path

from msgspec.structs import replace

from campaigns import disk
from campaigns.errors import Damaged, Problem
from campaigns.file import source
from campaigns.saves import chain, records
from campaigns.saves.journal import shapes
from campaigns.saves.records import Record, Snapshot
from engine.dice.throwing import Dice
from engine.model.state import State
from engine.play.campaign import RuleSet


@dataclass
class Repairs:
    set_aside: list[Path] = field(default_factory=list)
    kept: int = 0  # records


def problems(folder: Path) -> list[Problem]:
    """The damage in every segment, where opening reads only the newest."""
    found: list[Problem] = []
    firsts = records.list_segments(folder)
    before: tuple[int, list[bytes]] | None = (0, [])
    for first in firsts:
        file = folder / records.segment_name(first)
        segment = records.split(records.read(file), first == firsts[-1])
        try:
            if segment.damaged:
                raise Damaged(file)
            if before:
                chain.check(folder, *before, first)
        except Damaged as error:
            found += error.problems
        before = None if segment.damaged else (first, segment.chunks[1:])
    return found


def repair(campaign_file: Path) -> Repairs:
    ruleset = source.load(campaign_file).campaign.ruleset
    folder, repairs = source.play_folder(campaign_file), Repairs()
    if not folder.is_dir():
        return repairs
    with disk.writing(folder):
        files = {
            first: folder / records.segment_name(first) for first in records.list_segments(folder)
        }
        for file in files.values():
            records.read(file)  # a newer or unreadable file stops this before anything changes
        aside = next(path for n in count(1) if not (path := folder / f"set-aside-{n}").exists())
        reached: Snapshot | None = None
        newest = max(files, default=0)
        for first, file in files.items():
            content = records.read(file)
            snapshot, sound = _sound_records(file, content, first, reached, ruleset)
            whole = records.split(content, first == newest)
            if whole.damaged or not snapshot or len(whole.chunks) != 1 + len(sound):
                aside.mkdir(exist_ok=True)
                repairs.set_aside.append(Path(shutil.copy2(file, aside)))
                if snapshot:
                    kept = b"".join(map(records.encode, sound))
                    disk.replace_file(file, records.encode(snapshot) + kept)
                else:
                    file.unlink()
            if snapshot:
                reached = _after(snapshot, sound)
                repairs.kept += len(sound)
        _cut_broken_links(folder, ruleset, aside, repairs)
    return repairs


def _cut_broken_links(folder: Path, ruleset: RuleSet, aside: Path, repairs: Repairs) -> None:
    """Set aside any segment from another history than the newest, leaving a gap."""
    firsts = records.list_segments(folder)
    for first, following in pairwise([0, *firsts]):
        older, file = (folder / records.segment_name(each) for each in (first, following))
        chunks = records.sound_chunks(records.read(older))[1:] if first else []
        try:
            chain.check(folder, first, chunks, following)
        except Damaged:
            aside.mkdir(exist_ok=True)
            if chain.link_of(file)[0] == first and not (aside / older.name).exists():
                repairs.set_aside.append(older.rename(aside / older.name))
                repairs.kept -= len(chunks)
            elif not repairs.set_aside:
                repairs.set_aside.append(Path(shutil.copy2(file, aside)))
            head, *rest = records.sound_chunks(records.read(file))
            snapshot = replace(records.decode(file, head, shapes(ruleset)[0]), previous=0, digest=0)
            disk.replace_file(
                file, records.encode(snapshot) + b"".join(map(records.checksummed, rest))
            )


def _sound_records(
    file: Path, content: bytes, first: int, reached: Snapshot | None, ruleset: RuleSet
) -> tuple[Snapshot | None, list[Record]]:
    """A segment's snapshot, rebuilt if need be, and its records up to the first that is lost."""
    snapshot_shape, record_shape = shapes(ruleset)
    snapshot, by_revision = None, {}
    for chunk in records.sound_chunks(content):
        try:
            if chunk.lstrip().startswith(b"[record."):
                record = records.decode(file, chunk, record_shape)
                by_revision[record.revision] = record
            else:
                records.refuse_other_game(file, chunk, ruleset.name)
                snapshot = records.decode(file, chunk, snapshot_shape)
        except Damaged:
            continue
    blank = Snapshot(records.FORMAT, ruleset.name, 0, 0, 0, State(Dice(0)).as_patch())
    starts = (s for s in (snapshot, reached, blank) if s and s.revision + 1 == first)
    if not (snapshot := next(starts, None)):
        return None, []
    sound: list[Record] = []
    while following := by_revision.get(first + len(sound)):
        sound.append(following)
    return snapshot, sound


def _after(snapshot: Snapshot, sound: list[Record]) -> Snapshot:
    state = State(Dice(0)).patched(snapshot.state)
    for record in sound:
        state = record.applied_to(state)
    last = sound[-1] if sound else snapshot
    listed = (record.identities for record in reversed(sound) if record.identities is not None)
    messages = (record.revision for record in reversed(sound) if record.kind == "message")
    return Snapshot(
        records.FORMAT,
        snapshot.ruleset,
        last.revision,
        last.head,
        last.redo,
        state.as_patch(),
        identities=next(listed, snapshot.identities),
        message=next(messages, snapshot.message),
    )
