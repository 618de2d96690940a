"""What the players may know. Everything is withheld unless it is listed here."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from campaigns.saves.records import Record, Role
from engine.model import events as e
from engine.model.character import Character
from engine.model.events import Event
from engine.model.scene import Scene
from engine.names import fold
from tui.wording.words import TERMS

_UNKNOWN = "…"
_ALIKE = str.maketrans({"’": "'", "ʼ": "'", "-": " ", "_": " ", "œ": "oe", "æ": "ae"})
_NUMBERED = re.compile(r"(.+) (\d+)")


class Audience:
    """The players as they stand now: who is hidden from them, and whom they know by an alias.

    `past` holds roles from the records, by key, whose secrets outlast their sheets.
    """

    def __init__(self, scene: Scene[Any], past: Iterable[tuple[str, Role]] = ()) -> None:
        self.scene = scene
        current = scene.campaign.current_key
        roles = [role for key, role in past if not scene.get(current(key))]
        for who in scene.everyone():
            names = (who.name, *who.sheet.was)
            roles += [Role(name, who.sheet.alias, hidden=who.hidden) for name in names]
        self._stand_ins = {_bare(role.alias): _UNKNOWN for role in roles if role.hidden}
        for role in roles:
            if not role.hidden:  # several may go by one alias, and this one is in plain sight
                self._stand_ins.pop(_bare(role.alias or role.name), None)
        for role in roles:
            if role.hidden or role.alias:
                self._stand_ins[_bare(role.name)] = _UNKNOWN if role.hidden else role.alias
        self._stand_ins.pop("", None)
        secrets = "|".join(map(re.escape, sorted(self._stand_ins, key=len, reverse=True)))
        self._secrets = re.compile(rf"(?<![^\W_])(?:{secrets})(?![^\W_])")

    def name(self, who: Character) -> str:
        return who.sheet.alias or self._public(who.name)

    def mention(self, who: Character) -> str:
        return "" if who.hidden else self.name(who)

    def _public(self, name: str) -> str:
        """The name of someone in sight who has no alias of his own."""
        campaign = self.scene.campaign
        copy = _NUMBERED.fullmatch(name)
        if copy and (model := campaign.sheets.get(campaign.current_key(fold(copy[1])))):
            return f"{model.alias or model.name} {copy[2]}"  # even if the model stays hidden
        masked = self.mask(name)
        return name if masked == _UNKNOWN else masked  # a hidden namesake of another scene

    def mask(self, text: str) -> str:
        """Free text, with any secret name in it replaced, whatever its case and accents."""
        if not self._stand_ins:
            return text
        letters = [_bare(char) for char in text]
        places = [index for index, bare in enumerate(letters) for _ in bare] + [len(text)]
        for found in reversed(list(self._secrets.finditer("".join(letters)))):
            start, end = places[found.start()], places[found.end()]
            text = text[:start] + self._stand_ins[found[0]] + text[end:]
        return text

    def combatants(self) -> list[Character]:
        return [who for who in self.scene.combatants() if not who.hidden]

    def turn(self) -> tuple[int, Character | None]:
        """The round and whose turn it seems to be: a hidden turn looks like the one before it."""
        round_, active = self.scene.fight.round, self.scene.active
        if not active or not active.hidden:
            return round_, active
        order = self.scene.combatants()
        place = order.index(active)
        before, after = (
            [w for w in part if not w.hidden and w.can_act]
            for part in (order[:place], order[place:])
        )
        if before or not after:
            return round_, before[-1] if before else None
        return (round_ - 1, after[-1]) if round_ > 1 else (round_, after[0])

    def cast(self, record: Record[Any], final: Mapping[str, Role] | None = None) -> dict[str, Role]:
        """A record's roles, with secrets that were added since then kept as well.

        `final` holds the last roles in the record's scene, if that is over.
        """
        roles = {}
        for key, then in record.cast.items():
            now = self.scene.get(self.scene.campaign.current_key(key))
            if now and now.key in self.scene.campaign.sheets:
                name, player, hidden = self.name(now), now.sheet.player, now.hidden
            else:
                name, player = then.alias or self._public(then.name), then.player
                hidden = final[key].hidden if final else bool(now and now.hidden)
            roles[key] = Role(name, "", player, then.hidden or hidden, then.offstage)
        return roles

    def events(self, record: Record[Any], cast: Mapping[str, Role]) -> list[Event]:
        unseen = {key for key, role in cast.items() if role.hidden}
        public = list(_without_targets(record.events, unseen))
        actions = [event for event in public if isinstance(event, e.Acted)]
        if not actions:  # `heal all` must not introduce those who wait in the wings
            unseen |= {key for key, role in cast.items() if role.offstage and not role.player}

        def seen(event: Event) -> bool:
            return unseen.isdisjoint(event.people())

        events: Iterable[Event] = filter(seen, _without_side_rolls(public, cast))
        if not all(map(seen, actions)):
            # Of an exchange with someone hidden, only what it did to the visible is told.
            events = filter(_is_an_effect, events)
        return [told for event in events for told in self._tell(event, cast)]

    def _tell(self, event: Event, cast: Mapping[str, Role]) -> Iterator[Event]:
        own = isinstance(event, e.About) and event.who in cast and cast[event.who].player
        match event:
            case e.Started():
                yield e.Started(place=self.mask(event.place))
            case e.Ended() | e.Turn():
                yield event
            case e.Acted():
                yield replace(event, names=tuple(map(self.mask, event.names)))
            case e.Graded():  # with a player's own total, the gap would give the other away
                yield replace(event, gap=1 if event.gap > 0 else -1)
            case e.Afflicted():
                text = self.mask(event.text)
                yield replace(event, text=text) if own else e.Afflicted(event.who, text)
            case e.Triggered():
                yield replace(event, name=self.mask(event.name))
            case e.Cured():
                yield replace(event, text=self.mask(event.text))
            case e.Became() if event.state in TERMS.open_states:
                yield event
            case e.Became() if own and event.state in TERMS.own_states:
                yield event
            case e.FreeRoll() if own:
                yield replace(event, label=self.mask(event.label))
            case e.Joined() | e.Moved() if own:
                yield event
            case e.Joined():
                yield e.Became(event.who, "joined")
            case e.Rolled(purpose="damage", announced=True):  # what the target lost, past armour
                return
            case e.Rolled() if own:
                yield self._own_roll(event)
            case e.Changed() if own or event.what == "fursa":
                yield replace(event, name=self.mask(event.name))
            case e.Changed(cause="healing") if event.what not in TERMS.derived:
                yield e.Became(event.who, "healed")
            case e.Corrected(before=str(before), after=str(after)) if own:
                yield replace(event, before=self.mask(before), after=self.mask(after))
            case e.Corrected() if own:
                yield event
            case e.Outcome(result=result) if result in e.DAMAGE_RESULTS:
                hurt = e.Became(event.who, "hurt" if event.number else "unhurt")
                yield e.Outcome(event.who, "damage", event.number) if own else hurt
            case e.Outcome(result="success" | "failure") if not own:
                yield e.Became(event.who, "succeeds" if event.result == "success" else "fails")
            case e.Outcome(
                result="success" | "failure" | "felled" | "cancelled" | "effects" | "wins"
            ):
                yield event

    def _own_roll(self, roll: e.Rolled) -> e.Rolled:
        """A damage roll takes off the target's armour, which is the target's secret."""
        armour = sum(
            t.value for t in roll.terms if t.label == "armour" and roll.purpose == "damage"
        )
        terms = (t for t in roll.terms if not (armour and t.label == "armour"))
        masked = tuple(replace(term, name=self.mask(term.name)) for term in terms)
        return replace(roll, terms=masked, total=roll.total - armour)


def _is_an_effect(event: Event) -> bool:
    wounds = isinstance(event, e.Outcome) and event.result in e.DAMAGE_RESULTS
    return wounds or isinstance(event, e.Changed | e.Became | e.Turn | e.Afflicted | e.Triggered)


def _without_targets(events: Iterable[Event], unseen: set[str]) -> Iterator[Event]:
    """An attack on several is told as if those who are hidden had not been among them."""
    defender = ""
    for event in events:
        if isinstance(event, e.Acted) and (seen := [k for k in event.targets if k not in unseen]):
            event = replace(event, targets=tuple(seen))
        elif isinstance(event, e.Graded):
            defender = event.opponent
        elif isinstance(event, e.Afflicted) and event.until in unseen:
            event = replace(event, until="")
        is_a_blow = isinstance(event, e.Rolled) and event.purpose in TERMS.blow_rolls
        if not (is_a_blow and defender in unseen):
            yield event


def _without_side_rolls(events: Iterable[Event], cast: Mapping[str, Role]) -> Iterator[Event]:
    """A foe's side roll would tell what he paid, and its verdict would pass for his attack's."""
    for before, event in pairwise([None, *events]):
        aside = isinstance(before, e.Rolled) and before.purpose in TERMS.side_rolls
        if event and not (aside and isinstance(event, e.Outcome) and not cast[event.who].player):
            yield event


@lru_cache(maxsize=4096)
def _bare(text: str) -> str:
    """Without case or accents, and with one kind of apostrophe and of space."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_ALIKE)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
