"""Which of a record's events some players were there to see (T18).

An event is told where its person is: in their fight or, if they are in none, to their side.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import chain, pairwise

from msgspec.structs import replace

from campaigns.saves.records import Record, Role
from engine.model import events as e
from engine.model.events import Event
from engine.model.state import MAIN, main_if_off_stage
from engine.names import fold
from engine.table.telling import TO_ALL
from tui.wording.words import terms

EVERY_FIGHT = "every fight"  # which is no fight's key
_ON_A_SHEET = (e.Changed, e.Afflicted, e.Cured, e.SetByHand, e.Triggered, e.Became)


def witnessed(record: Record, seat: str, fight: str, ours: Container[str]) -> list[list[Event]]:
    """The events that they saw, in runs. With no seat, they are looking at `fight`.

    `ours` are the keys of those who were their own at the time.
    """
    witness, events = _Witness(record, seat, fight, ours), record.events
    events = tuple(_with_scouts(events, record.cast)) if record.has(e.Joined) else events
    if not _insiders(events, record.cast):
        runs = [witness.reads(events)]
    else:
        runs = [witness.reads_off_stage(run) for run in _by_tester(events)]
    return [run for run in runs if run]


def sees_fight(record: Record, key: str, seat: str, looked_at: str) -> bool:
    if not seat or looked_at == EVERY_FIGHT:
        return looked_at in (key, EVERY_FIGHT)
    is_one_table = key == MAIN and not record.teams
    return is_one_table or key in record.public or seat in record.witnesses.get(key, ())


class _Witness:
    def __init__(self, record: Record, seat: str, fight: str, ours: Container[str]) -> None:
        self._record, self._seat, self._fight, self._ours = record, seat, fight, ours

    def _sees_fight(self, key: str) -> bool:
        return sees_fight(self._record, key, self._seat, self._fight)

    def _sees(self, key: str) -> bool:
        """Whether they can see someone from where an event is told."""
        role = self._record.cast[key]
        if role.fights:
            return any(map(self._sees_fight, role.fights))
        return not (role.offstage and role.seat) or key in self._ours

    def reads(self, events: Sequence[Event]) -> list[Event]:
        is_there, read = self._sees_fight(main_if_off_stage(self._record.fight_key)), list[Event]()
        for event in map(self._without_the_unseen, events):
            if isinstance(event, e.Elsewhere):
                is_there = self._sees_fight(main_if_off_stage(fold(event.fight)))
                continue
            people = event.people()
            is_seen = is_there and all(map(self._sees, people)) and not self._is_from_afar(event)
            is_seen = is_seen or (bool(people) and all(map(self._is_ours_off_stage, people)))
            if (is_seen and self._is_public(event, events)) or self._reaches(event):
                read.append(event)
            elif is_there and isinstance(event, e.Acted) and event.action == "recall":
                read += (e.Became(key, "recalled") for key in filter(self._sees, event.targets))
        return read

    def reads_off_stage(self, run: Sequence[Event]) -> list[Event]:
        is_ours = any(key in self._ours for key in _insiders(run, self._record.cast))
        return [
            each for each in run if (is_ours and self._is_public(each, run)) or self._reaches(each)
        ]

    def _is_from_afar(self, event: Event) -> bool:
        """Whether, among rivals, it would name a partner who is in no fight."""
        is_of_a_pair = isinstance(event, e.Acted) and event.action in terms().between_partners
        places = {bool(self._record.cast[key].fights) for key in event.people()}
        return is_of_a_pair and len(places) > 1 and bool(self._record.teams)

    def _is_ours_off_stage(self, key: str) -> bool:
        return bool(self._seat) and key in self._ours and self._record.cast[key].offstage

    def _without_the_unseen(self, event: Event) -> Event:
        """An event that only mentions someone out of sight is still told, without them."""
        if isinstance(event, e.Failed):
            return e.Failed(tuple(filter(self._sees, event.targets)))
        if isinstance(event, e.Afflicted):
            ends = {"until": event.until, "bound_to": event.bound_to}
            return replace(
                event, **{k: "" for k, who in ends.items() if who and not self._sees(who)}
            )
        return event

    def _is_public(self, event: Event, run: Sequence[Event]) -> bool:
        """Whether being there is enough to learn of it."""
        match event:
            case e.Told():
                return event.to == TO_ALL
            case e.Unmasked():
                return not event.to
            case e.Allied():
                return False
            case e.Became(state="studied" | "concealed") if self._record.teams:
                return any(isinstance(a, e.Acted) and a.who in self._ours for a in run)
        return True

    def _reaches(self, event: Event) -> bool:
        """Whether they learn of an event wherever it happens."""
        seat = self._seat
        match event:
            case e.Dawned() | e.Unmasked(to="") | e.Won():
                return True
            case e.Told() if event.to == TO_ALL:
                return self._record.announces
            case _ if self._fight == EVERY_FIGHT and _decides_a_war(event):
                return True
            case _ if not seat:
                return False
            case e.Told():
                return seat == fold(event.sender or event.to)
            case e.Unmasked():
                return seat == fold(event.to)
            case e.Allied():
                return any(fold(side) in self._record.teams.get(seat, ()) for side in event.sides)
            case e.Became(state="studied" | "concealed"):
                return False
            case e.Acted() if event.action in terms().between_partners:
                return any(key in self._ours for key in event.people())
        is_a_wound = isinstance(event, e.Outcome) and event.result in e.DAMAGE_RESULTS
        if not (is_a_wound or isinstance(event, _ON_A_SHEET)):
            return False
        key = event.people()[0]
        role = self._record.cast[key]
        return seat in (fold(role.seat), fold(role.former_seat)) or self._is_ours_off_stage(key)


def _with_scouts(events: Sequence[Event], cast: Mapping[str, Role]) -> Iterator[Event]:
    """What a seat summons between fights has an initiative that means nothing yet."""
    for event in events:
        is_a_scout = (
            isinstance(event, e.Joined | e.Rolled) and event.who and cast[event.who].offstage
        )
        if isinstance(event, e.Joined) and is_a_scout:
            yield e.Became(event.who, "entered")
        elif not (is_a_scout and isinstance(event, e.Rolled) and event.purpose == "initiative"):
            yield event


def _decides_a_war(event: Event) -> bool:
    """A death, a pact, a Seal or an alliance, which the whole story tells even from off stage."""
    if isinstance(event, e.Became):
        return event.state in ("dead", "vanished")
    actions = (*terms().change_sides, *terms().by_a_seal)
    return isinstance(event, e.Allied) or (isinstance(event, e.Acted) and event.action in actions)


def _insiders(events: Sequence[Event], cast: Mapping[str, Role]) -> list[str]:
    """Those whose sides alone see an action that takes place off stage, with a seat in it."""
    actors = [each.who for each in events if isinstance(each, e.Acted | e.FreeRoll) and each.who]
    people = list(chain.from_iterable(each.people() for each in events))
    roles = [cast[key] for key in people]
    if not (actors and all(each.offstage for each in roles) and any(each.seat for each in roles)):
        return []
    return actors[:1] if cast[actors[0]].seat else people


def _by_tester(events: Sequence[Event]) -> list[list[Event]]:
    """Of a test that several take, each one's own part."""
    cuts = [
        n for n, each in enumerate(events) if isinstance(each, e.Acted) and each.action == "test"
    ]
    parts = (events[start:end] for start, end in pairwise([0, *cuts[1:], None]))
    return [[each for each in part if not isinstance(each, e.Failed)] for part in parts]
