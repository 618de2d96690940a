"""The whole log as a page: search it, filter it by character, undo back to a line."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import islice, takewhile
from time import perf_counter
from typing import Any

from campaigns.saves.records import Record
from engine.names import fold
from tui.app import outside
from tui.app.drawing import box, highlighted
from tui.app.fight import Fight
from tui.app.layer import Hint, Page
from tui.app.logpane import lay_out
from tui.app.questions import Ask, Confirm, Item, Pick
from tui.wording import chronicle, queries
from tui.wording.language import _, ngettext
from tui.wording.sentences import Sentence, flat
from tui.wording.text import DOT, Line, Span, dim, joined, line, plain, restyled

_SLICE = 0.015  # seconds of searching between two looks at the keyboard
_LISTED = 6  # commands named before an undo


class Logbook(Page):
    """Entries are found newest first, and only as far back as the view needs."""

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight.shell)
        self.fight = fight
        self.session = fight.session
        self.text = self.who = ""
        self._page = fight.shell.rows
        self._restart()

    def _restart(self) -> None:
        self.entries: list[tuple[Record[Any], list[Sentence]]] = []
        self.cursor = self._newest_shown = 0
        self._head = self.session.journal.head
        self._unread: Iterator[Record[Any]] | None = self.session.journal.history()
        self._drawn: list[int] = []
        for _record in range(4 * self._page):  # enough for keys typed ahead to have their effect
            self._read_one()

    def _wants_more(self) -> bool:
        return self._unread is not None and len(self.entries) < self.cursor + 2 * self._page

    def _read_one(self) -> None:
        if not self._unread or not self._wants_more():
            return
        if (record := next(self._unread, None)) is None:
            self._unread = None
        elif not self.who or self.who in map(self.session.campaign.current_key, record.cast):
            told = chronicle.for_gm(record, self.session.campaign)
            if any(fold(self.text) in fold(plain(flat(sentence))) for sentence in told):
                self.entries.append((record, told))

    def work(self) -> bool:
        deadline = perf_counter() + _SLICE
        while self._wants_more() and perf_counter() < deadline:
            self._read_one()
        return self._wants_more()

    def poll(self) -> bool:
        if moved_on := self._head != self.session.journal.head:
            self._restart()
        return moved_on

    def press(self, key: str) -> None:
        page = max(1, len(self._drawn) - 1)
        steps = {"up": 1, "down": -1, "pageup": page, "pagedown": -page, "end": -self.cursor}
        if key in steps:
            self.cursor = max(0, min(len(self.entries) - 1, self.cursor + steps[key]))
            self._read_one()
        elif key == "/":
            self._ask_for_text()
        elif key == "f":
            self._ask_for_someone()
        elif key == "escape" and (self.text or self.who):
            self._narrow("", "")
        elif key in ("escape", "q"):
            self.close()
        elif key in ("u", "enter") and self.entries:
            self._offer_undo(self.entries[self.cursor][0])
        elif key == "y" and self.entries:
            outside.copy(self.shell, self.session, [self.entries[self.cursor][0]])

    def click(self, x: int, y: int) -> None:
        if 0 < y <= len(self._drawn):
            self.cursor = self._drawn[y - 1]

    def _ask_for_text(self) -> None:
        narrow = partial(self._narrow, who=self.who)
        self.shell.push(Ask(self.shell, _("Search:"), narrow, self.text))

    def _ask_for_someone(self) -> None:
        people = [Item(who.key, who.name) for who in self.fight.scene.everyone()]
        items, narrow = [Item("", _("Everyone")), *people], partial(self._narrow, self.text)
        self.shell.push(Pick(self.shell, _("Only about:"), items, narrow))

    def _narrow(self, text: str, who: str) -> None:
        self.text, self.who = text, who
        self._restart()

    def _offer_undo(self, chosen: Record[Any]) -> None:
        session, head = self.session, self.session.journal.head
        doomed = list(takewhile(lambda r: r.revision >= chosen.revision, session.journal.history()))
        names = [
            line(dim("  – "), queries.headline(session, record))
            for record in doomed[::-1][:_LISTED]
        ]
        if len(doomed) > _LISTED:
            names[-1] = line(dim("  " + _("and {n} more", n=len(doomed) - _LISTED + 1)))

        def undo() -> None:
            if session.journal.head == head:  # or else this is not what was shown
                self.close()
                with self.fight.saving():
                    for _record in doomed:
                        session.undo()
                self.shell.tell(
                    ngettext("{n} command was undone.", "{n} commands were undone.", len(doomed))
                )

        question = ngettext("Take back this command?", "Take back these {n} commands?", len(doomed))
        self.shell.push(Confirm(self.shell, [*names, Span(question, "title")], undo))

    def _block(self, index: int, columns: int) -> list[Line]:
        first, *rest = lay_out(self.entries[index][1], columns - 3)
        others = [highlighted(row, columns, False) for row in rest]
        if index == self.cursor:
            others = [restyled(row, "selected") for row in others]
        return [highlighted(first, columns, index == self.cursor), *others]

    def draw(self, columns: int, height: int) -> list[Line]:
        room, self._page = height - 2, max(self._page, height)
        block = cache(partial(self._block, columns=columns - 2))
        newest = max(min(self._newest_shown, self.cursor), self.cursor - room)
        for first in range(newest, self.cursor):  # scroll until the cursor's entry is in view
            if sum(len(block(n)) for n in range(first, self.cursor + 1)) > room:
                newest = first + 1
        self._newest_shown = newest
        upward = ((n, row) for n in range(newest, len(self.entries)) for row in block(n)[::-1])
        shown = list(islice(upward, room))[::-1]
        self._drawn = [index for index, _row in shown]
        waiting = dim(_("Searching…") if self._wants_more() else "")
        rows = [row for _index, row in shown] or [
            line(" ", dim(waiting.text or _("Nothing matches.")))
        ]
        who = self.fight.scene.get(self.who)
        filters = joined([self.text and f"/{self.text}", who.name if who else ""], DOT)
        return box(Span(_("Log"), "title"), rows, columns, height, corner=filters, foot=waiting)

    def hints(self) -> list[Hint]:
        return [
            ("up", _("move")),
            ("/", _("search")),
            ("f", _("filter")),
            ("u", _("undo to here")),
            ("y", _("copy")),
            ("escape", _("back")),
        ]
