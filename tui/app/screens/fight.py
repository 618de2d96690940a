"""The GM's screen: three panes, and under them the strip, a prompt or the command line."""

from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from campaigns.saves.records import Record
from engine.model.events import Started
from engine.names import fold
from tui.app.control import guidance, hints, shortcuts
from tui.app.control.command_line import CommandLine
from tui.app.control.controller import FightController
from tui.app.control.keymap import DEFAULT_KEYS, Hint
from tui.app.control.open_action import OpenAction
from tui.app.control.ui import PageText
from tui.app.screens.page import Page
from tui.app.screens.roster import order_of
from tui.app.widgets.commandbar import CommandBar
from tui.app.widgets.footer import KeyBar
from tui.app.widgets.lines import Lines
from tui.app.widgets.log import Log
from tui.app.widgets.order import Order, OrderPane
from tui.app.widgets.panes import Panes
from tui.app.widgets.prompt import Prompt
from tui.app.widgets.strip import StepStrip
from tui.wording import language, log, summaries
from tui.wording.language import _
from tui.wording.sentences import Sentence
from tui.wording.text import DOT, Line, Span, dim, joined, line, paragraphs, spread, wrap_all

_TITLED = 100  # columns from which the campaign's title stays up during a fight
_ASIDES = ("note", "show", "copy", "post", "command")  # which leave an action open
_MOVING = ("up", "down", "home", "end", *"123456789")


class _RestingKeys(KeyBar, can_focus=True, inherit_bindings=False):
    """The footer has the focus when nothing is being asked, so its keys work only then."""

    BINDINGS = [
        *(
            Binding(
                {",": "comma"}.get(key, key) or "unbound",
                f"screen.perform('{name}')",
                show=False,
                id=name,
            )
            for name, key in DEFAULT_KEYS.items()
        ),
        Binding("ctrl+p", "screen.perform('palette')", show=False),
        *(Binding(key, f"screen.select('{key}')", show=False) for key in _MOVING),
        Binding("escape", "screen.unmark", show=False),
    ]


class FightScreen(Page):
    BINDINGS = [
        Binding("pageup", "scroll_page(-1)", show=False),
        Binding("pagedown", "scroll_page(1)", show=False),
    ]

    def __init__(self, controller: FightController) -> None:
        super().__init__()
        self.controller = controller
        self.key_bar = _RestingKeys()
        self.open_action: OpenAction | None = None
        self.prompt: Prompt = Prompt()
        self.panes, self._strip, self._commands = Panes(), StepStrip(), CommandBar()
        self._header, self._banner = Lines(id="header"), Lines(id="banner")
        self._moves = controller.moves
        self._order: Order | None = None
        self._cast: object = None  # all that the order was made from
        self._shown: object = None

    def body(self) -> ComposeResult:
        return [self._header, self.panes]

    def foot(self) -> ComposeResult:
        return [self._banner, self._strip]

    @on(events.Mount)
    def _add_prompts_soon(self) -> None:
        """The first frame need not wait for them."""
        self.app.once_shown(lambda: self.query_one("#foot").mount(self.prompt, self._commands))

    @property
    def is_at_rest(self) -> bool:
        return not (self.is_typing or self.controller.session.step)

    @property
    def is_typing(self) -> bool:
        return bool(self.is_asking or self._commands.line)

    @property
    def is_answering(self) -> bool:
        """Whether a key would go to the open step."""
        question = self.prompt.question
        return self.is_active and (question.is_of_a_step if question else not self._commands.line)

    def _aside(self, key: str) -> bool:
        name = self.app.keys.actions.get(key, "")
        if key in ("up", "down"):
            self.controller.move_selection(key)
        elif name in _ASIDES:
            self.action_perform(name)
        return name in _ASIDES

    # Input.

    def action_perform(self, name: str) -> None:
        if name == "copy" and (text := self.get_selected_text()):
            self.app.copy(text, _("Copied."))
        else:
            shortcuts.perform(self.controller, name)

    def action_select(self, key: str) -> None:
        self.controller.move_selection(key)

    def action_scroll_page(self, step: int) -> None:
        self.panes.chronicle.scroll_page(step)

    def action_unmark(self) -> None:
        self.controller.marked.clear()
        self.panes.chronicle.follow()
        self.clear_selection()

    def type_command(self, text: str) -> None:
        self._commands.open(CommandLine(self.controller), text)

    def on_paste(self, event: events.Paste) -> None:
        """Pasted text never fires shortcuts."""
        if self.is_at_rest:
            self.type_command(event.text)

    def on_order_pane_clicked(self, message: OrderPane.Clicked) -> None:
        with self.app.showing_refusals():
            if self.open_action and not self.is_asking:
                self.open_action.aim_at(message.key)
            self.controller.select(message.key)

    # Output.

    def focus_target(self) -> Widget:
        if self._commands.line:
            return self._commands.field
        return self._strip if self.open_action else self.key_bar

    def hints(self) -> list[Hint]:
        return hints.footer(self.controller) if self.is_at_rest else super().hints()

    def help(self) -> PageText:
        if line := self._commands.line:
            return line.help(self._commands.field.value)
        if self.is_asking:
            return super().help()
        return self.open_action.help() if self.open_action else hints.page(self.controller)

    def draw(self) -> None:
        controller, session, panes = self.controller, self.controller.session, self.panes
        self.open_action = (
            (self.open_action or OpenAction(controller, self._aside)) if session.step else None
        )
        if self.open_action:
            self.open_action.catch_up()
        self._strip.follow(self.open_action)
        self._commands.redraw()
        self._header.show(self._header_row)
        banner = self._banner_rows()
        self._banner.show(lambda room: wrap_all(banner, room, 2)[:5])
        foot = (self.notices, self._banner, self._strip, self.prompt, self._commands)
        covered = sum(each.rows for each in foot)
        # A single row, or the strip's own frame, takes the place of the log's bottom border.
        panes.fit(len(controller.listed), covered - (covered == 1 or bool(self.open_action)))
        self._draw_people()
        if self._moves != controller.moves:
            self._moves = controller.moves
            panes.chronicle.follow()
        unfinished = log.so_far(session.step, session.campaign) if session.step else []
        wording = (session.source, language.current())
        panes.chronicle.show(
            Log(session.journal, self._tell, wording, unfinished, guidance.welcome(controller))
        )

    def _draw_people(self) -> None:
        """Most keys of an action change neither pane, and an arrow changes no entry."""
        controller, panes = self.controller, self.panes
        cast = (controller.scene, frozenset(controller.marked), language.current())
        selected = controller.selected if controller.listed else None
        if not self._order or cast != self._cast:
            self._order = order_of(controller)
        elif selected is self._shown:
            return
        self._cast, self._shown = cast, selected
        panes.order.show(self._order._replace(selected=selected.key if selected else ""))
        if selected:
            panes.sheet.show(
                summaries.sheet_title(selected), partial(summaries.sheet_lines, selected)
            )
        else:
            panes.sheet.show(line(Span(_("Sheet"), "title")), lambda _room: ())

    def _header_row(self, columns: int) -> list[Line]:
        scene = self.controller.scene
        title = self.controller.session.title if columns >= _TITLED or not scene.fight.round else ""
        saved = Span(_("NOT SAVED"), "bad bold") if self.app.unsaved else dim(_("saved"))
        return [
            spread(joined([Span(title, "title"), summaries.situation(scene)], DOT), saved, columns)
        ]

    def _banner_rows(self) -> list[Line]:
        controller, broken = self.controller, self.controller.session.broken
        texts = [summaries.problem_text(problem, brief=True) for problem in broken[:1]]
        rows = [line(Span(f"✗ {text}", "bad")) for text in (*texts, controller.read_error) if text]
        if broken:
            rows.append(line(dim(_("The last good sheets stay in play until the file is mended."))))
        return rows + guidance.next_move(controller) if self.is_at_rest else rows

    def _tell(self, record: Record) -> list[Sentence]:
        """The GM's notes on an encounter come up when it starts."""
        campaign = self.controller.session.campaign
        told = log.for_gm(record, campaign)
        names = (fold(event.name) for event in record.events if isinstance(event, Started))
        if (encounter := campaign.encounters.get(next(names, ""))) and encounter.notes:
            told[-1:-1] = [Sentence(text, indent=0) for text in paragraphs(encounter.notes, "note")]
        return told
