"""Attacks, oppositions and plain Tests, from start to finish (L5 to L9, L13)."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.dice.odds import Odds
from engine.loss import checks, wounds
from engine.loss.checks import Check, CheckBasis
from engine.loss.exchange import Blow, Defence, damage_roll, exploits_left, fells
from engine.loss.hero import BARE_HANDS, Hero
from engine.loss.odds import attack_odds, chance_to_pass, opposed_odds
from engine.loss.rules import STEP
from engine.loss.sheet import Weapon
from engine.loss.talents import COMBAT_TALENTS, RANGED, TRAITS
from engine.messages import Refusal
from engine.model.events import Acted, Outcome, Term
from engine.names import fold, pick, shorten, suggestion
from engine.play import fursa, skills
from engine.play.context import Play
from engine.play.targets import check_target, choose_protector, refuse_options
from engine.schema.kinds import NAME
from engine.table.group_tests import TestResult

_NEEDS_A_ROLL = (
    *("def.exploits", "def.fursa", "def.archetype", "def.raises", "def.modifiers", "def.ignore"),
    *("def.mod", "def.dc", "def.total", "def.skill", "def.inspiration", "deny", "cancel"),
)


class ExchangeResult(NamedTuple):
    through: Defence | None  # with the Exploits that got through; None when the actor lost
    winnings: int = 0  # the Fursa that the actor takes once his own pool is cut (L8)


def test(play: Play[Hero], actor: Hero, what: str | None) -> TestResult:
    basis = _basis(play, actor, "", what, CheckBasis("test", "might")).with_skills(play, actor, "")
    exploits = checks.declare_exploits(play, actor, "")
    play.emit(basis.announce(actor, "test", (), exploits))
    check = checks.prepare(play, actor, "", basis, exploits)
    passes = _passes(play, check, lambda: (Odds(chance_to_pass(check.roll)),))
    fursa.after_action(actor)
    made_with = "+".join(filter(None, (basis.trait, basis.talent)))
    return TestResult(passes, made_with, check.roll.difficulty[0].value)


def attack(play: Play[Hero], aimed_at: Hero) -> None:
    attacker = play.actor()
    check_target(attacker, aimed_at)
    exploits = checks.declare_exploits(play, attacker, "")
    weapon = _choose_weapon(play, attacker)
    raises = [Term("gear", STEP * weapon.raises, weapon.name)] if weapon.raises else []
    trait = play.options.get("trait") or attacker.usual_trait(weapon.talent)
    basis = CheckBasis("attack", trait, weapon.talent, raises).with_skills(play, attacker, "")
    using, names = (("bare_hands",), ()) if weapon.name == BARE_HANDS else ((), (weapon.name,))
    called = tuple([skill.name for skill in basis.skills])
    skills.reveal_attacker(attacker)
    play.emit(Acted(attacker.key, "attack", (aimed_at.key,), using, (*names, *called), exploits))
    _fire(attacker, weapon)
    # A protector steps in before the roll: a failed attack's Fursa go to whoever faced it.
    target = choose_protector(play, attacker.key, aimed_at)
    first = checks.prepare(play, attacker, "", basis, exploits, target)
    options = play.options
    blow = Blow(attacker, weapon, basis.skills, options.get("effects", 0), options.get("damage"))
    result = _exchange(
        play,
        attacker,
        target,
        first,
        lambda on, who: _combat_defence(on, who, weapon),
        partial(_attack_odds, play, blow),
    )
    if result.through:
        _hit(play, blow, result.through)
    fursa.after_action(attacker)
    fursa.win(attacker, result.winnings)


def _attack_odds(play: Play[Hero], blow: Blow, first: Check | None, defence: Defence) -> Odds:
    has_life = bool(skills.spare_lives_for_odds(play, defence.target))
    return attack_odds(blow, first, defence, has_life)


def oppose(play: Play[Hero], opponent: Hero, what: str | None) -> None:
    actor = play.actor()
    check_target(actor, opponent)
    basis = _basis(play, actor, "", what, CheckBasis("test", "power")).with_skills(play, actor, "")
    exploits = checks.declare_exploits(play, actor, "")
    play.emit(basis.announce(actor, "oppose", (opponent.key,), exploits))
    first = checks.prepare(play, actor, "", basis, exploits, opponent)

    def resist(on: Play[Hero], who: Hero) -> CheckBasis | None:
        usual = CheckBasis("resist", basis.trait, basis.talent)
        theirs = _basis(on, who, "def.", on.options.get("vs"), usual)
        return None if who.status != "up" or "def" in on.options else theirs

    result = _exchange(play, actor, opponent, first, resist, opposed_odds)
    if result.through:
        play.emit(Outcome(actor.key, "wins", result.through.against))
    else:
        play.emit(Outcome(opponent.key, "wins"))
    fursa.after_action(actor)
    fursa.win(actor, result.winnings)


def _exchange(
    play: Play[Hero],
    actor: Hero,
    target: Hero,
    first: Check,
    resist: Callable[[Play[Hero], Hero], CheckBasis | None],
    odds: Callable[[Check | None, Defence], Odds],
) -> ExchangeResult:
    """The actor's Test and, if he passes it, his opponent's (L5, L6)."""

    def prepare_defence(on: Play[Hero]) -> Defence:
        who, opponent = on[target.key], on[actor.key]
        basis = resist(on, who)
        against = checks.cancel_exploits(on, who, "def.cancel", first.exploits)
        if not basis:
            refuse_options(on, _NEEDS_A_ROLL)
            return Defence(who, None, against)
        basis = basis.with_skills(on, who, "def.")
        own = checks.cancel_exploits(
            on, opponent, "cancel", checks.declare_exploits(on, who, "def.")
        )
        check = checks.prepare(on, who, "def.", basis, own, opponent, against)
        return Defence(who, check, against, basis.skills)

    # An impossible defence is refused whatever the dice would have said. Defaults never are.
    is_set = any(key.startswith(("def", "deny", "cancel", "vs")) for key in play.options)
    expected = [prepare_defence(play.fork())] if play.asking or is_set else []
    if not _passes(play, first, lambda: tuple(odds(first, each) for each in expected)):
        fursa.win(target, first.exploits)
        return ExchangeResult(None)
    defence = prepare_defence(play)
    if defence.check is None:
        play.confirm(lambda: (odds(None, defence),))
        return ExchangeResult(defence)
    total = play.roll(defence.check.roll, lambda: (odds(None, defence),))
    left = exploits_left(defence.against, defence.check.roll.target - total)
    play.emit(Outcome(target.key, "success" if left is None else "failure"))
    if left is None:
        fursa.win(target, defence.check.exploits)
        return ExchangeResult(None)
    if left < defence.against:
        play.emit(Outcome(target.key, "cancelled", defence.against - left))
    return ExchangeResult(defence._replace(check=None, against=left), defence.check.exploits)


def _passes(play: Play[Hero], check: Check, odds: Callable[[], tuple[Odds, ...]]) -> bool:
    passes = play.roll(check.roll, odds) >= check.roll.target
    play.emit(Outcome(check.roll.who, "success" if passes else "failure"))
    return passes


def _hit(play: Play[Hero], blow: Blow, through: Defence) -> None:
    attacker, target, exploits = blow.attacker, through.target, through.against
    effects = min(exploits, play.choose("effects", attacker, range(exploits + 1), 0))

    def odds() -> tuple[Odds]:
        return (_attack_odds(play, blow._replace(effects=effects), None, through),)

    if effects:
        play.emit(Outcome(attacker.key, "effects", effects))
    if fells(attacker, target, exploits - effects):
        play.emit(Outcome(target.key, "felled"))
        play.confirm(None if "effects" in play.options else odds)
        points = sum(target.boxes)
    else:
        roll = damage_roll(blow, through, exploits - effects)
        points = max(0, play.roll(roll, odds if exploits else None))
        play.emit(Outcome(target.key, "damage", points))
    wounds.wound(play, target, points)
    if points:
        skills.inflict(attacker, blow.skills, target)


def _fire(attacker: Hero, weapon: Weapon) -> None:
    if (shots := attacker.shots(weapon)) == 0:
        raise Refusal("{weapon} has no shot left: `reload` it.", weapon=weapon.name)
    if shots:
        attacker.load(weapon, shots - 1)
        attacker.emit_change("shots", shots, shots - 1, name=weapon.name)


def reload(play: Play[Hero], name: str | None) -> None:
    who = play.actor()
    spent = [weapon for weapon in who.sheet.weapons if who.shots(weapon) != weapon.shots]
    weapon = (
        _weapon_named(who, name)
        if name
        else min(spent, key=lambda w: bool(who.shots(w)), default=None)
    )
    if not weapon or weapon not in spent:
        raise Refusal("{name} has nothing to reload.", name=who.name)
    before = who.shots(weapon) or 0
    who.load(weapon, weapon.shots or 0)
    who.emit_change("shots", before, weapon.shots or 0, name=weapon.name)


def _choose_weapon(play: Play[Hero], attacker: Hero) -> Weapon:
    names = [weapon.name for weapon in attacker.weapons]
    return _weapon_named(
        attacker, play.choose("with", attacker, names, play.usual("with", names[0]))
    )


def _weapon_named(attacker: Hero, typed: str) -> Weapon:
    weapons = {fold(weapon.name): weapon for weapon in reversed(attacker.weapons)}
    if fold(typed) not in weapons and COMBAT_TALENTS.find(typed) == BARE_HANDS:
        typed = BARE_HANDS
    if key := pick(typed, {key: weapon.name for key, weapon in weapons.items()}):
        return weapons[key]
    hint = suggestion(typed, (weapon.name for weapon in attacker.sheet.weapons or attacker.weapons))
    raise Refusal(
        "{name} has no weapon “{weapon}”: {hint}",
        name=attacker.name,
        weapon=shorten(typed),
        hint=hint,
    )


def _combat_defence(play: Play[Hero], who: Hero, weapon: Weapon) -> CheckBasis | None:
    hands, trait = max(("melee", "brawl"), key=who.rating), play.options.get("def.trait")
    defences = {
        "parry": CheckBasis("parry", trait or "might", hands, who.gear_for("parry")),
        "dodge": CheckBasis("dodge", trait or who.usual_trait("dodge"), "dodge"),
    }
    if weapon.talent in RANGED and not who.rules.parry_ranged:
        del defences["parry"]
    if who.status != "up":
        defences.clear()
    totals = {name: sum([t.value for t in each.terms(who)]) for name, each in defences.items()}
    best = max(totals, key=totals.__getitem__, default="none")
    name = play.choose("def", who, (*defences, "none"), best)
    if name == "none":
        return None
    who.require_able()
    if name not in defences:
        raise Refusal("A ranged attack cannot be parried: dodge it.")
    return defences[name]


def _basis(
    play: Play[Hero], who: Hero, side: str, typed: str | None, usual: CheckBasis
) -> CheckBasis:
    """Read `trait+talent`, in either order. A Talent of the game's brings its usual Trait."""
    if typed is None:
        talent = play.choose(side + "talent", who, ("", *who.sheet.talents), usual.talent)
        trait = usual.trait if talent == usual.talent else who.usual_trait(talent) or usual.trait
        trait = play.choose(side + "trait", who, TRAITS, trait)
        return CheckBasis(usual.purpose, TRAITS.require(trait), talent)
    first, _, second = (word.strip() for word in typed.partition("+"))
    if TRAITS.find(second) and not TRAITS.find(first):
        first, second = second, first
    is_a_talent_alone = not second and not TRAITS.find(first)
    if is_a_talent_alone and who.usual_trait(first):
        first, second = who.usual_trait(first), first
    elif is_a_talent_alone and who.sheet.talent_name(first):
        if side + "trait" not in play.options:
            raise Refusal("Name a Trait too, as in mind+{talent}.", talent=first)
        second = first
    first = play.options.get(side + "trait", first)
    if "+" in second or TRAITS.find(second):
        raise Refusal("A Test adds one Trait and one Talent, such as might+melee.")
    return CheckBasis(
        usual.purpose,
        TRAITS.require(first),
        second and (COMBAT_TALENTS.find(second) or NAME.read(second)),
    )
