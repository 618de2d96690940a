"""Formats 1 to 4, read as format 5. No other module knows how they differ.

Their moves count as played on the campaign as Fursa first found it afterwards (T23), which also
says who is who, who had fallen, and what each count was spent on.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

import msgspec
from msgspec.structs import replace

from campaigns.saves import segments
from campaigns.saves.new_record import with_phantasms
from campaigns.saves.record_index import Links, of_chunk
from campaigns.saves.records import BaseRecord, Change, Identity, Jump, Record
from campaigns.saves.segments import Tables
from engine.dice.throwing import Dice
from engine.model.events import Acted
from engine.model.renames import Renames, Renaming
from engine.model.state import MAIN, CharacterState, Patch, State
from engine.names import fold
from engine.play.campaign import Campaign
from engine.play.scene import Scene


def is_old(tables: Tables) -> bool:
    """Of a record or a snapshot. Only snapshots used to give their format."""
    return int(tables.get("format", 0)) < 5


def links_of(revision: int, chunk: bytes) -> Links:
    """Format 3 copied every move after a correction as a `replay`."""
    links = of_chunk(revision, chunk)
    return links._replace(kind="command") if links.kind == "replay" else links


def last_identities(known: tuple[Identity, ...], chunks: Sequence[bytes]) -> tuple[Identity, ...]:
    """A record listed them all when one had changed."""
    records = (segments.tables_of(each) for each in reversed(chunks) if b"identities" in each)
    listed = next((each["identities"] for each in records if "identities" in each), None)
    return known if listed is None else msgspec.convert(listed, tuple[Identity, ...])


class OldFormats:
    def __init__(self, identities: Sequence[Identity], campaign: Campaign) -> None:
        self._campaign = campaign
        self._scene: Scene = Scene(campaign, State(Dice(0)))
        people = _keys_today(identities, campaign)
        self.renaming = Renaming([Renames(people)] if people else [])

    def record(self, tables: Tables) -> BaseRecord:
        tables = self._with_witnesses(tables)
        if tables["kind"] == "replay":
            tables["kind"] = "command"
        elif tables["kind"] == "amendment" and tables["line"] == "undo":
            tables.setdefault("undoes", [tables["corrects"]])
        elif tables["kind"] == "command" and _is_a_post(tables):
            begun = [
                self._with_witnesses(each) | {"kind": "record"}
                for each in tables.get("open_actions", ())
            ]
            tables |= {"kind": "post", "open_actions": begun}
        record = segments.record_from(tables, self._campaign.ruleset)
        record = record.renamed(self.renaming) if self.renaming else record
        if isinstance(record, Record) and record.has(Acted):
            events = with_phantasms(record.events, self._campaign.sheets.get)
            record = replace(record, events=events)
        for name in ("after", "before") if isinstance(record, Change | Jump) else ():
            if "marks" in tables.get(name, ()):
                patch = self._filled(getattr(record, name), tables[name])
                record = replace(record, **{name: patch})
        return record

    def _with_witnesses(self, tables: Tables) -> Tables:
        """Every seat saw `main`, and knew the sheets of each side on which it had someone."""
        teams = tables.get("teams") or self._campaign.sides_of_seats  # none before format 3

        def known(role: Tables) -> Tables:
            sides = {role.get("team"), role.get("former_team")}
            seats = {fold(role.get(key, "")) for key in ("seat", "former_seat")} - {""}
            seats.update(seat for seat, own in teams.items() if not sides.isdisjoint(own))
            return role | {"known_by": sorted(seats)}

        cast = {key: known(role) for key, role in tables.get("cast", {}).items()}
        has_seats = any("team" in role for role in cast.values())
        return tables | {"cast": cast, "public": [MAIN]} | ({"teams": teams} if has_seats else {})

    def state(self, patch: Patch, tables: Tables) -> Patch:
        return self._filled(patch.renamed(self.renaming), tables)

    def _filled(self, patch: Patch, tables: Tables) -> Patch:
        marks = tables.get("marks", {})
        listed = {self.renaming(key): each.get("listed", {}) for key, each in marks.items()}
        states = {k: self._state(k, each, listed[k]) for k, each in patch.characters.items()}
        return replace(patch, characters=states)

    def _state(self, key: str, state: CharacterState, listed: Tables) -> CharacterState:
        """A status followed from the sheet, and a count from its place among those `listed`."""
        campaign = self._campaign
        if not (sheet := campaign.sheets.get(key) or self._scene.improvised(state.origin)):
            return state
        status = campaign.ruleset.character(self._scene, key, sheet, state).status_by_losses
        counts = {}
        for field, now in sheet.counted().items() if listed else ():
            renamed = _in_their_place(listed.get(field, ()), list(now))
            counts[field] = {renamed.get(k, k): n for k, n in getattr(state, field).items()}
        return replace(state, status=status, **counts)


def _is_a_post(tables: Tables) -> bool:
    return any(each["type"] == "posted" for each in tables.get("events", ()))


def _in_their_place(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    gone, come = [key for key in old if key not in new], [key for key in new if key not in old]
    pairs = zip(gone, come, strict=True) if len(gone) == len(come) else zip(old, new, strict=False)
    return {was: now for was, now in pairs if was in gone and now in come}


def _keys_today(saved: Sequence[Identity], campaign: Campaign) -> dict[str, str]:
    """People were saved under their first key, and a newcomer who took it under one with a `#`."""
    owned = {key for identity in saved for key in identity.keys}

    def free(key: str) -> str:
        return next(each for n in count() if (each := key + "#" * n) not in owned)

    today, taken = dict[str, str](), set[str]()
    for identity in list(_matched(saved, campaign, owned, free)):
        name = identity.names[-1]
        name = free(name + "#") if name in taken else name  # they are gone, and the name taken
        today |= dict.fromkeys(identity.keys, name)
        taken.add(name)
    return today | {free(key): key for key in sorted(owned - taken)}


def _matched(
    saved: Sequence[Identity], campaign: Campaign, owned: set[str], free: Callable[[str], str]
) -> Iterator[Identity]:
    """The identities, each given to the sheet that best matches its names."""
    names = {key: (*map(fold, sheet.was), key) for key, sheet in campaign.sheets.items()}
    claims: tuple[Callable[[Identity, tuple[str, ...]], bool], ...] = (
        lambda identity, own: identity.names[-1] == own[-1],
        lambda identity, own: identity.names[-1] in own,
        lambda identity, own: not set(identity.names).isdisjoint(own),
    )
    left, found = list(saved), dict[str, Identity]()
    for holds in claims:
        for key, own in names.items() if left else ():
            if key not in found and (match := next((i for i in left if holds(i, own)), None)):
                found[key] = match
                left.remove(match)
    for key, own in names.items():
        known = found[key].keys if key in found else ()
        keys = (*known, *(name for name in dict.fromkeys(own) if name not in owned))
        if (keys := keys or (free(key),)) != (key,) or key in found:
            owned.update(keys)
            yield Identity(keys, (key,))
    yield from left
