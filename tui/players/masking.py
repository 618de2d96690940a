"""Secret names in free text, replaced whatever their case and accents."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

UNKNOWN = "…"
_ALIKE = str.maketrans({"’": "'", "ʼ": "'", "-": " ", "_": " ", "œ": "oe", "æ": "ae"})
_WORD = re.compile(r"[^\W\d_]{2,}")
_PARTICLES = {
    *("the", "and", "of", "an", "sir", "saint", "st", "von", "van", "ben", "al", "el", "di", "da"),
    *("le", "la", "les", "de", "du", "des", "un", "une", "et", "en", "au", "sainte"),
}
_SHORT = 4  # letters. Such a word may be a common one, as Arc is, and counts only with its capital


class Masks:
    def __init__(self, replacements: Mapping[str, str], public: Iterable[str]) -> None:
        """A word that is also in a `public` name gives nobody away."""
        known = _PARTICLES | {word for name in public for word in _WORD.findall(bare(name))}
        words: dict[str, str] = {}
        for name, replacement in replacements.items():
            for word in _distinctive(name) - known:
                words[word] = (
                    replacement if words.get(word, replacement) == replacement else UNKNOWN
                )
        whole = {bare(name): replacement for name, replacement in replacements.items() if name}
        self._short = {word for word in words if len(word) <= _SHORT} - whole.keys()
        self._replacements = words | whole
        secrets = "|".join(map(re.escape, sorted(self._replacements, key=len, reverse=True)))
        self._secrets = re.compile(rf"(?<![^\W_])(?:{secrets})(?![^\W_])")

    def apply(self, text: str) -> str:
        if not self._replacements:
            return text
        letters = [bare(char) for char in text]
        places = [index for index, each in enumerate(letters) for _ in each] + [len(text)]
        for found in reversed(list(self._secrets.finditer("".join(letters)))):
            start, end = places[found.start()], places[found.end()]
            if found[0] not in self._short or text[start].isupper():
                text = text[:start] + self._replacements[found[0]] + text[end:]
        return text


def _distinctive(name: str) -> set[str]:
    """The words of a name that have a capital, or all of them if none has."""
    words = _WORD.findall(name)
    return {bare(word) for word in [word for word in words if word[0].isupper()] or words}


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """A text without case or accents, and with one kind of apostrophe and of space."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_ALIKE)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
