"""A rehearsal in the app: played in slices between keys, so that nothing freezes."""

from time import perf_counter

from campaigns.session import fresh_seed
from engine.model.campaign import Campaign
from engine.play.simulator import Rehearsal
from tui.app.layer import Hint
from tui.app.reader import Reader
from tui.app.shell import Shell
from tui.wording import forecasts, help
from tui.wording.language import _
from tui.wording.text import Line

_RUNS = 1000
_SLICE = 0.03  # seconds
_REDRAW = 0.25  # seconds: figures that flicker faster cannot be read, and clog a slow link


class RehearsalPage(Reader):
    def __init__(self, shell: Shell, campaign: Campaign, encounter: str) -> None:
        super().__init__(shell, _("Rehearsal"), self._report)
        self.campaign = campaign
        self.rehearsal = Rehearsal(
            campaign, campaign.encounters[encounter], _RUNS, fresh_seed() % 10_000
        )
        self._turns = self.rehearsal.play()
        self.running = True
        self._shown: tuple[float, int, list[Line]] = (0.0, 0, [])

    def work(self) -> bool:
        deadline = perf_counter() + _SLICE
        while self.running and perf_counter() < deadline:
            self.running = next(self._turns, False) is None
        return self.running

    def _report(self, room: int) -> list[Line]:
        drawn_at, drawn_for, rows = self._shown
        if not self.running or room != drawn_for or perf_counter() - drawn_at > _REDRAW:
            rows = forecasts.report(self.rehearsal, room)
            if self.running:
                rows[1:1] = [forecasts.progress(self.rehearsal, min(40, room - 12))]
            self._shown = (perf_counter(), room, rows)
        return rows

    def press(self, key: str) -> None:
        if key in ("?", "f1"):
            self.shell.push(Reader(self.shell, _("Help"), help.explain(self.campaign, "rehearsal")))
        elif key == "escape" and self.running:
            self.running = False
        else:
            super().press(key)

    def hints(self) -> list[Hint]:
        return [
            ("escape", _("stop") if self.running else _("back")),
            ("up", _("scroll")),
            ("?", _("help")),
        ]
