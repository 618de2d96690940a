"""An edit of the campaign file is part of the history, and changes no past move (T23)."""

import pytest

from campaigns import disk
from campaigns.amending import Correction
from campaigns.file import editing
from campaigns.saves.intents import Intent
from campaigns.saves.journal import Journal
from campaigns.saves.records import Edit
from campaigns.session import Session
from engine.messages import Refusal
from engine.play.steps import Action
from tests import pairs
from tests.campaigns.support import notes, play, rewrite, saved
from tests.pairs import endurance, fight
from tui.players.posts import post

BAND = """
ruleset = "loss"

[[character]]
name = "Ida"
player = true
boxes = [4, 4, 4, 3]
counters = { Darts = 3 }
weapons = [{ name = "Sling", talent = "throwing", damage = 3, shots = 2 }]
skills = [{ name = "Aim", bonus = 2, uses = 2 }]

[[character]]
name = "Brute"
armour = 1

[[character]]
name = "Rat"
minion = true

[[condition]]
name = "Netted"
mod = -2

[[condition]]
name = "Venom"
hurts = 2
"""
SHOT = "attack Brute by=Ida skill=Aim total=20 def=none dice=4"  # 4 + 3 − 1


@pytest.fixture
def band(tmp_path):
    (file := tmp_path / "band.toml").write_text(BAND, encoding="utf-8")
    return file


@pytest.fixture
def war(tmp_path):
    return pairs.write(tmp_path / "war.toml")


def change(file, name, /, **values):
    entry = editing.entry(Session(file).source, "character", name)
    editing.change(file, "character", entry, entry | values)


def who(file, name):
    return Session(file).scene().find(name)


# Nobody falls, and nobody rises.


@pytest.mark.parametrize(
    ("line", "stats", "status", "left"),
    [
        ("damage Turnus 20 take=endurance", {"endurance": 50}, "dead", (0, 20)),
        ("damage Turnus 15 take=endurance", {"endurance": 9}, "up", (1, 20)),
        ("damage Turnus 15 take=endurance", {"endurance": 30}, "up", (15, 20)),
        ("set Turnus reserves 0", {"endurance": 20, "magic": 40}, "vanished", (20, 0)),
        ("set Turnus reserves 4", {"endurance": 20, "magic": 8}, "up", (20, 1)),
    ],
)
def test_a_fighter_keeps_their_status(war, line, stats, status, left):
    play(war, line)
    change(war, "Turnus", stats={"magic": 20} | stats)
    turnus = who(war, "Turnus")
    assert (turnus.status, (turnus.stat("endurance"), turnus.stat("reserves"))) == (status, left)


@pytest.mark.parametrize(
    ("damage", "boxes", "status", "ticked"),
    [(12, 2, "up", 7), (15, 9, "down", 36), (15, 2, "down", 8), (16, 9, "dead", 36)],
)
def test_a_hero_keeps_their_status_and_the_old_boxes_restore_all(
    band, damage, boxes, status, ticked
):
    before = play(band, f"damage Ida {damage}").state
    rewrite(band, "[4, 4, 4, 3]", str([boxes] * 4))
    assert (who(band, "Ida").status, who(band, "Ida").ticked) == (status, ticked)
    play(band, "note meanwhile")
    band.write_text(BAND, encoding="utf-8")
    assert Session(band).state == before


def test_later_damage_and_healing_count_from_what_is_shown(war, band):
    play(war, "damage Turnus 15 take=endurance"), play(band, "damage Ida 15")
    change(war, "Turnus", stats={"endurance": 9, "magic": 20})
    rewrite(band, "[4, 4, 4, 3]", "[5, 5, 5, 5]")
    play(war, "heal Turnus 3"), play(band, "heal Ida 2")
    assert (endurance(war, "Turnus"), who(band, "Ida").ticked) == (4, 18)


def test_undo_passes_over_an_edit_and_redo_outlasts_one(band):
    session = play(band, "damage Ida 12", "heal Ida 10")
    rewrite(band, "[4, 4, 4, 3]", "[2, 2, 2, 2]")
    assert session.undo().line == "heal Ida 10" and who(band, "Ida").status == "up"
    rewrite(band, "armour = 1", "armour = 22")
    assert session.redo().line == "heal Ida 10" and who(band, "Ida").ticked == 2


# The log.


def test_the_gm_alone_reads_the_old_value_and_the_new(fursa, band):
    play(band, "note first")
    rewrite(band, "damage = 3", "damage = 8")
    rewrite(band, "armour = 1", 'hidden = true\nskills = [{ name = "Hide", armour = 2 }]')
    band.write_text(band.read_text("utf-8") + "[rules]\nopen_dice = true\n", "utf-8")
    unsaved = fursa("log", band).out
    assert unsaved.splitlines()[1:] == [
        "Note: first",
        "✎ Edited: House rules: open_dice no → yes",
        "✎ Edited: Ida: Weapons Sling Damage 3 → 8",
        "✎ Edited: Brute: Hidden no → yes · Armour 1 → 0 · Skills – → Hide",
    ]
    assert fursa("run", band, typed=["history"]).out.split()[:3] == ["1", "note", "first"]
    assert fursa("log", band).out == unsaved and "✎" not in fursa("log", band, "--players").out


def test_the_log_keeps_a_deleted_sheet(fursa, band):
    play(band, "note first")
    editing.delete(band, "character", "Ida")
    told = fursa("log", band).out
    assert "✎ Deleted: Ida" in told and "Sling Damage 3" in told and "4, 4, 4, 3" in told


def test_an_edit_holds_only_what_changed_and_any_version_can_be_rebuilt(war):
    campaigns = [play(war, "note first").campaign]
    for edit in (
        lambda: change(war, "Otho", name="Galba"),
        lambda: editing.delete(war, "character", "Ogre"),
        lambda: editing.add(war, "encounter", {"name": "Ford", "combatants": ["Medea"]}),
        lambda: rewrite(war, "[rules]", "[rules]\nmeal = 7"),
    ):
        edit()
        campaigns.append(play(war, *notes(20)).campaign)
    war.write_text('ruleset = "grail"', encoding="utf-8")
    journal = Session(war).journal
    edits = [each for each in journal.oldest_first() if isinstance(each, Edit)]
    assert [len(each.new) for each in edits] == [2, 0, 1, 1, 1]  # Turnus names his Master
    rebuilt = [journal.versions.at(each.parent) for each in edits]
    assert rebuilt == campaigns
    assert [each.fingerprint for each in rebuilt] == [each.fingerprint for each in campaigns]
    assert len(list(journal.folder.glob("campaign-*"))) == 1


def test_play_goes_on_if_the_copy_of_the_campaign_is_lost(fursa, band):
    next(play(band, "damage Ida 15").folder.glob("campaign-*")).unlink()
    rewrite(band, 'name = "Ida"', 'name = "Una"\nwas = "Ida"')
    assert play(band, "note on").scene()["una"].status == "down"
    rewrite(band, "armour = 1", "armour = 2")
    assert "Armour 1 → 2" in fursa("log", band).out


# Corrections.


def test_each_move_is_played_again_on_the_sheets_and_names_of_its_time(band):
    session = play(band, "damage Brute 1", SHOT, "condition Ida Netted")
    for old, new in (("Aim", "Focus"), ("Sling", "Bow"), ("Netted", "Tangled")):
        rewrite(band, old, new)
    session.run("note renamed")
    rewrite(band, "damage = 3", "damage = 8")
    change(band, "Brute", name="Ogre")
    session.amend(4, "damage Ogre 2")
    ida = who(band, "Ida")
    assert (who(band, "Ogre").ticked, ida.state.used, ida.state.fired) == (
        8,
        {"focus": 1},
        {"bow": 1},
    )
    assert [each.name for each in ida.state.conditions] == ["Tangled"]


def test_a_correction_may_name_someone_whose_sheet_is_newer_or_gone(band):
    session = play(band, "add Ida init=9", "add Brute init=5", "start", "damage Brute 1", "next")
    editing.add(band, "character", {"name": "Pia"})
    editing.delete(band, "character", "Brute")
    session.run("note since")
    session.correct(Correction(3, Action("add Pia init=1"), inserts=True))
    session.amend(3, "damage Ida 2")
    assert session.state.order == ("ida", "pia") and who(band, "Ida").ticked == 2


# Renames.


def test_what_has_only_a_new_name_keeps_what_was_spent(band):
    play(band, SHOT, "set Ida Darts 1", "add Ida count=1", "set Ida1 Darts 2")
    for old, new in (("Aim", "Focus"), ("Sling", "Bow"), ("Darts", "Pins")):
        rewrite(band, old, new)
    ida = who(band, "Ida")
    assert (ida.uses_left(ida.sheet.skills[0]), ida.shots(ida.weapons[0])) == (1, 1)
    assert (ida.counters, who(band, "Ida 1").counters) == ({"Pins": 1}, {"Pins": 2})
    play(band, "note renamed")
    rewrite(band, "Pins = 3", "Pins = 3, Darts = 3")
    assert play(band, "note both").scene()["ida"].counters == {"Pins": 1, "Darts": 3}


def test_what_only_takes_another_s_place_is_not_spent(band):
    play(band, SHOT, "set Ida Darts 1")
    rewrite(band, '"Aim", bonus = 2', '"Pray", heals = 2')
    rewrite(band, "Darts = 3", "Gold = 40")
    ida = who(band, "Ida")
    assert (ida.uses_left(ida.sheet.skills[0]), ida.counters) == (2, {"Gold": 40})


def test_copies_follow_in_the_order_the_log_the_summary_and_an_undo(fursa, band):
    session = play(band, "add Rat count=2 init=5", "add Ida init=9", "start", "damage Rat2 10")
    session.advance(Action("attack Rat1").answered(total=20))
    change(band, "Rat", name="Éfrit")
    session.refresh()
    assert session.state.order == ("ida", "efrit1", "efrit2") and session.action
    session.drop(), session.run("end")
    for reader in ((), ("--players",)):
        told = fursa("log", band, *reader).out.replace("Name Rat", "")
        assert "Down: Éfrit 2" in told and "Rat" not in told
    change(band, "Éfrit", name="Imp")
    session.undo()
    assert [each.name for each in session.scene().combatants()] == ["Ida", "Imp 1", "Imp 2"]


def test_copies_keep_their_names_where_the_new_ones_are_taken(band):
    play(band, "add Rat count=1 init=5", "add Imp score=3 count=1 init=4", "damage Rat1 2")
    change(band, "Rat", name="Imp")
    assert [(w.name, w.ticked) for w in Session(band).scene().combatants()] == [
        ("Rat 1", 2),
        ("Imp 1", 0),
    ]


@pytest.mark.parametrize("between", [(), ("note between",)])
def test_a_renamed_seat_keeps_its_past(fursa, war, between):
    dock = fight(war, "Dock", "Camilla", "Turnus")
    for line in ("tell east Psst", "unmask Turnus to=east", "attack Turnus damage=1", *notes(40)):
        dock.run(line)
    before = fursa("log", war, "--as", "east").out
    post(dock, "text", "east")
    change(war, "Camilla", seat="Orient")
    fursa("run", war)  # which saves that first edit
    change(war, "Livia", seat="Orient")
    play(war, *between)
    assert "Psst" in before and fursa("log", war, "--as", "Orient").out == before.replace(
        "east", "Orient"
    )
    dock.run("tell orient Hush")
    assert "Psst" not in post(dock, "text", "Orient")


def test_a_seat_that_takes_over_another_s_sheets_gets_none_of_its_past(fursa, war):
    play(war, "tell east Psst", "test agility by=Camilla")
    rewrite(war, 'seat = "east"', 'seat = "west"')
    assert fursa("log", war, "--as", "west").out == "war\n"


# Deletions.


def test_whoever_is_deleted_leaves_every_fight_as_by_remove(fursa, band):
    dock = fight(band, "Dock", "Brute", "Ida")
    dock.run("condition Ida Venom"), dock.run("condition Rat Netted while=Brute")
    editing.delete(band, "character", "Brute")
    session = Session(band)
    assert session.state.others["dock"].fight.active == "ida"
    assert (who(band, "Ida").ticked, who(band, "Rat").state.conditions) == (2, ())
    assert "Ida takes 2 damage" in fursa("log", band).out


def test_a_sheet_that_comes_back_before_the_next_move_has_lost_nothing(band):
    before = fight(band, "main", "Brute", "Ida").state
    editing.delete(band, "character", "Brute")
    assert play(band, "note gone").state.order == ("ida",)
    band.write_text(BAND, encoding="utf-8")
    assert Session(band).state == before


def test_a_deleted_name_is_free_for_someone_new(fursa, band):
    play(band, "damage Brute 99")
    editing.delete(band, "character", "Brute")
    assert fursa("import", band, typed=["Nom : Brute", "Puissance : 7"]).status == 0
    assert (who(band, "Brute").status, who(band, "Brute").ticked) == ("up", 0)
    assert "Brute dies" in fursa("log", band).out
    Session(band).undo()
    assert who(band, "Brute").sheet.traits == {"might": 7}


# What the players could know.


def test_open_dice_open_no_older_roll(fursa, war):
    session = fight(war, "main", "Camilla", "Turnus")
    session.run("attack Turnus def=dodge dice=1,2,6,6")
    pairs.write(war, open_dice=True)
    session.run("attack Turnus def=dodge dice=3,1,6,6")
    told = fursa("log", war, "--players").out
    assert "[3 1]" in told and "[1 2]" not in told
    pairs.write(war)
    assert "[" not in fursa("log", war, "--players").out


def test_a_foe_who_becomes_a_player_keeps_their_old_rolls_and_alias(fursa, band):
    rewrite(band, "armour = 1", 'alias = "The Mask"')
    session = play(band, "add Brute init=1", "test might by=Brute dice=7")
    rewrite(band, 'alias = "The Mask"', "player = true")
    session.run("test might by=Brute dice=8")
    told = fursa("log", band, "--players").out
    assert "[8]" in told and "[7]" not in told and "The Mask joins" in told


def test_an_amended_move_keeps_the_secrets_of_its_time(fursa, band):
    rewrite(band, "armour = 1", 'alias = "The Mask"\nhidden = true')
    session = play(band, "add Ida init=1", "damage Rat 1", "attack Ida by=Brute total=20 damage=1")
    band.write_text(BAND + "[rules]\nopen_dice = true", "utf-8")
    session.amend(1, "attack Ida by=Brute dice=9 raises=3 def=none damage=2")
    for _ in range(2):  # and when it is played again in turn
        told = fursa("log", band, "--players").out
        assert "Something attacks Ida" in told and "Brute" not in told and "[9]" not in told
        session.amend(2, "damage Ida 1")


def test_a_new_alias_is_not_tied_to_the_old_one(fursa, war):
    session = fight(war, "main", "Camilla", "Turnus")
    change(war, "Turnus", alias="The Stranger")
    session.run("next")
    told = fursa("log", war, "--as", "east").out
    assert "Lancer joins" in told and "The Stranger's turn" in told


def test_was_that_comes_late_renames_the_copies_and_is_logged(fursa, band):
    play(band, "add Rat count=1 init=5", "add Ida init=9", "start")
    rewrite(band, '"Rat"', '"Imp"')
    fursa("run", band)
    rewrite(band, '"Imp"', '"Imp"\nwas = "rat"')
    assert play(band, "next").scene().active.name == "Imp 1"
    assert "– → rat\nImp 1 joins the fight" in fursa("log", band).out


def test_a_rename_is_one_line_however_many_name_them(fursa, war):
    play(war, "note first")
    change(war, "Otho", name="Galba")
    assert fursa("log", war).out.splitlines()[2:] == ["✎ Edited: Galba: Name Otho → Galba"]


# A form's edit is one step.


def save_form(session, name, **values):
    intent = Intent(who=name.lower(), edited=tuple((key,) for key in values))
    entry = editing.entry(session.source, "character", name)
    with session.editing(intent) as announce:
        editing.change(session.file, "character", entry, entry | values, announce)


def test_it_overrules_what_was_set_by_hand_and_is_no_move(band):
    session = play(band, "damage Ida 1", "set Brute armour 5")
    save_form(session, "Brute", armour=2)
    assert who(band, "Brute").armour == 2
    assert session.undo().line == "set Brute armour 5" and who(band, "Brute").armour == 2
    assert session.undo().line == "damage Ida 1"


def test_if_the_file_cannot_be_written_nothing_changes(band, monkeypatch):
    session, replace_file = play(band, "set Brute armour 5"), disk.replace_file
    before = saved(band)

    def full(path, content):
        if path == band:
            raise OSError(28, "No space left on device")
        replace_file(path, content)

    monkeypatch.setattr(disk, "replace_file", full)
    with pytest.raises(Refusal, match="NOT SAVED"):
        save_form(session, "Brute", armour=2)
    assert saved(band) == before and band.read_text("utf-8") == BAND
    assert play(band, "note later").scene()["brute"].armour == 5


@pytest.mark.parametrize("writes", [0, 1])
def test_once_the_file_is_written_any_terminal_finishes_it(fursa, band, monkeypatch, writes):
    session, append, left = play(band, "set Brute armour 5"), Journal.append, iter(range(writes))

    def killed(*arguments):
        if next(left, None) is None:
            raise KeyboardInterrupt
        append(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Journal, "append", killed)
        save_form(session, "Brute", armour=2)
    fursa("run", band)
    assert who(band, "Brute").armour == 2
    assert play(band, "set Brute armour 7", "note stays").scene()["brute"].armour == 7
