"""Making a record, with who its characters were at that moment."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from campaigns.saves.records import Move, Role
from engine.model.events import (
    Acted,
    Afflicted,
    Became,
    Dawned,
    Elsewhere,
    Event,
    PassedOver,
    Told,
    Unmasked,
    Won,
    first_of,
    of_kind,
)
from engine.model.recording import Recording
from engine.model.sheets import Sheet
from engine.model.state import OWN_SIDE, State, is_off_stage, main_if_off_stage
from engine.names import fold
from engine.play.character import Character
from engine.play.scene import Scene
from engine.table.telling import TO_ALL


def role_of(who: Character) -> Role:
    sheet, state = who.sheet, who.state
    return Role(
        who.name,
        who.cover_name,
        sheet.player,
        who.hidden,
        who.key not in who.scene.order,
        sheet.seat,
        tuple(sorted(who.known_by)),
        state.lurking,
        state.unmasked,
        state.known_to,
        state.numbers.get(state.home, 0),
        state.numbers.get(OWN_SIDE, 0),
        who.side,
    )


def cast_of(events: Sequence[Event], before: Scene, after: Scene) -> dict[str, Role]:
    cast = {}
    going = {e.who for e in of_kind(Became, events) if e.state == "lurking"}
    for key in dict.fromkeys(key for event in events for key in event.people()):
        was, now = before.get(key), after.get(key)
        role, fights = role_of(now or before[key]), _fights_of(key, before, after)
        is_seen_going = key in going and was is not None and not was.hidden
        former = role_of(was) if was else role
        cast[key] = replace(
            role,
            hidden=role.hidden and not is_seen_going,
            offstage=not fights,
            fights=fights,
            known_by=tuple(sorted({*former.known_by, *role.known_by})),
            former_seat=former.seat if former.seat != role.seat else "",
        )
    return cast


def _fights_of(key: str, *scenes: Scene) -> tuple[str, ...]:
    people = filter(None, (scene.get(key) for scene in scenes))
    fights = (who.fight_key for who in people if who.fight_key and not who.is_scouting)
    return tuple(dict.fromkeys(fights))


def _placed(events: tuple[Event, ...], before: Scene, after: Scene) -> Iterator[Event]:
    """The events, each in the fight where its first person stands, wherever it was typed (T18).

    One about nobody who is in a fight stays where the rule played it.
    """
    played_in = told_in = main_if_off_stage(before.fight_key)
    for event in events:
        if isinstance(event, Elsewhere):
            played_in = fold(event.fight)
            continue
        people = () if isinstance(event, PassedOver) else event.people()
        if isinstance(event, Afflicted):  # the others only say when it ends
            people = people[:1]
        fights = [fight for key in people for fight in _fights_of(key, before, after)]
        place = played_in if played_in in fights or not fights else fights[0]
        if place != told_in:
            told_in = place
            yield Elsewhere(after.began_as.turned_to(place).name)
        yield event


def _witnesses(fight: str, *scenes: Scene) -> tuple[str, ...]:
    return tuple(sorted({fold(seat) for scene in scenes for seat in scene.seats_in(fight)}))


def _announces(event: Event, before: Scene) -> bool:
    if isinstance(event, Told):
        return event.to == TO_ALL and before.is_idle(main_if_off_stage(before.fight_key))
    return isinstance(event, Dawned) or (isinstance(event, Unmasked) and not event.to)


def _is_public(fight: str, events: Sequence[Event], before: Scene, after: Scene) -> bool:
    """Words to all, outside a fight, are for everyone (T18)."""
    is_to_all = any(each.to == TO_ALL for each in of_kind(Told, events))
    is_public = before.is_public(fight) or after.is_public(fight)
    return is_public or (is_to_all and before.is_idle(fight))


def with_phantasms(
    events: Iterable[Event], sheet_of: Callable[[str], Sheet | None]
) -> tuple[Event, ...]:
    def marked(event: Event) -> Event:
        if not (isinstance(event, Acted) and event.names and (sheet := sheet_of(event.who))):
            return event
        own = (each.name for each in sheet.phantasms if each.name in event.names)
        return replace(event, phantasm=next(own, ""))

    return tuple(map(marked, events))


def played_on(saved: State, visible: State, reached: State) -> State:
    """The state to save. A note, say, does not make final the leaving of deleted characters."""
    if saved.characters is visible.characters or reached.characters != visible.characters:
        return reached
    patch = visible.patch_to(reached)
    is_idle = all(reached.fights[key] == each for key, each in visible.fights.items())
    return saved.patched(patch) if is_idle else reached


def record_of(
    line: str,
    before: Scene,
    events: tuple[Event, ...],
    state: State,
    recording: Recording | None = None,
    edit: int = 0,
) -> Move:
    """A command that led to `state`, still without its revision, its links and its time."""
    after = Scene(before.campaign, state)
    events = tuple(_placed(events, before, after)) if before.others else events
    events = with_phantasms(events, lambda key: who.sheet if (who := after.get(key)) else None)
    places = (fold(event.fight) for event in of_kind(Elsewhere, events))
    also_in = tuple(key for key in dict.fromkeys(places) if key != before.fight_key)
    if first_of(Won, events):  # so that a view with no seat reads it in any fight
        also_in = tuple(key for key in before.others if not is_off_stage(key))
    cast = cast_of(events, before, after)
    fights = chain([before.fight_key], also_in, *(role.fights for role in cast.values()))
    seen = dict.fromkeys(map(main_if_off_stage, fights)) if before.campaign.seats else {}
    public = tuple(key for key in seen if _is_public(key, events, before, after))
    return Move(
        edit=edit,
        after=before.began_as.patch_to(state),
        before=state.patch_to(before.began_as),
        line=line,
        events=events,
        cast=cast,
        recording=recording,
        fight_key=before.fight_key,
        also_in=also_in,
        witnesses={key: _witnesses(key, before, after) for key in seen if key not in public},
        public=public,
        announces=not first_of(Won, events) and any(_announces(each, before) for each in events),
        teams=before.campaign.sides_of_seats,
    )
