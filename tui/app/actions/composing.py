"""From a key to a command: the selection fills in whom it is about, and the rest is asked."""

import re
from collections.abc import Callable, Iterable, Sequence

from engine.commands.grammar import quoted
from engine.messages import Refusal
from engine.model.campaign import Encounter
from engine.model.character import Character
from engine.names import begins, fold
from engine.play.steps import Action
from engine.table import by_hand
from engine.table.order import bystanders
from tui.app.actions.desk import Desk
from tui.app.actions.questions import Ask, Item, Pick
from tui.wording import abilities
from tui.wording.language import _, ngettext
from tui.wording.sentences import value_text
from tui.wording.words import heading, word

_BEFORE_A_STAT = re.compile(r"(?<=\d)\s+(?=[^\W\d]+$)")
_CONDITION = re.compile(r"(.+?)((?:\s+(?:[+\-−]?[0-9]+|\w+=\S+))*)")


def listed(people: Iterable[Character]) -> str:
    return ",".join(quoted(who.name) for who in people)


def pair(desk: Desk) -> list[Character]:
    """The one who is to act, then whoever is bound to him."""
    return [desk.doer, *desk.view.partners(desk.doer)]


def names(desk: Desk) -> str:
    people = desk.chosen()
    return (
        ", ".join(who.name for who in people)
        if len(people) <= 3
        else _("{n} marked", n=len(people))
    )


# By hand.


def _ask_about_chosen(
    desk: Desk,
    question: Callable[[str], str],
    command: Callable[[str, str], str],
    example: str = "",
) -> None:
    """↑ and ↓ still move the selection while the answer is typed."""
    desk.chosen()

    def given(text: str) -> None:
        if text:
            desk.advance(Action(command(listed(desk.chosen()), text)))

    def asked() -> str:
        return question(names(desk))

    desk.host.ask(Ask(asked, given, example=example, move=desk.move_selection))


def _ask_points(desk: Desk, verb: str, question: Callable[[str], str]) -> None:
    def command(people: str, typed: str) -> str:
        """A word after the number says what it is taken from, as in `3 distress`."""
        return f"{verb} {people} " + _BEFORE_A_STAT.sub(" stat=", typed.strip())

    example = desk.view.points_hint(desk.chosen()[0]) or _("a number, or dice such as 2d6+1")
    _ask_about_chosen(desk, question, command, example)


def damage(desk: Desk) -> None:
    _ask_points(desk, "damage", lambda who: _("Damage to {who}:", who=who))


def heal(desk: Desk) -> None:
    _ask_points(desk, "heal", lambda who: _("Heal {who} by:", who=who))


def initiative(desk: Desk) -> None:
    _ask_about_chosen(desk, lambda who: _("Initiative of {who}:", who=who), "init {} {}".format)


def condition(desk: Desk) -> None:
    def command(people: str, text: str) -> str:
        """The text is quoted, so that none of its words is taken for part of a name."""
        found = _CONDITION.fullmatch(text)
        name, extras = found.groups() if found else (text, "")
        return f'condition {people} "' + name.replace('"', "") + f'"{extras}'

    def question(who: str) -> str:
        return _("Condition for {who}:", who=who)

    example = _("such as Dazed 2 -1, for 2 turns and -1 on rolls")
    if not (named := desk.session.campaign.conditions.values()):
        _ask_about_chosen(desk, question, command, example)
        return
    items = [
        Item(each.name, each.name, " · ".join(filter(None, [abilities.summary(each), each.text])))
        for each in named
    ]
    prompt = _ConditionPrompt(
        question(names(desk)),
        items,
        lambda text: desk.advance(Action(command(listed(desk.chosen()), text))),
    )
    prompt.example = example
    desk.host.ask(prompt)


class _ConditionPrompt(Pick):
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


def cure(desk: Desk) -> None:
    people = desk.chosen()
    texts = dict.fromkeys(each.text for who in people for each in who.traces.conditions)
    if not texts:
        raise Refusal("{name} has no condition.", name=names(desk))
    items = [Item(quoted(text), text) for text in texts]
    _pick(desk, _("Cure {who} of:", who=names(desk)), items, f"cure {listed(people)}")


def set_value(desk: Desk) -> None:
    people = desk.chosen()
    fields = {field.key: field for field in by_hand.settable(people[0])}

    def shown(key: str) -> str:
        return value_text(by_hand.value_of(people[0], key), key)

    def ask_value(key: str) -> None:
        start = f"set {listed(people)} {quoted(key)}"
        question = _("{what} of {who}:", what=heading(key), who=names(desk))
        typed = re.sub(r"^-(?=[0-9]+$)", "=-", shown(key))  # a bare sign would subtract it
        if words := fields[key].kind.words():
            _pick(desk, question, [Item(each, word(each)) for each in words], start)
        else:
            desk.host.ask(Ask(question, _completing(desk, start, "none"), typed))

    items = [Item(k, heading(k), shown(k), also=f"{k}, {f.synonyms}") for k, f in fields.items()]
    question = _("Set what for {who}?", who=names(desk))
    desk.host.ask(Pick(question, items, ask_value))


def ask_text(desk: Desk, verb: str, question: str, example: str = "") -> None:
    def given(text: str) -> None:
        if text:
            desk.obey(f"{verb} {text}")

    desk.host.ask(Ask(question, given, example=example))


# The order.


def start(desk: Desk) -> None:
    scene, encounters = desk.scene, desk.session.campaign.encounters.values()
    if scene.fight.round or not encounters:
        desk.advance(Action("start"))
        return
    items = [Item(quoted(each.name), each.name, _cast_of(each)) for each in encounters]
    if count := len(scene.order) + len(bystanders(scene)):
        gathered = ngettext("{n} combatant", "{n} combatants", count)
        items.insert(0, Item("", _("The present order"), gathered))
    _pick(desk, _("Start which encounter?"), items, "start")


def _cast_of(encounter: Encounter) -> str:
    return ", ".join(f"{c.name} ×{c.count}" if c.count else c.name for c in encounter.combatants)


def shift(desk: Desk, step: int) -> None:
    order, who = desk.scene.order, desk.selected
    there = order.index(who.key) + step if who.key in order else 0
    if 0 <= there < len(order):
        desk.advance(Action(f"move {listed([who])} {listed([desk.scene[order[there]]])}"))


def _completing(desk: Desk, start: str, blank: str = "") -> Callable[[str], None]:
    """Play the command that an answer completes."""
    return lambda last: desk.advance(Action(f"{start} {last or blank}".strip()))


def _pick(desk: Desk, question: str, items: Sequence[Item], start: str) -> None:
    desk.host.ask(Pick(question, items, _completing(desk, start)))
