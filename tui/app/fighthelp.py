"""The fight screen's footer and help page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.messages import N_
from tui.app.actions import summaries_of
from tui.app.layer import Hint
from tui.app.reader import key_table
from tui.wording import help
from tui.wording.language import _
from tui.wording.text import Line, line

if TYPE_CHECKING:
    from tui.app.fight import Fight

# In order of need, since a narrow footer holds only the first few.
_IN_A_FIGHT = {
    "attack": N_("attack"),
    "next": N_("next"),
    "damage": N_("damage"),
    "undo": N_("undo"),
    "command": N_("command"),
    "palette": N_("find"),
    "dephase": N_("dephase"),
    "add": N_("add"),
    "heal": N_("heal"),
    "condition": N_("condition"),
    "test": N_("test"),
    "end": N_("end"),
    "quit": N_("quit"),
}
_BETWEEN_FIGHTS = {
    "start": N_("start"),
    "add": N_("add"),
    "prepare": N_("prepare"),
    "palette": N_("find"),
    "quit": N_("quit"),
    "recover": N_("rest"),
    "oppose": N_("oppose"),
    "test": N_("test"),
    "heal": N_("heal"),
    "undo": N_("undo"),
    "command": N_("command"),
}
_WHO_ACTS = N_(
    "Attacks and tests are made by whoever has the turn (▶). Other keys act on the selected one "
    "(›), or on those marked (✓)."
)
_TOKENS = N_(
    "● is a Fursa that is kept, and ○ one that is lost unless its holder's next action spends it."
)


def footer(fight: Fight) -> list[Hint]:
    keys, known = fight.shell.keymap.keys, summaries_of(fight)
    labels = _IN_A_FIGHT if fight.scene.fight.round else _BETWEEN_FIGHTS
    hints = [(keys[name], _(text)) for name, text in labels.items() if keys[name] and name in known]
    return [("escape", _("unmark")), *hints] if fight.marked else hints


def page(fight: Fight) -> list[Line]:
    keys = fight.shell.keymap.keys
    table = [("up", _("Select someone; so do 1 to 9")), ("pageup", _("Scroll the log"))]
    table += [(keys[name], _(text)) for name, text in summaries_of(fight).items() if keys.get(name)]
    topics = ", ".join(help.topic_names(fight.session.campaign))
    rules = _("For the rules, type :help and one of: {names}.", names=topics)
    return [line(_(_WHO_ACTS)), (), *key_table(table), (), line(_(_TOKENS)), (), line(rules)]
