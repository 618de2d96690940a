"""Everyone's initiative on one page: type the totals that were rolled at the table."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from engine.messages import N_, Refusal
from engine.play.steps import Roll
from tui.app import themes
from tui.app.control.questions import TextQuestion
from tui.app.screens.page import MenuPage
from tui.app.widgets.lines import Lines
from tui.app.widgets.prompt import Prompt
from tui.wording import prompts
from tui.wording.language import _
from tui.wording.text import bold, dim, fit, line, width, wrap


class InitiativeScreen(MenuPage):
    BINDINGS = [
        Binding("space", "finish", N_("roll the rest")),
        Binding("enter", "go_on", N_("next"), priority=True),
        Binding("tab", "go_on", show=False),
        *(Binding(key, f"type('{key}')", show=False) for key in "0123456789-"),
        Binding("backspace,delete", "type('')", show=False),
        Binding("escape", "close", N_("cancel")),
        Binding("colon", "swallow('')", show=False),
    ]

    def __init__(
        self, rolls: Sequence[tuple[str, Roll]], then: Callable[[list[int | None]], object]
    ) -> None:
        """`then` is given each total, or None where Fursa is to roll."""
        super().__init__()
        self._rolls, self._then = rolls, then
        self._typed = [""] * len(rolls)
        self.prompt: Prompt = Prompt()

    def body(self) -> ComposeResult:
        how = _(
            "Type each total that was rolled at the table. Any that you leave blank is rolled here."
        )
        yield Lines(partial(wrap, line(how)), id="header")
        yield self.menu

    def action_swallow(self, text: str) -> None:
        """A command is refused here, and its spaces must not roll the dice."""

        def refuse(_text: str) -> None:
            raise Refusal("The initiatives come first: Esc goes back to them.")

        self.prompt.question = TextQuestion(":", refuse, text)

    def on_paste(self, event: events.Paste) -> None:
        self.action_swallow(event.text)

    def action_type(self, key: str) -> None:
        typed = self._typed[self.menu.cursor]
        if not key or re.fullmatch(r"-?[0-9]{0,4}", typed + key):
            self._typed[self.menu.cursor] = typed + key if key else typed[:-1]
        self.update_widgets()

    def action_go_on(self) -> None:
        if self.menu.cursor + 1 < len(self._rolls):
            self.menu.action_cursor_down()
        else:
            self.action_finish()

    def action_finish(self) -> None:
        self.dismiss()
        self._then([int(each) if each.strip("-") else None for each in self._typed])

    def update_widgets(self) -> None:
        room = min(32, max(width(line(name)) for name, _roll in self._rolls)) + 2
        self.menu.border_title = themes.title(_("Initiative"))
        fields = (line(dim("["), bold(f"{typed:>4}"), dim("]  ")) for typed in self._typed)
        self.menu.blocks = [
            [line(fit(name, room), field, prompts.dice_and_terms(roll))]
            for (name, roll), field in zip(self._rolls, fields, strict=True)
        ]
