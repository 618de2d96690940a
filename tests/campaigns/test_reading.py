"""Campaign files as people write them."""

import os
import unicodedata

import pytest

from campaigns.file import source
from engine import limits

CLEAN = """\
ruleset = "grail"

[[character]]
name = "Médée"
kind = "master"
stats = { agility = "D", magic = "B+" }

[[character]]
name = "Roland"
kind = "servant"
master = "Médée"
armour = 2
riding = 1
legend = 1
phantasm = "Durandal"

[character.stats]
strength = "A"
melee = 14

[[character.skills]]
name = "Oliphant"
bonus = 2

[[encounter]]
name = "Roncevaux"
combatants = [
    "Roland",
    { name = "Médée", init = 3 },
]
"""


def changed(*pairs):
    text = CLEAN
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.fixture
def file(tmp_path):
    return tmp_path / "war.toml"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        changed(("\n", "\r\n")),
        CLEAN.rstrip(),
        unicodedata.normalize("NFD", CLEAN),
        changed(("character", "CHARACTER"), ("name", "Name"), ("grail", "Grail")),
        changed(('character]]\nname = "Médée"', 'Personnage]]\nname = "Médée"')),
        changed(('"servant"', '"SERVANT"'), ("strength", "Strength")),
        changed(("character", "personnage"), ("name", "nom"), ("stats", '"Caractéristiques"')),
        changed(("strength", "Force"), ("agility", '"Agilité"'), ("melee", '"Mêlée"')),
        unicodedata.normalize("NFD", changed(("master =", '"maître" ='), ("armour", "armure"))),
        changed(('"B+"', '"b+"'), ('"A"', '"Rang A"'), ("14", '"14"')),
        changed(('"B+"', '" B + "'), ('"Roland"', '" Roland "'), ("\n", "  \n\t")),
    ],
)
def test_this_reads_as_the_clean_file_does(file, text):
    file.write_bytes(text.encode())
    assert source.load(file).campaign == source.interpret(file, CLEAN).campaign


FAULTS = [
    ('"Durandal"', "“Durandal”", 15, "straight ones"),
    ('"Durandal"', "« Durandal »", 15, "straight ones"),
    ('"Oliphant"', "‘Oliphant’", 22, "straight ones"),
    ("agility", "agilité", 6, 'write "agilité"'),
    ("melee", "mêlée", 19, 'write "mêlée"'),
    ("melee", "me\u0302le\u0301e", 19, "needs quotes"),
    ("character.stats", "character.caractéristiques", 17, 'write "caractéristiques"'),
    ('"A"', "A", 18, 'write "A"'),
    ('"B+"', "B+", 6, 'write "B+"'),
    ("riding =", "riding\u00a0=", 13, "no-break space"),
    ("riding = 1", "riding = 1\nriding = 2", 14, "twice"),
    ("riding", "ridnig", 13, "did you mean riding?"),
    ("strength", "strenght", 18, "did you mean strength?"),
    ("bonus", "bonsu", 23, "did you mean bonus?"),
    ("init", "inti", 29, "did you mean init?"),
    ("[[encounter]]", "[[encountre]]", 25, "did you mean"),
    ('"A"', '"Z"', 18, "rank"),
    ('"D"', '"Q"', 6, "rank"),
    ('master = "Médée"', 'master = "Medea"', 11, "did you mean Médée?"),
    ('    "Roland"', '    "Rolland"', 28, "did you mean Roland?"),
    ("[[encounter]]", '[[character]]\nname = "ROLAND"\n[[encounter]]', 26, "used twice"),
    ("riding = 1", "riding = 1\nmonte = 2", 14, "same as"),
    ('name = "Roncevaux"\n', "", 25, "add name ="),
    ('"grail"', '"grial"', 1, "grail"),
    ('"grail"', '"grail"\nformat = 2', 2, "newer Fursa"),
    ('"grail"', '"grail"\n[rules]\nmeal = 1\n[rules.ranks]\nA = "x"', 5, "whole number"),
    ("melee = 14", "melee = 10000", 19, "9999"),
    ("Oliphant", "O" * 65, 22, "limit of 64"),
    ("init = 3", "count = 101", 29, "1 to 100"),
    ('"Roncevaux"', '"Roncevaux', 26, "not valid TOML"),
]


@pytest.mark.parametrize(("old", "new", "line", "fix"), FAULTS)
def test_a_fault_gets_its_line_and_its_fix(fursa, file, old, new, line, fix):
    file.write_bytes(changed((old, new), ("\n", "\r\n")).encode("utf-8-sig"))
    status, out, err = fursa("run", file, typed=["note 0"])
    assert (status, out) == (2, "")
    assert any(row.startswith(f"{file}:{line}: ") and fix in row for row in err.splitlines()), err
    assert not file.with_suffix(".play").exists()


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 4), ("utf-16", 1)])
def test_another_encoding_is_refused(fursa, file, encoding, line):
    file.write_bytes(CLEAN.encode(encoding))
    assert f"war.toml:{line}: This file is not in UTF-8" in fursa("check", file).out


def test_check_lists_every_fault_in_one_go(fursa, file):
    text = changed(
        ("agility", "agilité"),
        ('master = "Médée"', 'master = "Médé"'),
        ("riding", "ridnig"),
        ('"Durandal"', "“Durandal”"),
        ('"A"', '"Z"'),
        ("bonus = 2", "bonus = 2\nbonus = 3"),
        ('    "Roland"', '    "Olivier"'),
    )
    file.write_text(text, "utf-8")
    status, out, _ = fursa("check", file)
    errors = [row for row in out.splitlines() if ": warning: " not in row]
    assert status == 1
    assert [int(row.removeprefix(str(file)).split(":")[1]) for row in errors] == [
        6,
        11,
        13,
        15,
        18,
        24,
        29,
    ]


def test_a_warning_is_found_by_check_and_does_not_stop_play(fursa, file):
    file.write_text(changed(('"D"', '"A"')), "utf-8")
    status, out, _ = fursa("check", file)
    assert status == 1 and "war.toml:6: warning: Médée, stats.agility" in out
    assert fursa("run", file, typed=["show"]).status == 0


@pytest.mark.parametrize(
    ("more", "limit"),
    [
        ("#" * limits.FILE_BYTES, "2 MiB"),
        ("".join(f'[[character]]\nname = "c{n}"\n' for n in range(1001)), "limit of 1000"),
        ("x = " + "[" * 5000 + "]" * 5000, "too deep"),
        ("x = " + "9" * 5000, "too long"),
        (
            '[[encounter]]\nname = "x"\ncombatants = [' + '{name="Roland",count=99},' * 4 + "]",
            "300",
        ),
    ],
    ids=["size", "characters", "nesting", "digits", "combatants"],
)
def test_a_limit_is_named(fursa, file, more, limit):
    file.write_text(CLEAN + more, "utf-8")
    status, _, err = fursa("run", file)
    assert status == 2 and limit in err


@pytest.mark.parametrize("make", [os.mkdir, *filter(None, [getattr(os, "mkfifo", None)])])
def test_only_a_regular_file_is_read(fursa, file, make):
    make(file)
    assert "not a regular file" in fursa("check", file).err


def test_hundreds_of_warnings_do_not_hide_an_error(fursa, file):
    servants = "".join(f'[[character]]\nname = "s{n}"\nkind = "servant"\n' for n in range(60))
    file.write_text(changed(('    "Roland"', '    "Olivier"')) + servants, "utf-8")
    out = fursa("check", file).out
    assert "Olivier" in out and out.endswith("mend these, and check again.\n")


def test_a_master_who_is_still_to_be_made_is_only_a_warning(fursa, file):
    file.write_text(changed(('master = "Médée"', 'master = "Circé"')), "utf-8")
    assert "warning: Roland, master: Circé has no sheet yet" in fursa("check", file).out
    assert "no Master on stage" in fursa("run", file, typed=["seal compel Roland"]).err


def test_a_key_that_a_french_file_lacks_is_named_in_french(tmp_path):
    file = tmp_path / "guerre.toml"
    file.write_text('jeu = "graal"\n[[personnage]]\nnom = "Éloïse"\ntype = "servant"\n', "utf-8")
    assert "Éloïse, armure" in [each.place for each in source.load(file).warnings]
