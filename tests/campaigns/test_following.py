"""The campaign file changes under a running game: by the GM's editor, or by `keep`."""

import pytest

from campaigns import disk
from campaigns.errors import NotSaved
from campaigns.file import editing, source
from campaigns.session import Session
from engine.messages import Refusal
from tests.campaigns.support import ask, notes, play, rewrite, running, standing


def rename(file, old, new):
    entry = editing.entry(source.load(file), "character", old)
    editing.change(file, "character", entry, entry | {"name": new})


def test_wounds_survive_an_edited_sheet(grail):
    session = play(grail, "damage Hector 3")
    rewrite(grail, 'endurance = "A"', "endurance = 30")
    assert session.refresh()
    assert session.scene()["hector"].stat("endurance") == 27
    assert not session.refresh()


@pytest.mark.parametrize("broken", [b"", b'ruleset = "loss"\n[[charac', b"\xff", None])
def test_the_last_good_sheets_stay_while_the_file_is_broken(loss, broken):
    session, good = play(loss, "start betrayal"), loss.read_bytes()
    loss.unlink() if broken is None else loss.write_bytes(broken)
    session.run("damage Anne 2")
    assert session.broken and len(session.state.order) == 5
    loss.write_bytes(good)
    session.run("damage Anne 1")
    assert not session.broken and session.scene()["anne"].state.wounds == 3


def test_line_mode_reports_a_broken_file_once(loss, capfd):
    with running(loss) as child:
        ask(child, "start betrayal")
        rewrite(loss, "armour = 1", "armour = ")
        assert all(ask(child, "next")["ok"] for _ in range(3))
    err = capfd.readouterr().err
    assert err.count("loss.toml:11") == err.count("The last good sheets stay") == 1


def test_a_missing_character_leaves_the_order_and_keeps_his_wounds(fursa, loss):
    session, good = play(loss, "start betrayal", "damage Anne 4"), loss.read_bytes()
    editing.delete(loss, "character", "Anne")
    session.refresh()
    assert session.scene().active.name == "Dolon"
    assert "No longer in the campaign file" in str(session.notices[0])
    session.run("next")
    assert "Anne takes 4 damage" in fursa("log", loss).out
    loss.write_bytes(good)
    assert Session(loss).scene()["anne"].state.wounds == 4


def test_undo_reaches_back_past_a_missing_character(loss):
    session = play(loss, "start betrayal", "damage deckhand1 2", "next")
    editing.delete(loss, "character", "Deckhand")
    session.run("next")
    assert [session.undo().line for _ in range(4)][-1] == "start betrayal"
    assert session.state.order == ()


def test_a_chain_of_renames_and_back_keeps_wounds_turn_and_log(fursa, loss):
    session = play(loss, "start betrayal", "damage Anne 1")
    for wounds, (old, new) in enumerate([("Anne", "Mary"), ("Mary", "Zoé"), ("Zoé", "Anne")], 2):
        rename(loss, old, new)
        for line in [f"damage {new} 1", *notes(20)]:
            session.run(line)
        for each in (session, Session(loss)):
            assert (each.scene().active.name, each.scene().active.state.wounds) == (new, wounds)
            assert not each.notices
        assert fursa("log", loss).out.count(f"{new} takes 1 damage") == wounds
    while session.undo().line != "damage Mary 1":
        pass
    assert session.scene()["anne"].state.wounds == 1


def test_was_written_late_brings_the_wounds_back(loss):
    session = play(loss, "damage Anne 4")
    rewrite(loss, '"Anne"', '"Mary"')
    session.run("note 0")
    assert "`was`" in str(session.notices[0])
    rewrite(loss, "player = true", 'player = true\nwas = "anne"')
    session.refresh()
    assert session.scene()["mary"].state.wounds == 4


def test_copies_and_pacts_follow_a_rename(grail):
    session = play(grail, "add Hoplite count=1", "set Rider master Inès")
    rename(grail, "Hoplite", "Myrmidon")
    rename(grail, "Inès", "Nour")
    session.refresh()
    assert session.state.order == ("myrmidon1",)
    assert session.scene()["penthesilee"].master.name == "Nour"


@pytest.mark.parametrize(
    ("game", "line", "name"),
    [
        ("grail", "add Scout like=Hector melee=7 side=red", "Scout"),
        ("grail", "add Scout score=12 hidden=yes", "Scout"),
        ("grail", "add Rider count=1", "Penthésilée 1"),
        ("loss", "add Scout like=Anne équitation=4", "Scout"),
        ("loss", "add Scout score=12", "Scout"),
        ("loss", "add Deckhand count=2", "Deckhand 2"),
    ],
)
def test_keep_writes_the_sheet_and_undo_takes_it_back(request, game, line, name):
    file = request.getfixturevalue(game)
    before = file.read_bytes()
    session = play(file, line, f"damage {name} 2")

    def seen(each):
        who = each.scene().find(name)
        return who.summary(), who.side, who.hidden, who.key in each.state.order

    improvised = seen(session)
    session.run(f"keep {name}")
    kept = file.read_bytes()
    assert f'name = "{name}"'.encode() in kept and seen(Session(file)) == improvised
    Session(file).undo()
    assert file.read_bytes() == before and seen(Session(file)) == improvised
    Session(file).redo()
    assert file.read_bytes() == kept
    assert seen(play(file, "end"))[0] == improvised[0]


@pytest.mark.parametrize(
    "edit", [("score = 12", "score = 13"), ("combatants = [", 'combatants = ["Scout",')]
)
def test_undoing_keep_spares_what_the_gm_wrote_since(loss, edit):
    session = play(loss, "add Scout score=12", "keep Scout")
    rewrite(loss, *edit)
    edited = loss.read_bytes()
    session.undo()
    session.redo()
    assert loss.read_bytes() == edited


def test_keep_is_refused_while_the_file_is_broken(loss):
    session = play(loss, "add Scout score=12")
    rewrite(loss, "armour = 1", "armour = ")
    with pytest.raises(Refusal, match=r"loss\.toml:11"):
        session.run("keep Scout")
    assert session.journal.revision == 1


def test_keep_that_cannot_be_saved_leaves_the_file_as_it_was(loss, monkeypatch):
    session, before = play(loss, "add Scout score=12"), loss.read_bytes()

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(disk, "append_at", full)
    with pytest.raises(NotSaved):
        session.run("keep Scout")
    assert loss.read_bytes() == before and standing(loss) == ["add Scout score=12"]
