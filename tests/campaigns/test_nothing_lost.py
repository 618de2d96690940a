"""A save that goes back, a write that is cut, and bytes that are not UTF-8."""

import shutil

import pytest

from campaigns import disk
from campaigns.session import Session
from tests.campaigns.support import ask, notes, play, running, standing

FIRST = "00000001.toml"


def go_back(file, older):
    """As a sync tool does."""
    for each in file.with_suffix(".play").glob("0*.toml"):
        each.unlink()
    shutil.copytree(older, file.with_suffix(".play"), dirs_exist_ok=True)


@pytest.fixture
def older(loss, tmp_path):
    return shutil.copytree(play(loss, "damage Anne 1").folder, tmp_path / "older")


@pytest.mark.parametrize("count", [2, 70])
def test_moves_lost_while_closed_are_found_and_put_back(fursa, loss, older, count):
    whole = play(loss, *notes(count), "damage Anne 2").state
    go_back(loss, older)
    assert "has lost moves" in fursa("check", loss).out
    assert f"it has lost {count + 1} moves" in fursa("run", loss).err
    assert fursa("run", loss).err == ""
    assert fursa("repair", loss, "--put-back").out == f"{count + 1} moves are back\n"
    assert Session(loss).state == whole and len(standing(loss)) == count + 2
    assert fursa("check", loss).status == 0 and fursa("run", loss).err == ""
    assert "No moves are set aside" in fursa("repair", loss, "--put-back").err


def test_the_line_that_finds_the_loss_is_not_played(loss, older, capfd):
    with running(loss) as child:
        ask(child, "damage Anne 2")
        go_back(loss, older)
        assert "gone back" in ask(child, "damage Anne 5")["error"]
        assert ask(child, "show")["state"]["characters"]["Anne"]["wounds"] == 1
    assert "it has lost 1 move, which is set aside" in capfd.readouterr().err


def test_putting_back_sets_aside_what_was_played_meanwhile(fursa, loss, older):
    play(loss, "damage Anne 2")
    go_back(loss, older)
    fursa("run", loss, typed=["damage Anne 7", "note meanwhile"])
    assert fursa("repair", loss, "--put-back").out.endswith("set aside in turn: damage Anne 7\n")
    assert standing(loss) == ["damage Anne 1", "damage Anne 2", "note meanwhile"]
    fursa("repair", loss, "--put-back")
    assert standing(loss)[:2] == ["damage Anne 1", "damage Anne 7"]


def test_a_save_that_is_begun_afresh_or_goes_on_elsewhere_has_lost_nothing(
    fursa, loss, monkeypatch
):
    shutil.rmtree(play(loss, *notes(40)).folder)
    assert fursa("run", loss, typed=["note anew"]).err == ""
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("XDG_STATE_HOME", str(loss.parent / "other machine"))
        play(loss, *notes(40))
    segment = loss.with_suffix(".play") / FIRST
    segment.write_bytes(segment.read_bytes().replace(b"\n", b"\r\n"))
    assert fursa("run", loss, typed=["note on"]).err == fursa("run", loss).err == ""


def test_the_copy_follows_a_save_whose_line_ends_have_changed(fursa, loss, older):
    segment = loss.with_suffix(".play") / FIRST
    segment.write_bytes(segment.read_bytes().replace(b"\n", b"\r\n"))
    play(loss, "damage Anne 2")
    go_back(loss, older)
    assert "it has lost 1 move" in fursa("run", loss).err
    fursa("repair", loss, "--put-back")
    assert standing(loss) == ["damage Anne 1", "damage Anne 2"]


def test_a_terminal_that_missed_the_loss_leaves_the_copy_of_it(fursa, loss, older):
    idle = play(loss, "note here")
    segment = idle.folder / FIRST
    before = segment.read_bytes()
    play(loss, "damage Anne 2")
    segment.write_bytes(before)
    for line in notes(9):
        idle.run(line)
    assert "it has lost 1 move" in fursa("run", loss).err
    fursa("repair", loss, "--put-back")
    assert standing(loss) == ["damage Anne 1", "note here", "damage Anne 2", *notes(9)]


def test_after_a_repair_this_machine_s_copy_brings_back_the_rest(fursa, loss):
    segment = play(loss, *notes(3)).folder / FIRST
    segment.write_bytes(segment.read_bytes().replace(b"note 1", b"note ?"))
    assert "--put-back" in fursa("repair", loss).out
    fursa("repair", loss, "--put-back")
    assert standing(loss) == notes(3)


@pytest.mark.parametrize("end", [b"", b"\r", b"\0\0"])
@pytest.mark.parametrize("count", [1, 32])
def test_a_last_record_with_no_newline_is_kept(fursa, loss, end, count):
    segment = play(loss, *notes(count)).folder / FIRST
    segment.write_bytes(segment.read_bytes()[:-1] + end)
    play(loss, "note last")
    assert standing(loss) == [*notes(count), "note last"] and fursa("check", loss).status == 0


def test_a_cut_tail_is_set_aside_before_it_is_written_over(loss):
    segment = play(loss, *notes(2)).folder / FIRST
    segment.write_bytes(cut := segment.read_bytes()[:-20])
    play(loss, "note last")
    assert standing(loss) == ["note 0", "note last"]
    assert (segment.parent / "set-aside-1" / FIRST).read_bytes() == cut


def test_a_new_campaign_that_cannot_be_written_leaves_no_file(fursa, tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(disk, "_sync", full)
    assert "NOT SAVED" in fursa("new", tmp_path / "war.toml").err
    assert list(tmp_path.iterdir()) == []


def test_latin_1_is_refused_wherever_it_comes_in(fursa, loss, tmp_path):
    sheet, before = "Nom : Éloi\nPuissance : 7\n".encode("latin-1"), loss.read_bytes()
    (file := tmp_path / "sheet.txt").write_bytes(sheet)
    for result in (
        fursa("import", loss, typed=[sheet]),
        fursa("import", loss, file),
        fursa("import", loss, "--name", "\udcc9loi", typed=["Puissance : 7"]),
        fursa("run", loss, "--fight", "for\udceat", typed=["note lost"]),
        fursa("run", loss, typed=[b"note \xe9t\xe9\n", b"# \xe9\n", "note été"]),
    ):
        assert result.status == 1 and result.err.count("not in UTF-8") == 1
    assert loss.read_bytes() == before and standing(loss) == ["note été"]
