"""One registry of actions behind the keys, the footer, the palette and the help."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import methodcaller
from typing import Any, NamedTuple

from campaigns.saves.records import Record
from campaigns.session import UnderWay
from engine.commands.grammar import quoted
from engine.messages import N_, Refusal
from engine.play.steps import Action
from tui.app.actions import anyverb, composing, using
from tui.app.actions.acting import act
from tui.app.actions.adding import AddPrompt
from tui.app.actions.desk import Desk
from tui.app.actions.host import Place
from tui.app.actions.keymap import DEFAULT_KEYS, key_name
from tui.app.actions.questions import Item
from tui.wording import chronicle, help, summaries
from tui.wording.language import _
from tui.wording.spoken import spoken

Run = Callable[[Desk], object]


class Extra(NamedTuple):
    """An action of the app's own, which is not a verb of the command language."""

    summary: str
    run: Run


def _out_of_turn(name: str) -> Run:
    def run(desk: Desk) -> None:
        if verb := desk.session.campaign.ruleset.verbs.find(name):
            act(desk, verb, out_of_turn=True)

    return run


def _mark(desk: Desk) -> None:
    desk.marked ^= {desk.selected.key}
    for _each in desk.listed:  # on to the next who is still up
        desk.move_selection("down")
        if desk.selected.status == "up":
            break


def _end(desk: Desk) -> None:
    desk.advance(Action("end"))
    desk.host.tell(_("Wounds carry over. If you did not mean to end, press u."), "dim")


def _hide(desk: Desk) -> None:
    people = desk.chosen()
    desk.advance(Action(f"{'reveal' if people[0].hidden else 'hide'} {composing.listed(people)}"))


def _toggle(desk: Desk, *verbs: str) -> None:
    """Whichever is possible. The key works on his partner too, who may be giving the order."""
    lines = [f"{verb} {quoted(who.name)}" for who in composing.pair(desk) for verb in verbs]
    desk.advance(Action(next(filter(desk.preview, lines), lines[0])))


def _show(desk: Desk) -> None:
    who = desk.selected
    desk.host.read(summaries.sheet_title(who), partial(summaries.sheet_lines, who))


def copy_records(
    desk: Desk, records: Sequence[Record[Any]], under_way: UnderWay | None = None
) -> None:
    from tui.wording.publish import publish

    preferences = desk.host.config.preferences
    for_players = preferences.copy_for == "players"
    if not (
        told := list(chronicle.told(desk.session, records, "" if for_players else None, under_way))
    ):
        raise Refusal("There is nothing to copy that the players may see.")
    done = (
        _("Copied as {format}, as the players may see it.", format=preferences.copy_format)
        if for_players
        else _("Copied as {format}, secrets included.", format=preferences.copy_format)
    )
    desk.host.copy(publish(preferences.copy_format, "", told), done)


def _copy(desk: Desk) -> None:
    under_way = desk.session.peek()
    copy_records(desk, [] if under_way else chronicle.last_exchange(desk.session), under_way)


def _edit_sheet(desk: Desk) -> None:
    if desk.selected.key not in desk.session.campaign.sheets:
        raise Refusal(
            "{name} has no sheet in the file: `keep` writes one, `set` changes a number.",
            name=desk.selected.name,
        )
    desk.host.visit("edit_sheet")


def _visit(place: Place) -> Run:
    return lambda desk: desk.host.visit(place)


_EXTRAS = {
    "attack_now": Extra(N_("The selected one attacks out of turn"), _out_of_turn("attack")),
    "test_now": Extra(N_("The selected one makes a test out of turn"), _out_of_turn("test")),
    "oppose_now": Extra(N_("The selected one opposes out of turn"), _out_of_turn("oppose")),
    "move_up": Extra(N_("Move up the order"), lambda desk: composing.shift(desk, -1)),
    "move_down": Extra(N_("Move down the order"), lambda desk: composing.shift(desk, 1)),
    "mark": Extra(N_("Mark, to act on several at once"), _mark),
    "log": Extra(N_("Browse the log, correct a past command, or undo back to one"), _visit("log")),
    "search": Extra(N_("Search the log"), _visit("search")),
    "copy": Extra(N_("Copy the last exchange to the clipboard"), _copy),
    "prepare": Extra(N_("Prepare characters, encounters and house rules"), _visit("prepare")),
    "edit_sheet": Extra(N_("Edit the selected sheet"), _edit_sheet),
    "editor": Extra(
        N_("Open the campaign file in your editor"), lambda desk: desk.host.edit(desk.session.file)
    ),
    "command": Extra(N_("Type a command"), lambda desk: desk.host.type_command()),
    "palette": Extra(N_("Find any command"), _visit("palette")),
    "preferences": Extra(N_("Language, theme and keys"), _visit("preferences")),
    "campaigns": Extra(N_("Open another campaign"), _visit("campaigns")),
    "quit": Extra(N_("Quit; everything is already saved"), lambda desk: desk.host.leave()),
}

# Verbs with a quicker way in than `anyverb.compose` gives.
_SHORTCUTS: dict[str, Run] = {
    **{
        verb: methodcaller("obey", verb)
        for verb in ("undo", "redo", "help", "forget", "history", "post")
    },
    "show": _show,
    "use": using.use,
    "strike": _visit("log"),
    "amend": _visit("log"),
    "odds": lambda desk: desk.host.type_command("odds "),
    "add": lambda desk: desk.host.ask(AddPrompt(desk)),
    "start": composing.start,
    "end": _end,
    "damage": composing.damage,
    "heal": composing.heal,
    "init": composing.initiative,
    "condition": composing.condition,
    "cure": composing.cure,
    "set": composing.set_value,
    "note": lambda desk: composing.ask_text(desk, "note", _("Note:")),
    "roll": lambda desk: composing.ask_text(desk, "roll", _("Roll:"), "2d6+3, d%, 4d6kh3, 1d10!"),
    "hide": _hide,
}
_HIDE = N_("Hide from the players, or reveal")


def summaries_of(desk: Desk) -> dict[str, str]:
    """Every action that this game has, in the order of the default keys. Untranslated."""
    verbs = {verb.name: verb.summary for verb in desk.session.campaign.ruleset.verbs}
    known = verbs | {name: extra.summary for name, extra in _EXTRAS.items()} | {"hide": _HIDE}
    known |= {name: both for name, (_opposite, both) in desk.view.controls.toggles.items()}
    if not any(s.is_an_action or s.text for s in desk.session.campaign.skills):
        del known["use"]
    if not any(who.alias for who in desk.scene.everyone()):
        del known["unmask"]
    known = {
        name: text for name, text in known.items() if desk.view.needs(desk.session.campaign, name)
    }
    return {name: known[name] for name in (*DEFAULT_KEYS, *verbs) if name in known}


def perform(desk: Desk, name: str) -> None:
    if name in _EXTRAS:
        _EXTRAS[name].run(desk)
    elif verb := desk.session.campaign.ruleset.verbs.find(name):
        if name in _SHORTCUTS:
            _SHORTCUTS[name](desk)
        elif toggle := desk.view.controls.toggles.get(name):
            _toggle(desk, name, toggle[0])
        else:
            anyverb.compose(desk, verb)


def palette_items(desk: Desk) -> list[Item]:
    """Each value is the name of an action, or a command."""
    campaign, keys = desk.session.campaign, desk.host.keys.keys
    items = []
    for name, summary in summaries_of(desk).items():
        verb = campaign.ruleset.verbs.find(name) if name not in _EXTRAS else None
        label = spoken(verb.name, verb.french) if verb else ""
        also = f"{name}, {verb.french}" if verb else name
        items.append(Item(name, _(summary), label, key_name(keys.get(name, "")), also))
    topics = help.topic_names(campaign)
    return items + [Item(f"help {topic}", _("Help: {topic}", topic=topic)) for topic in topics]
