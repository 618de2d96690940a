"""What the players may know. Everything is withheld unless it is listed here."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from campaigns.records import Record, Role
from engine import events as e
from engine.character import Character
from engine.events import Event
from engine.names import fold
from engine.scene import Scene

_VISIBLE_STATES = frozenset(
    [
        "up",
        "down",
        "dead",
        "vanished",
        "present",
        "dephasing",
        "dephased",
        "exhausted",
        "revealed",
        "left",
        "studied",
    ]
)
_DAMAGE = ("damage", "reduced", "announced")
_UNKNOWN = "…"


class Audience:
    """The players as they stand now: who is hidden from them, and whom they know by an alias."""

    def __init__(self, scene: Scene[Any]) -> None:
        self.scene = scene
        self._secret_names = {
            name: _UNKNOWN if who.hidden else who.sheet.alias
            for who in scene.everyone()
            if who.hidden or who.sheet.alias
            for name in (who.name, *who.sheet.was, *([who.sheet.alias] if who.hidden else []))
            if name
        }
        self._stand_ins = {fold(name): shown for name, shown in self._secret_names.items()}
        self._secrets = _pattern(self._secret_names)

    def name(self, who: Character) -> str:
        return who.sheet.alias or self.mask(who.name)

    def mask(self, text: str) -> str:
        """Free text, with any secret name in it replaced."""
        if not self._secrets:
            return text
        return self._secrets.sub(lambda found: self._stand_ins.get(fold(found[0]), _UNKNOWN), text)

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

    def cast(self, record: Record[Any]) -> dict[str, Role]:
        """A record's roles, with secrets that were added since then kept as well."""
        roles = {}
        for key, then in record.cast.items():
            now = self.scene.get(self.scene.campaign.current_key(key))
            if now and now.key in self.scene.campaign.sheets:
                roles[key] = Role(self.name(now), "", now.sheet.player, then.hidden or now.hidden)
            else:
                hidden = then.hidden or bool(now and now.hidden)
                roles[key] = Role(then.alias or self.mask(then.name), "", then.player, hidden)
        return roles

    def events(self, record: Record[Any], cast: Mapping[str, Role]) -> list[Event]:
        def seen(event: Event) -> bool:
            return not any(cast[key].hidden for key in event.people())

        events: Iterable[Event] = filter(seen, record.events)
        if not all(seen(event) for event in record.events if isinstance(event, e.Acted)):
            # Of an exchange with someone hidden, only what it did to the visible is told.
            events = (event for event in events if isinstance(event, e.Changed | e.Became | e.Turn))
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
            case e.Cured():
                yield replace(event, text=self.mask(event.text))
            case e.Became() if event.state in _VISIBLE_STATES:
                yield event
            case e.Became(state="adrift" | "rested") | e.Joined() | e.Moved() | e.FreeRoll() if own:
                yield event
            case e.Joined():
                yield e.Became(event.who, "joined")
            case e.Rolled() if own:
                yield self._own_roll(event)
            case e.Changed() if own or event.what == "fursa":
                yield event
            case e.Changed(cause="healing"):
                yield e.Became(event.who, "healed")
            case e.Corrected(before=str(before), after=str(after)) if own:
                yield replace(event, before=self.mask(before), after=self.mask(after))
            case e.Corrected() if own:
                yield event
            case e.Outcome(result=result) if result in _DAMAGE:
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


def _pattern(names: Iterable[str]) -> re.Pattern[str] | None:
    """Matches any of the names as whole words, in any case and with either apostrophe."""
    spellings = [re.sub("['’]", "['’]", re.escape(n)) for n in sorted(names, key=len, reverse=True)]
    return (
        re.compile(rf"(?<!\w)(?:{'|'.join(spellings)})(?!\w)", re.IGNORECASE) if spellings else None
    )
