"""The log as text, Markdown or BBCode. Whatever a user wrote stays text in each."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from tui.wording.sentences import Sentence, flat
from tui.wording.text import Line, Span, line, plain

# GitHub's Markdown reads `$` as mathematics and `:x:` as an emoji, and makes links of addresses.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&~|#$!@]|:(?=\S)|(?<=www)\.|^[-+=]", re.I)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_TAG = re.compile(r"\[(?!−?\d)")  # no tag starts as the faces of dice do


def _markdown(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(lambda found: "\\" + found[0], text))


def _bbcode(text: str) -> str:
    """BBCode has no escape that all forums share: a zero-width space defuses a tag."""
    return _TAG.sub("[\u200b", text).replace("<", "<\u200b")


def _marked(spans: Line, escape: Callable[[str], str], opening: str, closing: str) -> str:
    parts = []
    for strong, run in groupby(spans, key=lambda span: "bold" in span.style.split()):
        text = plain(tuple(run))
        inner = text.strip()
        marked = f"{opening}{escape(inner)}{closing}" if strong and inner else escape(inner)
        parts.append(text.replace(inner, marked, 1) if inner else text)
    return "".join(parts).strip()


def _is_detail(sentence: Sentence) -> bool:
    return plain(sentence.text).startswith(" ")


def _as_text(title: str, told: Iterable[Sentence]) -> Iterator[str]:
    yield title
    for sentence in told:
        text = plain(flat(sentence))
        yield from ("", f"== {text} ==") if sentence.heading else (text,)


def _as_markdown(title: str, told: Iterable[Sentence]) -> Iterator[str]:
    yield from (title and f"# {_markdown(title)}", "")
    for sentence in told:
        text = _marked(flat(sentence), _markdown, "**", "**")
        if sentence.heading:
            yield from ("", f"## {text}", "")
        else:
            yield f"  - {text}" if _is_detail(sentence) else f"- {text}"


def _as_bbcode(title: str, told: Iterable[Sentence]) -> Iterator[str]:
    yield title and f"[b]{_bbcode(title)}[/b]"
    for sentence in told:
        text = _marked(flat(sentence), _bbcode, "[b]", "[/b]")
        if sentence.heading:
            yield from ("", f"[u][b]{text}[/b][/u]")
        else:
            yield f"– {text}" if _is_detail(sentence) else text


FORMATS = {"text": _as_text, "markdown": _as_markdown, "bbcode": _as_bbcode}


def rows(format_: str, title: str, told: Iterable[Sentence]) -> Iterator[str]:
    """One at a time, with no blank row at either end and never two together."""
    gap, started = "", False
    for row in FORMATS[format_](plain(line(Span(title))), told):
        if row:
            yield f"{gap}{row}\n"
        started |= bool(row)
        gap = "\n" if started and not row else ""


def publish(format_: str, title: str, told: Iterable[Sentence]) -> str:
    return "".join(rows(format_, title, told))
