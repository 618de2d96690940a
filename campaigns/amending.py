"""Correcting the past (T11): one command is struck out, replaced, or has another put before it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.file import keep_command
from campaigns.replay import Plan, Replay, require_recording, struck
from campaigns.saves.new_record import record_of
from campaigns.saves.records import Move, Record
from campaigns.store import Store, require_as_shown
from engine.commands import parse
from engine.messages import Refusal
from engine.model.events import Amended, Posted, Struck, Turn, of_kind
from engine.model.recording import Recording
from engine.model.state import main_if_off_stage
from engine.play import stepper
from engine.play.departures import without_missing_sheets
from engine.play.recorder import Recorder
from engine.play.scene import Scene
from engine.play.steps import Action, Done


def numbered(store: Store) -> Iterator[tuple[int, Move]]:
    """This fight's commands that stand, from 1 for the last."""
    moves = (each for each in store.history() if isinstance(each, Move))
    return enumerate((each for each in moves if is_numbered(each, store.fight_key)), 1)


def is_numbered(record: Record, fight: str) -> bool:
    is_a_move = isinstance(record, Move) and record.can_be_undone and not record.is_struck
    return is_a_move and record.is_of(fight)


class Correction(NamedTuple):
    """What to do with the `back`th last command. With no action, it is struck out."""

    back: int
    action: Action | None = None
    inserts: bool = False  # the action goes before that command, which stays
    shown: Record | None = None  # the command that had this number when it was chosen

    @property
    def line(self) -> str:
        if not self.action:
            return f"strike {self.back}"
        return f"{'insert' if self.inserts else 'amend'} {self.back} {self.action.line}"


def _chosen(store: Store, back: int, shown: Record | None = None) -> Move:
    record = next((record for n, record in numbered(store) if n == back), None)
    require_as_shown(shown or record, record)
    if not record:
        raise Refusal("There is no command {n}: `history` lists them.", n=back)
    require_recording(record)
    return record


def before(store: Store, back: int) -> tuple[Move, Scene]:
    """The `back`th last command, and the scene in which it would be played again."""
    record = _chosen(store, back)
    return record, Replay(store, [record.first_played]).scene_for(record)


def plan(store: Store, correction: Correction, strikes: bool = False) -> Plan:
    """With `strikes`, any later command that can no longer be played is struck out too."""
    chosen, action = _chosen(store, correction.back, correction.shown), correction.action
    today = store.journal.versions.current

    def rewrite(replay: Replay, old: Move) -> Iterator[Move]:
        if correction.inserts:
            blank = Move(fight_key=main_if_off_stage(old.fight_key), edit=old.edit_then)
            yield _corrected(replay.scene_for(blank), blank, action, today)
            yield replay.again_or_struck(old)
        else:
            yield _corrected(replay.scene_for(old), old, action, today)

    replay = Replay(store, [chosen.first_played])
    replay.play({chosen.first_played: rewrite}, strikes)
    mark = Amended("" if correction.inserts else chosen.line) if action else Struck(chosen.line)
    return replay.plan(correction.line, mark, [chosen])


def _corrected(scene: Scene, record: Move, action: Action | None, edit: int) -> Move:
    """The record of a struck or rewritten command, which keeps the dice and choices that fit."""
    if action is None:
        new = struck(record)
    else:
        done, recording = _rewritten(scene, record, action)
        events = (*done.events, Amended(record.line))
        new = record_of(action.line, scene, events, done.state, recording, edit)
    if keep_command.kept(new.events) != keep_command.kept(record.events):
        raise Refusal("`keep` writes to the campaign file, so only `undo` takes it back.")
    if new.is_a_message or new.has(Posted):
        raise Refusal("A post or a message cannot be put into the past: send it now.")
    return replace(new, target=record.first_played, secrets_of=record.edit_then)


def _rewritten(scene: Scene, record: Move, action: Action) -> tuple[Done, Recording]:
    campaign, line, verbs = scene.campaign, action.line, scene.campaign.verbs
    visible = without_missing_sheets(campaign, scene.began_as)
    if parse(line, verbs).verb is not verbs.of_line(record.line):
        record = Move()  # nothing of it applies to another verb
    turns, recording = of_kind(Turn, record.events), record.recording or Recording()
    if action.begun:  # at the strip, where it already had whatever recording applies
        recorder = Recorder(action.earlier, turns)
        return stepper.finish(campaign, visible, action, recorder), recorder.recording()
    try:
        return stepper.replay(campaign, visible, line, record.line, recording, turns)
    except Refusal:
        undecided = replace(recording, decisions=())
        return stepper.replay(campaign, visible, line, record.line, undecided, turns)
