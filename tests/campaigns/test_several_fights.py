"""Several fights, what each seat witnesses, and days (T17 to T19), on the Grail sample."""

import pytest

from campaigns import library
from campaigns.session import Session
from engine import limits
from engine.messages import Refusal
from tui.viewers.seat import Seat


@pytest.fixture
def war(tmp_path):
    """Boudica's turn in the fight Arena, and Sigurd's in Canal."""
    (file := tmp_path / "war.toml").write_text(library.template("grail", "en"), encoding="utf-8")
    Session(file).reseed(3)
    Session(file, "Arena").run("start Two queens")
    Session(file, "Canal").run("start Sword")
    return file


@pytest.fixture
def gm(fursa, war):
    return lambda *lines: fursa("run", war, "--json", typed=lines).replies[-1]


@pytest.fixture
def at(fursa, war):
    return lambda seat, *lines: fursa("run", war, "--json", "--as", seat, typed=lines).replies[-1]


@pytest.fixture
def log(fursa, war):
    return lambda seat: fursa("log", war, "--as", seat).out


def endurance(reply, name):
    return reply["state"]["characters"][name]["stats"]["endurance"]


def test_each_fight_has_its_own_order_and_round(gm):
    state = gm("fight arena", "next", "next")["state"]
    assert (state["fight"], state["fights"], state["round"]) == ("Arena", ["Arena", "Canal"], 2)
    state = gm("fight Canal")["state"]
    assert (state["order"], state["round"]) == (["Sigurd", "Antar"], 1)
    assert gm("show")["state"]["order"] == []


@pytest.mark.parametrize("line", ["add Sigurd", "attack Sigurd", "attack Zenobia by=Antar"])
def test_nobody_is_in_two_fights_or_acts_across_them(gm, line):
    assert "is in another fight" in gm("fight Arena", line)["error"]


def test_a_command_by_hand_reaches_anyone_and_end_spares_the_other_fight(gm):
    reply = gm("fight Arena", "damage Sigurd 3", "condition Sigurd dazed turns=2", "end")
    assert endurance(reply, "Sigurd") == 13
    assert reply["state"]["characters"]["Sigurd"]["conditions"] == ["dazed"]
    assert reply["state"]["fights"] == ["Canal"]


def test_dice_thrown_in_one_fight_move_no_other_s(gm):
    first = gm("fight Arena", "roll 9d1000")["events"]
    assert (
        gm("fight Arena", "undo", "fight Canal", "roll d6", "fight Arena", "roll 9d1000")["events"]
        == first
    )


def test_undo_takes_back_this_fight_s_last_command_behind_another_s(gm):
    reply = gm(
        "fight Arena", "damage Boudica 2", "fight Canal", "damage Antar 5", "fight Arena", "undo"
    )
    assert (endurance(reply, "Boudica"), endurance(reply, "Antar")) == (16, 11)
    assert endurance(gm("fight Arena", "redo"), "Boudica") == 14


def test_so_it_does_a_correction(gm):
    gm(
        "fight Arena",
        "damage Boudica 2",
        "amend 1 damage Boudica 7",
        "fight Canal",
        "damage Antar 5",
    )
    reply = gm("fight Arena", "undo")
    assert (endurance(reply, "Boudica"), endurance(reply, "Antar")) == (14, 11)
    assert endurance(gm("fight Arena", "undo"), "Boudica") == 16


def test_a_defence_that_waits_holds_up_no_other_fight(at, gm):
    assert at("east", "attack White")["waiting"] == "White Queen"
    assert at("north", "next")["state"]["active"] == "The Poet"
    assert gm("fight Canal", "next")["ok"]
    assert at("west", "show")["step"]["roll"]["who"] == "Zenobia"


def test_a_seal_snatches_a_servant_from_a_blow_that_stays_paid(at, gm, log):
    at("east", "attack White effort=4")  # a third of 14, rounded up
    assert at("west", "seal recall Zenobia")["ok"]
    cast = gm("show")["state"]["characters"]
    assert (cast["Yusuf"]["seals"], cast["Zenobia"]["stats"]["endurance"]) == (2, 16)
    assert cast["Boudica"]["stats"]["reserves"] == 9
    assert "White Queen is snatched out of the blow's reach" in log("east")


def test_a_recall_brings_a_servant_into_her_master_s_fight(gm):
    state = gm("fight Canal", "add Yusuf init=18", "seal recall Zenobia")["state"]
    assert state["order"] == ["Sigurd", "Yusuf", "Zenobia", "Antar"]
    assert gm("fight Arena")["state"]["order"] == ["Boudica"]


def test_sharing_before_a_defence_leaves_it_open(at, gm):
    gm("set Zenobia reserves 5")
    at("east", "attack White")
    reply = at("west", "share Yusuf Zenobia 4")
    assert reply["state"]["characters"]["Zenobia"]["stats"]["reserves"] == 9
    assert reply["step"]["roll"]["who"] == "Zenobia"


def test_what_a_seat_does_off_stage_is_its_side_s_alone(at, log):
    assert "Crow 1" in at("east", "use Rooftop by=Elsa")["state"]["characters"]
    assert "Elsa uses Rooftop eyes" in log("east")
    assert "Crow" not in log("west") and "Crow 1" not in at("west", "show")["state"]["characters"]


def test_study_shows_the_ranks_to_the_student_s_side_alone(gm, at):
    gm("fight Arena", "add Nadia init=1", "study Zenobia total=40 def.total=1")
    assert "ranks" in at("east", "show")["state"]["characters"]["White Queen"]
    assert "ranks" not in at("north", "fight Nadia")["state"]["characters"]["White Queen"]


def test_a_message_or_a_true_name_reaches_one_seat(gm, at, log):
    gm("tell east Beware the canal", "unmask Zenobia to=east", "fight Canal", "tell all Rain falls")
    at("south", "tell gm I flee")
    assert "Beware" in log("east") and "White Queen is Zenobia" in log("east")
    assert "Rain falls" in log("north") and "Rain" not in log("east")
    assert not any(word in log("north") for word in ("Beware", "Zenobia", "I flee"))
    assert "only tell the GM" in at("south", "tell east hello")["error"]


def test_a_change_of_side_hands_over_no_past(gm, log):
    gm("fight Arena", "attack Zenobia dice=6,6", "set Sigurd side east")
    assert "Boudica" not in log("north") and "attacks" not in log("north")


def test_allies_are_no_default_targets_until_one_betrays(gm):
    assert gm("fight Arena", "ally east west", "auto")["events"][0]["action"] == "hold"
    assert "allies already" in gm("ally west east")["error"]
    assert gm("fight Arena", "betray east west", "auto")["events"][0]["action"] == "attack"


def test_only_a_new_day_gives_back_daily_uses(gm):
    state = gm("fight Canal", "use Dragon", "end")["state"]
    assert (state["day"], state["characters"]["Sigurd"]["uses"]["Dragon's Blood"]) == (1, 0)
    state = gm("day")["state"]
    assert (state["day"], state["characters"]["Sigurd"]["uses"]["Dragon's Blood"]) == (2, 1)


def test_each_reader_has_a_post_of_its_own(gm):
    def post(*lines):
        return "\n".join(gm(*lines)["text"])

    gm("fight Arena", "tell all First", "post", "tell all Second", "tell east Psst")
    assert ("First" in (public := post("fight Arena", "post")), "Second" in public) == (False, True)
    assert "Psst" not in public
    assert "Psst" in (own := post("post to=east")) and "First" not in own and "Second" not in own
    assert "Psst" not in post("tell east Third", "post to=east")


def test_a_seat_is_told_of_an_undo_that_it_saw_and_of_a_dropped_action(war, at):
    west, north, arena = (
        Seat(Session(war), "west"),
        Seat(Session(war), "north"),
        Session(war, "Arena"),
    )
    arena.run("condition Zenobia dazed")
    arena.undo()
    at("east", "attack White")
    west.refresh()
    arena.shared.resume()
    arena.shared.cancel()
    west.refresh()
    north.refresh()
    assert west.news == [
        "The GM took back: Zenobia gains dazed",
        "The GM dropped the action that was waiting for you.",
    ]
    assert north.news == []


def test_a_fight_past_the_limit_is_refused(war, monkeypatch):
    monkeypatch.setattr(limits, "FIGHTS", 2)
    with pytest.raises(Refusal, match="At most 2 fights"):
        Session(war, "Third")
    assert Session(war, "canal").state.name == "Canal"


def test_a_seat_names_no_fight(fursa, war, at):
    assert "leave out --fight" in fursa("run", war, "--as", "east", "--fight", "Canal").err
    assert "Nobody is called" in at("east", "fight Canal")["error"]
