"""From a key to a command: the selection fills in whom it is about, and the rest is asked."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from engine.commands.grammar import quoted
from engine.messages import Refusal
from engine.model.campaign import Encounter
from engine.model.character import Character
from engine.play.steps import Action
from engine.table import by_hand
from tui.app.questions import Ask, Item, Pick
from tui.games.registry import view_of
from tui.wording.language import _, ngettext
from tui.wording.sentences import value_text
from tui.wording.words import heading, word

if TYPE_CHECKING:
    from tui.app.fight import Fight

_CONDITION = re.compile(r"(.+?)((?:\s+(?:[+\-−]?[0-9]+|\w+=\S+))*)")


def listed(people: Iterable[Character]) -> str:
    return ",".join(quoted(who.name) for who in people)


def pair(fight: Fight) -> list[Character]:
    """The selected one, then whoever is bound to him."""
    return [fight.selected, *view_of(fight.session.campaign).partners(fight.selected)]


def names(fight: Fight) -> str:
    people = fight.chosen()
    return (
        ", ".join(who.name for who in people)
        if len(people) <= 3
        else _("{n} marked", n=len(people))
    )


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

    def asked() -> str:
        return question(names(fight))

    fight.shell.push(Ask(fight.shell, asked, given, example=example, spare=fight.move_selection))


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
    texts = dict.fromkeys(each.text for who in people for each in who.traces.conditions)
    if not texts:
        raise Refusal("{name} has no condition.", name=names(fight))
    items = [Item(quoted(text), text) for text in texts]
    _pick(fight, _("Cure {who} of:", who=names(fight)), items, f"cure {listed(people)}")


def set_value(fight: Fight) -> None:
    people = fight.chosen()
    fields = {field.key: field for field in by_hand.settable(people[0])}

    def shown(key: str) -> str:
        return value_text(by_hand.value_of(people[0], key), key)

    def ask_value(key: str) -> None:
        start = f"set {listed(people)} {quoted(key)}"
        question = _("{what} of {who}:", what=heading(key), who=names(fight))
        if words := fields[key].kind.words():
            _pick(fight, question, [Item(each, word(each)) for each in words], start)
        else:
            fight.shell.push(
                Ask(fight.shell, question, _completing(fight, start, "none"), shown(key))
            )

    items = [Item(k, heading(k), shown(k), also=f"{k}, {f.synonyms}") for k, f in fields.items()]
    question = _("Set what for {who}?", who=names(fight))
    fight.shell.push(Pick(fight.shell, question, items, ask_value))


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
    items = [Item(quoted(each.name), each.name, _cast_of(each)) for each in encounters]
    if scene.order:
        gathered = ngettext("{n} combatant", "{n} combatants", len(scene.order))
        items.insert(0, Item("", _("The present order"), gathered))
    _pick(fight, _("Start which encounter?"), items, "start")


def _cast_of(encounter: Encounter) -> str:
    return ", ".join(f"{c.name} ×{c.count}" if c.count else c.name for c in encounter.combatants)


def shift(fight: Fight, step: int) -> None:
    order, who = fight.scene.order, fight.selected
    there = order.index(who.key) + step if who.key in order else 0
    if 0 <= there < len(order):
        fight.advance(Action(f"move {listed([who])} {listed([fight.scene[order[there]]])}"))


def _completing(fight: Fight, start: str, blank: str = "") -> Callable[[str], None]:
    """Play the command that an answer completes."""
    return lambda last: fight.advance(Action(f"{start} {last or blank}".strip()))


def _pick(fight: Fight, question: str, items: Sequence[Item], start: str) -> None:
    fight.shell.push(Pick(fight.shell, question, items, _completing(fight, start)))
