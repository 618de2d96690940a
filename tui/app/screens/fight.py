"""The fight, for any viewer: three panes over the strip, a prompt or the command line."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import var
from textual.widget import Widget

from campaigns.unsaved import Typed
from engine.play.character import Character
from engine.play.scene import Scene
from tui.app.control.keymap import SHARED_BINDINGS, Hint
from tui.app.control.open_action import OpenAction, Request
from tui.app.control.prompts.players_total import PlayersTotal
from tui.app.control.questions import TextQuestion
from tui.app.control.step_view import step_view
from tui.app.control.ui import PageText
from tui.app.screens.page import Page
from tui.app.screens.presenter import Presenter
from tui.app.widgets.commandbar import CommandBar
from tui.app.widgets.footer import KeyBar
from tui.app.widgets.lines import Lines
from tui.app.widgets.log import Log
from tui.app.widgets.order import OrderPane
from tui.app.widgets.panes import Panes
from tui.app.widgets.prompt import Prompt
from tui.app.widgets.strip import StepStrip
from tui.wording import language
from tui.wording.language import _
from tui.wording.text import spread, wrap_all

_MEANWHILE = ("fight", "post", "tell")  # what the GM most needs while a seat decides
_MOVING = ("up", "down", "left", "right", "home", "end", *"123456789")


class _RestingKeys(KeyBar, can_focus=True, inherit_bindings=False):
    """The footer has the focus when nothing is being asked, so its keys work only then."""

    BINDINGS = [
        *(
            Binding(key, f"screen.perform('{name}')", show=False, id=name)
            for name, key in SHARED_BINDINGS.items()
        ),
        Binding("ctrl+p", "screen.perform('palette')", show=False),
        *(Binding(key, f"screen.select('{key}')", show=False) for key in _MOVING),
        Binding("enter", "screen.menu", show=False),
        Binding("escape", "screen.escape", show=False),
    ]


class FightScreen(Page):
    BINDINGS = [
        Binding("pageup", "scroll_page(-1)", show=False),
        Binding("pagedown", "scroll_page(1)", show=False),
    ]

    scene = var[Scene | None](None, init=False)
    marked = var(frozenset[str](), init=False, bindings=True)
    rows = var[Sequence[tuple[str, ...]]]((), init=False, bindings=True)
    selected = var[Character | None](None, init=False)

    def __init__(
        self,
        presenter: Presenter,
        begin: Callable[[], object] | None = None,
        typed: Typed | None = None,
    ) -> None:
        """`begin` is called as soon as the screen can ask a question.

        `typed` was left unsaved when Fursa last stopped.
        """
        super().__init__()
        self._begin = partial(self._go_on_typing, typed) if isinstance(typed, str) else begin
        self.presenter, self.controller = presenter, presenter.controller
        self.open_action: OpenAction | None = None
        self._is_unfolded_by_hand = False
        self.key_bar = _RestingKeys()
        self.prompt: Prompt = Prompt()
        self.panes, self._strip, self.command_bar = Panes(), StepStrip(), CommandBar()
        self._header, self._banner = Lines(id="header"), Lines(id="banner")
        self._covering = (self.notices, self._banner, self._strip, self.prompt, self.command_bar)

    def body(self) -> ComposeResult:
        return [self._header, self.panes]

    def foot(self) -> ComposeResult:
        return [self._banner, self._strip]

    def on_mount(self) -> None:
        self.watch(self.app, "selection", self._show_selection, init=False)
        self.watch(self.app, "moves", self._follow_log, init=False)
        self.watch(self.app, "unsaved", self._show_header, init=False)
        self.watch(self.command_bar, "line", self._command_line_changed, init=False)
        for widget in self._covering:
            self.watch(widget, "rows", self._keep_log_clear, init=False)
        schedule = self.call_later if self._begin else self.call_after_refresh
        schedule(self._mount_prompts)

    async def _mount_prompts(self) -> None:
        """The first frame need not wait for them."""
        await self.query_one("#foot").mount(self.prompt, self.command_bar)
        if self._begin:
            with self.app.showing_refusals():
                self._begin()
        self._ask_players_total()

    def _go_on_typing(self, command: str) -> None:
        self._type_command(command)
        self.prompt.field.fill(self.prompt.field.value)  # or the next key would replace it
        self.app.notices = ()
        self.app.show_notice(_("You were typing this when Fursa last stopped."), "warn")

    def cancel_typing(self) -> None:
        if self.command_bar.line:
            self.command_bar.action_cancel()
        else:
            super().cancel_typing()

    @property
    def typed_command(self) -> str:
        if line := self.command_bar.line:
            return "\n".join([*line.queued, self.command_bar.field.value]).strip("\n")
        return super().typed_command

    @property
    def is_typing(self) -> bool:
        return bool(self.is_asking or self.command_bar.line)

    @property
    def is_at_rest(self) -> bool:
        return not (self.is_typing or self.open_action)

    @property
    def is_answering(self) -> bool:
        """Whether a key would go to the open step."""
        question = self.prompt.question
        return question.is_of_a_step if question else not self.command_bar.line

    # Input.

    def action_perform(self, name: str) -> None:
        if name == "copy" and (text := self.get_selected_text()):
            self.app.copy(text, _("Copied."))
        elif name == "command":
            self._type_command("")
        else:
            self.presenter.perform(name)

    def _type_command(self, text: str) -> None:
        """Where no command can be played, what is typed must still not be taken for keys."""
        if self.controller.is_in_the_past:
            self.prompt.question = TextQuestion(
                ":", lambda _text: self.presenter.perform("command"), text
            )
        else:
            self.presenter.type_command(text)

    def action_menu(self) -> None:
        if self._has_a_menu:
            self.presenter.open_menu()

    @property
    def _has_a_menu(self) -> bool:
        return self.presenter.has_a_menu and not self.controller.is_in_the_past

    def action_select(self, key: str) -> None:
        self._is_unfolded_by_hand |= key == "right"
        self.controller.move_selection(key)
        if self._is_unfolded_by_hand:
            self._fit_panes()

    def action_scroll_page(self, step: int) -> None:
        self.panes.log_pane.scroll_page(step)

    def action_escape(self) -> None:
        self.presenter.escape()
        self.panes.log_pane.back = 0
        self.clear_selection()

    def on_paste(self, event: events.Paste) -> None:
        """Pasted text never fires shortcuts."""
        if not self.is_typing:
            self._type_command(event.text)

    def on_order_pane_clicked(self, message: OrderPane.Clicked) -> None:
        with self.app.showing_refusals():
            if self.open_action and not self.is_asking:
                self.open_action.aim_at(message.key)
            self.controller.select_row(message.key)

    def on_step_strip_requested(self, message: StepStrip.Requested) -> None:
        self._request(message.request)

    def on_step_strip_typed(self, message: StepStrip.Typed) -> None:
        self._press(message.key)

    def _request(self, request: Request) -> None:
        step = self.controller.session.step
        with self.app.showing_refusals():
            if self.open_action:
                request(self.open_action)
        if self.controller.session.step is step:  # nothing was played, but the focus may have moved
            self._ask_players_total()
            self._show_step()

    def _press(self, key: str) -> None:
        """The first letter of a choice comes before a shortcut, unless a seat is to choose."""
        name, open_action = self.app.keys.actions.get(key, ""), self.open_action
        is_free = open_action and (self.controller.awaited or not open_action.has_a_use_for(key))
        if name in ("quit", "command") or (is_free and self.presenter.works_mid_action(name)):
            with self.app.showing_refusals():
                self.action_perform(name)
        else:
            self._request(partial(OpenAction.press, key=key))

    def _ask_players_total(self) -> None:
        action = self.open_action
        can_ask = self.prompt.is_mounted and not self.is_typing
        if can_ask and action and action.wants_total and action.step.roll:
            self.prompt.question = PlayersTotal(action, action.step.roll, self._press_at_total)
            self.prompt.field.fill(action.typed_total)

    def _press_at_total(self, key: str) -> None:
        self.prompt.question = None
        if request := self._strip.request_for("equals_sign" if key == "=" else key):
            self._request(request)
        else:
            self._press(key)
        self._ask_players_total()

    def on_input_changed(self) -> None:
        if self.open_action and isinstance(self.prompt.question, PlayersTotal):
            self.open_action.typed_total = self.prompt.field.value

    def on_prompt_cancelled(self) -> None:
        if self.open_action:
            self.open_action.wants_total, self.open_action.typed_total = False, ""
            self._show_step()

    def _command_line_changed(self) -> None:
        self.keep_typed()
        self.refocus()
        self.call_later(self._ask_players_total)  # once its command has been played

    def focus_target(self) -> Widget:
        if self.command_bar.line:
            return self.command_bar.field
        return self._strip if self.open_action else self.key_bar

    def hints(self) -> list[Hint]:
        if not self.is_at_rest:
            return super().hints()
        return [
            *([("enter", _("menu"))] if self._has_a_menu else []),
            *(hint for hint in self.presenter.group_hints() if hint[0]),
            *self.presenter.hints(),
        ]

    def help(self) -> PageText:
        if line := self.command_bar.line:
            return line.help(self.command_bar.field.value)
        if self.is_asking and not isinstance(self.prompt.question, PlayersTotal):
            return super().help()
        return self.open_action.help() if self.open_action else self.presenter.help()

    # Output.

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self.set_reactive(FightScreen.scene, None)  # the language may have changed meanwhile

    def update_widgets(self) -> None:
        controller, sight = self.controller, self.controller.sight
        self.scene = sight.scene
        if not controller.viewer.must_decide:
            self.open_action = None
        else:
            self.open_action = self.open_action or OpenAction(controller)
            self.open_action.catch_up()
        self._ask_players_total()
        self._show_step()
        self._show_selection()
        self._show_header()
        self.refocus()
        journal = controller.session.journal
        self.panes.log_pane.source = Log(
            controller.viewer.history,
            (journal, journal.version, controller.session.fight_key),
            sight.log,
            language.current(),
            sight.unfinished,
            self.presenter.empty_log(),
            is_public=not controller.viewer.is_gm,
            result=self.presenter.last_result(),
        )

    def _fit_panes(self) -> None:
        """A group that unfolds because one of it is aimed at moves nothing."""
        groups = len(self.controller.sight.groups)
        shown = len(self.controller.rows) if self._is_unfolded_by_hand else groups
        self._is_unfolded_by_hand = shown > groups
        fight = self.controller.scene.fight
        self.panes.is_idle = not (fight.round or fight.tallies)
        self.panes.combatants = shown + len(self.presenter.reminders())

    def watch_scene(self) -> None:
        self._fit_panes()
        self.set_reactive(FightScreen.rows, self.controller.rows)
        self.panes.order.set_reactive(OrderPane.selected, self.controller.selected_key)
        self.panes.order.order = self.presenter.order()
        self.set_reactive(FightScreen.selected, self._selected_now())
        self.watch_selected()

    def watch_marked(self) -> None:
        self.panes.order.order = self.presenter.order()

    def watch_rows(self) -> None:
        self.watch_marked()
        self.prompt.update_texts()

    def watch_selected(self) -> None:
        self.panes.order.selected = self.controller.selected_key
        self.panes.sheet.sheet = self.presenter.sheet(self.selected)
        self.prompt.update_texts()
        if self.is_at_rest:
            self.refresh_bindings()

    def _selected_now(self) -> Character | None:
        return self.controller.scene.get(self.controller.selected_key)

    def _show_selection(self) -> None:
        if self.is_active:
            self.rows = self.controller.rows
            self.marked, self.selected = self.controller.marked, self._selected_now()

    def _show_step(self) -> None:
        if not self.open_action:
            self._strip.step = None
            return
        free = self.app.keys.hints(_MEANWHILE if self.controller.awaited else ())
        more = self.presenter.before_a_defence()
        is_rolled = bool(self.prompt.question and self.prompt.question.folds_odds)
        self._strip.step = step_view(self.open_action, self.app.size.width, free, more, is_rolled)

    def refit_strip(self) -> None:
        """The strip keeps its height within a step, unless it is shown anew."""
        self._strip.step = None
        self._show_step()

    def _show_header(self) -> None:
        columns = self.app.size.width - 2
        self._header.text = [spread(*self.presenter.header(columns, self.app.unsaved), columns)]

    def refocus(self) -> None:
        """The banner's advice is for when nothing is being asked, so it follows the focus."""
        super().refocus()
        banner = self.presenter.banner(self.is_at_rest)
        self._banner.text = wrap_all(banner, max(2, self.app.size.width - 2), 2)[:5]

    def _follow_log(self) -> None:
        self.panes.log_pane.back = 0

    def _keep_log_clear(self) -> None:
        """A single row, or the strip's own frame, takes the place of the log's bottom border."""
        covered = sum(widget.rows for widget in self._covering)
        self.panes.covered = covered - (covered == 1 or bool(self._strip.rows))
