"""One row of the keys that work now.

Textual's own `Footer` mounts a widget for each key at every change, which nearly triples the time
of the key that opens an action. It also lets the help key run off a narrow screen.
"""

from collections.abc import Sequence

from textual import events
from textual.binding import Binding
from textual.reactive import var

from tui.app.control.keymap import Hint, key_name
from tui.app.widgets.lines import LineView, View
from tui.wording.language import _
from tui.wording.text import Line, Span, dim, line, width


class KeyBar(LineView):
    hints = var[Sequence[Hint]]((), init=False)  # as many as fit are shown
    help_key = var("", init=False)  # which always is
    _ends: Sequence[tuple[int, str]] = ()

    def watch_hints(self) -> None:
        self.repaint()

    watch_help_key = watch_hints

    def draw(self, columns: int, height: int) -> View:
        always = [(self.help_key, _("help"))] if self.help_key else []
        room = columns + 1 - sum(width(_drawn(hint)) for hint in always)
        row: Line = ()
        self._ends = []
        for hint in [*self.hints, *always]:
            if hint in always or width(row) + width(_drawn(hint)) <= room:
                row += _drawn(hint)
                self._ends.append((width(row), hint[0]))
        return View([row[:-1]])

    def on_click(self, event: events.Click) -> None:
        if key := next((key for end, key in self._ends if event.x < end), None):
            self.app.post_message(_key_event(key))


def _drawn(hint: Hint) -> Line:
    return line(" ", Span(key_name(hint[0]), "key"), dim(f" {hint[1]}"), " ")


def _key_event(key: str) -> events.Key:
    """The event for a key, under Textual's name for it, such as `plus`."""
    name = next(iter(Binding.make_bindings([("comma" if key == "," else key, "")]))).key
    return events.Key(name, key if len(key) == 1 else None)


def priority_key(keys: str, action: str, label: str = "") -> Binding:
    """A binding that comes before the focused field's own. With a label, the footer shows it."""
    return Binding(keys, action, label, show=bool(label), priority=True)
