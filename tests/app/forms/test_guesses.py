"""The skills of a pasted sheet, which stay guesses until they are kept."""

import pytest

from engine.messages import Refusal
from tests.app.samples import WAR

GUESSED = (
    "Name: Ajax\nSTR A\nSkills:\n- Tower Shield (B): seven hides.\nHe never yields.\nHe stays.\n"
    "- Favourite food (C): oxen\n- Battle Continuation (A)\n- Hard to kill (B)"
)


@pytest.fixture
def pasted(forms_for):
    return forms_for(WAR).new().paste(GUESSED)


def skills(forms):
    return {skill.name: skill for skill in forms.who("Ajax").sheet.skills}


def down(forms, rows):
    forms.form.go_to(forms.form.cursor + rows)
    return forms


def test_a_paste_opens_on_its_guesses_and_enter_keeps_each(app_for):
    app = app_for(WAR).press("b n").paste(GUESSED)
    assert "Tower Shield" in app.row("›⚠ Guess")
    assert "Favourite food" in app.press("enter").row("›⚠ Guess")
    form = app.press("enter").app.screen.form
    assert form.text(form.row) == "Hard to kill"  # and not the known skill
    assert app.press("enter").app.screen.form.here == ("name",)
    assert len(skills(app.press("ctrl+s"))) == 4


def test_one_key_drops_a_guess_and_its_words_go_to_the_notes(app_for):
    app = app_for(WAR).press("b n").paste(GUESSED).press("enter delete ctrl+s")
    assert list(skills(app)) == ["Tower Shield", "Battle Continuation", "Hard to kill"]
    assert "Favourite food" in app.who("Ajax").sheet.notes


def test_one_key_turns_a_line_into_another_skill(app_for):
    found = skills(app_for(WAR).press("b n").paste(GUESSED).press("down down enter ctrl+s"))
    assert "yields" not in found["Tower Shield"].text
    assert found["He never yields"].text == "He stays."


def test_a_guess_renamed_to_a_known_skill_does_what_that_is_known_for(pasted):
    assert skills(pasted.type("Charisma").save())["Charisma"].aura


def test_a_skill_made_of_a_line_takes_its_rank_from_those_below(forms_for):
    forms = forms_for(WAR).new()
    forms.paste("Name: Ajax\nSkills\nGuile: C\nShe lies well.\nla flamme\nRank: A\nIt burns.")
    down(forms, 3).form.go_on()
    assert [(skill.name, skill.mod, skill.text) for skill in skills(forms.save()).values()] == [
        ("Guile", 3, "(C) She lies well."),
        ("la flamme", 4, "Rank: A It burns."),
    ]


@pytest.mark.parametrize("name", ["hard to kill", "-", "x" * 65])
def test_a_guess_is_not_saved_under_a_name_that_is_refused(pasted, name):
    with pytest.raises(Refusal, match="Not saved yet"):
        pasted.type(name).save()
    assert pasted.file.read_text() == WAR


def test_a_line_cannot_make_a_second_skill_of_one_name(pasted):
    with pytest.raises(Refusal, match="the same name"):
        down(pasted, 2).type("Hard to kill").form.go_on()
    assert len(skills(pasted.save())) == 4
