"""A player at a seat (T12, T13). Whatever he may not do is refused here or in `permissions`."""

from msgspec.structs import replace

from campaigns.saves.records import Record
from campaigns.session import Session
from engine.commands import Command
from engine.dice.odds import Odds
from engine.messages import Refusal
from engine.model.events import Acted, Changed, CharacterEvent, Triggered, Turn
from engine.names import fold
from engine.play import seats, stepper
from engine.play.arguments import bind
from engine.play.character import Character
from engine.play.scene import Scene
from engine.play.stepper import Option
from engine.play.steps import Action, Answer, Done, Step, Value
from tui.players import public, secrecy
from tui.viewers import permissions
from tui.viewers.permissions import KnownScene
from tui.viewers.spectator import Spectator, require_seat
from tui.viewers.viewer import Reply, Result
from tui.wording import help, summaries
from tui.wording.text import LINE_WIDTH, line


class Seat(Spectator):
    def __init__(self, session: Session, name: str) -> None:
        require_seat(session, name)
        super().__init__(session, name)
        session.shared.join()
        self.refresh()

    # The open step.

    @property
    def must_decide(self) -> bool:
        step = self.session.step
        return bool(step and fold(seats.seat_of(self.session.campaign, step)) == self.seat)

    def shown(self, action: Action, step: Step) -> Step:
        audience = self.audience(Scene(self.session.campaign, step.state))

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
        return super().option(action, step, key, value)

    # Playing.

    @property
    def may_begin(self) -> bool:
        active = (audience := self.audience()).scene.active
        return bool(active and audience.plays(active) and not self.session.action)

    def run(self, text: str, stepping: bool) -> Result:
        if self.session.action and not self.session.campaign.ruleset.verbs.of_line(text):
            raise Refusal("An action is under way: wait until it is over.")
        command = permissions.read(text, self.audience())
        if not command.verb.run:
            return self._answer(command)
        action = self.opening(text, stepping)
        if faces := command.options.get("dice"):
            action = action.answered(faces)
        return self.play(action, to_the_end=not stepping)

    def _answer(self, command: Command) -> Reply:
        (argument,) = bind(KnownScene(self.audience()), command)
        if command.verb.name == "help":
            return Reply(help.explain(self.session.campaign, argument, for_a_seat=True))
        if command.verb.name == "odds":
            odds = self._odds(argument)
            return Reply([line(summaries.odds_text(each)) for each in odds], odds)
        if argument:
            sheet = public.sheet_lines(argument, self.audience(), LINE_WIDTH)
            return Reply([public.sheet_title(argument, self.audience()), *sheet])
        return Reply(public.table_lines(self.session, self.audience()))

    def actor(self) -> Character:
        audience = self.audience()
        active: Character | None = audience.scene.active
        seems = audience.turn()[1]
        if active and audience.plays(active):
            return active
        if seems and not audience.plays(seems):
            raise Refusal("It is {name}'s turn.", name=audience.name(seems))
        raise Refusal("Waiting for the GM.")

    def opening(self, text: str, stepping: bool) -> Action:
        """The action that a command begins, if this seat may begin it now."""
        session, audience = self.session, self.audience()
        command, actor = permissions.read(text, audience), self.actor()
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

    def play(self, action: Action, to_the_end: bool, tried: Step | None = None) -> Step | Record:
        """Save an opening or an answer, and run on until someone must decide.

        An option that is only being tried rolls nothing.
        """
        session = self.session
        if session.action and not self.must_decide:
            raise Refusal("An action is under way: wait until it is over.")
        if any(answer.faces or answer.total is not None for answer in self._new_answers(action)):
            permissions.require_trust(self.audience())
        with self.hiding_secrets():
            if to_the_end or self._new_answers(action) or not session.action:
                own = [self.seat] * to_the_end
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

    def _odds(self, text: str) -> tuple[Odds, ...]:
        session, audience = self.session, self.audience()
        true = permissions.with_true_names(
            permissions.read(text, audience), audience, self.actor(), False
        )
        with self.hiding_secrets():
            step = stepper.advance(session.campaign, session.state, Action(true))
        if not isinstance(step, Step) or not (forecast := self.shown(Action(true), step).forecast):
            raise Refusal("A seat sees odds only where it knows every number in them.")
        return forecast()
