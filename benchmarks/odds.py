"""One row of the prompt strip's odds, timed once in this process so that every cache is cold.

    python -m benchmarks.odds grail|loss effort|exploits fursa|icepool

For every option, a row has the chance to hit, the mean damage, the chance to kill, the risk of
handing over Fursa and, in the Grail War, the chance of each grade.
"""

import json
import sys
import tempfile
import time
from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from pathlib import Path

import icepool
from icepool import Die, d6, d10

from benchmarks import stages
from engine.play import stepper
from engine.play.steps import Action, Step

Row = list[list[float]]
_MISS = -1


def _by_fursa(game: str, key: str) -> dict[str, object]:
    """As the strip does it: first ask the rules which options are legal, then their odds."""
    with tempfile.TemporaryDirectory() as folder:
        session = stages.new_campaign(Path(folder, game), game, 2)
        stages.start(session)
    at = (session.campaign, session.state, Action('attack "Fighter 2"'))
    began = time.perf_counter()
    step = stepper.advance(*at)
    assert isinstance(step, Step)
    choice = next(choice for choice in step.choices if choice.key == key)
    options = list(stepper.legal_options(*at, step, choice))
    listed = time.perf_counter()
    odds = [option.step.forecast()[0] for option in options if option.step.forecast]
    ended = time.perf_counter()
    row = [[o.success, o.damage or 0, o.kill or 0, o.fursa, *o.grades] for o in odds]
    return {"seconds": ended - began, "odds_alone": ended - listed, "row": row}


def _summary(damage: Die[int], lethal: int) -> list[float]:
    hit, kill = damage.probability(">", _MISS), damage.probability(">=", lethal)
    return [float(hit), float(damage.clip(0).mean()), float(kill)]


# These models have the numbers of the sheets in `stages`, and work out no die twice.


@cache
def _wound(grade: int, exploits: int) -> Die[int]:
    bonus = {2: 2, 3: 2 + 3, 4: 2 * (2 + 3)}[grade]
    return (_margin(exploits) + (16 + bonus - 16 - 3)).clip(0)


@cache
def _margin(exploits: int) -> Die[int]:
    return _margin(exploits - 1) + d10 if exploits else 2 @ d6 - 2 @ d6


def _grade(gap: int) -> int:
    grade = 1 + bisect_right((2, 6, 10), abs(gap))
    return -grade if gap < -1 else grade


def _grail(effort: int, exploits: int) -> list[float]:
    grades = (effort @ d6 - 2 @ d6 - 2 * exploits).map(_grade)
    damage = grades.map(lambda grade: _wound(grade, exploits) if grade > 1 else _MISS)
    chances = [float(grades.probability(grade)) for grade in (-4, -3, -2, 1, 2, 3, 4)]
    return [*_summary(damage, 16 + 14 - 1), sum(chances[:3]) if exploits else 0, *chances]


@cache
def _test() -> Die[int]:
    return d10.map({1: 1 - d10, 10: 10 + d10.explode(depth=9)}) + 16


def _loss(exploits: int) -> list[float]:
    needed = 15 + 5 * exploits

    def damage(passed: bool, defence: int) -> Die[int] | int:
        if not passed or defence >= needed:
            return _MISS
        return _weapon(exploits - max(0, (defence - 15) // 5))

    passed = _test() >= needed
    dealt = icepool.map(damage, passed, _test().clip(14, needed))
    return [*_summary(dealt, 21), float(passed.probability(False)) if exploits else 0]


@cache
def _weapon(exploits: int) -> Die[int]:
    return _weapon(exploits - 1) + d10 if exploits else d10  # its +3 and the armour cancel out


ROWS: dict[tuple[str, str], Callable[[], Row]] = {
    ("grail", "effort"): lambda: [_grail(effort, 0) for effort in range(1, 6)],
    ("grail", "exploits"): lambda: [_grail(2, exploits) for exploits in range(6)],
    ("loss", "exploits"): lambda: [_loss(exploits) for exploits in range(6)],
}


def _by_icepool(game: str, key: str) -> dict[str, object]:
    began = time.perf_counter()
    row = ROWS[game, key]()
    return {"seconds": time.perf_counter() - began, "row": row}


if __name__ == "__main__":
    *which, maker = sys.argv[1:]
    print(json.dumps({"fursa": _by_fursa, "icepool": _by_icepool}[maker](*which)))
