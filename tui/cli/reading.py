"""Text that comes in as bytes. It is UTF-8, or it is refused."""

from collections.abc import Iterator
from typing import BinaryIO

from engine import limits
from engine.messages import Refusal

_LINE_BYTES = 4 * limits.LINE + 8  # a character takes four at most; then a BOM and a line's end


def decoded(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("This text is not in UTF-8: send it again with that encoding.") from None


def lines(stream: BinaryIO) -> Iterator[bytes]:
    """A line that is too long is cut just past the limit, so that none fills the memory."""
    while rest := (start := stream.readline(_LINE_BYTES)):
        is_cut = len(start) == _LINE_BYTES and not start.endswith(b"\n")
        yield start.decode(errors="ignore").encode() if is_cut else start
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(_LINE_BYTES)
