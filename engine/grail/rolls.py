"""The action roll: what goes into it and what it costs (G6, G7, G11, G22, G24)."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.dice.throwing import Pool
from engine.grail import effort
from engine.grail.fighter import Fighter
from engine.grail.sheet import RIDING, GrailSkill
from engine.messages import Refusal
from engine.model.events import Term
from engine.play import effects, fursa_tokens, skills
from engine.play.context import Play
from engine.play.steps import Roll

_MODS = (0, 1, 2, 3, 5, -1, -2, -3, -5)
_PURPOSES = {"attack": "attack", "spell": "attack", "test": "test", "resist": "test"}


class Attempt(NamedTuple):
    """An action roll that is paid for and not yet rolled."""

    roll: Roll
    effort: int
    strained: Fighter | None  # who owes a strain test afterwards


def attempt(
    play: Play[Fighter],
    who: Fighter,
    side: str,
    purpose: str,
    stats: Sequence[str],
    called: Sequence[GrailSkill],
    penalties: Sequence[Term] = (),
) -> Attempt:
    """Ask for and pay one side's options. `side` is "" for the actor, "def." for their opponent."""
    rules = who.rules
    dice = play.choose(side + "effort", who, effort.EFFORTS, effort.default_effort(who))
    payers = ("self", "master") if 2 < dice < effort.BY_SEAL and who.master else ()
    by_master = play.choose(side + "pay", who, payers, "self") == "master"
    payer = who.require_master() if by_master else who
    tokens = choose_tokens(play, who, side + "fursa", who.state.fursa)
    mod = play.choose(side + "mod", who, sorted(_MODS), 0)

    for skill in called:
        skills.spend_use(play, who, skill)
    if purpose in ("spell", "shield"):
        effort.spend(play, who, rules.spell_cost, purpose)
    effort.pay_effort(play, who, dice, payer)
    fursa_tokens.spend(who, tokens, "spent")

    words = (_PURPOSES.get(purpose, "defence"), *stats)
    bonuses = [
        *effects.roll_terms(called, words),
        Term("legend", who.legend),
        Term("edge", who.state.edge),
        Term("fursa", tokens * rules.fursa_bonus),
        *effects.roll_terms(effects.active_effects(who), words),
        *penalties,
        Term("mod", mod),
    ]
    terms = (*[Term(stat, who.stat(stat)) for stat in stats], *[t for t in bonuses if t.value])
    if who.state.edge:
        who.change(edge=0)
    announced = play.options.get(side + "total")
    roll = Roll(who.key, purpose, (Pool(dice, 6),), terms, (), announced, side + "action")
    return Attempt(roll, dice, payer if dice == effort.STRAINING else None)


def skill_names(called: Sequence[GrailSkill]) -> tuple[str, ...]:
    return tuple([skill.name for skill in called if skill.name != RIDING])


def choose_tokens(play: Play[Fighter], who: Fighter, key: str, most: int) -> int:
    """Ask for a number of Exploits or Fursa, unless the house rules turn them off."""
    if who.rules.fursa:
        return play.choose(key, who, range(min(most, 10) + 1), 0)
    if key in play.options:
        raise Refusal("{key}= needs Fursa, which the house rules turn off.", key=key)
    return 0


def declare_exploits(play: Play[Fighter], actor: Fighter) -> tuple[int, Term]:
    exploits = choose_tokens(play, actor, "exploits", actor.rules.max_exploits)
    fursa_tokens.check_exploits(exploits, actor.rules.max_exploits)
    return exploits, Term("exploits", -exploits * actor.rules.exploit_penalty)


def cancel_exploits(play: Play[Fighter], opponents: Sequence[Fighter], exploits: int) -> int:
    """Before the roll, opponents may spend Fursa so that Exploits bring neither die nor token."""
    most = min([exploits, *[opponent.state.fursa for opponent in opponents]])
    cancelled = choose_tokens(play, opponents[0], "def.cancel", most)
    fursa_tokens.check_cancel(cancelled, exploits)
    for opponent in opponents:
        fursa_tokens.spend(opponent, cancelled, "cancel")
    return cancelled
