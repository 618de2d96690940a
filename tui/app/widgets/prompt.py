"""The prompt at the foot of a screen: a text to type, or a list that typing narrows."""

from collections.abc import Callable, Iterable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.message import Message
from textual.reactive import var
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from engine.messages import N_, Refusal
from tui.app.control.keymap import Hint
from tui.app.control.questions import Effect, Item, ListQuestion, TextQuestion
from tui.app.themes import content
from tui.app.widgets.footer import priority_key
from tui.app.widgets.lines import Stack
from tui.app.widgets.textfield import TextField
from tui.wording.language import _, colon
from tui.wording.text import Line, Span, dim, fit, line, spread, width

_WIDEST = 100


class _Field(TextField):
    def __init__(self, effect_of: Callable[[str], Effect | None]) -> None:
        super().__init__()
        self._effect_of = effect_of

    def on_key(self, event: events.Key) -> None:
        """A key that the question takes for itself goes on to the prompt, and is not typed."""
        if self._effect_of(_key_of(event)):
            event.prevent_default()


def _key_of(event: events.Key) -> str:
    """A key as the keymap spells it."""
    return (event.is_printable and event.key != "space" and event.character) or event.key


class Prompt(Stack):
    class Cancelled(Message):
        pass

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
        self.field: TextField = _Field(self.effect_of)
        self._label = Static(classes="question")
        self._list = OptionList(compact=True)
        self._list.can_focus = self.display = False

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(self._label, self.field)
        yield self._list

    def watch_question(self, question: TextQuestion | None) -> None:
        items = 0  # which typing does not change
        if isinstance(question, ListQuestion):
            items = len(question.items) + (0 if question.is_a_menu else 1)
        listed = min(items, self.app.size.height * 3 // 8)
        self.display, self.rows = question is not None, 1 + listed if question else 0
        if question:
            self.field.placeholder = question.example
            self.field.set_class(question.is_a_menu, "-unused")
            self.field.fill(question.text, selected=not question.is_begun)
            self._list.display, self._list.styles.height = bool(items), listed
            self.offered = ()
            self.update_texts()

    def watch_label(self, label: Line) -> None:
        self._label.update(content(label))

    def watch_offered(self, before: Sequence[Item], items: Sequence[Item]) -> None:
        room, cursor = min(_WIDEST, self.app.size.width - 4), self._list.highlighted
        is_a_menu = bool(self.question and self.question.is_a_menu)
        self._list.set_options(map(content, _rows(items, room, is_a_menu)))
        if before and not items:
            self._list.add_option(Option(_("Nothing matches."), disabled=True))
        is_the_same = [each.value for each in before] == [each.value for each in items]
        self._list.highlighted = cursor if is_the_same else 0 if items else None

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
        if question.switch and question.switch.is_on and question.switch.shown:
            extras += f" {question.switch.shown}"
        self.label = line(Span(label, "title"), Span(extras, "warn bold"), Span(end, "title"))
        self.refresh_bindings()

    def own_hints(self) -> list[Hint]:
        """For the footer, since a binding's label cannot change with the question."""
        hints = list(self.question.hints) if self.question else []
        if self.question and (switch := self.question.switch):
            key = "ctrl+t" if isinstance(self.question, ListQuestion) else "tab"
            hints.append((key, switch.turn_off if switch.is_on else switch.turn_on))
        return hints

    def effect_of(self, key: str) -> Effect | None:
        question, cursor = self.question, self._list.highlighted
        if isinstance(question, ListQuestion):
            question.pointed = None if cursor is None else self.offered[cursor]
        return question.hotkey(key) if question else None

    async def on_key(self, event: events.Key) -> None:
        if effect := self.effect_of(_key_of(event)):
            event.stop()
            await self.app.run_action(("", "hotkey", (effect,)), self)

    def action_hotkey(self, effect: Effect) -> None:
        question = self.question
        effect()
        if self.question is question and isinstance(question, ListQuestion):
            self.field.select_all()  # so that the next name replaces this one
            self.update_texts()

    def on_input_changed(self) -> None:
        self.update_texts()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        question = self.question
        if action == "hotkey":
            return True
        if not isinstance(question, ListQuestion):
            if action == "select":  # → unfolds a group, unless it has a text to move in
                is_free = parameters != ("right",) or not self.field.value
                return bool(question and question.move) and is_free
            if action == "switch_by_tab":
                return bool(question and question.switch)
            return action in ("answer", "cancel", "switch")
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
        # Textual fails on paging through a list that it has not laid out, as in a burst of keys.
        can_page = self._list.scrollable_content_region and self._list.option_count
        if can_page or not how.startswith("page"):
            await self._list.run_action(how)

    def action_count(self, step: int) -> None:
        if isinstance(self.question, ListQuestion):
            self.question.count(step)
            self.update_texts()

    def action_switch(self) -> None:
        if self.question and self.question.switch:
            self.question.switch.is_on ^= True
            self.question.switch.is_turned = True
            self.update_texts()

    action_switch_by_tab = action_switch  # in a list, Tab moves

    def action_cancel(self) -> None:
        self.question = None
        self.post_message(self.Cancelled())

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if not self.field.has_class("-unused"):
            self.field.type_in(event.text.strip())

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        await self.run_action("choose")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()


def _rows(items: Sequence[Item], room: int, keys_first: bool) -> Iterable[Line]:
    most = room * 3 // 4 if keys_first else room * 3 // 5
    label_room = min(most, max((width(line(item.label)) for item in items), default=0))
    key_room = max((len(item.key) for item in items), default=0) + 2
    for item in items:
        # A long label takes what its own row leaves free.
        free = min(width(line(item.label)), room - key_room - 2 - width(line(item.detail)))
        facts = line(fit(item.label, max(label_room, free)), "  ", dim(item.detail))
        key = Span(item.key, "key")
        yield line(fit(key, key_room), facts) if keys_first else spread(facts, key, room)
