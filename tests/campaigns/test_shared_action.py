"""The half-finished action's file, when it cannot be read or deleted, or is another copy's."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from campaigns.errors import NotSaved
from campaigns.file import editing
from campaigns.saves import pending
from campaigns.session import Session
from engine.model.events import Rolled, of_kind
from engine.play.steps import Action, Answer
from tests import pairs
from tests.campaigns.support import notes
from tui.viewers.gm import Gm
from tui.viewers.seat import Seat


@pytest.fixture
def gm(tmp_path):
    """Camilla has rolled 1 + 1 + 14, and Turnus must defend."""
    session = pairs.fight(pairs.write(tmp_path / "war.toml"), "main", "Camilla", "Turnus", "Medea")
    session.advance(Action("attack Turnus").answered((1, 1)))
    return Gm(session)


def failing(monkeypatch, method):
    real = getattr(Path, method)

    def fail(path, *args, **options):
        if path.name == "pending.toml":
            raise PermissionError(13, "In use")
        return real(path, *args, **options)

    monkeypatch.setattr(Path, method, fail)


def test_an_action_whose_file_cannot_be_deleted_is_not_said_to_be_dropped(gm, monkeypatch):
    failing(monkeypatch, "unlink")
    with pytest.raises(NotSaved):
        gm.drop()
    assert gm.must_decide and Seat(Session(gm.session.file), "west").must_decide


def test_a_finished_action_cannot_be_answered_again_if_its_file_stays(gm, monkeypatch):
    failing(monkeypatch, "unlink")
    gm.session.finish(gm.session.action)
    assert not (gm.must_decide or Seat(Session(gm.session.file), "west").must_decide)


def test_a_failed_read_is_tried_again(gm, monkeypatch):
    with monkeypatch.context() as patch:
        failing(patch, "read_bytes")
        seat = Seat(Session(gm.session.file), "west")
        assert not seat.must_decide
        with pytest.raises(NotSaved):
            gm.session.run("note Hush")
        assert gm.must_decide
    assert seat.refresh() and seat.must_decide


@pytest.mark.parametrize(
    "foreign",
    [
        {"format": 9},
        {"revision": 400},
        {"action": Action("attack Turnus", (Answer({"effort": 77, "skill": 4}),))},
        {"action": Action("attack Turnus", (Answer(),), {"def.effort": "many", "def.by": 3})},
    ],
)
def test_another_copy_s_action_never_keeps_the_campaign_shut(fursa, gm, foreign):
    file = gm.session.shared.file
    pending.save(file, replace(pending.load(file), **foreign))
    assert fursa("run", gm.session.file, "--step", typed=["show"]).status == 0
    assert fursa("watch", gm.session.file, "--once", "--as", "west").status == 0


def test_nor_does_one_from_a_part_of_the_save_that_is_lost(fursa, gm):
    for line in notes(70):
        gm.session.run(line)
    (gm.session.folder / "00000033.toml").unlink()
    reply = fursa("run", gm.session.file, "--step", typed=["show"])
    assert reply.status == 0 and "was dropped" in reply.err


def test_a_total_that_was_shown_and_changes_is_told_to_the_gm_and_its_seat(fursa, gm):
    file = gm.session.file
    told = fursa("run", file, "--json", "--fight", "Dock", typed=["ally east north"]).replies
    assert told[0]["news"] == ["Camilla's roll, already shown, changes from 16 to 17."]
    assert "= 17 (was 16)" in fursa("watch", file, "--once", "--as", "east").out
    assert "was 16" not in fursa("run", file, "--as", "west", typed=["def=dodge"]).out
    assert "= 17 (was 16)" in fursa("log", file, "--as", "east").out


def test_an_action_does_not_pass_to_another_when_a_move_elsewhere_ends_the_turn(tmp_path):
    dock = pairs.fight(
        file := pairs.write(tmp_path / "war.toml"), "Dock", "Camilla", "Ogre", "Medea"
    )
    dock.run("use Hounds"), dock.run("next"), dock.advance(Action("attack Medea"))
    Session(file).run("set Camilla endurance 0")
    dock.refresh()
    assert (dock.state.order, dock.action) == (("camilla", "ogre", "medea"), None)


def edit(session, name, values):
    entry = editing.entry(session.source, "character", name)
    editing.change(session.file, "character", entry, {**entry, **values})


@pytest.mark.parametrize(
    ("name", "values", "shown"),
    [
        ("Ogre", {"alias": "Brute"}, (16, None)),
        ("Turnus", {"armour": 2}, (16, None)),
        ("Turnus", {"name": "Mezentius"}, (16, None)),
        ("Camilla", {"name": "Harpalyce"}, (16, None)),
        ("Camilla", {"stats": {"melee": 15, "endurance": 20, "magic": 20}}, (17, 16)),
    ],
)
def test_an_action_outlasts_an_edit_and_a_total_that_changes_is_marked(gm, name, values, shown):
    session = gm.session
    edit(session, name, values)
    session.refresh()
    later = Session(session.file)
    later.shared.resume()
    for each in (session, later):
        assert [(e.total, e.was) for e in of_kind(Rolled, each.step.events)] == [shown]
        assert not each.notices


def test_an_action_that_an_edit_dropped_comes_back_everywhere_when_that_is_undone(gm):
    file, west = gm.session.file, Seat(Session(gm.session.file), "west")
    gm.session.shared.join()
    text = file.read_text()
    for content, is_open in ((text.replace("Turnus", "Mezentius"), False), (text, True)):
        file.write_text(content)
        gm.refresh(), west.refresh()
        assert bool(gm.session.step) == west.must_decide == is_open
