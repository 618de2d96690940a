"""Playing commands on an open campaign. Whatever is returned is already on disk."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from time import time
from typing import cast

import msgspec
from msgspec.structs import replace

from campaigns import amending, disk
from campaigns.amending import Correction
from campaigns.errors import NotSaved
from campaigns.file import keep_command
from campaigns.follower import Follower
from campaigns.replay import Plan
from campaigns.saves import intents, seen
from campaigns.saves.intents import Intent
from campaigns.saves.new_record import played_on, record_of
from campaigns.saves.records import (
    Amendment,
    BaseRecord,
    Move,
    Post,
    Record,
    Redo,
    Said,
    SeatMessage,
    Seed,
    Undo,
    recast,
)
from campaigns.saves.seen import Lost, Seen
from campaigns.store import Store, require_as_shown
from campaigns.undoing import plan_redo, plan_undo
from engine.dice.throwing import SEEDS
from engine.messages import Refusal
from engine.model.events import Event, Noted, Posted, Told
from engine.model.state import State
from engine.play import seats, stepper
from engine.play.campaign import Campaign
from engine.play.recorder import Recorder
from engine.play.scene import Scene
from engine.play.steps import Action, Done, Step
from engine.table import sheet_changes

Planner = Callable[[Store], Plan]


def is_only_words(record: Record) -> bool:
    return record.has(Noted) or record.has(Told)


class Session(Follower):
    _planned: object = None  # the last plan, with what it was made from

    def __init__(self, file: Path, fight: str | None = None) -> None:
        self.lost: Lost | None = None  # moves that the save has lost, once the GM is to be told
        self._seen: Seen | None = None  # from when this is first played on
        self._has_kept_up = False
        super().__init__(file, fight)

    def refresh(self, thorough: bool = False) -> bool:
        if (changed := super().refresh(thorough)) and self._seen:
            self._seen.follow(self.journal)
        self._has_kept_up &= not changed
        return changed

    def _watch_for_losses(self) -> Seen:
        if not self._seen:
            self._seen = Seen(self.folder)
            self._seen.follow(self.journal)
        return self._seen

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Lock, read what is new, and only then decide: no terminal overwrites another."""
        is_news = self._seen is not None  # rather than how the save was found on opening
        seen_here = self._watch_for_losses()
        self.refresh()
        if self.journal.is_gone or not (self.folder.exists() or self.file.exists()):
            raise NotSaved(
                "NOT SAVED, so nothing changed: {path} was moved or deleted. Put it back, or open "
                "the campaign under its new name.",
                path=self.folder if self.journal.is_gone else self.file,
            )
        disk.match_folder(self.folder, self.file)
        with disk.writing(self.folder):
            self.refresh(thorough=True)
            if seen_here.has_lost_moves:
                seen_here.set_lost_moves_aside()
                seen_here.follow(self.journal)
                if is_news and seen.unanswered(self.folder):
                    raise Refusal(
                        "The save has just gone back, so this was not played: look again."
                    )
            elif not self.journal.segments:
                seen_here.forget()  # whatever was played under this name before
            self._save_edit()
            yield
            seen_here.follow(self.journal)
            seen_here.copy()

    def keep_up(self) -> None:
        """For the GM: save an edit as soon as it is seen, and set aside any moves that are lost."""
        if self._has_kept_up:
            return
        is_due = self._watch_for_losses().has_lost_moves or self.journal.is_behind
        if is_due or intents.file_of(self.folder).exists():
            with suppress(Refusal), self._writing():  # the next move tries again, and says why
                pass
        self.lost, self._has_kept_up = seen.unanswered(self.folder), True

    def has_lost_moves(self) -> bool:
        """This writes nothing."""
        return self._watch_for_losses().has_lost_moves or bool(seen.unanswered(self.folder))

    def leave_aside(self) -> None:
        """Play on without the lost moves."""
        with suppress(OSError):
            if self.lost:
                seen.leave_aside(self.lost)
        self.lost = None

    def played_since(self, lost: Lost) -> list[Record]:
        return list(filter(None, (self.journal.get(n, Record) for n in seen.played_since(lost))))

    def put_back(self) -> tuple[int, list[Record]]:
        """Put back the moves last lost. Returns their number, and those that had to make way.

        Notes and messages written meanwhile need not, and are played again.
        """
        self.keep_up()
        lost = seen.last_set_aside(self.folder)
        here = self.fight_key, self.state.name
        with disk.writing(self.folder):
            self.refresh()
            since = self.played_since(lost)
            seen.put_back(lost)
            self._seen = self.lost = None
        self.refresh()
        for record in list(filter(is_only_words, since)):
            self.turn_to(record.fight_key)
            with suppress(Refusal):
                self.run(record.line)
                since.remove(record)
        self.turn_to(*here)
        self.keep_up()
        return lost.moves, since

    # Editing.

    @contextmanager
    def editing(self, intent: Intent) -> Iterator[Callable[[Campaign], None] | None]:
        """Write the campaign file inside this, announcing the campaign just before.

        The intent is on disk first, so once the file is written, any terminal can finish the edit.
        """
        self.refresh()
        if not self.journal.segments:
            yield None
        else:
            with self._writing():
                yield partial(intents.save, self.folder, intent)
                self.refresh(thorough=True)
                with suppress(OSError):
                    self._save_edit()
        self.refresh()

    def _save_edit(self, intent: Intent | None = None) -> None:
        """Record how the campaign file has changed, with all that a form meant by that."""
        announced = intents.load(self.folder)
        if announced and announced.fingerprint == self.campaign.fingerprint:  # it was written
            intent = announced
        if self.journal.is_behind:
            self.journal.save_edit(intent)
            self.update_state()
            self.shared.play_again()
        if intent:
            self._drop_values_set_by_hand(intent)
        if announced:
            disk.delete(intents.file_of(self.folder))

    def _drop_values_set_by_hand(self, intent: Intent) -> None:
        for path in intent.edited:
            who = self.scene().get(intent.who)
            if line := who and sheet_changes.putting_back(who, path):
                with suppress(Refusal):
                    self._save([replace(self._played(Action(line)), is_part_of_an_edit=True)])

    # Playing.

    def run(self, line: str) -> Record:
        """Play a whole command, with defaults for the choices that it leaves open."""
        return self.finish(Action(line))

    def finish(self, action: Action) -> Record:
        is_apart = self.campaign.parse(action.line).verb.is_allowed_mid_action
        with self._writing() if is_apart else self._continuing():
            return self._commit(self._played(action))

    def post(
        self,
        line: str,
        revision: int,
        said: Mapping[int, Said],
        open_actions: tuple[Record, ...],
        owed: Mapping[int, int],
        only_for: tuple[str, ...] | None,
    ) -> None:
        """Record a post that tells all up to `revision`, and the beginning of some actions."""
        with self._writing():
            require_as_shown(revision, self.journal.revision)
            move, json = self._played(Action(line)), msgspec.json.encode(said).decode()
            kept = {"said": json, "open_actions": open_actions, "owed": owed, "only_for": only_for}
            self._commit(recast(move, Post, **kept))

    def _played(self, action: Action) -> Move:
        done = stepper.finish(self.campaign, self.state, action, recorder := Recorder())
        return self._move_of(action, done, recorder)

    def finish_with_defaults(self, action: Action) -> Step | Record:
        """Take defaults from the open step on, up to a seat's decision or a player's dice."""
        campaign, state = self.campaign, self.state
        may_wait = campaign.seats or campaign.rules.players_roll
        step = stepper.advance(campaign, state, action) if may_wait else None
        if not isinstance(step, Step):
            return self.finish(action.answered())
        answering = [seats.GM, seats.seat_of(campaign, step)]
        if action != self.action and step.events:  # a new command, and already a seat's step
            answering = [seats.GM]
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
                return self._commit(self._move_of(action, result, recorder))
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

    def _move_of(self, action: Action, done: Done, recorder: Recorder) -> Move:
        journal, saved, revision = self.journal, self.saved_state, self.journal.revision + 1
        move = record_of(
            action.line,
            Scene(self.campaign, saved),
            self.shared.with_totals_shown(action, done.events),
            played_on(saved, self.state, done.state),
            recorder.recording(),
            journal.versions.last,
        )
        return replace(
            move, revision=revision, time=int(time()), head=revision, parent=journal.head
        )

    def _commit(self, move: Move) -> Record:
        record: Record = recast(move, Post) if move.has(Posted) else move
        if move.is_a_message:
            head, redo, below = self.journal.head, self.journal.redo, self.journal.message
            record = recast(move, SeatMessage, head=head, redo=redo, parent=below)
        self._save([record], written=move.events)
        return record

    def _save(
        self,
        new: Sequence[BaseRecord],
        written: Sequence[Event] = (),
        removed: Sequence[Event] = (),
    ) -> None:
        """Append records. The file gains the sheets that some events keep, or loses them."""
        with keep_command.writing_sheets(self.file, self.scene(), written):
            self.journal.append(*new)
        self.update_state()
        self.shared.follow_own(new[-1])
        keep_command.remove_sheets(self.file, self.scene(), removed)
        if keep_command.kept([*written, *removed]):
            self.refresh()
            with suppress(OSError):  # the move is saved, and the next one would save this
                self._save_edit(Intent(is_by_keep=True))

    # Going back.

    def plan(self, planner: Planner) -> Plan:
        """Work out an undo or a correction, on the latest of play. It holds no lock."""
        self.refresh()
        if self.journal.is_behind:  # the plan's records come after that edit
            with self._writing():
                pass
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
            last = plan.records[-1]
            events = [event for move in plan.moves for event in move.events]
            if isinstance(last, Undo) or (isinstance(last, Amendment) and last.is_an_undo):
                self._save(plan.records, removed=events)
            else:
                self._save(plan.records, written=events if isinstance(last, Redo) else ())
            return plan

    def undo(self) -> Record:
        """Take back this fight's last move, and return it."""
        return self.apply(plan_undo).moves[0]

    def redo(self) -> Record:
        return self.apply(plan_redo).moves[0]

    def correct(self, correction: Correction) -> Record:
        """Returns the amendment, whose events say what has changed."""
        plan = self.apply(partial(amending.plan, correction=correction))
        return cast(Amendment, plan.records[-1])

    def amend(self, back: int, line: str | None = None) -> Record:
        """Replace the `back`th last command, or with None strike it."""
        return self.correct(Correction(back, None if line is None else Action(line)))

    def reseed(self, seed: int) -> None:
        with self._writing():
            journal = self.journal
            dice = journal.state.reseeded(seed % SEEDS)
            revision, head, redo = journal.revision + 1, journal.head, journal.redo
            self._save([Seed(revision=revision, after=dice, head=head, redo=redo)])
