"""The slips that a hurried GM makes get an answer that names the fix."""

import pytest

from tests.app.samples import WAR
from tui.cli.program import main


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("attack Bobbis exploits 2", "written with = and no spaces, as in exploits="),
        ("damage 5 Bob", "The name comes first: type damage NAME N."),
        ("damage Pirate 2", "After Pirate 2, N is missing"),
        ("add Guard", "to improvise, add like=NAME or score=N"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(twins, line, answer):
    gm = twins.resize(160, 36).command("add Pirate count=2 init=1")
    before = gm.session.state
    assert answer in gm.command(line).screen
    assert gm.session.state == before


def test_an_alias_of_several_words_needs_no_quotes(app_for):
    gm = app_for(WAR.replace('"Lancer"', '"Grey Cloak"')).command(
        "damage Grey Cloak 2 take=endurance"
    )
    assert gm.who("Penthesilea").stat("endurance") == 10


def test_a_characteristic_outside_its_table_is_pointed_to_it(tmp_path, capsys):
    (tmp_path / "a.toml").write_text('ruleset = "grail"\n[[character]]\nname = "A"\nforce = "B"')
    assert main(["check", str(tmp_path / "a.toml")]) == 1
    assert "it belongs inside `stats`" in capsys.readouterr().out


def test_a_misspelt_command_of_the_program_gets_a_suggestion(capsys):
    with pytest.raises(SystemExit):
        main(["chek", "war.toml"])
    assert "did you mean check?" in capsys.readouterr().err
