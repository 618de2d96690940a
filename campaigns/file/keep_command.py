"""`keep`: the one command that writes to the campaign file, and how it is undone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from engine.messages import Refusal
from engine.model.events import Became, Event, of_kind
from engine.model.sheets import Sheet
from engine.play.scene import Scene


def kept(events: Iterable[Event]) -> list[str]:
    return [event.who for event in of_kind(Became, events) if event.state == "kept"]


@contextmanager
def writing_sheets(file: Path, before: Scene, events: Iterable[Event]) -> Iterator[None]:
    """Write the kept sheets, and take them out again if the command then fails to save."""
    people = (before.get(key) for key in kept(events) if key not in before.campaign.sheets)
    sheets = [replace(who.sheet, side=who.side, alias=who.cover_name) for who in people if who]
    if sheets:
        from campaigns.file import editing

        editing.add(file, "character", *map(msgspec.to_builtins, sheets))
    try:
        yield
    except OSError:
        _remove(file, sheets)
        raise


def remove_sheets(file: Path, before: Scene, events: Iterable[Event]) -> None:
    """Remove the sheets that `keep` wrote, unless the GM has changed them since."""
    unchanged = []
    for key in kept(events):
        who = before.get(key)
        if who and (improvised := before.improvised(who.state.origin)):
            as_kept = improvised.changed(who.state.changes)
            side = as_kept.side if who.state.side is None else who.state.side
            if replace(as_kept, side=side, alias=who.cover_name) == who.file_sheet:
                unchanged.append(who.file_sheet)
    _remove(file, unchanged)


def _remove(file: Path, sheets: list[Sheet]) -> None:
    for sheet in sheets:
        from campaigns.file import editing

        with suppress(Refusal):  # the file may have come to need them: they then stay
            editing.remove_character(file, sheet.name)
