"""What each character becomes on a terminal that has only ASCII."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len

_GLYPHS = dict(
    zip(
        "─│╭╮╰╯█━╸·●○◆◇◐◌■□▶▸›◂▲▼→←↑↓−–…★✗✓⚠±×“”«»’▁▂▃▄▅▆▇œŒ↳♣✚♠✱┃▌▎▊▔▏▕✎♥",
        '-|++++##:.*oS.%o#.>>-<^v><^v--~*x+!~x""""\'..::+##oO>&+$*||||-||*3',
        strict=True,
    )
)


@lru_cache(maxsize=1024)
def _ascii_character(character: str) -> str:
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    size = cell_len(character)
    if "─" <= character <= "▟":  # any other piece of a box or a bar
        bare = "-"
    return _GLYPHS.get(character) or bare[:size].ljust(size, "?")


def to_ascii(text: str) -> str:
    """A text in ASCII, of the same width so that columns stay aligned."""
    return text if text.isascii() else "".join(map(_ascii_character, text))
