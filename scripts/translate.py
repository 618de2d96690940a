"""Bring the French catalogue in line with the source: `python scripts/translate.py`.

Adds new messages to `fursa.po`, drops those that are gone, lists what is left to translate and
compiles `fursa.mo`. Fill in the `.po`, and run it again. The exit status is 1 until all is done.
"""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from engine.rulesets import RULESETS

ROOT = Path(__file__).resolve().parent.parent
PO = ROOT / "tui" / "wording" / "locale" / "fr" / "LC_MESSAGES" / "fursa.po"
MO = PO.with_suffix(".mo")

_PACKAGES = ("engine", "campaigns", "tui")
_MARKERS = ("_", "N_", "Refusal", "Message", "NotSaved", "TooFewFaces", "warn")

Text = str | tuple[str, ...]  # a tuple holds the singular and the plural


class _Undated(Catalog):
    """A catalogue with no dates or tool versions, so that the same texts give the same bytes."""

    @property
    def num_plurals(self) -> int:
        return 2  # babel would add a third form, for millions

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Project-Id-Version", "fursa"),
            ("Language", "fr"),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
            ("Plural-Forms", "nplurals=2; plural=(n > 1);"),
        ]


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def wanted() -> Iterator[tuple[Text, str | None]]:
    """Every message in the source, with its context."""
    for package in _PACKAGES:
        for file in sorted((ROOT / package).rglob("*.py")):
            for _line, text, _comments, context in extract_from_file(
                "python",
                file,
                {**dict.fromkeys(_MARKERS), "ngettext": (1, 2)},
            ):
                yield text, context
    for ruleset in RULESETS.values():
        yield from ((param.label, None) for verb in ruleset.verbs for param in verb.params)


def read() -> Catalog:
    return read_po(BytesIO(PO.read_bytes()), abort_invalid=True)


def merged(old: Catalog) -> Catalog:
    """The source's messages, with whatever translation `old` has for each."""
    new = _Undated(locale="fr", header_comment="# Fursa in French.", fuzzy=False)
    for text, context in wanted():
        message = new.add(text, ("", "") if isinstance(text, tuple) else "", context=context)
        message.flags.clear()  # babel takes the % of “95% margin” for a placeholder
        known = old.get(forms(text)[0], context)
        if known and known.pluralizable == message.pluralizable:
            message.string, message.user_comments = known.string, known.user_comments
            message.flags |= known.flags & {"fuzzy"}
    return new


def untranslated(catalogue: Catalog) -> list[Message]:
    return [m for m in catalogue if m.id and (m.fuzzy or not all(forms(m.string)))]


def compiled(catalogue: Catalog) -> bytes:
    buffer = BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def main() -> int:
    old = read()
    catalogue, buffer = merged(old), BytesIO()
    write_po(buffer, catalogue, width=100, no_location=True, sort_output=True)
    PO.write_bytes(buffer.getvalue().rstrip() + b"\n")
    MO.write_bytes(compiled(catalogue))
    for message in old:  # shown whole, since a reworded message can reuse most of its French
        english = forms(message.id)[0]
        if english and not catalogue.get(english, message.context):
            print(f"dropped: {english}\n    was: {' | '.join(forms(message.string))}")
    missing = untranslated(catalogue)
    for message in missing:
        print(f"to translate: {' | '.join(forms(message.id))}")
    print(f"{len(catalogue)} messages, {len(missing)} to translate")
    return int(bool(missing))


if __name__ == "__main__":
    sys.exit(main())
