"""What an action may ask for under the panes: a text, or an item of a list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from engine.names import fold, nearest
from tui.app.control.keymap import Hint
from tui.wording.language import _

Effect = Callable[[], object]


@dataclass
class Switch:
    """A yes or no that goes with a question, and that a key turns."""

    turn_on: str  # what the footer says of the key
    shown: str  # beside the question, while it is on
    turn_off: str
    is_on: bool = False
    is_turned: bool = False  # by the user, whose choice then stands


def armour_switch(is_on: bool = False) -> Switch:
    return Switch(_("less armour"), _("(before armour)"), _("as typed"), is_on)


@dataclass
class TextQuestion:
    question: str | Callable[[], str]
    then: Callable[[str], object]
    text: str = ""
    example: str = ""
    move: Callable[[str], object] | None = None  # takes ↑ and ↓, to change whom it is about
    is_of_a_step: bool = False  # and so goes when the step does
    switch: Switch | None = None
    is_begun: bool = False  # typing goes on from `text`, instead of replacing it
    lasts: bool = False  # whatever is played meanwhile
    hints: Sequence[Hint] = ()  # the keys that `hotkey` takes, for the footer
    folds_odds: bool = False  # it asks for dice that have fallen, so nobody is choosing
    command: Callable[[str], str] | None = None  # that a text would make, if it is worth keeping

    is_a_menu = False  # nothing is typed in it

    @property
    def label(self) -> str:
        return self.question if isinstance(self.question, str) else self.question()

    def hotkey(self, key: str) -> Effect | None:
        """What a key does here, if it is not to be typed."""
        return None


def command_question(
    question: str, start: str, run: Callable[[str], object], end: str = "", **how: Any
) -> TextQuestion:
    """Asks for the text between the start of a command and its end. An empty one runs nothing."""

    def command(text: str) -> str:
        return f"{start} {text}{end}".lstrip()

    return TextQuestion(question, lambda text: text and run(command(text)), command=command, **how)


class Item(NamedTuple):
    value: str
    label: str
    detail: str = ""
    key: str = ""  # a shortcut to mention
    also: str = ""  # other words that find it


def matching(items: Sequence[Item], typed: str) -> list[Item]:
    """The items that a text matches, best first, or else one that it nearly spells."""
    wanted = fold(typed)

    def closeness(item: Item) -> int:
        names = [fold(name) for name in (item.label, *item.also.split(", "))]
        is_begun = any(name.startswith(wanted) for name in names)
        tests = (wanted in names, is_begun, wanted in names[0], wanted in fold(item.detail))
        return tests.index(True) if any(tests) else -1

    if not wanted:
        return list(items)
    ranked = [(closeness(item), index) for index, item in enumerate(items)]
    if found := [items[index] for rank, index in sorted(ranked) if rank >= 0]:
        return found
    close = nearest(typed, (item.label for item in items), cutoff=0.8)
    return [item for item in items if item.label == close]


class ListQuestion(TextQuestion):
    """A question answered from a list, which typing narrows."""

    copies: int | None = None  # where ← and → set a number of them
    pointed: Item | None = None  # under the cursor, as of the last key

    def __init__(self, question: str, items: Sequence[Item], then: Callable[[str], object]) -> None:
        super().__init__(question, then, example=_("type to narrow"))
        self.items = items

    def offer(self, typed: str) -> list[Item]:
        return matching(self.items, typed)

    def count(self, step: int) -> None:
        """Change the number of copies."""


class OpenList(ListQuestion):
    """A list that also takes a new name, which is then passed on as it was typed."""

    def __init__(
        self, question: str, items: Sequence[Item], then: Callable[[str], object], new: str
    ) -> None:
        """`new` says what such a name does."""
        super().__init__(question, items, then)
        self._new, self.example = new, _("pick one, or type another")

    def offer(self, typed: str) -> list[Item]:
        is_known = any(fold(item.label) == fold(typed) for item in self.items)
        name = typed.strip()
        own = [Item(name, name, self._new)] if fold(name) and not is_known else []
        return [*super().offer(typed), *own]


class TickList(ListQuestion):
    """A list in which Space ticks several. Enter passes on their values, or else the one chosen."""

    def __init__(self, question: str, items: Sequence[Item], then: Callable[[str], object]) -> None:
        super().__init__(question, items, lambda value: then(" ".join(self._ticked) or value))
        self._ticked: list[str] = []
        self.hints = [("space", _("tick"))]

    def offer(self, typed: str) -> list[Item]:
        return [
            item._replace(label=f"[{'x' if item.value in self._ticked else ' '}] {item.label}")
            for item in super().offer(typed)
        ]

    def hotkey(self, key: str) -> Effect | None:
        return partial(self._turn, self.pointed.value) if key == "space" and self.pointed else None

    def _turn(self, value: str) -> None:
        if value in self._ticked:
            self._ticked.remove(value)
        else:
            self._ticked.append(value)
