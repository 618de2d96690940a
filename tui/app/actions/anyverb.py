"""Any verb from a key or the palette: its parameters are asked for, one after the other."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from engine.commands.grammar import Param, Takes, Verb, quoted
from engine.messages import Refusal, Twin
from engine.model.character import Character
from engine.play.steps import Action
from engine.schema.kinds import Kind
from tui.app.actions.acting import act
from tui.app.actions.composing import listed, names, pair
from tui.app.actions.desk import Desk
from tui.app.actions.questions import Ask, Item, Pick
from tui.games.registry import view_of
from tui.wording.language import _, colon
from tui.wording.summaries import states
from tui.wording.words import TERMS, heading, word

_MOST_TRIED = 1000  # ways to fill in the names, each of which is put to the rule


def compose(desk: Desk, verb: Verb, given: Sequence[str] = ()) -> None:
    left = verb.params[len(given) :]
    start = " ".join([verb.name, *given])
    if verb.options.find("by") and (not left or left[0].name in ("TARGET", "WHAT", "WEAPON")):
        act(desk, verb, out_of_turn=verb.name in desk.view.controls.by_the_selected)
    elif not left:
        desk.advance(Action(start))
    elif len(verb.params) == 1 and _is_for_the_selection(left[0]):
        people = desk.chosen() if left[0].takes is Takes.PEOPLE else [desk.selected]
        compose(desk, verb, [listed(people)])
    else:
        _ask(desk, verb, given)


def _is_for_the_selection(param: Param) -> bool:
    return param.takes in (Takes.PERSON, Takes.PEOPLE) and param.name != "OTHER"


def _ask(desk: Desk, verb: Verb, given: Sequence[str]) -> None:
    offers = _offers(desk, " ".join([verb.name, *given]), verb.params[len(given) :])
    answers = {item.label: (item._replace(value=item.label), words) for item, words in offers}

    def then(answer: str) -> None:
        compose(desk, verb, [*given, *(answers[answer][1] if answers else [answer])])

    if items := [item for item, _words in answers.values()]:
        desk.host.ask(Pick(_(verb.summary) + colon().rstrip(), items, then))
        return
    desk.host.ask(Ask(_("How many points?"), then))
    for who in map(desk.scene.find, given):
        desk.host.tell(who.name + colon() + view_of(who.scene.campaign).vitals(who))


def _offers(desk: Desk, start: str, left: Sequence[Param]) -> Iterator[tuple[Item, list[str]]]:
    """Each thing to pick next, with the words that it adds to the command."""
    takes = left[0].takes
    if isinstance(takes, Kind):
        for each in takes.words():
            yield Item("", word(each), _(TERMS.meanings.get(each, "")), also=each), [each]
    elif takes is Takes.PEOPLE:
        if desk.marked:
            yield Item("", names(desk)), [listed(desk.chosen())]
        if any(who.sheet.player for who in desk.scene.everyone()):
            yield Item("", heading("party")), ["party"]
        yield Item("", heading("all")), ["all"]
        yield from ((_item([who]), [quoted(who.name)]) for who in _nearest_first(desk))
    elif takes is Takes.PERSON:
        yield from (
            (_item(people), [quoted(who.name) for who in people])
            for people in _legal(desk, start, left)
        )


def _nearest_first(desk: Desk) -> list[Character]:
    people = dict.fromkeys([*pair(desk), *map(desk.scene.__getitem__, desk.listed)])
    return [who for who in people if not who.gone]


def _legal(desk: Desk, start: str, left: Sequence[Param]) -> list[tuple[Character, ...]]:
    """The names, or pairs of names, that the rule accepts.

    Those in the fight if any will do, and last those for whom nothing would change.
    """
    wanted = sum(param.takes is Takes.PERSON for param in left)
    near = _nearest_first(desk)

    def command(people: Sequence[Character]) -> str:
        return " ".join([start, *(quoted(who.name) for who in people), *"1" * (len(left) - wanted)])

    for pool in (near, list(dict.fromkeys([*near, *desk.scene.everyone()]))):
        tried = list(islice(product(pool, repeat=wanted), _MOST_TRIED))
        results = {people: desk.preview(command(people)) for people in tried}
        if legal := {people: result.state for people, result in results.items() if result}:
            return sorted(legal, key=lambda people: legal[people] == desk.session.state)
    name = start.split()[0]
    verb = Twin(name, desk.session.campaign.ruleset.verbs.vocabulary.french(name))
    raise Refusal("Nobody can do this now: `:help {verb}` says when.", verb=verb)


def _item(people: Sequence[Character]) -> Item:
    who = people[-1]
    slot = f"{word('initiative')} {who.traces.slot.initiative}" if who.traces.slot else ""
    vitals = view_of(who.scene.campaign).vitals(who)
    facts = [vitals, *(span.text for span in states(who)), slot if len(people) == 1 else ""]
    return Item("", " → ".join(each.name for each in people), " · ".join(filter(None, facts)))
