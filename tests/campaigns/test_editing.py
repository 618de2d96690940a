"""Changes from the app touch only what they must."""

import pytest

from campaigns.file import editing, source
from engine.messages import Refusal
from tests.campaigns.support import rewrite, unix_only

WAR = '''\
# Ma guerre
titre = "Roncevaux"  # provisoire
jeu = "grail"

# La magicienne
[[personnage]]
nom   = "Médée"   # pas Circé
type  = "maître"
caracs = { "Agilité" = "d", Magie = "Rang B" }  # à revoir
notes = """
[[personnage]]
# pas un commentaire"""

[[rencontre]]
nom = "Le col"
combattants = [
    "Médée",  # en retrait
    { nom = "Roland", init = 3 },  # devant
]

[[personnage]]
nom = "Roland"
type = "servant"
"maître" = "medee"

[personnage.caracs]
Force = "A"  # au moins
Endurance = "B"

[[personnage.skills]]
nom = "Oliphant"  # le cor
bonus = 2

[[personnage.skills]]
nom = "Preux"
bonus = 1  # toujours

[[personnage]]
nom = "Ganelon"
caracs.force = "D"
caracs.chance = "E"
# camp = "traîtres"

# ---- La suite ----

[[rencontre]]
nom = "Le procès"
combattants = ["Ganelon"]
'''


@pytest.fixture
def file(tmp_path):
    (tmp_path / "war.toml").write_text(WAR, "utf-8")
    return tmp_path / "war.toml"


def entry(file, table, name=""):
    return editing.entry(source.load(file), table, name)


def change(file, table, who="", /, **values):
    """None takes a key out. The entry must then read back as it was asked for."""
    old = entry(file, table, who)
    new = {key: value for key, value in (old | values).items() if value is not None}
    editing.change(file, table, old, new)
    found = entry(file, table, new.get("name", ""))
    assert {key: value for key, value in found.items() if value and key != "was"} == {
        key: value for key, value in new.items() if value and key != "was"
    }


def expect(file, *pairs):
    text = WAR
    for old, new in pairs:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    assert file.read_text("utf-8") == text


def test_an_entry_has_english_keys_and_the_values_as_typed(file):
    assert entry(file, "character", "medee")["stats"] == {"agility": "d", "magic": "Rang B"}
    assert entry(file, "encounter", "Le col")["combatants"][0] == {"name": "Médée"}
    assert entry(file, "rules") == {"title": "Roncevaux"}


HORN, BRAVE = {"name": "Oliphant", "bonus": 2}, {"name": "Preux", "bonus": 1}


@pytest.mark.parametrize(
    ("who", "values", "old", "new"),
    [
        ("Médée", {}, "# Ma guerre", "# Ma guerre"),
        ("Médée", {"stats": {"agility": "C", "magic": "Rang B"}}, '"d"', '"C"'),
        ("Médée", {"stats": {"magic": "Rang B"}}, '"Agilité" = "d", ', ""),
        (
            "Médée",
            {"stats": {"agility": "d", "magic": "Rang B", "luck": 9}},
            'B" }',
            'B", chance = 9 }',
        ),
        ("Médée", {"side": "bleu"}, 'taire"""\n', 'taire"""\ncamp = "bleu"\n'),
        ("Roland", {"stats": {"strength": "S", "endurance": "B"}}, '"A"', '"S"'),
        ("Roland", {"stats": {"strength": "A"}}, 'Endurance = "B"\n', ""),
        ("Roland", {"master": None}, '"maître" = "medee"\n', ""),
        ("Roland", {"armour": 2}, '"medee"\n', '"medee"\narmure = 2\n'),
        ("Roland", {"skills": [HORN, BRAVE | {"bonus": 4}]}, "bonus = 1", "bonus = 4"),
        (
            "Roland",
            {"skills": [BRAVE]},
            '[[personnage.skills]]\nnom = "Oliphant"  # le cor\nbonus = 2\n\n',
            "",
        ),
        (
            "Roland",
            {"skills": [HORN, BRAVE, {"name": "Têtu"}]},
            "# toujours\n",
            '# toujours\n\n[[personnage.skills]]\nnom = "Têtu"\n',
        ),
        ("Ganelon", {"stats": {"strength": "C", "luck": "E"}}, '"D"', '"C"'),
        ("Ganelon", {"stats": {"luck": "E"}}, 'caracs.force = "D"\n', ""),
    ],
)
def test_a_change_touches_only_its_own_text(file, who, values, old, new):
    change(file, "character", who, **values)
    expect(file, (old, new))


@pytest.mark.parametrize("who", ["Médée", "Roland", "Ganelon"])
@pytest.mark.parametrize(
    "values",
    [
        {"stats": None, "skills": None, "notes": None},
        {"stats": {"melee": 3, "ranged": "B"}, "side": "x", "phantasm": [{"name": "Durandal"}]},
        {"skills": [BRAVE | {"cost": 1}, HORN, {"name": "x", "uses": 1}]},
        {"skills": [], "stats": {}},
        {"notes": 'a "b"\n\\ \x1b\x7f \u2028 [[personnage]]\r\n# é 龍'},
    ],
)
def test_any_change_reads_back_and_spares_the_others(file, who, values):
    before = source.load(file).campaign
    change(file, "character", who, **values)
    after = source.load(file).campaign
    assert after.encounters == before.encounters
    assert [s.name for key, s in after.sheets.items() if s != before.sheets[key]] in ([who], [])


def test_a_rename_is_followed_through_the_file(file):
    change(file, "character", "Médée", name="Circé")
    expect(
        file,
        ('nom   = "Médée"', 'nom   = "Circé"'),
        ('taire"""\n', 'taire"""\nanciennement = ["Médée"]\n'),
        ('    "Médée",', '    "Circé",'),
        ('"medee"', '"Circé"'),
    )
    change(file, "character", "Circé", name="Médée")
    assert entry(file, "character", "Médée")["was"] == ["Circé"]


def test_a_new_entry_follows_its_kind_above_the_next_heading(file):
    editing.add(file, "character", {"name": "Aude", "stats": {"luck": "A"}})
    editing.add(file, "encounter", {"name": "Aix", "combatants": [{"name": "Aude"}]})
    expect(
        file,
        ('tres"\n', 'tres"\n\n[[personnage]]\nnom = "Aude"\ncaracteristiques = { chance = "A" }\n'),
        ('["Ganelon"]\n', '["Ganelon"]\n\n[[rencontre]]\nnom = "Aix"\ncombattants = ["Aude"]\n'),
    )
    editing.delete(file, "encounter", "Aix")
    editing.delete(file, "character", "Aude")
    expect(file)


def test_deleting_spares_the_heading_that_follows(file):
    editing.delete(file, "character", "Ganelon")
    block = WAR[WAR.index('[[personnage]]\nnom = "Ganelon"') : WAR.index("# ----")]
    expect(file, (block, ""), ('["Ganelon"]', "[]"))


def test_a_deleted_master_leaves_encounters_and_servants(file):
    editing.delete(file, "character", "Médée")
    block = WAR[WAR.index("# La magicienne") : WAR.index("[[rencontre]]")]
    expect(file, (block, ""), ('    "Médée",  # en retrait\n', ""), ('"maître" = "medee"\n', ""))


def test_an_encounter_gains_and_changes_combatants(file):
    listed = [{"name": "Médée", "init": 9}, {"name": "Roland"}, {"name": "Ganelon", "count": 2}]
    change(file, "encounter", "Le col", name="La passe", combatants=listed)
    assert all(comment in file.read_text("utf-8") for comment in ("# en retrait", "# devant"))


def test_a_sub_table_behind_another_table_stays_with_its_owner(file):
    stray = '[personnage.phantasm]\nnom = "Trahison"  # égaré\n'
    file.write_text(WAR + stray + '[[personnage]]\nnom = "Aude"\n', "utf-8")
    change(file, "character", "Aude", side="bleu")
    change(file, "character", "Ganelon", phantasm=[{"name": "Félonie"}])
    assert "# égaré" in file.read_text("utf-8")
    editing.delete(file, "character", "Ganelon")
    assert [sheet.phantasm for sheet in source.load(file).campaign.sheets.values()] == [None] * 3


@pytest.mark.parametrize(
    "rules",
    [
        "",
        '["règles"]  # maison\nrepas = 3\n',
        "[rules.ranks]\nS = 30\n",
        '[rules]\nsoul = 1\n[[rencontre]]\nnom = "x"\n[rules.ranks]\nS = 30\n',
    ],
)
def test_house_rules_and_the_title(file, rules):
    file.write_text(WAR + rules, "utf-8")
    change(file, "rules", title="Aix", meal=4, ranks={"S": 25}, grades=[1, 2, 3])
    assert source.load(file).campaign.rules.meal == 4
    change(file, "rules", meal=None, ranks=None, grades=None)
    assert file.read_text("utf-8").startswith(WAR.replace("Roncevaux", "Aix"))


def test_a_bom_and_crlf_stay(file):
    file.write_bytes(WAR.replace("\n", "\r\n").encode("utf-8-sig"))
    before = file.read_bytes()
    change(file, "character", "Roland", armour=2)
    assert file.read_bytes() == before.replace(b'"medee"\r\n', b'"medee"\r\narmure = 2\r\n')


@unix_only
def test_a_link_and_the_permissions_stay(file):
    (link := file.with_name("link.toml")).symlink_to(file)
    file.chmod(0o600)
    change(link, "character", "Roland", armour=2)
    assert link.is_symlink() and file.stat().st_mode & 0o777 == 0o600


def test_an_edit_made_meanwhile_is_kept(file):
    old = entry(file, "character", "Roland")
    elsewhere = ('type = "servant"', 'type = "servant"\ncamp = "francs"')
    rewrite(file, *elsewhere)
    with pytest.raises(Refusal, match=r"the file now gives .* for `side`"):
        editing.change(file, "character", old, old | {"side": "bleu"})
    editing.change(file, "character", old, old | {"armour": 2})
    expect(file, elsewhere, ('"medee"\n', '"medee"\narmure = 2\n'))
    editing.delete(file, "character", "Roland")
    with pytest.raises(Refusal, match="no longer in the campaign file"):
        editing.change(file, "character", old, old | {"armour": 3})


@pytest.mark.parametrize(
    ("values", "why"),
    [({"name": "ganelon"}, "twice"), ({"stats": {"luck": "Z"}}, "rank"), ({"colour": 1}, "colour")],
)
def test_a_change_that_would_break_the_file_is_refused(file, values, why):
    with pytest.raises(Refusal, match=why):
        change(file, "character", "Roland", **values)
    expect(file)


def test_characters_in_one_inline_list_are_left_to_an_editor(file):
    file.write_text('ruleset = "loss"\ncharacter = [{ name = "Io" }]\n')
    with pytest.raises(Refusal, match="only an editor"):
        change(file, "character", "Io", armour=1)


def test_headers_in_two_spellings_are_one_list(file):
    header = ('[[personnage]]\nnom = "Ganelon"', '[[Character]]\nnom = "Ganelon"')
    rewrite(file, *header)
    change(file, "character", "Ganelon", stats={"strength": "C", "luck": "E"})
    expect(file, header, ('"D"', '"C"'))


def test_what_a_form_adds_to_a_french_file_is_in_french(file):
    old = entry(file, "character", "Roland")
    skill = {"name": "Estoc", "uses": 1, "per": "day", "with": "spell"}
    editing.change(file, "character", old, old | {"skills": [*old["skills"], skill]})
    assert all(text in file.read_text("utf-8") for text in ('par = "jour"', 'avec = "sort"'))
