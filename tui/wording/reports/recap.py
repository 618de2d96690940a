"""The story in a few sentences a fight, made only from the events that its reader saw (T24)."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import NamedTuple

from engine.messages import N_
from engine.model import events as e
from tui.wording.language import _, colon, ngettext
from tui.wording.reports import turning_points
from tui.wording.reports.fight_summary import Seen
from tui.wording.reports.turning_points import Fall, Point, Weight
from tui.wording.sentences import Sentence, sentences
from tui.wording.text import LINE_WIDTH, Line, bold, joined, line, plain, wrap
from tui.wording.words import and_list, default_side

_LINES = 8  # that a fight takes at most
# One word with a regular plural in both languages. Sheets give no plurals, and a wrong one is ugly.
_TAKES_AN_S = re.compile(
    r"(?i)(?!.*(man|al|ail|child|dead|folk|[ou]se|fe|sheep|deer)$)\w+[b-egk-np-rté]"
)
_FALLS = {
    ("dead", True): N_("{name} killed {who}"),
    ("down", True): N_("{name} brought {who} down"),
    ("vanished", True): N_("{who} vanished under a blow from {name}"),
    ("dead", False): N_("{who} died"),
    ("down", False): N_("{who} went down"),
    ("vanished", False): N_("{who} ran out of reserves and vanished"),
}


class Happening(NamedTuple):
    """A command as its reader knows it."""

    seen: Seen
    fight: str  # its key, or "" outside any that they see
    is_a_copy: Callable[[str], bool]
    is_a_counter: Callable[[str, str], bool]


class Fate(NamedTuple):
    state: str
    day: int
    by: str  # a name
    order: int  # among the falls and the pacts


def fall_text(state: str, who: str, by: str) -> str:
    return _(_FALLS[state, bool(by)], who=who, name=by)


def _stem(copy: str) -> str:
    return copy.rpartition(" ")[0]


def _as_one(names: Iterable[tuple[str, bool]]) -> list[str]:
    """Each with whether it is a copy's. Those of one sheet are counted together."""
    groups: dict[str, list[str]] = {}
    for name, is_a_copy in dict.fromkeys(names):
        groups.setdefault(_stem(name) if is_a_copy else f" {name}", []).append(name)
    return [own[0] if len(own) == 1 else _counted(stem, len(own)) for stem, own in groups.items()]


def _plural(name: str) -> str:
    """Empty if it is not sure. In `Homme de main`, the first word takes it."""
    head, *rest = re.split(r"(?= (?:de|du|des|à|au|aux|en|of) | d['’])", name, maxsplit=1)
    if re.search(r"[a-ru-z]s$|[aeo]ux$", head):  # a plural already, or as good as one
        return name
    return "".join([head, "s", *rest]) if _TAKES_AN_S.fullmatch(head) else ""


def _counted(name: str, n: int) -> str:
    return f"{n} {_plural(name)}" if _plural(name) else f"{name} ×{n}"


def _is_an_arrival(event: e.Event) -> bool:
    return isinstance(event, e.Joined) or getattr(event, "state", "") == "joined"


@dataclass
class _Part:
    """A fight, or what happens between two."""

    day: int
    is_a_fight: bool
    title: str = ""
    round: int = 0
    is_over: bool = False
    told: list[Point | Sentence] = field(default_factory=list)  # a sentence is the GM's own
    cast: dict[str, tuple[str, str, bool]] = field(default_factory=dict)  # name, side, is a copy
    latecomers: set[str] = field(default_factory=set)  # of the cast, who came once it had begun
    fallen_copies: dict[str, str] = field(default_factory=dict)  # by key, who felled each
    deaths: dict[str, tuple[int, Point]] = field(default_factory=dict)  # for `spare`
    copies_at: int = 0  # where the last of them fell
    scores: dict[str, dict[str, Counter[str]]] = field(default_factory=dict)  # by tally and side
    gains: Counter[tuple[str, str]] = field(default_factory=Counter)  # by counter and name

    def read(self, what: Happening) -> None:
        events, names, sides = what.seen
        there = set(self.cast)
        for event in events:
            self._note(event, what)
        self._arrive([key for key in self.cast if key not in there], events)
        points = turning_points.points(events, names, {**names, **self._mobs()})
        idle = [] if self.is_a_fight else [(key, "up") for key in names]  # getting up is no news
        self.told += (each for each in points if each.about not in idle)
        for fall in turning_points.falls(events):
            self._fall(fall, what)
        for event in events:
            if isinstance(event, e.Turn):
                self.round = event.round
            elif isinstance(event, e.Unmasked) and not e.first_of(e.Won, events):
                known_as = self.cast.get(event.who, [event.alias])[0]
                self.told.append(turning_points.unmasking(event, names[event.who], known_as))
            elif isinstance(event, e.Told | e.Noted):
                self.told += sentences([event], str)
            elif isinstance(event, e.Scored):
                for key in filter(
                    names.get, dict.fromkeys(k for each in events for k in each.people())
                ):
                    side = self.scores.setdefault(event.name, {}).setdefault(sides[key], Counter())
                    side[names[key]] += event.points if key == event.who else 0
                if event.won:
                    self.told.append(self._tally(event.name, names[event.who]))
                    del self.scores[event.name]
                    self.is_over |= not (self.is_a_fight or self.scores)

    def _note(self, event: e.Event, what: Happening) -> None:
        _events, names, sides = what.seen
        match event:
            case e.Started():
                self.title = event.place or event.name
            case e.Ended():
                self.is_over, self.round = True, event.rounds
            case e.SetByHand(before=int(before), after=int(after)) if after > before:
                if what.is_a_counter(event.who, event.what):
                    self.gains[event.what, names[event.who]] += after - before
        is_there = isinstance(event, e.Turn) or _is_an_arrival(event)
        if self.is_a_fight and (is_there or getattr(event, "action", "") == "attack"):
            for key in filter(names.get, event.people()):
                self.cast.setdefault(key, (names[key], sides[key], what.is_a_copy(key)))

    def _mobs(self) -> dict[str, str]:
        """By the key of each of several copies, what they are called together."""
        stems = {
            key: _stem(name) for key, (name, _side, is_a_copy) in self.cast.items() if is_a_copy
        }
        sizes = Counter(stems.values())
        return {
            key: _("the {mob}", mob=_plural(stem))
            for key, stem in stems.items()
            if sizes[stem] > 1 and _plural(stem)
        }

    def _arrive(self, keys: Sequence[str], events: Sequence[e.Event]) -> None:
        """Whoever is first seen in round 1, and not seen to join, was there all along."""
        joins = any(_is_an_arrival(each) for each in events)
        if not (keys and self.round and (joins or self.round > 1)):
            return
        self.latecomers.update(keys)
        who = and_list(_as_one((self.cast[key][0], self.cast[key][2]) for key in keys))
        text = ngettext("{who} joined in.", "{who} joined in.", len(keys), who=who)
        are_copies = all(self.cast[key][2] for key in keys)
        self.told.append(Point(line(text), Weight.DETAIL if are_copies else Weight.TURN))

    def _fall(self, fall: Fall, what: Happening) -> None:
        names = what.seen.names
        for index, each in enumerate(self.told):  # a fall says more than the wounds before it
            if isinstance(each, Point) and each.about == (fall.who, "wound"):
                self.told[index] = each._replace(text=())
        if what.is_a_copy(fall.who) and fall.who in self.cast:
            self.fallen_copies[fall.who], self.copies_at = names.get(fall.by, ""), len(self.told)
        elif fall.who in names:
            said = partial(self._dated_fall, names[fall.who], names.get(fall.by, ""))
            if fall.state == "dead":
                self.deaths[fall.who] = len(self.told), said("down")
            self.told.append(said(fall.state))

    def _dated_fall(self, who: str, by: str, state: str) -> Point:
        text = fall_text(state, who, by)
        text = _("{what} in round {round}", what=text, round=self.round) if self.round else text
        return Point(line(f"{text}."), Weight.FALL)

    def spare(self, key: str) -> None:
        """The GM has overruled a death, which is then told as a mere fall."""
        if death := self.deaths.pop(key, None):
            self.told[death[0]] = death[1]

    # Telling.

    def _opening(self) -> Iterator[Point]:
        sides: dict[str, list[tuple[str, bool]]] = {}
        for key, (name, side, is_a_copy) in self.cast.items():
            if key not in self.latecomers:
                sides.setdefault(side, []).append((name, is_a_copy))
        own = (_("your side"), default_side(True))
        first, *others = sorted(sides, key=lambda side: side not in own) or [""]
        who, rest = _as_one(sides.get(first, ())), _as_one(c for s in others for c in sides[s])
        if len(others) == 1 or (others and first in own):
            names = {"who": and_list(who), "target": and_list(rest)}
            text = ngettext(
                "{who} met {target}.", "{who} met {target}.", len(sides[first]), **names
            )
            yield Point(line(text), Weight.FRAME)
        elif others and len(who + rest) > len(sides):  # "met" would put the rest on one side
            each = _("; ").join(and_list(_as_one(side)) for side in sides.values())
            yield Point(line(_("Several sides met: {sides}.", sides=each)), Weight.FRAME)
        elif len(who + rest) > 1:
            yield Point(line(_("{who} met.", who=and_list(who + rest))), Weight.FRAME)

    def _of_the_copies(self) -> Iterator[Point]:
        fallen = and_list(_as_one((self.cast[key][0], True) for key in self.fallen_copies))
        by = list(dict.fromkeys(self.fallen_copies.values()))
        if by and all(by):
            text = ngettext(
                "{who} felled {target}.",
                "{who} felled {target}.",
                len(by),
                who=and_list(by),
                target=fallen,
            )
            yield Point(line(text), Weight.FALL)
        elif by:
            text = ngettext("{who} fell.", "{who} fell.", len(self.fallen_copies), who=fallen)
            yield Point(line(text), Weight.FALL)

    def _tally(self, name: str, winner: str = "") -> Point:
        sides = list(self.scores[name].values())
        if len(sides) == 1:  # so each is for themselves
            sides = [Counter({who: n}) for who, n in sides[0].items()]
        sides.sort(key=lambda side: (winner in side, side.total()), reverse=True)
        best, second = (each.total() for each in (*sides, Counter[str]())[:2])
        n, values = len(sides[0]), {"who": and_list(list(sides[0])), "best": best, "second": second}
        values["target"] = and_list([name for side in sides[1:] for name in side])
        if best == second and not winner:
            text = _("nobody was ahead, at {best} each.", best=best)
        elif len(sides) == 1:  # against someone whom they never saw
            text = f"{values['who']}, {best}."
        elif winner or self.is_over:
            text = ngettext(
                "{who} beat {target}, {best} to {second}.",
                "{who} beat {target}, {best} to {second}.",
                n,
                **values,
            )
        else:
            text = ngettext(
                "{who} led {target}, {best} to {second}.",
                "{who} led {target}, {best} to {second}.",
                n,
                **values,
            )
        return Point(line(bold(name), colon(), text), Weight.FALL)

    def _of_the_gains(self) -> Iterator[Point]:
        alike: dict[tuple[str, int], list[str]] = {}
        for (what, name), points in self.gains.items():
            alike.setdefault((what, points), []).append(name)
        for (what, points), names in alike.items():
            text = ngettext(
                "{who} gained {points} {what}.",
                "{who} gained {points} {what}.",
                len(names),
                who=and_list(names),
                points=points,
                what=what,
            )
            yield Point(line(text), Weight.TURN)

    def _ending(self) -> Iterator[Point]:
        has_an_epilogue = any(isinstance(each, Sentence) for each in self.told[-1:])
        if self.is_a_fight and self.is_over and self.round and not has_an_epilogue:
            text = ngettext(
                "The fight lasted {n} round.", "The fight lasted {n} rounds.", self.round
            )
            dated = _("{what} in round {round}", what="", round=self.round) + "."
            if not any(plain(each.text).endswith(dated) for each in self.told):
                yield Point(line(text), Weight.FRAME)

    def paragraphs(self, lead: str) -> Iterator[Sentence]:
        told, at = self.told, self.copies_at
        all_told = [*self._opening(), *told[:at], *self._of_the_copies(), *told[at:]]
        all_told += [*map(self._tally, self.scores), *self._ending(), *self._of_the_gains()]
        opening: list[Line] = [line(bold(f"{lead[:1].upper()}{lead[1:]}."))] if lead else []
        run = opening
        for each in _within_bounds(all_told, opening, self.is_a_fight):
            if isinstance(each, Point):
                run = [*run, each.text]
                continue
            yield from [Sentence(joined(run), kind="paragraph")] if run else ()
            yield each._replace(kind="paragraph")
            run = []
        if run and run is not opening:
            yield Sentence(joined(run), kind="paragraph")


def _within_bounds(
    told: Sequence[Point | Sentence], lead: Sequence[Line], is_a_fight: bool
) -> list[Point | Sentence]:
    """Without repetitions and, for a fight, without the lightest points if it runs too long."""
    best: dict[object, int] = {}
    points = {n: each for n, each in enumerate(told) if isinstance(each, Point) and each.text}
    for n, point in points.items():
        about = point.about or point.text
        if about not in best or point.size > points[best[about]].size:
            best[about] = n
    kept = sorted(best.values(), key=lambda n: (points[n].weight, points[n].size, n), reverse=True)

    def rows() -> int:
        runs = [[*lead]]
        for n, each in enumerate(told):
            if n in kept:
                runs[-1].append(each.text)
            elif not isinstance(each, Point):
                runs.append([])
        return sum(len(wrap(joined(run), LINE_WIDTH)) for run in runs if run)

    del kept[4 * _LINES if is_a_fight else len(kept) :]
    while is_a_fight and rows() > _LINES:
        kept.pop()
    return [each for n, each in enumerate(told) if n in kept or not isinstance(each, Point)]


class Story:
    def __init__(self, happenings: Iterable[Happening], day: int) -> None:
        """They come oldest first, from that day on."""
        self.names: dict[str, str] = {}  # of those who took part, copies aside, as last known
        self.fates: dict[str, Fate] = {}
        self.gone: set[str] = set()  # from their last fight, on their feet
        self.pacts: list[tuple[int, int, str, str]] = []  # the order, the day, and the two keys
        self.won: e.Won | None = None
        self.won_on, self._order = day, count()
        self._parts: list[_Part] = []
        running: dict[str, _Part] = {}
        for what in (each for each in happenings if each.seen.events):
            if dawn := e.first_of(e.Dawned, what.seen.events):
                day, what = dawn.day, what._replace(fight="")
            part = running.get(what.fight)
            is_past = part and not what.fight and (part.day != day or part is not self._parts[-1])
            if not part or part.is_over or is_past:
                part = running[what.fight] = _Part(day, bool(what.fight))
                self._parts.append(part)
            part.read(what)
            self._follow(what, part, day)

    def _follow(self, what: Happening, part: _Part, day: int) -> None:
        events, names, _sides = what.seen
        if won := e.first_of(e.Won, events):
            self.won, self.won_on = won, day
        falls = turning_points.falls(events)
        for key in (*part.cast, *(fall.who for fall in falls), *self.names):
            if key in names and not what.is_a_copy(key):
                self.names[key] = names[key]
        for fall in falls:
            self.fates[fall.who] = Fate(fall.state, day, names.get(fall.by, ""), next(self._order))
        for event in events:
            if isinstance(event, e.Became) and event.state == "up":
                self.fates.pop(event.who, None)
                next((p for p in reversed(self._parts) if event.who in p.deaths), part).spare(
                    event.who
                )
            elif isinstance(event, e.Became) and event.state == "left":
                self.gone.add(event.who)
            elif _is_an_arrival(event):
                self.gone -= set(event.people())
            elif isinstance(event, e.Acted) and event.action == "pact":
                self.pacts.append((next(self._order), day, event.who, event.targets[0]))

    def paragraphs(self, is_dated: bool) -> Iterator[Sentence]:
        last_day = 0
        for part in self._parts:
            is_a_new_day = is_dated and (
                part.day != last_day or (part.is_a_fight and not part.title)
            )
            day = _("Day {n}", n=part.day) if is_a_new_day else ""
            if told := list(part.paragraphs(colon().join(filter(None, [day, part.title])))):
                last_day = part.day
                yield from told
