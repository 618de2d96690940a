"""`post`: all that the players may know since the last one, and how everyone now stands."""

from itertools import dropwhile, takewhile

from campaigns.saves.records import Record
from campaigns.session import Session
from engine.model.events import Posted
from engine.play.scene import Scene
from tui.players import public
from tui.players.audience import Audience
from tui.wording import exports, log
from tui.wording.language import _
from tui.wording.sentences import Sentence
from tui.wording.text import line, plain


def _is_a_post(record: Record) -> bool:
    return log.has(record, Posted)


def post(session: Session, format_: str) -> str:
    """Write the post and record it. With nothing new, it is the last one again."""
    so_far, history = session.shared.so_far(), session.journal.history()
    since = history if so_far else dropwhile(_is_a_post, history)
    records = list(takewhile(lambda record: not _is_a_post(record), since))[::-1]
    audience = Audience(Scene(session.campaign, public.state_in_sight(session, so_far)))
    title = audience.mask(session.state.fight.place or session.title)
    told = list(exports.without_empty_turns(log.write_up(session, records, "", so_far)))
    told = [each for each in told if not (each.heading and plain(each.text) == title)]
    awaited = [told.pop()] if told and told[-1].kind == "prompt" else []
    told = told[:-1] if told and told[-1].kind == "turn" else told  # the last block says it
    rows = [Sentence(line(public.status_line(who, audience))) for who in audience.combatants()]
    round_, active = audience.turn()
    turn = (
        _("Round {round} · {who}'s turn", round=round_, who=audience.name(active)) if active else ""
    )
    heading = Sentence(line(turn or _("How things stand")), heading=True)
    block = [heading, *rows] if rows else []
    text = exports.export(format_, title, [*told, *block, *awaited])
    session.run("post")
    return text
