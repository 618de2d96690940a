"""What became of a pasted sheet, for the form and for `fursa import`."""

from collections.abc import Iterator
from typing import Any

from engine.names import shorten
from engine.pasting.sheet import PastedSheet
from tui.wording.language import _, colon
from tui.wording.text import Line, Span, dim, line, styled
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
    facts = ", ".join(_fact(k, v) for k, v in value.items() if k not in ("name", "text", "when"))
    return f"{value['name']} ({facts})" if "name" in value and facts else value.get("name", facts)


def _fact(key: str, value: object) -> str:
    if value is True:
        return word(key)
    if isinstance(value, list):
        return f"{word(key)} {'/'.join(map(word, value))}"
    return f"{word(key)} {word(str(value)) if key == 'talent' else value}"


def doubts(found: PastedSheet) -> list[Line]:
    texts = list(map(translate, [*found.doubts, *found.guesses.values()]))
    if guessed := ", ".join(skill.name for skill in found.guessed_skills):
        texts.append(
            _("Guessed from the text, so check each name and effect: {names}.", names=guessed)
        )
    lacking = found.lacking if "name" in found.values else [("name",), *found.lacking]
    if lacking:
        texts.append(
            _("The sheet lacks: {keys}.", keys=", ".join(word(str(path[-1])) for path in lacking))
        )
    rows = [styled(f"⚠ {text}", "warn") for text in texts]
    if known := ", ".join(skill.name for skill in found.skills if skill.is_known):
        rows.append(line(_("Known skills, with Fursa's own numbers: {names}.", names=known)))
    return rows


def marked_paste(found: PastedSheet) -> list[Line]:
    """The paste with what was read marked in it, by colour and by a sign before each line."""
    unread = Span(_("▸ not read, and kept in the notes"), "warn bold")
    rows = [line(Span(_("✓ read"), "good"), "  ", unread), ()]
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
