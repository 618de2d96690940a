"""What a forum reads: headings, open dice, corrections and the whole war (T11, T20)."""

import pytest

from campaigns.session import Session
from engine.play.steps import Action
from tests import pairs
from tests.pairs import fight
from tui.players.posts import post

# 18 against 14 is Grade 2. The wound is 12 + 14 against 2 + 20.
BLOW = "attack Turnus def=dodge take=endurance dice=2,2,1,1,6,6,1,1"


@pytest.fixture
def dock(tmp_path):
    file = pairs.write(tmp_path / "war.toml", open_dice=True)
    session = fight(file, "Dock", "Camilla", "Turnus", place="Ostia")
    post(session, "text")
    return session


def rows(session, **options):
    return post(session, "text", **options).partition("\n\n==")[0].splitlines()


def test_open_dice_show_faces_totals_gap_and_damage_and_no_sheet(dock):
    dock.run(BLOW)
    assert rows(dock) == [
        "Day 1 · Ostia",
        "Archer attacks Lancer · Melee",
        "  Attack (Archer): 2d6 [2 2] + bonuses 14 = 18",
        "  Dodge (Lancer): 2d6 [1 1] + bonuses 12 = 14 · gap 4 · Grade 2 to Archer",
        "  Wound (Archer): 2d6 [6 6] + bonuses 14 = 26",
        "  Soak (Lancer): 2d6 [1 1] + bonuses 20 = 22",
        "  Lancer takes 4 damage",
    ]


def test_they_show_an_effort_and_a_seal_but_not_what_is_left(dock):
    dock.run("attack Turnus effort=6 def=dodge def.effort=4 dice=1,1,1,1,1,1,6,6,6,6")
    text = post(dock, "text")
    assert all(each in text for each in ("A Command Seal drives Archer", "6d6", "4d6"))
    assert "Livia" not in text and "→" not in text


def test_they_keep_a_hidden_attacker_s_total_and_damage_by_hand_secret(dock):
    for line in (
        "add Ogre hidden=yes init=1",
        "attack Turnus by=Ogre total=77 damage=1",
        "damage Camilla 3",
    ):
        dock.run(line)
    text = post(dock, "text")
    assert "77" not in text and "gap" not in text and "Archer is hit" in text


def test_a_post_is_headed_by_its_day_and_place_even_once_the_fight_is_over(dock):
    dock.run("day"), dock.run("end")
    assert rows(dock)[0] == "Day 2 · Ostia"
    assert rows(fight(dock.file, "Field", "Medea"))[0] == "Day 2"


def test_an_attack_that_spans_two_posts_is_told_once(dock):
    dock.advance(Action("attack Turnus").answered((2, 2)))
    first = post(dock, "text")
    dock.finish(dock.action)
    second = post(dock, "text")
    assert "attacks" in first and "[2 2]" in first and "must now choose" in first
    assert (
        "Archer attacks Lancer · Melee (continued)" in second
        and "Attack " not in second
        and "Parry" in second
    )


def test_one_that_is_dropped_after_its_post_is_owned_up_to(dock):
    dock.advance(Action("attack Turnus").answered((2, 2)))
    post(dock, "text"), dock.drop()
    assert rows(dock)[1] == "Correction. No longer so: Archer attacks Lancer · Melee."


def test_a_correction_is_one_paragraph_with_its_reason(dock):
    for line in (BLOW, "next", "next"):
        dock.run(line)
    post(dock, "text"), dock.amend(4, f"{BLOW} mod=4")  # Grade 3 adds 3
    assert rows(dock, reason="the wind")[1:] == [
        "Correction (the wind). No longer so: Archer attacks Lancer · Melee, Lancer takes 4 damage."
        " Instead: Lancer takes 7 damage."
    ]
    dock.run("tell all Rain")
    assert rows(dock)[1:] == ["Rain"]


def test_a_post_owns_up_to_what_was_undone_with_the_post_that_told_it(dock):
    dock.run("condition Turnus Wet"), post(dock, "text"), dock.undo()
    assert rows(dock)[1:] == ["Lancer gains Wet"]
    dock.undo(), dock.undo()
    assert rows(dock)[1:] == ["Correction. No longer so: Lancer gains Wet."]


def test_a_summary_that_only_counts_hits_is_left_out(tmp_path):
    session = fight(pairs.write(tmp_path / "war.toml"), "Dock", "Camilla", "Turnus")
    session.run(BLOW), session.run("end")
    assert post(session, "text").endswith("== The fight ends after 1 round ==\n")


def test_the_overview_keeps_a_fight_that_ended_until_it_is_posted(fursa, dock):
    dock.run("end")
    assert "Dock · not posted" in fursa("run", dock.file, typed=["fight"]).out
    post(dock, "text")
    assert "Dock" not in fursa("run", dock.file, typed=["fight"]).out


def test_the_end_of_the_war_is_announced_and_its_story_can_be_published(fursa, dock):
    tower = fight(dock.file, "Tower", "Medea", "Ogre", place="Colchis")
    dock.run("damage Turnus 99")
    assert "Only one side" not in fursa("run", dock.file, typed=["fight"]).out
    tower.run("damage Medea 99"), dock.run("end"), Session(dock.file).run("note Secret")
    assert "one side still has a Servant: east" in fursa("run", dock.file, typed=["fight"]).out
    story = fursa("log", dock.file, "--players", "--all-fights").out
    told = ("Ostia", "Lancer dies", "The fight ends", "Colchis", "Caster dies")
    assert sorted(told, key=story.index) == list(told)
    assert not any(word in story for word in ("Medea", "Secret", "Tower"))
    assert fursa("log", dock.file, "--all-fights", "--as", "east").status == 1


def test_the_story_tells_a_wound_where_it_fell_and_a_death_or_a_pact_off_stage(fursa, dock):
    tower = fight(dock.file, "Tower", "Medea", "Ogre", place="Colchis")
    dock.run("damage Medea 1"), dock.run("end"), tower.run("end")
    for line in ("day", "damage Livia 1", "damage Turnus 99", "sever Medea", "pact Medea Otho"):
        Session(dock.file).run(line)
    story = fursa("log", dock.file, "--all-fights").out
    told = ("Ostia", "Colchis", "Caster is hit", "Day 2", "Lancer dies", "pact with Otho")
    assert sorted(told, key=story.index) == list(told) and "Livia" not in story


def test_a_post_over_two_days_is_headed_by_the_first_and_marks_the_second(dock):
    dock.run("damage Turnus 1"), dock.run("end")
    main = Session(dock.file)
    main.run("heal Camilla 1"), main.run("damage Camilla 2"), main.run("day")
    text = post(main, "text", "east")
    told = ("Day 1", "The fight ends", "== Afterwards ==", "takes 2 damage", "Day 2 begins.")
    assert sorted(told, key=text.index) == list(told)


def test_a_seat_s_post_marks_each_change_of_fight(dock):
    tower = fight(dock.file, "Tower", "Livia", "Ogre", place="Colchis")
    post(dock, "text", "east")
    dock.run("damage Turnus 1"), tower.run("damage Ogre 1")
    assert "Lancer is hit\n\n== Colchis ==\nOgre is hit" in post(dock, "text", "east")


def test_an_attack_that_is_made_again_with_other_dice_is_told_whole(dock):
    dock.advance(Action("attack Turnus").answered((2, 2)))
    post(dock, "text")
    dock.drop(), dock.run("attack Turnus effort=3 def=dodge")
    attack = "Archer attacks Lancer · Melee"
    assert rows(dock)[1:3] == [f"Correction. No longer so: {attack}.", attack]


def test_the_story_of_several_days_names_the_first(fursa, dock):
    assert "Day 1" not in fursa("log", dock.file, "--all-fights").out
    dock.run("day")
    assert "== Day 1 ==" in fursa("log", dock.file, "--all-fights").out


def test_a_post_corrects_what_it_said_of_someone_who_is_hidden_since(dock):
    dock.run("damage Turnus 3"), post(dock, "text"), dock.run("hide Turnus"), dock.amend(3)
    assert rows(dock)[1] == "Correction. No longer so: Lancer is hit."
    dock.run("reveal Turnus")
    assert "Correction" not in post(dock, "text")


def test_what_stands_instead_waits_until_they_are_revealed(dock):
    dock.run(BLOW), post(dock, "text"), dock.run("hide Turnus")
    dock.amend(3, f"{BLOW} mod=4")
    for line in ("tell all Rain", "tell all Wind"):
        dock.run(line)
        assert "Correction" not in post(dock, "text")
    dock.run("reveal Turnus")
    assert rows(dock)[1].endswith("Lancer takes 4 damage. Instead: Lancer takes 7 damage.")
    dock.run("tell all Sun")
    assert rows(dock)[1:] == ["Sun"]


def test_a_post_is_corrected_in_the_words_that_it_used(dock):
    dock.run(BLOW), post(dock, "text")
    pairs.write(dock.file, open_dice=False)
    dock.amend(2)
    assert rows(dock)[1].endswith("Lancer takes 4 damage.")


def test_what_was_never_told_is_never_corrected(dock):
    for line in ("damage Turnus 3", "hide Turnus"):
        dock.run(line)
    post(dock, "text"), dock.run("reveal Turnus"), dock.amend(4)
    assert "Correction" not in post(dock, "text")
