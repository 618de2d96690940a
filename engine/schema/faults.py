"""Something wrong in a campaign file, and where."""

from dataclasses import dataclass, replace

from engine.messages import Message

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Fault:
    path: KeyPath
    message: Message
    warning: bool = False

    def within(self, path: KeyPath) -> "Fault":
        return replace(self, path=(*path, *self.path))
