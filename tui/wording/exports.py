"""The log as text, Markdown or BBCode. Whatever a user wrote stays text in each."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby, pairwise

from campaigns.saves.records import Record
from campaigns.session import Session
from engine.messages import Refusal
from tui.wording import log
from tui.wording.sentences import Sentence, flat
from tui.wording.text import DOT, Line, Span, joined, line, plain

# GitHub's Markdown reads `$` as mathematics and `:x:` as an emoji, and makes links of addresses.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&~|#$!@]|[:;](?=\S)|(?<=www)\.|^[-+=]", re.I)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_LONG_BREAK = 6 * 3600  # seconds
_TAG = re.compile(r"\[(?!−?\d)")  # no tag starts as the faces of dice do
_SMILEY = re.compile(r"[:;](?=[^\s/\d])|8(?=-?\))|[xX](?=D\b)|\^(?=_?\^)|=(?=[)(DP])")
_LONGEST_MESSAGE = 2_000  # characters, on Discord


def _markdown(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(lambda found: "\\" + found[0], text))


def _bbcode(text: str) -> str:
    """BBCode has no escape that all forums share: a zero-width space defuses a tag or smiley."""
    return _SMILEY.sub("\\g<0>\u200b", _TAG.sub("[\u200b", text)).replace("<", "<\u200b")


def _marked(spans: Line, escape: Callable[[str], str], opening: str, closing: str) -> str:
    parts = []
    for strong, run in groupby(spans, key=lambda span: "bold" in span.style.split()):
        text = plain(tuple(run))
        inner = text.strip()
        marked = f"{opening}{escape(inner)}{closing}" if strong and inner else escape(inner)
        parts.append(text.replace(inner, marked, 1) if inner else text)
    return "".join(parts).strip()


def _is_detail(sentence: Sentence) -> bool:
    return sentence.folded or plain(sentence.text).startswith(" ")


def _as_text(title: str, told: Iterable[Sentence]) -> Iterator[str]:
    yield title
    for sentence in told:
        text = "    " * sentence.folded + plain(flat(sentence))
        yield from ("", f"== {text} ==") if sentence.heading else (text,)


def _as_markdown(title: str, told: Iterable[Sentence]) -> Iterator[str]:
    yield from (title and f"# {_markdown(title)}", "")
    for sentence in without_empty_turns(told):
        text = _marked(flat(sentence), _markdown, "**", "**")
        if sentence.heading:
            yield from ("", f"## {text}", "")
        else:
            yield f"  - {text}" if _is_detail(sentence) else f"- {text}"


def _as_bbcode(title: str, told: Iterable[Sentence], folds: bool = True) -> Iterator[str]:
    yield title and f"[b]{_bbcode(title)}[/b]"
    dice: list[str] = []
    for sentence in without_empty_turns(told):
        if not _is_detail(sentence) and (sentence.heading or sentence.kind):
            yield from _spoiler(dice)
        if not folds and (sentence.folded or sentence.kind == "dice"):
            text = _trimmed(sentence.text) if sentence.kind == "dice" else sentence.text
            yield "– " + _in_bbcode(flat(sentence._replace(text=text)))
        elif sentence.folded:
            dice.append(_in_bbcode(flat(sentence)))
        elif sentence.kind == "dice":  # its verdict stays in the open
            roll = joined([sentence.roller, _trimmed(sentence.text + sentence.against)], DOT)
            dice.append(_in_bbcode(roll))
            purpose = plain(sentence.text[:2]).strip()
            yield from [f"– {_in_bbcode(joined([purpose, sentence.verdict], DOT))}"] * bool(
                sentence.verdict
            )
        elif sentence.heading:
            yield from ("", f"[u][b]{_in_bbcode(flat(sentence))}[/b][/u]")
        else:
            yield "– " * _is_detail(sentence) + _in_bbcode(flat(sentence))
    yield from _spoiler(dice)


def _in_bbcode(spans: Line) -> str:
    return _marked(spans, _bbcode, "[b]", "[/b]")


def _trimmed(roll: Line) -> Line:
    """Without the padding that lines up rolls in a terminal."""
    return line(plain(roll[:2]).strip(), roll[2:])


def _spoiler(dice: list[str]) -> Iterator[str]:
    if dice:
        yield "[spoiler]" + "\n".join(dice) + "[/spoiler]"
        dice.clear()


def without_empty_turns(told: Iterable[Sentence]) -> Iterator[Sentence]:
    """The sentences, less turns in which nothing happened. The last stays: it says who is next."""
    for sentence, following in pairwise(chain(told, [None])):
        is_over = following is not None and (following.kind == "turn" or following.heading)
        if sentence and not (sentence.kind == "turn" and is_over):
            yield sentence


FORMATS: dict[str, Callable[[str, Iterable[Sentence]], Iterator[str]]] = {
    "text": _as_text,
    "markdown": _as_markdown,
    "bbcode": _as_bbcode,
    "bbcode-unfolded": partial(_as_bbcode, folds=False),
}


def rows(format_: str, title: str, told: Iterable[Sentence]) -> Iterator[str]:
    """An export, a row at a time, with no blank row at either end and never two together."""
    gap, started = "", False
    for row in FORMATS[format_](plain(line(Span(title))), told):
        if row:
            yield f"{gap}{row}\n"
        started |= bool(row)
        gap = "\n" if started and not row else ""


def export(format_: str, title: str, told: Iterable[Sentence]) -> str:
    return "".join(rows(format_, title, told))


def in_parts(text: str) -> list[str]:
    """Markdown as messages that Discord takes, cut between turns wherever one fits."""
    pieces: list[str] = []
    for turn in re.split(r"(?m)^(?=- ▸|## )", text):
        is_short = len(turn) <= _LONGEST_MESSAGE
        pieces += [turn] if is_short else re.findall(rf".{{1,{_LONGEST_MESSAGE - 1}}}\n?", turn)
    parts = [""]
    for piece in pieces:
        if len(parts[-1] + piece) > _LONGEST_MESSAGE:
            parts.append("")
        parts[-1] += piece
    return parts


def excerpt(session: Session, format_: str, seat: str | None, record: Record | None = None) -> str:
    """A record for the clipboard or, with none, the exchange that is open or was last played."""
    so_far = None if record else session.shared.so_far()
    records = [record] if record else [] if so_far else log.last_exchange(session, seat)
    if not (told := list(log.write_up(session, records, seat, so_far))):
        raise Refusal("There is nothing to copy that the players may see.")
    return export(format_, "", told)


def evening(session: Session, format_: str, seat: str | None) -> str:
    """All that was played since the last long break."""
    records: list[Record] = []
    for record in session.journal.history():
        if not record.time or (records and records[-1].time - record.time > _LONG_BREAK):
            break
        records.append(record)
    if not (told := list(log.write_up(session, reversed(records), seat))):
        raise Refusal("There is nothing to copy that the players may see.")
    return export(format_, log.title(session, seat), told)
