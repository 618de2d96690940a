"""Calling on skills, riding and Noble Phantasms (G3)."""

from collections.abc import Iterator
from itertools import combinations, islice

from engine.grail.effort import spend
from engine.grail.fighter import Fighter
from engine.grail.sheet import Skill
from engine.messages import Refusal
from engine.names import Vocabulary, fold, pick, shorten, suggestion
from engine.play.context import Play

RIDING = "riding"
_BUILT_IN = Vocabulary(phantasm="noble phantasm, np, fantasme", riding="monte")
_MOST_OFFERED = 24  # combinations; any other can be typed


def choose_skills(
    play: Play[Fighter], who: Fighter, key: str, purpose: str, agile: bool
) -> list[Skill]:
    names: tuple[int | str, ...] = play.choose(key, who, _offers(who, purpose, agile), ())
    return list(dict.fromkeys([_find(who, str(name)) for name in names]))


def _offers(who: Fighter, purpose: str, agile: bool) -> Iterator[tuple[int | str, ...]]:
    """Nothing, each skill that would change this roll, then their combinations."""
    sheet = who.sheet

    def helps(skill: Skill) -> bool:
        if purpose == "attack":
            return bool(skill.bonus or skill.damage or skill.attack or skill is sheet.phantasm)
        return bool(skill.bonus and not skill.attack)

    useful = [skill.name for skill in (sheet.phantasm, *sheet.skills) if skill and helps(skill)]
    if agile and sheet.riding:
        useful.append(RIDING)
    sets = (each for size in range(len(useful) + 1) for each in combinations(useful, size))
    yield from islice(sets, max(_MOST_OFFERED, len(useful) + 1))


def _find(who: Fighter, name: str) -> Skill:
    sheet = who.sheet
    skills = {fold(skill.name): skill for skill in (sheet.phantasm, *sheet.skills) if skill}
    built_in = None if fold(name) in skills else _BUILT_IN.find(name)
    if built_in == "phantasm" and sheet.phantasm:
        return sheet.phantasm
    if built_in == RIDING and sheet.riding is not None:
        return Skill(RIDING, bonus=sheet.riding)
    names = {key: skill.name for key, skill in skills.items()}
    if key := pick(name, names):
        return skills[key]
    hint = suggestion(name, names.values())
    raise Refusal(
        "{name} has no skill “{skill}”: {hint}", name=who.name, skill=shorten(name), hint=hint
    )


def use(play: Play[Fighter], who: Fighter, skill: Skill) -> None:
    if who.uses_left(skill) == 0:
        raise Refusal("{skill} has no use left in this encounter.", skill=skill.name)
    spend(play, who, skill.cost, "skill", skill.name)
    if skill.uses is not None:
        key = fold(skill.name)
        who.change(used={**who.traces.used, key: who.traces.used.get(key, 0) + 1})
