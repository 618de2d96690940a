"""How rehearsals and `auto` play a turn. They use a skill only where the gain is plain."""

from collections.abc import Iterator, Sequence

from engine import limits
from engine.model.abilities import Skill
from engine.model.state import Condition
from engine.names import fold
from engine.play import conditions, effects
from engine.play.character import Character

_LOW_HEALTH = 1 / 3  # of full health
_LEAST_TURNS = 3  # the turns that a bonus must last to be worth an action


def _affordable(who: Character) -> Iterator[Skill]:
    return (s for s in who.sheet.all_skills if who.has_left(s) and who.can_spare(s))


def _has_condition(who: Character, condition: str) -> bool:
    return any(fold(each.name) == fold(condition) for each in who.state.conditions)


def skill_to_inflict(who: Character, target: Character) -> Skill | None:
    """A skill to call on in an attack, for a condition that the target does not bear yet."""
    skills = (skill for skill in _affordable(who) if skill.inflicts and skill.is_for_rolls)
    return next((skill for skill in skills if not _has_condition(target, skill.inflicts)), None)


def command(who: Character, foes: Sequence[Character]) -> str | None:
    """What they do on their turn against these foes, if anything."""
    return _instead_of_attacking(who) or (who.tactics(foes) if foes else None)


def _allies(who: Character) -> list[Character]:
    """Those of their side who are up, themselves included."""
    return [w for w in who.scene.combatants() if w.team == who.team and w.status == "up"]


def _instead_of_attacking(who: Character) -> str | None:
    """A command that is better than attacking, if any."""
    for skill in _affordable(who):
        line = f"use {fold(skill.name)}"
        if skill.summons:
            if _should_summon(who, skill.summons.name, skill.summons.count, _allies(who)):
                return line
        elif skill.is_aimed and skill.heals:
            low = (ally for ally in _allies(who) if ally.health <= _LOW_HEALTH)
            if hurt := [ally for ally in low if not effects.unhealable_cause(ally)]:
                return f"{line} {min(hurt, key=lambda ally: ally.health).key}"
        elif skill.grants and not _has_condition(who, skill.grants):
            granted = conditions.named(who.scene.campaign, skill.grants)
            if _is_a_lasting_bonus(granted):
                return line
    return who.before_attacking()


def _should_summon(who: Character, name: str, count: int, allies: Sequence[Character]) -> bool:
    scene = who.scene
    model = scene.campaign.current_key(fold(name))
    has_room = len(scene.order) + len(scene.reinforcements()) + count <= limits.COMBATANTS
    has_room &= scene.headcount() + count <= limits.CHARACTERS
    origins = filter(None, (ally.state.origin for ally in allies))
    return has_room and model in scene.campaign.sheets and all(o.like != model for o in origins)


def _is_a_lasting_bonus(condition: Condition) -> bool:
    numbers = (condition.mod, condition.damage, condition.armour)
    harms = min(numbers) < 0 or condition.hurts or condition.unhealable
    lasts = not any(0 < n < _LEAST_TURNS for n in (condition.turns, condition.rounds))
    helps = any(numbers) or condition.heals or condition.pierces or condition.absorbs
    return lasts and not harms and bool(helps)
