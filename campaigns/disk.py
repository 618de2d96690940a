"""Writing so that a crash leaves the old content or the new, never a mixture."""

import errno
import os
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import platformdirs

from campaigns.errors import NotSaved, not_saved

# A command holds the lock for about a millisecond, so a longer wait means a frozen holder.
_LOCK_TIMEOUT = 2.0
_RETRIES = 50  # a second's worth

_OWN = 0o600

Stamp = tuple[int, int, int] | None


def stamp(path: Path) -> Stamp:
    """A value that changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_ino, status.st_size, status.st_mtime_ns)


def own_file(kind: str, of: Path) -> Path:
    """A place in the user's own folder for something about a campaign."""
    name = f"{kind}-{zlib.crc32(os.fsencode(of.resolve())):08x}"
    return platformdirs.user_state_path("fursa", appauthor=False) / name


def make_own_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # where `fsync` stops at the drive's own cache
        import fcntl

        with suppress(OSError):  # a network volume may not know it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(descriptor)
    except OSError as error:  # the write has been made, on a volume that has no sync to offer
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS):
            raise


def _patiently(change: Callable[[], object]) -> None:
    """Change a file, trying again on Windows while a reader holds it open."""
    for _attempt in range(_RETRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            change()
            return
        time.sleep(0.02)
    change()


def delete(path: Path) -> None:
    _patiently(partial(path.unlink, missing_ok=True))


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _mode_for(path: Path) -> int:
    """A file keeps its own. A new one is as open as its play folder, or else its owner's alone."""
    with suppress(FileNotFoundError):
        return stat.S_IMODE(path.stat().st_mode)
    play = next((each for each in path.parents[:2] if each.suffix == ".play"), None)
    return play.stat().st_mode & 0o666 | _OWN if play else _OWN


def own_opener(path: str, flags: int) -> int:
    """For `open`, so that a new file is its owner's alone."""
    return os.open(path, flags, _OWN)


def match_folder(folder: Path, campaign: Path) -> None:
    """Make a play folder as open as its campaign file, or close one that is more so."""
    with suppress(OSError):  # the file is gone for now, or the folder is someone else's
        others = campaign.stat().st_mode & 0o066
        allowed = 0o700 | others | (others & 0o044) >> 2
        if not folder.is_dir():
            folder.mkdir(mode=0o700)
            folder.chmod(allowed)
            sync_folder(folder.parent)
        elif (mode := stat.S_IMODE(folder.stat().st_mode)) & 0o077 & ~allowed:
            folder.chmod(mode & (allowed | ~0o077))


def replace_file(path: Path, content: bytes) -> None:
    path = path.resolve()  # write through a symbolic link, not over it
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with open(draft, "wb", opener=own_opener) as file:
            file.write(content)
            file.flush()
            _sync(file.fileno())
        with suppress(OSError):  # a volume may have no modes
            draft.chmod(_mode_for(path))
        _patiently(partial(draft.replace, path))
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def append_at(path: Path, offset: int, content: bytes) -> None:
    """Write from `offset` on, over whatever an interrupted write left there."""
    try:
        with path.open("r+b") as file:
            file.truncate(offset)
            file.seek(offset)
            file.write(content)
            file.flush()
            _sync(file.fileno())
    except OSError:
        with suppress(OSError):
            os.truncate(path, offset)
        raise


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    """Hold a play folder's lock for one command. Any failure to write becomes NOT SAVED."""
    import filelock  # slow to import, and the first frame does not need it

    try:
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)
            sync_folder(folder.parent)
        lock = filelock.FileLock(folder / "lock", mode=folder.stat().st_mode & 0o666 | _OWN)
        with lock.acquire(_LOCK_TIMEOUT, poll_interval=0.002):
            yield
    except filelock.Timeout:
        raise NotSaved(
            "NOT SAVED, so nothing changed: another Fursa froze while saving to {path}. "
            "Resume or close it, and try again.",
            path=folder,
        ) from None
    except OSError as error:
        raise not_saved(folder, error) from error
