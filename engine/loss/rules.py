"""The numbers of Les Chants de Loss that a table may change."""

from dataclasses import dataclass, field
from typing import Annotated

from engine.loss.talents import TRAIT_OF, TRAITS, talent_key
from engine.messages import N_, Refusal
from engine.schema.kinds import AMOUNT, FLAG, NUMBER, Number, OneOf, OpenFields, Several
from engine.schema.settings import (
    APPROVE_ACTIONS,
    AURAS_ADD,
    OPEN_DICE,
    PLAYERS_ROLL,
    TRUST_DICE,
    DefaultSource,
    OpenDice,
    Setting,
)

STEP = 5  # what a raise, an Exploit and a Fursa are each worth
BOXES = Several(Number(0, 99), length=4)
_LEVELS = Several(AMOUNT, length=2)
_TRAITS = OpenFields(others=OneOf(TRAITS))


# fmt: off
@dataclass(frozen=True)
class LossRules:
    players_roll: Annotated[bool, PLAYERS_ROLL] = False
    trust_dice: Annotated[bool, TRUST_DICE] = False
    open_dice: Annotated[OpenDice, OPEN_DICE] = False
    approve_actions: Annotated[bool, APPROVE_ACTIONS] = False
    difficulty: Annotated[int, Setting(AMOUNT, "difficulté",
        N_("The base difficulty of a Test"), DefaultSource.GAME)] = 15
    missing_trait: Annotated[int, Setting(AMOUNT, "trait_absent",
        N_("The value of a Trait that a sheet leaves out"))] = 5
    max_exploits: Annotated[int, Setting(Number(0, 10), "exploits_max",
        N_("The most Exploits on one Test"))] = 5
    explode_again: Annotated[bool, Setting(FLAG, "explosion_en_chaîne",
        N_("Each further 10 is rolled again too"))] = True
    implode: Annotated[bool, Setting(FLAG, "implosion",
        N_("A first die of 1 is rolled again and subtracted"), DefaultSource.GAME)] = True
    parry_ranged: Annotated[bool, Setting(FLAG, "parade_à_distance",
        N_("Ranged attacks can be parried"))] = False
    brawl_damage: Annotated[int, Setting(NUMBER, "dégâts_mains_nues",
        N_("The damage that bare hands add"))] = 0
    boxes: Annotated[tuple[int, ...], Setting(BOXES, "cases",
        N_("The wound boxes of a sheet that gives none"), DefaultSource.GAME)] = (5, 5, 5, 4)
    penalties: Annotated[tuple[int, ...], Setting(Several(Number(most=0), length=4), "malus",
        N_("The penalty for Light, Serious, Grave and Fatal wounds"),
        DefaultSource.COMMUNITY)] = (0, -2, -5, -10)
    minion_boxes: Annotated[int, Setting(Number(1, 99), "cases_sbire",
        N_("The wound boxes of a minion"), DefaultSource.GAME)] = 10
    initiative_die: Annotated[int, Setting(Number(2, 100), "dé_initiative",
        N_("The sides of the initiative die"), DefaultSource.COMMUNITY)] = 10
    initiative_divisor: Annotated[int, Setting(Number(least=1), "diviseur_initiative",
        N_("Initiative adds Agility and Instinct, divided by this"), DefaultSource.COMMUNITY)] = 2
    talent_traits: Annotated[dict[str, str], Setting(_TRAITS, "traits_des_talents",
        N_("Talents whose usual Trait is not the community sheet's"),
        DefaultSource.COMMUNITY)] = field(default_factory=dict)
    distress_factor: Annotated[int, Setting(AMOUNT, "facteur_détresse",
        N_("Distress is Wisdom and Mind, multiplied by this"), DefaultSource.COMMUNITY)] = 2
    distress_levels: Annotated[tuple[int, ...], Setting(_LEVELS, "seuils_détresse",
        N_("The Distress at which Interaction suffers, then Arts, Crafts and Perception"),
        DefaultSource.COMMUNITY)] = (10, 5)
    distress_penalty: Annotated[int, Setting(AMOUNT, "malus_détresse",
        N_("What Distress takes from those Tests"), DefaultSource.COMMUNITY)] = 2
    auras_add: Annotated[bool, AURAS_ADD] = True

    def usual_trait(self, talent: str) -> str | None:
        key = talent_key(talent)
        changed = (trait for name, trait in self.talent_traits.items() if talent_key(name) == key)
        return next(changed, TRAIT_OF.get(key))

    def __post_init__(self) -> None:
        if not any(self.boxes):
            raise Refusal("In `boxes`, at least one level needs a box.")
# fmt: on
