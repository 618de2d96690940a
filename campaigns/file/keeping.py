"""`keep`: the one command that writes to the campaign file, and how it is undone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.messages import Refusal
from engine.model.campaign import Sheet
from engine.model.events import Became, Event
from engine.model.scene import Scene


def kept(events: Iterable[Event]) -> list[str]:
    return [event.who for event in events if isinstance(event, Became) and event.state == "kept"]


@contextmanager
def written(file: Path, before: Scene[Any], events: Iterable[Event]) -> Iterator[None]:
    """Write the kept sheets, and take them out again if the command then fails to save."""
    people = (before.get(key) for key in kept(events) if key not in before.campaign.sheets)
    sheets = [replace(who.sheet, side=who.side, alias=who.mask) for who in people if who]
    if sheets:
        from campaigns.file import editing

        editing.add(file, "character", *map(msgspec.to_builtins, sheets))
    try:
        yield
    except OSError:
        _remove(file, sheets)
        raise


def take_back(file: Path, before: Scene[Any], events: Iterable[Event]) -> None:
    """Remove the sheets that `keep` wrote, unless the GM has changed them since."""
    unchanged = []
    for key in kept(events):
        who = before.get(key)
        if who and (improvised := before.improvised(who.traces.origin)):
            as_kept = improvised.changed(who.traces.changes)
            side = as_kept.side if who.traces.side is None else who.traces.side
            if replace(as_kept, side=side, alias=who.mask) == who.written:
                unchanged.append(who.written)
    _remove(file, unchanged)


def _remove(file: Path, sheets: list[Sheet]) -> None:
    for sheet in sheets:
        from campaigns.file import editing

        with suppress(Refusal):  # the file may have come to need him: he then stays
            editing.withdraw(file, sheet.name)
