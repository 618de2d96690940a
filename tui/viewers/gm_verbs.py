"""The GM's verbs that the rules engine does not play: they read or rewrite the journal."""

from collections.abc import Callable
from itertools import islice

from campaigns.amending import Correction, numbered
from campaigns.replay import Unplayable
from campaigns.saves.records import Record
from campaigns.session import Session
from campaigns.undoing import plan_undo
from engine.commands import Command
from engine.messages import N_, Refusal
from engine.play import stepper
from engine.play.character import Character
from engine.play.steps import Action
from tui.config import Config
from tui.games import help, summaries
from tui.viewers.viewer import Reply, Result
from tui.wording import exports, log
from tui.wording.language import _
from tui.wording.reports import plans
from tui.wording.text import LINE_WIDTH, line, paragraphs

_LISTED = 10  # commands that a bare `history` gives


def _post(session: Session, command: Command) -> Reply:
    from tui.players.posts import post

    format_, options = Config().preferences.export_format(), command.options
    text = post(session, format_, options.get("to", ""), options.get("reason", ""))
    parts = exports.in_parts(text) if format_ == "markdown" else [text]
    return Reply(paragraphs("\n---\n\n".join(parts).rstrip()))


def _undo(session: Session, _command: Command) -> Reply:
    plan, campaign = session.apply(plan_undo), session.campaign
    return Reply([plans.undone(plan, campaign), *plans.consequences(plan, campaign)])


def _redo(session: Session, _command: Command) -> Reply:
    redone = log.headline(session.redo(), session.campaign)
    return Reply([line(_("Redone: {what}", what=redone))], brief=True)


def correction_of(command: Command, back: int, text: str = "") -> Correction:
    return Correction(back, Action(text) if text else None, command.verb.name == "insert")


def _correct(session: Session, command: Command, back: int, text: str = "") -> Record:
    try:
        return session.correct(correction_of(command, back, text))
    except Unplayable as refusal:
        for n, record in islice(numbered(session), back):
            if record.revision == refusal.record.revision:
                text = N_("{reason} To strike it too, begin with `strike {n}`.")
                raise Refusal(text, reason=refusal.message, n=n) from None
        raise


def _fight(session: Session, _command: Command, name: str | None) -> Reply:
    if name:
        session.open_fight(name)
        scene = session.scene()
        return Reply(summaries.table_lines(scene) if scene.order else [summaries.situation(scene)])
    from tui.viewers.overview import entries

    listed = (each for each in entries(session) if each.kind != "character")
    return Reply([row for each in listed for row in each.rows])


def _history(session: Session, _command: Command, count: int | None) -> Reply:
    return Reply(log.history(session, count or _LISTED))


def _show(session: Session, _command: Command, who: Character | None) -> Reply:
    if who:
        return Reply([summaries.sheet_title(who), *summaries.sheet_lines(who, LINE_WIDTH)])
    return Reply(summaries.table_lines(session.scene()))


def _odds(session: Session, _command: Command, text: str) -> Reply:
    odds = stepper.forecast(session.campaign, session.state, text)
    return Reply(summaries.odds_lines(odds, session.scene()), odds, len(odds) == 1)


def _help(session: Session, _command: Command, topic: str | None) -> Reply:
    return Reply(help.explain(session.campaign, topic))


# Each takes the session, the command, and then the command's arguments.
HANDLERS: dict[str, Callable[..., Result]] = {
    "post": _post,
    "undo": _undo,
    "redo": _redo,
    "strike": _correct,
    "amend": _correct,
    "insert": _correct,
    "fight": _fight,
    "history": _history,
    "show": _show,
    "odds": _odds,
    "help": _help,
}
