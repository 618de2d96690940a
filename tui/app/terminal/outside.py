"""Reaching outside the app: this machine's clipboard, and the GM's editor."""

import os
import shlex
import shutil
import sys


def copy_locally(text: str) -> bool:
    """Whether the clipboard of the machine in front of the user now holds the text."""
    if {"SSH_CONNECTION", "SSH_TTY", "TEXTUAL_DRIVER"} & os.environ.keys():  # he is elsewhere
        return False
    import pyperclip

    try:
        pyperclip.copy(text)
        return pyperclip.paste().split() == text.split()
    except (pyperclip.PyperclipException, OSError):
        return False


def editor() -> str:
    named = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    return named or next(filter(shutil.which, ("nano", "vi", "notepad")), "vi")


def words_of(command: str, windows: bool = sys.platform == "win32") -> list[str]:
    """A program's path may hold spaces and, on Windows, backslashes that escape nothing."""
    if shutil.which(command):
        return [command]
    words = shlex.split(command, posix=not windows)
    return [word.strip('"') for word in words] if windows else words
