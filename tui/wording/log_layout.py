"""Sentences of the log set in rows of a given width, with verdicts in a column of their own."""

from collections.abc import Sequence

from tui.wording.sentences import Sentence
from tui.wording.text import DOT, Line, Span, fit, line, width, wrap

_VERDICT_COLUMN = 60


def lay_out(told: Sequence[Sentence], room: int) -> list[Line]:
    return [row for sentence in told for row in _rows(sentence, room)]


def _badged(spans: Line) -> Line:
    """A verdict is drawn as a badge, which needs a margin."""
    return tuple(Span(f" {s.text} ", s.style) if "verdict" in s.style else s for s in spans)


def _rows(sentence: Sentence, room: int) -> Sequence[Line]:
    sentence = sentence._replace(text=_badged(sentence.text), verdict=_badged(sentence.verdict))
    if sentence.folded:
        inner = _rows(sentence._replace(folded=False), room - 2)
        return [line(Span("│ ", "faint"), row) for row in inner]
    text, verdict, indent = sentence.text + sentence.against, sentence.verdict, sentence.indent
    if sentence.heading:
        rule = "─" * (room - width(text) - 4)
        return wrap(line(Span("── ", "faint"), text, Span(f" {rule}", "faint")), room)
    if not verdict:
        dots = [n for n, span in enumerate(text) if span == DOT and width(text[:n]) <= room]
        if width(text) > room and dots:  # between two facts rather than inside one
            return [text[: dots[-1]], *wrap(line(" " * indent, text[dots[-1] + 1 :]), room, indent)]
        return wrap(text, room, indent)
    if width(text) + 2 + width(verdict) <= room:
        column = max(width(text) + 2, min(_VERDICT_COLUMN, room - width(verdict)))
        return [line(fit(text, column), verdict)]
    verdict = line(" " * (indent - 1), sentence.against, "  " if sentence.against else " ", verdict)
    return [*wrap(sentence.text, room, indent), *wrap(verdict, room, indent)]
