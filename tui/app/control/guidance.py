"""Telling a GM who has read no manual what to press: advice, the footer and the page of keys."""

from itertools import chain, islice, zip_longest

from engine.messages import N_
from engine.model.events import Noted, first_of
from tui.app.control import likeliest
from tui.app.control.controller import FightController
from tui.app.control.keymap import Hint, key_name, key_table, translated
from tui.app.control.registry import FOR_RIVALS
from tui.app.control.shortcuts import shortcut_summaries
from tui.games import help, summaries
from tui.wording import log
from tui.wording.language import _
from tui.wording.sentences import fill
from tui.wording.text import Line, Span, bold, dim, fit, joined, line, styled, wrap_all

_MOST_IN_RECAP = 6
_NOTE_REACH = 200  # records searched for the GM's last note
_WHO_ACTS = N_(
    "Attacks and tests are made by whoever has the turn (▶). Other keys act on the selected one "
    "(›), or on those marked (✓)."
)
_SIX_KEYS = {
    "up": N_("Select someone"),
    "enter": N_("Open the menu of what can be done now. It shows every other key"),
    "space": N_("Finish an action with its defaults"),
    "escape": N_("Go back"),
    "n": N_("End this turn and start the next"),
    "u": N_("Take back the last command"),
}
_TWO_COLUMNS = 100  # columns
_MOVING = {
    "1-9": N_("Select that row"),
    "right": N_("Unfold the selected group, or fold it"),
    "pageup": N_("Scroll the log"),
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
    scene, campaign = controller.scene, controller.campaign
    if scene.fight.round:
        if not likeliest.is_over(controller):
            return []
        text = _("Only one side is left standing. Press {end} to end the fight.")
    elif scene.fight.tallies:
        text = _(
            "{oppose} plays an exchange, or brings in whom you select. {end} closes the scene."
        )
    elif likeliest.is_won(controller):
        offer = _("Enter offers to end the war.")
        return [styled(f"★ {summaries.last_side(scene)}. {offer}", "seal")]
    elif likeliest.has_just_ended(controller):
        text = _("Enter offers this fight's story, and {start} starts another.")
    elif scene.order or campaign.sheets:
        text = _("Press {start} to start a fight, or Enter for all that can be done.")
    else:
        text = _("Nobody is here yet. Press Enter to make characters, or to improvise.")
    return [_with_keys(controller, text)]


def welcome(controller: FightController) -> list[Line]:
    """What an empty log says."""
    if controller.session.journal.head:
        return []
    return [
        line(dim(_("Every roll will show here, die by die, and every step is saved as you play."))),
        _with_keys(controller, _("Enter opens the menu, and {undo} takes back anything.")),
    ]


def recap(controller: FightController) -> list[Line]:
    """Where things stood when the campaign was last closed."""
    session, scene = controller.session, controller.scene
    if not (last := next((each for each in session.history() if each.line), None)):
        return []
    cast = scene.combatants() or [who for who in scene.everyone() if who.sheet.player]
    hurt = [who for who in cast if who.health < 1 or who.status != "up"][:_MOST_IN_RECAP]
    wounds = [line(who.name, dim(f" ({controller.view.vitals(who)})")) for who in hurt]
    rows = [line(bold(_("Where you left off: ")), summaries.situation(scene))]
    if not session.step:
        rows.append(line(dim(_("Last: ")), log.headline(last, session.campaign)))
    events = (e for each in islice(session.history(), _NOTE_REACH) for e in reversed(each.events))
    note = first_of(Noted, events)
    if note and (session.step or note not in last.events):
        rows.append(styled(_("Note: {text}", text=note.text), "note"))
    return [*rows, line(dim(_("Hurt: ")), joined(wounds, ", "))] if wounds else rows


def footer(controller: FightController) -> list[Hint]:
    """The first few keep their places, so that the eye finds them."""
    names = ["attack", "next", "undo"] if controller.scene.fight.round else []
    if likeliest.has_other_fights(controller):
        names.append("fight")
    names += [name for name in likeliest.shortcuts(controller) if name != "auto"]
    if not controller.scene.fight.round:
        names.insert(2, "undo")
    hints = controller.ui.keys.hints(dict.fromkeys([*names, "palette", "quit"]))
    return [("escape", _("unmark")), *hints] if controller.marked else hints


def help_page(controller: FightController, room: int) -> list[Line]:
    """The six keys that are enough, and then every other by what it is for."""
    topics = ", ".join(help.topic_names(controller.campaign))
    rest = [
        line(f"{_(_TOKENS)} {_(controller.view.controls.legend)}"),
        (),
        _with_keys(controller, _(_OWN_DICE)),
        (),
        _with_keys(controller, _("For the rules, press {palette} and type one of: "))
        + line(topics),
        (),
        line(_("This campaign is in {file}", file=controller.session.file.resolve())),
    ]
    lead = [
        styled(_("Six keys are enough"), "title"),
        *key_table(translated(_SIX_KEYS)),
        (),
        line(_(_WHO_ACTS)),
    ]
    return [*wrap_all(lead, room, 2), (), *_key_groups(controller, room), *wrap_all(rest, room)]


def _key_groups(controller: FightController, room: int) -> list[Line]:
    """In two columns where there is room."""
    keys, summaries = controller.ui.keys.keys, shortcut_summaries(controller)
    has_rivals = controller.campaign.seats or likeliest.has_other_fights(controller)
    column = room // 2 if room >= _TWO_COLUMNS else room
    blocks = []
    for title, names in controller.ui.keys.groups.items():
        if title == FOR_RIVALS and not has_rivals:
            continue
        hints = translated(_MOVING) if "show" in names else []
        hints += [(keys[n], _(summaries[n])) for n in names if n in summaries and keys[n]]
        rows = [line(fit(Span(key_name(key), "key"), 5), " ", text) for key, text in hints]
        blocks.append([styled(_(title), "title"), *wrap_all(rows, column - 2, 6), ()])
    if column == room:
        return list(chain(*blocks))
    half = len(blocks) // 2
    pairs = zip_longest(chain(*blocks[:half]), chain(*blocks[half:]), fillvalue=())
    return [line(fit(left, column), right) for left, right in pairs]
