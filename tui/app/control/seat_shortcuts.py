"""A seat's desk: what its few keys do. Every move passes through its `Seat`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

from engine.commands import Param, ParamRole, Takes, Verb, quoted
from engine.messages import Refusal
from engine.play import stepper
from engine.play.character import Character
from engine.play.scene import Scene
from engine.play.steps import Action, Done, Step
from engine.schema.kinds import Kind
from engine.table.use_skill import usable
from tui.app.control.questions import Item, ListQuestion, TextQuestion
from tui.app.control.ui import Asker
from tui.games.registry import view_of
from tui.games.view import GameView
from tui.players import permissions
from tui.players.seat import Seat
from tui.wording.language import _, colon
from tui.wording.translating import localized, translate
from tui.wording.words import TERMS, word


class SeatDesk:
    awaited = ""  # its strip only ever shows its own steps

    def __init__(self, ui: Asker, seat: Seat, select: Callable[[str], None]) -> None:
        self.ui, self.lens, self.session, self._select = ui, seat, seat.session, select
        self.sync()

    @property
    def view(self) -> GameView:
        return view_of(self.session.campaign)

    def sync(self) -> None:
        session = self.session
        state = session.step.state if session.step else session.state
        self.scene = Scene(session.campaign, state)
        self._names = {
            w.key: n for n, w in permissions.KnownScene(self.lens.audience).known.items()
        }
        self.listed = tuple(key for key in self._names if key in state.order)

    def select(self, key: str) -> None:
        if key in self.listed:
            self._select(key)

    # For the strip.

    def advance(self, action: Action) -> None:
        self.lens.play(action, to_the_end=False)

    def finish_with_defaults(self, action: Action) -> None:
        self.lens.play(action.answered(), to_the_end=True)

    def cancel(self) -> None:
        self.lens.drop()

    def preview(self, text: str) -> Step | Done | None:
        with suppress(Refusal):
            return stepper.advance(self.session.campaign, self.session.state, Action(text))
        return None

    # Beginning an action. Commands are made in the names that he knows, as if he had typed them.

    def _opening(self, text: str) -> Action:
        return self.lens.opening(permissions.read(text, self.lens.audience), stepping=True)

    def run_command(self, text: str) -> None:
        action = self._opening(text)
        first = self.preview(action.line)
        if isinstance(first, Done) and first.warnings:
            items = [Item("", _("Go ahead?"), " ".join(map(translate, first.warnings)))]
            self.ui.ask(ListQuestion("⚠", items, lambda _yes: self.advance(self._opening(text))))
        elif isinstance(first, Step) and action.line.startswith("attack"):
            self.advance(action.drafted(self.view.usual(self.lens.actor())))
        else:
            self.advance(action)

    def perform(self, name: str, selected: str) -> None:
        verbs, actor = self.session.campaign.ruleset.verbs, self.lens.actor()
        verb = next(verb for verb in verbs.for_seats if verb.name == name)
        if name == "use":
            self._use(actor)
        elif verb.has_target:
            self.run_command(f"{name} {self._named(self._target(actor, selected))}")
        elif verb.starts_from_actor:
            self.run_command(name)
        else:
            toggle = self.view.controls.toggles.get(name, (name,))
            self._compose([each for each in verbs.for_seats if each.name in (name, toggle[0])])

    def _named(self, key: str) -> str:
        return quoted(self._names[key])

    def _target(self, actor: Character, selected: str) -> str:
        audience = self.lens.audience
        others = [who for who in audience.combatants() if who.key != actor.key and who.can_act]
        others.sort(key=lambda who: (audience.is_own(who), who.key != selected))
        if not others:
            raise Refusal("There is nobody to target.")
        return others[0].key

    def _use(self, actor: Character) -> None:
        if not (skills := usable(actor)):
            raise Refusal("{name} has no skill that is an action of its own.", name=actor.name)

        def aim(name: str) -> None:
            start = f"use {quoted(name)}"
            if not actor.skill_named(name).is_aimed:
                self.run_command(start)
                return
            keys = sorted(
                self.listed, key=lambda key: not self.lens.audience.is_own(self.scene[key])
            )
            items = [Item(f"{start} {self._named(key)}", self._names[key]) for key in keys]
            self.ui.ask(ListQuestion(_("{skill} on:", skill=name), items, self.run_command))

        mask = self.lens.audience.mask
        items = [
            Item(
                s.name,
                s.name,
                mask(" · ".join(filter(None, [self.view.about(actor, s.name), s.text]))),
            )
            for s in skills
        ]
        self.ui.ask(ListQuestion(_("{who} uses:", who=actor.name), items, aim))

    def _compose(self, verbs: list[Verb]) -> None:
        """Every way to fill it in that the rules accept, in one list."""
        offers = {item.value: (item, amount) for v in verbs for item, amount in self._offers(v)}
        if not offers:
            raise Refusal("You cannot do this now.")

        def then(start: str) -> None:
            if offers[start][1]:
                self.ui.ask(
                    TextQuestion(_("How many points?"), lambda n: self.run_command(f"{start} {n}"))
                )
            else:
                self.run_command(start)

        question = _(verbs[0].summary) + colon().rstrip()
        self.ui.ask(ListQuestion(question, [item for item, _amount in offers.values()], then))

    def _offers(self, verb: Verb) -> Iterator[tuple[Item, bool]]:
        """Each with whether it still needs a number."""
        slots = list(filter(None, map(self._fillings, verb.params)))
        needs_amount = len(slots) < len(verb.params)
        for words in product(*slots):
            start = " ".join([verb.name, *map(quoted, words)])
            with suppress(Refusal):
                self._opening(start + " 1" * needs_amount)
                label = " · ".join([localized(verb.name, verb.french), *map(word, words)])
                yield Item(start, label, _(TERMS.meanings.get(words[0], ""))), needs_amount

    def _fillings(self, param: Param) -> list[str]:
        if isinstance(param.takes, Kind):
            return list(param.takes.words())
        audience = self.lens.audience
        people = (audience.scene[key] for key in self._names) if param.takes is Takes.PERSON else ()
        return [
            self._names[w.key]
            for w in people
            if param.role is ParamRole.OTHER or audience.is_own(w)
        ]
