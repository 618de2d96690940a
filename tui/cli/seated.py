"""`fursa run --as SEAT`: one player's part, a line at a time."""

import json
from collections.abc import Iterable
from typing import Any

from campaigns.saves.records import Record
from engine.messages import Refusal
from engine.play.arguments import bind
from engine.play.scene import Scene
from engine.play.steps import Step
from tui.cli import as_json, steps
from tui.cli.output import complain, show
from tui.players import permissions, public
from tui.players.masking import UNKNOWN
from tui.players.seat import Seat
from tui.wording import help, log, summaries
from tui.wording.queries import Reply
from tui.wording.sentences import Sentence, flat
from tui.wording.text import line, plain
from tui.wording.translating import translate

_QUESTIONS = ("show", "help", "odds")


class SeatRunner:
    def __init__(self, seat: Seat, in_json: bool, stepping: bool) -> None:
        self.seat, self.session = seat, seat.session
        self.in_json, self.stepping = in_json, stepping
        self._told: list[Sentence] = []  # what is already printed of the open action

    def play(self, lines: Iterable[str]) -> int:
        refused = False
        if not self.in_json:
            self._print(None)
        for text in map(str.strip, lines):
            if text.startswith("#") or not (text or self.session.action):
                continue
            try:
                result = self._run_command(text)
                with self.seat.hiding_secrets():
                    self._reply(result) if self.in_json else self._print(result)
            except Refusal as refusal:
                refused, reason = True, translate(refusal.message)
                self._reply(None, error=reason) if self.in_json else complain(reason)
        return int(refused)

    def _run_command(self, text: str) -> Reply | Step | Record:
        seat, session = self.seat, self.session
        asked = session.action if seat.must_decide else None
        seat.refresh()
        verb = session.campaign.ruleset.verbs.find(next(iter(text.split()), ""))
        if verb and verb.name in _QUESTIONS:
            return self._answer(text)
        session.shared.require_unchanged(asked)
        move = steps.MOVES.find(text)
        if seat.must_decide and move in ("back", "cancel"):
            seat.drop()
            return Reply([])
        if seat.must_decide:
            return seat.play(steps.answered(seat, text), move == "finish" or not self.stepping)
        if session.action and not verb:
            raise Refusal("An action is under way: wait until it is over.")
        command = permissions.read(text, seat.audience)
        action = seat.opening(command, self.stepping)
        if faces := command.options.get("dice"):
            action = action.answered(faces)
        return seat.play(action, not self.stepping)

    def _answer(self, text: str) -> Reply:
        seat, audience = self.seat, self.seat.audience
        command = permissions.read(text, audience)
        (argument,) = bind(permissions.KnownScene(audience), command)
        if command.verb.name == "help":
            return Reply(help.explain(self.session.campaign, argument, for_a_seat=True))
        if command.verb.name == "odds":
            odds = seat.odds(argument)
            return Reply([line(summaries.odds_text(each)) for each in odds], odds)
        if not argument:
            return Reply(public.table_lines(self.session, audience))
        sheet = public.sheet_lines(argument, audience, 78)
        return Reply([public.sheet_title(argument, audience), *sheet])

    def _print(self, result: Reply | Step | Record | None) -> None:
        players_log, so_far = (
            log.PlayersLog(self.session, self.seat.key),
            self.session.shared.so_far(),
        )
        show(result.lines if isinstance(result, Reply) else ())
        record = result if isinstance(result, Record) else so_far and so_far.record
        told = players_log.tell(record) if record else []
        show(flat(each) for n, each in enumerate(told) if self._told[n : n + 1] != [each])
        self._told = told if so_far else []
        if self.seat.must_decide:
            show(steps.question(self.seat))
        elif so_far:
            show(map(flat, players_log.awaited(so_far)))

    def _reply(self, result: Reply | Step | Record | None, **more: object) -> None:
        seat, session = self.seat, self.session
        players_log, so_far = log.PlayersLog(session, seat.key), session.shared.so_far()
        reply: dict[str, Any] = {"ok": "error" not in more, "events": [], **more, "waiting": None}
        if isinstance(result, Record):
            reply["events"] = as_json.events(*players_log.events(result))
        elif isinstance(result, Reply) and result.odds:
            reply["odds"] = as_json.odds(result.odds, session.scene())
        elif isinstance(result, Reply):
            reply["text"] = [plain(row) for row in result.lines]
        told = as_json.events(*players_log.events(so_far.record)) if so_far else []
        if seat.must_decide and session.action and session.step:
            verb = session.action.line.split()[0]
            step = as_json.step(seat, session.action, session.step)
            reply["step"] = step | {"command": verb, "events": told}
        elif so_far and told:
            who = Scene(session.campaign, so_far.step.state).get(so_far.step.decider)
            reply |= {"waiting": seat.name(who) if who else UNKNOWN, "so_far": told}
        print(json.dumps(reply | {"state": as_json.known_state(seat.audience)}), flush=True)
