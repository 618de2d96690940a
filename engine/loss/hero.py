"""A Loss character in play, hero or minion (L10 to L12)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, Self

from engine.dice.throwing import Pool
from engine.loss import tactics, wounds
from engine.loss.rules import STEP, LossRules
from engine.loss.sheet import (
    MINION,
    SHEET_NUMBERS,
    TALENT_FIELDS,
    TRAIT_FIELDS,
    VIRTUE,
    Archetype,
    LossSheet,
    Weapon,
)
from engine.loss.talents import (
    GROUP_OF,
    TALENTS,
    TRAITS,
    VIRTUE_OF,
    VIRTUES,
    is_for_combat,
    talent_key,
)
from engine.model.abilities import Skill
from engine.model.events import Term
from engine.model.state import CharacterState, Status
from engine.names import Vocabulary, fold
from engine.play import effects
from engine.play.character import Character
from engine.play.context import Play
from engine.play.scene import Scene
from engine.play.steps import Roll
from engine.schema.kinds import AMOUNT, Field, Fields

BARE_HANDS = "brawl"
_INSPIRATION = "inspirations."
_NUMBERS = Fields(
    Field("wounds", AMOUNT, "blessures"), *SHEET_NUMBERS, *TRAIT_FIELDS, *TALENT_FIELDS
)
# Talents are open-ended, but whoever types one of these means something else.
_NOT_TALENTS = Vocabulary(
    wounds="blessures", boxes="cases", fursa="fursas", minion="sbire", player="joueur"
)


class HeroState(CharacterState, frozen=True):
    """What play has done to a Loss character. These fields are part of the save format."""

    counts = (*CharacterState.counts, "fired")

    wounds: int = 0  # points of damage, which may pass the boxes
    distress: int = 0  # points lost
    inspired: dict[str, int] = {}  # Inspirations spent, by Virtue
    fired: dict[str, int] = {}  # shots, by weapon
    contest: tuple[str, ...] = ()  # the tally, the Trait and the Talent of their last roll for one


class Hero(Character):
    scene: Scene[Hero]
    sheet: LossSheet
    state: HeroState
    rules: LossRules

    def trait(self, trait: str) -> int:
        if trait in self.sheet.traits:
            return self.sheet.traits[trait]
        return self.sheet.virtues.get(VIRTUE_OF[trait], self.rules.missing_trait)

    def usual_trait(self, talent: str) -> str:
        return self.rules.usual_trait(talent) or ""

    def trait_for(self, weapon: Weapon) -> str:
        return weapon.trait or self.usual_trait(weapon.talent)

    def talent(self, talent: str) -> int:
        return self.sheet.talents.get(self.sheet.talent_name(talent) or "", 0)

    def gear_for(self, talent: str) -> list[Term]:
        return [
            Term("gear", STEP * gear.raises, gear.name)
            for gear in self.sheet.gear
            if talent_key(gear.talent) == talent_key(talent)
        ]

    def base_terms(self, trait: str, talent: str) -> list[Term]:
        """What they bring to a Test before any choice: Trait, Talent and gear (L2, L4)."""
        sheet, key, gear = self.sheet, talent_key(talent), self.gear_for(talent)
        own = sheet.talent_name(talent) if talent else None
        if sheet.score is not None and own is None:
            return [Term("score", sheet.score), *gear]
        terms, value = [Term(trait, self.trait(trait))], sheet.talents.get(own or "", 0)
        if is_for_combat(key):
            terms.append(Term(key, value))
        elif talent:
            terms.append(Term("talent", value, own or talent))
        elif virtue := sheet.virtues.get(VIRTUE_OF[trait]):
            terms.append(Term(VIRTUE_OF[trait], virtue))
        return terms + gear

    def rating(self, talent: str, trait: str = "") -> int:
        """The whole bonus with a Talent, and by default its usual Trait."""
        terms = self.base_terms(trait or self.usual_trait(talent), talent)
        return sum([term.value for term in terms])

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return (*self.sheet.weapons, Weapon(BARE_HANDS, BARE_HANDS, self.rules.brawl_damage))

    def shots(self, weapon: Weapon) -> int | None:
        if weapon.shots is None:
            return None
        return max(0, weapon.shots - self.state.fired.get(fold(weapon.name), 0))

    def load(self, weapon: Weapon, shots: int) -> None:
        fired = {**self.state.fired, fold(weapon.name): (weapon.shots or 0) - shots}
        self.change(fired={key: n for key, n in fired.items() if n})

    @property
    def ready_weapon(self) -> Weapon:
        return next(weapon for weapon in self.weapons if self.shots(weapon) != 0)

    @property
    def inspirations(self) -> dict[str, int]:
        spent = self.state.inspired
        return {key: max(0, n - spent.get(key, 0)) for key, n in self.sheet.inspirations.items()}

    def put_inspirations(self, virtue: str, left: int) -> None:
        spent = {**self.state.inspired, virtue: self.sheet.inspirations.get(virtue, 0) - left}
        self.change(inspired={key: n for key, n in spent.items() if n})

    @property
    def full_distress(self) -> int:
        wisdom = self.sheet.virtues.get("wisdom", self.rules.missing_trait)
        return (wisdom + self.trait("mind")) * self.rules.distress_factor

    @property
    def distress(self) -> int | None:
        """The points of Distress left. Only a sheet with Virtues has any (L16)."""
        return max(0, self.full_distress - self.state.distress) if self.sheet.virtues else None

    def distress_penalty(self, talent: str) -> int:
        if not talent or self.state.distress <= 0 or (left := self.distress) is None:
            return 0
        first, second = self.rules.distress_levels
        levels = {"interaction": first, "arts": second, "crafts": second, "perception": second}
        suffers = left <= levels.get(GROUP_OF.get(talent_key(talent), ""), 0)
        return -self.rules.distress_penalty if suffers else 0

    @property
    def archetype(self) -> Archetype | None:
        return None if self.sheet.minion else self.sheet.archetype

    @property
    def boxes(self) -> tuple[int, ...]:
        if self.sheet.minion:
            return (self.rules.minion_boxes,)
        return self.sheet.boxes or self.rules.boxes

    @property
    def wounds(self) -> int:
        """Points of damage, which may pass the boxes. No edit of those changes a status (T23)."""
        wounds, status = self.state.wounds, self.state.status
        if status == "up":
            return wounds and min(wounds, sum(self.boxes) - 1)
        return sum(self.boxes) if status == "down" else max(wounds, sum(self.boxes) + 1)

    def put_wounds(self, wounds: int) -> None:
        if wounds != self.wounds:
            self.change(wounds=wounds, status=self._status_with(wounds))

    @property
    def ticked(self) -> int:
        return min(self.wounds, sum(self.boxes))

    @property
    def level(self) -> int | None:
        """The worst level with a ticked box, from 0 for Light."""
        if not (ticked := self.ticked):
            return None
        return next(level for level, top in enumerate(accumulate(self.boxes)) if ticked <= top)

    @property
    def penalty(self) -> int:
        level = self.level
        return 0 if level is None or self.sheet.minion else self.rules.penalties[level]

    def status_after(self, points: int) -> Status:
        return self._status_with(self.wounds + points)

    def _status_with(self, wounds: int) -> Status:
        if wounds < (boxes := sum(self.boxes)) or not wounds:
            return "up"
        return "down" if wounds == boxes or self.sheet.minion else "dead"

    def wound(self, points: int, cause: str = "damage") -> None:
        before, penalty = self.ticked, self.penalty
        wounds = max(0, self.wounds + points)
        self.put_wounds(min(wounds, sum(self.boxes)) if self.sheet.minion else wounds)
        self.emit_change("wounds", before, self.ticked, cause)
        self.emit_change("penalty", penalty, self.penalty, cause)

    # What the shared rules ask of any character.

    @property
    def status_by_losses(self) -> Status:
        return self._status_with(self.state.wounds)

    @property
    def health(self) -> float:
        return 1 - self.ticked / sum(self.boxes)

    @property
    def armour(self) -> int:
        return self.sheet.armour

    @property
    def reflexes(self) -> int:
        return (self.trait("agility") + self.trait("instinct")) // self.rules.initiative_divisor

    def initiative(self) -> Roll:
        terms = [Term("reflexes", self.reflexes)]
        if self.penalty:
            terms.append(Term("penalty", self.penalty))
        return Roll(self.key, "initiative", (Pool(1, self.rules.initiative_die),), tuple(terms))

    def has_points(self, stat: str) -> bool:
        return stat != "distress" or self.distress is not None

    def suffer(self, play: Play[Self], points: int) -> None:
        if play.options.get("stat") == "distress":
            wounds.lose_distress(self, points)
        else:
            wounds.wound(play, self, points)

    def heal(self, play: Play[Self], points: int) -> None:
        if play.options.get("stat") == "distress":
            wounds.lose_distress(self, -points)
        else:
            effects.require_healable(self)
            self.regain_health(points)

    def regain_health(self, points: int) -> None:
        if not effects.unhealable_cause(self):
            self.wound(self.ticked - self.wounds - points, "healing")

    def can_revive(self, skill: Skill) -> bool:
        return True

    def revive(self, points: int) -> None:
        self.wound(sum(self.boxes) - self.wounds - points, "")

    def number(self, word: str) -> int | None:
        if trait := TRAITS.find(word):
            return self.trait(trait)
        if field := SHEET_NUMBERS.find(word):
            return getattr(self.sheet, field.key) or 0
        if TALENTS.find(word) or self.sheet.talent_name(word):
            return self.talent(word)
        return self.sheet.virtues.get(VIRTUES.find(word.removeprefix(VIRTUE)) or "")

    def sheet_field(self, word: str) -> Field | None:
        if _NOT_TALENTS.find(word):
            return Fields(MINION).find(word)
        return TRAIT_FIELDS.find(word) or SHEET_NUMBERS.find(word) or TALENT_FIELDS.find(word)

    def settable(self) -> Fields:
        sheets = [self.sheet, *self.scene.campaign.sheets.values()]
        talents = {name for each in sheets if isinstance(each, LossSheet) for name in each.talents}
        # A Talent that is spelled like another number must not take its place.
        own = {talent_key(n): n for n in sorted(talents) if not _NUMBERS.find(n)}
        own |= {talent_key(name): name for name in self.sheet.talents if talent_key(name) in own}
        named = (
            Field(name, AMOUNT, ", ".join([name, key, *TALENTS.synonyms.get(key, ())]))
            for key, name in own.items()
            if not is_for_combat(key)
        )
        return _NUMBERS + named + self._more_numbers()

    def _more_numbers(self) -> Iterator[Field]:
        """The settable numbers that only some sheets have."""
        if self.sheet.virtues:
            yield Field("distress", AMOUNT, "détresse")
        for virtue in self.sheet.virtues:
            yield Field(VIRTUE + virtue, AMOUNT, ", ".join([*VIRTUES.synonyms[virtue], virtue]))
        for virtue in self.sheet.inspirations:
            names = (f"inspiration {name}" for name in (*VIRTUES.synonyms[virtue], virtue))
            yield Field(_INSPIRATION + virtue, AMOUNT, ", ".join(names))
        yield from (Field(name, AMOUNT) for name in self._guns)

    @property
    def _guns(self) -> dict[str, Weapon]:
        return {w.name: w for w in self.sheet.weapons if w.shots and not _NUMBERS.find(w.name)}

    def value_of(self, key: str) -> int:
        if key.startswith(_INSPIRATION):
            return self.inspirations[key.removeprefix(_INSPIRATION)]
        if key in self._guns:
            return self.shots(self._guns[key]) or 0
        if key == "distress" and self.distress is not None:
            return self.distress
        return self.wounds if key == "wounds" else self.number(key) or 0

    def set_value(self, key: str, value: Any) -> None:
        if key == "wounds":
            self.put_wounds(value)
        elif key == "distress" and self.sheet.virtues:
            self.change(distress=self.full_distress - value)
        elif key.startswith(_INSPIRATION):
            self.put_inspirations(key.removeprefix(_INSPIRATION), value)
        elif key in self._guns:
            self.load(self._guns[key], value)
        else:
            self.overrule({key: value})

    def summary(self) -> dict[str, object]:
        return {
            "wounds": self.ticked,
            "penalty": self.penalty,
            "distress": self.distress,
            "inspirations": self.inspirations,
            "shots": {w.name: self.shots(w) for w in self.sheet.weapons if w.shots},
        }

    def end_scene(self) -> None:
        self.change(contest=())

    def before_attacking(self) -> str | None:
        is_disarmed = self.sheet.weapons and self.ready_weapon not in self.sheet.weapons
        return "reload" if is_disarmed else None

    def tactics(self, foes: Sequence[Self]) -> str:
        return tactics.command(self, foes)
