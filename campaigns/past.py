"""A campaign as it stood before one of its commands, on which a correction is tried out."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from campaigns import amending
from campaigns.follower import Follower
from campaigns.saves.records import Record
from campaigns.shared_action import Waiting
from engine.play.departures import without_missing_sheets
from engine.play.steps import Action, Step


class Past(Follower):
    """It stands still while other terminals play, and its open action is in memory alone."""

    def __init__(self, present: Follower, back: int) -> None:
        super().__init__(present.file, present.state.name)
        self.record, scene = amending.before(present, back)
        self.source = replace(self.source, campaign=scene.campaign)
        self.state = without_missing_sheets(self.campaign, scene.began_as)
        self.open: Waiting | None = None

    @property
    def action(self) -> Action | None:
        return self.open.action if self.open else None

    @property
    def step(self) -> Step | None:
        return self.open.step if self.open else None

    def history(self) -> Iterator[Record]:
        return dropwhile(lambda each: each.revision >= self.record.revision, super().history())

    def refresh(self, thorough: bool = False) -> bool:
        return False
