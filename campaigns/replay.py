"""The past, taken back to a command and played forward again with some of it changed (T11).

A later command is read only if it meets something that has changed, and saved again only if it
then comes out differently. The cost follows what changes, however long the campaign has run.
"""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.file import keep_command
from campaigns.saves.links import A_KEEP, EVERYONE, Links, fight_word
from campaigns.saves.new_record import cast_of, record_of
from campaigns.saves.records import Record
from campaigns.store import Store
from engine.messages import N_, Message, Refusal
from engine.model.events import (
    Amended,
    Corrected,
    Event,
    Overruled,
    Struck,
    Turn,
    of_kind,
)
from engine.model.recording import Recording
from engine.model.state import MAIN, Patch, State
from engine.play import stepper
from engine.play.scene import Scene
from engine.play.turns import without_missing_sheets
from engine.table.differences import differences, turns_gained

# From the record that stands, those to put in its place. Each is applied before the next is made.
Edit = Callable[[Record], Iterable[Record]]


class Plan(NamedTuple):
    """An undo or a correction, to be shown and then saved as it is."""

    records: tuple[Record, ...]
    moves: tuple[Record, ...]  # those that go or are corrected, oldest first
    instead: tuple[Record, ...] = ()  # what is played in their place
    altered: tuple[tuple[Record, Record], ...] = ()  # later commands, as they were and will be

    @property
    def changes(self) -> tuple[Event, ...]:
        """What is different afterwards, unless the moves are simply the last ones."""
        return self.records[-1].events[1:]


class Unplayable(Refusal):
    """A later command is no longer legal."""

    def __init__(self, record: Record, reason: Message) -> None:
        text = N_("Nothing was changed, since `{line}` could no longer be played: {reason}")
        super().__init__(text, line=record.line, reason=reason)
        self.record = record


def struck(record: Record) -> Record:
    """The mark that a command leaves."""
    mark, nothing = Struck(record.line), Patch()
    return Record(
        0, "command", nothing, before=nothing, events=(mark,), recording=Recording(),
        fight_key=record.fight_key, target=record.first_played,
    )  # fmt: skip


def require_recording(record: Record) -> Recording:
    if record.recording is None:
        raise Refusal(
            "`{line}` was saved by an older Fursa, which kept too little to play it again: "
            "use `undo` or `set`.",
            line=record.line,
        )
    return record.recording


class Replay:
    def __init__(self, store: Store, first_played: Iterable[int], lowest: int = 0) -> None:
        """Go back to before the oldest of some commands, which stand at `lowest` or later."""
        self._store, self._journal = store, store.journal
        self._later, self._since = _back_to(store, set(first_played), lowest)
        state = store.journal.state
        # New dice must not repeat those that fell.
        self._dice = {key: fight.dice for key, fight in state.fights.items()}
        for record in reversed(self._covering(self._later)):
            state = state.patched(record.before or Patch())
        self._state = self._as_it_was = state
        self._watched: set[str] = set()  # a command that concerns any of these is played again
        self._rewound: set[str] = set()  # fights
        keeps = (each for each in self._later if A_KEEP in self._journal.index(each)[1])
        self._kept = {key for each in keeps for key in keep_command.kept(self._read(each).events)}
        self._origins = _CopyOrigins()
        self._replaced: list[tuple[Record, list[Record]]] = []
        self._made: list[Record] = []
        self._edited: set[int] = set()
        self._strikes = False

    def _read(self, links: Links) -> Record:
        if not (record := self._journal.record(links.revision)):
            raise _missing()
        return record

    def _covering(self, run: Iterable[Links]) -> list[Record]:
        """Those of a run that are the first in it to change some part of the state."""
        covered: set[str] = set()
        found = []
        for links in run:
            if not (changes := self._journal.index(links)[0]) <= covered:
                covered |= changes
                found.append(self._read(links))
        return found

    def scene_for(self, record: Record) -> Scene:
        """The scene that has been reached, turned to a record's fight."""
        campaign = self._store.campaign
        if self._kept:  # whoever was kept had no sheet until then
            sheets = {key: each for key, each in campaign.sheets.items() if key not in self._kept}
            campaign = dataclasses.replace(campaign, sheets=sheets)
        name = self._journal.state.turned_to(record.fight_key).name
        state = self._state.turned_to(record.fight_key, name)
        return Scene(campaign, replace(state, dice=self._dice.get(record.fight_key, state.dice)))

    # What an edit can do with a command.

    def leave_out(self, old: Record) -> Iterable[Record]:
        """Its fight's dice go back too, as after any undo."""
        if old.fight_key not in self._rewound:
            self._rewound.add(old.fight_key)
            self._dice[old.fight_key] = self._state.turned_to(old.fight_key).dice
        return ()

    def fits(self, record: Record) -> bool:
        """Whether all that a record changes is as it found it."""
        return not _differing(self._state, self._state.patched(record.before or Patch()))

    def again_or_struck(self, old: Record) -> Record:
        try:
            return self._again(old)
        except Unplayable:
            if self._strikes and not keep_command.kept(old.events):
                return struck(old)
            raise

    def _again(self, old: Record) -> Record:
        """A command played again, or the record itself if it comes out the same."""
        if old.is_struck:
            return old
        scene, recording = self.scene_for(old), require_recording(old)
        try:
            visible = without_missing_sheets(scene.campaign, scene.began_as)
            done, recording = stepper.replay(
                scene.campaign, visible, old.line, old.line, recording, self._turns_of(old)
            )
        except Refusal as refusal:
            raise Unplayable(old, refusal.message) from None
        marks = of_kind(Amended, old.events)
        new = record_of(old.line, scene, (*done.events, *marks), done.state, recording)
        self._origins.require_same(old, new)
        is_same = (new.events, new.cast, new.witnesses) == (old.events, old.cast, old.witnesses)
        is_same = is_same and self.fits(old)
        if is_same and not _differing(self._state.patched(old.after), done.state):
            return old
        return replace(new, target=old.first_played)

    def _turns_of(self, record: Record) -> list[Turn]:
        """Those that it began when first played, which an earlier correction may have dropped."""
        is_replayed = record.first_played != record.revision
        first = self._journal.record(record.first_played) if is_replayed else None
        return of_kind(Turn, (first if first and first.line == record.line else record).events)

    # Playing forward.

    def play(self, edits: Mapping[int, Edit], in_full: str = "", strikes: bool = False) -> None:
        """Apply edits, keyed by `first_played`, and follow what they change to the present.

        Every later command of the fight `in_full` is played again. With `strikes`, one that can no
        longer be played is struck out, and otherwise it refuses the whole.
        """
        self._edited, self._strikes = set(edits), strikes
        passed: list[Links] = []
        always = {fight_word(in_full)} if in_full else set()
        for links in self._later:
            changes, concerns = self._journal.index(links)
            edit = edits.get(links.first_played)
            is_met = not self._watched.isdisjoint(changes | concerns)
            if not (edit or is_met or fight_word(links.fight_key) in always):
                passed.append(links)
                continue
            self._pass(passed)
            old = self._read(links)
            self._replace(old, edit(old) if edit else [self.again_or_struck(old)])
        self._pass(passed)

    def _pass(self, run: list[Links]) -> None:
        """Apply commands that meet nothing new to both states, and empty the list."""
        for record in reversed(self._covering(reversed(run))):
            self._state = self._state.patched(record.after)
            self._as_it_was = self._as_it_was.patched(record.after)
        for links in run if self._kept else ():
            if A_KEEP in self._journal.index(links)[1]:
                self._kept.difference_update(keep_command.kept(self._read(links).events))
        run.clear()

    def _replace(self, old: Record, replacements: Iterable[Record]) -> None:
        placed = []
        for new in replacements:
            self._state = self._state.patched(new.after)
            placed.append(new if new.revision else self._substitute(old, new))
            self._origins.follow(old, placed[-1])
        self._replaced.append((old, placed))
        self._kept.difference_update(keep_command.kept(old.events))
        self._as_it_was = self._as_it_was.patched(old.after)
        self._watched = set(self._affected())

    def _substitute(self, old: Record, new: Record) -> Record:
        journal, revision = self._journal, self._journal.revision + len(self._made) + 1
        fights = self._state.fights
        for key in (new.fight_key, *new.also_in):
            if (new.after.dice if key == MAIN else key in new.after.fights) and key in fights:
                self._dice[key] = fights[key].dice
        # One that was put in has no first playing but this.
        links = {"head": journal.head, "redo": journal.redo, "target": new.target or revision}
        self._made.append(
            replace(new, kind="substitute", revision=revision, time=old.time, **links)
        )
        return self._made[-1]

    def _affected(self) -> Iterator[str]:
        """What differs from the past as it was, and the fights in which that can be felt."""
        was, now = self._as_it_was, self._state
        parts = _differing(was, now)
        yield from (*parts, EVERYONE) if parts else ()
        scene = Scene(self._store.campaign, now)
        for who in filter(None, map(scene.get, parts)):
            yield from who.depends_on
            if not who.fight_key and any(each.rounds for each in who.state.conditions):
                yield fight_word(MAIN)  # whose rounds they keep
        if not parts.isdisjoint(("the fight", "the order")):
            yield fight_word(MAIN)
        for state in (was, now):
            fights = state.fights.items()
            yield from (fight_word(k) for k, each in fights if not parts.isdisjoint(each.order))
        if sides := {side for pair in {*was.alliances} ^ {*now.alliances} for side in pair}:
            yield from (who.key for who in scene.everyone() if who.team in sides)

    def plan(self, line: str, mark: Event, moves: Sequence[Record], undoes: bool = False) -> Plan:
        """Close with the amendment that makes all this stand."""
        store, journal, state = self._store, self._journal, self._state.with_dice(self._dice)
        visible = without_missing_sheets(store.campaign, state.turned_to(store.fight_key))
        before, after = store.scene(), Scene(store.campaign, visible)
        edited = [
            new for old, run in self._replaced if old.first_played in self._edited for new in run
        ]
        altered = [
            (old, new)
            for old, run in self._replaced
            for new in run
            if new.first_played == old.first_played
            and new.events != old.events
            and not (
                old.first_played in self._edited and old.is_of(store.fight_key) and len(run) < 2
            )
        ]
        then = (event for old, _run in self._replaced for event in old.events)
        now = (event for _old, run in self._replaced for new in run for event in new.events)
        events = (
            mark,
            *differences(before, after),
            *turns_gained(then, now, after),
            *(event for pair in altered for event in _consequence(*pair)),
        )
        revision = journal.revision + len(self._made) + 1
        splices = (
            (old.revision, tuple(new.revision for new in run)) for old, run in self._replaced
        )
        gone = [*(moves if undoes else ()), *(old for old, new in altered if new.is_struck)]
        amendment = Record(
            revision,
            "amendment",
            after=journal.state.patch_to(state),
            before=state.patch_to(journal.state),
            head=revision,
            redo=revision if undoes else 0,
            parent=journal.head,
            target=journal.head,
            line=line,
            events=events,
            cast=cast_of(events, before, after),
            fight_key=store.fight_key,
            corrects=moves[0].revision,
            splices=tuple((old, new) for old, new in splices if new != (old,)),
            undoes=tuple(each.first_played for each in gone),
            since=self._since,
        )
        return Plan((*self._made, amendment), tuple(moves), tuple(edited[:1]), tuple(altered))


def _consequence(old: Record, new: Record) -> Iterator[Event]:
    """What the GM must know of a later command, beyond the values that end up different."""
    if new.is_struck:
        yield Struck(old.line)
    elif old.has(Corrected):
        was, now = (of_kind(Corrected, each.events) for each in (old, new))
        if any(a.before != b.before and a.after == b.after for a, b in zip(was, now, strict=False)):
            yield Overruled(old.line)


def _differing(one: State, other: State) -> set[str]:
    """The parts in which two states differ, their dice aside."""
    dice = {key: fight.dice for key, fight in one.fights.items()}
    return one.patch_to(other.with_dice(dice)).parts()


def _back_to(store: Store, wanted: set[int], lowest: int) -> tuple[list[Links], int]:
    """The commands from the oldest of those wanted, oldest first, and the place of that one."""
    found: list[Links] = []
    length = since = 0
    for place, _revision, links in store.journal.commands():
        if place < lowest or not wanted:
            break
        if not links:  # a gap that a repair left
            raise _missing()
        found.append(links)
        if links.first_played in wanted:
            wanted.remove(links.first_played)
            length, since = len(found), place
    if not length:
        raise _missing()
    return found[:length][::-1], since


def _missing() -> Refusal:
    return Refusal("Part of the save is missing since then: use `set`.")


class _CopyOrigins:
    """Which command made each numbered copy, before and after a correction."""

    def __init__(self) -> None:
        self._then: dict[str, int] = {}
        self._now: dict[str, int] = {}

    def require_same(self, old: Record, new: Record) -> None:
        recording = old.recording or Recording()
        for key in (recording.actor, *recording.names.values()):
            if self._then.get(key) != self._now.get(key) and key in new.cast:
                reason = Message("{name} would be someone else.", name=new.cast[key].name)
                raise Unplayable(old, reason)

    def follow(self, old: Record, new: Record) -> None:
        for makers, record in ((self._then, old), (self._now, new)):
            states = record.after.characters
            arrivals = (key for key in (record.before or Patch()).dropped if states[key].origin)
            makers |= dict.fromkeys(arrivals, record.first_played)
