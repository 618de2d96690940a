"""A campaign as it stood before one of its commands, on which a correction is tried out."""

from collections.abc import Iterator
from itertools import dropwhile
from typing import NoReturn

from campaigns import amending
from campaigns.saves.records import Record
from campaigns.session import Session
from campaigns.shared_action import Waiting
from engine.messages import Refusal
from engine.play.steps import Action, Step
from engine.play.turns import without_missing_sheets


class Past(Session):
    """It follows no other terminal, and saves nothing."""

    def __init__(self, present: Session, back: int) -> None:
        super().__init__(present.file, present.state.name)
        self.record, scene = amending.before(present, back)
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

    def _writing(self) -> NoReturn:
        raise Refusal("This cannot be done in the past: Esc goes back to the fight.")
