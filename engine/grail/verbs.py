"""The commands of the Grail War."""

from functools import partial

from engine.commands import BY, DICE, RAW, TOTAL, Param, ParamRole, Takes, Verb, Verbs, opposing
from engine.grail import attack, contests, finale, pacts, tactics
from engine.grail.sheet import ATTACKS, ROLL_WORD, STATS
from engine.grail.wounds import Take
from engine.messages import N_
from engine.names import Vocabulary
from engine.schema.abilities import REVIVE, effect_fields
from engine.schema.kinds import (
    AMOUNT,
    FLAG,
    LABEL,
    NAME,
    NUMBER,
    Field,
    Fields,
    Number,
    OneOf,
    Several,
)
from engine.table import auto, group_tests, use_skill
from engine.table.verbs import FOR_SEATS, PLAYED_BY, table_verbs

_AIMS = Vocabulary(
    legs="jambes", arms="bras", hands="mains", eyes="yeux", head="tête", none="aucune"
)
_ORDERS = Vocabulary(compel="contraindre, ordre", recall="rappeler", restore="restaurer")
_MEANS = Vocabulary(rest="repos", meal="repas", soul="âme")

_TAKE = Field("take", Take(), "encaisser, encaisse", owner="opponent")
_DC = Field("dc", NUMBER, "difficulté, diff, difficulty", owner="gm")
_ROLL = (
    Field("effort", Number(1, 6), "effort, implication"),
    Field("pay", OneOf(Vocabulary(self="soi", master="maître")), "payeur, paie, payer"),
    Field("skill", Several(NAME), "compétence, skills, compétences"),
    Field("fursa", AMOUNT, "fursa, fursas"),
    Field("mod", NUMBER, owner="gm"),
    TOTAL,
)
_TEST = Fields(*_ROLL, _DC, REVIVE, BY, DICE)
_OPPOSED = Fields(
    *_ROLL,
    Field("exploits", AMOUNT, "exploits, exploit"),
    REVIVE,
    BY,
    DICE,
    *opposing(*_ROLL, Field("cancel", AMOUNT, "annuler")),
)
_ATTACK = Fields(
    *_OPPOSED,
    Field("with", OneOf(ATTACKS), "avec"),
    Field("aim", OneOf(_AIMS), "viser, visée"),
    Field("exceptional", FLAG, "exceptionnel", owner="gm"),
    Field("damage", AMOUNT, "dégâts", owner="gm"),
    RAW,
    Field("def", OneOf(attack.DEFENCE_WORDS), "défense, defence", owner="opponent"),
    _TAKE,
    *opposing(BY, _TAKE),
)
_TARGET = Param("TARGET", Takes.PERSON, ParamRole.TARGET)
_SERVANT = Param("SERVANT", Takes.PERSON)
_WHAT = Param("WHAT", Takes.WORDS, ParamRole.TESTED, asked=True)

VERBS = Verbs(
    Verb("attack", "attaquer, attaque", N_("Attack one foe, or several at once"), attack.attack,
         (Param("TARGET", Takes.TARGETS, ParamRole.TARGET),), _ATTACK),
    auto.verb(_ATTACK, tactics.for_all),
    Verb("test", "tester", N_("Roll against a difficulty"),
         partial(group_tests.test, contests.test), (_WHAT,),
         Fields(*_TEST, group_tests.TESTERS)),
    Verb("oppose", "opposer, opposition", N_("Roll against someone, with no wound"),
         contests.oppose, (_TARGET, _WHAT),
         Fields(*_OPPOSED, Field("vs", LABEL, "contre", owner="opponent"))),
    Verb("luck", "chance", N_("Try for a stroke of luck"), contests.luck, (), _TEST),
    Verb("study", "étudier", N_("Study a foe to learn their ranks"), contests.study, (_TARGET,),
         _OPPOSED),
    Verb("dephase", "déphaser", N_("Begin to dephase"), pacts.dephase,
         (Param("SERVANT", Takes.PERSON, optional=True),), Fields(BY)),
    Verb("rephase", "rephaser", N_("Come back, or call off a dephasing"), pacts.rephase,
         (_SERVANT,)),
    Verb("share", "partager", N_("Pass reserves between Master and Servant"), pacts.share,
         (Param("FROM", Takes.PERSON), Param("TO", Takes.PERSON), Param("N", AMOUNT)),
         Fields(Field("forced", FLAG, "forcé"), REVIVE), before_a_defence=lambda *_: {}),
    Verb("seal", "sceau", N_("Spend a Command Seal"), pacts.seal,
         (Param("ORDER", OneOf(_ORDERS)), _SERVANT), before_a_defence=pacts.seal_before_a_defence),
    Verb("pact", "pacte", N_("Bind an adrift Servant to a new Master"), pacts.pact,
         (_SERVANT, Param("MASTER", Takes.PERSON)), Fields(PLAYED_BY)),
    Verb("sever", "rompre", N_("End a Servant's pact, with no seal spent"), pacts.sever,
         (_SERVANT,)),
    Verb("finale", "dénouement", N_("End the war: name its winners, and drop every mask"),
         finale.finale, (Param("SIDE", LABEL, ParamRole.SIDE, optional=True),)),
    Verb("recover", "récupérer", N_("Rest, eat or feed on a soul"), pacts.recover,
         (Param("WHO", Takes.PEOPLE), Param("MEANS", OneOf(_MEANS)))),
    use_skill.verb(contests.test, _TEST),
    *table_verbs(Fields(_TAKE), Fields(Field("stat", OneOf(STATS), "carac, caractéristique")),
                 effect_fields(NUMBER, ROLL_WORD)),
    for_seats=(*FOR_SEATS, "luck", "study", "dephase", "rephase", "share", "seal"),
)  # fmt: skip
