"""Improvised characters go with their scene, so only its records still know their secrets."""

from bisect import bisect_right
from collections.abc import Container, Iterator
from itertools import chain, pairwise
from operator import neg

from campaigns.saves.journal import Journal
from campaigns.saves.records import Role
from engine.model.events import Ended


class PastScenes:
    """The scenes of one fight that are over. Each is read whole before any of it is told."""

    def __init__(self, journal: Journal, fight: str, sheets: Container[str]) -> None:
        own = (record for record in journal.history_of(fight) if record.is_of(fight))
        self._unread, self._sheets = pairwise(chain(own, [None])), sheets
        self._reached = journal.revision + 1  # the oldest revision read
        self._ends: list[int] = []  # of each scene, newest first
        self._roles: list[dict[str, Role]] = []  # the last of those who went with each

    def read_back_to(self, revision: int) -> bool:
        """True if that has brought another scene to light."""
        known = len(self._roles)
        for record, before in self._unread if revision < self._reached else ():
            assert record
            self._reached = record.revision
            if record.has(Ended):
                self._ends.append(record.revision)
                self._roles.append({})
            for key, role in record.cast.items() if self._roles else ():
                if key not in self._sheets:
                    self._roles[-1].setdefault(key, role)
            if record.revision <= revision and not (
                self._roles and before and not before.has(Ended)
            ):
                break
        return len(self._roles) > known

    def roles(self) -> Iterator[Role]:
        return (role for final in self._roles for role in final.values())

    def final_roles(self, revision: int) -> dict[str, Role] | None:
        """The last roles in the scene of this revision, unless that is still going on."""
        later = bisect_right(self._ends, -revision, key=neg)  # scenes that ended at or after it
        return self._roles[later - 1] if later else None
