"""How the simulator plays a Grail War character. The manual states this policy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.grail.effort import price

if TYPE_CHECKING:
    from engine.grail.fighter import Fighter


def command(who: Fighter, foes: Sequence[Fighter]) -> str:
    peers = [foe for foe in foes if foe.is_servant == who.is_servant] or foes
    target = min(peers, key=lambda foe: foe.stat("endurance"))
    rules, stat = who.rules, who.stat
    spare = stat("reserves") - who.full("reserves") // rules.weary_divisor - 1
    options = []

    strengths = {
        "melee": stat("melee") + stat("strength") + who.sheet.weapon,
        "ranged": 2 * stat("ranged") + who.sheet.weapon,
        "spell": 2 * stat("spellcraft") if spare >= rules.spell_cost else -1,
    }
    kind = max(strengths, key=strengths.__getitem__)
    phantasm = who.sheet.phantasm
    if phantasm and who.uses_left(phantasm) != 0 and phantasm.cost + rules.spell_cost <= spare:
        options.append("skill=phantasm")
        kind = phantasm.attack or kind
        spare -= phantasm.cost
    if kind == "spell":
        spare -= rules.spell_cost
    if price(who, 3, who) <= spare:
        options.append("effort=3")
    return " ".join([f"attack {target.key} with={kind}", *options])
