"""The strip: who decides what in an open action, with the price and the odds of each option."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.reactive import var

from engine.messages import N_
from tui.app.control.step_view import StepView
from tui.app.widgets.lines import BOTTOM, TOP, LineView, View, frame_edge
from tui.app.widgets.strip_layout import Row, strip_rows
from tui.wording.text import Span, fit, line


def _key(key: str, offer: str, request: str, label: str = "") -> Binding:
    """A key that makes a request, while the step has that `offer`."""
    shown_as = "=" if key == "equals_sign" else None
    return Binding(key, f"request('{offer}', {request})", label, bool(label), shown_as)


_BINDINGS = [
    _key("enter", "roll", "'accept'", N_("roll")),
    _key("enter", "accept", "'accept'", N_("ok")),
    _key("space", "", "'finish'", N_("finish")),
    _key("right", "shift", "'shift', 1", N_("change")),
    _key("right", "tick", "'shift', 1", N_("tick")),
    _key("tab", "next_choice", "'next_choice', 1"),
    _key("d", "dice", "'take_dice'", N_("dice")),
    _key("escape", "", "'back'", N_("back")),
    _key("t", "dice", "'take_dice', True", N_("total")),
    _key("equals_sign", "ask_value", "'ask_value'", N_("type a value")),
    _key("left", "", "'shift', -1"),
    _key("shift+tab", "next_choice", "'next_choice', -1"),
    _key("up", "", "'move', -1"),
    _key("down", "", "'move', 1"),
    _key("backspace", "", "'back'"),
    _key("u", "", "'drop'"),
]
_BOUND = {binding.key for binding in _BINDINGS} | {"pageup", "pagedown"}  # and the screen's two


class StepStrip(LineView, can_focus=True, inherit_bindings=False):
    BINDINGS = [*_BINDINGS]
    FOCUS_ON_CLICK = False

    @dataclass
    class Requested(Message):
        """A key or a click asks for the method of `OpenAction` that has this name."""

        method: str
        arguments: tuple[object, ...]

    @dataclass
    class Typed(Message):
        """A key that the strip does not bind."""

        key: str

    step = var[StepView | None](None, init=False)
    rows = var(0, init=False)

    _rows: Sequence[Row] = ()

    def watch_step(self, before: StepView | None, step: StepView | None) -> None:
        most = self.app.size.height * 3 // 8 - 1
        self._rows = strip_rows(step, step.columns - 4, most) if step else ()
        # It is as tall as it has been at this step, so that the panes above do not jump.
        tallest = self.rows if step and before and before.number == step.number else 0
        self.rows = max(tallest, len(self._rows) + 2) if step else 0
        if step:
            self.repaint()
        if step and before and before.offers != step.offers:
            self.refresh_bindings()

    def watch_rows(self, rows: int) -> None:
        self.display, self.styles.height = bool(rows), rows

    def draw(self, columns: int, height: int) -> View:
        if not (step := self.step):
            return View(())
        body = [*(row for row, _spots in self._rows), *[()] * (self.rows - 2 - len(self._rows))]
        left, right = Span("│ ", "accent"), Span(" │", "accent")
        sides = (line(left, fit(row, columns - 4), right) for row in body)
        top = frame_edge(TOP, step.title, "accent", columns)
        return View([top, *sides, frame_edge(BOTTOM, step.grades, "accent", columns, step.corner)])

    def watch_has_focus(self, has_focus: bool) -> None:
        """It looks the same either way, so its styles need not be worked out again."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.step and (not parameters[0] or parameters[0] in self.step.offers))

    def action_request(self, _offer: str, method: str, *arguments: object) -> None:
        self.post_message(self.Requested(method, arguments))

    def on_key(self, event: events.Key) -> None:
        lacks_dice = event.key in ("d", "t") and not self.check_action("request", ("dice",))
        if event.key not in _BOUND or lacks_dice:
            event.stop()
            self.post_message(self.Typed((event.is_printable and event.character) or event.key))

    def on_click(self, event: events.Click) -> None:
        spots = self._rows[event.y - 1][1] if 0 < event.y <= len(self._rows) else ()
        if self.has_focus and (spot := next((s for s in spots if event.x - 2 < s.end), None)):
            self.post_message(self.Requested(spot.method, (spot.argument,)))
