"""The strip: who decides what in an open action, with the price and the odds of each option."""

from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.reactive import var
from textual.widgets import OptionList

from engine.messages import N_
from tui.app.control.step_view import StepView
from tui.app.widgets.frame_edge import BOTTOM, TOP, FrameEdge
from tui.app.widgets.menu import Menu
from tui.app.widgets.options import ChoiceTabs, Columns, OptionTable
from tui.app.widgets.stack import Stack
from tui.wording.text import DOT, flow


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


class StepStrip(Stack, can_focus=True, inherit_bindings=False):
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

    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self._top, self._bottom = FrameEdge(TOP, "accent"), FrameEdge(BOTTOM, "accent")
        self._tabs, self._table = ChoiceTabs(), OptionTable()
        # Not a `SelectionList`, which shows a tick by colour alone, and before the rule accepts it.
        self._boxes = Menu(classes="")
        self._boxes.can_focus = False

    def compose(self) -> ComposeResult:
        return [self._top, self._tabs, self._boxes, self._table, self._bottom]

    def watch_step(self, before: StepView | None, step: StepView | None) -> None:
        self.display = step is not None
        if not step:
            self.rows = 0
            return
        self._top.title, self._bottom.title = step.title, step.grades
        # It is as tall as it has been at this step, so that the panes above do not jump.
        self._fill(step, self.rows if before and before.number == step.number else 0)
        if not before or before.offers != step.offers:
            self.refresh_bindings()

    def _fill(self, step: StepView, least: int) -> None:
        columns, height, has_tabs = step.columns - 4, self.app.size.height, len(step.tabs) > 1
        self._tabs.display = has_tabs
        if has_tabs:
            self._tabs.show(list(step.tabs.values()), list(step.tabs).index(step.focus), columns)
        room = max(2, height * 3 // 8 - 1 - has_tabs - len(step.remarks))
        rows = self._table.lay_out(step.options, columns)[:room] or flow(step.facts, columns, DOT)
        boxes = min(len(step.boxes), max(1, room - len(rows)))
        self._boxes.display = bool(boxes)
        if boxes:
            self._boxes.styles.height = boxes
            self._boxes.blocks, self._boxes.highlighted = [[row] for row in step.boxes], step.box
        needed = 2 + has_tabs + boxes + len(rows) + len(step.remarks)
        self._table.text = [*rows, *step.remarks, *[()] * (least - needed)]
        self.rows = max(least, needed)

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

    def on_columns_clicked(self, message: Columns.Clicked) -> None:
        if self.has_focus and self.step and message.widget is self._tabs:
            self.post_message(self.Requested("turn_to", (list(self.step.tabs)[message.index],)))
        elif self.has_focus:
            self.post_message(self.Requested("pick", (message.index,)))

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if self.has_focus:
            self.post_message(self.Requested("pick", (message.option_index,)))
