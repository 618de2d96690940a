"""What line mode and the app ask of whoever is at the terminal."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from typing import NamedTuple

from campaigns.follower import Follower
from campaigns.saves.records import BaseRecord, Record
from campaigns.session import Session
from engine.dice.odds import Odds
from engine.messages import N_, Refusal
from engine.model.recording import Value
from engine.play import seats, stepper
from engine.play.character import Character
from engine.play.scene import Scene
from engine.play.stepper import Option
from engine.play.steps import Action, Choice, Step
from tui.games.registry import use_words_of
from tui.wording.sentences import Sentence
from tui.wording.text import Line


class Reply(NamedTuple):
    """The answer to a command that is no move."""

    lines: list[Line]
    odds: tuple[Odds, ...] = ()
    brief: bool = False  # one line is enough to show it


Result = Reply | Step | Record


class Sight(NamedTuple):
    """The fight as one viewer sees it, with what the open action has done so far."""

    scene: Scene
    groups: tuple[tuple[str, ...], ...]  # the keys in the initiative pane, by row when folded
    active: str
    log: Callable[[Record], Sequence[Sentence]]
    unfinished: Sequence[Sentence]  # the log of the open action

    @property
    def listed(self) -> tuple[str, ...]:
        return tuple(chain.from_iterable(self.groups))


def keys_of(groups: Iterable[Sequence[Character]]) -> tuple[tuple[str, ...], ...]:
    return tuple([tuple([who.key for who in group]) for group in groups])


class Viewer(ABC):
    """Someone who looks at a campaign. They may play nothing unless a subclass lets them."""

    is_gm = False
    seat = ""  # its key
    step_prompt = N_("Enter goes on. Or type key=value.")

    def __init__(self, session: Follower) -> None:
        self.session = session
        use_words_of(session.campaign.ruleset)
        self.news: list[str] = []  # of what others have done, until it is shown
        self._read_to = session.journal.revision
        self._told: set[tuple[int, str]] = set()  # moves that are put back are no news

    def refresh(self) -> bool:
        """Read the files. True if there is something new to show."""
        with self.hiding_secrets():
            changed, journal = self.session.refresh(), self.session.journal
            new = map(journal.record, range(self._read_to + 1, journal.revision + 1))
            self._read_to = journal.revision
            news = [(r.revision, text) for r in new if r for text in self.news_of(r)]
            self.news += [each[1] for each in news if each not in self._told]
            self._told.update(news)
            return changed

    def news_of(self, record: BaseRecord) -> Iterable[str]:
        """What they must be told of a new record, beyond what their log shows."""
        return ()

    def history(self) -> Iterator[Record]:
        """The records of their log, newest first."""
        return self.session.history()

    @property
    def is_held_up(self) -> bool:
        """Whether an open action keeps them from beginning another."""
        return self.session.action is not None

    @property
    def position(self) -> object:
        """A value that changes when play moves on where they are, and not for anything else."""
        return self.session.position

    def hiding_secrets(self) -> AbstractContextManager[None]:
        """Inside this, errors are reworded to hold only what the viewer may know."""
        return nullcontext()

    # What they see.

    @abstractmethod
    def name(self, who: Character) -> str: ...

    @abstractmethod
    def look(self, before: Sight | None) -> Sight:
        """Whatever has not changed since `before` may be reused."""

    @abstractmethod
    def to_select(self, sight: Sight, selected: str, turn_passed: bool) -> str:
        """The key of whoever should be selected after a change."""

    # The open step.

    @property
    def must_decide(self) -> bool:
        return False

    @property
    def takes_dice(self) -> bool:
        """Whether they may type in real dice and totals."""
        return self.is_gm or self.session.campaign.rules.trust_dice

    def shown(self, action: Action, step: Step) -> Step:
        """A step of theirs, with only what they may know and set."""
        return step

    def choices(self, action: Action, step: Step) -> list[Choice]:
        return stepper.open_choices(self.session.campaign, self.session.state, action, step)

    def options(self, action: Action, step: Step, choice: Choice) -> list[Option]:
        session = self.session
        legal = stepper.legal_options(session.campaign, session.state, action, step, choice)
        return [each._replace(step=self.shown(each.action, each.step)) for each in legal]

    def option(self, action: Action, step: Step, key: str, value: Value) -> Option:
        session = self.session
        with self.hiding_secrets():
            tried = stepper.try_option(session.campaign, session.state, action, step, key, value)
        return tried._replace(step=self.shown(tried.action, tried.step))

    # Playing.

    @property
    def may_begin(self) -> bool:
        """Whether they could begin an action now."""
        return False

    def run(self, text: str, stepping: bool) -> Result:
        """Answer or play a typed command."""
        raise _not_theirs()

    def play(self, action: Action, to_the_end: bool, tried: Step | None = None) -> Step | Record:
        """Save an action as far as it is answered or, `to_the_end`, with their defaults after that.

        `tried` is the step to which the caller has just played it.
        """
        raise _not_theirs()

    def play_before_a_defence(self, line: str) -> Step | Record:
        """Play a seal or a sharing while a defence waits, which it may answer (T18)."""
        raise _not_theirs()

    def decline(self) -> None:
        """Say no to what another seat asks to spend, which then chooses again (T13)."""
        session, action = self.session, self.session.action
        if not (isinstance(session, Session) and action and action.approver and self.must_decide):
            raise _not_theirs()
        with self.hiding_secrets():
            session.advance(seats.declined(session.campaign, session.state, action), session.state)
        self.refresh()

    def drop(self, word: str = "") -> None:
        """Cancel the open action."""
        raise _not_theirs()


def _not_theirs() -> Refusal:
    return Refusal("That is for another to decide.")
