"""`test`, by one character or by several who all face the same thing."""

from collections.abc import Callable
from typing import NamedTuple

from engine.messages import Refusal
from engine.model.events import Failed
from engine.play.arguments import people
from engine.play.context import Play
from engine.play.scene import C
from engine.schema.kinds import TEXT, Field, Person


class TestResult(NamedTuple):
    passes: bool
    what: str  # as it would be typed
    difficulty: int


class People(Person):
    def read(self, value: object) -> str:
        return TEXT.read(value)


TESTERS = Field("by", People(), "par")


def test(
    rule: Callable[[Play[C], C, str | None], TestResult], play: Play[C], what: str | None
) -> None:
    """Play a game's test for each tester. The first settles what is tested, and how hard it is."""
    testers = people(play, play.options["by"]) if "by" in play.options else [play.actor()]
    if len(testers) == 1:
        testers[0].require_able()
        rule(play, testers[0], what)
        return
    if "total" in play.options:
        raise Refusal("Each makes his own roll: leave out total=.")
    testers, failed = [who for who in testers if who.can_act] or testers, []
    for who in testers:
        if who is testers[0] or who.can_act:  # he may have paid for another with his life
            who.require_able()
            passes, what, difficulty = rule(play, who, what)
            play.options = {**play.options, "dc": difficulty}
            failed += [] if passes else [who.key]
    play.emit(Failed(tuple(failed)))
