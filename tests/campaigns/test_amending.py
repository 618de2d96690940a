"""Correcting the past (T11)."""

import random
from contextlib import suppress

import pytest

from campaigns import amending
from campaigns.session import Session
from engine.messages import Refusal
from engine.model.events import Acted, Rolled, Turn, of_kind
from engine.play import stepper
from engine.play.steps import Action, Step
from tests import pairs
from tests.app.samples import TWINS, WAR
from tests.campaigns.support import notes, play, rewrite
from tests.engine.wild import wild_line


@pytest.fixture
def war(tmp_path):
    file = tmp_path / "war.toml"
    file.write_text(WAR, encoding="utf-8")
    Session(file).reseed(3)
    return play(file, "start Quay")


def faces(session, back=1):
    record = next(record for n, record in amending.numbered(session) if n == back)
    rolls = (event for event in record.events if isinstance(event, Rolled))
    return {roll.purpose: sum((each.faces for each in roll.dice), ()) for roll in rolls}


def lines(session):
    return [record.line for _n, record in amending.numbered(session)][::-1]


def endurance(session, name):
    return session.scene().find(name).stat("endurance")


def test_a_later_command_never_falls_on_another_copy_of_the_same_number(war):
    for line in ("add Oskar count=1 init=1", "add Oskar count=1 init=2 side=x", "damage Oskar1 2"):
        war.run(line)
    with pytest.raises(Refusal, match=r"`damage Oskar1 2` .* Oskar 1 would be someone else"):
        war.amend(3, None)
    war.amend(3, "add Oskar count=2 init=1")
    assert [endurance(war, f"Oskar {n}") for n in (1, 2, 3)] == [4, 6, 6]


def test_what_followed_is_played_again_on_the_same_faces(war):
    war.run("condition Penthesilea Dazed -4")
    # 16 + 10 against a dodge of 16 + 6 - 4: Grade 3. 14 + 2 + 8 + 3 against 12 + 2 + 4.
    war.run("attack Penthesilea dice=5,5,3,3,4,4,2,2 take=endurance")
    assert endurance(war, "Penthesilea") == 12 - 9
    war.amend(2, None)  # a gap of 4 is Grade 2, which has no bonus
    assert endurance(Session(war.file), "Penthesilea") == 12 - 6
    assert faces(war) == {"attack": (5, 5), "dodge": (3, 3), "wound": (4, 4), "soak": (2, 2)}


def test_a_default_is_judged_afresh_and_keeps_its_dice(war):
    war.run("set Penthesilea agility 1")
    war.run("attack Penthesilea dice=1,1,6,5")
    assert faces(war)["guard"] == (6, 5)
    war.amend(2, None)
    assert faces(war)["dodge"] == (6, 5)


def test_a_roll_that_needs_more_dice_rolls_them_and_one_that_is_not_made_is_dropped(war):
    war.run("attack Penthesilea dice=6,6,1,1,3,4,2,2")
    counter = war.state.dice.counter
    war.amend(1, "attack Penthesilea effort=3")
    assert faces(war)["attack"][:2] == (6, 6) and len(faces(war)["attack"]) == 3
    assert (faces(war)["wound"], war.state.dice.counter) == ((3, 4), counter + 1)
    war.amend(1, "attack Penthesilea mod=-20")
    assert list(faces(war)) == ["attack", "dodge"]


def test_new_faces_replace_a_die_that_was_mistyped(war):
    war.run("attack Penthesilea dice=1,1,5,4")
    war.amend(1, "attack Penthesilea dice=1,2")
    assert faces(war) == {"attack": (1, 2), "dodge": (5, 4)}


def test_the_same_actor_acts_when_the_turn_is_no_longer_his(war):
    war.run("next")
    war.run("test strength effort=3")
    war.amend(2, None)
    assert war.state.fight.active == "cid"
    assert [war.scene()[key].stat("reserves") for key in ("cid", "penthesilea")] == [15, 10]


def test_choices_and_totals_given_at_steps_are_kept(war):
    war.run("note mistake")
    action = Action("test").drafted({"what": "agility", "effort": 4}).answered(total=33)
    war.finish(action)
    events = next(war.journal.history()).events
    war.amend(2, None)
    assert next(war.journal.history()).events == events


def test_a_rename_or_a_newcomer_does_not_change_whom_a_line_meant(war):
    war.run("note mistake")
    war.run("damage Os 2")
    rewrite(war.file, 'name = "Oskar"\nkind', 'name = "Ivar"\nwas = ["Oskar"]\nkind')
    war.file.write_text(war.file.read_text("utf-8") + '[[character]]\nname = "Osric"\n', "utf-8")
    war.amend(2, None)
    assert (endurance(war, "Ivar"), endurance(war, "Osric")) == (4, 6)


def test_someone_who_was_kept_is_improvised_again(war):
    for line in ("damage Noor 1", "add Guard score=9 init=1", "keep Guard", "damage Guard 2"):
        war.run(line)
    war.amend(4, None)
    assert (endurance(war, "Noor"), endurance(war, "Guard")) == (8, 7)
    with pytest.raises(Refusal, match="only `undo`"):
        war.amend(2, None)


def test_a_correction_that_breaks_a_later_command_names_it_and_changes_nothing(war):
    war.run("add Guard score=10 init=1")
    war.run("damage Guard 2")
    revision = war.journal.revision
    with pytest.raises(Refusal, match="`damage Guard 2` could no longer be played"):
        war.amend(2, None)
    assert Session(war.file).journal.revision == revision


def test_corrections_pile_up_across_segments_and_each_is_one_undo(war):
    states = []
    for line in ("damage Noor 1", *notes(40), "damage Noor 2"):
        war.run(line)
    for back, line in ((42, "damage Noor 3"), (1, None), (40, None)):
        states.append((war.state, lines(war)))
        war.amend(back, line)
    assert lines(Session(war.file)) == ["start Quay", "damage Noor 3", *notes(40)[1:]]
    assert endurance(war, "Noor") == 5
    assert list(war.journal.oldest_first()) == list(war.journal.history())[::-1]
    for state in reversed(states):
        war.undo()
        assert (Session(war.file).state, lines(war)) == state
    war.redo()
    assert endurance(war, "Noor") == 3


def test_a_crash_before_the_last_record_leaves_the_past_as_it_was(war):
    war.run("damage Noor 1")
    war.run("next")
    war.journal.append(*amending.plan(war, amending.Correction(2)).records[:-1])
    again = Session(war.file)
    assert (again.state, lines(again)) == (war.state, ["start Quay", "damage Noor 1", "next"])


def test_the_gm_s_log_has_a_mark_and_the_players_has_none(fursa, war):
    typed = ["damage Noor 1", "damage Oskar 1", "strike 2", "amend 1 damage Oskar 2", "history"]
    out = fursa("run", war.file, typed=typed).out
    assert "Noor: Endurance 7 → 8" in out and "Oskar: Endurance 5 → 4" in out
    assert [row.split("  ·")[0] for row in out.splitlines()[-2:]] == [
        "  2  start Quay",
        "  1  damage Oskar 2",
    ]
    log = fursa("log", war.file).out
    assert "Struck out: damage Noor 1" in log and "Amended from: damage Oskar 1" in log
    assert "Noor takes" not in log and "Oskar takes 2" in log
    assert "✎" not in fursa("log", war.file, "--players").out


def stepped(session, dice, line):
    """Play a line step by step, with random choices."""
    result = session.advance(Action(line))
    while isinstance(result, Step):
        action = session.action
        for choice in dice.sample(result.choices, min(2, len(result.choices))):
            with suppress(Refusal):
                value = dice.choice(choice.candidates)
                action = stepper.try_option(
                    session.campaign, session.state, action, result, choice.key, value
                ).action
        result = session.advance(
            action.answered(total=20 if result.roll and dice.random() < 0.1 else None)
        )


@pytest.mark.seeds(1, 3)
@pytest.mark.parametrize("text", [WAR, TWINS], ids=["grail", "loss"])
def test_amending_with_itself_changes_nothing_and_any_correction_undoes_exactly(
    tmp_path, monkeypatch, text, seed
):
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)
    (file := tmp_path / "wild.toml").write_text(text, encoding="utf-8")
    dice, session, corrected = random.Random(seed), Session(file), 0
    session.reseed(seed)
    for _ in range(250):
        with suppress(Refusal):
            line = wild_line(dice, session.scene())
            stepped(session, dice, line) if dice.random() < 0.5 else session.run(line)
        session.shared.cancel()
        if dice.random() > 0.15 or not (past := lines(session)):
            continue
        back, state = dice.randint(1, min(12, len(past))), session.state
        rolls = [faces(session, n + 1) for n in range(back)]
        if past[-back].startswith("post"):
            continue
        session.amend(back, past[-back])
        assert (session.state, lines(session)) == (state, past)
        assert [faces(session, n + 1) for n in range(back)] == rolls
        with suppress(Refusal):
            session.amend(back, dice.choice([None, wild_line(dice, session.scene())]))
            corrected += 1
            assert Session(file).state == session.state
            session.undo()
        assert (session.state, lines(session)) == (state, past)
    assert corrected > 3


def test_a_group_keeps_its_whole_turn_when_someone_who_had_fallen_is_passed_over(tmp_path):
    (file := tmp_path / "twins.toml").write_text(TWINS, encoding="utf-8")
    cast = "add Bob init=20", "add Rival score=9 init=15", "add Thug score=9 count=3 init=10"
    session = play(file, *cast, "start", "damage Rival 99", "next", "auto Bob total=1")
    session.amend(3, "damage Rival 1")
    attacks = of_kind(Acted, next(each for n, each in amending.numbered(session) if n == 1).events)
    assert [each.who for each in attacks] == ["thug1", "thug2", "thug3"]
    assert (session.state.fight.round, session.state.fight.active) == (2, "bob")


def test_a_death_put_in_and_taken_out_again_leaves_every_turn_as_it_was(tmp_path):
    (file := tmp_path / "twins.toml").write_text(TWINS, encoding="utf-8")
    cast = "add Bob init=20", "add Rival score=9 init=15", "add Bobbis init=10"
    session = play(file, *cast, "start", "damage Rival 1", "next", "next", "test might", "next")
    session.amend(5, "damage Rival 99")
    session.amend(5, "damage Rival 1")
    turns = [e.who for each in session.journal.oldest_first() for e in of_kind(Turn, each.events)]
    assert turns == ["bob", "rival", "bobbis", "bob"]


def test_a_group_keeps_its_turn_when_the_move_that_gave_it_is_struck(tmp_path):
    (file := tmp_path / "twins.toml").write_text(TWINS, encoding="utf-8")
    cast = "add Bob init=5", "add Cur score=9 init=15", "add Thug score=9 count=2 init=10"
    turns = "auto Bob total=1", "auto Bob total=1", "next"
    session = play(file, *cast, "start", *turns, *turns)
    session.amend(6, None)
    acted = [e.who for _n, each in amending.numbered(session) for e in of_kind(Acted, each.events)]
    assert sorted(acted) == ["cur", "thug1", "thug1", "thug2", "thug2"]
    assert (session.state.fight.round, session.state.fight.active) == (3, "cur")


@pytest.mark.parametrize(("later", "endurance_"), [("recover all rest", 7), ("note none", 2)])
def test_someone_brought_back_shares_what_all_had_elsewhere(tmp_path, later, endurance_):
    dock = pairs.fight(file := pairs.write(tmp_path / "war.toml"), "Dock", "Livia", "Otho")
    dock.run("damage Livia 99"), dock.run("end")
    play(file, later)
    dock.amend(2, "damage Livia 8")
    assert pairs.endurance(file, "Livia") == endurance_


def test_a_servant_whom_a_correction_sets_adrift_fades_on_a_day_begun_elsewhere(tmp_path):
    file = pairs.write(tmp_path / "war.toml", adrift_day_loss=3)
    dock = pairs.fight(file, "Dock", "Livia", "Otho")
    dock.run("damage Livia 1"), dock.run("end")
    play(file, "day")
    dock.amend(2, "damage Livia 99")
    assert Session(file).scene().find("Camilla").stat("reserves") == 17


def test_a_pact_that_a_correction_keeps_ends_with_a_death_elsewhere(tmp_path):
    dock = pairs.fight(file := pairs.write(tmp_path / "war.toml"), "Dock", "Camilla")
    dock.run("set Camilla master Otho")
    pairs.fight(file, "Tower", "Livia").run("damage Livia 99")
    dock.refresh()
    assert dock.scene().find("Camilla").state.adrift == "no"
    dock.amend(1, None)
    assert dock.scene().find("Camilla").state.adrift != "no"


@pytest.mark.parametrize(("later", "left"), [("note none", [2]), ("next", [1]), ("end", [])])
def test_a_condition_put_in_off_stage_keeps_the_time_of_the_main_fight(tmp_path, later, left):
    main = pairs.fight(file := pairs.write(tmp_path / "war.toml"), "main", "Ogre")
    dock = pairs.fight(file, "Dock", "Livia")
    dock.run("note a slip")
    main.refresh(), main.run(later), dock.refresh()
    dock.amend(1, "condition Otho Wet rounds=2")
    assert [each.rounds for each in dock.scene().find("Otho").state.conditions] == left
