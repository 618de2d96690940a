"""One player's screen: the players' view as his seat knows it, and the strip when he decides."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from engine.messages import N_, Refusal
from engine.table.use_skill import usable
from tui.app.control.keymap import DEFAULT_KEYS, Hint, key_table
from tui.app.control.open_action import OpenAction
from tui.app.control.questions import TextQuestion
from tui.app.control.seat_shortcuts import SeatDesk
from tui.app.control.ui import Asker, PageText
from tui.app.screens.watch import WatchScreen
from tui.app.widgets.lines import Lines
from tui.app.widgets.prompt import Prompt
from tui.app.widgets.strip import StepStrip
from tui.players import public
from tui.players.seat import Seat
from tui.wording import exports, log
from tui.wording.language import _
from tui.wording.text import Span, line

_FOOTER = {
    "attack": N_("attack"),
    "use": N_("skill"),
    "next": N_("end the turn"),
    "test": N_("test"),
}
_OWN = {
    "show": N_("Show the selected sheet in full"),
    "copy": N_("Copy the last exchange to the clipboard"),
    "command": N_("Type a command"),
}


class SeatScreen(WatchScreen):
    BINDINGS = [Binding("escape", "follow", show=False)]

    def __init__(self, ui: Asker, seat: Seat) -> None:
        super().__init__(seat.session, seat.key)
        self.seat, self.controller = seat, SeatDesk(ui, seat, partial(setattr, self, "selected"))
        self.prompt: Prompt = Prompt()
        self.open_action: OpenAction | None = None
        self._strip, self._banner = StepStrip(), Lines(id="banner")
        self._seen = (self.session.journal.version, self.session.action)

    def foot(self) -> ComposeResult:
        return [self._banner, self._strip, self.prompt]

    @property
    def _actions(self) -> dict[str, str]:
        """With their summaries, untranslated."""
        verbs = self.session.campaign.ruleset.verbs.for_seats
        return {v.name: v.summary for v in verbs if v.run and DEFAULT_KEYS.get(v.name)} | _OWN

    @property
    def _has_the_turn(self) -> bool:
        active = self.audience.scene.active
        return bool(active and self.audience.plays(active) and not self.session.action)

    # Input.

    async def on_key(self, event: events.Key) -> None:
        if not (self.open_action or self.is_asking) and event.character in self.app.keys.actions:
            await self.app.run_action(("", "press", (event.character,)), self)

    def action_press(self, key: str) -> None:
        name = self.app.keys.actions.get(key, "")
        if name == "command":
            self.prompt.ask(
                TextQuestion(
                    ":", self.controller.run_command, example=_("such as attack NAME effort=3")
                )
            )
        elif name in self._actions and not self._aside(key):
            self.controller.perform(name, self.selected)

    def _aside(self, key: str) -> bool:
        name, audience = self.app.keys.actions.get(key), self.audience
        if name == "show" and (who := next((w for w in self.cast if w.key == self.selected), None)):
            self.controller.ui.show_text(
                public.sheet_title(who, audience), partial(public.sheet_lines, who, audience)
            )
        elif name == "copy":
            self._copy()
        return name in ("show", "copy")

    def _copy(self) -> None:
        session = self.session
        with self.seat.hiding_secrets():
            so_far = session.shared.so_far()
            records = [] if so_far else log.last_exchange(session)
            told = list(log.told(session, records, self.seat.key, so_far))
        if not told:
            raise Refusal("There is nothing to copy that the players may see.")
        self.controller.ui.copy(exports.export("bbcode", "", told), "")

    def action_follow(self) -> None:
        self._panes.chronicle.follow()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "turn_page" or not (self.open_action or self.is_asking)

    # Output.

    def poll(self) -> bool:
        changed = super().poll()
        if changed:
            self.app.notices.clear()  # they were about how things stood before
            self._catch_up()
        return changed

    def _catch_up(self) -> None:
        self._seen = (self.session.journal.version, self.session.action)
        self.controller.sync()
        question = self.prompt.question
        if question and (question.is_of_a_step or not self._has_the_turn):
            self.prompt.ask(None)

    def draw(self) -> None:
        session = self.session
        if self._seen != (session.journal.version, session.action):  # by his own move
            self.look()
            self._catch_up()
        is_deciding = self.seat.must_decide
        self.open_action = (
            (self.open_action or OpenAction(self.controller, self._aside)) if is_deciding else None
        )
        if self.open_action:
            self.open_action.catch_up()
        self._strip.follow(self.open_action)
        is_idle = self._has_the_turn and not self.is_asking
        self._banner.show([line(Span(_("It is your turn."), "warn bold"))] if is_idle else [])
        super().draw()

    def covered_rows(self) -> int:
        covered = sum(each.rows for each in (self.notices, self._banner, self._strip, self.prompt))
        return covered - (covered == 1 or bool(self.open_action))

    def focus_target(self) -> Widget | None:
        return self._strip if self.open_action else None

    def hints(self) -> list[Hint]:
        if self.open_action or self.is_asking or not (active := self.audience.scene.active):
            return super().hints()
        labels = (
            {**_FOOTER, **self.controller.view.controls.in_a_fight} if self._has_the_turn else {}
        )
        own = [
            (DEFAULT_KEYS[n], _(text)) for n, text in labels.items() if n != "use" or usable(active)
        ]
        return [*own, *super().hints()]

    def help(self) -> PageText:
        if self.open_action:
            return self.open_action.help()
        text = _(
            "On your turn, begin an action with its key, and end the turn with n. Whenever a "
            "choice is yours, a strip opens here. The GM can answer for you, and undo anything."
        )
        keys = [(DEFAULT_KEYS[name], _(summary)) for name, summary in self._actions.items()]
        return [line(text), (), *key_table([*keys, *super().hints()])]
