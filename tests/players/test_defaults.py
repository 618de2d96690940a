"""Whatever the GM has not opened is secret (T12, T18, T20, T22)."""

import os
import stat
import subprocess
import sys

import pytest

from campaigns import library
from campaigns.saves.records import Undo
from campaigns.session import Session
from engine.play.steps import Action
from tests import pairs
from tests.campaigns.support import ROOT, play, rewrite, standing
from tests.pairs import fight
from tui.players.posts import post
from tui.players.write_ups import excerpt_for_rivals
from tui.viewers.spectator import Spectator


@pytest.fixture
def war(tmp_path):
    return pairs.write(tmp_path / "war.toml")


@pytest.fixture
def knows(fursa, war):
    def state(seat):
        (reply,) = fursa("run", war, "--as", seat, "--json", typed=["show"]).replies
        return reply["state"]

    return state


def sheets(state):
    return sorted(name for name, each in state["characters"].items() if "side" in each)


def without_sides(file):
    file.write_text(
        "".join(r for r in file.read_text("utf-8").splitlines(True) if r[:5] != "side ")
    )


# Sides.


def test_grail_seats_with_no_side_are_rivals(fursa, war, knows):
    without_sides(war)
    fight(war, "main", "Camilla", "Turnus")
    assert (knows("east")["order"], sheets(knows("east"))) == (
        ["Camilla", "Lancer"],
        ["Camilla", "Livia"],
    )
    assert fursa("check", war).status == 0


def test_loss_seats_with_no_side_are_one_party(fursa, war, knows):
    war.write_text('ruleset = "loss"\ncharacter = [{name="Io", seat="a"}, {name="Ra", seat="b"}]')
    fight(war, "main", "Io")
    assert (knows("b")["order"], sheets(knows("b"))) == (["Io"], ["Io", "Ra"])
    assert fursa("check", war).status == 0


def test_a_character_who_is_handed_over_shows_that_one_sheet(war, knows):
    war.write_text(library.template("grail", "en"), encoding="utf-8")
    play(war, "add Swine count=2", "add Circe", 'set "Swine 1" seat east', "start")
    assert sheets(knows("east")) == ["Boudica", "Elsa", "Swine 1"]


@pytest.mark.parametrize(
    "line", ["set Camilla side west seat=east", "set Otho side east", "set Livia side west"]
)
def test_a_change_of_side_shows_nothing(war, knows, line):
    fight(war, "main", "Camilla", "Turnus", "Otho", "Livia").run(line)
    assert [sheets(knows(seat)) for seat in ("east", "west")] == [
        ["Camilla", "Livia"],
        ["Otho", "Turnus"],
    ]


def test_a_pact_shows_the_two_to_each_other_while_it_lasts(war, knows):
    session = play(war, "set Otho endurance 0", "set Camilla endurance 0", "pact Turnus Livia")
    assert session.scene()["turnus"].sheet.seat == "west"
    assert sheets(knows("west")) == ["Livia", "Otho", "Turnus"]
    assert sheets(knows("east")) == ["Camilla", "Livia", "Turnus"]
    session.run("sever Turnus")
    assert [sheets(knows(seat)) for seat in ("east", "west")] == [
        ["Camilla", "Livia"],
        ["Otho", "Turnus"],
    ]


@pytest.mark.parametrize(
    ("option", "seat"), [("", "east"), (" seat=west", "west"), (" seat=none", "")]
)
def test_a_seat_that_plays_someone_left_behind_gives_the_servant_up(fursa, war, option, seat):
    session = play(war, "sever Turnus", "set Camilla endurance 0", f"pact Turnus Livia{option}")
    assert session.scene()["turnus"].sheet.seat == seat
    told = [
        "another player" in fursa("log", war, "--as", each).out
        for each in ("west", "east", "north")
    ]
    assert told == [seat != "west", seat != "west", False]


def test_the_dead_are_not_set_adrift_until_they_are_brought_back(war):
    session = play(
        war, "set Camilla endurance 0", "sever Turnus", "pact Turnus Livia", "set Livia seals 1"
    )
    session.run("seal compel Turnus")
    assert [session.scene()[key].adrift for key in ("camilla", "turnus")] == [False, True]
    session.run("set Camilla endurance 5")
    assert session.scene()["camilla"].adrift


# Fights.


@pytest.mark.parametrize(
    "lines",
    [["start with=Camilla,Turnus place=Ostia"], ["add Camilla", "add Turnus", "start place=Ostia"]],
)
def test_a_duel_in_main_is_private(fursa, war, knows, lines):
    play(war, *lines, "attack Turnus by=Camilla damage=1", "tell all Rain")
    assert (knows("north")["order"], knows("north")["round"], len(knows("west")["order"])) == (
        [],
        0,
        2,
    )
    assert fursa("log", war, "--as", "north").out == "war\n"
    for told in (
        fursa("watch", war, "--once", "--as", "north"),
        fursa("run", war, typed=["post to=north"]),
    ):
        assert not any(word in told.out for word in ("Ostia", "Archer", "Rain", "Round"))
    assert "Rain" in fursa("log", war, "--players").out


@pytest.mark.parametrize("name", ["main", "Dock"])
def test_a_public_one_is_seen_by_every_seat_even_the_eliminated(fursa, war, knows, name):
    play(war, "set Medea endurance 0", "set Jason endurance 0")
    session = Session(war, name)
    session.run("start with=Camilla,Turnus public=yes"), session.run("attack Turnus by=Camilla")
    assert sorted(knows("north")["order"]) == ["Archer", "Lancer"]
    assert "Archer attacks Lancer" in post(session, "text", "north")
    session.run("end"), session.run("start with=Camilla,Turnus")
    assert knows("north")["order"] == []


def test_what_is_for_everyone_reaches_everyone(fursa, war):
    play(war, "tell all Dawn", "unmask Medea")
    fight(war, "Dock", "Camilla", "Turnus").run("unmask Turnus")
    told = [fursa("log", war, "--as", seat).out for seat in ("east", "north")]
    assert all(
        words in each for each in told for words in ("Dawn", "Caster is Medea", "Lancer is Turnus")
    )


# Exports.


@pytest.mark.parametrize("format_", ["bbcode", "markdown"])
def test_the_formats_for_posting_are_the_players(fursa, war, format_):
    session = fight(war, "main", "Camilla", "Turnus")
    session.run("note Cheat"), session.run("tell east Psst")
    secrets = ("Cheat", "Psst", "Turnus")
    told = fursa("log", war, "--format", format_).out
    assert "Lancer" in told and not any(each in told for each in secrets)
    assert all(each in fursa("log", war, "--format", format_, "--gm").out for each in secrets)
    assert fursa("log", war, "--gm", "--as", "east").status == 1


def test_a_seat_copies_what_its_rivals_may_read(fursa, war):
    session = fight(war, "Dock", "Camilla", "Turnus")
    session.run("attack Turnus effort=3 def=dodge damage=2 dice=6,6,6,1,1")
    text = excerpt_for_rivals(session, "text", "east")
    assert "Archer attacks Lancer" in text and "Camilla" not in text and "[6" not in text


def test_an_imported_servant_is_filled_in_as_by_the_form(fursa, war):
    fursa("import", war, typed=["Nom : Atalante", "Classe : Rider", "Maître : Otho", "Force : B"])
    sheet = Session(war).campaign.sheets["atalante"]
    assert (sheet.alias, sheet.seat, sheet.side) == ("Rider", "west", "west")


def test_short_words_of_a_name_are_masked_but_not_its_particles(fursa, war):
    pairs.write(war, ("Camilla", "Cú Chulainn", "Gilles De Rais"))
    fight(war, "main", "Camilla").run('condition Camilla "Spear of Cú, De profundis"')
    assert "Spear of Lancer, De profundis" in fursa("log", war, "--players").out


# Open dice.


@pytest.mark.parametrize(
    ("rule", "expression", "shown"),
    [
        (True, "1d6+strength+agility dice=3", "Archer rolls 1d6 [3] + 26 = 29"),
        (True, "2d6kh1-strength dice=3,5", "Archer rolls 2d6kh1 [(3) 5] − 14 = -9"),
        (True, "strength+agility total=30", "Archer rolls 30 (announced)"),
        ("faces", "1d6+strength+agility dice=3", "Archer rolls 1d6 [3]"),
        ("faces", "1d6+2 dice=3", "Archer rolls 1d6 [3] + 2 = 5"),
    ],
)
def test_a_free_roll_names_no_term(fursa, war, rule, expression, shown):
    pairs.write(war, open_dice=rule)
    fight(war, "main", "Camilla", "Turnus").run(f"roll {expression} by=Camilla")
    assert fursa("log", war, "--as", "west").out.splitlines()[-1] == shown


def test_faces_show_no_sum_that_rests_on_a_stranger_s_sheet(fursa, war):
    pairs.write(war, open_dice="faces")
    session = fight(war, "main", "Camilla", "Turnus")
    session.run("attack Turnus def=dodge take=endurance dice=2,2,1,1,6,6,1,1")
    assert fursa("log", war, "--as", "west").out.splitlines()[-6:] == [
        "Archer attacks Turnus · Melee",
        "  Attack   2d6 [2 2]",
        "  Dodge    2d6 [1 1] + Agility 12 = 14 · Grade 2 to Archer",
        "  Wound    2d6 [6 6]",
        "  Soak     2d6 [1 1] + Endurance 20 = 22",
        "  Turnus takes 4 damage · Endurance 20 → 16",
    ]
    pairs.write(war, open_dice=True)
    assert "= 18" not in fursa("log", war, "--players").out


# The program.


def test_a_blank_line_in_the_gm_s_script_decides_nothing(fursa, war):
    session = fight(war, "main", "Camilla", "Turnus")
    session.advance(Action("attack Turnus").answered())
    assert fursa("run", war, "--json", typed=["", "  ", "show"]).replies[0]["waiting"] == "Turnus"


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX's")
@pytest.mark.parametrize(
    ("mode", "of_the_folder"), [(0o600, 0o700), (0o644, 0o755), (0o660, 0o770)]
)
def test_a_save_is_as_open_as_its_campaign_file(war, mode, of_the_folder):
    war.chmod(mode)
    (session := fight(war, "main", "Camilla", "Turnus")).advance(Action("attack Turnus"))
    assert stat.S_IMODE(session.folder.stat().st_mode) == of_the_folder
    assert {stat.S_IMODE(each.stat().st_mode) for each in session.folder.iterdir()} == {mode}
    war.chmod(0o600)
    session.run("note closed")
    assert stat.S_IMODE(session.folder.stat().st_mode) == 0o700


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX's")
def test_whatever_else_fursa_makes_is_its_owner_s_alone(fursa, tmp_path, own_home):
    fursa("new", file := tmp_path / "new.toml")
    fursa("run", file, typed=["note Secret"])
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert [stat.S_IMODE(each.stat().st_mode) for each in own_home.glob("state/fursa/*")] == [0o700]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_an_endless_line_is_refused_in_bounded_memory(war):
    endless = "(head -c 400000000 /dev/zero | tr '\\0' ' '; printf 'x\\ntell gm Hello\\n')"
    run = f"(ulimit -v 300000; {sys.executable} -m tui run {war} --as east)"
    done = subprocess.run(
        f"{endless} | {run}", shell=True, capture_output=True, cwd=ROOT, text=True
    )
    assert (done.returncode, done.stderr.count("limit of 4096")) == (1, 1)
    assert standing(war) == ["tell east=gm Hello"]


def test_whoever_is_handed_someone_hidden_reads_nothing_of_their_past(fursa, war):
    dock = fight(war, "Dock", "Camilla", "Turnus")
    for line in ("add Ogre hidden=yes init=1", "condition Ogre Plotting", "cure Ogre Plotting"):
        dock.run(line)
    dock.run("set Ogre seat east")
    assert "Plotting" not in fursa("log", war, "--as", "east").out


def test_a_pact_names_no_absent_master_to_a_rival_and_shows_them_to_the_servant(fursa, war):
    rewrite(war, 'name = "Ogre"', 'name = "Ogre"\nkind = "master"')
    dock = fight(war, "Dock", "Camilla", "Turnus")
    dock.run("damage Otho 99"), dock.run("pact Turnus Ogre")
    assert "Ogre" not in fursa("log", war, "--as", "east").out
    assert "pact with Ogre" in fursa("log", war, "--as", "west").out
    assert fursa("run", war, "--as", "west", typed=["show Ogre"]).status == 0


def test_a_master_s_seat_still_reads_that_their_servant_left(fursa, war):
    rewrite(war, 'master = "Livia"\nseat = "east"', 'master = "Livia"\nseat = "south"')
    play(war, "damage Turnus 99", "sever Camilla", "pact Camilla Otho")
    assert "is adrift" in fursa("log", war, "--as", "east").out


def test_a_master_who_is_handed_over_spends_seals_from_anywhere(fursa, war):
    play(war, "set Livia seat north")
    assert fursa("run", war, "--as", "north", typed=["seal compel Archer"]).status == 0
    assert fursa("run", war, "--as", "north", typed=["show Archer"]).status == 1
    assert "Camilla" not in fursa("log", war, "--as", "north").out


def test_a_hand_over_that_is_undone_is_announced(war):
    (session := Session(war)).run("set Camilla seat north")
    north = Spectator(Session(war), "north")
    session.undo(), north.refresh()
    undo = session.journal.get(session.journal.revision, Undo)
    assert "You no longer play Camilla." in north.news_of(undo)
