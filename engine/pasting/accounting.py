"""Accounting for every word of a pasted sheet, from the result and not from the reader's claims."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from engine.pasting.labels import flattened

_WORD = re.compile(r"[^\W_]+")
_GLUED = re.compile(
    r"(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])|(?<=[a-zà-ÿ])(?=[A-ZÀ-Ý])|(?<=[A-Z])(?=[A-ZÀ-Ý][a-zà-ÿ])"
)


# An item's number and the game's own die are no part of any value.
_IDLE = re.compile(r"^\d\d?[.)] |(?<=[^\W\d] )#?\d(?= ?[:–—-] )|\b1?d10\b")


class Run(NamedTuple):
    """Part of a line of the paste."""

    text: str
    is_read: bool


def _words(text: str) -> Iterator[tuple[str, int]]:
    """Each word without case or accents, and where it ends. `Luck: BClass` has three."""
    for found in _WORD.finditer(_IDLE.sub(lambda idle: " " * len(idle[0]), text)):
        end = found.start()
        for part in _GLUED.split(found[0]):
            yield flattened(part), (end := end + len(part))


def _words_of(value: object) -> Iterator[str]:
    if isinstance(value, dict | list | tuple):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _words_of(each)
    else:
        yield from (word for word, _end in _words(str(value)))


def account(
    lines: Sequence[str], values: object, unread: Sequence[str], labels: Collection[str]
) -> tuple[list[list[Run]], list[str]]:
    """Each line in runs, read or not, and the lines with a word that would otherwise be lost."""
    held = Counter(_words_of(values))
    pending = [words for text in unread if (words := list(_words_of(text)))]
    kept = Counter(word for words in pending for word in words)
    marked, lost = [], []
    for line in lines:
        found = list(_words(line))
        is_read = _outside([word for word, _end in found], pending)
        for index, (word, _end) in enumerate(found):
            if is_read[index] and held[word]:
                held[word] -= 1
            elif not is_read[index] or word not in labels:
                is_read[index] = False
                kept[word] -= 1
                lost += [line] * (kept[word] < 0)
        marked.append(list(_runs(line, found, is_read)))
    return marked, list(dict.fromkeys(lost))


def _outside(words: list[str], pending: list[list[str]]) -> list[bool]:
    """Whether each word is outside the unread texts. Those that are found leave `pending`."""
    outside, present = [True] * len(words), set(words)
    for text in [text for text in pending if text[0] in present]:
        size = len(text)
        places = (
            n
            for n in range(len(words))
            if words[n : n + size] == text and all(outside[n : n + size])
        )
        if (at := next(places, None)) is not None:
            outside[at : at + size] = [False] * size
            pending.remove(text)
    return outside


def _runs(line: str, words: Sequence[tuple[str, int]], is_read: Sequence[bool]) -> Iterator[Run]:
    """A run takes the signs that follow its last word."""
    starts = [end - len(word) for word, end in words[1:]]
    parts = zip([0, *starts], [*starts, len(line)], is_read or [True], strict=True)
    for state, run in groupby(parts, key=lambda part: part[2]):
        yield Run("".join(line[start:end] for start, end, _state in run), state)
