"""The state of play: what a GM would write in pencil. Immutable, and saved as patches."""

from collections.abc import Callable, Mapping
from typing import Generic, Self

from msgspec import Struct, field
from msgspec.structs import replace
from typing_extensions import TypeVar

from engine.dice.throwing import Dice
from engine.model.abilities import Effects
from engine.model.events import Term
from engine.model.sheets import Reminder


class Condition(Effects, frozen=True):
    name: str = field(name="text")  # as saves call it
    turns: int = 0  # 0: until cured
    counting: bool = False  # a turn of the bearer's has started since it was set (T5)
    until: str = ""  # the combatant whose next turn ends it
    rounds: int = 0  # left, this one included
    bound_to: str = ""  # it ends when this character is no longer up
    absorbs: int = 0  # the points of damage that it can still take

    @property
    def is_timed(self) -> bool:
        return bool(self.turns or self.rounds or self.until)

    def renamed(self, new: Callable[[str], str]) -> Self:
        return replace(self, until=new(self.until), bound_to=new(self.bound_to))

    def term(self, value: int) -> Term:
        return Term("condition", value, self.name)


class Slot(Struct, frozen=True):
    """A place in the order, fixed on arrival so that wounds never reorder (T1)."""

    initiative: int
    tiebreak: int
    arrival: int

    @property
    def rank(self) -> tuple[int, int, int]:
        return (-self.initiative, -self.tiebreak, self.arrival)


class Arrival(Struct, frozen=True):
    """The round in which a reinforcement joins the order, and the place that he will take."""

    round: int
    slot: Slot


class Origin(Struct, frozen=True, omit_defaults=True):
    """Where someone who is not in the campaign file gets a sheet: `like`, or else `score`."""

    name: str
    like: str = ""
    score: int = 0
    number: int = 0  # of a numbered copy
    player: bool | None = None  # whoever is summoned is played as his summoner is
    seat: str = ""


class CharacterState(Struct, frozen=True, omit_defaults=True):
    """What play has done to one character. Each rule set adds its own fields."""

    origin: Origin | None = None
    slot: Slot | None = field(default=None, name="seat")  # as saves call it
    fursa: int = 0
    conditions: tuple[Condition, ...] = ()
    acted: bool = False
    delayed: bool = False
    began: int = 0  # the last round in which his turn started, and in which it ended (T3)
    ended: int = 0
    studied: bool = False
    side: str | None = None
    hidden: bool | None = None
    bystander: bool = False  # improvised between fights, and in the order only once one starts
    alias: str | None = None
    unmasked: bool = False
    lurking: bool = False  # hidden by a skill, until he attacks
    changes: dict[str, int] = {}  # numbers that overrule the sheet's
    used: dict[str, int] = {}  # by skill
    spent: dict[str, int] = {}  # by counter
    due: Arrival | None = None
    bound_to: str = ""  # a summons leaves the order when this character is no longer up

    def renamed(self, new: Callable[[str], str]) -> Self:
        """A copy in which each key of another character has gone through `new`."""
        origin = self.origin and replace(self.origin, like=new(self.origin.like))
        conditions = tuple(each.renamed(new) for each in self.conditions)
        return replace(self, origin=origin, conditions=conditions, bound_to=new(self.bound_to))


class Fight(Struct, frozen=True, omit_defaults=True):
    round: int = 0  # 0 between encounters
    active: str = ""
    name: str = ""
    place: str = ""
    waiting: tuple[str, ...] | None = None  # yet to play, if not just those after the active one
    reminders: tuple[Reminder, ...] = ()  # of this round and later ones, in order


S = TypeVar("S", bound=CharacterState, default=CharacterState, covariant=True)


class Patch(Struct, Generic[S], frozen=True, omit_defaults=True):
    """The parts of a state that differ from another's."""

    dice: Dice | None = None
    fight: Fight | None = None
    order: tuple[str, ...] | None = None
    characters: dict[str, S] = field(default={}, name="marks")  # as saves call them
    dropped: tuple[str, ...] = ()
    secrets: dict[str, str] | None = None

    def renamed(self, new: Callable[[str], str]) -> "Patch[S]":
        if fight := self.fight:
            waiting = fight.waiting and tuple(map(new, fight.waiting))
            fight = replace(fight, active=new(fight.active), waiting=waiting)
        return Patch(
            self.dice,
            fight,
            self.order and tuple(dict.fromkeys(map(new, self.order))),
            {new(key): each.renamed(new) for key, each in self.characters.items()},
            tuple(map(new, self.dropped)),
            self.secrets,
        )


class State(Struct, frozen=True):
    dice: Dice
    fight: Fight = Fight()
    order: tuple[str, ...] = ()
    characters: Mapping[str, CharacterState] = {}
    # Each secret name with its alias, or none for someone hidden. They outlast their bearers.
    secrets: dict[str, str] = {}

    def patch_to(self, other: "State") -> Patch:
        return Patch(
            other.dice if other.dice != self.dice else None,
            other.fight if other.fight != self.fight else None,
            other.order if other.order != self.order else None,
            {key: new for key, new in other.characters.items() if new != self.characters.get(key)},
            tuple(key for key in self.characters if key not in other.characters),
            other.secrets if other.secrets != self.secrets else None,
        )

    def as_patch(self) -> Patch:
        return Patch(self.dice, self.fight, self.order, dict(self.characters), (), self.secrets)

    def patched(self, patch: Patch) -> "State":
        characters = {**self.characters, **patch.characters}
        for key in patch.dropped:
            characters.pop(key, None)
        order = self.order if patch.order is None else patch.order
        secrets = self.secrets if patch.secrets is None else patch.secrets
        return State(patch.dice or self.dice, patch.fight or self.fight, order, characters, secrets)
