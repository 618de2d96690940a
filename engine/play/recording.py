"""The choices and faces of a command, kept so that a correction can replay it (T11)."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from engine.model.events import Turn
from engine.play.steps import Roll, Value


class Decision(Struct, frozen=True, omit_defaults=True):
    """A choice that someone made at a step. One left at its default is not kept."""

    key: str
    who: str
    value: Value
    nth: int = 0  # among the times that he was asked the same in one command


class RollMade(Struct, frozen=True, omit_defaults=True):
    """The faces that fell, in order and each with its die, or else a total given at a step."""

    who: str
    part: str
    against: str = ""
    sides: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    total: int | None = None
    raw: bool = False  # that total is before armour


class Recording(Struct, frozen=True, omit_defaults=True):
    actor: str = ""  # whoever had the turn, if that is why he acted
    names: dict[str, str] = {}  # whom each typed name stood for
    decisions: tuple[Decision, ...] = ()
    rolls: tuple[RollMade, ...] = ()

    def renamed(self, new: Callable[[str], str]) -> "Recording":
        return Recording(
            new(self.actor),
            {typed: new(key) for typed, key in self.names.items()},
            tuple(replace(each, who=new(each.who)) for each in self.decisions),
            tuple(replace(r, who=new(r.who), against=new(r.against)) for r in self.rolls),
        )


class Recorder:
    """Records a command as it is played and, in a replay, answers from its earlier recording."""

    def __init__(self, earlier: Recording | None = None, turn: Turn | None = None) -> None:
        self.is_replay = earlier is not None
        self.earlier = earlier or Recording()
        self.earlier_turn = turn
        self.actor = ""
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
            answer = next(earlier, None)
        if answer is not None:
            self._decisions.append(Decision(key, who, answer, asked[2]))
        return answer

    def begin(self, roll: Roll) -> RollMade | None:
        """Start recording a roll. Returns the same roll as it was made last time, if it was."""
        made = RollMade(roll.who, roll.part or roll.purpose, roll.against)
        self._rolls.append(made)
        same = (r for r in self._unused if RollMade(r.who, r.part, r.against) == made)
        if earlier := next(same, None):
            self._unused.remove(earlier)
        self._fallen = list(zip(earlier.sides, earlier.faces, strict=True)) if earlier else []
        return earlier

    def announce(self, total: int, raw: bool) -> None:
        self._rolls[-1] = replace(self._rolls[-1], total=total, raw=raw)

    def recall(self, sides: int) -> int | None:
        """The next face that such a die showed in this roll last time."""
        index = next((n for n, (each, _face) in enumerate(self._fallen) if each == sides), None)
        return None if index is None else self._fallen.pop(index)[1]

    def fell(self, sides: int, face: int) -> None:
        roll = self._rolls[-1]
        self._rolls[-1] = replace(roll, sides=(*roll.sides, sides), faces=(*roll.faces, face))
