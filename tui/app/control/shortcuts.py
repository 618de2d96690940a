"""The GM's shortcuts: what each entry of the registry does."""

from collections.abc import Callable
from functools import partial

from engine.commands import quoted
from engine.messages import Refusal
from engine.model.events import Turn
from engine.model.state import MAIN
from engine.play.steps import Action
from tui.app.control.begin_action import act
from tui.app.control.controller import FightController
from tui.app.control.copying import command_line, copy_excerpt, offer_last_fight, offer_write_ups
from tui.app.control.correcting import offer_lost_moves
from tui.app.control.gm_commands import run_command
from tui.app.control.keymap import key_name
from tui.app.control.menu import list_all
from tui.app.control.prompts import (
    quick_prompts,
    set_prompts,
    start_prompt,
    use_skill,
    verb_prompt,
    war_prompts,
)
from tui.app.control.prompts.add_prompt import AddQuestion
from tui.app.control.prompts.contest_prompt import ContestPrompt
from tui.app.control.questions import Item
from tui.app.control.ui import Place
from tui.games import help, summaries
from tui.wording.language import _
from tui.wording.text import line, styled

Run = Callable[[FightController], object]


def _out_of_turn(name: str) -> Run:
    def run(controller: FightController) -> None:
        if verb := controller.campaign.verbs.find(name):
            act(controller, verb, controller.selected)

    return run


def _mark(controller: FightController) -> None:
    controller.mark(controller.marked ^ {controller.selected.key, *controller.selected_row})
    for _each in controller.listed:  # on to the next who is still up
        controller.move_selection("down")
        if controller.selected.status == "up":
            break


def _end(controller: FightController) -> None:
    scores = summaries.true_tallies(controller.scene)
    controller.begin("end")
    for row in scores:
        controller.ui.show_notice(row)
    controller.ui.show_notice(_("Wounds carry over. If you did not mean to end, press u."), "dim")


def _next(controller: FightController) -> None:
    """A group's turn passes by itself, so the first `n` after one is taken for habit."""
    last, active = controller.last_move, controller.scene.active
    verb = last and controller.campaign.verbs.of_line(last.line)
    is_passed = last and verb and verb.takes_defaults and last.has(Turn)
    if last and active and is_passed and controller.doubted != last.revision:
        controller.doubted = last.revision
        text = _("It is already {who}'s turn. To pass it, press n again.", who=active.name)
        controller.ui.show_notice(text, "warn")
    else:
        controller.begin("next")


def _remove(controller: FightController) -> None:
    command = f"remove {quick_prompts.listed(controller.chosen())}"
    question = _("Take {who} out of the fight?", who=quick_prompts.names(controller))
    if controller.preview(command):
        controller.ui.confirm([question], partial(controller.begin, command))
    else:
        controller.begin(command)  # which says why not


def _explain_watching(controller: FightController) -> None:
    session = controller.session
    fight = [] if session.fight_key == MAIN else ["--fight", session.state.name]
    command = command_line(["fursa", "watch", str(session.file.resolve()), *fight])
    how = _(
        "In another terminal, on a screen that the players can see, run this. It follows the "
        "play, and shows none of your secrets."
    )
    rows = [line(how), (), styled(command, "key")]
    copy = partial(controller.ui.copy, command, _("Copied."))
    controller.ui.preview(_("The players' screen"), rows, copy)


def _hide(controller: FightController) -> None:
    people = controller.chosen()
    controller.begin(f"{'reveal' if people[0].hidden else 'hide'} {quick_prompts.listed(people)}")


def _toggle(controller: FightController, *verbs: str) -> None:
    """Play the first of the verbs that is legal, for the actor or for their partner."""
    pair = quick_prompts.pair(controller)
    lines = [f"{verb} {quoted(who.name)}" for who in pair for verb in verbs]
    controller.begin(next(filter(controller.preview, lines), lines[0]))


def _show(controller: FightController) -> None:
    who = controller.selected
    controller.ui.show_text(summaries.sheet_title(who), partial(summaries.sheet_lines, who))


def _edit_sheet(controller: FightController) -> None:
    if not controller.selected.sheet_in_the_file:
        raise Refusal(
            "{name} has no sheet in the file: `keep` writes one, `set` changes a number.",
            name=controller.selected.name,
        )
    controller.ui.visit("edit_sheet")


def _visit(place: Place) -> Run:
    return lambda controller: controller.ui.visit(place)


def _hold(controller: FightController) -> None:
    controller.finish_with_defaults(Action("auto count=0"))


_PLACES: tuple[Place, ...] = (
    *("dice", "odds_table", "log", "search", "prepare", "new_sheet", "editor", "command"),
    *("preferences", "campaigns"),
)
# What is no verb, and the verbs with a quicker way in than `verb_prompt.compose` gives.
_RUNS: dict[str, Run] = {
    **{place: _visit(place) for place in _PLACES},
    **{f"{verb}_now": _out_of_turn(verb) for verb in ("attack", "test", "oppose")},
    "move_up": lambda controller: quick_prompts.shift(controller, -1),
    "move_down": lambda controller: quick_prompts.shift(controller, 1),
    "reinforce": quick_prompts.reinforce,
    "hold": _hold,
    "contest": lambda controller: ContestPrompt(controller).begin(),
    "next": _next,
    "remove": _remove,
    "watch": _explain_watching,
    "award": set_prompts.award,
    "mark": _mark,
    "copy": copy_excerpt,
    "write_up": offer_write_ups,
    "recap": offer_last_fight,
    "finale": war_prompts.finale,
    "put_back": offer_lost_moves,
    "edit_sheet": _edit_sheet,
    "quit": lambda controller: controller.ui.leave(),
    **{
        verb: partial(run_command, text=verb)
        for verb in ("undo", "redo", "help", "forget", "history", "post", "day")
    },
    "show": _show,
    "use": use_skill.use,
    **dict.fromkeys(("strike", "amend", "insert"), _visit("log")),
    "odds": lambda controller: controller.ui.visit("command", "odds "),
    "add": lambda controller: controller.ui.ask(AddQuestion(controller)),
    "start": start_prompt.start,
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
    "set": set_prompts.set_value,
    "note": lambda controller: quick_prompts.ask_text(controller, "note", _("Note:")),
    "roll": lambda controller: quick_prompts.ask_text(
        controller, "roll", _("Roll:"), "2d6+3, d%, 4d6kh3, 1d10!"
    ),
    "hide": _hide,
}


def shortcut_summaries(controller: FightController) -> dict[str, str]:
    """Every shortcut that this campaign has, in the order of the registry. Untranslated."""
    campaign, view = controller.campaign, controller.view
    verbs = {verb.name: verb.summary for verb in campaign.verbs}
    shortcuts = controller.ui.keys.shortcuts
    known = verbs | {name: each.summary for name, each in shortcuts.items() if each.summary}
    known |= {name: both for name, (_opposite, both) in view.controls.toggles.items()}
    if not any(s.is_an_action or s.text for s in campaign.skills):
        del known["use"]
    if not any(who.alias for who in controller.scene.everyone()):
        del known["unmask"]
    if not view.controls.contests:
        del known["contest"]
    if not controller.lost:
        del known["put_back"]
    if not campaign.seats and not summaries.last_side(controller.scene):
        known.pop("finale", "")
    names = filter(known.__contains__, (*shortcuts, *verbs))
    return {name: known[name] for name in names if view.needs(campaign, name)}


def perform(controller: FightController, name: str) -> None:
    if " " in name:
        run_command(controller, name)
    elif name == "palette":
        list_all(controller.ui, _("Find:"), all_items(controller), partial(perform, controller))
    elif name in _RUNS:
        _RUNS[name](controller)
    elif toggle := controller.view.controls.toggles.get(name):
        _toggle(controller, name, toggle[0])
    elif verb := controller.campaign.verbs.find(name):
        verb_prompt.compose(controller, verb)


def works_mid_action(controller: FightController, name: str) -> bool:
    if name in ("prepare", "edit_sheet"):
        return not controller.is_in_the_past
    if verb := controller.campaign.verbs.find(name):
        return verb.is_allowed_mid_action or controller.comes_before_a_defence(name)
    return name in controller.ui.keys.shortcuts and controller.ui.keys.shortcuts[name].interrupts


def all_items(controller: FightController) -> list[Item]:
    """All that can be done, and the help. Each value is a shortcut's name, or a command."""
    campaign, keys = controller.campaign, controller.ui.keys
    groups = {name: title for title, group in keys.groups.items() for name in group}
    items = []
    for name, summary in shortcut_summaries(controller).items():
        verb, shortcut = campaign.verbs.find(name), keys.shortcuts.get(name)
        words = (shortcut.label, shortcut.also, groups[name]) if shortcut else ()
        key, typed = key_name(keys.keys.get(name, "")), (name, verb.french if verb else "")
        also = ", ".join(filter(None, [key, *typed, *words, *map(_, filter(None, words))]))
        items.append(Item(name, _(summary), "", key, also))
    topics = help.topic_names(campaign)
    return items + [Item(f"help {topic}", _("Help: {topic}", topic=topic)) for topic in topics]
