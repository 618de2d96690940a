"""The prompt strip: the engine's pending step, and the keys that answer it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.commands.arguments import bind
from engine.commands.grammar import Command, Takes, parse, quoted, tokens
from engine.messages import Refusal
from engine.model.campaign import Campaign
from engine.model.state import State
from engine.names import fold
from engine.play import stepper
from engine.play.steps import Action, Choice, Step
from tui.app import realdice
from tui.app.comparison import Comparison, tabs
from tui.app.layer import Hint, Prompt
from tui.app.questions import Ask
from tui.app.reader import key_table
from tui.games.registry import view_of
from tui.wording import help, prompts
from tui.wording.language import _, colon
from tui.wording.spoken import say
from tui.wording.text import DOT, Line, Span, bold, line, width

if TYPE_CHECKING:
    from tui.app.fight import Fight

# The choices that matter most come first. Any other keeps the rule's own order after these.
_FIRST = (
    "what",
    "vs",
    "talent",
    "trait",
    "effort",
    "exploits",
    "fursa",
    "def",
    "cancel",
    "skill",
    "with",
)
_LAST = ("by", "dc", "mod")


def _importance(choice: Choice) -> int:
    key = choice.key.removeprefix("def.")
    if choice.key == "def.cancel":
        return _FIRST.index("cancel")
    return _FIRST.index(key) if key in _FIRST else len(_FIRST) + (key in _LAST)


class StepPrompt(Prompt):
    def __init__(self, fight: Fight) -> None:
        super().__init__(fight.shell)
        self.fight = fight
        self.session = fight.session
        self.focus = ""
        self._seen: Step | None = None
        self._depth = -1
        self._turned = 0  # how far ↑ and ↓ have gone through several targets
        self._compared: object = None  # all that the row of options depends on
        self._tab_ends: list[tuple[int, str]] = []
        self._catch_up()
        self.returns_to = prompts.actor_of(self.step) if self._target() else ""

    def _catch_up(self) -> None:
        """Work out the choices and their odds once for each change, not for each frame."""
        session = self.session
        if session.step is self._seen or not (session.step and session.action):
            return
        self.action: Action = session.action
        self.step: Step = session.step
        self._seen = self.step
        command = parse(self.action.line, session.campaign.ruleset.verbs)
        self._verb, self._targets = command.verb, self._aimed_at(command)
        self.choices = sorted(stepper.open_choices(*self._at), key=_importance)
        keys = [choice.key for choice in self.choices]
        if self._depth != len(self.action.answers) or self.focus not in keys:
            self._depth, self.focus = len(self.action.answers), next(iter(keys), "")
            self.fight.select(self._target() or self._decider())
        self._compare()

    @property
    def _at(self) -> tuple[Campaign, State, Action, Step]:
        return (self.session.campaign, self.session.state, self.action, self.step)

    @property
    def choice(self) -> Choice | None:
        return next((choice for choice in self.choices if choice.key == self.focus), None)

    def _decider(self) -> str:
        concerned = filter(None, (self.choice, self.step.roll, *self.step.choices))
        return next((each.who for each in concerned), prompts.actor_of(self.step))

    def _compare(self) -> None:
        campaign, state, action, _step = self._at
        choice, before = self.choice, self._compared
        rest = action.drafted({**action.draft, self.focus: ""})
        self._compared = choice and (
            campaign,
            state,
            rest,
            choice.key,
            choice.candidates,
            self._turned,
        )
        if choice and self._compared == before:  # ← and → only move along the same row
            self._comparison.point_at(choice)
            return
        self.options = list(stepper.legal_options(*self._at, choice)) if choice else []
        defending = bool(self.action.answers) and self._decider() != prompts.actor_of(self.step)
        self._comparison: Comparison = Comparison(
            view_of(campaign), self.step, choice, self.options, defending, self._target()
        )

    def _aimed_at(self, command: Command) -> list[str]:
        """The action's targets, until its first roll is made."""
        params = command.verb.params
        if self.action.answers or not params or params[0].name != "TARGET":
            return []
        named = bind(self.session.scene(), command, stepping=True)[0]
        return [who.key for who in (named if isinstance(named, list) else [named])]

    def _target(self) -> str:
        """The one whose sheet and odds are shown."""
        targets = self._targets
        return targets[self._turned % len(targets)] if targets else ""

    # Input.

    def press(self, key: str) -> None:
        self._catch_up()
        fight, action = self.fight, self.action
        match key:
            case "enter":
                fight.advance(action.answered())
            case "space":
                fight.finish(action.answered())
            case "escape" | "backspace" if earlier := action.back():
                fight.advance(earlier)
            case "escape" | "backspace" | "u":
                self._cancel()
            case "left" | "right":
                self._shift(1 if key == "right" else -1)
            case "up" | "down" if self._target():
                self._next_target(1 if key == "down" else -1)
            case "tab" | "shift+tab" | "up" | "down":
                self._refocus(self.choices, 1 if key in ("tab", "down") else -1)
            case "d" | "t" if not prompts.has_dice(self.step):
                raise Refusal("No dice are rolled at this step.")
            case "d" if self.step.roll:
                realdice.ask_faces(fight, action, self.step.roll)
            case "t" if self.step.roll:
                realdice.ask_total(fight, action, self.step.roll)
            case "=" if self.choice:
                self.shell.push(Ask(self.shell, prompts.choice_label(self.choice), self._set_typed))
            case _ if key == self.shell.keymap.keys["quit"]:
                self.shell.terminal.leave()
            case _ if key == self.shell.keymap.keys["mark"] and self._may_aim_at_several():
                raise Refusal("To aim at several, press Esc, mark them, and begin again.")
            case _ if key in tuple("0123456789") and self.choice:
                self._set_typed(key)
            case _ if key != "n" and (begun := self._begun_by(key)):
                self._refocus(begun, 1)
            case _ if not fight.scroll_log(key):
                raise Refusal("An action is under way: Space finishes it, and u drops it.")

    def _may_aim_at_several(self) -> bool:
        return bool(self._targets) and self._verb.params[0].takes is Takes.TARGETS

    def _begun_by(self, key: str) -> list[Choice]:
        return [c for c in self.choices if fold(prompts.choice_label(c))[:1] == fold(key)]

    def _cancel(self) -> None:
        self.session.cancel()
        self.fight.sync()
        self.fight.select(self.returns_to or self.fight.selected.key)

    def _refocus(self, among: list[Choice], step: int) -> None:
        if keys := [choice.key for choice in among]:
            self.focus = (
                keys[(keys.index(self.focus) + step) % len(keys)] if self.focus in keys else keys[0]
            )
            self._compare()

    def _shift(self, step: int) -> None:
        values = [option.value for option in self.options]
        if self.choice and 0 <= (index := values.index(self.choice.value) + step) < len(values):
            self.fight.advance(self.options[index].action)

    def _set_typed(self, text: str) -> None:
        if choice := self.choice:
            value = prompts.read_value(
                self.session.campaign.ruleset.verbs, self.action, choice, text
            )
            self.fight.advance(stepper.try_option(*self._at, choice.key, value).action)

    def _next_target(self, step: int) -> None:
        if len(self._targets) > 1:
            self._turned += step
            self.fight.select(self._target())
            self._compare()
            return
        listed, target = self.fight.listed, self._target()
        here = listed.index(target) if target in listed else 0
        any(self.aim_at(listed[(here + step * n) % len(listed)]) for n in range(1, len(listed)))

    def aim_at(self, key: str) -> bool:
        """Change the target, keeping the options already set if they are still legal."""
        self._catch_up()
        if len(self._targets) != 1:
            return False
        verb, _old, *rest = tokens(self.action.line)
        text = " ".join([verb, quoted(self.fight.scene[key].name), *rest])
        if not self.fight.could(text):
            return False
        try:
            self.fight.advance(Action(text, (), self.action.draft))
        except Refusal:
            self.fight.advance(Action(text))
        self.fight.select(key)
        return True

    def click(self, x: int, y: int) -> None:
        if y == 1 and (key := next((key for end, key in self._tab_ends if x < end), None)):
            self.focus = key
            self._compare()
        elif y > 1 and (option := self._comparison.option_at(x)):
            self.fight.advance(option.action)

    # Output.

    def strip(self, columns: int, height: int) -> list[Line]:
        self._catch_up()
        warnings = [line(Span(f" ⚠ {say(warning)}", "warn bold")) for warning in self.step.warnings]
        rows = [self._title(columns)]
        if self.choices:
            row, self._tab_ends = tabs(self.choices, self.focus, columns)
            rows.append(row)
        table = self._comparison.draw(columns, height - len(rows) - len(warnings))
        return [*rows, *table, *warnings][:height]

    def _title(self, columns: int) -> Line:
        """Who decides, on whom, and the roll: term by term if there is room, or else summed."""
        scene, roll, decider = self.fight.scene, self.step.roll, self._decider()
        lead = scene[decider].name if decider else ""
        if self.choice:
            lead = _("{who} decides", who=lead)
        elif prompts.has_dice(self.step):
            lead = _("{who} rolls", who=lead)
        title = line(" ", Span(lead, "title"))
        if (target := self._target()) and target != decider:
            targets = self._targets
            among = f" {targets.index(target) + 1}/{len(targets)}" if len(targets) > 1 else ""
            title += line(" → ", bold(scene[target].name), among, Span(" ↑↓", "key"))
        if not roll:
            return title
        title += line(DOT, "" if roll.who == decider else scene[roll.who].name + colon())
        whole = title + prompts.roll_text(roll)
        return whole if width(whole) <= columns else title + prompts.roll_text(roll, summed=True)

    def hints(self) -> list[Hint]:
        self._catch_up()
        rolls = prompts.has_dice(self.step)
        hints = [
            ("enter", _("roll") if rolls else _("ok"), True),
            ("space", _("finish"), True),
            ("right", _("change"), self.choice),
            ("d", _("dice"), rolls),
            ("escape", _("back"), True),
            ("t", _("total"), rolls),
            ("=", _("type a value"), self.choice),
        ]
        return [(key, meaning) for key, meaning, applies in hints if applies]

    def help(self) -> list[Line]:
        rows = key_table(
            [
                ("enter", _("Accept this step and make its roll")),
                ("space", _("Finish the whole action with defaults")),
                ("escape", _("Go back one step; u drops the whole action")),
                ("right", _("Change the highlighted option; a digit or = types its value")),
                ("tab", _("Go to the next option; so does its first letter")),
                ("up", _("Change the target")),
                ("d", _("Type the faces of real dice")),
                ("t", _("Type a total that a player announced")),
                ("⚠", _("Marks an option with a grave consequence: move to it to read which")),
            ]
        )
        rows += [
            (),
            line(_("The small bar is the spread of grades, from a Grade 4 lost to a Grade 4 won.")),
        ] * bool(self._comparison.has_grades)
        for topic in (self.focus.removeprefix("def."), self._verb.name):
            try:
                return [*rows, (), *help.explain(self.session.campaign, topic)] if topic else rows
            except Refusal:
                continue
        return rows
