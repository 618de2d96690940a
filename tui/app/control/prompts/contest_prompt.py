"""Beginning a chase or a negotiation: its name, its two people, their Talents and its goal."""

from collections.abc import Callable
from functools import partial

from engine.commands import quoted
from engine.names import fold
from engine.play.character import Character
from engine.schema.kinds import NAME, Number
from tui.app.control.begin_action import ask_target
from tui.app.control.controller import FightController
from tui.app.control.questions import Item, ListQuestion, OpenList, TextQuestion
from tui.wording.language import _
from tui.wording.words import heading

_USUAL_GOAL = "5"


class ContestPrompt:
    def __init__(self, controller: FightController) -> None:
        self._controller, self._ask = controller, controller.ui.ask
        self._talents = {_(name): _(t) for name, t in controller.view.controls.contests.items()}
        self._name = ""
        self._people: list[tuple[Character, str]] = []  # each with what they roll

    def begin(self) -> None:
        if not any(who.can_act for who in self._controller.cast):
            self._controller.selected.require_able()
        items = [Item(name, name, talent) for name, talent in self._talents.items()]
        self._ask(OpenList(_("Begin:"), items, self._ask_who, _("a name of your own")))

    def _ask_who(self, name: str) -> None:
        self._name, controller = NAME.read(name), self._controller
        cast = dict.fromkeys([controller.selected, *controller.cast])
        items = [Item(w.key, w.name, controller.view.vitals(w)) for w in cast if w.can_act]

        def chosen(key: str) -> None:
            actor = controller.scene[key]
            against = partial(self._ask_talent, then=self._ask_goal)
            self._ask_talent(actor, partial(ask_target, controller, actor, against))

        self._ask(ListQuestion(_("{tally}: who begins?", tally=self._name), items, chosen))

    def _ask_talent(self, who: Character, then: Callable[[], object]) -> None:
        view = self._controller.view

        def settled(basis: str) -> None:
            self._people.append((who, basis))
            then()

        def chosen(talent: str) -> None:
            bases = view.ways_to_roll(who, NAME.read(talent))
            if len(bases) == 1:
                settled(next(iter(bases)))
            else:
                items = [Item(basis, label) for basis, label in bases.items()]
                self._ask(ListQuestion(_("With which Trait?"), items, settled))

        if not (talents := view.talents(who, self._talents.get(self._name, ""))):
            settled(self._people[0][1] if self._people else "")  # they have one score for all
            return
        items = [Item(name, heading(name), about) for name, about in talents.items()]
        question = _("{who} rolls:", who=who.name)
        self._ask(OpenList(question, items, chosen, _("another Talent")))

    def _ask_goal(self) -> None:
        question, example = _("Points to win:"), _("or blank, for no finish line")
        self._ask(TextQuestion(question, self._open, _USUAL_GOAL, example))

    def _open(self, goal: str) -> None:
        (actor, own), (opponent, theirs) = self._people
        words = ["oppose", quoted(opponent.name), own and quoted(own)]
        words += [f"by={quoted(actor.name)}", f"tally={quoted(self._name)}"]
        words += [f"vs={quoted(theirs)}"] if theirs else []
        words += [f"goal={Number(least=1).read(goal)}"] if fold(goal) else []
        self._controller.begin(" ".join(filter(None, words)))
