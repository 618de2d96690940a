"""The fight screen's footer and its page of keys."""

from engine.messages import N_
from tui.app.control import use_skill
from tui.app.control.controller import FightController
from tui.app.control.keymap import Hint, key_table
from tui.app.control.shortcuts import shortcut_summaries
from tui.wording import help
from tui.wording.language import _
from tui.wording.text import Line, line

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
_TOKENS = N_(
    "● is a Fursa that is kept, and ○ one that is lost unless its holder's next action spends it."
)


def footer(controller: FightController) -> list[Hint]:
    keys, controls = controller.ui.keys.keys, controller.view.controls
    if controller.scene.fight.round:
        labels = {**_IN_A_FIGHT[0], **controls.in_a_fight, **_IN_A_FIGHT[1]}
    else:
        labels = {**_BETWEEN_FIGHTS[0], **controls.between_fights, **_BETWEEN_FIGHTS[1]}
    hints = [(keys[name], _(text)) for name, text in labels.items() if keys[name]]
    if keys["use"] and use_skill.users(controller):
        hints.insert(1, (keys["use"], _("skill")))
    return [("escape", _("unmark")), *hints] if controller.marked else hints


def page(controller: FightController) -> list[Line]:
    keys = controller.ui.keys.keys
    table = [("up", _("Select someone; so do 1 to 9")), ("pageup", _("Scroll the log"))]
    table += [
        (keys[name], _(text))
        for name, text in shortcut_summaries(controller).items()
        if keys.get(name)
    ]
    glyphs = f"{_(_TOKENS)} {_(controller.view.controls.legend)}"
    topics = ", ".join(help.topic_names(controller.session.campaign))
    rules = _("For the rules, type :help and one of: {names}.", names=topics)
    where = line(_("This campaign is in {file}", file=controller.session.file.resolve()))
    return [line(_(_WHO_ACTS)), (), line(glyphs), (), where, (), *key_table(table), (), line(rules)]
