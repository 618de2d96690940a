"""`fursa run --step`: asking for each step in words, and reading the answer."""

from collections.abc import Iterator
from typing import Any

from campaigns.saves.records import Record
from campaigns.session import Session
from engine.commands.grammar import parse, tokens
from engine.messages import Refusal
from engine.model.scene import Scene
from engine.names import Vocabulary, fold, shorten
from engine.play import stepper
from engine.play.steps import Action, Choice, Step
from engine.schema.kinds import NUMBER
from tui.games.registry import view_of
from tui.wording import prompts, queries
from tui.wording.language import _, colon
from tui.wording.queries import Reply
from tui.wording.spoken import say, spoken
from tui.wording.summaries import odds_text
from tui.wording.text import Line, line

_MOVES = Vocabulary(ok="go", back="retour", cancel="annuler, abandon, undo", finish="finir")
_ROLL = Vocabulary(dice="dés", total="")


def question(session: Session) -> list[Line]:
    action, step = session.action, session.step
    assert action and step
    at = (session.campaign, session.state, action, step)
    scene: Scene[Any] = Scene(session.campaign, step.state)
    rows, decider = [], ""
    for choice in stepper.open_choices(*at):
        if choice.who != decider:
            decider = choice.who
            rows.append(line(_("{who} decides:", who=scene[decider].name)))
        options = _options(session, choice, list(stepper.legal_options(*at, choice)))
        rows.append(line(f"  {_spoken(session, action, choice.key)}= ", ", ".join(options)))
    if step.roll:
        rows.append(
            line(_("{who} rolls", who=scene[step.roll.who].name), " ", prompts.roll_text(step.roll))
        )
    if step.forecast:
        actor = scene[prompts.actor_of(step)].name
        for odds in step.forecast():
            who = f"{actor} → {scene[odds.target].name}" if odds.target else actor
            rows.append(line("  ", who, colon(), odds_text(odds)))
    rows += [line(_("Warning: {text}", text=say(warning))) for warning in step.warnings]
    return [
        *rows,
        line(_("Enter goes on. Or type key=value, dice=FACES, total=N, back, finish or cancel.")),
    ]


def _spoken(session: Session, action: Action, key: str) -> str:
    option = parse(action.line, session.campaign.ruleset.verbs).verb.options.find(key)
    return spoken(key, option.synonyms) if option else key


def _options(session: Session, choice: Choice, options: list[stepper.Option]) -> Iterator[str]:
    view = view_of(session.campaign)
    costs = [view.cost(option.step.upcoming, brief=True) for option in options]
    matters = len(set(costs)) > 1  # or else it is the cost of another choice
    for option, cost in zip(options, costs, strict=True):
        text = prompts.value_text(choice, option.value)
        text = f"[{text}]" if option.value == choice.value else text
        yield f"{text} ({cost})" if cost and matters else text


def answer(session: Session, text: str) -> Reply | Step | Record[Any]:
    """One line answers one step: it sets any options, and then the roll is made."""
    action, step = session.action, session.step
    assert action and step
    move = _MOVES.find(text)
    if move == "finish":
        return session.finish(action.answered())
    if move == "back" and (earlier := action.back()):
        return session.advance(earlier)
    if move in ("back", "cancel"):
        session.cancel()
        return Reply([line(_("Cancelled: {line}", line=action.line))])
    verb = session.campaign.ruleset.verbs.find(next(iter(text.split()), ""))
    if verb and verb.name in ("show", "help", "odds") and (reply := queries.answer(session, text)):
        return reply
    faces: tuple[int, ...] = ()
    total = None
    for token in () if move else tokens(text):
        key, given, value = token.replace('"', "").rpartition("=")
        if roll := _ROLL.find(key):
            if not prompts.has_dice(step):
                raise Refusal("No dice are rolled at this step.")
            faces, total = (
                (prompts.read_faces(value), None) if roll == "dice" else ((), NUMBER.read(value))
            )
            continue
        choice = _choice(session, action, step, key if given else None, token)
        typed = prompts.read_value(session.campaign.ruleset.verbs, action, choice, value)
        option = stepper.try_option(
            session.campaign, session.state, action, step, choice.key, typed
        )
        action, step = option.action, option.step
    return session.advance(action.answered(faces, total))


def _choice(session: Session, action: Action, step: Step, key: str | None, token: str) -> Choice:
    """A value with no key goes to the step's only choice."""
    choices = stepper.open_choices(session.campaign, session.state, action, step)
    if key is None and len(choices) == 1:
        return choices[0]
    options = parse(action.line, session.campaign.ruleset.verbs).verb.options
    spellings = {
        options.vocabulary.find(prefix + (key or "")) or fold(prefix + (key or ""))
        for prefix in ("", "def.")
    }
    if found := [choice for choice in step.choices if choice.key in spellings]:
        return found[0]
    raise Refusal(
        "“{word}” does not answer this step: press Enter, or give one of {keys}.",
        word=shorten(token),
        keys=" ".join(
            f"{_spoken(session, action, k)}=" for k in (*(c.key for c in choices), *_ROLL)
        ),
    )
