"""The campaign as each edit left it, and what has been renamed since (T23).

The save holds the whole campaign once, in a file of its own. Each edit then holds the entries that
it changed, before and after, so any version can be rebuilt from today's or from that copy.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
import rtoml
from msgspec import structs

from campaigns import disk
from campaigns.errors import CannotOpen
from campaigns.saves.records import Edit, Entry
from engine.model.abilities import NamedCondition
from engine.model.renames import Renames, Renaming
from engine.model.sheets import Encounter
from engine.names import fold
from engine.play.campaign import Campaign

_LISTS = {"character": "sheets", "encounter": "encounters", "condition": "conditions"}
_SECRETS = ("hidden", "alias", "player", "side")  # with its seat, these say who knows a sheet


def _rules(campaign: Campaign) -> Entry:
    return Entry("rules", 0, msgspec.to_builtins({"title": campaign.title, **campaign.house_rules}))


def entries_changed(one: Campaign, other: Campaign) -> Iterator[Entry]:
    """Those of the first that the other lacks, or has otherwise or in another order."""
    if (one.title, one.rules) != (other.title, other.rules):
        yield _rules(one)
    for table in _LISTS:
        own, theirs = one.entries(table), other.entries(table)
        same = {key for key, each in own.items() if theirs.get(key) == each}
        orders = (filter(same.__contains__, each) for each in (own, theirs))
        unmoved = {key for key, there in zip(*orders, strict=True) if key == there}
        for place, (key, each) in enumerate(own.items()):
            if key not in unmoved:
                yield Entry(table, place, msgspec.to_builtins(each))


def read_entry(entry: Entry, campaign: Campaign) -> Any:
    """A sheet, an encounter, a condition or the house rules."""
    ruleset = campaign.ruleset
    shapes = {"character": ruleset.sheet, "encounter": Encounter, "condition": NamedCondition}
    return msgspec.convert(entry.values, shapes.get(entry.table, ruleset.rules))


def _exchanged(campaign: Campaign, old: Iterable[Entry], new: Iterable[Entry]) -> Campaign:
    gone = {(each.table, fold(each.values.get("name", ""))) for each in old}
    lists = {
        table: [pair for pair in campaign.entries(table).items() if (table, pair[0]) not in gone]
        for table in _LISTS
    }
    changes: dict[str, Any] = {}
    for entry in new:
        read = read_entry(entry, campaign)
        if entry.table == "rules":
            changes = {"title": entry.values["title"], "rules": read}
        else:
            lists[entry.table].insert(entry.place, (fold(read.name), read))
    changes |= {field: dict(lists[table]) for table, field in _LISTS.items()}
    return replace(campaign, **changes)


def _emptied(campaign: Campaign) -> Campaign:
    return replace(campaign, sheets={}, encounters={}, conditions={})


class Versions:
    def __init__(self, folder: Path, today: Campaign, read: Callable[[int], Edit | None]) -> None:
        self._folder, self._read = folder, read
        self.today = self._first_seen = today
        self.unsaved: Edit | None = None  # how today's file differs from the last one saved
        self._since = lru_cache(maxsize=None)(self._last_renames)
        self.restart(0, None, {})

    def restart(self, edit: int, fingerprint: int | None, renames: Mapping[int, Renames]) -> None:
        """With no fingerprint, play counts as played on the campaign as it was first found."""
        self.last, self.renames = edit, dict(renames)
        self.fingerprint = self._first_seen.fingerprint if fingerprint is None else fingerprint
        self.is_stored = fingerprint is not None
        self._built: dict[int, Campaign] = {}  # by edit
        self.set_unsaved(None)

    def start_from_today(self) -> None:
        self._first_seen = self.today
        self.restart(0, None, {})

    def follow(self, edit: Edit) -> None:
        self.last, self.fingerprint = edit.revision, edit.fingerprint
        if edit.renames != Renames():
            self.renames[edit.revision] = edit.renames
        self.set_unsaved(None)

    def set_unsaved(self, edit: Edit | None) -> None:
        self.unsaved = edit
        self._steps = list(self.renames.items())
        if edit and edit.renames != Renames():
            self._steps.append((edit.revision, edit.renames))
        self._since.cache_clear()

    # Names.

    def since(self, revision: int, saved_only: bool = False) -> Renaming:
        """From the names of a record, or of the campaign as an edit left it, to today's."""
        if saved_only:
            return Renaming([each for n, each in self.renames.items() if n > revision])
        return self._since(sum(n > revision for n, _each in self._steps) if self._steps else 0)

    def _last_renames(self, count: int) -> Renaming:
        return Renaming([each for _n, each in self._steps[len(self._steps) - count :]])

    def former_seats(self, seat: str) -> set[str]:
        """The keys under which a seat may stand in the records, its own included."""
        keys = {fold(seat)}
        for _revision, each in reversed(self._steps):
            keys |= {fold(old) for old, new in each.seats.items() if fold(new) in keys}
        return keys

    # Campaigns.

    @property
    def current(self) -> int:
        """The edit that left today's campaign."""
        return self.unsaved.revision if self.unsaved else self.last

    def saved(self) -> Campaign | None:
        """As the last saved edit left it, unless the save has lost what that would take."""
        for known in (self.today, self._first_seen):
            if known.fingerprint == self.fingerprint:
                self._built[self.last] = known
        if self.last not in self._built and (rebuilt := self._from_a_copy()):
            self._built[self.last] = rebuilt
        return self._built.get(self.last)

    def at(self, revision: int) -> Campaign:
        """As an edit left it, or for 0 as it was first found. Past a gap, the oldest known."""
        if revision >= self.last:
            return (self.saved() if revision == self.last else None) or self.today
        if revision not in self._built:
            start = min((n for n in self._built if n > revision), default=self.last)
            campaign = self._built.get(start) or self.saved() or self.today
            for edit in self._edits(start):
                if edit.revision <= revision:
                    break
                campaign = self._built[edit.parent] = _exchanged(campaign, edit.new, edit.old)
            self._built[revision] = campaign
        return self._built[revision]

    def at_with_secrets_of(self, revision: int, earlier: int) -> Campaign:
        """As one edit left it, but with what an earlier one kept from the players (T18)."""
        campaign = self.at(revision)
        if earlier >= revision:
            return campaign
        since, back = self.since(earlier), self.since(revision).reversed()
        sheets = dict(campaign.sheets)
        for key, then in self.at(earlier).sheets.items():
            if now := sheets.get(key := back(since(key))):
                own = {field: getattr(then, field) for field in _SECRETS}
                sheets[key] = structs.replace(now, seat=back.seat(since.seat(then.seat)), **own)
        return replace(campaign, sheets=sheets)

    def former_name(self, key: str, revision: int) -> str:
        """That of a character with this key whom an edit, up to this one, changed or deleted."""
        old = (each for edit in self._edits(revision) for each in edit.old)
        names = (str(each.values["name"]) for each in old if each.table == "character")
        return next((name for name in names if fold(name) == key), "")

    def _edits(self, revision: int) -> Iterator[Edit]:
        with suppress(CannotOpen):
            while revision and (edit := self._read(revision)):
                yield edit
                revision = edit.parent

    def _file(self, fingerprint: int) -> Path:
        return self._folder / f"campaign-{fingerprint:08x}.toml"

    def _from_a_copy(self) -> Campaign | None:
        later, fingerprint, edits = list[Edit](), self.fingerprint, self._edits(self.last)
        while not (campaign := self._read_copy(fingerprint)):
            if not ((edit := next(edits, None)) and (edit.old or edit.new)):
                return None
            later.append(edit)
            fingerprint = edit.was
        for edit in reversed(later):
            campaign = _exchanged(campaign, edit.old, edit.new)
        return campaign

    def _read_copy(self, fingerprint: int) -> Campaign | None:
        try:
            entries = msgspec.convert(rtoml.load(self._file(fingerprint))["entry"], list[Entry])
            return _exchanged(_emptied(self.today), (), entries)
        except (OSError, ValueError, KeyError):
            return None

    def store(self, campaign: Campaign) -> None:
        """Write a whole copy, from which later edits can go on."""
        entries = [_rules(campaign), *entries_changed(campaign, _emptied(campaign))]
        text = rtoml.dumps({"entry": msgspec.to_builtins(entries)})
        disk.replace_file(self._file(campaign.fingerprint), text.encode())
        self.is_stored = True
