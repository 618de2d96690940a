"""The prompt at the foot of a screen: a text to type, or a list that typing narrows."""

from collections.abc import Iterable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.reactive import var
from textual.widgets import OptionList, Static

from engine.messages import N_, Refusal
from tui.app.control.keymap import Hint
from tui.app.control.questions import Item, ListQuestion, TextQuestion
from tui.app.themes import content
from tui.app.widgets.footer import priority_key
from tui.app.widgets.lines import Stack
from tui.app.widgets.menu import can_page
from tui.app.widgets.textfield import TextField
from tui.wording.language import colon
from tui.wording.text import Line, Span, dim, fit, line, spread, width

_WIDEST = 100


class Prompt(Stack):
    BINDINGS = [
        priority_key("enter", "answer", N_("ok")),
        priority_key("enter", "choose", N_("choose")),
        priority_key("ctrl+t", "switch"),
        priority_key("tab", "switch_by_tab"),
        priority_key("right", "select('right')"),
        priority_key("up", "select('up')", N_("who")),
        *(priority_key(key, f"select('{key}')") for key in ("down", "pageup", "pagedown")),
        priority_key("up", "move('cursor_up')", N_("move")),
        priority_key("shift+tab", "move('cursor_up')"),
        priority_key("down,tab", "move('cursor_down')"),
        priority_key("pageup", "move('page_up')"),
        priority_key("pagedown", "move('page_down')"),
        priority_key("right", "count(1)", N_("copies")),
        priority_key("left", "count(-1)"),
        priority_key("escape", "cancel", N_("cancel")),
    ]

    question = var[TextQuestion | None](None, init=False, always_update=True)
    rows = var(0, init=False)
    label = var[Line]((), init=False)
    offered = var[Sequence[Item]]((), init=False)

    def __init__(self) -> None:
        super().__init__()
        self.field = TextField()
        self._label = Static(classes="question")
        self._list = OptionList(compact=True)
        self._list.can_focus = self.display = False

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(self._label, self.field)
        yield self._list

    def watch_question(self, question: TextQuestion | None) -> None:
        items = len(question.items) + 1 if isinstance(question, ListQuestion) else 0
        listed = min(items, self.app.size.height // 3)  # which typing does not change
        self.display, self.rows = question is not None, 1 + listed if question else 0
        if question:
            self.field.placeholder = question.example
            self.field.fill(question.text, selected=True)
            self._list.display, self._list.styles.height = bool(items), listed
            self.offered = ()
            self.update_texts()

    def watch_label(self, label: Line) -> None:
        self._label.update(content(label))

    def watch_offered(self, items: Sequence[Item]) -> None:
        room = min(_WIDEST, self.app.size.width - 4)
        self._list.set_options(map(content, _rows(items, room)))
        self._list.highlighted = 0 if items else None

    def update_texts(self) -> None:
        """The question and its list may depend on the text, the copies and the selection."""
        if not (question := self.question):
            return
        label, extras, end = question.label, "", ""
        if isinstance(question, ListQuestion):
            self.offered = question.offer(self.field.value)
            extras = f" ×{question.copies}" if question.copies else ""
        elif question.switch and question.switch.is_on:
            label, end = label.removesuffix(colon().rstrip()), colon().rstrip()
        if question.switch and question.switch.is_on:
            extras += f" {question.switch.shown}"
        self.label = line(Span(label, "title"), Span(extras, "warn bold"), Span(end, "title"))
        self.refresh_bindings()

    def switch_hints(self) -> list[Hint]:
        """For the footer, since a binding's label cannot change with the question."""
        switch = self.question.switch if self.question else None
        key = "ctrl+t" if isinstance(self.question, ListQuestion) else "tab"
        return [(key, switch.turn_off if switch.is_on else switch.turn_on)] if switch else []

    def on_input_changed(self) -> None:
        self.update_texts()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        question = self.question
        if not isinstance(question, ListQuestion):
            if action == "select":  # → unfolds a group, unless it has a text to move in
                is_free = parameters != ("right",) or not self.field.value
                return bool(question and question.move) and is_free
            return action in ("answer", "cancel", "switch", "switch_by_tab")
        if action == "count":
            return question.copies is not None and "=" not in self.field.value
        return action in ("choose", "move", "cancel", "switch")

    def _give(self, answer: str) -> None:
        """Pass on an answer. If it is refused, it stays on screen to be corrected."""
        question, typed = self.question, self.field.value
        self.question = None
        try:
            if question:
                question.then(answer)
        except Refusal:
            self.question = question
            self.field.fill(typed, selected=True)
            raise

    def action_answer(self) -> None:
        self._give(self.field.value.strip())

    def action_choose(self) -> None:
        if self._list.highlighted is None:
            raise Refusal("Nothing matches: change the text, or press Esc.")
        self._give(self.offered[self._list.highlighted].value)

    def action_select(self, key: str) -> None:
        if self.question and self.question.move:
            self.question.move(key)

    async def action_move(self, how: str) -> None:
        if can_page(self._list) or not how.startswith("page"):
            await self._list.run_action(how)

    def action_count(self, step: int) -> None:
        if isinstance(self.question, ListQuestion):
            self.question.count(step)
            self.update_texts()

    def action_switch(self) -> None:
        if self.question and self.question.switch:
            self.question.switch.is_on ^= True
            self.update_texts()

    action_switch_by_tab = action_switch  # in a list, Tab moves

    def action_cancel(self) -> None:
        self.question = None

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.field.type_in(event.text.strip())

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        await self.run_action("choose")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()


def _rows(items: Sequence[Item], room: int) -> Iterable[Line]:
    label_room = min(room * 3 // 5, max((width(line(item.label)) for item in items), default=0))
    for item in items:
        facts = line(fit(item.label, label_room), "  ", dim(item.detail))
        yield spread(facts, Span(item.key, "key"), room)
