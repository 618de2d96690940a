"""Short labels, and skills that give their own number."""

import pytest

from campaigns.session import Session
from tests.campaigns.support import fursa, grail

__all__ = ["fursa", "grail"]


@pytest.fixture
def imported(fursa, grail):
    def read(*lines):
        sheet = grail.with_name("sheet.txt")
        sheet.write_text("\n".join(["Nom : Brennos", "Classe : Rider", *lines]), encoding="utf-8")
        return fursa("import", grail, sheet).out, Session(grail).scene()["brennos"]

    return read


def test_a_clear_start_of_a_label_is_read_and_not_listed_as_unread(imported):
    said, who = imported("CaC : C", "Endu : B", "Intel : D")
    assert [who.stat(each) for each in ("melee", "endurance", "intelligence")] == [12, 14, 10]
    assert "Not read" not in said


def test_several_ranks_give_no_sure_one(imported):
    assert "Strength is left unset" in imported("Force : C-B-A")[0]


@pytest.mark.parametrize(
    ("text", "bonus", "damage"), [("+2 aux jets.", 2, 0), ("+4 aux dégâts.", 0, 4), ("+20 %", 3, 0)]
)
def test_a_skill_that_gives_a_number_has_it(imported, text, bonus, damage):
    (skill,) = imported("Compétences :", f"Cri de guerre (rang B) : {text}")[1].sheet.skills
    assert (skill.mod, skill.damage) == (bonus, damage)


def test_no_bracket_is_left_in_a_text(imported):
    (skill,) = imported("Compétences :", "Fureur [rang B - passif] : Sang gaulois")[1].sheet.skills
    assert skill.text == "(B) passif : Sang gaulois"
