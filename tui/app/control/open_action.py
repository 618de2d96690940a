"""An open action: the choices of its step, and what each key does to them."""

from collections.abc import Callable
from dataclasses import replace

from engine.commands import Command, Takes, parse, quoted, tokens
from engine.messages import Refusal
from engine.names import fold
from engine.play.arguments import bind
from engine.play.stepper import Option
from engine.play.steps import Action, Choice, Step, Value
from tui.app.control import real_dice
from tui.app.control.keymap import key_table
from tui.app.control.questions import TextQuestion
from tui.app.control.ui import PageText, StepDesk
from tui.wording import help, prompts
from tui.wording.language import _

_LAST = ("by", "dc", "mod")


class OpenAction:
    def __init__(
        self, controller: StepDesk, aside: Callable[[str], bool] = lambda _key: False
    ) -> None:
        """`aside` plays a key that leaves the action open, and says whether it was one."""
        self._aside = aside
        self.controller = controller
        self.session = controller.session
        self.focus = ""  # the key of the choice whose options are shown
        self.box = 0  # the tick box under the cursor
        self._seen: Step | None = None
        self.choices: list[Choice] = []
        self._tabs_of: object = None  # the step that they are of
        self._depth = -1
        self._turned = 0  # how far ↑ and ↓ have gone through several targets
        self._compared: object = None  # all that the options depend on
        self.catch_up()

    def catch_up(self) -> None:
        """Work out the choices and their options once for each change, not for each frame."""
        session = self.session
        if session.step is self._seen or not (session.step and session.action):
            return
        self.action: Action = session.action
        self.step: Step = self.controller.lens.shown(session.action, session.step)
        self._seen = session.step
        command = parse(self.action.line, session.campaign.ruleset.verbs)
        self._verb, self.targets = command.verb, self._aimed_at(command)
        self.choices = sorted(self._open_choices(), key=self._importance)
        keys = [choice.key for choice in self.choices]
        if self._depth != len(self.action.answers) or self.focus not in keys:
            self._depth, self.focus, self.box = len(self.action.answers), next(iter(keys), ""), 0
            self.controller.select(self.target or self.decider)
        self._compare()

    def _open_choices(self) -> list[Choice]:
        """A tab stays for the whole step, which also spares trying its options at each key."""
        at = (self.action.line, self.action.answers)
        known = {choice.key for choice in self.choices} if at == self._tabs_of else set()
        self._tabs_of, step = at, self.step
        unknown = replace(step, choices=tuple(c for c in step.choices if c.key not in known))
        known |= {choice.key for choice in self.controller.lens.choices(self.action, unknown)}
        return [choice for choice in step.choices if choice.key in known]

    def _importance(self, choice: Choice) -> int:
        first, key = self.controller.view.controls.choices, choice.key.removeprefix("def.")
        return first.index(key) if key in first else len(first) + (key in _LAST)

    def _aimed_at(self, command: Command) -> list[str]:
        """The action's targets, until its first roll is made."""
        if self.action.answers or not command.verb.has_target:
            return []
        named = bind(self.session.scene(), command, stepping=True)[0]
        return [who.key for who in (named if isinstance(named, list) else [named])]

    def _compare(self) -> None:
        choice, before = self.choice, self._compared
        rest = self.action.drafted({**self.action.draft, self.focus: ""})
        self._compared = choice and (
            self.session.campaign,
            self.session.state,
            rest,
            choice.key,
            choice.candidates,
        )
        if choice is None or self.boxes:
            self.options: list[Option] = []
        elif self._compared != before:  # ← and → only move along the same row
            self.options = self.controller.lens.options(self.action, self.step, choice)

    # How things stand.

    @property
    def choice(self) -> Choice | None:
        return next((choice for choice in self.choices if choice.key == self.focus), None)

    @property
    def decider(self) -> str:
        concerned = filter(None, (self.choice, self.step.roll, *self.step.choices))
        return next((each.who for each in concerned), prompts.actor_of(self.step))

    @property
    def is_defending(self) -> bool:
        return bool(self.action.answers) and self.decider != prompts.actor_of(self.step)

    @property
    def target(self) -> str:
        """The one whose sheet and odds are shown."""
        return self.targets[self._turned % len(self.targets)] if self.targets else ""

    @property
    def boxes(self) -> dict[str, bool]:
        """Where the choice is a list of names: each one, and whether it is ticked."""
        choice = self.choice
        if (
            not choice
            or choice.key.removeprefix("def.") not in self.controller.view.controls.ticked
        ):
            return {}
        lists = (each for each in choice.candidates if isinstance(each, tuple))
        ticked = choice.value if isinstance(choice.value, tuple) else ()
        return {str(name): name in ticked for names in lists for name in names}

    # Going on, and back.

    def accept(self) -> None:
        self.controller.advance(self.action.answered())

    def finish(self) -> None:
        self.controller.finish_with_defaults(self.action)

    def back(self) -> None:
        if earlier := self.action.back():
            self.controller.advance(earlier)
        else:
            self.controller.cancel()

    def take_dice(self, announced: bool) -> None:
        if not self.controller.lens.takes_dice:
            raise Refusal("At this table, Fursa rolls the dice.")
        if not (self.step.roll and prompts.has_dice(self.step)):
            raise Refusal("No dice are rolled at this step.")
        ask = real_dice.ask_total if announced else real_dice.ask_faces
        ask(self.controller, self.action, self.step.roll)

    # Choosing.

    def turn_to(self, key: str) -> None:
        self.focus, self.box = key, 0
        self._compare()

    def next_choice(self, step: int, among: list[Choice] | None = None) -> None:
        if keys := [choice.key for choice in among or self.choices]:
            here = keys.index(self.focus) if self.focus in keys else -step
            self.turn_to(keys[(here + step) % len(keys)])

    def shift(self, step: int) -> None:
        """→ takes the next option or ticks a box, and ← does the opposite."""
        values = [option.value for option in self.options]
        if self.boxes:
            self.tick(self.box, step > 0)
        elif self.choice and 0 <= (index := values.index(self.choice.value) + step) < len(values):
            self.pick(index)

    def pick(self, index: int) -> None:
        if self.boxes:
            self.tick(index)
        else:
            self.controller.advance(self.options[index].action)

    def tick(self, index: int, ticked: bool | None = None) -> None:
        boxes = self.boxes
        if 0 <= index < len(boxes):
            self.box, name = index, list(boxes)[index]
            boxes[name] = not boxes[name] if ticked is None else ticked
            self._set(self.focus, tuple(name for name in boxes if boxes[name]))

    def _set(self, key: str, value: Value) -> None:
        self.controller.advance(
            self.controller.lens.option(self.action, self.step, key, value).action
        )

    def _set_typed(self, choice: Choice, text: str) -> None:
        verbs = self.session.campaign.ruleset.verbs
        self._set(choice.key, prompts.read_value(verbs, self.action, choice, text))

    def ask_value(self) -> None:
        if choice := self.choice:
            label = prompts.choice_label(choice)
            self.controller.ui.ask(
                TextQuestion(label, lambda text: self._set_typed(choice, text), is_of_a_step=True)
            )

    def press(self, key: str) -> None:
        """A key with no binding: a digit, the first letter of a choice, or a slip."""
        keys, is_digit = self.controller.ui.keys.keys, key in tuple("0123456789")
        begun = [c for c in self.choices if fold(prompts.choice_label(c))[:1] == fold(key)]
        if key == keys["quit"]:
            self.controller.ui.leave()
        elif (self.controller.awaited or not begun) and self._aside(key):
            return
        elif key == keys["mark"] and self.targets and self._verb.params[0].takes is Takes.TARGETS:
            raise Refusal("To aim at several, press Esc, mark them, and begin again.")
        elif self.boxes and (is_digit or key == "x"):
            self.tick(int(key) - 1 if is_digit else self.box)
        elif is_digit and self.choice:
            self._set_typed(self._taking_numbers() or self.choice, key)
        elif key in ("d", "t"):
            self.take_dice(announced=key == "t")
        elif begun and key != "n":
            self.next_choice(1, begun)
        else:
            raise Refusal("An action is under way: Space finishes it, and u drops it.")

    def _taking_numbers(self) -> Choice | None:
        """A digit goes to the choice in view or, if that one takes words, to the first one."""
        near = filter(None, (self.choice, self.choices[0]))
        return next((each for each in near if not isinstance(each.value, str)), None)

    # Aiming.

    def move(self, step: int) -> None:
        """↑ and ↓ go through tick boxes, or else targets, or else choices."""
        if self.controller.awaited:
            self._aside("down" if step > 0 else "up")
        elif len(boxes := self.boxes) > 1:
            self.box = (self.box + step) % len(boxes)
        elif len(self.targets) > 1:
            self._turned += step
            self.controller.select(self.target)
        elif self.target and self.controller.listed:
            listed = self.controller.listed
            here = listed.index(self.target) if self.target in listed else 0
            others = (listed[(here + step * n) % len(listed)] for n in range(1, len(listed)))
            any(map(self.aim_at, others))
        else:
            self.next_choice(step)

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
            self.controller.advance(Action(text))
        self.controller.select(key)
        return True

    def help(self) -> PageText:
        rows = key_table(
            [
                ("enter", _("Accept this step and make its roll")),
                ("space", _("Finish the whole action with defaults")),
                ("escape", _("Go back one step; u drops the whole action")),
                ("right", _("Change the highlighted option; a digit or = types its value")),
                ("tab", _("Go to the next option; so does its first letter")),
                ("up", _("Change the target, or move among tick boxes")),
                ("x", _("Tick a box, or untick it; so do → and ←, and its digit")),
                ("d", _("Type the faces of real dice")),
                ("t", _("Type a total that a player announced")),
                ("⚠", _("Marks an option with a grave consequence: move to it to read which")),
            ]
        )
        for topic in filter(None, (self.focus.removeprefix("def."), self._verb.name)):
            try:
                return [*rows, (), *help.page(self.session.campaign, topic)]
            except Refusal:
                continue
        return rows
