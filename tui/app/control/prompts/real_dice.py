"""Typing in a roll that was made on the table."""

from engine.play.context import TooFewFaces
from engine.play.steps import Action, Roll
from engine.schema.kinds import NUMBER
from tui.app.control.controller import FightController
from tui.app.control.questions import TextQuestion, armour_switch
from tui.wording import prompts
from tui.wording.language import _
from tui.wording.sums import dice_name
from tui.wording.words import word


def total_question(
    controller: FightController, action: Action, roll: Roll, takes_defaults: bool
) -> TextQuestion:
    """With `takes_defaults`, those take over again after it, and a blank rolls the dice here."""
    is_a_blow = roll.purpose == "damage" and not roll.suffered
    armour = armour_switch(controller.campaign.rules.players_roll)

    def given(text: str) -> None:
        total = NUMBER.read(text) if text else None
        answered = action.answered(total=total, raw=bool(text) and is_a_blow and armour.is_on)
        if takes_defaults:
            controller.finish_with_defaults(answered)
        elif text:
            controller.advance(answered)
        if total is not None and not is_a_blow and _is_unlikely(total, roll):
            doubt = _("⚠ {total} is an unlikely total for this roll.", total=total)
            controller.ui.show_notice(doubt, "warn")

    who = controller.viewer.name(controller.scene[roll.who])
    question = _("{who}'s final total:", who=who)
    if takes_defaults:
        question = _("{who} · {roll} total:", who=who, roll=word(roll.purpose))
    if is_a_blow:
        question = _("{who} · Damage:", who=who)
    example = _("or Enter alone, to have it rolled") if takes_defaults else ""
    switch = armour if is_a_blow else None
    return TextQuestion(
        question, given, example=example, is_of_a_step=True, switch=switch, folds_odds=True
    )


def _is_unlikely(total: int, roll: Roll) -> bool:
    """As when a digit is doubled, or a die is called out without its bonuses."""
    thrown = total - sum(term.value for term in roll.terms)
    highest = sum(pool.number * pool.sides for pool in roll.pools)
    return not -highest // 2 <= thrown <= 4 * highest if highest else False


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
    controller.ui.ask(
        TextQuestion(question, given, is_of_a_step=True, example=example, folds_odds=True)
    )
