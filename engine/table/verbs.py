"""The commands that every rule set has."""

from collections.abc import Iterable

from engine import limits
from engine.commands import BY, DICE, TOTAL, Param, ParamRole, Takes, Verb
from engine.messages import N_
from engine.play.campaign import Campaign
from engine.schema.abilities import ABSORBS, DAYS, REVIVE, ROUNDS, TURNS
from engine.schema.amounts import POINTS
from engine.schema.kinds import FLAG, LABEL, PERSON, TEXT, Field, Fields, Number
from engine.schema.reading import ROUND, TOGETHER
from engine.table import alliances, by_hand, encounters, order, telling, turns

_MOVES = ("attack", "test", "oppose", "use", "next", "delay", "roll")
FOR_SEATS = (*_MOVES, "tell", "fight", "odds", "show", "help")
_ONE = Param("NAME", Takes.PERSON)
_SOME = Param("NAME", Takes.PEOPLE)
_POINTS = Param("N", POINTS)
_OTHER = Param("OTHER", Takes.PERSON, ParamRole.OTHER)
_COMMAND = Param("COMMAND", Takes.LINE)
_BACK = Param("N", Number(1, limits.AMENDABLE))
_SIDE = Param("SIDE", LABEL, ParamRole.SIDE)
_TO_A_SEAT = Fields(Field("to", LABEL, "à, pour"))
# These two are for campaigns with seats.
PLAYED_BY = Field("seat", LABEL, "siège")  # for a Servant who changes sides (T22)
_PUBLIC = Field("public", FLAG)
_UNTIL = Field("until", PERSON, "jusqu'à, jusque")
_WHILE = Field("while", PERSON, "tant_que")


def options_offered(verb: Verb, campaign: Campaign) -> list[Field]:
    return [each for each in verb.options if campaign.seats or each not in (PLAYED_BY, _PUBLIC)]


def table_verbs(
    harm: Fields, healing: Fields, effects: Fields, aim: Iterable[Field] = ()
) -> tuple[Verb, ...]:
    """`harm` holds a game's options for taking damage, which the start of a turn may bring.

    `aim` holds those of `damage` alone.
    """
    passing = Fields(*harm, REVIVE, DICE)
    damage_options = passing + aim + [Field("armour", FLAG, "armure, armor")]
    heal_options = Fields(*healing, DICE)
    return (
        Verb("next", "suivant", N_("End this turn and start the next"), turns.next_turn, (),
             passing),
        Verb("start", "commencer, démarrer", N_("Start a fight"), encounters.start,
             (Param("ENCOUNTER", Takes.WORDS, ParamRole.ENCOUNTER, optional=True),),
             Fields(Field("place", LABEL, "lieu"), Field("with", TEXT, "avec"), TOGETHER,
                    _PUBLIC, *passing)),
        Verb("end", "terminer, fin", N_("End the fight, or close a scene"), encounters.end),
        Verb("add", "ajouter", N_("Add someone to the order, or improvise a foe"), order.add,
             (Param("NAME", Takes.WORDS, ParamRole.NEWCOMER),), order.ADD_OPTIONS,
             open_options=True),
        Verb("remove", "retirer", N_("Take someone out of the order"), order.remove, (_SOME,),
             passing),
        Verb("init", "initiative", N_("Change someone's initiative"), order.set_initiative,
             (_SOME, Param("N", LABEL))),
        Verb("move", "déplacer", N_("Move someone to another's place in the order"), order.move,
             (_ONE, _OTHER)),
        Verb("delay", "retarder, attendre", N_("Take this turn after someone else"), turns.delay,
             (_OTHER,), passing),
        Verb("turn", "tour", N_("Give someone the turn, ticking nothing"), turns.give_turn,
             (_ONE,), Fields(ROUND)),
        Verb("keep", "garder", N_("Write an improvised character into the campaign"), order.keep,
             (_SOME,)),
        Verb("forget", "oublier", N_("Drop the wounds of those who have left the campaign file"),
             order.forget, (Param("NAME", Takes.WORDS, optional=True),)),
        Verb("damage", "dégâts, blesser", N_("Deal damage, past armour"), by_hand.damage,
             (_SOME, _POINTS), damage_options),
        Verb("heal", "soigner, soin", N_("Heal"), by_hand.heal, (_SOME, _POINTS), heal_options),
        Verb("set", "régler, fixer", N_("Set any value by hand, or change sides"),
             by_hand.set_value,
             (_SOME, Param("KEY", LABEL, ParamRole.SETTABLE), Param("VALUE", Takes.WORDS)),
             Fields(PLAYED_BY)),
        Verb("condition", "état", N_("Give a condition"), by_hand.condition,
             (_SOME, Param("TEXT", Takes.EACH_WORD, ParamRole.NEW_CONDITION)),
             Fields(TURNS, ROUNDS, DAYS, _UNTIL, _WHILE, *effects, ABSORBS)),
        Verb("cure", "guérir", N_("Lift a condition"), by_hand.cure,
             (_SOME, Param("TEXT", Takes.WORDS, ParamRole.PRESENT_CONDITION))),
        Verb("hide", "cacher", N_("Hide someone from the players"), by_hand.hide, (_SOME,)),
        Verb("reveal", "révéler", N_("Show someone to the players"), by_hand.reveal, (_SOME,)),
        Verb("unmask", "démasquer", N_("Give away a true name, to everyone or to one seat"),
             telling.unmask, (_SOME,), _TO_A_SEAT, is_allowed_mid_action=True),
        Verb("tell", "dire", N_("Say something to one seat, or to all"), telling.tell,
             (Param("WHO", LABEL, ParamRole.READER), Param("TEXT", Takes.LINE)),
             is_allowed_mid_action=True),
        Verb("fight", "combat", N_("List the fights, or turn to one"), None,
             (Param("NAME", Takes.WORDS, ParamRole.FIGHT, optional=True),),
             is_allowed_mid_action=True),
        Verb("ally", "allier", N_("Make two sides allies"), alliances.ally, (_SIDE, _SIDE),
             is_allowed_mid_action=True),
        Verb("betray", "trahir", N_("End an alliance"), alliances.betray, (_SIDE, _SIDE),
             is_allowed_mid_action=True),
        Verb("day", "jour", N_("Begin the next day"), encounters.day, is_allowed_mid_action=True),
        Verb("post", "poster, publier", N_("Write up all since the last post, for a forum"),
             telling.post, (), Fields(*_TO_A_SEAT, Field("reason", TEXT, "raison")),
             is_allowed_mid_action=True),
        Verb("note", "noter", N_("Write a note that only the GM sees"), telling.note,
             (Param("TEXT", Takes.LINE),), is_allowed_mid_action=True),
        Verb("remind", "rappel", N_("Be reminded of something in a later round"), turns.remind,
             (Param("TEXT", Takes.WORDS),), Fields(ROUNDS)),
        Verb("roll", "lancer, jet", N_("Roll any dice, such as 2d6+3"), by_hand.roll,
             (Param("EXPR", Takes.WORDS),), Fields(BY, DICE, TOTAL)),
        Verb("odds", "chances, probabilités", N_("Give the odds of a command"), None,
             (_COMMAND,), is_allowed_mid_action=True),
        Verb("undo", "annuler", N_("Take back the last command"), None),
        Verb("redo", "rétablir, refaire", N_("Play again what was taken back"), None),
        Verb("history", "historique", N_("List the last commands, numbered"), None,
             (Param("N", _BACK.takes, optional=True),), is_allowed_mid_action=True),
        Verb("strike", "rayer, biffer", N_("Strike out a past command, and replay the rest"), None,
             (_BACK,)),
        Verb("amend", "corriger, amender", N_("Replace a past command, and replay the rest"), None,
             (_BACK, _COMMAND)),
        Verb("insert", "insérer", N_("Play a forgotten command before a past one"), None,
             (_BACK, _COMMAND)),
        Verb("show", "voir, montrer, afficher", N_("Show the table, or a whole sheet"), None,
             (Param("NAME", Takes.PERSON, optional=True),), is_allowed_mid_action=True),
        Verb("help", "aide", N_("Explain a command or a rule"), None,
             (Param("TOPIC", Takes.LINE, ParamRole.TOPIC, optional=True),),
             is_allowed_mid_action=True),
    )  # fmt: skip
