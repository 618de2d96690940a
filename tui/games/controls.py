"""What a game changes about the keys, the strip and the forms. Texts are untranslated."""

from collections.abc import Mapping

from msgspec import Struct


class Controls(Struct, frozen=True):
    keys: Mapping[str, str] = {}  # the default key of each of its verbs
    in_a_fight: Mapping[str, str] = {}  # verbs for the footer, labelled
    between_fights: Mapping[str, str] = {}
    # Verbs whose key also does the opposite: that verb, and a summary of the two.
    toggles: Mapping[str, tuple[str, str]] = {}
    by_the_selected: tuple[str, ...] = ()  # verbs whose key does not wait for their turn
    choices: tuple[str, ...] = ()  # the strip shows the first few of these, and the rest on demand
    meanings: Mapping[str, str] = {}  # what each choice does
    show_value: tuple[str, ...] = ()  # tabs that show their value even when it is the default
    ticked: tuple[str, ...] = ()  # lists of names, shown as tick boxes
    compared: tuple[str, ...] = ()  # start on the value that promises the most damage
    last_choices: tuple[str, ...] = ()  # offered again as the actor last chose them
    public_keys: tuple[str, ...] = ()  # of its own in the JSON, those that anyone can see
    examples: Mapping[str, str] = {}  # a command for each verb, with the names of its sample
    contests: Mapping[str, str] = {}  # the usual long oppositions, each with its Talent
    has_minions: bool = False
    legend: str = ""  # what its own glyphs mean


class SkillKind(Struct, frozen=True):
    """A sort of skill in a form: the fields that it shows, and those that it fills in."""

    fields: tuple[str, ...]
    sets: Mapping[str, object] = {}


class FormGuide(Struct, frozen=True):
    """A form's sections, each under the key of its first field, and a hint for each field.

    A hint goes under a key, under `table.key`, or under a table's key for all of its fields.
    """

    sections: Mapping[str, str]
    hints: Mapping[str, str] = {}
    second_column: str = ""  # the key with which it starts
    skill_kinds: Mapping[str, SkillKind] = {}  # the game's own
