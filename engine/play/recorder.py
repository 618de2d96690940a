"""Recording a command as it is played, and answering from that recording in a replay (T11)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from engine.model.events import Turn
from engine.model.recording import Decision, Recording, RollMade, Value
from engine.play.steps import Roll

# The options that announce a total, by the part of an action that they are for.
_TOTALS = {
    "action": ("total",),
    "def.action": ("def.total",),
    "wound": ("raw",),
    "damage": ("raw", "damage"),
}


class Recorder:
    """Records a command as it is played and, in a replay, answers from its earlier recording."""

    def __init__(
        self,
        earlier: Recording | None = None,
        turns: Sequence[Turn] = (),
        given: Mapping[str, Any] | None = None,
    ) -> None:
        """`given` holds options taken off the line, which are recorded as a step's answers."""
        self._given = given or {}
        self.is_replay = earlier is not None
        self.earlier = earlier or Recording()
        self.earlier_turns = turns
        self.actor = ""
        self.attacker = ""  # in a group's turn, where one defender may roll against several
        self.names: dict[str, str] = {}
        self._decisions: list[Decision] = []
        self._asked: Counter[tuple[str, str]] = Counter()
        self._rolls: list[RollMade] = []
        self._unused = list(self.earlier.rolls)
        self._fallen: list[tuple[int, int]] = []  # what is left of the earlier roll

    def recording(self) -> Recording:
        rolls = (roll for roll in self._rolls if roll.faces or roll.total is not None)
        return Recording(self.actor, self.names, tuple(self._decisions), tuple(rolls))

    def decide(self, key: str, who: str, answer: Value | None) -> Value | None:
        """The answer given now or else last time. None leaves it to the default."""
        asked = (key, who, self._asked[key, who])
        self._asked[key, who] += 1
        if answer is None:
            earlier = (d.value for d in self.earlier.decisions if (d.key, d.who, d.nth) == asked)
            answer = next(earlier, self._given.get(key))
        if answer is not None:
            self._decisions.append(Decision(key, who, answer, asked[2]))
        return answer

    def begin(self, roll: Roll) -> RollMade | None:
        """Start recording a roll, and return what it is to be made with, if anything."""
        self._rolls.append(made := self._unrolled(roll))
        if earlier := self.last_time(roll):
            self._unused.remove(earlier)
        self._fallen = list(zip(earlier.sides, earlier.faces, strict=True)) if earlier else []
        key = next((key for key in _TOTALS.get(made.part, ()) if key in self._given), "")
        return replace(made, total=self._given[key], raw=key == "raw") if key else earlier

    def _unrolled(self, roll: Roll) -> RollMade:
        against = roll.against or ("" if roll.who == self.attacker else self.attacker)
        return RollMade(roll.who, roll.part or roll.purpose, against)

    def last_time(self, roll: Roll) -> RollMade | None:
        """How the roll that is about to be made fell in the earlier recording, if it is there."""
        made = self._unrolled(roll)
        return next((r for r in self._unused if RollMade(r.who, r.part, r.against) == made), None)

    def announce(self, total: int, raw: bool) -> None:
        self._rolls[-1] = replace(self._rolls[-1], total=total, raw=raw)

    def recall(self, sides: int) -> int | None:
        """The next face that such a die showed in this roll last time."""
        index = next((n for n, (each, _face) in enumerate(self._fallen) if each == sides), None)
        return None if index is None else self._fallen.pop(index)[1]

    def fell(self, sides: int, face: int) -> None:
        roll = self._rolls[-1]
        self._rolls[-1] = replace(roll, sides=(*roll.sides, sides), faces=(*roll.faces, face))
