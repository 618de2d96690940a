"""The games that Fursa knows."""

from engine.grail import Grail
from engine.loss import Loss
from engine.names import Vocabulary
from engine.play.campaign import RuleSet

RULESETS: dict[str, RuleSet] = {ruleset.name: ruleset for ruleset in (Grail(), Loss())}
GAMES = Vocabulary(grail="graal", loss="les chants de loss")
