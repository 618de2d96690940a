"""Typed facts about what happened. `tui` makes sentences of them, in either language.

Events are saved, so their names, fields and defaults are part of the save format. Fields called
`name` or `text` hold a user's own words.
"""

from collections.abc import Iterable
from typing import Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.dice.throwing import Thrown
from engine.model.renames import Renaming

PEOPLE_FIELDS = ("who", "opponent", "until", "bound_to", "targets")  # which hold characters' keys
_SEAT_FIELDS = ("to", "sender")


class Term(Struct, frozen=True, omit_defaults=True):
    """One named number in a sum."""

    label: str
    value: int
    name: str = ""
    secret: bool = False  # the players read no name for it


class BaseEvent(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    def _mentions(self) -> dict[str, str | tuple[str, ...]]:
        return {key: getattr(self, key) for key in PEOPLE_FIELDS if key in self.__struct_fields__}

    def people(self) -> tuple[str, ...]:
        """The keys of everyone whom this mentions."""
        groups = ((each,) if isinstance(each, str) else each for each in self._mentions().values())
        return tuple([key for group in groups for key in group if key])

    def renamed(self, new: Renaming) -> Self:
        changed = {
            field: new(keys) if isinstance(keys, str) else tuple(map(new, keys))
            for field, keys in self._mentions().items()
        }
        seats = {f: new.seat(getattr(self, f)) for f in _SEAT_FIELDS if f in self.__struct_fields__}
        return replace(self, **changed, **seats)


class CharacterEvent(BaseEvent, frozen=True):
    who: str


class Started(BaseEvent, frozen=True):
    name: str = ""
    place: str = ""


class Ended(BaseEvent, frozen=True):
    rounds: int = 0


class Turn(CharacterEvent, frozen=True):
    """A turn begins. `who` is empty when nobody can act."""

    round: int


class Joined(CharacterEvent, frozen=True):
    initiative: int


class Moved(CharacterEvent, frozen=True):
    initiative: int
    secret: bool = False  # that number is another side's


class Expected(CharacterEvent, frozen=True):
    """A reinforcement will join the order as a later round starts."""

    round: int
    initiative: int


class Reminded(BaseEvent, frozen=True):
    """A reminder comes due or, with a `round`, is set for that one."""

    text: str
    round: int = 0


class Depleted(CharacterEvent, frozen=True):
    """A fight begins with some of a skill's uses already spent."""

    name: str
    left: int
    uses: int


class Acted(CharacterEvent, frozen=True):
    """Someone sets out to do something. `using` holds game terms, `names` the sheet's own."""

    action: str
    targets: tuple[str, ...] = ()
    using: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    exploits: int = 0
    phantasm: str = ""  # the one of those names that is a Noble Phantasm


class Rolled(CharacterEvent, frozen=True):
    purpose: str
    total: int
    dice: tuple[Thrown, ...] = ()
    terms: tuple[Term, ...] = ()
    difficulty: tuple[Term, ...] = ()
    announced: bool = False
    was: int | None = None  # the total first shown, which a move elsewhere has changed (T17)
    secret: bool = False  # its reader gets only the faces (T20)


class Graded(CharacterEvent, frozen=True):
    """How an opposed roll came out for its actor. A negative gap means that they are behind."""

    opponent: str
    gap: int
    grade: int


class Outcome(CharacterEvent, frozen=True):
    result: Literal[
        "success",
        "failure",
        "damage",
        "reduced",  # damage to a Servant from someone who is not one
        "announced",  # damage that was called out instead of rolled
        "felled",
        "cancelled",
        "effects",
        "wins",
        "unchanged",
    ]
    number: int = 0


DAMAGE_RESULTS = ("damage", "reduced", "announced")  # of an `Outcome`


class Scored(CharacterEvent, frozen=True):
    """The winner of an opposition adds to a tally (L20)."""

    name: str
    points: int
    total: int
    won: bool = False  # it has reached its goal, and is closed


class Changed(CharacterEvent, frozen=True):
    """A number moved under the rules."""

    what: str
    before: int
    after: int
    cause: str = ""
    name: str = ""


class Became(CharacterEvent, frozen=True):
    state: str


class SetByHand(CharacterEvent, frozen=True, tag="corrected"):
    """The GM set something by hand."""

    what: str
    before: bool | int | str
    after: bool | int | str


class Afflicted(CharacterEvent, frozen=True):
    text: str
    turns: int = 0
    mod: int = 0
    until: str = ""
    rounds: int = 0
    bound_to: str = ""
    absorbs: int = 0
    days: int = 0


class Triggered(CharacterEvent, frozen=True):
    """A skill or a condition acts by itself."""

    name: str
    effect: Literal["hurts", "heals", "revives"]
    secret: bool = False  # it is the aura of someone hidden


class Cured(CharacterEvent, frozen=True):
    text: str


class Failed(BaseEvent, frozen=True):
    """Several took the same test, and these failed it."""

    targets: tuple[str, ...]


class PassedOver(BaseEvent, frozen=True):
    """`all` or `party` left these out, since they are in a running fight (T17)."""

    targets: tuple[str, ...]


class Unmasked(CharacterEvent, frozen=True):
    alias: str
    to: str = ""  # the only seat that is told


class Posted(BaseEvent, frozen=True):
    """Everything up to here has been given out for a forum."""

    to: str = ""  # or as a private message to this seat


class Told(BaseEvent, frozen=True):
    """A message to a seat, to `all` or to the `gm` (T18)."""

    to: str
    text: str
    sender: str = ""  # a seat, or else the GM


class Allied(BaseEvent, frozen=True):
    sides: tuple[str, ...]
    ended: bool = False


class Dawned(BaseEvent, frozen=True):
    day: int


class Won(BaseEvent, frozen=True):
    """A war is over (G25). `targets` are the winners."""

    side: str
    targets: tuple[str, ...] = ()


class Elsewhere(BaseEvent, frozen=True):
    """The events that follow happen in this fight."""

    fight: str


class Noted(BaseEvent, frozen=True):
    text: str


class Forgot(BaseEvent, frozen=True):
    """The state of someone who is no longer in the campaign file was dropped."""

    name: str


class FreeRoll(CharacterEvent, frozen=True):
    """`who` is empty unless the roll is a character's."""

    expression: str
    expansion: str
    total: int
    announced: bool = False
    label: str = ""
    secret: bool = False  # as for `Rolled`


class Struck(BaseEvent, frozen=True):
    """A command stood here until the GM struck it out (T11)."""

    line: str


class Amended(BaseEvent, frozen=True):
    """The GM rewrote this command, which was `line`. With none, it was put in afterwards."""

    line: str


class CorrectionHidden(BaseEvent, frozen=True, tag="overruled"):
    """This later command sets by hand a value that a correction would have changed."""

    line: str


class Shifted(CharacterEvent, frozen=True):
    """A value that is not what it was, now that the past has been corrected."""

    what: str
    before: bool | int | str
    after: bool | int | str


Event = (
    Started
    | Ended
    | Turn
    | Joined
    | Moved
    | Acted
    | Rolled
    | Graded
    | Outcome
    | Changed
    | Became
    | SetByHand
    | Afflicted
    | Triggered
    | Cured
    | Failed
    | Unmasked
    | Posted
    | Noted
    | Forgot
    | FreeRoll
    | Struck
    | Amended
    | Shifted
    | Expected
    | Reminded
    | Depleted
    | Told
    | Allied
    | Dawned
    | Elsewhere
    | Scored
    | CorrectionHidden
    | PassedOver
    | Won
)

E = TypeVar("E", bound=BaseEvent)


def of_kind(kind: type[E], events: Iterable[Event]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def first_of(kind: type[E], events: Iterable[Event]) -> E | None:
    return next((event for event in events if isinstance(event, kind)), None)
