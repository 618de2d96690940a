"""Playing commands on an open campaign. Whatever is returned is already on disk."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from time import time

from msgspec.structs import replace

from campaigns import amending, disk
from campaigns.amending import Correction
from campaigns.errors import NotSaved
from campaigns.file import keep_command
from campaigns.follower import Follower
from campaigns.replay import Plan
from campaigns.saves.new_record import record_of
from campaigns.saves.records import Record
from campaigns.store import Store, require_as_shown
from campaigns.undoing import plan_redo, plan_undo
from engine.dice.throwing import SEEDS
from engine.messages import Refusal
from engine.model.events import Event
from engine.model.recording import Recording
from engine.model.state import Patch, State
from engine.play import seats, stepper
from engine.play.recorder import Recorder
from engine.play.scene import Scene
from engine.play.steps import Action, Done, Step

Planner = Callable[[Store], Plan]


class Session(Follower):
    _planned: object = None  # the last plan, with what it was made from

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
        is_apart = self.campaign.parse(action.line).verb.is_allowed_mid_action
        with self._writing() if is_apart else self._continuing():
            return self._finish(action)

    def post(self, line: str, revision: int, open_actions: tuple[Record, ...]) -> None:
        """Record a post that tells all up to `revision`, and the beginning of some actions."""
        with self._writing():
            require_as_shown(revision, self.journal.revision)
            self._finish(Action(line), open_actions)

    def _finish(self, action: Action, told: tuple[Record, ...] = ()) -> Record:
        done = stepper.finish(self.campaign, self.state, action, recorder := Recorder())
        return self._commit(action, done, recorder.recording(), told)

    def finish_with_defaults(self, action: Action) -> Step | Record:
        """Take defaults from the open step on, up to a seat's decision or a player's dice."""
        campaign, state = self.campaign, self.state
        may_wait = campaign.seats or campaign.rules.players_roll
        step = stepper.advance(campaign, state, action) if may_wait else None
        if not isinstance(step, Step):
            return self.finish(action.answered())
        answering = (seats.GM, seats.seat_of(campaign, step))
        if action != self.action and step.events:  # a new command, and already a seat's step
            return self.advance(seats.advance_with_defaults(campaign, state, action, [seats.GM]))
        return self.advance(seats.advance_with_defaults(campaign, state, action, answering))

    def play_before_a_defence(self, line: str) -> Step | Record:
        """Play a seal or a sharing while a defence waits, which it may answer (T18)."""
        campaign, action, step = self.campaign, self.action, self.step
        if not (action and step and step.defender):
            raise Refusal("An action is under way: wait until it is over.")
        command = campaign.parse(line)
        if answered := seats.as_an_answer(self.scene(), action, step, command):
            return self.advance(seats.advance_with_defaults(campaign, self.state, answered, []))
        return self.run(line)

    def advance(
        self, action: Action, seen: State | None = None, tried: Step | None = None
    ) -> Step | Record:
        """Play an action up to its next step, or to its end.

        `seen` is the state that the caller has shown: the action is refused if that has changed.
        `tried` is the step to which the caller has just played it, which need not be done again.
        """
        campaign, state = self.campaign, self.state
        with self._continuing(seen):
            if self.campaign is not campaign or self.state is not state:
                campaign, state, tried = self.campaign, self.state, None
            recorder = Recorder()
            result = tried or stepper.advance(campaign, state, action, recorder)
            if isinstance(result, Done):
                return self._commit(action, result, recorder.recording())
            self.journal.begin()  # fixes the seed, without which a replay would roll anew
            return self.shared.save(action, result)

    @contextmanager
    def _continuing(self, seen: State | None = None) -> Iterator[None]:
        """As `_writing`, for a move that was decided on the open action as it stood."""
        was_open = self.action
        with self._writing():
            self.shared.require_unchanged(was_open)
            if seen:
                require_as_shown((was_open, seen.in_this_fight), self.position)
            yield

    def drop(self, seen: State | None = None) -> None:
        """Cancel the open action, unless another terminal has just taken it further."""
        with self._continuing(seen):
            self.shared.cancel()

    def _commit(
        self, action: Action, done: Done, recording: Recording, told: tuple[Record, ...] = ()
    ) -> Record:
        journal, revision = self.journal, self.journal.revision + 1
        events = self.shared.with_totals_shown(action, done.events)
        before = Scene(self.campaign, self.saved_state)
        record = record_of(action.line, before, events, done.state, recording)
        record = replace(record, revision=revision, time=int(time()), open_actions=told)
        if record.is_a_message:
            links = {"head": journal.head, "redo": journal.redo, "parent": journal.message}
            record = replace(record, kind="message", after=Patch(), before=None, **links)
        else:
            record = replace(record, head=revision, parent=journal.head)
        self._save([record], written=events)
        return record

    def _save(
        self, new: Sequence[Record], written: Sequence[Event] = (), removed: Sequence[Event] = ()
    ) -> None:
        """Append records. The file gains the sheets that some events keep, or loses them."""
        with keep_command.writing_sheets(self.file, self.scene(), written):
            self.journal.append(*new)
        self.update_state()
        self.shared.follow_own(new[-1])
        keep_command.remove_sheets(self.file, self.scene(), removed)
        if keep_command.kept([*written, *removed]):
            self.refresh()

    # Going back.

    def plan(self, planner: Planner) -> Plan:
        """Work out an undo or a correction, on the latest of play. It holds no lock."""
        self.refresh()
        plan = planner(self)
        self._planned = (plan, self.journal, self.journal.version, self.source)
        return plan

    def apply(self, planner: Planner, shown: Plan | None = None) -> Plan:
        """Save a plan. If play has moved on since it was `shown`, it must still do the same."""
        plan = shown or self.plan(planner)
        with self._writing():
            if self._planned != (plan, self.journal, self.journal.version, self.source):
                plan = planner(self)
            if shown:
                require_as_shown((shown.moves, shown.changes), (plan.moves, plan.changes))
            last, events = plan.records[-1], [e for move in plan.moves for e in move.events]
            if last.kind == "undo" or last.undoes_behind_others:
                self._save(plan.records, removed=events)
            else:
                self._save(plan.records, written=events if last.kind == "redo" else ())
            return plan

    def undo(self) -> Record:
        """Take back this fight's last move, and return it."""
        return self.apply(plan_undo).moves[0]

    def redo(self) -> Record:
        return self.apply(plan_redo).moves[0]

    def correct(self, correction: Correction) -> Record:
        """Returns the amendment, whose events say what has changed."""
        return self.apply(partial(amending.plan, correction=correction)).records[-1]

    def amend(self, back: int, line: str | None = None) -> Record:
        """Replace the `back`th last command, or with None strike it."""
        return self.correct(Correction(back, None if line is None else Action(line)))

    def reseed(self, seed: int) -> None:
        with self._writing():
            journal = self.journal
            dice = journal.state.reseeded(seed % SEEDS)
            self._save([Record(journal.revision + 1, "seed", dice, journal.head, journal.redo)])
