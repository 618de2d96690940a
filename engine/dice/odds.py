"""Exact distributions of dice, for the rule sets to pass through their own rules."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from engine.dice.throwing import Pool

K = TypeVar("K", bound=Hashable)
Spread = Mapping[int, float]

# A longer run of tens is less likely than a float can tell.
_LONGEST_RUN = 17


class Odds(Struct, frozen=True):
    """What the actor may expect against one opponent."""

    success: float
    damage: float | None = None  # for attacks only, as is `kill`
    kill: float | None = None
    fursa: float = 0.0  # the chance that the opponent gains tokens
    opponent_fursa: float = 0.0  # the chance that the opponent hands some over
    grades: tuple[float, ...] = ()  # from a loss by Grade 4 to a win by Grade 4
    target: str = ""


def add(first: Spread, second: Spread, sign: int = 1) -> Spread:
    total: dict[int, float] = {}
    for b, b_chance in second.items():
        shift = sign * b
        for a, a_chance in first.items():
            total[a + shift] = total.get(a + shift, 0.0) + a_chance * b_chance
    return total


def group(spread: Spread, outcome: Callable[[int], K]) -> dict[K, float]:
    """The chance of each outcome that a rule draws from a total."""
    chances: defaultdict[K, float] = defaultdict(float)
    for total, chance in spread.items():
        chances[outcome(total)] += chance
    return dict(chances)


def chance_of(spread: Spread, holds: Callable[[int], bool]) -> float:
    return sum(chance for total, chance in spread.items() if holds(total))


def chance_from(spread: Spread, holds: Callable[[int], bool]) -> float:
    """As `chance_of`, but quicker, for a test that holds of every total above some threshold."""
    totals = sorted(spread)
    return sum([spread[total] for total in totals[bisect_left(totals, True, key=holds) :]])


def mean(spread: Spread) -> float:
    return sum([total * chance for total, chance in spread.items()])


@lru_cache(maxsize=64)
def _one_die(pool: Pool, longest_run: int = _LONGEST_RUN) -> Spread:
    each = 1 / pool.sides
    plain = dict.fromkeys(range(1, pool.sides + 1), each)
    spread = defaultdict(float, plain)
    if pool.implodes:
        del spread[1]
        spread.update(add({1: each}, plain, sign=-1))
    if pool.explodes:
        for run in range(1, longest_run + 1 if pool.explodes_again else 2):
            top = run * pool.sides
            spread.update(add({top: spread.pop(top)}, plain))
    return dict(spread)


@lru_cache(maxsize=512)
def spread_of(pools: tuple[Pool, ...], against: tuple[Pool, ...] = ()) -> Spread:
    """The sum of `pools`, less the sum of `against`. Cached: callers must not change it."""
    if against:
        return add(spread_of(pools), spread_of(against), sign=-1)
    if not pools:
        return {0: 1.0}
    *others, last = pools
    if last.number == 0:
        return spread_of(tuple(others))
    return add(spread_of((*others, last._replace(number=last.number - 1))), _one_die(last))


@lru_cache(maxsize=512)
def spread_up_to(pools: tuple[Pool, ...], enough: int) -> Spread:
    """The sum of `pools`, with every total from `enough` on counted as `enough`."""
    if len(pools) == 1 and pools[0].number == 1:
        spread = _one_die(pools[0], min(_LONGEST_RUN, enough // pools[0].sides))
    else:
        spread = spread_of(pools)
    below = {total: chance for total, chance in spread.items() if total < enough}
    return below | {enough: sum([chance for total, chance in spread.items() if total >= enough])}
