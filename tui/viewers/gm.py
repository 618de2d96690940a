"""The GM: the viewer who knows everything and may decide everything."""

from collections.abc import Iterator
from functools import partial

from campaigns.follower import Follower
from campaigns.saves.records import BaseRecord, Record, SeatMessage
from campaigns.session import Session
from engine.messages import N_
from engine.model.events import Rolled, of_kind
from engine.names import fold
from engine.play import approval, seats
from engine.play.arguments import bind
from engine.play.character import Character
from engine.play.groups import true_groups
from engine.play.scene import Scene
from engine.play.steps import Action, Step, state_in_sight
from tui.viewers.gm_verbs import HANDLERS
from tui.viewers.viewer import Result, Sight, Viewer, keys_of
from tui.wording import log
from tui.wording.language import _


class ReadOnlyGm(Viewer):
    """The GM with a session that cannot be played, as when the past is shown."""

    is_gm = True
    step_prompt = N_(
        "Enter goes on. Or type key=value, dice=FACES, total=N, back, finish or cancel."
    )

    def __init__(self, session: Follower) -> None:
        super().__init__(session)
        self._checked = -1  # the version of the journal at which totals were last compared
        self._totals: dict[object, int] = {}  # as last announced

    def name(self, who: Character) -> str:
        return who.name

    def refresh(self) -> bool:
        changed = super().refresh() | self.session.has_moved_elsewhere()
        if changed or self._checked != self.session.journal.version:
            self._checked = self.session.journal.version
            self.news += self._changed_totals()
        return changed or bool(self.news)

    def _changed_totals(self) -> Iterator[str]:
        """Rolls of waiting actions that a move elsewhere has just changed (T17)."""
        for fight, waiting in self.session.shared.everywhere().items():
            for roll in of_kind(Rolled, waiting.step.events):
                known = (fight, waiting.action.line, roll.who, roll.purpose, roll.dice)
                if (was := self._totals.get(known, roll.was)) not in (None, roll.total):
                    self._totals[known] = roll.total
                    who = Scene(self.session.campaign, waiting.step.state)[roll.who].name
                    text = N_("{who}'s roll, already shown, changes from {was} to {total}.")
                    yield _(text, who=who, was=was, total=roll.total)

    def news_of(self, record: BaseRecord) -> Iterator[str]:
        if isinstance(record, SeatMessage) and record.is_off_stage:
            yield log.headline(record, self.session.campaign)

    def look(self, before: Sight | None) -> Sight:
        campaign, step, state = self.session.campaign, self.session.step, self.session.state
        shown = state_in_sight(state, step)
        kept = before if before and before.scene.campaign is campaign else None
        scene = kept.scene if kept and kept.scene.began_as == shown else Scene(campaign, shown)
        write_up = kept.log if kept else partial(log.with_notes, self.session)
        # Between fights the pane lists the whole cast, under any who are already gathered.
        cast = () if scene.fight.round else [w for w in scene.everyone() if not w.is_elsewhere]
        others = (who.key for who in sorted(cast, key=lambda who: not who.state.bystander))
        coming = scene.reinforcements()
        listed = tuple(dict.fromkeys([*scene.order, *(who.key for who in coming), *others]))
        rows = true_groups(map(scene.__getitem__, listed))
        unfinished = log.so_far(step, campaign) if step else []
        return Sight(scene, keys_of(rows), state.fight.active, write_up, unfinished)

    def to_select(self, sight: Sight, selected: str, turn_passed: bool) -> str:
        selected = (turn_passed and sight.active) or selected
        # An action may be about someone outside the order.
        in_view = sight.scene.get(selected) if self.session.step else selected in sight.listed
        return selected if in_view else sight.active or next(iter(sight.listed), "")

    @property
    def must_decide(self) -> bool:
        return self.session.step is not None

    @property
    def may_begin(self) -> bool:
        return True


class Gm(ReadOnlyGm):
    session: Session

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.keep_up()

    def refresh(self) -> bool:
        session, lost = self.session, self.session.lost
        changed = super().refresh()
        session.keep_up()
        return changed or session.lost != lost

    def run(self, text: str, stepping: bool) -> Result:
        session = self.session
        command = session.campaign.parse(text)
        if handler := HANDLERS.get(command.verb.name):
            return handler(session, command, *bind(session.scene(), command))
        if command.verb.before_a_defence and session.step:
            return self.play_before_a_defence(text)
        if not stepping or command.verb.is_allowed_mid_action:
            return session.run(text)
        play = session.finish_with_defaults if command.verb.takes_defaults else session.advance
        return play(Action(text))

    def play(self, action: Action, to_the_end: bool, tried: Step | None = None) -> Step | Record:
        session = self.session
        if to_the_end:
            return session.finish_with_defaults(action)
        if session.action and session.action.held and not action.held:  # approved: it runs on
            action = seats.advance_with_defaults(session.campaign, session.state, action, ())
        return session.advance(action, tried=tried)

    def play_before_a_defence(self, line: str) -> Step | Record:
        return self.session.play_before_a_defence(line)

    def drop(self, word: str = "") -> None:
        """`word` is told to the seat whose action was waiting for approval."""
        session, step = self.session, self.session.step
        session.drop()
        if word and step and (seat := approval.seat_of(session.scene(), step)):
            session.run(f"tell {fold(seat)} {word}")
