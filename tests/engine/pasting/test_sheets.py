"""Pasted sheets in many layouts: each value is read rightly, or else pointed out."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.file import pasted, source
from campaigns.session import Session
from engine.loading import character_fields
from engine.messages import Refusal
from engine.schema.reading import Reader
from tests.campaigns.support import FIXTURES, rewrite
from tests.lengths import examples

SHEETS = FIXTURES / "sheets"


@cache
def campaign(game):
    return source.load(FIXTURES / f"{game}.toml").campaign


def read(text, game="grail"):
    return pasted.read_sheet(text, campaign(game))


def brief(values):
    """On one line: the name, then each number, and each named thing with its own."""
    words = [values.get("name", "?")]
    for key, value in sorted(values.items()):
        entries = value if isinstance(value, list) else [value]
        if key in ("name", "notes"):
            continue
        if not isinstance(entries[0], dict):
            words.append(f"{key} {value}")
            continue
        for entry in entries:
            words += [
                f"{v}" if k == "name" else f"{k} {v}"
                for k, v in entry.items()
                if k == "name" or (key not in ("skills", "phantasm") and k != "when")
            ]
    return ", ".join(words)


@pytest.mark.parametrize(
    ("sheet", "values", "doubts"),
    [
        (
            "grail-columns",
            "Sundiata Keita, class Saber, kind servant, Battle Continuation, strength B, magic "
            "12, endurance A-, melee A",
            ["Luck", "Agility"],
        ),
        (
            "grail-forum-fr",
            "Mélusine de Lusignan, kind servant, Le Cri des tours, Bâtisseuse, Queue de serpent, "
            "strength E, endurance D, agility C+, magic A",
            ["40 %"],
        ),
        (
            "grail-html",
            "Tomyris, class Archer, kind servant, Wineskin of Blood, strength C, magic B, "
            "endurance B, luck A",
            ["A on horseback"],
        ),
        (
            "grail-master",
            "Ilse Varnhagen, kind master, seals 2, strength F, endurance E, agility D, "
            "intelligence C, magic A",
            [],
        ),
        (
            "grail-one-line",
            "Enkidu, class Lancer, kind servant, Wild Embrace, Shapeshifting, Presence Detection,"
            " strength A, endurance A, agility B+, magic C, luck D",
            [],
        ),
        (
            "grail-wiki",
            "Yennenga, class Rider, kind servant, riding A+, Monstrous Strength, Mana Burst, "
            "strength C, endurance B+, agility A++, magic D, luck EX, antimagic C",
            [],
        ),
        (
            "grail-no-breaks",
            "Yi Sun-sin, class Rider, kind servant, Geobukseon, riding A+, Military Tactics, "
            "Charisma, strength B, endurance A, agility C, magic D, luck A+, antimagic D",
            [],
        ),
        (
            "grail-infobox",
            "Charlotte Corday, class Assassin, kind servant, master Valois, Le Bain de Marat, "
            "Presence Concealment, Angel of Assassination, strength E, magic C−, luck A+",
            ["D → C", "A under", "np = ?"],
        ),
        (
            "grail-markdown",
            "Hangaku Gozen, class Lancer, kind servant, Tossaka Tower, Independent Action, Battle "
            "Continuation, Eye of the Mind (True), strength C, endurance B, agility A+, magic D, "
            "luck B, antimagic B",
            [],
        ),
        (
            "grail-master-fr",
            "Camille Roussel, kind Master, seals 3, Renforcement, Gandr, strength E, endurance D, "
            "agility C, luck B, intelligence A, magic B",
            [],
        ),
        (
            "grail-numbered",
            "Boudica, class Rider, kind servant, Chariot of Boudica, Vow to the Goddess, Battle "
            "Continuation, strength C, endurance B+, agility C, magic D, luck D",
            [],
        ),
        (
            "grail-bbcode-table",
            "Bayard, class Saber, kind servant, riding B, Sans peur, strength B, magic E, "
            "endurance A, luck C, agility C, melee A, ranged F, intelligence C",
            [],
        ),
        (
            "loss-abridged",
            "Le dragon des marais, armour 5, boxes [12, 10, 10, 8], Corps à corps 9, Esquive 6, "
            "Pister 8, Furtivité 7, might 14, agility 10, instinct 9, honour 2, courage 9, wisdom "
            "4, Morsure, damage 10, speed 4, talent brawl, Griffes, damage 6, speed 2, "
            "talent brawl",
            [],
        ),
        (
            "grail-a-cell-a-line",
            "Zhao Yun, class Lancer, kind servant, Changban Charge, Disengage, Eye of the Mind "
            "(True), strength B, endurance B, agility A+, magic D, luck A, antimagic C",
            [],
        ),
        (
            "grail-template",
            "Boudica, class Avenger, kind servant, Londinium Burns, Oblivion Correction, "
            "Andraste's Hare, strength B, endurance A, agility C, magic D, luck E",
            ["A light leather", "A queen"],
        ),
        (
            "grail-framed",
            "Jeanne Laisné, class Lancer, kind servant, La Hache de Beauvais, Bravoure, Protection "
            "contre les flèches, strength C, endurance B, agility A, magic E, luck B+, antimagic C",
            [],
        ),
        (
            "loss-a-fact-a-line",
            "Archimède, armour 0, Ingénierie 10, Mathématiques 9, Tir 4, Esquive 2, honour 4, "
            "courage 3, wisdom 9, Arbalète, damage 7, speed 6, range 50, talent archery, Bâton, "
            "damage 2, speed 3",
            ["3 NS", "archery, which Arbalète", "melee, which Bâton"],
        ),
        (
            "loss-gear",
            "Anne Bonny, Marin, Ambidextre, Mêlée 6, Armes à impulsion 7, Navigation 5, Jeu 3, "
            "honour 3, courage 8, wisdom 4, Sabre d'abordage, damage 5, speed 3, 2 pistolets, "
            "damage 7, speed 4, shots 1, range 15m, talent impellers",
            ["NS : 3", "Manteau"],
        ),
        (
            "loss-tables",
            "Guillaume Tell, Chasseur, armour 1, honour 1, courage 2, wisdom 0, Archerie 9, "
            "Escalade 5, Armes de mêlée 3, power 4, empathy 5, might 6, agility 7, mind 5, "
            "instinct 9, honour 6, courage 5, wisdom 7, Arbalète, damage 5, speed 4, shots 1, "
            "range 50 m, talent archery, Couteau, damage 1, speed 1",
            [],
        ),
        (
            "loss-forum",
            "Jeanne de Belleville, Corsaire, armour 2, boxes [6, 6, 5, 4], honour 1, courage 2, "
            "legend 2, Pied marin, Sang-froid, Armes de mêlée 7, Esquive 4, Navigation 6, "
            "Commandement 5, Armes à impulsion 5, Médecine 2, Jeux de dés 3, power 7, empathy 4, "
            "might 8, agility 6, mind 5, instinct 7, honour 6, courage 7, wisdom 4, faith 1, Hache "
            "d'abordage, damage 4, speed 3, Pistolet impulseur, damage 5, speed 2, shots 2, range "
            "10/40 m, talent impellers",
            [],
        ),
        (
            "loss-beast",
            "Le molosse des salines, armour 2, boxes [6, 5, 4, 3], Flair, Corps à corps 6, "
            "Esquive 4, Pister 7, Nage 3, might 9, agility 8, instinct 8, honour 1, courage 7, "
            "wisdom 2, Morsure, damage 4, speed 1, talent brawl, Crachat de sel, range 5 m, "
            "talent archery",
            ["2d10", "archery, which Crachat"],
        ),
        (
            "loss-hero",
            "Orsola Venn, Duelliste, boxes [6, 5, 5, 4], courage 2, Armes de mêlée 7, Impulseurs "
            "5, Armes de jet 2, Étiquette 3, agility 8, empathy 7, honour 5, courage 6, wisdom 4,"
            " faith 1, Rapière, damage 3, speed 1, Pistolet, damage 6, shots 2, range 10/40, "
            "talent impellers",
            [],
        ),
        (
            "loss-one-line",
            "Garde du port, armour 3, minion True, Mêlée 5, Archerie 4, Vigilance 3, instinct 4, "
            "honour 3, courage 5, wisdom 3, Pique, damage 3, speed 2, Arbalète, damage 5, shots "
            "1, range 30/90, talent archery",
            [],
        ),
        (
            "loss-table",
            "Brother Anselm, Medicine 8, Beekeeping 4, power 4, mind 9, Staff, damage -1",
            ["?", "6 (7)", "melee, which Staff"],
        ),
    ],
)
@pytest.mark.parametrize("saved_as", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_layout(sheet, values, doubts, saved_as):
    found = read(saved_as((SHEETS / f"{sheet}.txt").read_text("utf-8")), sheet.partition("-")[0])
    assert brief(found.values) == values
    said = [str(each) for each in found.doubts]
    assert all(word in each for word, each in zip(doubts, said, strict=True))
    assert {path[-1] for path in found.guesses} <= {"name", "class", "kind", "talent", "minion"}


@pytest.mark.parametrize(
    "text",
    [
        "Luck: ?",
        "Luck: 80%",
        "Luck: 150",
        "Luck: B/A",
        "Luck: E (A)",
        "Luck: C → A",
        "Luck: D\nLCK: B",
        "Luck: a great deal",
    ],
)
def test_what_is_unsure_is_unset_pointed_out_and_kept(text):
    found = read(text)
    assert "stats" not in found.values and ("stats", "luck") in found.lacking
    assert "luck" in str(found.doubts[0]) and found.values["notes"] == text


def test_a_skill_s_rank_is_its_bonus_and_is_pointed_out():
    found = read("Skills:\nName: Oratory\nRank: B\nEffect: Men follow her.\nEven kings.")
    assert found.values["skills"] == [
        {"name": "Oratory", "bonus": "B", "text": "Rank: B Men follow her. Even kings."}
    ]
    assert "name" not in found.values and [each.name for each in found.guessed_skills] == [
        "Oratory"
    ]


def test_colour_codes_are_no_part_of_a_value():
    assert read("\x1b[1mName:\x1b[0m Ajax\nSTR \x1b[32mA").values["stats"] == {"strength": "A"}


def test_an_a_that_may_be_an_article_stays_as_written():
    found = read("Noble Phantasm\nThe Tower: A Hundred Shots")
    assert found.values["phantasm"] == [{"name": "The Tower", "text": "A Hundred Shots"}]


@pytest.mark.parametrize(
    "text", ["Might: 6 (+1)", "Might: 9 + 1 = 10", "Sabre: damage " + "9" * 5000]
)
def test_a_sum_or_an_endless_number_is_pointed_out(text):
    found = read(text, "loss")
    assert "traits" not in found.values and found.doubts and ("traits", "might") in found.lacking


def test_import_writes_the_sheet_and_says_what_it_lacks(fursa, grail):
    status, out, _ = fursa("import", grail, SHEETS / "grail-wiki.txt")
    assert (status, "The sheet lacks: Melee, Ranged, Intelligence." in out) == (0, True)
    who = Session(grail).scene().find("Yennenga")
    assert (who.stat("agility"), who.stat("antimagic"), who.stat("reserves")) == (18, 12, 10)
    assert "Neutral Good" in who.sheet.notes


@pytest.mark.parametrize(
    ("typed", "flags", "because"),
    [
        (["Strength: A"], (), "no name"),
        (["Name: Hector", "Strength: A"], (), "is taken"),
        (["Name: Ajax", "STR A", "Name: Teucer", "STR C"], (), "two sheets"),
        (["STR A AGI B LCK C", "STR B AGI B LCK E"], ("--name", "Ajax"), "two sheets"),
        (["Dear diary,", "it rained."], ("--name", "Ajax"), "No value"),
        (["Name: Ajax STR A " + "é" * 33_000], (), "64 KiB"),
    ],
)
def test_a_refusal_writes_nothing(fursa, grail, typed, flags, because):
    before = grail.read_bytes()
    status, _, err = fursa("import", grail, *flags, typed=typed)
    assert (status, because in err, grail.read_bytes()) == (1, True, before)


def test_a_french_file_gets_french_values(fursa, loss):
    rewrite(loss, "ruleset =", "jeu =")
    fursa("import", loss, SHEETS / "loss-hero.txt")
    assert 'talent = "impulseurs"' in loss.read_text("utf-8")


def test_a_narrower_talent_is_the_game_s_and_is_flagged():
    found = read("Tarek\nTalents: Melee (axes) 7, Dodge 4\nGreat axe: damage 5", "loss")
    assert found.values["talents"] == {"Melee": 7, "Dodge": 4}
    assert ("talents", "Melee") in found.guesses and "Melee (axes) 7" in found.unread


def test_a_weapon_whose_talent_was_not_read_is_flagged():
    found = read("Tarek\nTalents: Shooting 7\nCrossbow: damage 5", "loss")
    assert list(map(str, found.doubts)) == ["No rank was read for archery, which Crossbow uses."]


def test_a_second_phantasm_is_read_or_flagged():
    first = "Scathach\nNoble Phantasm\nGae Bolg\nRank: B+\nPins the foe.\n\n"
    found = read(first + "Gate of Skye — Rank A+ (Anti-Army)", "grail")
    ranks = [(each["name"], each["bonus"]) for each in found.values["phantasm"]]
    assert ranks == [("Gae Bolg", "B+"), ("Gate of Skye", "A+")]
    found = read(first + "She also keeps a gate, of rank A+ at the least.", "grail")
    assert any("may be another skill" in str(each) for each in found.doubts)


WORDS = [
    word for file in sorted(SHEETS.glob("*.txt")) for word in file.read_text("utf-8").split(" ")
]
SCRAPS = st.sampled_from(WORDS) | st.sampled_from("\n:|,;([9") | st.text(max_size=4)


@pytest.mark.parametrize("game", ["grail", "loss"])
@examples(300)
@given(st.lists(SCRAPS, max_size=30).map(" ".join))
def test_any_text_gives_a_sheet_that_loads_or_a_refusal(game, text):
    try:
        values = read(text, game).values
    except Refusal as refusal:
        assert "two sheets" in str(refusal)
        return
    reader = Reader()
    reader.read(
        character_fields(campaign(game).ruleset, campaign(game).rules), {"name": "X"} | values, ()
    )
    assert reader.faults == []


@pytest.mark.parametrize("label", ["Anti-magic", "Anti-magie", "Antimagic"])
def test_a_label_is_not_found_inside_a_longer_one(label):
    found = read(f"Name: Mara\nMelee C / {label} D / Semi-luck: B")
    assert found.values["stats"] == {"melee": "C", "antimagic": "D"}


def test_a_player_s_name_is_no_error():
    found = read("Name: Mara\nJoueur : Bruno\nSTR B")
    assert (found.played_by, found.doubts, "player" in found.values) == ("Bruno", [], False)
