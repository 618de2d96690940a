"""Telling a GM who has read no manual what to press: advice, the footer and the page of keys."""

from itertools import chain, zip_longest

from engine.messages import N_
from engine.model.state import MAIN
from tui.app.control.controller import FightController
from tui.app.control.keymap import Hint, key_name
from tui.app.control.prompts import use_skill
from tui.app.control.shortcuts import shortcut_summaries
from tui.games.view import health_word
from tui.wording import help, log, summaries
from tui.wording.language import _
from tui.wording.sentences import fill
from tui.wording.text import Line, Span, bold, dim, fit, joined, line, wrap_all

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
_NOW_IN_A_FIGHT = (
    N_(
        "Press {attack} to attack, then Space to take every default, then {next} for the next turn."
    ),
    N_("To deal 4 damage by hand, select someone with ↑↓, press {damage}, type 4 and press Enter."),
    N_("{undo} takes back a slip, and {log} mends an older one."),
)
_NOW_BETWEEN_FIGHTS = (
    N_("Press {start} to start a prepared encounter, or {prepare} to prepare one."),
    N_("To improvise, press {add}, type Guard 3, Enter, then a score such as 12, and Enter."),
)
_TWO_COLUMNS = 100  # columns
_MOVING = {
    "up": N_("Select someone; so do 1 to 9"),
    "right": N_("Unfold the selected group, or fold it"),
    "pageup": N_("Scroll the log"),
}
# A game's own verbs follow the first group's.
_KEY_GROUPS = {
    N_("Acting"): "attack next auto use test oppose attack_now test_now oppose_now",
    N_("By hand"): "damage heal condition cure set roll note remind day",
    N_("The order"): "start end add reinforce remove init delay move_up move_down turn keep",
    N_("Looking, and mending"): "mark show odds_table dice undo redo log search",
    N_("The players"): "hide unmask tell copy post write_up fight ally betray",
    N_("The app"): "prepare edit_sheet editor command palette preferences campaigns quit",
}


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


def help_page(controller: FightController, room: int) -> list[Line]:
    """What can be done now, with an example, and then every key by what it is for."""
    campaign = controller.session.campaign
    now = _NOW_IN_A_FIGHT if controller.scene.fight.round else _NOW_BETWEEN_FIGHTS
    topics = ", ".join(help.topic_names(campaign))
    rest = [
        line(f"{_(_TOKENS)} {_(controller.view.controls.legend)}"),
        (),
        _with_keys(controller, _(_OWN_DICE)),
        (),
        line(_("For the rules, type :help and one of: {names}.", names=topics)),
        (),
        line(_("This campaign is in {file}", file=controller.session.file.resolve())),
    ]
    lead = [_with_keys(controller, _(text)) for text in (*now, _WHO_ACTS)]
    return [*wrap_all(lead, room, 2), (), *_key_groups(controller, room), *wrap_all(rest, room)]


def _key_groups(controller: FightController, room: int) -> list[Line]:
    """In two columns where there is room."""
    keys, summaries = controller.ui.keys.keys, shortcut_summaries(controller)
    groups = {title: names.split() for title, names in _KEY_GROUPS.items()}
    listed = set(chain(*groups.values()))
    column = room // 2 if room >= _TWO_COLUMNS else room
    blocks = []
    for title, names in groups.items():
        own = [name for name in summaries if name not in listed] * ("attack" in names)
        hints = [(key, _(text)) for key, text in _MOVING.items() if "mark" in names]
        hints += [
            (keys[n], _(summaries[n])) for n in (*names, *own) if n in summaries and keys.get(n)
        ]
        rows = [line(fit(Span(key_name(key), "key"), 5), " ", text) for key, text in hints]
        blocks.append([line(Span(_(title), "title")), *wrap_all(rows, column - 2, 6), ()])
    if column == room:
        return list(chain(*blocks))
    half = len(blocks) // 2
    pairs = zip_longest(chain(*blocks[:half]), chain(*blocks[half:]), fillvalue=())
    return [line(fit(left, column), right) for left, right in pairs]
