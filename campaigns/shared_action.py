"""A fight's half-finished action, which every terminal on the campaign can see and answer."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from campaigns import disk
from campaigns.errors import CannotOpen
from campaigns.saves import pending, segments
from campaigns.saves.new_record import record_of
from campaigns.saves.pending import Pending, Shown
from campaigns.saves.record_index import fight_word
from campaigns.saves.records import BaseRecord, Record, Seed, recast
from campaigns.store import Store
from engine.messages import N_, Message, Refusal
from engine.model.events import Event, Rolled, of_kind
from engine.model.state import off_stage
from engine.play import seats, stepper
from engine.play.scene import Scene
from engine.play.steps import Action, Step


class ActionSoFar(NamedTuple):
    record: Record  # what has happened up to the open step
    step: Step


class Waiting(NamedTuple):
    action: Action
    step: Step


class SharedAction:
    """This terminal's copy of its fight's pending file, and the step to which that replays."""

    def __init__(self, store: Store) -> None:
        self.action: Action | None = None
        self.step: Step | None = None
        self._store = store
        self._joins = self._resumes = False
        self._saved: Pending | None = None  # the action, as of when it was last played
        self._seen: disk.Stamp = None
        self._replayed: dict[str, tuple[object, Waiting | None]] = {}  # by fight, with its inputs

    @property
    def file(self) -> Path:
        return pending.file_of(self._store.folder, self._store.fight_key)

    def join(self) -> None:
        """From now on, also take up the actions that other terminals begin."""
        self._joins = True

    def save(self, action: Action, step: Step) -> Step:
        if (events := self.with_totals_shown(action, step.events)) != step.events:
            step = replace(step, events=events)  # otherwise the same one, whose odds are known
        pending.save(self.file, self._as_pending(action, step))
        self._seen = disk.stamp(self.file)
        self._open(action, step)
        return step

    def _as_pending(self, action: Action, step: Step) -> Pending:
        store = self._store
        revision, sheets = store.journal.revision, store.campaign.sheets_fingerprint
        active = store.state.fight.active
        return Pending(segments.FORMAT, revision, sheets, action, _shown(step), active)

    def with_totals_shown(self, action: Action, events: tuple[Event, ...]) -> tuple[Event, ...]:
        """The events of the open action, with each roll whose total has changed marked (T17)."""
        is_open = self.action and self.action.line == action.line
        return _marked(events, _shown(self.step)) if is_open and self.step else events

    def cancel(self) -> None:
        """Drop the action. If its file cannot be deleted, it stays open."""
        if self.action:
            disk.delete(self.file)
            self.action = self.step = None

    def follow_own(self, record: BaseRecord) -> None:
        """Go on with the action after a record of this terminal's, or else close it."""
        if self.action and self._closes(record, self.action):
            self._forget()
        elif self.action:
            self.play_again()

    def _forget(self) -> None:
        """Close an action that play has passed. If its file stays, no terminal will take it up."""
        self.action = self.step = None
        with suppress(OSError):
            disk.delete(self.file)

    def change_fight(self) -> None:
        """Leave the action waiting, and take up that of the fight that the store has turned to."""
        self.action = self.step = self._seen = None
        if self._resumes:
            self.resume()
        self.follow()

    def follow(self, always: bool = False) -> bool:
        """Take in what another terminal has answered, dropped or begun. True if there was any.

        `always` reads the file whatever its stamp, which two quick answers may leave the same.
        """
        if not (self.action or self._joins):
            return False
        stamp, before = disk.stamp(self.file), self.action
        if stamp == self._seen and not always:
            return False
        try:
            saved = pending.load(self.file)
        except ValueError:
            self._seen = stamp
            return False
        except OSError:
            if always:
                raise
            return False  # and it is read again at the next look
        self._seen = stamp
        fight = self._store.fight_key
        if saved and saved.action != before and (found := self._replay(saved, fight)):
            self._open(*found)
        elif not saved and not self._store.journal.is_gone:
            self.action = self.step = None
        return self.action != before

    def play_again(self, has_same_dice: bool = True) -> None:
        """Follow a change of state. Drop the action if it no longer applies."""
        store = self._store
        if not (self.action and (saved := self._saved)):
            self._seen = None  # one that an edit had dropped may apply again
            return
        if has_same_dice and (found := self._replay(saved, store.fight_key)):
            self._open(*found)
        else:
            self._report_dropped(saved)

    def require_unchanged(self, action: Action | None) -> None:
        """Refuse an answer that was meant for a step which is no longer the open one."""
        if action and self.action != action:
            if self._store.notices:
                raise self._store.notices.pop().refusal()
            raise Refusal("Another terminal answered this step first: look again.")

    def resume(self) -> None:
        """Pick up the action that was left half finished, if it still applies."""
        self._resumes = True
        store = self._store
        try:
            saved = pending.load(self.file)
        except ValueError:
            pending.set_aside(self.file)
            store.notices.append(Message("The half-finished action was damaged, and is dropped."))
            return
        except OSError:
            self._joins = True  # so that it is taken up once it can be read
            return
        if saved and (found := self._replay(saved, store.fight_key)):
            self._open(*found)
        elif saved:
            self._report_dropped(saved)
            self._forget()

    def waiting_in(self, fight: str) -> Waiting | None:
        """Any terminal's half-finished action in a fight. Writes nothing."""
        store = self._store
        try:
            saved = pending.load(pending.file_of(store.folder, fight))
        except (ValueError, OSError):
            return None
        inputs = (saved, store.journal, store.journal.version, store.campaign)
        if saved and (fight not in self._replayed or self._replayed[fight][0] != inputs):
            self._replayed[fight] = inputs, self._replay(saved, fight)
        return self._replayed[fight][1] if saved else None

    def everywhere(self) -> dict[str, Waiting]:
        """The half-finished actions of all fights, by fight."""
        store = self._store
        if not (names := pending.names_in(store.folder)):
            return {}
        fights = dict.fromkeys([*store.state.fights, *map(off_stage, store.campaign.seats)])
        found = ((each, self.waiting_in(each)) for each in fights if pending.name_of(each) in names)
        return {fight: waiting for fight, waiting in found if waiting}

    def awaited_in(self, fight: str) -> str | None:
        """The seat for which a fight waits, "" for the GM, or None if it has not started."""
        store = self._store
        if waiting := self.waiting_in(fight):
            return seats.seat_of(store.campaign, waiting.step)
        state = store.state.fights[fight].fight
        active = store.scene().get(state.active)
        return (active.sheet.seat if active else seats.GM) if state.round else None

    def so_far(self, fight: str = "") -> ActionSoFar | None:
        """The same, by default in this fight, once some of it has happened."""
        store, fight = self._store, fight or self._store.fight_key
        found = self.waiting_in(fight)
        if not (found and found.step.events and (found.action.answers or store.campaign.seats)):
            return None
        before = Scene(store.campaign, store.state_of(fight))
        move = record_of("", before, found.step.events, found.step.state)
        revision, edit = store.journal.revision + 1, store.journal.versions.current
        return ActionSoFar(recast(move, Record, revision=revision, edit=edit), found.step)

    def _open(self, action: Action, step: Step) -> None:
        self.action, self.step, self._saved = action, step, self._as_pending(action, step)

    def _replay(self, saved: Pending, fight: str) -> Waiting | None:
        """The step that a saved action has reached, or None if it no longer applies."""
        store = self._store
        if saved.revision > store.journal.revision:
            return None
        active = saved.active and store.campaign.current_key(saved.active)
        if active not in (None, store.state_of(fight).fight.active):
            return None
        try:
            if any(self._moves_after(saved, fight)):
                return None
            found = self._as_far_as_legal(saved.action, fight)
        except (CannotOpen, LookupError, TypeError, ValueError, AttributeError):
            return None  # it comes from another copy, whose answers mean nothing here
        has_same_sheets = saved.sheets == store.campaign.sheets_fingerprint
        if not (found and (has_same_sheets or _is_as_far(found, saved))):
            return None
        marked = _marked(found.step.events, saved.shown)
        return found._replace(step=replace(found.step, events=marked))

    def _as_far_as_legal(self, action: Action | None, fight: str) -> Waiting | None:
        """If a move elsewhere has made an answer illegal, the action asks again from there."""
        campaign, state = self._store.campaign, self._store.state_of(fight)
        while action:
            if isinstance(step := stepper.preview(campaign, state, action), Step):
                return Waiting(action, step)
            action = action.drafted({}) if action.draft else action.back()
        return None

    def _closes(self, record: BaseRecord, action: Action) -> bool:
        """Whether a record of the action's own fight ends it."""
        return _line_of(record) == action.line or not self._store.leaves_action_waiting(record)

    def _moves_after(self, saved: Pending, fight: str) -> Iterator[BaseRecord]:
        """What was saved since an action in its fight, and ends it."""
        journal, here = self._store.journal, frozenset([fight_word(fight)])
        for revision in range(saved.revision + 1, journal.revision + 1):
            if not (links := journal.links(revision)):
                yield BaseRecord()  # lost, so it may have been anything
                continue
            is_near = links.kind != "substitute" and links.may_concern(here)
            if (is_near or links.kind == "seed") and (record := journal.record(revision)):
                is_here = record.fight_key == fight and self._closes(record, saved.action)
                if is_here or isinstance(record, Seed):
                    yield record

    def _report_dropped(self, saved: Pending) -> None:
        """Drop it, with a notice unless another terminal simply finished it."""
        self.action = self.step = None
        following: BaseRecord | None = None
        with suppress(CannotOpen):
            following = next(self._moves_after(saved, self._store.fight_key), None)
        if not (following and _line_of(following) == saved.action.line):
            text = N_("The sheets or the fight changed, so this was dropped: {line}")
            self._store.notices.append(Message(text, line=saved.action.line))


def _line_of(record: BaseRecord) -> str:
    return record.line if isinstance(record, Record) else ""


def _shown(step: Step) -> tuple[Shown, ...]:
    rolls = of_kind(Rolled, step.events)
    return tuple((e.who, e.purpose, e.total if e.was is None else e.was) for e in rolls)


def _is_as_far(found: Waiting, saved: Pending) -> bool:
    """Whether all the answers still lead through the same rolls, whatever their totals."""
    now, then = ([roll[1] for roll in each] for each in (_shown(found.step), saved.shown))
    return found.action.answers == saved.action.answers and now == then


def _marked(events: tuple[Event, ...], shown: Iterable[Shown]) -> tuple[Event, ...]:
    marked = list(events)
    rolls = ((index, each) for index, each in enumerate(events) if isinstance(each, Rolled))
    for (index, roll), (who, purpose, total) in zip(rolls, shown, strict=False):
        if (roll.who, roll.purpose) == (who, purpose):
            marked[index] = replace(roll, was=None if roll.total == total else total)
    return tuple(marked)
