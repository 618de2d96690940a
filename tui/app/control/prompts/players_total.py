"""The field for the total that a player calls out (T15). The step's options stay within reach."""

from collections.abc import Callable
from functools import partial

from engine.messages import N_
from engine.play.steps import Roll
from tui.app.control.open_action import ONE_MORE, OpenAction
from tui.app.control.prompts import real_dice
from tui.app.control.questions import Effect, TextQuestion
from tui.wording.language import _

_LABELS = {"f": N_("+1 Fursa"), "c": N_("cancel an Exploit"), "e": N_("+1 Exploit")}
_TO_THE_STEP = ("up", "down", "left", "right", "tab", "shift+tab")


class PlayersTotal(TextQuestion):
    def __init__(self, step: OpenAction, roll: Roll, press: Callable[[str], object]) -> None:
        """`press` gives a key to the strip."""
        plain = real_dice.total_question(step.controller, step.action, roll, takes_defaults=True)
        example = _("the number that they call out") if step.is_unasked else plain.example
        super().__init__(plain.question, self._given, "", example, is_of_a_step=True)
        self.switch, self.folds_odds = plain.switch, True
        self._step, self._press, self._play = step, press, plain.then
        self._choices = {key: step.countable(name) for key, name in ONE_MORE.items()}
        self.hints = [(key, _(text)) for key, text in _LABELS.items() if self._choices[key]]
        self.hints += [("right", _("change"))] if step.options else []
        self.hints.append(("escape", _("options")))

    def _given(self, text: str) -> None:
        """An Enter that was meant for the strip must not roll in the player's place."""
        if text or not self._step.is_unasked:
            self._play(text)
        else:
            self._press("enter")

    def hotkey(self, key: str) -> Effect | None:
        if choice := self._choices.get(key):
            return partial(self._step.add_one, choice)
        is_typed = key.isdecimal() or key in "+-−"
        if key in _TO_THE_STEP or key == "space" or (len(key) == 1 and not is_typed):
            return partial(self._press, key)
        return None
