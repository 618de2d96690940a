"""The GM's desk: who is selected, and how a command is played."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from campaigns import amending
from campaigns.errors import CannotOpen
from campaigns.saves.records import Record
from campaigns.session import Session
from engine.commands import parse
from engine.messages import Message, Refusal
from engine.model.events import Acted, Failed, Joined
from engine.names import Vocabulary
from engine.play import seats, stepper
from engine.play.character import Character
from engine.play.scene import Scene
from engine.play.steps import Action, Done, Step, Value
from tui.app.control.ui import Host
from tui.games.registry import view_of
from tui.games.view import GameView
from tui.players.lens import Lens
from tui.wording import help, log, queries, summaries
from tui.wording.language import _
from tui.wording.sentences import flat
from tui.wording.text import Span, dim
from tui.wording.translating import translate

_QUIT = Vocabulary(quit="quitter, q, exit")
_PAGE = 10
_LISTED = 12  # characters whose changes are shown before a correction


class FightController:
    def __init__(self, ui: Host, session: Session) -> None:
        self.ui = ui
        self.session = session
        self.lens = Lens(session)
        session.shared.join()
        self.scene: Scene = session.scene()
        self._state = session.state  # the scene is made anew only when this changes
        self.marked: set[str] = set()
        self.history: list[str] = []  # of the command line
        self.last_choices: dict[tuple[str, str], dict[str, Value]] = {}  # by actor and verb
        self.read_error = ""  # why the save cannot be read just now
        self.moves = 0  # how many steps were played at this desk
        self._selected = self._active = session.state.fight.active
        self._opened = ""  # the line of the action last begun at this desk
        self._attacker = ""  # whose blow put the selection where it is
        self._before_action: tuple[str, str] | None = None  # those two, while an action is open
        self._list()

    @property
    def view(self) -> GameView:
        return view_of(self.session.campaign)

    @property
    def awaited(self) -> str:
        """Not for an action that the GM is opening himself."""
        action, step = self.session.action, self.session.step
        is_his = action and step and action.line == self._opened and not step.events
        return seats.seat_of(self.session.campaign, step) if step and not is_his else ""

    # Who is in view.

    def _list(self) -> None:
        """Between fights the pane lists the whole cast, under any who are already gathered."""
        cast = () if self.scene.fight.round else self.scene.everyone()
        others = (who.key for who in sorted(cast, key=lambda who: not who.state.bystander))
        self.listed = tuple(dict.fromkeys([*self.scene.order, *others]))
        self.marked.intersection_update(self.listed)
        # An action may be about someone outside the order.
        in_view = (
            self.scene.get(self._selected) if self.session.step else self._selected in self.listed
        )
        if not in_view:
            self.select(self._active or next(iter(self.listed), ""))

    @property
    def selected(self) -> Character:
        if not self._selected:
            raise Refusal("There is nobody yet: add a character first.")
        return self.scene[self._selected]

    @property
    def actor(self) -> Character:
        """Who does what a key orders: the selected one, unless he is selected for being hit."""
        return self.scene.get(self._attacker) or self.selected

    def select(self, key: str) -> None:
        self._selected, self._attacker = key, ""

    def move_selection(self, key: str) -> None:
        """`key` is an arrow, a digit, or another of the keys that move in a list."""
        count = len(self.listed)
        here = self.listed.index(self._selected) if self._selected in self.listed else 0
        places = {
            "up": (here - 1) % max(1, count),
            "down": (here + 1) % max(1, count),
            "pageup": max(0, here - _PAGE),
            "pagedown": min(count - 1, here + _PAGE),
            "home": 0,
            "end": count - 1,
        }
        if 0 <= (there := places[key] if key in places else int(key) - 1) < count:
            self.select(self.listed[there])

    def chosen(self) -> list[Character]:
        """Those whom a key acts on: the marked, or else the selected."""
        return [self.scene[key] for key in self.listed if key in self.marked] or [self.selected]

    # Following the session.

    def sync(self) -> None:
        session = self.session
        state = session.step.state if session.step else session.state
        if session.campaign is not self.scene.campaign or state != self._state:
            self.scene, self._state = Scene(session.campaign, state), state
        if session.step and not self._before_action:
            self._before_action = (self._selected, self._attacker)
        elif self._before_action and not session.step:
            (self._selected, self._attacker), self._before_action = self._before_action, None
            self.ui.withdraw_step_question()
        if (active := session.state.fight.active) != self._active:
            self._active = active
            self.marked.clear()
            self.select(active or self._selected)
        self._list()
        while session.notices:
            self.ui.show_notice(translate(session.notices.pop(0)), "warn")

    def poll(self) -> bool:
        """Look at the files. True if there is something new to show."""
        before, self.read_error = self.read_error, ""
        try:
            changed = self.session.refresh()
        except CannotOpen as error:
            changed, self.read_error = False, summaries.problem_text(error.problems[0], brief=True)
        if changed:
            self.ui.notices.clear()  # they were about how things stood before
            self.sync()
        return changed or self.read_error != before

    # Playing.

    @contextmanager
    def saving(self) -> Iterator[None]:
        session = self.session
        before = (session.journal.revision, session.step)
        try:
            yield
            if (session.journal.revision, session.step) != before:
                self.ui.unsaved = False
                self.moves += 1
        finally:
            self.sync()

    def advance(self, action: Action) -> None:
        """Play step by step. The strip takes over if there is anything to ask."""
        session = self.session
        if self._interrupts(action):
            raise Refusal("An action is under way: Space finishes it, and u drops it.")
        first = None if session.step else stepper.advance(session.campaign, session.state, action)
        if isinstance(first, Done):
            self._finish_if_agreed(action, first.warnings)
            return
        self._opened = action.line if first or not self.awaited else ""
        self._play(action, session.advance)

    def _interrupts(self, action: Action) -> bool:
        """As when a seat began an action while the GM was typing."""
        current = self.session.action
        is_begun = current and (current.answers or self.awaited)
        return bool(current and is_begun and current.line != action.line)

    def _play(self, action: Action, how: Callable[[Action], Step | Record]) -> None:
        with self.saving():
            result = how(action)
        if not isinstance(result, Step):
            self._after(action, result)

    def finish_with_defaults(self, action: Action) -> None:
        self._play(action.answered(), lambda _answered: self.session.finish_with_defaults(action))

    def finish(self, action: Action) -> None:
        """Play to the end with defaults."""
        self._play(action, self.session.finish)

    def cancel(self) -> None:
        self.session.shared.cancel()
        self.sync()

    def _finish_if_agreed(self, action: Action, warnings: Sequence[Message]) -> None:
        """For an action that does not go through the strip, which shows its own warnings."""
        if not warnings:
            self.finish(action)
            return
        rows = [Span(f"⚠ {translate(warning)}", "warn") for warning in warnings]
        self.ui.confirm([*rows, _("Go ahead?")], lambda: self.finish(action))

    def _after(self, action: Action, record: Record) -> None:
        """Whoever faced an action stays selected, since what the GM does next is to him."""
        actions = [event for event in record.events if isinstance(event, Acted)]
        verb = parse(action.line, self.session.campaign.ruleset.verbs).verb
        if actions and action.answers:
            self.last_choices[actions[0].who, verb.name] = action.answers[0].options
        if actions and verb.has_target:
            faced = actions[-1].who if actions[-1].action == "protect" else actions[0].targets[-1]
            self.marked.clear()  # they were its targets
            if faced in self.listed:
                self._selected, self._attacker = faced, actions[0].who
        elif record.events and isinstance(verdict := record.events[-1], Failed):
            self.marked = set(verdict.targets)  # what comes next is for them
        elif verb.name == "add" and (action.answers or not log.has(record, Joined)):
            self.select(record.events[-1].people()[0])

    def run_command(self, text: str) -> None:
        """Anything that can be typed on the command line."""
        session = self.session
        if _QUIT.find(text):
            self.ui.leave()
            return
        command = parse(text, session.campaign.ruleset.verbs)
        if command.verb.name == "help":
            self.ui.show_text(text, help.page(session.campaign, next(iter(command.words), None)))
            return
        if session.step and command.verb.name not in queries.ASIDES:
            raise Refusal("An action is under way: Space finishes it, and u drops it.")
        if command.verb.name == "post":
            self._post()
            return
        if correction := queries.correction(session, text):
            self.offer_correction(*correction)
            return
        with self.saving():
            reply = queries.answer(session, text)
        if reply is None:
            done = stepper.finish(session.campaign, session.state, Action(text))
            if (
                session.campaign.seats
                and isinstance(self.preview(text), Step)
                and not done.warnings
            ):
                self._play(Action(text), session.finish_with_defaults)
            else:
                self._finish_if_agreed(Action(text), done.warnings)
        elif reply.brief:
            self.ui.show_notice(reply.lines[0])
        else:
            self.ui.show_text(text, reply.lines)

    def _post(self) -> None:
        from tui.players.posts import post

        format_ = self.ui.config.preferences.copy_format
        with self.saving():
            text = post(self.session, format_)
        self.ui.copy(text, _("The post is copied as {format}.", format=format_))

    def offer_correction(self, back: int, line: str | None) -> None:
        """Show what striking or amending a past command would change, and ask."""
        session, revision = self.session, self.session.journal.revision
        amendment = amending.plan(session.journal, session.campaign, back, line)[-1]
        changes = [flat(each) for each in log.for_gm(amendment, session.campaign, skip=1)]
        if len(changes) > _LISTED:
            changes[_LISTED - 1 :] = [(dim(_("and {n} more", n=len(changes) - _LISTED + 1)),)]
        old = next(record.line for n, record in amending.numbered(session.journal) if n == back)

        def correct() -> None:
            with self.saving():
                session.amend(back, line, as_of=revision)
            self.ui.show_notice(
                _("The past is corrected. Back in the fight, u takes that back."), "good"
            )

        question = (
            _("Strike out “{old}”?", old=old)
            if line is None
            else _("Replace “{old}” with “{new}”?", old=old, new=line)
        )
        unchanged = dim(_("Everyone ends up as he is now."))
        self.ui.confirm([Span(question, "title"), *(changes or [(unchanged,)])], correct)

    def preview(self, text: str) -> Step | Done | None:
        """What a command would come to, or None if it would be refused."""
        try:
            return stepper.advance(self.session.campaign, self.session.state, Action(text))
        except Refusal:
            return None
