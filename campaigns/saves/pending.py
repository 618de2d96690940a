"""The half-finished action: a small file of its own, replayed on reopening."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from campaigns import disk
from campaigns.saves import records
from engine.play.steps import Action


class Pending(Struct, frozen=True):
    format: int
    revision: int
    sheets: int  # a fingerprint: the same answers could mean something else on other sheets
    action: Action


def _file(folder: Path) -> Path:
    return folder / "pending.toml"


def stamp(folder: Path) -> disk.Stamp:
    return disk.stamp(_file(folder))


def save(folder: Path, pending: Pending) -> None:
    disk.replace_file(_file(folder), msgspec.toml.encode(pending))


def load(folder: Path) -> Pending | None:
    """Raises `ValueError` for a file that is there and cannot be understood."""
    try:
        content = _file(folder).read_bytes()
    except OSError:
        return None
    records.refuse_newer(_file(folder), content)
    try:
        return msgspec.toml.decode(content, type=Pending)
    except msgspec.MsgspecError as error:
        raise ValueError(_file(folder)) from error


def set_aside(folder: Path) -> None:
    with suppress(OSError):
        _file(folder).replace(folder / "pending.damaged")


def clear(folder: Path) -> None:
    """Delete the file. If that fails no harm is done, since its revision is stale."""
    with suppress(OSError):
        _file(folder).unlink()
