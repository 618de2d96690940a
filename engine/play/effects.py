"""The one place that gathers what acts on a character (T8), for play, odds and rehearsal alike."""

from collections.abc import Collection, Iterable

from engine.messages import Refusal
from engine.model.abilities import Effects, Skill
from engine.model.events import Afflicted, Term
from engine.model.state import Condition
from engine.names import fold
from engine.play.campaign import Campaign
from engine.play.character import Character
from engine.play.context import Play
from engine.play.steps import Roll
from engine.schema.amounts import parts_of


def auras(who: Character) -> list[tuple[Character, Skill]]:
    """The auras that reach a character, each with its source."""
    scene = who.scene
    if not scene.campaign.has_auras or who.key not in scene.order:
        return []
    return [
        (other, skill)
        for other in scene.combatants()
        for skill in other.sheet.all_skills
        if skill.aura and other is not who and other.team == who.team and other.can_act
    ]


def constant_skills(who: Character) -> list[Skill]:
    if not who.scene.campaign.skills:
        return []
    own = [skill for skill in who.sheet.all_skills if skill.passive]
    return own + [skill for _source, skill in auras(who)]


def active_effects(who: Character) -> list[Effects]:
    """The skills and conditions that act on him without being called on."""
    return [*constant_skills(who), *who.state.conditions]


def counts_on(effects: Effects, roll: Collection[str]) -> bool:
    """Whether a bonus counts on a roll. `roll` holds its purpose and what it is made with."""
    return not effects.on or not set(map(fold, effects.on)).isdisjoint(map(fold, roll))


def roll_terms(sources: Iterable[Effects], roll: Collection[str]) -> list[Term]:
    return [each.term(each.mod) for each in sources if each.mod and counts_on(each, roll)]


def damage_terms(who: Character, called: Iterable[Skill]) -> list[Term]:
    return [each.term(each.damage) for each in (*called, *active_effects(who)) if each.damage]


def armour_terms(who: Character, called: Iterable[Skill], sign: int = 1) -> list[Term]:
    sources = (each for each in (*called, *active_effects(who)) if each.armour)
    return [Term("armour", sign * each.armour, each.term(0).name) for each in sources]


def unhealable_cause(who: Character) -> str:
    """The name of whatever makes him unhealable, if anything does."""
    return next((each.term(0).name for each in active_effects(who) if each.unhealable), "")


def require_healable(who: Character) -> None:
    if cause := unhealable_cause(who):
        raise Refusal(
            "{name} cannot be healed ({cause}): `cure` that, or use `set`.",
            name=who.name,
            cause=cause,
        )


def points(play: Play, who: Character, purpose: str, amount: int | str) -> int:
    """An amount as a number, rolling its dice if it has any."""
    pools, bonus = parts_of(amount)
    terms = (Term("bonus", bonus),) if bonus else ()
    return max(0, play.roll(Roll(who.key, purpose, pools, terms))) if pools else bonus


def condition_named(campaign: Campaign, text: str) -> Condition:
    """A condition, with the effects that the campaign gives that name if it does."""
    if not (named := campaign.conditions.get(fold(text))):
        return Condition(text)
    effects = {key: getattr(named, key) for key in Effects.__struct_fields__}
    return Condition(named.name, named.turns, **effects)


def add_condition(who: Character, new: Condition) -> None:
    """Give a condition, in place of any of the same name (T5)."""
    conditions = {fold(other.name): other for other in who.state.conditions}
    who.change(conditions=tuple((conditions | {fold(new.name): new}).values()))
    who.scene.emit(Afflicted(who.key, new.name, new.turns, new.mod, new.until))
