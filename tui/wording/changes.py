"""A number that moves under the rules, in words."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from engine.model.events import Changed, Event, Outcome
from tui.wording.language import _, ngettext
from tui.wording.text import Line, Span, dim, joined, line
from tui.wording.words import terms, word


def _numbers(event: Changed) -> Span:
    text = f"{event.before} → {event.after}".replace("-", "−")
    return Span(text, terms().tints.get(event.what, ""))


def changed_thing(event: Changed) -> str:
    return event.name if event.what == "counter" else word(event.what)


def _reason(event: Changed) -> str:
    if event.what == "counter":
        return ""
    if event.name and event.cause in terms().reasons:
        return _(terms().reasons[event.cause], name=event.name)
    cause = "" if event.cause in ("damage", "skill") else word(event.cause)
    return f"{cause} {event.name}".strip()


def without_harmless_damage(events: Iterable[Event]) -> Iterator[Event]:
    """The events, less the damage line of a loss that is no wound, such as Distress."""
    for event, after in pairwise([*events, None]):
        is_painless = isinstance(after, Changed) and after.what in terms().not_wounds
        if event and not (is_painless and isinstance(event, Outcome) and event.result == "damage"):
            yield event


def briefly(event: Changed) -> Line:
    """A change in a few words, to follow a sentence that has named the character."""
    reason = _reason(event)
    return joined([dim(changed_thing(event)), _numbers(event), dim(reason and f"({reason})")])


def in_full(event: Changed, who: str) -> Line:
    reason = "" if event.cause in ("spent", "won") or event.what == "absorbs" else _reason(event)
    text, what = _sentence(event, who), changed_thing(event)
    opening = dim(f" ({what} " if event.what in terms().not_in_their_sentence else " (")
    return line(text, opening, _numbers(event), dim(reason and f", {reason}"), dim(")"))


def _sentence(event: Changed, who: str) -> str:
    rises, n = event.after > event.before, abs(event.after - event.before)
    is_paid = event.cause in terms().payments
    if template := terms().changes.get(event.what, ("", ""))[rises]:
        return _(template, who=who)
    if event.what == "counter":
        return _("{who} spends {n} {counter}", who=who, n=n, counter=event.name)
    if event.what == "absorbs":
        return _("{what} absorbs {n} for {who}", what=event.name, n=n, who=who)
    if event.what == "fursa":
        if rises:
            return ngettext("{who} wins {n} Fursa", "{who} wins {n} Fursa", n, who=who)
        if is_paid:
            return ngettext("{who} spends {n} Fursa", "{who} spends {n} Fursa", n, who=who)
        return ngettext("{who} loses {n} Fursa", "{who} loses {n} Fursa", n, who=who)
    words = {"who": who, "what": word(event.what)}
    if rises:
        return ngettext("{who} regains {n} point of {what}", "{who} regains {n} {what}", n, **words)
    if is_paid:
        return ngettext("{who} spends {n} point of {what}", "{who} spends {n} {what}", n, **words)
    return ngettext("{who} loses {n} point of {what}", "{who} loses {n} {what}", n, **words)
