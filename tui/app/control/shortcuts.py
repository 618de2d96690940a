"""One registry of actions behind the keys, the footer, the palette and the help."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import methodcaller
from typing import NamedTuple

from campaigns.saves.records import Record
from campaigns.shared_action import ActionSoFar
from engine.commands import quoted
from engine.messages import N_, Refusal
from engine.play.steps import Action
from tui.app.control import composing, use_skill, verb_prompt
from tui.app.control.add_prompt import AddQuestion
from tui.app.control.begin_action import act
from tui.app.control.controller import FightController
from tui.app.control.keymap import DEFAULT_KEYS, key_name
from tui.app.control.questions import Item
from tui.app.control.ui import Place
from tui.wording import help, log, summaries
from tui.wording.language import _
from tui.wording.translating import localized

Run = Callable[[FightController], object]


class Extra(NamedTuple):
    """An action of the app's own, which is not a verb of the command language."""

    summary: str
    run: Run


def _out_of_turn(name: str) -> Run:
    def run(controller: FightController) -> None:
        if verb := controller.session.campaign.ruleset.verbs.find(name):
            act(controller, verb, out_of_turn=True)

    return run


def _mark(controller: FightController) -> None:
    controller.marked ^= {controller.selected.key}
    for _each in controller.listed:  # on to the next who is still up
        controller.move_selection("down")
        if controller.selected.status == "up":
            break


def _end(controller: FightController) -> None:
    controller.advance(Action("end"))
    controller.ui.show_notice(_("Wounds carry over. If you did not mean to end, press u."), "dim")


def _hide(controller: FightController) -> None:
    people = controller.chosen()
    controller.advance(
        Action(f"{'reveal' if people[0].hidden else 'hide'} {composing.listed(people)}")
    )


def _toggle(controller: FightController, *verbs: str) -> None:
    """Whichever is possible. The key works on his partner too, who may be giving the order."""
    lines = [f"{verb} {quoted(who.name)}" for who in composing.pair(controller) for verb in verbs]
    controller.advance(Action(next(filter(controller.preview, lines), lines[0])))


def _show(controller: FightController) -> None:
    who = controller.selected
    controller.ui.show_text(summaries.sheet_title(who), partial(summaries.sheet_lines, who))


def copy_records(
    controller: FightController, records: Sequence[Record], so_far: ActionSoFar | None = None
) -> None:
    from tui.wording.exports import export

    preferences = controller.ui.config.preferences
    for_players = preferences.copy_for == "players"
    if not (
        told := list(log.told(controller.session, records, "" if for_players else None, so_far))
    ):
        raise Refusal("There is nothing to copy that the players may see.")
    done = (
        _("Copied as {format}, as the players may see it.", format=preferences.copy_format)
        if for_players
        else _("Copied as {format}, secrets included.", format=preferences.copy_format)
    )
    controller.ui.copy(export(preferences.copy_format, "", told), done)


def _copy(controller: FightController) -> None:
    so_far = controller.session.shared.so_far()
    copy_records(controller, [] if so_far else log.last_exchange(controller.session), so_far)


def _edit_sheet(controller: FightController) -> None:
    if controller.selected.key not in controller.session.campaign.sheets:
        raise Refusal(
            "{name} has no sheet in the file: `keep` writes one, `set` changes a number.",
            name=controller.selected.name,
        )
    controller.ui.visit("edit_sheet")


def _visit(place: Place) -> Run:
    return lambda controller: controller.ui.visit(place)


_EXTRAS = {
    "attack_now": Extra(N_("The selected one attacks out of turn"), _out_of_turn("attack")),
    "test_now": Extra(N_("The selected one makes a test out of turn"), _out_of_turn("test")),
    "oppose_now": Extra(N_("The selected one opposes out of turn"), _out_of_turn("oppose")),
    "move_up": Extra(N_("Move up the order"), lambda controller: composing.shift(controller, -1)),
    "move_down": Extra(
        N_("Move down the order"), lambda controller: composing.shift(controller, 1)
    ),
    "mark": Extra(N_("Mark, to act on several at once"), _mark),
    "log": Extra(N_("Browse the log, correct a past command, or undo back to one"), _visit("log")),
    "search": Extra(N_("Search the log"), _visit("search")),
    "copy": Extra(N_("Copy the last exchange to the clipboard"), _copy),
    "prepare": Extra(N_("Prepare characters, encounters and house rules"), _visit("prepare")),
    "edit_sheet": Extra(N_("Edit the selected sheet"), _edit_sheet),
    "editor": Extra(
        N_("Open the campaign file in your editor"),
        lambda controller: controller.ui.edit(controller.session.file),
    ),
    "command": Extra(N_("Type a command"), lambda controller: controller.ui.type_command()),
    "palette": Extra(N_("Find any command"), _visit("palette")),
    "preferences": Extra(N_("Language, theme and keys"), _visit("preferences")),
    "campaigns": Extra(N_("Open another campaign"), _visit("campaigns")),
    "quit": Extra(
        N_("Quit; everything is already saved"), lambda controller: controller.ui.leave()
    ),
}

# Verbs with a quicker way in than `verb_prompt.compose` gives.
_SHORTCUTS: dict[str, Run] = {
    **{
        verb: methodcaller("obey", verb)
        for verb in ("undo", "redo", "help", "forget", "history", "post")
    },
    "show": _show,
    "use": use_skill.use,
    "strike": _visit("log"),
    "amend": _visit("log"),
    "odds": lambda controller: controller.ui.type_command("odds "),
    "add": lambda controller: controller.ui.ask(AddQuestion(controller)),
    "start": composing.start,
    "end": _end,
    "damage": composing.damage,
    "heal": composing.heal,
    "init": composing.initiative,
    "condition": composing.condition,
    "cure": composing.cure,
    "set": composing.set_value,
    "note": lambda controller: composing.ask_text(controller, "note", _("Note:")),
    "roll": lambda controller: composing.ask_text(
        controller, "roll", _("Roll:"), "2d6+3, d%, 4d6kh3, 1d10!"
    ),
    "hide": _hide,
}
_HIDE = N_("Hide from the players, or reveal")


def shortcut_summaries(controller: FightController) -> dict[str, str]:
    """Every action that this game has, in the order of the default keys. Untranslated."""
    verbs = {verb.name: verb.summary for verb in controller.session.campaign.ruleset.verbs}
    known = verbs | {name: extra.summary for name, extra in _EXTRAS.items()} | {"hide": _HIDE}
    known |= {name: both for name, (_opposite, both) in controller.view.controls.toggles.items()}
    if not any(s.is_an_action or s.text for s in controller.session.campaign.skills):
        del known["use"]
    if not any(who.alias for who in controller.scene.everyone()):
        del known["unmask"]
    known = {
        name: text
        for name, text in known.items()
        if controller.view.needs(controller.session.campaign, name)
    }
    return {name: known[name] for name in (*DEFAULT_KEYS, *verbs) if name in known}


def perform(controller: FightController, name: str) -> None:
    if name in _EXTRAS:
        _EXTRAS[name].run(controller)
    elif verb := controller.session.campaign.ruleset.verbs.find(name):
        if name in _SHORTCUTS:
            _SHORTCUTS[name](controller)
        elif toggle := controller.view.controls.toggles.get(name):
            _toggle(controller, name, toggle[0])
        else:
            verb_prompt.compose(controller, verb)


def palette_items(controller: FightController) -> list[Item]:
    """Each value is the name of an action, or a command."""
    campaign, keys = controller.session.campaign, controller.ui.keys.keys
    items = []
    for name, summary in shortcut_summaries(controller).items():
        verb = campaign.ruleset.verbs.find(name) if name not in _EXTRAS else None
        label = localized(verb.name, verb.french) if verb else ""
        also = f"{name}, {verb.french}" if verb else name
        items.append(Item(name, _(summary), label, key_name(keys.get(name, "")), also))
    topics = help.topic_names(campaign)
    return items + [Item(f"help {topic}", _("Help: {topic}", topic=topic)) for topic in topics]
