"""Correcting the past (T11): one command is struck out or replaced, and the rest played again."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.file import keep_command
from campaigns.saves.new_record import cast_of, record_of
from campaigns.saves.records import Record
from campaigns.store import Store
from engine.commands import parse
from engine.messages import Message, Refusal
from engine.model.events import Amended, Struck, Turn
from engine.model.recording import Recording
from engine.model.state import MAIN, Patch, State, listed_under
from engine.play import stepper
from engine.play.recorder import Recorder
from engine.play.scene import Scene
from engine.play.steps import Action, Done
from engine.play.turns import without_missing_sheets
from engine.table.differences import differences, turns_gained


def is_struck(record: Record) -> bool:
    """Whether a record only marks where a struck command stood."""
    return any(isinstance(event, Struck) for event in record.events)


def numbered(store: Store) -> Iterator[tuple[int, Record]]:
    """This fight's commands that stand, from 1 for the last."""
    return enumerate((record for record in store.history() if is_numbered(record, store.fight)), 1)


def is_numbered(record: Record, fight: str) -> bool:
    return record.is_of(fight) and not is_struck(record)


class Correction(NamedTuple):
    """What to do with the `back`th last command. With no action, it is struck out."""

    back: int
    action: Action | None = None
    inserts: bool = False  # the action goes before that command, which stays

    @property
    def line(self) -> str:
        if not self.action:
            return f"strike {self.back}"
        return f"{'insert' if self.inserts else 'amend'} {self.back} {self.action.line}"


def _since(store: Store, back: int) -> list[Record]:
    if not (chosen := next((record for n, record in numbered(store) if n == back), None)):
        raise Refusal("There is no command {n}: `history` lists them.", n=back)
    return _back_to(store, chosen.first_played)


def before(store: Store, back: int) -> tuple[Record, Scene]:
    """The `back`th last command, and the scene in which it would be played again."""
    replaced = _since(store, back)
    return replaced[0], _Replay(store, replaced).scene_for(replaced[0])


def plan(store: Store, correction: Correction) -> list[Record]:
    """The records that would make a correction. The last one's events say what it changes."""
    old, *later = replaced = _since(store, correction.back)
    replay = _Replay(store, replaced)
    if correction.inserts and correction.action:
        return replay.finish(replay.insert(old, correction.action), replaced, correction.line)
    replay.correct(old, correction.action)
    return replay.finish(old, later, correction.line)


def plan_undo(store: Store) -> list[Record]:
    """The same for an `undo` behind other fights' commands, which leaves no mark."""
    undone, journal = _last_undoable(store), store.journal
    corrected = journal.record(undone.corrects)
    old, *later = _back_to(store, (corrected or undone).first_played)
    replay = _Replay(store, [old, *later])
    if corrected and not undone.line.startswith("insert"):
        replay.restore(old, corrected)
    else:
        replay.skip(old)
    return replay.finish(undone if corrected else old, later, "undo")


def _last_undoable(store: Store) -> Record:
    """This fight's last command or correction that has not been taken back."""
    undone = set()
    for each in (each for each in store.journal.undoable() if each.is_of(store.fight)):
        if each.is_an_undo and (target := store.journal.record(each.corrects)):
            undone.add(target.first_played)
        elif each.revision not in undone:
            return each
    raise Refusal("There is nothing to undo.")


class _Replay:
    """The past, taken back to a command and played forward again."""

    def __init__(self, store: Store, replaced: Sequence[Record]) -> None:
        self.store, self.journal, state = store, store.journal, store.journal.state
        # New dice must not repeat those that fell.
        self.dice = {key: fight.dice for key, fight in state.fights.items()}
        for record in reversed(replaced):
            state = state.patched(record.before or Patch())
        self.state = self.as_it_was = state
        self.made: list[Record] = []
        self._parent = replaced[0].parent
        self._kept = {key for record in replaced for key in keep_command.kept(record.events)}
        self._makers = _CopyOrigins()

    @property
    def _next_revision(self) -> int:
        return self.journal.revision + len(self.made) + 1

    def scene_for(self, record: Record) -> Scene:
        campaign = self.store.campaign
        if self._kept:  # whoever was kept had no sheet until then
            sheets = {key: each for key, each in campaign.sheets.items() if key not in self._kept}
            campaign = dataclasses.replace(campaign, sheets=sheets)
        state = self.state.turned_to(record.fight, self.journal.state.turned_to(record.fight).name)
        return Scene(campaign, replace(state, dice=self.dice.get(record.fight, state.dice)))

    def skip(self, old: Record) -> None:
        """Leave a command out, and rewind its fight's dice."""
        self.dice[old.fight] = self.state.turned_to(old.fight).dice
        self.as_it_was = self.as_it_was.patched(old.after)

    def restore(self, standing: Record, original: Record) -> None:
        self._add(standing, _again(self.scene_for(original), original))

    def correct(self, old: Record, action: Action | None) -> None:
        self._add(old, _correct(self.scene_for(old), old, action))

    def insert(self, following: Record, action: Action) -> Record:
        """Play a command that was forgotten, and return the empty one that it stands in for."""
        revision, fight = self._next_revision, listed_under(following.fight)
        blank = Record(revision, "command", Patch(), fight=fight, time=following.time)
        self.correct(blank, action)
        return blank

    def _add(self, old: Record, new: Record) -> None:
        self._makers.follow(old, new)
        self._kept.difference_update(keep_command.kept(old.events))
        self.state = self.state.patched(new.after)
        self.as_it_was = self.as_it_was.patched(old.after)
        for key in () if new is old else (old.fight, *new.also_in):
            dice = (
                new.after.dice if key == MAIN else getattr(new.after.fights.get(key), "dice", None)
            )
            self.dice |= {key: dice} if dice else {}
        revision, journal = self._next_revision, self.journal
        links = {"head": journal.head, "redo": journal.redo, "parent": self._parent}
        played = {"target": old.first_played, "time": old.time}
        self.made.append(
            replace(new, kind="replay", revision=revision, identities=None, **links, **played)
        )
        self._parent = revision

    def _is_untouched(self, record: Record) -> bool:
        """Whether another fight's command meets all that it met before, and so needs no replay."""
        if record.is_of(self.store.fight) or record.also_in:
            return False

        def met(state: State) -> object:
            here = state.turned_to(record.fight)
            people = {*here.order, *record.cast, *record.after.characters, *record.after.dropped}
            states = {key: here.characters.get(key) for key in people}
            secrets = record.after.secrets is not None and here.secrets
            return here.is_new, here.fight, here.order, states, secrets, here.day, here.alliances

        return met(self.state) == met(self.as_it_was)

    def finish(self, old: Record, later: Sequence[Record], line: str) -> list[Record]:
        for record in later:
            stands = is_struck(record) or self._is_untouched(record)
            self._add(record, record if stands else _again(self.scene_for(record), record))
        fights = self.state.fights.items()
        state = self.state.with_fights(
            {k: replace(f, dice=self.dice.get(k, f.dice)) for k, f in fights}, MAIN
        )
        store, journal, revision = self.store, self.journal, self._next_revision
        visible = without_missing_sheets(store.campaign, state.turned_to(store.fight))
        before, after = store.scene(), Scene(store.campaign, visible)
        mark = Amended(old.line) if line.startswith(("amend", "insert")) else Struck(old.line)
        then, now = (
            [event for each in run for event in each.events] for run in ([old, *later], self.made)
        )
        events = (mark, *differences(before, after), *turns_gained(then, now, after))
        amendment = Record(
            revision,
            "amendment",
            after=journal.state.patch_to(state),
            before=state.patch_to(journal.state),
            head=revision,
            parent=journal.head,
            target=self._parent,
            line=line,
            events=events,
            cast=cast_of(events, before, after),
            fight=store.fight,
            corrects=old.revision,
        )
        return [*self.made, amendment]


class _CopyOrigins:
    """Which command made each numbered copy, before and after a correction."""

    def __init__(self) -> None:
        self._then: dict[str, int] = {}
        self._now: dict[str, int] = {}

    def follow(self, old: Record, new: Record) -> None:
        recording = old.recording or Recording()
        for key in (recording.actor, *recording.names.values()):
            if self._then.get(key) != self._now.get(key) and key in new.cast:
                reason = Message("{name} would be someone else.", name=new.cast[key].name)
                raise _unplayable(old, reason)
        for makers, record in ((self._then, old), (self._now, new)):
            states = record.after.characters
            arrivals = (key for key in (record.before or Patch()).dropped if states[key].origin)
            makers |= dict.fromkeys(arrivals, old.revision)


def _unplayable(record: Record, reason: Message) -> Refusal:
    return Refusal(
        "Nothing was changed, since `{line}` could no longer be played: {reason}",
        line=record.line,
        reason=reason,
    )


def _back_to(store: Store, first_played: int) -> list[Record]:
    """The commands since one, oldest first, with the marks and other fights' among them."""
    found: list[Record] = []
    journal = store.journal
    for record in journal.history():
        if record.recording is None:
            raise Refusal(
                "`{line}` was saved by an older Fursa, which kept too little to play it again: "
                "use `undo` or `set`.",
                line=record.line,
            )
        if found and found[-1].parent != record.revision and not journal.record(found[-1].parent):
            break  # a gap that a repair left
        found.append(record)
        if record.first_played == first_played:
            return found[::-1]
    raise Refusal("Part of the save is missing since then: use `set`.")


def _again(scene: Scene, record: Record) -> Record:
    turn = next((event for event in record.events if isinstance(event, Turn)), None)
    recording = record.recording or Recording()
    try:
        visible = without_missing_sheets(scene.campaign, scene.began_as)
        done, recording = stepper.replay(
            scene.campaign, visible, record.line, record.line, recording, turn
        )
    except Refusal as refusal:
        raise _unplayable(record, refusal.message) from None
    marks = (event for event in record.events if isinstance(event, Amended))
    return record_of(record.line, scene, (*done.events, *marks), done.state, recording)


def _correct(scene: Scene, record: Record, action: Action | None) -> Record:
    """The record of a struck or rewritten command, which keeps the dice and choices that fit."""
    if action is None:
        new = Record(
            0,
            "replay",
            Patch(),
            before=Patch(),
            events=(Struck(record.line),),
            recording=Recording(),
            fight=record.fight,
        )
    else:
        done, recording = _rewritten(scene, record, action)
        events = (*done.events, Amended(record.line))
        new = record_of(action.line, scene, events, done.state, recording)
    if keep_command.kept(new.events) != keep_command.kept(record.events):
        raise Refusal("`keep` writes to the campaign file, so only `undo` takes it back.")
    return new


def _rewritten(scene: Scene, record: Record, action: Action) -> tuple[Done, Recording]:
    campaign, line, verbs = scene.campaign, action.line, scene.campaign.ruleset.verbs
    visible = without_missing_sheets(campaign, scene.began_as)
    if action.begun:  # at the strip, where it already had whatever recording applies
        recorder = Recorder(action.earlier)
        return stepper.finish(campaign, visible, action, recorder), recorder.recording()
    is_alike = parse(line, verbs).verb is verbs.of_line(record.line)
    was, recording = (
        (record.line, record.recording or Recording()) if is_alike else ("", Recording())
    )
    try:
        return stepper.replay(campaign, visible, line, was, recording)
    except Refusal:
        return stepper.replay(campaign, visible, line, was, replace(recording, decisions=()))
