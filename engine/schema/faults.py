"""Something wrong in a campaign file, and where."""

from msgspec import Struct
from msgspec.structs import replace

from engine.messages import Message

KeyPath = tuple[str | int, ...]


class Fault(Struct, frozen=True):
    path: KeyPath
    message: Message
    warning: bool = False

    def within(self, path: KeyPath) -> "Fault":
        return replace(self, path=(*path, *self.path))
