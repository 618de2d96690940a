"""Throwing dice from a seed and a counter."""

from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

from msgspec import Struct

_BITS = (1 << 64) - 1
_GOLDEN = 0x9E3779B97F4A7C15
SEEDS = 1 << 63  # TOML integers are signed


class Dice(Struct, frozen=True):
    seed: int
    counter: int = 0

    def branched(self, name: str) -> "Dice":
        """Another sequence, which depends on this one's seed and not on how far it has gone."""
        return Dice(face(self.seed, -1 - crc32(name.encode()), SEEDS) - 1)


def _mix(value: int) -> int:
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _BITS
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _BITS
    return value ^ value >> 31


def face(seed: int, counter: int, sides: int) -> int:
    """Face number `counter` of the seed's sequence (SplitMix64)."""
    return _mix(seed + (counter + 1) * _GOLDEN & _BITS) % sides + 1


class Pool(NamedTuple):
    """Dice to add up. The last three fields describe Loss's open-ended d10 (L3)."""

    number: int
    sides: int
    explodes: bool = False
    explodes_again: bool = False
    implodes: bool = False


class Thrown(Struct, frozen=True):
    """Every face of a pool, rerolls included. A face that is subtracted is negative."""

    number: int
    sides: int
    faces: tuple[int, ...]


def throw(pool: Pool, draw: Callable[[int], int]) -> Thrown:
    faces = []
    for _ in range(pool.number):
        faces.append(first := draw(pool.sides))
        if pool.implodes and first == 1:
            faces.append(-draw(pool.sides))
        elif pool.explodes and first == pool.sides:
            faces.append(draw(pool.sides))
            while pool.explodes_again and faces[-1] == pool.sides:
                faces.append(draw(pool.sides))
    return Thrown(pool.number, pool.sides, tuple(faces))
