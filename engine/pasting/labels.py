"""Cutting lines into labels and values, wherever they stand."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from engine.names import Vocabulary
from engine.pasting.brackets import masked

_SEPARATOR = re.compile(
    r" {0,40}(?:[:=|~>»\u2190-\u27bf]+|\.{2,}|[-–—](?= )|(?<= )[-–—]|[-–—](?=[A-Z]\b))[ |.]*"
)
_OTHER_LABEL = re.compile(r"(?:^|(?<=[ ,;|]))[^\W\d][\w'’]{0,30} ?:(?!/)")
_BARE_LABEL = re.compile(r"[^:|\d]{1,48}[^:|\d.!?]")
_FULL_STOP = re.compile(r"(?<=[^\W\d]{4}\.) ")  # and not that of St. or Mrs.
_BULLET = re.compile(r"^(?:[^\w(\[«“\"?]+|\d\d?[.)] +)")
# As in “She also has Agility A, Mana D and Luck E.”
_LINK = re.compile(r"(?i)(?:^| )(?:has|have|with|and|an?|avec|et|une?|possède)$")
_CLAUSE_END = re.compile(r" ?(?:[,;.]|$)| (?:and|et) ")
_HYPHENATED = re.compile(r"[a-zà-ÿ]{3}-$")  # “semi-luck: B” is not Luck
_CELLS = (re.compile(r"\s*[|!]+\s*"), re.compile(r"\s{2,}"), re.compile(r"\s+"))
EDGES = " ,;|/•·"


class Piece(NamedTuple):
    key: str  # empty for a text with no label that we know
    value: str
    text: str  # as it was written, label and all
    is_bulleted: bool = False


@lru_cache(maxsize=4096)
def _bare(letter: str) -> str:
    bare = unicodedata.normalize("NFKD", letter)[:1].lower()[:1]
    return {"’": "'", "-": " ", "_": " "}.get(bare, bare) or letter


def flattened(text: str) -> str:
    """The text without case or accents, and of the same length."""
    return "".join(map(_bare, text))


class Labels:
    """A label counts before a colon or its like. Some also count before a bare `value`.

    `headings` may stand alone, and `texts` take whatever follows them. Under the headings that are
    `lists`, an item's brackets hold its own facts, and no label of the sheet.
    """

    def __init__(
        self,
        words: Vocabulary,
        value: str,
        texts: Sequence[str],
        headings: Sequence[str],
        lists: Sequence[str],
    ) -> None:
        self._keys = {
            flattened(spelling): key
            for key, synonyms in words.synonyms.items()
            for spelling in (key, *synonyms)
        }
        spellings = "|".join(map(re.escape, sorted(self._keys, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![\w'])(?:l[ae] |les |l')?({spellings})(?![^\W\d])")
        self._glued = re.compile(rf"(?=({spellings})(?: ?:|\w))")
        self._value = re.compile(rf" ?[(\[]?(?:{value})[)\]]?(?![\w'’])")
        self._ends_in_a_value = re.compile(rf"(?:^|[^\w])(?:{value})$")
        self._texts, self._headings, self._lists = texts, headings, lists
        self.words = {word for spelling in self._keys for word in re.findall(r"\w+", spelling)}

    def key_of(self, text: str) -> str:
        return self._keys.get(flattened(text.strip(" :.")), "")

    def pieces(self, lines: Sequence[str]) -> Iterator[Piece]:
        mended = self._rejoined([part for each in lines for part in self._unglued(each)])
        heading = ""
        for line in self._transposed(mended):
            for piece in self._cut(_BULLET.sub("", line), bool(_BULLET.match(line)), heading):
                heading = piece.key if piece.key in self._headings else heading
                yield piece

    def _unglued(self, line: str) -> list[str]:
        """Breaks may be lost with no space in their place, as in `Luck: BClass SkillsRiding: A`."""
        cuts = {0, len(line)}
        for found in self._glued.finditer(flattened(line)):
            start, end = found.span(1)
            label, before = line[start:end], line[max(0, start - 12) : start]
            is_a_heading = self._keys[found[1]] in self._headings and line[end].isupper()
            if is_a_heading and label[0].isupper() and label[-1].islower():
                cuts |= {start, end} if " " in label or not before[-1:].isspace() else {end}
            elif label[0].isupper() and line[end] in " :" and before[-1:].isalnum():
                ends_a_word = before[-1].islower() or self._ends_in_a_value.search(before)
                cuts |= {start} if ends_a_word else set()
        return [line[start:end].strip() for start, end in pairwise(sorted(cuts))]

    def _rejoined(self, lines: Sequence[str]) -> list[str]:
        """A table that is copied from a browser may put each value on the line after its label."""
        joined = list(lines[:1])
        for line in lines[1:]:
            label = joined[-1].rstrip(" :")
            is_its_value = self._value.fullmatch(line) and _BARE_LABEL.fullmatch(label)
            is_its_text = len(joined) > 1 and self.key_of(label) in self._texts and ":" not in line
            if is_its_value or (is_its_text and not self.key_of(line)):
                joined[-1] = f"{label}: {line}"
            else:
                joined.append(line)
        return joined

    def _transposed(self, lines: Sequence[str]) -> Iterator[str]:
        """A row of labels over a row of values becomes one line for each."""
        index = 0
        while index < len(lines):
            pairs = self._columns(*lines[index : index + 2]) if index + 1 < len(lines) else {}
            yield from [f"{label}: {value}" for label, value in pairs.items()] or [lines[index]]
            index += 2 if pairs else 1

    def _columns(self, top: str, bottom: str) -> Mapping[str, str]:
        for gap in () if self.key_of(top) else _CELLS:  # `Class Skills` is one heading
            labels, values = gap.split(top), gap.split(bottom)
            known = [key for key in map(self.key_of, labels) if key not in ("", "other")]
            is_a_header = len(known) > 1 and 2 * len(known) > len(labels) == len(values)
            if is_a_header and not any(map(self.key_of, values[:1])):
                return dict(zip(labels, values, strict=True))
        return {}

    def _cut(self, line: str, is_bulleted: bool, heading: str) -> Iterator[Piece]:
        flat, outside, key, start, at = flattened(line), masked(line), "", 0, 0
        for found in self._pattern.finditer(flat):
            is_in_an_item = (key or heading) in self._lists and outside[found.start()] == "_"
            ends_a_word = _HYPHENATED.search(line, max(0, found.start() - 4), found.start())
            if found.start() < at or is_in_an_item or ends_a_word:
                continue
            new, separator = self._keys[found[1]], _SEPARATOR.match(line, found.end())
            before = line[max(at, found.start() - 200) : found.start()]
            if self._opens(before, key, new, line, found, bool(separator)):
                value, text = line[at : found.start()], line[start : found.start()]
                yield from self._piece(key, value, text, is_bulleted and not start)
                key, start, at = new, found.start(), (separator or found).end()
        yield from self._piece(key, line[at:], line[start:], is_bulleted and not start)

    def _opens(
        self, before: str, key: str, new: str, line: str, found: re.Match[str], is_separated: bool
    ) -> bool:
        """Whether a label starts a value here, and is not in prose or the end of a longer name."""
        text, after = before.rstrip(), found.end()
        has_colon = line[after : after + 3].lstrip().startswith(":")
        is_capital = line[found.start()].isupper()
        is_clear = not text[-1:].isalnum() or bool(self._ends_in_a_value.search(text[-12:]))
        if new in self._headings and (has_colon or after >= len(line.rstrip(" ."))):
            return is_clear or (has_colon and is_capital)
        if new in self._headings and " " in found[1] and line[after : after + 2].strip().isupper():
            return is_clear and is_capital
        if new in self._headings and is_capital and self._begins_a_value(line, found):
            return True
        if new == "rank" and not has_colon and (text or key):
            return False
        if is_separated and new in self._texts and not has_colon:
            return not text or text[-1] == "|"
        if is_separated:
            follows_a_text = key in self._texts or (not key and ":" in before)
            return is_clear or (has_colon and follows_a_text and is_capital)
        value = None if new in self._texts else self._value.match(line, after)
        rest = line[value.end() : value.end() + 3].strip() if value else ""
        is_in_a_sentence = is_capital and value and _CLAUSE_END.match(line, value.end())
        is_linked = bool(is_in_a_sentence and _LINK.search(text))
        stands_out = is_clear or is_linked or (key in self._texts and is_capital)
        begins_a_sentence = rest[:1].islower() and not text and not is_capital
        return bool(value) and stands_out and not begins_a_sentence

    def _begins_a_value(self, line: str, heading: re.Match[str]) -> bool:
        """Whether a label and its value come next, as they do in `Parameters STR: C`."""
        label = self._pattern.match(heading.string, heading.end() + 1)
        if not label or self._keys[label[1]] in (*self._headings, *self._texts):
            return False
        return bool(self._value.match(line, (_SEPARATOR.match(line, label.end()) or label).end()))

    def _piece(self, key: str, value: str, text: str, is_bulleted: bool) -> Iterator[Piece]:
        """A value ends where a label that we do not know begins."""
        is_short = key in self._texts and key not in ("text", "notes")
        other = _OTHER_LABEL.search(masked(value), 1) if is_short else None
        stop = _FULL_STOP.search(value) if key.endswith("name") else None
        rest = value[min([end.start() for end in (other, stop) if end], default=len(value)) :]
        value, text = value.removesuffix(rest), text.removesuffix(rest)
        if key or re.search(r"\w", text):
            yield Piece(key, value.strip(EDGES), text.strip(EDGES), is_bulleted)
        if rest:
            yield Piece("", rest.strip(EDGES), rest.strip(EDGES))
