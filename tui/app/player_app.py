"""The players' apps. They import none of the GM's screens or actions, so they can reach none."""

from textual import events
from textual.screen import Screen

from campaigns.session import Session
from tui.app.control.questions import TextQuestion
from tui.app.paged import PagedApp
from tui.app.screens.seat import SeatScreen
from tui.app.screens.watch import WatchScreen
from tui.config import Config
from tui.players.seat import Seat
from tui.wording.language import _


class _GuestApp(PagedApp):
    view: WatchScreen

    def get_default_screen(self) -> Screen[None]:
        return self.view

    def poll(self) -> bool:
        return self.view.poll()


class WatchApp(_GuestApp):
    def __init__(self, config: Config, session: Session, seat: str = "") -> None:
        super().__init__(config)
        self.view = WatchScreen(session, seat)


class SeatApp(_GuestApp):
    haste = 1.5  # someone is waiting for him
    view: SeatScreen

    def __init__(self, config: Config, seat: Seat) -> None:
        super().__init__(config)
        self.view = SeatScreen(self, seat)

    def before_input(self, event: events.Event) -> bool:
        """A key meant for what was on screen must not answer a step that has just opened."""
        session = self.view.session
        shown = (session.action, session.state)
        super().before_input(event)
        if (session.action, session.state) == shown or not isinstance(event, events.Key):
            return True
        self.show_notice(_("Play has moved on since this was shown: look again."), "warn")
        self.after_input()
        return False

    def ask(self, question: TextQuestion | None) -> None:
        self.view.prompt.ask(question)

    def copy(self, text: str, done: str) -> None:
        """This machine's clipboard is the GM's."""
        self.copy_to_clipboard(text)
        self.show_notice(_("Sent to your terminal's clipboard, if it allows that."), "good")
