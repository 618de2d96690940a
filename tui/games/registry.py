"""How each rule set looks on screen. Nothing else in `tui` asks which game is in play."""

from engine.model.campaign import Campaign
from tui.games.grail.view import GrailView
from tui.games.loss.view import LossView
from tui.games.view import GameView

VIEWS: dict[str, GameView] = {"grail": GrailView(), "loss": LossView()}


def view_of(campaign: Campaign) -> GameView:
    return VIEWS[campaign.ruleset.name]
