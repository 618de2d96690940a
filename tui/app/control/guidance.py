"""Telling a GM who has read no manual what to press: advice, the footer and the page of keys."""

from engine.messages import N_
from engine.model.state import MAIN
from tui.app.control import use_skill
from tui.app.control.controller import FightController
from tui.app.control.keymap import Hint, key_name, key_table
from tui.app.control.shortcuts import shortcut_summaries
from tui.games.view import health_word
from tui.wording import help, log, summaries
from tui.wording.language import _
from tui.wording.sentences import fill
from tui.wording.text import Line, Span, bold, dim, joined, line

_MOST_IN_RECAP = 6
# In order of need, since a narrow footer holds only the first few. A game's own go in between.
_IN_A_FIGHT = (
    {
        "attack": N_("attack"),
        "next": N_("next"),
        "damage": N_("damage"),
        "undo": N_("undo"),
        "command": N_("command"),
        "palette": N_("find"),
    },
    {
        "add": N_("add"),
        "heal": N_("heal"),
        "condition": N_("condition"),
        "test": N_("test"),
        "end": N_("end"),
        "quit": N_("quit"),
    },
)
_BETWEEN_FIGHTS = (
    {
        "start": N_("start"),
        "add": N_("add"),
        "prepare": N_("prepare"),
        "palette": N_("find"),
        "quit": N_("quit"),
    },
    {
        "oppose": N_("oppose"),
        "test": N_("test"),
        "heal": N_("heal"),
        "undo": N_("undo"),
        "command": N_("command"),
    },
)
_WHO_ACTS = N_(
    "Attacks and tests are made by whoever has the turn (▶). Other keys act on the selected one "
    "(›), or on those marked (✓)."
)
_OWN_DICE = N_(
    "If your players roll their own dice, say so at the top of the house rules ({prepare}, then ←)."
)
_TOKENS = N_(
    "● is a Fursa that is kept, and ○ one that is lost unless its holder's next action spends it."
)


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
    teams, fallen = {who.team for who in controller.scene.reinforcements()}, False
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
    if not (last := next(session.history(), None)):
        return []
    cast = scene.combatants() or [who for who in scene.everyone() if who.sheet.player]
    hurt = [who for who in cast if who.health < 1 or who.status != "up"][:_MOST_IN_RECAP]
    wounds = [line(who.name, dim(f" ({health_word(who)})")) for who in hurt]
    rows = [line(bold(_("Where you left off: ")), summaries.situation(scene))]
    if not session.step:
        rows.append(line(dim(_("Last: ")), log.headline(last, session.campaign)))
    return [*rows, line(dim(_("Hurt: ")), joined(wounds, ", "))] if wounds else rows


def footer(controller: FightController) -> list[Hint]:
    keys, controls = controller.ui.keys.keys, controller.view.controls
    if controller.scene.fight.round:
        labels = {**_IN_A_FIGHT[0], **controls.in_a_fight, **_IN_A_FIGHT[1]}
    else:
        labels = {**_BETWEEN_FIGHTS[0], **controls.between_fights, **_BETWEEN_FIGHTS[1]}
    hints = [(keys[name], _(text)) for name, text in labels.items() if keys[name]]
    if keys["fight"] and (
        controller.session.fight != MAIN
        or any(each.order for each in controller.session.state.others.values())
    ):
        hints.insert(2, (keys["fight"], _("all fights")))
    if keys["use"] and use_skill.users(controller):
        hints.insert(1, (keys["use"], _("skill")))
    return [("escape", _("unmark")), *hints] if controller.marked else hints


def help_page(controller: FightController) -> list[Line]:
    keys = controller.ui.keys.keys
    table = [("up", _("Select someone; so do 1 to 9")), ("pageup", _("Scroll the log"))]
    table.insert(1, ("right", _("Unfold the selected group, or fold it")))
    table += [
        (keys[name], _(text))
        for name, text in shortcut_summaries(controller).items()
        if keys.get(name)
    ]
    glyphs = f"{_(_TOKENS)} {_(controller.view.controls.legend)}"
    topics = ", ".join(help.topic_names(controller.session.campaign))
    rules = _("For the rules, type :help and one of: {names}.", names=topics)
    own_dice = _with_keys(controller, _(_OWN_DICE))
    where = line(_("This campaign is in {file}", file=controller.session.file.resolve()))
    return [
        line(_(_WHO_ACTS)),
        (),
        line(glyphs),
        (),
        own_dice,
        (),
        where,
        (),
        *key_table(table),
        (),
        line(rules),
    ]
