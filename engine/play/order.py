"""Places in the order, and who has yet to play this round (T1, T3)."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from engine.model.state import Slot
from engine.play.character import Character
from engine.play.scene import Scene

_NO_SLOT = Slot(0, 0, 0)


def slot_of(who: Character) -> Slot:
    return who.state.due.slot if who.state.due else who.state.slot or _NO_SLOT


def placed(scene: Scene, who: Character, place: Slot) -> list[str]:
    """Give them a slot, and return the order with them in it."""
    slots = dict(zip(scene.order, scene.slots(), strict=True))
    order = [key for key in slots if key != who.key]
    later = (n for n, key in enumerate(order) if (slots[key] or _NO_SLOT).rank > place.rank)
    order.insert(next(later, len(order)), who.key)
    who.change(slot=place, due=None, bystander=False, home=scene.fight_key)
    return order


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
            in_order = tuple(key for key in scene.order if key in waiting)
            scene.fight = replace(scene.fight, waiting=in_order)


def take_slot(who: Character, other: Character) -> None:
    """Give someone another's initiative, which stays a secret if that one is no teammate."""
    slot = slot_of(other)
    who.change(slot=replace(slot, secret=slot.secret or other.hidden or not who.knows(other)))
