"""`use`: a skill as an action of its own (T9)."""

from collections.abc import Iterable
from functools import partial

from engine.commands import BY, DICE, Param, ParamRole, Takes, Verb
from engine.messages import N_, Refusal
from engine.model.abilities import Skill
from engine.model.events import Acted, Became, Outcome
from engine.names import fold
from engine.play import conditions, effects, skills
from engine.play.arguments import take_targets
from engine.play.character import Character
from engine.play.context import Play
from engine.play.scene import C
from engine.schema.kinds import LABEL, Field, Fields
from engine.table.group_tests import TestRule
from engine.table.order import summon


def usable(who: Character) -> list[Skill]:
    """The skills to offer for `use`: those that do something, or have a price and a text."""
    return [
        skill
        for skill in who.sheet.all_skills
        if skill.is_an_action or (skill.is_descriptive and skill.text and who.is_priced(skill))
    ]


def verb(test: TestRule[C], test_options: Iterable[Field]) -> Verb:
    return Verb(
        "use",
        "utiliser",
        N_("Use a skill"),
        partial(use, test),
        (
            Param("SKILL", LABEL, ParamRole.SKILL),
            Param("NAMES", Takes.EACH_WORD, ParamRole.TARGET, optional=True),
        ),
        Fields(BY, DICE, *test_options),
    )


def use(test: TestRule[C], play: Play[C], first: str, others: list[str] | None) -> None:
    user = play.actor()
    skill, named = skill_and_names(user, [first, *(others or ())])
    targets = take_targets(play, named)
    _check(play, skill, targets)
    helped = targets or [user]
    is_in_vain = bool(skill.heals) and not any(map(effects.can_be_healed, helped))
    if skill.test or is_in_vain:
        play.begin_step()  # so that the price is shown with the odds, and is not yet paid
    if is_in_vain:
        play.warn("{skill} can heal nothing here.", skill=skill.name)
    keys = () if targets == [user] else tuple(target.key for target in targets)
    play.emit(Acted(user.key, "use_on" if keys else "use", keys, names=(skill.name,)))
    user.begin_action(play)
    skills.spend_use(play, user, skill)
    if skill.dc is not None:
        play.options = {"dc": skill.dc, **play.options}
    if skill.test and not test(play, user, skill.test).passes:
        return
    if skill.is_aimed:
        _benefit(play, user, skill, helped)
    if skill.summons:
        summon(play, user, skill.summons, skill.bound)
    if skill.hides:
        user.change(hidden=True, lurking=True)
        play.emit(Became(user.key, "lurking"))


def _check(play: Play, skill: Skill, targets: list[Character]) -> None:
    if not (skill.is_an_action or skill.is_descriptive):
        raise skills.misused(skill)
    if targets and (skill.summons or skill.hides) and not skill.is_aimed:
        raise Refusal("{skill} is used on nobody: leave out the names.", skill=skill.name)
    if not skill.test and (extra := sorted(play.options.keys() - {BY.key, DICE.key})):
        raise Refusal("{skill} takes no test: leave out {key}=.", skill=skill.name, key=extra[0])
    for target in targets:
        target.require_reachable()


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
