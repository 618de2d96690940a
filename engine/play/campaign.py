"""What the GM prepared, and the protocol behind which each rule set sits."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from engine.model.abilities import NamedCondition, Skill
from engine.model.sheets import Encounter, Sheet
from engine.names import fold

if TYPE_CHECKING:
    from engine.commands import Verbs
    from engine.model.state import CharacterState
    from engine.pasting.sheet import PastedSheet
    from engine.play.character import Character
    from engine.schema.faults import Fault
    from engine.schema.kinds import Fields


class HouseRules(Protocol):
    """The settings that every game has."""

    @property
    def trust_dice(self) -> bool: ...


class RuleSet(Protocol):
    """A game. Everything about one character in play is asked of its `character` class."""

    @property
    def name(self) -> str: ...

    @property
    def rules(self) -> type[HouseRules]:
        """Its house rules: a dataclass whose attributes are annotated with a `Setting`."""

    @property
    def character_state(self) -> type[CharacterState]: ...

    @property
    def character(self) -> type[Character]: ...

    @property
    def verbs(self) -> Verbs: ...

    def sheet_fields(self, rules: Any) -> Fields:
        """The keys that a `[[character]]` has beyond those of any `Sheet`."""

    def effect_fields(self, rules: Any) -> Fields:
        """The keys of T8, with this game's way of writing a bonus."""

    def make_sheet(self, values: dict[str, Any], rules: Any) -> Sheet: ...

    def improvised_sheet(self, name: str, score: int, rules: Any) -> Sheet:
        """The sheet of someone improvised from a single number."""

    def read_pasted(self, lines: list[str], rules: Any) -> PastedSheet:
        """A sheet from a forum or a wiki, once its markup is gone."""

    def review(self, sheet: Any, sheets: Mapping[str, Sheet], rules: Any) -> Iterator[Fault]:
        """What is wrong with a sheet whose values are each well formed."""


@dataclass(frozen=True)
class Campaign:
    title: str
    ruleset: RuleSet
    rules: HouseRules
    sheets: Mapping[str, Sheet]
    encounters: Mapping[str, Encounter]
    conditions: Mapping[str, NamedCondition]

    @cached_property
    def skills(self) -> tuple[Skill, ...]:
        return tuple(skill for sheet in self.sheets.values() for skill in sheet.all_skills)

    @cached_property
    def seats(self) -> set[str]:
        return {fold(sheet.seat) for sheet in self.sheets.values() if sheet.seat}

    @cached_property
    def has_auras(self) -> bool:
        return any(skill.aura for skill in self.skills)

    @cached_property
    def former_keys(self) -> dict[str, str]:
        """Each former name's key, with the key that its bearer has now."""
        return {fold(name): key for key, sheet in self.sheets.items() for name in sheet.was}

    @cached_property
    def alias_keys(self) -> set[str]:
        return {fold(sheet.alias) for sheet in self.sheets.values() if sheet.alias}

    def entries(self, table: str) -> Mapping[str, Sheet | Encounter | NamedCondition]:
        """Those under a header of the file, by key."""
        if table == "character":
            return self.sheets
        return self.encounters if table == "encounter" else self.conditions

    def current_key(self, key: str) -> str:
        return self.former_keys.get(key, key)
