"""What the stepper asks for, and what it is answered with."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.dice.odds import Odds
from engine.dice.throwing import Pool
from engine.messages import Message
from engine.model.events import Acted, Event, Rolled, Term, first_of
from engine.model.recording import Recording, RollMade, Value
from engine.model.state import State

UNSET = "unset"  # the value of an option that the GM leaves to whoever it is for
Forecast = Callable[[], tuple[Odds, ...]]


class Roll(NamedTuple):
    """A roll that is about to be made."""

    who: str
    purpose: str
    pools: tuple[Pool, ...]
    terms: tuple[Term, ...]
    difficulty: tuple[Term, ...] = ()
    announced: int | None = None  # a total given in the command, which takes no dice (T7)
    # What makes it the same roll in a replay (T11), in which a guard may become a dodge.
    part: str = ""  # in the exchange, where its purpose does not tell
    against: str = ""  # where they make it once for each target
    raw: bool = False  # the announced total is before `armour` (T15)
    suffered: bool = False  # the dice fall on them, as a poison's do: they do not roll

    @property
    def armour(self) -> tuple[Term, ...]:
        """The terms of a damage roll that are the target's."""
        return tuple([t for t in self.terms if (self.purpose, t.label) == ("damage", "armour")])

    @property
    def counted(self) -> tuple[Term, ...]:
        """The terms that count. An announced total stands for all of them, or all but armour."""
        if self.announced is None:
            return self.terms
        return (Term("announced", self.announced), *(self.armour if self.raw else ()))

    @property
    def dice(self) -> tuple[Pool, ...]:
        return self.pools if self.announced is None else ()

    @property
    def bonus(self) -> int:
        """What is added to `dice`."""
        return sum([term.value for term in self.counted])

    @property
    def target(self) -> int:
        return sum([term.value for term in self.difficulty])


class Choice(NamedTuple):
    """An option of the command that someone may still set. Not every candidate is legal."""

    key: str
    who: str
    candidates: tuple[Value, ...]
    default: Value
    value: Value

    @property
    def name(self) -> str:
        """Its key, whichever side it is for."""
        return self.key.removeprefix("def.")


class Answer(Struct, frozen=True, omit_defaults=True):
    """The answer to one step. With neither faces nor a total, the app rolls."""

    options: dict[str, Value] = {}
    faces: tuple[int, ...] = ()
    total: int | None = None
    raw: bool = False  # the total is before armour


class Action(Struct, frozen=True, omit_defaults=True):
    """A command and how far it has got: all that is needed to resume it."""

    line: str
    answers: tuple[Answer, ...] = ()
    draft: dict[str, Value] = {}  # options set at the open step
    earlier: Recording | None = None  # for a past action that is being corrected
    held: Answer | None = None  # a seat's answer that awaits approval, whose options are `draft`
    approver: str = ""  # the key of whoever must agree to it (T13), or else the GM (T21)

    @property
    def begun(self) -> bool:
        return bool(self.answers or self.draft)

    def answered(
        self, faces: tuple[int, ...] = (), total: int | None = None, raw: bool = False
    ) -> "Action":
        if self.held:  # on the line, the GM's options are no longer anyone's to choose
            given = (f"{key}={each}" for key, each in self.draft.items() if each not in (0, UNSET))
            return Action(" ".join([self.line, *given]), (*self.answers, self.held))
        answer = Answer(self.draft, faces, total, raw)
        return replace(self, answers=(*self.answers, answer), draft={})

    def drafted(self, options: dict[str, Value]) -> "Action":
        return replace(self, draft=options)

    def back(self) -> "Action | None":
        if not self.answers:
            return None
        return Action(self.line, self.answers[:-1], self.answers[-1].options, self.earlier)


class Step(Struct, frozen=True, eq=False):
    """The action has stopped for some choices, a roll, or both."""

    choices: tuple[Choice, ...]
    roll: Roll | None
    state: State  # as the steps already answered left it
    events: tuple[Event, ...]  # of those steps
    upcoming: tuple[Event, ...]  # what the choices, as they stand, will cause before the roll
    warnings: tuple[Message, ...]
    forecast: Forecast | None
    plan: tuple[Acted, ...] = ()  # for `auto`, what each means to do
    rolled_then: RollMade | None = None  # in a correction
    asker: str = ""  # the key of whoever awaits approval at this step
    approver: str = ""  # as for an action
    asked_for: str = ""  # the purpose of the roll that they are to allow

    @property
    def is_approval(self) -> bool:
        return bool(self.asker)

    @property
    def decider(self) -> str:
        """The key of whoever decides this step, or "" if it only shows the odds."""
        own = self.choices[0].who if self.choices else self.roll.who if self.roll else ""
        return self.approver or own

    @property
    def defender(self) -> str:
        """The key of whoever is to choose a defence against an attack that is already rolled."""
        is_rolled = first_of(Rolled, self.events)
        attacks = any(isinstance(each, Acted) and each.action == "attack" for each in self.events)
        is_defence = self.roll and self.roll.part == "def.action" and self.choices
        return self.decider if is_rolled and attacks and is_defence else ""


class Done(NamedTuple):
    state: State
    events: tuple[Event, ...]
    warnings: tuple[Message, ...]


def state_in_sight(state: State, step: Step | None) -> State:
    """The state with the open action so far, but for a wound that its bearer may yet survive."""
    if not step:
        return state
    if not any(choice.key == "revive" for choice in step.choices):
        return step.state
    others = {key: each for key, each in step.state.characters.items() if key != step.decider}
    own = {key: each for key, each in state.characters.items() if key == step.decider}
    return replace(step.state, characters=others | own)
