"""The players' view: read-only, live, and built only from what `Audience` lets through."""

from campaigns.errors import CannotOpen
from campaigns.saves import pending
from campaigns.session import Session
from engine.model.character import Character
from tui.app.drawing import Window, box, header, more, moved, padded
from tui.app.initiative import Columns, columns_for, with_flags
from tui.app.layer import Hint, Page
from tui.app.logpane import LogPane
from tui.app.panes import Panes
from tui.app.shell import Shell
from tui.games.registry import view_of
from tui.players import public
from tui.wording import chronicle, language
from tui.wording.language import _
from tui.wording.text import Line, Span, dim, fit, line, restyled


class Watch(Page):
    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell)
        self.session = session
        self.selected = ""
        self._active: str | None = None
        self._window = Window()
        self._log = LogPane(lambda record: self._told.tell(record))
        self._panes = Panes(0, 0, 0, 0)
        self._step_seen = pending.stamp(session.folder)
        self._look()

    def _look(self) -> None:
        self._told = chronicle.PlayersLog(self.session)
        self.audience = self._told.audience
        self.cast = public.in_sight(self.audience)
        active = self.audience.turn()[1]
        if active and active.key != self._active and (active.sheet.player or active.traces.studied):
            self.selected = active.key
        self._active = active.key if active else None
        if self.selected not in (who.key for who in self.cast if not who.gone):
            likeliest = sorted(self.cast, key=lambda who: (not who.sheet.player, who.gone))
            self.selected = next((who.key for who in likeliest), "")
        under_way = self.session.peek()
        self._under_way = self._told.tell(under_way) if under_way else []

    def poll(self) -> bool:
        try:
            seen, self._step_seen = self._step_seen, pending.stamp(self.session.folder)
            if changed := self.session.refresh() or seen != self._step_seen:
                self._look()
        except CannotOpen:  # the GM's screen says why, and its words are not for the players
            return False
        self.session.notices.clear()
        return changed

    def press(self, key: str) -> None:
        keys = [who.key for who in self.cast]
        if key in ("pageup", "pagedown"):
            self._log.scroll(self._log.page * (1 if key == "pagedown" else -1))
        elif keys and (index := moved(keys.index(self.selected), key, len(keys))) is not None:
            self.selected = keys[index]
        elif key == "q":
            self.close()

    def wheel(self, x: int, y: int, steps: int) -> None:
        if self._panes.at(x, y - 1) == "log":
            self._log.scroll(3 * steps)
        else:
            super().wheel(x, y, steps)

    def draw(self, columns: int, height: int) -> list[Line]:
        self._panes = Panes.fit(columns, height - 1, self.shell.rows, len(self.cast))
        place = self.audience.mask(self.session.state.fight.place)
        panes = self._panes.draw(self._draw_order, self._draw_sheets, self._draw_log)
        return [header(public.situation(self.session, self.audience), dim(place), columns), *panes]

    def _draw_order(self, columns: int, height: int) -> list[Line]:
        audience, view, room = self.audience, view_of(self.session.campaign), columns - 2
        layout = columns_for([audience.name(who) for who in self.cast], room + 3)
        rows: list[Line] = []
        cursor = 0
        for who in self.cast:
            cursor = len(rows) if who.key == self._active else cursor
            rows += self._entry(who, layout, room)
        shown = self._window.onto(len(rows), cursor, height - 3)
        titles = line(" " * (3 + layout.name), view.gauge_titles(layout.gauges))
        title = Span(_("Initiative") if self.audience.combatants() else _("The party"), "title")
        hidden = more(shown.start, len(rows) - shown.stop)
        return box(title, [titles, *rows[shown.start : shown.stop]], columns, height, foot=hidden)

    def _entry(self, who: Character, layout: Columns, room: int) -> list[Line]:
        active = who.key == self._active
        style = "dim" if not who.can_act else "good" if who.sheet.player else ""
        name = Span(self.audience.name(who), f"{style} bold" if active else style)
        health = fit(public.health_of(who), layout.gauges)
        if public.is_gauged(who):
            health = view_of(self.session.campaign).gauges(who, layout.gauges)
        mark = Span("▶ " if active else "› " if who.key == self.selected else "  ", "key")
        start = line(mark, fit(name, layout.name), " ", health)
        rows = with_flags(start, public.flags(who, self.audience), room, 4)
        return [restyled(fit(row, room), "selected") for row in rows] if active else rows

    def _draw_sheets(self, columns: int, height: int) -> list[Line]:
        """The selected sheet, then as many of the party's as there is room for."""
        if not (first := next((who for who in self.cast if who.key == self.selected), None)):
            return box("", [], columns, height)
        rows = public.sheet_lines(first, self.audience, columns - 4)
        for who in self.cast:
            if who is not first and (who.sheet.player or who.traces.studied):
                block = [
                    (),
                    public.sheet_title(who, self.audience),
                    *public.sheet_lines(who, self.audience, columns - 4),
                ]
                if len(rows) + len(block) > height - 2:
                    break
                rows += block
        hidden = more(0, len(rows) - height + 2)
        return box(
            public.sheet_title(first, self.audience), padded(rows), columns, height, foot=hidden
        )

    def _draw_log(self, columns: int, height: int) -> list[Line]:
        waiting = [line(dim(_("Waiting for the GM.")))]
        wording = (self.audience, language.current())
        return self._log.draw(
            self.session.journal, wording, columns, height, self._under_way, waiting
        )

    def hints(self) -> list[Hint]:
        return [("up", _("sheets")), ("pageup", _("earlier")), ("q", _("quit"))]
