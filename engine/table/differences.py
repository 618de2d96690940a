"""What a corrected past changes in the present (T11)."""

from collections.abc import Iterator
from typing import Any

from engine.model.character import Character
from engine.model.events import Event, Shifted, Turn
from engine.model.scene import Scene
from engine.table import by_hand


def differences(before: Scene[Any], after: Scene[Any]) -> Iterator[Event]:
    for key in dict.fromkeys(who.key for scene in (after, before) for who in scene.everyone()):
        was, now = before.get(key), after.get(key)
        if not (was and now):
            yield Shifted(key, "status", was.status if was else "", now.status if now else "")
        elif was.traces != now.traces:
            old, new = _values(was), _values(now)
            changed = (what for what in new if old.get(what, "") != new[what])
            yield from (Shifted(key, what, old.get(what, ""), new[what]) for what in changed)
    if (before.fight.round, before.fight.active) != (after.fight.round, after.fight.active):
        yield Turn(after.fight.active, after.fight.round)


def _values(who: Character) -> dict[str, bool | int | str]:
    values = {field.key: by_hand.value_of(who, field.key) for field in by_hand.settable(who)}
    conditions = (
        " ".join(filter(None, [c.text, f"{c.mod:+}" * bool(c.mod), f"({c.turns})" * bool(c.turns)]))
        for c in who.traces.conditions
    )
    slot = who.traces.slot
    return {
        "status": who.status,
        **values,
        "conditions": ", ".join(conditions),
        "initiative": slot.initiative if slot else "",
        "hidden": who.hidden,
    }
