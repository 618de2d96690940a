"""Who is who in a save, whatever the campaign file calls them today.

Play goes by a character's present name. They are saved under the first key they ever had, and the
save lists those who have had several names, so that a rename, a lost `was` or an older copy of the
file leaves them their wounds.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from msgspec import Struct

from engine.names import fold
from engine.play.campaign import Campaign


class Identity(Struct, frozen=True):
    keys: tuple[str, ...]  # in the records. New ones use the first
    names: tuple[str, ...]  # folded, with the latest last


class SavedKeys:
    def __init__(self, saved: Sequence[Identity], campaign: Campaign) -> None:
        self._owned = {key for identity in saved for key in identity.keys}
        self.identities = tuple(self._updated(saved, campaign))
        self.to_today: dict[str, str] = {}
        self.to_saved: dict[str, str] = {}
        for identity in self.identities:
            is_shadowed = identity.names[-1] in self.to_saved  # they are gone, and the name taken
            today = self._free(identity.names[-1] + "#") if is_shadowed else identity.names[-1]
            self.to_today |= dict.fromkeys(identity.keys, today)
            self.to_saved[today] = identity.keys[0]
        for key in sorted(self._owned - self.to_saved.keys()):  # in case someone is improvised so
            self.to_saved[key] = self._free(key)
            self.to_today[self._free(key)] = key

    def _free(self, key: str) -> str:
        return next(each for n in count() if (each := key + "#" * n) not in self._owned)

    def _updated(self, saved: Sequence[Identity], campaign: Campaign) -> Iterator[Identity]:
        """The identities, each given to the sheet of today that best matches its names."""
        names = {key: (*map(fold, sheet.was), key) for key, sheet in campaign.sheets.items()}
        claims: tuple[Callable[[Identity, tuple[str, ...]], bool], ...] = (
            lambda identity, own: identity.names[-1] == own[-1],
            lambda identity, own: identity.names[-1] in own,
            lambda identity, own: not set(identity.names).isdisjoint(own),
        )
        left, found = list(saved), dict[str, Identity]()
        for holds in claims:
            for key, own in names.items() if left else ():
                if key not in found and (match := next((i for i in left if holds(i, own)), None)):
                    found[key] = match
                    left.remove(match)
        for key, own in names.items():
            known = found.get(key, Identity((), ()))
            keys = (*known.keys, *(name for name in dict.fromkeys(own) if name not in self._owned))
            past = dict.fromkeys(name for name in (*known.names, *own) if name != key)
            identity = Identity(keys or (self._free(key),), (*past, key))
            if identity != Identity((key,), (key,)):
                self._owned.update(identity.keys)
                yield identity
        yield from left

    def today(self, key: str) -> str:
        return self.to_today.get(key, key)

    def saved(self, key: str) -> str:
        return self.to_saved.get(key, key)
