"""Opening the full-screen app and the players' view."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from campaigns import last_fight
from campaigns.session import Session
from engine.messages import Refusal
from tui.config import Config

if TYPE_CHECKING:
    from tui.app.base import BaseApp

_GARBAGE = 50_000  # objects: the app collects garbage between keys, and this is only a ceiling


def play(file: Path | None, config: Config, fight: str | None) -> int:
    gc.set_threshold(_GARBAGE)
    from tui.app.gm_app import GmApp

    if fight is not None and not file:
        raise Refusal("--fight needs a campaign: name its file.")
    session = Session(file, fight) if file else None
    if session and fight is None:
        last_fight.reopen(session)
    return _show(GmApp(config, session))


def watch(
    file: Path | None, config: Config, once: bool, seat: str | None, fight: str | None
) -> int:
    from tui.viewers.spectator import Spectator, require_seat

    if not (file or config.preferences.recent):
        raise Refusal("No campaign was opened yet: name one, as in `fursa watch war.toml`.")
    session = Session(file or Path(config.preferences.recent[0]), fight)
    if seat is not None:
        require_seat(session, seat)
    viewer = Spectator(session, seat or "")  # which turns a seat to its own fight
    if once:
        from tui.cli.output import show
        from tui.players.public import as_text
        from tui.wording.glyphs import to_ascii
        from tui.wording.text import plain

        rows = map(plain, as_text(session, viewer.seat))
        show(map(to_ascii, rows) if config.preferences.ascii else rows)
        return 0
    from tui.app.player_app import PlayerApp

    return _show(PlayerApp(config, viewer))


def join(file: Path, config: Config, name: str) -> int:
    from tui.viewers.seat import Seat

    seat = Seat(Session(file), name)
    from tui.app.player_app import PlayerApp

    return _show(PlayerApp(config, seat))


def _show(app: "BaseApp") -> int:
    if "TEXTUAL_DRIVER" in os.environ:  # under `textual serve`, the terminal is in a browser
        app.run()
    else:
        with _on_the_terminal():
            app.run()
    if app.crash:
        raise app.crash
    return app.return_code or 0


@contextmanager
def _on_the_terminal() -> Iterator[None]:
    """Textual draws on standard error, which `2>log` would take away from the terminal."""
    from tui.app.terminal.hangup import exit_on_hangup

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(
            "This needs a terminal: connect with `ssh -t`, or use `fursa run` or `fursa watch "
            "--once`."
        )
    exit_on_hangup()
    errors = os.dup(sys.stderr.fileno())
    os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
    try:
        yield
    finally:
        os.dup2(errors, sys.stderr.fileno())
