"""Les Chants de Loss, by Axelle Bouet, Alysia Lorétan and Émilie Latieule.

Comments cite the rule numbers of the manual.
"""

from typing import TYPE_CHECKING

from engine.loss import sheet
from engine.loss.hero import Hero, HeroState
from engine.loss.rules import LossRules
from engine.loss.verbs import VERBS
from engine.play.campaign import RuleSet

if TYPE_CHECKING:
    from engine.pasting.sheet import PastedSheet


def _read_pasted(lines: list[str], rules: LossRules) -> "PastedSheet":
    from engine.loss import pasted  # its patterns take a while to compile

    return pasted.read(lines, rules)


LOSS = RuleSet(
    name="loss",
    rules=LossRules,
    sheet=sheet.LossSheet,
    character=Hero,
    character_state=HeroState,
    verbs=VERBS,
    sheet_fields=sheet.sheet_fields,
    effect_fields=sheet.effect_fields,
    make_sheet=sheet.make_sheet,
    improvised_sheet=sheet.improvised_sheet,
    read_pasted=_read_pasted,
    review=sheet.review,
)
