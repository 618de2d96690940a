"""`fursa run --step`: asking for each step in words, and reading the answer."""

from collections.abc import Iterator

from campaigns.follower import Follower
from engine.commands import tokens
from engine.messages import N_, Refusal
from engine.names import Vocabulary, fold, shorten
from engine.play import stepper
from engine.play.scene import Scene
from engine.play.steps import Action, Choice, Step
from engine.schema.kinds import NUMBER
from tui.games.registry import view_of
from tui.games.summaries import odds_text
from tui.viewers.viewer import Reply, Result, Viewer
from tui.wording import log, prompts
from tui.wording.language import _, colon
from tui.wording.text import Line, line
from tui.wording.translating import localized, translate

MOVES = Vocabulary(ok="go", back="retour", cancel="annuler, abandon, undo", finish="finir")
_CONSENT = Vocabulary(yes="oui", no="non")
_ROLL = Vocabulary(dice="dés", total="", raw="brut")


def question(viewer: Viewer) -> list[Line]:
    session = viewer.session
    assert session.action and session.step
    action, step = session.action, viewer.shown(session.action, session.step)
    scene = Scene(session.campaign, step.state)
    rows, decider = [], ""
    if step.is_approval:
        rows.append(line(log.approval_asked(step, lambda key: viewer.name(scene[key]))))
        if not step.approver:
            rows.append(line(_("To drop it with a word to the player, type cancel and it.")))
    for choice in viewer.choices(action, step):
        if choice.who != decider and not step.is_approval:
            decider = choice.who
            rows.append(line(_("{who} decides:", who=viewer.name(scene[decider]))))
        options = _options(session, choice, viewer.options(action, step, choice))
        rows.append(line(f"  {_option_word(session, action, choice.key)}= ", ", ".join(options)))
    if step.roll:
        rolls = _("{who} rolls", who=viewer.name(scene[step.roll.who]))
        rows.append(line(rolls, " ", prompts.roll_text(step.roll)))
    if step.forecast:
        actor = viewer.name(scene[prompts.actor_of(step)])
        for odds in step.forecast():
            who = f"{actor} → {viewer.name(scene[odds.target])}" if odds.target else actor
            rows.append(line("  ", who, colon(), odds_text(odds)))
    rows += [line(_("Warning: {text}", text=translate(warning))) for warning in step.warnings]
    asks = N_("Type yes or no.") if step.approver and not viewer.is_gm else viewer.step_prompt
    return [*rows, line(_(asks))]


def _option_word(session: Follower, action: Action, key: str) -> str:
    option = session.campaign.parse(action.line).verb.options.find(key)
    return localized(key, option.synonyms) if option else key


def _options(session: Follower, choice: Choice, options: list[stepper.Option]) -> Iterator[str]:
    view = view_of(session.campaign)
    costs = [prompts.price(view.cost(o.step.upcoming, brief=True), o.step) for o in options]
    matters = len(set(costs)) > 1  # or else it is the cost of another choice
    for option, cost in zip(options, costs, strict=True):
        text = prompts.value_text(choice, option.value)
        text = f"[{text}]" if option.value == choice.value else text
        yield f"{text} ({cost})" if cost and matters else text


def answer(viewer: Viewer, text: str, stepping: bool) -> Result:
    """Play a line that was typed while the viewer has a step to decide."""
    action, move = viewer.session.action, MOVES.find(text)
    assert action
    if action.approver and (answer := _CONSENT.find(text)):
        return viewer.play(action.answered(), False) if answer == "yes" else _declined(viewer)
    if action.approver and move in ("back", "cancel") and not viewer.is_gm:
        return _declined(viewer)
    if move == "finish":
        return viewer.play(action, to_the_end=True)
    if move == "back" and (earlier := action.back()):
        return viewer.play(earlier, to_the_end=False)
    first, _space, word = text.partition(" ")
    if move in ("back", "cancel") or (action.held and MOVES.find(first) == "cancel"):
        viewer.drop(word)  # the line holds true names, so a seat is not shown it
        return Reply([line(_("Cancelled: {line}", line=action.line))] if viewer.is_gm else [])
    if verb := viewer.session.campaign.verbs.of_line(text):
        has_words, step = len(text.split()) > 1, viewer.session.step
        interrupts = verb.before_a_defence and has_words and step and step.defender
        if verb.is_allowed_mid_action or interrupts:
            return viewer.run(text, stepping)
        if viewer.is_gm and (has_words or verb.name in ("next", "end")):
            raise Refusal("An action is under way: answer it, or type `finish` or `cancel`.")
    # The GM may be answering for a seat, so their line takes no step after it, but in `auto`.
    takes_defaults = viewer.session.campaign.parse(action.line).verb.takes_defaults
    return viewer.play(_answered(viewer, text), takes_defaults if viewer.is_gm else not stepping)


def _declined(viewer: Viewer) -> Result:
    viewer.decline()
    return viewer.session.step if viewer.session.step and viewer.is_gm else Reply([])


def _answered(viewer: Viewer, text: str) -> Action:
    """One line answers one step: it sets any options, and then the roll is made."""
    session = viewer.session
    assert session.action and session.step
    action, step = session.action, viewer.shown(session.action, session.step)
    faces: tuple[int, ...] = ()
    total, raw = None, False
    for token in () if MOVES.find(text) else tokens(text):
        key, given, value = token.replace('"', "").rpartition("=")
        if roll := _ROLL.find(key):
            if not prompts.has_dice(step):
                raise Refusal("No dice are rolled at this step.")
            faces = prompts.read_faces(value) if roll == "dice" else ()
            total, raw = None if roll == "dice" else NUMBER.read(value), roll == "raw"
            continue
        choice = _choice(session, action, step, key if given else None, token)
        typed = prompts.read_value(session.campaign.verbs, action, choice, value)
        option = viewer.option(action, step, choice.key, typed)
        action, step = option.action, option.step
    return action.answered(faces, total, raw)


def _choice(session: Follower, action: Action, step: Step, key: str | None, token: str) -> Choice:
    """The choice that a typed key names. A value with no key goes to the step's only choice."""
    choices = stepper.open_choices(session.campaign, session.state, action, step)
    if key is None and len(choices) == 1:
        return choices[0]
    options = session.campaign.parse(action.line).verb.options
    spellings = {
        options.vocabulary.find(prefix + (key or "")) or fold(prefix + (key or ""))
        for prefix in ("", "def.")
    }
    if found := [choice for choice in step.choices if choice.key in spellings]:
        return found[0]
    keys = [*(choice.key for choice in choices), *_ROLL]
    raise Refusal(
        "“{word}” does not answer this step: press Enter, or give one of {keys}.",
        word=shorten(token),
        keys=" ".join(f"{_option_word(session, action, each)}=" for each in keys),
    )
