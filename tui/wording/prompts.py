"""The words for a pending step, shared by the prompt strip and `fursa run --step`."""

import re

from engine.commands import Verbs, parse, read_option
from engine.model.events import Acted, Changed, Term, Triggered, of_kind
from engine.model.recording import Value
from engine.names import fold
from engine.play.steps import Action, Choice, Roll, Step
from engine.schema.kinds import NUMBER, TEXT, Field, Fields, Several
from tui.wording.language import _, signed
from tui.wording.sums import dice_name, difficulty_text, sum_text
from tui.wording.text import Line, Span, dim, joined, line
from tui.wording.words import heading, terms, word


def choice_label(choice: Choice) -> str:
    if choice.key == "count":
        return _("Within reach")
    return heading(choice.name)


def value_text(choice: Choice, value: Value) -> str:
    if isinstance(value, bool):
        return word("yes" if value else "no")
    if isinstance(value, tuple):
        return "+".join(value_text(choice, item) for item in value) or "–"
    key = choice.name
    if isinstance(value, int):
        return (
            _(terms().units[key], n=value) if key in terms().units else str(value).replace("-", "−")
        )
    if spelling := terms().spellings.get(f"{key}={value}"):
        return word(spelling)
    if key in terms().named:  # a name from a sheet must not be taken for a term of the game
        return value or "–"
    return "+".join(map(word, value.split("+"))) or "–"


def roll_text(roll: Roll, summed: bool = False) -> Line:
    return line(word(roll.purpose), " ", dice_and_terms(roll, summed))


def dice_and_terms(roll: Roll, summed: bool = False) -> Line:
    pools = (Span(dice_name(pool.number, pool.sides), "dice") for pool in roll.dice if pool.number)
    dice = joined(pools, dim(" + "))
    if summed or roll.announced is not None:
        armour = sum(term.value for term in roll.armour) if dice else 0  # no part of what they roll
        bonus = line(signed(roll.bonus - armour) if dice else str(roll.bonus))
        bonus += sum_text([Term("armour", armour)] if armour else [])
    else:
        bonus = sum_text(roll.terms, leading=not dice)
    difficulty = (
        (Term("difficulty", roll.target),) if summed and roll.difficulty else roll.difficulty
    )
    return line(dice, bonus, difficulty_text(difficulty))


def has_dice(step: Step) -> bool:
    return bool(step.roll and any(pool.number for pool in step.roll.dice))


def actor_of(step: Step) -> str:
    """The key of whoever is acting, from whose side the odds are given."""
    actions = of_kind(Acted, (*step.events, *step.upcoming))
    return next((each.who for each in reversed(actions) if each.action == actions[0].action), "")


def price(cost: str, step: Step) -> str:
    """An option's price, with any spare life or counter that it takes."""
    lives = (e.name for e in of_kind(Triggered, step.upcoming) if e.effect == "revives")
    spent = (e for e in of_kind(Changed, step.upcoming) if e.what == "counter")
    counters = (f"{e.before - e.after} {e.name}" for e in spent)
    return " + ".join(filter(None, [*lives, cost, *counters]))


def read_faces(text: str) -> tuple[int, ...]:
    return Several(NUMBER).read(re.sub("[+;]", ",", text))


def read_value(verbs: Verbs, action: Action, choice: Choice, text: str) -> Value:
    """A typed value for a choice: one of those offered, or anything that the command accepts."""
    words = [each for each in choice.candidates if not isinstance(each, int)]
    spellings = {
        fold(text): each for each in words for text in (value_text(choice, each), str(each))
    }
    begun = {each for key, each in spellings.items() if key.startswith(fold(text))}
    if fold(text) in spellings:
        return spellings[fold(text)]
    if len(begun) == 1 and text[:1].isalpha():
        return begun.pop()
    verb = parse(action.line, verbs).verb
    options = verb.options if verb.options.find(choice.key) else Fields(Field(choice.key, TEXT))
    value: Value = read_option(options, verb.name, choice.key, text)[1]
    return value
