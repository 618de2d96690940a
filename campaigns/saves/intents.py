"""An edit that a form is about to make: a small file of its own, until the save has all of it."""

from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from campaigns import disk
from engine.model.renames import Pairs
from engine.play.campaign import Campaign


class Intent(Struct, frozen=True, omit_defaults=True):
    """What a form knows of its edit, and the file does not show."""

    fingerprint: int = 0  # of the campaign once it is written
    who: str = ""  # the key of its character, by then
    is_new: bool = False  # so they take over nothing from a deleted namesake
    renamed: Pairs = {}  # by key: their skills and weapons or, with no `who`, a condition
    edited: tuple[tuple[str | int, ...], ...] = ()  # values that overrule those set by hand
    is_by_keep: bool = False


def file_of(folder: Path) -> Path:
    return folder / "editing.toml"


def save(folder: Path, intent: Intent, campaign: Campaign) -> None:
    announced = replace(intent, fingerprint=campaign.fingerprint)
    disk.replace_file(file_of(folder), msgspec.toml.encode(announced))


def load(folder: Path) -> Intent | None:
    try:
        return msgspec.toml.decode(file_of(folder).read_bytes(), type=Intent)
    except FileNotFoundError:
        return None
    except ValueError:
        return Intent()
