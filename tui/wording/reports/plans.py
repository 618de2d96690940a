"""What an undo or a correction changes, in the same words before it and after it."""

from collections.abc import Sequence
from pathlib import Path

from campaigns.replay import Plan
from campaigns.saves.records import Record, recast
from campaigns.saves.seen import Lost
from engine.commands import quoted
from engine.model.events import Acted, Outcome, Struck
from engine.names import listing
from engine.play.campaign import Campaign
from tui.wording import log
from tui.wording.language import _, ngettext
from tui.wording.sentences import flat
from tui.wording.text import Line, Span, dim, dotted, line


def undone(plan: Plan, campaign: Campaign) -> Line:
    if len(plan.moves) > 1:
        return line(
            ngettext("{n} command was undone.", "{n} commands were undone.", len(plan.moves))
        )
    return line(_("Undone: {what}", what=log.headline(plan.moves[0], campaign)))


def consequences(plan: Plan, campaign: Campaign) -> list[Line]:
    """Later moves that are struck out too, what ends up different, and which moves explain it."""
    struck = [
        line(Span(_("No longer possible, so struck out too: "), "bad"), log.headline(old, campaign))
        for old, new in plan.altered
        if new.is_struck
    ]
    events = tuple(each for each in plan.changes if not isinstance(each, Struck))
    values = map(flat, log.for_gm(recast(plan.records[-1], Record, events=events), campaign))
    otherwise = [
        line(dim(_("Goes differently: ")), log.headline(new, campaign))
        for old, new in plan.altered
        if not new.is_struck and _gist(old) != _gist(new)
    ]
    return [*struck, *values, *otherwise]


def _gist(record: Record) -> list[Acted | Outcome]:
    return [event for event in record.events if isinstance(event, Acted | Outcome)]


def lost_moves(lost: Lost) -> str:
    return ngettext(
        "The save has gone back, perhaps through a sync tool: it has lost {n} move, which is set "
        "aside.",
        "The save has gone back, perhaps through a sync tool: it has lost {n} moves, which are set "
        "aside.",
        lost.moves,
    )


def how_to_put_back(file: Path) -> str:
    return _(
        "To put back what was lost, run: fursa repair {file} --put-back", file=quoted(str(file))
    )


def making_way(played: Sequence[Record]) -> str:
    lines = (each.line for each in played)
    return _("set aside in turn: {list}", list=listing(lines, 4)) if played else ""


def were_put_back(moves: int, played: Sequence[Record]) -> str:
    return dotted(ngettext("{n} move is back", "{n} moves are back", moves), making_way(played))


def at_most(count: int, rows: list[Line]) -> list[Line]:
    if len(rows) <= count:
        return rows
    return [*rows[: count - 1], line(dim(_("and {n} more", n=len(rows) - count + 1)))]
