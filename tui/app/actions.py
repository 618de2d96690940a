"""One registry of actions behind the keys, the footer, the palette and the help."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import islice
from operator import methodcaller
from typing import TYPE_CHECKING, NamedTuple

from engine.commands.grammar import quoted
from engine.messages import N_, Refusal
from engine.model.events import Acted, Rolled
from engine.play.steps import Action
from tui.app import anyverb, composing, outside
from tui.app.acting import act
from tui.app.adding import AddPrompt
from tui.app.commandline import CommandLine
from tui.app.keymap import DEFAULT_KEYS, key_name
from tui.app.questions import Item, Pick
from tui.app.reader import Reader
from tui.wording import chronicle, help, summaries
from tui.wording.language import _
from tui.wording.spoken import spoken

if TYPE_CHECKING:
    from tui.app.fight import Fight

Run = Callable[["Fight"], object]


class Extra(NamedTuple):
    """An action of the app's own, which is not a verb of the command language."""

    summary: str
    run: Run


def open_command_line(fight: Fight, text: str = "") -> None:
    fight.shell.push(CommandLine(fight, text))


def _out_of_turn(name: str) -> Run:
    def run(fight: Fight) -> None:
        if verb := fight.session.campaign.ruleset.verbs.find(name):
            act(fight, verb, out_of_turn=True)

    return run


def _mark(fight: Fight) -> None:
    fight.marked ^= {fight.selected.key}
    fight.move_selection("down")


def _end(fight: Fight) -> None:
    fight.advance(Action("end"))
    fight.shell.tell(_("Wounds carry over. If you did not mean to end, press u."), "dim")


def _hide(fight: Fight) -> None:
    people = fight.chosen()
    fight.advance(Action(f"{'reveal' if people[0].hidden else 'hide'} {composing.listed(people)}"))


def _dephase(fight: Fight) -> None:
    """It is the Master's order, so the key works on him too."""
    names = [quoted(who.name) for who in composing.pair(fight)]
    lines = [f"{verb} {name}" for name in names for verb in ("dephase", "rephase")]
    fight.advance(Action(next(filter(fight.could, lines), lines[0])))


def _show(fight: Fight) -> None:
    title, sheet = (
        summaries.sheet_title(fight.selected),
        partial(summaries.sheet_lines, fight.selected),
    )
    fight.shell.push(Reader(fight.shell, title, sheet))


def _copy(fight: Fight) -> None:
    """The last exchange, if there was one lately, or else the last command."""
    recent = list(islice(fight.session.journal.history(), 10))
    exchanges = [
        record
        for record in recent
        if chronicle.has(record, Rolled) and chronicle.has(record, Acted)
    ]
    outside.copy(fight.shell, fight.session, (exchanges or recent)[:1])


def _quit(fight: Fight) -> None:
    fight.shell.terminal.leave()


def _browse(fight: Fight, searching: bool = False) -> None:
    from tui.app.logbook import Logbook

    fight.shell.push(book := Logbook(fight))
    if searching:
        book.press("/")


def _prepare(fight: Fight) -> None:
    from tui.app.book import Book

    fight.shell.push(Book(fight))


def _edit_sheet(fight: Fight) -> None:
    from tui.app.forms import CharacterForm

    if fight.selected.key not in fight.session.campaign.sheets:
        raise Refusal(
            "{name} has no sheet in the file: `keep` writes one, `set` changes a number.",
            name=fight.selected.name,
        )
    fight.shell.push(CharacterForm.of(fight, fight.selected.name))


def _preferences(fight: Fight) -> None:
    from tui.app.preferences import PreferencesPage

    fight.shell.push(PreferencesPage(fight.shell, summaries_of(fight)))


def _campaigns(fight: Fight) -> None:
    from tui.app.home import Home

    fight.shell.stack[:] = [Home(fight.shell)]


def _palette(fight: Fight) -> None:
    campaign, keys = fight.session.campaign, fight.shell.keymap.keys
    items = []
    for name, summary in summaries_of(fight).items():
        verb = campaign.ruleset.verbs.find(name) if name not in _EXTRAS else None
        label = spoken(verb.name, verb.french) if verb else ""
        also = f"{name}, {verb.french}" if verb else name
        items.append(Item(name, _(summary), label, key_name(keys.get(name, "")), also))
    items += [
        Item(f"help {topic}", _("Help: {topic}", topic=topic))
        for topic in help.topic_names(campaign)
    ]

    def chosen(name: str) -> None:
        fight.shell.attempt(lambda: fight.obey(name) if " " in name else perform(fight, name))

    fight.shell.push(Pick(fight.shell, _("Find a command:"), items, chosen))


_EXTRAS = {
    "attack_now": Extra(N_("The selected one attacks out of turn"), _out_of_turn("attack")),
    "test_now": Extra(N_("The selected one makes a test out of turn"), _out_of_turn("test")),
    "oppose_now": Extra(N_("The selected one opposes out of turn"), _out_of_turn("oppose")),
    "move_up": Extra(N_("Move up the order"), lambda fight: composing.shift(fight, -1)),
    "move_down": Extra(N_("Move down the order"), lambda fight: composing.shift(fight, 1)),
    "mark": Extra(N_("Mark, to act on several at once"), _mark),
    "log": Extra(N_("Browse the log, or undo back to a line"), _browse),
    "search": Extra(N_("Search the log"), lambda fight: _browse(fight, searching=True)),
    "copy": Extra(N_("Copy the last exchange to the clipboard"), _copy),
    "prepare": Extra(N_("Prepare characters, encounters and house rules"), _prepare),
    "edit_sheet": Extra(N_("Edit the selected sheet"), _edit_sheet),
    "editor": Extra(N_("Open the campaign file in your editor"), outside.edit),
    "command": Extra(N_("Type a command"), open_command_line),
    "palette": Extra(N_("Find any command"), _palette),
    "preferences": Extra(N_("Language, theme and keys"), _preferences),
    "campaigns": Extra(N_("Open another campaign"), _campaigns),
    "quit": Extra(N_("Quit; everything is already saved"), _quit),
}

# Verbs with a quicker way in than `anyverb.compose` gives.
_SHORTCUTS: dict[str, Run] = {
    **{verb: methodcaller("obey", verb) for verb in ("undo", "redo", "help", "forget")},
    "show": _show,
    "odds": lambda fight: open_command_line(fight, "odds "),
    "add": lambda fight: fight.shell.push(AddPrompt(fight)),
    "start": composing.start,
    "end": _end,
    "damage": composing.damage,
    "heal": composing.heal,
    "init": composing.initiative,
    "condition": composing.condition,
    "cure": composing.cure,
    "set": composing.set_value,
    "note": lambda fight: composing.ask_text(fight, "note", _("Note:")),
    "roll": lambda fight: composing.ask_text(fight, "roll", _("Roll:"), "2d6+3, d%, 4d6kh3, 1d10!"),
    "hide": _hide,
    "dephase": _dephase,
}
_TWO_WAYS = {"hide": N_("Hide from the players, or reveal"), "dephase": N_("Dephase, or come back")}


def summaries_of(fight: Fight) -> dict[str, str]:
    """Every action that this game has, in the order of the default keys. Untranslated."""
    verbs = {verb.name: verb.summary for verb in fight.session.campaign.ruleset.verbs}
    known = verbs | {name: extra.summary for name, extra in _EXTRAS.items()}
    known |= {name: summary for name, summary in _TWO_WAYS.items() if name in known}
    return {name: known[name] for name in (*DEFAULT_KEYS, *verbs) if name in known}


def perform(fight: Fight, name: str) -> None:
    if name in _EXTRAS:
        _EXTRAS[name].run(fight)
    elif verb := fight.session.campaign.ruleset.verbs.find(name):
        if name in _SHORTCUTS:
            _SHORTCUTS[name](fight)
        else:
            anyverb.compose(fight, verb)
