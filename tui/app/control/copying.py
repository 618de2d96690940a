"""Putting a post, an exchange or an evening on the clipboard."""

from collections.abc import Callable
from functools import partial

from campaigns.saves.records import Record
from engine.messages import N_
from tui.app.control.controller import FightController
from tui.app.control.questions import Item, ListQuestion
from tui.wording import exports
from tui.wording.language import _


def copy_post(controller: FightController, seat: str) -> None:
    from tui.players.posts import post

    preferences = controller.ui.config.preferences
    with controller.saving():
        text = post(controller.session, preferences.export_format(), seat)
    _copy(controller, text, _("The post is copied as {format}.", format=preferences.copy_format))


def copy_excerpt(controller: FightController, record: Record | None = None) -> None:
    _copy_for_reader(controller, partial(exports.excerpt, controller.session, record=record))


def copy_evening(controller: FightController) -> None:
    _copy_for_reader(controller, partial(exports.evening, controller.session))


def _copy_for_reader(controller: FightController, export: Callable[[str, str | None], str]) -> None:
    preferences = controller.ui.config.preferences
    if preferences.copy_for == "players":
        seat, done = "", N_("Copied as {format}, as the players may see it.")
    else:
        seat, done = None, N_("Copied as {format}, secrets included.")
    _copy(
        controller,
        export(preferences.export_format(), seat),
        _(done, format=preferences.copy_format),
    )


def _copy(controller: FightController, text: str, done: str) -> None:
    ui = controller.ui
    parts = exports.in_parts(text) if ui.config.preferences.copy_format == "markdown" else [text]

    def copy_part(index: int) -> None:
        ui.copy(parts[index], done)
        if index + 1 < len(parts):
            question = _(
                "Discord: part {n} of {all} is copied. Next:",
                n=index + 1,
                all=len(parts),
            )
            items = [Item("next", _("Copy the next part")), Item("", _("Copy it all as one"))]
            ui.ask(
                ListQuestion(
                    question,
                    items,
                    lambda go_on: copy_part(index + 1) if go_on else ui.copy(text, done),
                )
            )

    copy_part(0)
