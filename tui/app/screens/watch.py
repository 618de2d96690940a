"""The players' view: read-only, live, and built only from what `Audience` lets through."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from campaigns.errors import CannotOpen
from campaigns.saves import pending
from campaigns.session import Session
from engine.messages import N_
from engine.play.character import Character
from engine.play.scene import Scene
from tui.app.screens.page import Page
from tui.app.widgets.lines import Lines
from tui.app.widgets.log import Log
from tui.app.widgets.order import Entry, Order, OrderPane
from tui.app.widgets.panes import Panes
from tui.games.registry import view_of
from tui.games.view import tokens
from tui.players import public
from tui.players.audience import Audience
from tui.wording import language, log
from tui.wording.language import _
from tui.wording.text import Line, Span, dim, fit, line, spread


class WatchScreen(Page):
    BINDINGS = [
        Binding("up", "select(-1)", N_("sheets")),
        Binding("down", "select(1)", show=False),
        Binding("home", "jump(0)", show=False),
        Binding("end", "jump(-1)", show=False),
        Binding("pageup", "scroll_page(-1)", N_("earlier")),
        Binding("pagedown", "scroll_page(1)", show=False),
        Binding("q", "app.leave", N_("quit")),
    ]

    def __init__(self, session: Session, seat: str = "") -> None:
        super().__init__()
        self.session, self._seat = session, seat
        self.selected = ""
        self._active = ""
        self._header, self._panes = Lines(id="header"), Panes()
        self._step_seen = pending.stamp(session.folder)
        self.look()

    def body(self) -> ComposeResult:
        return [self._header, self._panes]

    def look(self) -> None:
        self._told = log.PlayersLog(self.session, self._seat)
        so_far = self.session.shared.so_far()
        self._under_way = (
            [*self._told.tell(so_far.record), *self._told.awaited(so_far)] if so_far else []
        )
        state = public.state_in_sight(self.session, so_far)
        self.audience = audience = Audience(Scene(self.session.campaign, state), self._seat)
        self.cast = public.in_sight(audience)
        active = audience.turn()[1]
        if active and active.key != self._active and self._is_known(active):
            self.selected = active.key
        self._active = active.key if active else ""
        if self.selected not in (who.key for who in self.cast if not who.gone):
            likeliest = sorted(self.cast, key=lambda who: (not audience.is_own(who), who.gone))
            self.selected = next((who.key for who in likeliest), "")

    def _is_known(self, who: Character) -> bool:
        return self.audience.is_own(who) or who.state.studied

    def covered_rows(self) -> int:
        return 0

    def poll(self) -> bool:
        try:
            seen, self._step_seen = self._step_seen, pending.stamp(self.session.folder)
            if changed := self.session.refresh() or seen != self._step_seen:
                self.look()
        except CannotOpen:  # the GM's screen says why, and its words are not for the players
            return False
        self.session.notices.clear()
        return changed

    def action_select(self, step: int) -> None:
        if keys := [who.key for who in self.cast]:
            here = keys.index(self.selected) if self.selected in keys else 0
            self.action_jump((here + step) % len(keys))

    def action_jump(self, index: int) -> None:
        self.selected = self.cast[index].key if self.cast else ""

    def action_scroll_page(self, step: int) -> None:
        self._panes.chronicle.scroll_page(step)

    def on_order_pane_clicked(self, message: OrderPane.Clicked) -> None:
        self.selected = message.key

    def draw(self) -> None:
        audience, panes, session = self.audience, self._panes, self.session
        situation, place = (
            public.situation(session, audience),
            dim(audience.mask(session.state.fight.place)),
        )
        self._header.show(lambda room: [spread(situation, place, room)])
        cast, view = {who.key: who for who in self.cast}, view_of(session.campaign)
        panes.fit(len(cast), self.covered_rows())
        panes.order.show(
            Order(
                title=_("Initiative") if audience.combatants() else _("The party"),
                keys=list(cast),
                entry=lambda key: self._entry(cast[key]),
                gauge_titles=view.gauge_titles,
                has_fursa=view.has_fursa(session.campaign.rules),
                active=self._active,
                selected=self.selected,
                gone=[key for key, who in cast.items() if who.gone],
                follows_the_turn=True,
            )
        )
        first = cast.get(self.selected)
        panes.sheet.show(
            public.sheet_title(first, audience) if first else (), partial(self._sheets, first)
        )
        wording, waiting = (audience, language.current()), [line(dim(_("Waiting for the GM.")))]
        panes.chronicle.show(
            Log(session.journal, self._told.tell, wording, self._under_way, waiting, is_public=True)
        )

    def _entry(self, who: Character) -> Entry:
        style = "dim" if not who.can_act else "good" if self.audience.is_own(who) else ""
        gauges = partial(view_of(self.session.campaign).gauges, who)
        return Entry(
            name=Span(
                self.audience.name(who), f"{style} bold" if who.key == self._active else style
            ),
            lead=line(" "),
            gauges=gauges
            if public.shows_gauges(who, self.audience)
            else partial(fit, public.health_of(who)),
            tokens=tokens(who),
            flags=public.flags(who, self.audience),
        )

    def _sheets(self, first: Character | None, room: int) -> list[Line]:
        """The selected sheet, then the others that the players know."""
        if not first:
            return []
        rows = public.sheet_lines(first, self.audience, room)
        for who in self.cast:
            if who is not first and self._is_known(who):
                rows += [(), public.sheet_title(who, self.audience)]
                rows += public.sheet_lines(who, self.audience, room)
        return rows
