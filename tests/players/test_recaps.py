"""The story in a few sentences, the end of a war, and posts in blocks (T24, G25)."""

import textwrap

import pytest

from campaigns.amending import numbered
from campaigns.session import Session
from tests import pairs
from tests.campaigns.support import play, rewrite
from tests.pairs import fight
from tui.players.posts import is_owed, post

# A wound of 5 leaves 15 of 20.
GLORY = "attack Turnus skill=phantasm def=dodge total=20 def.total=15 take=endurance damage=5"


@pytest.fixture
def war(tmp_path):
    return pairs.write(tmp_path / "war.toml", open_dice=True)


@pytest.fixture
def dock(war):
    return fight(war, "Dock", "Camilla", "Turnus", "Livia", place="Ostia")


def recap(fursa, file, *options):
    return [row for row in fursa("log", file, "--recap", *options).out.splitlines()[1:] if row]


def first_duel(dock):
    blow = "attack Turnus effort=6 take=endurance total=99 damage=15"
    for line in (GLORY, "next", "next", "next", blow, "end"):
        dock.run(line)


def to_the_end(dock):
    """Turnus falls on day 1, and Medea, who has taken his Master, on day 3."""
    first_duel(dock)
    play(dock.file, "day", "note Psst", "tell east Hush", "sever Medea", "pact Medea Otho", "day")
    tower = fight(dock.file, "Tower", "Camilla", "Medea", place="Colchis")
    tower.run("attack Medea take=endurance total=99 damage=20"), tower.run("end")
    return Session(dock.file)


def test_a_fight_is_told_to_each_reader_under_the_names_that_they_know(fursa, dock):
    first_duel(dock)
    assert recap(fursa, dock.file) == [
        "Day 1: Ostia. Camilla and Livia faced Turnus."
        " Camilla unleashed Glory and left Turnus with 15 Endurance, then drew on a Command Seal"
        " from Livia and dealt the killing blow in the second round.",
        "At the end. Camilla and Livia are unhurt; Turnus is dead.",
    ]
    assert recap(fursa, dock.file, "--players", "--fight", "Dock")[0] == (
        "Day 1: Ostia. Archer, Lancer and Livia met. Archer unleashed Glory and wounded Lancer,"
        " then drew on a Command Seal and dealt the killing blow in the second round."
    )
    assert "Turnus met Livia and Archer." in recap(fursa, dock.file, "--as", "west")[0]
    assert recap(fursa, dock.file, "--as", "north") == []


def test_in_french_it_needs_no_gender(fursa, dock):
    dock.run("attack Turnus take=endurance total=99 damage=20"), dock.run("end")
    assert recap(fursa, dock.file, "--lang", "fr") == [
        "Jour 1\u00a0: Ostia. Camilla et Livia affrontent Turnus."
        " Dès la première manche, Camilla tue Turnus.",
        "Bilan. Camilla et Livia sont indemnes\u00a0; Turnus a péri.",
    ]


def test_someone_unmasked_is_still_one_person(fursa, dock):
    dock.run("unmask Turnus"), dock.run("attack Turnus take=endurance total=99 damage=20")
    story, ending = recap(fursa, dock.file, "--players", "--fight", "Dock")
    assert "Lancer turned out to be Turnus. In the very first round, Archer killed Turnus" in story
    assert ending == "At the end. Archer and Livia are still standing; Turnus is dead."


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_long_fight_takes_eight_lines_and_keeps_its_falls(fursa, dock, language):
    for n in range(30):
        (
            dock.run(f"add Extra{n} like=Ogre init=1"),
            dock.run("dephase Turnus" if n == 3 else "next"),
        )
    (
        dock.run("turn Camilla"),
        dock.run("attack Extra0 take=endurance total=99 damage=20"),
        dock.run("end"),
    )
    story = recap(fursa, dock.file, "--lang", language)[0]
    assert 6 <= len(textwrap.wrap(story, 80)) <= 8
    assert ("Camilla killed Extra0" if language == "en" else "Camilla tue Extra0") in story


def test_the_gm_s_words_stand_between_the_points_for_those_who_may_read_them(fursa, dock):
    for line in (
        GLORY,
        "tell all It rains",
        "tell west Run",
        "note Ambush",
        "seal restore Camilla",
    ):
        dock.run(line)
    east = recap(fursa, dock.file, "--as", "east")
    assert "Glory" in east[0] and east[1] == "It rains" and "restore Camilla" in east[2]
    assert "Run" not in str(east) and "Ambush" not in str(east)
    assert "Run" in str(recap(fursa, dock.file, "--as", "west"))


def test_a_loss_evening_has_its_feats_its_mob_its_chase_and_its_experience(fursa, loss):
    rewrite(loss, 'name = "Anne"\n', 'name = "Anne"\ncounters = { XP = 0 }\n')
    play(
        loss,
        "add Anne init=20",
        "add Deckhand count=5 init=1",
        "start place=Nassau",
        "attack Deckhand1 exploits=2 total=40 def=none",
        "attack Deckhand2 total=40 def=none damage=30",
        "set Anne fursa 1",
        "attack Anne by=Deckhand3 total=16 def.fursa=1 def.total=30",
        "end",
        "oppose Dolon agility by=Anne total=30 def.total=1 tally=Chase",
        "end",
        "set Anne XP +3",
    )
    fight_, chase, experience, _ending = recap(fursa, loss)
    assert fight_ == (
        "Nassau. Anne faced five Deckhands. In the very first round, Anne felled two of the five"
        " Deckhands, with two Exploits. Anne spent Fursa to turn a blow from the Deckhands."
    )
    assert (chase, experience) == ("Chase: Anne beat Dolon, 1 to 0.", "Anne gained 3 XP.")


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Wolf", "Wolf ×3"),
        ("Crow man", "Crow man ×3"),
        ("Homme de main", "three Hommes de main"),
        ("Giant rat", "three Giant rats"),
    ],
)
def test_a_mob_is_given_no_plural_that_might_be_wrong(fursa, loss, name, told):
    play(loss, "add Anne", f'add "{name}" score=5 count=3', "start")
    assert f"Anne faced {told}." in recap(fursa, loss)[0]


def test_the_closing_account_names_pairs_players_falls_pacts_and_winners(dock):
    (session := to_the_end(dock)).run("finale")
    assert post(session, "text").partition("== The end of the war ==")[2].split("\n") == [
        "",
        "",
        "Camilla and Livia won the war on the third day. Victory goes to East.",
        "",
        "East played Camilla (Archer) and Livia.",
        "North played Medea (Caster) and Jason."
        " On the second day, Medea made a new pact with Otho."
        " On the third day, Camilla killed Medea. Jason outlived the war.",
        "West played Turnus (Lancer) and Otho. On the first day, Camilla killed Turnus."
        " Otho outlived the war.",
        "",
    ]
    assert "The end of the war" not in post(session, "text", "west")  # which the public has read


def test_a_finale_opens_every_fight_but_no_note_and_undo_closes_them(fursa, dock):
    session = to_the_end(dock)
    before = fursa("log", dock.file, "--as", "north").out
    session.run("finale")
    for options in ((), ("--recap",)):
        after = fursa("log", dock.file, "--as", "north", *options).out
        assert (
            "Ostia" in after and "Turnus" in after and "Psst" not in after and "Hush" not in after
        )
    session.undo()
    assert fursa("log", dock.file, "--as", "north").out == before and "Ostia" not in before


def test_only_the_gm_ends_a_war_and_only_once(fursa, dock):
    session = to_the_end(dock)
    assert fursa("run", dock.file, "--as", "east", typed=["finale"]).status == 1
    session.run("finale")
    assert "over already" in fursa("run", dock.file, typed=["finale east"]).err


def test_two_fights_played_side_by_side_get_a_block_each(war):
    dock = fight(war, "Dock", "Camilla", "Turnus", place="Ostia")
    tower = fight(war, "Tower", "Livia", "Medea", place="Colchis")
    for n in (1, 2):
        dock.run(f"condition Camilla Wet{n}"), tower.run(f"condition Livia Cold{n}")
    text, told = post(dock, "text", "east"), ("Ostia", "Wet1", "Wet2", "Colchis", "Cold1", "Cold2")
    assert sorted(told, key=text.index) == list(told) and "▸" not in text


def test_a_seat_is_owed_nothing_that_the_public_has_read_and_its_days_stay_marked(dock):
    post(dock, "text", "east"), dock.run(GLORY), dock.run("day"), post(dock, "text")
    assert not is_owed(dock, "east")
    dock.run("tell east Hush")
    assert post(dock, "text", "east").split("\n\n")[:3] == [
        "Day 2 · Ostia",
        "Besides what has been posted:",
        "The GM to east: Hush",
    ]


def test_a_mask_dropped_outside_a_fight_reaches_everyone(war):
    (session := Session(war)).run("unmask Medea")
    assert all("Medea" in post(session, "text", seat) for seat in ("east", "west", ""))


def test_the_worst_wound_of_someone_who_stays_up_is_told_and_so_is_a_flight(fursa, dock):
    dock.run("attack Turnus take=endurance total=99 damage=3"), dock.run("remove Turnus")
    assert recap(fursa, dock.file) == [
        "Day 1: Ostia. Camilla and Livia faced Turnus. Camilla wounded Turnus, who left the fight.",
        "At the end. Camilla and Livia are unhurt.",
    ]


def test_a_death_that_the_gm_overrules_is_told_as_a_fall(fursa, dock):
    for line in (
        "attack Turnus take=endurance total=99 damage=20",
        "end",
        "set Turnus endurance 20",
    ):
        dock.run(line)
    story, ending = recap(fursa, dock.file)
    assert story.endswith("first round, Camilla brought down Turnus.") and "dead" not in ending


def test_line_mode_says_when_a_post_is_of_a_private_fight(fursa, dock):
    said = fursa("run", dock.file, "--fight", "Dock", typed=["post"]).err
    assert "only for east and west" in said


def test_three_sides_are_not_told_as_two(fursa, war):
    fight(war, "Dock", "Medea", "Jason", "Camilla", "Turnus")
    assert "Three sides met: Medea and Jason; Camilla; Turnus." in recap(fursa, war)[0]


def test_a_blow_that_is_answered_shares_its_sentence(fursa, dock):
    blow = "take=endurance total=99 damage=2"
    dock.run(f"attack Turnus {blow}"), dock.run(f"attack Camilla by=Turnus {blow}"), dock.run("end")
    story, ending = recap(fursa, dock.file)
    assert story.endswith(
        "Camilla wounded Turnus, who struck back."
        " The fight broke off in the very first round, with nobody down."
    )
    assert ending == "At the end. Livia is unhurt; Camilla and Turnus have some wounds."


def test_a_servant_is_left_adrift_after_the_blow_that_kills_the_master(fursa, dock):
    dock.run("attack Livia by=Turnus take=endurance total=99 damage=20")
    assert "Turnus killed Livia. Camilla was left adrift." in recap(fursa, dock.file)[0]


def test_a_death_by_poison_is_nobody_s_blow(fursa, war):
    rewrite(war, 'name = "Cursed"', 'name = "Cursed", hurts = 99')
    dock = fight(war, "Dock", "Camilla", "Turnus")
    dock.run("condition Turnus Cursed"), dock.run("next"), dock.run("next")
    assert "Turnus died from the effects of “Cursed”" in recap(fursa, war)[0]


def test_a_weapon_is_named_once_and_one_of_a_mob_needs_no_number(fursa, loss):
    play(
        loss,
        "add Anne init=20",
        "add Deckhand count=3 init=1",
        "add Dolon init=2",
        "start",
        "attack Dolon def=none dice=9 damage=1",
        "attack Deckhand1 def=none dice=9 damage=30",
    )
    story = recap(fursa, loss, "--lang", "fr")[0]
    assert story.count("d’un coup de") == 1 and "Deckhand 1" not in story
    assert story.endswith("puis fait une victime parmi les Deckhands.")


def test_a_wound_to_the_legs_is_a_wound(dock):
    dock.run("attack Turnus aim=legs total=99 damage=3")
    assert "Lancer: wounded" in post(dock, "text")


def test_a_study_s_post_gives_the_ranks_to_the_one_who_made_it(war):
    (session := Session(war)).run("study Turnus by=Livia total=99")
    assert "Melee B" in post(session, "text", "east")
    assert "Melee B" not in post(session, "text", "north") + post(session, "text")


def test_a_post_files_nothing_under_a_fight_that_it_is_no_part_of(war):
    Session(war).run("ally east north")
    rows = post(fight(war, "Dock", "Camilla", "Turnus", place="ostia"), "text", "east").splitlines()
    assert rows[:4] == ["Day 1", "east and north are now allies", "", "== Ostia =="]


def test_those_who_gather_for_a_public_fight_take_one_line_and_make_it_no_secret(fursa, war):
    typed = ["add Camilla", "add Turnus", "start public=yes", "post"]
    played = fursa("run", war, "--fight", "Dock", typed=typed)
    assert "Joining the fight: [b]Archer[/b], [b]Lancer[/b]" in played.out and not played.err


def test_a_private_post_is_only_for_those_who_saw_all_of_it(fursa, dock):
    dock.run(GLORY), dock.run("add Medea init=1")
    said = fursa("run", dock.file, "--fight", "Dock", typed=["next", "post"]).err
    assert said.endswith("only for east and west\n")


def test_experience_is_gained_and_not_set_by_hand(loss):
    rewrite(loss, 'name = "Anne"\n', 'name = "Anne"\ncounters = { XP = 0 }\n')
    (session := Session(loss)).run("set Anne XP +3")
    assert "Anne gains 3 XP (0 → 3)" in post(session, "text")


def test_a_death_by_poison_is_the_poisoner_s_in_the_story_and_the_closing_account(fursa, war):
    rewrite(war, 'name = "Cursed"', 'name = "Poison", hurts = 99')
    war.write_text(
        war.read_text("utf-8").replace('grants = "Cursed"', 'inflicts = "Poison"'), "utf-8"
    )
    dock = fight(war, "Dock", "Camilla", "Turnus")
    dock.run("attack Turnus skill=Hex take=endurance total=99 damage=2"), dock.run("next")
    dock.run("end"), dock.run("finale east")
    story, *account = recap(fursa, war)
    assert "Camilla wounded Turnus, who died of Camilla's poison" in story
    assert "On the first day, Turnus died of Camilla's poison." in account[-1]


def test_words_for_everyone_go_out_with_the_next_public_post_and_only_with_that(war):
    (old := fight(war, "Dock", "Camilla", "Turnus")).run("end")
    post(old, "text"), old.run("day"), old.run("tell all Last night")
    assert is_owed(old)
    new = Session(war, "Tower")
    new.run("add Medea"), new.run("start place=Colchis public=yes")
    assert post(new, "text").splitlines()[:4] == ["Day 2", "Last night", "", "== Colchis =="]
    old.refresh()
    assert not is_owed(old)
    new.run("tell all Fog")
    assert "Last night" not in post(new, "text")


def test_such_words_are_corrected_by_the_post_that_follows(war):
    (old := Session(war)).run("tell all Last night")
    new = Session(war, "Tower")
    new.run("add Medea"), new.run("start public=yes"), post(new, "text")
    old.undo()
    assert "No longer so: Last night." in post(new, "text")


def test_a_private_fight_s_post_takes_nothing_from_those_who_were_not_given_it(dock):
    dock.run("unmask Turnus"), post(dock, "text")
    assert "Turnus" in post(dock, "text", "north")
    assert "mask" not in post(dock, "text", "east")


def test_a_fight_s_summary_uses_the_name_that_was_last_known(dock):
    dock.run("attack Turnus take=endurance total=99 damage=2")
    dock.run("unmask Camilla"), dock.run("end")
    assert "Camilla: 1 hit" in post(dock, "text")


def test_a_post_that_ends_at_dawn_says_so_under_no_empty_heading(dock):
    dock.run("end"), dock.run("day")
    assert post(dock, "text").endswith("\n\nDay 2 begins.\n")


@pytest.mark.parametrize("lines", [[], ["tell all Fog"], ["end", "post"]])
def test_a_private_fight_s_post_is_private_even_with_no_move_in_it(fursa, dock, lines):
    dock.run(GLORY), post(dock, "text")
    said = fursa("run", dock.file, "--fight", "Dock", typed=[*lines, "post"]).err
    assert said.count("only for east and west") == 1 + lines.count("post")


def test_magic_that_a_spell_wears_down_is_no_wound(dock):
    dock.run("attack Turnus with=spell total=1 def.total=30")
    assert Session(dock.file).scene().find("Turnus").stat("antimagic") < 20
    assert "Lancer: unhurt" in post(dock, "text")


def test_what_follows_a_dated_fall_says_when_it_is_a_later_round(fursa, dock):
    dock.run("attack Livia by=Turnus take=endurance total=99 damage=20")
    dock.run("next"), dock.run("next"), dock.run("attack Turnus take=endurance total=99 damage=2")
    assert "then wounded Turnus in the second round." in recap(fursa, dock.file)[0]


def test_one_exploit_that_fells_two_counts_once(fursa, loss):
    blow = "attack Deckhand1,Deckhand2 exploits=1 total=40 def=none damage=30"
    play(loss, "add Anne init=20", "add Deckhand count=2 init=1", "start", blow)
    assert "Anne felled the two Deckhands, with an Exploit." in recap(fursa, loss)[0]


def test_a_private_post_is_still_its_readers_own_once_they_are_renamed(dock):
    dock.run(GLORY), post(dock, "text")
    text = dock.file.read_text("utf-8").replace('"east"', '"orient"')
    dock.file.write_text(text.replace('"Turnus"', '"Mezentius"\nwas = ["Turnus"]'), "utf-8")
    (session := Session(dock.file, "Dock")).keep_up()
    assert "Glory" not in post(session, "text", "orient")
    assert "Correction" not in post(session, "text")
    session.amend(next(n for n, r in numbered(session) if r.line == GLORY))
    assert "No longer so: ★ Archer attacks Lancer" in post(session, "text")


def test_a_round_with_a_fall_is_named_as_it_begins(fursa, dock):
    for line in ("next", "next", "next", "attack Turnus take=endurance total=99 damage=2"):
        dock.run(line)
    dock.run("attack Livia by=Turnus take=endurance total=99 damage=20")
    assert (
        "In the second round, Camilla wounded Turnus, who killed Livia."
        in recap(fursa, dock.file)[0]
    )


def test_a_seal_spent_on_a_defence_comes_after_the_attack(fursa, dock):
    dock.run("attack Camilla by=Turnus skill=phantasm total=1 def=dodge def.effort=6")
    told = "Turnus unleashed Glory in vain. Camilla answered with a Command Seal."
    assert told in recap(fursa, dock.file)[0]


def test_an_alliance_is_between_masters_for_those_who_may_know_them(fursa, war):
    (session := Session(war)).run("ally east north")
    assert "East's side and North's side made an alliance." in recap(fursa, war, "--as", "east")[0]
    session.run("finale east")
    assert "Livia's side and Jason's side made an alliance." in recap(fursa, war, "--as", "east")[0]


def test_a_blow_counts_for_the_side_that_its_servant_was_then_on(fursa, dock):
    dock.run("attack Turnus take=endurance total=99 damage=20")
    dock.run("sever Camilla"), dock.run("pact Camilla Otho"), dock.run("end")
    assert "East: 1 hit · 20 damage" in fursa("log", dock.file).out


def test_once_the_closing_account_is_posted_no_old_fight_owes_it(dock):
    dock.run("end"), post(dock, "text")
    (session := Session(dock.file)).run("finale east"), post(session, "text"), dock.refresh()
    assert not is_owed(dock)


def test_a_post_says_that_someone_did_not_defend(tmp_path):
    war = pairs.write(tmp_path / "war.toml", open_dice="faces")
    (dock := fight(war, "Dock", "Camilla", "Turnus")).run("attack Turnus def=none")
    assert "Lancer puts up no defence" in post(dock, "text")


def test_what_someone_felled_is_told_before_their_own_fall(fursa, loss):
    blow = "total=40 def=none damage=30"
    play(
        loss,
        *("add Anne init=20", "add Dolon init=9", "add Deckhand count=5 init=1", "start"),
        f"attack Deckhand1,Deckhand2 exploits=1 {blow}",
        "damage Anne 99",
        *(f"attack Deckhand{n} by=Dolon {blow}" for n in (3, 4)),
    )
    told = ("Anne felled two of the five Deckhands", "died", "Dolon felled two more Deckhands")
    assert sorted(told, key=recap(fursa, loss)[0].index) == list(told)


def test_the_dead_make_no_alliance_and_one_ends_as_it_was_named(fursa, war):
    play(
        war,
        "set Livia endurance 0",
        "ally east north",
        "set Jason endurance 0",
        "betray north east",
    )
    story = recap(fursa, war)[0]
    assert "Camilla's side and Jason's side made an alliance." in story
    assert "The alliance between Camilla's side and Jason's side came to an end." in story


def test_a_blow_out_of_hiding_is_dated_by_its_own_round(fursa, dock):
    for line in ("hide Camilla", "next", "next", "next", "reveal Camilla"):
        dock.run(line)
    dock.run("attack Turnus take=endurance total=99 damage=20")
    assert "second round" in recap(fursa, dock.file, "--as", "west")[0]


def test_a_hidden_copy_of_one_s_own_summons_censors_nothing(war):
    dock = fight(war, "Dock", "Camilla", "Turnus")
    dock.run("add Hound count=1 hidden=yes"), dock.run('condition Camilla "Hound bite"')
    assert "Hound bite" in post(dock, "text", "east")
    assert "Hound" not in post(dock, "text")


def test_a_seat_s_post_has_no_heading_for_a_fight_with_nothing_left_to_tell(dock):
    dock.run("end"), dock.run("tell east Hush"), post(dock, "text")
    assert "Ostia" not in post(dock, "text", "east")


def test_a_familiar_summoned_between_fights_makes_no_announcement_private(fursa, war):
    play(war, "use Hounds by=Camilla")
    played = fursa("run", war, typed=["tell all Fog", "post"])
    assert "Fog" in played.out and "Hound" not in played.out and not played.err
    assert "Fog" in fursa("log", war, "--as", "north").out
    own = post(Session(war), "text", "east")
    assert "Hound 1 comes on the scene" in own and "initiative" not in own


def test_a_recall_from_afar_is_seen_and_names_no_master(war):
    (dock := fight(war, "Dock", "Camilla", "Turnus")).run("seal recall Camilla")
    text = post(dock, "text", "west")
    assert "A Command Seal recalls Archer" in text and "Livia" not in text
    assert "recalls" not in post(dock, "text", "north")


@pytest.mark.parametrize(("name", "told"), [("Yseult", "d’Yseult"), ("Yann", "de Yann")])
def test_a_y_is_a_vowel_only_before_a_consonant(fursa, loss, name, told):
    play(loss, f"add {name} score=5", f"test might by={name}")
    assert f"Test {told}" in fursa("log", loss, "--gm", "--format", "bbcode", "--lang", "fr").out


def test_after_the_war_a_seat_reads_its_master_s_new_servant_on_its_side(fursa, war):
    play(war, "set Turnus endurance 0", "sever Camilla", "pact Camilla Otho seat=east")
    fight(war, "Dock", "Otho", "Camilla", "Medea").run("end")
    Session(war).run("finale west")
    assert "Otho and Camilla faced Medea." in str(recap(fursa, war, "--as", "west"))


def test_a_talent_typed_as_a_bare_key_gets_its_accents(fursa, loss):
    play(loss, "add Pia score=5 medecine=4", "test mind+medecine by=Pia")
    told = fursa("log", loss, "--lang", "fr").out
    assert told.count("médecine") == 2 and "medecine" not in told


def test_a_mask_dropped_between_fights_brings_in_nobody_new(fursa, dock):
    dock.run("end"), dock.run("unmask Turnus")
    assert "Turnus, known until then as Lancer, was unmasked" in recap(fursa, dock.file)[1]


def test_a_master_who_spent_the_last_seal_still_wins_the_war(fursa, war):
    play(war, *["seal compel Camilla"] * 3, "finale east")
    assert "Camilla and Livia won the war" in str(recap(fursa, war))


def test_the_dead_do_not_hold_back(fursa, loss):
    play(loss, "add Anne init=1", "add Dolon init=9", "start", "damage Dolon 99")
    assert "holds back" not in fursa("run", loss, typed=["auto"]).out
