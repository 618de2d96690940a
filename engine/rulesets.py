"""The games that Fursa knows."""

from engine.grail import GRAIL
from engine.loss import LOSS
from engine.names import Vocabulary
from engine.play.campaign import RuleSet

RULESETS: dict[str, RuleSet] = {ruleset.name: ruleset for ruleset in (GRAIL, LOSS)}
GAMES = Vocabulary(grail="graal", loss="les chants de loss")
