"""What is on disk: the GM's campaign file, and the play folder beside it. Private."""
