"""Les Chants de Loss, by Axelle Bouet, Alysia Lorétan and Émilie Latieule.

Comments cite the rule numbers of the manual.
"""

from typing import TYPE_CHECKING

from engine.loss import sheet
from engine.loss.hero import Hero, HeroState
from engine.loss.rules import LossRules
from engine.loss.verbs import VERBS

if TYPE_CHECKING:
    from engine.pasting.sheet import PastedSheet


class Loss:
    name = "loss"
    rules = LossRules
    character_state = HeroState
    character = Hero
    verbs = VERBS
    sheet_fields = staticmethod(sheet.sheet_fields)
    effect_fields = staticmethod(sheet.effect_fields)
    make_sheet = staticmethod(sheet.make_sheet)
    review = staticmethod(sheet.review)

    def improvised_sheet(self, name: str, score: int, rules: LossRules) -> sheet.LossSheet:
        return sheet.LossSheet(name, score=score)

    def read_pasted(self, lines: list[str], rules: LossRules) -> "PastedSheet":
        from engine.loss import pasted  # its patterns take a while to compile

        return pasted.read(lines, rules)
