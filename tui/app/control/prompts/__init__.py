"""The questions that a key asks before it can make a command."""
