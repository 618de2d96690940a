"""Accounting for every word of a pasted sheet, from the result and not from the reader's claims."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from engine.pasting.labels import flattened

_WORD = re.compile(r"[^\W_]+")
_GLUED = re.compile(
    r"(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])|(?<=[a-zà-ÿ])(?=[A-ZÀ-Ý])|(?<=[A-Z])(?=[A-ZÀ-Ý][a-zà-ÿ])"
)


# An item's number and the game's own die are no part of any value.
_IDLE = re.compile(
    r"^\d\d?[.)] |(?<=[^\W\d] )#?\d(?= ?[:–—-] )|(?<=[a-z])\d(?=\w{0,6} ?=)|\b1?d10\b"
)


class Run(NamedTuple):
    """Part of a line of the paste."""

    text: str
    is_read: bool


def _words(text: str, whole: Collection[str] = ()) -> Iterator[tuple[str, int]]:
    """Each word without case or accents, and where it ends. `Luck: BClass` has three.

    The `whole` ones are never cut, whatever their capitals, such as `CaC`.
    """
    for found in _WORD.finditer(_IDLE.sub(lambda idle: " " * len(idle[0]), text)):
        end = found.start()
        for part in [found[0]] if flattened(found[0]) in whole else _GLUED.split(found[0]):
            yield flattened(part), (end := end + len(part))


def _words_of(value: object) -> Iterator[str]:
    if isinstance(value, dict | list | tuple):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _words_of(each)
    else:
        yield from (word for word, _end in _words(str(value)))


class _Unread:
    """The unread texts as a tree of words, so that a line is searched for all of them at once."""

    def __init__(self, texts: Iterable[str], labels: Collection[str]) -> None:
        self.words = Counter[str]()
        self._branches: dict[tuple[int, str], int] = {}  # from a node, by a word; the root is 0
        self._ending = Counter[int]()  # the texts still to be found, by their last node
        for text in texts:
            node = 0
            for word, _end in _words(text, labels):
                node = self._branches.setdefault((node, word), len(self._branches) + 1)
                self.words[word] += 1
            self._ending[node] += 1

    def outside(self, words: Sequence[str]) -> list[bool]:
        """Whether each word is outside the unread texts. Each of those is found only once."""
        outside: list[bool] = []
        while len(outside) < len(words):
            size = self._take_longest(words, len(outside))
            outside += [False] * size or [True]
        return outside

    def _take_longest(self, words: Sequence[str], start: int) -> int:
        node = last = size = 0
        for index in range(start, len(words)):
            if not (node := self._branches.get((node, words[index]), 0)):
                break
            if self._ending[node]:
                last, size = node, index + 1 - start
        if size:
            self._ending[last] -= 1
        return size


def account(
    lines: Sequence[str], values: object, unread: Sequence[str], labels: Collection[str]
) -> tuple[list[list[Run]], list[str]]:
    """Each line in runs, read or not, and the lines with a word that would otherwise be lost."""
    held, kept = Counter(_words_of(values)), _Unread(unread, labels)
    marked, lost = [], []
    for line in lines:
        found = list(_words(line, labels))
        is_read = kept.outside([word for word, _end in found])
        for index, (word, _end) in enumerate(found):
            if is_read[index] and held[word]:
                held[word] -= 1
            elif not is_read[index] or word not in labels:
                is_read[index] = False
                kept.words[word] -= 1
                if kept.words[word] < 0:
                    lost.append(line)
        marked.append(list(_runs(line, found, is_read)))
    return marked, list(dict.fromkeys(lost))


def _runs(line: str, words: Sequence[tuple[str, int]], is_read: Sequence[bool]) -> Iterator[Run]:
    """A run takes the signs that follow its last word."""
    starts = [end - len(word) for word, end in words[1:]]
    parts = zip([0, *starts], [*starts, len(line)], is_read or [True], strict=True)
    for state, run in groupby(parts, key=lambda part: part[2]):
        yield Run("".join(line[start:end] for start, end, _state in run), state)
