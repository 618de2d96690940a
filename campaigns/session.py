"""Playing commands on an open campaign. Whatever is returned is already on disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import time

from msgspec.structs import replace

from campaigns import amending, disk
from campaigns.amending import Correction
from campaigns.errors import NotSaved
from campaigns.file import keep_command
from campaigns.saves import pending
from campaigns.saves.new_record import record_of
from campaigns.saves.records import Record
from campaigns.shared_action import SharedAction
from campaigns.store import Store
from engine.commands import parse
from engine.dice.throwing import SEEDS
from engine.messages import Refusal
from engine.model.events import Event
from engine.model.recording import Recording
from engine.model.state import State, listed_under
from engine.names import fold
from engine.play import seats, stepper
from engine.play.recorder import Recorder
from engine.play.scene import Scene
from engine.play.steps import Action, Done, Step
from engine.schema.kinds import NAME
from engine.table.order import require_room_for_a_fight


class Session(Store):
    def __init__(self, file: Path, fight: str | None = None) -> None:
        super().__init__(file)
        self.shared = SharedAction(self)
        self._elsewhere: list[disk.Stamp] = []
        if fight is not None:
            self.open_fight(fight)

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
            self.shared.play_again(is_same)
        return self.shared.follow(thorough) or changed

    def has_moved_elsewhere(self) -> bool:
        """Whether a step may have been answered in another fight since this was last asked."""
        files = (pending.file_of(self.folder, key) for key in self.state.others)
        before, self._elsewhere = self._elsewhere, list(map(disk.stamp, files))
        return self._elsewhere != before

    def turn_to(self, fight: str, name: str = "") -> None:
        """Turn this terminal to the fight with this key. It is no move, and nothing is saved."""
        if fight != self.fight:
            self.fight, self._fight_name = fight, name
            self.update_state()
            self.shared.change_fight()

    def open_fight(self, typed: str) -> None:
        """Turn to the fight of this name, which is empty if it is new (T17)."""
        name, fights = NAME.read(typed), self.journal.state.fights
        if "\\" in name or not name.isprintable():  # a save is searched for it as plain bytes
            raise Refusal("A fight's name cannot hold a backslash or a control character.")
        if fold(name) not in fights:
            require_room_for_a_fight(fights)
        self.turn_to(fold(name), name)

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
        verb = parse(action.line, self.campaign.ruleset.verbs).verb
        is_apart = verb.keeps_action_open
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
            if seen and (self.action, self.state.in_this_fight) != (was_open, seen.in_this_fight):
                raise Refusal("Play has moved on since this was shown: look again.")
            yield

    def drop(self, seen: State) -> None:
        """Cancel the open action, unless another terminal has just taken it further."""
        with self._continuing(seen):
            self.shared.cancel()

    def _commit(self, line: str, done: Done, recording: Recording) -> Record:
        journal, revision = self.journal, self.journal.revision + 1
        record = record_of(
            line, Scene(self.campaign, self.saved_state), done.events, done.state, recording
        )
        record = replace(
            record, revision=revision, head=revision, parent=journal.head, time=int(time())
        )
        self._save(record, done.events)
        return record

    def _save(self, record: Record, events: tuple[Event, ...]) -> None:
        """Append a record, and write the sheets of any whom these events keep."""
        with keep_command.writing_sheets(self.file, self.scene(), events):
            self._append(record)
        self._follow_own_edit(events)

    def _append(self, *new: Record) -> None:
        self.journal.append(*new)
        self.update_state()
        if self.keeps_action_open(new[-1]):
            self.shared.play_again()
        else:
            self.shared.cancel()

    def _follow_own_edit(self, events: tuple[Event, ...]) -> None:
        if keep_command.kept(events):
            self.refresh()

    def undo(self) -> Record:
        """Take back the last command that stands, and return it."""
        with self._writing():
            journal, revision = self.journal, self.journal.revision + 1
            target = journal.record(journal.head)
            if target and (target.is_an_undo or not target.is_of(listed_under(self.fight))):
                return self._undo_behind_others()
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
                fight=self.fight,
            )
            return self._take_back(target, undone)

    def _undo_behind_others(self) -> Record:
        """Take back this fight's last command, which another fight's have followed (T17)."""
        planned = amending.plan_undo(self)
        target = self.journal.record(planned[-1].corrects)
        assert target
        return self._take_back(target, *planned)

    def _take_back(self, target: Record, *new: Record) -> Record:
        """Save the records that undo `target`, and remove any sheets that it wrote."""
        self._append(*new)
        keep_command.remove_sheets(self.file, self.scene(), target.events)
        self._follow_own_edit(target.events)
        return target

    def _redo_behind_others(self, undo: Record) -> Record:
        target = self.journal.record(undo.corrects)
        assert target and undo.before
        again = Record(
            self.journal.revision + 1,
            "redo",
            undo.before,
            undo.parent,
            target=target.revision,
            fight=self.fight,
        )
        self._save(again, target.events)
        return target

    def redo(self) -> Record:
        with self._writing():
            journal = self.journal
            last, undo = journal.record(journal.head), journal.record(journal.redo)
            if last and last.is_an_undo and last.is_of(self.fight) and not undo:
                return self._redo_behind_others(last)
            if not (undo and undo.is_of(self.fight) and (target := journal.record(undo.target))):
                raise Refusal("There is nothing to redo.")
            again = Record(
                journal.revision + 1,
                "redo",
                after=target.after,
                head=target.revision,
                redo=undo.parent,
                target=target.revision,
                fight=self.fight,
            )
            self._save(again, target.events)
            return target

    def amend(self, back: int, line: str | None = None) -> Record:
        """Replace the `back`th last command, or with None strike it."""
        return self.correct(Correction(back, None if line is None else Action(line)))

    def correct(self, correction: Correction, as_of: int | None = None) -> Record:
        """`as_of` is the revision at which it was shown."""
        with self._writing():
            if as_of not in (None, self.journal.revision):
                raise Refusal("Play has moved on since this was shown: look again.")
            planned = amending.plan(self, correction)
            self._append(*planned)
            return planned[-1]

    def reseed(self, seed: int) -> None:
        with self._writing():
            journal = self.journal
            dice = journal.state.reseeded(seed % SEEDS)
            self._append(Record(journal.revision + 1, "seed", dice, journal.head, journal.redo))
