"""The JSON of `fursa run --json`: a public interface, in English whatever the language."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from campaigns.saves.records import Record
from engine.dice.odds import Odds
from engine.model.events import PEOPLE_FIELDS, Event, FreeRoll, Rolled
from engine.play import approval, seats
from engine.play.character import Character
from engine.play.scene import Scene
from engine.play.steps import Action, Step
from tui.games import summaries
from tui.games.registry import view_of
from tui.games.view import health_word, true_name
from tui.players.audience import Audience
from tui.players.log import PlayersLog
from tui.players.masking import UNKNOWN
from tui.viewers.permissions import KnownScene
from tui.viewers.spectator import Spectator
from tui.viewers.viewer import Reply, Result, Viewer
from tui.wording.text import plain


def reply(viewer: Viewer, result: Result | None, more: Mapping[str, object]) -> dict[str, object]:
    """The object for one line. `result` is None for a line that was refused."""
    found: dict[str, object] = {"ok": result is not None, "events": [], **more}
    if isinstance(viewer, Spectator):
        found["waiting"] = None
    if isinstance(result, Reply) and result.odds:
        found["odds"] = odds(result.odds, viewer.session.scene())
    elif isinstance(result, Reply):
        found["text"] = [plain(row) for row in result.lines]
    record = result if isinstance(result, Record) else None
    if isinstance(viewer, Spectator):
        return found | _for_seat(viewer, record)
    return found | _for_gm(viewer, record)


def _for_gm(viewer: Viewer, record: Record | None) -> dict[str, object]:
    session, pending = viewer.session, viewer.session.step
    fights = {"fight": session.state.name, "fights": sorted(session.running().values())}
    found: dict[str, object] = {"state": state(session.scene()) | fights}
    if record:
        found["events"] = events(record.events, {k: role.name for k, role in record.cast.items()})
    if session.action and pending:
        found["step"] = step(viewer, session.action, pending)
    if session.campaign.seats:
        found["waiting"] = None
        if pending and seats.seat_of(session.campaign, pending):
            found["waiting"] = Scene(session.campaign, pending.state)[pending.decider].name
    return found


def _for_seat(seat: Spectator, record: Record | None) -> dict[str, object]:
    session, players_log = seat.session, PlayersLog(seat.session, seat.seat)
    found: dict[str, object] = {}
    if record:
        found["events"] = events(*players_log.events(record))
    so_far = session.shared.so_far()
    seen = events(*players_log.events(so_far.record)) if so_far else []
    if seat.must_decide and session.action and session.step:
        verb = session.action.line.split()[0]
        found["step"] = step(seat, session.action, session.step) | {"command": verb, "events": seen}
    elif seat.awaits_approval and session.step:
        approver = session.scene().get(session.step.approver)
        found["waiting"] = seat.name(approver) if approver else "GM"
    elif so_far and seen:
        decider = approval.as_others_see(so_far.step).decider
        who = Scene(session.campaign, so_far.step.state).get(decider)
        found |= {"waiting": seat.name(who) if who else UNKNOWN, "so_far": seen}
    elif seat.went_on_to:
        found["waiting"] = seat.went_on_to
    return found | {"state": known_state(seat.audience())}


def state(scene: Scene) -> dict[str, object]:
    return {
        "round": scene.fight.round,
        "active": scene.active.name if scene.active else None,
        "order": [who.name for who in scene.combatants()],
        "characters": {
            who.name: _character(who) | {"seat": who.sheet.seat or None} for who in scene.everyone()
        },
        "day": scene.day,
        "winner": scene.winner or None,
        "tallies": summaries.tallies(scene, true_name),
    }


def _character(who: Character) -> dict[str, object]:
    limited = (skill for skill in who.sheet.all_skills if skill.uses is not None)
    return {
        "status": who.status,
        "fursa": who.state.fursa,
        "conditions": [condition.name for condition in who.state.conditions],
        "initiative": who.state.slot.initiative if who.state.slot else None,
        "side": who.side,
        "hidden": who.hidden,
        "studied": who.state.studied,
        "counters": who.counters,
        "uses": {skill.name: who.uses_left(skill) for skill in limited},
        **who.summary(),
    }


def known_state(audience: Audience) -> dict[str, object]:
    """What a seat knows, under the names that it knows."""
    names = {who.key: name for name, who in KnownScene(audience).known.items()}
    round_, active = audience.turn()
    return {
        "round": round_,
        "active": names[active.key] if active else None,
        "order": [names[who.key] for who in audience.combatants()],
        "characters": {name: _known(audience.scene[key], audience) for key, name in names.items()},
        "day": audience.scene.day,
        "winner": audience.mask(audience.scene.winner) or None,
        "tallies": summaries.tallies(audience.scene, audience.mention, audience.mask),
        "allies": audience.allies(),
    }


def _known(who: Character, audience: Audience) -> dict[str, object]:
    known, view = _character(who), view_of(who.scene.campaign)
    known["conditions"] = [audience.mask(each.name) for each in who.state.conditions]
    known["studied"] = audience.has_studied(who)
    if audience.is_own(who):
        known |= {"initiative": None} if who.state.slot and who.state.slot.secret else {}
        named = (key for key in who.sheet.references if known[key])
        return known | {key: audience.mask(str(known[key])) for key in named}
    shown = ("status", "fursa", "conditions", "studied", *view.controls.public_keys)
    ranks = {"ranks": list(map(plain, view.studied(who)))} if known["studied"] else {}
    return {key: known[key] for key in shown} | {"health": health_word(who)} | ranks


def _in_full(value: object) -> object:
    """A struct with every field, where the save leaves out those at their default."""
    if isinstance(value, msgspec.Struct):
        fields = msgspec.structs.asdict(value).items()
        return {key: _in_full(item) for key, item in fields if key != "secret"}
    return [_in_full(item) for item in value] if isinstance(value, tuple) else value


def events(told: Iterable[Event], names: Mapping[str, str]) -> list[dict[str, Any]]:
    listed = []
    for event in told:
        fields: Any = _in_full(event)
        for field in fields.keys() & PEOPLE_FIELDS:
            keys = fields[field]
            fields[field] = names.get(keys) if isinstance(keys, str) else [names[k] for k in keys]
        if isinstance(event, Rolled | FreeRoll) and event.secret:
            fields["total"] = None
        listed.append({"type": event.__struct_config__.tag, **fields})
    return listed


def odds(each: tuple[Odds, ...], scene: Scene) -> dict[str, object]:
    def one(odds: Odds) -> dict[str, object]:
        success, kill = min(1.0, odds.success), min(1.0, odds.kill or 0.0)
        found: dict[str, object] = {"success": success}
        if odds.damage is not None:
            found = {"hit": success, "damage": odds.damage, "kill": kill}
        if odds.target:
            found |= {"target": scene[odds.target].name, "fursa": odds.fursa}
        return found | ({"grades": odds.grades} if odds.grades else {})

    return one(each[0]) | ({"targets": list(map(one, each))} if len(each) > 1 else {})


def step(viewer: Viewer, action: Action, pending: Step) -> dict[str, object]:
    session, pending = viewer.session, viewer.shown(action, pending)
    scene = Scene(session.campaign, pending.state)
    names = {who.key: viewer.name(who) for who in scene.everyone()}
    roll = pending.roll
    return {
        "command": action.line,
        "events": events(pending.events, names),
        "choices": [
            {
                "key": choice.key,
                "who": names[choice.who],
                "value": choice.value,
                "default": choice.default,
                "options": [option.value for option in viewer.options(action, pending, choice)],
            }
            for choice in viewer.choices(action, pending)
        ],
        "roll": roll
        and {
            "who": names[roll.who],
            "purpose": roll.purpose,
            "dice": [
                {"number": pool.number, "sides": pool.sides} for pool in roll.dice if pool.number
            ],
            "terms": _in_full(roll.terms),
            "difficulty": _in_full(roll.difficulty),
        },
        "warnings": [str(warning) for warning in pending.warnings],
        "approval": pending.is_approval,
    }
