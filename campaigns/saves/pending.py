"""The half-finished action: a small file of its own, replayed on reopening."""

from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Struct

from campaigns import disk
from campaigns.saves import segments
from engine.model.state import MAIN
from engine.play.steps import Action

Shown = tuple[str, str, int]  # a roll as it was first shown: who made it, for what, and its total


class Pending(Struct, frozen=True):
    format: int
    revision: int
    sheets: int  # a fingerprint: the same answers could mean something else on other sheets
    action: Action
    shown: tuple[Shown, ...] = ()
    active: str | None = None  # whose turn it was, which a move elsewhere may change


def name_of(fight: str) -> str:
    """Each fight has its own file. A checksum stands for its name, which may suit no system."""
    return "pending.toml" if fight == MAIN else f"pending-{crc32(fight.encode()):08x}.toml"


def file_of(folder: Path, fight: str) -> Path:
    return folder / name_of(fight)


def names_in(folder: Path) -> list[str]:
    """Of those that exist, which are few however many fights there have been."""
    return sorted(file.name for file in folder.glob("pending*.toml"))


def save(file: Path, pending: Pending) -> None:
    disk.replace_file(file, msgspec.toml.encode(pending))


def load(file: Path) -> Pending | None:
    """Raises `ValueError` for a file that cannot be used, and `OSError` if it cannot be read."""
    try:
        saved = msgspec.toml.decode(file.read_bytes(), type=Pending)
    except (FileNotFoundError, NotADirectoryError):
        return None
    if saved.format > segments.FORMAT:  # from another copy, or the save would be as new
        raise ValueError(file)
    return saved


def set_aside(file: Path) -> None:
    with suppress(OSError):
        file.replace(file.with_suffix(".damaged"))
