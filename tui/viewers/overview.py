"""The whole war at a glance, for the GM: each fight, each seat, and those in no fight (T17)."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from campaigns.session import Session
from engine.model.events import Posted, Told
from engine.model.state import MAIN
from engine.names import fold
from engine.play import seats
from engine.play.groups import called, true_groups
from engine.play.scene import Scene
from engine.table.war import sides
from tui.games.registry import view_of
from tui.players import posts
from tui.wording import summaries
from tui.wording.language import _
from tui.wording.text import DOT, Line, Span, bold, dim, joined, line

_MESSAGES_SOUGHT = 300  # records


class Entry(NamedTuple):
    kind: Literal["fight", "seat", "character"]
    key: str
    rows: list[Line]


def running(session: Session) -> dict[str, str]:
    """The names of the fights that have anyone in their order, by key."""
    fights = session.state.fights
    return {key: fights[key].name for key in sorted(fights) if fights[key].order}


def entries(session: Session) -> Iterator[Entry]:
    others = running(session)
    for key in dict.fromkeys([*others, session.fight, MAIN]):
        yield Entry("fight", key, _fight(session, key))
    messages = _unanswered(session)
    for key, name in session.campaign.seats.items():
        cast = ", ".join(
            who.name for who in session.scene().everyone() if fold(who.sheet.seat) == key
        )
        owed = Span(_("is owed a post") * posts.is_owed(session, key), "warn")
        said = [
            line("  ", Span(_("“{text}”", text=text), "magic")) for text in messages.get(key, ())
        ]
        yield Entry("seat", name, [joined([bold(name), dim(cast), owed], DOT), *said])
    view = view_of(session.campaign)
    for who in session.scene().everyone():
        if not (who.fight or who.state.due):
            facts = [bold(who.name), dim(who.side), dim(view.vitals(who)), *summaries.states(who)]
            yield Entry("character", who.key, [joined(facts, DOT)])


def _fight(session: Session, key: str) -> list[Line]:
    scene = Scene(session.campaign, session.state_of(key))
    seat = session.shared.awaited_in(key) if scene.order else None
    waits = (
        Span(_("waits for {seat}", seat=seat))
        if seat
        else Span(_("waits for you") * (seat == seats.GM), "warn bold")
    )
    unposted = Span(_("not posted") * posts.is_owed(session, fight=key), "warn")
    round_ = _("Round {round}", round=scene.fight.round) * bool(scene.fight.round)
    cast = (
        Span(
            "▶" * (scene.active in group) + called(group),
            "" if any(who.can_act for who in group) else "dim",
        )
        for group in true_groups(scene.combatants())
    )
    public = dim(_("seen by all") * (key == MAIN))
    title = joined(
        [Span(scene.name, "title"), public, scene.fight.place, round_, waits, unposted], DOT
    )
    return [title, line("  ", joined(cast, ", ") or dim(_("Nobody is in it.")))]


def _unanswered(session: Session) -> dict[str, list[str]]:
    """What each seat has told the GM since the GM last wrote to it."""
    messages: dict[str, list[str]] = {}
    answered = set()
    recent = islice(session.journal.history(), _MESSAGES_SOUGHT * bool(session.campaign.seats))
    for event in (event for record in recent for event in record.events):
        if isinstance(event, Told) and event.sender and fold(event.sender) not in answered:
            messages.setdefault(fold(event.sender), []).insert(0, event.text)
        elif isinstance(event, Told | Posted):
            answered.add(fold(event.to))
    return messages


def alliances(scene: Scene) -> str:
    known = sides(scene)
    return ", ".join(" + ".join(known.get(key, key) for key in pair) for pair in scene.alliances)
