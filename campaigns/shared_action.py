"""A fight's half-finished action, which every terminal on the campaign can see and answer."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from campaigns import disk
from campaigns.saves import pending, records
from campaigns.saves.new_record import record_of
from campaigns.saves.pending import Pending
from campaigns.saves.records import Record
from campaigns.store import Store
from engine.messages import Message, Refusal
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
        self._begun_at = 0  # the revision that the action follows
        self._seen: disk.Stamp = None

    @property
    def file(self) -> Path:
        return pending.file_of(self._store.folder, self._store.fight)

    def join(self) -> None:
        """From now on, also take up the actions that other terminals begin."""
        self._joins = True

    def save(self, action: Action, step: Step) -> None:
        store = self._store
        saved = Pending(records.FORMAT, store.journal.revision, store.source.fingerprint, action)
        pending.save(self.file, saved)
        self._seen = disk.stamp(self.file)
        self._open(action, step)

    def cancel(self) -> None:
        if self.action:
            self.action = self.step = None
            pending.clear(self.file)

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
        seen, self._seen, before = self._seen, disk.stamp(self.file), self.action
        if self._seen == seen and not always:
            return False
        try:
            saved = pending.load(self.file)
        except ValueError:
            return False
        if saved and saved.action != before and (found := self._replay(saved, self._store.fight)):
            self._open(*found)
        elif not saved and not self._store.journal.is_gone:
            self.action = self.step = None
        return self.action != before

    def play_again(self, has_same_inputs: bool = True) -> None:
        """Follow a change of state. Drop the action if its sheets, dice or fight have changed."""
        store = self._store
        if not self.action:
            return
        stands = has_same_inputs and self._is_latest(self._begun_at, store.fight)
        if stands and (found := self._as_far_as_legal(self.action, store.fight)):
            self._open(*found)
        else:
            self._report_dropped(self.action, self._begun_at)

    def require_unchanged(self, action: Action | None) -> None:
        """Refuse an answer that was meant for a step which is no longer the open one."""
        if action and self.action != action:
            if self._store.notices:
                raise self._store.notices.pop().refusal()
            raise Refusal("Another terminal answered this step first: look again.")

    def resume(self) -> None:
        """Pick up the action that was left half finished, if it still applies."""
        store, self._resumes = self._store, True
        try:
            saved = pending.load(self.file)
        except ValueError:
            pending.set_aside(self.file)
            store.notices.append(Message("The half-finished action was damaged, and is dropped."))
            return
        if saved and (found := self._replay(saved, store.fight)):
            self._open(*found)
        elif saved:
            self._report_dropped(saved.action, saved.revision)
            pending.clear(self.file)

    def waiting_in(self, fight: str) -> Waiting | None:
        """Any terminal's half-finished action in a fight. Writes nothing."""
        try:
            saved = pending.load(pending.file_of(self._store.folder, fight))
        except ValueError:
            return None
        return self._replay(saved, fight) if saved else None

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
        store, fight = self._store, fight or self._store.fight
        found = self.waiting_in(fight)
        if not (found and found.step.events and (found.action.answers or store.campaign.seats)):
            return None
        before = Scene(store.campaign, store.state_of(fight))
        record = record_of("", before, found.step.events, found.step.state)
        return ActionSoFar(replace(record, revision=store.journal.revision + 1), found.step)

    def _open(self, action: Action, step: Step) -> None:
        self.action, self.step, self._begun_at = action, step, self._store.journal.revision

    def _replay(self, saved: Pending, fight: str) -> Waiting | None:
        if saved.sheets != self._store.source.fingerprint or not self._is_latest(
            saved.revision, fight
        ):
            return None
        return self._as_far_as_legal(saved.action, fight)

    def _as_far_as_legal(self, action: Action | None, fight: str) -> Waiting | None:
        """If a move elsewhere has made an answer illegal, the action asks again from there."""
        campaign, state = self._store.campaign, self._store.state_of(fight)
        while action:
            if isinstance(step := stepper.preview(campaign, state, action), Step):
                return Waiting(action, step)
            action = action.drafted({}) if action.draft else action.back()
        return None

    def _moves_after(self, revision: int, fight: str) -> Iterator[Record | None]:
        """What was saved in a fight after a revision, but for what keeps an action open."""
        store = self._store
        for each in map(store.journal.record, range(revision + 1, store.journal.revision + 1)):
            is_here = (
                not each or each.kind == "seed" or (each.fight == fight and each.kind != "replay")
            )
            if is_here and not (each and store.keeps_action_open(each)):
                yield each

    def _is_latest(self, revision: int, fight: str) -> bool:
        moves = islice(self._moves_after(revision, fight), 1)
        return revision <= self._store.journal.revision and not list(moves)

    def _report_dropped(self, action: Action, begun_at: int) -> None:
        """Drop it, with a notice unless another terminal simply finished it."""
        self.action = self.step = None
        following = next(self._moves_after(begun_at, self._store.fight), None)
        if not (following and following.line == action.line):
            self._store.notices.append(
                Message(
                    "The sheets or the fight changed, so this was dropped: {line}", line=action.line
                )
            )
