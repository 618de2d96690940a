"""A save that cannot be trusted is never overwritten, and `fursa repair` keeps what it can."""

import pytest

from campaigns.saves import segments
from campaigns.saves.segments import RECORDS_PER_SEGMENT as FULL
from campaigns.session import Session
from tests.campaigns.support import notes, play, rewrite, saved, standing

FIRST, SECOND = "00000001.toml", f"{FULL + 1:08}.toml"


def test_no_changed_byte_passes_for_a_write_cut_short(loss):
    play(loss, "damage Anne 1", "note 0")
    whole = saved(loss)[FIRST]
    for at in range(len(whole)):
        assert segments.split(whole[:at] + b"~" + whole[at + 1 :]).damaged, whole[at - 20 : at + 1]


def test_a_damaged_save_is_named_left_alone_and_repaired(fursa, loss):
    folder = play(loss, "damage Anne 3", *notes(3)).folder
    rewrite(folder / FIRST, "note 1", "note ?")
    damaged = saved(loss)
    status, _, err = fursa("run", loss, typed=["note 9"])
    assert status == 2 and FIRST in err and "fursa repair" in err
    assert fursa("check", loss).out.count(FIRST) == 1
    assert saved(loss) == damaged

    assert "2 records were sound" in fursa("repair", loss).out
    assert (folder / "set-aside-1" / FIRST).read_bytes() == damaged[FIRST]
    assert play(loss, "note 9").scene()["anne"].state.wounds == 3
    assert standing(loss) == ["damage Anne 3", "note 0", "note 9"]
    assert "nothing was changed" in fursa("repair", loss).out


def test_damage_during_play_refuses_the_command(loss):
    session = play(loss, *notes(2))
    rewrite(session.folder / FIRST, "note 0", "note ??")
    damaged = saved(loss)
    with pytest.raises(segments.Damaged):
        session.run("note 9")
    assert saved(loss) == damaged


@pytest.mark.parametrize(
    "spoil", [lambda old: old.replace(b'"note 9"', b'"note ?"'), lambda old: old[:-5000]]
)
def test_damage_in_an_old_segment_costs_only_part_of_the_log(fursa, loss, spoil):
    session = play(loss, "damage Anne 3", *notes(FULL), "damage Anne 1")
    (session.folder / FIRST).write_bytes(spoil(saved(loss)[FIRST]))
    assert Session(loss).state == session.state
    assert FIRST in fursa("check", loss).out
    assert FIRST in fursa("log", loss).err
    fursa("repair", loss)
    assert fursa("check", loss).status == 0
    assert Session(loss).state == session.state
    kept = standing(loss)
    assert kept[:2] + kept[-2:] == ["damage Anne 3", "note 0", f"note {FULL - 1}", "damage Anne 1"]


def test_a_damaged_snapshot_is_rebuilt_from_the_segment_before(fursa, loss):
    session = play(loss, "damage Anne 3", *notes(FULL), "damage Ching 1")
    rewrite(session.folder / SECOND, "wounds = 3", "wounds = 8")
    fursa("repair", loss)
    assert Session(loss).state == session.state
    assert len(standing(loss)) == FULL + 2


@pytest.mark.parametrize("content", [b"", b"\0" * 500, b"\xff\xfe junk"])
def test_a_segment_with_nothing_sound_is_repaired(fursa, loss, content):
    session = play(loss, *notes(FULL + 1))
    (session.folder / SECOND).write_bytes(content)
    assert fursa("run", loss).status == 2
    fursa("repair", loss)
    assert standing(loss) == notes(FULL)


@pytest.mark.parametrize("command", ["run", "log", "repair"])
def test_a_newer_save_is_left_alone(fursa, loss, command):
    rewrite(play(loss, "note 0").folder / FIRST, "format = 5", "format = 6")
    newer = saved(loss)
    status, _, err = fursa(command, loss, typed=["note 1"])
    assert status == 2 and FIRST in err and "upgrade" in err
    assert saved(loss) == newer


@pytest.mark.parametrize("command", ["run", "repair"])
def test_play_from_the_other_game_is_left_alone(fursa, loss, command):
    play(loss, "note 0")
    before = saved(loss)
    loss.write_text('ruleset = "grail"')
    status, _, err = fursa(command, loss, typed=["note 1"])
    assert status == 2 and "another rule set" in err
    assert saved(loss) == before


def test_play_that_lost_its_campaign_file_is_pointed_out(fursa, loss):
    play(loss, "note 0")
    renamed = loss.rename(loss.with_name("river.toml"))
    assert "its play is still in" in fursa("run", loss).err
    assert "loss.play holds the play" in fursa("new", loss).err
    assert "loss.play: warning: This play has lost" in fursa("check", renamed).out
    assert "loss.play: warning: This play has lost" in fursa("run", renamed).err
