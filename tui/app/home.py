"""The first page: recent campaigns, the samples, and a new one."""

import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from campaigns import library, source
from campaigns.errors import CannotOpen
from campaigns.session import Session
from engine.kinds import NAME
from engine.rulesets import RULESETS
from tui import language
from tui.app import guidance, outside
from tui.app.drawing import Window, box, highlighted, more, moved
from tui.app.fight import Fight
from tui.app.layer import Hint, Page
from tui.app.questions import Ask
from tui.app.shell import Shell
from tui.language import _, ngettext
from tui.text import Line, Span, bold, dim, fit, line, wrap
from tui.words import word

_TITLE = re.compile(r'^(?:title|titre) *= *"([^"\\\n]+)"', re.MULTILINE)
_WIDEST = 90


def open_campaign(shell: Shell, session: Session) -> None:
    session.resume()
    fight = Fight(shell, session)
    shell.stack[:] = [fight]
    shell.config.remember(session.file)
    fight.sync()
    shell.report_config()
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
        recent = [
            *map(Path, shell.config.preferences.recent),
            *sorted(library.data_folder().glob("*.toml")),
        ]
        recent += [
            play.with_suffix(".toml") for play in library.orphaned_play(library.data_folder())
        ]
        found = dict.fromkeys(file.resolve() for file in recent)
        self._recent = {
            file: _title_of(file)
            for file in found
            if file.exists() or source.play_folder(file).exists()
        }
        shell.report_config()

    @property
    def entries(self) -> list[Entry]:
        entries = [
            Entry(_("Continue"), title, _place(file), partial(self._open, file), file)
            for file, title in self._recent.items()
        ]
        for game in library.SAMPLES:
            text = library.template(game, language.current())
            title = found[1] if (found := _TITLE.search(text)) else game
            entries.append(
                Entry(_("Try a sample"), title, word(game), partial(self._create, title, text))
            )
        return entries + [
            Entry(_("Start a new campaign"), word(game), "", partial(self._ask_title, game))
            for game in RULESETS
        ]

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
            self._create(
                title,
                _TITLE.sub(
                    lambda _old: f"title = {json.dumps(title, ensure_ascii=False)}",
                    starter,
                    count=1,
                ),
            )

        usual = found[1] if (found := _TITLE.search(starter)) else ""
        self.shell.push(Ask(self.shell, _("Title:"), named, usual))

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

            self.shell.push(PreferencesPage(self.shell))
        elif key == "q":
            self.close()

    def click(self, x: int, y: int) -> None:
        if 0 <= y < len(self._drawn) and (index := self._drawn[y]) is not None:
            self.cursor = index
            self.entries[index].open()

    def draw(self, columns: int, height: int) -> list[Line]:
        size, entries = min(columns - 2, _WIDEST), self.entries
        listed: list[tuple[int | None, Line]] = []
        for index, entry in enumerate(entries):
            if not index or entry.section != entries[index - 1].section:
                listed += [(None, ())] * bool(index) + [
                    (None, line(" ", Span(entry.section, "title")))
                ]
            label_room, detail = size // 3, entry.detail
            if len(detail) > (room := size - label_room - 6):  # the end of a path says the most
                detail = "…" + detail[1 - room :]
            text = line(fit(entry.label, label_room), " ", dim(detail))
            listed.append((index, highlighted(text, size - 2, index == self.cursor)))
        tagline = line(bold("Fursa"), dim(" · " + _("run a fight from the keyboard")))
        credit = _(
            "Unofficial. The Holy Grail War system is by Satabbadon. Les Chants de Loss is by "
            "Axelle Bouet, Alysia Lorétan and Émilie Latieule."
        )
        credits = [line(" ", row) for row in wrap(line(dim(credit)), size - 2)]
        room = min(len(listed), height - 4 - len(credits))
        view = self._window.onto(
            len(listed), [index for index, _row in listed].index(self.cursor), room
        )
        menu = box(
            "",
            [listed[n][1] for n in view],
            size,
            room + 2,
            foot=more(view.start, len(listed) - view.stop),
        )
        above = max(0, (height - len(menu) - len(credits) - 2) // 2)
        self._drawn = [*[None] * (above + 2), *(listed[n][0] for n in view)]
        rows = [*[()] * above, line(Span(" ● ", "fursa"), tagline), *menu, *credits]
        return [line(" " * ((columns - size) // 2), row) for row in rows]

    def hints(self) -> list[Hint]:
        editor = [("E", _("editor"))] if self.entries[self.cursor].file else []
        return [
            ("enter", _("open")),
            ("up", _("move")),
            (",", _("preferences")),
            *editor,
            ("q", _("quit")),
        ]


def _title_of(file: Path) -> str:
    try:
        found = _TITLE.search(source.decode(file, source.read_bytes(file)))
    except CannotOpen:
        return f"✗ {file.stem}"
    return found[1] if found else file.stem


def _place(file: Path) -> str:
    return f"~/{file.relative_to(Path.home())}" if file.is_relative_to(Path.home()) else str(file)
