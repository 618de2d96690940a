"""Textual's command palette, over the one registry of actions."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.command import CommandPalette, Hit, Hits, Provider
from textual.widgets import OptionList

from tui.app.base import BaseApp
from tui.app.control import shortcuts
from tui.app.control.controller import FightController
from tui.app.control.gm_commands import run_command
from tui.app.control.questions import Item, matching
from tui.app.widgets.menu import can_page
from tui.wording.language import _
from tui.wording.text import fit, plain

_WIDEST = 100


class _Palette(CommandPalette):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return parameters not in (("page_up",), ("page_down",)) or can_page(
            self.query_one(OptionList)
        )


def palette(app: BaseApp, controller: FightController) -> CommandPalette:
    def run(name: str) -> None:
        with app.showing_refusals():
            (run_command if " " in name else shortcuts.perform)(controller, name)

    actions = shortcuts.palette_items(controller)
    callbacks: dict[Item, Callable[[], None]] = {item: partial(run, item.value) for item in actions}
    for name in app.theme_names:
        callbacks[Item(name, _("Theme: {name}", name=name))] = partial(app.prefer, theme=name)

    class Actions(Provider):
        def discover(self) -> Hits:
            return self.search("")

        async def search(self, query: str) -> Hits:
            """Fursa's own matching knows French synonyms, and takes no heed of accents."""
            found = matching(list(callbacks), query)
            for rank, item in enumerate(found):
                yield Hit(1 / (1 + rank), _row(item, app.size.width), callbacks[item], item.label)
            if not found:  # Textual would say so in English
                yield Hit(0, Text(_("Nothing matches.")), lambda: None, query)

    return _Palette([Actions], placeholder=_("Find a command:"))


def _row(item: Item, columns: int) -> Text:
    room = max(10, min(_WIDEST, columns) - 28)
    cells = (fit(item.key, 7), fit(item.label, room), fit(item.detail, 13))
    key, label, verb = map(plain, cells)
    return Text.assemble((key, "bold"), label, " ", (verb, "italic"))
