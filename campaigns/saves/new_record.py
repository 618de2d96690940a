"""Making a record, with who its characters were at that moment."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from campaigns.saves.records import Record, Role
from engine.model.events import Elsewhere, Event
from engine.model.recording import Recording
from engine.model.state import MAIN, OWN_SIDE, State, listed_under
from engine.names import fold
from engine.play.character import Character
from engine.play.scene import Scene


def role_of(who: Character) -> Role:
    sheet, state = who.sheet, who.state
    return Role(
        who.name,
        who.cover_name,
        sheet.player,
        who.hidden,
        who.key not in who.scene.order,
        sheet.seat,
        who.team if who.scene.campaign.seats else "",
        state.lurking,
        state.unmasked,
        state.known_to,
        state.numbers.get(state.home, 0),
        state.numbers.get(OWN_SIDE, 0),
        who.side,
    )


def teams_of(scene: Scene) -> dict[str, tuple[str, ...]]:
    """The sides on which each seat has someone."""
    teams: dict[str, set[str]] = {seat: set() for seat in scene.campaign.seats}
    for who in scene.everyone() if teams else ():
        teams.get(fold(who.sheet.seat), set()).add(who.team)
    return {seat: tuple(sorted(each)) for seat, each in teams.items()}


def cast_of(events: Sequence[Event], before: Scene, after: Scene) -> dict[str, Role]:
    cast, fights = {}, {before.at, *_elsewhere(events)}
    for key in dict.fromkeys(key for event in events for key in event.people()):
        was, now = before.get(key), after.get(key)
        role = role_of(now or before[key])
        is_seen_going = role.lurking and was is not None and not was.hidden
        on_stage = any(who and who.fight in fights and not who.is_scouting for who in (was, now))
        cast[key] = replace(role, hidden=role.hidden and not is_seen_going, offstage=not on_stage)
    return cast


def _elsewhere(events: Iterable[Event]) -> list[str]:
    return [fold(event.fight) for event in events if isinstance(event, Elsewhere)]


def _placed(events: tuple[Event, ...], scene: Scene) -> tuple[Event, ...]:
    """What is done only to those of one other fight happens there, whichever terminal did it."""
    people = (scene.get(key) for event in events for key in event.people())
    fights = {who.fight for who in people if who and who.fight} if scene.others else set()
    if len(fights) != 1 or scene.at in fights or _elsewhere(events):
        return events
    return (Elsewhere(scene.others[fights.pop()].name), *events)


def _witnesses(fight: str, *scenes: Scene) -> tuple[str, ...]:
    orders = (
        (s, s.order if s.at == fight else s.others[fight].order)
        for s in scenes
        if fight in (s.at, *s.others)
    )
    cast = (scene.get(key) for scene, order in orders for key in order)
    return tuple(sorted({fold(who.sheet.seat) for who in cast if who and who.sheet.seat}))


def record_of(
    line: str,
    before: Scene,
    events: tuple[Event, ...],
    state: State,
    recording: Recording | None = None,
) -> Record:
    """A command that led to `state`, still without its revision, its links and its time."""
    after, events = Scene(before.campaign, state), _placed(events, before)
    also_in = tuple(key for key in dict.fromkeys(_elsewhere(events)) if key != before.at)
    private = (key for key in (before.at, *also_in) if listed_under(key) != MAIN)
    return Record(
        0,
        "command",
        after=before.began_as.patch_to(state),
        before=state.patch_to(before.began_as),
        line=line,
        events=events,
        cast=cast_of(events, before, after),
        recording=recording,
        fight=before.at,
        also_in=also_in,
        witnesses={key: _witnesses(key, before, after) for key in private if before.campaign.seats},
        teams=teams_of(before),
    )
