"""The `:` command line."""

from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.reactive import var
from textual.widgets import Static

from engine.messages import N_
from tui.app.widgets.lines import Lines, Stack
from tui.app.widgets.textfield import TextField

if TYPE_CHECKING:
    from tui.app.control.command_line import CommandLine


class CommandBar(Stack):
    BINDINGS = [
        Binding("enter", "run", N_("run"), priority=True),
        Binding("tab", "complete(1)", N_("complete")),
        Binding("shift+tab", "complete(-1)", show=False),
        Binding("up", "recall(-1)", N_("history"), priority=True),
        Binding("down", "recall(1)", show=False, priority=True),
        Binding("escape", "cancel", N_("cancel")),
        Binding("backspace", "erase_colon", show=False, priority=True),
    ]

    line = var["CommandLine | None"](None, init=False)
    rows = var(0, init=False)

    def __init__(self) -> None:
        super().__init__()
        self.field = TextField()
        self._advice = Lines()
        self.display = False

    def compose(self) -> ComposeResult:
        yield self._advice
        yield HorizontalGroup(Static(":", classes="colon"), self.field)

    def open(self, line: "CommandLine", text: str) -> None:
        self.line = line
        self.field.fill("")
        self._paste(text)

    def watch_line(self, line: "CommandLine | None") -> None:
        self.display = line is not None
        self.on_input_changed()

    def on_input_changed(self) -> None:
        advice = self.line.advice(self.field.value) if self.line else []
        self._advice.text, self.rows = advice, len(advice) + bool(self.line)

    def _paste(self, text: str) -> None:
        first, *others = text.strip("\n").split("\n")
        self.field.type_in(first)
        for other in others:
            if self.line:
                self.line.queued.append(self.field.value)
            self.field.fill("")
            self.field.type_in(other)
        self.on_input_changed()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._paste(event.text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "erase_colon" or not self.field.value

    def action_run(self) -> None:
        if line := self.line:
            self.action_cancel()
            line.run(self.field.value)

    def action_complete(self, step: int) -> None:
        if self.line:
            self.field.fill(self.line.complete(self.field.value, step))

    def action_recall(self, step: int) -> None:
        if self.line:
            self.field.fill(self.line.recall(self.field.value, step))

    def action_cancel(self) -> None:
        self.line = None

    action_erase_colon = action_cancel
