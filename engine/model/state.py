"""The state of play: what a GM would write in pencil. Immutable, and saved as patches."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace
from typing_extensions import TypeVar

from engine.dice.throwing import Dice
from engine.model.abilities import Effects
from engine.model.events import Term
from engine.model.renames import Renaming
from engine.model.sheets import Reminder

MAIN = "main"  # the fight that every campaign has
# No folded name has a space, so these two clash with no fight's key.
_OFF_STAGE = "off stage "
OWN_SIDE = "own side"

Status = Literal["up", "down", "dead", "vanished"]
Alliances = tuple[tuple[str, ...], ...]  # pairs of sides, each sorted


def off_stage(seat: str) -> str:
    """The key under which a seat has its own dice and open action, between fights."""
    return _OFF_STAGE + seat


NOWHERE = off_stage("")  # an empty fight, for a seat that sees none


def is_off_stage(key: str) -> bool:
    return key.startswith(_OFF_STAGE)  # saves file these among the fights


def main_if_off_stage(fight: str) -> str:
    """The fight in whose log and history a command stands. What is done off stage is in `main`."""
    return MAIN if is_off_stage(fight) else fight


def fight_part(key: str) -> str:
    """What `Patch.parts` calls a fight."""
    return f"fight {key}"


class Condition(Effects, frozen=True):
    name: str = field(name="text")  # as saves call it
    turns: int = 0  # 0: until cured
    counting: bool = False  # a turn of the bearer's has started since it was set (T5)
    until: str = ""  # the combatant whose next turn ends it
    rounds: int = 0  # left, this one included
    bound_to: str = ""  # it ends when this character is no longer up
    absorbs: int = 0  # the points of damage that it can still take
    days: int = 0  # it ends as that many more have begun

    @property
    def is_timed(self) -> bool:
        return bool(self.turns or self.rounds or self.until)

    def renamed(self, new: Renaming) -> Self:
        until, bound_to = new(self.until), new(self.bound_to)
        return replace(self, name=new.condition(self.name), until=until, bound_to=bound_to)

    def term(self, value: int) -> Term:
        return Term("condition", value, self.name)


class Slot(Struct, frozen=True):
    """A place in the order, fixed on arrival so that wounds never reorder (T1)."""

    initiative: int
    tiebreak: int
    arrival: int
    secret: bool = False  # taken from someone whose initiative their own side does not know

    @property
    def rank(self) -> tuple[int, int, int]:
        return (-self.initiative, -self.tiebreak, self.arrival)


class Arrival(Struct, frozen=True):
    """The round in which a reinforcement joins the order, and the place that they will take."""

    round: int
    slot: Slot


class Origin(Struct, frozen=True, omit_defaults=True):
    """Where someone who is not in the campaign file gets a sheet: `like`, or else `score`."""

    name: str
    like: str = ""
    score: int = 0
    number: int = 0  # of a numbered copy
    player: bool | None = None  # whoever is summoned is played as their summoner is
    seat: str = ""


class CharacterState(Struct, frozen=True, omit_defaults=True):
    """What play has done to one character. Each rule set adds its own fields."""

    counts: ClassVar[tuple[str, ...]] = ("used", "spent")  # the fields that `Sheet.counted` fills

    origin: Origin | None = None
    slot: Slot | None = field(default=None, name="seat")  # as saves call it
    status: Status = "up"  # saved, since an edited sheet fells nobody and raises nobody (T23)
    fursa: int = 0
    conditions: tuple[Condition, ...] = ()
    acted: bool = False
    delayed: bool = False
    began: int = 0  # the last round in which their turn started, and in which it ended (T3)
    ended: int = 0
    studied: bool = False
    side: str | None = None
    played_by: str | None = None  # a seat, or "" for the GM, in place of the sheet's (T22)
    hidden: bool | None = None
    bystander: bool = False  # improvised between fights, and in the order only once one starts
    alias: str | None = None
    unmasked: bool = False
    lurking: bool = False  # hidden by a skill, until they attack
    changes: dict[str, int] = {}  # numbers that overrule the sheet's
    used: dict[str, int] = {}  # by skill
    spent: dict[str, int] = {}  # by counter
    due: Arrival | None = None
    bound_to: str = ""  # a summons leaves the order when this character is no longer up
    home: str = MAIN  # the fight that they last joined, or was improvised in
    known_to: tuple[str, ...] = ()  # the seats that were told their true name (T18)
    shown_to: tuple[str, ...] = ()  # the seats to which a pact shows their sheet (T22)
    studied_by: tuple[str, ...] | None = None  # the seats that know their ranks, if not everyone
    numbers: dict[str, int] = {}  # a copy's, as the players count: by fight, and for `OWN_SIDE`

    def renamed(self, new: Renaming, key: str) -> Self:
        """The state of the character who had this key."""
        like = self.origin.like if self.origin else ""
        if origin := self.origin:
            name, seat = new.name(key, origin.name), new.seat(origin.seat)
            origin = replace(origin, name=name, like=new(like), seat=seat)
        return replace(
            self,
            origin=origin,
            conditions=tuple([each.renamed(new) for each in self.conditions]),
            bound_to=new(self.bound_to),
            played_by=self.played_by and new.seat(self.played_by),
            known_to=new.seat_keys(self.known_to),
            shown_to=new.seat_keys(self.shown_to),
            studied_by=self.studied_by and new.seat_keys(self.studied_by),
            **{field: new.counts(key, like, field, getattr(self, field)) for field in self.counts},
        )


class Fight(Struct, frozen=True, omit_defaults=True):
    round: int = 0  # 0 between encounters
    active: str = ""
    name: str = ""
    place: str = ""
    waiting: tuple[str, ...] | None = None  # yet to play, if not just those after the active one
    reminders: tuple[Reminder, ...] = ()  # of this round and later ones, in order
    tallies: dict[str, dict[str, int]] = {}  # scores by name, then by character (L20)
    goals: dict[str, int] = {}  # the score that wins each, if it has one
    public: bool = False  # every seat sees it (T18)

    def renamed(self, new: Renaming) -> Self:
        waiting = self.waiting and tuple(map(new, self.waiting))
        tallies = {
            name: {new(key): n for key, n in scores.items()}
            for name, scores in self.tallies.items()
        }
        return replace(self, active=new(self.active), waiting=waiting, tallies=tallies)


class FightState(Struct, frozen=True):
    """All that each fight has of its own (T17)."""

    name: str
    dice: Dice
    fight: Fight = Fight()
    order: tuple[str, ...] = ()

    def renamed(self, new: Renaming) -> "FightState":
        order = tuple(dict.fromkeys(map(new, self.order)))
        return FightState(self.name, self.dice, self.fight.renamed(new), order)


S = TypeVar("S", bound=CharacterState, default=CharacterState, covariant=True)


class Patch(Struct, Generic[S], frozen=True, omit_defaults=True):
    """The parts of a state that differ from another's. The first three are those of `main`."""

    dice: Dice | None = None
    fight: Fight | None = None
    order: tuple[str, ...] | None = None
    characters: dict[str, S] = field(default={}, name="marks")  # as saves call them
    dropped: tuple[str, ...] = ()
    secrets: dict[str, str] | None = None
    fights: dict[str, FightState] = {}
    closed: tuple[str, ...] = ()  # fights in which nothing has been played
    day: int | None = None
    alliances: Alliances | None = None
    winner: str | None = None

    def parts(self) -> set[str]:
        """What it replaces: characters by key, fights, and fields, as in `the order`."""
        fields = (f"the {name}" for name in _REPLACED_WHOLE if getattr(self, name) is not None)
        fights = map(fight_part, (*self.fights, *self.closed))
        return {*self.characters, *self.dropped, *fights, *fields}

    def renamed(self, new: Renaming) -> Self:
        return replace(
            self,
            fight=self.fight and self.fight.renamed(new),
            order=self.order and tuple(dict.fromkeys(map(new, self.order))),
            characters={new(key): each.renamed(new, key) for key, each in self.characters.items()},
            dropped=tuple(map(new, self.dropped)),
            fights={key: each.renamed(new) for key, each in self.fights.items()},
        )


class State(Struct, frozen=True):
    """All of play, turned to one fight: `dice`, `fight` and `order` are that one's."""

    dice: Dice
    fight: Fight = Fight()
    order: tuple[str, ...] = ()
    characters: Mapping[str, CharacterState] = {}
    # Each secret name with its alias, or none for someone hidden. They outlast their bearers.
    secrets: dict[str, str] = {}
    day: int = 1
    alliances: Alliances = ()
    winner: str = ""  # the side that has won the war
    fight_key: str = MAIN
    name: str = MAIN
    is_new: bool = False  # nothing has been played in it
    others: Mapping[str, FightState] = {}

    @property
    def fights(self) -> dict[str, FightState]:
        """Every fight in which something has been played, by key."""
        here = FightState(self.name, self.dice, self.fight, self.order)
        return {**self.others} if self.is_new else {**self.others, self.fight_key: here}

    @property
    def in_this_fight(self) -> object:
        """A value that changes with this fight, and not with any other."""
        cast = [(key, self.characters.get(key)) for key in self.order]
        return self.fight_key, self.dice, self.fight, cast

    def turned_to(self, key: str, name: str = "") -> "State":
        """The same state, seen from another fight. `name` is for one that is new."""
        return self if key == self.fight_key else self.with_fights(self.fights, key, name)

    def with_fights(self, fights: Mapping[str, FightState], key: str, name: str = "") -> "State":
        others = dict(fights)
        here = others.pop(key, None) or FightState(name or key, fights[MAIN].dice.branched(key))
        own = {field: getattr(here, field) for field in here.__struct_fields__}
        return replace(self, fight_key=key, is_new=key not in fights, others=others, **own)

    def reseeded(self, seed: int) -> Patch:
        others = self.turned_to(MAIN).others.items()
        dice = Dice(seed)
        return Patch(dice, fights={k: replace(f, dice=dice.branched(k)) for k, f in others})

    def patch_to(self, other: "State") -> Patch:
        old, new = self.turned_to(MAIN), other.turned_to(MAIN)

        def changed(field: str) -> Any:
            return getattr(new, field) if getattr(new, field) != getattr(old, field) else None

        return Patch(
            characters={
                k: each for k, each in new.characters.items() if each != old.characters.get(k)
            },
            dropped=tuple(key for key in old.characters if key not in new.characters),
            fights={key: each for key, each in new.others.items() if each != old.others.get(key)},
            closed=tuple(key for key in old.others if key not in new.others),
            **{field: changed(field) for field in _REPLACED_WHOLE},
        )

    def with_dice(self, dice: Mapping[str, Dice]) -> "State":
        """With other dice, by fight."""
        fights = {k: replace(f, dice=dice.get(k, f.dice)) for k, f in self.fights.items()}
        return self.with_fights(fights, self.fight_key, self.name)

    def as_patch(self) -> Patch:
        whole = State(self.dice).patch_to(self)
        return replace(whole, dice=self.turned_to(MAIN).dice)

    def renamed(self, new: Renaming) -> "State":
        if not new:
            return self
        blank = State(self.dice).turned_to(self.fight_key, self.name)
        return blank.patched(self.as_patch().renamed(new))

    def patched(self, patch: Patch) -> "State":
        main = self.turned_to(MAIN)
        characters = {**main.characters, **patch.characters}
        others = {**main.others, **patch.fights}
        for key in patch.dropped:
            characters.pop(key, None)
        for key in patch.closed:
            others.pop(key, None)
        values = {f: value for f in _REPLACED_WHOLE if (value := getattr(patch, f)) is not None}
        main = replace(main, characters=characters, others=others, **values)
        return main.turned_to(self.fight_key, self.name)


_REPLACED_WHOLE = ("dice", "fight", "order", "secrets", "day", "alliances", "winner")
