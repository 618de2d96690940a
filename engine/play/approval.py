"""A seat's answer that waits for a yes, before anything is paid or rolled.

The GM approves an action on another side (T21), and a Master's player the use of a Seal (T13).
"""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.commands import Command
from engine.model.events import Acted, Rolled, first_of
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
    """The seat whose action waits at a step, or "" if that is no approval."""
    return asker.sheet.seat if (asker := scene.get(waiting.asker)) else ""


def step(state: State, command: Command, action: Action, first: Step | Done) -> Step:
    """The approver's step, from the action's own as it would be with their options."""
    if action.approver and isinstance(first, Step):
        asked = {"asker": first.decider, "approver": action.approver}
        purpose = first.roll.purpose if first.roll else ""
        return replace(first, choices=(), roll=None, forecast=None, asked_for=purpose, **asked)
    acted = _first_act(first)
    choices = tuple(_choices(command, action, acted)) if acted else ()
    asker = acted.who if acted else ""
    if isinstance(first, Done):
        return Step(choices, None, state, (), (acted,) if acted else (), (), None, asker=asker)
    upcoming, warnings = (*first.events, *first.upcoming), first.warnings
    return Step(choices, None, state, (), upcoming, warnings, first.forecast, asker=asker)


def as_others_see(waiting: Step) -> Step:
    """Nobody else learns that a Seal is being asked for: its asker seems still to be choosing."""
    if not waiting.approver:
        return waiting
    key = "def" if any(isinstance(each, Rolled) for each in waiting.events) else "with"
    choosing = Choice(key, waiting.asker, (), "", "")
    return replace(waiting, choices=(choosing,), asker="", approver="")


def _choices(command: Command, action: Action, acted: Acted) -> Iterator[Choice]:
    options, target = command.verb.options, next(iter(acted.targets), acted.who)
    if defence := options.find("def"):
        words = tuple(dict.fromkeys([UNSET, "none", *defence.kind.words()]))  # surprise comes first
        yield Choice("def", target, words, UNSET, action.draft.get("def", UNSET))
    for key, who in (("mod", acted.who), ("def.mod", target)):
        if options.find(key):
            value = action.draft.get(key, 0)
            yield Choice(key, who, tuple(dict.fromkeys([*_MODS, value])), 0, value)
