"""The Holy Grail War forum system, by Satabbadon. Comments cite the rule numbers of the manual."""

from engine.grail import sheet
from engine.grail.fighter import Fighter
from engine.grail.marks import GrailMarks
from engine.grail.rules import Rules
from engine.grail.verbs import VERBS


class Grail:
    name = "grail"
    rules = Rules
    marks = GrailMarks
    character = Fighter
    verbs = VERBS
    sheet_fields = staticmethod(sheet.sheet_fields)
    make_sheet = staticmethod(sheet.make_sheet)
    review = staticmethod(sheet.review)

    def stand_in(self, name: str, score: int, rules: Rules) -> sheet.GrailSheet:
        return sheet.GrailSheet(name, stats=dict.fromkeys(sheet.STATS, score))
