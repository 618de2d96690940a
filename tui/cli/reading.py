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


def line_of(content: bytes) -> str:
    if len(content) >= _LINE_BYTES:
        raise Refusal("This is longer than the limit of {most} characters.", most=limits.LINE)
    return decoded(content).strip()


def lines(stream: BinaryIO) -> Iterator[bytes]:
    """Only the start of one that is too long, so that none fills the memory."""
    while rest := stream.readline(_LINE_BYTES):
        yield rest
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(_LINE_BYTES)
