"""Attacks, oppositions and plain Tests, from start to finish (L5 to L9, L13)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.dice.odds import Odds
from engine.loss import checks, forecast
from engine.loss.checks import Check
from engine.loss.exchange import Resistance, damage_roll, exploits_left, fells
from engine.loss.hero import BARE_HANDS, Hero
from engine.loss.rules import STEP
from engine.loss.sheet import COMBAT_TALENTS, RANGED, TRAIT_OF, TRAITS, Weapon
from engine.messages import Refusal
from engine.model.events import Acted, Outcome, Term
from engine.names import fold, pick, shorten, suggestion
from engine.play import fursa
from engine.play.context import Play
from engine.play.targets import check_target, choose_protector, refuse_options
from engine.schema.kinds import NAME

_NEEDS_A_ROLL = (
    *("def.exploits", "def.fursa", "def.archetype", "def.raises", "def.modifiers", "def.ignore"),
    *("def.mod", "def.dc", "def.total", "deny", "cancel"),
)


class Pairing(NamedTuple):
    trait: str
    talent: str  # empty for a Trait alone

    def announce(self, who: Hero, action: str, targets: tuple[str, ...], exploits: int) -> Acted:
        if self.talent in TRAIT_OF or not self.talent:
            return Acted(who.key, action, targets, tuple(filter(None, self)), (), exploits)
        name = who.sheet.talent_name(self.talent) or self.talent
        return Acted(who.key, action, targets, (self.trait,), (name,), exploits)


class Settled(NamedTuple):
    exploits: int | None  # those that got through; None when the actor lost
    winnings: int = 0  # the Fursa that the actor takes once his own pool is cut (L8)


def test(play: Play[Hero], what: str | None) -> None:
    actor = play.actor()
    pairing = _pairing(play, actor, "", what, Pairing("might", ""))
    exploits = checks.declare_exploits(play, actor, "")
    play.emit(pairing.announce(actor, "test", (), exploits))
    check = checks.prepare(play, actor, "", "test", actor.aptitude(*pairing), exploits)
    _passes(play, check, lambda: (Odds(forecast.chance_to_pass(check.roll)),))
    fursa.action_resolved(actor)


def attack(play: Play[Hero], aimed_at: Hero) -> None:
    attacker = play.actor()
    check_target(attacker, aimed_at)
    exploits = checks.declare_exploits(play, attacker, "")
    weapon = _choose_weapon(play, attacker)
    bare = weapon.name == BARE_HANDS
    using, names = (("bare_hands",), ()) if bare else ((), (weapon.name,))
    play.emit(Acted(attacker.key, "attack", (aimed_at.key,), using, names, exploits))
    # A protector steps in before the roll: a failed attack's Fursa go to whoever faced it.
    target = choose_protector(play, attacker.key, aimed_at)
    aptitude = attacker.aptitude(TRAIT_OF[weapon.talent], weapon.talent)
    if weapon.raises:
        aptitude.append(Term("gear", STEP * weapon.raises, weapon.name))
    first = checks.prepare(play, attacker, "", "attack", aptitude, exploits, target)
    effects, announced = play.options.get("effects", 0), play.options.get("damage")

    result = _exchange(
        play,
        attacker,
        target,
        first,
        lambda on, who: _combat_defence(on, who, weapon),
        lambda test, defence: forecast.attack_odds(
            attacker, weapon, test, defence, effects, announced
        ),
    )
    if result.exploits is not None:
        _hit(play, attacker, weapon, target, result.exploits)
    fursa.action_resolved(attacker)
    fursa.win(attacker, result.winnings)


def oppose(play: Play[Hero], opponent: Hero, what: str | None) -> None:
    actor = play.actor()
    check_target(actor, opponent)
    pairing = _pairing(play, actor, "", what, Pairing("power", ""))
    exploits = checks.declare_exploits(play, actor, "")
    play.emit(pairing.announce(actor, "oppose", (opponent.key,), exploits))
    first = checks.prepare(play, actor, "", "test", actor.aptitude(*pairing), exploits, opponent)

    def resist(on: Play[Hero], who: Hero) -> tuple[str, Sequence[Term]]:
        theirs = _pairing(on, who, "def.", on.options.get("vs"), pairing)
        yields = who.status != "up" or "def" in on.options
        return "none" if yields else "resist", who.aptitude(*theirs)

    result = _exchange(play, actor, opponent, first, resist, forecast.opposed_odds)
    if result.exploits is None:
        play.emit(Outcome(opponent.key, "wins"))
    else:
        play.emit(Outcome(actor.key, "wins", result.exploits))
    fursa.action_resolved(actor)
    fursa.win(actor, result.winnings)


def _exchange(
    play: Play[Hero],
    actor: Hero,
    target: Hero,
    first: Check,
    resist: Callable[[Play[Hero], Hero], tuple[str, Sequence[Term]]],
    odds: Callable[[Check | None, Resistance], Odds],
) -> Settled:
    """The actor's Test and, if he passes it, his opponent's (L5, L6)."""

    def prepare_defence(on: Play[Hero]) -> Resistance:
        who, opponent = on[target.key], on[actor.key]
        purpose, aptitude = resist(on, who)
        against = checks.cancel_exploits(on, who, "def.cancel", first.exploits)
        if purpose == "none":
            refuse_options(on, _NEEDS_A_ROLL)
            return Resistance(who, None, against)
        own = checks.cancel_exploits(
            on, opponent, "cancel", checks.declare_exploits(on, who, "def.")
        )
        check = checks.prepare(on, who, "def.", purpose, aptitude, own, opponent, against)
        return Resistance(who, check, against)

    # An impossible defence is refused whatever the dice would have said.
    expected = prepare_defence(play.fork())
    if not _passes(play, first, lambda: (odds(first, expected),)):
        fursa.win(target, first.exploits)
        return Settled(None)
    defence = prepare_defence(play)
    if defence.check is None:
        play.confirm(lambda: (odds(None, defence),))
        return Settled(defence.against)
    total = play.roll(defence.check.roll, lambda: (odds(None, defence),))
    left = exploits_left(defence.against, defence.check.roll.target - total)
    play.emit(Outcome(target.key, "success" if left is None else "failure"))
    if left is None:
        fursa.win(target, defence.check.exploits)
        return Settled(None)
    if left < defence.against:
        play.emit(Outcome(target.key, "cancelled", defence.against - left))
    return Settled(left, defence.check.exploits)


def _passes(play: Play[Hero], check: Check, odds: Callable[[], tuple[Odds, ...]]) -> bool:
    passes = play.roll(check.roll, odds) >= check.roll.target
    play.emit(Outcome(check.roll.who, "success" if passes else "failure"))
    return passes


def _hit(play: Play[Hero], attacker: Hero, weapon: Weapon, target: Hero, exploits: int) -> None:
    effects = min(exploits, play.choose("effects", attacker, range(exploits + 1), 0))
    announced = play.options.get("damage")

    def odds() -> tuple[Odds]:
        through = Resistance(target, None, exploits)
        return (forecast.attack_odds(attacker, weapon, None, through, effects, announced),)

    if effects:
        play.emit(Outcome(attacker.key, "effects", effects))
    if fells(attacker, target, exploits - effects):
        play.emit(Outcome(target.key, "felled"))
        play.confirm(None if "effects" in play.options else odds)
        target.wound(sum(target.boxes))
        return
    roll = damage_roll(attacker, weapon, target, exploits - effects)
    points = max(0, play.roll(roll._replace(announced=announced), odds if exploits else None))
    play.emit(Outcome(target.key, "damage", points))
    target.wound(points)


def _choose_weapon(play: Play[Hero], attacker: Hero) -> Weapon:
    weapons = {fold(weapon.name): weapon for weapon in reversed(attacker.weapons)}
    names = [weapon.name for weapon in attacker.weapons]
    typed = play.choose("with", attacker, names, names[0])
    if fold(typed) not in weapons and COMBAT_TALENTS.find(typed) == BARE_HANDS:
        typed = BARE_HANDS
    if key := pick(typed, {key: weapon.name for key, weapon in weapons.items()}):
        return weapons[key]
    hint = suggestion(typed, names)
    raise Refusal(
        "{name} has no weapon “{weapon}”: {hint}",
        name=attacker.name,
        weapon=shorten(typed),
        hint=hint,
    )


def _combat_defence(play: Play[Hero], who: Hero, weapon: Weapon) -> tuple[str, Sequence[Term]]:
    hands = max(("melee", "brawl"), key=who.rating)
    defences = {
        "parry": who.aptitude("might", hands) + who.gear_for("parry"),
        "dodge": who.aptitude("agility", "dodge"),
    }
    if weapon.talent in RANGED and not who.rules.parry_ranged:
        del defences["parry"]
    if who.status != "up":
        defences.clear()
    best = max(defences, key=lambda name: sum([t.value for t in defences[name]]), default="none")
    name = play.choose("def", who, (*defences, "none"), best)
    if name == "none":
        return name, ()
    who.require_able()
    if name not in defences:
        raise Refusal("A ranged attack cannot be parried: dodge it.")
    return name, defences[name]


def _pairing(play: Play[Hero], who: Hero, side: str, typed: str | None, usual: Pairing) -> Pairing:
    """Read `trait+talent`, in either order. A combat Talent alone brings its usual Trait."""
    if typed is None:
        talent = play.choose(side + "talent", who, ("", *who.sheet.talents), usual.talent)
        trait = usual.trait if talent == usual.talent else TRAIT_OF.get(talent, usual.trait)
        trait = play.choose(side + "trait", who, TRAITS, trait)
        return Pairing(TRAITS.require(trait), talent)
    first, _, second = (word.strip() for word in typed.partition("+"))
    if TRAITS.find(second) and not TRAITS.find(first):
        first, second = second, first
    if not second and (alone := COMBAT_TALENTS.find(first)):
        return Pairing(TRAIT_OF[alone], alone)
    if "+" in second or TRAITS.find(second):
        raise Refusal("A Test adds one Trait and one Talent, such as might+melee.")
    return Pairing(
        TRAITS.require(first), second and (COMBAT_TALENTS.find(second) or NAME.read(second))
    )
