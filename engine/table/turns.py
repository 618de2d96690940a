"""Whose turn it is (T2, T3, T5)."""

from typing import Any

from msgspec.structs import replace

from engine.messages import Refusal
from engine.model.campaign import Campaign
from engine.model.character import Character
from engine.model.events import Acted, Became, Cured, Turn
from engine.model.scene import Scene
from engine.model.state import Fight, State
from engine.play import fursa
from engine.play.context import Play


def next_turn(play: Play[Any]) -> None:
    _require_fight(play)
    if active := play.active:
        end_turn(active)
        pass_turn(play, play.order.index(active.key) + 1)
    else:
        pass_turn(play, 0)


def delay(play: Play[Any], leader: Character) -> None:
    _require_fight(play)
    if not (waiter := play.active):
        raise Refusal("It is nobody's turn, so nobody can delay.")
    place = play.order.index(waiter.key)
    if leader.key not in play.order[place + 1 :]:
        raise Refusal(
            "{name} does not come after {active} in this round: name someone later in the order.",
            name=leader.name,
            active=waiter.name,
        )
    order = [key for key in play.order if key != waiter.key]
    order.insert(order.index(leader.key) + 1, waiter.key)
    play.order = tuple(order)
    waiter.change(seat=leader.traces.seat, delayed=True)
    play.emit(Acted(waiter.key, "delay", (leader.key,)))
    pass_turn(play, place)


def give_turn(play: Play[Any], who: Character) -> None:
    """The GM overrules the order. Nothing ticks."""
    _require_fight(play)
    require_seated(who)
    if active := play.active:
        active.change(acted=False)
    who.change(delayed=False)
    play.fight = replace(
        play.fight, active=who.key, round=play.options.get("round", play.fight.round)
    )
    play.emit(Became(who.key, "given_turn"))
    play.emit(Turn(who.key, play.fight.round))


def pass_turn(scene: Scene[Any], place: int) -> None:
    """Give the turn to the first who can take it, from `place` in the order."""
    order, fight = scene.order, scene.fight
    for index in range(place, place + len(order)):
        who = scene[order[index % len(order)]]
        told = len(scene.events)
        if _start_turn(who):
            round_ = fight.round + (index >= len(order))
            scene.fight = Fight(round_, who.key, fight.name, fight.place)
            scene.events.insert(told, Turn(who.key, round_))
            return
        scene.settle()
    scene.fight = replace(fight, active="")
    scene.emit(Turn("", fight.round))


def _start_turn(who: Character) -> bool:
    if who.traces.delayed:  # his turn started before he delayed it
        who.change(delayed=False, acted=who.traces.acted and who.can_act)
        return who.can_act
    if not who.can_act:
        return False
    who.start_turn()
    if not who.can_act:
        return False
    if conditions := who.traces.conditions:
        who.change(conditions=tuple(replace(c, counting=bool(c.turns)) for c in conditions))
    return True


def end_turn(who: Character) -> None:
    if who.traces.acted:
        who.change(acted=False)
    else:
        fursa.cut(who)
    if who.traces.conditions:
        _tick_conditions(who)
    who.end_turn()


def _tick_conditions(who: Character) -> None:
    left = []
    for condition in who.traces.conditions:
        if not condition.counting:
            left.append(condition)
        elif condition.turns > 1:
            left.append(replace(condition, turns=condition.turns - 1, counting=False))
        else:
            who.scene.emit(Cured(who.key, condition.text))
    who.change(conditions=tuple(left))


def leave_order(scene: Scene[Any], keys: set[str]) -> None:
    """Take some out of the order. If the turn was one of theirs, it passes on (T3)."""
    order, active = scene.order, scene.fight.active
    scene.order = tuple(key for key in order if key not in keys)
    if active in keys:
        pass_turn(scene, sum(key not in keys for key in order[: order.index(active)]))


def without_the_missing(campaign: Campaign, state: State) -> State:
    """The state with those whose sheet has gone from the file out of the order."""
    sheets = campaign.sheets

    def has_sheet(key: str) -> bool:
        origin = state.traces[key].origin if key in state.traces else None
        if key in sheets or origin is None:
            return key in sheets
        return not origin.like or campaign.current_key(origin.like) in sheets

    if not (missing := {key for key in state.order if not has_sheet(key)}):
        return state
    scene: Scene[Any] = Scene(campaign, state)
    leave_order(scene, missing)
    return scene.state()


def require_seated(who: Character) -> None:
    if who.key not in who.scene.order:
        raise Refusal("{name} is not in the order: `add` comes first.", name=who.name)


def _require_fight(scene: Scene[Any]) -> None:
    if not scene.fight.round:
        raise Refusal("No fight is running: `start` one.")
