"""Reaching outside the app: this machine's clipboard, and the GM's editor."""

import asyncio
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

_COPY_TIMEOUT = 3.0  # seconds
# In a process of its own, since pyperclip may raise anything, garble accents or never return.
_COPY = """
import sys, pyperclip
pyperclip.copy(text := sys.stdin.buffer.read().decode())
sys.exit(pyperclip.paste().split() != text.split())
"""


def is_remote() -> bool:
    """Whether the user sits at another machine than this one."""
    return not {"SSH_CONNECTION", "SSH_TTY", "TEXTUAL_DRIVER"}.isdisjoint(os.environ)


async def copy_locally(text: str) -> bool:
    """Whether this machine's clipboard now holds the text."""
    quiet = subprocess.DEVNULL
    try:
        child = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-c", _COPY, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet
        )
    except OSError:
        return False
    try:
        await asyncio.wait_for(child.communicate(text.encode(errors="replace")), _COPY_TIMEOUT)
    except TimeoutError:
        return False
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    return child.returncode == 0


def editor() -> str:
    named = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    return named or next(filter(shutil.which, ("nano", "vi", "notepad")), "vi")


def words_of(command: str, windows: bool = sys.platform == "win32") -> list[str]:
    """A program's path may hold spaces and, on Windows, backslashes that escape nothing."""
    if found := shutil.which(command):
        return [found]
    words = shlex.split(command, posix=not windows)
    program, *arguments = [word.strip('"') for word in words] if windows else words
    return [shutil.which(program) or program, *arguments]  # Windows finds no `code.cmd` by itself


def run_editor(command: str, file: Path) -> None:
    """Ctrl+C is the editor's while it runs. It would inherit `SIG_IGN`, but not a handler."""
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        subprocess.run([*words_of(command), str(file.resolve())], check=False)
    finally:
        signal.signal(signal.SIGINT, before)
