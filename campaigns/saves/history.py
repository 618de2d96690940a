"""Which commands stand, once undos and corrections are taken into account.

Commands form a chain, from `head` down through each `parent`. A correction is a link of that chain
too, and its splices put other records in the place of some that lie below it.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from campaigns.saves.record_index import GOING_BACK, MOVES, Links, words
from campaigns.saves.records import Amendment, BaseRecord

Wanted = frozenset[str] | None  # words of the records' index, or None for every record

_ANY_OTHER = "any other"


class Standing(NamedTuple):
    place: int  # the revision on the chain at which it stands
    revision: int
    links: Links | None  # None where a repair has left a gap


class History:
    """It remembers what it has passed over, so it must go if the history is replaced."""

    def __init__(
        self, links: Callable[[int], Links | None], record: Callable[[int], BaseRecord | None]
    ) -> None:
        self._links, self._record = links, record
        self._stops: dict[tuple[int, Wanted], int] = {}

    def commands(self, head: int, wanted: Wanted = None) -> Iterator[Standing]:
        """Those that stand at `head`, newest first."""
        spliced: dict[int, tuple[int, ...]] = {}
        place = head
        while place := self._next_stop(place, wanted, spliced):
            links = self._links(place)
            if not links:
                yield Standing(place, place, None)
            elif links.kind in MOVES:
                for revision in reversed(spliced.pop(place, (place,))):
                    own = links if revision == place else self._links(revision)
                    if not (own and wanted) or own.may_concern(wanted):
                        yield Standing(place, revision, own)
            elif links.kind == "amendment" and isinstance(record := self._record(place), Amendment):
                spliced |= {
                    old: tuple(chain.from_iterable(spliced.pop(each, (each,)) for each in new))
                    for old, new in record.splices
                }
            place = _below(links) if links else place - 1

    def _next_stop(self, start: int, wanted: Wanted, spliced: dict[int, tuple[int, ...]]) -> int:
        """The first place from `start` down that is wanted, spliced or a correction, or else 0."""
        if not wanted:
            return start
        place = start
        while place and (place, wanted) not in self._stops:
            links = self._links(place)
            if not links or links.kind == "amendment" or links.may_concern(wanted):
                break
            place = _below(links)
        if place != start:
            self._stops[start, wanted] = self._stops.get((place, wanted), place)
        place = self._stops.get((place, wanted), place)
        return max([place, *(each for each in spliced if each <= start)])

    def messages(self, last: int, wanted: Wanted = None) -> Iterator[Standing]:
        """Seats' messages, newest first. They form a chain of their own, which nothing undoes."""
        while links := self._links(last):
            if not wanted or links.may_concern(wanted):
                yield Standing(last, last, links)
            last = links.parent

    def edits(self, last: int) -> Iterator[Standing]:
        """The same for edits. The last may be old, so none is read until the one after is asked."""
        while last:
            yield Standing(last, last, None)
            last = links.parent if (links := self._links(last)) else 0


def _below(links: Links) -> int:
    if links.kind in MOVES:
        return links.parent
    return links.target if links.kind == "amendment" else links.head


class Latest:
    """For each fight and seat, a revision since which nothing has concerned it or changed its past.

    A search for one of them can start there, however much has been played since.
    """

    def __init__(self, saved: Mapping[str, int], revision: int) -> None:
        self.by_word = dict(saved or {_ANY_OTHER: revision})

    def of(self, wanted: frozenset[str]) -> int:
        return max(self.by_word.get(word, self.by_word[_ANY_OTHER]) for word in wanted)

    def follow(self, record: Links) -> None:
        revision = record.revision
        if not record.concerns:
            self.by_word = {_ANY_OTHER: revision}
        elif record.kind in GOING_BACK:
            self.by_word |= {
                word: revision for word, n in self.by_word.items() if n >= record.since
            }
        self.by_word |= {word: revision for word in words(record.concerns) if " " in word}


class Walk:
    """Commands that are read once, newest first, and can be read again from any of them."""

    def __init__(self, commands: Iterator[Standing]) -> None:
        self._unread = commands
        self._read: list[Standing] = []
        self._index: dict[int, int] = {}  # by revision

    def _read_one(self) -> bool:
        if each := next(self._unread, None):
            self._index[each.revision] = len(self._read)
            self._read.append(Standing(each.place, each.revision, None))  # links would add up
        return bool(each)

    def after(self, revision: int, lowest: int) -> Iterator[Standing]:
        """Those older than one, or none if it does not stand at the place `lowest` or above."""
        while revision not in self._index:
            if (self._read and self._read[-1].place < lowest) or not self._read_one():
                return
        index = self._index[revision] + 1
        while index < len(self._read) or self._read_one():
            yield self._read[index]
            index += 1
