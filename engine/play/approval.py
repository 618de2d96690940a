"""A seat's action on another side waits for the GM, before anything is paid or rolled (T21)."""

from collections.abc import Iterator

from engine.commands import Command
from engine.model.events import Acted, first_of
from engine.model.state import State
from engine.play.scene import Scene
from engine.play.steps import UNSET, Action, Choice, Done, Step

_MODS = range(-5, 6)  # any other can be typed


def _first_act(first: Step | Done) -> Acted | None:
    events = (*first.events, *(first.upcoming if isinstance(first, Step) else ()))
    return first_of(Acted, events)


def is_needed(scene: Scene, first: Step | Done) -> bool:
    """`first` is as far as the action goes with no answer."""
    acted = _first_act(first) if scene.campaign.rules.approve_actions else None
    if not acted or acted.action == "delay":
        return False
    return any(scene[key].team != scene[acted.who].team for key in acted.targets)


def seat_of(scene: Scene, waiting: Step) -> str:
    """The seat whose action waits at a step, or "" if that is not the GM's approval."""
    acted = _first_act(waiting) if waiting.is_approval else None
    return scene[acted.who].sheet.seat if acted else ""


def step(state: State, command: Command, action: Action, first: Step | Done) -> Step:
    """The GM's step, from the action's own first one as it would be with their options."""
    acted = _first_act(first)
    choices = tuple(_choices(command, action, acted)) if acted else ()
    if isinstance(first, Done):
        return Step(choices, None, state, (), (acted,) if acted else (), (), None, is_approval=True)
    upcoming, warnings = (*first.events, *first.upcoming), first.warnings
    return Step(choices, None, state, (), upcoming, warnings, first.forecast, is_approval=True)


def _choices(command: Command, action: Action, acted: Acted) -> Iterator[Choice]:
    options, target = command.verb.options, next(iter(acted.targets), acted.who)
    if defence := options.find("def"):
        words = tuple(dict.fromkeys([UNSET, "none", *defence.kind.words()]))  # surprise comes first
        yield Choice("def", target, words, UNSET, action.draft.get("def", UNSET))
    for key, who in (("mod", acted.who), ("def.mod", target)):
        if options.find(key):
            value = action.draft.get(key, 0)
            yield Choice(key, who, tuple(dict.fromkeys([*_MODS, value])), 0, value)
