"""The only place that knows Textual: it feeds keys to a `Shell` and paints what that draws."""

import os

# Textual reads these on import.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")  # it drops accents typed with a dead key
os.environ["TEXTUAL_SMOOTH_SCROLL"] = "0"  # or the mouse would report pixels, not cells
os.environ.setdefault("ESCDELAY", "50")  # milliseconds until a lone Esc is taken for the key
