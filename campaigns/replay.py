"""The past, taken back to a command and played forward again with some of it changed (T11).

A later command is read only if it meets something that has changed, and saved again only if it
then comes out differently. The cost follows what changes, however long the campaign has run.
It is played on the sheets and house rules of its own time, and under their names (T23).
"""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.file import keep_command
from campaigns.saves.new_record import cast_of, played_on, record_of
from campaigns.saves.record_index import A_KEEP, EVERYONE, Links, fight_word
from campaigns.saves.records import Amendment, BaseRecord, Change, Move, Substitute, recast
from campaigns.store import Store
from engine.messages import N_, Message, Refusal
from engine.model.events import (
    Amended,
    CorrectionHidden,
    Event,
    Rolled,
    SetByHand,
    Struck,
    Turn,
    of_kind,
)
from engine.model.recording import Recording
from engine.model.renames import Renaming
from engine.model.sheets import Sheet
from engine.model.state import MAIN, State
from engine.play import stepper
from engine.play.campaign import Campaign
from engine.play.departures import missing_keys, without_missing_sheets
from engine.play.scene import Scene
from engine.table.differences import differences, turns_gained

# From the record that stands, those to put in its place. Each is applied before the next is made.
Rewrite = Callable[["Replay", Move], Iterable[Move]]

_MISSING = N_("Part of the save is missing since then: use `set`.")


class Plan(NamedTuple):
    """An undo or a correction, to be shown and then saved as it is."""

    records: tuple[BaseRecord, ...]
    moves: tuple[Change, ...]  # those that go or are corrected, oldest first
    instead: tuple[Move, ...] = ()  # what is played in their place
    altered: tuple[tuple[Move, Move], ...] = ()  # later commands, as they were and will be

    @property
    def changes(self) -> tuple[Event, ...]:
        """What is different afterwards, unless the moves are simply the last ones."""
        return last.events[1:] if isinstance(last := self.records[-1], Amendment) else ()


class Unplayable(Refusal):
    """A later command is no longer legal."""

    def __init__(self, record: Move, reason: Message) -> None:
        text = N_("Nothing was changed, since `{line}` could no longer be played: {reason}")
        super().__init__(text, line=record.line, reason=reason)
        self.record = record


def struck(record: Move) -> Move:
    """The mark that a command leaves."""
    mark, fight = Struck(record.line), record.fight_key
    return Move(events=(mark,), recording=Recording(), fight_key=fight, target=record.first_played)


def require_recording(record: Move) -> Recording:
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
            state = state.patched(record.before)
        self._state = self._as_it_was = state
        self._watched: set[str] = set()  # a command that concerns any of these is played again
        self._rewound: set[str] = set()  # fights
        self._yet_to_keep = self._kept_in(self._later)  # until then, they have no sheet
        self._origins = _CopyOrigins()
        self._replaced: list[tuple[Move, list[Move]]] = []
        self._made: list[Move] = []
        self._rewritten: set[int] = set()
        self._strikes = False

    def _read(self, links: Links) -> Move:
        if not (record := self._journal.get(links.revision, Move)):
            raise Refusal(_MISSING)
        return record

    def _covering(self, run: Iterable[Links]) -> list[Move]:
        """Those of a run that are the first in it to change some part of the state."""
        covered: set[str] = set()
        found = []
        for links in run:
            if not (changes := self._journal.index(links)[0]) <= covered:
                covered |= changes
                found.append(self._read(links))
        return found

    def _kept_in(self, run: Iterable[Links]) -> set[str]:
        keeps = (each for each in run if A_KEEP in self._journal.index(each)[1])
        return {key for each in keeps for key in keep_command.kept(self._read(each).events)}

    def scene_for(self, record: Move) -> Scene:
        """The scene that has been reached, for a new command in a record's place.

        It has today's sheets with the secrets of that time, and those that were deleted since.
        """
        versions, edit = self._journal.versions, record.edit_then
        today = versions.at_with_secrets_of(versions.current, edit)
        then, renaming = versions.at(edit).sheets.items(), versions.since(edit)
        gone = {renaming(key): each for key, each in then if renaming(key) not in today.sheets}
        return Scene(_with(today, gone, self._yet_to_keep), self._reached(record))

    def _campaign_of(self, record: Move, state: State, forward: Renaming) -> Campaign:
        """As it was then, with whomever a correction has put in before their sheet's time."""
        versions, today = self._journal.versions, self._store.campaign.sheets
        then = versions.at_with_secrets_of(record.edit, record.edit_then)
        early = {}
        for key in missing_keys(then, state):
            origin = state.characters[key].origin if key in state.characters else None
            key = origin.like if origin else key
            if forward(key) in today and not versions.former_name(key, record.edit):
                early[key] = today[forward(key)]
        return _with(then, early, set(map(forward.reversed(), self._yet_to_keep)))

    def _reached(self, record: Move) -> State:
        name = self._journal.state.turned_to(record.fight_key).name
        state = self._state.turned_to(record.fight_key, name)
        return replace(state, dice=self._dice.get(record.fight_key, state.dice))

    # What a rewrite can do with a command.

    def leave_out(self, old: Move) -> Iterable[Move]:
        """Its fight's dice go back too, as after any undo."""
        if old.fight_key not in self._rewound:
            self._rewound.add(old.fight_key)
            self._dice[old.fight_key] = self._state.turned_to(old.fight_key).dice
        return ()

    def fits(self, record: Move) -> bool:
        """Whether all that a record changes is as it found it."""
        return not _differing(self._state, self._state.patched(record.before))

    def again_or_struck(self, old: Move) -> Move:
        try:
            return self._again(old)
        except Unplayable:
            if self._strikes and not keep_command.kept(old.events):
                return struck(old)
            raise

    def _again(self, old: Move) -> Move:
        """A command played again, or the record itself if it comes out the same."""
        if old.is_struck:
            return old
        forward = self._journal.versions.since(old.edit)
        back = forward.reversed()
        state, recording = self._reached(old).renamed(back), require_recording(old).renamed(back)
        turns = [each.renamed(back) for each in self._turns_of(old)]
        campaign = self._campaign_of(old, state, forward)
        try:
            visible = without_missing_sheets(campaign, state)
            done, recording = stepper.replay(
                campaign, visible, old.line, old.line, recording, turns
            )
        except Refusal as refusal:
            raise Unplayable(old, refusal.message) from None
        marked = (e.renamed(back) for e in of_kind(Rolled, old.events) if e.was is not None)
        shown = {replace(e, was=None): e for e in marked}
        again = (shown.get(e, e) if isinstance(e, Rolled) else e for e in done.events)
        events = (*again, *of_kind(Amended, old.events))
        reached = played_on(state, visible, done.state)
        new = record_of(old.line, Scene(campaign, state), events, reached, recording, old.edit)
        new = new.renamed(forward) if forward else new
        self._origins.require_same(old, new)
        is_same = _as_told(new) == _as_told(old) and self.fits(old)
        if is_same and not _differing(*map(self._state.patched, (old.after, new.after))):
            return old
        kept = {"is_part_of_an_edit": old.is_part_of_an_edit, "secrets_of": old.secrets_of}
        return replace(new, target=old.first_played, **kept)

    def _turns_of(self, record: Move) -> list[Turn]:
        """Those that it began when first played, which an earlier correction may have dropped."""
        is_replayed = record.first_played != record.revision
        first = self._journal.get(record.first_played, Move) if is_replayed else None
        return of_kind(Turn, (first if first and first.line == record.line else record).events)

    # Playing forward.

    def play(self, rewrites: Mapping[int, Rewrite], strikes: bool = False) -> None:
        """Apply rewrites, keyed by `first_played`, and follow what they change to the present.

        With `strikes`, a later command that can no longer be played is struck out, and otherwise
        it refuses the whole.
        """
        self._rewritten, self._strikes = set(rewrites), strikes
        passed: list[Links] = []
        for links in self._later:
            rewrite = rewrites.get(links.first_played)
            if not (rewrite or self._is_met(links)):
                passed.append(links)
                continue
            self._pass(passed)
            old = self._read(links)
            self._replace(old, rewrite(self, old) if rewrite else [self.again_or_struck(old)])
        self._pass(passed)

    def _is_met(self, links: Links) -> bool:
        changes, concerns = self._journal.index(links)
        return not (self._watched.isdisjoint(changes) and self._watched.isdisjoint(concerns))

    def _pass(self, run: list[Links]) -> None:
        """Apply commands that meet nothing new to both states, and empty the list."""
        for record in reversed(self._covering(reversed(run))):
            self._state = self._state.patched(record.after)
            self._as_it_was = self._as_it_was.patched(record.after)
        if self._yet_to_keep:
            self._yet_to_keep -= self._kept_in(run)
        run.clear()

    def _replace(self, old: Move, replacements: Iterable[Move]) -> None:
        placed = []
        for new in replacements:
            self._state = self._state.patched(new.after)
            placed.append(new if new.revision else self._substitute(old, new))
            self._origins.follow(old, placed[-1])
        self._replaced.append((old, placed))
        self._yet_to_keep.difference_update(keep_command.kept(old.events))
        self._as_it_was = self._as_it_was.patched(old.after)
        self._watched = set(self._affected())

    @property
    def _next_revision(self) -> int:
        return self._journal.revision + len(self._made) + 1

    def _substitute(self, old: Move, new: Move) -> Move:
        journal, revision, fights = self._journal, self._next_revision, self._state.fights
        for key in (new.fight_key, *new.also_in):
            if (new.after.dice if key == MAIN else key in new.after.fights) and key in fights:
                self._dice[key] = fights[key].dice
        # One that was put in has no first playing but this.
        links = {"head": journal.head, "redo": journal.redo, "target": new.target or revision}
        self._made.append(recast(new, Substitute, revision=revision, time=old.time, **links))
        return self._made[-1]

    def _affected(self) -> Iterator[str]:
        """What differs from the past as it was, and the fights in which that can be felt."""
        was, now = self._as_it_was, self._state
        if not (parts := _differing(was, now)):
            return
        # In the corrected fight itself, `start` may call in someone who is in no order.
        yield from (*parts, EVERYONE, fight_word(self._store.fight_key))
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

    def plan(self, line: str, mark: Event, moves: Sequence[Change], undoes: bool = False) -> Plan:
        """Close with the amendment that makes all this stand."""
        store, journal, state = self._store, self._journal, self._state.with_dice(self._dice)
        visible = without_missing_sheets(store.campaign, state.turned_to(store.fight_key))
        before, after = store.scene(), Scene(store.campaign, visible)
        runs = (run for old, run in self._replaced if old.first_played in self._rewritten)
        edited = [new for run in runs for new in run]
        altered = tuple(self._altered())
        then = (event for old, _run in self._replaced for event in old.events)
        now = (event for _old, run in self._replaced for new in run for event in new.events)
        events = (
            mark,
            *differences(before, after),
            *turns_gained(then, now, after),
            *(event for pair in altered for event in _consequence(*pair)),
        )
        revision = self._next_revision
        splices = [(old.revision, tuple(e.revision for e in run)) for old, run in self._replaced]
        gone = [*(moves if undoes else ()), *(old for old, new in altered if new.is_struck)]
        amendment = Amendment(
            revision=revision,
            edit=journal.versions.current,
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
        return Plan((*self._made, amendment), tuple(moves), tuple(edited[:1]), altered)

    def _altered(self) -> Iterator[tuple[Move, Move]]:
        """The commands that come out differently, but for those that the GM asked to change."""
        for old, run in self._replaced:
            is_chosen = old.first_played in self._rewritten and old.is_of(self._store.fight_key)
            if is_chosen and len(run) < 2:  # in a longer run, another was put before it
                continue
            for new in run:
                if new.first_played == old.first_played and new.events != old.events:
                    yield old, new


def _as_told(move: Move) -> object:
    return move.events, move.cast, move.witnesses, move.public


def _with(campaign: Campaign, more: Mapping[str, Sheet], yet_to_keep: set[str]) -> Campaign:
    if not (more or yet_to_keep):
        return campaign
    sheets = {k: each for k, each in {**campaign.sheets, **more}.items() if k not in yet_to_keep}
    return dataclasses.replace(campaign, sheets=sheets)


def _consequence(old: Move, new: Move) -> Iterator[Event]:
    """What the GM must know of a later command, beyond the values that end up different."""
    if new.is_struck:
        yield Struck(old.line)
    elif old.has(SetByHand):
        was, now = (of_kind(SetByHand, each.events) for each in (old, new))
        if any(a.before != b.before and a.after == b.after for a, b in zip(was, now, strict=False)):
            yield CorrectionHidden(old.line)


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
            raise Refusal(_MISSING)
        found.append(links)
        if links.first_played in wanted:
            wanted.remove(links.first_played)
            length, since = len(found), place
    if not length:
        raise Refusal(_MISSING)
    return found[:length][::-1], since


class _CopyOrigins:
    """Which command made each numbered copy, before and after a correction."""

    def __init__(self) -> None:
        self._then: dict[str, int] = {}
        self._now: dict[str, int] = {}

    def require_same(self, old: Move, new: Move) -> None:
        recording = old.recording or Recording()
        for key in (recording.actor, *recording.names.values()):
            if self._then.get(key) != self._now.get(key) and key in new.cast:
                reason = Message("{name} would be someone else.", name=new.cast[key].name)
                raise Unplayable(old, reason)

    def follow(self, old: Move, new: Move) -> None:
        for makers, record in ((self._then, old), (self._now, new)):
            states = record.after.characters
            arrivals = (key for key in record.before.dropped if states[key].origin)
            makers |= dict.fromkeys(arrivals, record.first_played)
