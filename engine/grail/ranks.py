"""Letters and the numbers behind them (G2, G3)."""

import re
from dataclasses import dataclass

from engine.grail.rules import GrailRules
from engine.messages import Refusal
from engine.names import shorten
from engine.schema.kinds import AMOUNT, NUMBER, Kind

_RANK = re.compile(r"(?:ran[gk]\s*)?(ex|[a-hs])\s*((?:[+\-−–]\s*){0,9})", re.IGNORECASE)
_DIGITS = re.compile(r"[+\-−]?\s*[0-9]+")


def letter_of(value: int, rules: GrailRules) -> str:
    """The highest rank that a number reaches."""
    reached = [letter for letter, least in rules.ranks.items() if value >= least]
    return reached[-1] if reached else "–"


@dataclass(frozen=True)
class Rank(Kind):
    """A characteristic: a rank, or its number."""

    rules: GrailRules

    def read(self, value: object) -> int:
        if not isinstance(value, str) or _DIGITS.fullmatch(value.strip()):
            return self.from_number(value)
        if not (rank := _RANK.fullmatch(value.strip())):
            raise Refusal(
                "“{value}” is not a rank: use H to A, S or EX, with any + or -, or a number.",
                value=shorten(value),
            )
        signs = "".join(rank[2].split())
        steps = 2 * signs.count("+") - len(signs)
        base = self.rules.ranks[rank[1].upper().replace("EX", "S")]
        return self.from_rank(max(0, base + steps * self.rules.rank_step))

    def from_number(self, value: object) -> int:
        return AMOUNT.read(value)

    def from_rank(self, value: int) -> int:
        return AMOUNT.read(value)


class Bonus(Rank):
    """A bonus: a number as it is, or a share of a rank's."""

    def from_number(self, value: object) -> int:
        return NUMBER.read(value)

    def from_rank(self, value: int) -> int:
        return value // self.rules.bonus_divisor
