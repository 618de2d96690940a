"""The prompt at the foot of a screen: a text to type, or a list that typing narrows."""

from collections.abc import Iterable

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import OptionList, Static

from engine.messages import N_, Refusal
from tui.app.control.questions import Item, ListQuestion, TextQuestion
from tui.app.themes import content
from tui.app.widgets.stack import Stack
from tui.app.widgets.textfield import TextField
from tui.wording.language import _
from tui.wording.text import Line, Span, dim, fit, line, spread, width

_WIDEST = 100


def _key(keys: str, action: str, label: str = "") -> Binding:
    return Binding(keys, action, label, show=bool(label), priority=True)


class Prompt(Stack):
    BINDINGS = [
        _key("enter", "answer", N_("ok")),
        _key("enter", "choose", N_("choose")),
        _key("ctrl+t", "group", N_("together")),
        _key("up", "select('up')", N_("who")),
        *(_key(key, f"select('{key}')") for key in ("down", "pageup", "pagedown")),
        _key("up", "move('cursor_up')", N_("move")),
        _key("shift+tab", "move('cursor_up')"),
        _key("down,tab", "move('cursor_down')"),
        _key("pageup", "move('page_up')"),
        _key("pagedown", "move('page_down')"),
        _key("right", "count(1)", N_("copies")),
        _key("left", "count(-1)"),
        _key("escape", "cancel", N_("cancel")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.question: TextQuestion | None = None
        self.field = TextField()
        self._label = Static(classes="question")
        self._list = OptionList(compact=True)
        self._list.can_focus = False
        self._shown: list[Item] = []
        self._title: Line = ()
        self._listed = 0  # the height of the list, which typing does not change
        self.display = False

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(self._label, self.field)
        yield self._list

    @property
    def rows(self) -> int:
        return 1 + self._listed if self.question else 0

    def ask(self, question: TextQuestion | None, text: str | None = None) -> None:
        self.question, self.display = question, question is not None
        if question:
            self.field.placeholder = question.example
            self.field.fill(question.text if text is None else text, selected=True)
            self._list.display = isinstance(question, ListQuestion)
            items = len(question.items) + 1 if isinstance(question, ListQuestion) else 0
            self._listed = min(items, self.app.size.height // 3)
            self._list.styles.height = self._listed
            self._shown = []
            self._list.clear_options()

    def redraw(self) -> None:
        if not (question := self.question):
            return
        copies = question.copies if isinstance(question, ListQuestion) else None
        title = line(
            Span(question.label, "title"), Span(f" ×{copies}" if copies else "", "warn bold")
        )
        if (
            isinstance(question, ListQuestion)
            and question.together
            and question.is_a_group(self.field.value)
        ):
            title += line(Span(" " + _("together"), "warn bold"))
        if title != self._title:
            self._title = title
            self._label.update(content(title))
        if (
            isinstance(question, ListQuestion)
            and (shown := question.offer(self.field.value)) != self._shown
        ):
            self._shown = shown
            self._list.set_options(
                map(content, _rows(shown, min(_WIDEST, self.app.size.width - 4)))
            )
            self._list.highlighted = 0 if shown else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        question = self.question
        if not isinstance(question, ListQuestion):
            return action in ("answer", "cancel") or (
                action == "select" and bool(question and question.move)
            )
        if action == "group":
            return question.is_a_group(self.field.value)
        if action == "count":
            return question.copies is not None and "=" not in self.field.value
        return action in ("choose", "move", "cancel")

    def _give(self, answer: str) -> None:
        """A refused answer stays on screen, to be typed over or corrected."""
        question, typed = self.question, self.field.value
        self.ask(None)
        try:
            if question:
                question.then(answer)
        except Refusal:
            self.ask(question, typed)
            raise

    def action_answer(self) -> None:
        self._give(self.field.value.strip())

    def action_choose(self) -> None:
        if self._list.highlighted is None:
            raise Refusal("Nothing matches: change the text, or press Esc.")
        self._give(self._shown[self._list.highlighted].value)

    def action_select(self, key: str) -> None:
        if self.question and self.question.move:
            self.question.move(key)

    async def action_move(self, how: str) -> None:
        await self._list.run_action(how)

    def action_count(self, step: int) -> None:
        if isinstance(self.question, ListQuestion):
            self.question.count(step)

    def action_group(self) -> None:
        if isinstance(self.question, ListQuestion):
            self.question.together ^= True

    def action_cancel(self) -> None:
        self.ask(None)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.field.type_in(event.text.strip())

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        await self.run_action("choose")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()


def _rows(items: list[Item], room: int) -> Iterable[Line]:
    label_room = min(room * 3 // 5, max((width(line(item.label)) for item in items), default=0))
    for item in items:
        facts = line(fit(item.label, label_room), "  ", dim(item.detail))
        yield spread(facts, Span(item.key, "key"), room)
