"""What can be known of a record from its first lines, which is far quicker than decoding it.

Two of those lines are an index. `changes` lists the parts of the state that the record replaces,
and `concerns` the characters, fights and seats to which it may matter.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from sys import intern
from typing import NamedTuple
from urllib.parse import quote, unquote

from campaigns.file.keep_command import kept
from campaigns.saves.records import BaseRecord, Change, Edit, Jump, Record
from engine.model import events as e
from engine.model.events import of_kind
from engine.model.state import MAIN, fight_part, main_if_off_stage
from engine.names import fold
from engine.play.arguments import GROUPS

# Each holds a space, which no character's key does.
EVERY_SEAT, EVERYONE, A_POST, A_KEEP = "every seat", "every one", "a post", "a keep"
AN_ANNOUNCEMENT = "an announcement"

_FIELD = re.compile(
    rb'\n(format|kind|head|parent|target|since|fight|also_in|changes|concerns) = "?([^"\r\n]+)'
)
MOVES = ("command", "post")  # the kinds that stand where they are on the chain
GOING_BACK = ("undo", "redo", "amendment")


class Links(NamedTuple):
    revision: int
    format: int
    kind: str
    head: int
    parent: int
    target: int
    since: int
    fight_key: str
    reaches_others: bool
    changes: str
    concerns: str  # empty in a record that has no index

    @property
    def first_played(self) -> int:
        return (self.kind in (*MOVES, "substitute") and self.target) or self.revision

    def may_concern(self, wanted: frozenset[str]) -> bool:
        """Whether any of these words is in `concerns`, or might be if there were an index."""
        if self.concerns:
            return not wanted.isdisjoint(words(self.concerns))
        is_a_fight = all(word.startswith(fight_part("")) for word in wanted)
        return self.reaches_others or not is_a_fight or fight_word(self.fight_key) in wanted


def of_chunk(revision: int, chunk: bytes) -> Links:
    start = chunk.index(b"]")
    found = dict(_FIELD.findall(chunk, start, chunk.find(b"\n[", start) % (len(chunk) + 1)))

    def text(key: bytes) -> str:
        return intern(found.get(key, b"").decode())  # thousands of records share each

    return Links(
        revision,
        int(found.get(b"format", 0)),
        text(b"kind"),
        int(found.get(b"head", 0)),
        int(found.get(b"parent", 0)),
        int(found.get(b"target", 0)),
        int(found.get(b"since", 0)),
        text(b"fight") or MAIN,
        b"also_in" in found,
        text(b"changes"),
        text(b"concerns"),
    )


def fight_word(fight: str) -> str:
    return fight_part(main_if_off_stage(fight))


def seat_word(seat: str) -> str:
    return f"seat {seat}"


def index_of(record: BaseRecord) -> dict[str, str]:
    if isinstance(record, Edit):
        return {"concerns": "an edit"}
    changes = record.after.parts() if isinstance(record, Change | Jump) else ()
    told = record if isinstance(record, Record) else Record(fight_key=record.fight_key)
    return {"changes": _line(changes), "concerns": _line(_concerns(told))}


def _concerns(record: Record) -> Iterator[str]:
    yield from record.cast
    yield from map(fight_word, (record.fight_key, *record.also_in))
    if record.public or not record.teams:
        yield EVERY_SEAT
    teams = {fold(side) for each in of_kind(e.Allied, record.events) for side in each.sides}
    seats = {seat for seat, own in record.teams.items() if not teams.isdisjoint(own)}
    seats.update(*record.witnesses.values(), *(role.known_by for role in record.cast.values()))
    for event in record.events:
        match event:
            case e.Dawned() | e.Unmasked(to="") | e.Won():
                yield EVERY_SEAT
            case e.Told():
                seats |= {fold(event.to), fold(event.sender)}
            case e.Unmasked():
                seats.add(fold(event.to))
            case e.Posted():
                seats.add(fold(event.to))
                yield A_POST
    yield from (seat_word(seat) for seat in seats if seat)
    if record.announces:
        yield from (AN_ANNOUNCEMENT, EVERY_SEAT)
    if kept(record.events):
        yield A_KEEP
    ends_main = record.fight_key == MAIN and record.has(e.Ended)  # and the scene off stage
    names_a_group = any(map(GROUPS.find, re.split("[ ,=]", record.line)))
    if ends_main or names_a_group or record.has(e.Dawned) or record.has(e.Won):
        yield EVERYONE  # whoever it left out, a correction may bring in


def _line(each: Iterable[str]) -> str:
    """Percent-encoded, so that TOML has nothing to escape."""
    return ",".join(sorted({quote(word, safe=" ") for word in each}))


@lru_cache(maxsize=4096)
def words(line: str, today: Callable[[str], str] = str) -> frozenset[str]:
    """`today` gives the present key of a character."""
    return frozenset(today(unquote(word)) for word in line.split(",") if word)
