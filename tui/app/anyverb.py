"""Any verb from a key or the palette: its parameters are asked for, one after the other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import TYPE_CHECKING

from engine.commands.grammar import Param, Takes, Verb, quoted
from engine.messages import N_, Refusal, Twin
from engine.model.character import Character
from engine.play.steps import Action
from engine.schema.kinds import Kind
from tui.app.acting import act
from tui.app.composing import listed, names, pair
from tui.app.questions import Ask, Item, Pick
from tui.games.registry import view_of
from tui.wording.language import _, colon
from tui.wording.summaries import states
from tui.wording.words import heading, word

if TYPE_CHECKING:
    from tui.app.fight import Fight

_MOST_TRIED = 1000  # ways to fill in the names, each of which is put to the rule
_MEANINGS = {
    "compel": N_("the Servant must obey an order"),
    "recall": N_("the Servant is brought back, even from dephasing"),
    "restore": N_("the Servant's reserves are filled"),
    "rest": N_("every characteristic recovers"),
    "meal": N_("a few reserves"),
    "soul": N_("more reserves, for a Servant"),
}


def compose(fight: Fight, verb: Verb, given: Sequence[str] = ()) -> None:
    left = verb.params[len(given) :]
    start = " ".join([verb.name, *given])
    if verb.options.find("by") and (not left or left[0].name in ("TARGET", "WHAT")):
        act(fight, verb)
    elif not left:
        fight.advance(Action(start))
    elif len(verb.params) == 1 and left[0].name in ("NAME", "SERVANT"):
        people = fight.chosen() if left[0].takes is Takes.PEOPLE else [fight.selected]
        compose(fight, verb, [listed(people)])
    else:
        _ask(fight, verb, given)


def _ask(fight: Fight, verb: Verb, given: Sequence[str]) -> None:
    offers = _offers(fight, " ".join([verb.name, *given]), verb.params[len(given) :])
    answers = {item.label: (item._replace(value=item.label), words) for item, words in offers}

    def then(answer: str) -> None:
        compose(fight, verb, [*given, *(answers[answer][1] if answers else [answer])])

    if items := [item for item, _words in answers.values()]:
        fight.shell.push(Pick(fight.shell, _(verb.summary) + colon().rstrip(), items, then))
        return
    fight.shell.push(Ask(fight.shell, _("How many points?"), then))
    for who in map(fight.scene.find, given):
        fight.shell.tell(who.name + colon() + view_of(who.scene.campaign).vitals(who))


def _offers(fight: Fight, start: str, left: Sequence[Param]) -> Iterator[tuple[Item, list[str]]]:
    """Each thing to pick next, with the words that it adds to the command."""
    takes = left[0].takes
    if isinstance(takes, Kind):
        for each in takes.words():
            yield Item("", word(each), _(_MEANINGS.get(each, "")), also=each), [each]
    elif takes is Takes.PEOPLE:
        if fight.marked:
            yield Item("", names(fight)), [listed(fight.chosen())]
        if any(who.sheet.player for who in fight.scene.everyone()):
            yield Item("", heading("party")), ["party"]
        yield Item("", heading("all")), ["all"]
        yield from ((_item([who]), [quoted(who.name)]) for who in _nearest_first(fight))
    elif takes is Takes.PERSON:
        yield from (
            (_item(people), [quoted(who.name) for who in people])
            for people in _legal(fight, start, left)
        )


def _nearest_first(fight: Fight) -> list[Character]:
    people = dict.fromkeys([*pair(fight), *map(fight.scene.__getitem__, fight.listed)])
    return [who for who in people if not who.gone]


def _legal(fight: Fight, start: str, left: Sequence[Param]) -> list[tuple[Character, ...]]:
    """The names, or pairs of names, that the rule accepts.

    Those in the fight if any will do, and last those for whom nothing would change.
    """
    wanted = sum(param.takes is Takes.PERSON for param in left)
    near = _nearest_first(fight)

    def command(people: Sequence[Character]) -> str:
        return " ".join([start, *(quoted(who.name) for who in people), *"1" * (len(left) - wanted)])

    for pool in (near, list(dict.fromkeys([*near, *fight.scene.everyone()]))):
        tried = list(islice(product(pool, repeat=wanted), _MOST_TRIED))
        results = {people: fight.preview(command(people)) for people in tried}
        if legal := {people: result.state for people, result in results.items() if result}:
            return sorted(legal, key=lambda people: legal[people] == fight.session.state)
    name = start.split()[0]
    verb = Twin(name, fight.session.campaign.ruleset.verbs.vocabulary.french(name))
    raise Refusal("Nobody can do this now: `:help {verb}` says when.", verb=verb)


def _item(people: Sequence[Character]) -> Item:
    who = people[-1]
    seat = f"{word('initiative')} {who.traces.seat.initiative}" if who.traces.seat else ""
    vitals = view_of(who.scene.campaign).vitals(who)
    facts = [vitals, *(span.text for span in states(who)), seat if len(people) == 1 else ""]
    return Item("", " → ".join(each.name for each in people), " · ".join(filter(None, facts)))
