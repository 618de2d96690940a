"""What is typed in an open form, kept in the user's own folder in case the app stops."""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
import platformdirs

TableName = Literal["character", "encounter", "condition", "rules"]
kept_here: set[Path] = set()  # the campaigns for which this process holds a form


class Typed(msgspec.Struct):
    table: TableName
    original: dict[str, Any] | None
    opened_with: dict[str, Any]
    values: dict[str, Any]
    here: tuple[str | int, ...] = ()  # the row of the cursor


def _file(campaign: Path) -> Path:
    name = f"form-{zlib.crc32(os.fsencode(campaign.resolve())):08x}.json"
    return platformdirs.user_state_path("fursa", appauthor=False) / name


def keep(campaign: Path, typed: Typed) -> None:
    """This follows every key, so it does not wait for the disk."""
    with suppress(OSError):
        (file := _file(campaign)).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(msgspec.json.encode(typed))
        kept_here.add(campaign)


def forget(campaign: Path) -> None:
    kept_here.discard(campaign)
    with suppress(OSError):
        _file(campaign).unlink()


def take(campaign: Path) -> Typed | None:
    """It is given once, so that a form that cannot be shown never keeps the campaign shut."""
    try:
        return msgspec.json.decode(_file(campaign).read_bytes(), type=Typed)
    except (OSError, ValueError):
        return None
    finally:
        forget(campaign)
