"""Which of a record's events some players were there to see (T18)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise

from campaigns.saves.records import Record, Role
from engine.model import events as e
from engine.model.events import Event
from engine.model.state import MAIN, listed_under
from engine.names import fold
from engine.table.war import TO_ALL

_ON_A_SHEET = (e.Changed, e.Afflicted, e.Cured, e.Corrected, e.Triggered, e.Became)


def witnessed(record: Record, seat: str, fight: str, cast: Mapping[str, Role]) -> list[list[Event]]:
    """The events that they saw, in runs. With no seat, they are looking at `fight`.

    `cast` is as they know it. Where they were not, they learn only what their own sheets show.
    """
    runs = []
    for place, events in _by_fight(record):
        if seat:
            is_there = place == MAIN or seat in record.witnesses.get(place, ())
        else:
            is_there = place == fight
        insiders = _insiders(events, record.cast)
        for run in _by_tester(events) if insiders else [events]:
            sees = (
                any(cast[key].player for key in _insiders(run, record.cast))
                if insiders
                else is_there
            )
            if sees:
                runs.append(
                    [each for each in run if _is_theirs_to_read(each, run, record, seat, cast)]
                )
            else:
                runs.append([each for each in run if _reaches(each, seat, record.cast)])
    return [run for run in runs if run]


def _by_fight(record: Record) -> Iterator[tuple[str, list[Event]]]:
    fight, events = listed_under(record.fight), list[Event]()
    for event in record.events:
        if isinstance(event, e.Elsewhere):
            yield fight, events
            fight, events = listed_under(fold(event.fight)), []
        else:
            events.append(event)
    yield fight, events


def _insiders(events: Sequence[Event], cast: Mapping[str, Role]) -> list[str]:
    """Those whose sides alone see an action that takes place off stage, with a seat in it."""
    actors = [each.who for each in events if isinstance(each, e.Acted | e.FreeRoll) and each.who]
    people = list(chain.from_iterable(each.people() for each in events))
    if not (
        actors
        and all(cast[key].offstage for key in people)
        and any(cast[key].seat for key in people)
    ):
        return []
    return actors[:1] if cast[actors[0]].seat else people


def _by_tester(events: Sequence[Event]) -> list[list[Event]]:
    """Of a test that several take, each one's own part."""
    cuts = [
        n for n, each in enumerate(events) if isinstance(each, e.Acted) and each.action == "test"
    ]
    parts = (events[start:end] for start, end in pairwise([0, *cuts[1:], None]))
    return [[each for each in part if not isinstance(each, e.Failed)] for part in parts]


def _is_theirs_to_read(
    event: Event, run: Sequence[Event], record: Record, seat: str, cast: Mapping[str, Role]
) -> bool:
    match event:
        case e.Told() if event.to != TO_ALL:
            return _reaches(event, seat, record.cast)
        case e.Unmasked() if event.to:
            return _reaches(event, seat, record.cast)
        case e.Became(state="studied" | "concealed") if record.teams:
            return any(isinstance(each, e.Acted) and cast[each.who].player for each in run)
    return True


def _reaches(event: Event, seat: str, cast: Mapping[str, Role]) -> bool:
    """Whether a seat learns of an event wherever it happens."""
    match event:
        case e.Dawned():
            return True
        case e.Told():
            return bool(seat) and seat == fold(event.sender or event.to) and event.to != TO_ALL
        case e.Unmasked():
            return bool(seat) and seat == fold(event.to)
        case e.Became(state="studied" | "concealed"):
            return False
    is_a_wound = isinstance(event, e.Outcome) and event.result in e.DAMAGE_RESULTS
    if not (seat and (is_a_wound or isinstance(event, _ON_A_SHEET))):
        return False
    return fold(cast[event.people()[0]].seat) == seat
