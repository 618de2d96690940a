"""Les Chants de Loss, by Axelle Bouet, Alysia Lorétan and Émilie Latieule.

Comments cite the rule numbers of the manual.
"""

from engine.loss import sheet
from engine.loss.hero import Hero, LossTraces
from engine.loss.rules import LossRules
from engine.loss.verbs import VERBS


class Loss:
    name = "loss"
    rules = LossRules
    traces = LossTraces
    character = Hero
    verbs = VERBS
    sheet_fields = staticmethod(sheet.sheet_fields)
    effect_fields = staticmethod(sheet.effect_fields)
    make_sheet = staticmethod(sheet.make_sheet)
    review = staticmethod(sheet.review)

    def stand_in(self, name: str, score: int, rules: LossRules) -> sheet.LossSheet:
        return sheet.LossSheet(name, score=score)
