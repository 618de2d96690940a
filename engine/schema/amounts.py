"""An amount on a sheet: a number, or dice to add up, such as `1d6+2`."""

import re
from dataclasses import dataclass
from functools import lru_cache

from engine import limits
from engine.dice.throwing import Pool
from engine.messages import Refusal
from engine.names import shorten
from engine.schema.kinds import AMOUNT, NUMBER, Kind

_DICE = r"([0-9]{0,9})d([0-9]{1,9})"
_SUM = re.compile(rf"{_DICE}(?:\+{_DICE})*(?P<bonus>[+-][0-9]+)?")


@lru_cache(maxsize=256)
def parts_of(amount: int | str) -> tuple[tuple[Pool, ...], int]:
    """An amount's dice, and the number added to them."""
    if isinstance(amount, int):
        return (), amount
    if not (found := _SUM.fullmatch(amount)):
        raise Refusal("“{value}” is neither a number nor dice: try 1d6+2.", value=shorten(amount))
    pools = tuple(Pool(int(n or 1), int(sides)) for n, sides in re.findall(_DICE, amount))
    if sum(pool.number for pool in pools) > limits.DICE:
        raise Refusal(
            "An expression rolls at most {most} dice, rerolls included.", most=limits.DICE
        )
    if not all(1 <= pool.sides <= limits.SIDES for pool in pools):
        raise Refusal("A die has from 1 to {most} sides.", most=limits.SIDES)
    return pools, NUMBER.read(found["bonus"] or 0)


@dataclass(frozen=True)
class NumberOrDice(Kind):
    def read(self, value: object) -> int | str:
        if not isinstance(value, str) or not any(map(str.isalpha, value)):
            return AMOUNT.read(value)
        amount = "".join(value.lower().replace("−", "-").split())
        parts_of(amount)
        return amount


POINTS = NumberOrDice()
