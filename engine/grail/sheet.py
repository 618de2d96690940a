"""A Grail War character sheet (G1, G3, G5)."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

import msgspec
from msgspec import field
from msgspec.structs import replace

from engine.grail.ranks import Bonus, Rank, letter_of
from engine.grail.rules import GrailRules
from engine.messages import GameWord, Message, Refusal
from engine.model.abilities import Skill
from engine.model.events import Term
from engine.model.sheets import Sheet
from engine.names import Vocabulary, nearest
from engine.schema import abilities
from engine.schema.abilities import PURPOSES
from engine.schema.faults import Fault, KeyPath
from engine.schema.kinds import (
    AMOUNT,
    FLAG,
    LABEL,
    NAME,
    Entries,
    Field,
    Fields,
    Number,
    OneOf,
    Several,
)
from engine.schema.review import find_sheet, review_tests, unknown_name

STAT_SYNONYMS = {
    "melee": "mêlée, combat en mêlée, corps à corps, cac",
    "ranged": "distance, combat à distance, tir",
    "strength": "force, str, for",
    "endurance": "endurance, end, con",
    "agility": "agilité, agi, agl",
    "luck": "chance, lck, luk, cha",
    "intelligence": "intelligence, int",
    "spellcraft": "sorts, sorcellerie",
    "antimagic": "anti-magie, résistance magique, magic resistance",
    "reserves": "réserves, réserves magiques, réserve, mana",
}
STATS = Vocabulary(STAT_SYNONYMS)
TESTABLE = Vocabulary(STAT_SYNONYMS, magic="magie, mag, mgi")
MAGIC = ("spellcraft", "antimagic", "reserves")
ATTACKS = Vocabulary(melee="mêlée", ranged="distance, tir", spell="sort, sortilège")
CHOSEN_DEFENCES = {"guard": "garde", "parry": "parade", "dodge": "esquive", "shield": "bouclier"}
KINDS = Vocabulary(human="humain", master="maître", servant="")
SEALS = 3
RIDING = "riding"
ROLL_WORD = OneOf(Vocabulary({**PURPOSES, **STAT_SYNONYMS}, magic="magie"))


class GrailSkill(Skill, frozen=True, kw_only=True):
    cost: int = 0
    attack: str = field(default="", name="with")
    conceals: bool = False
    anchors: bool = False

    def term(self, value: int) -> Term:
        return Term(RIDING, value) if self.name == RIDING else Skill.term(self, value)


def cost_of(skill: Skill) -> int:
    """In reserves. The table hands skills over under their common type."""
    return skill.cost if isinstance(skill, GrailSkill) else 0


class GrailSheet(Sheet, frozen=True):
    references = ("master",)

    kind: str = "human"
    servant_class: str = field(default="", name="class")
    master: str = ""
    seals: int = SEALS
    stats: dict[str, int] = {}
    armour: int | None = None
    weapon: int = 0
    riding: int | None = None
    legend: int | None = None
    home: tuple[str, ...] = ()
    phantasm: GrailSkill | tuple[GrailSkill, ...] | None = None
    skills: tuple[GrailSkill, ...] = ()

    @property
    def phantasms(self) -> tuple[GrailSkill, ...]:
        return (self.phantasm,) if isinstance(self.phantasm, GrailSkill) else self.phantasm or ()

    def placed_skills(self) -> Iterator[tuple[KeyPath, Skill]]:
        yield from ((("phantasm", index), skill) for index, skill in enumerate(self.phantasms))
        yield from Sheet.placed_skills(self)

    @property
    def all_skills(self) -> tuple[GrailSkill, ...]:
        return (*self.phantasms, *self.skills)

    def changed(self, numbers: Mapping[str, int]) -> Self:
        stats = dict.fromkeys(MAGIC, numbers["magic"]) if "magic" in numbers else {}
        stats |= {key: number for key, number in numbers.items() if key in self.stats}
        others = {key: number for key, number in numbers.items() if not TESTABLE.find(key)}
        return replace(self, stats=self.stats | stats, **others)

    def copied(self, name: str, number: int) -> Self:
        """The sheet of a copy, who does not share the original's Master."""
        return replace(Sheet.copied(self, name, number), master="")


def tested_stats(words: list[str]) -> list[str]:
    stats = [TESTABLE.require(word) for word in words]
    if len(stats) > 2 or len(set(stats)) < len(stats):
        raise Refusal("A roll adds up one characteristic, or two different ones.")
    return stats


def stat_fields(rules: GrailRules) -> Fields:
    rank = Rank(rules)
    return Fields(*(Field(key, rank, ", ".join(s)) for key, s in TESTABLE.synonyms.items()))


def bonus_fields(rules: GrailRules) -> Fields:
    bonus = Bonus(rules)
    return Fields(
        Field("armour", bonus, "armure, armor"),
        Field("weapon", bonus, "arme"),
        Field("riding", bonus, "monte, capacité de monte"),
        Field("legend", bonus, "légende"),
    )


def effect_fields(rules: GrailRules) -> Fields:
    return abilities.effect_fields(Bonus(rules), ROLL_WORD)


def sheet_fields(rules: GrailRules) -> Fields:
    own = (
        Field("with", OneOf(ATTACKS), "avec"),
        abilities.forbids_field(Vocabulary(CHOSEN_DEFENCES)),
        Field("conceals", FLAG, "dissimule"),
        Field("anchors", FLAG, "ancre"),
        Field("cost", AMOUNT, "coût"),
    )
    skill = abilities.skill_fields(effect_fields(rules), own)
    return Fields(
        Field("kind", OneOf(KINDS), "type, nature"),
        Field("class", LABEL, "classe"),
        Field("master", LABEL, "maître"),
        Field("seals", Number(0, 99), "sceaux"),
        Field("stats", stat_fields(rules), "caractéristiques, caracs"),
        *bonus_fields(rules),
        Field("home", Several(NAME), "patrie"),
        Field(
            "phantasm", Entries(skill, usually_one=True), "noble phantasm, np, fantasme, phantasms"
        ),
        Field("skills", Entries(skill), "compétences"),
    )


def make_sheet(values: dict[str, Any], rules: GrailRules) -> GrailSheet:
    given = values.get("stats", {})
    values = {**values, "side": values.get("side") or values.get("seat", "")}  # rivals (T12)
    stats = dict.fromkeys(STATS, rules.ranks[rules.missing_rank])
    if len(phantasms := values.get("phantasm", ())) < 2:  # a lone one is saved as it always was
        values = {**values, "phantasm": next(iter(phantasms), None)}
    return msgspec.convert({**values, "stats": stats}, GrailSheet).changed(given)


def improvised_sheet(name: str, score: int, rules: GrailRules) -> GrailSheet:
    return GrailSheet(name, stats=dict.fromkeys(STATS, score))


def review(sheet: GrailSheet, sheets: Mapping[str, Sheet], rules: GrailRules) -> Iterator[Fault]:
    yield from _review_pact(sheet, sheets)
    yield from review_tests(sheet, tested_stats)
    if not sheet.stats["endurance"] or (sheet.kind == "servant" and not sheet.stats["reserves"]):
        doomed = Message(
            "Whoever is up has at least 1 endurance, and a Servant 1 reserve: raise the 0."
        )
        yield Fault(("stats",), doomed, warning=True)
    if sheet.kind == "servant":
        for key in ("armour", "riding", "phantasm", "legend"):
            if getattr(sheet, key) is None:
                lacks = Message(
                    "Every Servant defines this: {key} is still missing.", key=GameWord(key)
                )
                yield Fault((key,), lacks, warning=True)
    if sheet.kind == "master":
        yield from _review_master(sheet, rules)


def _is_master(sheet: Sheet) -> bool:
    return isinstance(sheet, GrailSheet) and sheet.kind == "master"


def _review_pact(sheet: GrailSheet, sheets: Mapping[str, Sheet]) -> Iterator[Fault]:
    if not sheet.master:
        return
    master = find_sheet(sheet.master, sheets)
    if sheet.kind != "servant":
        yield Fault(("master",), Message('Only a Servant has a Master: add kind = "servant".'))
    elif not isinstance(master, GrailSheet):
        masters = {key: other for key, other in sheets.items() if _is_master(other)}
        if nearest(sheet.master, (other.name for other in masters.values())):
            yield Fault(("master",), unknown_name(sheet.master, masters))
        else:
            to_come = Message("{name} has no sheet yet: make this Master too.", name=sheet.master)
            yield Fault(("master",), to_come, warning=True)
    elif master.kind != "master":
        wrong = Message(
            '{name} is not a Master: give that sheet kind = "master".', name=master.name
        )
        yield Fault(("master",), wrong)


def _review_master(sheet: GrailSheet, rules: GrailRules) -> Iterator[Fault]:
    for stat, value in sheet.stats.items():
        if stat not in MAGIC and value >= rules.ranks["B"]:
            high = Message(
                "A Master's {stat} is at most C, and this is {letter}: lower it.",
                stat=GameWord(stat),
                letter=letter_of(value, rules),
            )
            yield Fault(("stats", stat), high, warning=True)
    for key in ("phantasm", "legend"):
        if getattr(sheet, key) is not None:
            unused = Message("A Master has none: remove `{key}`.", key=GameWord(key))
            yield Fault((key,), unused, warning=True)
