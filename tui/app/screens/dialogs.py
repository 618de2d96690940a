"""Small questions over a screen: yes or no, save or leave, and which key."""

from collections.abc import Callable, Sequence

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup, VerticalScroll
from textual.screen import ModalScreen

from engine.messages import Refusal
from tui.app.base import BaseApp
from tui.app.control.keymap import Hint, key_name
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
        yield VerticalGroup(VerticalScroll(self._text), KeyBar())
        yield KeyBar(id="cover")  # over the footer of the page behind, whose keys do nothing now

    def on_mount(self) -> None:
        for each in self.query(KeyBar):
            each.hints = self._hints
        self.watch(self.app, "notices", self._show_notices)

    def _show_notices(self, notices: Sequence[Line]) -> None:
        self._text.text = lambda room: wrap_all([*self._question, *notices], room, 2)


class Confirm(Dialog):
    """A yes or no. It takes y, o for oui, or Space, but not Enter, which is often pressed twice."""

    BINDINGS = [Binding("y,o,Y,O,space", "agree"), Binding("escape,n,N,q", "dismiss")]

    def __init__(self, question: Sequence[Part], then: Callable[[], object]) -> None:
        either = f"{_('y')}/{key_name('space')}"
        super().__init__(question, [(either, _("yes")), ("escape", _("no"))])
        self.then = then

    def on_key(self, event: events.Key) -> None:
        with self.app.showing_refusals():
            if event.key not in self.active_bindings:
                raise Refusal("Press y or Space for yes, or Esc for no.")

    def action_agree(self) -> None:
        self.dismiss()
        self.then()


class SaveOrLeave(Dialog):
    """Enter may answer this one, since to save loses nothing."""

    BINDINGS = [
        Binding("enter,ctrl+s,f2", "choose(True)"),
        Binding("y,o,Y,O", "choose(False)"),
        Binding("escape,n,N,q", "dismiss"),
    ]

    def __init__(self, save: Callable[[], object], leave: Callable[[], object]) -> None:
        question = Span(_("Leave without saving? Enter or Ctrl+S saves."), "warn")
        hints = [
            ("enter", _("save")),
            (_("y"), _("leave without saving")),
            ("escape", _("go on editing")),
        ]
        super().__init__([question], hints)
        self._save, self._leave = save, leave

    def action_choose(self, saves: bool) -> None:
        self.dismiss()
        if saves:
            self._save()
        else:
            self._leave()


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
