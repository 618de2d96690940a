"""The values of a sheet that play has changed, and the commands that put the file's back (T4)."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import astuple, replace

from engine.commands import quoted
from engine.model.sheets import Sheet
from engine.play.character import Character
from engine.schema.faults import KeyPath
from engine.table.by_hand import settable


class Change(NamedTuple):
    in_file: Any
    in_play: Any
    is_a_loss: bool  # such as a wound, which outlasts a change of the sheet


def values_of(sheet: Sheet) -> dict[KeyPath, Any]:
    """Each value under its place in the file."""
    return _flat(dict(zip(sheet.__struct_encode_fields__, astuple(sheet), strict=True)))


def _flat(table: Mapping[str, Any]) -> dict[KeyPath, Any]:
    flat: dict[KeyPath, Any] = {}
    for key, value in table.items():
        if isinstance(value, dict):
            flat |= {(key, inner): each for inner, each in value.items()}
        else:
            flat[key,] = value
    return flat


def _as_played(who: Character) -> dict[KeyPath, Any]:
    named = {key: who.value_of(key) for key in who.sheet.references}
    own = {"side": who.side, "alias": who.cover_name, "hidden": who.hidden}
    return values_of(replace(who.sheet, counters=who.counters, **own, **named))


def _unplayed(who: Character) -> Character:
    return type(who)(who.scene, who.key, who.file_sheet, type(who.state)())


def changes(who: Character) -> dict[KeyPath, Change]:
    fresh = _unplayed(who)
    before, now = _as_played(fresh), _as_played(who)
    found = {path: Change(before.get(path), value, False) for path, value in now.items()}
    full, left = _flat(fresh.summary()), _flat(who.summary())
    for path in full.keys() & now.keys():
        if type(full[path]) is int:  # a number that wounds or spending lower
            found[path] = Change(full[path], left[path], left[path] < full[path])
    return {path: change for path, change in found.items() if change.in_file != change.in_play}


def putting_back(who: Character, path: KeyPath) -> str | None:
    """The command after which play has the file's value here, unless it has it already."""
    change, name = changes(who).get(path), quoted(who.name)
    if not change or change.is_a_loss:
        return None
    if path == ("hidden",):
        return f"{'hide' if change.in_file else 'reveal'} {name}"
    if path in (("player",), ("seat",)):
        return f"set {name} seat {quoted(who.file_sheet.seat or 'none')}"
    spellings = (f"{str(path[0]).removesuffix('s')} {path[-1]}", ".".join(map(str, path)))
    known = settable(who).vocabulary
    key = next(filter(known.find, spellings), str(path[-1]))
    if isinstance(change.in_play, str):
        return f"set {name} {quoted(key)} {quoted(change.in_file or 'none')}"
    number = _unplayed(who).value_of(key) if change.in_file is None else change.in_file
    return f"set {name} {quoted(key)} ={number}"
