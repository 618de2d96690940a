"""The commands that say whose turn it is (T2), and what the GM is to be reminded of (T16)."""

from collections.abc import Collection

from msgspec.structs import replace

from engine.messages import Refusal
from engine.model.events import Acted, Became, Reminded, Turn, first_of
from engine.model.sheets import Reminder
from engine.play import rounds
from engine.play.character import Character
from engine.play.context import Play
from engine.play.order import take_slot, yet_to_play
from engine.play.scene import Scene
from engine.play.turns import end_turn, pass_turn
from engine.schema.kinds import WORDS


def next_turn(play: Play) -> None:
    _require_fight(play)
    pass_as_before(play)


def pass_as_before(play: Play, followers: Collection[str] = ()) -> None:
    """In a replay, hand the turn to the one who got it before (T11), past a group's `followers`."""
    earlier = play.recorder.earlier_turns if play.recorder else ()
    was = next((turn for turn in earlier if turn.who not in followers), None)
    can_play = was and was.who in play.order and play[was.who].can_act
    if not (was and can_play) or was.round < play.fight.round:
        pass_on(play)
    elif (play.fight.active, play.fight.round) != (was.who, was.round):
        hand_to(play, was)


def hand_to(play: Play, turn: Turn) -> None:
    """Go on to this turn. Whoever is passed over in its round has yet to play."""
    if _comes_next(play, turn):
        pass_on(play)
        return
    if active := play.active:
        end_turn(active)
    while play.fight.round < turn.round:
        rounds.begin(play)
    pass_turn(play, list(dict.fromkeys([turn.who, *yet_to_play(play)])))


def pass_on(play: Play) -> None:
    if active := play.active:
        end_turn(active)
    pass_turn(play, yet_to_play(play))


def _comes_next(play: Play, turn: Turn) -> bool:
    scratch = play.fork()
    pass_on(scratch)
    return first_of(Turn, scratch.events) == turn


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
    take_slot(waiter, leader)
    waiter.change(delayed=True)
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


def remind(play: Play, text: str) -> None:
    reminder = Reminder(play.fight.round + play.options.get("rounds", 1), WORDS.read(text))
    rounds.add_reminders(play, [reminder])
    play.emit(Reminded(reminder.text, reminder.round))


def require_in_order(who: Character) -> None:
    who.require_in_this_fight()
    if who.key not in who.scene.order:
        raise Refusal("{name} is not in the order: `add` comes first.", name=who.name)


def _require_fight(scene: Scene) -> None:
    if not scene.fight.round:
        raise Refusal("No fight is running: `start` one.")
