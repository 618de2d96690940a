"""Drawing the fight: a header, the three panes, and a line on what is wrong or what to press."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from campaigns.saves.records import Record
from engine.model.events import Started
from engine.names import fold
from tui.app import guidance
from tui.app.drawing import box, header, more, padded
from tui.app.initiative import InitiativePane
from tui.app.logpane import LogPane
from tui.app.panes import Panes
from tui.wording import chronicle, language, summaries
from tui.wording.language import _
from tui.wording.sentences import Sentence
from tui.wording.text import DOT, Line, Span, dim, joined, line, paragraphs, wrap_all

if TYPE_CHECKING:
    from tui.app.fight import Fight

_TITLED = 100  # columns from which the campaign's title stays up during a fight
_FIRST_COMBATANT = 3  # the row under the header, the border and the headings


class FightScreen:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.session = fight.session
        self.log = LogPane(self._tell)
        self.sheet_offset = 0
        self._order = InitiativePane()
        self._panes = Panes(0, 0, 0, 0)

    def pane_at(self, x: int, y: int) -> str:
        return self._panes.at(x, y - 1)

    def combatant_at(self, x: int, y: int) -> str | None:
        row, keys = y - _FIRST_COMBATANT, self._order.rows
        return keys[row] if self.pane_at(x, y) == "order" and 0 <= row < len(keys) else None

    def draw(self, columns: int, height: int) -> list[Line]:
        fight = self.fight
        banner = padded(wrap_all(self._banner(), columns - 2, 2)[:5])
        room = height - 1 - len(banner)
        self._panes = Panes.fit(columns, room, fight.shell.rows, len(fight.listed))
        panes = self._panes.draw(self._draw_order, self._draw_sheet, self._draw_log)
        return [self._header(columns), *panes, *banner]

    def _header(self, columns: int) -> Line:
        scene = self.fight.scene
        title = self.session.title if columns >= _TITLED or not scene.fight.round else ""
        saved = Span(_("NOT SAVED"), "bad bold") if self.fight.shell.unsaved else dim(_("saved"))
        left = joined([Span(title, "title"), summaries.situation(scene)], DOT)
        return header(left, saved, columns)

    def _banner(self) -> list[Line]:
        fight, broken = self.fight, self.session.broken
        texts = [summaries.problem_text(problem, brief=True) for problem in broken[:1]]
        rows = [line(Span(f"✗ {text}", "bad")) for text in (*texts, fight.trouble) if text]
        if broken:
            rows.append(line(dim(_("The last good sheets stay in play until the file is mended."))))
        return rows + guidance.next_move(fight) if fight.shell.top is fight else rows

    def _draw_order(self, columns: int, height: int) -> list[Line]:
        fight = self.fight
        selected = fight.selected.key if fight.listed else ""
        return self._order.draw(fight.scene, fight.listed, selected, fight.marked, columns, height)

    def _draw_sheet(self, columns: int, height: int) -> list[Line]:
        if not self.fight.listed:
            return box(Span(_("Sheet"), "title"), [], columns, height)
        who = self.fight.selected
        rows = summaries.sheet_lines(who, columns - 4)
        excess = len(rows) - (height - 2)
        offset = self.sheet_offset = max(0, min(self.sheet_offset, excess))
        hidden = more(offset, excess - offset)
        foot = hidden and line(hidden, " ", Span(self.fight.shell.keymap.keys["show"], "key"))
        return box(summaries.sheet_title(who), padded(rows[offset:]), columns, height, foot=foot)

    def _draw_log(self, columns: int, height: int) -> list[Line]:
        session = self.session
        unfinished = chronicle.so_far(session.step, session.campaign) if session.step else []
        wording, empty = (session.source, language.current()), guidance.welcome(self.fight)
        return self.log.draw(session.journal, wording, columns, height, unfinished, empty)

    def _tell(self, record: Record[Any]) -> list[Sentence]:
        """The GM's notes on an encounter come up when it starts."""
        campaign = self.session.campaign
        told = chronicle.for_gm(record, campaign)
        names = (fold(event.name) for event in record.events if isinstance(event, Started))
        if (encounter := campaign.encounters.get(next(names, ""))) and encounter.notes:
            told[-1:-1] = [Sentence(text, indent=0) for text in paragraphs(encounter.notes, "note")]
        return told
