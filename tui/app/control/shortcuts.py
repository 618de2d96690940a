"""The GM's shortcuts: one list behind the keys, the footer, the palette and the help."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.commands import Verb, quoted
from engine.messages import N_, Refusal
from engine.play.steps import Action
from tui.app.control.begin_action import act
from tui.app.control.controller import FightController
from tui.app.control.copying import copy_evening, copy_excerpt
from tui.app.control.gm_commands import run_command
from tui.app.control.keymap import DEFAULT_KEYS, key_name
from tui.app.control.prompts import quick_prompts, use_skill, verb_prompt, war_prompts
from tui.app.control.prompts.add_prompt import AddQuestion
from tui.app.control.questions import Item
from tui.app.control.ui import Place
from tui.wording import help, summaries
from tui.wording.language import _
from tui.wording.translating import localized

Run = Callable[[FightController], object]


class Shortcut(NamedTuple):
    """Something that the app does, which is not a verb of the command language."""

    summary: str
    run: Run
    keeps_action_open: bool = False


def _out_of_turn(name: str) -> Run:
    def run(controller: FightController) -> None:
        if verb := controller.session.campaign.ruleset.verbs.find(name):
            act(controller, verb, controller.selected)

    return run


def _mark(controller: FightController) -> None:
    controller.mark(controller.marked ^ {controller.selected.key, *controller.selected_row})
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
        Action(f"{'reveal' if people[0].hidden else 'hide'} {quick_prompts.listed(people)}")
    )


def _toggle(controller: FightController, *verbs: str) -> None:
    """Play the first of the verbs that is legal, for the actor or for his partner."""
    lines = [
        f"{verb} {quoted(who.name)}" for who in quick_prompts.pair(controller) for verb in verbs
    ]
    controller.advance(Action(next(filter(controller.preview, lines), lines[0])))


def _show(controller: FightController) -> None:
    who = controller.selected
    controller.ui.show_text(summaries.sheet_title(who), partial(summaries.sheet_lines, who))


def _edit_sheet(controller: FightController) -> None:
    if controller.selected.key not in controller.session.campaign.sheets:
        raise Refusal(
            "{name} has no sheet in the file: `keep` writes one, `set` changes a number.",
            name=controller.selected.name,
        )
    controller.ui.visit("edit_sheet")


def _visit(place: Place) -> Run:
    return lambda controller: controller.ui.visit(place)


_APP_SHORTCUTS = {
    "attack_now": Shortcut(N_("The selected one attacks out of turn"), _out_of_turn("attack")),
    "test_now": Shortcut(N_("The selected one makes a test out of turn"), _out_of_turn("test")),
    "oppose_now": Shortcut(N_("The selected one opposes out of turn"), _out_of_turn("oppose")),
    "move_up": Shortcut(
        N_("Move up the order"), lambda controller: quick_prompts.shift(controller, -1)
    ),
    "move_down": Shortcut(
        N_("Move down the order"), lambda controller: quick_prompts.shift(controller, 1)
    ),
    "reinforce": Shortcut(N_("Add reinforcements, for a later round"), quick_prompts.reinforce),
    "mark": Shortcut(N_("Mark, to act on several at once"), _mark),
    "dice": Shortcut(
        N_("Unfold the dice of a group's turn in the log, or fold them"),
        _visit("dice"),
    ),
    "odds_table": Shortcut(
        N_("Fold the table of odds, or unfold it"), _visit("odds_table"), keeps_action_open=True
    ),
    "log": Shortcut(
        N_("Browse the log, correct a past command, or undo back to one"), _visit("log")
    ),
    "search": Shortcut(N_("Search the log"), _visit("search")),
    "copy": Shortcut(
        N_("Copy the last exchange to the clipboard"), copy_excerpt, keeps_action_open=True
    ),
    "write_up": Shortcut(N_("Copy the write-up of this evening"), copy_evening),
    "prepare": Shortcut(N_("Prepare characters, encounters and house rules"), _visit("prepare")),
    "edit_sheet": Shortcut(N_("Edit the selected sheet"), _edit_sheet),
    "editor": Shortcut(
        N_("Open the campaign file in your editor"),
        _visit("editor"),
    ),
    "command": Shortcut(N_("Type a command"), _visit("command"), keeps_action_open=True),
    "palette": Shortcut(N_("Find any command"), _visit("palette")),
    "preferences": Shortcut(N_("Language, theme and keys"), _visit("preferences")),
    "campaigns": Shortcut(N_("Open another campaign"), _visit("campaigns")),
    "quit": Shortcut(
        N_("Quit; everything is already saved"), lambda controller: controller.ui.leave()
    ),
}

# Verbs with a quicker way in than `verb_prompt.compose` gives.
_VERB_SHORTCUTS: dict[str, Run] = {
    **{
        verb: partial(run_command, text=verb)
        for verb in ("undo", "redo", "help", "forget", "history", "post", "day")
    },
    "show": _show,
    "use": use_skill.use,
    "strike": _visit("log"),
    "amend": _visit("log"),
    "insert": _visit("log"),
    "odds": lambda controller: controller.ui.visit("command", "odds "),
    "add": lambda controller: controller.ui.ask(AddQuestion(controller)),
    "start": quick_prompts.start,
    "end": _end,
    "fight": _visit("overview"),
    "tell": war_prompts.tell,
    "unmask": war_prompts.unmask,
    "ally": war_prompts.ally,
    "betray": war_prompts.betray,
    "auto": quick_prompts.auto,
    "remind": quick_prompts.remind,
    "damage": quick_prompts.damage,
    "heal": quick_prompts.heal,
    "init": quick_prompts.initiative,
    "condition": quick_prompts.condition,
    "cure": quick_prompts.cure,
    "set": quick_prompts.set_value,
    "note": lambda controller: quick_prompts.ask_text(controller, "note", _("Note:")),
    "roll": lambda controller: quick_prompts.ask_text(
        controller, "roll", _("Roll:"), "2d6+3, d%, 4d6kh3, 1d10!"
    ),
    "hide": _hide,
}
_HIDE = N_("Hide from the players, or reveal")


def shortcut_summaries(controller: FightController) -> dict[str, str]:
    """Every shortcut that this campaign has, in the order of the default keys. Untranslated."""
    verbs = {verb.name: verb.summary for verb in controller.session.campaign.ruleset.verbs}
    known = (
        verbs | {name: extra.summary for name, extra in _APP_SHORTCUTS.items()} | {"hide": _HIDE}
    )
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
    if name in _APP_SHORTCUTS:
        _APP_SHORTCUTS[name].run(controller)
    elif verb := controller.session.campaign.ruleset.verbs.find(name):
        if name in _VERB_SHORTCUTS:
            _VERB_SHORTCUTS[name](controller)
        elif toggle := controller.view.controls.toggles.get(name):
            _toggle(controller, name, toggle[0])
        else:
            verb_prompt.compose(controller, verb)


def keeps_action_open(controller: FightController, name: str) -> bool:
    shortcut = _APP_SHORTCUTS.get(name) or controller.session.campaign.ruleset.verbs.find(name)
    step = controller.session.step
    comes_first = (
        isinstance(shortcut, Verb) and shortcut.before_a_defence and step and step.defender
    )
    return bool(shortcut and (shortcut.keeps_action_open or comes_first))


def palette_items(controller: FightController) -> list[Item]:
    """The palette's entries. Each value is a shortcut's name, or a command."""
    campaign, keys = controller.session.campaign, controller.ui.keys.keys
    items = []
    for name, summary in shortcut_summaries(controller).items():
        verb = campaign.ruleset.verbs.find(name) if name not in _APP_SHORTCUTS else None
        label = localized(verb.name, verb.french) if verb else ""
        also = f"{name}, {verb.french}" if verb else name
        items.append(Item(name, _(summary), label, key_name(keys.get(name, "")), also))
    topics = help.topic_names(campaign)
    return items + [Item(f"help {topic}", _("Help: {topic}", topic=topic)) for topic in topics]
