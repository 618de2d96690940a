"""The open step in words: all that the strip shows, before it is fitted to a width."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.dice.odds import Odds
from engine.messages import Message
from engine.model.events import Acted, of_kind
from engine.play.groups import stem
from engine.play.steps import Choice, Step
from engine.table.targets import are_allies
from tui.app.control.keymap import Hint, key_name
from tui.app.control.open_action import OpenAction
from tui.wording import log, prompts
from tui.wording.language import _, colon, decimal, percent
from tui.wording.text import DOT, Line, Span, bold, dim, fit, joined, line, styled, width
from tui.wording.translating import localized, translate
from tui.wording.words import terms

_ROOMY = 100  # columns


class Measure(NamedTuple):
    label: str
    cells: list[Line]  # one for each option, or a single one that holds for all


class OptionRow(NamedTuple):
    """A choice's options side by side, with what each costs and promises."""

    title: str
    names: list[Line]
    current: int
    measures: list[Measure]


class StepView(NamedTuple):
    columns: int  # of the screen that it was made for
    number: tuple[int, bool]  # of the step in its action, and whether dice are being typed
    title: Line
    foot: Line  # the chance of each grade, or what the choice in focus does
    corner: Line
    tabs: dict[str, Line]  # by the key of each choice
    focus: str
    options: OptionRow | None
    boxes: list[Line]
    box: int
    facts: list[Line]  # who attacks whom; the price and the odds, with no row of options
    remarks: list[Line]
    offers: set[str]  # the strip's keys that apply


def step_view(
    open_action: OpenAction,
    columns: int,
    free_keys: Sequence[Hint],
    more: Sequence[Hint],
    is_rolled: bool,
) -> StepView:
    """`free_keys` are the shortcuts that leave the action open, and `more` those to point out.

    `is_rolled`: the dice of this step are being typed.
    """
    step, choice, boxes = open_action.step, open_action.choice, open_action.boxes
    odds, ui = open_action.odds(step, open_action.target), open_action.controller.ui
    is_folded = is_rolled or not ui.config.preferences.odds_table
    fold_key = "" if is_rolled else key_name(ui.keys.keys["odds_table"])
    fold = line(Span(fold_key, "key"), dim(" " + (_("unfold") if is_folded else _("fold"))))
    options = _option_row(open_action, columns, is_folded)
    is_tabled = options and not is_folded
    measures = [] if is_tabled else _measures(open_action, (step,), open_action.target, columns)
    offers, remarks = _offers(open_action), list(_remarks(open_action, free_keys, more))
    if "dice" in offers and not (options or boxes or measures or step.rolled_then):
        how = _("Enter rolls it, and Space the rest too. d takes real dice.")
        how = _("This roll is the player's own.") if open_action.is_a_players_roll else how
        remarks.insert(0, line(dim(how)))
    return StepView(
        columns,
        (len(open_action.action.answers), is_rolled),
        _title(open_action, columns - 8),
        _foot(open_action, odds),
        fold if fold_key and options and odds else (),
        _tabs(open_action),
        open_action.focus,
        options,
        _boxes(open_action, choice, columns) if choice and boxes else [],
        open_action.box,
        [*_plan(open_action), *(line(dim(f"{label} "), cells[0]) for label, cells in measures)],
        remarks,
        offers,
    )


def _offers(open_action: OpenAction) -> set[str]:
    step, is_theirs = open_action.step, open_action.is_a_players_roll
    has_begun = open_action.action.answers or step.events
    rolls, has_a_choice = prompts.has_dice(step), bool(open_action.choice)
    offers = {
        "total" if is_theirs else "roll" if rolls or step.plan else "accept": True,
        "finish": not (is_theirs or step.is_approval),
        "dice": rolls and open_action.viewer.takes_dice,
        "tick" if open_action.boxes else "shift": has_a_choice,
        "next_choice": len(open_action.choices) > 1,
        "ask_value": has_a_choice,
        "back": open_action.viewer.is_gm or step.approver or not has_begun,
    }
    return {name for name, applies in offers.items() if applies}


def _remarks(
    open_action: OpenAction, free_keys: Sequence[Hint], more: Sequence[Hint]
) -> Iterator[Line]:
    step = open_action.step
    for warning in (*step.warnings, *_doubts(open_action)):
        yield styled(f"⚠ {translate(warning)}", "warn bold")
    if open_action.controller.awaited:
        yield line(dim(_("Enter or Space decides for them. Meanwhile: ")), _listed(free_keys))
    if step.approver:
        yield line(dim(_("Enter says yes, and Esc says no.")))
    elif step.is_approval:
        can_surprise = "none" in (option.value for option in open_action.options)
        surprise = dim(_(" For a surprise, choose None.") if can_surprise else "")
        yield line(dim(_("Enter lets it go on, and u drops it.")), surprise)
    if made := step.rolled_then:  # in a correction
        then = f"[{' '.join(map(str, made.faces))}]" if made.total is None else str(made.total)
        how = _(". d or t changes that, and Space shows the result.")
        yield line(dim(_("Rolled then: ")), Span(then, "dice"), dim(how))
    elif step.plan and open_action.action.earlier:
        yield line(dim(_("Enter goes through each roll, and Space shows the result.")))
    if more:
        yield line(dim(_("First, you can: ")), _listed(more))


def _listed(hints: Sequence[Hint]) -> Line:
    return joined((line(Span(key_name(key), "key"), f" {text}") for key, text in hints), "  ")


def _doubts(open_action: OpenAction) -> Iterator[Message]:
    scene, viewer = open_action.controller.scene, open_action.viewer
    attacks = (e for e in of_kind(Acted, open_action.step.upcoming) if e.action == "attack")
    if viewer.is_gm and (attack := next(attacks, None)):
        actor, targets = scene[attack.who], [scene[key] for key in open_action.targets]
        if targets and actor.key == scene.fight.active and actor.state.acted:
            yield Message("{name} has already acted this turn.", name=actor.name)
        for who in targets:
            if are_allies(actor, who):
                yield Message("{name} is on the attacker's side.", name=who.name)


def _title(open_action: OpenAction, room: int) -> Line:
    """Who decides, on whom, and the roll: term by term if there is room, or else summed."""
    scene, decider = open_action.controller.scene, open_action.decider
    step, roll = open_action.step, open_action.step.roll

    def name(key: str) -> str:
        return open_action.viewer.name(scene[key])

    if step.is_approval:
        return styled(log.approval_asked(step, name), "warn bold")
    lead = name(decider) if decider else ""
    if plan := step.plan:
        lead = f"{stem(scene[decider], lead)} ×{len(plan)}" if len(plan) > 1 else lead
        lead = _("The whole turn of {who}", who=lead)
    elif open_action.choice:
        lead = _("{who} decides", who=lead)
    elif prompts.has_dice(step) and roll and not roll.suffered:
        lead = _("{who} rolls", who=lead)
    seat = open_action.controller.awaited
    waiting = Span(seat and _("Waiting for {seat}", seat=seat), "warn bold")
    title = joined([waiting, Span(lead, "title")], DOT)
    if (target := open_action.target) and target != decider:
        targets = open_action.targets
        among = f" {targets.index(target) + 1}/{len(targets)}" if len(targets) > 1 else ""
        title += line(" → ", bold(name(target)), among, Span(" ↑↓", "key"))
    if not roll:
        return title
    title += line(DOT, "" if roll.who == decider else name(roll.who) + colon())
    whole = title + prompts.roll_text(roll)
    return whole if width(whole) <= room else title + prompts.roll_text(roll, summed=True)


def _plan(open_action: OpenAction) -> Iterator[Line]:
    """Who will attack whom, with those who do the same named together."""
    scene, alike = open_action.controller.scene, dict[Acted, list[str]]()
    for acted in open_action.step.plan:
        alike.setdefault(replace(acted, who=""), []).append(scene[acted.who].name)
    for acted, (first, *others) in alike.items():
        who = ", ".join([first, *(name.rpartition(" ")[2] for name in others)])
        verb = scene.campaign.verbs.find(acted.action)
        what = line("→ ", bold(scene[acted.targets[0]].name)) if acted.targets else ()
        instead = localized(verb.name, verb.french) if verb else _("holding back")
        yield line(who, " ", what or dim(f"({instead})"))


def _foot(open_action: OpenAction, odds: Odds | None) -> Line:
    controller, choice = open_action.controller, open_action.choice
    meaning = controller.view.meaning(controller.scene[choice.who], choice.name) if choice else ""
    if odds and odds.grades and (not meaning or choice == open_action.choices[0]):
        return _grades(odds, open_action.is_defending)
    return line(dim(meaning))


def _tabs(open_action: OpenAction) -> dict[str, Line]:
    """Those that are not shown make one, under the key of the first of them."""
    shown = open_action.shown
    tabs = {each.key: _tab(open_action, each) for each in shown}
    if more := next((each for each in open_action.choices if each not in shown), None):
        tabs[more.key] = line(dim(_(" more… ")))
    return tabs


def _tab(open_action: OpenAction, choice: Choice) -> Line:
    label = prompts.choice_label(choice)
    if open_action.step.is_approval and choice.key.endswith("mod"):  # there is one for each side
        label += f" ({open_action.controller.scene[choice.who].name})"
    if choice.key == open_action.focus:
        return styled(f" {label} ", "chosen")
    changed = choice.value != choice.default
    shown = ("count", *open_action.controller.view.controls.show_value)
    if changed or choice.name in shown or (choice.key == "tally" and choice.value):
        value = prompts.value_text(choice, choice.value)
        return line(dim(f" {label}{colon()}"), Span(f"{value} ", "warn bold" if changed else ""))
    return line(dim(f" {label} "))


def _option_row(open_action: OpenAction, columns: int, is_folded: bool) -> OptionRow | None:
    names, choice, options = [], open_action.choice, open_action.options
    if not (choice and options):
        return None
    for option in options:
        name, mark = prompts.value_text(choice, option.value), "⚠" if option.step.warnings else ""
        other = line(f" {name}", Span(mark, "warn"))
        names.append(styled(f"▸{name}{mark} ", "chosen") if option.value == choice.value else other)
    current = [option.value for option in options].index(choice.value)
    steps = tuple([option.step for option in options])
    measures = [] if is_folded else _measures(open_action, steps, open_action.target, columns)
    return OptionRow(prompts.choice_label(choice), names, current, measures)


def _boxes(open_action: OpenAction, choice: Choice, columns: int) -> list[Line]:
    controller, rows = open_action.controller, []
    labels = {name: prompts.value_text(choice, name) for name in open_action.boxes}
    room = min((columns - 4) // 2, max(width(line(label)) for label in labels.values()))
    for index, (name, ticked) in enumerate(open_action.boxes.items()):
        box = "[x]" if ticked else "[ ]"
        cursor = Span(f"▸{box}", "chosen") if index == open_action.box else Span(f" {box}")
        label = fit(Span(labels[name], "magic bold" if ticked else ""), room)
        about = controller.view.about(controller.scene[choice.who], name)
        digit = Span(f" {index + 1} " if index < 9 and len(labels) > 1 else " ", "key")
        rows.append(line(cursor, digit, label, "  ", dim(about)))
    return rows


@lru_cache(maxsize=1)  # ← and → move along the same options
def _measures(
    open_action: OpenAction, steps: tuple[Step, ...], target: str, columns: int
) -> list[Measure]:
    """What each step costs and promises, for whoever decides. The most important first."""
    costs = [prompts.price(open_action.controller.view.cost(s.upcoming), s) for s in steps]
    rows = list(_costs(costs, columns < _ROOMY)) if any(costs) else []
    odds = [each for each in (open_action.odds(step, target) for step in steps) if each]
    chances = list(_chances(odds, open_action.is_defending)) if len(odds) == len(steps) else []
    has_hit = steps[0].roll and steps[0].roll.purpose in ("damage", *terms().wound_rolls)
    return [*rows, *chances[1 if has_hit else 0 :]]


def _chances(odds: Sequence[Odds], defending: bool) -> Iterator[Measure]:
    attack = odds[0].damage is not None
    label = _("hits") if attack else _("wins") if odds[0].target else _("succeeds")
    chances = (1 - each.success if defending else each.success for each in odds)
    yield Measure(_("holds") if defending else label, [line(bold(percent(c))) for c in chances])
    if attack:  # a minion who is felled takes no damage roll
        means = ("–" if o.kill and not o.damage else decimal(o.damage or 0) for o in odds)
        yield Measure(_("mean damage"), [line(mean) for mean in means])
        kills = [styled(percent(o.kill or 0), "bad" if o.kill else "dim") for o in odds]
        yield Measure(_("falls") if defending else _(terms().remarks.get("kills", "")), kills)
    if any(risks := [each.opponent_fursa if defending else each.fursa for each in odds]):
        yield Measure(_("gives Fursa"), [styled(percent(risk), "fursa") for risk in risks])


def _costs(costs: list[str], narrow: bool) -> Iterator[Measure]:
    """On a narrow screen, a price in several parts goes over two rows."""
    costs = costs if len(set(costs)) > 1 else costs[:1]
    is_split = narrow and len(costs) > 1
    parts = [cost.partition(" + ")[::2] if is_split else (cost, "") for cost in costs]
    firsts = [styled(first or "–", "magic" if first else "faint") for first, _rest in parts]
    yield Measure(_("costs"), firsts)
    if any(rest for _first, rest in parts):
        yield Measure("", [styled(rest and f"+ {rest}", "magic") for _first, rest in parts])


def _grades(odds: Odds, defending: bool) -> Line:
    """The chance of each grade, won and lost."""
    chances = odds.grades[:: -1 if defending else 1]
    middle = len(chances) // 2

    def side(label: str, outward: Sequence[float], style: str) -> Line:
        parts = [
            line(dim(f"G{grade} "), Span(percent(chance), style))
            for grade, chance in enumerate(outward, 2)
            if chance >= 0.005
        ]
        return joined([Span(label, style), *parts]) if parts else ()

    won = side(_("wins"), chances[middle + 1 :], "good")
    lost = side(_("loses"), chances[:middle][::-1], "bad")
    draw = line(dim(_("draw") + " "), percent(chances[middle])) if chances[middle] >= 0.005 else ()
    return line(Span(_("Grades") + " ", "title"), joined([won, draw, lost], DOT))
