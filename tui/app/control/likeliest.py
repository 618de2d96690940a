"""What the GM is likeliest to do now: the first level of the menu, and the footer."""

from collections.abc import Iterator
from contextlib import suppress
from string import Formatter

from campaigns.errors import CannotOpen
from campaigns.saves.records import Move
from engine.model.events import Ended, Noted, Posted, Told, first_of
from engine.model.state import MAIN
from engine.play.character import Character
from engine.play.groups import called, group_of
from tui.app.control import begin_action
from tui.app.control.controller import FightController
from tui.app.control.prompts import quick_prompts, use_skill
from tui.app.control.registry import When
from tui.games.summaries import last_side
from tui.wording.language import _

_WORDS = 10  # commands


def shortcuts(controller: FightController) -> list[str]:
    """Names from the registry, the likeliest first."""
    urgent = ["put_back"] if controller.lost else []
    if not controller.listed:
        return [*urgent, "new_sheet", "add", "prepare", "palette"]
    scene = controller.scene
    names = _in_a_fight(controller) if scene.fight.round else _between_fights(controller)
    return list(dict.fromkeys([*urgent, *names]))


def _in_a_fight(controller: FightController) -> Iterator[str]:
    active, who = controller.scene.active, controller.selected
    if is_over(controller):
        yield "end"
    if active and controller.scene.fight.tallies and not active.state.acted:
        yield "oppose"
    if active and (active.state.acted or not active.can_act):
        yield "next"
    elif active and controller.is_a_groups_turn:
        yield from ("auto", "hold")
    if active and active.can_act:
        yield "attack"
    if use_skill.users(controller):
        yield "use"
    yield "next"
    yield from _by_hand(who)
    if who.can_act:
        yield "test" if who is active else "test_now"
    yield from controller.view.controls.in_a_fight
    yield "add"


def _between_fights(controller: FightController) -> Iterator[str]:
    scene, who, controls = controller.scene, controller.selected, controller.view.controls
    if scene.fight.tallies:
        yield from ("oppose",) if who is controller.actor else ("oppose_now", "oppose")
        yield "end"
    if is_won(controller):
        yield "finale"
    if has_just_ended(controller):
        yield "recap"
    yield "start"
    if scene.campaign.seats:
        yield "fight"
    if use_skill.users(controller):
        yield "use"
    if who.can_act:
        yield from ("test", "oppose") if who is controller.actor else ("test_now", "oppose_now")
    if controls.contests:
        yield "contest"
    yield from controls.between_fights
    if who.health < 1:
        yield "heal"
    yield from ("award", "add", "new_sheet", "prepare")
    if controller.session.journal.head:
        yield "write_up"


def _by_hand(who: Character) -> Iterator[str]:
    if not who.gone:
        yield from ("damage", "heal") if who.health < 1 else ("damage",)
        yield from ("condition", "cure") if who.state.conditions else ("condition",)


def is_over(controller: FightController) -> bool:
    """Whether someone has fallen, and only one side is left."""
    teams, fallen = {who.team for who in controller.scene.reinforcements()}, False
    for key in controller.scene.order:
        who = controller.scene[key]
        if who.status == "up":
            teams.add(who.team)
        fallen |= who.status != "up"
        if len(teams) > 1:
            return False
    return fallen


def is_won(controller: FightController) -> bool:
    """Whether only one side is left in a war among seats."""
    return controller.campaign.has_rivals and bool(last_side(controller.scene))


def has_just_ended(controller: FightController) -> bool:
    """Whether nothing but a few posts and words have followed a fight."""
    last, journal = controller.last_move, controller.session.journal
    with suppress(CannotOpen):  # the log says so
        for _count in range(_WORDS):
            if last and all(isinstance(event, Posted | Told | Noted) for event in last.events):
                last = journal.get(last.parent, Move)
    is_here = last and last.is_of(controller.session.fight_key)
    ended = first_of(Ended, last.events) if last and is_here else None
    return bool(ended and ended.rounds)


def has_other_fights(controller: FightController) -> bool:
    session = controller.session
    return session.fight_key != MAIN or any(each.order for each in session.state.others.values())


def applies(controller: FightController, name: str) -> bool:
    scene = controller.scene
    shortcut = controller.ui.keys.shortcuts.get(name)
    match shortcut and shortcut.when:
        case When.IN_A_FIGHT:
            return bool(scene.fight.round)
        case When.BETWEEN_FIGHTS:
            return not scene.fight.round
        case When.ON_A_GROUPS_TURN:
            return controller.is_a_groups_turn
        case When.IN_THE_ORDER:
            return controller.selected_key in scene.order
    return shortcut is not None


def entry(controller: FightController, name: str) -> str:
    """A shortcut as the menu words it, with the names of those concerned, if it has any."""
    scene, template = controller.scene, _(controller.ui.keys.shortcuts[name].entry)
    if name == "end":
        return _("End the fight") if scene.fight.round else _("Close the scene")
    if not controller.listed:
        return ""
    actor, who = scene.active or controller.actor, controller.selected
    verb = scene.campaign.verbs.find(name.removesuffix("_now"))

    def aimed_at(by: Character) -> str:
        targets = begin_action.aim(controller, verb, by) if verb else []
        return quick_prompts.names(controller, targets) if targets else "…"

    fillers = {
        "actor": lambda: actor.name,
        "who": lambda: who.name,
        "chosen": lambda: quick_prompts.names(
            controller, controller.chosen_among(lambda w: w.can_act)
        ),
        "group": lambda: called([each for each in group_of(actor) if each.can_act] or [actor]),
        "target": lambda: aimed_at(actor),
        "answered": lambda: aimed_at(who),
    }
    keys = [key for _text, key, _spec, _conversion in Formatter().parse(template) if key]
    return _(controller.ui.keys.shortcuts[name].entry, **{key: fillers[key]() for key in keys})
