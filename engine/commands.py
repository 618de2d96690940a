"""The command language: `verb arguments key=value`."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from engine import limits
from engine.messages import Refusal
from engine.names import Vocabulary, shorten
from engine.schema.kinds import AMOUNT, NUMBER, PERSON, Field, Fields, Kind, Several

_TOKEN = re.compile(r'(?:[^\s"]|"[^"]*")+')
_OPTION = re.compile(r'([^"=]+)=(.*)', re.DOTALL)
_UNDECODED = re.compile(r"[\ud800-\udfff]")  # no save could hold these
_STRAIGHT = str.maketrans("“”«»", '""""')


class Takes(Enum):
    """Arguments whose meaning depends on the scene or on the words around them."""

    PERSON = auto()
    PEOPLE = auto()  # a list with commas, `all` or `party`
    TARGETS = auto()  # every word that is left
    WORDS = auto()  # every word that is left, as one text
    EACH_WORD = auto()  # the same as a list, in which quotes make one word
    LINE = auto()  # the rest of the line as it was typed, with no options


class ParamRole(Enum):
    """What a parameter is to its command. Keys, completion and a seat's rights follow from it."""

    SUBJECT = auto()  # whom or what the command is about, or a plain value
    TARGET = auto()  # whom the actor acts against
    OTHER = auto()  # someone whose place in the order is referred to
    NEWCOMER = auto()  # a name that need not be known yet
    TESTED = auto()  # the characteristics of a roll
    WEAPON = auto()
    SKILL = auto()
    SETTABLE = auto()  # a value that `set` can change
    ENCOUNTER = auto()
    NEW_CONDITION = auto()
    PRESENT_CONDITION = auto()
    TOPIC = auto()
    READER = auto()  # a seat, or all of them
    SIDE = auto()
    FIGHT = auto()


class Param(Struct, frozen=True):
    label: str  # for help and errors only
    takes: Takes | Kind
    role: ParamRole = ParamRole.SUBJECT
    optional: bool = False
    asked: bool = False  # may be left out when playing step by step: the rule then asks for it

    @property
    def names_people(self) -> bool:
        return self.takes in (Takes.PERSON, Takes.PEOPLE, Takes.TARGETS)


class Verb(Struct, frozen=True, eq=False):
    name: str
    french: str
    summary: str
    run: Callable[..., None] | None  # None for those that are no rule, such as `undo` and `show`
    params: tuple[Param, ...] = ()
    options: Fields = Fields()
    open_options: bool = False  # unknown options are left for the rule to judge
    is_allowed_mid_action: bool = False  # it changes nothing in the fight
    takes_defaults: bool = False  # once begun, as far as it can, even step by step
    # For a verb that a side may play before its defence (T18): from the defender's key and the
    # arguments, the options with which it answers that step, if it does.
    before_a_defence: Callable[..., dict[str, str]] | None = None

    @property
    def has_target(self) -> bool:
        return any(p.role is ParamRole.TARGET and not p.optional for p in self.params[:1])

    @property
    def starts_from_actor(self) -> bool:
        """Whether an actor and perhaps a target are enough to begin it: its steps ask the rest."""
        asked = (ParamRole.TARGET, ParamRole.TESTED, ParamRole.WEAPON)
        return not self.params or self.params[0].role in asked

    def __str__(self) -> str:
        """The verb with its parameters, as help shows it."""
        names = (f"[{param.label}]" if param.optional else param.label for param in self.params)
        return " ".join([self.name, *names])


class Verbs:
    def __init__(self, *verbs: Verb, for_seats: Collection[str]) -> None:
        self._verbs = {verb.name: verb for verb in verbs}
        self.for_seats = [verb for verb in verbs if verb.name in for_seats]
        self.vocabulary = Vocabulary({verb.name: verb.french for verb in verbs})

    def __iter__(self) -> Iterator[Verb]:
        return iter(self._verbs.values())

    def find(self, word: str) -> Verb | None:
        return self._verbs.get(self.vocabulary.find(word) or "")

    def of_line(self, line: str) -> Verb | None:
        """The verb that a line starts with."""
        return self.find(next(iter(line.split()), ""))


class Command(NamedTuple):
    verb: Verb
    words: tuple[str, ...]
    options: Mapping[str, Any]


BY = Field("by", PERSON, "par")
DICE = Field("dice", Several(NUMBER), "dés")
TOTAL = Field("total", NUMBER)
RAW = Field("raw", AMOUNT, "brut")


def opposing(*fields: Field) -> list[Field]:
    """The opponent's side of some options: `def.effort` for `effort`."""

    def french(field: Field) -> str:
        return ", ".join(f"déf.{word}" for word in (field.synonyms or field.key).split(", "))

    return [
        Field(f"def.{f.key}", f.kind, french(f), owner="gm" if f.owner == "gm" else "opponent")
        for f in fields
    ]


def quoted(name: str) -> str:
    """A name as one word of a command. What is dropped plays no part in matching it."""
    word = re.sub(r'["“”«»,=]', "", name)
    return f'"{word}"' if re.search(r"\s", word) else word


def tokens(text: str) -> list[str]:
    if '"' not in text:
        text = text.translate(_STRAIGHT)
    if text.count('"') % 2:
        raise Refusal('A double quote is left open: close it with ".')
    return _TOKEN.findall(text)


def read_option(options: Fields, verb: str, key: str, text: str) -> tuple[str, Any]:
    if not (option := options.find(key)):
        hint = options.vocabulary.suggest(key)
        raise Refusal(
            "`{verb}` has no option “{key}”: {hint}", verb=verb, key=shorten(key), hint=hint
        )
    try:
        return option.key, option.kind.read(text)
    except Refusal as refusal:
        raise Refusal("{key}: {reason}", key=shorten(key), reason=refusal.message) from None


@lru_cache(maxsize=512)
def parse(line: str, verbs: Verbs) -> Command:
    if len(line) > limits.LINE:
        raise Refusal("This is longer than the limit of {most} characters.", most=limits.LINE)
    if _UNDECODED.search(line):
        raise Refusal("Part of this line is not UTF-8: check the terminal's encoding.")
    word, rest = (*line.split(maxsplit=1), "", "")[:2]
    if not (verb := verbs.find(word)):
        hint = verbs.vocabulary.suggest(word)
        raise Refusal("Unknown command “{word}”: {hint}", word=shorten(word), hint=hint)
    if verb.params and verb.params[-1].takes is Takes.LINE:
        return Command(verb, tuple(rest.strip().split(maxsplit=len(verb.params) - 1)), {})
    words: list[str] = []
    options: dict[str, Any] = {}
    for token in tokens(rest):
        if not (given := _OPTION.fullmatch(token)):
            words.append(token.replace('"', ""))
            continue
        key, value = given[1], given[2].replace('"', "")
        if verb.options.find(key) or not verb.open_options:
            key, value = read_option(verb.options, word, key, value)
        if key in options:
            raise Refusal("{key}= is given twice: keep one.", key=shorten(key))
        options[key] = value
    return Command(verb, tuple(words), options)
