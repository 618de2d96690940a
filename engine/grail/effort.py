"""What a roll costs: effort, strain, spells and Command Seals (G7, G8, G20)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.dice.throwing import Pool
from engine.grail.wounds import can_give, drain
from engine.messages import Refusal
from engine.model.events import Became, Outcome, Term
from engine.play.context import Play
from engine.play.steps import Roll

if TYPE_CHECKING:
    from engine.grail.fighter import Fighter

EFFORTS = range(1, 7)
STRAINING = 5
BY_SEAL = 6


def share_of(full: int, divisor: int) -> int:
    """`full` divided by `divisor`, rounded up."""
    return -(-full // divisor)


def default_effort(who: Fighter) -> int:
    divisor = who.rules.weary_divisor
    for stat in ("endurance", "reserves"):
        if 0 < who.sheet.stats[stat] >= who.stat(stat) * divisor:
            return 1
    return 1 if who.exhausted else 2


def price(who: Fighter, effort: int, payer: Fighter) -> int:
    divisor = {3: who.rules.effort_divisor, 4: 3, 5: 2}.get(effort)
    full = max(who.full("reserves"), payer.full("reserves"))
    return max(1, share_of(full, divisor)) if divisor else 0


def spend(play: Play[Fighter], who: Fighter, points: int, cause: str, name: str = "") -> None:
    """Pay from one's own reserves. A Servant may spend their last point, and then vanishes."""
    if points > who.stat("reserves"):
        raise _too_poor(who, points, who.stat("reserves"))
    who.lose("reserves", points, cause, name)
    if points and who.gone:
        play.warn("{name} spends the last reserve and vanishes.", name=who.name)


def pay_effort(play: Play[Fighter], who: Fighter, effort: int, payer: Fighter) -> None:
    if effort == BY_SEAL:
        spend_seal(play, who, "effort", str(effort))
        if who.rules.open_dice:  # the Master may be out of the witnesses' sight
            play.emit(Became(who.key, "empowered"))
    elif effort > 2:
        for each in (who, payer):
            if each.exhausted:
                raise Refusal("{name} is exhausted: no effort of 3 to 5.", name=each.name)
        cost = price(who, effort, payer)
        if payer is who:
            spend(play, who, cost, "effort", str(effort))
        elif cost > can_give(payer):
            raise _too_poor(payer, cost, can_give(payer))
        else:
            drain(play, payer, cost, "effort", str(effort))


def _too_poor(who: Fighter, cost: int, has: int) -> Refusal:
    return Refusal(
        "This costs {cost}, and {name} has only {has} to give.", cost=cost, name=who.name, has=has
    )


def spend_seal(play: Play[Fighter], servant: Fighter, cause: str, name: str = "") -> None:
    master = servant.require_master()
    master.require_here()
    if not master.seals:
        raise Refusal("{name} has no Command Seal left.", name=master.name)
    master.emit_change("seals", master.seals, master.seals - 1, cause, name)
    master.change(seals_spent=master.state.seals_spent + 1)
    if not master.seals:
        play.warn(
            "This is {master}'s last seal: {name} will be adrift.",
            master=master.name,
            name=servant.name,
        )
        play.after_action.append(lambda: _release(master))


def _release(master: Fighter) -> None:
    for servant in master.servants():
        servant.cast_adrift("released")


def strain(play: Play[Fighter], payers: list[Fighter | None]) -> None:
    for payer in dict.fromkeys(payers):
        if payer is None or payer.gone:
            continue
        rules = payer.rules
        terms = (Term("endurance", payer.stat("endurance")),)
        difficulty = (Term("difficulty", rules.strain_difficulty),)
        roll = Roll(payer.key, "strain", (Pool(rules.strain_dice, 6),), terms, difficulty)
        holds = play.roll(roll) >= rules.strain_difficulty
        play.emit(Outcome(payer.key, "success" if holds else "failure"))
        if not holds:
            payer.change(exhausted="yes")
            play.emit(Became(payer.key, "exhausted"))
