"""The one place that gathers what acts on a character (T8), for play, odds and rehearsal alike."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from engine.messages import Refusal
from engine.model.abilities import Effects, Skill
from engine.model.events import Term
from engine.names import fold
from engine.play.character import Character
from engine.play.context import Play
from engine.play.steps import Roll
from engine.schema.amounts import parts_of


def auras(who: Character) -> list[tuple[Character, Skill]]:
    """The auras that reach a character, each with its source."""
    scene = who.scene
    if not scene.campaign.aura_keys or who.key not in scene.order:
        return []
    found = [
        (other, skill)
        for other in scene.with_auras()
        for skill in other.sheet.all_skills
        if skill.aura and other is not who and other.is_friend(who) and other.can_act
    ]
    if who.rules.auras_add:
        return found
    found.sort(key=lambda aura: (aura[1].mod, aura[1].damage, aura[1].armour, aura[1].pierces))
    return list({fold(skill.name): (other, skill) for other, skill in found}.values())


def constant_skills(who: Character) -> list[Skill]:
    if not who.scene.campaign.skills:
        return []
    own = [skill for skill in who.sheet.all_skills if skill.passive]
    return own + [replace(skill, secret=True) if by.hidden else skill for by, skill in auras(who)]


def active_effects(who: Character) -> list[Effects]:
    """The skills and conditions that act on them without being called on."""
    return [*constant_skills(who), *who.state.conditions]


def counts_on(effects: Effects, roll: Collection[str]) -> bool:
    """Whether a bonus counts on a roll. `roll` holds its purpose and what it is made with."""
    return not effects.on or not set(map(fold, effects.on)).isdisjoint(map(fold, roll))


def roll_terms(sources: Iterable[Effects], roll: Collection[str]) -> list[Term]:
    return [each.term(each.mod) for each in sources if each.mod and counts_on(each, roll)]


def damage_terms(who: Character, called: Iterable[Skill]) -> list[Term]:
    return [each.term(each.damage) for each in (*called, *active_effects(who)) if each.damage]


def armour_terms(
    who: Character, called: Iterable[Skill], against: Iterable[Effects] = ()
) -> list[Term]:
    """Their armour and what adds to it, less what the blow's effects pierce of it (T16)."""
    terms = [Term("armour", who.armour)]
    terms += [replace(e.term(e.armour), label="armour") for e in (*called, *active_effects(who))]
    for each in against:
        left = max(0, sum([term.value for term in terms]))
        terms.append(replace(each.term(-min(each.pierces, left)), label="armour"))
    return [term for term in terms if term.value]


def piercing(attacker: Character, called: Iterable[Skill]) -> list[Effects]:
    return [each for each in (*called, *active_effects(attacker)) if each.pierces]


def unhealable_cause(who: Character) -> str:
    """The name of whatever makes them unhealable, if anything does."""
    return next((each.term(0).name for each in active_effects(who) if each.unhealable), "")


def can_be_healed(who: Character) -> bool:
    return who.health < 1 and not unhealable_cause(who)


def require_healable(who: Character) -> None:
    if cause := unhealable_cause(who):
        raise Refusal(
            "{name} cannot be healed ({cause}): `cure` that, or use `set`.",
            name=who.name,
            cause=cause,
        )


def points(play: Play, who: Character, purpose: str, amount: int | str, own: bool = False) -> int:
    """An amount as a number, rolling its dice if it has any. `own`: `who` rolls them."""
    pools, bonus = parts_of(amount)
    terms = (Term("bonus", bonus),) if bonus else ()
    roll = Roll(who.key, purpose, pools, terms, suffered=not own)
    return max(0, play.roll(roll)) if pools else bonus
