"""Correcting a past move: playing it as it should have gone, and showing what that changes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from campaigns import amending
from campaigns.amending import Correction
from campaigns.past import Past
from campaigns.saves.records import Record
from campaigns.session import Session
from campaigns.shared_action import Waiting
from engine.commands import parse
from engine.messages import Refusal
from engine.model.events import Acted, Outcome
from engine.model.recording import Recording
from engine.play import stepper
from engine.play.arguments import targets_of
from engine.play.steps import Action, Done, Step
from tui.app.control.controller import FightController
from tui.viewers.gm import Gm
from tui.wording import log
from tui.wording.language import _
from tui.wording.sentences import flat
from tui.wording.text import Line, Span, dim, line
from tui.wording.translating import command_text

_LISTED = 12  # characters whose changes are shown before a correction


def offer_correction(
    controller: FightController, correction: Correction, first: Callable[[], object] = lambda: None
) -> None:
    """Show what a correction would change, and ask. `first` is called if the answer is yes."""
    session, revision = controller.session, controller.session.journal.revision
    campaign, planned = session.campaign, amending.plan(session, correction)
    changes = [flat(each) for each in log.for_gm(planned[-1], campaign, skip=1)]
    changes += _later_moves_changed(session, planned[1:-1])
    if len(changes) > _LISTED:
        changes[_LISTED - 1 :] = [(dim(_("and {n} more", n=len(changes) - _LISTED + 1)),)]

    def correct() -> None:
        first()
        with controller.saving():
            session.correct(correction, as_of=revision)
        done = _("The past is corrected. Back in the fight, u takes that back.")
        controller.ui.show_notice(done, "good")

    record = next(each for n, each in amending.numbered(session) if n == correction.back)
    old = command_text(record.line, campaign.ruleset.verbs)
    if log.has(record, Acted):
        old = log.headline(record, campaign)
    if not correction.action:
        question = _("Strike out “{old}”?", old=old)
    elif correction.inserts:
        question = _("Put this in before “{old}”?", old=old)
    else:
        question = _("Replace “{old}” with this?", old=old)
    told = log.for_gm(planned[0], campaign)[:-1]  # less the mark of its correction
    instead = [flat(each) for each in told if not each.folded][: _LISTED - len(changes) + 2]
    unchanged = [line(dim(_("Nothing changes for anyone.")))]
    rows = [*instead, *[()] * bool(instead), *(changes or unchanged)]
    controller.ui.confirm([Span(question, "title"), *rows], correct)


def _later_moves_changed(session: Session, replayed: Sequence[Record]) -> Iterator[Line]:
    """Those that now have another target or another outcome, which explains the other changes."""

    def gist(record: Record) -> list[Acted | Outcome]:
        return [event for event in record.events if isinstance(event, Acted | Outcome)]

    as_played = {each.first_played: each for each in islice(session.history(), len(replayed))}
    for new in replayed:
        if (old := as_played.get(new.first_played)) and gist(old) != gist(new):
            yield line(dim(_("Goes differently: ")), log.headline(new, session.campaign))


class PastController(FightController):
    """The fight before a past move. Whatever is played here is offered as its correction."""

    session: Past
    stops_for_players = False

    def __init__(self, present: FightController, back: int, inserts: bool) -> None:
        self.present, self.back, self.inserts = present, back, inserts
        past = Past(present.session, back)
        self.verb = past.campaign.ruleset.verbs.of_line(past.record.line)
        self._old = Action(past.record.line)
        if not inserts and self.verb and self.verb.options.find("dice"):
            with suppress(Refusal):  # the sheets may no longer allow it as it was
                recording = past.record.recording or Recording()
                self._old = stepper.reopened(past.campaign, past.state, past.record.line, recording)
        super().__init__(present.ui, Gm(past))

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
        if not earlier or self.session.campaign.ruleset.verbs.of_line(action.line) is not self.verb:
            return action
        old, new = self._targets(self._old), self._targets(action)
        for pair in zip(sorted(old - new), sorted(new - old), strict=False):
            earlier = earlier.aimed_at(*pair)
        return replace(action, earlier=earlier)

    def _targets(self, action: Action) -> set[str]:
        command = parse(action.line, self.session.campaign.ruleset.verbs)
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
        if self.present.session.journal.revision != self.session.journal.revision:
            raise Refusal("Play has moved on since this was shown: look again.")
        offer_correction(self.present, Correction(self.back, action, self.inserts), self.cancel)

    def cancel(self) -> None:
        self.ui.visit("present")
