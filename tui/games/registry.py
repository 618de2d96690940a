"""How each rule set looks on screen. Nothing else in `tui` asks which game is in play."""

from typing import Any

from engine.play.campaign import Campaign
from tui.games.grail.view import GrailView
from tui.games.loss.view import LossView
from tui.games.view import GameView

# Each takes only its own game's characters, which is all that its campaigns hold.
VIEWS: dict[str, GameView[Any]] = {"grail": GrailView(), "loss": LossView()}


def view_of(campaign: Campaign) -> GameView:
    return VIEWS[campaign.ruleset.name]
