"""What `set` can change on a Grail War character (T4)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from engine.grail.sheet import bonus_fields, stat_fields
from engine.messages import Refusal
from engine.names import Vocabulary
from engine.schema.kinds import AMOUNT, FLAG, NOTHING, PERSON, Field, Fields, Number, OneOf

if TYPE_CHECKING:
    from engine.grail.fighter import Fighter

_PHASES = Vocabulary(present="présent", dephasing="déphasage, en déphasage", dephased="déphasé")
_SERVANT_ONLY = (
    Field("phase", OneOf(_PHASES)),
    Field("master", PERSON, "maître"),
    Field("adrift", FLAG, "dérive, à la dérive"),
)


def settable(who: Fighter) -> Fields:
    return Fields(
        *(stat for stat in stat_fields(who.rules) if stat.key != "magic"),
        *bonus_fields(who.rules),
        Field("edge", AMOUNT, "avantage"),
        Field("exhausted", FLAG, "épuisé"),
        Field("uses", Number(0, 0), "usages"),
        *(_SERVANT_ONLY if who.is_servant else ()),
        *([Field("seals", Number(0, 99), "sceaux")] if who.sheet.kind == "master" else ()),
    )


def value_of(who: Fighter, key: str) -> bool | int | str:
    values: dict[str, bool | int | str] = {
        "edge": who.state.edge,
        "exhausted": who.exhausted,
        "uses": sum(who.state.used.values()) + who.state.luck_used,
        "phase": who.state.phase,
        "master": who.master.name if who.master else "",
        "adrift": who.adrift,
        "seals": who.seals,
    }
    return values[key] if key in values else who.number(key) or 0


def set_value(who: Fighter, key: str, value: Any) -> None:
    match key:
        case "edge" | "phase":
            who.change(**{key: value})
            who.appear()
        case "exhausted":
            who.change(exhausted="yes" if value else "no")
        case "uses":
            who.change(used={}, luck_used=0)
        case "adrift":
            who.show_pact(False)
            who.change(adrift="released" if value else "no")
        case "seals":
            who.change(seals_spent=who.sheet.seals - value)
        case "master":
            master = None if NOTHING.find(value) else who.scene.find(value)
            if master and master.sheet.kind != "master":
                raise Refusal("{name} is not a Master.", name=master.name)
            if master:
                who.bind_to(master)
            else:
                who.show_pact(False)
                who.change(master="", adrift="no")
        case _ if key in who.sheet.stats:
            was_gone = who.gone
            who.put_stat(key, value)
            if was_gone and (bound := who.master) and (bound.gone or not bound.seals):
                who.cast_adrift("orphaned" if bound.gone else "released")  # as they missed
        case _:
            who.overrule({key: value})
