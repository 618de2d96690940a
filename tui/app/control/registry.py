"""All that can be done at the fight screen: one table behind keys, menu, footer and help.

An entry named after a verb plays that verb, and takes its summary. Texts are untranslated.
"""

from enum import Enum, auto
from typing import NamedTuple

from engine.messages import N_
from tui.games.controls import Controls


class When(Enum):
    ALWAYS = auto()
    IN_A_FIGHT = auto()
    BETWEEN_FIGHTS = auto()
    ON_A_GROUPS_TURN = auto()
    IN_THE_ORDER = auto()  # the selected one is


class Shortcut(NamedTuple):
    key: str
    label: str = ""  # for the footer
    entry: str = ""  # for the menu: {actor} acts on {target}, and {who} is selected
    summary: str = ""
    also: str = ""  # other words by which the menu finds it, with commas
    when: When = When.ALWAYS
    interrupts: bool = False  # it leaves an action open, where no verb says so


FOR_RIVALS = N_("Seats, posts and several fights")
_FIGHT, _ORDER = When.IN_A_FIGHT, When.IN_THE_ORDER
_ACTING = N_("Acting")  # to which each game adds its own

# No default needs AltGr on an AZERTY keyboard, and arrows do whatever digits do.
# fmt: off
_GROUPS: dict[str, dict[str, Shortcut]] = {
    _ACTING: {
        "attack": Shortcut("a", N_("attack"), N_("{actor} attacks {target}")),
        "next": Shortcut("n", N_("next"), when=_FIGHT),
        "auto": Shortcut("G", N_("play the group"), N_("Play the whole turn of {group}"),
                         when=_FIGHT),
        "hold": Shortcut("", "", N_("Pass the turn of {group}"),
                         N_("Have the whole group hold back"), when=When.ON_A_GROUPS_TURN),
        "use": Shortcut("j", N_("skill"), N_("Use a skill")),
        "test": Shortcut("t", N_("test"), N_("{actor} makes a test")),
        "oppose": Shortcut("o", N_("oppose"), N_("{actor} opposes {target}")),
        "contest": Shortcut("", summary=N_("Begin a chase or a negotiation"),
                            also=N_("chase, negotiation, tally, haggle, pursuit, scene")),
        "attack_now": Shortcut("A", summary=N_("The selected one attacks out of turn")),
        "test_now": Shortcut("T", "", N_("{who} makes a test"),
                             N_("The selected one makes a test out of turn")),
        "oppose_now": Shortcut("O", N_("answer"), N_("{who} opposes {answered}"),
                               N_("The selected one opposes out of turn")),
    },
    N_("By hand"): {
        "damage": Shortcut("d", N_("damage"), N_("Deal damage to {chosen}")),
        "heal": Shortcut("h", N_("heal"), N_("Heal {chosen}"), also=N_("rest, sleep, recovery")),
        "condition": Shortcut("c", N_("condition"), N_("Give a condition to {chosen}")),
        "cure": Shortcut("C"),
        "award": Shortcut("", summary=N_("Give experience, money or another counter"),
                          also=N_("experience, XP, money, reward, loot, counter")),
        "set": Shortcut("=", also=N_("counter, side, edit")),
        "mark": Shortcut("m", summary=N_("Mark, to act on several at once")),
        "roll": Shortcut("x", N_("dice")),
        "note": Shortcut("N"),
        "remind": Shortcut("!", when=_FIGHT),
    },
    N_("The order"): {
        "start": Shortcut("s", N_("start"), when=When.BETWEEN_FIGHTS),
        "end": Shortcut("f", N_("end")),
        "add": Shortcut("+", N_("add")),
        "reinforce": Shortcut("W", summary=N_("Add reinforcements, for a later round")),
        "remove": Shortcut("-"),
        "init": Shortcut("i", when=_ORDER),
        "delay": Shortcut("w", when=_FIGHT),
        "move_up": Shortcut("<", summary=N_("Move up the order"), when=_ORDER),
        "move_down": Shortcut(">", summary=N_("Move down the order"), when=_ORDER),
        "turn": Shortcut("", when=_FIGHT),
        "keep": Shortcut("K"),
    },
    N_("Looking, and mending"): {
        "show": Shortcut("v", summary=N_("Show the selected sheet in full")),
        "odds_table": Shortcut("%", summary=N_("Fold the table of odds, or unfold it"),
                               interrupts=True),
        "dice": Shortcut("D", N_("dice"),
                         summary=N_("Unfold the dice of a group's turn in the log, or fold them")),
        "undo": Shortcut("u", N_("undo")),
        "redo": Shortcut("U"),
        "put_back": Shortcut("", summary=N_("Put back the lost moves, or leave them aside")),
        "log": Shortcut("L", summary=N_(
            "Browse the log, correct a past command, or undo back to one")),
        "search": Shortcut("/", summary=N_("Search the log")),
    },
    N_("The players"): {
        "hide": Shortcut("H", summary=N_("Hide from the players, or reveal")),
        "unmask": Shortcut("M", also=N_("unmask, alias")),
        "copy": Shortcut("y", summary=N_("Copy the last exchange to the clipboard"),
                         interrupts=True),
        "watch": Shortcut("", summary=N_("Show the fight to the players, on a second screen"),
                          also=N_("watch, players' screen, spectator")),
        "write_up": Shortcut("", summary=N_("Tell this evening's story, to copy"),
                             also=N_("story, recap, write-up, whole war, publish")),
        "recap": Shortcut("", summary=N_("Tell the story of the last fight, to copy")),
    },
    N_("The app"): {
        "new_sheet": Shortcut("", summary=N_("Make a character"), also=N_("hero, new, sheet")),
        "prepare": Shortcut("b", N_("prepare"),
                            summary=N_("Prepare characters, encounters and house rules"),
                            also=N_("rehearse, simulate, survive")),
        "edit_sheet": Shortcut("e", "", N_("Edit {who}'s sheet"), N_("Edit the selected sheet")),
        "editor": Shortcut("E", summary=N_("Open the campaign file in your editor"),
                           interrupts=True),
        "command": Shortcut(":", summary=N_("Type a command"), interrupts=True),
        "palette": Shortcut("p", N_("find"), summary=N_("Find any command")),
        "preferences": Shortcut(",", summary=N_("Language, theme and keys")),
        "campaigns": Shortcut("Q", summary=N_("Open another campaign")),
        "quit": Shortcut("q", N_("quit"), summary=N_("Quit; everything is already saved")),
    },
    FOR_RIVALS: {
        "tell": Shortcut("I", N_("write"), also=N_("narrate, story")),
        "post": Shortcut("Y", N_("post")),
        "fight": Shortcut("V", N_("all fights")),
        "day": Shortcut(""),
        "ally": Shortcut(""),
        "betray": Shortcut(""),
        "finale": Shortcut("", also=N_("winner, victory, closing account")),
    },
}
# fmt: on


def groups(controls: Controls) -> dict[str, dict[str, Shortcut]]:
    """The table's shortcuts and one game's, by the title of their group."""
    labels = {**controls.in_a_fight, **controls.between_fights}
    own = {verb: Shortcut(key, labels.get(verb, "")) for verb, key in controls.keys.items()}
    return _GROUPS | {_ACTING: _GROUPS[_ACTING] | own}
