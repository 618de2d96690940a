"""The most that new input may ask for. Saved history is never held to these."""

FILE_BYTES = 2 * 1024 * 1024
PASTED_BYTES = 64 * 1024
CHARACTERS = 1_000
COMBATANTS = 300
FIGHTS = 50
COPIES = 100
DICE = 1_000
SIDES = 1_000
NESTING = 16
NAME = 64
LINE = 4_096
NUMBER = 9_999
RUNS = 100_000
ROUNDS = 100
AMENDABLE = 200  # how many commands back a correction reaches
