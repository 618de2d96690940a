"""What became of a pasted sheet, for the form and for `fursa import`."""

from collections.abc import Iterator
from typing import Any

from engine.names import shorten
from engine.pasting.sheet import PastedSheet
from tui.wording.language import _, colon
from tui.wording.text import Line, Span, dim, line
from tui.wording.translating import translate
from tui.wording.words import heading, word

_MOST_LISTED = 12  # lines that were not read


def what_was_read(values: dict[str, Any]) -> Iterator[Line]:
    for key, value in values.items():
        if key != "notes":
            yield line("  ", heading(key), colon(), _brief(value))


def _brief(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_brief, value))
    if not isinstance(value, dict):
        return word("yes") if value is True else str(value)
    facts = ", ".join(
        f"{word(k)} {word(str(v)) if k == 'talent' else v}"
        for k, v in value.items()
        if k not in ("name", "text", "when")
    )
    return f"{value['name']} ({facts})" if "name" in value and facts else value.get("name", facts)


def doubts(found: PastedSheet) -> list[Line]:
    texts = list(map(translate, [*found.doubts, *found.guesses.values()]))
    if lacking := [("name",)] * ("name" not in found.values) + found.lacking:
        texts.append(
            _("The sheet lacks: {keys}.", keys=", ".join(word(str(path[-1])) for path in lacking))
        )
    return [line(Span(f"⚠ {text}", "warn")) for text in texts]


def marked_paste(found: PastedSheet) -> list[Line]:
    """The paste with what was read marked in it, by colour and by a sign before each line."""
    rows = [
        line(
            Span(_("✓ read"), "good"),
            "  ",
            Span(_("▸ not read, and kept in the notes"), "warn bold"),
        ),
        (),
    ]
    for runs in found.marked:
        sign = Span("✓ ", "good") if all(run.is_read for run in runs) else Span("▸ ", "warn bold")
        rows.append(
            line(sign, *(Span(text, "good" if is_read else "warn bold") for text, is_read in runs))
        )
    return rows


def what_to_check(found: PastedSheet) -> list[Line]:
    rows = doubts(found)
    if count := len(found.unread):
        rows.append(line(_("Not read, and kept in the notes:")))
        rows += [line(dim(f"  {shorten(text)}")) for text in found.unread[:_MOST_LISTED]]
    if count > _MOST_LISTED:
        rows.append(line(dim("  " + _("and {n} more", n=count - _MOST_LISTED))))
    return rows
