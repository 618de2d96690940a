"""What a corrected past changes in the present (T11)."""

from collections import Counter
from collections.abc import Iterable, Iterator

from engine.model.events import Event, Shifted, Turn, of_kind
from engine.play.character import Character
from engine.play.scene import Scene
from engine.table import by_hand


def differences(before: Scene, after: Scene) -> Iterator[Event]:
    for key in dict.fromkeys(who.key for scene in (after, before) for who in scene.everyone()):
        was, now = before.get(key), after.get(key)
        if not (was and now):
            yield Shifted(key, "status", was.status if was else "", now.status if now else "")
        elif was.state != now.state:
            old, new = _values(was), _values(now)
            changed = (what for what in new if old.get(what, "") != new[what])
            yield from (Shifted(key, what, old.get(what, ""), new[what]) for what in changed)
    if (before.fight.round, before.fight.active) != (after.fight.round, after.fight.active):
        yield Turn(after.fight.active, after.fight.round)


def _values(who: Character) -> dict[str, bool | int | str]:
    values = {field.key: by_hand.value_of(who, field.key) for field in by_hand.settable(who)}
    conditions = (
        c.name + (f" {c.mod:+}" if c.mod else "") + (f" ({c.turns})" if c.turns else "")
        for c in who.state.conditions
    )
    slot = who.state.slot
    return {
        "status": who.status,
        **values,
        "conditions": ", ".join(conditions),
        "initiative": slot.initiative if slot else "",
        "hidden": who.hidden,
    }


def turns_gained(before: Iterable[Event], after: Iterable[Event], scene: Scene) -> Iterator[Event]:
    """For each who has had more turns or fewer in the commands that were played again."""
    old, new = (Counter(e.who for e in of_kind(Turn, run)) for run in (before, after))
    for key in old | new:
        if old[key] != new[key] and scene.get(key):
            yield Shifted(key, "turns_played", old[key], new[key])
