"""The command language."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.commands import quoted
from engine.messages import Refusal
from engine.model.events import Acted
from engine.names import fold
from engine.rulesets import RULESETS
from tests.engine.tables import grail, loss


@pytest.mark.parametrize(
    ("table", "french", "english"),
    [
        (grail, "Attaquer brennus avec=distance viser=tête défense=esquive def.implication=3",
         "attack Brennus with=ranged aim=head def=dodge def.effort=3"),
        (grail, "TESTER Agilite+Force par=circe competence=monte dés=1,2",
         "test agility+strength by=Circe skill=riding dice=1,2"),
        (grail, "sceau contraindre Ajax", "seal compel Ajax"),
        (grail, "dégâts tous 1", "damage all 1"),
        (loss, "opposer Zen puissance+mêlée contre=esprit modificateurs=2,3",
         "oppose Zénobie might+melee vs=mind modifiers=2,3"),
        (loss, "état groupe sonné tours=2", "condition Bob sonné turns=2"),
    ],
)  # fmt: skip
def test_french_says_the_same(table, french, english):
    assert table().play(french).events == table().play(english).events


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_no_synonym_hides_another_word(ruleset):
    vocabularies = [ruleset.verbs.vocabulary, *(v.options.vocabulary for v in ruleset.verbs)]
    for vocabulary in vocabularies:
        for word, synonyms in vocabulary.synonyms.items():
            assert {vocabulary.find(each) for each in (word, *synonyms)} == {word}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("bob", "Bob"),
        ("bobb", "Bobbis"),
        ("ZENOBIE", "Zénobie"),
        ("Ze\u0301n", "Zénobie"),
        ("thug2", "Thug 2"),
        ("Thug 2", "Thug 2"),
        ('"Thug 2"', "Thug 2"),
        ("« Thug 2 »", "Thug 2"),
        ("Jeanne d'Arc", "Jeanne d’Arc"),
        ('"la pucelle"', "Jeanne d’Arc"),
    ],
)
def test_a_name_matches_loosely_and_an_exact_match_wins(typed, name):
    table = loss({"name": "Jeanne d’Arc", "alias": "La Pucelle"}).play("add Thug count=2")
    assert table.play(f"damage {typed} 3")[name].ticked == 3


def test_a_number_after_a_name_goes_to_the_parameter_that_needs_it():
    table = loss().play("add Thug count=2", "damage Thug 3", "damage Thug 1, Thug 2 4")
    assert [table[name].ticked for name in ("Thug", "Thug 1", "Thug 2")] == [3, 4, 4]
    table.refuses("damage Thug 2", "N is missing")


def test_several_numbered_targets_need_no_quotes():
    table = grail().play("add Watchman count=2", "attack Watchman 2 Watchman 1 Dee")
    assert table.told(Acted)[0].targets == ("watchman2", "watchman1", "dee")


@pytest.mark.parametrize(
    "name", ["Gobelin [chef]", "龍", 'The "Fox"', "Jean « le Bon »", "a=b, c", "all", "#1"]
)
def test_any_name_can_be_typed_back(name):
    table = loss({"name": name}).play(f"damage {quoted(name)} 1", f"damage {fold(name)} 1")
    assert (table[name].ticked, table["Bob"].ticked) == (2, 0)


def test_a_copy_is_improvised_from_another_sheet():
    table = loss().play("add City Guard like=Zen might=9 mêlée=2 Stealth=3 side=Law count=2")
    guard = table["City Guard 2"]
    assert (guard.rating("melee"), guard.talent("stealth"), guard.sheet.armour) == (11, 3, 2)
    assert (guard.side, guard.sheet.player, table["Zenobie"].trait("might")) == ("Law", False, 4)


def test_a_score_is_every_characteristic():
    guard = grail().play("add Guard score=12 agility=A", "add Guard count=1")["Guard 1"]
    assert set(guard.summary()["stats"].values()) == {12, 16}


def test_a_group_is_added_moved_and_removed_as_far_as_it_can_be():
    table = loss().play("add party init=1")
    assert table.order == ["Bob", "Bobbis", "Zénobie"]
    table.refuses("add party", "already in the order")
    assert table.play("init all 3").order == ["Zénobie", "Bob", "Bobbis"]
    assert table.play("remove all").turn == (1, None)


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("atack Bobbis", "did you mean attack"),
        ("attack Bobbsi", "did you mean Bobbis"),
        ("attack Bobbis efects=1", "did you mean effects"),
        ("damage bo 1", "could be Bob, Bobbis"),
        ("attack", "TARGET is missing"),
        ("next please", "one word too many"),
        ('attack "Bobbis', "left open"),
        ("test might fursa=0 fursas=0", "given twice"),
        ("test might dc=high", "not a whole number"),
        ("test might dice=11", "cannot show 11"),
        ("test might dice=2,3", "leave out 3"),
        ("undo", "cannot be used here"),
        ("keep Bob", "already in the campaign"),
        ("add Bob score=3", "is taken"),
        ("add Guard like=Bob score=3", "not both"),
        ("add Guard score=3 cuont=2", "did you mean count"),
        ("add Guard score=3 Blessures=2", "has no option"),
        ("add Guard score=3 fursa=2", "has no option"),
        ("add Guard score=3 melee=2 mêlée=3", "given twice"),
        ("add Thug melee=7", "use `set`"),
        ("note caf\udce9", "not UTF-8"),
        ("add Thug count=101", "1 to 100"),
        ("damage Bob 10000", "9999"),
        (f"add {'x' * 65} score=3", "limit of 64"),
        (f"note {'x' * 4096}", "limit of 4096"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_wrong_command_says_what_to_do(line, because):
    loss().refuses(line, because)


def test_a_fight_and_a_campaign_have_limits():
    table = loss().play(*["add Thug count=100"] * 2)
    table.refuses("add Thug count=99", "at most 300")
    table.play(*["remove all", "add Thug count=100"] * 7)
    table.refuses("add Thug count=97", "at most 1000")


_PIECES = ["attack", "add", "set", "test", "roll", "damage", "oppose", "Bob", "Ajax", "all", "def"]
_PIECES += ["dice", "like", "skill", "take", "with", "luck", *'  ==",.+-019«é²\0\n']


@pytest.mark.parametrize("table", [grail, loss])
@given(st.lists(st.lists(st.sampled_from(_PIECES) | st.text(max_size=3)).map(" ".join), max_size=8))
def test_any_text_is_played_or_refused_with_a_sentence(table, lines):
    table = table()
    for line in lines:
        for typed in (line, line.replace(" = ", "=")):
            try:
                assert table.play(typed).events
            except Refusal as refusal:
                assert str(refusal).endswith((".", "?", "…"))
