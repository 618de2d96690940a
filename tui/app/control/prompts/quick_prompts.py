"""The prompts of the commonest verbs: the selection says whom, and one question the rest."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from engine.commands import quoted
from engine.messages import N_, Refusal
from engine.names import begins, fold
from engine.play.character import Character
from engine.play.groups import stem
from engine.play.steps import Action
from engine.schema.kinds import NUMBER, WORDS, shifted
from engine.table.turns import require_in_order
from tui.app.control.controller import FightController
from tui.app.control.gm_commands import run_command
from tui.app.control.prompts.add_prompt import AddQuestion, in_quotes
from tui.app.control.questions import (
    Item,
    ListQuestion,
    Switch,
    TextQuestion,
    armour_switch,
    command_question,
)
from tui.wording import abilities
from tui.wording.language import _
from tui.wording.text import dotted

_BEFORE_A_STAT = re.compile(r"(?<=\d)\s+(?=[^\W\d]+$)")
_CONDITION = re.compile(r"(.+?)((?:\s+(?:[+\-−]?[0-9]+|\w+=\S+))*)")


def listed(people: Iterable[Character]) -> str:
    return ",".join(quoted(who.name) for who in people)


def pair(controller: FightController) -> list[Character]:
    """The one who is to act, then whoever is bound to them."""
    return [controller.actor, *controller.view.partners(controller.actor)]


def names(controller: FightController, people: Sequence[Character] = ()) -> str:
    people = people or controller.chosen()
    if len(people) > 1 and not controller.marked:
        return f"{stem(people[0], people[0].name)} ×{len(people)}"
    few = ", ".join(who.name for who in people)
    return few if len(people) <= 3 else _("{n} marked", n=len(people))


def _is_up(who: Character) -> bool:
    return who.status == "up"


# By hand.


def _ask_about_chosen(
    controller: FightController,
    question: str,
    command: Callable[[str, str], str],
    fits: Callable[[Character], object] = _is_up,
    **how: Any,
) -> None:
    """Ask for a text about the chosen characters. The arrows still move the selection meanwhile.

    `question` is a template with `{who}`, and `how` holds more of the `TextQuestion`.
    """
    controller.chosen()  # refused at once if there is nobody

    def given(text: str) -> None:
        if text:
            controller.begin(command(listed(controller.chosen_among(fits)), text))

    def asked() -> str:
        return _(question, who=names(controller, controller.chosen_among(fits)))

    controller.ui.ask(TextQuestion(asked, given, move=controller.move_selection, **how))


def _ask_points(
    controller: FightController,
    verb: str,
    question: str,
    fits: Callable[[Character], object],
    text: str,
    armour: Switch | None = None,
) -> None:
    def command(people: str, typed: str) -> str:
        """A word after the number says what it is taken from, as in `3 distress`."""
        less = " armour=yes" if armour and armour.is_on else ""
        return f"{verb} {people} " + _BEFORE_A_STAT.sub(" stat=", typed.strip()) + less

    hint = controller.view.points_hint(controller.chosen()[0])
    example = hint or _("a number, or dice such as 2d6+1")
    _ask_about_chosen(
        controller, question, command, fits, example=example, switch=armour, text=text
    )


def damage(controller: FightController, text: str = "") -> None:
    _ask_points(controller, "damage", N_("Damage to {who}:"), _is_up, text, armour_switch())


def heal(controller: FightController, text: str = "") -> None:
    _ask_points(controller, "heal", N_("Heal {who} by:"), lambda who: not who.gone, text)


def initiative(controller: FightController) -> None:
    _ask_about_chosen(controller, N_("Initiative of {who}:"), "init {} {}".format, bool)


def condition(controller: FightController, typed: str = "") -> None:
    def command(people: str, text: str) -> str:
        """The text is quoted, so that none of its words is taken for part of a name."""
        found = _CONDITION.fullmatch(text)
        name, extras = found.groups() if found else (text, "")
        return f"condition {people} {in_quotes(name)}{extras}"

    question = N_("Condition for {who}:")
    example = _("such as Dazed 2 -1, for 2 turns and -1 on rolls")
    if not (named := controller.campaign.conditions.values()):
        _ask_about_chosen(controller, question, command, example=example, text=typed)
        return
    items = [
        Item(each.name, each.name, dotted(abilities.summary(each), each.text)) for each in named
    ]
    bearers = controller.chosen_among(_is_up)
    prompt = _ConditionQuestion(
        _(question, who=names(controller, bearers)),
        items,
        lambda text: controller.begin(command(listed(bearers), text)),
    )
    prompt.example, prompt.text = example, typed
    controller.ui.ask(prompt)


class _ConditionQuestion(ListQuestion):
    """The campaign's named conditions, or any other. Numbers after the name go with either."""

    def offer(self, typed: str) -> list[Item]:
        if not (found := _CONDITION.fullmatch(typed.strip())):
            return list(self.items)
        name, extras = found.groups()
        known = [each for each in self.items if begins(name, each.label)]
        known.sort(key=lambda each: fold(each.label) != fold(name))
        offers = [each._replace(value=each.value + extras) for each in known]
        if all(fold(each.label) != fold(name) for each in known):
            offers.append(Item(typed.strip(), name, _("a condition of your own")))
        return offers


def cure(controller: FightController) -> None:
    people = controller.chosen()
    texts = dict.fromkeys(each.name for who in people for each in who.state.conditions)
    if not texts:
        raise Refusal("{name} has no condition.", name=names(controller))
    items = [Item(quoted(text), text) for text in texts]
    pick(controller, _("Cure {who} of:", who=names(controller)), items, f"cure {listed(people)}")


def ask_text(controller: FightController, verb: str, question: str, example: str = "") -> None:
    run = partial(run_command, controller)
    controller.ui.ask(command_question(question, verb, run, example=example))


# The order.


def shift(controller: FightController, step: int) -> None:
    """Move someone past the next row. One of a group leaves it."""
    who = controller.selected
    require_in_order(who)
    controller.select(who.key)
    rows = [row for row in controller.rows if row[0] in controller.scene.order]
    if 0 <= (there := rows.index((who.key,)) + step) < len(rows):
        other = controller.scene[rows[there][-1 if step > 0 else 0]]
        controller.begin(f"move {listed([who])} {listed([other])}")


def auto(controller: FightController) -> None:
    """Offer `auto`: on those who are marked, or else with any selected foe as everyone's target."""
    active, selected = controller.scene.active, controller.selected
    action = Action(f"auto {listed(controller.chosen())}" if controller.marked else "auto")
    is_a_foe = active and not selected.is_friend(active) and selected.can_act
    if is_a_foe and not controller.marked and len(controller.selected_row) == 1:
        action = action.drafted({"target": selected.name})
    controller.advance(action)


def _ask_round(controller: FightController, then: Callable[[int], object]) -> None:
    now = controller.scene.fight.round

    def given(text: str) -> None:
        if (round_ := NUMBER.read(shifted(text, now))) <= now:
            raise Refusal("Round {round} has begun: name a later one.", round=max(round_, now))
        then(round_)

    controller.ui.ask(TextQuestion(_("In which round?"), given, str(max(now, 1) + 1)))


def reinforce(controller: FightController) -> None:
    _ask_round(controller, lambda round_: controller.ui.ask(AddQuestion(controller, round_)))


def remind(controller: FightController) -> None:
    def given(text: str) -> None:
        words = '"' + WORDS.read(text).replace('"', "'") + '"'
        now = controller.scene.fight.round
        _ask_round(controller, lambda n: controller.begin(f"remind {words} rounds={n - now}"))

    example, command = _("such as The gate falls"), "remind {}".format
    controller.ui.ask(TextQuestion(_("Remind me:"), given, example=example, command=command))


def completing(controller: FightController, start: str, blank: str = "") -> Callable[[str], None]:
    """A function that plays the command which an answer completes."""
    return lambda last: controller.begin(f"{start} {last or blank}".strip())


def pick(controller: FightController, question: str, items: Sequence[Item], start: str) -> None:
    controller.ui.ask(ListQuestion(question, items, completing(controller, start)))
