"""The shape of a vocabulary: the table has one, and each game adds its own."""

from collections.abc import Mapping

from msgspec import Struct


class Terms(Struct, frozen=True):
    """Texts are untranslated, and keyed by what the engine calls each thing."""

    words: Mapping[str, str] = {}
    actions: Mapping[str, str] = {}  # the sentence for an `Acted`
    states: Mapping[str, tuple[str, str]] = {}  # for `Became`, and a style
    holds: Mapping[str, str] = {}  # a defence's word for its success
    changes: Mapping[str, tuple[str, str]] = {}  # as it falls, and rises
    reasons: Mapping[str, str] = {}  # for a change, where a word won't do
    remarks: Mapping[str, str] = {}  # on how damage came about, and on who is left
    tints: Mapping[str, str] = {}  # the style of a number that changes
    meanings: Mapping[str, str] = {}  # of the values that a verb takes
    units: Mapping[str, str] = {}  # for the number that a choice takes
    spellings: Mapping[str, str] = {}  # the word for one `key=value`
    accented: Mapping[str, str] = {}  # words of the game, by their spelling with no accent
    weapons: Mapping[str, str] = {}  # how a story says that one was used, by the roll's term

    named: tuple[str, ...] = ()  # choices whose values are names from a sheet
    payments: tuple[str, ...] = ()  # the causes of a change that is a price
    spent: tuple[str, ...] = ()  # numbers that only fall by being spent
    worded: tuple[str, ...] = ()  # what `set` changes to a term of the game
    self_explanatory: tuple[str, ...] = ()  # actions whose sentence already says what they use
    payer_rolls: tuple[str, ...] = ()  # made by whoever paid, apart from the exchange
    wound_rolls: tuple[str, ...] = ()  # made against one target, after their defence
    not_wounds: tuple[str, ...] = ()  # numbers that `damage` lowers, and that are no wound
    not_in_their_sentence: tuple[str, ...] = ()  # numbers that `changes` tells without naming
    derived: tuple[str, ...] = ()  # numbers that only follow from another
    between_partners: tuple[str, ...] = ()  # actions that reach both parties' sides anywhere
    by_a_seal: tuple[str, ...] = ()  # actions that stand out for that
    change_sides: tuple[str, ...] = ()  # actions that the story of a whole war tells
    open_states: tuple[str, ...] = ()  # that anyone can see
    own_states: tuple[str, ...] = ()  # that only their player knows

    def __or__(self, other: "Terms") -> "Terms":
        pairs = {key: (getattr(self, key), getattr(other, key)) for key in self.__struct_fields__}
        return Terms(**{k: a + b if isinstance(a, tuple) else a | b for k, (a, b) in pairs.items()})
