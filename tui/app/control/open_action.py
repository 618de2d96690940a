"""An open action: the choices of its step, and what each key does to them."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.commands import quoted, tokens
from engine.dice.odds import Odds
from engine.messages import N_, Refusal
from engine.model.recording import Value
from engine.names import fold
from engine.play import approval, seats
from engine.play.arguments import targets_of
from engine.play.stepper import Option
from engine.play.steps import Action, Choice, Step
from engine.table.targets import are_allies
from tui.app.control.controller import FightController
from tui.app.control.keymap import key_table
from tui.app.control.prompts import real_dice
from tui.app.control.questions import TextQuestion
from tui.app.control.ui import PageText
from tui.games import help
from tui.wording import prompts
from tui.wording.language import _

Request = Callable[["OpenAction"], object]  # what a key or a click asks for
ONE_MORE = {"f": "fursa", "c": "cancel", "e": "exploits"}  # the choices that a key counts up
_LAST = ("by", "dc", "mod")
_MOST_SHOWN = 4
_KEYS = (
    ("enter", N_("Accept this step and make its roll")),
    ("space", N_("Finish the whole action with defaults")),
    ("escape", N_("Go back one step; u drops the whole action")),
    ("right", N_("Change the highlighted option; a digit or = types its value")),
    ("tab", N_("Go to the next option, or to those not shown; so does its first letter")),
    ("up", N_("Change the target, among the foes who are up")),
    ("escape", N_("For an ally or several targets, press Esc, mark them, and begin again.")),
    ("1-9", N_("Tick one more box, or untick it")),
    ("d", N_("Type the faces of real dice")),
    ("t", N_("Type a total that a player announced")),
    ("f e c", N_("Spend a Fursa, declare an Exploit, cancel one")),
    ("b", N_("Edit a sheet or a house rule: the action waits")),
    ("⚠", N_("Marks an option with a grave consequence: move to it to read which")),
)


class OpenAction:
    def __init__(self, controller: FightController) -> None:
        self.controller, self.viewer = controller, controller.viewer
        self.session = controller.session
        self.action = Action("")
        self.choices: list[Choice] = []
        self.options: list[Option] = []  # of the choice in focus
        self.focus = ""  # the key of that choice
        self.box = 0  # the tick box under the cursor
        self.targets: list[str] = []  # until the first roll is made
        self.wants_total = False  # a player is to call one, and the field for it should be open
        self.is_unasked = False  # that field came up with the action, before any Enter
        self.typed_total = ""  # so far, which a change of option must not lose
        self._usual = ("target", "count", *controller.view.controls.choices)  # which come first
        self._played: Step | None = None  # as the session has it, before the viewer narrows it
        self._target_index = 0  # how far ↑ and ↓ have gone through several targets
        self._odds: dict[tuple[Step, str], Odds | None] = {}

    def catch_up(self) -> None:
        """Take in the session's open step, working out only what has changed with it."""
        session, before = self.session, self.action
        if session.step is self._played or not (session.step and session.action):
            return
        self.action, self._played = session.action, session.step
        self.step = self.viewer.shown(session.action, session.step)
        command = session.campaign.parse(self.action.line)
        self._verb = command.verb
        is_aimed = self.action.answers or self.action.held
        self.targets = [] if is_aimed else targets_of(session.scene(), command)
        is_same_step = (before.line, before.answers) == (self.action.line, self.action.answers)
        self.choices = sorted(self._open_choices(is_same_step), key=self._importance)
        keys = [choice.key for choice in self.choices]
        is_new = not before.line or len(before.answers) != len(self.action.answers)
        if is_new:
            went_back = len(before.answers) > len(self.action.answers)
            self.wants_total = self.is_a_players_roll and not went_back
            self.typed_total = ""
            self.is_unasked = not (self.action.answers or self.step.events)
        if is_new or self.focus not in keys:
            self.turn_to(next(iter(keys), ""))
            self.controller.select(self.target or self.decider, unfolded=not self.step.plan)
        elif all(option.action != self.action for option in self.options):  # not a move along them
            self._list_options()

    def _open_choices(self, is_same_step: bool) -> list[Choice]:
        """The choices to show as tabs. One that had a tab at this step keeps it, untried."""
        known, step = {choice.key for choice in self.choices if is_same_step}, self.step
        unknown = replace(step, choices=tuple(c for c in step.choices if c.key not in known))
        known |= {choice.key for choice in self.viewer.choices(self.action, unknown)}
        return [choice for choice in step.choices if choice.key in known]

    def _importance(self, choice: Choice) -> int:
        first, name = self._usual, choice.name
        return first.index(name) if name in first else len(first) + (name in _LAST)

    def _list_options(self) -> None:
        choice = None if self.boxes else self.choice
        self.options = self.viewer.options(self.action, self.step, choice) if choice else []

    # How things stand.

    @property
    def choice(self) -> Choice | None:
        return next((choice for choice in self.choices if choice.key == self.focus), None)

    @property
    def shown(self) -> list[Choice]:
        """The few that they really have, and any that is changed. Tab goes on to the others."""
        first = [each for each in self.choices if each.name in self._usual][:_MOST_SHOWN]
        is_short = len(self.choices) <= _MOST_SHOWN or self.step.is_approval
        if is_short or self.choice not in first:
            return self.choices
        return [each for each in self.choices if each in first or each.value != each.default]

    @property
    def decider(self) -> str:
        if self.step.is_approval:
            return self.step.approver or self.step.asker
        concerned = filter(None, (self.choice, self.step.roll, *self.step.choices))
        keys = (each.who for each in (*concerned, *self.step.plan))
        return next(keys, prompts.actor_of(self.step))

    @property
    def is_defending(self) -> bool:
        return bool(self.action.answers) and self.decider != prompts.actor_of(self.step)

    @property
    def is_a_players_roll(self) -> bool:
        """Whether the step ends with a total to be typed here (T15)."""
        is_ours = not (self.controller.is_in_the_past or self.controller.awaited)
        return is_ours and self.viewer.takes_dice and self._is_called_out

    @property
    def _is_called_out(self) -> bool:
        return seats.is_a_players_roll(self.session.campaign, self.step)

    @property
    def target(self) -> str:
        """The key of the target whose sheet and odds are shown."""
        return self.targets[self._target_index % len(self.targets)] if self.targets else ""

    @property
    def boxes(self) -> dict[str, bool]:
        """Where the choice is a list of names: each one, and whether it is ticked."""
        choice = self.choice
        if not choice or choice.name not in self.controller.view.controls.ticked:
            return {}
        lists = (each for each in choice.candidates if isinstance(each, tuple))
        ticked = choice.value if isinstance(choice.value, tuple) else ()
        return {str(name): name in ticked for names in lists for name in names}

    def odds(self, step: Step, target: str) -> Odds | None:
        """The first target's stand in if none is given, or another takes their blow."""
        if (key := (step, target)) not in self._odds:
            every = step.forecast() if step.forecast else ()
            own = (odds for odds in every if odds.target == target)
            self._odds[key] = next(own, next(iter(every), None))
        return self._odds[key]

    # Going on, and back.

    @property
    def _takes_defaults(self) -> bool:
        """Whether each answer is followed by defaults. A correction stops at every roll."""
        return self._verb.takes_defaults and self.viewer.is_gm and not self.action.earlier

    def accept(self) -> None:
        if self.is_a_players_roll:
            self.wants_total, self.is_unasked = True, False
        elif self._takes_defaults:
            self.controller.finish_with_defaults(self.action.answered())
        else:
            self.controller.advance(self.action.answered())

    def finish(self) -> None:
        if self.is_a_players_roll:
            self.wants_total, self.is_unasked = True, False
        else:
            self.controller.finish_with_defaults(self.action)

    def drop(self) -> None:
        if self.step.approver and not self.viewer.is_gm:
            self.back()
        elif seat := approval.seat_of(self.session.scene(), self.step):
            question = _("Drop it. A word for {seat}, if any:", seat=seat)
            self.controller.ui.ask(
                TextQuestion(question, self.controller.cancel, is_of_a_step=True)
            )
        else:
            self.controller.cancel()

    def back(self) -> None:
        if self.step.approver:
            with self.controller.saving():
                self.viewer.decline()
        elif earlier := self.action.back():
            self.controller.advance(earlier)
        else:
            self.drop()

    def take_dice(self, announced: bool = False, typed: str = "") -> None:
        if not self.viewer.takes_dice:
            raise Refusal("At this table, the app rolls the dice.")
        if not (self.step.roll and prompts.has_dice(self.step)):
            raise Refusal("No dice are rolled at this step.")
        if announced and self.is_a_players_roll and (self.wants_total or typed):
            self.wants_total, self.is_unasked = True, False
            self.typed_total += typed
        elif announced:
            question = real_dice.total_question(
                self.controller, self.action, self.step.roll, self._takes_defaults
            )
            question.text, question.is_begun = typed, True
            self.controller.ui.ask(question)
        else:
            real_dice.ask_faces(self.controller, self.action, self.step.roll)

    # Choosing.

    def turn_to(self, key: str) -> None:
        self.focus, self.box = key, 0
        self._list_options()

    def next_choice(self, step: int, among: list[Choice] | None = None) -> None:
        if keys := [choice.key for choice in among or self.choices]:
            here = keys.index(self.focus) if self.focus in keys else -step
            self.turn_to(keys[(here + step) % len(keys)])

    def shift(self, step: int) -> None:
        """→ takes the next option or the next box alone, and ← the one before, or no box."""
        values = [option.value for option in self.options]
        if boxes := self.boxes:
            index = min(self.box + step if any(boxes.values()) else min(0, step), len(boxes) - 1)
            self._set(self.focus, tuple(boxes)[index : index + 1] if index >= 0 else ())
            self.box = max(0, index)
        elif self.choice and 0 <= (index := values.index(self.choice.value) + step) < len(values):
            self.pick(index)

    def pick(self, index: int) -> None:
        if self.boxes:
            self.tick(index)
        else:
            self._choose(self.options[index])

    def tick(self, index: int) -> None:
        boxes = self.boxes
        if 0 <= index < len(boxes):
            self.box, name = index, list(boxes)[index]
            boxes[name] = not boxes[name]
            self._set(self.focus, tuple(name for name in boxes if boxes[name]))

    def _set(self, key: str, value: Value) -> None:
        self._choose(self.viewer.option(self.action, self.step, key, value))

    def _choose(self, option: Option) -> None:
        self.controller.advance(option.action, option.step)

    def _set_typed(self, choice: Choice, text: str) -> None:
        verbs = self.session.campaign.verbs
        self._set(choice.key, prompts.read_value(verbs, self.action, choice, text))

    def countable(self, name: str) -> Choice | None:
        """The choice of this name, on whichever side is to roll."""
        roller = self.step.roll.who if self.step.roll else self.decider
        own = (each for each in self.choices if each.who == roller)
        return next((each for each in own if each.name == name), None)

    def add_one(self, choice: Choice) -> None:
        """Take the next value of a choice, and after the last, the first."""
        self.turn_to(choice.key)
        values = [option.value for option in self.options]
        self.pick((values.index(choice.value) + 1) % len(values))

    def ask_value(self) -> None:
        if choice := self.choice:
            label = prompts.choice_label(choice)
            self.controller.ui.ask(
                TextQuestion(label, lambda text: self._set_typed(choice, text), is_of_a_step=True)
            )

    def press(self, key: str) -> None:
        """A key with no binding: a digit, the first letter of a choice, or a mistake."""
        is_digit, begun = key in tuple("0123456789"), self._choices_begun_by(key)
        if self.boxes and (is_digit or key == "x"):
            self.tick(int(key) - 1 if is_digit else self.box)
        elif is_digit and (choice := self._taking_numbers()):
            self._set_typed(choice, key)
        elif is_digit and self.step.roll:
            self.take_dice(announced=True, typed=key)
        elif key in ("d", "t"):
            self.take_dice(announced=key == "t")
        elif choice := self.countable(ONE_MORE.get(key, "")):
            self.add_one(choice)
        elif begun and key != "n":
            self.next_choice(1, begun)
        elif self.wants_total:
            raise Refusal("Type the total and press Enter. Esc shows the options, and u drops all.")
        else:
            raise Refusal("An action is under way: Space finishes it, and u drops it.")

    def has_a_use_for(self, key: str) -> bool:
        """Whether a small letter goes to a choice, or counts one up."""
        found = self._choices_begun_by(key) or self.countable(ONE_MORE.get(key, ""))
        return bool(found) and not key.isupper()

    def _choices_begun_by(self, letter: str) -> list[Choice]:
        return [c for c in self.choices if fold(prompts.choice_label(c))[:1] == fold(letter)]

    def _taking_numbers(self) -> Choice | None:
        """The choice that a digit sets: the one in focus or, if that takes words, the first.

        With none, and in the correction of a total that was called out, a digit begins a total.
        """
        if self.controller.is_in_the_past and self._is_called_out:
            return None
        near = filter(None, (self.choice, self.countable("count"), *self.choices[:1]))
        return next((each for each in near if not isinstance(each.value, str)), None)

    # Aiming.

    def move(self, step: int) -> None:
        """↑ and ↓ go through the targets."""
        if self.controller.awaited:
            self.controller.move_selection("down" if step > 0 else "up")
        elif len(self.targets) > 1:
            self._target_index += step
            self.controller.select(self.target)
        elif self.target and self.controller.listed:
            listed = self.controller.listed
            here = listed.index(self.target) if self.target in listed else 0
            others = (listed[(here + step * n) % len(listed)] for n in range(1, len(listed)))
            for key in others:
                if self._is_offered(key) and self.aim_at(key):
                    break

    def _is_offered(self, key: str) -> bool:
        """The fallen are passed over, and so are allies, unless the GM began on one."""
        scene = self.controller.scene
        who, actor = scene[key], scene[self.decider]
        if not self.viewer.is_gm:  # a seat's blow at its own side would pass the GM unseen
            return who.status == "up" and who.team != actor.team
        is_among_friends = are_allies(actor, scene[self.target])
        return who.status == "up" and (is_among_friends or not are_allies(actor, who))

    def aim_at(self, key: str) -> bool:
        """Change the target, keeping the options already set if they are still legal."""
        if len(self.targets) != 1:
            return False
        verb, _old, *rest = tokens(self.action.line)
        text = " ".join([verb, quoted(self.controller.scene[key].name), *rest])
        if not self.controller.preview(text):
            return False
        try:
            self.controller.advance(Action(text, (), self.action.draft))
        except Refusal:
            self.controller.begin(text)
        self.controller.select(key)
        return True

    def help(self) -> PageText:
        rows = key_table([(key, _(text)) for key, text in _KEYS])
        for topic in filter(None, (self.focus.removeprefix("def."), self._verb.name)):
            try:
                return [*rows, (), *help.page(self.session.campaign, topic)]
            except Refusal:
                continue
        return rows
