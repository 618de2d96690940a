"""What edits to the campaign file have renamed, and how earlier play reads afterwards (T23)."""

from collections.abc import Mapping, Sequence
from functools import cache

from msgspec import Struct

from engine.names import fold

Pairs = dict[str, str]  # each old key or name, with the new one


class Renames(Struct, frozen=True, omit_defaults=True):
    """Those of one edit. No two keys are given the same one, so it can be reversed."""

    people: Pairs = {}  # keys
    models: Pairs = {}  # the keys of the sheets whose numbered copies follow
    names: Pairs = {}  # of people, as they are spelled
    counts: dict[str, dict[str, Pairs]] = {}  # by a sheet's old key, then by field of its state
    conditions: Pairs = {}  # as they are spelled
    seats: Pairs = {}  # as they are spelled

    def key(self, key: str) -> str:
        for old, new in self.models.items():
            if key.startswith(old) and key[len(old) :].isdecimal():
                return new + key[len(old) :]
        return self.people.get(key, key)

    def name(self, key: str, name: str) -> str:
        stem, _space, number = name.rpartition(" ")
        if fold(name) != key:  # they have left the campaign, and the name is someone else's
            return name
        if number.isdecimal() and stem in self.names and fold(stem) in self.models:
            return f"{self.names[stem]} {number}"
        return self.names.get(name, name)

    def reversed(self) -> "Renames":
        counts = {
            self.key(key): {field: _reversed(pairs) for field, pairs in fields.items()}
            for key, fields in self.counts.items()
        }
        people, models, names, conditions, seats = map(
            _reversed, (self.people, self.models, self.names, self.conditions, self.seats)
        )
        return Renames(people, models, names, counts, conditions, seats)


def _reversed(pairs: Pairs) -> Pairs:
    return {new: old for old, new in pairs.items()}


class Renaming:
    """Several edits' renames, one after the other. Calling it gives a character's new key."""

    def __init__(self, steps: Sequence[Renames] = ()) -> None:
        self._steps = steps
        self._key, self.name = cache(self._find_key), cache(self._find_name)
        self.condition = _Respelling([each.conditions for each in steps])
        self.seat = _Respelling([each.seats for each in steps])
        self._has_counts = any(each.counts for each in steps)

    def __bool__(self) -> bool:
        return bool(self._steps)

    def __call__(self, key: str) -> str:
        return self._key(key)

    def _find_key(self, key: str) -> str:
        for step in self._steps:
            key = step.key(key)
        return key

    def _find_name(self, key: str, name: str) -> str:
        for step in self._steps:
            key, name = step.key(key), step.name(key, name)
        return name

    def counts(self, key: str, like: str, field: str, spent: Mapping[str, int]) -> dict[str, int]:
        """What someone, or a copy `like` another, has spent, under the new keys of those things."""
        for step in self._steps if self._has_counts else ():
            pairs = (step.counts.get(key) or step.counts.get(like, {})).get(field, {})
            spent = {pairs.get(each, each): n for each, n in spent.items()}
            key, like = step.key(key), step.key(like)
        return dict(spent)

    def seat_keys(self, keys: Sequence[str]) -> tuple[str, ...]:
        return tuple(fold(self.seat(key)) for key in keys)

    def reversed(self) -> "Renaming":
        return Renaming([each.reversed() for each in reversed(self._steps)])


class _Respelling:
    """Gives the last name of a condition or a seat, whatever the case of the one before."""

    def __init__(self, steps: Sequence[Pairs]) -> None:
        self._steps = [{fold(old): new for old, new in each.items()} for each in steps if each]

    def __call__(self, name: str) -> str:
        for step in self._steps:
            name = step.get(fold(name), name)
        return name
