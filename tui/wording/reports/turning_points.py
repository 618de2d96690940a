"""What is worth telling of one command, from the events that its reader saw (T24)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.messages import N_
from engine.model import events as e
from engine.model.events import Event, first_of, of_kind
from tui.wording.language import _, ngettext
from tui.wording.reports import prose
from tui.wording.reports.prose import Blow, Person, Point, Weight
from tui.wording.sentences import fill
from tui.wording.text import bold, line
from tui.wording.words import and_list, terms, with_accents, word

FALLS = {  # by nobody's hand
    "dead": N_("died"),
    "down": N_("went down"),
    "vanished": N_("ran out of reserves and vanished"),
}
_POISON = re.compile("poison|veno?[mi]|toxi", re.IGNORECASE)  # the one cause worth its own words
_STATES = {
    "up": (N_("got back up"), Weight.TURN),
    "inspired": (N_("cheated death"), Weight.TURN),
    "snatched": (N_("escaped the blow"), Weight.FEAT),
    "recalled": (N_("was recalled by a Command Seal"), Weight.TURN),
    "dephased": (N_("slipped out of phase"), Weight.DETAIL),
    "left": (N_("left the fight"), Weight.TURN),
    "adrift": (N_("was left adrift"), Weight.FEAT),
}
_ACTIONS = {
    "pact": N_("made a new pact with {target}"),
    "compel": N_("spent a Command Seal to compel {target}"),
    "recall": N_("spent a Command Seal to recall {target}"),
    "restore": N_("spent a Command Seal to restore {target}"),
}


class Fall(NamedTuple):
    who: str  # a key
    state: str
    by: str = ""  # a key
    cause: str = ""  # the condition that wore them down, which `by` had then inflicted
    exploits: int = 0  # of the blow, unless they are counted with another that it felled


def exchanges(events: Sequence[Event]) -> Iterator[Sequence[Event]]:
    """Each action with what came of it, since a group's turn holds several."""
    starts = (
        n
        for n, each in enumerate(events)
        if isinstance(each, e.Turn) or (isinstance(each, e.Acted) and each.action != "protect")
    )
    return (events[start:end] for start, end in pairwise([0, *starts, None]) if start != end)


def falls(events: Sequence[Event], inflicted: dict[tuple[str, str], str]) -> list[Fall]:
    """A group's falls are reported after all its blows, so each is the last to wound them.

    `inflicted` keeps who gave whom each condition, from one command to the next.
    """
    last_blow, found = dict[str, tuple[str, str, int]](), []
    exploits: dict[int, int] = {}  # by exchange
    for n, exchange in enumerate(exchanges(events)):
        exploits[n] = exploits_in(exchange)
        acted, causes = first_of(e.Acted, exchange), dict[str, str]()
        attacker = acted.who if acted and acted.action == "attack" else ""
        for event in exchange:
            if isinstance(event, e.Afflicted):
                is_aimed = acted and event.who in acted.targets
                inflicted[event.who, event.text] = acted.who if acted and is_aimed else ""
            elif isinstance(event, e.Triggered) and event.effect == "hurts":
                causes[event.who] = event.name
            elif _is_a_wound(event) and isinstance(event, e.CharacterEvent):
                cause = causes.get(event.who, "")
                by = inflicted.get((event.who, cause), "") if cause else attacker
                last_blow[event.who] = by, cause, n
            elif isinstance(event, e.Became) and event.state in FALLS:
                by, cause, blow = last_blow.get(event.who, ("", "", -1))
                found.append(Fall(event.who, event.state, by, cause, exploits.pop(blow, 0)))
    return found


def fell(state: str, by: str = "", cause: str = "") -> str:
    """What someone did who fell under no blow. `by` is a name."""
    text = _(FALLS[state])
    if state == "dead" and _POISON.search(cause):
        return _("died of {name}'s poison", name=by) if by else _("died of poison")
    if cause and by:
        return _("{fell} some time after {name}'s attack", fell=text, name=by)
    return _("{fell} from the effects of “{cause}”", fell=text, cause=cause) if cause else text


def _is_a_wound(event: Event) -> bool:
    if isinstance(event, e.Outcome):
        return event.result == "felled" or (event.result in e.DAMAGE_RESULTS and event.number > 0)
    return isinstance(event, e.Became) and event.state == "hurt"


def _heals(event: Event) -> bool:
    return getattr(event, "cause", "") == "healing" or getattr(event, "state", "") == "healed"


def exploits_in(events: Sequence[Event]) -> int:
    """Those of an action that nobody cancelled."""
    acted, outcomes = first_of(e.Acted, events), of_kind(e.Outcome, events)
    cancelled = sum(each.number for each in outcomes if each.result == "cancelled")
    return max(0, acted.exploits - cancelled) if acted else 0


def deed(action: str, target: str) -> str:
    return _(_ACTIONS[action], target=target)


class Exchange:
    """One action and what came of it, or what happens between two."""

    def __init__(
        self, events: Sequence[Event], people: Mapping[str, Person], falls: Sequence[Fall]
    ) -> None:
        """`falls` are those of the whole command."""
        self._events, self._people = events, people
        self._falls = {fall.who: fall for fall in falls}
        acted = first_of(e.Acted, events)
        self._acted = acted if acted and acted.who in people else None
        self._changes, self._outcomes = of_kind(e.Changed, events), of_kind(e.Outcome, events)
        wounded = (key for each in filter(_is_a_wound, events) for key in each.people())
        self._wounded = list(filter(people.get, wounded))

    def points(self) -> Iterator[Point]:
        """All but the masks, and the falls of a mob."""
        states, acted = of_kind(e.Became, self._events), self._acted
        driven = [
            each.who for each in states if each.state == "empowered" and each.who in self._people
        ]
        if acted:
            who = self._people[acted.who]
            yield from [self._seal(who)] if acted.who in driven else ()
            yield from self._of_the_action(acted, who)
        for key in (each for each in driven if not acted or each != acted.who):
            text = _("answered with a Command Seal")
            yield Point(line(text), Weight.TURN, self._people[key], (self, key))
        # Death is cheated before the fall is reported, and told after it.
        for each in sorted(self._events, key=lambda each: getattr(each, "state", "") == "inspired"):
            yield from self._of_an_event(each)

    def _seal(self, servant: Person) -> Point:
        spent = next((c for c in self._changes if (c.what, c.cause) == ("seals", "effort")), None)
        if not (spent and spent.who in self._people):
            return Point(line(_("drew on a Command Seal")), Weight.TURN, servant, (self, servant))
        text = N_("drew on a Command Seal from {name}")
        text = text if spent.after else N_("drew on the last Command Seal of {name}")
        told = line(_(text, name=self._people[spent.who].name))
        return Point(told, Weight.TURN, servant, (self, servant))

    def _of_an_event(self, event: Event) -> Iterator[Point]:
        who = self._people.get(getattr(event, "who", ""))
        match event:
            case e.Allied(sides=(one, other)):
                text = N_("{one} and {other} made an alliance")
                if event.ended:  # which either may not have lived to see
                    text = N_("the alliance between {one} and {other} came to an end")
                yield Point(line(_(text, one=one, other=other)), Weight.TURN, about=(self, event))
            case _ if not who or who.n > 1:
                return
            case e.Became() if event.state in FALLS:
                yield self._fall(event, who)
            case e.Became() if event.state in _STATES:
                template, weight = _STATES[event.state]
                yield Point(line(_(template)), weight, who, (event.who, event.state))
            case e.Triggered(effect="revives"):
                text = _("stayed up, thanks to {skill}")
                yield Point(fill(text, skill=bold(event.name)), Weight.TURN, who)

    def _fall(self, event: e.Became, who: Person) -> Point:
        fall, about = self._falls[event.who], (event.who, "fall", self)
        by = self._people.get(fall.by)
        if by and not fall.cause:
            is_this_blow = self._acted and self._acted.who == fall.by and event.who in self._wounded
            blow = self._blow(event.state, who) if is_this_blow else Blow(event.state, (who.name,))
            return Point(blow, Weight.FALL, by, about)
        text = fell(event.state, by.name if by else "", fall.cause)
        return Point(line(text), Weight.FALL, who, about)

    def _blow(self, result: str, target: Person) -> Blow:
        """The weapon is told where the roll says how it is used."""
        rolls = (each for each in of_kind(e.Rolled, self._events) if each.purpose == "attack")
        labels = (term.label for roll in rolls for term in roll.terms)
        how = next(filter(None, map(terms().weapons.get, labels)), "")
        names = self._acted.names if self._acted and not self._acted.using else ()
        weapon = _(how, name=names[0]) if names else ""
        return Blow(result, (target.name,), exploits_in(self._events), weapon)

    def _of_the_action(self, acted: e.Acted, who: Person) -> Iterator[Point]:
        targets = [self._people[key].name for key in acted.targets if key in self._people]
        target, n = and_list(list(dict.fromkeys(targets))), exploits_in(self._events)
        if acted.action in _ACTIONS:
            yield Point(line(deed(acted.action, target)), Weight.TURN, who, self)
        if acted.phantasm:
            has_an_effect = self._wounded or first_of(e.Afflicted, self._events)
            is_vain = acted.action == "attack" and not has_an_effect
            text = _("unleashed {skill} in vain") if is_vain else _("unleashed {skill}")
            size = len(self._wounded) + 2 * len(self._falls)
            told = fill(text, skill=bold(acted.phantasm))
            yield Point(told, Weight.TURN, who, (acted.who, acted.phantasm), size)
        if acted.action == "attack":
            yield from self._of_an_attack(acted, who)
        elif any(map(_heals, self._events)) and who.n == 1 and target not in ("", who.name):
            yield Point(line(_("healed {target}", target=target)), Weight.DETAIL, who)
        elif n and not first_of(e.Scored, self._events):  # a tally tells its own
            text = self._of_a_feat(acted, who.n, target=target, feat=prose.exploits(n))
            yield Point(line(text), Weight.FEAT, who, (acted.who, "feat"), n)

    def _of_a_feat(self, acted: e.Acted, n: int, **values: str) -> str:
        """Empty if it failed."""
        if any((each.who, each.result) == (acted.who, "wins") for each in self._outcomes):
            return ngettext(
                "outdid {target} with {feat}", "outdid {target} with {feat}", n, **values
            )
        succeeds = {e.Outcome(acted.who, "success"), e.Became(acted.who, "succeeds")}
        if acted.action != "test" or succeeds.isdisjoint(self._events):
            return ""
        values["what"] = with_accents(next(iter(acted.names), "")) or word(acted.using[-1])
        return ngettext(
            "passed a test of {what} with {feat}",
            "passed a test of {what} with {feat}",
            n,
            **values,
        )

    def _of_an_attack(self, acted: e.Acted, who: Person) -> Iterator[Point]:
        for key in dict.fromkeys(self._wounded):
            if key != acted.who and (point := self._wound(acted, who, key)):
                yield point
        for key in filter(self._people.get, acted.targets):
            spent = (c for c in self._changes if (c.who, c.what) == (key, "fursa"))
            n = sum(c.before - c.after for c in spent if c.cause in ("spent", "cancel"))
            if n and self._holds(key):
                text = ngettext(
                    "spent Fursa to turn a blow from {name}",
                    "spent Fursa to turn a blow from {name}",
                    self._people[key].n,
                    name=who.name,
                )
                yield Point(line(text), Weight.FEAT, self._people[key], (key, "fursa"), n)

    def _wound(self, acted: e.Acted, who: Person, key: str) -> Point | None:
        target = self._people[key]
        blow = self._blow("wound", target)
        if key in self._falls or (target.n > 1 and not blow.exploits):  # a fall says it all
            return None
        if target.n > 1:
            blow = blow._replace(result="feat")
        changes = (c for c in self._changes if (c.who, c.cause) == (key, "damage"))
        left = next((c for c in changes if c.what not in terms().derived), None)
        if left and (left.after < left.before if acted.phantasm else 3 * left.after <= left.before):
            what = word(left.what)
            text = ngettext("{n} point of {what}", "{n} {what}", left.after, what=what)
            blow = blow._replace(
                left=_("one point of {what}", what=what) if left.after == 1 else text
            )
        if acted.phantasm:
            return Point(blow, Weight.TURN, who, (acted.who, acted.phantasm, key))
        if blow.exploits > 1 or target.n > 1:
            return Point(blow, Weight.FEAT, who, (who, "feat"), blow.exploits)
        size = sum(o.number for o in self._outcomes if o.who == key and _is_a_wound(o))
        weight = Weight.FEAT if blow.exploits or blow.left else Weight.DETAIL
        return Point(blow, weight, who, (key, "wound"), size)

    def _holds(self, key: str) -> bool:
        verdicts = {e.Outcome(key, "success"), e.Became(key, "holds"), e.Became(key, "succeeds")}
        grades = (each for each in of_kind(e.Graded, self._events) if each.opponent == key)
        has_the_grade = any(each.gap < 0 or each.grade == 1 for each in grades)
        return has_the_grade or not verdicts.isdisjoint(self._events)


def unmasking(event: e.Unmasked, who: str, known_as: str) -> Point:
    """`known_as` is the name under which the story has spoken of them."""
    if event.to:
        text = _("{seat} learned that {alias} was {who}")
    elif known_as == who:
        text = _("{who}, known until then as {alias}, was unmasked for all to see")
    else:
        text = _("turned out to be {name}", name=who)
        return Point(line(text), Weight.TURN, Person(event.alias), exchange=-1)
    return Point(fill(text, seat=event.to, alias=event.alias, who=who), Weight.TURN)
