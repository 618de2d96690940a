"""The Holy Grail War forum system, by Satabbadon. Comments cite the rule numbers of the manual."""

from typing import TYPE_CHECKING

from engine.grail import sheet
from engine.grail.fighter import Fighter
from engine.grail.rules import GrailRules
from engine.grail.state import FighterState
from engine.grail.verbs import VERBS

if TYPE_CHECKING:
    from engine.pasting.sheet import PastedSheet


class Grail:
    name = "grail"
    rules = GrailRules
    character_state = FighterState
    character = Fighter
    verbs = VERBS
    sheet_fields = staticmethod(sheet.sheet_fields)
    effect_fields = staticmethod(sheet.effect_fields)
    make_sheet = staticmethod(sheet.make_sheet)
    review = staticmethod(sheet.review)

    def improvised_sheet(self, name: str, score: int, rules: GrailRules) -> sheet.GrailSheet:
        return sheet.GrailSheet(name, stats=dict.fromkeys(sheet.STATS, score))

    def read_pasted(self, lines: list[str], rules: GrailRules) -> "PastedSheet":
        from engine.grail import pasted  # its patterns take a while to compile

        return pasted.read(lines, rules)
