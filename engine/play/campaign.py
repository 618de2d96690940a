"""A campaign as the GM prepared it, and the game that it is played under."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

import msgspec
from msgspec import Struct

from engine.commands import Command, Verbs, parse
from engine.messages import Refusal
from engine.model.abilities import NamedCondition, Skill
from engine.model.sheets import Encounter, Sheet
from engine.names import fold, pick, shorten, suggestion

if TYPE_CHECKING:
    from engine.model.state import CharacterState, Origin
    from engine.pasting.sheet import PastedSheet
    from engine.play.character import Character
    from engine.schema.faults import Fault
    from engine.schema.kinds import Fields
    from engine.schema.settings import OpenDice


class HouseRules(Protocol):
    """The settings that every game has."""

    @property
    def trust_dice(self) -> bool: ...
    @property
    def players_roll(self) -> bool: ...
    @property
    def open_dice(self) -> OpenDice: ...
    @property
    def approve_actions(self) -> bool: ...
    @property
    def auras_add(self) -> bool: ...


class RuleSet(Struct, frozen=True, eq=False):
    """A game. Each function's last argument is that game's own house rules."""

    name: str
    rules: type[HouseRules]  # a dataclass whose attributes are annotated with a `Setting`
    sheet: type[Sheet]
    character: type[Character]
    character_state: type[CharacterState]
    verbs: Verbs
    sheet_fields: Callable[[Any], Fields]  # the keys of a `[[character]]` that only it has
    effect_fields: Callable[[Any], Fields]  # the keys of T8, with its way of writing a bonus
    make_sheet: Callable[[dict[str, Any], Any], Sheet]
    improvised_sheet: Callable[[str, int, Any], Sheet]  # from a name and a single score
    read_pasted: Callable[[list[str], Any], PastedSheet]  # from lines with no markup
    # The faults of a sheet whose values are each well formed, given all the sheets.
    review: Callable[[Any, Mapping[str, Sheet], Any], Iterator[Fault]]


@dataclass(frozen=True)
class Campaign:
    title: str
    ruleset: RuleSet
    rules: HouseRules
    sheets: Mapping[str, Sheet]
    encounters: Mapping[str, Encounter]
    conditions: Mapping[str, NamedCondition]

    @property
    def verbs(self) -> Verbs:
        return self.ruleset.verbs

    def parse(self, line: str) -> Command:
        return parse(line, self.ruleset.verbs)

    @cached_property
    def skills(self) -> tuple[Skill, ...]:
        return tuple(skill for sheet in self.sheets.values() for skill in sheet.all_skills)

    @cached_property
    def seats(self) -> dict[str, str]:
        """Their names, by key."""
        return {fold(sheet.seat): sheet.seat for sheet in self.sheets.values() if sheet.seat}

    @cached_property
    def seated_keys(self) -> set[str]:
        """The keys of the sheets that give a seat."""
        return {key for key, sheet in self.sheets.items() if sheet.seat}

    @cached_property
    def sides_of_seats(self) -> dict[str, tuple[str, ...]]:
        """The sides on which the file gives each seat someone, all by key."""
        pairs = {(fold(each.seat), each.team(each.side)) for each in self.sheets.values()}
        return {seat: tuple(sorted(t for s, t in pairs if s == seat)) for seat in self.seats}

    @cached_property
    def seats_of_sides(self) -> dict[str, frozenset[str]]:
        seats = self.sides_of_seats
        return {team: frozenset(s for s in seats if team in seats[s]) for team in self.teams}

    @cached_property
    def has_rivals(self) -> bool:
        """Whether it has seats that are not all of one side."""
        return bool(self.seats) and self.seats.keys() not in self.seats_of_sides.values()

    @cached_property
    def teams(self) -> tuple[str, ...]:
        """The keys of the sheets' sides, the players' first."""
        sheets = sorted(self.sheets.values(), key=lambda sheet: not sheet.is_at_the_table)
        return tuple(dict.fromkeys(sheet.team(sheet.side) for sheet in sheets))

    def find_seat(self, name: str) -> str:
        """The name of the seat that a word spells or begins."""
        if key := pick(name, self.seats):
            return self.seats[key]
        hint = suggestion(name, self.seats.values())
        raise Refusal("No seat is called “{word}”: {hint}", word=shorten(name), hint=hint)

    @cached_property
    def aura_keys(self) -> set[str]:
        """The keys of the sheets that have an aura."""
        return {key for key, each in self.sheets.items() if any(s.aura for s in each.all_skills)}

    @cached_property
    def improvised(self) -> dict[Origin, Sheet | None]:
        """The sheets that `Scene` has made for those who are not in the file."""
        return {}

    @cached_property
    def house_rules(self) -> dict[str, Any]:
        """The settings that differ from the defaults."""
        usual = vars(self.ruleset.rules())
        return {key: value for key, value in vars(self.rules).items() if value != usual[key]}

    @cached_property
    def sheets_fingerprint(self) -> int:
        """Changes with the sheets, conditions and rules, and not with comments or layout.

        Defaults are left out, so that a Fursa with a new key or setting finds the same value.
        """
        sheets = [*self.sheets.values(), *self.conditions.values()]
        return zlib.crc32(msgspec.json.encode((self.house_rules, sheets), order="sorted"))

    @cached_property
    def fingerprint(self) -> int:
        """The same for the whole campaign."""
        rest = msgspec.json.encode((self.title, [*self.encounters.values()]))
        return zlib.crc32(rest, self.sheets_fingerprint)

    @cached_property
    def former_keys(self) -> dict[str, str]:
        """Each former name's key, with the key that its bearer has now."""
        return {fold(name): key for key, sheet in self.sheets.items() for name in sheet.was}

    @cached_property
    def alias_keys(self) -> set[str]:
        return {fold(sheet.alias) for sheet in self.sheets.values() if sheet.alias}

    @cached_property
    def names_by_secrecy(self) -> tuple[dict[str, str], frozenset[str]]:
        """The sheets' secret names, as `State.secrets` holds them, and their other names."""
        names = {name: s for s in self.sheets.values() for name in (s.name, *s.was)}
        secret = {n: "" if s.hidden else s.alias for n, s in names.items() if s.alias or s.hidden}
        return secret, frozenset(names.keys() - secret.keys())

    def entries(self, table: str) -> Mapping[str, Sheet | Encounter | NamedCondition]:
        """Those under a header of the file, by key."""
        if table == "character":
            return self.sheets
        return self.encounters if table == "encounter" else self.conditions

    def current_key(self, key: str) -> str:
        """The key of whoever was called so, or of that copy of a sheet that was."""
        stem = key if key in self.former_keys or key in self.sheets else key.rstrip("0123456789")
        return self.former_keys.get(stem, stem) + key[len(stem) :]
