"""What is typed in a form or a prompt, kept in the user's own folder in case the app stops."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Literal
from zlib import crc32

import msgspec

from campaigns import disk

TableName = Literal["character", "encounter", "condition", "rules"]


class TypedForm(msgspec.Struct):
    table: TableName
    original: dict[str, Any] | None
    opened_with: dict[str, Any]
    values: dict[str, Any]
    here: tuple[str | int, ...] = ()  # the row of the cursor


Typed = TypedForm | str  # a prompt's text, as the command that it would make
kept_here: set[Path] = set()  # the files that this process holds


class Unsaved:
    """Each app has a file of its own, and holds a lock beside it for as long as it runs."""

    def __init__(self, campaign: Path, seat: str = "") -> None:
        self._stem = disk.own_file(f"seat-{crc32(seat.encode()):08x}" if seat else "form", campaign)
        self._file = self._stem.with_name(f"{self._stem.name}-{os.urandom(4).hex()}.json")
        self._lock = ExitStack()

    def keep(self, typed: Typed | None) -> None:
        """This follows every key, so it does not wait for the disk. Nothing typed drops it."""
        with suppress(OSError):
            if typed:
                if self._file not in kept_here:
                    disk.make_own_folder(self._file.parent)
                    self._lock.enter_context(_lock_of(self._file))
                    kept_here.add(self._file)
                with open(self._file, "wb", opener=disk.own_opener) as file:
                    file.write(msgspec.json.encode(typed))
            elif self._file in kept_here:
                kept_here.remove(self._file)
                self.release()
                _delete(self._file)

    def release(self) -> None:
        self._lock.close()

    def take(self) -> Typed | None:
        """The last that an app left, or a copy if it still runs, as after a dropped connection.

        It is given once, so that a form that cannot be shown never keeps the campaign shut.
        """
        files = self._stem.parent.glob(f"{self._stem.name}*.json")
        if not (file := max(files, key=lambda f: (disk.stamp(f) or (0,))[-1], default=None)):
            return None
        typed: Typed | None = None
        with suppress(OSError, ValueError):
            typed = msgspec.json.decode(file.read_bytes(), type=Typed)
        with suppress(OSError):  # a time-out is one
            with _lock_of(file):
                pass
            _delete(file)
        return typed


def _lock_of(file: Path) -> Any:
    import filelock  # slow to import, and the first frame seldom needs it

    return filelock.FileLock(file.with_suffix(".lock"), timeout=0)


def _delete(file: Path) -> None:
    file.unlink(missing_ok=True)
    file.with_suffix(".lock").unlink(missing_ok=True)
