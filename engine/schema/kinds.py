"""The kinds of value that people type, on a sheet or in a command."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from engine import limits
from engine.messages import Refusal
from engine.names import Vocabulary, fold, shorten

_WHOLE = re.compile(r"([+-]?)\s*0*([0-9]+)")
_YES_NO = Vocabulary(yes="oui, true, vrai, on, y, o, 1", no="non, false, faux, off, n, 0")
NOTHING = Vocabulary(none="aucun, aucune, rien, null")


class Kind(ABC):
    @abstractmethod
    def read(self, value: object) -> Any:
        """The value in its one clean form, or a refusal that says what is wanted."""

    def words(self) -> tuple[str, ...]:
        """The values to offer, where they are few."""
        return ()


@dataclass(frozen=True)
class Number(Kind):
    least: int = -limits.NUMBER
    most: int = limits.NUMBER

    def read(self, value: object) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, str) and (typed := _WHOLE.fullmatch(value.strip().replace("−", "-"))):
            value = int(typed[1] + typed[2][:20])
        if type(value) is not int:
            raise Refusal("“{value}” is not a whole number.", value=shorten(value))
        if not self.least <= value <= self.most:
            raise Refusal(
                "The number must be from {least} to {most}.", least=self.least, most=self.most
            )
        return value


def shifted(text: str, now: object) -> str:
    """The text of a number. With a sign it is a change from `now`, and `=-2` is minus two."""
    if type(now) is not int:
        return text
    typed = _WHOLE.fullmatch(text.strip().replace("−", "-"))
    if typed and typed[1]:
        return str(now + int(typed[1] + typed[2][:20]))
    return text.removeprefix("=")


class Flag(Kind):
    def read(self, value: object) -> bool:
        if answer := _YES_NO.find(str(value)):
            return answer == "yes"
        raise Refusal("“{value}” must be yes or no.", value=shorten(value))

    def words(self) -> tuple[str, ...]:
        return ("yes", "no")


@dataclass(frozen=True)
class Text(Kind):
    most: int = limits.LINE

    def read(self, value: object) -> str:
        if type(value) not in (str, int):
            raise Refusal("A text in double quotes is wanted here.")
        text = unicodedata.normalize("NFC", str(value)).strip()
        if len(text) > self.most:
            raise Refusal("This is longer than the limit of {most} characters.", most=self.most)
        return text


class Words(Text):
    """A text that cannot be blank."""

    def read(self, value: object) -> str:
        if not (text := super().read(value)):
            raise Refusal("This needs a text.")
        return text


class Name(Kind):
    def read(self, value: object) -> str:
        name = " ".join(Text(limits.NAME).read(value).split())
        if not fold(name):
            raise Refusal("A name needs at least one letter or digit.")
        return name


class Person(Name):
    """The name of a character, which the command line can complete."""


@dataclass(frozen=True)
class OneOf(Kind):
    vocabulary: Vocabulary

    def read(self, value: object) -> str:
        return self.vocabulary.require(str(value).strip())

    def words(self) -> tuple[str, ...]:
        return tuple(self.vocabulary)


@dataclass(frozen=True)
class Several(Kind):
    """A TOML list, or a text with commas. `none` is the empty list."""

    item: Kind
    length: int | None = None
    rising: bool = False

    def read(self, value: object) -> tuple[Any, ...]:
        if isinstance(value, str):
            separator = r"[,\s]" if isinstance(self.item, Number) else ","
            parts = [] if NOTHING.find(value) else re.split(separator, value)
            value = [part for part in parts if part.strip()]
        items = tuple(map(self.item.read, value if isinstance(value, list | tuple) else [value]))
        if self.length not in (None, len(items)):
            raise Refusal("A list of {length} numbers is wanted here.", length=self.length)
        if self.rising and any(first >= second for first, second in pairwise(items)):
            raise Refusal("Each number must be higher than the one before.")
        return items


@dataclass(frozen=True)
class Field:
    """A key of a table, or an option of a command."""

    key: str
    kind: Kind
    synonyms: str = ""
    required: bool = False
    owner: Literal["actor", "opponent", "gm"] = "actor"  # who may set it, at a seat (T13)


class Fields(Kind):
    """A table with known keys. `reading.Reader` walks it, so that no fault hides another."""

    def __init__(self, *fields: Field, shorthand: str | None = None) -> None:
        self._fields = {field.key: field for field in fields}
        self.vocabulary = Vocabulary({field.key: field.synonyms for field in fields})
        self.shorthand = shorthand  # the key that a bare value stands for

    def __iter__(self) -> Iterator[Field]:
        return iter(self._fields.values())

    def __add__(self, others: Iterable[Field]) -> "Fields":
        return Fields(*self, *others, shorthand=self.shorthand)

    def find(self, key: str) -> Field | None:
        known = self.vocabulary.find(key)
        return self._fields[known] if known else None

    def read(self, value: object) -> dict[str, Any]:
        if isinstance(value, dict):
            return value
        if self.shorthand and isinstance(value, str):
            return {self.shorthand: value}
        raise Refusal("A table is wanted here, such as {example}.", example="{ key = value }")


class OpenFields(Fields):
    """A table that also takes keys of the user's own, such as Talents."""

    def __init__(self, *fields: Field, others: Kind) -> None:
        super().__init__(*fields)
        self.others = others

    def find(self, key: str) -> Field:
        return super().find(key) or Field(Name().read(key), self.others)


@dataclass(frozen=True)
class Entries(Kind):
    """A list of tables."""

    entry: Fields
    usually_one: bool = False  # a lone one is then written without the list

    def read(self, value: object) -> list[Any]:
        if isinstance(value, list) and len(value) > limits.CHARACTERS:
            raise Refusal("There are more than the limit of {most}.", most=limits.CHARACTERS)
        return list(value) if isinstance(value, list | tuple) else [value]


NUMBER = Number()
AMOUNT = Number(least=0)
FLAG = Flag()
TEXT = Text()
WORDS = Words()
LABEL = Text(limits.NAME)
NAME = Name()
PERSON = Person()
