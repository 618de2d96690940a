"""A table to play at, and the two casts that most engine tests share."""

import pytest

from engine.dice.throwing import Dice
from engine.loading import read_campaign
from engine.messages import Refusal
from engine.model.events import Rolled
from engine.model.state import State
from engine.names import fold
from engine.play.scene import Scene
from engine.play.stepper import advance, finish, forecast
from engine.play.steps import Action
from engine.rulesets import GAMES, RULESETS


def servant(name, stats, **more):
    bare = {"armour": 0, "riding": 0, "legend": 0, "phantasm": "Old Glory"}
    return {"name": name, "kind": "servant", "stats": stats, **bare, **more}


def even(number, **others):
    stats = ("melee", "ranged", "strength", "endurance", "agility", "luck", "intelligence", "magic")
    return dict.fromkeys(stats, number) | others


# Ajax and Brennus are plain, so that sums stay easy to follow. Circe has everything.
GRAIL = {
    "ruleset": "grail",
    "character": [
        servant("Ajax", even(10, endurance=20, reserves=20), master="Dee", player=True),
        servant("Brennus", even(10, endurance=20, reserves=20), master="Flamel"),
        servant(
            "Circe",
            even(8, ranged=11, spellcraft=16, endurance=12, reserves=25),
            armour=2,
            weapon=3,
            riding="A",
            legend=5,
            home=["Aeaea"],
            phantasm={"name": "Swine Song", "bonus": 4, "damage": 6, "cost": 5, "uses": 1,
                      "with": "spell"},
            skills=[
                {"name": "Sharp Tongue", "bonus": 2, "damage": 1},
                {"name": "Veil", "conceals": True},
            ],
        ),
        {"name": "Dee", "kind": "master", "player": True, "stats": even(6, reserves=30)},
        {"name": "Flamel", "kind": "master", "stats": even(6, endurance=5, reserves=4)},
        {"name": "Hypatia", "kind": "master", "stats": even(6)},
        {"name": "Watchman", "alias": "Lantern", "stats": even(8, reserves=0)},
    ],
    "encounter": [
        {"name": "Duel", "combatants": [{"name": "Ajax", "init": 20},
                                        {"name": "Brennus", "init": 10}]},
        {"name": "The Island", "place": "Aeaea",
         "combatants": ["Ajax", "Dee", "Circe", {"name": "Watchman", "count": 2}]},
    ],
}  # fmt: skip

_TWIN = {
    "traits": {"might": 10},
    "talents": {"melee": 9},
    "weapons": [{"name": "Sword", "damage": 3}],
}
LOSS = {
    "ruleset": "loss",
    "character": [
        {"name": "Bob", "player": True, **_TWIN},
        {"name": "Bobbis", **_TWIN},
        {
            "name": "Zénobie",
            "player": True,
            "traits": {"might": 4, "agility": 8, "instinct": 7, "empathy": 6},
            "talents": {"brawl": 3, "dodge": 5, "archery": 6, "Haggling": 4},
            "armour": 2,
            "damage_bonus": 1,
            "archetype": {"name": "Queen", "when": "watched by her people"},
            "weapons": [
                {"name": "Horn Bow", "talent": "archery", "damage": 2, "raises": 1},
                {"name": "Dagger", "damage": 1},
            ],
            "gear": [{"name": "True Scales", "talent": "haggling"}],
        },
        {"name": "Thug", "minion": True, "talents": {"melee": 4}},
    ],
    "encounter": [
        {"name": "Duel", "combatants": [{"name": "Bob", "init": 20},
                                        {"name": "Bobbis", "init": 10}]},
        {"name": "Alley", "combatants": ["Zénobie", "Bob", {"name": "Thug", "count": 3}]},
    ],
}  # fmt: skip


def read(data):
    return read_campaign(data, RULESETS, GAMES)


def campaign_of(data, *extra, **rules):
    campaign, faults = read({**data, "character": [*data["character"], *extra], "rules": rules})
    assert campaign, [str(fault.message) for fault in faults]
    return campaign


class Table:
    def __init__(self, campaign, seed=1):
        self.campaign = campaign
        self.state = State(Dice(seed))
        self.events = self.warnings = ()

    def play(self, *lines):
        """`events` and `warnings` are then those of the last line."""
        for line in lines:
            action = Action(line) if isinstance(line, str) else line
            self.state, self.events, self.warnings = finish(self.campaign, self.state, action)
        return self

    def refuses(self, line, because):
        with pytest.raises(Refusal) as refusal:
            self.play(line)
        assert because in str(refusal.value)

    def advance(self, action):
        return advance(self.campaign, self.state, action)

    def odds(self, line):
        return forecast(self.campaign, self.state, line)

    @property
    def scene(self):
        return Scene(self.campaign, self.state)

    def __getitem__(self, name):
        return self.scene[fold(name)]

    @property
    def names(self):
        return [who.name for who in self.scene.everyone()]

    @property
    def order(self):
        return [who.name for who in self.scene.combatants()]

    @property
    def turn(self):
        active = self.scene.active
        return (self.state.fight.round, active and active.name)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def totals(self):
        return [event.total for event in self.told(Rolled)]

    def rolled(self, purpose):
        (event,) = (event for event in self.told(Rolled) if event.purpose == purpose)
        return event

    def terms(self, purpose):
        return {term.name or term.label: term.value for term in self.rolled(purpose).terms}

    def difficulty(self, purpose):
        return sum(term.value for term in self.rolled(purpose).difficulty)

    def pools(self, name):
        return (self[name].stat("endurance"), self[name].stat("reserves"))

    def conditions(self, name):
        return [condition.name for condition in self[name].state.conditions]

    def fursa(self, *names):
        return [self[name].state.fursa for name in names]


def grail(*extra, **rules):
    """Ajax's turn, in a duel with Brennus."""
    return Table(campaign_of(GRAIL, *extra, **rules)).play("start Duel")


def loss(*extra, **rules):
    """Bob's turn, in a duel with Bobbis."""
    return Table(campaign_of(LOSS, *extra, **rules)).play("start Duel")
