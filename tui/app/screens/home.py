"""The first page: recent campaigns, the samples, and a new one."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import CenterMiddle

from campaigns import last_fight, library
from campaigns.errors import CannotOpen
from campaigns.file import source
from campaigns.session import Session
from engine.messages import N_
from engine.rulesets import RULESETS
from engine.schema.kinds import NAME
from tui.app.control.questions import Item, ListQuestion, TextQuestion
from tui.app.screens.page import MenuPage
from tui.app.screens.preferences import PreferencesScreen
from tui.app.widgets.lines import Lines
from tui.app.widgets.menu import Block
from tui.app.widgets.prompt import Prompt
from tui.config import Config
from tui.wording import language
from tui.wording.language import _
from tui.wording.text import DOT, Span, bold, dim, fit, line, styled, wrap
from tui.wording.words import word

_TITLE = re.compile(r'(?<=^title|^titre) *= *"([^"\\\n]+)"', re.MULTILINE)
_WIDEST = 90
_CREDITS = N_(
    "Unofficial. The Holy Grail War system is by Satabbadon. Les Chants de Loss is by Axelle "
    "Bouet, Alysia Lorétan and Émilie Latieule."
)


class _Way(NamedTuple):
    label: str
    detail: str
    rules: Mapping[str, object]


_WAYS = {
    "app": _Way(N_("Fursa rolls"), N_("every die, for everyone"), {}),
    "dice": _Way(
        N_("The players roll real dice"), N_("you type their totals"), {"players_roll": True}
    ),
    "post": _Way(
        N_("By post, among rivals"),
        N_("open dice, and you approve each attack"),
        {"open_dice": "faces", "approve_actions": True},
    ),
}


class _MenuEntry(NamedTuple):
    section: str
    label: str
    detail: str
    open: Callable[[], None]
    file: Path | None = None


class HomeScreen(MenuPage):
    BINDINGS = [
        Binding("enter", "open", N_("open"), priority=True),
        Binding("comma", "preferences", N_("preferences"), key_display=","),
        Binding("E", "edit", N_("editor")),
        Binding("q", "app.leave", N_("quit")),
    ]

    def __init__(self, config: Config, open_campaign: Callable[[Session, bool], None]) -> None:
        super().__init__()
        self.prompt: Prompt = Prompt()
        self._open_campaign = open_campaign
        self._recent = {file: _title_of(file) for file in _known_files(config)}
        self._tagline, self._credits = Lines(), Lines()
        self._entries: dict[int, _MenuEntry] = {}  # by their place in the menu

    def body(self) -> ComposeResult:
        yield CenterMiddle(self._tagline, self.menu, self._credits)

    def _list(self) -> list[_MenuEntry]:
        entries = [
            _MenuEntry(_("Continue"), title, _place(file), partial(self._open, file), file)
            for file, title in self._recent.items()
        ]
        samples = [(game, library.template(game, language.current())) for game in library.SAMPLES]
        first, whole = samples[0]  # which is a war of twenty characters, for those who ask for it
        for game, text in ((first, library.first_encounter(whole)), *samples[1:], samples[0]):
            title = _title_in(text, game)
            create = partial(self._create, title, text)
            entries.append(_MenuEntry(_("Try a sample"), title, word(game), create))
        for game in RULESETS:
            ask = partial(self._ask_title, game)
            entries.append(_MenuEntry(_("Start a new campaign"), word(game), "", ask))
        return entries

    def _open(self, file: Path, is_new: bool = False) -> None:
        last_fight.reopen(session := Session(file))
        self._open_campaign(session, is_new)

    def _create(self, title: str, text: str, rules: Mapping[str, object] | None = None) -> None:
        """With `rules`, it is a new campaign, and no sample."""
        file = library.create_in_data_folder(title, text)
        if rules is not None:
            from campaigns.file import editing

            usual = editing.entry(source.load(file), "rules")
            editing.change(file, "rules", usual, {**usual, **rules, "title": title})
        self._open(file, is_new=rules is not None)
        self.app.show_notice(_("Your campaign is in {file}", file=_place(file)), "dim")

    def _ask_title(self, game: str) -> None:
        starter = library.template(f"{game}-starter", language.current())

        def named(typed: str) -> None:
            title = NAME.read(typed)
            self.prompt.question = ListQuestion(
                _("How does your table play?"),
                [Item(key, _(way.label), _(way.detail)) for key, way in _WAYS.items()],
                lambda key: self._create(title, starter, _WAYS[key].rules),
            )

        self.prompt.question = TextQuestion(_("Title:"), named, _title_in(starter, ""))

    def applies(self, action: str, parameters: tuple[object, ...]) -> bool:
        entry = self._entries.get(self.menu.cursor)
        return action != "edit" or bool(entry and entry.file)

    def action_open(self) -> None:
        self._entries[self.menu.cursor].open()

    def action_edit(self) -> None:
        if file := self._entries[self.menu.cursor].file:
            self.app.edit(file)

    def action_preferences(self) -> None:
        self.app.push_screen(PreferencesScreen({}))

    async def on_option_list_option_selected(self) -> None:
        await self.run_action("open")

    def update_widgets(self) -> None:
        room = min(self.app.size.width, _WIDEST) - 6
        blocks: list[Block] = []
        self._entries, section = {}, ""
        for entry in self._list():
            if entry.section != section:
                title = styled(entry.section, "title")
                blocks.append([(), title] if section else [title])
                section = entry.section
            label_room, detail = room // 3 + 1, entry.detail
            if len(detail) > (left := room - label_room - 3):  # the end of a path says the most
                detail = "…" + detail[1 - left :]
            self._entries[len(blocks)] = entry
            blocks.append([line("  ", fit(entry.label, label_room), " ", dim(detail))])
        self.menu.headings = set(range(len(blocks))) - self._entries.keys()
        self.menu.blocks = blocks
        motto = dim(_("run a fight from the keyboard"))
        self._tagline.text = [line(Span("● ", "fursa"), bold("Fursa"), DOT, motto)]
        self._credits.text = partial(wrap, line(dim(_(_CREDITS))))


def _known_files(config: Config) -> list[Path]:
    """The campaigns, recent ones first. One whose file is gone stays while its play does."""
    folder = library.data_folder()
    orphans = (play.with_suffix(".toml") for play in library.orphaned_play(folder))
    files = [*map(Path, config.preferences.recent), *sorted(folder.glob("*.toml")), *orphans]
    unique = dict.fromkeys(file.resolve() for file in files)
    unique.pop(config.file.resolve(), None)  # on Windows and macOS, it is in the same folder
    return [file for file in unique if file.exists() or source.play_folder(file).exists()]


def _title_in(text: str, otherwise: str) -> str:
    return found[1] if (found := _TITLE.search(text)) else otherwise


def _title_of(file: Path) -> str:
    try:
        return _title_in(source.decode(file, source.read_bytes(file)), file.stem)
    except CannotOpen:
        return f"✗ {file.stem}"


def _place(file: Path) -> str:
    return f"~/{file.relative_to(Path.home())}" if file.is_relative_to(Path.home()) else str(file)
