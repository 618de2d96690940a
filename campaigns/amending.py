"""Correcting the past (T11): one command is struck out or replaced, and the rest played again."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from campaigns.file import keep_command
from campaigns.saves.journal import Journal
from campaigns.saves.new_record import cast_of, record_of
from campaigns.saves.records import Record
from engine.commands import parse
from engine.messages import Message, Refusal
from engine.model.events import Amended, Struck
from engine.model.state import Patch, State
from engine.play import stepper
from engine.play.campaign import Campaign
from engine.play.recording import Recording
from engine.play.scene import Scene
from engine.play.turns import without_missing_sheets
from engine.table.differences import differences


def is_struck(record: Record) -> bool:
    """Whether a record only marks where a struck command stood."""
    return any(isinstance(event, Struck) for event in record.events)


def numbered(journal: Journal) -> Iterator[tuple[int, Record]]:
    """The commands that stand, from 1 for the last."""
    return enumerate((record for record in journal.history() if not is_struck(record)), 1)


def plan(journal: Journal, campaign: Campaign, back: int, line: str | None) -> list[Record]:
    """The records that would replace the `back`th last command by `line`, or with None strike it.

    The last of them is the amendment, whose events say what it changes.
    """
    replaced = _last(journal, back)
    state = journal.state
    for record in reversed(replaced):
        state = state.patched(record.before or Patch())
    state = replace(state, dice=journal.state.dice)  # new dice must not repeat those that fell
    kept = {key for record in replaced for key in keep_command.kept(record.events)}
    made: list[Record] = []
    makers = _CopyOrigins()
    for record in replaced:
        # Whoever was kept had no sheet until then.
        sheets = {key: sheet for key, sheet in campaign.sheets.items() if key not in kept}
        then = dataclasses.replace(campaign, sheets=sheets) if kept else campaign
        new = (
            _correct(then, state, record, line)
            if record is replaced[0]
            else _again(then, state, record)
        )
        makers.follow(record, new)
        kept.difference_update(keep_command.kept(record.events))
        state = state.patched(new.after)
        made.append(
            replace(
                new,
                kind="replay",
                revision=journal.revision + len(made) + 1,
                head=journal.head,
                redo=journal.redo,
                parent=made[-1].revision if made else record.parent,
                target=record.target or record.revision,
            )
        )
    return [*made, _amendment(journal, campaign, state, made[-1].revision, back, replaced[0], line)]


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


def _last(journal: Journal, back: int) -> list[Record]:
    """The last `back` commands, oldest first, with the marks of struck ones among them."""
    found: list[Record] = []
    left = back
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
        if not (left := left - (not is_struck(record))):
            return found[::-1]
    raise Refusal("There is no command {n}: `history` lists them.", n=back)


def _again(campaign: Campaign, state: State, record: Record) -> Record:
    if is_struck(record):
        return record
    try:
        visible = without_missing_sheets(campaign, state)
        done, recording = stepper.replay(
            campaign, visible, record.line, record.line, record.recording or Recording()
        )
    except Refusal as refusal:
        raise _unplayable(record, refusal.message) from None
    marks = (event for event in record.events if isinstance(event, Amended))
    done = done._replace(events=(*done.events, *marks))
    return record_of(record.line, Scene(campaign, state), done, recording)


def _correct(campaign: Campaign, state: State, record: Record, line: str | None) -> Record:
    """The record of a struck or rewritten command, which keeps the dice and choices that fit."""
    if line is None:
        new = Record(
            0,
            "replay",
            Patch(),
            before=Patch(),
            events=(Struck(record.line),),
            recording=Recording(),
        )
    else:
        verbs, visible = campaign.ruleset.verbs, without_missing_sheets(campaign, state)
        is_alike = parse(line, verbs).verb is parse(record.line, verbs).verb
        was, recording = (
            (record.line, record.recording or Recording()) if is_alike else ("", Recording())
        )
        try:
            done, recording = stepper.replay(campaign, visible, line, was, recording)
        except Refusal:
            done, recording = stepper.replay(
                campaign, visible, line, was, replace(recording, decisions=())
            )
        done = done._replace(events=(*done.events, Amended(record.line)))
        new = record_of(line, Scene(campaign, state), done, recording)
    if keep_command.kept(new.events) != keep_command.kept(record.events):
        raise Refusal("`keep` writes to the campaign file, so only `undo` takes it back.")
    return new


def _amendment(
    journal: Journal,
    campaign: Campaign,
    state: State,
    last: int,
    back: int,
    old: Record,
    line: str | None,
) -> Record:
    before, after = (
        Scene(campaign, without_missing_sheets(campaign, s)) for s in (journal.state, state)
    )
    events = (Struck(old.line) if line is None else Amended(old.line), *differences(before, after))
    return Record(
        last + 1,
        "amendment",
        after=journal.state.patch_to(state),
        before=state.patch_to(journal.state),
        head=last + 1,
        parent=journal.head,
        target=last,
        line=f"strike {back}" if line is None else f"amend {back} {line}",
        events=events,
        cast=cast_of(events, before, after),
    )
