"""An attack from start to finish (G13 to G17)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from engine.dice.odds import Odds
from engine.grail import blows, effort, rolls, wounds
from engine.grail.blows import Blow, Defence
from engine.grail.fighter import Fighter
from engine.grail.grades import CRITICAL, compare
from engine.grail.odds import attack_odds
from engine.grail.pacts import is_recalled
from engine.grail.rolls import Attempt
from engine.grail.sheet import ATTACKS, CHOSEN_DEFENCES
from engine.grail.skills import choose_skills
from engine.messages import GameWord, Refusal
from engine.model.events import Acted, Outcome, Term
from engine.names import Vocabulary
from engine.play import conditions, effects, fursa_tokens, skills
from engine.play.context import Play
from engine.play.steps import Forecast, Roll
from engine.table.targets import announced_raw, check_target, choose_protector, refuse_options

AIMS = {
    "legs": "agility",
    "arms": "strength",
    "hands": "melee",
    "eyes": "ranged",
    "head": "intelligence",
}
DEFENDS_WITH = {
    "guard": "melee",
    "parry": "endurance",
    "dodge": "agility",
    "shield": "spellcraft",
    "antimagic": "antimagic",
}
DEFENCE_WORDS = Vocabulary(CHOSEN_DEFENCES, antimagic="anti-magie", none="aucune, aucun, rien")
DEFENCES = {
    "melee": ("guard", "parry", "dodge", "shield", "none"),
    "ranged": ("parry", "dodge", "shield", "none"),
    "spell": ("antimagic",),
}
_NEEDS_A_ROLL = ("def.effort", "def.pay", "def.skill", "def.fursa", "def.mod", "def.total")


def attack(play: Play[Fighter], targets: list[Fighter]) -> None:
    attacker = play.actor()
    for target in targets:
        check_target(attacker, target)
    blow = _prepare_blow(play, attacker, targets)
    total = play.roll(blow.attempt.roll, _check_defences(play, blow, targets))
    strained = [blow.attempt.strained]
    for target in _not_gone(targets):
        if not is_recalled(play, target):
            strained.append(_strike(play, blow, total, target))
    effort.strain(play, strained)
    fursa_tokens.after_action(attacker)


def _not_gone(targets: Iterable[Fighter]) -> Iterator[Fighter]:
    """The targets, each checked when its turn comes: one may have died paying for another."""
    return (target for target in targets if not target.gone)


def _prepare_blow(play: Play[Fighter], attacker: Fighter, targets: list[Fighter]) -> Blow:
    called = choose_skills(play, attacker, "skill", ("attack", *blows.ROLLS_WITH.values()))
    usual = next((skill.attack for skill in called if skill.attack), play.usual("with", "melee"))
    kind = play.choose("with", attacker, ATTACKS, usual)
    exploits, gamble = rolls.declare_exploits(play, attacker)
    aim = play.choose("aim", attacker, ("none", *AIMS), "none")
    outclassed = not attacker.is_servant and any(target.is_servant for target in targets)
    exceptional = play.choose("exceptional", attacker, (False, True) if outclassed else (), False)

    using = (kind, aim) if aim in AIMS else (kind,)
    keys = tuple([target.key for target in targets])
    skills.reveal_attacker(attacker)
    play.emit(Acted(attacker.key, "attack", keys, using, rolls.skill_names(called), exploits))
    attacker.begin_action(play)
    penalties = (Term("aim", -attacker.rules.aim_penalty if aim in AIMS else 0), gamble)
    purpose = "spell" if kind == "spell" else "attack"
    paid = rolls.attempt(play, attacker, "", purpose, [blows.ROLLS_WITH[kind]], called, penalties)
    protector = play.options.get("def.by")
    defenders = [play.find(protector)] if protector else targets
    cancelled = rolls.cancel_exploits(play, defenders, exploits)
    stat = AIMS.get(aim, "endurance")
    left, raw = exploits - cancelled, announced_raw(play)
    return Blow(attacker, kind, called, paid, stat, left, cancelled, exceptional, raw)


def _check_defences(play: Play[Fighter], blow: Blow, targets: list[Fighter]) -> Forecast | None:
    """Try the defences before the roll, so that a stepped attack cannot get stuck after it."""
    if not play.asking:
        return None
    scratch = play.fork()
    left = _not_gone(scratch[target.key] for target in targets)
    defences = [_prepare_defence(scratch, blow, target) for target in left]
    return lambda: tuple(_odds(scratch, blow, defence, None)[0] for defence in defences)


def _odds(play: Play[Fighter], blow: Blow, defence: Defence, total: int | None) -> tuple[Odds]:
    take, lives = wounds.given_take(play), skills.spare_lives_for_odds(play, defence.target)
    return (attack_odds(blow, defence, total, take, play.options.get("damage"), lives),)


def _strike(play: Play[Fighter], blow: Blow, total: int, aimed_at: Fighter) -> Fighter | None:
    """Resolve the attack on one target, and return who owes a strain test for the defence."""
    defence = _prepare_defence(play, blow, aimed_at)
    target = defence.target
    against = play.roll(defence.attempt.roll, partial(_odds, play, blow, defence, total))
    grade = compare(blow.attacker, target, total - against, blow.exploits)
    if grade > 1:
        points = _roll_damage(play, blow, defence, grade)
        wounds.take_damage(play, target, points, blow.stat)
        if points:
            skills.inflict(blow.attacker, blow.skills, target)
    if blow.kind == "spell":
        any_spell, strong_spell = target.rules.antimagic_wear
        wear = {3: strong_spell, CRITICAL: target.stat("antimagic")}.get(grade, any_spell)
        target.lose("antimagic", wear, "wear")
    return defence.attempt.strained


def _roll_damage(play: Play[Fighter], blow: Blow, defence: Defence, grade: int) -> int:
    target = defence.target
    points: int | None = play.options.get("damage")
    if points is not None:
        points = conditions.absorb(target, points)
        play.emit(Outcome(target.key, "announced", points))
        return points
    wound = blows.wound_roll(blow, grade)._replace(against=target.key)
    margin = play.roll(wound) - play.roll(blows.soak_roll(blow, defence))
    points = blows.damage_of(margin, blows.damage_divisor(blow, target))
    reduced, points = points < margin, conditions.absorb(target, points)
    play.emit(Outcome(target.key, "reduced" if reduced else "damage", points))
    return points


def default_defence(target: Fighter, allowed: Sequence[str]) -> str:
    if "antimagic" in allowed:
        return "antimagic"
    if target.state.phase == "dephasing":
        return "none"
    can_shield = target.stat("reserves") > target.rules.spell_cost
    lasting = effects.active_effects(target)

    def bonus(name: str) -> int:
        terms = effects.roll_terms(lasting, ("defence", DEFENDS_WITH[name]))
        return target.stat(DEFENDS_WITH[name]) + sum([term.value for term in terms])

    rolled = (name for name in allowed if name != "none" and (can_shield or name != "shield"))
    return max(rolled, key=bonus, default="none")


def _prepare_defence(play: Play[Fighter], blow: Blow, aimed_at: Fighter) -> Defence:
    target = choose_protector(play, blow.attacker.key, aimed_at)
    if target is not aimed_at:
        target.begin_action(play)
    forbidden = skills.forbidden_defences(blow.attacker, blow.skills)
    allowed = [name for name in DEFENCES[blow.kind] if name not in forbidden]
    name = play.choose("def", target, allowed, default_defence(target, allowed))
    if name not in allowed:
        raise Refusal(
            "Against this attack ({kind}), the defence is one of: {defences}.",
            kind=GameWord(blow.kind),
            defences=DEFENCE_WORDS.listed(allowed),
        )
    if (take := wounds.given_take(play)) is not None:
        wounds.split(target, 0, take)  # refused now rather than only when the blow lands
    if name == "none":
        refuse_options(play, _NEEDS_A_ROLL, also="def.cancel" if blow.cancelled else "")
        agility = (Term("agility", target.stat("agility")),)
        still = Roll(target.key, "undefended", (), agility, part="def.action")
        return Defence(target, Attempt(still, 0, None))
    if name != "antimagic":
        target.begin_action(play)
    called = choose_skills(play, target, "def.skill", ("defence", DEFENDS_WITH[name]))
    paid = rolls.attempt(play, target, "def.", name, [DEFENDS_WITH[name]], called)
    return Defence(target, paid, called)
