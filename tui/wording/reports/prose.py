"""The points of a story, joined into sentences (T24).

No sentence needs a gender in either language, since sheets give none. So there are no pronouns:
what one person did in a row shares a subject instead.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import groupby
from math import inf
from typing import NamedTuple

from tui.wording.language import _, ngettext
from tui.wording.sentences import fill
from tui.wording.text import Line, Part, joined, line, plain
from tui.wording.words import and_list, capitalised


class Weight(IntEnum):
    """The lightest are left out first."""

    DETAIL = 1
    FEAT = 2
    TURN = 3
    FALL = 4
    FRAME = 5


class Person(NamedTuple):
    """Or several who are told as one."""

    name: str
    n: int = 1


class Blow(NamedTuple):
    result: str  # "wound", the state that it left them in, or "feat" for one on a mob
    targets: tuple[str, ...]  # names
    exploits: int = 0
    weapon: str = ""  # such as "with a shot from the bow"
    left: str = ""  # such as "2 Endurance"


class Point(NamedTuple):
    what: Line | Blow  # a sentence or, with `who`, what they did
    weight: Weight
    who: Person | None = None
    about: object = None  # of several about one thing, only the greatest is told
    size: int = 0
    exchange: int = 0  # which is the same for what happened at once
    round: int = 0


def spelled(n: int) -> str:
    """From 2 up, since one has a gender in French."""
    words = _("two three four five six seven eight nine ten eleven twelve").split()
    return words[n - 2] if 0 <= n - 2 < len(words) else str(n)


def _nth(n: int) -> str:
    words = _("second third fourth fifth sixth seventh eighth ninth tenth").split()
    return words[n - 2] if 0 <= n - 2 < len(words) else ""


def in_round(n: int) -> str:
    if n == 1:
        return _("in the very first round")
    return _("in the {nth} round", nth=_nth(n)) if _nth(n) else _("in round {n}", n=n)


def on_day(n: int) -> str:
    if n == 1:
        return _("on the first day")
    return _("on the {nth} day", nth=_nth(n)) if _nth(n) else _("on day {n}", n=n)


def exploits(n: int) -> str:
    return ngettext("an Exploit", "{several} Exploits", n, several=spelled(n))


def struck(result: str, n: int, target: str) -> str:
    """What `n` people did to someone, as a `Blow` names it."""
    match result:
        case "dead":
            return ngettext("killed {target}", "killed {target}", n, target=target)
        case "down":
            return ngettext("brought down {target}", "brought down {target}", n, target=target)
        case "vanished":
            return ngettext("made {target} vanish", "made {target} vanish", n, target=target)
    return ngettext("wounded {target}", "wounded {target}", n, target=target)


def then(first: Part, second: Part) -> Line:
    return fill(_("{first}, then {what}"), first=first, what=second)


def sentence(text: Part, when: str = "") -> Line:
    first, *rest = fill(_("{when}, {who}"), when=when, who=text) if when else line(text)
    return line(first._replace(text=capitalised(first.text)), rest, ".")


class _Teller:
    """It remembers what it has said, so as not to say it again."""

    def __init__(self, first_fall: float) -> None:
        self._first_fall = first_fall  # its round
        self._round = 0  # the last that was named
        self._goes_on: Person | None = None  # whose sentence can take one more deed
        self._said: set[object] = set()
        self._last: tuple[tuple[str, ...], ...] | None = None  # who has just struck whom

    def _is_new(self, fact: object) -> bool:
        is_new = fact not in self._said
        self._said.add(fact)
        return is_new

    def _of_the_exploits(self, who: Person, blow: Blow) -> Iterator[str]:
        """Single ones are common, and the first stands for them all."""
        if blow.exploits and self._is_new((who, blow.exploits) if blow.exploits > 1 else 1):
            feat = exploits(blow.exploits)
            text = ngettext("pulled off {feat}", "pulled off {feat}", who.n, feat=feat)
            against = _("{feat} against {target}", feat=text, target=and_list(blow.targets))
            yield against if blow.result == "feat" else text

    def _of_a_blow(self, who: Person, blow: Blow) -> str:
        n, target = who.n, and_list(blow.targets)
        is_an_answer = self._last == (blow.targets, (who.name,)) and not blow.exploits
        if blow.left:
            values = {"target": target, "what": blow.left}
            text = ngettext("left {target} with {what}", "left {target} with {what}", n, **values)
        elif blow.result == "wound" and is_an_answer:
            text = ngettext("struck back", "struck back", n)
        elif blow.result == "dead" and is_an_answer:
            text = ngettext(
                "struck back and killed {target}",
                "struck back and killed {target}",
                n,
                target=target,
            )
        elif blow.result == "dead" and self._last == ((who.name,), blow.targets) and self._goes_on:
            text = ngettext("dealt the killing blow", "dealt the killing blow", n)
        else:
            text = struck(blow.result, n, target)
        self._last = (who.name,), blow.targets
        has_a_weapon = blow.weapon and not is_an_answer and self._is_new((who, blow.weapon))
        return f"{text} {blow.weapon}" if has_a_weapon else text

    def _at_once(self, who: Person, points: Sequence[Point]) -> Line:
        clauses: list[Line] = []
        for what in (each.what for each in points):
            if isinstance(what, Blow):
                clauses += map(line, self._of_the_exploits(who, what))
                clauses += [] if what.result == "feat" else [line(self._of_a_blow(who, what))]
            else:
                clauses.append(what)
                self._last = self._last if who == self._goes_on else None
        if len(clauses) < 2:
            return joined(clauses)
        return fill(_("{first} and {last}"), first=joined(clauses[:-1], ", "), last=clauses[-1])

    def _when(self, points: Sequence[Point]) -> str:
        """From the first round with a fall on, each is named as it begins."""
        round_ = max(each.round for each in points)
        if round_ <= self._round or round_ < self._first_fall:
            return ""
        self._round = round_
        return in_round(round_)

    def tell(self, points: Iterable[Point]) -> list[Line]:
        told: list[tuple[Line, str]] = []  # each with when
        self._goes_on = self._last = None
        for (who, _exchange), run in groupby(points, lambda each: (each.who, each.exchange)):
            own = list(run)
            if not who:
                told += ((each.what, "") for each in own if not isinstance(each.what, Blow))
                self._goes_on = self._last = None
                continue
            was_struck = self._last and self._last[1] == (who.name,)
            if did := self._at_once(who, own):
                when = self._when(own)
                before, when_before = told[-1] if told else ((), "")
                ends_with_them = plain(before).lower().endswith(who.name.lower())
                if who == self._goes_on:
                    told[-1] = then(before, joined([did, when])), when_before
                    self._goes_on = None
                elif was_struck and ends_with_them and len(own) == 1 and not when:
                    told[-1] = fill(_("{first}, who {did}"), first=before, did=did), when_before
                    self._goes_on = self._last = None
                else:
                    told.append((line(who.name, " ", did), when))
                    # What a mob lost is a sum, and no step for another to follow.
                    is_a_sum = own[0].weight == Weight.FALL and not isinstance(own[0].what, Blow)
                    self._goes_on = None if is_a_sum else who
        return [sentence(*each) for each in told]


def _as_one(first: Point, second: Point) -> Point | None:
    """Two blows in a row from one hand, if they can read "wounded A and B"."""
    one, other = first.what, second.what
    if not (isinstance(one, Blow) and isinstance(other, Blow) and first.who == second.who):
        return None
    if (first.weight, second.weight, one.targets) == (Weight.DETAIL, Weight.FALL, other.targets):
        return second  # which says more than the mere wound before it
    is_alike = (first.round, one.result) == (second.round, other.result)
    stands_out = first.weight == Weight.TURN or other.exploits > 1
    if not is_alike or one.left or other.left or (stands_out and first.exchange != second.exchange):
        return None
    targets = tuple(dict.fromkeys(one.targets + other.targets))
    weapon = one.weapon if targets == one.targets else ""
    return first._replace(what=one._replace(targets=targets, weapon=weapon))


def _with_blows_merged(points: Iterable[Point]) -> list[Point]:
    merged: list[Point] = []
    for point in points:
        if merged and (both := _as_one(merged[-1], point)):
            merged[-1] = both
            continue
        last = merged[-1].what if merged else ()
        if isinstance(last, Blow) and point.who and last.targets == (point.who.name,):
            merged[-1] = merged[-1]._replace(what=last._replace(weapon=""))  # "who" can then follow
        merged.append(point)
    return merged


def paragraphs(runs: Sequence[Sequence[Point]]) -> list[Line]:
    """One for each run of a fight's points."""
    falls = (each.round for run in runs for each in run if each.weight == Weight.FALL)
    teller = _Teller(min(filter(None, falls), default=inf))
    return [joined(teller.tell(_with_blows_merged(run))) for run in runs]
