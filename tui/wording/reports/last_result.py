"""The last result among some events, in the few words that the GM reads aloud."""

from collections.abc import Sequence
from itertools import pairwise

from engine.model import events as e
from engine.model.events import Event, of_kind
from tui.wording import group_log
from tui.wording.sentences import Names, flat, sentences
from tui.wording.text import DOT, Line, Span, dim, joined, line, plain
from tui.wording.words import word

_DECISIVE = (*e.DAMAGE_RESULTS, "felled", "wins")
_FALLS = ("down", "dead", "vanished")


def last_result(events: Sequence[Event], name: Names, is_over: bool) -> Line:
    """Of a group's turn, the last attack that did not miss: the misses after it need no call."""
    cuts = [
        n for n, each in enumerate(events) if isinstance(each, e.Acted) and each.action == "attack"
    ]
    parts = [events[start:end] for start, end in pairwise([0, *cuts[1:], len(events)])]
    if not is_over and not any(map(_is_decisive, parts[-1])):
        parts.pop()
    met = [part for part in parts if sum(isinstance(each, e.Rolled) for each in part) > 1]
    return _result((met or parts)[-1], name) if parts else ()


def _is_decisive(event: Event) -> bool:
    if isinstance(event, e.Outcome):
        return event.result in _DECISIVE
    return isinstance(event, e.Failed | e.FreeRoll) or (
        isinstance(event, e.Became) and event.state in _FALLS
    )


def _result(events: Sequence[Event], name: Names) -> Line:
    acted = next((each for each in of_kind(e.Acted, events) if each.action != "hold"), None)
    rolls = [each for each in of_kind(e.Rolled, events) if each.purpose != "initiative"]
    verdicts = [each for each in events if isinstance(each, e.Outcome | e.Graded)]
    if decisive := list(filter(_is_decisive, events)):
        felled = {each.who for each in of_kind(e.Outcome, verdicts) if each.result == "felled"}
        news = (
            each for each in decisive if not (isinstance(each, e.Became) and each.who in felled)
        )
        told = sentences(news, lambda key: key and name(key))  # free dice may be nobody's
        words = " · ".join(plain(flat(each)).strip() for each in told)
    elif acted and rolls and acted.action == "attack":
        words = group_log.verdict(acted, events).text
    elif acted and rolls and verdicts:
        words = plain(flat(sentences(verdicts[-1:], name)[0])).strip()
    else:
        return ()
    who = " → ".join(map(name, (acted.who, *acted.targets[:1]))) if acted else ""
    roll = f"{word(rolls[0].purpose)} {rolls[0].total}" if acted and rolls else ""
    return line(
        Span(f" {words} ", "turn bold verdict"), " " if who else "", joined([who, dim(roll)], DOT)
    )
