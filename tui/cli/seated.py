"""`fursa run --as SEAT`: one player's part, a line at a time."""

import json
from collections.abc import Iterable
from typing import Any

from campaigns.saves.records import Record
from engine.commands.arguments import bind
from engine.messages import Refusal
from engine.model.scene import Scene
from engine.play.steps import Step
from tui.cli import as_json, asking
from tui.cli.output import complain, show
from tui.players import public, typed
from tui.players.masking import UNKNOWN
from tui.players.seat import Seat
from tui.wording import chronicle, help, summaries
from tui.wording.queries import Reply
from tui.wording.sentences import Sentence, flat
from tui.wording.spoken import say
from tui.wording.text import line, plain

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
                result = self._obey(text)
                with self.seat.discreetly():
                    self._reply(result) if self.in_json else self._print(result)
            except Refusal as refusal:
                refused, reason = True, say(refusal.message)
                self._reply(None, error=reason) if self.in_json else complain(reason)
        return int(refused)

    def _obey(self, text: str) -> Reply | Step | Record[Any]:
        seat, session = self.seat, self.session
        asked = session.action if seat.must_decide else None
        seat.refresh()
        verb = session.campaign.ruleset.verbs.find(next(iter(text.split()), ""))
        if verb and verb.name in _QUESTIONS:
            return self._answer(text)
        session.require_unchanged(asked)
        move = asking.MOVES.find(text)
        if seat.must_decide and move in ("back", "cancel"):
            seat.drop()
            return Reply([])
        if seat.must_decide:
            return seat.play(asking.answered(seat, text), move == "finish" or not self.stepping)
        if session.action and not verb:
            raise Refusal("An action is under way: wait until it is over.")
        command = typed.read(text, seat.audience)
        action = seat.opening(command, self.stepping)
        if faces := command.options.get("dice"):
            action = action.answered(faces)
        return seat.play(action, not self.stepping)

    def _answer(self, text: str) -> Reply:
        seat, audience = self.seat, self.seat.audience
        command = typed.read(text, audience)
        (argument,) = bind(typed.Acquaintance(audience), command)
        if command.verb.name == "help":
            return Reply(help.explain(self.session.campaign, argument, for_a_seat=True))
        if command.verb.name == "odds":
            odds = seat.odds(argument)
            return Reply([line(summaries.odds_text(each)) for each in odds], odds)
        if not argument:
            return Reply(public.table_lines(self.session, audience))
        sheet = public.sheet_lines(argument, audience, 78)
        return Reply([public.sheet_title(argument, audience), *sheet])

    def _print(self, result: Reply | Step | Record[Any] | None) -> None:
        log, under_way = chronicle.PlayersLog(self.session, self.seat.key), self.session.peek()
        show(result.lines if isinstance(result, Reply) else ())
        record = result if isinstance(result, Record) else under_way and under_way.record
        told = log.tell(record) if record else []
        show(flat(each) for n, each in enumerate(told) if self._told[n : n + 1] != [each])
        self._told = told if under_way else []
        if self.seat.must_decide:
            show(asking.question(self.seat))
        elif under_way:
            show(map(flat, log.awaited(under_way)))

    def _reply(self, result: Reply | Step | Record[Any] | None, **more: object) -> None:
        seat, session = self.seat, self.session
        log, under_way = chronicle.PlayersLog(session, seat.key), session.peek()
        reply: dict[str, Any] = {"ok": "error" not in more, "events": [], **more, "waiting": None}
        if isinstance(result, Record):
            reply["events"] = as_json.events(*log.events(result))
        elif isinstance(result, Reply) and result.odds:
            reply["odds"] = as_json.odds(result.odds, session.scene())
        elif isinstance(result, Reply):
            reply["text"] = [plain(row) for row in result.lines]
        so_far = as_json.events(*log.events(under_way.record)) if under_way else []
        if seat.must_decide and session.action and session.step:
            verb = session.action.line.split()[0]
            step = as_json.step(seat, session.action, session.step)
            reply["step"] = step | {"command": verb, "events": so_far}
        elif under_way and so_far:
            who = Scene[Any](session.campaign, under_way.step.state).get(under_way.step.decider)
            reply |= {"waiting": seat.name(who) if who else UNKNOWN, "so_far": so_far}
        print(json.dumps(reply | {"state": as_json.known_state(seat.audience)}), flush=True)
