"""Les Chants de Loss on screen."""
