"""The strip: who decides what in an open action, with the price and the odds of each option."""

from collections.abc import Callable
from functools import cache, partial
from itertools import accumulate

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from engine.dice.odds import Odds
from engine.messages import N_
from engine.play.steps import Choice, Step
from tui.app.control.open_action import OpenAction
from tui.app.widgets import comparison
from tui.app.widgets.frame_edge import BOTTOM, TOP, FrameEdge
from tui.app.widgets.lines import Lines
from tui.app.widgets.stack import Stack
from tui.wording import prompts
from tui.wording.language import _, colon
from tui.wording.text import DOT, Line, Span, bold, dim, fit, flow, joined, line, spread, width
from tui.wording.translating import translate

_ROOMY = 100  # columns
_BETWEEN_TABS = Span("│", "faint")
_Spot = tuple[int, Callable[[], object]]  # where something to click ends, and what it does
_BINDINGS = [
    Binding("enter", "roll", N_("roll")),
    Binding("enter", "accept", N_("ok")),
    Binding("space", "finish", N_("finish")),
    Binding("right", "shift(1)", N_("change")),
    Binding("right", "tick(1)", N_("tick")),
    Binding("tab", "next_choice(1)", show=False),
    Binding("d", "dice(False)", N_("dice")),
    Binding("escape", "back", N_("back")),
    Binding("t", "dice(True)", N_("total")),
    Binding("equals_sign", "type_value", N_("type a value"), key_display="="),
    Binding("left", "shift(-1)", show=False),
    Binding("left", "tick(-1)", show=False),
    Binding("shift+tab", "next_choice(-1)", show=False),
    Binding("up", "move(-1)", show=False),
    Binding("down", "move(1)", show=False),
    Binding("backspace", "back", show=False),
    Binding("u", "drop", show=False),
]
_BOUND = {binding.key for binding in _BINDINGS} | {"pageup", "pagedown"}  # the screen's


class StepStrip(Stack, can_focus=True, inherit_bindings=False):
    BINDINGS = [*_BINDINGS]

    open_action: OpenAction

    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self._odds: dict[tuple[int, str], tuple[Step, Odds | None]] = {}
        self._spots: dict[int, list[_Spot]] = {}  # by row
        self._head, self._body, self._foot = (
            FrameEdge(TOP, "accent"),
            Lines(),
            FrameEdge(BOTTOM, "accent"),
        )
        self._compared: tuple[object, object, list[comparison.Measure]] = (None, None, [])
        self._depth = self._tallest = 0

    def compose(self) -> ComposeResult:
        return [self._head, self._body, self._foot]

    @property
    def rows(self) -> int:
        return self._body.rows + 2 if self.display else 0

    def follow(self, open_action: OpenAction | None) -> None:
        self.display = open_action is not None
        if not open_action:
            self._odds, self._tallest = {}, 0
            self._body.show(())
            return
        self.open_action = open_action
        if self._depth != len(open_action.action.answers):
            self._depth, self._tallest = len(open_action.action.answers), 0
        odds, room = self._odds_of(open_action.step), self.app.size.width - 8
        grades = (
            comparison.grade_spread(odds, open_action.is_defending) if odds and odds.grades else ()
        )
        self._head.show(self._title(room))
        self._foot.show(grades)
        self._body.show(cache(self._rows))

    # Keys and clicks.

    def watch_has_focus(self, has_focus: bool) -> None:
        """It looks the same either way, so its styles need not be worked out again."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        open_action = self.open_action
        rolls, boxes = prompts.has_dice(open_action.step), bool(open_action.boxes)
        return {
            "roll": rolls,
            "accept": not rolls,
            "dice": rolls and open_action.controller.lens.takes_dice,
            "shift": bool(open_action.choice) and not boxes,
            "tick": boxes,
            "next_choice": len(open_action.choices) > 1,
            "type_value": bool(open_action.choice),
        }.get(action, True)

    async def on_key(self, event: events.Key) -> None:
        no_dice = event.key in ("d", "t") and not self.check_action("dice", ())
        if event.key not in _BOUND or no_dice:
            event.stop()
            key = event.character if event.is_printable else event.key
            await self.app.run_action(("", "press", (key,)), self)

    def action_press(self, key: str) -> None:
        self.open_action.press(key)

    def action_accept(self) -> None:
        self.open_action.accept()

    def action_finish(self) -> None:
        self.open_action.finish()

    def action_shift(self, step: int) -> None:
        self.open_action.shift(step)

    action_roll, action_tick = action_accept, action_shift

    def action_next_choice(self, step: int) -> None:
        self.open_action.next_choice(step)

    def action_move(self, step: int) -> None:
        self.open_action.move(step)

    def action_dice(self, announced: bool) -> None:
        self.open_action.take_dice(announced)

    def action_type_value(self) -> None:
        self.open_action.ask_value()

    def action_back(self) -> None:
        self.open_action.back()

    def action_drop(self) -> None:
        self.open_action.controller.cancel()

    def on_click(self, event: events.Click) -> None:
        if self.has_focus:
            at = event.screen_offset - self._body.content_region.offset
            callback = next(
                (callback for end, callback in self._spots.get(at.y, ()) if at.x < end), None
            )
            self.open_action.controller.ui.attempt(callback or (lambda: None))

    # Drawing.

    def _odds_of(self, step: Step) -> Odds | None:
        """Kept with their step, so that its id stays its own."""
        key = (id(step), self.open_action.target)
        if key not in self._odds:
            self._odds[key] = (step, comparison.odds_against(key[1], step))
        return self._odds[key][1]

    def _measures(self, steps: list[Step]) -> list[comparison.Measure]:
        open_action = self.open_action
        odds = [each for each in map(self._odds_of, steps) if each]
        known = odds if len(odds) == len(steps) else []
        view, narrow = open_action.controller.view, self.app.size.width < _ROOMY
        return list(comparison.measures(view, steps, known, open_action.is_defending, narrow))

    def _rows(self, columns: int) -> list[Line]:
        """It only grows during a step, so that the panes above do not jump."""
        open_action, self._spots = self.open_action, {}
        warnings = [
            line(Span(f"⚠ {translate(each)}", "warn bold")) for each in open_action.step.warnings
        ]
        rows = [self._tabs(columns)] if len(open_action.choices) > 1 else []
        if open_action.controller.awaited:
            warnings.append(
                line(dim(_("Space decides in his place. N, v, y and : keep the action open.")))
            )
        room = max(2, self.app.size.height * 3 // 8 - 1 - len(rows) - len(warnings))
        if open_action.choice and open_action.options:
            rows += self._table(open_action.choice, columns, len(rows))[:room]
        else:
            facts = flow(comparison.in_a_row(self._measures([open_action.step])), columns, DOT)
            rows += self._boxes(max(1, room - len(facts)), columns, len(rows)) + facts
        if not rows and self.check_action("dice", ()):
            rows.append(line(dim(_("Enter rolls it, and Space the rest too. d takes real dice."))))
        rows += warnings
        self._tallest = max(self._tallest, len(rows))
        return rows + [()] * (self._tallest - len(rows))

    def _tabs(self, columns: int) -> Line:
        open_action = self.open_action
        keys = [choice.key for choice in open_action.choices]
        drawn = [self._tab(choice) for choice in open_action.choices]
        widths = [width(tab) + 1 for tab in drawn]
        view = comparison.in_view(widths, keys.index(open_action.focus), columns - 6)
        before, after = dim("◂" if view.start else ""), dim("▸" if view.stop < len(keys) else "")
        ends = list(accumulate((widths[n] for n in view), initial=len(before.text)))[1:]
        self._spots[0] = [
            (end, partial(open_action.turn_to, keys[n])) for end, n in zip(ends, view, strict=True)
        ]
        tabs = joined((drawn[n] for n in view), _BETWEEN_TABS)
        return line(before, tabs, after, Span(" " + _("tab"), "key"))

    def _tab(self, choice: Choice) -> Line:
        open_action, label = self.open_action, prompts.choice_label(choice)
        if choice.key == open_action.focus:
            return line(Span(f" {label} ", "chosen"))
        changed = choice.value != choice.default
        if (
            changed
            or choice.key.removeprefix("def.") in open_action.controller.view.controls.show_value
        ):
            value = prompts.value_text(choice, choice.value)
            return line(
                dim(f" {label}{colon()}"), Span(f"{value} ", "warn bold" if changed else "")
            )
        return line(dim(f" {label} "))

    def _table(self, choice: Choice, columns: int, first_row: int) -> list[Line]:
        options = self.open_action.options
        heads = []
        for option in options:
            name, mark = prompts.value_text(choice, option.value), "⚠" * bool(option.step.warnings)
            chosen = line(Span(f"▸{name}{mark} ", "chosen"))
            heads.append(
                chosen if option.value == choice.value else line(f" {name}", Span(mark, "warn"))
            )
        current = [option.value for option in options].index(choice.value)
        if self._compared[:2] != (options, (self.open_action.target, columns)):
            measures = self._measures([option.step for option in options])
            self._compared = (options, (self.open_action.target, columns), measures)
        measures = self._compared[2]
        rows, ends = comparison.table(
            prompts.choice_label(choice), heads, current, measures, columns
        )
        spots: list[_Spot] = [(end, partial(self.open_action.pick, n)) for end, n in ends]
        self._spots |= dict.fromkeys(range(first_row, first_row + len(rows)), spots)
        return rows

    def _boxes(self, room: int, columns: int, first_row: int) -> list[Line]:
        open_action = self.open_action
        rows: list[Line] = []
        boxes = list(open_action.boxes.items())
        if not (choice := open_action.choice):
            return []
        who, view = (
            open_action.controller.scene[choice.who],
            comparison.in_view([1] * len(boxes), open_action.box, room),
        )
        labels = [prompts.value_text(choice, name) for name, _ticked in boxes]
        label_room = min(columns // 2, max(width(line(label)) for label in labels))
        for index in view:
            name, ticked = boxes[index]
            box = Span(
                f"{'▸' if index == open_action.box else ' '}[{'x' if ticked else ' '}]",
                "chosen" if index == open_action.box else "",
            )
            label = fit(Span(labels[index], "magic bold" if ticked else ""), label_room)
            hidden = "▲" * (index == view.start > 0) + "▼" * (index + 1 == view.stop < len(boxes))
            facts = line(box, " ", label, "  ", dim(open_action.controller.view.about(who, name)))
            self._spots[first_row + len(rows)] = [(columns, partial(open_action.pick, index))]
            rows.append(spread(facts, dim(hidden), columns))
        return rows

    def _title(self, room: int) -> Line:
        """Who decides, on whom, and the roll: term by term if there is room, or else summed."""
        open_action = self.open_action
        scene, roll, decider = (
            open_action.controller.scene,
            open_action.step.roll,
            open_action.decider,
        )
        name = open_action.controller.lens.name
        lead = name(scene[decider]) if decider else ""
        if open_action.choice:
            lead = _("{who} decides", who=lead)
        elif prompts.has_dice(open_action.step) and not prompts.is_suffered(open_action.step):
            lead = _("{who} rolls", who=lead)
        seat = open_action.controller.awaited
        waiting = Span(seat and _("Waiting for {seat}", seat=seat), "warn bold")
        title = joined([waiting, Span(lead, "title")], DOT)
        if (target := open_action.target) and target != decider:
            targets = open_action.targets
            among = f" {targets.index(target) + 1}/{len(targets)}" if len(targets) > 1 else ""
            arrows = Span(" ↑↓" if len(open_action.boxes) < 2 else "", "key")
            title += line(" → ", bold(name(scene[target])), among, arrows)
        if not roll:
            return title
        title += line(DOT, "" if roll.who == decider else name(scene[roll.who]) + colon())
        whole = title + prompts.roll_text(roll)
        return whole if width(whole) <= room else title + prompts.roll_text(roll, summed=True)
