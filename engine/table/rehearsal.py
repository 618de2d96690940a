"""Rehearsal: a prepared encounter played many times through the real rules."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

from engine import limits
from engine.commands import quoted
from engine.dice.throwing import SEEDS, Dice, face
from engine.messages import Refusal
from engine.model.events import Became
from engine.model.sheets import Encounter
from engine.model.state import MAIN, State
from engine.play.campaign import Campaign
from engine.play.character import Character
from engine.play.scene import Scene
from engine.play.stepper import finish
from engine.play.steps import Action
from engine.table import tactics

_NEXT = Action("next")
_Z_95 = 1.96
_FEWEST_RUNS = 100
Teams = dict[str, str]  # the side of each character, by key


class Ending(NamedTuple):
    rounds: int
    standing: set[str]  # the sides that have someone up
    fallen: list[str]


@dataclass
class Results:
    """The results so far. Sides are keyed by `Character.team`, characters by name."""

    sides: dict[str, str]
    falls: dict[str, int]
    runs: int = 0
    stalemates: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)

    def count(self, ending: Ending) -> None:
        self.runs += 1
        self.lengths[ending.rounds] += 1
        if len(ending.standing) == 1:
            self.wins.update(ending.standing)
        else:
            self.stalemates += 1
        for name in self.falls.keys() & ending.fallen:  # which leaves out the summoned
            self.falls[name] += 1

    def share(self, count: float) -> float:
        return count / self.runs if self.runs else 0.0

    def margin(self, count: int) -> float:
        """Half the width of Wilson's 95% interval, which stays honest near 0 and 1."""
        n, p = self.runs or 1, self.share(count)
        return _Z_95 * sqrt(p * (1 - p) / n + _Z_95**2 / (4 * n * n)) / (1 + _Z_95**2 / n)

    def is_settled(self, close: float) -> bool:
        """Whether the leader's wins are clearly above or below that share, and the stalemates."""
        most = max(self.wins.values(), default=0)
        gaps = (abs(self.share(most) - close), abs(self.share(most - self.stalemates)) / 2)
        return self.runs >= _FEWEST_RUNS and min(gaps) > self.margin(most)

    @property
    def mean_length(self) -> float:
        return self.share(sum(rounds * count for rounds, count in self.lengths.items()))


class Rehearsal:
    """A side wins when no other has anyone up."""

    def __init__(
        self,
        campaign: Campaign,
        encounter: Encounter,
        runs: int,
        seed: int,
        now: State | None = None,
    ) -> None:
        """Everyone starts as they stand `now` once its fights have ended, or else fresh."""
        self.start = now and _at_peace(campaign, now)
        self.campaign = campaign
        self.encounter = encounter
        self.runs = runs
        self.seed = seed
        self.cast = cast = self._cast(self._open(0))
        self.results = Results({who.team: who.side for who in cast}, {who.name: 0 for who in cast})
        if len(self.results.sides) < 2:
            raise Refusal(
                "Everyone in {name} is on one side: add their foes, or give each a `side`.",
                name=encounter.name,
            )

    def _open(self, run: int) -> State:
        dice = Dice(face(self.seed, run, SEEDS) - 1)
        state = replace(self.start, dice=dice) if self.start else State(dice)
        return finish(self.campaign, state, Action(f"start {quoted(self.encounter.name)}")).state

    def play(self) -> Iterator[bool]:
        """Play runs from the first on, until enough are counted, here or by the caller.

        It yields after each turn, so that the caller can draw or stop: True between two runs.
        """
        run = 0
        while self.results.runs < self.runs:
            for ending in self.turns(run):
                if ending:
                    self.results.count(ending)
                yield ending is not None
            run += 1

    def turns(self, run: int) -> Iterator[Ending | None]:
        """None for each turn of one run, then how it ended."""
        state, rounds = self._open(run), 1
        up = self._still_up(state)
        while _undecided(up) and state.fight.round <= limits.ROUNDS:
            rounds, active = state.fight.round, state.fight.active
            if line := self._command(state, up):
                state, up = self._after(Action(line), state, up)
            # The fight ends with the last blow, before a new turn can wear the winner away.
            # An actor who fell with their summoner has passed the turn already.
            if _undecided(up) and state.fight.active == active:
                state, up = self._after(_NEXT, state, up)
            yield None
        fallen = [who.name for who in self._cast(state) if who.status != "up"]
        yield Ending(rounds, set(up.values()), fallen)

    def _cast(self, state: State) -> list[Character]:
        return Scene(self.campaign, state).present_or_due()

    def _still_up(self, state: State) -> Teams:
        return {who.key: who.team for who in self._cast(state) if who.status == "up"}

    def _command(self, state: State, up: Teams) -> str | None:
        scene, active = Scene(self.campaign, state), state.fight.active
        if active not in up:
            return None
        foes = (scene[key] for key, team in up.items() if team != up[active])
        return tactics.command(scene[active], [foe for foe in foes if not foe.away])

    def _after(self, action: Action, state: State, up: Teams) -> tuple[State, Teams]:
        done = finish(self.campaign, state, action)
        if done.state.order != state.order or Became in map(type, done.events):
            up = self._still_up(done.state)
        return done.state, up


def _at_peace(campaign: Campaign, state: State) -> State:
    for fight in (state.fight_key, *state.others):
        if (there := state.turned_to(fight)).order:
            state = finish(campaign, there, Action("end")).state
    return state.turned_to(MAIN)


def _undecided(up: Teams) -> bool:
    return len(set(up.values())) > 1
