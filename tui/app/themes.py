"""Fursa's own themes, and what each style name of `tui.wording.text` looks like in any theme.

The dark and light themes keep to the 256-colour palette: it works over any SSH link and in tmux.
"""

from textual.content import Content
from textual.theme import Theme

from tui.wording.text import Line, styled

# Each variable of Fursa's, with the one of Textual's that stands in for it in Textual's themes.
FALLBACKS = {
    "muted": "foreground-muted",
    "faint": "foreground-disabled",
    "lead": "text-primary",
    "good": "text-success",
    "warn": "text-warning",
    "bad": "text-error",
    "magic": "text-secondary",
    "fursa": "text-accent",
    "seal": "text-error",
    "dice": "text-primary",
    "selected": "panel",
}
_STYLES = {
    **{name: f"${name}" for name in FALLBACKS},
    "dim": "$muted",
    "accent": "$lead",
    "turn": "$lead",
    "bold": "bold",
    "title": "bold $lead",
    "key": "bold $lead",
    "note": "italic $muted",
    "selected": "bold on $selected",
    "chosen": "bold reverse $lead",
    "verdict": "reverse",
    "field": "on $surface",
}


def style_text(names: str) -> str:
    """Fursa's style names as Textual's, with any background last, as `on` requires."""
    return " ".join(
        _STYLES[name] for name in sorted(names.split(), key=("selected", "field").__contains__)
    )


def content(row: Line) -> Content:
    """A line for Textual's own widgets, which would read a plain string as markup."""
    return Content.assemble(*((span.text, style_text(span.style)) for span in row))


def _theme(name: str, text: str, paper: str, field: str, colours: str) -> Theme:
    own = dict(zip(FALLBACKS, colours.split(), strict=True))
    ansi = name == "ansi"
    row = {"foreground": text, "background": own["selected"], "text-style": "bold"}
    marked = {"foreground": "ansi_black" if ansi else paper, "background": own["lead"]}
    if ansi:  # which may be shown with no colour at all
        row = marked | {"text-style": "bold underline"}
    parts = {
        "block-cursor": row,
        "block-cursor-blurred": row,
        "input-cursor": {"foreground": text, "background": paper, "text-style": "reverse"},
        "input-selection": marked,
        "screen-selection": marked,
        "scrollbar": {"hover": own["muted"], "active": own["lead"], "background": paper},
        "scrollbar-background": {"hover": paper, "active": paper},
        "ansi": {"foreground": "ansi_white", "background": "ansi_black"},
    }
    variables = {f"{part}-{key}": v for part, each in parts.items() for key, v in each.items()}
    return Theme(
        name,
        primary=own["lead"],
        secondary=own["magic"],
        accent=own["fursa"],
        warning=own["warn"],
        error=own["bad"],
        success=own["good"],
        foreground=text,
        background=paper,
        surface=field,
        panel=field,
        dark=name != "light",
        ansi=ansi,
        variables=own | variables | {"scrollbar": own["faint"], "border": own["lead"]},
    )


_SIXTEEN = "default bright_black cyan green yellow red magenta yellow red cyan default"
THEMES = (
    _theme(
        "dark",
        "#dadada",
        "#1c1c1c",
        "#303030",
        "#9e9e9e #626262 #d7af5f #87d787 #ffaf5f #ff5f5f #87afff #ffd700 #ff87af #afd7d7 #3a3a3a",
    ),
    _theme(
        "light",
        "#262626",
        "#ffffff",
        "#eeeeee",
        "#626262 #a8a8a8 #005faf #008700 #af5f00 #d70000 #5f00af #875f00 #af005f #005f5f #e4e4e4",
    ),
    _theme(
        "ansi",
        "ansi_default",
        "ansi_default",
        "ansi_default",
        " ".join(f"ansi_{c}" for c in _SIXTEEN.split()),
    ),
)


def title(text: str) -> Content:
    return content(styled(text, "title"))
