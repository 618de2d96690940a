"""The add prompt: a prepared character, copies of one, or a foe made up on the spot."""

import re
from collections import Counter

from engine import limits
from engine.commands import quoted
from engine.names import fold
from engine.play.steps import Action
from tui.app.control.controller import FightController
from tui.app.control.questions import Item, ListQuestion, Switch, TextQuestion, matching
from tui.wording.language import _

_COUNTED = (
    re.compile(r"(?P<name>.*?)\s+[x×]?(?P<count>[0-9]{1,4})"),
    re.compile(r"(?P<count>[0-9]{1,4})[x×]?\s+(?P<name>.*)"),
)
_USUAL_SCORE = "12"


class AddQuestion(ListQuestion):
    """Each item's value is the rest of an `add` command, or a new name after a space."""

    def __init__(self, controller: FightController, round_: int = 0) -> None:
        """With a `round_`, he is a reinforcement."""
        self.controller = controller
        self._when = f" round={round_}" if round_ else ""
        self._together = Switch(_("together"), _("together"), _("one by one"), is_on=bool(round_))
        self.copies: int = 0  # 0 adds the character himself
        self._text = ""
        scene, view = controller.scene, controller.view
        self._in_order = {quoted(scene[key].name) for key in scene.order}
        models = [
            who for who in scene.everyone() if not (who.state.origin and who.state.origin.number)
        ]
        models.sort(key=lambda who: who.key in scene.order)
        items = [
            Item(
                quoted(who.name),
                who.name,
                view.role(who, lambda other: other.name),
                _("a copy") if who.key in scene.order else "",
            )
            for who in models
        ]
        super().__init__(
            _("Add in round {round}:", round=round_) if round_ else _("Add:"), items, self._add
        )
        self.example = _("a name, known or new; a number after it makes copies")

    def _typed(self, typed: str) -> tuple[str, int]:
        if not any(fold(item.label) == fold(typed) for item in self.items):
            for pattern in _COUNTED:
                if counted := pattern.fullmatch(typed.strip()):
                    return counted["name"], int(counted["count"])
        return typed.strip(), self.copies

    def offer(self, typed: str) -> list[Item]:
        self._text = typed
        name, copies = self._typed(typed)
        self.switch = self._together if copies > 1 and "=" not in typed else None
        if "=" in typed:
            return [Item(typed, f"add {typed}")]
        scene = self.controller.scene
        found = matching(self.items, name)
        if fold(name) and not (scene.is_taken(name) or scene.is_an_alias(name)):
            found.append(Item(f" {name}", name, _("improvise someone of this name")))
        return found

    def count(self, step: int) -> None:
        """Change the number of copies, skipping 1: a single copy is of no use."""
        copies = min(limits.COPIES, self.copies + step)
        self.copies = copies if copies > 1 else 2 * (step > 0)

    def _add(self, value: str) -> None:
        if "=" in self._text:
            self.controller.advance(Action(f"add {value}{self._when}"))
            return
        copies = self._typed(self._text)[1] or int(value in self._in_order)
        count = f" count={copies}" if copies else ""
        count += " together=yes" if copies > 1 and self._together.is_on else ""
        count += self._when
        if value.startswith(" "):
            self._improvise(value.strip(), count)
        else:
            self.controller.advance(Action(f"add {value}{count}"))

    def _improvise(self, name: str, count: str) -> None:
        start = 'add "' + name.replace('"', "") + f'"{count}'
        scene = self.controller.scene
        cast = scene.combatants() or list(scene.everyone())
        friends = {who.team for who in cast if who.sheet.player}
        foes = Counter(who.side for who in cast if who.team not in friends).most_common(1)
        # Where no sheet has a side or a player, everyone would otherwise be on the same one.
        camp = (foes[0][0] if foes else "") or ("" if friends else _("foes"))
        side = f' side="{camp}"' if camp and '"' not in camp else ""

        def with_score(score: str) -> None:
            self.controller.advance(Action(f"{start} score={score}{side}"))

        def based_on(model: str) -> None:
            if model.isdecimal():
                with_score(model)
            elif model:
                turncoat = side if scene.find(model).team in friends else ""
                self.controller.advance(Action(f"{start} like={model}{turncoat}"))
            else:
                self.controller.ui.ask(
                    TextQuestion(_("Score of {who}:", who=name), with_score, _USUAL_SCORE)
                )

        single = Item("", _("A single score"), _("one number stands for the whole sheet"))
        models = [Item(item.value, item.label, _("the same sheet")) for item in self.items]
        self.controller.ui.ask(
            _ModelQuestion(_("{who} is based on:", who=name), [single, *models], based_on)
        )


class _ModelQuestion(ListQuestion):
    """Asks whom a newcomer is based on. A typed number is taken for his score."""

    def offer(self, typed: str) -> list[Item]:
        score = self.items[0]._replace(value=typed.strip())
        return [score] if score.value.isdecimal() else super().offer(typed)
