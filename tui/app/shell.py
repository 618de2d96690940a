"""The stack of pages and prompts, the notice line and the footer."""

from collections.abc import Callable, Sequence
from typing import Protocol

from campaigns.errors import CannotOpen, NotSaved
from engine.messages import Refusal
from tui.app.drawing import padded
from tui.app.keymap import Keymap, key_name
from tui.app.layer import Hint, Layer, Page, Prompt
from tui.app.reader import Reader, key_table
from tui.config import Config
from tui.wording.language import _, colon
from tui.wording.spoken import say
from tui.wording.summaries import problem_text
from tui.wording.text import Line, Part, Span, dim, fit, line, width, wrap, wrap_all

_SMALLEST = (40, 12)
_NOTICE_ROWS = 4


class Terminal(Protocol):
    def leave(self) -> None: ...

    def copy(self, text: str) -> None: ...

    def hand_over(self, command: Sequence[str]) -> None:
        """Lend the terminal to another program until it ends."""


class Shell:
    terminal: Terminal

    def __init__(self, config: Config) -> None:
        self.config = config
        self.keymap = Keymap(config.preferences.keys)
        self.stack: list[Layer] = []
        self.notices: list[Line] = []  # shown until the next key
        self.unsaved = False
        self.rows = 24
        self._strip_top = self._footer_row = 0
        self._footer_keys: list[tuple[int, str]] = []

    @property
    def top(self) -> Layer:
        return self.stack[-1]

    @property
    def page(self) -> Page:
        return next(layer for layer in reversed(self.stack) if isinstance(layer, Page))

    def push(self, layer: Layer) -> None:
        self.stack.append(layer)

    def remove(self, layer: Layer) -> None:
        if len(self.stack) == 1:
            self.terminal.leave()
        elif layer in self.stack:
            self.stack.remove(layer)

    def tell(self, text: Part, style: str = "") -> None:
        self.notices.append(line(Span(text, style) if isinstance(text, str) else text))

    def report_config(self) -> None:
        if self.config.problem:
            self.tell(problem_text(self.config.problem), "warn")
        for fault in self.keymap.faults:
            self.tell(f"{self.config.file.name}{colon()}{say(fault)}", "warn")

    # Input.

    def attempt(self, deed: Callable[[], object]) -> None:
        """Whatever is refused becomes a notice."""
        try:
            deed()
        except Refusal as refusal:
            self.unsaved |= isinstance(refusal, NotSaved)
            self.tell(f"✗ {say(refusal.message)}", "bad")
        except CannotOpen as error:
            for problem in error.problems:
                self.tell(f"✗ {problem_text(problem, brief=True)}", "bad")

    def press(self, key: str) -> None:
        self.notices = []
        self.poll()  # a key must act on the fight as it is, whatever another terminal just did
        top = self.top
        if key in ("ctrl+c", "ctrl+q"):
            self.terminal.leave()
        elif (key == "f1" or (key == "?" and not top.is_typing)) and not isinstance(top, Reader):
            self.show_help()
        else:
            self.attempt(lambda: top.press(key))

    def show_help(self) -> None:
        self.push(Reader(self, _("Help"), self.top.help() or key_table(self.top.hints())))

    def paste(self, text: str) -> None:
        self.notices = []
        self.attempt(lambda: self.top.paste(text.replace("\r\n", "\n").replace("\r", "\n")))

    def click(self, x: int, y: int) -> None:
        if y == self._footer_row:
            if key := next((key for end, key in self._footer_keys if x < end), None):
                self.press(key)
        elif y >= self._strip_top and isinstance(self.top, Prompt):
            self.attempt(lambda: self.top.click(x, y - self._strip_top))
        else:
            self.attempt(lambda: self.page.click(x, y))

    def wheel(self, x: int, y: int, steps: int) -> None:
        self.attempt(lambda: self.page.wheel(x, y, steps))

    def poll(self) -> bool:
        pages = [layer for layer in self.stack if isinstance(layer, Page)]
        return any([page.poll() for page in pages])  # noqa: C419 - every page must look

    def work(self) -> bool:
        more: list[bool] = []
        self.attempt(lambda: more.append(self.page.work()))
        return any(more)

    # Output.

    def draw(self, columns: int, rows: int) -> list[Line]:
        self.rows = rows
        if columns < _SMALLEST[0] or rows < _SMALLEST[1]:
            body = list(wrap(line(_("Make the window larger.")), max(2, columns)))
            return [fit(row, columns) for row in (body + [()] * rows)[:rows]]
        notices = padded(wrap_all(self.notices, columns - 2, 2)[: min(_NOTICE_ROWS, rows // 6)])
        top = self.top
        strip = top.strip(columns, max(3, rows * 3 // 8)) if isinstance(top, Prompt) else []
        room = rows - 1 - len(strip) - len(notices)
        body = (self.page.draw(columns, room) + [()] * room)[:room]
        self._strip_top, self._footer_row = room + len(notices), rows - 1
        return [fit(row, columns) for row in (*body, *notices, *strip, self._footer(top, columns))]

    def _footer(self, top: Layer, columns: int) -> Line:
        """As many of the top layer's keys as fit, and always the one for help."""

        def drawn(hint: Hint) -> Line:
            return line(" ", Span(key_name(hint[0]), "key"), dim(f" {hint[1]} "))

        last = [] if isinstance(top, Reader) else [("f1" if top.is_typing else "?", _("help"))]
        room = columns - sum(width(drawn(hint)) for hint in last)
        footer: Line = ()
        self._footer_keys = []
        for hint in [*top.hints(), *last]:
            if hint in last or width(footer) + width(drawn(hint)) <= room:
                footer += drawn(hint)
                self._footer_keys.append((width(footer), hint[0]))
        return line(footer[:-1], dim(footer[-1].text.rstrip()))
