"""Attacks, oppositions and plain Tests, from start to finish (L5 to L9, L13)."""

from functools import partial

from engine.dice.odds import Odds
from engine.loss import checks, tallies, wounds
from engine.loss.blows import Blow, Defence, damage_roll, fells
from engine.loss.checks import Check, CheckBasis
from engine.loss.exchange import Exchange
from engine.loss.hero import BARE_HANDS, Hero
from engine.loss.odds import attack_odds, chance_to_pass, opposed_odds
from engine.loss.rules import STEP
from engine.loss.sheet import LossSheet, Weapon
from engine.loss.talents import COMBAT_TALENTS, TALENTS, TRAITS, talent_key
from engine.messages import GameWord, Refusal
from engine.model.events import Acted, Outcome, Term
from engine.names import fold, pick, shorten, suggestion
from engine.play import conditions, fursa_tokens, skills
from engine.play.context import Play
from engine.schema.kinds import NAME
from engine.table.group_tests import TestResult
from engine.table.targets import announced_raw, check_target, choose_protector

_FIRST_TALLY = "Score"  # the name that a step offers, which reads the same in both languages


def test(play: Play[Hero], actor: Hero, what: str | None) -> TestResult:
    basis = _basis(play, actor, "", what, CheckBasis("test", "might")).with_skills(play, actor, "")
    exploits = checks.declare_exploits(play, actor, "")
    play.emit(basis.announce(actor, "test", (), exploits))
    check = checks.prepare(play, actor, "", basis, exploits)
    passes = checks.passes(play, check, lambda: (Odds(chance_to_pass(check.roll)),))
    fursa_tokens.after_action(actor)
    made_with = "+".join(filter(None, (basis.trait, basis.talent)))
    return TestResult(passes, made_with, check.roll.difficulty[0].value)


def attack(play: Play[Hero], aimed_at: list[Hero]) -> None:
    attacker = play.actor()
    for each in aimed_at:
        check_target(attacker, each)
    exploits = checks.declare_exploits(play, attacker, "")
    weapon = _choose_weapon(play, attacker)
    raises = [Term("gear", STEP * weapon.raises, weapon.name)] if weapon.raises else []
    trait = play.options.get("trait") or attacker.trait_for(weapon)
    basis = CheckBasis("attack", trait, weapon.talent, raises).with_skills(play, attacker, "")
    using, names = (("bare_hands",), ()) if weapon.name == BARE_HANDS else ((), (weapon.name,))
    called = tuple([skill.name for skill in basis.skills])
    skills.reveal_attacker(attacker)
    keys = tuple([each.key for each in aimed_at])
    play.emit(Acted(attacker.key, "attack", keys, using, (*names, *called), exploits))
    _fire(attacker, weapon)
    # A protector steps in before the roll: a failed attack's Fursa go to whoever faced it.
    targets = [choose_protector(play, attacker.key, each) for each in aimed_at]
    first = checks.prepare(play, attacker, "", basis, exploits, targets[0])
    effects, damage = play.options.get("effects", 0), play.options.get("damage")
    blow = Blow(attacker, weapon, basis.skills, effects, damage, announced_raw(play))
    resist, odds = partial(_combat_defence, blow), partial(_attack_odds, play, blow)
    exchange = Exchange(play, first, resist, odds)
    for target in targets if exchange.passes(targets) else ():
        if not target.gone and (through := exchange.defend(target)):
            _hit(play, blow, through, against=target.key if len(targets) > 1 else "")
    exchange.end()


def _attack_odds(play: Play[Hero], blow: Blow, first: Check | None, defence: Defence) -> Odds:
    has_life = bool(skills.spare_lives_for_odds(play, defence.target))
    return attack_odds(blow, first, defence, has_life)


def oppose(play: Play[Hero], opponent: Hero, what: str | None) -> None:
    actor = play.actor()
    check_target(actor, opponent)
    running = play.usual("tally", "")  # the app names it, where a script must ask for it
    tally = play.choose("tally", actor, ("", *(play.fight.tallies or [_FIRST_TALLY])), running)
    tally = tallies.known_as(play, tally)
    if "goal" in play.options and not tally:
        raise Refusal("A goal needs a tally: add tally=NAME.")

    def basis_of(
        on: Play[Hero], who: Hero, side: str, typed: str | None, usual: CheckBasis
    ) -> CheckBasis:
        usual = tallies.last_basis(who, tally, usual) if running else usual
        basis = _basis(on, who, side, typed, usual)
        if tally:
            who.change(contest=(tally, basis.trait, basis.talent))
        return basis

    if tally and "vs" in play.options:  # it stays theirs, even if they need not roll this time
        basis_of(play, opponent, "def.", play.options["vs"], CheckBasis("resist"))
    basis = basis_of(play, actor, "", what, CheckBasis("test", "power"))
    basis = basis.with_skills(play, actor, "")
    exploits = checks.declare_exploits(play, actor, "")
    play.emit(basis.announce(actor, "oppose", (opponent.key,), exploits))
    first = checks.prepare(play, actor, "", basis, exploits, opponent)

    def resist(on: Play[Hero], who: Hero) -> CheckBasis | None:
        usual = CheckBasis("resist", basis.trait, basis.talent)
        theirs = basis_of(on, who, "def.", on.options.get("vs"), usual)
        return None if who.status != "up" or "def" in on.options else theirs

    exchange = Exchange(play, first, resist, opposed_odds)
    through = exchange.defend(opponent) if exchange.passes([opponent]) else None
    winner, loser, left = (actor, opponent, through.against) if through else (opponent, actor, 0)
    play.emit(Outcome(winner.key, "wins", left))
    if tally:
        tallies.score(play, tally, winner, loser, 1 + left)
    exchange.end()


def _hit(play: Play[Hero], blow: Blow, through: Defence, against: str) -> None:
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
        roll = damage_roll(blow, through, exploits - effects)._replace(against=against)
        points = conditions.absorb(target, max(0, play.roll(roll, odds if exploits else None)))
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
    emptiest = min(spent, key=lambda weapon: bool(who.shots(weapon)), default=None)
    weapon = _weapon_named(who, name) if name else emptiest
    if not weapon or weapon not in spent:
        raise Refusal("{name} has nothing to reload.", name=who.name)
    before = who.shots(weapon) or 0
    who.load(weapon, weapon.shots or 0)
    who.emit_change("shots", before, weapon.shots or 0, name=weapon.name)


def _choose_weapon(play: Play[Hero], attacker: Hero) -> Weapon:
    names = [weapon.name for weapon in attacker.weapons]
    chosen = play.choose("with", attacker, names, play.usual("with", names[0]))
    weapon, usual = _weapon_named(attacker, chosen), attacker.weapons[0]
    if weapon.name == BARE_HANDS and "with" not in play.options and attacker.shots(usual) == 0:
        play.warn("{weapon} needs reloading: this is with bare hands.", weapon=usual.name)
    return weapon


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


def _combat_defence(blow: Blow, play: Play[Hero], who: Hero) -> CheckBasis | None:
    hands, trait = max(("melee", "brawl"), key=who.rating), play.options.get("def.trait")
    defences = {
        "parry": CheckBasis("parry", trait or "might", hands, who.gear_for("parry")),
        "dodge": CheckBasis("dodge", trait or who.usual_trait("dodge"), "dodge"),
    }
    if blow.weapon.is_ranged and not who.rules.parry_ranged:
        del defences["parry"]
    forbidden = skills.forbidden_defences(blow.attacker, blow.skills)
    defences = {name: each for name, each in defences.items() if name not in forbidden}
    if who.status != "up":
        defences.clear()
    totals = {name: each.standing_bonus(who) for name, each in defences.items()}
    best = max(totals, key=totals.__getitem__, default="none")
    name = play.choose("def", who, (*defences, "none"), best)
    if name == "none":
        return None
    who.require_able()
    if name in forbidden:
        raise Refusal(
            "This blow allows no {defence}: choose another defence.", defence=GameWord(name)
        )
    if name not in defences:
        raise Refusal("A ranged attack cannot be parried: dodge it.")
    return defences[name]


def _basis(
    play: Play[Hero], who: Hero, side: str, typed: str | None, usual: CheckBasis
) -> CheckBasis:
    """Read `trait+talent`, in either order. A Talent of the game's brings its usual Trait."""
    if typed is None:
        usual = usual._replace(talent=who.sheet.talent_name(usual.talent) or usual.talent)
        talent = play.choose(side + "talent", who, ("", *who.sheet.talents), usual.talent)
        talent = talent if talent == usual.talent else _completed(play, who, talent)
        trait = usual.trait if talent == usual.talent else who.usual_trait(talent) or usual.trait
        trait = play.choose(side + "trait", who, TRAITS, trait)
        return CheckBasis(usual.purpose, TRAITS.require(trait), talent)
    first, _, second = (word.strip() for word in typed.partition("+"))
    if TRAITS.find(second) and not TRAITS.find(first):
        first, second = second, first
    is_a_talent_alone = not second and not TRAITS.find(first)
    if is_a_talent_alone:
        first = _completed(play, who, first)
    elif "+" not in second and not TRAITS.find(second):
        second = _completed(play, who, second)
    if is_a_talent_alone and who.usual_trait(first):
        first, second = who.usual_trait(first), first
    elif is_a_talent_alone and who.sheet.talent_name(first):
        if side + "trait" not in play.options:
            raise Refusal("Name a Trait too, as in mind+{talent}.", talent=first)
        second = first
    first = play.options.get(side + "trait", first)
    if "+" in second or TRAITS.find(second):
        raise Refusal("A Test adds one Trait and one Talent, such as might+melee.")
    trait = TRAITS.require(first)
    talent = second and (COMBAT_TALENTS.find(second) or NAME.read(second))
    return CheckBasis(usual.purpose, trait, talent)


def _completed(play: Play[Hero], who: Hero, typed: str) -> str:
    """The one Talent that a text begins: the sheet's own first, then anyone's, then the game's."""
    if not fold(typed) or who.sheet.talent_name(typed) or TALENTS.find(typed):
        return typed
    sheets = [each for each in play.campaign.sheets.values() if isinstance(each, LossSheet)]
    if any(sheet.talent_name(typed) for sheet in sheets):
        return typed
    listed = [name for key, others in TALENTS.synonyms.items() for name in (*others, key)]
    for names in (who.sheet.talents, [name for each in sheets for name in each.talents], listed):
        begun = {talent_key(name): name for name in names if fold(name).startswith(fold(typed))}
        if len(begun) == 1:
            return begun.popitem()[1]
    play.warn("Nobody has the Talent “{talent}”: it counts as 0.", talent=shorten(typed))
    return typed
