"""What a rule sees while it runs: the scene, the command's options, the dice.

A rule is a plain function that reads top to bottom. It asks for choices with `choose` and for
dice with `roll`. When the action is played step by step and the answers run out, `roll` stops it
with `Paused`; the next answer replays it from the start, which is cheap and needs no saved stack.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from engine.dice.throwing import Dice, face, throw
from engine.messages import Message, Refusal
from engine.model.events import Acted, PassedOver, Rolled
from engine.model.recording import Value
from engine.model.state import State
from engine.names import fold
from engine.play.campaign import Campaign
from engine.play.character import Character
from engine.play.recorder import Recorder
from engine.play.scene import C, Scene
from engine.play.steps import Action, Answer, Choice, Forecast, Roll, Step
from engine.schema.kinds import NUMBER

V = TypeVar("V", bound=Value)
_DEFAULTS = Answer()


class Paused(Exception):
    def __init__(self, step: Step) -> None:
        self.step = step


class TooFewFaces(Refusal):
    pass


class Play(Scene[C]):
    def __init__(
        self,
        campaign: Campaign,
        state: State,
        options: Mapping[str, Any],
        action: Action,
        stepping: bool,
        recorder: Recorder | None = None,
    ) -> None:
        super().__init__(campaign, state)
        self.options = options
        self.stepping = stepping
        self.recorder = recorder  # only where the command will be saved
        self.warnings: list[Message] = []
        self.after_action: list[Callable[[], None]] = []  # run once the action is over
        self.asking = stepping or action.begun  # its steps are counted, even if none pauses
        self._action = action
        self._asked: Collection[str] | None = None  # whose steps count, if not everyone's
        self._faces = list(reversed(options.get("dice", ())))
        self._choices: list[Choice] = []
        self._step = 0
        self._held: Step | None = None  # the open step, while what follows it is being tried
        self._step_began: tuple[State, int, int] | None = None
        self._chosen = self._answer().options

    def _answer(self) -> Answer:
        answers = self._action.answers
        if self._step < len(answers):
            return answers[self._step]
        at_draft = self._step == len(answers) and self._action.draft
        return Answer(self._action.draft) if at_draft else _DEFAULTS

    def fork(self) -> "Play[C]":
        """A scratch copy on which to look ahead, with defaults for the choices still to come."""
        line = Action(self._action.line)
        scratch: Play[C] = Play(self.campaign, self.state(), self.options, line, False)
        scratch._statuses = {scratch[who.key]: was for who, was in self._statuses.items()}
        return scratch

    def _named_before(self, name: str) -> C | None:
        return self.get(self.recorder.earlier.names.get(fold(name), "")) if self.recorder else None

    def answers_to(self, name: str) -> bool:
        return super().answers_to(name) or bool(self._named_before(name))

    def find(self, name: str) -> C:
        """The character whom a name stands for or, in a replay, stood for."""
        if not self.recorder:
            return super().find(name)
        who = self._named_before(name)
        if not who and fold(name) in self.recorder.earlier.names:
            raise Refusal("{name} is not there.", name=name)
        who = who or super().find(name)
        self.recorder.names[fold(name)] = who.key
        return who

    def whose_turn(self) -> C | None:
        """The active combatant or, in a replay, the one who was."""
        if not self.recorder:
            return self.active
        who = self.get(self.recorder.earlier.actor) if self.recorder.earlier.actor else self.active
        self.recorder.actor = who.key if who else ""
        return who

    def actor(self) -> C:
        """Whoever `by=` names, or else the active combatant (T4)."""
        actor = self.find(self.options["by"]) if "by" in self.options else self.whose_turn()
        if actor is None:
            raise Refusal("It is nobody's turn: name who acts with by=NAME, or `start` a fight.")
        actor.require_able()
        return actor

    def warn(self, template: str, /, **values: object) -> None:
        self.warnings.append(Message(template, **values))

    def ask_only(self, keys: Collection[str]) -> None:
        """From here on, all others take their defaults with no step, except in a correction."""
        if not self._action.earlier:
            self._asked, self.asking = keys, self.asking and bool(keys)

    def _is_asked(self, key: str) -> bool:
        return self.asking and (self._asked is None or key in self._asked)

    def choose(self, key: str, who: Character, candidates: Iterable[V], default: V) -> V:
        """An option's value, unchecked: the command's, the step's answer, or the default."""
        if not (self.asking or self.recorder):
            given: V = self.options.get(key, default)
            return given
        if not self._is_asked(who.key):
            chosen = {} if self.asking else self._chosen  # the open step is someone else's
            return cast(V, self.options.get(key, self._answered(chosen, key, who.key, default)))
        self.begin_step()
        if key in self.options:
            return cast(V, self.options[key])
        offered = tuple(dict.fromkeys([*candidates, default]))
        if len(offered) > 1:
            self._end_step_if_seat_changes(who.key)
        value = self._answered(self._chosen, key, who.key, default)
        offered = tuple(dict.fromkeys([*offered, value]))
        if len(offered) > 1:
            self._choices.append(Choice(key, who.key, offered, default, value))
        return value

    def _end_step_if_seat_changes(self, who: str) -> None:
        """A step has one decider (T13), so it ends where another seat's part begins."""
        if not (self._choices and self.campaign.seats):
            return
        if fold(self[self._choices[0].who].sheet.seat) == fold(self[who].sheet.seat):
            return
        if self._is_unanswered:
            # The rule runs on to its next roll, which may yet refuse what was chosen here.
            self._held = self._held or self._open_step(None, None)
            self._choices, self._chosen = [], {}
        else:
            self.confirm()
        self.begin_step()

    def usual(self, key: str, default: V) -> V:
        """An option's default, which whoever began the action may have replaced as `usual.KEY`."""
        return self._answered(self._chosen, f"usual.{key}", "", default)

    def _answered(self, chosen: Mapping[str, Value], key: str, who: str, default: V) -> V:
        value = chosen.get(key)
        if self.recorder and key not in self.options:
            value = self.recorder.decide(key, who, value)
        return default if value is None else cast(V, value)

    def confirm(self, forecast: Forecast | None = None, plan: Sequence[Acted] = ()) -> None:
        """End a step that has no roll. It is skipped if there was nothing to choose."""
        if self._choices or self._held or ((forecast or plan) and self._is_asked("")):
            answer = self._pause(None, forecast, tuple(plan))
            if answer.faces or answer.total is not None:
                raise Refusal("Nothing is rolled at this step.")

    def roll(self, roll: Roll, forecast: Forecast | None = None) -> int:
        """End a step with a roll, log it, and return its total."""
        answer = _DEFAULTS
        supplied = roll.announced is not None or bool(self._faces)
        self._end_step_if_seat_changes(roll.who)
        if self._choices or self._held or (self._is_asked(roll.who) and (forecast or not supplied)):
            answer = self._pause(roll, forecast)
        roll = self._as_announced(roll, answer, supplied)
        typed = list(reversed(answer.faces))
        if roll.announced is not None:
            _refuse_leftovers(typed)
            terms = roll.counted if len(roll.counted) > 1 else ()
            self.emit(Rolled(roll.who, roll.purpose, roll.bonus, (), terms, roll.difficulty, True))
            return roll.bonus
        if typed and (missing := sum(pool.number for pool in roll.pools) - len(typed)) > 1:
            raise TooFewFaces("{n} more dice are needed: give every face of this roll.", n=missing)
        draw = partial(self._draw, typed=typed) if typed else self._draw
        dice = tuple([throw(pool, draw) for pool in roll.pools if pool.number])
        _refuse_leftovers(typed)
        total = roll.bonus + sum([sum(thrown.faces) for thrown in dice])
        self.emit(Rolled(roll.who, roll.purpose, total, dice, roll.terms, roll.difficulty))
        return total

    def _as_announced(self, roll: Roll, answer: Answer, supplied: bool) -> Roll:
        """A roll with the total that was given at its step, now or before a replay."""
        total = None if answer.total is None else NUMBER.read(answer.total)
        raw = answer.raw
        if total is not None and roll.announced is not None:
            raise Refusal("No dice are rolled at this step.")
        if self.recorder:
            earlier = self.recorder.begin(roll)
            if earlier and total is None and not (supplied or answer.faces):
                total, raw = earlier.total, earlier.raw
            if total is not None:
                self.recorder.announce(total, raw)
        return roll if total is None else roll._replace(announced=total, raw=raw)

    def free_dice(self) -> Callable[[int], int]:
        """A function from a die's sides to a face, for dice that are no roll of the rules."""
        if self.recorder:
            self.recorder.begin(Roll("", "free", (), ()))
        return self._draw

    def _draw(self, sides: int, typed: list[int] | None = None) -> int:
        """A real die's face if there is one, or the one that fell before, or else a new one."""
        value = self.recorder.recall(sides) if self.recorder else None
        if typed is not None or self._faces:
            value = _take(self._faces if typed is None else typed, sides)
        elif value is None:
            seed, counter = self.dice.seed, self.dice.counter
            self.dice, value = Dice(seed, counter + 1), face(seed, counter, sides)
        if self.recorder:
            self.recorder.fell(sides, value)
        return value

    @property
    def _is_unanswered(self) -> bool:
        return self.stepping and self._step >= len(self._action.answers)

    def _open_step(self, roll: Roll | None, forecast: Forecast | None) -> Step:
        state, emitted, warned = self._step_began or self._here()
        past, upcoming = tuple(self.events[:emitted]), tuple(self.events[emitted:])
        warnings = tuple(self.warnings[warned:])
        then = self.recorder.last_time(roll) if self.recorder and roll else None
        return Step(tuple(self._choices), roll, state, past, upcoming, warnings, forecast, (), then)

    def _pause(
        self, roll: Roll | None, forecast: Forecast | None, plan: tuple[Acted, ...] = ()
    ) -> Answer:
        if self._held:
            raise Paused(replace(self._held, forecast=forecast))
        if self._is_unanswered:
            raise Paused(replace(self._open_step(roll, forecast), plan=plan))
        answer = self._answer()
        self._step += 1
        self._choices = []
        self._chosen = self._answer().options
        self._step_began = None
        return answer

    def begin_step(self) -> None:
        """Note the state before a step's first choice, which nothing chosen can change."""
        if self.stepping and not self._step_began:
            self._step_began = self._here()

    def _here(self) -> tuple[State, int, int]:
        return (self.state(), len(self.events), len(self.warnings))

    def end_action(self) -> None:
        self.report_statuses()
        while self.after_action:
            self.after_action.pop(0)()

    def finish(self) -> None:
        _refuse_leftovers(self._faces)
        if self.campaign.seats:
            before = Scene[C](self.campaign, self.began_as)
            for who in self.changed():
                if (was := before.get(who.key)) and was.team != who.team:
                    who.on_change_of_side(self)
        if self.passed_over:
            self.emit(PassedOver(tuple(dict.fromkeys(self.passed_over))))
        if self.recorder:
            self.remember_secrets()


def _take(faces: list[int], sides: int) -> int:
    if not faces:
        raise TooFewFaces("One more d{sides} is needed: give every face of this roll.", sides=sides)
    if not 1 <= faces[-1] <= sides:
        raise Refusal("A d{sides} cannot show {face}.", sides=sides, face=faces[-1])
    return faces.pop()


def _refuse_leftovers(faces: list[int]) -> None:
    if faces:
        extra = ", ".join(map(str, reversed(faces[-12:])))
        raise Refusal("The rules roll fewer dice than that: leave out {faces}.", faces=extra)
