"""The menu that Enter opens, for the GM or a seat. Each entry shows its key, which works too."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tui.app.control.keymap import key_name
from tui.app.control.questions import Effect, Item, ListQuestion
from tui.app.control.ui import Ui
from tui.wording.language import _

MOST = 8  # entries on the first level
_MORE = "more"


class ShortMenu(ListQuestion):
    """A list in which the keys that are shown work. Any other letter goes to `search`."""

    is_a_menu = True

    def __init__(
        self,
        title: str,
        items: list[Item],
        then: Callable[[str], object],
        close: Callable[[], object],
        search: Callable[[str], object] = lambda _letter: None,
    ) -> None:
        super().__init__(title, items, then)
        self._close, self._search, self.example = close, search, ""

    def hotkey(self, key: str) -> Effect | None:
        if item := next((each for each in self.items if each.key == key), None):
            return partial(self._take, item.value)
        if len(key) == 1 and key.isalpha():
            return partial(self._search, key)
        return (lambda: None) if len(key) == 1 or key == "space" else None

    def _take(self, name: str) -> None:
        self._close()
        self.then(name)


class _LongMenu(ListQuestion):
    def offer(self, typed: str) -> list[Item]:
        """An entry whose key was typed comes first, as `N` is not `n`."""
        return sorted(super().offer(typed), key=lambda item: not typed or item.key != typed)


def list_all(
    ui: Ui, title: str, items: Sequence[Item], perform: Callable[[str], object], typed: str = ""
) -> None:
    question = _LongMenu(title, items, perform)
    question.text, question.is_begun = typed, True
    ui.ask(question)


def open_menu(
    ui: Ui,
    title: str,
    likeliest: Mapping[str, str],
    everything: Sequence[Item],
    perform: Callable[[str], object],
) -> None:
    """`likeliest` words some shortcuts, by name. A letter that is no key searches everything."""
    search = partial(list_all, ui, title, everything, perform)
    first = list(likeliest.items())[:MOST]
    keys = {name: key_name(ui.keys.keys[name]) for name, _text in first}
    # Between fights, "experience" would open a sheet with its "e", and type over the name.
    if "start" in keys:
        keys["edit_sheet"] = ""
    items = [Item(name, text, "", keys[name]) for name, text in first]
    if items and len(everything) > len(items):
        items.append(Item(_MORE, _("Everything else…")))

    def chosen(name: str) -> object:
        return search() if name == _MORE else perform(name)

    close = partial(ui.withdraw_question, only_of_a_step=False)
    ui.ask(ShortMenu(title, items or list(everything), chosen, close, search))
