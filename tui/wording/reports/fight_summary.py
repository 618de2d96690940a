"""A few lines on a fight that has ended, made only from the events that their reader saw."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import NamedTuple

from campaigns.saves.journal import Journal
from campaigns.saves.records import Record
from engine.messages import N_
from engine.model import events as e
from engine.model.events import Event, of_kind
from tui.wording.arrivals import counted_together
from tui.wording.changes import changed_thing
from tui.wording.language import _, colon, ngettext
from tui.wording.reports.tallies import Tally
from tui.wording.sentences import Sentence
from tui.wording.text import DOT, Line, bold, dim, joined, line
from tui.wording.words import capitalised, default_side, terms

_LONGEST = 2_000  # commands: a longer fight would take seconds to read, and has no summary
_FALLEN = {"down": N_("Down"), "dead": N_("Dead"), "vanished": N_("Vanished")}


class Seen(NamedTuple):
    """A record as its reader knows it."""

    events: Sequence[Event]
    names: Mapping[str, str]
    sides: Mapping[str, str]


@dataclass
class _Side:
    hits: list[int | None] = field(default_factory=list)  # None where the damage is not known
    spent: Counter[str] = field(default_factory=Counter)

    def facts(self) -> Iterator[str]:
        if self.hits:
            yield ngettext("{n} hit", "{n} hits", len(self.hits))
        if any(self.hits) and None not in self.hits:
            yield ngettext("{n} damage dealt", "{n} damage dealt", sum(filter(None, self.hits)))
        if self.spent:
            yield _("spent {list}", list=", ".join(f"{what} {n}" for what, n in self.spent.items()))


class _Summary:
    def __init__(self) -> None:
        self.parts: defaultdict[tuple[str, str], _Side] = defaultdict(_Side)
        self.fallen: dict[str, str] = {}  # each one's state, by key
        self.names: dict[str, str] = {}  # as last known

    def _part(self, key: str, seen: Seen) -> _Side:
        """That of their side at the time or, if it is secret, their own under any name."""
        side = seen.sides.get(key, default_side(False))
        return self.parts[(key, "") if side == seen.names.get(key) else ("", side)]

    def read(self, seen: Seen) -> None:
        attacker = None
        self.names |= seen.names
        for event in seen.events:
            match event:
                case e.Acted(action="attack"):
                    attacker = self._part(event.who, seen)
                case e.Turn():
                    attacker = None
                case e.Outcome(result=result) if attacker and result in e.DAMAGE_RESULTS:
                    attacker.hits.append(event.number)
                case e.Outcome(result="felled") if attacker:
                    attacker.hits.append(0)
                case e.Became(state="hurt" | "unhurt") if attacker:
                    attacker.hits.append(None)
                case e.Became(state="down" | "dead" | "vanished"):
                    self.fallen[event.who] = event.state
                case e.Became(state="up"):
                    self.fallen.pop(event.who, None)
                case e.Changed() if _is_a_price(event):
                    spent = self._part(event.who, seen).spent
                    spent[changed_thing(event)] += event.before - event.after

    @property
    def says_something(self) -> bool:
        """A count of hits alone is not worth reading."""
        numbers = (side.spent or any(side.hits) for side in self.parts.values())
        return bool(self.fallen or any(numbers))

    def lines(self) -> Iterator[Line]:
        for state in dict.fromkeys(self.fallen.values()):
            names = [self.names.get(key, "") for key, each in self.fallen.items() if each == state]
            yield line(dim(_(_FALLEN[state]) + colon()), ", ".join(counted_together(names)))
        for (key, label), side in self.parts.items():
            name = label or self.names[key]
            if facts := joined(side.facts(), DOT):
                yield line(bold(capitalised(name)), colon(), facts)


def _is_a_price(event: e.Changed) -> bool:
    return event.after < event.before and (
        event.cause in terms().payments or event.what in terms().spent
    )


def summary(journal: Journal, last: Record, read: Callable[[Record], Seen]) -> list[Sentence]:
    """Nothing unless `last` ends a fight, or a scene with a tally."""
    if not (ended := of_kind(e.Ended, last.events)):
        return []
    scores = [Sentence(row) for row in _final_scores(journal, last, read)]
    return [*scores, *_of_a_fight(journal, last, read)] if ended[0].rounds else scores


def _before(journal: Journal, last: Record) -> Iterator[Record]:
    """The earlier commands of the same fight, newest first."""
    return (each for each in journal.before(last) if each.fight_key == last.fight_key)


def _final_scores(journal: Journal, last: Record, read: Callable[[Record], Seen]) -> Iterator[Line]:
    if not journal.fight_before(last).tallies:
        return
    tallies: dict[str, Tally] = {}
    earlier = _before(journal, last)
    for record in reversed(list(takewhile(lambda each: not each.has(e.Ended), earlier))):
        seen = read(record)
        for scored in of_kind(e.Scored, seen.events):
            tallies.setdefault(scored.name, Tally(scored.name)).read(scored, *seen)
            if scored.won:
                del tallies[scored.name]
    yield from (each.scores() for each in tallies.values())


def _of_a_fight(journal: Journal, last: Record, read: Callable[[Record], Seen]) -> list[Sentence]:
    records, found = [], _Summary()
    for record in islice(_before(journal, last), _LONGEST):
        records.append(record)
        if record.has(e.Started):
            for each in reversed(records):
                found.read(read(each))
            break
    return [Sentence(row) for row in found.lines()] if found.says_something else []
