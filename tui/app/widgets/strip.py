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
from tui.app.actions.stepping import Stepping
from tui.app.widgets import comparison
from tui.app.widgets.edge import BOTTOM, TOP, Edge
from tui.app.widgets.lines import Lines
from tui.app.widgets.stack import Stack
from tui.wording import prompts
from tui.wording.language import _, colon
from tui.wording.spoken import say
from tui.wording.text import DOT, Line, Span, bold, dim, fit, flow, joined, line, spread, width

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

    stepping: Stepping

    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self._odds: dict[tuple[int, str], tuple[Step, Odds | None]] = {}
        self._spots: dict[int, list[_Spot]] = {}  # by row
        self._head, self._body, self._foot = Edge(TOP, "accent"), Lines(), Edge(BOTTOM, "accent")
        self._compared: tuple[object, object, list[comparison.Measure]] = (None, None, [])
        self._depth = self._tallest = 0

    def compose(self) -> ComposeResult:
        return [self._head, self._body, self._foot]

    @property
    def rows(self) -> int:
        return self._body.rows + 2 if self.display else 0

    def follow(self, stepping: Stepping | None) -> None:
        self.display = stepping is not None
        if not stepping:
            self._odds, self._tallest = {}, 0
            self._body.show(())
            return
        self.stepping = stepping
        if self._depth != len(stepping.action.answers):
            self._depth, self._tallest = len(stepping.action.answers), 0
        odds, room = self._odds_of(stepping.step), self.app.size.width - 8
        grades = (
            comparison.grade_spread(odds, stepping.is_defending) if odds and odds.grades else ()
        )
        self._head.show(self._title(room))
        self._foot.show(grades)
        self._body.show(cache(self._rows))

    # Keys and clicks.

    def watch_has_focus(self, has_focus: bool) -> None:
        """It looks the same either way, so its styles need not be worked out again."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        stepping = self.stepping
        rolls, boxes = prompts.has_dice(stepping.step), bool(stepping.boxes)
        return {
            "roll": rolls,
            "accept": not rolls,
            "dice": rolls and stepping.desk.lens.takes_dice,
            "shift": bool(stepping.choice) and not boxes,
            "tick": boxes,
            "next_choice": len(stepping.choices) > 1,
            "type_value": bool(stepping.choice),
        }.get(action, True)

    async def on_key(self, event: events.Key) -> None:
        no_dice = event.key in ("d", "t") and not self.check_action("dice", ())
        if event.key not in _BOUND or no_dice:
            event.stop()
            key = event.character if event.is_printable else event.key
            await self.app.run_action(("", "press", (key,)), self)

    def action_press(self, key: str) -> None:
        self.stepping.press(key)

    def action_accept(self) -> None:
        self.stepping.accept()

    def action_finish(self) -> None:
        self.stepping.finish()

    def action_shift(self, step: int) -> None:
        self.stepping.shift(step)

    action_roll, action_tick = action_accept, action_shift

    def action_next_choice(self, step: int) -> None:
        self.stepping.next_choice(step)

    def action_move(self, step: int) -> None:
        self.stepping.move(step)

    def action_dice(self, announced: bool) -> None:
        self.stepping.take_dice(announced)

    def action_type_value(self) -> None:
        self.stepping.ask_value()

    def action_back(self) -> None:
        self.stepping.back()

    def action_drop(self) -> None:
        self.stepping.desk.cancel()

    def on_click(self, event: events.Click) -> None:
        if self.has_focus:
            at = event.screen_offset - self._body.content_region.offset
            deed = next((deed for end, deed in self._spots.get(at.y, ()) if at.x < end), None)
            self.stepping.desk.host.attempt(deed or (lambda: None))

    # Drawing.

    def _odds_of(self, step: Step) -> Odds | None:
        """Kept with their step, so that its id stays its own."""
        key = (id(step), self.stepping.target)
        if key not in self._odds:
            self._odds[key] = (step, comparison.odds_against(key[1], step))
        return self._odds[key][1]

    def _measures(self, steps: list[Step]) -> list[comparison.Measure]:
        stepping = self.stepping
        odds = [each for each in map(self._odds_of, steps) if each]
        known = odds if len(odds) == len(steps) else []
        view, narrow = stepping.desk.view, self.app.size.width < _ROOMY
        return list(comparison.measures(view, steps, known, stepping.is_defending, narrow))

    def _rows(self, columns: int) -> list[Line]:
        """It only grows during a step, so that the panes above do not jump."""
        stepping, self._spots = self.stepping, {}
        warnings = [line(Span(f"⚠ {say(each)}", "warn bold")) for each in stepping.step.warnings]
        rows = [self._tabs(columns)] if len(stepping.choices) > 1 else []
        if stepping.desk.awaited:
            warnings.append(
                line(dim(_("Space decides in his place. N, v, y and : keep the action open.")))
            )
        room = max(2, self.app.size.height * 3 // 8 - 1 - len(rows) - len(warnings))
        if stepping.choice and stepping.options:
            rows += self._table(stepping.choice, columns, len(rows))[:room]
        else:
            facts = flow(comparison.in_a_row(self._measures([stepping.step])), columns, DOT)
            rows += self._boxes(max(1, room - len(facts)), columns, len(rows)) + facts
        if not rows and self.check_action("dice", ()):
            rows.append(line(dim(_("Enter rolls it, and Space the rest too. d takes real dice."))))
        rows += warnings
        self._tallest = max(self._tallest, len(rows))
        return rows + [()] * (self._tallest - len(rows))

    def _tabs(self, columns: int) -> Line:
        stepping = self.stepping
        keys = [choice.key for choice in stepping.choices]
        drawn = [self._tab(choice) for choice in stepping.choices]
        widths = [width(tab) + 1 for tab in drawn]
        view = comparison.in_view(widths, keys.index(stepping.focus), columns - 6)
        before, after = dim("◂" if view.start else ""), dim("▸" if view.stop < len(keys) else "")
        ends = list(accumulate((widths[n] for n in view), initial=len(before.text)))[1:]
        self._spots[0] = [
            (end, partial(stepping.turn_to, keys[n])) for end, n in zip(ends, view, strict=True)
        ]
        tabs = joined((drawn[n] for n in view), _BETWEEN_TABS)
        return line(before, tabs, after, Span(" " + _("tab"), "key"))

    def _tab(self, choice: Choice) -> Line:
        stepping, label = self.stepping, prompts.choice_label(choice)
        if choice.key == stepping.focus:
            return line(Span(f" {label} ", "chosen"))
        changed = choice.value != choice.default
        if changed or choice.key.removeprefix("def.") in stepping.desk.view.controls.told:
            value = prompts.value_text(choice, choice.value)
            return line(
                dim(f" {label}{colon()}"), Span(f"{value} ", "warn bold" if changed else "")
            )
        return line(dim(f" {label} "))

    def _table(self, choice: Choice, columns: int, first_row: int) -> list[Line]:
        options = self.stepping.options
        heads = []
        for option in options:
            name, mark = prompts.value_text(choice, option.value), "⚠" * bool(option.step.warnings)
            chosen = line(Span(f"▸{name}{mark} ", "chosen"))
            heads.append(
                chosen if option.value == choice.value else line(f" {name}", Span(mark, "warn"))
            )
        current = [option.value for option in options].index(choice.value)
        if self._compared[:2] != (options, (self.stepping.target, columns)):
            measures = self._measures([option.step for option in options])
            self._compared = (options, (self.stepping.target, columns), measures)
        measures = self._compared[2]
        rows, ends = comparison.table(
            prompts.choice_label(choice), heads, current, measures, columns
        )
        spots: list[_Spot] = [(end, partial(self.stepping.pick, n)) for end, n in ends]
        self._spots |= dict.fromkeys(range(first_row, first_row + len(rows)), spots)
        return rows

    def _boxes(self, room: int, columns: int, first_row: int) -> list[Line]:
        stepping = self.stepping
        rows: list[Line] = []
        boxes = list(stepping.boxes.items())
        if not (choice := stepping.choice):
            return []
        who, view = (
            stepping.desk.scene[choice.who],
            comparison.in_view([1] * len(boxes), stepping.box, room),
        )
        labels = [prompts.value_text(choice, name) for name, _ticked in boxes]
        label_room = min(columns // 2, max(width(line(label)) for label in labels))
        for index in view:
            name, ticked = boxes[index]
            box = Span(
                f"{'▸' if index == stepping.box else ' '}[{'x' if ticked else ' '}]",
                "chosen" if index == stepping.box else "",
            )
            label = fit(Span(labels[index], "magic bold" if ticked else ""), label_room)
            hidden = "▲" * (index == view.start > 0) + "▼" * (index + 1 == view.stop < len(boxes))
            facts = line(box, " ", label, "  ", dim(stepping.desk.view.about(who, name)))
            self._spots[first_row + len(rows)] = [(columns, partial(stepping.pick, index))]
            rows.append(spread(facts, dim(hidden), columns))
        return rows

    def _title(self, room: int) -> Line:
        """Who decides, on whom, and the roll: term by term if there is room, or else summed."""
        stepping = self.stepping
        scene, roll, decider = stepping.desk.scene, stepping.step.roll, stepping.decider
        name = stepping.desk.lens.name
        lead = name(scene[decider]) if decider else ""
        if stepping.choice:
            lead = _("{who} decides", who=lead)
        elif prompts.has_dice(stepping.step) and not prompts.is_undergone(stepping.step):
            lead = _("{who} rolls", who=lead)
        seat = stepping.desk.awaited
        waiting = Span(seat and _("Waiting for {seat}", seat=seat), "warn bold")
        title = joined([waiting, Span(lead, "title")], DOT)
        if (target := stepping.target) and target != decider:
            targets = stepping.targets
            among = f" {targets.index(target) + 1}/{len(targets)}" if len(targets) > 1 else ""
            arrows = Span(" ↑↓" if len(stepping.boxes) < 2 else "", "key")
            title += line(" → ", bold(name(scene[target])), among, arrows)
        if not roll:
            return title
        title += line(DOT, "" if roll.who == decider else name(scene[roll.who]) + colon())
        whole = title + prompts.roll_text(roll)
        return whole if width(whole) <= room else title + prompts.roll_text(roll, summed=True)
