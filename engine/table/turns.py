"""Whose turn it is (T2, T3, T5)."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from engine.messages import Refusal
from engine.model.events import Acted, Became, Cured, Outcome, Triggered, Turn
from engine.model.state import Fight, State
from engine.play import effects, fursa
from engine.play.campaign import Campaign
from engine.play.character import Character
from engine.play.context import Play
from engine.play.scene import Scene


def next_turn(play: Play) -> None:
    _require_fight(play)
    if active := play.active:
        end_turn(active)
    pass_turn(play, yet_to_play(play))


def yet_to_play(scene: Scene) -> list[str]:
    """Those whose turn is still to come in this round, in order."""
    order, fight = scene.order, scene.fight
    if fight.waiting is not None:
        return [key for key in order if key in fight.waiting]
    return list(order[order.index(fight.active) + 1 :] if fight.active in order else order)


def rearrange(scene: Scene, order: Iterable[str], waiting: Collection[str]) -> None:
    """Change the order, which neither costs nor grants a turn (T3)."""
    scene.order = tuple(order)
    if scene.fight.active:
        scene.fight = replace(scene.fight, waiting=None)
        if set(yet_to_play(scene)) != set(waiting):
            scene.fight = replace(
                scene.fight, waiting=tuple(k for k in scene.order if k in waiting)
            )


def delay(play: Play, leader: Character) -> None:
    _require_fight(play)
    if not (waiter := play.active):
        raise Refusal("It is nobody's turn, so nobody can delay.")
    if (actor := play.whose_turn()) and actor.key != waiter.key:
        raise Refusal("It is {name}'s turn.", name=waiter.name)
    if leader.key not in (waiting := yet_to_play(play)):
        raise Refusal(
            "{name} does not come after {active} in this round: name someone later in the order.",
            name=leader.name,
            active=waiter.name,
        )
    order = [key for key in play.order if key != waiter.key]
    order.insert(order.index(leader.key) + 1, waiter.key)
    play.order = tuple(order)
    waiter.change(slot=leader.state.slot, delayed=True)
    play.emit(Acted(waiter.key, "delay", (leader.key,)))
    pass_turn(play, [key for key in order if key in waiting or key == waiter.key])


def give_turn(play: Play, who: Character) -> None:
    """The GM overrules the order, and play goes on from there. Nothing ticks."""
    _require_fight(play)
    require_in_order(who)
    who.change(delayed=False)
    round_ = play.options.get("round", play.fight.round)
    play.fight = replace(play.fight, active=who.key, round=round_, waiting=None)
    play.emit(Became(who.key, "given_turn"))
    play.emit(Turn(who.key, round_))


def pass_turn(scene: Scene, waiting: Sequence[str]) -> None:
    """Give the turn to the first of `waiting` who can take it, or else open the next round."""
    fight = scene.fight
    for round_, keys in ((fight.round, waiting), (fight.round + 1, scene.order)):
        for index, key in enumerate(keys):
            who, emitted = scene[key], len(scene.events)
            is_new = not who.state.delayed and who.state.began != round_
            if _start_turn(who, round_):
                scene.fight = Fight(round_, key, fight.name, fight.place)
                rearrange(scene, scene.order, keys[index + 1 :])
                scene.events.insert(emitted, Turn(key, round_))
                if is_new:
                    _apply_turn_effects(scene, who)
                if who.can_act:
                    return
            scene.report_statuses()
    scene.fight = replace(scene.fight, active="", waiting=None)
    scene.emit(Turn("", scene.fight.round))


def _apply_turn_effects(scene: Scene, who: Character) -> None:
    """Apply what hurts and then what heals, as a turn starts (T8)."""
    scene.end_conditions_until(who.key)
    if not isinstance(scene, Play):  # a sheet went missing, and no log would show the dice
        return
    sources = effects.active_effects(who)
    for each in sources:
        if each.hurts and who.can_act:
            scene.emit(Triggered(who.key, each.term(0).name, "hurts"))
            points = effects.points(scene, who, "damage", each.hurts)
            scene.emit(Outcome(who.key, "damage", points))
            who.suffer(scene, points)
    for each in sources:
        if each.heals and who.can_act and who.health < 1 and not effects.unhealable_cause(who):
            scene.emit(Triggered(who.key, each.term(0).name, "heals"))
            who.regain_health(effects.points(scene, who, "mending", each.heals))


def _start_turn(who: Character, round_: int) -> bool:
    if who.state.delayed:  # his turn started before he delayed it
        who.change(delayed=False, acted=who.state.acted and who.can_act)
        return who.can_act
    if not who.can_act or who.state.began == round_:
        return who.can_act
    who.start_turn()
    if not who.can_act:
        return False
    counting = tuple([replace(c, counting=bool(c.turns)) for c in who.state.conditions])
    who.change(conditions=counting, began=round_, acted=False)
    return True


def end_turn(who: Character) -> None:
    round_, state = who.scene.fight.round, who.state
    who.change(acted=False, ended=round_)
    if state.ended == round_:
        return
    if not state.acted:
        fursa.cut(who)
    if who.state.conditions:
        _tick_conditions(who)
    who.end_turn()


def _tick_conditions(who: Character) -> None:
    left = []
    for condition in who.state.conditions:
        if not condition.counting:
            left.append(condition)
        elif condition.turns > 1:
            left.append(replace(condition, turns=condition.turns - 1, counting=False))
        else:
            who.scene.emit(Cured(who.key, condition.name))
    who.change(conditions=tuple(left))


def leave_order(scene: Scene, keys: set[str]) -> None:
    """Take some out of the order. If the turn was one of theirs, it passes on (T3)."""
    waiting = [key for key in yet_to_play(scene) if key not in keys]
    rearrange(scene, (key for key in scene.order if key not in keys), waiting)
    for key in sorted(keys):
        scene.end_conditions_until(key)
    if scene.fight.active in keys:
        pass_turn(scene, waiting)


def without_missing_sheets(campaign: Campaign, state: State) -> State:
    """The state with those whose sheet has gone from the file out of the order."""
    sheets = campaign.sheets

    def has_sheet(key: str) -> bool:
        origin = state.characters[key].origin if key in state.characters else None
        if key in sheets or origin is None:
            return key in sheets
        return not origin.like or campaign.current_key(origin.like) in sheets

    missing = {key for key in state.order if not has_sheet(key)}
    if (active := state.fight.active) and active not in state.order:  # under a name since dropped
        missing.add(active)
    if not missing:
        return state
    scene = Scene(campaign, state)
    leave_order(scene, missing)
    return scene.state()


def require_in_order(who: Character) -> None:
    if who.key not in who.scene.order:
        raise Refusal("{name} is not in the order: `add` comes first.", name=who.name)


def _require_fight(scene: Scene) -> None:
    if not scene.fight.round:
        raise Refusal("No fight is running: `start` one.")
