"""Who a record's characters were when it was made."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from campaigns.saves.records import Role
from engine.model.character import Character
from engine.model.events import Event
from engine.model.scene import Scene


def role_of(who: Character) -> Role:
    sheet, traces = who.sheet, who.traces
    team = who.team if who.scene.campaign.seats else ""
    offstage = who.key not in who.scene.order
    return Role(
        who.name,
        who.mask,
        sheet.player,
        who.hidden,
        offstage,
        sheet.seat,
        team,
        traces.lurking,
        traces.unmasked,
    )


def cast_of(events: Iterable[Event], before: Scene[Any], after: Scene[Any]) -> dict[str, Role]:
    cast = {}
    for key in dict.fromkeys(key for event in events for key in event.people()):
        role, was = role_of(after.get(key) or before[key]), before.get(key)
        is_seen_going = role.lurking and was is not None and not was.hidden
        cast[key] = replace(
            role,
            hidden=role.hidden and not is_seen_going,
            offstage=key not in before.order and key not in after.order,
        )
    return cast
