"""The story in a few sentences a fight, made only from the events that its reader saw (T24)."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby
from typing import NamedTuple

from engine.model import events as e
from tui.wording.language import _, colon, ngettext
from tui.wording.reports import prose, turning_points
from tui.wording.reports.cast import Cast, is_an_arrival
from tui.wording.reports.fight_summary import Seen
from tui.wording.reports.prose import Blow, Person, Point, Weight
from tui.wording.reports.tallies import Tally
from tui.wording.reports.turning_points import Exchange, Fall
from tui.wording.sentences import Sentence, sentences
from tui.wording.text import LINE_WIDTH, Line, bold, joined, line, wrap
from tui.wording.words import and_list, capitalised

_LINES = 8  # that a fight takes at most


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
    cause: str  # as for a `Fall`
    order: int  # among the falls and the pacts


@dataclass
class _Part:
    """A fight, or what happens between two."""

    day: int
    is_a_fight: bool
    earlier_names: Mapping[str, str]  # as the story has used them so far
    title: str = ""
    round: int = 0
    is_over: bool = False
    told: list[Point | Sentence] = field(default_factory=list)  # a sentence is the GM's own
    cast: Cast = field(default_factory=Cast)
    copies_at: int = 0  # where the last of a mob fell
    tallies: dict[str, Tally] = field(default_factory=dict)
    gains: Counter[tuple[str, str]] = field(default_factory=Counter)  # by counter and name
    exchanges: Iterator[int] = field(default_factory=lambda: count(1))

    def read(self, what: Happening, falls: Sequence[Fall]) -> None:
        events = what.seen.events
        for event in events:
            self._note(event, what)
        if self.is_a_fight:
            arrivals = self.cast.admit(what.seen, what.is_a_copy, self.round)
            self.told += (
                each._replace(exchange=next(self.exchanges), round=self.round) for each in arrivals
            )
        self.cast.learn_names(what.seen, what.is_a_copy)
        known = (*what.seen.names, *(fall.by for fall in falls))
        people = {key: self.cast.people[key] for key in known if key in self.cast.people}
        for exchange in turning_points.exchanges(events):
            self.round = turn.round if (turn := e.first_of(e.Turn, exchange)) else self.round
            number = next(self.exchanges)
            for point in Exchange(exchange, people, falls).points():
                if self.is_a_fight or _topic(point)[1] != "up":  # between fights, that is no news
                    self.told.append(point._replace(exchange=number, round=self.round))
            self._read_the_rest(exchange, what)
        for fall in falls:
            if self.cast.is_of_a_mob(fall.who):
                self.cast.fallen_copies[fall.who] = fall, self.round
                self.copies_at = len(self.told)
            elif any(each.by == fall.who for each, _round in self.cast.fallen_copies.values()):
                self._tell_the_losses()  # or the fallen would seem to fight on

    def _tell_the_losses(self) -> None:
        self.told[self.copies_at : self.copies_at] = self.cast.take_losses()

    def _read_the_rest(self, exchange: Sequence[e.Event], what: Happening) -> None:
        events, names, sides = what.seen
        for event in exchange:
            if isinstance(event, e.Unmasked) and not e.first_of(e.Won, events):
                member = self.cast.members.get(event.who)
                known_as = member.name if member else self.earlier_names.get(event.who, event.alias)
                self.told.append(turning_points.unmasking(event, names[event.who], known_as))
            elif isinstance(event, e.Told | e.Noted):
                self.told += sentences([event], str)
            elif isinstance(event, e.Scored):
                tally = self.tallies.setdefault(event.name, Tally(event.name))
                tally.read(event, exchange, names, sides)
                if event.won:
                    self.told.append(self._score(self.tallies.pop(event.name)))
                    self.is_over |= not (self.is_a_fight or self.tallies)

    def _note(self, event: e.Event, what: Happening) -> None:
        match event:
            case e.Started():
                self.title = event.place or event.name
            case e.Ended():
                self.is_over, self.round = True, event.rounds
            case e.SetByHand(before=int(before), after=int(after)) if after > before:
                if what.is_a_counter(event.who, event.what):
                    self.gains[event.what, what.seen.names[event.who]] += after - before

    def spare(self, key: str) -> bool:
        """Tell a death that the GM has overruled as a mere fall. False if it is not here."""
        for index, each in reversed(list(enumerate(self.told))):
            if isinstance(each, Point) and _topic(each) == (key, "fall"):
                if isinstance(each.what, Blow) and each.what.result == "dead":
                    self.told[index] = each._replace(what=each.what._replace(result="down"))
                elif not isinstance(each.what, Blow):
                    self.told[index] = each._replace(what=line(_(turning_points.FALLS["down"])))
                return True
        return False

    # Telling.

    def _score(self, tally: Tally) -> Point:
        return Point(tally.story(self.is_over), Weight.FALL)

    def _of_the_gains(self) -> Iterator[Point]:
        alike: dict[tuple[str, int], list[str]] = {}
        for (what, name), points in self.gains.items():
            alike.setdefault((what, points), []).append(name)
        for (what, points), names in alike.items():
            who = Person(and_list(names), len(names))
            text = ngettext(
                "gained {points} {what}", "gained {points} {what}", who.n, points=points, what=what
            )
            yield Point(line(text), Weight.TURN, who, (who, what))

    def _ending(self) -> Iterator[Point]:
        """Unless the GM has the last word, or the last round has been named."""
        points = [each for each in self.told if isinstance(each, Point)]
        falls = {each.round for each in points if each.weight == Weight.FALL and each.who}
        has_an_epilogue = any(isinstance(each, Sentence) for each in self.told[-1:])
        if not (self.is_a_fight and self.is_over and self.round) or has_an_epilogue:
            return
        when = prose.in_round(self.round)
        if not (falls or self.cast.have_had_losses):
            text = _("the fight broke off {when}, with nobody down", when=when)
            yield Point(line(text), Weight.FRAME)
        elif not any(falls) or all(each.round != self.round or not each.who for each in points):
            yield Point(line(_("the fight ended {when}", when=when)), Weight.FRAME)

    def paragraphs(self, lead: str) -> Iterator[Sentence]:
        self._tell_the_losses()
        told = [self.cast.meeting(), *self.told]
        told += [*map(self._score, self.tallies.values()), *self._ending(), *self._of_the_gains()]
        opening = line(bold(f"{capitalised(lead)}.")) if lead else ()
        for text in _worded(_within_bounds(told, opening, self.is_a_fight)):
            yield Sentence(joined([opening, text]), kind="paragraph")
            opening = ()


def _topic(point: Point) -> tuple[object, ...]:
    """Whom it is about, and what."""
    return point.about[:2] if isinstance(point.about, tuple) else (None, None)


def _worded(told: Sequence[Point | Sentence], own_words: bool = True) -> Iterator[Line]:
    """A paragraph for each run of points and, with `own_words`, for each of the GM's sentences."""
    runs = [list(run) for _kind, run in groupby(told, type)]
    worded = prose.paragraphs([[p for p in run if isinstance(p, Point)] for run in runs])
    for run, text in zip(runs, worded, strict=True):
        yield from [text] if text else ()
        yield from (each.text for each in run if own_words and isinstance(each, Sentence))


def _within_bounds(
    told: Sequence[Point | Sentence], lead: Line, is_a_fight: bool
) -> list[Point | Sentence]:
    """Without repetitions and, for a fight, without the lightest points if it runs too long."""
    best: dict[object, int] = {}
    points = {n: each for n, each in enumerate(told) if isinstance(each, Point) and each.what}
    for n, point in points.items():
        about = point.about or (point.who, point.what)
        rival = points[best.get(about, n)]
        if about not in best or (point.weight, point.size) > (rival.weight, rival.size):
            best[about] = n
    kept = sorted(best.values(), key=lambda n: (points[n].weight, points[n].size, n), reverse=True)

    def left() -> list[Point | Sentence]:
        chosen = set(kept)
        return [each for n, each in enumerate(told) if n in chosen or not isinstance(each, Point)]

    def rows() -> int:
        first, *rest = [*_worded(left(), own_words=False)] or [()]
        return sum(len(wrap(text, LINE_WIDTH)) for text in (joined([lead, first]), *rest))

    del kept[4 * _LINES if is_a_fight else len(kept) :]
    while is_a_fight and rows() > _LINES:
        kept.pop()
    return left()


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
        inflicted: dict[tuple[str, str], str] = {}
        for what in (each for each in happenings if each.seen.events):
            if dawn := e.first_of(e.Dawned, what.seen.events):
                day, what = dawn.day, what._replace(fight="")
            part = running.get(what.fight)
            is_past = part and not what.fight and (part.day != day or part is not self._parts[-1])
            if not part or part.is_over or is_past:
                part = running[what.fight] = _Part(day, bool(what.fight), self.names)
                self._parts.append(part)
            falls = turning_points.falls(what.seen.events, inflicted)
            part.read(what, falls)
            self._follow(what, part, day, falls)

    def _follow(self, what: Happening, part: _Part, day: int, falls: Sequence[Fall]) -> None:
        events, names, _sides = what.seen
        if won := e.first_of(e.Won, events):
            self.won, self.won_on = won, day
        for key in (*part.cast.members, *(fall.who for fall in falls), *self.names):
            if key in names and not what.is_a_copy(key):
                self.names[key] = names[key]
        for fall in falls:
            by = self.names.get(fall.by) or names.get(fall.by, "")
            self.fates[fall.who] = Fate(fall.state, day, by, fall.cause, next(self._order))
        for event in events:
            if isinstance(event, e.Became) and event.state == "up":
                if (fate := self.fates.pop(event.who, None)) and fate.state == "dead":
                    self._spare(event.who)
            elif isinstance(event, e.Became) and event.state == "left":
                self.gone.add(event.who)
            elif is_an_arrival(event):
                self.gone -= set(event.people())
            elif isinstance(event, e.Acted) and event.action == "pact":
                self.pacts.append((next(self._order), day, event.who, event.targets[0]))

    def _spare(self, key: str) -> None:
        for part in reversed(self._parts):
            if part.spare(key):
                return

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
