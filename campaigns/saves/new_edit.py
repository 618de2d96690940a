"""Making the record of an edit: what changed in the campaign file, and what was renamed (T23)."""

from collections.abc import Iterable, Iterator, Mapping
from time import time

from msgspec.structs import replace

from campaigns.saves.intents import Intent
from campaigns.saves.new_record import cast_of
from campaigns.saves.records import Edit, Role
from campaigns.saves.versions import Versions, entries_changed
from engine.model.events import Became, Elsewhere, Event
from engine.model.renames import Pairs, Renames, Renaming
from engine.model.sheets import Sheet
from engine.model.state import State
from engine.names import fold
from engine.play.campaign import Campaign
from engine.play.departures import see_off, without_missing_sheets
from engine.play.scene import Scene


def edit_of(
    versions: Versions, state: State, revision: int, played_on: int, intent: Intent | None
) -> Edit:
    """From the last campaign saved to today's, still without the tops of its stacks.

    `played_on` is the edit that the last move was played on.
    """
    new, intent = versions.today, intent or Intent()
    old = versions.saved() or new
    people = dict(_people(old, new, state, versions, intent))
    keys = ((was, people.get(was, was)) for was in old.sheets)
    pairs = [(old.sheets[was], new.sheets[key]) for was, key in keys if key in new.sheets]
    names = {a.name: b.name for a, b in pairs if a.name != b.name}
    for was, key in people.items():  # a late rename, of someone whom an earlier edit deleted
        if was not in old.sheets and (name := versions.former_name(was, versions.last)):
            names[name] = new.sheets[key].name
    fresh = [intent.who] if intent.is_new and not Scene(old, state).get(intent.who) else []
    renames = Renames(
        people=_reversible(people, revision, (key for key in fresh if key in _keys_in(state))),
        models=dict(_models(names, old, new, state)),
        names=names,
        counts={
            fold(a.name): found for a, b in pairs if (found := _counts(a, b, revision, intent))
        },
        conditions=dict(_conditions(old, new, intent)),
        seats=dict(_seats(pairs, versions, played_on)),
    )
    events, cast = _comings_and_goings(old, new, state, renames)
    return Edit(
        revision=revision,
        parent=versions.last,
        time=int(time()),
        events=events,
        cast=cast,
        was=versions.fingerprint,
        fingerprint=new.fingerprint,
        old=tuple(entries_changed(old, new)),
        new=tuple(entries_changed(new, old)),
        renames=renames,
        is_by_keep=intent.is_by_keep,
    )


def _comings_and_goings(
    old: Campaign, new: Campaign, state: State, renames: Renames
) -> tuple[tuple[Event, ...], dict[str, Role]]:
    """Who leaves a fight with their sheet, or comes back with it, and what follows from that."""
    renaming = Renaming([renames])
    before = Scene(old, without_missing_sheets(old, state))
    after = Scene(new, without_missing_sheets(new, state.renamed(renaming)))
    was = {renaming(who.key): who.key for who in before.everyone() if who.fight_key}
    now = [who.key for who in after.everyone() if who.fight_key]
    follows = see_off(new, before.began_as.renamed(renaming)).events
    events = (
        *(Became(key, "left") for today, key in was.items() if not after.get(today)),
        *(Became(key, "joined") for key in now if key not in was),
        *(event for event in follows if not isinstance(event, Elsewhere)),
    )
    return events, cast_of(events, before, after)


def _keys_in(state: State) -> set[str]:
    """Those on whom play has left a mark, or of whom it has made a copy."""
    origins = (each.origin for each in state.characters.values())
    return {*state.characters, *(origin.like for origin in origins if origin)}


def _people(
    old: Campaign, new: Campaign, state: State, versions: Versions, intent: Intent
) -> Iterator[tuple[str, str]]:
    """`was` tells of a rename, even late. The save remembers it if an older file comes back."""
    marked = _keys_in(state)
    gone = {key for key in (*old.sheets, *marked) if key not in new.sheets and key == fold(key)}

    def bearers(name: str) -> Iterator[str]:
        yield from (name, old.current_key(name))
        for revision, each in reversed(versions.renames.items()):
            if name in each.people:
                yield versions.since(revision - 1, saved_only=True)(name)

    for key, sheet in new.sheets.items() if gone else ():
        if (intent.is_new and key == intent.who) or (key in old.sheets and not sheet.was):
            continue
        own = (*map(fold, reversed(sheet.was)), key)
        found = [each for name in own for each in bearers(name) if each in gone]
        just_left = [each for each in found if each in old.sheets and key not in old.sheets]
        if found := just_left or ([] if key in marked else found):
            gone.remove(found[0])
            yield found[0], key


def _reversible(pairs: Pairs, revision: int, freed: Iterable[str] = ()) -> Pairs:
    """Whatever had one of the new keys before gets one with spaces, which no name's has."""
    taken = (key for key in (*pairs.values(), *freed) if key not in pairs)
    pairs = pairs | {key: f"{key} until {revision}" for key in taken}
    ends = [key for key in pairs.values() if key not in pairs]
    starts = [key for key in pairs if key not in pairs.values()]
    return pairs | dict(zip(ends, starts, strict=True))


def _models(names: Pairs, old: Campaign, new: Campaign, state: State) -> Iterator[tuple[str, str]]:
    """Copies follow their sheet, unless someone else has a name that one of them could take."""
    for was, now in ((fold(a), fold(b)) for a, b in names.items()):
        origins = ((key, each.origin) for key, each in state.characters.items())
        copies = {key for key, origin in origins if origin and origin.number and origin.like == was}
        others = {*old.sheets, *new.sheets, *state.characters.keys() - copies}
        swap = {was: now, now: was}
        if was == now or all(Renames(models=swap).key(key) == key for key in others):
            yield from swap.items()


def _same_but_for_the_name(old: Mapping[str, object], new: Mapping[str, object]) -> Pairs:
    come, found = [key for key in new if key not in old], {}
    for was in (key for key in old if key not in new):
        if now := next((key for key in come if new[key] == old[was]), None):
            found[was] = now
            come.remove(now)
    return found


def _renamed(old: Mapping[str, object], new: Mapping[str, object], said: Pairs) -> Pairs:
    """As a form says, or else where only the name has changed."""
    said = {was: now for was, now in said.items() if was in old and now in new}
    left = {key: each for key, each in old.items() if key not in said}
    return said | _same_but_for_the_name(left, {k: new[k] for k in new if k not in said.values()})


def _counts(old: Sheet, new: Sheet, revision: int, intent: Intent) -> dict[str, Pairs]:
    if old == new:
        return {}
    said = intent.renamed if intent.who == fold(new.name) else {}
    now = new.counted()
    found = {field: _renamed(each, now[field], said) for field, each in old.counted().items()}
    return {field: _reversible(pairs, revision) for field, pairs in found.items() if pairs}


def _conditions(old: Campaign, new: Campaign, intent: Intent) -> Iterator[tuple[str, str]]:
    was, now = ({k: replace(c, name="") for k, c in each.conditions.items()} for each in (old, new))
    pairs = {key: key for key in was if key in now}
    for a, b in (pairs | _renamed(was, now, {} if intent.who else intent.renamed)).items():
        if old.conditions[a].name != new.conditions[b].name:
            yield old.conditions[a].name, new.conditions[b].name


def _seats(
    pairs: list[tuple[Sheet, Sheet]], versions: Versions, played_on: int
) -> Iterator[tuple[str, str]]:
    """A seat is renamed when a new one has exactly its sheets: forms take an edit for each."""
    new = versions.today
    moved = {
        a.seat: b.seat for a, b in pairs if a.seat and b.seat and fold(a.seat) not in new.seats
    }
    if not moved:
        return
    then, since = versions.at(played_on), versions.since(played_on, saved_only=True)
    seats_then = {since(key): fold(since.seat(each.seat)) for key, each in then.sheets.items()}
    for was, now in moved.items():
        theirs = {a.name for a, _b in pairs if seats_then.get(fold(a.name)) == fold(was)}
        if theirs == {a.name for a, b in pairs if fold(b.seat) == fold(now)}:
            yield was, now
