"""What is worth telling of one command, from the events that its reader saw (T24).

The sentences need no gender in either language, since sheets give none.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import filterfalse, pairwise
from typing import NamedTuple

from engine.messages import N_
from engine.model import events as e
from engine.model.events import Event, first_of, of_kind
from tui.wording.language import _, ngettext
from tui.wording.sentences import fill
from tui.wording.text import Line, bold, line
from tui.wording.words import and_list, terms, word


class Weight(IntEnum):
    """The lightest are left out first."""

    DETAIL = 1
    FEAT = 2
    TURN = 3
    FALL = 4
    FRAME = 5


class Point(NamedTuple):
    text: Line
    weight: Weight
    about: object = None  # of several about one thing, only the greatest is told
    size: int = 0


class Fall(NamedTuple):
    who: str  # a key
    state: str
    by: str = ""  # a key


FALLEN = ("down", "dead", "vanished")
_STATES = {
    "up": (N_("{who} got back up."), Weight.TURN),
    "inspired": (N_("{who} cheated death."), Weight.TURN),
    "empowered": (N_("A Command Seal drove {who}."), Weight.TURN),
    "snatched": (N_("{who} was snatched from the blow."), Weight.FEAT),
    "dephased": (N_("{who} dephased."), Weight.DETAIL),
    "left": (N_("{who} left the fight."), Weight.TURN),
    "adrift": (N_("{who} was left adrift."), Weight.FEAT),
}
_ACTIONS = {
    "pact": N_("{who} made a pact with {target}."),
    "compel": N_("{who} spent a Command Seal to compel {target}."),
    "recall": N_("{who} spent a Command Seal to recall {target}."),
    "restore": N_("{who} spent a Command Seal to restore {target}."),
}


def exchanges(events: Sequence[Event]) -> Iterator[Sequence[Event]]:
    """Each action with what came of it, since a group's turn holds several."""
    starts = (
        n
        for n, each in enumerate(events)
        if isinstance(each, e.Turn) or (isinstance(each, e.Acted) and each.action != "protect")
    )
    return (events[start:end] for start, end in pairwise([0, *starts, None]) if start != end)


def falls(events: Sequence[Event]) -> list[Fall]:
    """A group's falls are reported after all its blows, so each is the last to wound them."""
    last_blow, found = dict[str, str](), []
    for exchange in exchanges(events):
        acts = of_kind(e.Acted, exchange)
        attacker = acts[0].who if acts and acts[0].action == "attack" else ""
        for event in exchange:
            if _is_a_wound(event) and isinstance(event, e.CharacterEvent):
                last_blow[event.who] = attacker
            elif isinstance(event, e.Became) and event.state in FALLEN:
                found.append(Fall(event.who, event.state, last_blow.get(event.who, "")))
    return found


def _is_a_wound(event: Event) -> bool:
    if isinstance(event, e.Outcome):
        return event.result == "felled" or (event.result in e.DAMAGE_RESULTS and event.number > 0)
    return isinstance(event, e.Became) and event.state == "hurt"


def points(
    events: Sequence[Event], names: Mapping[str, str], objects: Mapping[str, str]
) -> Iterator[Point]:
    """All but the falls and the masks. `objects` name those who are not a sentence's subject."""
    for exchange in exchanges(events):
        for event in filter(_is_a_seal, exchange):  # which is spent before the blow
            yield from _of_an_event(event, exchange, names)
        if (acted := first_of(e.Acted, exchange)) and acted.who in names:
            yield from _of_an_action(acted, exchange, names, objects)
        for event in filterfalse(_is_a_seal, exchange):
            yield from _of_an_event(event, exchange, names)


def _is_a_seal(event: Event) -> bool:
    if isinstance(event, e.Became):
        return event.state == "empowered"
    return isinstance(event, e.Changed) and event.what == "seals"


def _of_an_event(
    event: Event, exchange: Sequence[Event], names: Mapping[str, str]
) -> Iterator[Point]:
    who = names.get(getattr(event, "who", ""), "")
    match event:
        case e.Became(state="empowered") if any(map(_is_a_seal, of_kind(e.Changed, exchange))):
            return
        case e.Became() if who and event.state in _STATES:
            template, weight = _STATES[event.state]
            yield Point(line(_(template, who=who)), weight, (event.who, event.state))
        case e.Triggered(effect="revives") if who:
            text = _("{who} stayed up, thanks to {skill}.")
            yield Point(fill(text, who=who, skill=bold(event.name)), Weight.TURN)
        case e.Changed(what="seals", cause="effort"):
            text = ngettext(
                "{who} spent a Command Seal, and kept {n}.",
                "{who} spent a Command Seal, and kept {n}.",
                event.after,
                who=who,
            )
            text = text if event.after else _("{who} spent the last Command Seal.", who=who)
            yield Point(line(text), Weight.TURN)
        case e.Allied(sides=(one, other)):
            text = N_("The sides {one} and {other} became allies.")
            text = N_("The sides {one} and {other} broke their alliance.") if event.ended else text
            yield Point(line(_(text, one=one, other=other)), Weight.TURN)


def unmasking(event: e.Unmasked, who: str, known_as: str) -> Point:
    """`known_as` is the name under which the story has spoken of them."""
    if event.to:
        text = _("{seat} learned that {alias} was {who}.")
    elif known_as == who:
        text = _("The mask of {alias} fell from {who}.")
    else:
        text = _("{alias} turned out to be {who}.")
    return Point(fill(text, seat=event.to, alias=event.alias, who=who), Weight.TURN)


def _of_an_action(
    acted: e.Acted, exchange: Sequence[Event], names: Mapping[str, str], objects: Mapping[str, str]
) -> Iterator[Point]:
    who, targets = names[acted.who], [key for key in acted.targets if key in names]
    target = and_list(list(dict.fromkeys(objects[key] for key in targets)))
    wounded = [each.people()[0] for each in exchange if _is_a_wound(each)]
    if acted.action in _ACTIONS:
        yield Point(line(_(_ACTIONS[acted.action], who=who, target=target)), Weight.TURN)
    if acted.phantasm:
        yield _phantasm(acted, exchange, names, {k: objects[k] for k in targets if k in wounded})
    outcomes = of_kind(e.Outcome, exchange)
    if (n := acted.exploits - sum(o.number for o in outcomes if o.result == "cancelled")) > 0:
        succeeds = {e.Outcome(acted.who, "success"), e.Became(acted.who, "succeeds")}
        text = ""
        if acted.action == "attack" and wounded:
            text = ngettext(
                "{who} struck {target} with {n} Exploit.",
                "{who} struck {target} with {n} Exploits.",
                n, who=who, target=target,
            )  # fmt: skip
        elif any((each.who, each.result) == (acted.who, "wins") for each in outcomes):
            text = ngettext(
                "{who} outdid {target} with {n} Exploit.",
                "{who} outdid {target} with {n} Exploits.",
                n, who=who, target=target,
            )  # fmt: skip
        elif acted.action == "test" and not succeeds.isdisjoint(exchange):
            text = ngettext(
                "{who} passed a test ({what}) with {n} Exploit.",
                "{who} passed a test ({what}) with {n} Exploits.",
                n, who=who, what=next(iter(acted.names), "") or word(acted.using[-1]),
            )  # fmt: skip
        if text and (scored := first_of(e.Scored, exchange)):
            text = "" if scored.won else f"{text[:-1]} ({scored.name})."  # a win is told anyway
        yield from [Point(line(text), Weight.FEAT, (acted.who, "feat"), n)] if text else ()
    elif acted.action == "attack" and not acted.phantasm:
        for key in (each for each in targets if each in wounded and objects[each] == names[each]):
            text = _("{who} wounded {target}.", who=who, target=names[key])
            size = sum(each.number for each in outcomes if each.who == key and _is_a_wound(each))
            yield Point(line(text), Weight.DETAIL, (key, "wound"), size)
    for key in targets if acted.action == "attack" else ():
        spent = (c for c in of_kind(e.Changed, exchange) if (c.who, c.what) == (key, "fursa"))
        n = sum(c.before - c.after for c in spent if c.cause in ("spent", "cancel"))
        if n and _holds(key, exchange):
            text = ngettext(
                "{who} spent {n} Fursa and turned a blow from {name}.",
                "{who} spent {n} Fursa and turned a blow from {name}.",
                n, who=names[key], name=objects[acted.who],
            )  # fmt: skip
            yield Point(line(text), Weight.FEAT, (key, "fursa"), n)


def _holds(key: str, exchange: Sequence[Event]) -> bool:
    verdicts = {e.Outcome(key, "success"), e.Became(key, "holds"), e.Became(key, "succeeds")}
    grades = (each for each in of_kind(e.Graded, exchange) if each.opponent == key)
    return not verdicts.isdisjoint(exchange) or any(g.gap < 0 or g.grade == 1 for g in grades)


def _phantasm(
    acted: e.Acted, exchange: Sequence[Event], names: Mapping[str, str], wounded: Mapping[str, str]
) -> Point:
    values = {"target": and_list(list(dict.fromkeys(wounded.values())))}
    changes = (c for c in of_kind(e.Changed, exchange) if (c.who,) == tuple(wounded))
    left = next((c for c in changes if c.cause == "damage" and c.what not in terms().derived), None)
    if acted.action != "attack" or any(fall.who in wounded for fall in falls(exchange)):
        text = _("{who} unleashed {skill}.")
    elif left and wounded[left.who] == names[left.who]:
        text = _("{who} unleashed {skill} and left {target} with {n} {what}.")
        values |= {"n": str(left.after), "what": word(left.what)}
    elif wounded:
        text = _("{who} unleashed {skill} and wounded {target}.")
    else:
        text = _("{who} unleashed {skill}, in vain.")
    told = fill(text, who=names[acted.who], skill=bold(acted.phantasm), **values)
    return Point(told, Weight.TURN, (acted.who, acted.phantasm), len(wounded))
