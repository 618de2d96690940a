"""Who takes a blow: the checks that both games make (G13, L6)."""

from collections.abc import Iterable, Iterator
from itertools import islice

from engine.messages import Refusal
from engine.model.events import Acted
from engine.play.character import Character
from engine.play.context import Play
from engine.play.scene import C

_MOST_OFFERED = 12  # protectors; any other can be typed


def check_target(actor: Character, target: Character) -> None:
    if target is actor:
        raise Refusal("{name} is the one acting: name another target, or use by=.", name=actor.name)
    target.require_reachable()


def are_allies(one: Character, other: Character) -> bool:
    """Where no sheet has a side or a player, everyone is on one side and nobody is an ally."""
    has_sides = one.side or one.sheet.player or len(one.scene.campaign.teams) > 1
    return bool(has_sides) and one.is_friend(other)


def choose_protector(play: Play[C], attacker: str, target: Character) -> C:
    """The target, or whoever takes the blow in their place."""
    name = play.choose("def.by", target, _protectors(play, attacker, target), target.name)
    protector = play[target.key] if name == target.name else play.find(name)
    # One who fell earlier in this same attack protects nobody after that.
    if protector is target or (protector.status != "up" and play.was_up(protector)):
        return play[target.key]
    check_target(play[attacker], protector)
    protector.require_able()
    play.emit(Acted(protector.key, "protect", (target.key,)))
    return protector


def _protectors(play: Play, attacker: str, target: Character) -> Iterator[str]:
    yield target.name
    others = (play[key] for key in play.order if key != attacker)
    if play.campaign.seats:  # a step of their own would give them away
        others = (other for other in others if not other.hidden and target.knows(other))
    allies = (other.name for other in others if other.team == target.team and other.can_act)
    yield from islice(allies, _MOST_OFFERED)


def refuse_options(play: Play, keys: Iterable[str], also: str = "") -> None:
    """Refuse the options of a defence roll when there is no defence."""
    given = [key for key in keys if play.options.get(key) not in (None, 0, (), "self")]
    if key := also or next(iter(given), ""):
        raise Refusal("With no defence, {key}= cannot be used: choose one with def=.", key=key)


def announced_raw(play: Play) -> int | None:
    """The total of the damage or wound roll, if the command announces it (T15)."""
    if "raw" in play.options and "damage" in play.options:
        raise Refusal("Give raw= or damage=, not both.")
    raw: int | None = play.options.get("raw")
    return raw
