"""The first page: recent campaigns, the samples, and a new one."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from campaigns import library
from campaigns.errors import CannotOpen
from campaigns.file import source
from campaigns.session import Session
from engine.messages import N_
from engine.rulesets import RULESETS
from engine.schema.kinds import NAME
from tui.app import guidance, outside
from tui.app.drawing import Window, box, highlighted, more, moved, padded
from tui.app.fight import Fight
from tui.app.layer import Hint, Page
from tui.app.questions import Ask
from tui.app.shell import Shell
from tui.config import Config
from tui.wording import language
from tui.wording.language import _, ngettext
from tui.wording.summaries import problem_text
from tui.wording.text import DOT, Line, Span, bold, dim, fit, line, wrap
from tui.wording.words import word

_TITLE = re.compile(r'(?<=^title|^titre) *= *"([^"\\\n]+)"', re.MULTILINE)
_WIDEST = 90
_CREDITS = N_(
    "Unofficial. The Holy Grail War system is by Satabbadon. Les Chants de Loss is by Axelle "
    "Bouet, Alysia Lorétan and Émilie Latieule."
)


def open_campaign(shell: Shell, session: Session) -> None:
    session.resume()
    fight = Fight(shell, session)
    shell.stack[:] = [fight]
    shell.config.remember(session.file)
    fight.sync()
    shell.report_config()
    for warning in library.orphan_warnings(session.file.parent):
        shell.tell(problem_text(warning, brief=True), "warn")
    shell.notices += guidance.recap(fight)
    if count := len(session.source.warnings):
        text = ngettext(
            "The campaign has {n} warning: see `fursa check`.",
            "The campaign has {n} warnings: see `fursa check`.",
            count,
        )
        shell.tell(text, "warn")


class Entry(NamedTuple):
    section: str
    label: str
    detail: str
    open: Callable[[], None]
    file: Path | None = None


class Home(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.cursor = 0
        self._window = Window()
        self._drawn: list[int | None] = []
        self._recent = {file: _title_of(file) for file in _known_files(shell.config)}
        shell.report_config()

    @property
    def entries(self) -> list[Entry]:
        entries = [
            Entry(_("Continue"), title, _place(file), partial(self._open, file), file)
            for file, title in self._recent.items()
        ]
        for game in library.SAMPLES:
            text = library.template(game, language.current())
            title = _title_in(text, game)
            create = partial(self._create, title, text)
            entries.append(Entry(_("Try a sample"), title, word(game), create))
        for game in RULESETS:
            ask = partial(self._ask_title, game)
            entries.append(Entry(_("Start a new campaign"), word(game), "", ask))
        return entries

    def _open(self, file: Path) -> None:
        open_campaign(self.shell, Session(file))

    def _create(self, title: str, text: str) -> None:
        file = library.create_in_data_folder(title, text)
        self._open(file)
        self.shell.tell(_("Your campaign is in {file}", file=_place(file)), "dim")

    def _ask_title(self, game: str) -> None:
        starter = library.template(f"{game}-starter", language.current())

        def named(typed: str) -> None:
            title = NAME.read(typed)
            own = f" = {json.dumps(title, ensure_ascii=False)}"
            self._create(title, _TITLE.sub(lambda _usual: own, starter, count=1))

        self.shell.push(Ask(self.shell, _("Title:"), named, _title_in(starter, "")))

    def press(self, key: str) -> None:
        entries = self.entries
        if (cursor := moved(self.cursor, key, len(entries))) is not None:
            self.cursor = cursor
        elif key == "enter":
            entries[self.cursor].open()
        elif key == "E" and (file := entries[self.cursor].file):
            outside.open_in_editor(self.shell, file)
        elif key == ",":
            from tui.app.preferences import PreferencesPage

            self.shell.push(PreferencesPage(self.shell, {}))
        elif key == "q":
            self.close()

    def click(self, x: int, y: int) -> None:
        if 0 <= y < len(self._drawn) and (index := self._drawn[y]) is not None:
            self.cursor = index
            self.entries[index].open()

    def _menu(self, room: int) -> Iterator[tuple[int | None, Line]]:
        """Each row, with the index of the entry that it shows."""
        section = ""
        for index, entry in enumerate(self.entries):
            if entry.section != section:
                yield from [(None, ())] if section else []
                yield None, line(" ", Span(section := entry.section, "title"))
            label_room, detail = room // 3 + 1, entry.detail
            if len(detail) > (left := room - label_room - 4):  # the end of a path says the most
                detail = "…" + detail[1 - left :]
            text = line(fit(entry.label, label_room), " ", dim(detail))
            yield index, highlighted(text, room, index == self.cursor)

    def draw(self, columns: int, height: int) -> list[Line]:
        size = min(columns - 2, _WIDEST)
        indexes, rows = zip(*self._menu(size - 2), strict=True)
        tagline = line(
            Span(" ● ", "fursa"), bold("Fursa"), DOT, dim(_("run a fight from the keyboard"))
        )
        credits = padded(wrap(line(dim(_(_CREDITS))), size - 2))
        view = self._window.onto(len(rows), indexes.index(self.cursor), height - 4 - len(credits))
        hidden = more(view.start, len(rows) - view.stop)
        menu = box("", rows[view.start : view.stop], size, len(view) + 2, foot=hidden)
        above = max(0, (height - len(menu) - len(credits) - 2) // 2)
        self._drawn = [*[None] * (above + 2), *indexes[view.start : view.stop]]
        margin = " " * ((columns - size) // 2)
        return [()] * above + [line(margin, row) for row in (tagline, *menu, *credits)]

    def hints(self) -> list[Hint]:
        editor = [("E", _("editor"))] if self.entries[self.cursor].file else []
        return [
            ("enter", _("open")),
            ("up", _("move")),
            (",", _("preferences")),
            *editor,
            ("q", _("quit")),
        ]


def _known_files(config: Config) -> list[Path]:
    """Recent campaigns first. One whose file is gone stays while its play does, to be noticed."""
    folder = library.data_folder()
    orphans = (play.with_suffix(".toml") for play in library.orphaned_play(folder))
    files = [*map(Path, config.preferences.recent), *sorted(folder.glob("*.toml")), *orphans]
    unique = dict.fromkeys(file.resolve() for file in files)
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
