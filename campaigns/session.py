"""An open campaign. Everything that it returns is already on disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from campaigns import amending, disk
from campaigns.errors import CannotOpen, NotSaved, Problem
from campaigns.file import keeping, source
from campaigns.saves import pending, records
from campaigns.saves.cast import cast_of
from campaigns.saves.journal import Journal
from campaigns.saves.pending import Pending
from campaigns.saves.records import Record
from engine.commands.grammar import parse
from engine.dice.throwing import SEEDS, Dice
from engine.messages import Message, Refusal
from engine.model.campaign import Campaign
from engine.model.events import Event
from engine.model.scene import Scene
from engine.model.state import Patch, State
from engine.play import seats, stepper
from engine.play.steps import Action, Done, Step
from engine.play.trail import Tracker, Trail
from engine.table.turns import without_the_missing


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8)) % SEEDS


class UnderWay(NamedTuple):
    record: Record[Any]  # what has happened so far
    step: Step


class Session:
    def __init__(self, file: Path) -> None:
        self.file = file
        self.folder = source.play_folder(file)
        self._file_seen = disk.stamp(file)
        self.source = source.load(file)
        self.journal = Journal(self.folder, self.campaign, fresh_seed())
        self.broken: tuple[Problem, ...] = ()  # why the file as it is now cannot be used
        self.notices: list[Message] = []
        self.action: Action | None = None
        self.step: Step | None = None
        self.joins_actions = False  # whether it takes up those that other terminals begin
        self.yields = False  # whether it refuses to play over anything that it has not yet seen
        self._begun_at = 0  # the revision that the open action follows
        self._pending_seen: disk.Stamp = None
        self.state = self._visible_state()
        self._notice_the_missing()

    @property
    def campaign(self) -> Campaign:
        return self.source.campaign

    @property
    def title(self) -> str:
        return self.campaign.title or self.file.stem

    def scene(self) -> Scene[Any]:
        return Scene(self.campaign, self.state)

    def _visible_state(self) -> State:
        return without_the_missing(self.campaign, self.journal.state)

    def _notice_the_missing(self) -> None:
        if missing := self.scene().missing():
            names = (
                traces.origin.name if traces.origin else key for key, traces in missing.items()
            )
            self.notices.append(
                Message(
                    "No longer in the campaign file, so out of play with wounds kept: {names}. "
                    "After a rename, list the old name under `was`; otherwise, type `forget`.",
                    names=", ".join(names),
                )
            )

    # Following the files.

    def refresh(self) -> bool:
        """Take in an edited campaign file and other terminals' commands. True if any was found."""
        sheets, seen, state = self.source, self._file_seen, self.state
        if (now := disk.stamp(self.file)) != seen:
            self._file_seen = now
            self._reload()
        played = self.journal.catch_up()
        if played or self.source is not sheets:
            self.state = self._visible_state()
            if sheets.campaign.sheets.keys() - self.campaign.sheets.keys():
                self._notice_the_missing()
            stands = self.state.dice == state.dice and self._only_asides_since(self._begun_at)
            if self.action and not (stands and self.source.fingerprint == sheets.fingerprint):
                self._lose(self.action, self._begun_at)
        return self._follow_action() or played or now != seen

    def _following(self, revision: int) -> Iterator[Record[Any] | None]:
        """What was saved after a revision, asides apart."""
        later = map(self.journal.record, range(revision + 1, self.journal.revision + 1))
        return (record for record in later if not (record and record.is_an_aside))

    def _only_asides_since(self, revision: int) -> bool:
        return revision <= self.journal.revision and not list(islice(self._following(revision), 1))

    def _follow_action(self) -> bool:
        """Take in what another terminal has answered, dropped or begun."""
        if (
            not (self.action or self.joins_actions)
            or (now := pending.stamp(self.folder)) == self._pending_seen
        ):
            return False
        self._pending_seen, before = now, self.action
        try:
            saved = pending.load(self.folder)
        except ValueError:
            return False
        if saved and saved.action != before and (step := self._replay(saved)):
            self._open(saved.action, step)
        elif not saved and not self.journal.is_gone:
            self.action = self.step = None
        return self.action != before

    def _open(self, action: Action, step: Step) -> None:
        self.action, self.step, self._begun_at = action, step, self.journal.revision

    def _reload(self) -> None:
        try:
            new, journal = source.load(self.file), self.journal
            if not journal.suits(new.campaign) and not journal.is_gone:
                journal = Journal(self.folder, new.campaign, journal.state.dice.seed)
            self.source, self.journal, self.broken = new, journal, ()
        except CannotOpen as error:
            self.broken = tuple(problem for problem in error.problems if not problem.warning)

    def _lose(self, action: Action, begun_at: int) -> None:
        """The action no longer applies, which is news unless another terminal finished it."""
        self.action = self.step = None
        if (following := next(self._following(begun_at), None)) and following.line == action.line:
            return
        self.notices.append(
            Message(
                "The sheets or the fight changed, so this was dropped: {line}", line=action.line
            )
        )

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Lock, read what is new, and only then decide: no terminal overwrites another."""
        self.refresh()
        if self.journal.is_gone or not (self.folder.exists() or self.file.exists()):
            raise NotSaved(
                "NOT SAVED, so nothing changed: {path} was moved or deleted. Put it back, or open "
                "the campaign under its new name.",
                path=self.folder if self.journal.is_gone else self.file,
            )
        with disk.writing(self.folder):
            self._pending_seen = (0, 0, 0)  # two quick answers may leave the same stamp
            self.refresh()
            yield

    # Playing.

    def run(self, line: str) -> Record[Any]:
        """Play a whole command, with defaults for the choices that it leaves open."""
        return self.finish(Action(line))

    def finish(self, action: Action) -> Record[Any]:
        with self._writing() if self.is_an_aside(action.line) else self._continuing():
            tracker = Tracker()
            done = stepper.finish(self.campaign, self.state, action, tracker)
            return self._commit(action.line, done, tracker.trail())

    def hurry(self, action: Action) -> Step | Record[Any]:
        """Take the defaults from the open step on, and stop only at another seat's decision."""
        campaign, state = self.campaign, self.state
        step = campaign.seats and stepper.advance(campaign, state, action)
        if not isinstance(step, Step):
            return self.finish(action.answered())
        answering = (seats.GM, seats.seat_of(campaign, step))
        if action != self.action and step.events:  # a new command, and already a seat's step
            return self.advance(seats.carry_on(campaign, state, action, [seats.GM]))
        return self.advance(seats.carry_on(campaign, state, action, answering))

    def is_an_aside(self, line: str) -> bool:
        return parse(line, self.campaign.ruleset.verbs).verb.name in ("note", "post")

    def advance(self, action: Action) -> Step | Record[Any]:
        """Play an action up to its next step, or to its end."""
        with self._continuing():
            tracker = Tracker()
            result = stepper.advance(self.campaign, self.state, action, tracker)
            if isinstance(result, Done):
                return self._commit(action.line, result, tracker.trail())
            self.journal.begin()  # fixes the seed, without which a replay would roll anew
            saved = Pending(records.FORMAT, self.journal.revision, self.source.fingerprint, action)
            pending.save(self.folder, saved)
            self._pending_seen = pending.stamp(self.folder)
            self._open(action, result)
            return result

    @contextmanager
    def _continuing(self) -> Iterator[None]:
        was_open, state = self.action, self.state
        with self._writing():
            self.require_unchanged(was_open)
            if self.yields and (self.action, self.state) != (was_open, state):
                raise Refusal("Play has moved on since this was shown: look again.")
            yield

    def drop(self) -> None:
        """As `cancel`, unless another terminal has just taken the action further."""
        with self._continuing():
            self.cancel()

    def require_unchanged(self, action: Action | None) -> None:
        """Refuse an answer that was meant for a step which is no longer the open one."""
        if action and self.action != action:
            if self.notices:
                raise self.notices.pop().refusal()
            raise Refusal("Another terminal answered this step first: look again.")

    def resume(self) -> None:
        """Pick up the action that was left half finished, if it still applies."""
        try:
            saved = pending.load(self.folder)
        except ValueError:
            pending.set_aside(self.folder)
            self.notices.append(Message("The half-finished action was damaged, and is dropped."))
            return
        if not saved:
            return
        if step := self._replay(saved):
            self._open(saved.action, step)
            return
        self._lose(saved.action, saved.revision)
        pending.clear(self.folder)

    def peek(self) -> UnderWay | None:
        """Any terminal's half-finished action, once some of it has happened. Writes nothing."""
        try:
            saved = pending.load(self.folder)
        except ValueError:
            return None
        if not saved or not (saved.action.answers or self.campaign.seats):
            return None
        if not (step := self._replay(saved)) or not step.events:
            return None
        cast = cast_of(step.events, self.scene(), Scene(self.campaign, step.state))
        record = Record[Any](
            self.journal.revision + 1, "command", Patch(), events=step.events, cast=cast
        )
        return UnderWay(record, step)

    def _replay(self, saved: Pending) -> Step | None:
        if saved.sheets != self.source.fingerprint or not self._only_asides_since(saved.revision):
            return None
        try:
            step = stepper.advance(self.campaign, self.state, saved.action)
        except Refusal:
            return None
        return step if isinstance(step, Step) else None

    def cancel(self) -> None:
        if self.action:
            self.action = self.step = None
            pending.clear(self.folder)

    def _commit(self, line: str, done: Done, trail: Trail) -> Record[Any]:
        journal, revision = self.journal, self.journal.revision + 1
        record = Record(
            revision,
            "command",
            after=journal.state.patch_to(done.state),
            before=done.state.patch_to(journal.state),
            head=revision,
            parent=journal.head,
            line=line,
            events=done.events,
            cast=cast_of(done.events, self.scene(), Scene(self.campaign, done.state)),
            trail=trail,
        )
        with keeping.written(self.file, self.scene(), done.events):
            self._append(record)
        self._follow_own_edit(done.events)
        return record

    def _append(self, *new: Record[Any]) -> None:
        self.journal.append(*new)
        if not new[-1].is_an_aside:
            self.cancel()
        self.state = self._visible_state()

    def _follow_own_edit(self, events: tuple[Event, ...]) -> None:
        if keeping.kept(events):
            self.refresh()

    def undo(self) -> Record[Any]:
        """Take back the last command that stands, and return it."""
        with self._writing():
            journal, revision = self.journal, self.journal.revision + 1
            target = journal.record(journal.head)
            if not target or target.before is None:
                raise Refusal("There is nothing to undo.")
            undone = Record(
                revision,
                "undo",
                after=target.before,
                head=target.parent,
                redo=revision,
                parent=journal.redo,
                target=target.revision,
            )
            self._append(undone)
            keeping.take_back(self.file, self.scene(), target.events)
            self._follow_own_edit(target.events)
            return target

    def redo(self) -> Record[Any]:
        with self._writing():
            journal = self.journal
            undo = journal.record(journal.redo)
            if not undo or not (target := journal.record(undo.target)):
                raise Refusal("There is nothing to redo.")
            again = Record(
                journal.revision + 1,
                "redo",
                after=target.after,
                head=target.revision,
                redo=undo.parent,
                target=target.revision,
            )
            with keeping.written(self.file, self.scene(), target.events):
                self._append(again)
            self._follow_own_edit(target.events)
            return target

    def amend(self, back: int, line: str | None, as_of: int | None = None) -> Record[Any]:
        """Replace the `back`th last command, or with None strike it. `as_of` is a revision."""
        with self._writing():
            if as_of not in (None, self.journal.revision):
                raise Refusal("Play has moved on since this was shown: look again.")
            planned = amending.plan(self.journal, self.campaign, back, line)
            self._append(*planned)
            return planned[-1]

    def reseed(self, seed: int) -> None:
        with self._writing():
            journal = self.journal
            dice: Patch[Any] = Patch(dice=Dice(seed % SEEDS))
            self._append(Record(journal.revision + 1, "seed", dice, journal.head, journal.redo))
