"""The numbers that the Grail War's text leaves to the table."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Annotated

from engine.messages import N_, Refusal
from engine.names import Vocabulary
from engine.schema.kinds import AMOUNT, FLAG, Field, Fields, Number, OneOf, Several
from engine.schema.settings import (
    APPROVE_ACTIONS,
    AURAS_ADD,
    OPEN_DICE,
    PLAYERS_ROLL,
    TRUST_DICE,
    OpenDice,
    Setting,
)

RANKS = {"H": 2, "G": 4, "F": 6, "E": 8, "D": 10, "C": 12, "B": 14, "A": 16, "S": 20}
_LETTERS = Fields(*(Field(letter, AMOUNT) for letter in RANKS))
_LETTER = OneOf(Vocabulary(dict.fromkeys(RANKS, "")))
_DIVISOR = Number(least=1)
_DICE = Number(1, 10)


# fmt: off
@dataclass(frozen=True)
class GrailRules:
    players_roll: Annotated[bool, PLAYERS_ROLL] = False
    trust_dice: Annotated[bool, TRUST_DICE] = False
    open_dice: Annotated[OpenDice, OPEN_DICE] = False
    approve_actions: Annotated[bool, APPROVE_ACTIONS] = False
    ranks: Annotated[dict[str, int], Setting(_LETTERS, "rangs",
        N_("The number behind each letter"))] = field(default_factory=RANKS.copy)
    rank_step: Annotated[int, Setting(AMOUNT, "pas_de_rang",
        N_("What each + or - after a letter is worth"))] = 1
    missing_rank: Annotated[str, Setting(_LETTER, "rang_absent",
        N_("The rank of a characteristic that a sheet leaves out"))] = "F"
    bonus_divisor: Annotated[int, Setting(_DIVISOR, "diviseur_bonus",
        N_("A bonus given as a rank is the rank's number divided by this"))] = 4
    legend_divisor: Annotated[int, Setting(_DIVISOR, "diviseur_légende",
        N_("Away from home, the legend bonus is divided by this"))] = 2
    effort_divisor: Annotated[int, Setting(_DIVISOR, "diviseur_effort",
        N_("Effort 3 costs full reserves divided by this"))] = 10
    weary_divisor: Annotated[int, Setting(_DIVISOR, "diviseur_fatigue",
        N_("Effort is 1 by default once endurance or reserves fall to full divided by this"))] = 4
    strain_dice: Annotated[int, Setting(_DICE, "dés_surmenage",
        N_("The d6 in a strain test"))] = 2
    strain_difficulty: Annotated[int, Setting(AMOUNT, "difficulté_surmenage",
        N_("The difficulty of a strain test"))] = 20
    difficulty: Annotated[int, Setting(AMOUNT, "difficulté",
        N_("The usual difficulty of a simple test"))] = 20
    grades: Annotated[tuple[int, ...], Setting(Several(_DIVISOR, length=3, rising=True), "",
        N_("The smallest gaps that make Grades 2, 3 and 4"))] = (2, 6, 10)
    grade_bonus: Annotated[int, Setting(AMOUNT, "bonus_de_grade",
        N_("The bonus or edge for Grade 3, which Grade 4 doubles"))] = 3
    initiative_dice: Annotated[int, Setting(_DICE, "dés_initiative",
        N_("The d6 in an initiative roll"))] = 2
    spell_cost: Annotated[int, Setting(AMOUNT, "coût_sort",
        N_("The reserves that a spell or a shield costs"))] = 1
    wound_dice: Annotated[int, Setting(_DICE, "dés_blessure",
        N_("The d6 in wound and soak rolls"))] = 2
    effort_wounds: Annotated[bool, Setting(FLAG, "blessures_effort",
        N_("Wound and soak rolls use each side's effort dice instead"))] = False
    mortal_divisor: Annotated[int, Setting(_DIVISOR, "diviseur_mortels",
        N_("Damage to a Servant from anyone else is divided by this"))] = 2
    aim_penalty: Annotated[int, Setting(AMOUNT, "malus_visée",
        N_("What an aimed blow takes from the attack roll"))] = 3
    antimagic_wear: Annotated[tuple[int, ...], Setting(Several(AMOUNT, length=2), "usure_antimagie",
        N_("The anti-magic lost to any spell, and to one that wins by Grade 3"))] = (1, 2)
    luck_uses: Annotated[int, Setting(AMOUNT, "usages_chance",
        N_("The luck tests that each character has in an encounter"))] = 1
    luck_edge: Annotated[int, Setting(AMOUNT, "avantage_chance",
        N_("The edge that a luck test wins"))] = 3
    adrift_loss: Annotated[int, Setting(AMOUNT, "perte_dérive",
        N_("The reserves that an adrift Servant loses each turn"))] = 1
    adrift_day_loss: Annotated[int, Setting(AMOUNT, "perte_dérive_par_jour",
        N_("The reserves that an adrift Servant in no fight loses each day"))] = 0
    meal: Annotated[int, Setting(AMOUNT, "repas",
        N_("The reserves that a meal restores"))] = 2
    soul: Annotated[int, Setting(AMOUNT, "âme",
        N_("The reserves that a soul restores"))] = 5
    rest_divisor: Annotated[int, Setting(_DIVISOR, "diviseur_repos",
        N_("A rest restores full divided by this, to every characteristic"))] = 2
    fursa: Annotated[bool, Setting(FLAG, "",
        N_("Exploits and Fursa are in play"))] = True
    max_exploits: Annotated[int, Setting(Number(0, 10), "exploits_max",
        N_("The most Exploits on one roll"))] = 5
    exploit_penalty: Annotated[int, Setting(AMOUNT, "malus_exploit",
        N_("What each Exploit takes from the roll"))] = 2
    exploit_die: Annotated[int, Setting(Number(2, 20), "dé_exploit",
        N_("The sides of the die that each Exploit adds to a wound roll"))] = 10
    fursa_bonus: Annotated[int, Setting(AMOUNT, "bonus_fursa",
        N_("What a Fursa adds to a roll"))] = 5
    auras_add: Annotated[bool, AURAS_ADD] = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "ranks", RANKS | self.ranks)  # a table may change only some
        if any(lower >= higher for lower, higher in pairwise(self.ranks.values())):
            raise Refusal("In `ranks`, each letter from H to S must be worth more than the last.")
# fmt: on
