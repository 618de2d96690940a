"""Mending a damaged save: keep what is sound, and set the rest aside untouched."""

import shutil
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from campaigns import disk
from campaigns.errors import Damaged
from campaigns.file import source
from campaigns.saves import records
from campaigns.saves.journal import shapes
from campaigns.saves.records import Record, Snapshot
from engine.dice.throwing import Dice
from engine.model.campaign import RuleSet
from engine.model.state import State


@dataclass
class Repairs:
    set_aside: list[Path] = field(default_factory=list)
    kept: int = 0  # records


def damaged_files(folder: Path) -> list[Path]:
    """Opening reads only the newest segment; this goes through them all."""
    files = [folder / records.segment_name(first) for first in records.list_segments(folder)]
    return [file for file in files if records.split(records.read(file), file == files[-1]).damaged]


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
        reached: Snapshot[Any] | None = None
        newest = max(files, default=0)
        for first, file in files.items():
            content = records.read(file)
            snapshot, sound = _salvage(file, content, first, reached, ruleset)
            whole = records.split(content, first == newest)
            if whole.damaged or not snapshot or len(whole.chunks) != 1 + len(sound):
                aside.mkdir(exist_ok=True)
                repairs.set_aside.append(Path(shutil.copy2(file, aside)))
                if snapshot:
                    disk.replace_file(
                        file, records.encode(snapshot) + b"".join(map(records.encode, sound))
                    )
                else:
                    file.unlink()
            if snapshot:
                reached = _after(snapshot, sound)
                repairs.kept += len(sound)
    return repairs


def _salvage(
    file: Path, content: bytes, first: int, reached: Snapshot[Any] | None, ruleset: RuleSet
) -> tuple[Snapshot[Any] | None, list[Record[Any]]]:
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
    sound: list[Record[Any]] = []
    while following := by_revision.get(first + len(sound)):
        sound.append(following)
    return snapshot, sound


def _after(snapshot: Snapshot[Any], sound: list[Record[Any]]) -> Snapshot[Any]:
    state = State(Dice(0)).patched(snapshot.state)
    for record in sound:
        state = state.patched(record.after)
    last = sound[-1] if sound else snapshot
    return Snapshot(
        records.FORMAT, snapshot.ruleset, last.revision, last.head, last.redo, state.as_patch()
    )
