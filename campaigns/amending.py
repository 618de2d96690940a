"""Correcting the past (T11): one command is struck out or replaced, and the rest played again."""

import dataclasses
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from campaigns.file import keeping
from campaigns.saves.cast import cast_of
from campaigns.saves.journal import Journal
from campaigns.saves.records import Record
from engine.commands.grammar import parse
from engine.messages import Message, Refusal
from engine.model.campaign import Campaign
from engine.model.events import Amended, Event, Struck
from engine.model.scene import Scene
from engine.model.state import Patch, State
from engine.play import stepper
from engine.play.steps import Done
from engine.play.trail import Trail
from engine.table.differences import differences
from engine.table.turns import without_the_missing


def is_struck(record: Record[Any]) -> bool:
    """Such a record only marks where a command stood, and has no number."""
    return any(isinstance(event, Struck) for event in record.events)


def numbered(journal: Journal) -> Iterator[tuple[int, Record[Any]]]:
    """The commands that stand, from 1 for the last."""
    return enumerate((record for record in journal.history() if not is_struck(record)), 1)


def plan(journal: Journal, campaign: Campaign, back: int, line: str | None) -> list[Record[Any]]:
    """The records that would replace the `back`th last command by `line`, or with None strike it.

    The last of them is the amendment, whose events say what it changes.
    """
    doomed = _last(journal, back)
    state = journal.state
    for record in reversed(doomed):
        state = state.patched(record.before or Patch())
    state = replace(state, dice=journal.state.dice)  # new dice must not repeat those that fell
    kept = {key for record in doomed for key in keeping.kept(record.events)}
    made: list[Record[Any]] = []
    makers = _Makers()
    for record in doomed:
        # Whoever was kept had no sheet until then.
        sheets = {key: sheet for key, sheet in campaign.sheets.items() if key not in kept}
        then = dataclasses.replace(campaign, sheets=sheets) if kept else campaign
        new = (
            _correct(then, state, record, line)
            if record is doomed[0]
            else _again(then, state, record)
        )
        makers.follow(record, new)
        kept.difference_update(keeping.kept(record.events))
        state = state.patched(new.after)
        made.append(
            replace(
                new,
                revision=journal.revision + len(made) + 1,
                head=journal.head,
                redo=journal.redo,
                parent=made[-1].revision if made else record.parent,
                target=record.target or record.revision,
            )
        )
    return [*made, _amendment(journal, campaign, state, made[-1].revision, back, doomed[0], line)]


class _Makers:
    """Which command brought in each copy, in both pasts: his number alone may be another's now."""

    def __init__(self) -> None:
        self._then: dict[str, int] = {}
        self._now: dict[str, int] = {}

    def follow(self, old: Record[Any], new: Record[Any]) -> None:
        trail = old.trail or Trail()
        for key in (trail.actor, *trail.names.values()):
            if self._then.get(key) != self._now.get(key) and key in new.cast:
                reason = Message("{name} would be someone else.", name=new.cast[key].name)
                raise _unplayable(old, reason)
        for makers, record in ((self._then, old), (self._now, new)):
            traces = record.after.traces
            arrivals = (key for key in (record.before or Patch()).dropped if traces[key].origin)
            makers |= dict.fromkeys(arrivals, old.revision)


def _unplayable(record: Record[Any], reason: Message) -> Refusal:
    return Refusal(
        "Nothing was changed, since `{line}` could no longer be played: {reason}",
        line=record.line,
        reason=reason,
    )


def _last(journal: Journal, back: int) -> list[Record[Any]]:
    """Oldest first, with the marks of struck commands among them."""
    found: list[Record[Any]] = []
    left = back
    for record in journal.history():
        if record.trail is None:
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


def _record(
    campaign: Campaign, state: State, line: str, done: Done, trail: Trail, *marks: Event
) -> Record[Any]:
    return Record(
        0,
        "replay",
        after=state.patch_to(done.state),
        before=done.state.patch_to(state),
        line=line,
        events=(*done.events, *marks),
        cast=cast_of(done.events, Scene(campaign, state), Scene(campaign, done.state)),
        trail=trail,
    )


def _again(campaign: Campaign, state: State, record: Record[Any]) -> Record[Any]:
    if is_struck(record):
        return record
    try:
        visible = without_the_missing(campaign, state)
        done, trail = stepper.replay(
            campaign, visible, record.line, record.line, record.trail or Trail()
        )
    except Refusal as refusal:
        raise _unplayable(record, refusal.message) from None
    marks = (event for event in record.events if isinstance(event, Amended))
    return _record(campaign, state, record.line, done, trail, *marks)


def _correct(
    campaign: Campaign, state: State, record: Record[Any], line: str | None
) -> Record[Any]:
    """A new line takes over the dice and the choices of the old one, as far as they fit it."""
    if line is None:
        new = Record[Any](
            0, "replay", Patch(), before=Patch(), events=(Struck(record.line),), trail=Trail()
        )
    else:
        verbs, visible = campaign.ruleset.verbs, without_the_missing(campaign, state)
        is_alike = parse(line, verbs).verb is parse(record.line, verbs).verb
        was, trail = (record.line, record.trail or Trail()) if is_alike else ("", Trail())
        try:
            done, trail = stepper.replay(campaign, visible, line, was, trail)
        except Refusal:
            done, trail = stepper.replay(campaign, visible, line, was, replace(trail, decisions=()))
        new = _record(campaign, state, line, done, trail, Amended(record.line))
    if keeping.kept(new.events) != keeping.kept(record.events):
        raise Refusal("`keep` writes to the campaign file, so only `undo` takes it back.")
    return new


def _amendment(
    journal: Journal,
    campaign: Campaign,
    state: State,
    last: int,
    back: int,
    old: Record[Any],
    line: str | None,
) -> Record[Any]:
    before, after = (
        Scene[Any](campaign, without_the_missing(campaign, s)) for s in (journal.state, state)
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
