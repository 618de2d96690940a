"""Two small campaigns, one for each game."""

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

_HERO = """
[[character]]
name = "{name}"
player = true
traits = {{ might = 8 }}
talents = {{ melee = 7, haggling = 4, athletics = 2 }}
weapons = [{{ name = "sabre", damage = 3 }}]
"""
HEROES = ("Ana", "Ben", "Cleo", "Dan")
PARTY = 'ruleset = "loss"\n' + "".join(_HERO.format(name=name) for name in HEROES)
THUG = """
[[character]]
name = "Thug"
minion = true
traits = { might = 12 }
talents = { brawl = 12 }
"""
REAL_DICE = "\n[rules]\nplayers_roll = true\n"
SEATED = WAR.replace('player = true\nside = "south"', 'seat = "Ana"\nside = "south"').replace(
    'side = "north"', 'seat = "Ben"\nside = "north"'
)
KITTED = TWINS.replace(
    "player = true",
    "player = true\ncounters = { Coins = 5, Armour = 4 }\nvirtues = { honour = 4 }\n"
    "inspirations = { honour = 1 }",
)
BY_POST = 'ruleset = "grail"\n[rules]\napprove_actions = true\n'
