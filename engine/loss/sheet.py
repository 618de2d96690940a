"""A Loss character sheet (L1, L4, L11)."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.loss.rules import BOXES, LossRules
from engine.messages import Message, Word
from engine.model.campaign import Sheet
from engine.names import Vocabulary, fold
from engine.schema import abilities
from engine.schema.abilities import PURPOSES, AnyOf
from engine.schema.faults import Fault
from engine.schema.kinds import (
    AMOUNT,
    FLAG,
    NAME,
    NUMBER,
    TEXT,
    Entries,
    Field,
    Fields,
    OneOf,
    OpenFields,
)

TRAITS = Vocabulary(
    power="pouvoir",
    empathy="empathie",
    might="puissance",
    agility="agilité",
    mind="esprit",
    instinct="",
)
_WEAPON_TALENTS = {
    "melee": "mêlée",
    "brawl": "bagarre, corps à corps, mains nues, bare hands",
    "archery": "archerie, tir à l'arc",
    "throwing": "lancer, armes de jet",
    "impellers": "impulseurs, armes à impulsion",
    "heavy": "armes lourdes, lourdes",
}
COMBAT_TALENTS = Vocabulary(_WEAPON_TALENTS, dodge="esquive")
_PARRY = Vocabulary(parry="parade")  # no Talent, but what a shield's `talent` will say
TRAIT_OF = {
    "melee": "might",
    "brawl": "might",
    "dodge": "agility",
    "archery": "instinct",
    "throwing": "instinct",
    "impellers": "instinct",
    "heavy": "mind",
}
RANGED = ("archery", "throwing", "impellers", "heavy")
SHEET_NUMBERS = Fields(
    Field("armour", AMOUNT, "armure, armor"),
    Field("damage_bonus", NUMBER, "bonus_dégâts, bonus de dégâts"),
    Field("score", AMOUNT),
)


@lru_cache(maxsize=1024)
def talent_key(name: str) -> str:
    return COMBAT_TALENTS.find(name) or _PARRY.find(name) or fold(name)


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: str
    talent: str = "melee"
    damage: int = 0
    raises: int = 0


class Gear(Struct, frozen=True, omit_defaults=True):
    name: str
    talent: str
    raises: int = 1


class Archetype(Struct, frozen=True, omit_defaults=True):
    name: str
    when: str = ""


class LossSheet(Sheet, frozen=True):
    minion: bool = False
    score: int | None = None  # stands for Trait + Talent wherever the Talent is not given
    traits: dict[str, int] = {}
    talents: dict[str, int] = {}
    boxes: tuple[int, ...] = ()
    armour: int = 0
    damage_bonus: int = 0
    archetype: Archetype | None = None
    weapons: tuple[Weapon, ...] = ()
    gear: tuple[Gear, ...] = ()

    def talent_name(self, typed: str) -> str | None:
        """The sheet's own spelling of a Talent that it has."""
        if typed in self.talents:
            return typed
        key = talent_key(typed)
        return next((name for name in self.talents if talent_key(name) == key), None)

    def changed(self, numbers: Mapping[str, int]) -> Self:
        traits, talents, others = dict(self.traits), dict(self.talents), {}
        for key, number in numbers.items():
            if TRAITS.find(key):
                traits[key] = number
            elif SHEET_NUMBERS.find(key):
                others[key] = number
            else:
                talents[self.talent_name(key) or key] = number
        return replace(self, traits=traits, talents=talents, **others)


def _numbers(words: Vocabulary) -> list[Field]:
    return [Field(key, AMOUNT, ", ".join(synonyms)) for key, synonyms in words.synonyms.items()]


TRAIT_FIELDS = Fields(*_numbers(TRAITS))
TALENT_FIELDS = OpenFields(*_numbers(COMBAT_TALENTS), others=AMOUNT)
_NAME = Field("name", NAME, "nom", required=True)
_RAISES = Field("raises", AMOUNT, "augmentations, ag")
_WEAPON = Fields(
    _NAME,
    Field("talent", OneOf(Vocabulary(_WEAPON_TALENTS))),
    Field("damage", NUMBER, "dégâts"),
    _RAISES,
    shorthand="name",
)
_ROLL_WORDS = {key: ", ".join(s) for key, s in (TRAITS.synonyms | COMBAT_TALENTS.synonyms).items()}
EFFECT_FIELDS = abilities.effect_fields(NUMBER, AnyOf(Vocabulary(PURPOSES | _ROLL_WORDS)))
_FIELDS = Fields(
    Field("minion", FLAG, "sbire"),
    Field("traits", TRAIT_FIELDS),
    Field("talents", TALENT_FIELDS),
    Field("boxes", BOXES, "cases, blessures"),
    *SHEET_NUMBERS,
    Field("archetype", Fields(_NAME, Field("when", TEXT, "quand"), shorthand="name")),
    Field("weapons", Entries(_WEAPON), "armes"),
    Field(
        "gear", Entries(Fields(_NAME, Field("talent", NAME, required=True), _RAISES)), "équipement"
    ),
    Field("skills", Entries(abilities.skill_fields(EFFECT_FIELDS)), "compétences, avantages"),
)


def sheet_fields(rules: LossRules) -> Fields:
    return _FIELDS


def effect_fields(rules: LossRules) -> Fields:
    return EFFECT_FIELDS


def make_sheet(values: dict[str, Any], rules: LossRules) -> LossSheet:
    return msgspec.convert(values, LossSheet)


def review(sheet: LossSheet, sheets: Mapping[str, Any], rules: LossRules) -> Iterator[Fault]:
    if sheet.boxes and not any(sheet.boxes):
        yield Fault(("boxes",), Message("In `boxes`, at least one level needs a box."))
    if len({fold(weapon.name) for weapon in sheet.weapons}) < len(sheet.weapons):
        yield Fault(("weapons",), Message("Two weapons have the same name: change one."))
    for key in ("archetype", "boxes"):
        if sheet.minion and getattr(sheet, key):
            unused = Message("A minion makes no use of this: remove `{key}`.", key=Word(key))
            yield Fault((key,), unused, warning=True)
