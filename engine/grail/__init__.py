"""The Holy Grail War forum system, by Satabbadon. Comments cite the rule numbers of the manual."""

from typing import TYPE_CHECKING

from engine.grail import sheet
from engine.grail.fighter import Fighter
from engine.grail.rules import GrailRules
from engine.grail.traces import GrailTraces
from engine.grail.verbs import VERBS

if TYPE_CHECKING:
    from engine.pasting.findings import Findings


class Grail:
    name = "grail"
    rules = GrailRules
    traces = GrailTraces
    character = Fighter
    verbs = VERBS
    sheet_fields = staticmethod(sheet.sheet_fields)
    effect_fields = staticmethod(sheet.effect_fields)
    make_sheet = staticmethod(sheet.make_sheet)
    review = staticmethod(sheet.review)

    def stand_in(self, name: str, score: int, rules: GrailRules) -> sheet.GrailSheet:
        return sheet.GrailSheet(name, stats=dict.fromkeys(sheet.STATS, score))

    def read_pasted(self, lines: list[str], rules: GrailRules) -> "Findings":
        from engine.grail import pasted  # its patterns take a while to compile

        return pasted.read(lines, rules)
