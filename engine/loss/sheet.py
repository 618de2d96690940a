"""A Loss character sheet (L1, L4, L11)."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.loss.rules import BOXES, LossRules
from engine.loss.talents import (
    COMBAT_TALENTS,
    RANGED,
    TALENTS,
    TRAITS,
    VIRTUES,
    WIELDED,
    talent_key,
)
from engine.messages import GameWord, Message, Refusal
from engine.model.sheets import Sheet
from engine.names import Vocabulary, fold
from engine.schema import abilities
from engine.schema.abilities import PURPOSES, AnyOf
from engine.schema.faults import Fault
from engine.schema.kinds import (
    AMOUNT,
    FLAG,
    LABEL,
    NAME,
    NUMBER,
    TEXT,
    Entries,
    Field,
    Fields,
    Number,
    OneOf,
    OpenFields,
)
from engine.schema.review import review_tests

VIRTUE = "virtues."  # before its name as a key of `set`, since a Talent may be called the same
MINION = Field("minion", FLAG, "sbire")
SHEET_NUMBERS = Fields(
    Field("armour", AMOUNT, "armure, armor"),
    Field("damage_bonus", NUMBER, "bonus_dégâts, bonus de dégâts"),
    Field("score", AMOUNT),
)


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: str
    talent: str = "melee"
    damage: int = 0
    raises: int = 0
    shots: int | None = None
    range: str = ""
    speed: int | None = None
    trait: str = ""  # in place of its Talent's usual one
    ranged: bool = False

    @property
    def is_ranged(self) -> bool:
        return self.ranged or self.talent in RANGED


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
    virtues: dict[str, int] = {}
    inspirations: dict[str, int] = {}
    legend: int | None = None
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
        names = [name for name in self.talents if talent_key(name) == key]
        return min(names, key=lambda name: fold(name) != fold(typed), default=None)

    def counted(self) -> dict[str, dict[str, object]]:
        guns = (each for each in self.weapons if each.shots)
        return Sheet.counted(self) | {"fired": {fold(g.name): replace(g, name="") for g in guns}}

    def changed(self, numbers: Mapping[str, int]) -> Self:
        traits, talents, others = dict(self.traits), dict(self.talents), dict[str, int]()
        virtues = dict(self.virtues)
        for key, number in numbers.items():
            if key.startswith(VIRTUE):
                virtues[key.removeprefix(VIRTUE)] = number
            elif TRAITS.find(key):
                traits[key] = number
            elif key == MINION.key:
                others[key] = bool(number)
            elif SHEET_NUMBERS.find(key):
                others[key] = number
            else:
                talents[self.talent_name(key) or key] = number
        return replace(self, virtues=virtues, traits=traits, talents=talents, **others)


def _numbers(words: Vocabulary) -> list[Field]:
    return [Field(key, AMOUNT, ", ".join(synonyms)) for key, synonyms in words.synonyms.items()]


TRAIT_FIELDS = Fields(*_numbers(TRAITS))
TALENT_FIELDS = OpenFields(*_numbers(COMBAT_TALENTS), others=AMOUNT)
_NAME = Field("name", NAME, "nom", required=True)
_RAISES = Field("raises", AMOUNT, "augmentations, ag")
_WEAPON = Fields(
    _NAME,
    Field("talent", AnyOf(Vocabulary(WIELDED))),
    Field("trait", OneOf(TRAITS)),
    Field("ranged", FLAG, "à_distance, distance"),
    Field("damage", NUMBER, "dégâts"),
    _RAISES,
    Field("shots", Number(least=1), "coups, munitions"),
    Field("range", LABEL, "portée"),
    Field("speed", NUMBER, "vitesse"),
    shorthand="name",
)
_ROLL_WORDS = {key: ", ".join(s) for key, s in (TRAITS.synonyms | TALENTS.synonyms).items()}
EFFECT_FIELDS = abilities.effect_fields(NUMBER, AnyOf(Vocabulary(PURPOSES | _ROLL_WORDS)))
_FORBIDS = abilities.forbids_field(Vocabulary(parry="parade", dodge="esquive"))
_SKILL = abilities.skill_fields(EFFECT_FIELDS, [_FORBIDS])
_FIELDS = Fields(
    MINION,
    Field("traits", TRAIT_FIELDS),
    Field("talents", TALENT_FIELDS),
    Field("boxes", BOXES, "cases, blessures"),
    *SHEET_NUMBERS,
    Field("archetype", Fields(_NAME, Field("when", TEXT, "quand"), shorthand="name")),
    Field("weapons", Entries(_WEAPON), "armes"),
    Field(
        "gear", Entries(Fields(_NAME, Field("talent", NAME, required=True), _RAISES)), "équipement"
    ),
    Field("skills", Entries(_SKILL), "compétences, avantages"),
    Field("virtues", Fields(*_numbers(VIRTUES)), "vertus"),
    Field("inspirations", Fields(*_numbers(VIRTUES))),
    Field("legend", AMOUNT, "légende"),
)


def sheet_fields(rules: LossRules) -> Fields:
    return _FIELDS


def effect_fields(rules: LossRules) -> Fields:
    return EFFECT_FIELDS


def make_sheet(values: dict[str, Any], rules: LossRules) -> LossSheet:
    return msgspec.convert(values, LossSheet)


def improvised_sheet(name: str, score: int, rules: LossRules) -> LossSheet:
    return LossSheet(name, score=score)


def _check_test(rules: LossRules, words: list[str]) -> None:
    traits = [word for word in words if TRAITS.find(word)]
    has_a_trait = len(traits) == 1 or rules.usual_trait("+".join(words))
    if len(words) > 2 or not all(words) or not has_a_trait:
        raise Refusal("A Test adds one Trait and one Talent, such as might+melee.")


def review(sheet: LossSheet, sheets: Mapping[str, Sheet], rules: LossRules) -> Iterator[Fault]:
    if sheet.boxes and not any(sheet.boxes):
        yield Fault(("boxes",), Message("In `boxes`, at least one level needs a box."))
    if len({fold(weapon.name) for weapon in sheet.weapons}) < len(sheet.weapons):
        yield Fault(("weapons",), Message("Two weapons have the same name: change one."))
    for index, weapon in enumerate(sheet.weapons):
        if not (weapon.trait or rules.usual_trait(weapon.talent)):
            lacks = Message(
                "{talent} has no usual Trait: give this weapon a `trait`.", talent=weapon.talent
            )
            yield Fault(("weapons", index, "talent"), lacks)
    yield from review_tests(sheet, partial(_check_test, rules))
    for name in sheet.talents:
        if (first := next(n for n in sheet.talents if talent_key(n) == talent_key(name))) != name:
            twice = Message("This says the same as “{key}”: keep one of the two.", key=first)
            yield Fault(("talents", name), twice, warning=True)
    for key in ("archetype", "boxes"):
        if sheet.minion and getattr(sheet, key):
            unused = Message("A minion makes no use of this: remove `{key}`.", key=GameWord(key))
            yield Fault((key,), unused, warning=True)
