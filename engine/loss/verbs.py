"""The commands of Les Chants de Loss."""

from functools import partial

from engine.commands import BY, DICE, RAW, TOTAL, Param, ParamRole, Takes, Verb, Verbs, opposing
from engine.loss import actions, tactics
from engine.loss.sheet import EFFECT_FIELDS
from engine.loss.talents import TRAITS, VIRTUES
from engine.messages import N_
from engine.names import Vocabulary
from engine.schema.abilities import REVIVE
from engine.schema.kinds import (
    AMOUNT,
    FLAG,
    NAME,
    NUMBER,
    TEXT,
    Field,
    Fields,
    Number,
    OneOf,
    Several,
)
from engine.table import auto, group_tests, use_skill
from engine.table.verbs import FOR_SEATS, table_verbs

_NONE = "aucune, aucun, rien"
_DEFENCES = Vocabulary(parry="parade", dodge="esquive", none=_NONE)
_VIRTUES = {virtue: ", ".join(synonyms) for virtue, synonyms in VIRTUES.synonyms.items()}
_STAT = Field("stat", OneOf(Vocabulary(wounds="blessures", distress="détresse")), "carac")
_TEST = (
    Field("exploits", AMOUNT, "exploits, exploit"),
    Field("fursa", AMOUNT, "fursa, fursas"),
    Field("skill", Several(NAME), "compétence, skills, compétences"),
    Field("trait", OneOf(TRAITS)),
    Field("inspiration", OneOf(Vocabulary(_VIRTUES, none=_NONE))),
    Field("archetype", FLAG, "archétype"),
    Field("raises", AMOUNT, "augmentations, ag", owner="gm"),
    Field("modifiers", Several(Number(1, 5)), "modificateurs, modifier, modificateur", owner="gm"),
    Field("ignore", AMOUNT, "ignorer"),
    Field("dc", NUMBER, "difficulté, diff, difficulty", owner="gm"),
    Field("mod", NUMBER, owner="gm"),
    TOTAL,
)
_EITHER_SIDE = (*_TEST, Field("deny", FLAG, "contrer"), Field("cancel", AMOUNT, "annuler"))
_OPPOSED = (*_EITHER_SIDE, BY, DICE, *opposing(*_EITHER_SIDE))
_ATTACK = Fields(
    *_OPPOSED,
    Field("with", NAME, "avec"),
    Field("effects", AMOUNT, "effets"),
    Field("damage", AMOUNT, "dégâts", owner="gm"),
    RAW,
    Field("def", OneOf(_DEFENCES), "défense, defence", owner="opponent"),
    REVIVE,
    *opposing(BY),
)
_OPPOSE = Fields(
    *_OPPOSED,
    Field("vs", TEXT, "contre", owner="opponent"),
    Field("tally", NAME, "décompte, score", owner="gm"),
    Field("goal", Number(least=1), "but, objectif", owner="gm"),
    Field("def", OneOf(Vocabulary(none=_NONE)), "défense, defence", owner="opponent"),
)
_TARGET = Param("TARGET", Takes.PERSON, ParamRole.TARGET)
_WHAT = Param("WHAT", Takes.WORDS, ParamRole.TESTED, asked=True)

VERBS = Verbs(
    Verb("attack", "attaquer, attaque", N_("Attack one foe, or several at once"), actions.attack,
         (Param("TARGET", Takes.TARGETS, ParamRole.TARGET),), _ATTACK),
    auto.verb(_ATTACK, tactics.for_all),
    Verb("test", "tester", N_("Roll against a difficulty"),
         partial(group_tests.test, actions.test), (_WHAT,),
         Fields(*_TEST, group_tests.TESTERS, DICE)),
    Verb("reload", "recharger", N_("Reload a weapon"), actions.reload,
         (Param("WEAPON", Takes.WORDS, ParamRole.WEAPON, optional=True),), Fields(BY)),
    Verb("oppose", "opposer, opposition", N_("Haggle, chase, or any other opposition"),
         actions.oppose, (_TARGET, _WHAT), _OPPOSE),
    use_skill.verb(actions.test, _TEST),
    *table_verbs(Fields(), Fields(_STAT), EFFECT_FIELDS, Fields(_STAT)),
    for_seats=(*FOR_SEATS, "reload"),
)  # fmt: skip
