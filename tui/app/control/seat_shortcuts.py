"""What a seat's few keys do. Commands are made in the names that it knows, as if typed."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any

from engine.commands import Param, ParamRole, Takes, Verb, quoted
from engine.messages import Refusal
from engine.model.state import MAIN, main_if_off_stage
from engine.play.character import Character
from engine.schema.kinds import Kind
from engine.table.use_skill import usable
from tui.app.control.controller import FightController
from tui.app.control.questions import Item, ListQuestion, TickList, command_question
from tui.viewers.permissions import KnownScene, is_for_off_stage
from tui.viewers.seat import Seat
from tui.viewers.viewer import Reply
from tui.wording.language import _, colon
from tui.wording.text import dotted
from tui.wording.translating import localized
from tui.wording.words import terms, word

_AMOUNT = "  1"  # ends a command that is tried with one point, until the number is asked for


class SeatShortcuts:
    """Made anew for each key, from the fight as it then stands."""

    def __init__(self, controller: FightController, seat: Seat) -> None:
        self.controller, self.seat, self.ui = controller, seat, controller.ui
        self._audience = seat.audience()
        self._partners = self._audience.partners()
        known = KnownScene(self._audience, self._partners).known
        self._names = {who.key: name for name, who in known.items()}

    def run_command(self, text: str) -> None:
        verb = self.controller.campaign.verbs.of_line(text)
        if verb and verb.is_allowed_mid_action:
            with self.controller.saving():
                reply = self.seat.run(text, stepping=True)
            if isinstance(reply, Reply) and verb.name != "fight":
                self.ui.show_text(text, reply.lines)
            return
        action = self.seat.opening(text, stepping=True)
        if verb and verb.has_target:
            action = action.drafted(self.controller.view.usual(self.seat.actor(), verb.name))
        self.controller.advance(action)

    def perform(self, name: str) -> None:
        verb = next(verb for verb in self.controller.campaign.verbs if verb.name == name)
        if name == "tell":
            self._ask_for("tell gm", _("To the GM:"), lasts=True)
        elif name == "fight":
            self._go_to_another_fight()
        elif name == "use":
            self._use(verb)
        elif name == "roll":
            self._ask_for("roll", _("Roll:"), self._by(verb), example="2d6+3")
        else:
            self._compose(verb)

    def _ask_for(self, start: str, question: str, end: str = "", **how: Any) -> None:
        """Ask for the text that goes between the start of a command and its end."""
        self.ui.ask(command_question(question, start, self.run_command, end, **how))

    def _by(self, verb: Verb) -> str:
        actor = self._actor(verb)
        return f" by={quoted(self._names[actor.key])}" if is_for_off_stage(verb) else ""

    def _pick(self, question: ListQuestion) -> None:
        if len(question.items) > 1:
            self.ui.ask(question)
        else:
            question.then(question.items[0].value)

    def _actor(self, verb: Verb) -> Character:
        """The selected one, if they are the seat's own and in no fight, or else the usual one."""
        who = self.controller.scene.get(self.controller.selected_key)
        is_free = who and self._audience.plays(who) and not who.fight_key and is_for_off_stage(verb)
        return self.seat.actor(verb, self._names[who.key] if who and is_free else "")

    def elsewhere(self) -> list[Character]:
        """One of their characters for each other place where they have any, be it off stage."""
        here = main_if_off_stage(self.seat.session.fight_key)
        own = (who for who in self._audience.party() if self._audience.plays(who) and not who.gone)
        places = {who.fight_key or MAIN: who for who in own}
        ring = sorted({*places, here})
        at = ring.index(here)
        return [places[key] for key in ring[at + 1 :] + ring[:at]]

    def _go_to_another_fight(self) -> None:
        if not (others := self.elsewhere()):
            raise Refusal("All your characters are here.")
        self.run_command(f"fight {quoted(self._names[others[0].key])}")

    def can_do(self, name: str) -> bool:
        """Whether a verb of a seat's would be accepted now."""
        verb = self.controller.campaign.verbs.find(name)
        with suppress(Refusal):
            return bool(verb and verb.run and (name == "tell" or self._offers(verb)))
        return False

    def _target(self, actor: Character) -> str:
        audience = self._audience
        others = [who for who in audience.combatants() if who.key != actor.key and who.can_act]
        others = [who for who in others if not audience.is_own(who)]
        others.sort(key=lambda who: who.key != self.controller.selected_key)
        if not others:
            raise Refusal("There is nobody to target.")
        return others[0].key

    def _use(self, verb: Verb) -> None:
        offers, actor = self._offers(verb), self._actor(verb)

        def aim(start: str) -> None:
            if not (skill := actor.skill_named(offers[start].label)).is_aimed:
                self.run_command(start)
                return
            near = self._audience.combatants() if actor.fight_key else self._audience.party()
            near = [who for who in near if who.is_there and who.fight_key == actor.fight_key]
            near.sort(key=lambda who: not self._audience.is_own(who))
            items = [Item(quoted(self._names[who.key]), self._names[who.key]) for who in near]
            question = _("{skill} on:", skill=skill.name)
            self._pick(
                TickList(question, items, lambda names: self.run_command(f"{start} {names}"))
            )

        self._pick(ListQuestion(_("{who} uses:", who=actor.name), list(offers.values()), aim))

    def _compose(self, verb: Verb) -> None:
        """Offer, in one list, every legal way to fill in a verb."""

        def then(start: str) -> None:
            if start.endswith(_AMOUNT):
                self._ask_for(start.removesuffix(_AMOUNT), _("How many points?"))
            else:
                self.run_command(start)

        question = _(verb.summary) + colon().rstrip()
        self._pick(ListQuestion(question, list(self._offers(verb).values()), then))

    def _offers(self, verb: Verb) -> dict[str, Item]:
        """The legal commands for a verb's key. If there is none, the likeliest one's refusal."""
        legal, refusals = {}, []
        for item in self._commands(verb):
            try:
                self.seat.opening(item.value, stepping=True)
                legal[item.value] = item
            except Refusal as refusal:
                refusals.append(refusal)
        if not legal:
            raise next(iter(refusals), Refusal("You cannot do this now."))
        return legal

    def _commands(self, verb: Verb) -> Iterator[Item]:
        if verb.name == "use":
            yield from self._skills(self._actor(verb), self._by(verb))
        elif verb.has_target:
            yield Item(f"{verb.name} {quoted(self._names[self._target(self._actor(verb))])}", "")
        elif verb.starts_from_actor or verb.name == "roll":
            yield Item(f"{verb.name}{' d6' if verb.name == 'roll' else ''}{self._by(verb)}", "")
        else:
            opposite = self.controller.view.controls.toggles.get(verb.name, ("",))[0]
            for each in filter(None, (verb, self.controller.campaign.verbs.find(opposite))):
                yield from self._filled_in(each)

    def _skills(self, actor: Character, by: str) -> Iterator[Item]:
        if not (skills := usable(actor)):
            raise Refusal("{name} has no skill that is an action of its own.", name=actor.name)
        for skill in skills:
            about = dotted(self.controller.view.about(actor, skill.name), skill.text)
            yield Item(f"use {quoted(skill.name)}{by}", skill.name, self._audience.mask(about))

    def _filled_in(self, verb: Verb) -> Iterator[Item]:
        slots = list(filter(None, map(self._fillings, verb.params)))
        amount = _AMOUNT if len(slots) < len(verb.params) else ""
        for words in product(*slots):
            if len(set(words)) == len(words):
                label = localized(verb.name, verb.french) + colon() + " → ".join(map(word, words))
                command = " ".join([verb.name, *map(quoted, words)]) + amount
                yield Item(command, label, _(terms().meanings.get(words[0], "")))

    def _fillings(self, param: Param) -> list[str]:
        if isinstance(param.takes, Kind):
            return list(param.takes.words())
        audience = self._audience
        people = (audience.scene[key] for key in self._names) if param.takes is Takes.PERSON else ()
        anyone = param.role is ParamRole.OTHER
        named = (who for who in people if anyone or audience.is_own(who) or who in self._partners)
        return [self._names[who.key] for who in named]
