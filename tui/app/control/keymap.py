"""Which key is which shortcut on the fight screen. One named after a verb runs that verb."""

import re
from collections.abc import Iterable, Mapping, Sequence

from engine.messages import N_, Message, Refusal
from engine.names import suggestion
from engine.play.campaign import RuleSet
from tui.app.control.registry import groups
from tui.games.controls import Controls
from tui.games.registry import VIEWS
from tui.wording.language import _
from tui.wording.text import Line, Span, fit, line, width

Hint = tuple[str, str]  # a key, and what it does

# One `config.toml` serves every game, and may name the shortcuts of any.
NAMES = tuple(
    {n: None for view in VIEWS.values() for group in groups(view.controls).values() for n in group}
)
FIXED = {"next": "n", "undo": "u", "command": ":"}
_REACHED_BY = {"reveal": "hide", **dict.fromkeys(("history", "strike", "amend", "insert"), "log")}
_BINDABLE = re.compile(r"[^\s\d?]|f([2-9]|1[0-2])|ctrl\+[ad-gk-ln-or-z]|space|insert|delete")
_KEY_NAMES = {
    "enter": N_("enter"),
    "escape": N_("esc"),
    "space": N_("space"),
    "tab": N_("tab"),
    "delete": N_("del"),
    "pageup": N_("pgup"),
    "pagedown": N_("pgdn"),
}


def key_name(key: str) -> str:
    if key in _KEY_NAMES:
        return _(_KEY_NAMES[key])
    return {"up": "↑↓", "right": "←→", "f1": "F1", "question_mark": "?"}.get(key, key)


def translated(meanings: Mapping[str, str]) -> list[Hint]:
    return [(key, _(text)) for key, text in meanings.items()]


def key_table(hints: Sequence[Hint]) -> list[Line]:
    room = max((width(line(key_name(key))) for key, _meaning in hints), default=0) + 2
    return [line(fit(Span(key_name(key), "key"), room), meaning) for key, meaning in hints]


def check_binding(action: str, key: str) -> None:
    if action not in NAMES:
        raise Refusal("Unknown key “{key}”: {hint}", key=action, hint=suggestion(action, NAMES))
    if action in FIXED or key in FIXED.values():
        raise Refusal("The keys n, u, : and ? are fixed.")
    if key and not _BINDABLE.fullmatch(key):
        raise Refusal(
            "“{key}” cannot be bound: use a letter, a sign, f2 to f12, or ctrl+ a letter.", key=key
        )


class Keymap:
    """The shortcuts of the game in play, if there is one, with the user's own keys."""

    def __init__(self, custom: Mapping[str, str], ruleset: RuleSet | None = None) -> None:
        self._ruleset = ruleset
        self._controls = VIEWS[ruleset.name].controls if ruleset else Controls()
        self.groups = groups(self._controls)
        self.shortcuts = {n: each for group in self.groups.values() for n, each in group.items()}
        self.keys = {name: shortcut.key for name, shortcut in self.shortcuts.items()}
        self.faults: list[Message] = []
        for action, key in custom.items():
            try:
                check_binding(action, key)
            except Refusal as refusal:
                self.faults.append(refusal.message)
                continue
            if action in self.keys:  # whatever had this key loses it, and is left to the palette
                self.keys = {other: "" if had == key else had for other, had in self.keys.items()}
                self.keys[action] = key
        self.actions = {key: action for action, key in self.keys.items() if key}

    def for_verb(self, word: str) -> str:
        """The key that leads to a verb, in either language, or "" if the word is none."""
        verb = self._ruleset.verbs.find(word) if self._ruleset else None
        if not verb or verb.name == "test":  # which messages name only as a key of a sheet
            return ""
        shared = {opposite: name for name, (opposite, _text) in self._controls.toggles.items()}
        name = {**shared, **_REACHED_BY}.get(verb.name, verb.name)
        keys = (self.keys.get(name, ""), self.keys["palette"], "ctrl+p")
        return key_name(next(key for key in keys if key not in "{}"))  # it goes in a template

    def hints(self, names: Iterable[str]) -> list[Hint]:
        """For those of some shortcuts that have a key and a label."""
        pairs = ((self.keys[name], self.shortcuts[name].label) for name in names)
        return [(key, _(label)) for key, label in pairs if key and label]

    def as_bound(self) -> dict[str, str]:
        """By name, keys as Textual takes them: a comma would separate two, and "" mean nothing."""
        keys = dict.fromkeys(NAMES, "") | self.keys
        return {name: {",": "comma", "": "unbound"}.get(key, key) for name, key in keys.items()}


SHARED_BINDINGS = Keymap({}).as_bound()  # before any game's keys, or the user's
