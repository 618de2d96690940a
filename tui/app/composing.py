"""From a key to a command: the selection fills in whom it is about, and the rest is asked."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from engine.character import Character
from engine.commands import Param, Takes, Verb, quoted
from engine.kinds import Kind, Number
from engine.messages import Refusal
from engine.steps import Action
from engine.table import by_hand
from tui.app.acting import act
from tui.app.questions import Ask, Item, Pick
from tui.games import view_of
from tui.language import _, ngettext
from tui.summaries import states
from tui.words import heading, word

if TYPE_CHECKING:
    from tui.app.fight import Fight

_CONDITION = re.compile(r"(.+?)((?:\s+(?:[+\-−]?[0-9]+|\w+=\S+))*)")


def listed(people: Iterable[Character]) -> str:
    return ",".join(quoted(who.name) for who in people)


def _names(fight: Fight) -> str:
    people = fight.chosen()
    return people[0].name if len(people) == 1 else _("{n} marked", n=len(people))


def person_item(who: Character) -> Item:
    flags = ", ".join(span.text for span in states(who))
    detail = " · ".join(filter(None, [view_of(who.scene.campaign).vitals(who), flags]))
    return Item(quoted(who.name), who.name, detail, also=who.sheet.alias)


# By hand.


def _ask_about_chosen(
    fight: Fight,
    question: Callable[[str], str],
    command: Callable[[str, str], str],
    example: str = "",
) -> None:
    """↑ and ↓ still move the selection while the answer is typed."""
    fight.chosen()

    def given(text: str) -> None:
        if text:
            fight.advance(Action(command(listed(fight.chosen()), text)))

    fight.shell.push(
        Ask(
            fight.shell,
            lambda: question(_names(fight)),
            given,
            example=example,
            spare=fight.move_selection,
        )
    )


def damage(fight: Fight) -> None:
    _ask_about_chosen(fight, lambda who: _("Damage to {who}:", who=who), "damage {} {}".format)


def heal(fight: Fight) -> None:
    _ask_about_chosen(fight, lambda who: _("Heal {who} by:", who=who), "heal {} {}".format)


def initiative(fight: Fight) -> None:
    _ask_about_chosen(fight, lambda who: _("Initiative of {who}:", who=who), "init {} {}".format)


def condition(fight: Fight) -> None:
    def command(people: str, text: str) -> str:
        found = _CONDITION.fullmatch(text)
        name, extras = found.groups() if found else (text, "")
        options = [
            w if "=" in w else f"{'turns' if w.isdigit() else 'mod'}={w}" for w in extras.split()
        ]
        return " ".join(["condition", people, '"' + name.replace('"', "") + '"', *options])

    example = _("Dazed 2 -1 lasts 2 turns, with -1 on rolls")
    _ask_about_chosen(fight, lambda who: _("Condition for {who}:", who=who), command, example)


def cure(fight: Fight) -> None:
    people = fight.chosen()
    texts = dict.fromkeys(each.text for who in people for each in who.marks.conditions)
    if not texts:
        raise Refusal("{name} has no condition.", name=_names(fight))
    items = [Item(quoted(text), text) for text in texts]
    _pick(fight, _("Cure {who} of:", who=_names(fight)), items, f"cure {listed(people)}")


def set_value(fight: Fight) -> None:
    people = fight.chosen()
    fields = {field.key: field for field in by_hand.settable(people[0])}

    def shown(key: str) -> str:
        value = by_hand.value_of(people[0], key)
        return (
            word("yes" if value else "no")
            if isinstance(value, bool)
            else word(str(value))
            if key == "phase"
            else str(value)
        )

    def ask_value(key: str) -> None:
        start, question = (
            f"set {listed(people)} {quoted(key)}",
            _("{what} of {who}:", what=heading(key), who=_names(fight)),
        )
        if words := fields[key].kind.words():
            _pick(fight, question, [Item(each, word(each)) for each in words], start)
        else:
            fight.shell.push(
                Ask(
                    fight.shell,
                    question,
                    lambda text: fight.advance(Action(f"{start} {text or 'none'}")),
                    shown(key),
                )
            )

    items = [
        Item(key, heading(key), shown(key), also=f"{key}, {f.synonyms}")
        for key, f in fields.items()
    ]
    fight.shell.push(
        Pick(fight.shell, _("Set what for {who}?", who=_names(fight)), items, ask_value)
    )


def ask_text(fight: Fight, verb: str, question: str, example: str = "") -> None:
    def given(text: str) -> None:
        if text:
            fight.obey(f"{verb} {text}")

    fight.shell.push(Ask(fight.shell, question, given, example=example))


# The order.


def start(fight: Fight) -> None:
    scene, encounters = fight.scene, fight.session.campaign.encounters.values()
    if scene.fight.round or not encounters:
        fight.advance(Action("start"))
        return
    items = (
        [
            Item(
                "",
                _("The present order"),
                ngettext("{n} combatant", "{n} combatants", len(scene.order)),
            )
        ]
        if scene.order
        else []
    )
    items += [
        Item(
            quoted(e.name),
            e.name,
            ", ".join(f"{c.name} ×{c.count}" if c.count else c.name for c in e.combatants),
        )
        for e in encounters
    ]
    _pick(fight, _("Start which encounter?"), items, "start")


def shift(fight: Fight, step: int) -> None:
    order, who = fight.scene.order, fight.selected
    there = order.index(who.key) + step if who.key in order else 0
    if 0 <= there < len(order):
        fight.advance(Action(f"move {listed([who])} {listed([fight.scene[order[there]]])}"))


def _pick(fight: Fight, question: str, items: Sequence[Item], start: str) -> None:
    fight.shell.push(
        Pick(
            fight.shell,
            question,
            items,
            lambda last: fight.advance(Action(f"{start} {last}".strip())),
        )
    )


# Any other verb, from its parameters.


def compose(fight: Fight, verb: Verb, words: Sequence[str] = ()) -> None:
    if verb.options.find("by") and (not verb.params or verb.params[0].name in ("TARGET", "WHAT")):
        act(fight, verb)
        return
    start = " ".join([verb.name, *words])
    if len(words) == len(verb.params):
        fight.advance(Action(start))
        return
    param = verb.params[len(words)]
    if (
        len(verb.params) == 1
        and param.name != "OTHER"
        and param.takes in (Takes.PERSON, Takes.PEOPLE)
    ):
        compose(
            fight,
            verb,
            [listed(fight.chosen() if param.takes is Takes.PEOPLE else [fight.selected])],
        )
        return

    def then(answer: str) -> None:
        compose(fight, verb, [*words, answer])

    question = f"{_(verb.summary)} · {_(param.name).capitalize()}"
    items = _items(fight, verb, start, param)
    fight.shell.push(
        Pick(fight.shell, question, items, then) if items else Ask(fight.shell, question, then)
    )


def _items(fight: Fight, verb: Verb, start: str, param: Param) -> list[Item]:
    if isinstance(param.takes, Kind):
        return [Item(each, word(each), also=each) for each in param.takes.words()]
    if param.takes not in (Takes.PERSON, Takes.PEOPLE):
        return []
    keys = dict.fromkeys(
        [fight.selected.key, *fight.listed, *(who.key for who in fight.scene.everyone())]
    )
    items = [person_item(fight.scene[key]) for key in keys]
    if param.takes is Takes.PEOPLE:
        marked = [Item(listed(fight.chosen()), _names(fight))] if fight.marked else []
        party = (
            [Item("party", heading("party"))]
            if any(who.sheet.player for who in fight.scene.everyone())
            else []
        )
        return [*marked, *party, Item("all", heading("all")), *items]
    later = verb.params[verb.params.index(param) + 1 :]
    if not all(isinstance(each.takes, Number) for each in later):
        return items
    legal = [item for item in items if fight.could(f"{start} {item.value}" + " 1" * len(later))]
    if not legal:  # let the rule say why
        fight.advance(Action(f"{start} {items[-1].value}" + " 1" * len(later)))
    return legal
