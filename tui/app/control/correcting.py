"""Undoing or correcting a past move, after showing what that changes."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import filterfalse, takewhile

from msgspec.structs import replace

from campaigns import amending
from campaigns.amending import Correction
from campaigns.past import Past
from campaigns.replay import Plan
from campaigns.saves.records import Edit, Record
from campaigns.session import Session, is_only_words
from campaigns.shared_action import Waiting
from campaigns.undoing import plan_undo
from engine.messages import Refusal
from engine.model.events import Acted, Posted, of_kind
from engine.model.recording import Recording
from engine.play import seats, stepper
from engine.play.arguments import targets_of
from engine.play.steps import Action, Done, Step
from tui.app.control.controller import FightController
from tui.app.control.questions import Item, ListQuestion
from tui.viewers.gm import ReadOnlyGm
from tui.wording import log
from tui.wording.language import _, ngettext
from tui.wording.reports import plans
from tui.wording.sentences import flat
from tui.wording.text import Span, dim, line, styled
from tui.wording.translating import command_text

_LISTED = 12  # rows of changes that fit on any screen
_NAMED = 6  # moves, before an undo


def undo(
    controller: FightController,
    back_to: Record | None = None,
    first: Callable[[], object] = lambda: None,
) -> None:
    """Take back the last move, or all from one on. It asks unless that is all that happens."""
    session, planner = controller.gm_session, partial(plan_undo, back_to=back_to, strikes=True)
    plan, campaign = session.plan(planner), session.campaign

    def take_back() -> None:
        first()
        with controller.saving():
            session.apply(planner, shown=plan)
        actor = next((e.who for e in of_kind(Acted, plan.moves[-1].events)), "")
        if actor in controller.listed and not controller.scene.fight.round:
            controller.select(actor)  # so that the same keys play it again
        controller.ui.show_notice(plans.undone(plan, campaign))

    warnings = [styled(text, "warn") for text in _surprises(session, plan)]
    if not (back_to or warnings or plan.altered):
        take_back()
        return
    moves = [line(dim("– "), log.headline(move, campaign)) for move in plan.moves]
    rows = [*plans.at_most(_NAMED, moves), *warnings]
    if plan.altered:
        rows += [(), *plans.at_most(_LISTED - len(rows), plans.consequences(plan, campaign))]
    question = ngettext("Take back this command?", "Take back these {n} commands?", len(moves))
    controller.ui.confirm([*rows, Span(question, "title")], take_back)


def _surprises(session: Session, plan: Plan) -> Iterator[str]:
    if any(move.is_off_stage for move in plan.moves):
        yield _("A player played this at their seat, outside any fight.")
    if any(move.has(Posted) for move in plan.moves):
        yield _("A post that is undone is told again by the next. To correct one, strike the move.")
    later = takewhile(lambda each: each.revision > plan.moves[0].revision, session.history())
    if any(isinstance(each, Edit) and log.for_gm(each, session.campaign) for each in later):
        yield _("You have edited the campaign since. Undo does not take an edit back.")
    played = (each for each in session.history() if not isinstance(each, Edit))
    last = next((each for each in played if not each.is_a_message), None)
    if last and not last.is_of(session.fight_key):
        yield _("The log's last entry was played in another fight, and stays.")


def offer_lost_moves(controller: FightController) -> None:
    session = controller.gm_session

    def answered(puts_back: str) -> None:
        with controller.saving():
            if puts_back:
                controller.ui.show_notice(plans.were_put_back(*session.put_back()), "good")
            else:
                session.leave_aside()
                controller.ui.show_notice(plans.how_to_put_back(session.file))

    played = session.played_since(session.lost) if session.lost else []
    items = [
        Item("yes", _("Put them back"), plans.making_way([*filterfalse(is_only_words, played)])),
        Item("", _("Play on without them")),
    ]
    controller.ui.ask(ListQuestion(_("The lost moves:"), items, answered))


def offer_correction(
    controller: FightController, correction: Correction, first: Callable[[], object] = lambda: None
) -> None:
    """Show what a correction would change, and ask. `first` is called if the answer is yes."""
    session = controller.gm_session
    planner = partial(amending.plan, correction=correction, strikes=True)
    plan, campaign = session.plan(planner), session.campaign

    def correct() -> None:
        first()
        with controller.saving():
            session.apply(planner, shown=plan)
        done = _("The past is corrected. Back in the fight, u takes that back.")
        controller.ui.show_notice(done, "good")

    (record,) = plan.moves
    old = command_text(record.line, campaign.verbs)
    if record.has(Acted):
        old = log.headline(record, campaign)
    if not correction.action:
        question = _("Strike out “{old}”?", old=old)
    elif correction.inserts:
        question = _("Put this in before “{old}”?", old=old)
    else:
        question = _("Replace “{old}” with this?", old=old)
    changes = plans.consequences(plan, campaign)
    told = log.for_gm(plan.instead[0], campaign)[:-1]  # less the mark of its correction
    instead = [flat(each) for each in told if not each.folded][: max(2, _LISTED - len(changes) + 2)]
    rows = [*instead, ()] if instead else []
    rows += changes or [line(dim(_("Nothing changes for anyone.")))]
    controller.ui.confirm([Span(question, "title"), *rows], correct)


class PastController(FightController):
    """The fight before a past move. Whatever is played here is offered as its correction."""

    session: Past

    def __init__(self, present: FightController, back: int, inserts: bool) -> None:
        self.present, self.back, self.inserts = present, back, inserts
        past = Past(present.session, back)
        self.verb = past.campaign.verbs.of_line(past.record.line)
        self._old = Action(past.record.line)
        if not inserts and self.verb and self.verb.options.find("dice"):
            with suppress(Refusal):  # the sheets may no longer allow it as it was
                recording = past.record.recording or Recording()
                self._old = stepper.reopened(past.campaign, past.state, past.record.line, recording)
        super().__init__(present.ui, ReadOnlyGm(past))

    @property
    def awaited(self) -> str:
        return ""

    @property
    def has_steps(self) -> bool:
        past = self.session
        return isinstance(stepper.preview(past.campaign, past.state, self._old), Step)

    def reopen(self) -> None:
        self.advance(self._old)

    def _with_old_dice(self, action: Action) -> Action:
        earlier = self._old.earlier
        if not earlier or self.session.campaign.verbs.of_line(action.line) is not self.verb:
            return action
        old, new = self._targets(self._old), self._targets(action)
        for pair in zip(sorted(old - new), sorted(new - old), strict=False):
            earlier = earlier.aimed_at(*pair)
        return replace(action, earlier=earlier)

    def _targets(self, action: Action) -> set[str]:
        command = self.session.campaign.parse(action.line)
        return set(targets_of(self.session.scene(), command))

    def advance(self, action: Action, tried: Step | None = None) -> None:
        past, action = self.session, self._with_old_dice(action)
        result = stepper.advance(past.campaign, past.state, action)
        new = action.answers[len(past.action.answers if past.action else ()) :]
        if isinstance(result, Step):
            past.open = Waiting(action, result)
            self.sync()
        # A die or a total is seldom followed by another change, and No comes back here.
        if isinstance(result, Done) or any(each.faces or each.total is not None for each in new):
            self._offer(action)

    def finish_with_defaults(self, action: Action) -> None:
        self._offer(action.answered())

    def _offer(self, action: Action) -> None:
        if waiting := self._next_players_roll(action):
            self.session.open = waiting
            self.sync()
            return
        correction = Correction(self.back, action, self.inserts, self.session.record)
        offer_correction(self.present, correction, self.cancel)

    def _next_players_roll(self, action: Action) -> Waiting | None:
        """One that was not made at the time, as the damage of an attack that now hits."""
        campaign, state = self.session.campaign, self.session.state
        while campaign.rules.players_roll:
            if not isinstance(step := stepper.advance(campaign, state, action), Step):
                break
            if seats.is_a_players_roll(campaign, step) and not step.rolled_then:
                return Waiting(action, step)
            action = action.answered()
        return None

    def cancel(self, word: str = "") -> None:
        self.ui.visit("present")
