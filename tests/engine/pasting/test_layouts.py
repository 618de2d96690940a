"""However a known sheet is laid out, each value is right or flagged, and no word is lost."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.pasting.markup import plain_lines
from tests.engine.pasting.test_sheets import SHEETS, read
from tests.lengths import examples

FACTS = {
    "grail": {
        ("stats", "strength"): (["Strength", "STR", "Force"], "C+"),
        ("stats", "endurance"): (["Endurance", "END"], "A"),
        ("stats", "agility"): (["Agility", "AGI", "Agilité"], "EX"),
        ("stats", "luck"): (["Luck", "LUC", "Chance"], "E"),
        ("stats", "melee"): (["Melee", "Mêlée"], "B-"),
    },
    "loss": {
        ("traits", "might"): (["Might", "Puissance", "PUI"], 7),
        ("traits", "agility"): (["Agility", "Agilité"], 4),
        ("traits", "mind"): (["Mind", "Esprit"], 10),
        ("traits", "instinct"): (["Instinct"], 6),
    },
}
PAIRS = ["{}: {}", "{}:{}", "{} : {}", "{} {}", "{} ({})", "{} - {}", "**{}:** {}", "[b]{}[/b] {}"]
PAIRS += ["{}\t{}", "{}\n{}", "| {} | {} |", "- {} = {}", "{}.....{}", "{} is {}"]
BREAKS = ["\n", "\n\n", " ", ", ", " | ", " / ", "; ", " and ", "<br>", ". "]
LEADS = ["", "Parameters ", "Parameters\n", "Traits : ", "She has ", "Base Parameters "]


@st.composite
def layouts(draw, game):
    pair, gap = draw(st.sampled_from(PAIRS)), draw(st.sampled_from(BREAKS))
    facts = draw(st.permutations(list(FACTS[game].values())))
    parts = [pair.format(draw(st.sampled_from(labels)), value) for labels, value in facts]
    return "Name: Atalanta\n" + draw(st.sampled_from(LEADS)) + gap.join(parts)


@pytest.mark.parametrize("game", FACTS)
@examples(400)
@given(st.data())
def test_each_value_is_right_or_flagged(game, data):
    found = read(data.draw(layouts(game)), game)
    for (table, key), (_labels, value) in FACTS[game].items():
        is_flagged = (table, key) in found.lacking
        assert found.values.get(table, {}).get(key) == (None if is_flagged else value)


@pytest.mark.parametrize("file", sorted(SHEETS.glob("*.txt")), ids=lambda file: file.stem)
def test_the_whole_paste_is_shown_and_what_is_not_read_is_in_the_notes(file):
    found = read(text := file.read_text("utf-8"), file.stem.partition("-")[0])
    assert ["".join(run.text for run in runs) for runs in found.marked] == plain_lines(text)
    unread = " ".join(run.text for runs in found.marked for run in runs if not run.is_read)
    notes = found.values.get("notes", "")
    assert [word for word in re.findall(r"[^\W\d]{3,}", unread) if word not in notes] == []


def test_a_word_that_the_reader_drops_is_caught(monkeypatch):
    monkeypatch.setattr("engine.pasting.sheet.PastedSheet.leave", lambda _self, _text: None)
    found = read("Name: Ajax\nLuck: B\nHe keeps bees")
    assert found.values["notes"] == "He keeps bees" and not found.marked[2][0].is_read


def test_headings_sentences_and_several_noble_phantasms():
    found = read(
        "Name: Dido\nParameters STR: D\nShe has Agility B and Luck E.\nClass Skills\n"
        "Territory Creation:EX\nNoble Phantasms\nOx Hide: B\nPyre: C+"
    )
    assert found.values["stats"] == {"strength": "D", "agility": "B", "luck": "E"}
    skills = (*found.values["skills"], *found.values["phantasm"])
    ranks = {"Territory Creation": "EX", "Ox Hide": "B", "Pyre": "C+"}
    assert {each["name"]: each["bonus"] for each in skills} == ranks
    assert "class" not in found.values and list(found.guesses) == [("kind",)]


def test_a_minion_s_mark_is_read_and_each_weapon_s_talent_is_a_flagged_guess():
    text = "Vigie (Sbire)\nArmes : Arbalète, dégâts 4\nGaffe, dégâts 2"
    found = read(text, "loss")
    assert (found.values["name"], found.values["minion"]) == ("Vigie", True)
    assert [each.get("talent") for each in found.values["weapons"]] == ["archery", None]
    assert [path[-1] for path in found.guesses] == ["name", "talent", "talent"]
    assert ("minion",) in read(text.replace(" (Sbire)", ""), "loss").guesses


def test_a_separator_in_brackets_separates_nothing():
    found = read((SHEETS / "loss-brackets.txt").read_text("utf-8"), "loss")
    assert found.values["weapons"] == [
        {"name": "Hachette", "damage": 2, "range": "10 m", "talent": "throwing"},
        {"name": "Sabre", "damage": 4, "speed": 2},
        {"name": "Tromblon", "damage": 6, "talent": "impellers"},
    ]
    assert [each.name for each in found.guessed_skills] == ["Contacts", "Pied marin", "Réputation"]
    assert found.values["talents"]["Mêlée"] == 6 and list(found.guesses) == [("talents", "Mêlée")]
    assert found.values["notes"] == "Mêlée (sabre, hache) 6"


def test_a_weapon_s_talent_is_no_part_of_its_name_and_other_brackets_are():
    found = read((SHEETS / "loss-weapon-list.txt").read_text("utf-8"), "loss")
    assert [(each["name"], each.get("talent")) for each in found.values["weapons"]] == [
        ("Ceste", "brawl"),
        ("Disque de bronze", "throwing"),
        ("Massue (à deux mains, lourde)", None),
    ]


def test_a_label_in_an_item_s_brackets_is_not_the_sheet_s():
    found = read("Armure 3\nArmes : Dague, Targe (dégâts 1, armure 1)", "loss")
    assert (found.values["armour"], len(found.values["weapons"])) == (3, 2)
    found = read("Strength: C\nHome: Gaul (Alesia, Gergovia)\nSkills: Rage B (Strength A, Luck E)")
    assert found.values["stats"] == {"strength": "C"}
    assert found.values["home"] == ["Gaul", "Alesia", "Gergovia"]
    assert [each.name for each in found.skills] == ["Rage"]


def test_several_entries_that_the_rules_refuse_leave_the_others():
    found = read("Armes\nArc: dégâts 1, tirs 0\n" + "X" * 70 + ": dégâts 2\nPic: dégâts 3", "loss")
    assert [(each["name"], each["damage"]) for each in found.values["weapons"]] == [
        ("Arc", 1),
        ("Pic", 3),
    ]
    assert len(found.doubts) == 2
