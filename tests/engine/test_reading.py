"""From the tables of a campaign file to a campaign."""

import pytest

from tests.engine.tables import read


def sheets(game, *characters, **more):
    return read({"ruleset": game, "character": list(characters), **more})


def test_a_french_sheet_reads_as_the_clean_one():
    french = {"Nom": " Roland ", "Type": "Humain", "Armure": "rang a", "Caracs": {"FORCE": "b+"}}
    clean = {"name": "Roland", "armour": 4, "stats": {"strength": 15}}
    assert sheets("Graal", french)[0].sheets == sheets("grail", clean)[0].sheets


def test_every_fault_is_listed_with_its_place():
    campaign, faults = sheets(
        "grail",
        {"name": "Roland", "stats": {"melee": "Z", "strenght": 3}},
        {"name": "roland"},
        {"name": "Olivier", "master": "Roland"},
        {"side": "Franks"},
        encounter=[{"name": "Pass", "combatants": ["Ganelon", "Roland", "Roland"]}],
    )
    assert campaign is None
    assert {fault.path for fault in faults} == {
        ("character", 0, "stats", "melee"),
        ("character", 0, "stats", "strenght"),
        ("character", 1, "name"),
        ("character", 2, "master"),
        ("character", 3, "name"),
        ("encounter", 0, "combatants", 0, "name"),
        ("encounter", 0, "combatants", 2, "name"),
    }


@pytest.mark.parametrize(
    ("characters", "more", "because"),
    [
        ([], {"format": 2}, "newer Fursa"),
        ([{"name": "A", "armour": 1, "armure": 2}], {}, "says the same"),
        ([{"name": "A"}, {"name": "B", "was": "A"}], {}, "someone else's name"),
        ([{"name": "A", "armour": 10_000}], {}, "to 9999"),
        ([{"name": "A", "player": 16**5000}], {}, "far too large"),
        ([{"name": str(n)} for n in range(1001)], {}, "limit of 1000"),
    ],
    ids=["format", "synonyms", "was", "number", "huge", "crowd"],
)
def test_a_fault_says_what_is_wrong(characters, more, because):
    campaign, (fault,) = sheets("loss", *characters, **more)
    assert campaign is None
    assert because in str(fault.message)
