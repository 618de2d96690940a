"""Mending a damaged save: keep what is sound, and set the rest aside untouched."""

import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, pairwise, takewhile
from pathlib import Path

from msgspec.structs import replace

from campaigns import disk
from campaigns.errors import Damaged, Problem
from campaigns.file import source
from campaigns.saves import continuity, segments
from campaigns.saves.journal import Journal
from engine.play.campaign import Campaign


@dataclass
class Repairs:
    set_aside: list[Path] = field(default_factory=list)
    kept: int = 0  # records


def problems(folder: Path) -> list[Problem]:
    """The damage in every segment, where opening reads only the newest."""
    found: list[Problem] = []
    firsts = segments.listed(folder)
    before: tuple[int, list[bytes]] | None = (0, [])
    for first in firsts:
        file = folder / segments.name(first)
        segment = segments.split(segments.read(file), first == firsts[-1])
        try:
            if segment.damaged:
                raise Damaged(file)
            if before:
                continuity.check(folder, *before, first)
        except Damaged as error:
            found += error.problems
        before = None if segment.damaged else (first, segment.chunks[1:])
    return found


def repair(campaign_file: Path) -> Repairs:
    campaign = source.load(campaign_file).campaign
    folder, repairs = source.play_folder(campaign_file), Repairs()
    if not folder.is_dir():
        return repairs
    with disk.writing(folder):
        files = {first: folder / segments.name(first) for first in segments.listed(folder)}
        for file in files.values():
            segments.read(file)  # a newer or unreadable file stops this before anything changes
        aside, newest = segments.place_to_set_aside(folder), max(files, default=0)
        for first, file in files.items():
            head, sound = _sound_chunks(file, first, campaign)
            whole = segments.split(segments.read(file), first == newest)
            if whole.damaged or whole.chunks != [head, *sound]:
                aside.mkdir(exist_ok=True)
                repairs.set_aside.append(Path(shutil.copy2(file, aside)))
                start = segments.checksummed(head) if head else _rebuilt(folder, first, campaign)
                if start:
                    disk.replace_file(file, start + b"".join(map(segments.checksummed, sound)))
                else:
                    file.unlink()
            repairs.kept += len(sound) if file.exists() else 0
        _cut_broken_links(folder, aside, repairs)
    return repairs


def _cut_broken_links(folder: Path, aside: Path, repairs: Repairs) -> None:
    """Set aside any segment from another history than the newest, leaving a gap."""
    firsts = segments.listed(folder)
    for first, following in pairwise([0, *firsts]):
        older, file = (folder / segments.name(each) for each in (first, following))
        chunks = segments.sound_chunks(segments.read(older))[1:] if first else []
        try:
            continuity.check(folder, first, chunks, following)
        except Damaged:
            aside.mkdir(exist_ok=True)
            if continuity.link_of(file)[0] == first and not (aside / older.name).exists():
                repairs.set_aside.append(older.rename(aside / older.name))
                repairs.kept -= len(chunks)
            elif not repairs.set_aside:
                repairs.set_aside.append(Path(shutil.copy2(file, aside)))
            head, *rest = segments.sound_chunks(segments.read(file))
            unlinked = [continuity.unlinked(head), *rest]
            disk.replace_file(file, b"".join(map(segments.checksummed, unlinked)))


def _sound_chunks(file: Path, first: int, campaign: Campaign) -> tuple[bytes, list[bytes]]:
    """A segment's snapshot if it is sound, and its records up to the first that is lost."""
    head, by_revision = b"", {}
    for chunk in segments.sound_chunks(segments.read(file)):
        with suppress(ValueError, KeyError):
            revision = segments.tables_of(chunk)["revision"]
            if chunk.lstrip().startswith(b"[record."):
                by_revision[revision] = chunk
            else:
                segments.refuse_other_game(file, chunk, campaign.ruleset.name)
                head = chunk if revision + 1 == first else b""
    return head, list(takewhile(bool, (by_revision.get(n, b"") for n in count(first))))


def _rebuilt(folder: Path, first: int, campaign: Campaign) -> bytes:
    """A lost snapshot, from the segments before, or nothing if they do not lead up to it."""
    before = Journal(folder, campaign, 0, below=first)
    if before.revision + 1 != first:
        return b""
    if not before.versions.is_stored:
        before.versions.store(campaign)
    return segments.encode(replace(before.snapshot(), previous=0, digest=0))
