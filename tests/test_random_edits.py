"""Random play in several fights, with edits of the campaign file in between (T11, T23)."""

import random
from collections import Counter
from copy import deepcopy
from functools import partial
from unittest.mock import patch

import pytest
import tomli
import tomli_w

from campaigns import amending
from campaigns.amending import Correction
from campaigns.replay import Replay
from campaigns.saves.records import Edit
from campaigns.session import Session
from engine.messages import Refusal
from engine.play.steps import Action
from tests import pairs
from tests.test_random_war import FIGHTS, check_history, gm_line, without_dice
from tui.cli import as_json


class War:
    def __init__(self, folder, seed):
        self.dice, self.done = random.Random(seed), Counter()
        self.file = pairs.write(folder / "war.toml", adrift_day_loss=1)
        self.tables = tomli.loads(self.file.read_text("utf-8"))
        self.names = {name: name for name in (*pairs.NAMES, "Hound", "Feint", "Cursed")}
        Session(self.file).reseed(seed)
        Session(self.file, "lobby").run("note which records the secret names")
        self.sessions = [
            pairs.fight(self.file, *each) for each in zip(FIGHTS, pairs.NAMES, strict=True)
        ]

    def write(self, tables):
        self.tables = tables
        self.done["edits"] += 1
        self.file.write_text(tomli_w.dumps(tables) + "#" * self.done["edits"], encoding="utf-8")

    def edit(self):
        dice, tables = self.dice, deepcopy(self.tables)
        sheet, luck = dice.choice(tables["character"]), dice.random()
        if luck < 0.45:
            sheet["stats"][dice.choice(["endurance", "magic", "melee"])] = dice.randint(1, 30)
        elif luck < 0.6:
            sheet["weapon"] = dice.randint(0, 9)
        elif luck < 0.7:
            tables["rules"] |= {"adrift_day_loss": dice.randint(0, 5), "meal": dice.randint(1, 5)}
        else:
            first = dice.choice(list(self.names))
            old, self.names[first] = self.names[first], first + "x" * self.done["edits"] + "y"
            tables = tomli.loads(
                tomli_w.dumps(tables).replace(f'"{old}"', f'"{self.names[first]}"')
            )
            for each in tables["character"]:
                each |= {"was": [old]} if each["name"] == self.names[first] else {}
        self.write(tables)

    def line(self):
        line = gm_line(self.dice, pairs.NAMES).replace("redo", "recover all rest")
        for first, name in self.names.items():
            line = line.replace(first, name)
        return line.replace(self.names["Hound"] + "s", "Hounds")

    def play(self, moves, without="nothing"):
        """Returns a session, which has seen it all."""
        for _ in range(moves):
            session = self.dice.choice(self.sessions)
            if self.dice.random() < 0.15:
                self.edit()
            elif without not in (line := self.line()):
                try:
                    self.done["moves"] += bool(session.run(line))
                except Refusal:
                    self.done["refused"] += 1
        session.refresh()
        return session

    def numbers(self):
        return [as_json.state(Session(self.file, fight).scene()) for fight in FIGHTS]


@pytest.fixture
def war(tmp_path, seed):
    return War(tmp_path, seed)


@pytest.mark.seeds(2, 20)
def test_an_edit_and_its_reversal_change_nothing(war):
    for _ in range(6):
        session = war.play(12)
        tables, names, numbers, state = war.tables, dict(war.names), war.numbers(), session.state
        statuses = [who.status for who in session.scene().everyone()]
        for _ in range(3):
            war.edit()
            session.keep_up() if session.refresh() else None
            assert [who.status for who in session.scene().everyone()] == statuses
        war.write(tables)
        war.names = names
        session.refresh(), session.keep_up()
        assert (war.numbers(), session.state) == (numbers, state)
    assert sum(isinstance(each, Edit) for each in session.journal.oldest_first()) > 15
    assert war.done["moves"] > 15


@pytest.mark.seeds(2, 20)
def test_striking_a_note_changes_no_number_whatever_was_edited_since(war):
    """Even if every later move is played again."""
    for _ in range(3):
        (session := war.dice.choice(war.sessions)).run("note struck")
        war.play(30), war.edit(), session.refresh()
        numbers = war.numbers()
        back = next(n for n, move in amending.numbered(session) if move.line == "note struck")
        with patch.object(Replay, "_is_met", lambda _replay, _links: True):
            plan = session.plan(partial(amending.plan, correction=Correction(back)))
        assert (plan.changes, plan.altered) == ((), ())
        session.amend(back)
        assert war.numbers() == numbers
    assert war.done["moves"] > 20 and war.done["edits"] > 5


@pytest.mark.seeds(2, 20)
def test_a_replay_that_skips_moves_equals_a_full_one(war):
    compared = 0
    for _ in range(25):
        session = war.play(5, without="Hound")  # copies elsewhere keep their numbers
        action = (
            Action(line)
            if war.dice.random() < 0.5 and "Hound" not in (line := war.line())
            else None
        )
        correction = Correction(war.dice.randint(1, 6), action)
        planner = partial(amending.plan, correction=correction, strikes=True)
        try:
            with patch.object(Replay, "_is_met", lambda _replay, _links: True):
                in_full = session.journal.state.patched(session.plan(planner).records[-1].after)
        except Refusal:
            continue
        session.apply(planner)
        assert without_dice(session.journal.state) == without_dice(in_full), correction
        compared += 1
    check_history(Session(war.file))
    assert compared > 8 and war.done["edits"] > 5
