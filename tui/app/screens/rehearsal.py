"""A rehearsal in the app: played in slices between keys, so that nothing freezes."""

import asyncio
from contextlib import closing
from functools import partial
from time import perf_counter

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Markdown

from campaigns import rehearsing
from campaigns.file.source import Source
from campaigns.store import fresh_seed
from engine.messages import N_
from engine.model.state import State
from engine.table.rehearsal import Rehearsal
from tui.app import themes
from tui.app.control.ui import PageText
from tui.app.screens.page import Page
from tui.app.screens.text import Scroller
from tui.app.widgets.lines import Lines
from tui.games import help
from tui.wording.language import _
from tui.wording.reports import rehearsal_report
from tui.wording.text import Line, wrap

_ROOMY = 110  # columns from which the tactics are explained beside the results
_RUNS = 1000
_SLICE = 0.01  # seconds
_REDRAW = 0.25  # seconds: figures that flicker faster cannot be read, and clog a slow link


class RehearsalScreen(Page):
    BINDINGS = [
        Binding("escape", "stop", N_("stop")),
        Binding("escape", "close", N_("back")),
        Binding("enter,q", "close", show=False),
    ]

    def __init__(self, source: Source, encounter: str, now: State) -> None:
        super().__init__()
        self.campaign, self._tables = source.campaign, source.data
        prepared = self.campaign.encounters[encounter]
        self.rehearsal = Rehearsal(self.campaign, prepared, _RUNS, fresh_seed() % 10_000, now)
        self.playing = True
        self._report = Lines()
        self._scroller = Scroller(self._report, classes="pane")
        self._scroller.border_title = themes.title(_("Rehearsal"))

    def body(self) -> ComposeResult:
        with Horizontal():
            yield self._scroller
            if self.app.size.width >= _ROOMY:
                how = next(each for each in help.topics(self.campaign) if each.name == "rehearsal")
                tactics = Markdown(how.text, open_links=False)
                yield Scroller(tactics, classes="pane", can_focus=False)

    def focus_target(self) -> Widget:
        return self._scroller

    def on_mount(self) -> None:
        self.run_worker(self._play())

    async def _play(self) -> None:
        turns, drawn = rehearsing.play(self.rehearsal, self._tables), perf_counter()
        with self.app.showing_refusals(), closing(turns):
            while self.playing:
                await asyncio.sleep(0.001)  # long enough for a key to arrive
                await self.app.typeahead.caught_up()
                deadline = perf_counter() + _SLICE
                while self.playing and perf_counter() < deadline:
                    is_settled = self.rehearsal.results.is_settled(rehearsal_report.CLOSE)
                    self.playing = not is_settled and next(turns, None) is not None
                if deadline - drawn > _REDRAW:
                    drawn = deadline
                    self.update_widgets()
        self.playing = False
        self.update_widgets()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "stop" or self.playing

    def action_stop(self) -> None:
        self.playing = False

    def update_widgets(self) -> None:
        self._report.text = partial(self._rows)  # a new value, since the results change in place
        self.refresh_bindings()

    def _rows(self, room: int) -> list[Line]:
        rows = rehearsal_report.report(self.rehearsal, room)
        if self.playing:
            rows[1:1] = [rehearsal_report.progress(self.rehearsal, max(1, min(40, room - 12)))]
        else:
            rows[1:1] = wrap(rehearsal_report.verdict(self.rehearsal.results), room)
        return rows

    def help(self) -> PageText:
        return help.page(self.campaign, "rehearsal")
