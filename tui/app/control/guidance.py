"""Telling a GM who has read no manual where things stand and what to press next."""

from tui.app.control.controller import FightController
from tui.app.control.keymap import key_name
from tui.games.view import health_word
from tui.wording import log, summaries
from tui.wording.language import _
from tui.wording.sentences import fill
from tui.wording.text import Line, Span, bold, dim, joined, line

_MOST_IN_RECAP = 6


def _with_keys(controller: FightController, template: str) -> Line:
    """`{start}` in the template becomes the key for that action."""
    keys = {
        action: Span(key_name(key) or f":{action}", "key")
        for action, key in controller.ui.keys.keys.items()
    }
    return fill(template, **keys)


def next_move(controller: FightController) -> list[Line]:
    scene, campaign = controller.scene, controller.session.campaign
    if scene.fight.round:
        if not _is_over(controller):
            return []
        text = _("Only one side is left standing. Press {end} to end the fight.")
    elif scene.order:
        text = _("Press {start} to start the fight, or {add} to add someone else.")
    elif campaign.encounters:
        text = _("Press {start} to start an encounter, or {add} to gather a fight by hand.")
    elif campaign.sheets:
        text = _("Press {add} to add combatants, or {prepare} to prepare an encounter.")
    else:
        text = _("Nobody is here yet. Press {prepare} to make characters, or {add} to improvise.")
    return [_with_keys(controller, text)]


def _is_over(controller: FightController) -> bool:
    teams, fallen = set(), False
    for key in controller.scene.order:
        who = controller.scene[key]
        if who.status == "up":
            teams.add(who.team)
        fallen |= who.status != "up"
        if len(teams) > 1:
            return False
    return fallen


def welcome(controller: FightController) -> list[Line]:
    """What an empty log says."""
    if controller.session.journal.head:
        return []
    return [
        line(dim(_("Every roll will show here, die by die, and every step is saved as you play."))),
        _with_keys(controller, _("{undo} takes back anything, and {palette} finds any command.")),
    ]


def recap(controller: FightController) -> list[Line]:
    """Where things stood when the campaign was last closed."""
    session, scene = controller.session, controller.scene
    if not (last := next(session.journal.history(), None)):
        return []
    cast = scene.combatants() or [who for who in scene.everyone() if who.sheet.player]
    hurt = [who for who in cast if who.health < 1 or who.status != "up"][:_MOST_IN_RECAP]
    wounds = [line(who.name, dim(f" ({health_word(who)})")) for who in hurt]
    rows = [line(bold(_("Where you left off: ")), summaries.situation(scene))]
    if not session.step:
        rows.append(line(dim(_("Last: ")), log.headline(last, session.campaign)))
    return [*rows, line(dim(_("Hurt: ")), joined(wounds, ", "))] if wounds else rows
