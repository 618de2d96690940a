"""The add prompt: a prepared character, copies of one, or a foe made up on the spot."""

import re
from collections import Counter
from collections.abc import Callable

from engine import limits
from engine.commands import quoted
from engine.names import fold
from engine.play.character import Character
from engine.schema.kinds import NUMBER, Number
from tui.app.control.controller import FightController
from tui.app.control.questions import Item, ListQuestion, Switch, TextQuestion, matching
from tui.games.view import true_name
from tui.wording.language import _

_COUNTED = (
    re.compile(r"(?P<name>.*?)\s+[x×]?(?P<count>[0-9]{1,4})"),
    re.compile(r"(?P<count>[0-9]{1,4})[x×]?\s+(?P<name>.*)"),
)
_USUAL_SCORE, _USUAL_DAMAGE = "12", "2"
_MINION, _ARMED = "=minion", "=armed"  # which no quoted name can be


class AddQuestion(ListQuestion):
    """Each item's value is the rest of an `add` command, or a new name after a space."""

    def __init__(self, controller: FightController, round_: int = 0) -> None:
        """With a `round_`, they are a reinforcement."""
        self.controller = controller
        self._when = f" round={round_}" if round_ else ""
        self._together = Switch(_("together"), _("together"), _("one by one"), is_on=bool(round_))
        self.copies: int = 0  # 0 adds the character themselves
        self._text = ""
        self._is_later = bool(round_)
        scene, view = controller.scene, controller.view
        self._in_order = {quoted(scene[key].name) for key in scene.order}
        self._copied = self._in_order | {quoted(w.sheet_in_the_file) for w in scene.combatants()}
        models = [
            who for who in scene.everyone() if not (who.state.origin and who.state.origin.number)
        ]
        models.sort(key=lambda who: who.key in scene.order)
        items = []
        for who in models:
            copy = _("a copy") if quoted(who.name) in self._copied else ""
            items.append(Item(quoted(who.name), who.name, view.role(who, true_name), copy))
        outside = [who for who in models if not (who.fight_key or who.gone or who.is_elsewhere)]
        crowds = {
            _("The marked"): [who for who in outside if who.key in controller.marked],
            _("The party"): [who for who in outside if who.sheet.player],
        }
        self._crowds = [
            _several(label, people) for label, people in crowds.items() if len(people) > 1
        ]
        self._minions = {quoted(who.name) for who in models if view.is_a_minion(who)}
        question = _("Add in round {round}:", round=round_) if round_ else _("Add:")
        super().__init__(question, items, self._add)
        self.example = _("names, known or new; a number after one makes copies")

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
        if not fold(name):
            return [*self._crowds, *self.items] if not copies else list(self.items)
        found = [*matching(self.items, name), *matching(self._crowds, name)]
        if "," in name and not scene.answers_to(name):
            return self._listed(name) or found
        if not (scene.is_taken(name) or scene.is_an_alias(name)):
            found.append(Item(f" {name}", name, _("improvise someone of this name")))
        if not self._together.is_turned:
            is_a_minion = any(each.value in self._minions for each in found[:1])
            self._together.is_on = self._is_later or is_a_minion
        return found

    def _listed(self, typed: str) -> list[Item]:
        """Names with commas, less any already in the order. Each must be known."""
        matches = [matching(self.items, each) for each in typed.split(",") if fold(each)]
        new = dict.fromkeys(m[0] for m in matches if m and m[0].value not in self._in_order)
        if not (new and all(matches)):
            return []
        return [Item(",".join(each.value for each in new), ", ".join(each.label for each in new))]

    def count(self, step: int) -> None:
        """Change the number of copies, skipping 1: a single copy is of no use."""
        copies = min(limits.COPIES, self.copies + step)
        self.copies = copies if copies > 1 else 2 if step > 0 else 0

    def _add(self, value: str) -> None:
        if "=" in self._text:
            self.controller.begin(f"add {value}{self._when}")
            return
        copies = self._typed(self._text)[1] or int(value in self._copied)
        if value.startswith(" "):
            self._improvise(value.strip(), copies)
        else:
            self.controller.begin(f"add {value}{self._options(copies, value in self._minions)}")

    def _options(self, copies: int, are_minions: bool) -> str:
        """Copies of a minion are one group, unless the GM has said otherwise."""
        switch = self._together
        together = switch.is_on if switch.is_turned else are_minions or self._is_later
        count = f" count={copies}" if copies else ""
        return count + (" together=yes" if copies > 1 and together else "") + self._when

    def _improvise(self, name: str, copies: int) -> None:
        controller = self.controller

        def based_on(answer: str, score: str) -> None:
            options = self._options(copies, answer == _MINION or answer in self._minions)
            if answer in ("", _MINION, _ARMED):
                options += " minion=yes" if answer == _MINION else ""
                ask_score(controller, name, options, score, is_armed=bool(answer))
            else:
                is_a_friend = controller.scene.find(answer).team in _friends(controller)
                side = _foes_side(controller) if is_a_friend else ""
                controller.begin(f"add {in_quotes(name)}{options} like={answer}{side}")

        scores = [Item("", _("A single score"), _("one number stands for the whole sheet"))]
        if controller.view.controls.has_minions:
            scores += [
                Item(_MINION, _("A minion"), _("a score and a weapon; falls to an Exploit")),
                Item(_ARMED, _("A tougher foe"), _("a score and a weapon")),
            ]
        models = [Item(item.value, item.label, _("the same sheet")) for item in self.items]
        question = _("{who} is based on:", who=name)
        controller.ui.ask(_ModelQuestion(question, scores, models, based_on))


def _several(label: str, people: list[Character]) -> Item:
    names = [who.name for who in people]
    return Item(",".join(map(quoted, names)), label, ", ".join(names))


def in_quotes(name: str) -> str:
    return '"' + name.replace('"', "") + '"'


def _friends(controller: FightController) -> set[str]:
    return {who.team for who in controller.scene.everyone() if who.sheet.player}


def _foes_side(controller: FightController) -> str:
    """The option that puts a newcomer among the foes."""
    scene, friends = controller.scene, _friends(controller)
    cast = scene.combatants() or list(scene.everyone())
    foes = Counter(who.side for who in cast if who.team not in friends).most_common(1)
    # Where no sheet has a side or a player, everyone would otherwise be on the same one.
    camp = (foes[0][0] if foes else "") or ("" if friends else _("foes"))
    return f' side="{camp}"' if camp and '"' not in camp else ""


def ask_score(
    controller: FightController,
    name: str,
    options: str = "",
    score: str = "",
    is_armed: bool = False,
    then: Callable[[], object] = lambda: None,
) -> None:
    """Improvise a foe, asking for their score unless it is given, and for their weapon's damage."""

    def add(more: str) -> None:
        controller.begin(f"add {in_quotes(name)}{options}{more}{_foes_side(controller)}")
        then()

    def scored(text: str) -> None:
        start = f" score={Number(least=1).read(text)}"

        def armed(damage: str) -> None:
            add(f"{start} damage_bonus={NUMBER.read(damage or 0)}")

        if is_armed:
            question = _("Damage that their weapon adds:")
            controller.ui.ask(TextQuestion(question, armed, _USUAL_DAMAGE))
        else:
            add(start)

    if score:
        scored(score)
    else:
        question = _("Score of {who}, added to the dice:", who=name)
        controller.ui.ask(TextQuestion(question, scored, _USUAL_SCORE))


class _ModelQuestion(ListQuestion):
    """Asks whom a newcomer is based on. A typed number is taken for their score."""

    def __init__(
        self,
        question: str,
        scores: list[Item],
        models: list[Item],
        then: Callable[[str, str], object],
    ) -> None:
        super().__init__(question, [*scores, *models], lambda answer: then(answer, self._score))
        self._scores, self._score = scores, ""

    def offer(self, typed: str) -> list[Item]:
        self._score = typed.strip() if typed.strip().isdecimal() else ""
        return self._scores if self._score else super().offer(typed)
