"""A Grail War character in play."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Self

from engine.dice.throwing import Pool
from engine.grail import by_hand, effort, tactics, wounds
from engine.grail.rules import GrailRules
from engine.grail.sheet import (
    MAGIC,
    RIDING,
    STATS,
    TESTABLE,
    GrailSheet,
    GrailSkill,
    bonus_fields,
    cost_of,
    stat_fields,
)
from engine.grail.state import FighterState, Phase
from engine.messages import Refusal
from engine.model.abilities import Skill
from engine.model.events import Became, Changed, Term
from engine.model.state import Status
from engine.names import Vocabulary, fold
from engine.play import effects, skills
from engine.play.character import Character
from engine.play.context import Play
from engine.play.scene import Scene
from engine.play.steps import Roll
from engine.schema.kinds import Field, Fields

_VITAL = ("endurance", "reserves")
_BUILT_IN = Vocabulary(phantasm="noble phantasm, np, fantasme", riding="monte")


class Fighter(Character):
    scene: Scene[Fighter]
    sheet: GrailSheet
    state: FighterState
    rules: GrailRules

    def stat(self, stat: str) -> int:
        """The current value (G1). No edit of the sheet changes who is up (T23)."""
        if stat == "magic":
            return sum(map(self.stat, MAGIC)) // len(MAGIC)
        value, status = self.sheet.stats[stat] - self.state.lost.get(stat, 0), self.state.status
        if stat == "endurance":
            return 0 if status == "dead" else max(1, value)
        if stat == "reserves" and (status == "vanished" or (status == "up" and self.is_servant)):
            return 0 if status == "vanished" else max(1, value)
        return value if value > 0 else 0

    def full(self, stat: str) -> int:
        if stat == "magic":
            return sum(map(self.full, MAGIC)) // len(MAGIC)
        return self.sheet.stats[stat]

    def put_stat(self, stat: str, value: int) -> None:
        lost = {**self.state.lost, stat: self.sheet.stats[stat] - value}
        status = self.status
        if stat in _VITAL:
            status = self._status_with(*(value if s == stat else self.stat(s) for s in _VITAL))
        self.change(lost={key: points for key, points in lost.items() if points}, status=status)

    def _status_with(self, endurance: int, reserves: int) -> Status:
        if endurance <= 0:
            return "dead"
        return "vanished" if self.is_servant and reserves <= 0 else "up"

    def lose(self, stat: str, points: int, cause: str = "", name: str = "") -> int:
        """Lower a characteristic, never below 0, and return the points that it could not give."""
        before = self.stat(stat)
        if paid := min(points, before):
            self.put_stat(stat, before - paid)
            self.emit_change(stat, before, before - paid, cause, name)
        return points - paid

    def overrule(self, numbers: Mapping[str, int]) -> None:
        # Spelled out, or it would hide a part of magic that is given at the sheet's own value.
        parts = dict.fromkeys(MAGIC, numbers["magic"]) if "magic" in numbers else {}
        super().overrule(parts | {key: n for key, n in numbers.items() if key != "magic"})

    def room(self, stat: str) -> int:
        """The points that a characteristic lacks to be full."""
        return max(0, self.full(stat) - self.stat(stat))

    def regain(self, stat: str, points: int, cause: str) -> None:
        if stat == "endurance" and effects.unhealable_cause(self):
            return
        before = self.stat(stat)
        if gained := min(points, self.room(stat)):
            self.put_stat(stat, before + gained)
            self.emit_change(stat, before, before + gained, cause)

    def gain_edge(self, edge: int) -> None:
        """Of two edges the larger stays (G11)."""
        if edge > self.state.edge:
            self.emit_change("edge", self.state.edge, edge)
            self.change(edge=edge)

    def enter(self, phase: Phase) -> None:
        if phase != self.state.phase:
            self.change(phase=phase)
            self.scene.emit(Became(self.key, phase))
            self.appear()

    def on_join(self) -> None:
        """Nobody sees a dephased Servant arrive, but their own side."""
        if self.state.phase == "dephased" and not self.hidden:
            self.change(hidden=True, lurking=True, came_dephased=True)

    def appear(self) -> None:
        if self.state.came_dephased and self.state.phase != "dephased":
            self.change(came_dephased=False)
            skills.reveal_attacker(self)

    def on_change_of_side(self, play: Play[Self]) -> None:
        """By default, a seat that still plays someone on the old side gives them up (T22)."""
        seat, master = self.sheet.seat, self.master
        if not self.is_servant:
            return
        others = (other for other in self.scene.everyone() if other.sheet.seat == seat)
        if "seat" in play.options:
            self.hand_to_named(play.options["seat"])
        elif seat and any(other.team != self.team and not other.gone for other in others):
            self.hand_to(master.sheet.seat if master and master.team == self.team else "")
        if fold(self.sheet.seat) != fold(seat):
            self.scene.emit(Became(self.key, "handed_over"))
            self.show_pact(bool(self.state.shown_to))

    def bind_to(self, master: Fighter) -> None:
        """A Servant fights on their Master's side (G21)."""
        self.show_pact(False)
        side = None if master.side == self.sheet.side else master.side
        self.change(master=master.key, adrift="no", side=side)
        self.show_pact(True)

    def show_pact(self, shown: bool) -> None:
        """A pact made in play shows each of the two to the other's seat, while it lasts (T22)."""
        if (master := self.master) and (shown or self.state.shown_to):
            seats = {fold(each.sheet.seat) for each in (self, master) if each.sheet.seat and shown}
            for each in (self, master):
                each.change(shown_to=tuple(sorted(seats)))

    def cast_adrift(self, how: str) -> None:
        if self.state.adrift == "no" and not self.gone:
            self.show_pact(False)
            self.change(adrift=how)
            self.scene.emit(Became(self.key, "adrift"))

    def must_agree_to(self, change: Changed) -> bool:
        return change.what == "seals"

    @property
    def is_servant(self) -> bool:
        return self.sheet.kind == "servant"

    @property
    def is_a_contender(self) -> bool:
        return self.is_servant and self.key in self.scene.campaign.sheets

    @property
    def exhausted(self) -> bool:
        return self.state.exhausted != "no"

    @property
    def adrift(self) -> bool:
        return self.state.adrift != "no"

    @property
    def seals(self) -> int:
        left = self.sheet.seals - self.state.seals_spent
        return max(0, left) if self.sheet.kind == "master" else 0

    @property
    def master(self) -> Fighter | None:
        """A Servant's Master, unless they are adrift or the Master has no sheet (G21)."""
        key = fold(self.sheet.master) if self.state.master is None else self.state.master
        if not key or self.adrift or not self.is_servant:
            return None
        return self.scene.get(self.scene.campaign.current_key(key))

    @property
    def depends_on(self) -> set[str]:
        return super().depends_on | ({self.master.key} if self.master else set())

    def servants(self) -> list[Fighter]:
        return [other for other in self.scene.everyone() if other.master is self]

    def require_master(self) -> Fighter:
        if master := self.master:
            return master
        if not self.is_servant:
            raise Refusal("{name} is not a Servant.", name=self.name)
        if self.adrift:
            raise Refusal("{name} is adrift and has no Master: make a new `pact`.", name=self.name)
        raise Refusal("{name} has no Master on stage: name one on the sheet.", name=self.name)

    def require_reachable(self) -> None:
        super().require_reachable()
        if self.away:
            raise Refusal("{name} is dephased: `rephase` first.", name=self.name)

    def require_not_orphaned(self) -> None:
        if self.state.adrift == "orphaned":
            raise Refusal(
                "{name} has lost a Master and regains no reserves before a new `pact`.",
                name=self.name,
            )

    @property
    def legend(self) -> int:
        """What fame adds to every action roll (G4)."""
        if not (self.sheet.legend and self.is_servant):
            return 0
        at_home = self.sheet.home and fold(self.scene.fight.place) in map(fold, self.sheet.home)
        return self.sheet.legend if at_home else self.sheet.legend // self.rules.legend_divisor

    @property
    def spare_reserves(self) -> int:
        """What they can spend before they grow weary (G7)."""
        return self.stat("reserves") - self.full("reserves") // self.rules.weary_divisor - 1

    def is_helped_by(self, skill: GrailSkill, roll: Sequence[str]) -> bool:
        if roll[0] != "attack":
            return not skill.attack and skills.helps(skill, roll)
        is_a_weapon = bool(skill.attack) or skill in self.sheet.phantasms
        is_idle = skill.is_descriptive and not skill.anchors
        return skills.helps(skill, roll) or (is_a_weapon and is_idle)

    # What the shared rules ask of any character.

    @property
    def status_by_losses(self) -> Status:
        return self._status_with(*(self.full(s) - self.state.lost.get(s, 0) for s in _VITAL))

    @property
    def away(self) -> bool:
        return super().away or self.state.phase == "dephased"

    @property
    def health(self) -> float:
        return min(1.0, self.stat("endurance") / max(1, self.full("endurance")))

    @property
    def is_wounded(self) -> bool:
        """Magic is also spent and worn down, which is no wound."""
        return any(self.room(stat) for stat in self.state.lost if stat not in MAGIC)

    @property
    def armour(self) -> int:
        return self.sheet.armour or 0

    @property
    def reflexes(self) -> int:
        return self.stat("agility")

    def initiative(self) -> Roll:
        dice = (Pool(self.rules.initiative_dice, 6),)
        return Roll(self.key, "initiative", dice, (Term("agility", self.reflexes),))

    def start_turn(self) -> None:
        if self.state.phase == "dephasing":
            self.enter("dephased")
            return
        self._fade(self.rules.adrift_loss)
        if self.exhausted:
            self.change(exhausted="last_turn")

    def start_day(self) -> None:
        self._fade(self.rules.adrift_day_loss)

    def _fade(self, reserves: int) -> None:
        if self.adrift and not self.gone and not any(s.anchors for s in self.sheet.all_skills):
            self.lose("reserves", reserves, "adrift")

    def skill_named(self, typed: str) -> Skill:
        sheet, built_in = self.sheet, _BUILT_IN.find(typed)
        if built_in and all(fold(skill.name) != fold(typed) for skill in sheet.all_skills):
            if built_in == "phantasm" and sheet.phantasms:
                return sheet.phantasms[0]
            if built_in == RIDING and sheet.riding is not None:
                return GrailSkill(name=RIDING, mod=sheet.riding)
        return super().skill_named(typed)

    def begin_action(self, play: Play[Self]) -> None:
        if self.state.phase == "dephasing":
            play.warn("This cancels {name}'s dephasing.", name=self.name)
            self.enter("present")

    def pay_for(self, play: Play[Self], skill: Skill) -> None:
        effort.spend(play, self, cost_of(skill), "skill", skill.name)

    def is_priced(self, skill: Skill) -> bool:
        return bool(cost_of(skill)) or super().is_priced(skill)

    def can_spare(self, skill: Skill) -> bool:
        return not cost_of(skill) or cost_of(skill) <= self.spare_reserves

    def can_revive(self, skill: Skill) -> bool:
        return not self.stat("endurance") and wounds.affords(self, skill, self.stat("reserves"))

    def revive(self, points: int) -> None:
        self.put_stat("endurance", max(1, min(points, self.full("endurance"))))
        self.emit_change("endurance", 0, self.stat("endurance"))

    def regain_health(self, points: int) -> None:
        self.regain("endurance", points, "healing")

    def end_turn(self) -> None:
        if self.state.exhausted == "last_turn":
            self.change(exhausted="no")
            self.scene.emit(Became(self.key, "rested"))

    def end_scene(self) -> None:
        self.change(edge=0, exhausted="no", luck_used=0)
        if self.state.phase == "dephasing" and not self.gone:
            self.enter("dephased")

    def on_fall(self) -> None:
        if self.sheet.kind == "master":
            for servant in self.servants():
                servant.cast_adrift("orphaned")

    def suffer(self, play: Play[Self], points: int) -> None:
        wounds.take_damage(play, self, points)

    def heal(self, play: Play[Self], points: int) -> None:
        hurt = (stat for stat in STATS if self.room(stat))
        stat = play.choose("stat", self, ("endurance", *hurt), "endurance")
        if stat == "reserves":
            self.require_not_orphaned()
        elif stat == "endurance":
            effects.require_healable(self)
        self.regain(stat, points, "healing")
        play.confirm()

    def number(self, word: str) -> int | None:
        if stat := TESTABLE.find(word):
            return self.stat(stat)
        bonus = bonus_fields(self.rules).find(word)
        return getattr(self.sheet, bonus.key) or 0 if bonus else None

    def sheet_field(self, word: str) -> Field | None:
        return stat_fields(self.rules).find(word) or bonus_fields(self.rules).find(word)

    def settable(self) -> Fields:
        return by_hand.settable(self)

    def value_of(self, key: str) -> bool | int | str:
        return by_hand.value_of(self, key)

    def set_value(self, key: str, value: Any) -> None:
        by_hand.set_value(self, key, value)

    def summary(self) -> dict[str, object]:
        return {
            "stats": {stat: self.stat(stat) for stat in TESTABLE},
            "phase": self.state.phase,
            "master": self.master.name if self.master else None,
            "adrift": self.adrift,
            "seals": self.seals,
            "edge": self.state.edge,
            "exhausted": self.exhausted,
        }

    def tactics(self, foes: Sequence[Self]) -> str:
        return tactics.command(self, foes)
