"""A small campaign, and ways to see what was saved of it."""

from contextlib import contextmanager

from campaigns.session import Session
from tests.terminal.emulator import ENTER, fursa

DUEL = """\
title = "The ford"
ruleset = "grail"

[[character]]
name = "Aude"
kind = "servant"
player = true
side = "north"
stats = { melee = 16, strength = 16, endurance = 30, agility = 12, magic = 14 }

[[character]]
name = "Brann"
kind = "servant"
side = "south"
stats = { melee = 12, strength = 12, endurance = 12, agility = 10, magic = 14 }

[[character]]
name = "Corm"
side = "south"
stats = { melee = 8, endurance = 20 }

[[encounter]]
name = "Crossing"
combatants = [
    { name = "Aude", init = 20 },
    { name = "Brann", init = 15 },
    { name = "Corm", init = 10 },
]
"""


def write_duel(folder, started=True):
    folder.mkdir(exist_ok=True)
    file = folder / "duel.toml"
    file.write_text(DUEL, encoding="utf-8")
    session = Session(file)
    session.reseed(7)
    if started:
        session.run("start Crossing")
    return file


@contextmanager
def playing(file, *arguments, **options):
    with fursa(file, *arguments, **options) as terminal:
        terminal.wait_for("Aude", "help")
        yield terminal


def note(terminal, text):
    """Once a note is in the log, every key before it has been played and painted."""
    terminal.send(":note ", text, ENTER)
    terminal.wait_for(f"Note: {text}")


def saved_lines(file):
    return [record.line for record in Session(file).journal.history()][::-1]


def pending(file):
    session = Session(file)
    session.shared.resume()
    return session.action
