"""The fight screen while a past move is being corrected."""

from campaigns.past import Past
from engine.commands import tokens
from engine.messages import N_, Refusal
from engine.play.arguments import bind
from tui.app.control import shortcuts
from tui.app.control.correcting import PastController
from tui.app.control.keymap import Hint
from tui.app.control.prompts import quick_prompts
from tui.app.screens.gm_presenter import GmPresenter
from tui.wording import log
from tui.wording.language import _, ngettext
from tui.wording.text import Line, Part, Span, dim, line, styled
from tui.wording.translating import command_text

_PROMPTS = {
    "damage": quick_prompts.damage,
    "heal": quick_prompts.heal,
    "condition": quick_prompts.condition,
}
_MOVES = {
    "attack": N_("attack"),
    "damage": N_("damage"),
    "heal": N_("heal"),
    "condition": N_("condition"),
    "test": N_("test"),
}
_ALSO = ("attack_now", "test_now", "oppose_now", "mark", "show", "odds_table", "quit")


class PastPresenter(GmPresenter):
    controller: PastController
    session: Past

    @property
    def is_by_keys(self) -> bool:
        """Whether the move can be corrected here, and not only by typing its command."""
        verb = self.controller.verb
        return self.controller.has_steps or bool(verb and verb.name in _PROMPTS)

    def begin(self) -> None:
        """Open the move as it was played: in its own prompt, or else in the strip."""
        controller, past = self.controller, self.session
        command = past.campaign.parse(past.record.line)
        if controller.inserts:
            return
        if not (prompt := _PROMPTS.get(command.verb.name)):
            controller.reopen()
            return
        people, what = bind(past.scene(), command)
        controller.select(people[0].key)
        controller.mark(who.key for who in people if len(people) > 1)
        typed = command_text(past.record.line, past.campaign.verbs)
        options = (word for word in tokens(typed) if "=" in word)
        prompt(controller, " ".join([*(what if isinstance(what, list) else [str(what)]), *options]))

    def header(self, columns: int, unsaved: bool) -> tuple[Part, Part]:
        what = log.headline(self.session.record, self.session.campaign)
        title = _("Before") if self.controller.inserts else _("Correcting")
        back = ngettext("{n} move back", "{n} moves back", self.controller.back)
        return line(Span(f" ✎ {title} ", "warn bold verdict"), " ", what), dim(back)

    def banner(self, is_at_rest: bool) -> list[Line]:
        text = _("Play what should have happened instead.")
        text = _("Play the move that was forgotten.") if self.controller.inserts else text
        return [styled(text, "warn")] if is_at_rest else []

    def hints(self) -> list[Hint]:
        keys = self.controller.ui.keys.keys
        return [("escape", _("back")), *((keys[name], _(text)) for name, text in _MOVES.items())]

    def escape(self) -> None:
        self.controller.cancel()

    def perform(self, shortcut: str) -> None:
        verb = self.session.campaign.verbs.find(shortcut)
        if not (shortcut in _ALSO or (verb and verb.run and not verb.is_allowed_mid_action)):
            raise Refusal("This cannot be done in the past: Esc goes back to the fight.")
        shortcuts.perform(self.controller, shortcut)

    def works_mid_action(self, shortcut: str) -> bool:
        return shortcut in ("show", "odds_table")
