"""The strip: who decides what in an open action, with the price and the odds of each option."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.reactive import var

from engine.messages import N_
from tui.app.control.open_action import OpenAction, Request
from tui.app.control.step_view import StepView
from tui.app.widgets.lines import BOTTOM, TOP, LineView, View, frame_edge
from tui.app.widgets.strip_layout import Row, strip_rows
from tui.wording.text import Span, fit, line


class _Key(NamedTuple):
    """A key that makes a request, while the step has that `offer`."""

    key: str
    offer: str
    request: Request
    label: str = ""


_KEYS = (
    _Key("enter", "roll", OpenAction.accept, N_("roll")),
    _Key("enter", "accept", OpenAction.accept, N_("ok")),
    _Key("enter", "total", OpenAction.accept, N_("total")),
    _Key("space", "finish", OpenAction.finish, N_("finish")),
    _Key("space", "", OpenAction.finish),
    _Key("right", "shift", lambda action: action.shift(1), N_("change")),
    _Key("right", "tick", lambda action: action.shift(1), N_("tick")),
    _Key("tab", "next_choice", lambda action: action.next_choice(1)),
    _Key("d", "dice", OpenAction.take_dice, N_("dice")),
    _Key("escape", "back", OpenAction.back, N_("back")),
    _Key("escape", "", OpenAction.back),  # which then says why not
    _Key("t", "dice", lambda action: action.take_dice(announced=True), N_("total")),
    _Key("equals_sign", "ask_value", OpenAction.ask_value, N_("type a value")),
    _Key("left", "", lambda action: action.shift(-1)),
    _Key("shift+tab", "next_choice", lambda action: action.next_choice(-1)),
    _Key("up", "", lambda action: action.move(-1)),
    _Key("down", "", lambda action: action.move(1)),
    _Key("backspace", "", OpenAction.back),
    _Key("u", "", OpenAction.drop),
)
_BOUND = {each.key for each in _KEYS} | {"pageup", "pagedown"}  # and the screen's two


class StepStrip(LineView, can_focus=True, inherit_bindings=False):
    BINDINGS = [
        Binding(key, f"request({n})", label, bool(label), "=" if key == "equals_sign" else None)
        for n, (key, _offer, _request, label) in enumerate(_KEYS)
    ]

    @dataclass
    class Requested(Message):
        """A key or a click asks something of the open action."""

        request: Request

    @dataclass
    class Typed(Message):
        """A key that the strip does not bind."""

        key: str

    step = var[StepView | None](None, init=False)
    rows = var(0, init=False)

    _rows: Sequence[Row] = ()

    def watch_step(self, before: StepView | None, step: StepView | None) -> None:
        most = self.app.size.height * 3 // 8 - 2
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
        return View([top, *sides, frame_edge(BOTTOM, step.foot, "accent", columns, step.corner)])

    def _applies(self, key: _Key) -> bool:
        return bool(self.step and (not key.offer or key.offer in self.step.offers))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return isinstance(index := parameters[0], int) and self._applies(_KEYS[index])

    def action_request(self, index: int) -> None:
        self.post_message(self.Requested(_KEYS[index].request))

    def request_for(self, key: str) -> Request | None:
        requests = (each.request for each in _KEYS if each.key == key and self._applies(each))
        return next(requests, None)

    def on_key(self, event: events.Key) -> None:
        lacks_dice = event.key in ("d", "t") and not self.request_for(event.key)
        if event.key not in _BOUND or lacks_dice:
            event.stop()
            self.post_message(self.Typed((event.is_printable and event.character) or event.key))

    def on_click(self, event: events.Click) -> None:
        spots = self._rows[event.y - 1][1] if 0 < event.y <= len(self._rows) else ()
        if self.has_focus and (spot := next((s for s in spots if event.x - 2 < s.end), None)):
            self.post_message(self.Requested(spot.request))
