"""Putting a post, an exchange or an evening on the clipboard.

The players' view is imported on first use, since the first frame does not need it.
"""

import shlex
from collections.abc import Callable, Sequence
from functools import partial

from campaigns.saves.records import Record
from engine.messages import N_
from engine.model.state import MAIN
from tui.app.control.controller import FightController
from tui.app.control.questions import Item, ListQuestion, TextQuestion
from tui.wording import exports
from tui.wording.language import _
from tui.wording.text import paragraphs


def copy_post(controller: FightController, seat: str, reason: str | None = None) -> None:
    """If the post opens with a correction, the GM is first asked for a reason."""
    from tui.players import posts

    session, format_ = controller.gm_session, controller.ui.config.preferences.copy_format
    if reason is None and posts.has_a_correction(session, seat):
        question = _("This post corrects the last. Why?")
        then = partial(copy_post, controller, seat)
        controller.ui.ask(TextQuestion(question, then, controller.last_reason, _("optional")))
        return
    controller.last_reason = reason or controller.last_reason
    with controller.saving():
        text = posts.post(session, _export_format(controller, format_), seat, reason or "")
    done = _("The post is copied as {format}.", format=format_)
    _copy(controller, text, format_, done, ["--as", seat] if seat else _for_players(controller))


def copy_excerpt(controller: FightController, record: Record | None = None) -> None:
    from tui.players import write_ups

    export = partial(write_ups.excerpt, controller.session, record=record)
    _copy_for_reader(controller, export, controller.ui.config.preferences.copy_format)


def copy_evening(controller: FightController) -> None:
    from tui.players import write_ups

    campaign = controller.campaign
    is_by_post = campaign.seats or campaign.rules.open_dice
    format_ = controller.ui.config.preferences.copy_format if is_by_post else "text"

    def copy_war() -> None:
        title, told = write_ups.title(controller.session, ""), write_ups.story(controller.session)
        text = exports.export(_export_format(controller, format_), title, told)
        _copy(controller, text, format_, _("Copied, with every private fight."), ["--all-fights"])

    def copy(what: str) -> None:
        if what == "war":
            controller.ui.do_slow_work(_("Writing the whole war…"), copy_war)
        else:
            export = partial(write_ups.evening, controller.session, dice=bool(what))
            options = [] if what else ["--no-dice"]
            _copy_for_reader(controller, export, format_, options, is_shown=format_ == "text")

    items = [Item("dice", _("With every die")), Item("", _("The story, without the dice"))]
    if campaign.seats:
        items.append(Item("war", _("The whole war instead"), _("to publish once it is over")))
    controller.ui.ask(ListQuestion(_("Copy this evening:"), items, copy))


def _export_format(controller: FightController, format_: str) -> str:
    return controller.ui.config.preferences.export_format(format_)


def _copy_for_reader(
    controller: FightController,
    export: Callable[[str, str | None], str],
    format_: str,
    options: Sequence[str] = (),
    is_shown: bool = False,
) -> None:
    if controller.ui.config.preferences.copy_for == "players":
        seat, done = "", N_("Copied as {format}, as the players may see it.")
    else:
        seat, done = None, N_("Copied as {format}, secrets included.")
    text = export(_export_format(controller, format_), seat)
    if is_shown:
        controller.ui.show_text(_("Write-up"), paragraphs(text))
    reader = [] if seat is None else _for_players(controller)
    _copy(controller, text, format_, _(done, format=format_), [*reader, *options])


def _for_players(controller: FightController) -> list[str]:
    session = controller.session
    return ["--players", *([] if session.fight_key == MAIN else ["--fight", session.state.name])]


def _copy(
    controller: FightController, text: str, format_: str, done: str, options: list[str]
) -> None:
    """With `options`, `fursa log` shows its reader no more than this text does."""
    ui = controller.ui
    command = shlex.join(["fursa", "log", str(controller.session.file), *options])
    parts = exports.in_parts(text) if format_ == "markdown" else [text]

    def copy_part(index: int) -> None:
        ui.copy(parts[index], done, command)
        if index + 1 < len(parts):
            question = _("Discord: part {n} of {all} is copied. Next:", n=index + 1, all=len(parts))
            items = [Item("next", _("Copy the next part")), Item("", _("Copy it all as one"))]
            ui.ask(ListQuestion(question, items, partial(go_on, index + 1)))

    def go_on(index: int, answer: str) -> None:
        if answer:
            copy_part(index)
        else:
            ui.copy(text, done, command)

    copy_part(0)
