"""The two kinds of thing on the shell's stack: pages fill the screen, prompts sit under one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from tui.wording.text import Line

if TYPE_CHECKING:
    from tui.app.shell import Shell

Hint = tuple[str, str]  # a key, and what it does


class Layer(ABC):
    """The topmost layer gets every key."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def hints(self) -> list[Hint]:
        """The keys that work now, the most useful first: the footer shows as many as fit."""

    @property
    def is_typing(self) -> bool:
        """Whether `?` is a character here rather than a call for help."""
        return False

    def help(self) -> list[Line]:
        """What `?` shows beyond the list of keys."""
        return []

    def paste(self, text: str) -> None:  # noqa: B027
        """Pasted text never fires shortcuts, so most layers drop it."""

    def click(self, x: int, y: int) -> None:  # noqa: B027
        """The position counts from the layer's own first row."""

    def close(self) -> None:
        self.shell.remove(self)


class Page(Layer):
    @abstractmethod
    def draw(self, columns: int, height: int) -> list[Line]: ...

    def wheel(self, x: int, y: int, steps: int) -> None:
        if self.shell.top is self:
            self.press("down" if steps > 0 else "up")

    def poll(self) -> bool:
        """Look at the files. True if the screen should be drawn again."""
        return False

    def work(self) -> bool:
        """Do a few milliseconds of a long job. True while there is more."""
        return False


class Prompt(Layer):
    @abstractmethod
    def strip(self, columns: int, height: int) -> list[Line]:
        """At most `height` lines."""
