"""What `undo` and `redo` would do. Every caller shows and saves the same plan (T17)."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, takewhile

from campaigns.replay import Plan, Replay, Rewrite
from campaigns.saves.journal import Journal
from campaigns.saves.records import Amendment, Change, Move, Record, Redo, Undo
from campaigns.store import Store
from engine.messages import Refusal
from engine.model.events import Amended, Struck
from engine.model.state import Patch, main_if_off_stage


def _moves(store: Store) -> Iterator[Change]:
    """This fight's commands and corrections that are left to undo, newest first."""
    journal, fight, revision = store.journal, main_if_off_stage(store.fight_key), store.journal.head
    undone: set[int] = set()
    while links := journal.links(revision):
        is_ours = main_if_off_stage(links.fight_key) == fight
        matters = revision not in undone and (is_ours or links.kind == "amendment")
        record = journal.record(revision) if matters else None
        if isinstance(record, Amendment):
            undone.update(each.first_played for each in _changes(journal, record.undoes))
            if is_ours and not record.is_an_undo:
                yield record
        elif isinstance(record, Move) and record.can_be_undone:
            yield record
        revision = links.parent


def _changes(journal: Journal, revisions: Sequence[int]) -> list[Change]:
    return [each for n in revisions if (each := journal.get(n, Change))]


def plan_undo(store: Store, back_to: Record | None = None, strikes: bool = False) -> Plan:
    """Take back this fight's last move or, with `back_to`, that command and all that followed.

    With `strikes`, another fight's command that can no longer be played is struck out.
    """
    if back_to:
        first = back_to.first_played
        moves = list(takewhile(lambda each: each.revision >= first, _moves(store)))
    else:
        moves = list(islice(_moves(store), 1))
    if not moves:
        raise Refusal("There is nothing to undo.")
    heads = [store.journal.head, *(each.parent for each in moves)]
    if [each.revision for each in moves] == heads[:-1]:
        return Plan(tuple(_undos(store, moves)), tuple(reversed(moves)))
    return _behind_others(store, moves, strikes)


def _since(move: Change) -> int:
    return move.since if isinstance(move, Amendment) else move.revision


def _undos(store: Store, moves: Sequence[Change]) -> Iterator[Undo]:
    """The records that take back the very last moves, each of which can be redone alone."""
    redo = store.journal.redo
    for revision, move in enumerate(moves, store.journal.revision + 1):
        yield Undo(
            revision=revision,
            after=move.before,
            head=move.parent,
            redo=revision,
            parent=redo,
            target=move.revision,
            fight_key=store.fight_key,
            since=_since(move),
        )
        redo = revision


def _behind_others(store: Store, moves: Sequence[Change], strikes: bool) -> Plan:
    """Take back moves that others have followed, which stay. It leaves no mark in the log."""
    rewrites: dict[int, Rewrite] = {}
    for move in moves:
        if isinstance(move, Amendment):
            rewrites.update(_reversing(store.journal, move))
        else:
            rewrites[move.revision] = Replay.leave_out
    replay = Replay(store, rewrites, lowest=min(map(_since, moves)))
    replay.play(rewrites, strikes)
    return replay.plan("undo", Struck(moves[-1].line), moves[::-1], undoes=True)


def _reversing(journal: Journal, amendment: Amendment) -> Iterator[tuple[int, Rewrite]]:
    """Restore the commands that a correction replaced, and leave out one that it put in."""
    is_an_insertion = Amended("") in amendment.events[:1]
    for old, new in amendment.splices or [(amendment.corrects, (amendment.corrects,))]:
        if original := journal.get(old, Move):
            yield original.first_played, partial(_restore, original, amendment)
        if is_an_insertion and old == amendment.corrects:
            yield new[0], Replay.leave_out


def _restore(original: Move, amendment: Amendment, replay: Replay, standing: Move) -> list[Move]:
    """A command as it was before a correction, unless its own past has changed since."""
    is_intact = standing.revision < amendment.revision and replay.fits(original)
    return [original if is_intact else replay.again_or_struck(original)]


def plan_redo(store: Store) -> Plan:
    journal = store.journal
    last = journal.get(journal.head, Amendment)
    undo = journal.record(journal.redo) or (last if last and last.is_an_undo else None)
    if not (isinstance(undo, Undo | Amendment) and undo.is_of(store.fight_key)):
        raise Refusal("There is nothing to redo.")
    if isinstance(undo, Amendment):
        moves = _changes(journal, undo.undoes)
        # Whatever record comes just before it holds the undo that was on top until then.
        below = journal.record(undo.revision - 1) if undo.redo else None
        after, head = undo.before, undo.parent
        redo = below.redo if below else 0
    else:
        moves = _changes(journal, [undo.target])
        after = moves[0].after if moves else Patch()
        head, redo = undo.target, undo.parent
    if not moves:
        raise Refusal("There is nothing to redo.")
    again = Redo(
        revision=journal.revision + 1,
        after=after,
        head=head,
        redo=redo,
        target=moves[0].revision,
        fight_key=store.fight_key,
        since=undo.since,
    )
    return Plan((again,), tuple(moves))
