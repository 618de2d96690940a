"""One key for a skill: which one, then on whom."""

from engine.commands import quoted
from engine.messages import Refusal
from engine.model.abilities import Skill
from engine.play import conditions, stepper
from engine.play.character import Character
from engine.play.groups import stems
from engine.play.steps import Action
from engine.table.use_skill import usable
from tui.app.control.controller import FightController
from tui.app.control.prompts import quick_prompts
from tui.app.control.questions import Item, ListQuestion
from tui.wording.language import _, colon
from tui.wording.text import dotted


def users(controller: FightController) -> list[Character]:
    """Who could use a skill now: the selected one, even out of turn, then the active one."""
    people = (controller.actor if controller.listed else None, controller.scene.active)
    return [who for who in dict.fromkeys(people) if who and who.can_act and usable(who)]


def use(controller: FightController) -> None:
    if not (people := users(controller)):
        who = controller.actor
        raise Refusal("{name} has no skill that is an action of its own.", name=who.name)
    offers = [(who, skill) for who in people for skill in usable(who)]
    offers.sort(key=lambda offer: offer[0].uses_left(offer[1]) == 0)
    items = [
        Item(
            str(index),
            skill.name if who is people[0] else who.name + colon() + skill.name,
            dotted(controller.view.about(who, skill.name), *skill.text.split("\n")),
            also=skill.name,
        )
        for index, (who, skill) in enumerate(offers)
    ]
    question = _("{who} uses:", who=people[0].name)
    controller.ui.ask(
        ListQuestion(question, items, lambda index: _aim(controller, *offers[int(index)]))
    )


def _aim(controller: FightController, user: Character, skill: Skill) -> None:
    start = f"use {quoted(skill.name)}"
    by = "" if user is controller.scene.active else f" by={quoted(user.name)}"

    def play(names: str) -> None:
        controller.begin(f"{start} {names}".strip() + by)

    if not skill.is_aimed or controller.marked:
        play(quick_prompts.listed(controller.chosen()) if skill.is_aimed else "")
        return
    # Refused now if it cannot be paid for, rather than once someone is chosen.
    stepper.advance(controller.campaign, controller.session.state, Action(start + by))
    people = [who for who in dict.fromkeys([user, *controller.cast]) if who.is_there]
    granted = conditions.named(user.scene.campaign, skill.grants)
    harms = bool(min(granted.mod, granted.damage, granted.armour) < 0 or granted.hurts)
    people.sort(
        key=lambda who: (
            who.is_friend(user) == harms,
            who is user or who is not controller.selected,
            who.health if skill.heals else 0,
        )
    )
    items = [Item(quoted(who.name), who.name, controller.view.vitals(who)) for who in people]
    items += [
        Item(quoted(f"{each}*"), f"{each}*", _("all of them"))
        for each in stems(controller.scene).values()
    ]
    controller.ui.ask(ListQuestion(_("{skill} on:", skill=skill.name), items, play))
