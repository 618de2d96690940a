"""The JSON of `fursa run --json`: a public interface, in English whatever the language."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from campaigns.session import Session
from engine.dice.odds import Odds
from engine.model.events import Event
from engine.model.scene import Scene
from engine.play import stepper
from engine.play.steps import Action, Step

_PEOPLE = ("who", "opponent", "until")


def state(scene: Scene[Any]) -> dict[str, object]:
    return {
        "round": scene.fight.round,
        "active": scene.active.name if scene.active else None,
        "order": [who.name for who in scene.combatants()],
        "characters": {
            who.name: {
                "status": who.status,
                "fursa": who.traces.fursa,
                "conditions": [condition.text for condition in who.traces.conditions],
                "initiative": who.traces.seat.initiative if who.traces.seat else None,
                "side": who.side,
                "hidden": who.hidden,
                "studied": who.traces.studied,
                "counters": who.counters,
                "uses": {
                    skill.name: who.uses_left(skill)
                    for skill in who.sheet.all_skills
                    if skill.uses is not None
                },
                **who.summary(),
            }
            for who in scene.everyone()
        },
    }


def _in_full(value: object) -> object:
    """A struct with every field, where the save leaves out those at their default."""
    if isinstance(value, msgspec.Struct):
        return {key: _in_full(item) for key, item in msgspec.structs.asdict(value).items()}
    return [_in_full(item) for item in value] if isinstance(value, tuple) else value


def events(told: Iterable[Event], names: Mapping[str, str]) -> list[dict[str, Any]]:
    listed = []
    for event in told:
        fields: Any = _in_full(event)
        fields |= {key: names.get(fields[key]) for key in _PEOPLE if key in fields}
        if "targets" in fields:
            fields["targets"] = [names[key] for key in fields["targets"]]
        listed.append({"type": event.__struct_config__.tag, **fields})
    return listed


def odds(each: tuple[Odds, ...], scene: Scene[Any]) -> dict[str, object]:
    def one(odds: Odds) -> dict[str, object]:
        attack = {
            "hit": min(1.0, odds.success),
            "damage": odds.damage,
            "kill": min(1.0, odds.kill or 0.0),
        }
        found: dict[str, object] = (
            {"success": min(1.0, odds.success)} if odds.damage is None else {**attack}
        )
        if odds.target:
            found |= {"target": scene[odds.target].name, "fursa": odds.fursa}
        return found | ({"grades": odds.grades} if odds.grades else {})

    return one(each[0]) | ({"targets": list(map(one, each))} if len(each) > 1 else {})


def step(session: Session, action: Action, pending: Step) -> dict[str, object]:
    scene: Scene[Any] = Scene(session.campaign, pending.state)
    names = {who.key: who.name for who in scene.everyone()}
    at = (session.campaign, session.state, action, pending)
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
                "options": [option.value for option in stepper.legal_options(*at, choice)],
            }
            for choice in stepper.open_choices(*at)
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
    }
