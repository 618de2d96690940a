"""Who a record's characters were when it was made."""

from collections.abc import Iterable
from typing import Any

from campaigns.saves.records import Role
from engine.model.events import Event
from engine.model.scene import Scene


def cast_of(events: Iterable[Event], before: Scene[Any], after: Scene[Any]) -> dict[str, Role]:
    keys = dict.fromkeys(key for event in events for key in event.people())
    people = (after.get(key) or before[key] for key in keys)
    seated = {*before.order, *after.order}
    return {
        c.key: Role(c.name, c.sheet.alias, c.sheet.player, c.hidden, c.key not in seated)
        for c in people
    }
