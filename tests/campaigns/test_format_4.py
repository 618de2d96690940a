"""Saves of format 4 open for ever. If this fails, mend the code: never the fixtures."""

import shutil

import pytest

from campaigns.saves.records import Amendment, Post, Redo, SeatMessage, Substitute
from campaigns.session import Session
from engine.model import events as e
from engine.model.state import Condition
from tests.campaigns.support import FIXTURES

NEW_IN_FORMAT_4 = {e.CorrectionHidden, e.PassedOver}


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(FIXTURES / "format-4", tmp_path / "old")


def test_every_new_event_and_kind_of_record_is_read(old):
    journals = [Session(old / f"{game}.toml").journal for game in ("grail", "loss")]
    read = [each.record(n + 1) for each in journals for n in range(each.revision)]
    assert {
        type(event) for record in read for event in getattr(record, "events", ())
    } >= NEW_IN_FORMAT_4
    assert set(map(type, read)) >= {SeatMessage, Substitute, Amendment, Redo, Post}


def test_the_war(old):
    scene = Session(old / "grail.toml", "Bridge").scene()
    assert (scene.day, scene.order, scene["livia"].sheet.seat) == (2, ("raven", "ines"), "")
    assert scene["raven"].state.conditions == (Condition("Cursed", days=2),)
    lost = [scene[key].state.lost.get("endurance", 0) for key in ("raven", "ines", "camilla")]
    assert lost == [0, 1, 3]


def test_a_post_goes_on_from_the_middle_of_an_attack(fursa, old):
    session = Session(old / "grail.toml", "Bridge")
    session.shared.resume()
    assert session.step.defender == "ines"
    session.finish(session.action)
    post = fursa("run", old / "grail.toml", typed=["post to=east"]).out
    assert "Guard" in post and "[6 5]" not in post and "ford watched" not in post


def test_a_seats_attack_still_waits_for_approval(old):
    session = Session(old / "grail.toml", "Ford")
    session.shared.resume()
    assert (session.action.line, session.step.is_approval) == ("attack Turnus", True)


def test_a_message_is_read_by_its_seat_alone(fursa, old):
    east, west = (fursa("log", old / "grail.toml", "--as", seat).out for seat in ("east", "west"))
    assert "Is the ford watched?" in east and "watched" not in west


def test_corrections_are_undone_one_by_one(old):
    session, wounds = Session(old / "loss.toml"), []
    for _move in range(5):  # strike, post, insert, amend, set
        session.undo()
        wounds.append([session.scene()[key].state.wounds for key in ("anne", "mary")])
    assert wounds == [[1, 5], [1, 5], [0, 5], [0, 5], [0, 2]]
