"""The table and the sheets as the players may see them, for `fursa watch`."""

from collections.abc import Iterable
from itertools import islice

from campaigns.follower import Follower
from engine.model.state import Condition
from engine.play.character import Character
from tui.games import summaries
from tui.games.registry import view_of
from tui.games.view import health_style, health_word
from tui.players.audience import Audience
from tui.players.log import PlayersLog
from tui.wording.abilities import flag, is_plain
from tui.wording.language import _, colon
from tui.wording.sentences import flat
from tui.wording.text import DOT, LINE_WIDTH, Line, Span, bold, dim, flow, joined, line
from tui.wording.words import capitalised, word

_ONCE_RECORDS = 60
_ONCE_LINES = 20


def in_sight(audience: Audience) -> list[Character]:
    """Whom the players' view lists: the combatants or, between fights, the party."""
    return audience.combatants() or audience.party()


def situation(session: Follower, audience: Audience) -> Line:
    round_, active = audience.turn()
    parts = [Span(audience.mask(session.title), "title")]
    parts += map(Span, summaries.day_text(audience.scene))
    if round_:
        parts.append(Span(_("Round {round}", round=round_)))
    if allies := audience.allies():
        parts.append(Span(_("Allies: {list}", list=", ".join(allies))))
    if active:
        parts.append(bold(_("{who}'s turn", who=audience.name(active))))
    return joined(parts, DOT)


def flags(who: Character, audience: Audience) -> Line:
    return joined(flag_list(who, audience, who.state.conditions))


def flag_list(who: Character, audience: Audience, conditions: Iterable[Condition]) -> list[Span]:
    own = audience.is_own(who)
    texts = (flag(audience.mask(c.name), c if own else None) for c in conditions)
    states = view_of(who.scene.campaign).states(who, secrets=own)
    unseen = [Span(word("hidden"), "magic")] if own and who.hidden else []
    return [*unseen, *states, *(Span(text, "warn") for text in texts)]


def shows_gauges(who: Character, audience: Audience) -> bool:
    return audience.is_own(who) and who.status == "up"


def health_of(who: Character) -> Span:
    if who.status != "up":
        return Span(f"✗ {health_word(who)}", "bad")
    return Span(health_word(who), health_style(who.health))


def sheet_title(who: Character, audience: Audience) -> Line:
    role = view_of(who.scene.campaign).role(who, audience.mention) if audience.is_own(who) else ""
    return joined([bold(audience.name(who)), role], DOT)


def sheet_lines(who: Character, audience: Audience, room: int) -> list[Line]:
    view = view_of(who.scene.campaign)
    if not audience.is_own(who):
        letters = flow(view.studied(who), room) if audience.has_studied(who) else []
        state = flow([health_of(who), *flag_list(who, audience, who.state.conditions)], room, DOT)
        return state + (letters or [line(dim(_("Nothing more is known.")))])
    state = flow(flag_list(who, audience, filter(is_plain, who.state.conditions)), room, DOT)
    effects = summaries.effect_lines(who, room, audience.mention, audience.mask)
    return view.numbers(who, room) + state + effects + view.sheet(who, room, audience.mask)


def status_line(who: Character, audience: Audience, in_full: bool = False) -> Line:
    """`in_full` is for a post, whose words need not fit a gauge."""
    view = view_of(who.scene.campaign)
    pool = who.state.fursa
    health = view.vitals(who) if shows_gauges(who, audience) else health_of(who)
    is_hurt = who.status == "up" and who.is_wounded and who.health > 0.25
    if in_full and is_hurt and not audience.is_own(who):
        health = _("wounded") if who.health > 0.5 else _("in a bad way")
    facts = joined([health, f"{pool} {word('fursa')}" if pool else "", flags(who, audience)], ", ")
    return line(capitalised(audience.name(who)) if in_full else audience.name(who), colon(), facts)


def ranks_line(who: Character) -> Line:
    """What a study has found."""
    return line("  ", joined(view_of(who.scene.campaign).studied(who), ", "))


def table_lines(session: Follower, audience: Audience) -> list[Line]:
    active = audience.turn()[1]
    rows = (
        line("> " if who is active else "  ", status_line(who, audience))
        for who in in_sight(audience)
    )
    return [situation(session, audience), *rows, *tally_lines(audience)]


def tally_lines(audience: Audience) -> list[Line]:
    return summaries.tally_lines(audience.scene, audience.mention, audience.mask)


def as_text(session: Follower, seat: str = "") -> list[Line]:
    players_log = PlayersLog(session, seat)
    recent = list(islice(players_log.records(), _ONCE_RECORDS))[::-1]
    told = [sentence for record in recent for sentence in players_log.write_up(record)]
    told += players_log.unfinished(session.shared.so_far())
    audience = players_log.audience
    rows = table_lines(session, audience)
    for who in in_sight(audience):
        if audience.knows(who):
            rows += [(), sheet_title(who, audience), *sheet_lines(who, audience, LINE_WIDTH)]
    return [*rows, (), *map(flat, told[-_ONCE_LINES:])] if told else rows
