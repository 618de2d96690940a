"""The shape of a vocabulary: the table has one, and each game adds its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields


@dataclass(frozen=True)
class Terms:
    """Texts are untranslated, and keyed by what the engine calls each thing."""

    words: Mapping[str, str] = field(default_factory=dict)
    actions: Mapping[str, str] = field(default_factory=dict)  # the sentence for an `Acted`
    states: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # for `Became`, and a style
    holds: Mapping[str, str] = field(default_factory=dict)  # a defence's word for its success
    changes: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # as it falls, and rises
    reasons: Mapping[str, str] = field(default_factory=dict)  # for a change, where a word won't do
    remarks: Mapping[str, str] = field(default_factory=dict)  # on how damage came about
    tints: Mapping[str, str] = field(default_factory=dict)  # the style of a number that changes
    meanings: Mapping[str, str] = field(default_factory=dict)  # of the values that a verb takes
    units: Mapping[str, str] = field(default_factory=dict)  # for the number that a choice takes
    spellings: Mapping[str, str] = field(default_factory=dict)  # the word for one `key=value`

    named: tuple[str, ...] = ()  # choices whose values are names from a sheet
    payments: tuple[str, ...] = ()  # the causes of a change that is a price
    worded: tuple[str, ...] = ()  # what `set` changes to a term of the game
    self_explanatory: tuple[str, ...] = ()  # deeds whose sentence already says what they use
    payer_rolls: tuple[str, ...] = ()  # made by whoever paid, apart from the exchange
    wound_rolls: tuple[str, ...] = ()  # made against one target, after his defence
    not_wounds: tuple[str, ...] = ()  # numbers that `damage` lowers, and that are no wound
    derived: tuple[str, ...] = ()  # numbers that only follow from another
    open_states: tuple[str, ...] = ()  # that anyone can see
    own_states: tuple[str, ...] = ()  # that only his player knows

    def __or__(self, other: "Terms") -> "Terms":
        pairs = {f.name: (getattr(self, f.name), getattr(other, f.name)) for f in fields(self)}
        return Terms(**{k: a + b if isinstance(a, tuple) else a | b for k, (a, b) in pairs.items()})
