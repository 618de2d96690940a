"""Sides, and the alliances between them (T18)."""

from collections.abc import Sequence

from engine.messages import Refusal
from engine.model.events import Allied
from engine.names import pick, shorten, suggestion
from engine.play.context import Play
from engine.play.scene import Scene


def sides(scene: Scene) -> dict[str, str]:
    """Their names, by key."""
    return {who.team: who.side for who in scene.everyone() if who.side}


def find_side(scene: Scene, word: str) -> str:
    if key := pick(word, known := sides(scene)):
        return key
    hint = suggestion(word, known.values())
    raise Refusal("No side is called “{word}”: {hint}", word=shorten(word), hint=hint)


def sides_left(scene: Scene) -> dict[str, str]:
    """Those that are still in the running for a war, by key."""
    return {w.team: w.side or w.name for w in scene.everyone() if w.is_a_contender and not w.gone}


def _pair(play: Play, words: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Two sides as an alliance holds them, and their names."""
    known, keys = sides(play), [find_side(play, word) for word in words]
    if len(set(keys)) < len(keys):
        raise Refusal("Name two different sides.")
    return tuple(sorted(keys)), tuple(known[key] for key in keys)


def ally(play: Play, *words: str) -> None:
    pair, names = _pair(play, words)
    if pair in play.alliances:
        raise Refusal("These two sides are allies already.")
    play.alliances += (pair,)
    play.emit(Allied(names))


def betray(play: Play, *words: str) -> None:
    pair, names = _pair(play, words)
    if pair not in play.alliances:
        raise Refusal("These two sides are not allies.")
    play.alliances = tuple(each for each in play.alliances if each != pair)
    play.emit(Allied(names, ended=True))
