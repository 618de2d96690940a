"""The fight screen: what is selected, and how a command is played and shown."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from campaigns.errors import CannotOpen
from campaigns.session import Session
from engine.messages import Message, Refusal
from engine.model.character import Character
from engine.model.scene import Scene
from engine.names import Vocabulary
from engine.play import stepper
from engine.play.steps import Action, Done, Step
from tui.app import actions, fighthelp
from tui.app.drawing import moved
from tui.app.fightscreen import FightScreen
from tui.app.layer import Hint, Page, Prompt
from tui.app.questions import Confirm
from tui.app.reader import Reader
from tui.app.shell import Shell
from tui.app.stepping import StepPrompt
from tui.wording import queries, summaries
from tui.wording.language import _
from tui.wording.spoken import say
from tui.wording.text import Line, Span

_QUIT = Vocabulary(quit="quitter, q, exit")


class Fight(Page):
    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell)
        self.session = session
        self.marked: set[str] = set()
        self.history: list[str] = []  # of the command line
        self.scene: Scene[Character] = session.scene()
        self._selected = self._active = session.state.fight.active
        self.trouble = ""  # why the save cannot be read just now
        self.screen = FightScreen(self)
        self._list()

    # Who is in view.

    def _list(self) -> None:
        """Between fights the pane lists the whole cast, under any who are already gathered."""
        others = () if self.scene.fight.round else (who.key for who in self.scene.everyone())
        self.listed = tuple(dict.fromkeys([*self.scene.order, *others]))
        self.marked.intersection_update(self.listed)
        # An action may be about someone outside the order.
        in_view = (
            self.scene.get(self._selected) if self.session.step else self._selected in self.listed
        )
        if not in_view:
            self._selected = self._active or next(iter(self.listed), "")

    @property
    def selected(self) -> Character:
        if not self._selected:
            raise Refusal("There is nobody yet: add a character first.")
        return self.scene[self._selected]

    def select(self, key: str) -> None:
        self._selected, self.screen.sheet_offset = key, 0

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

    @property
    def _strip(self) -> StepPrompt | None:
        return next((layer for layer in self.shell.stack if isinstance(layer, StepPrompt)), None)

    def sync(self) -> None:
        """Bring the screen in line with the session."""
        session = self.session
        self.scene = Scene(session.campaign, session.step.state if session.step else session.state)
        if (active := session.state.fight.active) != self._active:
            self._active = active
            self.marked.clear()
            self.select(active or self._selected)
        self._list()
        stack, strip = self.shell.stack, self._strip
        if strip and not session.step:
            for layer in stack[stack.index(strip) :]:  # with whatever it was asking
                if isinstance(layer, Prompt):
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
                self.shell.unsaved, self.screen.log.offset = False, 0
        finally:
            self.sync()

    def advance(self, action: Action) -> None:
        """Play step by step. The prompt strip takes over if there is anything to ask."""
        session = self.session
        first = None if session.step else stepper.advance(session.campaign, session.state, action)
        if isinstance(first, Done):
            self._finish_if_agreed(action, first.warnings)
            return
        with self.saving():
            if not isinstance(session.advance(action), Step):
                self._after_action()

    def finish(self, action: Action) -> None:
        """Play to the end with defaults."""
        with self.saving():
            self.session.finish(action)
            self._after_action()

    def _finish_if_agreed(self, action: Action, warnings: Sequence[Message]) -> None:
        """For an action that does not go through the strip, which shows its own warnings."""
        if not warnings:
            self.finish(action)
            return
        rows = [Span(f"⚠ {say(warning)}", "warn") for warning in warnings]
        self.shell.push(Confirm(self.shell, [*rows, _("Go ahead?")], lambda: self.finish(action)))

    def _after_action(self) -> None:
        if (strip := self._strip) and strip.returns_to:
            self.select(strip.returns_to)
            self.marked.clear()  # they were its targets

    def obey(self, text: str) -> None:
        """Anything that can be typed on the command line."""
        if _QUIT.find(text):
            self.shell.terminal.leave()
            return
        with self.saving():
            reply = queries.answer(self.session, text)
        if reply is None:
            action, session = Action(text), self.session
            done = stepper.finish(session.campaign, session.state, action)
            self._finish_if_agreed(action, done.warnings)
        elif reply.brief:
            self.shell.tell(reply.lines[0])
        else:
            self.shell.push(Reader(self.shell, text, reply.lines))

    def preview(self, text: str) -> Step | Done | None:
        """What a command would come to, or None if it would be refused."""
        try:
            return stepper.advance(self.session.campaign, self.session.state, Action(text))
        except Refusal:
            return None

    def could(self, text: str) -> bool:
        return self.preview(text) is not None

    # Input.

    def press(self, key: str) -> None:
        if self.scroll_log(key) or self.move_selection(key):
            return
        if key == "escape":
            self.marked.clear()
            self.screen.log.offset = 0
        elif name := self.shell.keymap.actions.get(key):
            actions.perform(self, name)

    def scroll_log(self, key: str) -> bool:
        if pages := {"pageup": -1, "pagedown": 1}.get(key):
            self.screen.log.scroll(pages * max(1, self.screen.log.page - 1))
        return bool(pages)

    def paste(self, text: str) -> None:
        actions.open_command_line(self, text)

    def click(self, x: int, y: int) -> None:
        if key := self.screen.combatant_at(x, y):
            if isinstance(self.shell.top, StepPrompt):
                self.shell.top.aim_at(key)
            self.select(key)

    def wheel(self, x: int, y: int, steps: int) -> None:
        match self.screen.pane_at(x, y):
            case "order":
                self.move_selection("down" if steps > 0 else "up")
            case "sheet":
                self.screen.sheet_offset = max(0, self.screen.sheet_offset + steps)
            case "log":
                self.screen.log.scroll(3 * steps)

    def poll(self) -> bool:
        before, self.trouble = self.trouble, ""
        try:
            changed = self.session.refresh()
        except CannotOpen as error:
            changed, self.trouble = False, summaries.problem_text(error.problems[0], brief=True)
        if changed:
            self.shell.notices = []  # they were about how things stood before
            self.sync()
        return changed or self.trouble != before

    def hints(self) -> list[Hint]:
        return fighthelp.footer(self)

    def help(self) -> list[Line]:
        return fighthelp.page(self)

    def draw(self, columns: int, height: int) -> list[Line]:
        return self.screen.draw(columns, height)
