"""The fight on which the GM's app was left. Losing this file loses no play."""

from contextlib import suppress

from campaigns import disk
from campaigns.follower import Follower
from engine.messages import Refusal

_FILE = "last-fight.txt"


def remember(session: Follower) -> None:
    with suppress(OSError):
        disk.replace_file(session.folder / _FILE, session.state.name.encode())


def reopen(session: Follower) -> None:
    """If the app has never turned to one, the first that is running."""
    if (running := session.running()) and not session.state.order:
        session.turn_to(next(iter(running)))
    with suppress(OSError, ValueError, Refusal):
        session.open_fight((session.folder / _FILE).read_text("utf-8"))
