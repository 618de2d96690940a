"""`fursa new`, `check`, `roll`, `sim` and `log`."""

import re

import pytest

from campaigns import library
from tests import pairs
from tests.campaigns.support import play, saved
from tui.config import Config


@pytest.mark.parametrize("option", ["--ruleset", "--sample"])
@pytest.mark.parametrize("game", ["grail", "loss"])
def test_a_new_campaign_passes_check(fursa, tmp_path, option, game):
    file = tmp_path / "deep" / "war.toml"
    assert fursa("new", file, option, game).status == 0
    assert f'"{game}"' in file.read_text("utf-8")
    assert fursa("check", file) == (0, f"{file}: nothing is wrong.\n", "")


def test_new_never_overwrites(fursa, loss):
    before = loss.read_bytes()
    status, _, err = fursa("new", loss)
    assert status == 1 and "already exists" in err and loss.read_bytes() == before


def test_new_says_what_is_wrong(fursa, loss):
    assert "did you mean grail?" in fursa("new", loss.with_name("a.toml"), "--sample", "gral").err
    assert "NOT SAVED" in fursa("new", loss / "a.toml").err


def test_the_data_folder_gives_each_campaign_a_file_of_its_own():
    files = [library.create_in_data_folder("L’Été / 龍", "") for _ in range(2)]
    assert [file.name for file in files] == ["lete-龍.toml", "lete-龍-2.toml"]
    assert files[0].parent == library.data_folder()


@pytest.mark.parametrize("command", ["run", "check", "log", "repair"])
def test_a_campaign_that_is_not_there_is_status_2(fursa, tmp_path, command):
    status, out, err = fursa(command, tmp_path / "war.toml")
    assert (status, out) == (2, "") and "no such file" in err
    assert not list(tmp_path.iterdir())


def test_roll_expands_its_dice(fursa):
    result = fursa("roll", "2d6", "+", "3", "--seed", 4)
    first, second, total = re.fullmatch(r"2d6 \[(\d) (\d)\] \+ 3 = (\d+)\n", result.out).groups()
    assert int(first) + int(second) + 3 == int(total)
    assert fursa("roll", "2d6+3", "--seed", 4) == result


@pytest.mark.parametrize(
    "expression", ["2d", "1001d6", "1d1001", "melee", "(" * 17 + "1" + ")" * 17]
)
def test_roll_refuses_in_one_line(fursa, expression):
    status, out, err = fursa("roll", expression)
    assert (status, out, err.count("\n")) == (1, "", 1)


def test_sim_is_repeatable_and_saves_nothing(fursa, loss):
    command = ("sim", loss, "betrayal", "at", "--runs", 10, "--seed", 2)
    (report,) = fursa(*command, "--json").replies
    assert [report] == fursa(*command, "--json").replies
    assert report["runs"] == sum(report["rounds"].values()) == 10
    assert report["sides"]["fleet"]["win"] == report["falls"]["Anne"] == 1
    assert "Betrayal at the ford" in fursa(*command).out
    mean = (report["falls"]["Deckhand 1"] + report["falls"]["Deckhand 2"]) / 2
    (row,) = (row for row in fursa(*command).out.splitlines() if "Deckhand" in row)
    assert "Deckhand ×2" in row and row.endswith(f" {round(100 * mean)}%")
    assert saved(loss) == {}


@pytest.mark.parametrize(
    ("args", "why"), [(["picnic"], "No encounter"), (["betrayal", "--runs", 100_001], "100000")]
)
def test_sim_refuses(fursa, loss, args, why):
    status, _, err = fursa("sim", loss, *args)
    assert status == 1 and why in err


def test_the_log_is_what_was_played_less_what_was_undone(fursa, loss):
    fursa("run", loss, typed=["note kept", "note undone", "undo", "set Anne wounds 2"])
    expected = "The Salt Road\nNote: kept\nSet by hand: Anne, Wounds 0 → 2\n"
    assert fursa("log", loss) == (0, expected, "")


def test_the_last_encounter_runs_from_its_first_arrival_to_its_end(fursa, loss):
    play(loss, "start betrayal", "end", "note before", "add Anne init=2", "note setting up")
    play(loss, "add Dolon init=1", "start")
    running = fursa("log", loss, "--last").out
    assert running.splitlines()[1:3] == ["Anne joins at initiative 2", "Note: setting up"]
    play(loss, "end", "note after", "end", "add Anne")
    assert fursa("log", loss, "--last").out == running + "\n== The fight ends after 1 round ==\n"


def test_a_seat_has_its_own_language_and_the_forum_s_way_with_dice(fursa, tmp_path):
    file = pairs.write(tmp_path / "war.toml")
    play(file, "test luck by=Camilla")
    Config().change(language="fr", fold_dice=False)
    out = fursa("log", file, "--as", "east", "--format", "bbcode").out
    assert "makes a test" in out and "2d6" in out and "spoiler" not in out


def test_the_players_view_never_writes_the_gm_s_preferences(fursa, loss, monkeypatch):
    Config().change(theme="light")
    monkeypatch.setattr(
        "tui.cli.launch._show", lambda app: app.config.change(odds_table=False) or 0
    )
    assert fursa("watch", loss).status == 0
    assert (Config().preferences.odds_table, Config().preferences.theme) == (True, "light")


def test_a_campaign_is_found_without_its_extension_or_among_those_made_in_the_app(
    fursa, grail, monkeypatch
):
    monkeypatch.chdir(grail.parent)
    library.create_in_data_folder("Lyon", library.template("loss", "en"))
    assert [fursa("check", name).status for name in (grail.stem, "lyon", "nowhere")] == [0, 0, 2]
