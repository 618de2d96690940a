"""A skill in a form: its kind decides which of its many fields are shown."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from campaigns.file.layout import Table
from engine.messages import N_
from engine.names import Vocabulary
from engine.schema.faults import KeyPath
from engine.schema.kinds import OneOf
from tui.app.forms import rows
from tui.app.forms.rows import Row
from tui.games.controls import SkillKind
from tui.wording.words import heading

SORT = "sort"  # the row of the form that is no key of the file
_ANY = "any_key"
_PRICE = ("cost", "spends", "uses", "per")
_ACTION = ("test", "dc", *_PRICE)
_CONSTANT = ("bonus", "on", "damage", "armour", "heals")
_NEEDS = {"per": "uses", "dc": "test", "spends": "counters"}  # a field, and what it waits for
KINDS = {
    "for_rolls": SkillKind(("bonus", "damage", "pierces", "with", "forbids", *_PRICE)),
    "passive": SkillKind(_CONSTANT, {"passive": True}),
    "aura": SkillKind(_CONSTANT, {"aura": True}),
    "heals": SkillKind(("heals", *_ACTION)),
    "inflicts": SkillKind(("inflicts", "bound", *_PRICE)),
    "grants": SkillKind(("grants", "bound", *_ACTION)),
    "summons": SkillKind(("summons", "bound", *_ACTION)),
    "hides": SkillKind(_ACTION, {"hides": True}),
    "test": SkillKind(_ACTION),
    "spare_life": SkillKind(("revives", "uses", "per"), {"revives": 1, "uses": 1}),
}
EFFECT_HINTS = {
    "mod": N_("Added to action rolls and Tests."),
    "on": N_("Limits that bonus, as in attack, defence, agility. Blank: every roll."),
    "damage": N_("Added to the damage of each blow that they land."),
    "armour": N_("Added to their armour."),
    "pierces": N_("How much of the target's armour each blow ignores."),
    "hurts": N_("Taken as each of their turns starts, past armour: a number, or dice as in 1d6+2."),
    "heals": N_("Regained as each of their turns starts: a number, or dice as in 1d6+2."),
    "unhealable": N_("Whether nothing heals them while it lasts."),
}
HINTS = {
    **EFFECT_HINTS,
    SORT: N_("What sort of skill it is. Space lists them; the last one shows every field."),
    "bonus": EFFECT_HINTS["mod"],
    "heals": N_("A number, or dice as in 1d6+2. Always on, it heals as each turn starts."),
    "passive": N_("Whether its effects always count, with no call, cost or use."),
    "aura": N_("Whether its effects count for allies in the fight, while its owner can act."),
    "forbids": N_("The defences that the target of this blow cannot choose, with commas."),
    "inflicts": N_("The condition for whoever the blow damages. Make it under Conditions."),
    "grants": N_("The condition for those it is used on. Make it under Conditions."),
    "summons": N_("Whose copies join the summoner's side, and how many."),
    "hides": N_("Whether using it hides them until they attack."),
    "revives": N_("The health with which they stay up, when they would fall."),
    "bound": N_("Whether what it gives or summons goes when its user is no longer up."),
    "test": N_("A characteristic to test first, or two with a +. Its effects need a success."),
    "dc": N_("The difficulty of that test. Blank: the usual one."),
    "spends": N_("The counters that each use takes, as in Breath 2."),
    "uses": N_(
        "How many times it can be used. They come back after each encounter, or as the next field "
        "says. Blank: no limit."
    ),
    "per": N_("Blank: its uses come back after each encounter."),
    "text": N_("What it does, in your own words. Their player can read this."),
}


class SkillRows:
    def __init__(self, own_kinds: Mapping[str, SkillKind]) -> None:
        self._kinds = {**KINDS, **own_kinds}
        self._sorts = OneOf(Vocabulary(dict.fromkeys([*self._kinds, _ANY], "")))

    def narrowed(self, every: Iterable[Row], values: Table) -> Iterator[Row]:
        """The rows that each skill's kind shows, and any other that has had a value."""
        listed, counters = list(every), any(values.get("counters", {}).values())
        tables = {row.path[:-1] for row in listed if row.path[-1] == "inflicts"}
        for row in listed:
            if not (path := next((t for t in tables if row.path[: len(t)] == t), None)):
                yield row
                continue
            skill, key = rows.get(values, path), str(row.path[len(path)])
            kind = self._kinds.get(sort := skill.setdefault(SORT, self._sort_of(skill)))
            kind = kind or self._kinds["for_rolls"]
            is_set = key in skill and skill[key] is not kind.sets.get(key)
            is_idle = key in _NEEDS and not (skill | {"counters": counters}).get(_NEEDS[key])
            if (key in ("name", "text", *kind.fields) and not is_idle) or is_set or sort == _ANY:
                yield row
            if key == "name":
                yield Row((*path, SORT), f"  {heading(SORT)}", self._sorts)

    def _sort_of(self, skill: Table) -> str:
        marks = {sort: next(iter(kind.sets or kind.fields)) for sort, kind in self._kinds.items()}
        del marks["for_rolls"]
        return next((sort for sort, key in marks.items() if skill.get(key)), "for_rolls")

    def change_sort(self, values: Table, path: KeyPath, sort: Any) -> None:
        """Give a skill another kind, dropping what the old kind had filled in by itself."""
        skill = rows.get(values, path)
        old, new = (self._kinds.get(each, SkillKind(())) for each in (skill.get(SORT), sort))
        for key, value in list(skill.items()):
            if value == "" or value == old.sets.get(key):
                del skill[key]
        skill |= {**new.sets, **skill, SORT: sort}


def key_of(row: Row) -> str:
    """The key of a skill that a row is about."""
    return "summons" if "summons" in row.path else str(row.path[-1])
