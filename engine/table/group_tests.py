"""`test`, by one character or by several who all face the same thing."""

from collections.abc import Callable
from typing import NamedTuple

from engine.messages import Refusal
from engine.model.events import Became, Failed
from engine.play.arguments import people
from engine.play.character import Character
from engine.play.context import Play
from engine.play.scene import C
from engine.schema.kinds import TEXT, Field, Person


class TestResult(NamedTuple):
    passes: bool
    what: str  # as it would be typed
    difficulty: int


TestRule = Callable[[Play[C], C, str | None], TestResult]


class People(Person):
    def read(self, value: object) -> str:
        return TEXT.read(value)


TESTERS = Field("by", People(), "par")


def test(rule: TestRule[C], play: Play[C], what: str | None) -> None:
    """Play a game's test for each tester. The first settles what is tested, and how hard it is."""
    testers = people(play, play.options["by"]) if "by" in play.options else [play.actor()]
    if len(testers) == 1:
        testers[0].require_able()
        rule(play, testers[0], what)
        return
    if "total" in play.options:
        raise Refusal("Each makes their own roll: leave out total=.")
    if not any(map(_can_test, testers)):
        testers[0].require_able()
    failed, left_out = [], []
    for who in testers:
        if _can_test(who):  # asked in turn, since one may pay for another with their life
            passes, what, difficulty = rule(play, who, what)
            play.options = {**play.options, "dc": difficulty}
            failed += [] if passes else [who.key]
        else:
            left_out.append(Became(who.key, "left_out"))
    play.events += [*left_out, Failed(tuple(failed))]


def _can_test(who: Character) -> bool:
    return who.can_act and not who.is_elsewhere
