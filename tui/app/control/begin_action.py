"""Beginning an attack or a test from one key: who acts, on whom, and with what."""

from contextlib import suppress
from itertools import islice

from engine.commands import Command, Takes, Verb, parse, quoted
from engine.messages import Refusal
from engine.model.events import Acted, Changed
from engine.play import stepper
from engine.play.character import Character
from engine.play.steps import Action, Step
from tui.app.control.controller import FightController
from tui.app.control.prompts.quick_prompts import listed

_MEMORY = 40  # records searched for someone's last target


def act(controller: FightController, verb: Verb, actor: Character | None = None) -> None:
    """Begin a verb, by default for the active combatant or, between fights, the selected one."""
    active = controller.scene.active
    actor = actor or active or controller.actor
    actor.require_able()
    by = "" if actor is active else f" by={quoted(actor.name)}"
    if verb.name == "test" and len(controller.marked) > 1:
        controller.advance(Action(f"test by={listed(controller.chosen())}"))
        return
    if not verb.has_target:
        _open(controller, actor, verb, verb.name + by)
        return
    foes = _foes(controller, actor)
    advice = parse(actor.tactics(foes), controller.session.campaign.ruleset.verbs)
    targets = [who for who in _pointed_at(controller, actor) if who is not actor and _is_there(who)]
    attacking = verb is advice.verb
    targets = targets or [_likely_target(controller, actor, foes, advice) if attacking else foes[0]]
    if verb.params[0].takes is not Takes.TARGETS:
        targets = targets[:1]
    names = " ".join(quoted(who.name) for who in targets)
    _open(controller, actor, verb, f"{verb.name} {names}{by}")


def _pointed_at(controller: FightController, actor: Character) -> list[Character]:
    """Those who are marked, or one of the selected row, or whoever has just struck that one."""
    if controller.marked:
        return controller.chosen_among(lambda who: who.status == "up")
    if actor.key not in controller.selected_row:
        return [controller.selected]
    return [controller.actor] if actor is controller.selected else []


def _open(controller: FightController, actor: Character, verb: Verb, line: str) -> None:
    """Open the action with the actor's best attack chosen, and then his last choices."""
    at, controls = (controller.session.campaign, controller.session.state), controller.view.controls
    action = Action(line).drafted(controller.view.usual(actor) if verb.name == "attack" else {})
    if not isinstance(step := stepper.advance(*at, action), Step):
        controller.advance(action)
        return
    for choice in step.choices:
        if choice.key in controls.compared:
            best = max(stepper.legal_options(*at, action, step, choice), key=_expected_gain)
            action, step = action.drafted({f"usual.{choice.key}": best.value}), best.step
    last_time = controller.last_choices.get((actor.key, verb.name), {})
    for key in controls.last_choices:
        if key in last_time:
            with suppress(Refusal):  # he may not be able to afford it any more
                option = stepper.try_option(*at, action, step, key, last_time[key])
                if _is_harmless(option.step, actor):
                    action, step = option.action, option.step
    controller.advance(action, step)


def _is_harmless(step: Step, actor: Character) -> bool:
    """A choice is repeated only if it does nothing grave and spends nothing of another's."""
    payers = {event.who for event in step.upcoming if isinstance(event, Changed)}
    return not step.warnings and payers <= {actor.key}


def _expected_gain(option: stepper.Option) -> tuple[bool, float, bool, float]:
    """How good an option is, rounded so that a free one wins a near tie."""
    step = option.step
    forecast = step.forecast() if step.forecast else ()
    damage, hits = sum(o.damage or 0 for o in forecast), sum(o.success for o in forecast)
    is_free = not any(isinstance(event, Changed) for event in step.upcoming)
    return not step.warnings, round(damage, 1), is_free, round(hits, 2)


def _is_there(who: Character) -> bool:
    return not who.gone and not who.away


def _foes(controller: FightController, actor: Character) -> list[Character]:
    """Those of other sides who are up and in sight or, failing that, anyone within reach."""
    others = [who for key in controller.listed if (who := controller.scene[key]) is not actor]
    foes = [who for who in others if not who.is_friend(actor) and who.can_act and not who.hidden]
    if not (foes := foes or list(filter(_is_there, others))):
        raise Refusal("There is nobody to target: add someone first.")
    return foes


def _likely_target(
    controller: FightController, actor: Character, foes: list[Character], advice: Command
) -> Character:
    """The actor's last target, or else the one that a rehearsal would pick."""
    recent = (e for record in islice(controller.session.history(), _MEMORY) for e in record.events)
    attacks = (
        e for e in recent if isinstance(e, Acted) and (e.who, e.action) == (actor.key, "attack")
    )
    last = next((event.targets[0] for event in attacks), "")
    return next((who for who in foes if who.key == last), controller.scene[advice.words[0]])
