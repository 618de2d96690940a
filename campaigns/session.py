"""Playing commands on an open campaign. Whatever is returned is already on disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from campaigns import amending, disk
from campaigns.errors import NotSaved
from campaigns.file import keep_command
from campaigns.saves.new_record import record_of
from campaigns.saves.records import Record
from campaigns.shared_action import SharedAction
from campaigns.store import Store
from engine.commands import parse
from engine.dice.throwing import SEEDS, Dice
from engine.messages import Refusal
from engine.model.events import Event
from engine.model.state import Patch, State
from engine.play import seats, stepper
from engine.play.recording import Recorder, Recording
from engine.play.scene import Scene
from engine.play.steps import Action, Done, Step
from engine.play.turns import without_missing_sheets


class Session(Store):
    def __init__(self, file: Path) -> None:
        super().__init__(file)
        self.shared = SharedAction(self)

    @property
    def action(self) -> Action | None:
        return self.shared.action

    @property
    def step(self) -> Step | None:
        return self.shared.step

    def refresh(self, thorough: bool = False) -> bool:
        """Take in an edited campaign file and other terminals' moves. True if any was found."""
        before, dice = self.source, self.state.dice
        if changed := self.read_changes():
            is_same = self.state.dice == dice and self.source.fingerprint == before.fingerprint
            self.shared.drop_if_stale(is_same)
        return self.shared.follow(thorough) or changed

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
            self.refresh(thorough=True)
            yield

    # Playing.

    def run(self, line: str) -> Record:
        """Play a whole command, with defaults for the choices that it leaves open."""
        return self.finish(Action(line))

    def finish(self, action: Action) -> Record:
        is_apart = parse(action.line, self.campaign.ruleset.verbs).verb.keeps_action_open
        with self._writing() if is_apart else self._continuing():
            recorder = Recorder()
            done = stepper.finish(self.campaign, self.state, action, recorder)
            return self._commit(action.line, done, recorder.recording())

    def finish_with_defaults(self, action: Action) -> Step | Record:
        """Take defaults from the open step on, up to a seat's decision or a player's dice."""
        campaign, state = self.campaign, self.state
        step = (campaign.seats or campaign.rules.players_roll) and stepper.advance(
            campaign, state, action
        )
        if not isinstance(step, Step):
            return self.finish(action.answered())
        answering = (seats.GM, seats.seat_of(campaign, step))
        if action != self.action and step.events:  # a new command, and already a seat's step
            return self.advance(seats.advance_with_defaults(campaign, state, action, [seats.GM]))
        return self.advance(seats.advance_with_defaults(campaign, state, action, answering))

    def advance(
        self, action: Action, seen: State | None = None, tried: Step | None = None
    ) -> Step | Record:
        """Play an action up to its next step, or to its end.

        `seen` is the state that the caller has shown: the action is refused if that has changed.
        `tried` is the step to which the caller has just played it, which need not be done again.
        """
        campaign, state = self.campaign, self.state
        with self._continuing(seen):
            recorder, holds = Recorder(), self.campaign is campaign and self.state is state
            result = (holds and tried) or stepper.advance(
                self.campaign, self.state, action, recorder
            )
            if isinstance(result, Done):
                return self._commit(action.line, result, recorder.recording())
            self.journal.begin()  # fixes the seed, without which a replay would roll anew
            self.shared.save(action, result)
            return result

    @contextmanager
    def _continuing(self, seen: State | None = None) -> Iterator[None]:
        """As `_writing`, for a move that was decided on the open action as it stood."""
        was_open = self.action
        with self._writing():
            self.shared.require_unchanged(was_open)
            if seen and (self.action, self.state) != (was_open, seen):
                raise Refusal("Play has moved on since this was shown: look again.")
            yield

    def drop(self, seen: State) -> None:
        """Cancel the open action, unless another terminal has just taken it further."""
        with self._continuing(seen):
            self.shared.cancel()

    def _commit(self, line: str, done: Done, recording: Recording) -> Record:
        journal, revision = self.journal, self.journal.revision + 1
        record = record_of(line, Scene(self.campaign, journal.state), done, recording)
        record = replace(record, revision=revision, head=revision, parent=journal.head)
        with keep_command.writing_sheets(self.file, self.scene(), done.events):
            self._append(record)
        self._follow_own_edit(done.events)
        return record

    def _append(self, *new: Record) -> None:
        self.journal.append(*new)
        if not self.keeps_action_open(new[-1]):
            self.shared.cancel()
        self.state = without_missing_sheets(self.campaign, self.journal.state)

    def _follow_own_edit(self, events: tuple[Event, ...]) -> None:
        if keep_command.kept(events):
            self.refresh()

    def undo(self) -> Record:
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
            keep_command.remove_sheets(self.file, self.scene(), target.events)
            self._follow_own_edit(target.events)
            return target

    def redo(self) -> Record:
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
            with keep_command.writing_sheets(self.file, self.scene(), target.events):
                self._append(again)
            self._follow_own_edit(target.events)
            return target

    def amend(self, back: int, line: str | None = None, as_of: int | None = None) -> Record:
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
            dice: Patch = Patch(dice=Dice(seed % SEEDS))
            self._append(Record(journal.revision + 1, "seed", dice, journal.head, journal.redo))
