"""Saves of format 3 open for ever. If this fails, mend the code: never the fixtures."""

import shutil

import pytest

from campaigns.session import Session
from engine.model import events as e
from engine.model.sheets import Reminder
from engine.model.state import Condition
from tests.campaigns.support import FIXTURES, rewrite

NEW_IN_FORMAT_3 = {
    e.Expected,
    e.Reminded,
    e.Depleted,
    e.Told,
    e.Allied,
    e.Dawned,
    e.Elsewhere,
    e.Scored,
}


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(FIXTURES / "format-3", tmp_path / "old")


def test_every_new_event_is_read(fursa, old):
    files = [old / "grail.toml", old / "loss.toml"]
    records = (record for file in files for record in Session(file).journal.history())
    assert {type(event) for record in records for event in record.events} >= NEW_IN_FORMAT_3
    assert [fursa("check", file).status for file in files] == [0, 0]


def test_the_war(old):
    scene = Session(old / "grail.toml", "ford").scene()
    assert (scene.name, scene.order, scene.fight.round) == ("Ford", ("turnus", "camilla"), 2)
    assert (scene.day, scene.alliances) == (2, (("east", "west"),))
    assert scene.fight.reminders == (Reminder(2, "The river rises"), Reminder(4, "Night"))
    assert [who.state.due.round for who in scene.reinforcements()] == [3, 3]
    assert scene["camilla"].state.conditions == (
        Condition("Warded", rounds=2, bound_to="camilla", absorbs=3),
    )
    turnus = scene["turnus"].state
    assert (turnus.known_to, turnus.studied_by, turnus.slot.secret) == (("east",), ("east",), True)


def test_each_seat_reads_what_it_witnessed(fursa, old):
    east, west = (fursa("log", old / "grail.toml", "--as", seat).out for seat in ("east", "west"))
    assert "Watch the ford" in east and "Raven 1 comes on the scene" in east
    assert "Archer studies Turnus" in west and "Watch" not in west and "Raven" not in west
    assert "undone" not in fursa("log", old / "grail.toml").out


def test_a_tally_and_a_counter_that_is_renamed_since(old):
    rewrite(old / "loss.toml", "Breath", "Air")
    scene = Session(old / "loss.toml").scene()
    assert (scene.fight.tallies, scene["anne"].counters) == ({"Chase": {"anne": 2}}, {"Air": 3})


def test_the_attack_that_waits_in_its_fight_resumes_and_all_can_be_undone(old):
    session = Session(old / "grail.toml", "Ford")
    session.shared.resume()
    assert session.step.defender == "turnus"
    assert session.finish(session.action).line.startswith("attack")
    while session.state.order:
        session.undo()
    assert session.scene()["turnus"].state.known_to == ()
