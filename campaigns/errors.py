"""What can go wrong with files."""

from pathlib import Path

from msgspec import Struct

from engine.messages import Message, Refusal

# All that a player is told: the cause might hold a secret.
OUT_OF_REACH = Message("The campaign cannot be read just now: ask the GM to run `fursa check`.")


class Problem(Struct, frozen=True):
    """A fault and its place."""

    file: Path
    message: Message
    line: int = 0
    place: str = ""
    warning: bool = False


class CannotOpen(Exception):
    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems


class Damaged(CannotOpen):
    """Part of a save cannot be trusted. `fursa repair` can help."""

    def __init__(self, file: Path, message: Message | None = None) -> None:
        message = message or Message(
            "This save is damaged, and was left as it is: run `fursa repair` on the campaign."
        )
        super().__init__(Problem(file, message))


def unreadable(file: Path, error: OSError) -> CannotOpen:
    return CannotOpen(
        Problem(file, Message("This cannot be read: {reason}.", reason=error.strerror))
    )


class NotSaved(Refusal):
    """The command was refused because it could not be written down."""


def not_saved(path: Path, error: OSError) -> NotSaved:
    return NotSaved(
        "NOT SAVED, so nothing changed: {reason} ({path}). Mend that and try again.",
        reason=error.strerror or str(error),
        path=path,
    )
