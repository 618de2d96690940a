"""Three or more who join or leave a fight together take one line of the log."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from engine.messages import N_
from engine.model import events as e
from engine.model.events import Event
from tui.wording.language import _
from tui.wording.text import Line, bold, dim, joined, line

_FEWEST = 3
_OPENINGS = {
    "joined": N_("Joining the fight: "),
    "expected": N_("Joining in round {round}: "),
    "left": N_("Leaving the fight: "),
}


def _kind(event: Event) -> tuple[str, int] | None:
    match event:
        case e.Joined() | e.Became(state="joined"):
            return "joined", 0
        case e.Expected():
            return "expected", event.round
        case e.Became(state="left"):
            return "left", 0
    return None


def runs(events: Sequence[Event]) -> Iterator[tuple[list[Event], bool]]:
    """The events in runs, each with whether it is such a crowd, with its initiative rolls."""
    kinds: list[tuple[str, int] | None] = []
    for event in events:
        is_their_roll = isinstance(event, e.Rolled) and event.purpose == "initiative" and kinds
        kinds.append(kinds[-1] if is_their_roll else _kind(event))
    for kind, pairs in groupby(zip(kinds, events, strict=True), lambda pair: pair[0]):
        run = [event for _same, event in pairs]
        yield run, bool(kind) and sum(_kind(each) is not None for each in run) >= _FEWEST


def summary(run: Sequence[Event], name: Callable[[str], str]) -> Line:
    """Copies that come side by side, on one initiative, are counted and not listed."""

    def likeness(event: Event) -> tuple[str, int | None]:
        return unnumbered(name(event.people()[0])), getattr(event, "initiative", None)

    entries = []
    for (stem, initiative), alike in groupby(filter(_kind, run), likeness):
        first, *others = alike
        called = f"{stem} ×{len(others) + 1}" if others else name(first.people()[0])
        entries.append(line(bold(called), dim("" if initiative is None else f" ({initiative})")))
    kind, round_ = _kind(run[0]) or ("joined", 0)
    return line(_(_OPENINGS[kind], round=round_), joined(entries, ", "))


def counted_together(names: Sequence[str]) -> list[str]:
    """`Rat 1` and `Rat 2` are `Rat ×2`."""
    alike: dict[str, list[str]] = {}
    for name in names:
        alike.setdefault(unnumbered(name), []).append(name)
    return [f"{stem} ×{len(own)}" if own[1:] else own[0] for stem, own in alike.items()]


def unnumbered(name: str) -> str:
    stem, _space, number = name.rpartition(" ")
    return stem if number.isdecimal() else name
