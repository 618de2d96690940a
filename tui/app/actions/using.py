"""One key for a skill: which one, then on whom."""

from engine.commands.grammar import quoted
from engine.messages import Refusal
from engine.model.abilities import Skill
from engine.model.character import Character
from engine.play import stepper
from engine.play.steps import Action
from engine.table.using import usable
from tui.app.actions import composing
from tui.app.actions.desk import Desk
from tui.app.actions.questions import Item, Pick
from tui.wording.language import _, colon


def users(desk: Desk) -> list[Character]:
    """The selected one, even out of turn, then whoever has the turn."""
    people = (desk.doer if desk.listed else None, desk.scene.active)
    return [who for who in dict.fromkeys(people) if who and who.can_act and usable(who)]


def use(desk: Desk) -> None:
    if not (people := users(desk)):
        who = desk.doer
        raise Refusal("{name} has no skill that is an action of its own.", name=who.name)
    offers = [(who, skill) for who in people for skill in usable(who)]
    offers.sort(key=lambda offer: offer[0].uses_left(offer[1]) == 0)
    items = [
        Item(
            str(index),
            skill.name if who is people[0] else who.name + colon() + skill.name,
            " · ".join(filter(None, [desk.view.about(who, skill.name), *skill.text.split("\n")])),
            also=skill.name,
        )
        for index, (who, skill) in enumerate(offers)
    ]
    question = _("{who} uses:", who=people[0].name)
    desk.host.ask(Pick(question, items, lambda index: _aim(desk, *offers[int(index)])))


def _aim(desk: Desk, user: Character, skill: Skill) -> None:
    by = "" if user is desk.scene.active else f" by={quoted(user.name)}"

    def play(names: str) -> None:
        desk.advance(Action(f"use {quoted(skill.name)} {names}".strip() + by))

    if not skill.is_aimed or desk.marked:
        play(composing.listed(desk.chosen()) if skill.is_aimed else "")
        return
    # Refused now if it cannot be paid for, rather than once someone is chosen.
    stepper.advance(
        desk.session.campaign, desk.session.state, Action(f"use {quoted(skill.name)}{by}")
    )
    near = [desk.scene[key] for key in desk.listed]
    people = [who for who in dict.fromkeys([user, *near]) if not (who.gone or who.away)]
    people.sort(
        key=lambda who: (
            who.team != user.team,
            who is user or who is not desk.selected,
            who.health if skill.heals else 0,
        )
    )
    items = [Item(quoted(who.name), who.name, desk.view.vitals(who)) for who in people]
    desk.host.ask(Pick(_("{skill} on:", skill=skill.name), items, play))
