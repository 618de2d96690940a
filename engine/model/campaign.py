"""What the GM prepared, and the protocol behind which each rule set sits."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.model.abilities import NamedCondition, Skill
from engine.names import fold

if TYPE_CHECKING:
    from engine.commands.grammar import Verbs
    from engine.model.character import Character
    from engine.model.state import Traces
    from engine.pasting.findings import Findings
    from engine.schema.faults import Fault
    from engine.schema.kinds import Fields


class Sheet(Struct, frozen=True, omit_defaults=True):
    """A character as the campaign file has him. Each rule set adds its own fields."""

    references: ClassVar[tuple[str, ...]] = ()  # the fields that name another character

    name: str
    player: bool = False
    seat: str = ""  # who plays him (T12)
    side: str = ""
    alias: str = ""
    hidden: bool = False
    notes: str = ""
    was: tuple[str, ...] = ()
    skills: tuple[Skill, ...] = ()
    counters: dict[str, int] = {}

    def placed_skills(self) -> Iterator[tuple[tuple[str | int, ...], Skill]]:
        """Every skill, with where it stands on the sheet."""
        return ((("skills", index), skill) for index, skill in enumerate(self.skills))

    @property
    def all_skills(self) -> tuple[Skill, ...]:
        return self.skills

    def changed(self, numbers: Mapping[str, int]) -> Self:
        return replace(self, **numbers)

    def copied(self, name: str, number: int) -> Self:
        """The sheet of a numbered copy or, with number 0, of someone who is merely alike."""
        if number:
            return replace(self, name=name, was=(), alias=self.alias and f"{self.alias} {number}")
        return replace(
            self, name=name, was=(), alias="", notes="", player=False, seat="", hidden=False
        )


class Entrant(Struct, frozen=True):
    name: str
    count: int | None = None
    init: int | None = None
    together: bool = False


class Encounter(Struct, frozen=True):
    name: str
    place: str = ""
    notes: str = ""
    combatants: tuple[Entrant, ...] = ()


class RuleSet(Protocol):
    """A game. Everything about one character in play is asked of its `character` class."""

    @property
    def name(self) -> str: ...

    @property
    def rules(self) -> type:
        """Its house rules: a dataclass whose attributes are annotated with a `Setting`."""

    @property
    def traces(self) -> type[Traces]: ...

    @property
    def character(self) -> type[Character]: ...

    @property
    def verbs(self) -> Verbs: ...

    def sheet_fields(self, rules: Any) -> Fields:
        """The keys that a `[[character]]` has beyond those of any `Sheet`."""

    def effect_fields(self, rules: Any) -> Fields:
        """The keys of T8, with this game's way of writing a bonus."""

    def make_sheet(self, values: dict[str, Any], rules: Any) -> Sheet: ...

    def stand_in(self, name: str, score: int, rules: Any) -> Sheet:
        """The sheet of someone improvised from a single number."""

    def read_pasted(self, lines: list[str], rules: Any) -> Findings:
        """A sheet from a forum or a wiki, once its markup is gone."""

    def review(self, sheet: Any, sheets: Mapping[str, Any], rules: Any) -> Iterator[Fault]:
        """What is wrong with a sheet whose values are each well formed."""


@dataclass(frozen=True)
class Campaign:
    title: str
    ruleset: RuleSet
    rules: Any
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
