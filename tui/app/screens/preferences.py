"""Language, theme, ASCII mode, what `copy` copies, and keys. Each change is saved at once."""

from collections.abc import Mapping
from functools import partial

from textual.binding import Binding

from engine.messages import N_
from tui.app import themes
from tui.app.control.keymap import FIXED, NAMES, check_binding, key_name
from tui.app.control.ui import PageText
from tui.app.screens.dialogs import KeyCatcher
from tui.app.screens.page import MenuPage
from tui.app.widgets.menu import Block
from tui.wording import language
from tui.wording.language import _
from tui.wording.text import Line, Span, dim, fit, in_view, joined, line, more_marks, styled, width

_CHOICES: dict[str, tuple[str, dict[object, str]]] = {
    "language": (N_("Language"), {"auto": N_("the locale's"), "en": "English", "fr": "Français"}),
    "theme": (N_("Theme"), {"dark": N_("dark"), "light": N_("light"), "ansi": N_("16 colours")}),
    "ascii": (N_("ASCII only"), {False: N_("no"), True: N_("yes")}),
    "odds_table": (N_("Odds"), {True: N_("for each option"), False: N_("for the chosen one")}),
    "copy_format": (
        N_("Copy as"),
        {"bbcode": "BBCode", "markdown": "Markdown", "text": N_("text")},
    ),
    "fold_dice": (N_("Dice in BBCode"), {True: N_("in a spoiler"), False: N_("in the open")}),
    "copy_for": (N_("Copy for"), {"players": N_("the players"), "gm": N_("the GM")}),
}


class PreferencesScreen(MenuPage):
    BINDINGS = [
        Binding("right", "change(1)", N_("change"), priority=True),
        Binding("enter,space", "change(1)", show=False, priority=True),
        Binding("left", "change(-1)", show=False, priority=True),
        Binding("enter", "rebind", N_("rebind"), priority=True),
        Binding("delete", "restore", N_("default")),
        Binding("backspace", "restore", show=False),
        Binding("escape", "close", N_("back")),
        Binding("q", "close", show=False),
    ]

    def __init__(self, actions: Mapping[str, str]) -> None:
        """`actions` gives what each action that can be bound does."""
        super().__init__()
        self.actions = actions
        bindable = [name for name in actions if name in NAMES and name not in FIXED]
        self._names = [*_CHOICES, *([""] if bindable else []), *bindable]  # "" is a heading

    @property
    def _here(self) -> str:
        return self._names[self.menu.cursor]

    def _values(self, name: str) -> dict[object, str]:
        """A preference's values with their labels. Textual's themes come after Fursa's."""
        own = _CHOICES[name][1]
        themes = self.app.theme_names if name == "theme" else ()
        return {**own, **{theme: theme for theme in themes if theme not in own}}

    def _place(self, name: str) -> int:
        values, now = list(self._values(name)), getattr(self.app.config.preferences, name)
        return values.index(now) if now in values else 0

    def applies(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "close" or (action == "change") == (self._here in _CHOICES)

    def action_change(self, step: int) -> None:
        name, values = self._here, list(self._values(self._here))
        value = values[(self._place(name) + step) % len(values)]
        if name == "language":
            language.set_language(language.from_locale() if value == "auto" else str(value))
        self.app.prefer(**{name: value})
        self.update_widgets()
        self.refresh_bindings()
        if name == "ascii":
            self.app.refresh_css(animate=False)

    def action_rebind(self) -> None:
        name = self._here
        self.app.push_screen(KeyCatcher(_(self.actions[name]), partial(self._bind, name)))

    def action_restore(self) -> None:
        self._bind(self._here, self.app.keys.shortcuts[self._here].key)

    def _bind(self, action: str, key: str) -> None:
        check_binding(action, key)
        keys, loser = dict(self.app.keys.keys), self.app.keys.actions.get(key, action)
        keys[loser], keys[action] = keys[action], key  # the two swap, so neither is left without
        others = {n: k for n, k in self.app.config.preferences.keys.items() if n not in keys}
        changed = {n: k for n, k in keys.items() if k != self.app.keys.shortcuts[n].key}
        self.app.prefer(keys=others | changed)
        self.update_widgets()
        if loser != action and loser in self.actions:
            text = _("That key was swapped with: {action}", action=_(self.actions[loser]))
            self.app.show_notice(text, "warn")

    def update_widgets(self) -> None:
        self.menu.border_title = themes.title(_("Preferences"))
        self.menu.headings = [len(_CHOICES)]
        self.menu.blocks = list(map(self._block, self._names))

    def _block(self, name: str) -> Block:
        if name in _CHOICES:
            return [self._choice_row(name)]
        if not name:
            return [(), styled(_("Keys"), "title")]
        key = Span(key_name(self.app.keys.keys[name]) or "–", "key")
        return [line(fit(key, 8), _(self.actions[name]))]

    def _choice_row(self, name: str) -> Line:
        room = max(width(line(_(label))) for label, _values in _CHOICES.values()) + 2
        here = self._place(name)
        options = [
            Span(f"▸{_(text)} ", "chosen") if index == here else dim(f" {_(text)} ")
            for index, text in enumerate(self._values(name).values())
        ]
        widths = [len(each.text) + 1 for each in options]
        view = in_view(widths, here, self.app.size.width - room - 8)
        before, after = more_marks(view, len(options))
        shown = joined([before, *options[view.start : view.stop], after])
        return line(fit(_(_CHOICES[name][0]), room), shown)

    def help(self) -> PageText:
        file = self.app.config.file
        return [line(_("Preferences are saved as you change them, in {file}", file=file))]
