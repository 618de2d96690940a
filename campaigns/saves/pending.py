"""The half-finished action: a small file of its own, replayed on reopening."""

from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Struct

from campaigns import disk
from campaigns.saves import records
from engine.model.state import MAIN
from engine.play.steps import Action


class Pending(Struct, frozen=True):
    format: int
    revision: int
    sheets: int  # a fingerprint: the same answers could mean something else on other sheets
    action: Action


def file_of(folder: Path, fight: str) -> Path:
    """Each fight has its own. A checksum stands for its name, which may suit no file system."""
    return folder / (
        "pending.toml" if fight == MAIN else f"pending-{crc32(fight.encode()):08x}.toml"
    )


def save(file: Path, pending: Pending) -> None:
    disk.replace_file(file, msgspec.toml.encode(pending))


def load(file: Path) -> Pending | None:
    """Raises `ValueError` for a file that is there and cannot be understood."""
    try:
        content = file.read_bytes()
    except OSError:
        return None
    records.refuse_newer(file, content)
    try:
        return msgspec.toml.decode(content, type=Pending)
    except msgspec.MsgspecError as error:
        raise ValueError(file) from error


def set_aside(file: Path) -> None:
    with suppress(OSError):
        file.replace(file.with_suffix(".damaged"))


def clear(file: Path) -> None:
    """Delete the file. If that fails no harm is done, since its revision is stale."""
    with suppress(OSError):
        file.unlink()
