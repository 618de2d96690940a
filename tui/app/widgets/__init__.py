"""The parts of the screens. They are given values, and post messages."""
