"""The Holy Grail War forum system, by Satabbadon. Comments cite the rule numbers of the manual."""

from typing import TYPE_CHECKING

from engine.grail import sheet
from engine.grail.fighter import Fighter
from engine.grail.rules import GrailRules
from engine.grail.state import FighterState
from engine.grail.verbs import VERBS
from engine.play.campaign import RuleSet

if TYPE_CHECKING:
    from engine.pasting.sheet import PastedSheet


def _read_pasted(lines: list[str], rules: GrailRules) -> "PastedSheet":
    from engine.grail import pasted  # its patterns take a while to compile

    return pasted.read(lines, rules)


GRAIL = RuleSet(
    name="grail",
    rules=GrailRules,
    sheet=sheet.GrailSheet,
    character=Fighter,
    character_state=FighterState,
    verbs=VERBS,
    sheet_fields=sheet.sheet_fields,
    effect_fields=sheet.effect_fields,
    make_sheet=sheet.make_sheet,
    improvised_sheet=sheet.improvised_sheet,
    read_pasted=_read_pasted,
    review=sheet.review,
)
