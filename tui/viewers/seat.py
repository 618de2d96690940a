"""A player at a seat (T12, T13). Whatever they may not do is refused here or in `permissions`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from campaigns.saves.records import Record
from campaigns.session import Session
from engine.commands import Verb
from engine.messages import Refusal
from engine.model.events import Acted, Changed, CharacterEvent, Triggered, Turn, of_kind
from engine.model.recording import Value
from engine.model.state import is_off_stage, off_stage
from engine.names import fold
from engine.play import approval, seats, stepper
from engine.play.arguments import bind
from engine.play.character import Character
from engine.play.scene import Scene
from engine.play.stepper import Option
from engine.play.steps import Action, Answer, Done, Step
from engine.table.telling import from_seat
from tui.games import help, summaries
from tui.players import public, secrecy
from tui.players.audience import fights_of
from tui.players.masking import UNKNOWN
from tui.viewers import permissions
from tui.viewers.permissions import KnownScene
from tui.viewers.spectator import Spectator, require_seat
from tui.viewers.viewer import Reply, Result
from tui.wording import prompts
from tui.wording.language import _
from tui.wording.text import LINE_WIDTH, line


class Seat(Spectator):
    session: Session

    def __init__(self, session: Session, name: str) -> None:
        require_seat(session, name)
        self._off_stage = off_stage(fold(name))
        self._begun_off_stage = ""  # the line of the last action that they opened there
        session.shared.join()
        super().__init__(session, name)
        self.refresh()

    def refresh(self) -> bool:
        session = self.session
        actor = session.step and session.scene().get(prompts.actor_of(session.step))
        is_own = bool(actor and self.audience().plays(actor))
        is_asked = self.must_decide and not (session.step and session.step.approver)
        asked = session.action if is_asked or is_own else None
        fight, read_to = session.fight_key, self._read_to
        asked_of = session.step.approver if session.step and self.awaits_approval else ""
        answers, self.went_on_to = session.action and session.action.answers, ""
        changed = super().refresh()
        new = (session.journal.get(n, Record) for n in range(read_to + 1, self._read_to + 1))
        is_gone = asked and fight == session.fight_key and not session.action
        if asked and is_gone and not any(r and r.line.startswith(asked.line) for r in new):
            for_you = _("The GM dropped the action that was waiting for you.")
            self.news.append(_("The GM dropped your action.") if is_own else for_you)
        is_back = self.must_decide and session.action and session.action.answers == answers
        if is_back and (owner := session.scene().get(asked_of)):
            self.news.append(_("{name} says no: choose again.", name=self.name(owner)))
        return changed

    def follow(self) -> None:
        """An action begun off stage keeps the seat there, and so does a step of theirs anywhere."""
        session = self.session
        if session.shared.waiting_in(self._off_stage):
            session.turn_to(self._off_stage)
        elif asking := self._asked_from_elsewhere():
            session.turn_to(asking)
        elif session.fight_key == self._off_stage:
            session.turn_to(self._where())
        else:
            super().follow()

    def _asked_from_elsewhere(self) -> str:
        """A fight that the seat is not in, and where a step waits for it all the same (T18)."""
        session = self.session
        waiting = session.shared.everywhere()
        asking = [fight for fight, each in waiting.items() if self._waits_for_them(each.step)]
        own = fights_of(session.scene(), self.seat) if asking else ()
        return next((fight for fight in asking if fight not in own), "")

    @property
    def _known_action(self) -> Action | None:
        """The open action, unless it is another seat's and still waits for approval."""
        action = self.session.action
        is_unknown = action and action.held and not action.answers
        return None if is_unknown and not (self.awaits_approval or self.must_decide) else action

    @property
    def _is_in_this_fight(self) -> bool:
        here = self.session.fight_key
        return here == self._off_stage or here in fights_of(self.session.scene(), self.seat)

    @property
    def is_held_up(self) -> bool:
        return self.must_decide or bool(self._known_action and self._is_in_this_fight)

    @property
    def position(self) -> object:
        if not self._is_in_this_fight:
            return self.session.action if self.must_decide else None
        return self._known_action, self.session.state.in_this_fight

    # The open step.

    @property
    def must_decide(self) -> bool:
        return bool(self.session.step and self._waits_for_them(self.session.step))

    def _waits_for_them(self, step: Step) -> bool:
        return fold(seats.seat_of(self.session.campaign, step)) == self.seat

    def shown(self, action: Action, step: Step) -> Step:
        audience = self.audience(Scene(self.session.campaign, step.state))

        def is_own(key: str) -> bool:
            return bool((who := audience.scene.get(key)) and audience.is_own(who))

        actions = of_kind(Acted, (*step.events, *step.upcoming))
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
                Triggered(e.who, UNKNOWN if e.secret else audience.mask(e.name), e.effect)
                if isinstance(e, Triggered)
                else e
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
        if self.is_held_up and not self.session.campaign.verbs.of_line(text):
            raise self._held_up()
        command = permissions.read(text, self.audience())
        handlers: dict[str, Callable[..., Result]] = {
            "tell": self.tell,
            "fight": self._fight,
            "show": self._show,
            "odds": self._odds,
            "help": self._help,
        }
        if handler := handlers.get(command.verb.name):
            return handler(*bind(KnownScene(self.audience()), command))
        action = self.opening(text, stepping)
        if faces := command.options.get("dice"):
            action = action if command.verb.name == "roll" else action.answered(faces)
        if self.is_held_up and action.line != self._begun_off_stage:
            return self.play_before_a_defence(action.line)
        return self.play(action, to_the_end=not stepping)

    def tell(self, reader: str, text: str) -> Record:
        with self.hiding_secrets(), self._on(self._off_stage):
            return self.session.run(from_seat(self.seat, reader, text))

    @contextmanager
    def _on(self, fight: str) -> Iterator[None]:
        """Play inside this in some fight, and then go to wherever that leaves them."""
        before = self.session.fight_key
        self.session.turn_to(fight)
        try:
            yield
        finally:
            self.session.turn_to(before)
            self.follow()

    def turn_to(self, who: Character) -> None:
        if not self.audience().plays(who):
            raise Refusal("Name a character of your own.")
        self.followed = who.key
        self.follow()

    def _fight(self, name: str | None) -> Reply:
        if name:
            self.turn_to(KnownScene(self.audience()).find(name))
        return self._show(None)

    def _show(self, who: Character | None) -> Reply:
        audience = self.audience()
        if who:
            sheet = public.sheet_lines(who, audience, LINE_WIDTH)
            return Reply([public.sheet_title(who, audience), *sheet])
        return Reply(public.table_lines(self.session, audience))

    def _help(self, topic: str | None) -> Reply:
        return Reply(help.explain(self.session.campaign, topic, for_a_seat=True))

    def actor(self, verb: Verb | None = None, by: str = "") -> Character:
        """Who would play a verb: their active character or, where that is allowed, another."""
        audience = self.audience()
        active: Character | None = audience.scene.active
        named = KnownScene(audience).find(by) if by else None
        if active and audience.plays(active) and (not named or named.key == active.key):
            return active
        own = [who for who in audience.party() if audience.plays(who) and not who.gone]
        able = own if self._may_interrupt() else [who for who in own if not who.fight_key]
        if verb and verb.before_a_defence and able:
            return able[0]
        if verb and permissions.is_for_off_stage(verb) and (named or not self._is_in_this_fight):
            for who in own:
                if not who.fight_key and (not named or named.key == who.key):
                    return who
        seems = audience.turn()[1]
        if named and not audience.plays(named) and not (seems and self._is_in_this_fight):
            raise Refusal("Name a character of your own.")
        if seems and self._is_in_this_fight:
            raise Refusal("It is {name}'s turn.", name=audience.name(seems))
        if not any(who.is_fighting for who in own):
            raise Refusal("You are in no fight: for this, ask the GM to start one.")
        raise Refusal("Waiting for the GM.")

    def _may_interrupt(self) -> bool:
        """Whether it is their side's turn, or its defence that waits (T18)."""
        step, audience = self.session.step, self.audience()
        who = audience.scene.get(step.defender) if step else audience.scene.active
        return bool(who and audience.is_own(who))

    def opening(self, text: str, stepping: bool) -> Action:
        """The action that a command begins, if this seat may begin it now."""
        session, audience = self.session, self.audience()
        command = permissions.read(text, audience)
        by = command.options.get("by") or permissions.subject_off_stage(command, audience)
        actor = self.actor(command.verb, by)
        interrupts = bool(command.verb.before_a_defence) and self._may_interrupt()
        is_apart = not (actor.fight_key or interrupts)
        if not interrupts and (self.must_decide or (session.action and not is_apart)):
            raise self._held_up()
        action = Action(permissions.with_true_names(command, audience, actor, stepping))
        state = session.state_of(self._off_stage if is_apart else session.fight_key)
        with self.hiding_secrets():
            first = stepper.advance(session.campaign, state, action)
        if isinstance(first, Done) and command.verb.name != "next":
            events = (e for e in first.events if isinstance(e, CharacterEvent))
            concerned = next((e.who for e in events if not isinstance(e, Turn)), "")
            if not audience.plays(audience.scene.get(concerned) or actor):
                raise Refusal("That is for another to decide.")
        named = (audience.scene.get(key) for event in first.events for key in event.people())
        if is_apart and any(who and who.fight_key for who in named):
            raise Refusal("That must wait for your side's turn.")
        self._begun_off_stage = action.line if is_apart else ""
        return action

    def play(self, action: Action, to_the_end: bool, tried: Step | None = None) -> Step | Record:
        """Save an opening or an answer, and run on until someone must decide.

        An option that is only being tried rolls nothing.
        """
        session = self.session
        begins_off_stage = action.line == self._begun_off_stage and not self.must_decide
        fight = self._off_stage if begins_off_stage else session.fight_key
        with self.hiding_secrets(), self._on(fight):
            if session.action and not self.must_decide:
                raise self._held_up()
            if any(each.faces or each.total is not None for each in self._new_answers(action)):
                permissions.require_trust(self.audience())
            if to_the_end or self._new_answers(action) or not session.action:
                # Nobody else sees an action off stage, so it waits for nobody else.
                campaign = session.campaign
                others = {seats.GM, *campaign.seats} - {self.seat} if is_off_stage(fight) else ()
                theirs = [*others, self.seat] if to_the_end else [*others]
                action = seats.advance_with_defaults(campaign, session.state, action, theirs)
            allows = session.action and session.action.approver
            result = session.advance(self._held_if_need_be(action), seen=session.state)
            if allows and isinstance(result, Step):
                who = Scene(session.campaign, result.state).get(result.decider)
                self.went_on_to = self.name(who) if who and not result.is_approval else "GM"
            return result

    def play_before_a_defence(self, line: str) -> Step | Record:
        with self.hiding_secrets():
            return self.session.play_before_a_defence(line)

    def _held_if_need_be(self, action: Action) -> Action:
        """A Seal waits for its Master (T13), then an action on another side for the GM (T21)."""
        session, open_ = self.session, self.session.action or Action("")
        given = len(open_.answers) + bool(open_.held)
        if (held := seats.held_for_an_owner(session.campaign, session.state, action, given)).held:
            return held
        if not session.campaign.rules.approve_actions or open_.answers:
            return action
        options = action.answers[0].options if action.answers else action.draft
        first = stepper.advance(session.campaign, session.state, Action(action.line, draft=options))
        is_own_step = isinstance(first, Step) and not first.events
        if (is_own_step and not action.answers) or not approval.is_needed(session.scene(), first):
            return action
        return Action(action.line, held=action.answers[0] if action.answers else Answer())

    def _held_up(self) -> Refusal:
        if self.awaits_approval and (step := self.session.step):
            if owner := self.session.scene().get(step.approver):
                return Refusal("Your action is waiting for {name} to agree.", name=self.name(owner))
            return Refusal("Your action is waiting for the GM's approval.")
        return Refusal("An action is under way: wait until it is over.")

    def _new_answers(self, action: Action) -> tuple[Answer, ...]:
        given = self.session.action.answers if self.session.action else ()
        if action.answers[: len(given)] != given:
            raise Refusal("This has begun, and only the GM can take it back.")
        return action.answers[len(given) :]

    def drop(self, word: str = "") -> None:
        action, step = self.session.action, self.session.step
        if not (action and step and self.must_decide) or action.answers or step.events:
            raise Refusal("This has begun, and only the GM can take it back.")
        with self.hiding_secrets():
            self.session.drop(self.session.state)
            self.follow()

    def _odds(self, text: str) -> Reply:
        session, audience = self.session, self.audience()
        command = permissions.read(text, audience)
        actor = self.actor(command.verb, command.options.get("by", ""))
        true = permissions.with_true_names(command, audience, actor, False)
        with self.hiding_secrets():
            step = stepper.advance(session.campaign, session.state, Action(true))
        if not isinstance(step, Step) or not (forecast := self.shown(Action(true), step).forecast):
            raise Refusal("A seat sees odds only where it knows every number in them.")
        odds = forecast()
        return Reply([line(summaries.odds_text(each)) for each in odds], odds)
