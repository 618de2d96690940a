"""How a rehearsal plays a Grail War character. The manual states these tactics."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, cast

from engine.grail.effort import price
from engine.grail.sheet import ATTACKS, STATS, GrailSkill
from engine.model.recording import Value
from engine.names import fold
from engine.table.tactics import skill_to_inflict

if TYPE_CHECKING:
    from engine.grail.fighter import Fighter


def best_attack(who: Fighter) -> str:
    stat = who.stat
    strengths = {
        "melee": stat("melee") + stat("strength") + who.sheet.weapon,
        "ranged": 2 * stat("ranged") + who.sheet.weapon,
        "spell": 2 * stat("spellcraft") if who.spare_reserves >= who.rules.spell_cost else -1,
    }
    return max(strengths, key=strengths.__getitem__)


def command(who: Fighter, foes: Sequence[Fighter]) -> str:
    peers = [foe for foe in foes if foe.is_servant == who.is_servant] or foes
    target = min(peers, key=lambda foe: foe.stat("endurance"))
    rules, spare, kind, options = who.rules, who.spare_reserves, best_attack(who), []
    if skill := _skill(who, target, spare - rules.spell_cost):
        options.append(f"skill={fold(skill.name)}")
        kind = skill.attack or kind
        spare -= skill.cost
    if kind == "spell":
        spare -= rules.spell_cost
    if price(who, 3, who) <= spare:
        options.append("effort=3")
    return " ".join([f"attack {target.key} with={kind}", *options])


def _skill(who: Fighter, target: Fighter, budget: int) -> GrailSkill | None:
    for phantasm in who.sheet.phantasms:
        is_ready = who.has_left(phantasm) and phantasm.cost <= budget
        if is_ready and who.is_helped_by(phantasm, ("attack", *STATS)):
            return phantasm
    skill = cast(GrailSkill | None, skill_to_inflict(who, target))
    return None if skill and skill.attack == "spell" and skill.cost > budget else skill


def for_all(who: Fighter) -> dict[str, Iterable[Value]]:
    """The options that `auto` offers to set for every attack."""
    return {"effort": range(1, 6), "with": ATTACKS, "mod": range(-3, 4)}
