"""Typing in a roll that was made on the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.play.context import TooFewFaces
from engine.play.steps import Action, Roll
from engine.schema.kinds import NUMBER
from tui.app.questions import Ask
from tui.wording import prompts
from tui.wording.language import _
from tui.wording.sums import dice_name

if TYPE_CHECKING:
    from tui.app.fight import Fight


def ask_total(fight: Fight, action: Action, roll: Roll) -> None:
    def given(text: str) -> None:
        fight.advance(action.answered(total=NUMBER.read(text)))

    question = _("{who}'s final total:", who=fight.scene[roll.who].name)
    fight.shell.push(Ask(fight.shell, question, given))


def ask_faces(fight: Fight, action: Action, roll: Roll, so_far: tuple[int, ...] = ()) -> None:
    pools = [pool for pool in roll.dice if pool.number]

    def given(text: str) -> None:
        if text.isdecimal() and all(pool.sides < 10 for pool in pools):
            text = " ".join(text)  # every face is one digit, so the spaces can be left out
        faces = (*so_far, *prompts.read_faces(text))
        try:
            if faces:
                fight.advance(action.answered(faces))
        except TooFewFaces:
            if not pools[0].explodes:
                raise
            ask_faces(fight, action, roll, faces)

    dice = " + ".join(dice_name(pool.number, pool.sides) for pool in pools)
    question = _("{who}'s {dice}:", who=fight.scene[roll.who].name, dice=dice)
    if so_far:
        question = _("A {face} is rolled again. The next d10:", face=so_far[-1])
    example = _("each face, with spaces") if sum(pool.number for pool in pools) > 1 else ""
    fight.shell.push(Ask(fight.shell, question, given, example=example))
