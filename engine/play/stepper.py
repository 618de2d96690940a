"""Running an action as far as its answers go, for the app, line mode and rehearsals alike."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from engine.commands import Command, parse, tokens
from engine.dice.odds import Odds
from engine.messages import Refusal
from engine.model.events import Expected, Joined, Rolled, Turn
from engine.model.recording import Recording, Value
from engine.model.state import State
from engine.play import approval, turns
from engine.play.arguments import bind
from engine.play.campaign import Campaign
from engine.play.character import Character
from engine.play.context import Paused, Play
from engine.play.groups import called, number_for_players
from engine.play.order import slot_of
from engine.play.recorder import Recorder
from engine.play.scene import Scene
from engine.play.steps import Action, Choice, Done, Roll, Step


def _run(
    campaign: Campaign,
    state: State,
    command: Command,
    action: Action,
    stepping: bool,
    recorder: Recorder | None,
) -> Done:
    if command.verb.run is None:
        raise Refusal("`{verb}` cannot be used here.", verb=command.verb.name)
    if action.earlier and not recorder:
        recorder = Recorder(action.earlier)
    play = Play(campaign, state, command.options, action, stepping, recorder)
    may_ask = play.asking or bool(recorder and recorder.is_replay)
    command.verb.run(play, *bind(play, command, may_ask))
    turns.settle(play)
    play.finish()
    if recorder:
        number_for_players(play)
    return Done(play.state(), tuple(play.events), tuple(play.warnings))


def finish(
    campaign: Campaign, state: State, action: Action, recorder: Recorder | None = None
) -> Done:
    """Play to the end, with defaults and the app's dice wherever there is no answer."""
    command = campaign.parse(action.line)
    return _run(campaign, state, command, action, False, recorder)


def advance(
    campaign: Campaign, state: State, action: Action, recorder: Recorder | None = None
) -> Step | Done:
    """Play until an answer is missing."""
    if action.held:
        approved = Action(action.answered().line, action.answers, action.held.options)
        first = advance(campaign, state, approved)
        return approval.step(state, campaign.parse(action.line), action, first)
    try:
        return _run(campaign, state, campaign.parse(action.line), action, True, recorder)
    except Paused as paused:
        return paused.step


def preview(campaign: Campaign, state: State, action: Action) -> Step | Done | None:
    """As `advance`, with None for an action that is refused."""
    try:
        return advance(campaign, state, action)
    except Refusal:
        return None


def check(campaign: Campaign, state: State, command: Command) -> None:
    """Refuse a command whose first step is not legal."""
    with suppress(Paused):
        _run(campaign, state, command, Action(""), True, None)


def replay(
    campaign: Campaign,
    state: State,
    line: str,
    was: str,
    recording: Recording,
    turns: Sequence[Turn] = (),
) -> tuple[Done, Recording]:
    """Play a line with the recording left by `was`: the same line, or the one that it replaces.

    `turns` are those that it began before.
    """
    command, verbs = campaign.parse(line), campaign.verbs
    faces = command.options.get("dice")
    if was and faces and faces == parse(was, verbs).options.get("dice"):
        # The recording knows which roll each of those faces went to.
        command = command._replace(options={**command.options, "dice": ()})
    recorder = Recorder(recording, turns)
    return _run(campaign, state, command, Action(line), False, recorder), recorder.recording()


def reopened(campaign: Campaign, state: State, line: str, recording: Recording) -> Action:
    """A past command as an action whose steps offer its choices, faces and totals again.

    A step cannot change what the line sets, so each option that it could ask for is moved from the
    line into the recording, as long as the command then plays the same.
    """
    verb, words = campaign.parse(line).verb, tokens(line)
    played, recording = replay(campaign, state, line, line, recording)
    for word in tokens(line)[1:]:
        given = campaign.parse(f"{verb.name} {word}").options
        shorter = [each for each in words if each != word]
        if "dice" in given:
            words = shorter
        elif given:
            recorder = Recorder(recording, given=given)
            command = campaign.parse(" ".join(shorter))
            command = command._replace(options={**command.options, "dice": ()})
            with suppress(Refusal):
                done = _run(campaign, state, command, Action(""), False, recorder)
                kept = replace(recorder.recording(), actor=recording.actor, names=recording.names)
                if done.events == played.events and kept != recording:
                    words, recording = shorter, kept
    return Action(" ".join(words), earlier=recording)


def initiative_rolls(campaign: Campaign, state: State, action: Action) -> list[tuple[str, Roll]]:
    """The initiative rolls that a command makes, each with the name of whoever it is for."""
    done = finish(campaign, state, action)
    scene, shared = Scene(campaign, done.state), list[list[Character]]()
    for event in done.events:
        if isinstance(event, Rolled) and event.purpose == "initiative" and not event.announced:
            shared.append([scene[event.who]])
        elif isinstance(event, Joined | Expected) and shared:
            first, who = shared[-1][0], scene[event.who]
            if who is not first and slot_of(who) == slot_of(first):
                shared[-1].append(who)
    return [(called(group), group[0].initiative()) for group in shared]


def forecast(campaign: Campaign, state: State, line: str) -> tuple[Odds, ...]:
    """The odds of a command, one for each target. No die is rolled."""
    command = campaign.parse(line)
    if "dice" in command.options:
        raise Refusal("Odds come before the dice: leave out dice=, or give total=.")
    bind(Scene(campaign, state), command)
    step = advance(campaign, state, Action(line))
    if not isinstance(step, Step) or not step.forecast:
        raise Refusal(
            "`{verb}` has no odds: try an attack, a test or an opposition.", verb=command.verb.name
        )
    return step.forecast()


class Option(NamedTuple):
    """A legal value for a choice, with the step as it would then be."""

    value: Value
    action: Action
    step: Step


def try_option(
    campaign: Campaign, state: State, action: Action, step: Step, key: str, value: Value
) -> Option:
    """Set one option at the open step. Later choices that it rules out go back to their default."""
    keys = [choice.key for choice in step.choices]
    later = keys[keys.index(key) :] if key in keys else []

    def attempt(draft: dict[str, Value]) -> Option:
        drafted = action.drafted({**draft, key: value})
        result = advance(campaign, state, drafted)
        if not isinstance(result, Step) or key not in {choice.key for choice in result.choices}:
            raise Refusal("{key} cannot be chosen at this step.", key=key)
        return Option(value, drafted, result)

    try:
        return attempt(action.draft)
    except Refusal:
        kept = {other: chosen for other, chosen in action.draft.items() if other not in later}
        if kept == action.draft:
            raise
        return attempt(kept)


def legal_options(
    campaign: Campaign, state: State, action: Action, step: Step, choice: Choice
) -> Iterator[Option]:
    """The values of a choice that the rule accepts, each found by playing it."""
    for value in choice.candidates:
        try:
            yield try_option(campaign, state, action, step, choice.key, value)
        except Refusal:
            continue


def open_choices(campaign: Campaign, state: State, action: Action, step: Step) -> list[Choice]:
    """The choices of a step that have more than one legal option."""

    def has_another(choice: Choice) -> bool:
        others = tuple(each for each in choice.candidates if each != choice.value)
        return any(legal_options(campaign, state, action, step, choice._replace(candidates=others)))

    return [choice for choice in step.choices if has_another(choice)]
