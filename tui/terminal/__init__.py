"""The only place that knows Textual: it feeds keys to a `Shell` and paints what that draws."""

import os

# Textual reads this on import. The kitty key protocol drops accents typed with a dead key.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
