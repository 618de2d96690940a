"""Passing the turn, and what happens as one starts and ends (T2, T5, T8)."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from engine.model.events import Became, Cured, Outcome, Triggered, Turn, first_of
from engine.model.state import State
from engine.play import conditions, effects, fursa_tokens, rounds
from engine.play.campaign import Campaign
from engine.play.character import Character
from engine.play.context import Play
from engine.play.order import rearrange, yet_to_play
from engine.play.scene import Scene

_BOUND = attrgetter("bound_to")


def pass_turn(scene: Scene, waiting: Sequence[str]) -> None:
    """Give the turn to the first of `waiting` who can take it, or else open the next round."""
    if _give_to_first(scene, waiting):
        return
    if any(scene[key].can_act for key in scene.order) or scene.reinforcements():
        fight = scene.fight
        rounds.begin(scene)
        emitted = len(scene.events)
        if _give_to_first(scene, scene.order):
            return
        if not scene.reinforcements() and not first_of(Turn, scene.events[emitted:]):
            scene.fight = replace(scene.fight, round=fight.round)  # nobody took a turn in it
    scene.fight = replace(scene.fight, active="", waiting=None)
    scene.emit(Turn("", scene.fight.round))


def _give_to_first(scene: Scene, keys: Sequence[str]) -> bool:
    """Start the turn of each of these, until one of them is still able to play it."""
    round_ = scene.fight.round
    for index, key in enumerate(keys):
        if key not in scene.order:  # they left with a summoner who has just fallen
            continue
        who, emitted = scene[key], len(scene.events)
        is_new = not who.state.delayed and who.state.began != round_
        if _start_turn(who, round_):
            scene.fight = replace(scene.fight, active=key)
            rearrange(scene, scene.order, keys[index + 1 :])
            scene.events.insert(emitted, Turn(key, round_))
            if is_new:
                _apply_turn_effects(scene, who)
            if who.can_act:
                return True
        scene.report_statuses()
        _take_out(scene, _unbound(scene))
    return False


def _apply_turn_effects(scene: Scene, who: Character) -> None:
    """Apply what hurts and then what heals, as a turn starts (T8)."""
    scene.end_conditions_until(who.key)
    if not isinstance(scene, Play):  # a sheet went missing, and no log would show the dice
        return
    sources = effects.active_effects(who)
    for each in sources:
        if each.hurts and who.can_act:
            scene.emit(Triggered(who.key, each.term(0).name, "hurts", each.term(0).secret))
            points = conditions.absorb(who, effects.points(scene, who, "damage", each.hurts))
            scene.emit(Outcome(who.key, "damage", points))
            who.suffer(scene, points)
    for each in sources:
        if each.heals and who.can_act and who.health < 1 and not effects.unhealable_cause(who):
            scene.emit(Triggered(who.key, each.term(0).name, "heals", each.term(0).secret))
            who.regain_health(effects.points(scene, who, "mending", each.heals))


def _start_turn(who: Character, round_: int) -> bool:
    if who.state.delayed:  # their turn started before they delayed it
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
        fursa_tokens.cut(who)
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
    waiting = _take_out(scene, keys)
    if scene.fight.active in keys:
        pass_turn(scene, waiting)


def _take_out(scene: Scene, keys: set[str]) -> list[str]:
    """Returns those who have yet to play."""
    waiting = [key for key in yet_to_play(scene) if key not in keys]
    if keys:
        rearrange(scene, (key for key in scene.order if key not in keys), waiting)
    for key in sorted(keys):
        scene.end_conditions_until(key)
    return waiting


def dismiss(who: Character) -> None:
    """Say that they leave the fight. `leave_order` then takes them out."""
    if who is who.scene.active:
        end_turn(who)
    who.change(slot=None, due=None, bystander=False, delayed=False, acted=False, bound_to="")
    who.scene.emit(Became(who.key, "left"))


def _is_unbound(summons: Character) -> bool:
    summoner = summons.scene.get(summons.state.bound_to)
    return bool(summons.fight_key) and not (summoner and summoner.status == "up")


def _unbound(scene: Scene) -> set[str]:
    """Dismiss the summons whose summoner is no longer up, and return their keys (T16)."""
    bound = (who for who in scene.having(_BOUND) if who.key in scene.order)
    leaving = list(filter(_is_unbound, bound))
    for who in leaving:
        dismiss(who)
    return {who.key for who in leaving}


def settle(play: Play) -> None:
    """End an action: report who fell, and take out whatever was bound to them, in any fight."""
    play.end_action()
    while unbound := next((w for w in play.having(_BOUND) if _is_unbound(w)), None):
        with play.in_fight(unbound.fight_key):
            leave_order(play, _unbound(play))
            play.end_action()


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
