"""Which key is which shortcut on the fight screen. One named after a verb runs that verb."""

import re
from collections.abc import Mapping, Sequence

from engine.messages import N_, Message, Refusal
from engine.names import suggestion
from tui.games.registry import VIEWS
from tui.wording.language import _
from tui.wording.text import Line, Span, fit, line, width

Hint = tuple[str, str]  # a key, and what it does

# No default needs AltGr on an AZERTY keyboard, and arrows do whatever digits do.
# fmt: off
DEFAULT_KEYS = {
    "next": "n", "attack": "a", "damage": "d", "heal": "h", "undo": "u", "redo": "U",
    "test": "t", "oppose": "o", "attack_now": "A", "test_now": "T", "oppose_now": "O",
    "use": "j", "condition": "c", "cure": "C", "set": "=", "start": "s", "end": "f", "add": "+",
    "remove": "-", "init": "i", "delay": "w", "move_up": "<", "move_down": ">", "turn": "",
    "mark": "m", "hide": "H", "unmask": "M", "keep": "K", "note": "N", "roll": "x",
    "auto": "G", "reinforce": "W", "remind": "!", "dice": "D", "fight": "V", "tell": "I",
    "odds_table": "%", "write_up": "", "day": "", "ally": "", "betray": "",
    **{verb: key for view in VIEWS.values() for verb, key in view.controls.keys.items()},
    "show": "v", "log": "L", "search": "/", "copy": "y", "post": "Y", "prepare": "b",
    "edit_sheet": "e", "editor": "E", "command": ":", "palette": "p", "preferences": ",",
    "campaigns": "Q", "quit": "q",
}
# fmt: on
FIXED = ("next", "undo", "command")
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


def key_table(hints: Sequence[Hint]) -> list[Line]:
    room = max((width(line(key_name(key))) for key, _meaning in hints), default=0) + 2
    return [line(fit(Span(key_name(key), "key"), room), meaning) for key, meaning in hints]


def check_binding(action: str, key: str) -> None:
    if action not in DEFAULT_KEYS:
        raise Refusal(
            "Unknown key “{key}”: {hint}", key=action, hint=suggestion(action, DEFAULT_KEYS)
        )
    if action in FIXED or key in (DEFAULT_KEYS[fixed] for fixed in FIXED):
        raise Refusal("The keys n, u, : and ? are fixed.")
    if key and not _BINDABLE.fullmatch(key):
        raise Refusal(
            "“{key}” cannot be bound: use a letter, a sign, f2 to f12, or ctrl+ a letter.", key=key
        )


class Keymap:
    def __init__(self, custom: Mapping[str, str]) -> None:
        self.keys = dict(DEFAULT_KEYS)
        self.faults: list[Message] = []
        for action, key in custom.items():
            try:
                check_binding(action, key)
            except Refusal as refusal:
                self.faults.append(refusal.message)
                continue
            # Whatever had this key loses it, and can still be reached from the palette.
            self.keys = {other: "" if had == key else had for other, had in self.keys.items()}
            self.keys[action] = key
        self.changed = {name: key for name, key in self.keys.items() if key != DEFAULT_KEYS[name]}
        self.actions = {key: action for action, key in self.keys.items() if key}
