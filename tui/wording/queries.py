"""The commands that are not moves: undo, redo, show, help, odds, and the past."""

from dataclasses import dataclass
from itertools import islice

from campaigns import amending
from campaigns.saves.records import Record
from campaigns.session import Session
from engine.commands import parse
from engine.dice.odds import Odds
from engine.play import stepper
from engine.play.arguments import bind
from tui.config import Config
from tui.wording import help, log, summaries
from tui.wording.language import _, colon
from tui.wording.text import Line, bold, dim, line, paragraphs, plain

_LISTED = 10

ASIDES = ("show", "help", "odds", "history", "note", "post")  # which leave an action open


@dataclass(frozen=True)
class Reply:
    lines: list[Line]
    odds: tuple[Odds, ...] = ()
    brief: bool = False  # one line is enough to show it


def headline(session: Session, record: Record) -> str:
    """A record in one line."""
    told = log.for_gm(record, session.campaign)
    return plain(told[0].text).strip("▸ ") if told else record.line


def correction(session: Session, text: str) -> tuple[int, str | None] | None:
    """For `strike` and `amend`: how many commands back, and the new one if there is one."""
    command = parse(text, session.campaign.ruleset.verbs)
    if command.verb.name not in ("strike", "amend"):
        return None
    back, *new = bind(session.scene(), command)
    return back, next(iter(new), None)


def _history(session: Session, count: int) -> list[Line]:
    """Oldest first, as in the log, and numbered as `strike` and `amend` count."""
    rows = []
    for number, record in islice(amending.numbered(session.journal), count):
        what = headline(session, record)
        rows.append(
            line(bold(f"{number:>3}  "), record.line, dim(f"  · {what}" * (what != record.line)))
        )
    return rows[::-1] or [line(_("Nothing has been played yet."))]


def answer(session: Session, text: str, room: int = 78) -> Reply | None:
    """None when the line is a move, which is the stepper's business."""
    command = parse(text, session.campaign.ruleset.verbs)
    if command.verb.name == "post" and not command.words:
        from tui.players.posts import post

        return Reply(paragraphs(post(session, Config().preferences.copy_format).rstrip()))
    if command.verb.run:
        return None
    scene = session.scene()
    argument = next(iter(bind(scene, command)), None)
    match command.verb.name:
        case "undo":
            return Reply(
                [line(_("Undone: {what}", what=headline(session, session.undo())))], brief=True
            )
        case "redo":
            return Reply(
                [line(_("Redone: {what}", what=headline(session, session.redo())))], brief=True
            )
        case "history":
            return Reply(_history(session, argument or _LISTED))
        case "show" if argument:
            return Reply([summaries.sheet_title(argument), *summaries.sheet_lines(argument, room)])
        case "show":
            return Reply(summaries.table_lines(scene))
        case "odds":
            odds = stepper.forecast(session.campaign, session.state, str(argument))
            names = [scene[each.target].name + colon() if len(odds) > 1 else "" for each in odds]
            rows = [
                line(name, summaries.odds_text(each))
                for name, each in zip(names, odds, strict=True)
            ]
            return Reply(rows, odds, brief=len(rows) == 1)
    return Reply(help.explain(session.campaign, argument))
