"""`fursa run`: the same game and the same saves, one line at a time."""

import json
import sys
from collections.abc import Iterable

from campaigns import library
from campaigns.errors import CannotOpen, Problem
from campaigns.saves import chain
from campaigns.saves.records import Record
from campaigns.session import Session
from engine.messages import Message, Refusal
from engine.play import seats
from engine.play.steps import Action, Step
from tui.cli import as_json, steps
from tui.cli.output import complain, complain_of, show
from tui.players.lens import Lens
from tui.wording import language, log, queries
from tui.wording.queries import Reply
from tui.wording.sentences import flat
from tui.wording.summaries import problem_text
from tui.wording.text import plain
from tui.wording.translating import translate


class Runner:
    def __init__(self, session: Session, in_json: bool, stepping: bool) -> None:
        self.session = session
        self.in_json = in_json
        self.stepping = stepping
        self.refused = False
        self._broken: tuple[Problem, ...] = ()
        self._told = 0  # how many events of the open action are already printed

    def play(self, lines: Iterable[str]) -> int:
        if self.session.campaign.seats:
            self.session.shared.join()
        if self.stepping or self.session.campaign.seats:
            self.session.shared.resume()
        self._report_files()
        if self.stepping and self.session.step and not self.in_json:
            self._print(self.session.step)
        for text in map(str.strip, lines):
            if text.startswith("#") or not (text or self.session.action):
                continue
            try:
                result = self._run_command(text)
            except Refusal as refusal:
                self._refuse(translate(refusal.message))
            except CannotOpen as error:
                self._refuse(problem_text(error.problems[0]))
            else:
                self._accept(result)
            self._report_files()
        return int(self.refused)

    def _run_command(self, text: str) -> Reply | Step | Record:
        session, action = self.session, self.session.action
        session.refresh()
        if action := action or session.action:
            session.shared.require_unchanged(action)
            return steps.answer(session, text)
        self._told = 0
        if correction := queries.correction(session, text):
            return session.amend(*correction)
        if reply := queries.answer(session, text):
            return reply
        return session.advance(Action(text)) if self.stepping else session.run(text)

    def _accept(self, result: Reply | Step | Record) -> None:
        if not self.in_json:
            self._print(result)
        elif isinstance(result, Record):
            names = {key: role.name for key, role in result.cast.items()}
            self._reply(True, events=as_json.events(result.events, names))
        elif isinstance(result, Step):
            self._reply(True)
        elif result.odds:
            self._reply(True, odds=as_json.odds(result.odds, self.session.scene()))
        else:
            self._reply(True, text=[plain(row) for row in result.lines])

    def _print(self, result: Reply | Step | Record) -> None:
        if isinstance(result, Reply):
            show(result.lines)
            return
        if isinstance(result, Record) and self.session.keeps_action_open(result):
            show(map(flat, log.for_gm(result, self.session.campaign)))
            return
        if isinstance(result, Step):
            show(map(flat, log.so_far(result, self.session.campaign, skip=self._told)))
            show(steps.question(Lens(self.session)))
        else:
            show(map(flat, log.for_gm(result, self.session.campaign, skip=self._told)))
        self._told = len(result.events)

    def _refuse(self, reason: str) -> None:
        self.refused = True
        if self.in_json:
            self._reply(False, error=reason)
        else:
            complain(reason)

    def _reply(self, ok: bool, **more: object) -> None:
        session = self.session
        reply = {"ok": ok, "events": [], **more, "state": as_json.state(session.scene())}
        if session.action and session.step:
            reply["step"] = as_json.step(Lens(session), session.action, session.step)
        if session.campaign.seats:
            step = session.step
            is_a_seat_s = step and seats.seat_of(session.campaign, step)
            reply["waiting"] = session.scene()[step.decider].name if step and is_a_seat_s else None
        print(json.dumps(reply), flush=True)

    def _report_files(self) -> None:
        if self.session.broken != self._broken:
            self._broken = self.session.broken
            complain_of(self._broken)
            if self._broken:
                complain(
                    translate(
                        Message("The last good sheets stay in play until the file is mended.")
                    )
                )
        while self.session.notices:
            complain(translate(self.session.notices.pop(0)))


def run(session: Session, in_json: bool, stepping: bool, seed: int | None) -> int:
    complain_of(session.source.warnings)
    if not session.folder.exists():  # a renamed campaign would seem to have forgotten its play
        complain_of(library.orphan_warnings(session.file.parent))
    complain_of(chain.conflict_copies(session.file, session.folder))
    if in_json:
        language.set_language("en")
    if seed is not None:
        session.reseed(seed)
    return Runner(session, in_json, stepping).play(sys.stdin)


def run_as(session: Session, name: str, in_json: bool, stepping: bool, seed: int | None) -> int:
    from tui.cli.seated import SeatRunner
    from tui.players.seat import Seat

    if in_json:
        language.set_language("en")
    if seed is not None:
        raise Refusal("At this table, Fursa rolls the dice.")
    return SeatRunner(Seat(session, name), in_json, stepping).play(sys.stdin)
