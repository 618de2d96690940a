"""Small prompts: ask for a text, pick from a list, confirm."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.messages import Refusal
from engine.names import fold, nearest
from tui.app.drawing import Window, highlighted, more, moved, padded
from tui.app.layer import Hint, Prompt
from tui.app.shell import Shell
from tui.app.textfield import TextField
from tui.wording.language import _
from tui.wording.text import Line, Part, Span, cut, dim, fit, line, spread, width, wrap_all


class Ask(Prompt):
    """Keys that it has no use for, such as ↑ and ↓, go to `spare`."""

    def __init__(
        self,
        shell: Shell,
        question: str | Callable[[], str],
        then: Callable[[str], object],
        text: str = "",
        example: str = "",
        spare: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(shell)
        self.question = question
        self.then = then
        self.field = TextField(text, selected=True)
        self.example = example
        self.spare = spare

    @property
    def is_typing(self) -> bool:
        return bool(self.field.text) and not self.field.selected

    def answer(self, text: str) -> None:
        """A refused answer stays on screen, to be typed over or corrected."""
        self.close()
        try:
            self.then(text)
        except Refusal:
            self.field.selected = bool(self.field.text)
            self.shell.push(self)
            raise

    def press(self, key: str) -> None:
        if key == "escape":
            self.close()
        elif key == "enter":
            self.answer(self.field.text.strip())
        elif not self.field.press(key) and self.spare:
            self.spare(key)

    def paste(self, text: str) -> None:
        self.field.insert(text.strip())

    def entry(self, columns: int) -> Line:
        question = self.question if isinstance(self.question, str) else self.question()
        label = cut(line(Span(f" {question} ", "title")), columns * 2 // 3)
        typed = self.field.draw(columns - width(label) - 1)
        return line(label, typed, Span(f" {self.example}", "faint" if self.field.text else "dim"))

    def strip(self, columns: int, height: int) -> list[Line]:
        return [self.entry(columns)]

    def hints(self) -> list[Hint]:
        others = [("up", _("who"))] if self.spare else []
        return [("enter", _("ok")), *others, ("escape", _("cancel"))]


class Item(NamedTuple):
    value: str
    label: str
    detail: str = ""
    key: str = ""  # a shortcut to mention
    also: str = ""  # other words that find it


def matching(items: Sequence[Item], typed: str) -> list[Item]:
    """Those that the text spells, then begins, then is part of; or else a near miss."""
    wanted = fold(typed)

    def closeness(item: Item) -> int:
        names = [fold(name) for name in (item.label, *item.also.split(", "))]
        tests = (wanted in names, any(n.startswith(wanted) for n in names), wanted in names[0])
        return next(
            (rank for rank, holds in enumerate((*tests, wanted in fold(item.detail))) if holds), -1
        )

    if not wanted:
        return list(items)
    ranked = [(closeness(item), index) for index, item in enumerate(items)]
    if found := [items[index] for rank, index in sorted(ranked) if rank >= 0]:
        return found
    close = nearest(typed, (item.label for item in items), cutoff=0.8)
    return [item for item in items if item.label == close]


class Pick(Ask):
    """Typing narrows the list."""

    def __init__(
        self, shell: Shell, question: str, items: Sequence[Item], then: Callable[[str], object]
    ) -> None:
        super().__init__(shell, question, then, example=_("type to narrow"))
        self.items = items
        self.shown = self.offer("")
        self.cursor = 0
        self._window = Window()

    def offer(self, typed: str) -> list[Item]:
        return matching(self.items, typed)

    def press(self, key: str) -> None:
        key = {"tab": "down", "shift+tab": "up"}.get(key, key)
        if (
            key not in ("home", "end")
            and (cursor := moved(self.cursor, key, len(self.shown))) is not None
        ):
            self.cursor = cursor
        elif key == "enter":
            if not self.shown:
                raise Refusal("Nothing matches: change the text, or press Esc.")
            self.answer(self.shown[self.cursor].value)
        else:
            super().press(key)
            self._narrow()

    def paste(self, text: str) -> None:
        super().paste(text)
        self._narrow()

    def _narrow(self) -> None:
        if (shown := self.offer(self.field.text)) != self.shown:
            self.shown, self.cursor = shown, 0

    def click(self, x: int, y: int) -> None:
        if 0 <= (index := self._window.start + y - 1) < len(self.shown) and y:
            self.answer(self.shown[index].value)

    def strip(self, columns: int, height: int) -> list[Line]:
        room = min(height - 1, max(len(self.items), len(self.shown), 1))
        view = self._window.onto(len(self.shown), self.cursor, room)
        label_room = min(
            columns * 3 // 5, max((width(line(i.label)) for i in self.shown), default=0)
        )
        rows = []
        for index in view:
            item = self.shown[index]
            text = spread(
                line(fit(item.label, label_room), "  ", dim(item.detail)),
                Span(item.key, "key"),
                min(columns, 100) - 4,
            )
            rows.append(line(" ", highlighted(text, min(columns, 100) - 2, index == self.cursor)))
        hidden = more(view.start, len(self.shown) - view.stop)
        return [spread(self.entry(columns), hidden, columns - 1), *rows, *[()] * (room - len(rows))]

    def hints(self) -> list[Hint]:
        return [("enter", _("choose")), ("up", _("move")), ("escape", _("cancel"))]


class Confirm(Prompt):
    """Takes y, or o for oui, and not Enter, which a hurried GM presses once too often."""

    def __init__(self, shell: Shell, question: Sequence[Part], then: Callable[[], object]) -> None:
        super().__init__(shell)
        self.question = [line(part) for part in question]
        self.then = then

    def press(self, key: str) -> None:
        if key in ("y", "o", "Y", "O"):
            self.close()
            self.then()
        elif key in ("escape", "n", "N", "q"):
            self.close()
        else:
            raise Refusal("Press y for yes, or Esc for no.")

    def strip(self, columns: int, height: int) -> list[Line]:
        rows = padded(wrap_all(self.question, columns - 2, 2))
        return rows if len(rows) <= height else [*rows[: height - 2], line(dim(" …")), rows[-1]]

    def hints(self) -> list[Hint]:
        return [(_("y"), _("yes")), ("escape", _("no"))]
