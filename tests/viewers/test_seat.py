"""Seats in line mode (T12, T13), and play by post."""

import pytest

from campaigns import library
from campaigns.session import Session
from engine.messages import Refusal
from engine.play.steps import Action
from tests.campaigns.support import play, rewrite, standing
from tui.players.audience import Audience
from tui.viewers.seat import Seat


@pytest.fixture
def queens(tmp_path):
    (file := tmp_path / "war.toml").write_text(library.template("grail", "en"), encoding="utf-8")
    Session(file).reseed(3)
    play(file, "start Two queens")
    return file


@pytest.fixture
def at(fursa, queens):
    def last_reply(seat, *lines, flags=()):
        return fursa("run", queens, "--json", "--as", seat, *flags, typed=lines).replies[-1]

    return last_reply


def test_a_seat_knows_its_own_side_and_the_other_as_a_foe(at):
    state = at("east", "show")["state"]
    assert state["order"] == ["Boudica", "White Queen"]
    assert list(state["characters"]) == ["Boudica", "White Queen", "Elsa"]
    assert state["characters"]["Boudica"]["stats"]["melee"] == 16
    assert state["characters"]["White Queen"] == {
        "status": "up",
        "health": "unhurt",
        "fursa": 0,
        "conditions": [],
        "studied": False,
        "phase": "present",
        "exhausted": False,
    }


@pytest.mark.parametrize(
    ("seat", "line", "because"),
    [
        ("east", "damage White 5", "no command"),
        ("east", "undo", "no command"),
        ("east", "attack White def=none", "not yours"),
        ("east", "attack White take=endurance", "not yours"),
        ("east", "attack White mod=3", "not yours"),
        ("east", "test luck dc=1", "not yours"),
        ("east", "attack White total=40", "the app rolls"),
        ("east", "attack Boudica by=White", "Boudica's turn"),
        ("east", "attack Zenobia", "Nobody is called"),
        ("east", "dephase White", "not on your side"),
        ("east", "odds attack White", "knows every number"),
        ("west", "next", "Red Queen's turn"),
    ],
)
def test_a_seat_is_refused_what_is_not_its_own(at, queens, seat, line, because):
    assert because in at(seat, line)["error"]
    assert standing(queens) == ["start Two queens"]


def test_a_wrong_seat_is_told_of_no_other(fursa, queens):
    for command in (
        ("join", queens, "eas"),
        *((c, queens, "--as", "eas") for c in ("run", "log", "watch")),
    ):
        assert fursa(*command) == (1, "", "There is no such seat: ask the GM for yours.\n")


def test_an_action_waits_for_each_decider_and_through_the_gm_s_notes(fursa, at, queens):
    assert at("east", "attack White effort=3")["waiting"] == "White Queen"
    assert "under way" in at("east", "cancel")["error"]
    assert fursa("run", queens, typed=["note meanwhile", "post"]).status == 0
    assert "under way" in fursa("run", queens, typed=["damage Zenobia 1"]).err
    step = at("west", "show")["step"]
    assert [choice["key"] for choice in step["choices"]] == ["def", "def.skill", "def.effort"]
    assert "only the GM" in at("west", "back")["error"]
    reply = at("west", "def=dodge effort=3")
    assert (reply["waiting"], reply["state"]["characters"]["Zenobia"]["stats"]["reserves"]) == (
        None,
        12,
    )
    assert standing(queens)[-1] == 'attack Zenobia effort="3"'


def test_cancelling_an_exploit_is_the_defender_s_own_step(fursa, at, queens):
    play(queens, "set Zenobia fursa 1")
    waiting = at("east", "attack White exploits=2")
    assert "rolled" not in [event["type"] for event in waiting["so_far"]]
    assert [choice["key"] for choice in at("west", "show")["step"]["choices"]] == ["def.cancel"]
    at("west", "cancel=1")
    assert "Zenobia spends 1 Fursa (1 → 0, Cancel Exploits)" in fursa("log", queens).out


def test_trusted_dice_go_to_the_seat_s_own_roll_only(at, queens):
    rewrite(queens, "[rules]", "[rules]\ntrust_dice = true")
    assert "fewer dice" in at("east", "attack White dice=6,6,1,1")["error"]
    assert at("east", "attack White dice=6,6")["so_far"][1]["total"] == 12 + 16 + 1
    assert at("west", "dice=1,1")["waiting"] == "Red Queen"  # who has a wound to roll


def test_of_two_answers_at_once_one_wins_and_the_other_is_told(at, queens):
    at("east", "attack White")
    one, other = Seat(Session(queens), "west"), Seat(Session(queens), "west")
    answer = one.session.action.answered()
    one.play(answer, to_the_end=True)
    with pytest.raises(Refusal, match="look again"):
        other.play(answer, to_the_end=True)
    assert len(standing(queens)) == 2


def test_a_seat_does_not_play_over_an_action_that_it_has_not_seen(queens):
    seat = Seat(Session(queens), "east")
    Session(queens).advance(Action("attack Boudica by=Zenobia"))
    with pytest.raises(Refusal, match="look again"):
        seat.play(Action("next"), to_the_end=True)


def test_a_true_name_is_known_from_the_unmasking_on(fursa, queens):
    play(queens, "next", "unmask Zenobia", "next", "next")
    assert fursa("log", queens, "--as", "east").out.splitlines()[-4:] == [
        "▸ Round 1 · White Queen's turn",
        "★ The mask falls: White Queen is Zenobia!",
        "▸ Round 2 · Boudica's turn",
        "▸ Round 2 · Zenobia's turn",
    ]


def test_an_improvised_foe_can_be_given_an_alias(fursa, queens):
    play(queens, "add Brutus score=9 init=1", "set Brutus alias A gladiator")
    assert fursa("log", queens, "--players").out.endswith("A gladiator joins the fight\n")


def test_whoever_is_struck_from_hiding_reads_of_it_and_of_his_own_roll(fursa, queens):
    play(queens, "attack Boudica by=Locusta def=dodge total=5 dice=3,4")
    assert fursa("log", queens, "--as", "east").out.splitlines()[-3:-1] == [
        "Something attacks Boudica",
        "  Dodge    2d6 [3 4] + Agility 12 + Legend 1 = 20 · Grade 4 to Boudica",
    ]
    assert "attacks" not in fursa("log", queens, "--as", "west").out
    assert "Something attacks Red Queen" in fursa("log", queens, "--players").out


def test_a_player_who_hides_by_a_skill_stays_in_sight_of_his_side_only(fursa, queens):
    play(queens, "add Idris init=1", "use Ghost by=Idris")
    assert "  Idris: Endurance" in fursa("watch", queens, "--once").out
    rival = fursa("watch", queens, "--once", "--as", "east").out
    assert "Idris slips out of sight" in rival and "  Idris:" not in rival


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Jeanne's curse", "Ruler's curse"),
        ("jeanne d'arc", "Ruler"),
        ("the voices of Arc", "the voices of Ruler"),
        ("an arc of fire", "an arc of fire"),
    ],
)
def test_each_distinctive_word_of_a_secret_name_is_masked(queens, text, masked):
    rewrite(
        queens, "# Named c", '[[character]]\nname = "Jeanne d\'Arc"\nalias = "Ruler"\n# Named c'
    )
    assert Audience(Session(queens).scene()).mask(text) == masked


def test_a_post_has_what_is_new_then_everyone_then_who_must_choose(fursa, at, queens):
    first = fursa("run", queens, typed=["post"]).out
    assert fursa("run", queens, typed=["post"]).out == first
    play(queens, "next", "next")
    at("east", "attack White")
    assert fursa("run", queens, typed=["post"]).out.splitlines() == [
        "[b]Day 1 · The Arena of Lutetia[/b]",
        "[b]Red Queen[/b] attacks [b]White Queen[/b] · Melee",
        "",
        "[u][b]Round 2 · Red Queen's turn[/b][/u]",
        "Red Queen: unhurt",
        "White Queen: unhurt",
        "[b]White Queen must now choose a defence.[/b]",
    ]
    assert fursa("log", queens).out.endswith("Zenobia must now choose a defence.\n")


@pytest.fixture
def rivals(tmp_path):
    """Nadir has a seat of his own, and an Inspiration. Ysolde, at another, has a spare life."""
    (file := tmp_path / "road.toml").write_text(library.template("loss", "en"), encoding="utf-8")
    rewrite(file, '"Ysolde"\nplayer = true\nside = "heroes"', '"Ysolde"\nseat = "ana"\nside = "a"')
    rewrite(file, '"Nadir"\nplayer = true\nside = "heroes"', '"Nadir"\nseat = "bob"\nside = "b"')
    play(file, "add Ysolde init=9", "add Nadir init=5", "add Raider count=1 init=1", "start")
    return file


def test_someone_who_may_yet_stay_up_is_not_posted_as_dead(fursa, rivals):
    out = fursa("run", rivals, "--step", typed=["damage Ysolde 20", "damage Ysolde 9", "post"]).out
    assert "Ysolde: near death" in out and "dead" not in out
    assert "[yes] (Tough)" in out and "must now choose how to take the wound" in out


def test_a_seat_reads_conditions_and_takes_no_fright_for_a_blow(fursa, rivals):
    play(rivals, "condition Ysolde,Nadir Prone", "damage all 3 stat=distress")
    for name in ("Ysolde", "Nadir"):
        assert "Prone" in fursa("run", rivals, "--as", "ana", typed=[f"show {name}"]).out
    log = fursa("log", rivals, "--as", "ana").out
    assert "Ysolde loses 3 Distress" in log and "is hit" not in log


def test_a_condition_does_not_tell_of_the_hidden_turn_that_ends_it(fursa, rivals):
    play(rivals, "hide Raider1", "condition Nadir Pinned until=Raider1")
    shown = fursa("run", rivals, "--as", "bob", typed=["show Nadir"]).out
    assert "Pinned" in shown and "'s turn" not in shown


def test_nobody_is_given_the_alias_of_another(fursa, queens):
    assert "someone else" in fursa("run", queens, typed=["set Boudica alias white queen"]).err
