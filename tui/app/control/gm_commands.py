"""Running a command that the GM has typed, with the screens and questions that it needs."""

from collections.abc import Callable
from functools import partial

from engine.commands import Command
from engine.messages import Refusal
from engine.names import Vocabulary
from engine.play import stepper
from engine.play.arguments import bind
from engine.play.steps import Action, Step
from tui.app.control.controller import FightController
from tui.app.control.copying import copy_post
from tui.app.control.correcting import offer_correction, undo
from tui.games import help
from tui.viewers.gm_verbs import correction_of
from tui.viewers.viewer import Reply
from tui.wording.language import _

_QUIT = Vocabulary(quit="quitter, q, exit")


def run_command(controller: FightController, text: str) -> None:
    session, ui = controller.session, controller.ui
    if _QUIT.find(text):
        ui.leave()
        return
    command = session.campaign.parse(text)
    if controller.comes_before_a_defence(text):
        controller.begin(text)
        return
    if session.step and not command.verb.is_allowed_mid_action:
        raise Refusal("An action is under way: Space finishes it, and u drops it.")
    if handler := _HANDLERS.get(command.verb.name):
        handler(controller, command, *bind(session.scene(), command))
    elif _asks_initiatives(controller, command):
        controller.begin(text)
    elif command.verb.run:
        _play(controller, Action(text))
    else:
        _show_reply(controller, text)


def _help(controller: FightController, _command: Command, topic: str | None) -> None:
    controller.ui.show_text(topic or _("Help"), help.page(controller.campaign, topic))


def _post(controller: FightController, command: Command) -> None:
    copy_post(controller, command.options.get("to", ""), command.options.get("reason"))


def _undo(controller: FightController, _command: Command) -> None:
    undo(controller)


def _fight(controller: FightController, _command: Command, name: str | None) -> None:
    if name:
        controller.go_to(name)
    else:
        controller.ui.visit("overview")


def _correct(controller: FightController, command: Command, back: int, text: str = "") -> None:
    offer_correction(controller, correction_of(command, back, text))


# The verbs that have a page or a question in the app. Each takes the command's arguments too.
_HANDLERS: dict[str, Callable[..., None]] = {
    "help": _help,
    "post": _post,
    "undo": _undo,
    "fight": _fight,
    "strike": _correct,
    "amend": _correct,
    "insert": _correct,
}


def _show_reply(controller: FightController, text: str) -> None:
    with controller.saving():
        reply = controller.viewer.run(text, stepping=False)
    if isinstance(reply, Reply) and reply.brief:
        controller.ui.show_notice(reply.lines[0])
    elif isinstance(reply, Reply):
        controller.ui.show_text(text, reply.lines)


def _asks_initiatives(controller: FightController, command: Command) -> bool:
    is_given = "dice" in command.options or "total" in command.options
    players_roll = controller.campaign.rules.players_roll
    return players_roll and command.verb.name in ("add", "start") and not is_given


def _play(controller: FightController, action: Action) -> None:
    """To its end with defaults, unless a seat has something to decide in it."""
    session = controller.gm_session
    done = stepper.finish(session.campaign, session.state, action)
    takes_defaults = session.campaign.parse(action.line).verb.takes_defaults
    may_stop = session.campaign.seats or takes_defaults
    may_wait = may_stop and isinstance(controller.preview(action.line), Step)
    how = session.finish_with_defaults if may_wait and not done.warnings else session.finish
    controller.check_first(action, done, lambda asked: controller.play(asked, partial(how, asked)))
