"""Who is in one fight of a story: how they met, who came late, and what became of each mob."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from engine.model import events as e
from tui.wording.arrivals import unnumbered
from tui.wording.language import _, ngettext
from tui.wording.reports import mobs, prose
from tui.wording.reports.fight_summary import Seen
from tui.wording.reports.prose import Person, Point, Weight
from tui.wording.reports.turning_points import Fall
from tui.wording.text import line
from tui.wording.words import and_list, continued, default_side, in_a_row


class Member(NamedTuple):
    name: str  # as first seen
    side: str
    is_a_copy: bool
    is_late: bool


def is_an_arrival(event: e.Event) -> bool:
    return isinstance(event, e.Joined) or getattr(event, "state", "") == "joined"


def _shows_who_is_there(event: e.Event) -> bool:
    is_an_attack = isinstance(event, e.Acted) and event.action == "attack"
    return is_an_attack or isinstance(event, e.Turn) or is_an_arrival(event)


def _listed(members: Sequence[Member]) -> list[str]:
    return mobs.as_one((each.name, each.is_a_copy) for each in members)


class Cast:
    def __init__(self) -> None:
        self.members: dict[str, Member] = {}
        self.people: dict[str, Person] = {}  # what the story now calls each, in a fight or not
        self.fallen_copies: dict[str, tuple[Fall, int]] = {}  # untold, each with its round
        self.have_had_losses: set[str] = set()  # mobs

    def admit(self, seen: Seen, is_a_copy: Callable[[str], bool], round_: int) -> Iterator[Point]:
        """Whoever is first seen in round 1, and not seen to join, was there all along."""
        events, names, sides = seen
        there = (key for each in filter(_shows_who_is_there, events) for key in each.people())
        keys = [key for key in dict.fromkeys(there) if key in names and key not in self.members]
        joins = any(
            is_an_arrival(each) or getattr(each, "state", "") == "revealed" for each in events
        )
        is_late = round_ > 1 or (round_ == 1 and joins)
        new = {key: Member(names[key], sides[key], is_a_copy(key), is_late) for key in keys}
        self.members |= new
        if new and is_late:
            who = Person(and_list(_listed(list(new.values()))), len(new))
            weight = Weight.FEAT if all(each.is_a_copy for each in new.values()) else Weight.TURN
            yield Point(line(ngettext("joined the fight", "joined the fight", who.n)), weight, who)

    def _mob_sizes(self) -> Counter[str]:
        return Counter(unnumbered(each.name) for each in self.members.values() if each.is_a_copy)

    def learn_names(self, seen: Seen, is_a_copy: Callable[[str], bool]) -> None:
        """Each copy stands for its whole mob, and one that is alone needs no number."""
        copies = set(filter(is_a_copy, seen.names))
        sizes = self._mob_sizes() if copies else Counter()
        for key, name in seen.names.items():
            stem = unnumbered(name) if key in copies else name
            n = sizes[stem] if key in copies else 1
            self.people[key] = Person(mobs.all_of(stem, n), 2) if n > 1 else Person(stem)

    def is_of_a_mob(self, key: str) -> bool:
        return key in self.members and key in self.people and self.people[key].n > 1

    def meeting(self) -> Point:
        sides: dict[str, list[Member]] = {}
        for each in self.members.values():
            if not each.is_late:
                sides.setdefault(each.side, []).append(each)
        own = (_("your side"), default_side(True))
        first, *others = sorted(sides, key=lambda side: side not in own) or [""]
        who = _listed(sides.get(first, ()))
        rest = _listed([each for side in others for each in sides[side]])
        n, names = len(sides.get(first, ())), {"who": and_list(who), "target": and_list(rest)}
        if len(others) == 1:
            text = ngettext("{who} faced {target}", "{who} faced {target}", n, **names)
        elif others and first in own:  # some of whom may be friends
            text = ngettext("{who} met {target}", "{who} met {target}", n, **names)
        elif others and len(who + rest) > len(sides):  # "met" would put the rest on one side
            camps = in_a_row((and_list(_listed(side)) for side in sides.values()), _("; "))
            text = _("{n} sides met: {sides}", n=prose.spelled(len(sides)), sides=continued(camps))
        else:
            text = _("{who} met", who=and_list(who + rest)) if len(who + rest) > 1 else ""
        return Point(line(text), Weight.FRAME)

    def take_losses(self) -> Iterator[Point]:
        """One for each mob that has had any since the last time."""
        sizes, fallen = self._mob_sizes(), dict[str, list[tuple[Fall, int]]]()
        for key, fall in self.fallen_copies.items():
            fallen.setdefault(unnumbered(self.members[key].name), []).append(fall)
        self.fallen_copies.clear()
        for stem, own in fallen.items():
            falls, rounds = [fall for fall, _round in own], {round_ for _fall, round_ in own}
            hands = (self.people.get(each.by, Person("")).name for each in falls)
            n, fellers = len(falls), list(dict.fromkeys(hands))
            who = Person(and_list(fellers), len(fellers)) if all(fellers) else None
            mob = mobs.some_of(stem, n, sizes[stem]) if n > 1 else mobs.all_of(stem, sizes[stem])
            if n > 1 and stem in self.have_had_losses and mobs.plural(stem):
                mob = _("{n} more {mob}", n=prose.spelled(n), mob=mobs.plural(stem))
            self.have_had_losses.add(stem)
            if not who:
                text = ngettext("one of {who} fell", "{who} fell", n, who=mob)
            elif n == 1:
                text = _("felled one of {target}", target=mob)
            else:
                text = ngettext("felled {target}", "felled {target}", who.n, target=mob)
            text = text if len(rounds) == 1 else _("{did} over several rounds", did=text)
            if who and (exploits := sum(each.exploits for each in falls)):
                text = _("{score}, with {feat}", score=text, feat=prose.exploits(exploits))
            yield Point(line(text), Weight.FALL, who, round=min(rounds) if len(rounds) == 1 else 0)
