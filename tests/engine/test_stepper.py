"""Playing an action one step at a time."""

import pytest

from engine.messages import Refusal
from engine.model.events import Changed, Rolled
from engine.play.stepper import finish, legal_options, open_choices, try_option
from engine.play.steps import Action, Done, Step
from tests.engine.tables import grail, loss


def walk(table, action):
    """Every step met when each is answered with its defaults, and the end."""
    steps = []
    while isinstance(step := table.advance(action), Step):
        steps.append(step)
        action = action.answered()
    return steps, step


def offered(table, action, key):
    step = table.advance(action)
    (choice,) = (choice for choice in step.choices if choice.key == key)
    return [o.value for o in legal_options(table.campaign, table.state, action, step, choice)]


def warned(table, action):
    return " ".join(map(str, table.advance(action).warnings))


def test_a_grail_attack_asks_each_side_in_the_order_of_the_rules():
    table, action = grail(), Action("attack Brennus mod=6")
    asked = []
    for faces in [(6, 6), (1, 1), (6, 6), (1, 1), ()]:
        step = table.advance(action)
        asked.append((step.roll and step.roll.purpose, {choice.who for choice in step.choices}))
        action = action.answered(faces)
    assert asked == [
        ("attack", {"ajax"}),
        ("parry", {"brennus"}),
        ("wound", set()),
        ("soak", set()),
        (None, {"brennus"}),
    ]
    assert table.play(action).totals == [28, 22, 25, 22]


def test_a_step_shows_what_is_settled_apart_from_what_its_choices_would_cost():
    table = grail()
    action = Action("attack Brennus").drafted({"effort": 4})
    first, second = table.advance(action), table.advance(action.answered((1, 2, 3, 4)))
    cost = Changed("ajax", "reserves", 20, 13, "effort", "4")
    assert (first.state, first.events, cost in first.upcoming) == (table.state, (), True)
    assert (second.state.characters["ajax"].lost, cost in second.events) == ({"reserves": 7}, True)


def test_going_back_keeps_the_choices_and_replays_the_same_dice():
    table = grail()
    drafted = Action("attack Brennus").drafted({"effort": 3})
    assert drafted.answered().back() == drafted
    assert drafted.back() is None
    events = table.advance(drafted.answered()).events
    assert table.advance(drafted.answered((1, 1, 1)).back().answered()).events == events


def test_any_roll_takes_faces_or_a_total_at_its_step():
    action = Action("attack Bobbis").answered((10, 2)).answered(total=3).answered(total=6)
    table = loss().play(action)
    assert [(e.total, e.announced) for e in table.told(Rolled)] == [
        (31, False),
        (3, True),
        (6, True),
    ]


@pytest.mark.parametrize(
    ("action", "because"),
    [
        (Action("luck").answered((3,)), "One more d6"),
        (Action("luck").answered((3, 7)), "cannot show 7"),
        (Action("luck").answered((3, 3, 3)), "fewer dice"),
        (Action("luck total=9").answered((3, 3)), "fewer dice"),
        (Action("luck").answered(total=10**30), "to 9999"),
        (Action("damage Ajax 3").answered((3,)), "Nothing is rolled"),
    ],
)
def test_dice_that_do_not_fit_the_step_are_refused(action, because):
    grail().refuses(action, because)


def test_finishing_keeps_the_choices_made_at_the_first_step():
    table = grail().play(Action("luck").drafted({"effort": 4}))
    assert table.pools("Ajax") == (20, 13)


def test_finishing_counts_steps_as_stepping_does():
    everything = "with=melee aim=none exploits=0 effort=2 mod=0 total=0"
    action = Action(f"attack Brennus {everything}").answered().drafted({"def": "dodge"})
    assert grail().play(action).told(Rolled)[1].purpose == "dodge"


@pytest.mark.parametrize(
    ("table", "line"),
    [
        (grail, "attack Brennus Circe effort=5 exploits=1 mod=20"),
        (grail, "attack Dee Circe def.by=Dee effort=4 pay=master"),
        (grail, "study Brennus def.effort=5"),
        (grail, "damage all 4"),
        (grail, "add Watchman count=2"),
        (loss, "attack Bobbis exploits=1 mod=20"),
        (loss, "oppose Zenobie empathy+haggling"),
    ],
)
def test_stepping_with_defaults_is_finishing_at_once(table, line):
    table = table()
    steps, done = walk(table, Action(line))
    assert steps
    assert done[:2] == finish(table.campaign, table.state, Action(line))[:2]


def test_a_protector_who_dies_paying_for_the_attack_is_passed_over_in_both_modes():
    table = grail().play("set Flamel endurance 3")
    line = "attack Ajax by=Brennus effort=4 pay=master def.by=Flamel"
    assert walk(table, Action(line))[1].state == table.play(line).state


def test_a_master_killed_by_his_servants_choice_does_not_block_the_rest():
    action = Action("damage Brennus,Flamel 9").drafted({"take": "master"}).answered()
    assert grail().play(action)["Flamel"].status == "dead"


def test_a_command_with_nothing_to_ask_is_done_at_once():
    assert isinstance(grail().advance(Action("next")), Done)


def test_only_legal_options_are_offered():
    table = grail().play("set Ajax reserves 7", "set Dee seals 0")
    assert offered(table, Action("luck"), "effort") == [1, 2, 3, 4]
    table.play("set Brennus reserves 1", "set Brennus exhausted yes")
    defending = Action("attack Brennus with=ranged").answered()
    assert offered(table, defending, "def") == ["parry", "dodge", "shield", "none"]
    assert offered(table, defending, "def.effort") == [1, 2, 6]


def test_tokens_offered_in_loss_follow_what_is_already_promised():
    table = loss().play("set Bob fursa 2")
    action = Action("test might modifiers=3,4").drafted({"fursa": 1})
    assert offered(table, action, "ignore") == [0, 1]


def test_a_choice_with_one_legal_option_is_not_open():
    table, action = grail(), Action("luck effort=5 by=Brennus")
    step = table.advance(action)
    still_open = open_choices(table.campaign, table.state, action, step)
    assert {c.key for c in step.choices} - {c.key for c in still_open} == {"pay"}


def test_an_option_resets_the_later_ones_that_it_rules_out():
    table = grail()
    action = Action("luck by=Brennus").drafted({"effort": 3, "pay": "master"})
    step = table.advance(action)
    option = try_option(table.campaign, table.state, action, step, "effort", 5)
    assert option.action.draft == {"effort": 5}
    with pytest.raises(Refusal, match="cannot be chosen"):
        try_option(table.campaign, table.state, action, step, "aim", "legs")


def test_what_is_tested_is_asked_for_only_when_stepping():
    table = grail()
    table.refuses("test", "WHAT is missing")
    assert "luck" in table.play(Action("test").drafted({"what": "luck"}).answered()).terms("test")


@pytest.mark.parametrize(
    ("line", "because"),
    [("attack Brennus def.fursa=1", "cannot spend"), ("heal Ajax,Hypatia 1", "is dead")],
)
def test_what_cannot_be_finished_is_refused_before_its_first_step(line, because):
    table = grail().play("set Ajax luck 1", "damage Hypatia 6")
    with pytest.raises(Refusal, match=because):
        table.advance(Action(line))


@pytest.mark.parametrize(
    ("before", "line", "draft", "warning"),
    [
        ("set Ajax reserves 7", "luck", {"effort": 4}, "vanishes"),
        ("set Flamel endurance 3", "luck by=Brennus effort=4", {"pay": "master"}, "kills Flamel"),
        ("set Dee seals 1", "luck", {"effort": 6}, "last seal"),
        ("next", "damage Ajax 20", {"take": "endurance"}, "does not survive"),
        ("next", "damage Ajax 20", {"take": "reserves"}, "does not survive"),
    ],
)
def test_a_grave_choice_is_warned_of_before_it_is_made(before, line, draft, warning):
    table = grail().play(before)
    assert warned(table, Action(line)) == ""
    assert warning in warned(table, Action(line).drafted(draft))


def test_cancelling_a_dephasing_is_warned_of_on_either_side():
    table = grail().play("dephase Ajax", "dephase Brennus")
    attack = Action("attack Brennus")
    assert warned(table, attack) == "This cancels Ajax's dephasing."
    assert warned(table, attack.answered()) == ""
    assert "Brennus's dephasing" in warned(table, attack.answered().drafted({"def": "dodge"}))
