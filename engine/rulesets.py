"""The games that Fursa knows."""

from engine.grail import Grail
from engine.loss import Loss
from engine.model.campaign import RuleSet
from engine.names import Vocabulary

RULESETS: dict[str, RuleSet] = {ruleset.name: ruleset for ruleset in (Grail(), Loss())}
GAMES = Vocabulary(grail="graal", loss="les chants de loss")
