"""Free dice, and the dice that the app rolls."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.dice.notation import evaluate
from engine.dice.throwing import face
from engine.messages import Refusal
from engine.model.events import FreeRoll
from tests.engine.tables import grail, loss
from tests.lengths import examples


@pytest.mark.parametrize(
    ("expression", "faces", "total", "expansion"),
    [
        ("2d6+3", [4, 5], 12, "2d6 [4 5] + 3"),
        ("D%", [73], 73, "d% [73]"),
        ("4D6KH3", [2, 6, 1, 5], 13, "4d6kh3 [2 6 (1) 5]"),
        ("2d20kl1", [17, 4], 4, "2d20kl1 [(17) 4]"),
        ("3d6dl", [3, 3, 5], 8, "3d6dl [(3) 3 5]"),
        ("1d10!", [10, 10, 2], 22, "1d10! [10!10!2]"),
        ("2d6!k1", [6, 1, 5], 7, "2d6!k1 [6!1 (5)]"),
        ("(d4 + 1) × 3 − 2", [2], 7, "(d4 [2] + 1) * 3 - 2"),
        ("2+3*4-7/2", [], 11, "2 + 3 * 4 - 7 / 2"),
        ("-d6/2", [3], -2, "-d6 [3] / 2"),
        ("d6+dodge", [1], 8, "d6 [1] + dodge 7"),
    ],
)
def test_an_expression_shows_every_face(expression, faces, total, expansion):
    left = iter(faces)
    assert evaluate(expression, lambda _: next(left), {"dodge": 7}.get)[:2] == (total, expansion)


@pytest.mark.parametrize(
    ("expression", "because"),
    [
        ("", "stops short"),
        ("2d6+", "stops short"),
        ("2d6 3", "not dice notation"),
        ("(2d6", "left open"),
        ("d6+charm", "neither dice nor"),
        ("1/0", "divides by zero"),
        ("2d6kh3", "Only 2 dice"),
        ("d1!", "for ever"),
        ("d0", "1 to 1000 sides"),
        ("d1001", "1 to 1000 sides"),
        ("1001d6", "at most 1000 dice"),
        ("600d6+600d6", "at most 1000 dice"),
        ("d6!", "at most 1000 dice"),
        ("(" * 17 + "1" + ")" * 17, "16 deep"),
        ("10000", "to 9999"),
        ("9999*9999*9999*9999", "past the limit"),
        ("9999*9999*9999*999+9999*9999*9999*999", "past the limit"),
    ],
)
def test_a_wrong_or_endless_expression_is_refused(expression, because):
    with pytest.raises(Refusal, match=because):
        evaluate(expression, lambda sides: sides, {}.get)


@examples(300)
@given(st.text("0123456789dDkhl%!()+-*/ x²", max_size=14) | st.text(max_size=6))
def test_any_text_gives_a_total_or_a_refusal(expression):
    try:
        total, *_ = evaluate(expression, lambda sides: (sides + 1) // 2, {"x": 3}.get)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert abs(total) < 2**53


def test_roll_takes_a_characters_current_numbers():
    table = grail().play("damage Ajax 4", "roll 2d6 + endurance dice=1,2")
    assert table.events == (FreeRoll("ajax", "2d6 + endurance", "2d6 [1 2] + endurance 16", 19),)
    assert loss().play("roll haggling+agilité+armour by=Zen").events[0].total == 4 + 8 + 2


def test_missing_faces_are_rolled_and_the_state_decides_them():
    table = loss().play("roll 3d1000 dice=7")
    assert table.events[0].expansion.startswith("3d1000 [7 ")
    assert table.events == loss().play("roll 3d1000 dice=7").events
    assert table.events != table.play("roll 3d1000 dice=7").events


def test_the_dice_are_splitmix64_so_that_saves_replay_the_same():
    assert face(0, 0, 2**64) - 1 == 0xE220A8397B1DCDAF


def test_the_dice_are_fair():
    counts = Counter(face(5, counter, 10) for counter in range(10_000))
    assert sorted(counts) == list(range(1, 11))
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 27.9  # χ², p = 0.001
