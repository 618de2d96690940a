"""A player's app. It imports none of the GM's screens or shortcuts, so it can reach none."""

from collections.abc import Callable, Sequence

from textual import events
from textual.screen import Screen

from campaigns.store import require_as_shown
from tui.app.base import BaseApp
from tui.app.control.controller import FightController
from tui.app.control.questions import Item, ListQuestion
from tui.app.screens.fight import FightScreen
from tui.app.screens.player_presenter import SeatPresenter, SpectatorPresenter
from tui.config import Config
from tui.viewers.seat import Seat
from tui.viewers.spectator import Spectator
from tui.wording.language import _
from tui.wording.text import Part, line, plain


class PlayerApp(BaseApp):
    def __init__(self, config: Config, viewer: Spectator) -> None:
        super().__init__(config)
        self.viewer = viewer
        self.controller: FightController = FightController(self, viewer)
        if isinstance(viewer, Seat):
            self.polls = 1.5  # someone is waiting for them

    def get_default_screen(self) -> Screen[None]:
        self.apply_preferences()
        controller, viewer = self.controller, self.viewer
        if isinstance(viewer, Seat):
            typed = controller.unsaved.take()
            self.fight = FightScreen(SeatPresenter(controller, viewer), typed=typed)
        else:
            self.fight = FightScreen(SpectatorPresenter(controller, viewer))
        return self.fight

    def accepts_input(self, event: events.Event) -> bool:
        """A seat's key that was meant for what was on screen must not answer a new step."""
        shown, question = self.viewer.position, self.fight.prompt.question if self.fight else None
        super().accepts_input(event)
        is_a_move = isinstance(event, events.Key) and isinstance(self.viewer, Seat)
        with self.showing_refusals():
            if is_a_move and not (question and question.lasts):
                require_as_shown(shown, self.viewer.position)
            return True
        return False

    def confirm(self, question: Sequence[Part], then: Callable[[], object]) -> None:
        """In the prompt, which is withdrawn if their turn passes meanwhile."""
        *warnings, asked = (plain(line(part)).removeprefix("⚠ ") for part in question)
        self.ask(ListQuestion("⚠", [Item("", asked, " ".join(warnings))], lambda _yes: then()))

    def copy(self, text: str, done: str, command: str = "") -> None:
        """A seat may be run on the GM's machine, whose own clipboard is not theirs."""
        if isinstance(self.viewer, Seat):
            self.copy_to_clipboard(text)
            sent = _("Sent to your terminal's clipboard, if allowed, as others may read it.")
            self.show_notice(sent, "warn")
        else:
            super().copy(text, done)
