"""Textual's command palette, over the one registry of actions."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.command import CommandPalette, Hit, Hits, Provider

from tui.app.actions import registry
from tui.app.actions.desk import Desk
from tui.app.actions.questions import Item, matching
from tui.app.base import BaseApp
from tui.wording.language import _
from tui.wording.text import fit, plain

_WIDEST = 100


def palette(app: BaseApp, desk: Desk) -> CommandPalette:
    def run(name: str) -> None:
        deed = desk.obey if " " in name else partial(registry.perform, desk)
        app.attempt(partial(deed, name))

    actions = registry.palette_items(desk)
    deeds: dict[Item, Callable[[], None]] = {item: partial(run, item.value) for item in actions}
    for name in app.theme_names:
        deeds[Item(name, _("Theme: {name}", name=name))] = partial(app.prefer, theme=name)

    class Actions(Provider):
        def discover(self) -> Hits:
            return self.search("")

        async def search(self, query: str) -> Hits:
            """Fursa's own matching knows French synonyms, and takes no heed of accents."""
            found = matching(list(deeds), query)
            for rank, item in enumerate(found):
                yield Hit(1 / (1 + rank), _row(item, app.size.width), deeds[item], item.label)
            if not found:  # Textual would say so in English
                yield Hit(0, Text(_("Nothing matches.")), lambda: None, query)

    return CommandPalette([Actions], placeholder=_("Find a command:"))


def _row(item: Item, columns: int) -> Text:
    room = max(10, min(_WIDEST, columns) - 28)
    cells = (fit(item.key, 7), fit(item.label, room), fit(item.detail, 13))
    key, label, verb = map(plain, cells)
    return Text.assemble((key, "bold"), label, " ", (verb, "italic"))
