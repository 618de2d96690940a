"""Small questions over a screen: yes or no, and which key."""

from collections.abc import Callable, Sequence

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.screen import ModalScreen

from engine.messages import Refusal
from tui.app.base import BaseApp
from tui.app.control.keymap import Hint
from tui.app.widgets.footer import KeyBar
from tui.app.widgets.lines import Lines
from tui.wording.language import _
from tui.wording.text import Line, Part, Span, line, wrap_all


class Dialog(ModalScreen[None], inherit_bindings=False):
    app = getters.app(BaseApp)

    def __init__(self, question: Sequence[Part], hints: Sequence[Hint]) -> None:
        super().__init__()
        self._question = [line(part) for part in question]
        self._text = Lines()
        self._hints = hints

    def compose(self) -> ComposeResult:
        yield VerticalGroup(self._text, KeyBar())
        yield KeyBar(id="cover")  # over the footer of the page behind, whose keys do nothing now

    def on_mount(self) -> None:
        for each in self.query(KeyBar):
            each.hints = self._hints
        self.watch(self.app, "notices", self._show_notices)

    def _show_notices(self, notices: Sequence[Line]) -> None:
        self._text.text = lambda room: wrap_all([*self._question, *notices], room, 2)


class Confirm(Dialog):
    """A yes or no. It takes y, or o for oui, but not Enter, which is often pressed twice."""

    BINDINGS = [Binding("y,o,Y,O", "agree"), Binding("escape,n,N,q", "dismiss")]

    def __init__(self, question: Sequence[Part], then: Callable[[], object]) -> None:
        super().__init__(question, [(_("y"), _("yes")), ("escape", _("no"))])
        self.then = then

    def on_key(self, event: events.Key) -> None:
        with self.app.showing_refusals():
            if event.key not in self.active_bindings:
                raise Refusal("Press y for yes, or Esc for no.")

    def action_agree(self) -> None:
        self.dismiss()
        self.then()


class KeyCatcher(Dialog):
    def __init__(self, action: str, then: Callable[[str], None]) -> None:
        question = Span(_("Press the new key for: {action}", action=action), "title")
        super().__init__([question], [("escape", _("cancel"))])
        self.then = then

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.dismiss()
        if event.key != "escape":
            typed = (event.character or "").strip() if event.is_printable else ""
            with self.app.showing_refusals():
                self.then(typed or event.key)
