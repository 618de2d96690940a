"""A Loss character in play, hero or minion (L10 to L12)."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Self

from engine.dice.throwing import Pool
from engine.loss.rules import STEP, LossRules
from engine.loss.sheet import (
    COMBAT_TALENTS,
    SHEET_NUMBERS,
    TALENT_FIELDS,
    TRAIT_FIELDS,
    TRAIT_OF,
    TRAITS,
    Archetype,
    LossSheet,
    Weapon,
    talent_key,
)
from engine.model.abilities import Skill
from engine.model.character import Character, Status
from engine.model.events import Term
from engine.model.scene import Scene
from engine.model.state import Traces
from engine.names import Vocabulary, fold
from engine.play import effects, skills
from engine.play.context import Play
from engine.play.policy import venom_for
from engine.play.steps import Roll
from engine.schema.kinds import AMOUNT, Field, Fields

BARE_HANDS = "brawl"
_NUMBERS = Fields(
    Field("wounds", AMOUNT, "blessures"), *SHEET_NUMBERS, *TRAIT_FIELDS, *TALENT_FIELDS
)
# Talents are open-ended, but whoever types one of these means something else.
_NO_TALENT = Vocabulary(
    wounds="blessures", boxes="cases", fursa="fursas", minion="sbire", player="joueur"
)


class LossTraces(Traces, frozen=True):
    """Part of the save format."""

    wounds: int = 0  # points of damage, which may pass the boxes


class Hero(Character):
    scene: Scene[Hero]
    sheet: LossSheet
    traces: LossTraces
    rules: LossRules

    def trait(self, trait: str) -> int:
        return self.sheet.traits.get(trait, self.rules.missing_trait)

    def talent(self, talent: str) -> int:
        return self.sheet.talents.get(self.sheet.talent_name(talent) or "", 0)

    def gear_for(self, talent: str) -> list[Term]:
        return [
            Term("gear", STEP * gear.raises, gear.name)
            for gear in self.sheet.gear
            if talent_key(gear.talent) == talent_key(talent)
        ]

    def aptitude(self, trait: str, talent: str) -> list[Term]:
        """What he brings to a Test before any choice: Trait, Talent and gear (L2, L4)."""
        sheet, key, gear = self.sheet, talent_key(talent), self.gear_for(talent)
        own = sheet.talent_name(talent) if talent else None
        if sheet.score is not None and own is None:
            return [Term("score", sheet.score), *gear]
        terms, value = [Term(trait, self.trait(trait))], sheet.talents.get(own or "", 0)
        if key in TRAIT_OF:
            terms.append(Term(key, value))
        elif talent:
            terms.append(Term("talent", value, own or talent))
        return terms + gear

    def rating(self, talent: str) -> int:
        """His whole bonus with a combat Talent."""
        return sum([term.value for term in self.aptitude(TRAIT_OF[talent], talent)])

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return (*self.sheet.weapons, Weapon(BARE_HANDS, BARE_HANDS, self.rules.brawl_damage))

    @property
    def archetype(self) -> Archetype | None:
        return None if self.sheet.minion else self.sheet.archetype

    @property
    def boxes(self) -> tuple[int, ...]:
        return (
            (self.rules.minion_boxes,)
            if self.sheet.minion
            else self.sheet.boxes or self.rules.boxes
        )

    @property
    def ticked(self) -> int:
        return min(self.traces.wounds, sum(self.boxes))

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
        wounds, boxes = self.traces.wounds + points, sum(self.boxes)
        if wounds < boxes:
            return "up"
        return "down" if wounds == boxes or self.sheet.minion else "dead"

    def wound(self, points: int, cause: str = "damage") -> None:
        before, penalty = self.ticked, self.penalty
        wounds = max(0, self.traces.wounds + points)
        self.change(wounds=min(wounds, sum(self.boxes)) if self.sheet.minion else wounds)
        self.report("wounds", before, self.ticked, cause)
        self.report("penalty", penalty, self.penalty, cause)

    # The table's side of things.

    @property
    def status(self) -> Status:
        return self.status_after(0)

    @property
    def health(self) -> float:
        return 1 - self.ticked / sum(self.boxes)

    @property
    def reflexes(self) -> int:
        return (self.trait("agility") + self.trait("instinct")) // self.rules.initiative_divisor

    def initiative(self) -> Roll:
        terms = [Term("reflexes", self.reflexes)]
        if self.penalty:
            terms.append(Term("penalty", self.penalty))
        return Roll(self.key, "initiative", (Pool(1, self.rules.initiative_die),), tuple(terms))

    def suffer(self, play: Play[Any], points: int) -> None:
        was_up = self.status == "up"
        self.wound(points)
        if was_up and skills.offer_life(play, self):
            play.confirm()

    def heal(self, play: Play[Any], points: int) -> None:
        effects.require_healable(self)
        self.mend(points)

    def mend(self, points: int) -> None:
        if not effects.open_wound(self):
            self.wound(self.ticked - self.traces.wounds - points, "healing")

    def can_revive(self, skill: Skill) -> bool:
        return True

    def revive(self, points: int) -> None:
        self.wound(sum(self.boxes) - self.traces.wounds - points, "")

    def number(self, word: str) -> int | None:
        if trait := TRAITS.find(word):
            return self.trait(trait)
        if field := SHEET_NUMBERS.find(word):
            return getattr(self.sheet, field.key) or 0
        known = COMBAT_TALENTS.find(word) or self.sheet.talent_name(word)
        return self.talent(word) if known else None

    def sheet_number(self, word: str) -> Field | None:
        if _NO_TALENT.find(word):
            return None
        return TRAIT_FIELDS.find(word) or SHEET_NUMBERS.find(word) or TALENT_FIELDS.find(word)

    def settable(self) -> Fields:
        sheets = [self.sheet, *self.scene.campaign.sheets.values()]
        talents = {
            name for sheet in sheets if isinstance(sheet, LossSheet) for name in sheet.talents
        }
        # A Talent that is spelled like another number must not take its place.
        own = (name for name in sorted(talents) if not _NUMBERS.find(name))
        return _NUMBERS + (Field(name, AMOUNT) for name in own)

    def value_of(self, key: str) -> int:
        return self.traces.wounds if key == "wounds" else self.number(key) or 0

    def set_value(self, key: str, value: Any) -> None:
        if key == "wounds":
            self.change(wounds=value)
        else:
            self.overrule({key: value})

    def summary(self) -> dict[str, object]:
        return {"wounds": self.ticked, "penalty": self.penalty}

    def tactics(self, foes: Sequence[Self]) -> str:
        """Strike the foe nearest to falling, with the Exploits that a die of 4 still makes."""
        target = min(foes, key=lambda foe: sum(foe.boxes) - foe.ticked)
        weapon, tokens = self.weapons[0], self.traces.fursa
        bonus = self.rating(weapon.talent) + STEP * (weapon.raises + tokens) + self.penalty
        roll = ("attack", TRAIT_OF[weapon.talent], weapon.talent)
        bonus += sum([term.value for term in effects.roll_terms(effects.standing(self), roll)])
        exploits = max(0, min(self.rules.max_exploits, (bonus + 4 - self.rules.difficulty) // STEP))
        skill = f" skill={fold(venom.name)}" if (venom := venom_for(self, target)) else ""
        return f"attack {target.key} exploits={exploits} fursa={tokens}{skill}"
