"""Beginning an attack or a test from one key: who acts, on whom, and with what."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice

from engine.commands import Takes, Verb, quoted
from engine.messages import Refusal
from engine.model.events import Acted, Changed, first_of, of_kind
from engine.model.recording import Value
from engine.play import stepper
from engine.play.character import Character
from engine.play.steps import Action, Step
from engine.schema.kinds import NAME
from engine.table.targets import are_allies
from tui.app.control.controller import FightController
from tui.app.control.prompts import add_prompt
from tui.app.control.prompts.quick_prompts import listed
from tui.app.control.questions import Item, ListQuestion, OpenList, TextQuestion
from tui.wording.language import _

_MEMORY = 40  # records searched for someone's last target


def act(controller: FightController, verb: Verb, actor: Character | None = None) -> None:
    """Begin a verb, by default for the active combatant or, between fights, the selected one."""
    actor = actor or controller.scene.active or controller.actor
    actor.require_able()
    if verb.name == "test" and len(controller.marked) > 1:
        controller.begin(f"test by={listed(controller.chosen())}")
    elif not verb.has_target:
        _open(controller, actor, verb, [])
    elif targets := aim(controller, verb, actor):
        _open(controller, actor, verb, targets)
    else:
        ask_target(controller, actor, lambda who: _open(controller, actor, verb, [who]))


def aim(controller: FightController, verb: Verb, actor: Character) -> list[Character]:
    """Whom an action starts on. An ally must be marked, or picked in the strip."""
    targets = [
        who
        for who in _pointed_at(controller, actor)
        if who is not actor and who.is_there and (controller.marked or not are_allies(actor, who))
    ]
    if not targets and (foes := _foes(controller, actor)):
        targets = [_likely_target(controller, verb, actor, foes)]
    return targets if verb.params[0].takes is Takes.TARGETS else targets[:1]


def ask_target(
    controller: FightController, actor: Character, then: Callable[[Character], object]
) -> None:
    """Ask for an opponent. With no order to join, one can be made up on the spot."""
    others = [who for who in controller.cast if who is not actor and who.is_there]
    vitals = controller.view.vitals
    foes = [Item(who.name, who.name, vitals(who)) for who in others if not are_allies(actor, who)]
    allies = [Item(who.name, who.name, _("same side")) for who in others if are_allies(actor, who)]
    question = _("{who}, against whom?", who=actor.name)

    def chosen(name: str) -> None:
        if not name:
            controller.ui.ask(TextQuestion(_("Their name:"), lambda text: chosen(NAME.read(text))))
        elif controller.scene.answers_to(name):
            then(controller.scene.find(name))
        else:
            add_prompt.ask_score(controller, name, then=lambda: then(controller.scene.find(name)))

    if not controller.scene.order:
        items = [*foes, Item("", _("Someone new…")), *allies]
        controller.ui.ask(OpenList(question, items, chosen, _("improvise someone of this name")))
    elif others:
        controller.ui.ask(ListQuestion(question, [*foes, *allies], chosen))
    else:
        raise Refusal("There is nobody to target: `add` someone first.")


def _pointed_at(controller: FightController, actor: Character) -> list[Character]:
    """Those who are marked, or one of the selected row, or whoever has just struck that one."""
    if controller.marked:
        return controller.chosen_among(lambda who: who.status == "up")
    if actor.key not in controller.selected_row:
        has_just_fallen = controller.selected.status != "up" and controller.actor is actor
        return [] if has_just_fallen else [controller.selected]
    return [controller.actor] if actor is controller.selected else []


def _open(
    controller: FightController, actor: Character, verb: Verb, targets: Sequence[Character]
) -> None:
    """Open the action with the actor's best attack chosen, and then their last choices."""
    at, controls = (controller.campaign, controller.session.state), controller.view.controls
    by = [] if actor.key == controller.scene.fight.active else [f"by={quoted(actor.name)}"]
    line = " ".join([verb.name, *(quoted(who.name) for who in targets), *by])
    action = Action(line).drafted(controller.view.usual(actor, verb.name))
    if not isinstance(step := stepper.advance(*at, action), Step):
        controller.advance(action)
        return
    for choice in step.choices:
        if choice.key in controls.compared:
            best = max(stepper.legal_options(*at, action, step, choice), key=_expected_gain)
            action, step = action.drafted({f"usual.{choice.key}": best.value}), best.step
    last_time = controller.last_choices.get((actor.key, verb.name), {})
    # In a tally, the rule itself starts from what was last rolled for it.
    for key in () if "usual.tally" in action.draft else controls.last_choices:
        if key in last_time:
            with suppress(Refusal):  # they may not be able to afford it any more
                option = stepper.try_option(*at, action, step, key, _habit(actor, last_time[key]))
                if _is_harmless(option.step, actor):
                    action, step = option.action, option.step
    controller.advance(action, step)


def _habit(actor: Character, value: Value) -> Value:
    """Of a list of skills, those that can be called on for nothing, again and again."""
    if not isinstance(value, tuple):
        return value
    skills = (actor.skill_named(str(name)) for name in value)
    free = (skill for skill in skills if not actor.is_priced(skill))
    return tuple(skill.name for skill in free if skill not in actor.sheet.phantasms)


def _is_harmless(step: Step, actor: Character) -> bool:
    """Whether it does nothing grave, and spends no Seal and nothing of another's."""
    paid = of_kind(Changed, step.upcoming)
    return not step.warnings and all(
        e.who == actor.key and not actor.must_agree_to(e) for e in paid
    )


def _expected_gain(option: stepper.Option) -> tuple[bool, float, bool, float]:
    """How good an option is, rounded so that a free one wins a near tie."""
    step = option.step
    forecast = step.forecast() if step.forecast else ()
    damage, hits = sum(o.damage or 0 for o in forecast), sum(o.success for o in forecast)
    is_free = not first_of(Changed, step.upcoming)
    return not step.warnings, round(damage, 1), is_free, round(hits, 2)


def _foes(controller: FightController, actor: Character) -> list[Character]:
    """Those of other sides who are up and in sight or, failing that, any who are no allies."""
    others = [who for who in controller.cast if who is not actor]
    foes = [who for who in others if not who.is_friend(actor) and who.can_act and not who.hidden]
    return foes or [who for who in others if who.is_there and not are_allies(actor, who)]


def _likely_target(
    controller: FightController, verb: Verb, actor: Character, foes: list[Character]
) -> Character:
    """The actor's last target, or else someone in the running tally, or a rehearsal's pick."""
    advice = controller.campaign.parse(actor.tactics(foes))
    if verb is not advice.verb:
        scored = [key for scores in controller.scene.fight.tallies.values() for key in scores]
        return next((who for key in reversed(scored) for who in foes if who.key == key), foes[0])
    recent = (e for record in islice(controller.session.history(), _MEMORY) for e in record.events)
    own = (e for e in recent if isinstance(e, Acted) and e.who == actor.key)
    last = next((e.targets[0] for e in own if e.action == "attack"), "")
    return next((who for who in foes if who.key == last), controller.scene[advice.words[0]])
