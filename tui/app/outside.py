"""Reaching outside the app: the clipboard and the GM's editor."""

from __future__ import annotations

import os
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from campaigns.saves.records import Record
from campaigns.session import Session
from engine.messages import Refusal
from tui.app.shell import Shell
from tui.wording import chronicle
from tui.wording.language import _

if TYPE_CHECKING:
    from tui.app.fight import Fight


def copy(shell: Shell, session: Session, records: Sequence[Record[Any]]) -> None:
    from tui.wording.publish import publish

    preferences = shell.config.preferences
    for_players = preferences.copy_for == "players"
    if not (told := chronicle.tell(session, records, for_players)):
        raise Refusal("There is nothing to copy that the players may see.")
    shell.terminal.copy(publish(preferences.copy_format, "", told))
    text = (
        _("Copied as {format}, as the players may see it.")
        if for_players
        else _("Copied as {format}, secrets included.")
    )
    shell.tell(text.format(format=preferences.copy_format), "good")


def open_in_editor(shell: Shell, file: Path) -> None:
    named = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    editor = named or next(filter(shutil.which, ("nano", "vi", "notepad")), "vi")
    try:
        shell.terminal.hand_over([*shlex.split(editor), str(file.resolve())])
    except (OSError, ValueError) as error:
        raise Refusal(
            "“{editor}” cannot be started: set $EDITOR to your editor.", editor=editor
        ) from error


def edit(fight: Fight) -> None:
    open_in_editor(fight.shell, fight.session.file)
    fight.poll()
