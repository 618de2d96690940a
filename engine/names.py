"""Matching what people type: any case, with or without accents, in English or French."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice

from engine import limits
from engine.messages import Bilingual, Message, Refusal

# Dropping quotes, commas and `=` makes every key safe to use as one word of a command.
_IGNORED = re.compile(r"[\s\u0300-\u036f\u200b\ufeff_\-'’ʼ\"“”«»,=]")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})
_WORD = re.compile(r"[^\s\-'’ʼ]+")
_FEW = 12


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The key under which a name is matched and saved."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LIGATURES)
    return unicodedata.normalize("NFC", _IGNORED.sub("", letters))


def shorten(text: object) -> str:
    """Something that a user typed, cut to a length fit for quoting back."""
    whole = str(text)
    return whole if len(whole) <= limits.NAME else whole[: limits.NAME] + "…"


def listing(words: Iterable[str], most: int = _FEW) -> str:
    few = list(islice(words, most + 1))
    return ", ".join(few if len(few) <= most else [*few[:most], "…"])


def nearest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    spellings = {fold(spelling): spelling for spelling in known}
    found = get_close_matches(fold(shorten(word)), spellings, n=1, cutoff=cutoff)
    return spellings[found[0]] if found else None


def suggestion(
    word: str, known: Iterable[str], synonyms: Iterable[str] = (), french: Iterable[str] = ()
) -> Message:
    """The second half of an error about an unknown word."""
    choices = list(known)
    if close := nearest(word, [*synonyms, *choices]):
        return Message("did you mean {word}?", word=close)
    if not choices:
        return Message("there is none to choose from.")
    return Message("choose from {words}.", words=Bilingual(listing(choices), listing(french)))


def begins(word: str, name: str) -> bool:
    """Whether `word` begins the name, or one of its words. A number alone is no name."""
    key, starts = fold(word), (found.start() for found in _WORD.finditer(name))
    later = () if key.isdecimal() else (name[start:] for start in starts)
    return bool(key) and any(fold(rest).startswith(key) for rest in (name, *later))


def pick(word: str, names: Mapping[str, str], by_any_word: bool = True) -> str | None:
    """The key of the name that `word` spells, or alone begins, or alone begins a word of."""
    key = fold(word)
    if key in names:
        return key
    begun = [other for other in names if key and other.startswith(key)]
    if not begun and by_any_word:
        begun = [other for other, name in names.items() if begins(word, name)]
    if len(begun) > 1:
        raise Refusal(
            "“{word}” could be {names}: type more of the name.",
            word=shorten(word),
            names=listing(names[other] for other in begun),
        )
    return begun[0] if begun else None


class Vocabulary:
    """Words with their synonyms, which are given as comma-separated text, French first."""

    def __init__(self, words: Mapping[str, str] | None = None, /, **more: str) -> None:
        self.synonyms = {
            word: [synonym for synonym in others.split(", ") if synonym]
            for word, others in {**(words or {}), **more}.items()
        }
        self._by_key = {fold(s): word for word, others in self.synonyms.items() for s in others}
        self._by_key |= {fold(word): word for word in self.synonyms}

    def __iter__(self) -> Iterator[str]:
        return iter(self.synonyms)

    def find(self, typed: str) -> str | None:
        return self._by_key.get(fold(typed))

    def french(self, word: str) -> str:
        return next(iter(self.synonyms[word]), word)

    def listed(self, words: Sequence[str]) -> Bilingual:
        return Bilingual(listing(words, len(words)), listing(map(self.french, words), len(words)))

    def suggest(self, typed: str) -> Message:
        synonyms = (s for others in self.synonyms.values() for s in others)
        return suggestion(typed, self, synonyms, map(self.french, self))

    def require(self, typed: str) -> str:
        if word := self.find(typed):
            return word
        raise Refusal(
            "“{word}” is not known here: {hint}", word=shorten(typed), hint=self.suggest(typed)
        )
