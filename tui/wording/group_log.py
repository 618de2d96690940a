"""A group's turn in the log: a line for each attack and for each target, over its folded dice."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

from msgspec.structs import replace

from engine.messages import N_
from engine.model import events as e
from engine.model.events import Event, of_kind
from tui.wording.language import _, ngettext
from tui.wording.sentences import Names, Sentence, sentences
from tui.wording.text import DOT, Part, Span, bold, dim, joined, line
from tui.wording.words import word

_HITS = {"hurt": N_("hits"), "unhurt": N_("no harm done")}  # all that players learn of a wound
_PART_OF_A_BLOW = ("hurt", "unhurt", "succeeds", "fails", "holds")


def attackers(events: Iterable[Event]) -> list[str]:
    return [each.people()[0] for each in events if _is_an_attack(each)]


def is_a_group_turn(events: Iterable[Event]) -> bool:
    return sum(_is_an_attack(each) or _holds(each) for each in events) > 1


def _holds(event: Event) -> bool:
    return isinstance(event, e.Acted) and event.action == "hold"


def _is_an_attack(event: Event) -> bool:
    return isinstance(event, e.Acted) and event.action == "attack"


def _ends_an_attack(event: Event) -> bool:
    has_joined = isinstance(event, e.Became) and event.state == "joined"
    return has_joined or isinstance(event, e.Turn | e.Joined | e.Reminded) or _is_an_attack(event)


def write_up(
    events: Sequence[Event], name: Names, show_gaps: bool, is_over: bool
) -> list[Sentence]:
    """The attack that is still under way, or the turn that follows, is told in full."""
    holders = [name(each.people()[0]) for each in events if _holds(each)]
    events = [each for each in events if not _holds(each)]
    cuts = [n for n, each in enumerate(events) if _ends_an_attack(each)]
    parts = [events[start:end] for start, end in pairwise([0, *cuts, len(events)]) if start < end]
    last = max((n for n, part in enumerate(parts) if _is_an_attack(part[0])), default=-1)
    if holders:  # their turns have passed, up to the one that follows
        last = max((n for n, part in enumerate(parts) if isinstance(part[0], e.Turn)), default=0)
    elif is_over or last + 1 < len(parts):
        last += 1
    parts, tail = parts[:last], list(chain.from_iterable(parts[last:]))
    told: list[Sentence] = []
    dice: list[Sentence] = []
    for part in parts:
        if isinstance(attack := part[0], e.Acted) and _is_an_attack(attack):
            told += [_attack(attack, part, name), *sentences(filter(_stands_out, part), name)]
            dice += sentences(part, name, show_gaps)
        else:
            news = [each for each in part if not isinstance(each, e.Turn)]
            told += sentences(news, name, show_gaps)
    if holders:
        first, *others = holders
        who = ", ".join([first, *(each.rpartition(" ")[2] for each in others)])
        text = _("Holding back: {list}", list=who)
        told.append(Sentence(line(dim(text))))
    told += _totals([part for part in parts if _is_an_attack(part[0])], name)
    told += (each._replace(folded=True) for each in dice)
    return told + sentences(tail, name, show_gaps)


def _stands_out(event: Event) -> bool:
    if isinstance(event, e.Became):
        return event.state not in _PART_OF_A_BLOW
    return isinstance(event, e.Afflicted | e.Triggered | e.Cured)


def _attack(attack: e.Acted, events: Sequence[Event], name: Names) -> Sentence:
    protectors = (each.who for each in of_kind(e.Acted, events[1:]))
    target = name(next(protectors, attack.targets[0]))
    rolls = (each for each in of_kind(e.Rolled, events) if not each.secret)
    totals = [each.total for each in rolls if each.who == attack.who]
    exploits = ngettext("{n} Exploit", "{n} Exploits", attack.exploits) if attack.exploits else ""
    won = [
        Span(_("+{n} Fursa", n=each.after - each.before), "fursa")
        for each in of_kind(e.Changed, events)
        if (each.what, each.cause) == ("fursa", "won")
    ]
    facts: list[Part] = [line(bold(name(attack.who)), " → ", bold(target)), Span(exploits, "fursa")]
    facts += [dim(f"{word('attack').lower()} {total}") for total in totals[:1]]
    return Sentence(joined([*facts, verdict(attack, events), *won], DOT), indent=4)


def verdict(attack: e.Acted, events: Sequence[Event]) -> Span:
    for event in reversed(events):
        match event:
            case e.Outcome(result="felled"):
                return Span(_("felled"), "bad bold")
            case e.Outcome(result=result, number=n) if result in e.DAMAGE_RESULTS:
                return Span(ngettext("{n} damage", "{n} damage", n), "bad bold" if n else "")
            case e.Became(state=state) if state in _HITS:
                return Span(_(_HITS[state]), "bad" if state == "hurt" else "")
            case e.Outcome(result="failure") | e.Became(state="fails") if event.who == attack.who:
                return dim(_("misses"))
    return Span(_("blow stopped"), "good")


def _totals(attacks: Sequence[Sequence[Event]], name: Names) -> Iterator[Sentence]:
    """For each who was hit, the sum of their damage and where it left them."""
    damage: dict[str, list[int]] = {}
    moves: dict[tuple[str, str], e.Changed] = {}
    for event in chain.from_iterable(attacks):
        if isinstance(event, e.Outcome) and event.result in e.DAMAGE_RESULTS:
            damage.setdefault(event.who, []).append(event.number)
        elif isinstance(event, e.Changed) and event.cause == "damage":
            first = moves.get((event.who, event.what), event)
            moves[event.who, event.what] = replace(first, after=event.after)
    for key, hits in damage.items():
        own = [each for (who, _what), each in moves.items() if who == key]
        (total,) = sentences([e.Outcome(key, "damage", sum(hits)), *own], name)
        yield total._replace(text=line(dim("= "), total.text))
