"""Making a record, with who its characters were at that moment."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.saves.records import Record, Role
from engine.model.events import Event
from engine.play.character import Character
from engine.play.recording import Recording
from engine.play.scene import Scene
from engine.play.steps import Done


def role_of(who: Character) -> Role:
    sheet, state = who.sheet, who.state
    team = who.team if who.scene.campaign.seats else ""
    offstage = who.key not in who.scene.order
    return Role(
        who.name,
        who.cover_name,
        sheet.player,
        who.hidden,
        offstage,
        sheet.seat,
        team,
        state.lurking,
        state.unmasked,
    )


def cast_of(events: Iterable[Event], before: Scene, after: Scene) -> dict[str, Role]:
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


def record_of(line: str, before: Scene, done: Done, recording: Recording) -> Record:
    """A played command, still without its revision and its links."""
    return Record(
        0,
        "command",
        after=before.began_as.patch_to(done.state),
        before=done.state.patch_to(before.began_as),
        line=line,
        events=done.events,
        cast=cast_of(done.events, before, Scene(before.campaign, done.state)),
        recording=recording,
    )
