"""From a grade to points of damage (G14). Pure, so that play and odds share it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.dice.throwing import Pool
from engine.grail.fighter import Fighter
from engine.grail.grades import CRITICAL
from engine.grail.rolls import Attempt
from engine.model.abilities import Skill
from engine.model.events import Term
from engine.play import effects
from engine.play.steps import Roll

ROLLS_WITH = {"melee": "melee", "ranged": "ranged", "spell": "spellcraft"}
WOUNDS_WITH = {"melee": "strength", "ranged": "ranged", "spell": "spellcraft"}


class Blow(NamedTuple):
    attacker: Fighter
    kind: str
    skills: Sequence[Skill]
    attempt: Attempt
    stat: str  # what it falls on: endurance, unless it is aimed
    exploits: int  # those that were not cancelled
    cancelled: int
    exceptional: bool
    raw: int | None  # the wound roll's total, if it is announced


class Defence(NamedTuple):
    target: Fighter
    attempt: Attempt
    skills: Sequence[Skill] = ()


def _dice(who: Fighter, attempt: Attempt) -> Pool:
    rules = who.rules
    return Pool(attempt.effort if rules.effort_wounds and attempt.effort else rules.wound_dice, 6)


def wound_roll(blow: Blow, grade: int) -> Roll:
    who, stat = blow.attacker, WOUNDS_WITH[blow.kind]
    bonuses = [
        Term("weapon", 0 if blow.kind == "spell" else who.sheet.weapon),
        *effects.damage_terms(who, blow.skills),
        Term("grade", who.rules.grade_bonus if grade >= 3 else 0),
    ]
    if grade == CRITICAL:
        bonuses.append(Term("critical", sum([term.value for term in bonuses])))
    dice = (_dice(who, blow.attempt), Pool(blow.exploits, who.rules.exploit_die))
    terms = (Term(stat, who.stat(stat)), *[term for term in bonuses if term.value])
    return Roll(who.key, "wound", dice, terms, announced=blow.raw)


def soak_roll(blow: Blow, defence: Defence) -> Roll:
    who = defence.target
    terms = [Term("endurance", who.stat("endurance"))]
    exposed = who.state.phase == "dephasing" and blow.attacker.is_servant  # G22
    if not exposed:
        piercing = effects.piercing(blow.attacker, blow.skills)
        terms += effects.armour_terms(who, defence.skills, piercing)
    return Roll(who.key, "soak", (_dice(who, defence.attempt),), tuple(terms))


def damage_divisor(blow: Blow, target: Fighter) -> int:
    """What damage is divided by: a Servant takes less from anyone who is no Servant."""
    outclassed = target.is_servant and not blow.attacker.is_servant and not blow.exceptional
    return target.rules.mortal_divisor if outclassed else 1


def damage_of(margin: int, divisor: int) -> int:
    """The damage when the wound roll beats the soak roll by `margin`."""
    return margin // divisor if margin > 0 else 0
