"""Any verb from a key or the palette: its parameters are asked for, one after the other."""

from collections.abc import Iterator, Sequence
from itertools import product

from engine.commands import Param, ParamRole, Takes, Verb, quoted
from engine.messages import Bilingual, Refusal
from engine.play.character import Character
from engine.schema.kinds import Kind
from tui.app.control.begin_action import act
from tui.app.control.controller import FightController
from tui.app.control.prompts.quick_prompts import listed, names, pair
from tui.app.control.questions import Item, ListQuestion, TextQuestion
from tui.games.registry import view_of
from tui.games.summaries import states
from tui.wording.language import _, colon
from tui.wording.text import dotted
from tui.wording.words import heading, terms, word

_MOST_PAIRS = 400  # that are put to the rule. With more, the names are asked for one by one


def compose(controller: FightController, verb: Verb, given: Sequence[str] = ()) -> None:
    left = verb.params[len(given) :]
    start = " ".join([verb.name, *given])
    if verb.options.find("by") and verb.starts_from_actor:
        is_out_of_turn = verb.name in controller.view.controls.by_the_selected
        act(controller, verb, controller.actor if is_out_of_turn else None)
    elif not left:
        controller.begin(start)
    elif len(verb.params) == 1 and _is_for_the_selection(left[0]):
        people = controller.chosen() if left[0].takes is Takes.PEOPLE else [controller.selected]
        compose(controller, verb, [listed(people)])
    else:
        _ask(controller, verb, given)


def _is_for_the_selection(param: Param) -> bool:
    return param.takes in (Takes.PERSON, Takes.PEOPLE) and param.role is ParamRole.SUBJECT


def _ask(controller: FightController, verb: Verb, given: Sequence[str]) -> None:
    offers = _offers(controller, " ".join([verb.name, *given]), verb.params[len(given) :])
    answers = {item.label: (item._replace(value=item.label), words) for item, words in offers}

    def then(answer: str) -> None:
        compose(controller, verb, [*given, *(answers[answer][1] if answers else [answer])])

    if items := [item for item, _words in answers.values()]:
        controller.ui.ask(ListQuestion(_(verb.summary) + colon().rstrip(), items, then))
        return
    controller.ui.ask(TextQuestion(_("How many points?"), then))
    for who in map(controller.scene.find, given):
        controller.ui.show_notice(who.name + colon() + controller.view.vitals(who))


def _offers(
    controller: FightController, start: str, left: Sequence[Param]
) -> Iterator[tuple[Item, list[str]]]:
    """Each thing to pick next, with the words that it adds to the command."""
    takes = left[0].takes
    if isinstance(takes, Kind):
        for each in takes.words():
            yield Item("", word(each), _(terms().meanings.get(each, "")), also=each), [each]
    elif takes is Takes.PEOPLE:
        if controller.marked:
            yield Item("", names(controller)), [listed(controller.chosen())]
        if any(who.sheet.player for who in controller.scene.everyone()):
            yield Item("", heading("party")), ["party"]
        yield Item("", heading("all")), ["all"]
        yield from ((_item([who]), [quoted(who.name)]) for who in _nearest_first(controller))
    elif takes is Takes.PERSON:
        for people in _legal(controller, start, left):
            yield _item(people), [quoted(who.name) for who in people]


def _nearest_first(controller: FightController) -> list[Character]:
    return [who for who in dict.fromkeys([*pair(controller), *controller.cast]) if not who.gone]


def _legal(
    controller: FightController, start: str, left: Sequence[Param]
) -> list[tuple[Character, ...]]:
    """The names, or pairs of names, that the rule accepts.

    Those in the fight if any will do, and last those for whom nothing would change.
    """
    wanted = sum(param.takes is Takes.PERSON for param in left)
    near = _nearest_first(controller)

    def command(people: Sequence[Character]) -> str:
        return " ".join([start, *(quoted(who.name) for who in people), *"1" * (len(left) - wanted)])

    for pool in (near, list(dict.fromkeys([*near, *controller.scene.everyone()]))):
        if wanted > 1 and len(pool) ** wanted > _MOST_PAIRS:
            return [(who,) for who in pool]
        tried = product(pool, repeat=wanted)
        results = {people: controller.preview(command(people)) for people in tried}
        if legal := {people: result.state for people, result in results.items() if result}:
            return sorted(legal, key=lambda people: legal[people] == controller.session.state)
    name = start.split()[0]
    verb = Bilingual(name, controller.campaign.verbs.vocabulary.french(name))
    raise Refusal("Nobody can do this now: the help on “{verb}” says when.", verb=verb)


def _item(people: Sequence[Character]) -> Item:
    who = people[-1]
    slot = f"{word('initiative')} {who.state.slot.initiative}" if who.state.slot else ""
    vitals = view_of(who.scene.campaign).vitals(who)
    facts = [vitals, *(span.text for span in states(who)), slot if len(people) == 1 else ""]
    return Item("", " → ".join(each.name for each in people), dotted(*facts))
