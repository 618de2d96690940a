"""The Holy Grail War on screen."""
