"""The log as text, Markdown or BBCode. Whatever a user wrote stays text in each."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby, pairwise

from tui.wording.language import _, colon
from tui.wording.sentences import Sentence, flat
from tui.wording.text import Line, joined, line, plain, styled

# GitHub's Markdown reads `$` as mathematics and `:x:` as an emoji, and makes links of addresses.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&~|#$!]|[:;](?=\S)|(?<=www)\.|^[-+=]", re.I)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_TAG = re.compile(r"\[(?!−?\d)")  # no tag starts as the faces of dice do
_SMILEY = re.compile(
    r"(?P<url>(?:https?://|www\.)[^\s<\[]+)|[:;](?=[^\s/\d])|8(?=-?\))|[xX](?=D\b)|\^(?=_?\^)|=(?=[)(DP])"
)
_APART = ("correction", "paragraph")
_LONGEST_MESSAGE = 2_000  # characters, on Discord
# A row, or as much of it as ends at a space or, failing that, parts no backslash from its sign.
_PIECE = re.compile(
    rf".{{0,{_LONGEST_MESSAGE - 1}}}(?:\n|\Z| )|.{{0,{_LONGEST_MESSAGE - 2}}}[^\\\n]|.{{2}}"
)


def _markdown(text: str) -> str:
    """A backslash may not stop Discord from reading a mention: a zero-width space does."""
    escaped = _MARKDOWN.sub(lambda found: "\\" + found[0], text)
    return _NUMBERED.sub(r"\1\\\2", escaped).replace("@", "@\u200b")


def _bbcode(text: str) -> str:
    """BBCode has no escape that all forums share: a zero-width space defuses a tag or smiley."""
    defused = _SMILEY.sub(lambda found: found["url"] or f"{found[0]}\u200b", text)
    return _TAG.sub("[\u200b", defused).replace("<", "<\u200b")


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


def _roll_label(sentence: Sentence) -> str:
    who, purpose, _sum = sentence.roll or ("", "", ())
    return _("{who}'s {roll}", who=who, roll=purpose)


def _with_its_roller(sentence: Sentence) -> Sentence:
    """A roll that says whose it is, for a reader who has no columns to go by."""
    if not sentence.roll:
        return sentence
    who, purpose, sum_ = sentence.roll
    return sentence._replace(text=line("  ", f"{purpose} ({who})", colon(), sum_))


def _as_text(title: str, told: Iterable[Sentence]) -> Iterator[str]:
    yield title
    for sentence in told:
        text = ("    " if sentence.folded else "") + plain(flat(sentence))
        if sentence.kind == "paragraph":
            yield from ("", text, "")
        else:
            yield from ("", f"== {text} ==") if sentence.heading else (text,)


def _as_markdown(title: str, told: Iterable[Sentence]) -> Iterator[str]:
    yield from (title and f"# {_markdown(title)}", "")
    for sentence in map(_with_its_roller, without_empty_turns(told)):
        text = _marked(flat(sentence), _markdown, "**", "**")
        if sentence.heading:
            yield from ("", f"## {text}", "")
        elif sentence.kind in _APART:
            yield from ("", text, "")
        else:
            yield f"  - {text}" if _is_detail(sentence) else f"- {text}"


def _as_bbcode(title: str, told: Iterable[Sentence], folds: bool = True) -> Iterator[str]:
    yield title and f"[b]{_bbcode(title)}[/b]"
    dice: list[str] = []
    for sentence in map(_with_its_roller, without_empty_turns(told)):
        if not _is_detail(sentence):
            yield from _spoiler(dice)
        if not folds and (sentence.folded or sentence.kind == "dice"):
            yield "– " + _in_bbcode(flat(sentence))
        elif sentence.folded:
            dice.append(_in_bbcode(flat(sentence)))
        elif sentence.kind == "dice":  # its verdict stays in the open
            dice.append(_in_bbcode(sentence.text + sentence.against))
            if sentence.verdict:
                yield f"– {_in_bbcode(line(_roll_label(sentence), colon(), sentence.verdict))}"
        elif sentence.heading:
            yield from ("", f"[u][b]{_in_bbcode(flat(sentence))}[/b][/u]")
        elif sentence.kind in _APART:
            yield from ("", _in_bbcode(flat(sentence)), "")
        else:
            yield ("– " if _is_detail(sentence) else "") + _in_bbcode(flat(sentence))
    yield from _spoiler(dice)


def _in_bbcode(spans: Line) -> str:
    return _marked(spans, _bbcode, "[b]", "[/b]")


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


def for_a_post(told: Iterable[Sentence]) -> Iterator[Sentence]:
    """Less the turns, and the days on which nothing happened but the last."""
    kept = _arriving_together(_with_its_roller(each) for each in told if each.kind != "turn")
    for sentence, following in pairwise(chain(kept, [None])):
        if sentence and not (following and sentence.kind == following.kind == "day"):
            yield sentence


def _arriving_together(told: Iterable[Sentence]) -> Iterator[Sentence]:
    for kind, run in groupby(told, lambda each: each.kind):
        if len(alike := list(run)) > 1 and kind == "arrival":
            names = joined((each.text[0] for each in alike), ", ")
            alike = [Sentence(line(_("Joining the fight: "), names))]
        yield from alike


FORMATS: dict[str, Callable[[str, Iterable[Sentence]], Iterator[str]]] = {
    "text": _as_text,
    "markdown": _as_markdown,
    "bbcode": _as_bbcode,
    "bbcode-unfolded": partial(_as_bbcode, folds=False),
}


def rows(format_: str, title: str, told: Iterable[Sentence]) -> Iterator[str]:
    """An export, a row at a time, with no blank row at either end and never two together."""
    gap, started = "", False
    for row in FORMATS[format_](plain(styled(title)), told):
        if row:
            yield f"{gap}{row}\n"
        started |= bool(row)
        gap = "\n" if started and not row else ""


def export(format_: str, title: str, told: Iterable[Sentence]) -> str:
    return "".join(rows(format_, title, told))


def in_parts(text: str) -> list[str]:
    """Markdown as messages that Discord takes, cut between actions wherever one fits."""
    pieces: list[str] = []
    for turn in re.split(r"(?m)^(?=- |## )", text):
        is_short = len(turn) <= _LONGEST_MESSAGE
        pieces += [turn] if is_short else _PIECE.findall(turn)
    parts = [""]
    for piece in pieces:
        if len(parts[-1] + piece) > _LONGEST_MESSAGE:
            parts.append("")
        parts[-1] += piece
    return parts
