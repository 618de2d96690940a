"""Dice: throwing them, writing them, and their exact odds."""
