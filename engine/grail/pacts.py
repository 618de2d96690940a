"""Between Masters and Servants: sharing, seals, pacts, dephasing, recovery (G19 to G23)."""

from engine.grail.effort import share_of, spend_seal
from engine.grail.fighter import Fighter
from engine.grail.sheet import STATS
from engine.grail.wounds import can_give, drain
from engine.messages import Refusal
from engine.model.events import Acted, Became, Outcome
from engine.play.arguments import Group
from engine.play.context import Play
from engine.table.order import bring_to

_RECALL = "def.recall"  # a choice that no step offers: the command `seal recall` makes it


def share(play: Play[Fighter], giver: Fighter, receiver: Fighter, points: int) -> None:
    giver.require_here()
    receiver.require_here()
    from_master = receiver.master is giver
    if not from_master and giver.master is not receiver:
        raise Refusal(
            "{giver} and {receiver} are not bound by a pact.",
            giver=giver.name,
            receiver=receiver.name,
        )
    forced = play.options.get("forced", False)
    if forced and not from_master:
        raise Refusal("A Servant cannot be forced to give: leave out forced=.")
    available = can_give(giver) if from_master else giver.stat("reserves") - 1
    moved = min(points, available, receiver.room("reserves"))
    play.emit(Acted(giver.key, "drained" if forced else "share", (receiver.key,)))
    if forced or not from_master:  # the Servant's own doing
        servant = receiver if from_master else giver
        servant.require_able()
        servant.begin_action(play)
    drain(play, giver, moved, "sharing")
    receiver.regain("reserves", moved, "sharing")
    if not moved:
        play.emit(Outcome(receiver.key, "unchanged"))
    play.confirm()


def seal(play: Play[Fighter], order: str, servant: Fighter) -> None:
    servant.require_here()
    master = servant.require_master()
    with play.in_fight((order == "recall" and servant.fight_key) or play.fight_key):
        play.emit(Acted(master.key, order, (servant.key,)))
        spend_seal(play, servant, "")
        if order == "recall":
            servant.enter("present")
            bring_to(play, servant, master)
        elif order == "restore":
            if not servant.room("reserves"):
                play.warn("{name}'s reserves are full already.", name=servant.name)
            servant.regain("reserves", servant.full("reserves"), "seal")


def seal_before_a_defence(defender: str, order: str, servant: Fighter) -> dict[str, str]:
    return {_RECALL: defender} if (order, servant.key) == ("recall", defender) else {}


def is_recalled(play: Play[Fighter], target: Fighter) -> bool:
    """Whether a seal takes the target out of a blow's reach, as they were about to defend (T18)."""
    if play.choose(_RECALL, target, (), "") != target.key:
        return False
    play.confirm()
    seal(play, "recall", target)
    play.emit(Became(target.key, "snatched"))
    return True


def pact(play: Play[Fighter], servant: Fighter, master: Fighter) -> None:
    servant.require_here()
    master.require_here()
    if not servant.adrift:
        raise Refusal("{name} is not an adrift Servant.", name=servant.name)
    if master.sheet.kind != "master":
        raise Refusal("{name} is not a Master.", name=master.name)
    if not master.seals:
        raise Refusal("{name} has no Command Seal left.", name=master.name)
    if bound := next((other for other in master.servants() if not other.gone), None):
        raise Refusal("{name} is still bound to {servant}.", name=master.name, servant=bound.name)
    servant.bind_to(master)
    play.emit(Acted(servant.key, "pact", (master.key,)))


def sever(play: Play[Fighter], servant: Fighter) -> None:
    """End a pact as a last seal would, and spend none (G21)."""
    servant.require_here()
    if not servant.is_servant or servant.adrift:
        servant.require_master()
    servant.cast_adrift("released")


def dephase(play: Play[Fighter], named: Fighter | None) -> None:
    servant = named or play.actor()
    servant.require_here()
    servant.require_in_this_fight()
    if not servant.is_servant or servant.adrift:
        servant.require_master()
    if servant.state.phase != "present":
        raise Refusal("{name} has already begun: `rephase` calls it off.", name=servant.name)
    servant.enter("dephasing" if play.fight.round else "dephased")


def rephase(play: Play[Fighter], servant: Fighter) -> None:
    servant.require_here()
    if servant.state.phase == "present":
        raise Refusal("{name} is already present.", name=servant.name)
    servant.enter("present")


def recover(play: Play[Fighter], characters: list[Fighter], means: str) -> None:
    for who in characters:
        try:
            _recover(who, means)
        except Refusal:
            if not isinstance(characters, Group):
                raise
    if not play.events:
        play.emit(Outcome("", "unchanged"))


def _recover(who: Fighter, means: str) -> None:
    who.require_here()
    if means == "rest":
        for stat in STATS:
            if stat != "reserves" or who.state.adrift != "orphaned":
                who.regain(stat, share_of(who.full(stat), who.rules.rest_divisor), means)
        return
    who.require_not_orphaned()
    if means == "soul" and not who.is_servant:
        raise Refusal("{name} is not a Servant.", name=who.name)
    who.regain("reserves", who.rules.soul if means == "soul" else who.rules.meal, means)
