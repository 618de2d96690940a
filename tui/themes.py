"""What each style name looks like, and what each glyph becomes in ASCII.

The dark and light themes keep to the 256-colour palette: it works over any SSH link and in tmux,
and costs half the bytes of true colour.
"""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len

_MEANINGS = ("dim", "faint", "accent", "good", "warn", "bad", "magic", "fursa", "seal", "dice")


def _theme(base: str, selected: str, chosen: str, colours: list[str]) -> dict[str, str]:
    styles = dict(zip(_MEANINGS, colours, strict=True))
    return styles | {
        "": base,
        "bold": "bold",
        "title": f"bold {styles['accent']}",
        "turn": styles["accent"],
        "key": f"bold {styles['accent']}",
        "note": f"italic {styles['dim']}",
        "selected": selected,
        "chosen": chosen,
        "cursor": "reverse",
    }


def _palette(*numbers: int) -> list[str]:
    return [f"color({number})" for number in numbers]


THEMES = {
    "dark": _theme(
        "color(253) on color(234)",
        "on color(237)",
        "bold color(234) on color(179)",
        _palette(247, 240, 179, 114, 215, 203, 111, 220, 211, 152),
    ),
    "light": _theme(
        "color(235) on color(231)",
        "on color(254)",
        "bold color(231) on color(25)",
        _palette(241, 249, 25, 28, 130, 160, 55, 94, 125, 23),
    ),
    "ansi": _theme(
        "default on default",
        "bold",
        "bold reverse",
        [
            "default",
            "bright_black",
            "cyan",
            "green",
            "yellow",
            "red",
            "magenta",
            "yellow",
            "red",
            "cyan",
        ],
    ),
    "plain": _theme("", "bold", "bold reverse", ["", "dim", *[""] * 8]),
}

_GLYPHS = dict(
    zip(
        "─│╭╮╰╯█━╸·●○◆◇◐◌■□▶▸›◂▲▼→←↑↓−–…★✗✓⚠±×“”«»’▁▂▃▄▅▆▇œŒ",
        '-|++++##:.*oS.%o#.>>-<^v><^v--~*x+!~x""""\'..::+##oO',
        strict=True,
    )
)


@lru_cache(maxsize=1024)
def _ascii_character(character: str) -> str:
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    size = cell_len(character)
    return _GLYPHS.get(character) or bare[:size].ljust(size, "?")


def to_ascii(text: str) -> str:
    """Of the same width, so that columns stay aligned."""
    return text if text.isascii() else "".join(map(_ascii_character, text))
