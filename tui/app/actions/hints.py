"""The fight screen's footer and its page of keys."""

from engine.messages import N_
from tui.app.actions import using
from tui.app.actions.desk import Desk
from tui.app.actions.keymap import Hint, key_table
from tui.app.actions.registry import summaries_of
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


def footer(desk: Desk) -> list[Hint]:
    keys, controls = desk.host.keys.keys, desk.view.controls
    if desk.scene.fight.round:
        labels = {**_IN_A_FIGHT[0], **controls.in_a_fight, **_IN_A_FIGHT[1]}
    else:
        labels = {**_BETWEEN_FIGHTS[0], **controls.between_fights, **_BETWEEN_FIGHTS[1]}
    hints = [(keys[name], _(text)) for name, text in labels.items() if keys[name]]
    if keys["use"] and using.users(desk):
        hints.insert(1, (keys["use"], _("skill")))
    return [("escape", _("unmark")), *hints] if desk.marked else hints


def page(desk: Desk) -> list[Line]:
    keys = desk.host.keys.keys
    table = [("up", _("Select someone; so do 1 to 9")), ("pageup", _("Scroll the log"))]
    table += [(keys[name], _(text)) for name, text in summaries_of(desk).items() if keys.get(name)]
    glyphs = f"{_(_TOKENS)} {_(desk.view.controls.legend)}"
    topics = ", ".join(help.topic_names(desk.session.campaign))
    rules = _("For the rules, type :help and one of: {names}.", names=topics)
    where = line(_("This campaign is in {file}", file=desk.session.file.resolve()))
    return [line(_(_WHO_ACTS)), (), line(glyphs), (), where, (), *key_table(table), (), line(rules)]
