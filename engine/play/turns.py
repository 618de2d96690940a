"""Passing the turn, and what happens as one starts and ends (T2, T5, T8)."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from engine.model.events import Became, Cured, Outcome, Triggered, Turn, first_of
from engine.play import conditions, effects, fursa_tokens, rounds
from engine.play.character import Character
from engine.play.context import Play
from engine.play.order import rearrange, yet_to_play
from engine.play.scene import Scene

_BOUND = attrgetter("bound_to")


def pass_turn(play: Play, waiting: Sequence[str]) -> None:
    """Give the turn to the first of `waiting` who can take it, or else open the next round."""
    if _give_to_first(play, waiting):
        return
    if any(play[key].can_act for key in play.order) or play.reinforcements():
        fight = play.fight
        rounds.begin(play)
        emitted = len(play.events)
        if _give_to_first(play, play.order):
            return
        if not play.reinforcements() and not first_of(Turn, play.events[emitted:]):
            play.fight = replace(play.fight, round=fight.round)  # nobody took a turn in it
    play.fight = replace(play.fight, active="", waiting=None)
    play.emit(Turn("", play.fight.round))


def _give_to_first(play: Play, keys: Sequence[str]) -> bool:
    """Start the turn of each of these, until one of them is still able to play it."""
    round_ = play.fight.round
    for index, key in enumerate(keys):
        if key not in play.order:  # they left with a summoner who has just fallen
            continue
        who, emitted = play[key], len(play.events)
        is_new = not who.state.delayed and who.state.began != round_
        if _start_turn(who, round_):
            play.fight = replace(play.fight, active=key)
            rearrange(play, play.order, keys[index + 1 :])
            play.events.insert(emitted, Turn(key, round_))
            if is_new:
                _apply_turn_effects(play, who)
            if who.can_act:
                return True
        play.report_statuses()
        _take_out(play, _unbound(play))
    return False


def _apply_turn_effects(play: Play, who: Character) -> None:
    """Apply what hurts and then what heals, as a turn starts (T8)."""
    play.end_conditions_until(who.key)
    sources = effects.active_effects(who)
    for each in sources:
        if each.hurts and who.can_act:
            play.emit(Triggered(who.key, each.term(0).name, "hurts", each.term(0).secret))
            points = conditions.absorb(who, effects.points(play, who, "damage", each.hurts))
            play.emit(Outcome(who.key, "damage", points))
            who.suffer(play, points)
    for each in sources:
        if each.heals and who.can_act and effects.can_be_healed(who):
            play.emit(Triggered(who.key, each.term(0).name, "heals", each.term(0).secret))
            who.regain_health(effects.points(play, who, "mending", each.heals))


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


def leave_order(play: Play, keys: set[str]) -> None:
    """Take some out of the order. If the turn was one of theirs, it passes on (T3)."""
    waiting = _take_out(play, keys)
    if play.fight.active in keys:
        pass_turn(play, waiting)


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
