"""The half-finished action, which every terminal on the campaign can see and answer."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from campaigns import disk
from campaigns.saves import pending, records
from campaigns.saves.new_record import cast_of
from campaigns.saves.pending import Pending
from campaigns.saves.records import Record
from campaigns.store import Store
from engine.messages import Message, Refusal
from engine.model.state import Patch
from engine.play import stepper
from engine.play.scene import Scene
from engine.play.steps import Action, Step


class ActionSoFar(NamedTuple):
    record: Record  # what has happened up to the open step
    step: Step


class SharedAction:
    """This terminal's copy of `pending.toml`, and the step to which it replays."""

    def __init__(self, store: Store) -> None:
        self.action: Action | None = None
        self.step: Step | None = None
        self._store = store
        self._joins = False
        self._begun_at = 0  # the revision that the action follows
        self._seen: disk.Stamp = None

    def join(self) -> None:
        """From now on, also take up the actions that other terminals begin."""
        self._joins = True

    def save(self, action: Action, step: Step) -> None:
        store = self._store
        saved = Pending(records.FORMAT, store.journal.revision, store.source.fingerprint, action)
        pending.save(store.folder, saved)
        self._seen = pending.stamp(store.folder)
        self._open(action, step)

    def cancel(self) -> None:
        if self.action:
            self.action = self.step = None
            pending.clear(self._store.folder)

    def follow(self, always: bool = False) -> bool:
        """Take in what another terminal has answered, dropped or begun. True if there was any.

        `always` reads the file whatever its stamp, which two quick answers may leave the same.
        """
        if not (self.action or self._joins):
            return False
        seen, self._seen, before = self._seen, pending.stamp(self._store.folder), self.action
        if self._seen == seen and not always:
            return False
        try:
            saved = pending.load(self._store.folder)
        except ValueError:
            return False
        if saved and saved.action != before and (step := self._replay(saved)):
            self._open(saved.action, step)
        elif not saved and not self._store.journal.is_gone:
            self.action = self.step = None
        return self.action != before

    def drop_if_stale(self, has_same_inputs: bool) -> None:
        """Drop the action if its sheets or dice have changed, or the fight has moved on."""
        if self.action and not (has_same_inputs and self._is_latest(self._begun_at)):
            self._report_dropped(self.action, self._begun_at)

    def require_unchanged(self, action: Action | None) -> None:
        """Refuse an answer that was meant for a step which is no longer the open one."""
        if action and self.action != action:
            if self._store.notices:
                raise self._store.notices.pop().refusal()
            raise Refusal("Another terminal answered this step first: look again.")

    def resume(self) -> None:
        """Pick up the action that was left half finished, if it still applies."""
        store = self._store
        try:
            saved = pending.load(store.folder)
        except ValueError:
            pending.set_aside(store.folder)
            store.notices.append(Message("The half-finished action was damaged, and is dropped."))
            return
        if saved and (step := self._replay(saved)):
            self._open(saved.action, step)
        elif saved:
            self._report_dropped(saved.action, saved.revision)
            pending.clear(store.folder)

    def so_far(self) -> ActionSoFar | None:
        """Any terminal's half-finished action, once some of it has happened. Writes nothing."""
        store = self._store
        try:
            saved = pending.load(store.folder)
        except ValueError:
            return None
        if not saved or not (saved.action.answers or store.campaign.seats):
            return None
        if not (step := self._replay(saved)) or not step.events:
            return None
        cast = cast_of(step.events, store.scene(), Scene(store.campaign, step.state))
        revision = store.journal.revision + 1
        return ActionSoFar(
            Record(revision, "command", Patch(), events=step.events, cast=cast), step
        )

    def _open(self, action: Action, step: Step) -> None:
        self.action, self.step, self._begun_at = action, step, self._store.journal.revision

    def _replay(self, saved: Pending) -> Step | None:
        store = self._store
        if saved.sheets != store.source.fingerprint or not self._is_latest(saved.revision):
            return None
        step = stepper.preview(store.campaign, store.state, saved.action)
        return step if isinstance(step, Step) else None

    def _moves_after(self, revision: int) -> Iterator[Record | None]:
        """What was saved after a revision, but for commands that keep an action open."""
        store = self._store
        later = map(store.journal.record, range(revision + 1, store.journal.revision + 1))
        return (each for each in later if not (each and store.keeps_action_open(each)))

    def _is_latest(self, revision: int) -> bool:
        moves = islice(self._moves_after(revision), 1)
        return revision <= self._store.journal.revision and not list(moves)

    def _report_dropped(self, action: Action, begun_at: int) -> None:
        """Drop it, with a notice unless another terminal simply finished it."""
        self.action = self.step = None
        following = next(self._moves_after(begun_at), None)
        if not (following and following.line == action.line):
            self._store.notices.append(
                Message(
                    "The sheets or the fight changed, so this was dropped: {line}", line=action.line
                )
            )
