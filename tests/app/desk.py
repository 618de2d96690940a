"""The app without a terminal: keys go into the shell, and the screen comes back as text."""

from rich.cells import cell_len

from campaigns.session import Session
from tui.app.home import Home, open_campaign
from tui.app.shell import Shell
from tui.config import Config
from tui.wording.text import plain

WAR = """
title = "Test war"
ruleset = "grail"

# The players' pair.
[[character]]
name = "Cid"
kind = "servant"
player = true
side = "south"
master = "Noor"
stats = { melee = "A", strength = "B", endurance = "B", agility = "C", reserves = 15 }  # fixed
armour = 3
weapon = 2
riding = "B"
legend = 0
phantasm = { name = "Tizona", bonus = 4, damage = 5, cost = 6, uses = 1 }

[[character]]
name = "Noor"
kind = "master"
player = true
side = "south"
stats = { endurance = "E", reserves = 9 }

[[character]]
name = "Penthesilea"
alias = "Lancer"
notes = "Seeks Achilles."
kind = "servant"
side = "north"
master = "Oskar"
stats = { melee = "B", strength = "B", endurance = "C", agility = "A", reserves = "C" }
armour = 2
riding = "D"
legend = 0
phantasm = { name = "Moon Axe", bonus = 3, damage = 6, cost = 5 }

[[character]]
name = "Oskar"
kind = "master"
side = "north"

[[encounter]]
name = "Quay"
notes = "Fog on the water."
combatants = [
    { name = "Cid", init = 25 },
    { name = "Penthesilea", init = 22 },
    { name = "Oskar", init = 14 },
    { name = "Noor", init = 10 },
]
"""

TWINS = """
title = "Test twins"
ruleset = "loss"

[[character]]
name = "Bob"
player = true
traits = { might = 10 }
talents = { melee = 9, haggling = 5 }
weapons = [{ name = "sword", damage = 3 }]

[[character]]
name = "Bobbis"
traits = { might = 10 }
talents = { melee = 9 }
weapons = [{ name = "sword", damage = 3 }]

[[character]]
name = "Pirate"
minion = true

[[encounter]]
name = "Duel"
combatants = [{ name = "Bob", init = 12 }, { name = "Bobbis", init = 9 }]
"""


class FakeTerminal:
    def __init__(self):
        self.left = False
        self.clipboard = None
        self.commands = []

    def leave(self):
        self.left = True

    def copy(self, text):
        self.clipboard = text

    def hand_over(self, command):
        self.commands.append(command)


class Desk:
    def __init__(self, file=None, size=(80, 24)):
        self.file = file
        self.size = size
        self.shell = Shell(Config())
        self.shell.terminal = self.terminal = FakeTerminal()
        if file:
            open_campaign(self.shell, Session(file))
        else:
            self.shell.push(Home(self.shell))

    @property
    def session(self):
        return self.shell.stack[0].session

    def press(self, keys):
        """Key names separated by spaces. Nothing is drawn in between, as in a burst."""
        for key in keys.split():
            self.shell.press(key)
        return self

    def type(self, text):
        for character in text:
            self.shell.press("space" if character == " " else character)
        return self

    def command(self, text):
        return self.type(":" + text).press("enter")

    def who(self, name):
        return self.session.scene().find(name)

    @property
    def screen(self):
        while self.shell.work():
            pass
        rows = [plain(row) for row in self.shell.draw(*self.size)]
        assert [cell_len(row) for row in rows] == [self.size[0]] * self.size[1]
        return "\n".join(rows)

    def row(self, text):
        """The last line on screen that holds the text, with its spaces squeezed."""
        return " ".join([row for row in self.screen.split("\n") if text in row][-1].split())
