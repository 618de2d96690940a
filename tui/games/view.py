"""What the screens need from each game, and the pieces that the games' views share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from rich.cells import cell_len

from engine import fursa
from engine.campaign import Campaign
from engine.character import Character
from engine.events import Event
from tui.text import Line, Span, dim, fit, line, width

Namer = Callable[[Character], str]
_MOST_DRAWN = 4  # tokens; more are written as a number


class Topic(NamedTuple):
    """A part of a game's manual. Each paragraph is a message of its own in the catalogue."""

    name: str
    synonyms: str
    title: str
    paragraphs: tuple[str, ...]


class GameView(Protocol):
    @property
    def topics(self) -> Sequence[Topic]: ...

    def has_fursa(self, campaign: Campaign) -> bool: ...

    def gauge_titles(self, room: int) -> Line:
        """The headings over `gauges`."""

    def gauges(self, who: Any, room: int) -> Line:
        """His health as bars, in exactly `room` cells."""

    def vitals(self, who: Any) -> str:
        """The same in words, for line mode."""

    def states(self, who: Any, secrets: bool) -> list[Span]:
        """What there is to flag about him. Without `secrets`, only what anyone can see."""

    def role(self, who: Any, name: Namer) -> str:
        """A few words on what he is."""

    def sheet(self, who: Any, room: int) -> list[Line]: ...

    def studied(self, who: Any) -> list[Line]:
        """What the players learn by studying him."""

    def cost(self, upcoming: Sequence[Event]) -> str:
        """A very short price tag for an option, from what it would cause."""

    def blank_sheet(self) -> Mapping[str, object]:
        """What the form for a new character starts with."""


def tokens(who: Character) -> Line:
    """The Fursa that he keeps are full, those that he must spend or lose are hollow."""
    pool, at_risk = who.marks.fursa, fursa.at_risk(who)
    hollow = "○" * at_risk if pool <= _MOST_DRAWN else f"+{at_risk}○"
    return line(Span("●" * (pool - at_risk) + hollow, "fursa"))


def health_style(share: float) -> str:
    return "good" if share > 0.5 else "warn" if share > 0.25 else "bad"


def grid(cells: Sequence[tuple[str, Line]], room: int) -> list[Line]:
    """Labelled values in as many aligned columns as fit, read downward."""
    for columns in range(min(5, len(cells)), 0, -1):
        rows = -(-len(cells) // columns)
        stacks = [cells[start : start + rows] for start in range(0, len(cells), rows)]
        sizes = [(max(cell_len(n) for n, _ in s) + 1, max(width(v) for _, v in s)) for s in stacks]
        if sum(map(sum, sizes)) + 2 * (len(stacks) - 1) <= room or columns == 1:
            break
    gap = " " * max(2, min(4, (room - sum(map(sum, sizes))) // max(1, len(stacks) - 1)))
    lines: list[Line] = [() for _ in range(rows)]
    for stack, (label_room, value_room) in zip(stacks, sizes, strict=True):
        for row, (label, value) in enumerate(stack):
            lines[row] += line(
                gap * bool(lines[row]), fit(dim(label), label_room), fit(value, value_room)
            )
    return lines
