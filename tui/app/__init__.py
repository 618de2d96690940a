"""The full-screen app and the players' view, on Textual."""

import os
import sys

# Textual reads these on import.
os.environ["TEXTUAL_SMOOTH_SCROLL"] = "0"  # or the mouse would report pixels, not cells
os.environ.setdefault("ESCDELAY", "50")  # milliseconds until a lone Esc is taken for the key
if sys.platform != "win32":
    # Kitty's key codes drop accents typed with a dead key. On Windows Textual asks for them
    # whatever this says, and would then read Esc as the keys `[27u`.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
