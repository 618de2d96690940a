"""The table and the sheets as the players may see them, for `fursa watch`."""

from itertools import islice

from campaigns.session import Session
from engine.model.character import Character
from tui.games.registry import view_of
from tui.games.view import health_style, health_word, tokens
from tui.players.secrecy import Audience
from tui.wording import chronicle, summaries
from tui.wording.language import _, colon
from tui.wording.sentences import condition_text, flat
from tui.wording.text import DOT, Line, Span, bold, dim, flow, joined, line

_ONCE_RECORDS = 60
_ONCE_LINES = 20


def in_sight(audience: Audience) -> list[Character]:
    """The fight or, between fights, the party."""
    if combatants := audience.combatants():
        return combatants
    return [who for who in audience.scene.everyone() if who.sheet.player and not who.hidden]


def situation(session: Session, audience: Audience) -> Line:
    round_, active = audience.turn()
    parts = [Span(audience.mask(session.title), "title")]
    if round_:
        parts.append(Span(_("Round {round}", round=round_)))
    if active:
        parts.append(bold(_("{who}'s turn", who=audience.name(active))))
    return joined(parts, DOT)


def flags(who: Character, audience: Audience) -> Line:
    own = who.sheet.player
    conditions = [
        Span(condition_text(audience.mask(c.text), c.turns * own, c.mod * own), "warn")
        for c in who.traces.conditions
    ]
    return joined([*view_of(who.scene.campaign).states(who, secrets=own), *conditions])


def is_gauged(who: Character) -> bool:
    return who.sheet.player and who.status == "up"


def health_of(who: Character) -> Span:
    if who.status != "up":
        return Span(f"✗ {health_word(who)}", "bad")
    return Span(health_word(who), health_style(who.health))


def sheet_title(who: Character, audience: Audience) -> Line:
    role = view_of(who.scene.campaign).role(who, audience.mention) if who.sheet.player else ""
    return joined([bold(audience.name(who)), role], DOT)


def sheet_lines(who: Character, audience: Audience, room: int) -> list[Line]:
    view = view_of(who.scene.campaign)
    if not who.sheet.player:
        letters = flow(view.studied(who), room) if who.traces.studied else []
        return [line(health_of(who)), *(letters or [line(dim(_("Nothing more is known.")))])]
    effects = summaries.acting_on(who, room, audience.mention, audience.mask)
    return effects + view.sheet(who, room, audience.mask)


def as_text(session: Session) -> list[Line]:
    audience, view = Audience(session.scene()), view_of(session.campaign)
    cast, active = in_sight(audience), audience.turn()[1]
    rows = [situation(session, audience)]
    for who in cast:
        health = view.vitals(who) if is_gauged(who) else health_of(who)
        facts = joined([health, joined([tokens(who), flags(who, audience)])], ", ")
        rows.append(line("> " if who is active else "  ", audience.name(who), colon(), facts))
    for who in cast:
        if who.sheet.player or who.traces.studied:
            rows += [(), sheet_title(who, audience), *sheet_lines(who, audience, 78)]
    recent = list(islice(session.journal.history(), _ONCE_RECORDS))[::-1]
    told = [flat(sentence) for sentence in chronicle.tell(session, recent, players=True)]
    return [*rows, (), *told[-_ONCE_LINES:]] if told else rows
