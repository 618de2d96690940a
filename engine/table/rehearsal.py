"""Rehearsal: a prepared encounter played many times through the real rules."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import sqrt

from engine import limits
from engine.commands import quoted
from engine.dice.throwing import SEEDS, Dice, face
from engine.messages import Refusal
from engine.model.events import Became
from engine.model.sheets import Encounter
from engine.model.state import State
from engine.play.campaign import Campaign
from engine.play.character import Character
from engine.play.scene import Scene
from engine.play.stepper import finish
from engine.play.steps import Action, Done
from engine.table import tactics

_NEXT = Action("next")
_Z_95 = 1.96


@dataclass
class Results:
    """The results so far. Sides are keyed by `Character.team`, characters by name."""

    sides: dict[str, str]
    falls: dict[str, int]
    runs: int = 0
    stalemates: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)

    def share(self, count: int) -> float:
        return count / self.runs if self.runs else 0.0

    def margin(self, count: int) -> float:
        """Half the width of Wilson's 95% interval, which stays honest near 0 and 1."""
        n, p = self.runs or 1, self.share(count)
        return _Z_95 * sqrt(p * (1 - p) / n + _Z_95**2 / (4 * n * n)) / (1 + _Z_95**2 / n)

    @property
    def mean_length(self) -> float:
        return self.share(sum(rounds * count for rounds, count in self.lengths.items()))


class Rehearsal:
    """Everyone starts fresh from his sheet. A side wins when no other has anyone up."""

    def __init__(self, campaign: Campaign, encounter: Encounter, runs: int, seed: int) -> None:
        self.campaign = campaign
        self.encounter = encounter
        self.runs = runs
        self.seed = seed
        cast = self._cast(self._open(0))
        self.results = Results({who.team: who.side for who in cast}, {who.name: 0 for who in cast})
        if len(self.results.sides) < 2:
            raise Refusal(
                "Everyone in {name} is on one side: give its characters a `side`.",
                name=encounter.name,
            )

    def _open(self, run: int) -> State:
        dice = Dice(face(self.seed, run, SEEDS) - 1)
        return finish(
            self.campaign, State(dice), Action(f"start {quoted(self.encounter.name)}")
        ).state

    def play(self) -> Iterator[None]:
        """Fill in the results, yielding after each turn so that the caller can draw or stop."""
        for run in range(self.runs):
            state, rounds = self._open(run), 1
            up = self._still_up(state)
            while self._undecided(up) and state.fight.round <= limits.ROUNDS:
                rounds = state.fight.round
                state, up = self._take_turn(state, up)
                yield
            self._count(state, up, rounds)
            yield

    def _cast(self, state: State) -> list[Character]:
        scene = Scene(self.campaign, state)
        return [*scene.combatants(), *scene.reinforcements()]

    def _still_up(self, state: State) -> list[Character]:
        return [who for who in self._cast(state) if who.status == "up"]

    def _undecided(self, up: list[Character]) -> bool:
        return len({who.team for who in up}) > 1

    def _take_turn(self, state: State, up: list[Character]) -> tuple[State, list[Character]]:
        actor = next((who for who in up if who.key == state.fight.active), None)
        foes = [who for who in up if actor and who.team != actor.team and not who.away]
        line = actor and tactics.command(actor, foes)
        done = finish(self.campaign, state, Action(line)) if line else Done(state, (), ())
        # The fight ends with the last blow, before a new turn can wear the winner away.
        if any(isinstance(event, Became) for event in done.events):
            up = self._still_up(done.state)
            if not self._undecided(up):
                return done.state, up
        if done.state.fight.active == state.fight.active:  # or else he fell with his summoner
            done = finish(self.campaign, done.state, _NEXT)
        state = done.state
        return state, self._still_up(state)

    def _count(self, state: State, up: list[Character], rounds: int) -> None:
        results, teams = self.results, {who.team for who in up}
        results.runs += 1
        results.lengths[rounds] += 1
        if len(teams) == 1:
            results.wins[teams.pop()] += 1
        else:
            results.stalemates += 1
        for who in self._cast(state):
            if who.name in results.falls:  # which those who were summoned are not
                results.falls[who.name] += who.status != "up"
