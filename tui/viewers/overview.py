"""The whole war at a glance, for the GM: each fight, each seat, and those in no fight (T17)."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from campaigns.follower import Follower
from campaigns.saves.record_index import fight_word
from engine.model.events import Posted, Told
from engine.model.state import MAIN, is_off_stage
from engine.names import fold
from engine.play import seats
from engine.play.groups import called, true_groups
from engine.play.scene import Scene
from engine.table.alliances import sides
from tui.games import summaries
from tui.games.registry import view_of
from tui.players import posts
from tui.wording import log
from tui.wording.language import _
from tui.wording.text import DOT, Line, Span, bold, dim, joined, line, styled

_MESSAGES_SOUGHT = 300  # records
_MOST_ENDED = 20  # fights that are looked at for a missing post


class Entry(NamedTuple):
    kind: Literal["war", "fight", "seat", "character"]
    key: str
    rows: list[Line]


def entries(session: Follower) -> Iterator[Entry]:
    if text := summaries.last_side(session.scene()):
        yield Entry("war", "", [styled(f"★ {text}", "seal bold")])
    ended = (key for key, each in session.state.fights.items() if not each.order)
    latest = sorted(ended, key=lambda key: -session.journal.latest.of(frozenset([fight_word(key)])))
    over = sorted(key for key in latest[:_MOST_ENDED] if _still_owes_a_post(session, key))
    new = [session.fight_key] if session.state.is_new else []
    for key in dict.fromkeys([*session.running(), *new, MAIN, *over]):
        is_unposted = key in over or posts.is_owed(session, fight=key)
        yield Entry("fight", key, _fight(session, key, is_unposted))
    messages = _unanswered(session)
    everyone = list(session.scene().everyone())
    for key, name in session.campaign.seats.items():
        cast = ", ".join(who.name for who in everyone if fold(who.sheet.seat) == key)
        owed = Span(_("is owed a post") if posts.is_owed(session, key) else "", "warn")
        quotes = (_("“{text}”", text=text) for text in messages.get(key, ()))
        said = [line("  ", Span(quote, "magic")) for quote in quotes]
        yield Entry("seat", name, [joined([bold(name), dim(cast), owed], DOT), *said])
    view = view_of(session.campaign)
    for who in everyone:
        if not (who.fight_key or who.state.due):
            facts = [bold(who.name), dim(who.side), dim(view.vitals(who)), *summaries.states(who)]
            yield Entry("character", who.key, [joined(facts, DOT)])


def _still_owes_a_post(session: Follower, key: str) -> bool:
    """Whether a fight that is over has its last post yet to make, in a campaign that makes any."""
    if is_off_stage(key):
        return False
    makes_posts = bool(session.campaign.seats) or posts.has_had_one(session, key)
    return makes_posts and posts.is_owed(session, fight=key)


def _waits(session: Follower, scene: Scene) -> Span:
    waiting = session.shared.waiting_in(scene.fight_key)
    if waiting and waiting.step.is_approval and not waiting.step.approver:
        return Span(log.approval_asked(waiting.step, lambda key: scene[key].name), "warn bold")
    seat = session.shared.awaited_in(scene.fight_key) if scene.order or waiting else None
    if seat == seats.GM:
        return Span(_("waits for you"), "warn bold")
    return Span(_("waits for {seat}", seat=seat) if seat else "")


def _fight(session: Follower, key: str, is_unposted: bool) -> list[Line]:
    scene = Scene(session.campaign, session.state_of(key))
    waits = _waits(session, scene)
    unposted = Span(_("not posted") if is_unposted else "", "warn")
    round_ = _("Round {round}", round=scene.fight.round) if scene.fight.round else ""
    cast = []
    for group in true_groups(scene.combatants()):
        name = ("▶" if scene.active in group else "") + called(group)
        cast.append(Span(name) if any(who.can_act for who in group) else dim(name))
    public = dim(_("seen by all") if scene.campaign.seats and scene.is_public(key) else "")
    heading = Span(_("At the table") if key == MAIN else scene.name, "title")
    title = joined([heading, public, scene.fight.place, round_, waits, unposted], DOT)
    return [title, line("  ", joined(cast, ", ") or dim(_("Nobody is in it.")))]


def _unanswered(session: Follower) -> dict[str, list[str]]:
    """What each seat has told the GM since the GM last wrote to it."""
    messages: dict[str, list[str]] = {}
    answered = set()
    recent = islice(session.journal.history(), _MESSAGES_SOUGHT if session.campaign.seats else 0)
    for event in (event for record in recent for event in record.events):
        if isinstance(event, Told) and event.sender and fold(event.sender) not in answered:
            messages.setdefault(fold(event.sender), []).insert(0, event.text)
        elif isinstance(event, Told | Posted):
            answered.add(fold(event.to))
    return messages


def alliances(scene: Scene) -> str:
    known = sides(scene)
    return ", ".join(" + ".join(known.get(key, key) for key in pair) for pair in scene.alliances)
