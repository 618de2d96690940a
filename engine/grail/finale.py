"""The end of a war (G25)."""

from engine.grail.fighter import Fighter
from engine.messages import Refusal
from engine.model.events import Won
from engine.play.context import Play
from engine.table.alliances import find_side, sides_left
from engine.table.telling import unmask


def finale(play: Play[Fighter], named: str | None) -> None:
    if play.winner:
        raise Refusal("This war is over already.")
    if named is not None:
        team = find_side(play, named)
    elif len(left := sides_left(play)) == 1:
        (team,) = left
    else:
        raise Refusal("Several sides have a Servant up, or none has: name the side that wins.")
    side = [who for who in play.everyone() if who.team == team]
    servants = [who for who in side if who.is_a_contender and not who.gone]
    pairs = [each for servant in servants for each in (servant, servant.master)]
    if any(servant.adrift for servant in servants):  # as after a last Seal, spent to win
        pairs += (who for who in side if who.sheet.kind == "master")
    winners = [who for who in dict.fromkeys(pairs or side) if who and not who.gone]
    play.winner = side[0].side or side[0].name
    if masked := [who for who in play.everyone() if who.alias and who.key in play.campaign.sheets]:
        unmask(play, list(masked))
    play.emit(Won(play.winner, tuple(who.key for who in winners)))
