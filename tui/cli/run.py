"""`fursa run`: the same game and the same saves, one line at a time."""

import json
import sys
from collections.abc import Iterable

from campaigns import library
from campaigns.errors import OUT_OF_REACH, CannotOpen, Problem
from campaigns.saves import continuity
from campaigns.saves.records import Record
from campaigns.session import Session
from engine.messages import Refusal
from engine.play.steps import Step
from tui.cli import as_json, reading, steps
from tui.cli.output import complain, complain_of, show
from tui.games.registry import use_words_of
from tui.games.summaries import problem_text
from tui.players.log import PlayersLog
from tui.viewers.gm import Gm
from tui.viewers.seat import Seat
from tui.viewers.spectator import Spectator
from tui.viewers.viewer import Reply, Result, Viewer
from tui.wording import language, log
from tui.wording.language import _
from tui.wording.reports import plans
from tui.wording.sentences import Sentence, flat
from tui.wording.translating import translate


class Runner:
    def __init__(self, viewer: Viewer, session: Session, in_json: bool, stepping: bool) -> None:
        self.viewer, self.session = viewer, session
        self.in_json, self.stepping = in_json, stepping
        self._fight = self.session.fight_key
        self._broken: tuple[Problem, ...] = ()
        # How much of the open action is printed: events for the GM, sentences for a seat.
        self._events_printed = 0
        self._printed: list[Sentence] = []

    def play(self, lines: Iterable[bytes]) -> int:
        """Returns the exit status."""
        refused = False
        self._report_files()
        if not self.in_json and (self.stepping or not self.viewer.is_gm):
            self._print(self.session.step or Reply([]))
        for content in lines:
            if reason := self._play_line(content):
                refused = True
                if self.in_json:
                    self._reply(None, error=reason)
                else:
                    complain(reason)
            self._report_files()
        return int(refused)

    def _play_line(self, content: bytes) -> str:
        """Returns why it was refused, if it was."""
        try:
            text = "#" if content.lstrip().startswith(b"#") else reading.line_of(content)
            takes_blanks = self.viewer.is_held_up and (self.stepping or not self.viewer.is_gm)
            if text.startswith("#") or not (text or takes_blanks):
                return ""
            result = self._run(text)
            if self.viewer.is_gm:
                self.viewer.refresh()  # for any news of what the line has changed
            with self.viewer.hiding_secrets():
                if self.in_json:
                    self._reply(result)
                else:
                    self._print(result)
        except Refusal as refusal:
            return translate(refusal.message)
        except CannotOpen as error:
            return problem_text(error.problems[0]) if self.viewer.is_gm else translate(OUT_OF_REACH)
        return ""

    def _run(self, text: str) -> Result:
        viewer, session = self.viewer, self.session
        asked = session.action if viewer.must_decide else None
        viewer.refresh()
        if session.lost:
            raise Refusal("The save has just gone back, so this was not played: look again.")
        verb = session.campaign.verbs.of_line(text)
        if verb and verb.is_allowed_mid_action and not verb.run:  # a question can answer no step
            return viewer.run(text, self.stepping)
        session.shared.require_unchanged(asked)
        if viewer.must_decide:
            return steps.answer(viewer, text, self.stepping)
        self._events_printed = 0
        return viewer.run(text, self.stepping)

    def _reply(self, result: Result | None, **more: object) -> None:
        if news := self.viewer.news:
            more, self.viewer.news = more | {"news": news}, []
        print(json.dumps(as_json.reply(self.viewer, result, more)), flush=True)

    def _print(self, result: Result) -> None:
        campaign, skip = self.session.campaign, self._events_printed
        show(result.lines if isinstance(result, Reply) else ())
        if self._fight != self.session.fight_key and self.viewer.is_gm:  # it may have a step open
            self._fight, skip, result = self.session.fight_key, 0, self.session.step or result
        if isinstance(self.viewer, Spectator):
            self._print_for_seat(self.viewer, result)
        elif isinstance(result, Step):
            show([*map(flat, log.so_far(result, campaign, skip)), *steps.question(self.viewer)])
            self._events_printed = len(result.events)
        elif isinstance(result, Record):
            is_apart = self.session.leaves_action_waiting(result)
            show(map(flat, log.in_full(self.session, result, 0 if is_apart else skip)))

    def _print_for_seat(self, seat: Spectator, result: Result) -> None:
        """A seat is also shown what others have done in the open action."""
        players_log, so_far = PlayersLog(self.session, seat.seat), self.session.shared.so_far()
        record = result if isinstance(result, Record) else so_far and so_far.record
        told = players_log.write_up(record) if record else []
        show(flat(each) for n, each in enumerate(told) if self._printed[n : n + 1] != [each])
        self._printed = told if so_far else []
        if seat.must_decide:
            show(steps.question(seat))
        elif seat.awaits_approval and self.session.step:
            show([flat(seat.waiting_for_approval(self.session.step))])
        elif so_far:
            show(map(flat, players_log.awaited(so_far)))

    def _report_files(self) -> None:
        """Problems may quote secrets, so only the GM hears of them."""
        session = self.session
        if self.viewer.is_gm and session.broken != self._broken:
            self._broken = session.broken
            complain_of(self._broken)
            if self._broken:
                complain(_("The last good sheets stay in play until the file is mended."))
        if session.lost:
            complain(f"{plans.lost_moves(session.lost)} {plans.how_to_put_back(session.file)}")
            session.leave_aside()
        while self.viewer.news:
            complain(self.viewer.news.pop(0))
        while self.viewer.is_gm and session.notices:
            complain(translate(session.notices.pop(0)))


def run(session: Session, seat: str | None, in_json: bool, stepping: bool, seed: int | None) -> int:
    use_words_of(session.campaign.ruleset)
    if seat is None:
        complain_of(session.source.warnings)
        if not session.folder.exists():  # a renamed campaign would seem to have forgotten its play
            complain_of(library.orphan_warnings(session.file.parent))
        complain_of(continuity.conflict_copies(session.file, session.folder))
    if in_json:
        language.set_language("en")
    if seed is not None and seat is not None:
        raise Refusal("At this table, the app rolls the dice.")
    if seed is not None:
        session.reseed(seed)
    if seat is None and session.campaign.seats:
        session.shared.join()
    if seat is None and (stepping or session.campaign.seats):
        session.shared.resume()
    viewer = Gm(session) if seat is None else Seat(session, seat)
    return Runner(viewer, session, in_json, stepping).play(reading.lines(sys.stdin.buffer))
