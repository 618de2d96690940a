"""Who decides each step, and how far an action runs before it must wait (T13)."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from engine.commands import Command, tokens
from engine.model.events import Acted, Changed, of_kind
from engine.model.state import State
from engine.names import fold
from engine.play import stepper
from engine.play.arguments import bind
from engine.play.campaign import Campaign
from engine.play.scene import Scene
from engine.play.steps import Action, Choice, Step

GM = ""  # the seat of everyone who has none


def seat_of(campaign: Campaign, step: Step) -> str:
    """The seat that decides a step, as its sheet spells it, or "" for the GM."""
    who = Scene(campaign, step.state).get(step.decider) if campaign.seats else None
    if not who or (step.is_approval and not step.approver):
        return GM
    # Off stage, nobody learns that they are being studied (T18).
    studies = (e for e in of_kind(Acted, step.events) if e.action == "study")
    is_unaware = not who.fight_key and any(who.key in e.targets for e in studies)
    return GM if is_unaware else who.sheet.seat


def as_an_answer(scene: Scene, action: Action, step: Step, command: Command) -> Action | None:
    """The open action answered by a command, as a defence is by a seal that recalls its target."""
    answer = command.verb.before_a_defence
    options = answer(step.defender, *bind(scene, command)) if answer else {}
    return action.drafted({**options}).answered() if options else None


def held_for_an_owner(campaign: Campaign, state: State, action: Action, given: int) -> Action:
    """The action, up to the first answer after those `given` that another seat must allow (T13)."""
    for index, answer in list(enumerate(action.answers))[given:]:
        earlier = action.answers[:index]
        if owner := _owner(campaign, state, Action(action.line, earlier, answer.options)):
            return Action(action.line, earlier, held=answer, approver=owner)
    return action


def _owner(campaign: Campaign, state: State, action: Action) -> str:
    """The key of whoever must agree to what the open step would spend."""
    if not isinstance(step := stepper.advance(campaign, state, action), Step):
        return ""
    scene, seat = Scene(campaign, step.state), fold(seat_of(campaign, step))
    for change in of_kind(Changed, step.upcoming):
        who = scene[change.who]
        if fold(who.sheet.seat) not in (GM, seat) and who.must_agree_to(change):
            return who.key
    return ""


def declined(campaign: Campaign, state: State, action: Action) -> Action:
    """A held action back at its step, less the option that was not allowed."""
    options = action.held.options if action.held else {}
    words = tokens(action.line)
    on_the_line = (
        " ".join(each for each in words if each != word) for word in words if "=" in word
    )
    at_the_step = ({k: each for k, each in options.items() if k != key} for key in options)
    tries = (
        *(Action(action.line, action.answers, each) for each in at_the_step),
        *(Action(each, action.answers, options) for each in on_the_line),
    )
    legal = (each for each in tries if stepper.preview(campaign, state, each))
    afresh = Action(action.line, action.answers)
    return next((each for each in legal if not _owner(campaign, state, each)), afresh)


def open_to_seats(campaign: Campaign, action: Action, step: Step) -> tuple[Choice, ...]:
    options = campaign.parse(action.line).verb.options
    return tuple(c for c in step.choices if not (f := options.find(c.key)) or f.owner != "gm")


def is_a_decision(campaign: Campaign, state: State, action: Action, step: Step) -> bool:
    """Whether a step must wait: it has a real choice, or its player rolls their own dice."""
    if step.is_approval:
        return True
    if seat_of(campaign, step):
        if campaign.rules.trust_dice and step.roll and step.roll.dice:
            return True
        step = replace(step, choices=open_to_seats(campaign, action, step))
    return bool(stepper.open_choices(campaign, state, action, step))


def is_a_players_roll(campaign: Campaign, step: Step) -> bool:
    """Whether a step ends with dice that a player rolls for themselves (T15)."""
    roll = step.roll
    if not (campaign.rules.players_roll and roll and roll.dice and not roll.suffered):
        return False
    return Scene(campaign, step.state)[roll.who].sheet.player


def advance_with_defaults(
    campaign: Campaign,
    state: State,
    action: Action,
    seats: Collection[str],
    stops: Callable[[Step], bool] | None = None,
) -> Action:
    """Take the defaults of these seats, and make bare rolls, until someone else must decide."""
    keys = set(map(fold, seats))
    takes_dice = GM in keys or campaign.rules.trust_dice
    while isinstance(step := stepper.advance(campaign, state, action), Step):
        is_theirs = fold(seat_of(campaign, step)) in keys
        if stops and stops(step):
            break
        if is_a_players_roll(campaign, step) and (takes_dice or not is_theirs):
            break
        if not is_theirs and is_a_decision(campaign, state, action, step):
            break
        action = action.answered()
    return action
