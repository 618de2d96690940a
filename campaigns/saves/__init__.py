"""The record of play on disk, and the action that is under way."""
