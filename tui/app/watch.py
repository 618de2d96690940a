"""The players' view: read-only, live, and built only from what `Audience` lets through."""

from itertools import islice

from campaigns import pending
from campaigns.errors import CannotOpen
from campaigns.session import Session
from engine.character import Character
from tui import chronicle, language
from tui.app.drawing import Window, box, header, more, moved, padded
from tui.app.initiative import columns_for, with_flags
from tui.app.layer import Hint, Page
from tui.app.logpane import LogPane
from tui.app.panes import Panes
from tui.app.shell import Shell
from tui.games import view_of
from tui.games.view import health_style, health_word, tokens
from tui.language import _, colon
from tui.secrecy import Audience
from tui.sentences import condition_text, flat
from tui.text import DOT, Line, Span, bold, dim, fit, flow, joined, line, restyled

_ONCE_RECORDS = 60
_ONCE_LINES = 20


def _cast(audience: Audience) -> list[Character]:
    """The fight or, between fights, the party."""
    if combatants := audience.combatants():
        return combatants
    return [who for who in audience.scene.everyone() if who.sheet.player and not who.hidden]


def _situation(session: Session, audience: Audience) -> Line:
    round_, active = audience.turn()
    parts = [Span(audience.mask(session.title), "title")]
    if round_:
        parts.append(Span(_("Round {round}", round=round_)))
    if active:
        parts.append(bold(_("{who}'s turn", who=audience.name(active))))
    return joined(parts, DOT)


def _flags(who: Character, audience: Audience) -> Line:
    own = who.sheet.player
    conditions = [
        Span(condition_text(audience.mask(c.text), c.turns * own, c.mod * own), "warn")
        for c in who.marks.conditions
    ]
    return joined([tokens(who), *view_of(who.scene.campaign).states(who, secrets=own), *conditions])


def _is_gauged(who: Character) -> bool:
    return who.sheet.player and who.status == "up"


def _health(who: Character) -> Span:
    up = who.status == "up"
    return (
        Span(health_word(who), health_style(who.health))
        if up
        else Span(f"✗ {health_word(who)}", "bad")
    )


def _title(who: Character, audience: Audience) -> Line:
    def named(other: Character) -> str:
        return "" if other.hidden else audience.name(other)

    role = view_of(who.scene.campaign).role(who, named) if who.sheet.player else ""
    return joined([bold(audience.name(who)), role], DOT)


def _sheet(who: Character, audience: Audience, room: int) -> list[Line]:
    view = view_of(who.scene.campaign)
    if not who.sheet.player:
        letters = flow(view.studied(who), room) if who.marks.studied else []
        return [line(_health(who)), *(letters or [line(dim(_("Nothing more is known.")))])]
    return view.sheet(who, room, audience.mask)


def as_text(session: Session) -> list[Line]:
    audience, view = Audience(session.scene()), view_of(session.campaign)
    cast, active = _cast(audience), audience.turn()[1]
    rows = [_situation(session, audience)]
    for who in cast:
        health = view.vitals(who) if _is_gauged(who) else _health(who)
        rows.append(
            line(
                "> " if who is active else "  ",
                audience.name(who),
                colon(),
                joined([health, _flags(who, audience)], ", "),
            )
        )
    for who in cast:
        if who.sheet.player or who.marks.studied:
            rows += [(), _title(who, audience), *padded(_sheet(who, audience, 76))]
    recent = list(islice(session.journal.history(), _ONCE_RECORDS))[::-1]
    told = [flat(sentence) for sentence in chronicle.tell(session, recent, players=True)]
    return [*rows, (), *told[-_ONCE_LINES:]] if told else rows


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
        self.cast = _cast(self.audience)
        active = self.audience.turn()[1]
        if active and active.key != self._active and (active.sheet.player or active.marks.studied):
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
        return [header(_situation(self.session, self.audience), dim(place), columns), *panes]

    def _draw_order(self, columns: int, height: int) -> list[Line]:
        audience, view, room = self.audience, view_of(self.session.campaign), columns - 2
        layout = columns_for([audience.name(who) for who in self.cast], room + 3)
        rows: list[Line] = []
        cursor = 0
        for who in self.cast:
            active, own = who.key == self._active, who.sheet.player
            style = "dim" if not who.can_act else "good" if own else ""
            start = line(
                Span("▶ " if active else "› " if who.key == self.selected else "  ", "key"),
                fit(Span(audience.name(who), f"{style} bold" if active else style), layout.name),
                " ",
                view.gauges(who, layout.gauges)
                if _is_gauged(who)
                else fit(_health(who), layout.gauges),
            )
            entry = with_flags(start, _flags(who, audience), room, 4)
            cursor = len(rows) if active else cursor
            rows += [restyled(fit(row, room), "selected") for row in entry] if active else entry
        shown = self._window.onto(len(rows), cursor, height - 3)
        titles = line(" " * (3 + layout.name), view.gauge_titles(layout.gauges))
        title = _("Initiative") if self.session.state.fight.round else _("The party")
        hidden = more(shown.start, len(rows) - shown.stop)
        return box(
            Span(title, "title"),
            [titles, *rows[shown.start : shown.stop]],
            columns,
            height,
            foot=hidden,
        )

    def _draw_sheets(self, columns: int, height: int) -> list[Line]:
        """The selected sheet, then as many of the party's as there is room for."""
        if not (first := next((who for who in self.cast if who.key == self.selected), None)):
            return box("", [], columns, height)
        rows = _sheet(first, self.audience, columns - 4)
        for who in self.cast:
            if who is not first and (who.sheet.player or who.marks.studied):
                block = [(), _title(who, self.audience), *_sheet(who, self.audience, columns - 4)]
                if len(rows) + len(block) > height - 2:
                    break
                rows += block
        return box(
            _title(first, self.audience),
            padded(rows),
            columns,
            height,
            foot=more(0, len(rows) - height + 2),
        )

    def _draw_log(self, columns: int, height: int) -> list[Line]:
        waiting = [line(dim(_("Waiting for the GM.")))]
        wording = (self.audience, language.current())
        return self._log.draw(
            self.session.journal, wording, columns, height, self._under_way, waiting
        )

    def hints(self) -> list[Hint]:
        return [("up", _("sheets")), ("pageup", _("earlier")), ("q", _("quit"))]
