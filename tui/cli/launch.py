"""Opening the full-screen app and the players' view."""

import sys
from pathlib import Path

from campaigns.session import Session
from engine.messages import Refusal
from tui.app.shell import Shell
from tui.config import Config


def play(file: Path | None, config: Config) -> int:
    from tui.app.home import Home, open_campaign

    session = Session(file) if file else None
    _require_terminal()
    shell = Shell(config)
    if session:
        open_campaign(shell, session)
    else:
        shell.push(Home(shell))
    return _show(shell)


def watch(file: Path | None, config: Config, once: bool) -> int:
    from tui.app.watch import Watch

    if not (file or config.preferences.recent):
        raise Refusal("No campaign was opened yet: name one, as in `fursa watch war.toml`.")
    session = Session(file or Path(config.preferences.recent[0]))
    if once:
        from tui.cli.output import show
        from tui.players.public import as_text
        from tui.wording.glyphs import to_ascii
        from tui.wording.text import plain

        rows = map(plain, as_text(session))
        show(map(to_ascii, rows) if config.preferences.ascii else rows)
        return 0
    _require_terminal()
    shell = Shell(config)
    shell.push(Watch(shell, session))
    return _show(shell)


def _require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(
            "This needs a terminal: connect with `ssh -t`, or use `fursa run` or `fursa watch "
            "--once`."
        )


def _show(shell: Shell) -> int:
    from tui.terminal.app import TerminalApp
    from tui.terminal.hangup import exit_on_hangup

    exit_on_hangup()
    app = TerminalApp(shell)
    app.run()
    if app.crash:
        raise app.crash
    return app.return_code or 0
