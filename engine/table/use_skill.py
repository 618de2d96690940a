"""`use`: a skill as an action of its own (T9)."""

from engine.messages import Refusal
from engine.model.abilities import Skill
from engine.model.events import Acted, Became, Outcome
from engine.names import fold
from engine.play import conditions, effects, skills
from engine.play.arguments import take_targets
from engine.play.character import Character
from engine.play.context import Play
from engine.table.order import summon


def usable(who: Character) -> list[Skill]:
    """The skills to offer for `use`: those that do something, or have a price and a text."""
    return [
        skill
        for skill in who.sheet.all_skills
        if skill.is_an_action or (skill.is_descriptive and skill.text and who.is_priced(skill))
    ]


def use(play: Play, first: str, others: list[str] | None) -> None:
    user = play.actor()
    skill, named = skill_and_names(user, [first, *(others or ())])
    if not (skill.is_an_action or skill.is_descriptive):
        raise skills.misused(skill)
    targets = take_targets(play, named)
    if targets and not (skill.is_aimed or skill.is_descriptive):
        raise Refusal("{skill} is used on nobody: leave out the names.", skill=skill.name)
    for target in targets:
        target.require_reachable()
    keys = () if targets == [user] else tuple(target.key for target in targets)
    play.emit(Acted(user.key, "use_on" if keys else "use", keys, names=(skill.name,)))
    user.begin_action(play)
    skills.spend_use(play, user, skill)
    if skill.is_aimed:
        _benefit(play, user, skill, targets or [user])
    if skill.summons:
        summon(play, user, skill.summons, skill.bound)
    if skill.hides:
        user.change(hidden=True, lurking=True)
        play.emit(Became(user.key, "lurking"))


def skill_and_names(user: Character, words: list[str]) -> tuple[Skill, list[str]]:
    """Split words into a skill, whose whole name needs no quotes, and the names after it."""
    known = {fold(skill.name) for skill in user.sheet.all_skills}
    cut = next((n for n in range(len(words), 1, -1) if fold("".join(words[:n])) in known), 1)
    return user.skill_named(" ".join(words[:cut])), words[cut:]


def _benefit(play: Play, user: Character, skill: Skill, targets: list[Character]) -> None:
    points = effects.points(play, user, "mending", skill.heals, own=True)
    emitted = len(play.events)
    for target in targets:
        target.regain_health(points)
        if skill.grants:
            conditions.give(target, conditions.from_skill(user, skill, skill.grants))
    if len(play.events) == emitted:
        play.emit(Outcome(targets[0].key, "unchanged"))
