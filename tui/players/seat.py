"""A player's seat: the only way from his terminal to the campaign (T12, T13)."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from campaigns.errors import OUT_OF_REACH, CannotOpen, NotSaved
from campaigns.saves.records import Record
from campaigns.session import Session
from engine.commands import Command
from engine.dice.odds import Odds
from engine.messages import N_, NAMING, Message, Refusal
from engine.model.events import Acted, Changed, CharacterEvent, Triggered, Turn
from engine.names import fold
from engine.play import seats, stepper
from engine.play.character import Character
from engine.play.scene import Scene
from engine.play.stepper import Option
from engine.play.steps import Action, Answer, Done, Step, Value
from tui.players import permissions, secrecy
from tui.players.audience import Audience
from tui.players.lens import Lens
from tui.players.masking import UNKNOWN


def require_seat(session: Session, name: str) -> None:
    if fold(name) not in session.campaign.seats:
        raise Refusal("There is no such seat: ask the GM for yours.")


class Seat(Lens):
    prompt = N_("Enter goes on. Or type key=value.")

    def __init__(self, session: Session, name: str) -> None:
        require_seat(session, name)
        super().__init__(session)
        self.key = fold(name)
        session.shared.join()
        self.refresh()

    @property
    def audience(self) -> Audience:
        return Audience(self.session.scene(), self.key)

    @property
    def takes_dice(self) -> bool:
        return bool(self.session.campaign.rules.trust_dice)

    def name(self, who: Character) -> str:
        return Audience(who.scene, self.key).mention(who) or UNKNOWN

    def refresh(self) -> bool:
        with self.hiding_secrets():
            return self.session.refresh()

    @contextmanager
    def hiding_secrets(self) -> Iterator[None]:
        """What the rules and the files have to say is worded for the GM."""
        try:
            yield
        except CannotOpen:
            raise OUT_OF_REACH.refusal() from None
        except NotSaved:
            raise NotSaved("NOT SAVED, so nothing changed: tell the GM.") from None
        except Refusal as refusal:
            if "line" in refusal.message.values:
                raise Refusal("Play has moved on since this was shown: look again.") from None
            raise self._masked(refusal.message).refusal() from None
        finally:
            self.session.notices.clear()

    def _masked(self, message: Message) -> Message:
        """Only whole names under those keys: masking what he typed would confirm a guess."""
        audience, values = self.audience, dict(message.values)
        for key in NAMING:
            if key in values and (who := audience.scene.get(fold(str(values[key])))):
                values[key] = audience.mention(who) or UNKNOWN
        return Message(message.template, **values)

    # The open step.

    @property
    def must_decide(self) -> bool:
        step = self.session.step
        return bool(step and fold(seats.seat_of(self.session.campaign, step)) == self.key)

    def shown(self, action: Action, step: Step) -> Step:
        """A step of this seat's, with only what it may know and set."""
        audience = Audience(Scene(self.session.campaign, step.state), self.key)

        def is_own(key: str) -> bool:
            return bool((who := audience.scene.get(key)) and audience.is_own(who))

        actions = [event for event in (*step.events, *step.upcoming) if isinstance(event, Acted)]
        knows_all = all(is_own(key) for acted in actions for key in acted.people())
        roll = step.roll and step.roll._replace(
            terms=secrecy.open_terms(step.roll.purpose, step.roll.terms, audience.mask)
        )
        return replace(
            step,
            choices=seats.open_to_seats(self.session.campaign, action, step),
            roll=roll,
            events=tuple(Acted(acted.who, acted.action) for acted in actions),
            upcoming=tuple(
                Triggered(e.who, audience.mask(e.name), e.effect) if isinstance(e, Triggered) else e
                for e in step.upcoming
                if isinstance(e, Changed | Triggered) and is_own(e.who)
            ),
            warnings=tuple(map(self._masked, step.warnings)),
            forecast=step.forecast if knows_all else None,
        )

    def option(self, action: Action, step: Step, key: str, value: Value) -> Option:
        """A typed word is checked first, since the rules might suggest whom it resembles."""
        choice = next(choice for choice in step.choices if choice.key == key)
        if isinstance(value, str) and value not in choice.candidates:
            permissions.require_numbers(self.session.scene()[choice.who], value)
        with self.hiding_secrets():
            return super().option(action, step, key, value)

    # Playing.

    def actor(self) -> Character:
        audience = self.audience
        active: Character | None = audience.scene.active
        seems = audience.turn()[1]
        if active and audience.plays(active):
            return active
        if seems and not audience.plays(seems):
            raise Refusal("It is {name}'s turn.", name=audience.name(seems))
        raise Refusal("Waiting for the GM.")

    def opening(self, command: Command, stepping: bool) -> Action:
        """The action that a command begins, if this seat may begin it now."""
        session, audience, actor = self.session, self.audience, self.actor()
        if session.action:
            raise Refusal("An action is under way: wait until it is over.")
        action = Action(permissions.with_true_names(command, audience, actor, stepping))
        with self.hiding_secrets():
            first = stepper.advance(session.campaign, session.state, action)
        if isinstance(first, Done) and command.verb.name != "next":
            actors = (
                e.who
                for e in first.events
                if isinstance(e, CharacterEvent) and not isinstance(e, Turn)
            )
            if not audience.plays(audience.scene[next(actors, actor.key)]):
                raise Refusal("That is for another to decide.")
        return action

    def play(self, action: Action, to_the_end: bool) -> Step | Record:
        """Save an opening or an answer, and run on until someone must decide.

        An option that is only being tried rolls nothing.
        """
        session = self.session
        if session.action and not self.must_decide:
            raise Refusal("An action is under way: wait until it is over.")
        if any(answer.faces or answer.total is not None for answer in self._new_answers(action)):
            permissions.require_trust(self.audience)
        with self.hiding_secrets():
            if to_the_end or self._new_answers(action) or not session.action:
                own = [self.key] * to_the_end
                action = seats.advance_with_defaults(session.campaign, session.state, action, own)
            return session.advance(action, seen=session.state)

    def _new_answers(self, action: Action) -> tuple[Answer, ...]:
        given = self.session.action.answers if self.session.action else ()
        if action.answers[: len(given)] != given:
            raise Refusal("This has begun, and only the GM can take it back.")
        return action.answers[len(given) :]

    def drop(self) -> None:
        action, step = self.session.action, self.session.step
        if not (action and step and self.must_decide) or action.answers or step.events:
            raise Refusal("This has begun, and only the GM can take it back.")
        with self.hiding_secrets():
            self.session.drop(self.session.state)

    def odds(self, text: str) -> tuple[Odds, ...]:
        session, audience = self.session, self.audience
        line = permissions.with_true_names(
            permissions.read(text, audience), audience, self.actor(), False
        )
        with self.hiding_secrets():
            step = stepper.advance(session.campaign, session.state, Action(line))
        if not isinstance(step, Step) or not (forecast := self.shown(Action(line), step).forecast):
            raise Refusal("A seat sees odds only where it knows every number in them.")
        return forecast()
