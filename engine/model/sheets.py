"""What the GM prepares: character sheets and encounters."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.model.abilities import Skill
from engine.names import fold


class Sheet(Struct, frozen=True, omit_defaults=True):
    """A character as the campaign file has them. Each rule set adds its own fields."""

    references: ClassVar[tuple[str, ...]] = ()  # the fields that name another character

    name: str
    player: bool = False
    seat: str = ""  # who plays them (T12)
    side: str = ""
    alias: str = ""
    hidden: bool = False
    notes: str = ""
    was: tuple[str, ...] = ()
    skills: tuple[Skill, ...] = ()
    counters: dict[str, int] = {}

    @property
    def is_at_the_table(self) -> bool:
        """Whether a player has them, with no seat."""
        return self.player and not self.seat

    def team(self, side: str) -> str:
        """The key of a side. With no side, the players form one, and everyone else another."""
        return fold(side) or ("-players" if self.player else "-others")

    def placed_skills(self) -> Iterator[tuple[tuple[str | int, ...], Skill]]:
        """Every skill, with where it stands on the sheet."""
        return ((("skills", index), skill) for index, skill in enumerate(self.skills))

    @property
    def all_skills(self) -> tuple[Skill, ...]:
        return self.skills

    @property
    def phantasms(self) -> tuple[Skill, ...]:
        return ()

    def counted(self) -> dict[str, dict[str, object]]:
        """For each field of the state that counts what is spent, its entries less their names."""
        limited = (each for each in self.all_skills if each.uses is not None)
        return {
            "used": {fold(each.name): replace(each, name="") for each in limited},
            "spent": {fold(name): full for name, full in self.counters.items()},
        }

    def changed(self, numbers: Mapping[str, int]) -> Self:
        return replace(self, **numbers)

    def copied(self, name: str, number: int) -> Self:
        """The sheet of a numbered copy or, with number 0, of someone who is merely alike."""
        if number:
            return replace(self, name=name, was=(), alias=self.alias and f"{self.alias} {number}")
        return replace(
            self, name=name, was=(), alias="", notes="", player=False, seat="", hidden=False
        )


class Entrant(Struct, frozen=True, omit_defaults=True):
    name: str
    count: int | None = None
    init: int | None = None
    together: bool = False
    round: int = 1  # in which they join (T16)


class Reminder(Struct, frozen=True):
    """A text that the GM reads as a round starts (T16)."""

    round: int
    text: str


class Encounter(Struct, frozen=True, omit_defaults=True):
    name: str
    place: str = ""
    notes: str = ""
    combatants: tuple[Entrant, ...] = ()
    reminders: tuple[Reminder, ...] = ()
