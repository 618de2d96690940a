"""Typing in a roll that was made on the table."""

from engine.play.context import TooFewFaces
from engine.play.steps import Action, Roll
from engine.schema.kinds import NUMBER
from tui.app.control.controller import FightController
from tui.app.control.questions import TextQuestion
from tui.wording import prompts
from tui.wording.language import _
from tui.wording.sums import dice_name


def ask_total(controller: FightController, action: Action, roll: Roll) -> None:
    def given(text: str) -> None:
        if text:
            controller.advance(action.answered(total=NUMBER.read(text)))

    question = _("{who}'s final total:", who=controller.scene[roll.who].name)
    controller.ui.ask(TextQuestion(question, given, is_of_a_step=True))


def ask_faces(
    controller: FightController, action: Action, roll: Roll, so_far: tuple[int, ...] = ()
) -> None:
    pools = [pool for pool in roll.dice if pool.number]

    def given(text: str) -> None:
        if text.isdecimal() and all(pool.sides < 10 for pool in pools):
            text = " ".join(text)  # every face is one digit, so the spaces can be left out
        faces = (*so_far, *prompts.read_faces(text))
        try:
            if faces:
                controller.advance(action.answered(faces))
        except TooFewFaces:
            if not pools[0].explodes:
                raise
            ask_faces(controller, action, roll, faces)

    dice = " + ".join(dice_name(pool.number, pool.sides) for pool in pools)
    question = _("{who}'s {dice}:", who=controller.scene[roll.who].name, dice=dice)
    if so_far:
        question = _("A {face} is rolled again. The next d10:", face=so_far[-1])
    example = _("each face, with spaces") if sum(pool.number for pool in pools) > 1 else ""
    controller.ui.ask(TextQuestion(question, given, is_of_a_step=True, example=example))
