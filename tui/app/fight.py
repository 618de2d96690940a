"""The fight screen: what is selected, and how a command is played and shown."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from campaigns.errors import CannotOpen
from campaigns.records import Record
from campaigns.session import Session
from engine import stepper
from engine.character import Character
from engine.events import Started
from engine.messages import Refusal
from engine.names import fold
from engine.scene import Scene
from engine.steps import Action, Step
from tui import chronicle, language, queries, summaries
from tui.app import actions, guidance
from tui.app.drawing import box, header, more, moved, padded
from tui.app.initiative import InitiativePane
from tui.app.layer import Hint, Page
from tui.app.logpane import LogPane
from tui.app.panes import Panes
from tui.app.questions import Confirm
from tui.app.reader import Reader
from tui.app.shell import Shell
from tui.app.stepping import StepPrompt
from tui.games import view_of
from tui.language import _, say
from tui.sentences import Sentence, sentences
from tui.text import DOT, Line, Span, dim, joined, line, paragraphs, wrap


class Fight(Page):
    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell)
        self.session = session
        self.marked: set[str] = set()
        self.history: list[str] = []  # of the command line
        self.scene: Scene[Character] = session.scene()
        self._selected = self._active = session.state.fight.active
        self._log = LogPane(self._tell)
        self._order = InitiativePane(view_of(session.campaign))
        self._panes = Panes(0, 0, 0, 0)
        self._sheet_offset = 0
        self._trouble = ""  # why the save cannot be read just now
        self._list()

    # Who is in view.

    def _list(self) -> None:
        """Between fights, and until someone is added, the pane lists the whole cast."""
        self.listed = self.scene.order or tuple(who.key for who in self.scene.everyone())
        self.marked.intersection_update(self.listed)
        if not self.scene.get(self._selected) or (
            self._selected not in self.listed and not self.session.step
        ):
            self._selected = self._active or next(iter(self.listed), "")

    @property
    def selected(self) -> Character:
        if not self._selected:
            raise Refusal("There is nobody yet: add a character first.")
        return self.scene[self._selected]

    def select(self, key: str) -> None:
        self._selected, self._sheet_offset = key, 0

    def move_selection(self, key: str) -> bool:
        here = self.listed.index(self._selected) if self._selected in self.listed else 0
        there = int(key) - 1 if key in tuple("123456789") else moved(here, key, len(self.listed))
        if there is not None and 0 <= there < len(self.listed):
            self.select(self.listed[there])
        return there is not None

    def chosen(self) -> list[Character]:
        """Those whom a key acts on: the marked, or else the selected."""
        return [self.scene[key] for key in self.listed if key in self.marked] or [self.selected]

    # Playing.

    def sync(self) -> None:
        """Bring the screen in line with the session."""
        session = self.session
        self.scene = Scene(session.campaign, session.step.state if session.step else session.state)
        self._order.view = view_of(session.campaign)
        if (active := session.state.fight.active) != self._active:
            self._active = active
            self.select(active or self._selected)
        self._list()
        stack = self.shell.stack
        strip = next((layer for layer in stack if isinstance(layer, StepPrompt)), None)
        if strip and not session.step:
            asked_by_strip = stack[stack.index(strip) + 1 :]
            for layer in (strip, *(each for each in asked_by_strip if not isinstance(each, Page))):
                layer.close()
        elif session.step and not strip:
            stack.insert(stack.index(self) + 1, StepPrompt(self))
        while session.notices:
            self.shell.tell(say(session.notices.pop(0)), "warn")

    @contextmanager
    def saving(self) -> Iterator[None]:
        session = self.session
        before = (session.journal.revision, session.step)
        try:
            yield
            if (session.journal.revision, session.step) != before:
                self.shell.unsaved, self._log.offset = False, 0
        finally:
            self.sync()

    def advance(self, action: Action) -> None:
        """Play step by step. The prompt strip takes over if there is anything to ask."""
        self.session.refresh()
        preview = stepper.advance(self.session.campaign, self.session.state, action)
        if not isinstance(preview, Step) and not action.answers:
            self.finish(action)
            return
        with self.saving():
            if not isinstance(self.session.advance(action), Step):
                self._after_action()

    def finish(self, action: Action) -> None:
        """Play to the end with defaults, after a warning if that would cost someone dearly."""
        done = stepper.finish(self.session.campaign, self.session.state, action)

        def play() -> None:
            with self.saving():
                self.session.finish(action)
                self._after_action()

        if done.warnings and not self.session.step:  # the strip shows its own
            warnings = [Span(f"⚠ {say(warning)}", "warn") for warning in done.warnings]
            self.shell.push(Confirm(self.shell, [*warnings, _("Go ahead?")], play))
        else:
            play()

    def _after_action(self) -> None:
        strip = next((layer for layer in self.shell.stack if isinstance(layer, StepPrompt)), None)
        if strip and strip.returns_to:
            self.select(strip.returns_to)

    def obey(self, text: str) -> None:
        """Anything that can be typed on the command line."""
        self.session.refresh()
        with self.saving():
            reply = queries.answer(self.session, text)
        if reply is None:
            self.finish(Action(text))
        elif reply.brief:
            self.shell.tell(reply.lines[0])
        else:
            self.shell.push(Reader(self.shell, text, reply.lines))

    def could(self, text: str) -> bool:
        try:
            stepper.advance(self.session.campaign, self.session.state, Action(text))
        except Refusal:
            return False
        return True

    # Input.

    def press(self, key: str) -> None:
        if self.scroll_log(key) or self.move_selection(key):
            return
        if key == "escape":
            self.marked.clear()
            self._log.offset = 0
        elif name := self.shell.keymap.actions.get(key):
            actions.perform(self, name)

    def scroll_log(self, key: str) -> bool:
        if pages := {"pageup": -1, "pagedown": 1}.get(key):
            self._log.scroll(pages * max(1, self._log.page - 1))
        return bool(pages)

    def paste(self, text: str) -> None:
        actions.open_command_line(self, text)

    def click(self, x: int, y: int) -> None:
        if self._panes.at(x, y - 1) == "order" and 0 <= y - 3 < len(self._order.rows):
            key = self._order.rows[y - 3]
            if isinstance(self.shell.top, StepPrompt):
                self.shell.top.aim_at(key)
            self.select(key)

    def wheel(self, x: int, y: int, steps: int) -> None:
        match self._panes.at(x, y - 1):
            case "order":
                self.move_selection("down" if steps > 0 else "up")
            case "sheet":
                self._sheet_offset = max(0, self._sheet_offset + steps)
            case "log":
                self._log.scroll(3 * steps)

    def poll(self) -> bool:
        before, self._trouble = self._trouble, ""
        try:
            changed = self.session.refresh()
        except CannotOpen as error:
            changed, self._trouble = False, summaries.problem_text(error.problems[0], brief=True)
        if changed:
            self.sync()
        return changed or self._trouble != before

    def hints(self) -> list[Hint]:
        return actions.hints(self)

    def help(self) -> list[Line]:
        return actions.manual(self)

    # Output.

    def draw(self, columns: int, height: int) -> list[Line]:
        problems = [
            summaries.problem_text(problem, brief=True) for problem in self.session.broken[:1]
        ]
        banner = [line(Span(f"✗ {text}", "bad")) for text in (*problems, self._trouble) if text]
        if problems:
            banner.append(
                line(dim(_("The last good sheets stay in play until the file is mended.")))
            )
        if self.shell.top is self:
            banner += guidance.next_move(self)
        banner = padded([row for text in banner for row in wrap(text, columns - 2, 2)][:3])
        self._panes = Panes.fit(
            columns, height - 1 - len(banner), self.shell.rows, len(self.listed)
        )
        title = joined([Span(self.session.title, "title"), summaries.situation(self.scene)], DOT)
        if self.scene.fight.round and columns < 100:
            title = summaries.situation(self.scene)
        saved = Span(_("NOT SAVED"), "bad bold") if self.shell.unsaved else dim(_("saved"))
        panes = self._panes.draw(self._draw_order, self._draw_sheet, self._draw_log)
        return [header(title, saved, columns), *panes, *banner]

    def _draw_order(self, columns: int, height: int) -> list[Line]:
        return self._order.draw(
            self.listed, self.scene.__getitem__, self._selected, self.marked, columns, height
        )

    def _draw_sheet(self, columns: int, height: int) -> list[Line]:
        if not self._selected:
            return box(Span(_("Sheet"), "title"), [], columns, height)
        rows = summaries.sheet_lines(self.selected, columns - 4)
        self._sheet_offset = max(0, min(self._sheet_offset, len(rows) - height + 2))
        hidden = more(self._sheet_offset, len(rows) - self._sheet_offset - height + 2)
        foot = joined([hidden, Span(self.shell.keymap.keys["show"], "key")]) if hidden else ()
        return box(
            summaries.sheet_title(self.selected),
            padded(rows[self._sheet_offset :]),
            columns,
            height,
            foot=foot,
        )

    def _draw_log(self, columns: int, height: int) -> list[Line]:
        step, scene = self.session.step, self.scene
        unfinished = (
            sentences(step.events, lambda key: scene[key].name if key else "") if step else []
        )
        wording = (id(self.session.source), language.current())
        return self._log.draw(
            self.session.journal, wording, columns, height, unfinished, guidance.welcome(self)
        )

    def _tell(self, record: Record[Any]) -> list[Sentence]:
        """The GM's notes on an encounter come up when it starts."""
        told = chronicle.for_gm(record, self.session.campaign)
        names = (fold(event.name) for event in record.events if isinstance(event, Started))
        if (encounter := self.session.campaign.encounters.get(next(names, ""))) and encounter.notes:
            told[-1:-1] = [Sentence(text, indent=0) for text in paragraphs(encounter.notes, "note")]
        return told
