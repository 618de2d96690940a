"""The fight as one terminal plays it: who is selected, and how a move reaches the viewer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from campaigns import last_fight
from campaigns.errors import CannotOpen
from campaigns.past import Past
from campaigns.saves.records import Move, Record
from campaigns.saves.seen import Lost
from campaigns.session import Session
from campaigns.store import require_as_shown
from campaigns.unsaved import Unsaved
from engine.commands import quoted
from engine.messages import Message, Refusal
from engine.model.events import Acted, Became, Failed, Joined, Scored, of_kind
from engine.model.recording import Value
from engine.model.state import State
from engine.names import fold
from engine.play import seats, stepper
from engine.play.campaign import Campaign
from engine.play.character import Character
from engine.play.scene import Scene
from engine.play.steps import Action, Answer, Done, Step
from tui.app.control.questions import Item, ListQuestion
from tui.app.control.ui import Ui
from tui.games import summaries
from tui.games.registry import view_of
from tui.games.view import GameView
from tui.viewers.viewer import Viewer
from tui.wording.language import _
from tui.wording.text import Span
from tui.wording.translating import translate

_PAGE = 10


class FightController:
    def __init__(self, ui: Ui, viewer: Viewer) -> None:
        self.ui, self.viewer, self.session = ui, viewer, viewer.session
        self.sight = viewer.look(None)
        self.selected_key = viewer.to_select(self.sight, "", turn_passed=True)
        self.marked = frozenset[str]()
        self.is_unfolded = False  # the selection is one member of a group, not its whole row
        self.unsaved = Unsaved(self.session.file, viewer.seat)
        self.typed_commands: list[str] = []
        self.last_choices: dict[tuple[str, str], dict[str, Value]] = {}  # by actor and verb
        self.ticked: dict[str, int] = {}  # for a fight, while the GM makes up someone more
        self.last_reason = ""  # for a correction, which each reader's post tells in turn
        self.doubted = 0  # the move after which `n` has been held back once
        self.read_error = ""  # why the save cannot be read just now
        self._moment = self.session.action if viewer.is_gm else viewer.position
        self._opened = ""  # the line of the action last begun here
        self._attacker = ""  # whose blow put the selection where it is
        self._before_action: tuple[str, str, bool] | None = None  # the selection as it was

    @property
    def scene(self) -> Scene:
        return self.sight.scene

    @property
    def listed(self) -> tuple[str, ...]:
        return self.sight.listed

    @property
    def cast(self) -> list[Character]:
        """Those who are listed."""
        return [self.scene[key] for key in self.listed]

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def view(self) -> GameView:
        return view_of(self.campaign)

    @property
    def gm_session(self) -> Session:
        """For what the GM alone may save, and only in the present."""
        if not (self.viewer.is_gm and isinstance(self.session, Session)):
            raise Refusal("That is for another to decide.")
        return self.session

    @property
    def lost(self) -> Lost | None:
        """Moves that the save has lost, of which the GM has yet to decide."""
        return self.session.lost if isinstance(self.session, Session) else None

    @property
    def is_in_the_past(self) -> bool:
        """Whether moves are only being tried out, for a correction."""
        return isinstance(self.session, Past)

    @property
    def last_move(self) -> Move | None:
        """The head of the journal, if it is a move of this fight."""
        journal = self.session.journal
        last = journal.get(journal.head, Move)
        return last if last and last.is_of(self.session.fight_key) else None

    @property
    def awaited(self) -> str:
        """For the GM, the seat that must answer the open step, or "" if they must."""
        action, step = self.session.action, self.session.step
        if not (action and step and self.viewer.is_gm):
            return ""
        is_opening = action.line == self._opened and not step.events
        return "" if is_opening else seats.seat_of(self.campaign, step)

    # The selection.

    @property
    def selected(self) -> Character:
        if not self.selected_key:
            raise Refusal("There is nobody yet: add a character first.")
        return self.scene[self.selected_key]

    @property
    def actor(self) -> Character:
        """Who does what a key orders: the selected one, unless they are selected for being hit."""
        return self.scene.get(self._attacker) or self.selected

    @property
    def rows(self) -> list[tuple[str, ...]]:
        """The keys on each row. A group is unfolded while only part of it is selected or marked."""
        rows: list[tuple[str, ...]] = []
        for group in self.sight.groups:
            is_picked = self.is_unfolded and self.selected_key in group
            is_split = is_picked or 0 < len(self.marked.intersection(group)) < len(group)
            rows += [(key,) for key in group] if is_split else [group]
        return rows

    @property
    def selected_row(self) -> tuple[str, ...]:
        return next((row for row in self.rows if self.selected_key in row), (self.selected_key,))

    @property
    def selected_group(self) -> tuple[str, ...]:
        return next((each for each in self.sight.groups if self.selected_key in each), ())

    @property
    def is_a_groups_turn(self) -> bool:
        return any(len(each) > 1 and self.sight.active in each for each in self.sight.groups)

    def select(self, key: str, attacker: str = "", unfolded: bool = True) -> None:
        if self.viewer.is_gm or key in self.listed:
            self.selected_key, self._attacker, self.is_unfolded = key, attacker, unfolded
            self.ui.selection_changed(self.selected_key, self.marked)

    def select_row(self, key: str) -> None:
        """Select the row on which they are shown. A group folds as the selection leaves it."""
        row = next(row for row in self.rows if key in row)
        standing = (each for each in row if self.scene[each].status == "up")
        shown = self.sight.active if self.sight.active in row else next(standing, key)
        self.select(shown, unfolded=row not in self.sight.groups)

    def mark(self, keys: Iterable[str]) -> None:
        self.marked = frozenset(keys)
        self.ui.selection_changed(self.selected_key, self.marked)

    def move_selection(self, key: str) -> None:
        """`key` is an arrow, a digit, or another of the keys that move in a list."""
        if key in ("left", "right"):
            self.select(self.selected_key, self._attacker, unfolded=key == "right")
            return
        rows = self.rows
        here = next((n for n, row in enumerate(rows) if self.selected_key in row), 0)
        places = {
            "up": (here - 1) % max(1, len(rows)),
            "down": (here + 1) % max(1, len(rows)),
            "pageup": max(0, here - _PAGE),
            "pagedown": min(len(rows) - 1, here + _PAGE),
            "home": 0,
            "end": len(rows) - 1,
        }
        if 0 <= (there := places[key] if key in places else int(key) - 1) < len(rows):
            self.select_row(rows[there][0])

    def chosen(self) -> list[Character]:
        """Those whom a key acts on: the marked, or else the selected row."""
        keys = self.marked or self.selected_row
        return [self.scene[key] for key in self.listed if key in keys] or [self.selected]

    def chosen_among(self, fits: Callable[[Character], object]) -> list[Character]:
        """The same, less any of a folded row who do not fit, such as the fallen."""
        folded = {key for row in self.rows if len(row) > 1 for key in row}
        return [w for w in self.chosen() if w.key not in folded or fits(w)] or self.chosen()

    # Following the session.

    def sync(self, saved: bool = False) -> None:
        """Take in the session as it now stands, and have it shown."""
        session, viewer, before = self.session, self.viewer, self.sight
        with viewer.hiding_secrets():
            self.sight = viewer.look(before)
        if viewer.must_decide:
            selection = (self.selected_key, self._attacker, self.is_unfolded)
            self._before_action = self._before_action or selection
        elif self._before_action:
            self.selected_key, self._attacker, self.is_unfolded = self._before_action
            self._before_action = None
        moment = session.action if viewer.is_gm else viewer.position
        if moment != self._moment:
            self._moment = moment
            self.ui.withdraw_question(only_of_a_step=viewer.may_begin)
        turn_passed = self.sight.active != before.active
        self.marked = self.marked.intersection(() if turn_passed else self.listed)
        key = viewer.to_select(self.sight, self.selected_key, turn_passed)
        if turn_passed or key != self.selected_key:
            self.selected_key, self._attacker, self.is_unfolded = key, "", False
        while session.notices:
            self.ui.show_notice(translate(session.notices.pop(0)), "warn")
        while viewer.news:
            self.ui.show_notice(viewer.news.pop(0), "warn bold")
        self.ui.play_changed(self.sight, saved)

    def poll(self) -> None:
        """Look at the files, and show whatever is new."""
        before, self.read_error = self.read_error, ""
        try:
            shown = self.viewer.position, self.session.source
            if self.viewer.refresh():
                if shown != (self.viewer.position, self.session.source):
                    self.ui.clear_notices()  # they were about how things stood before
                self.sync()
        except CannotOpen as error:
            self.read_error = summaries.problem_text(error.problems[0], brief=True)
        except Refusal:  # the same, at a player's terminal: the GM's screen says why
            return
        if self.read_error != before:
            self.ui.play_changed(self.sight)

    # Playing.

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Show the result of whatever is played inside this, even if it is refused half way."""
        session, saved = self.session, False
        before = (session.journal.revision, session.step)
        try:
            yield
            saved = (session.journal.revision, session.step) != before
        finally:
            self.sync(saved)

    def preview(self, text: str) -> Step | Done | None:
        """What a command would come to, or None if it would be refused."""
        return stepper.preview(self.campaign, self.session.state, Action(text))

    def begin(self, line: str) -> None:
        self.advance(Action(line))

    def advance(self, action: Action, tried: Step | None = None) -> None:
        """Play up to the next step, for the strip to ask. `tried` is that step, if it is known."""
        current = self.session.action if self.viewer.is_held_up else None
        if not current:
            self._open(action, tried)
        elif self.comes_before_a_defence(action.line):
            self._play_before_a_defence(action)
        else:
            self._go_on(current, action, tried)

    def comes_before_a_defence(self, line: str) -> bool:
        step, verb = self.session.step, self.campaign.verbs.of_line(line)
        return bool(step and step.defender and verb and verb.before_a_defence)

    def _play_before_a_defence(self, action: Action) -> None:
        play = partial(self.play, action, partial(self.viewer.play_before_a_defence, action.line))
        done = self.preview(action.line)
        self.if_agreed(done.warnings if done else (), play)

    def _go_on(self, current: Action, action: Action, tried: Step | None) -> None:
        if (current.answers or self.awaited) and current.line != action.line:
            # As when a seat began an action while the GM was typing.
            raise Refusal("An action is under way: Space finishes it, and u drops it.")
        if not self.awaited:
            self._opened = action.line
        self._advance(action, tried)

    def _open(self, action: Action, tried: Step | None) -> None:
        self._opened = action.line
        with self.viewer.hiding_secrets():
            first = tried or stepper.advance(self.campaign, self.session.state, action)
        if isinstance(first, Done):
            self.check_first(action, first, partial(self._advance, tried=None))
        elif tried or not self._asks_initiatives(action, first, self.session.state, self.advance):
            self._advance(action, first)

    def begin_in(self, fight: str, action: Action) -> None:
        """Begin in a new fight of this name. The GM is turned to it only once they go ahead."""

        def begin(answered: Action) -> None:
            self.go_to(fight)
            self.advance(answered)

        state = self.session.state.turned_to(fold(fight), fight)
        first = stepper.advance(self.campaign, state, action)
        if isinstance(first, Done) or not self._asks_initiatives(action, first, state, begin):
            begin(action)

    def _asks_initiatives(
        self, action: Action, first: Step, state: State, then: Callable[[Action], object]
    ) -> bool:
        """Ask for several initiatives at once, unless seats give their own."""
        campaign, shown = self.campaign, self.session.state.in_this_fight
        seats_roll = campaign.seats and campaign.rules.trust_dice
        if seats_roll or not (first.roll and first.roll.purpose == "initiative"):
            return False
        rolls = stepper.initiative_rolls(campaign, state, action)
        if len(rolls) < 2:
            return False

        def given(totals: list[int | None]) -> None:
            require_as_shown(shown, self.session.state.in_this_fight)
            then(Action(action.line, tuple(Answer(total=total) for total in totals)))

        self.ui.ask_initiatives(rolls, given)
        return True

    def _advance(self, action: Action, tried: Step | None) -> None:
        self.play(action, partial(self.viewer.play, action, False, tried))

    def finish_with_defaults(self, action: Action) -> None:
        if stop := self._up_to_a_holder_of_fursa(action):
            self.advance(stop)
        else:
            self.play(action.answered(), partial(self.viewer.play, action, True))

    def _up_to_a_holder_of_fursa(self, action: Action) -> Action | None:
        """After a player's called total, the GM decides what a foe does with their Fursa (T15)."""
        campaign, state = self.campaign, self.session.state
        is_called = any(each.total is not None for each in action.answers)
        if not (is_called and self.viewer.is_gm and campaign.rules.players_roll):
            return None

        def may_spend(step: Step) -> bool:
            holders = (self.scene[each.who] for each in step.choices if each.key == "def.fursa")
            return any(not (w.sheet.player or self.view.is_a_minion(w)) for w in holders)

        begun = action.answered() if action == self.session.action else action
        stop = seats.advance_with_defaults(campaign, state, begun, [seats.GM], may_spend)
        step = stepper.advance(campaign, state, stop)
        return stop if isinstance(step, Step) and may_spend(step) else None

    def go_to(self, fight: str) -> None:
        """Turn the GM to the fight of this name."""
        self.session.open_fight(fight)
        last_fight.remember(self.session)
        self._before_action, self.selected_key = None, ""
        self.sync()

    def cancel(self, word: str = "") -> None:
        with self.saving():
            self.viewer.drop(word)

    def check_first(self, action: Action, done: Done, then: Callable[[Action], object]) -> None:
        """Ask who plays a Servant whom a move takes from a seat (T22), or else of its warnings."""
        handed = [e.who for e in of_kind(Became, done.events) if e.state == "handed_over"]
        if not handed or "seat" in self.campaign.parse(action.line).options:
            self.if_agreed(done.warnings, partial(then, action))
            return
        was, now = self.scene[handed[0]], Scene(self.campaign, done.state)[handed[0]]
        notes = {was.sheet.seat: _("who plays them now, and someone on the other side")}
        seats = dict.fromkeys([now.sheet.seat, was.sheet.seat, *self.campaign.seats.values(), ""])
        items = [Item(quoted(s or "none"), s or _("the GM"), notes.get(s, "")) for s in seats]
        question = _("{name} changes sides. Played by:", name=now.name)
        self.ui.ask(
            ListQuestion(question, items, lambda s: then(Action(f"{action.line} seat={s}")))
        )

    def if_agreed(self, warnings: Sequence[Message], then: Callable[[], object]) -> None:
        """Ask before a grave move that has no step, and so no strip to show its warnings."""
        if rows := [Span(f"⚠ {translate(warning)}", "warn") for warning in warnings]:
            self.ui.confirm([*rows, _("Go ahead?")], then)
        else:
            then()

    def play(self, action: Action, how: Callable[[], Step | Record]) -> None:
        with self.saving():
            result = how()
        if isinstance(result, Record) and self.viewer.is_gm:
            self._prepare_next_key(action, result)

    def _prepare_next_key(self, action: Action, record: Record) -> None:
        """Remember the choices made, and select whoever the GM is likely to deal with next."""
        acted = of_kind(Acted, record.events)
        verb = self.campaign.parse(action.line).verb
        if acted and action.answers and not verb.takes_defaults:
            self.last_choices[acted[0].who, verb.name] = action.answers[0].options
        if acted and verb.has_target:
            faced = acted[-1].who if acted[-1].action == "protect" else acted[0].targets[-1]
            self.mark(())  # they were its targets
            # In a chase, the same keys go on playing the same people.
            is_the_same_pair = {self.selected_key, self._attacker} == {faced, acted[0].who}
            if faced in self.listed and not (is_the_same_pair and record.has(Scored)):
                self.select(faced, attacker=acted[0].who)
        elif record.events and isinstance(verdict := record.events[-1], Failed):
            self.mark(verdict.targets)
        elif verb.name == "add" and (action.answers or not record.has(Joined)):
            self.select(record.events[-1].people()[0], unfolded=False)
