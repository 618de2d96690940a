"""A sheet's counters (T10) and its skills' uses, as `set` reaches them: by their own names."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from engine.names import fold
from engine.play.character import Character


class Count(NamedTuple):
    """A counter or a skill's uses. Saves hold what is spent, which survives an edited sheet."""

    field: Literal["spent", "used"]
    name: str
    full: int
    left: int


def of(who: Character, is_taken: Callable[[str], bool]) -> dict[str, Count]:
    """A character's counts by name. One that `set` already knows becomes, say, `counter Luck`."""
    sheet, found = who.sheet, dict[str, Count]()
    counts = [Count("spent", name, sheet.counters[name], n) for name, n in who.counters.items()]
    counts += [
        Count("used", skill.name, skill.uses, who.uses_left(skill) or 0)
        for skill in sheet.all_skills
        if skill.uses is not None
    ]
    for count in counts:
        is_free = not is_taken(count.name) and fold(count.name) not in map(fold, found)
        word = "counter" if count.field == "spent" else "skill"
        found[count.name if is_free else f"{word} {count.name}"] = count
    return found


def put(who: Character, count: Count, left: int) -> None:
    below = {**getattr(who.state, count.field), fold(count.name): count.full - left}
    who.change(**{count.field: {key: n for key, n in below.items() if n}})
