"""Language, theme, ASCII mode, what `copy` copies, and keys. Each change is saved at once."""

from collections.abc import Callable, Mapping
from functools import partial

from engine.messages import N_
from tui.app.drawing import Window, box, highlighted, more, moved
from tui.app.keymap import DEFAULT_KEYS, FIXED, Keymap, check_binding, key_name
from tui.app.layer import Hint, Page, Prompt
from tui.app.shell import Shell
from tui.wording import language
from tui.wording.language import _
from tui.wording.text import Line, Span, dim, fit, joined, line, width

_CHOICES: dict[str, tuple[str, dict[object, str]]] = {
    "language": (N_("Language"), {"auto": N_("the locale's"), "en": "English", "fr": "Français"}),
    "theme": (N_("Theme"), {"dark": N_("dark"), "light": N_("light"), "ansi": N_("16 colours")}),
    "ascii": (N_("ASCII only"), {False: N_("no"), True: N_("yes")}),
    "copy_format": (
        N_("Copy as"),
        {"bbcode": "BBCode", "markdown": "Markdown", "text": N_("text")},
    ),
    "copy_for": (N_("Copy for"), {"players": N_("the players"), "gm": N_("the GM")}),
}


class PreferencesPage(Page):
    def __init__(self, shell: Shell, actions: Mapping[str, str]) -> None:
        """`actions` gives what each action that can be bound does."""
        super().__init__(shell)
        self.actions = actions
        self.names = [
            *_CHOICES,
            *(name for name in actions if name in DEFAULT_KEYS and name not in FIXED),
        ]
        self.cursor = 0
        self._window = Window()

    def press(self, key: str) -> None:
        name = self.names[self.cursor]
        if (cursor := moved(self.cursor, key, len(self.names))) is not None:
            self.cursor = cursor
        elif key in ("escape", "q"):
            self.close()
        elif name in _CHOICES and key in ("left", "right", "enter", "space"):
            values = list(_CHOICES[name][1])
            here = values.index(getattr(self.shell.config.preferences, name))
            self._change(name, values[(here + (-1 if key == "left" else 1)) % len(values)])
        elif name not in _CHOICES and key == "enter":
            self.shell.push(
                _KeyCatcher(self.shell, _(self.actions[name]), partial(self._bind, name))
            )
        elif name not in _CHOICES and key in ("delete", "backspace"):
            self._bind(name, DEFAULT_KEYS[name])

    def click(self, x: int, y: int) -> None:
        if y and (index := self._window.start + y - 1) < len(self.names):
            self.cursor = index

    def _change(self, name: str, value: object) -> None:
        config = self.shell.config
        config.change(**{name: value})
        if name == "language":
            language.speak(language.from_locale() if value == "auto" else str(value))
        self.shell.keymap = Keymap(config.preferences.keys)
        self.shell.report_config()

    def _bind(self, action: str, key: str) -> None:
        check_binding(action, key)
        keys, loser = dict(self.shell.keymap.keys), self.shell.keymap.actions.get(key, action)
        keys[loser], keys[action] = keys[action], key  # the two swap, so neither is left without
        self._change("keys", {name: k for name, k in keys.items() if k != DEFAULT_KEYS[name]})
        if loser != action and loser in self.actions:
            text = _("That key was swapped with: {action}", action=_(self.actions[loser]))
            self.shell.tell(text, "warn")

    def draw(self, columns: int, height: int) -> list[Line]:
        view = self._window.onto(len(self.names), self.cursor, height - 2)
        rows = [highlighted(self._row(self.names[n]), columns - 2, n == self.cursor) for n in view]
        hidden = more(view.start, len(self.names) - view.stop)
        return box(Span(_("Preferences"), "title"), rows, columns, height, foot=hidden)

    def _row(self, name: str) -> Line:
        if name not in _CHOICES:
            key = Span(key_name(self.shell.keymap.keys[name]) or "–", "key")
            return line(fit(key, 8), _(self.actions[name]))
        room = max(width(line(_(label))) for label, _values in _CHOICES.values()) + 2
        (label, values), now = _CHOICES[name], getattr(self.shell.config.preferences, name)
        options = (
            Span(f"▸{_(text)} ", "chosen") if value == now else dim(f" {_(text)} ")
            for value, text in values.items()
        )
        return line(fit(_(label), room), joined(options))

    def hints(self) -> list[Hint]:
        change = [("enter", _("rebind")), ("delete", _("default"))]
        if self.names[self.cursor] in _CHOICES:
            change = [("right", _("change"))]
        return [("up", _("move")), *change, ("escape", _("back"))]

    def help(self) -> list[Line]:
        file = self.shell.config.file
        return [line(_("Preferences are saved as you change them, in {file}", file=file))]


class _KeyCatcher(Prompt):
    def __init__(self, shell: Shell, action: str, then: Callable[[str], None]) -> None:
        super().__init__(shell)
        self.action = action
        self.then = then

    def press(self, key: str) -> None:
        self.close()
        if key != "escape":
            self.then(key)

    def strip(self, columns: int, height: int) -> list[Line]:
        return [line(Span(" " + _("Press the new key for: {action}", action=self.action), "title"))]

    def hints(self) -> list[Hint]:
        return [("escape", _("cancel"))]
