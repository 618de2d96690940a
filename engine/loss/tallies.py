"""Long oppositions, such as a chase or a negotiation (L20)."""

from msgspec.structs import replace

from engine.loss.checks import CheckBasis
from engine.loss.hero import Hero
from engine.model.events import Scored
from engine.names import fold
from engine.play.context import Play


def known_as(play: Play[Hero], typed: str) -> str:
    return next((name for name in play.fight.tallies if fold(name) == fold(typed)), typed)


def last_basis(who: Hero, tally: str, usual: CheckBasis) -> CheckBasis:
    """What they last rolled for a tally, or else what their side did, or else anyone."""
    others = filter(None, map(who.scene.get, who.scene.fight.tallies.get(tally, ())))
    for each in (who, *sorted(others, key=lambda other: not other.is_friend(who))):
        if each.state.contest[:1] == (tally,):
            _tally, trait, talent = each.state.contest
            return CheckBasis(usual.purpose, trait, talent)
    return usual


def _totals(play: Play[Hero], scores: dict[str, int]) -> dict[str, int]:
    """For each person, their side's score, or their own if the others are all of that side."""
    teams = {who.key: who.team for who in map(play.get, scores) if who}
    if len(set(teams.values())) == 1:
        return {key: scores[key] for key in teams}
    return {key: sum(scores[k] for k in teams if teams[k] == team) for key, team in teams.items()}


def score(play: Play[Hero], tally: str, winner: Hero, loser: Hero, points: int) -> None:
    """The loser is listed too, and the tally goes last, as the one that is running."""
    others = dict(play.fight.tallies)
    scores = dict(others.pop(tally, {}))
    scores[winner.key] = scores.get(winner.key, 0) + points
    scores.setdefault(loser.key, 0)
    goals = dict(play.fight.goals)
    goal = play.options.get("goal", goals.pop(tally, 0))
    totals = _totals(play, scores)
    first = max((winner.key, *totals), key=totals.__getitem__)  # a new goal may be behind them
    is_won = 0 < goal <= totals[first]
    play.emit(Scored(winner.key, tally, points, scores[winner.key], is_won and first == winner.key))
    if is_won and first != winner.key:
        play.emit(Scored(first, tally, 0, scores[first], won=True))
    if is_won:
        for who in filter(None, map(play.get, scores)):
            who.change(contest=())
    else:
        others[tally] = scores
        goals |= {tally: goal} if goal else {}
    play.fight = replace(play.fight, tallies=others, goals=goals)
