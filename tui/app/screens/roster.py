"""The order as the GM sees it: sides, who serves whom, and everything to flag."""

from functools import cache, partial

from engine.play.character import Character
from tui.app.control.controller import FightController
from tui.app.widgets.order import Entry, Order
from tui.games.view import tokens
from tui.wording.language import _
from tui.wording.summaries import states
from tui.wording.text import Span, dim, fit, joined, line

# A shape as well as a colour, for terminals that have none.
_BADGES = (
    ("■", "good"),
    ("▲", "bad"),
    ("♣", "magic"),
    ("✚", "fursa"),
    ("♠", "seal"),
    ("✱", "dice"),
)


def order_of(controller: FightController) -> Order:
    scene, view = controller.scene, controller.view
    cast = [scene[key] for key in controller.listed]
    badges = _badges(cast)
    sides = {
        who.team: who.side or (_("the players") if who.sheet.player else _("the others"))
        for who in cast
    }
    title = _("Initiative") if scene.order else _("Characters")
    return Order(
        title=f"{title} · {_('Round {round}', round=scene.fight.round)}"
        if scene.fight.round
        else title,
        keys=controller.listed,
        entry=cache(lambda key: _entry(controller, scene[key], badges)),
        gauge_titles=view.gauge_titles,
        has_fursa=view.has_fursa(scene.campaign.rules),
        active=scene.fight.active,
        gone=[who.key for who in cast if who.gone or (who.status != "up" and not who.sheet.player)],
        legend=joined(
            (line(badge, dim(f" {sides[team]}")) for team, badge in badges.items()), "  "
        ),
    )


def _badges(cast: list[Character]) -> dict[str, Span]:
    """The players' side comes first. With one side only, there is nothing to tell apart."""
    friends = {who.team for who in cast if who.sheet.player}
    teams = sorted({who.team for who in cast}, key=lambda team: (team not in friends, team))
    badges = {team: Span(*_BADGES[n % len(_BADGES)]) for n, team in enumerate(teams)}
    return badges if len(teams) > 1 else {}


def _entry(controller: FightController, who: Character, badges: dict[str, Span]) -> Entry:
    style = "dim" if not who.can_act else "good" if who.sheet.player else ""
    initiative = str(who.state.slot.initiative) if who.state.slot else ""
    leader = controller.view.leader(who)
    return Entry(
        name=Span(who.name, f"{style} bold" if who.key == who.scene.fight.active else style),
        lead=line(
            fit(
                dim(initiative),
                max(2, len(initiative)) if controller.scene.order else 0,
                right=True,
            ),
            Span("✓" if who.key in controller.marked else " ", "key"),
            line(badges[who.team], " ") if badges else "",
        ),
        gauges=None if who.gone else partial(controller.view.gauges, who),
        tokens=tokens(who),
        flags=joined(states(who), dim(", ")),
        serves=line(dim(f"↳{leader.name}")) if leader else (),
    )
