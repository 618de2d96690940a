"""Random play over several fights, with seats, file edits, posts, undos and corrections."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial

import pytest

from campaigns import amending
from campaigns.amending import Correction
from campaigns.saves.records import Amendment, Move, Record
from campaigns.session import Session
from campaigns.undoing import plan_undo
from engine.dice.throwing import Dice
from engine.messages import Refusal
from engine.model.events import Shifted
from engine.model.state import MAIN, State
from engine.play.seats import seat_of
from engine.play.steps import Action
from engine.table.differences import differences
from tests import pairs
from tui.cli import as_json
from tui.players import posts
from tui.players.log import PlayersLog
from tui.viewers import overview
from tui.viewers.gm import Gm
from tui.viewers.seat import Seat
from tui.wording import log
from tui.wording.text import plain

FIGHTS = (MAIN, "dock", "tower")
SEATS = ("east", "west", "north")
TWIN = ("Camilla", "Mezentius", "Hecate")  # east knows only the first
BY_THE_GM = (
    *("add {a}", "add {a}", "add {s}", "add Hound count=2", "remove {a}", "start", "start", "end"),
    *("next", "next", "attack {a}", "attack {a} effort=4 pay=master", "attack {a} skill=Feint"),
    *("damage {a} 3", "damage {a},{b} 7", "damage {a} 40", "heal {a} 5", "set {a} endurance 15"),
    *("condition {a} Wet rounds=2", "condition {a},{b} Held while={s}", "condition {a} Ill days=1"),
    *("recover party rest", "damage all 1", "day", "ally east west", "betray east west"),
    *("use Hounds by={s}", "use Hex {a} by={s}", "dephase {s}", "rephase {s}", "seal recall {s}"),
    *("seal restore {s}", "sever {s}", "pact {s} Jason", "set {s} master Otho", "share Otho {s} 2"),
    *("tell all Hark", "tell east Psst", "note Later", "test agility by={a},{b}", "redo"),
)
BY_A_SEAT = (
    *("attack Lancer", "attack Archer", "attack Caster", "next", "tell gm Hello", "roll d6"),
    *("use Hounds", "test agility", "dephase", "rephase Archer", "seal restore Archer", "show"),
)


def without_dice(state):
    return state.turned_to(MAIN).with_dice(dict.fromkeys(state.fights, Dice(0))).as_patch()


def check_history(session):
    """The commands that stand lead to the present, each from where the last left off."""
    state = State(Dice(0))
    for record in (each for each in session.journal.oldest_first() if isinstance(each, Move)):
        assert without_dice(state.patched(record.before)) == without_dice(state)
        state = state.patched(record.after)
    assert without_dice(state) == without_dice(session.journal.state)
    for fight in FIGHTS:
        everything = [each for each in session.journal.history() if each.reaches(fight)]
        own = list(session.journal.history_of(fight))
        assert own == everything[: len(own)] and (own or not everything)
    for seat in SEATS:  # the index leaves out nothing that a seat reads
        reader = PlayersLog(session, seat)
        assert list(filter(reader.write_up, reader.history())) == list(
            filter(reader.write_up, session.journal.history())
        )


def check_plan(session, planner):
    """What is shown is what happens, and nothing else does."""
    plan = session.plan(planner)
    before, stood = session.scene(), {r.first_played: r for r in session.journal.history()}
    session.apply(planner, shown=plan)
    stands = {record.first_played: record for record in session.journal.history()}
    changed = {
        key for key, old in stood.items() if key not in stands or stands[key].events != old.events
    }
    named = {each.first_played for each in (*plan.moves, *(old for old, _new in plan.altered))}
    if all(not isinstance(move, Amendment) for move in plan.moves):
        assert changed <= named
    assert not any(move.is_a_message for move in plan.moves)
    assert all(move.is_of(session.fight_key) for move in plan.moves)
    if isinstance(plan.records[-1], Amendment):
        shown = {e for e in plan.changes if isinstance(e, Shifted) and e.what != "turns_played"}
        assert shown == {e for e in differences(before, session.scene()) if isinstance(e, Shifted)}


def check_told(session, before, record):
    """Each change is read where its person is, and nobody is read about from anywhere else."""
    after = session.scene()
    for who in after.everyone():
        if not (was := before.get(who.key)):
            continue
        if (was.status, was.stat("endurance")) != (who.status, who.stat("endurance")):
            if was.fight_key and was.fight_key == who.fight_key and not who.is_scouting:
                assert record in session.journal.history_of(who.fight_key)
            if was.sheet.seat and not was.state.due:
                events, _names = PlayersLog(session, was.sheet.seat).events(record)
                assert any(who.key in event.people() for event in events)
        owner = after.get(who.state.bound_to)
        assert not (owner and who.fight_key) or owner.status == "up"
    for seat in SEATS:
        own = [w for s in (before, after) for w in s.everyone() if w.sheet.seat == seat]
        fights, teams = {MAIN, *(w.fight_key for w in own)}, {w.team for w in own}
        for event in PlayersLog(session, seat).events(record)[0]:
            is_theirs = any(
                getattr(e, "who", "") in {w.key for w in own} for e in record.events[:1]
            )
            for key in () if is_theirs and not record.also_in else event.people()[:1]:
                seen = [who for scene in (before, after) if (who := scene.get(key))]
                assert getattr(event, "action", "") == "pact" or any(
                    w.team in teams or (w.fight_key in fights if w.fight_key else not w.sheet.seat)
                    for w in seen
                ), (seat, event)


def gm_line(dice, names):
    cast = [*names, "Livia", "Otho", "Jason", "Ogre"]
    a, b = dice.sample(cast, 2)
    return dice.choice(BY_THE_GM).format(a=a, b=b, s=dice.choice(names))


def go_back(dice, session, names):
    history = [each for each in session.history() if each.line][:6]
    if dice.random() < 0.5:
        back_to = dice.choice([None, None, *history[:3]])
        planner = partial(plan_undo, back_to=back_to)
    else:
        action = dice.choice([None, Action(gm_line(dice, names)), Action("post")])
        correction = Correction(
            dice.randint(1, 6), action, inserts=dice.random() < 0.3 and bool(action)
        )
        planner = partial(amending.plan, correction=correction)
    check_plan(session, partial(planner, strikes=dice.random() < 0.7))
    return "undone" if planner.func is plan_undo else "corrected"


def war(folder, seed, names, moves):
    """Play, and give all that the seat `east` reads."""
    dice, rules = (
        random.Random(seed),
        {"open_dice": seed % 2 == 1, "approve_actions": seed % 3 == 2},
    )
    folder.mkdir()
    file = pairs.write(folder / "war.toml", names, **rules)
    Session(file).reseed(seed)
    gms = [Gm(pairs.fight(file, *each)) for each in zip(FIGHTS, ("Ogre", *names[:2]), strict=True)]
    seats = [Seat(Session(file), name) for name in SEATS]
    for gm in gms:
        gm.session.shared.join()
    accepted = Counter()
    for _ in range(moves):
        gm, seat, luck = dice.choice(gms), dice.choice(seats), dice.random()
        session = gm.session
        gm.refresh(), seat.refresh()
        with suppress(Refusal):
            if session.action and luck < 0.5:
                gm.play(session.action, to_the_end=True)
            elif luck < 0.55:
                before, line = session.scene(), gm_line(dice, names)
                if isinstance(record := gm.run(line, stepping=luck < 0.1), Record):
                    check_told(session, before, session.journal.record(record.revision))
                    accepted["by the GM"] += 1
            elif luck < 0.7:
                accepted[go_back(dice, session, names)] += 1
                check_history(session)
            elif luck < 0.73:
                pairs.write(file, names, weapon=dice.randint(0, 9), **rules)
            elif luck < 0.8:
                reader = dice.choice(["", *SEATS])
                text = posts.post(session, "text", reader)
                accepted["posted"] += 1
                yield from [text] if reader in ("", "east") else ()
                assert not posts.is_owed(session, reader, "" if reader else session.fight_key)
                assert [plain(row) for each in overview.entries(session) for row in each.rows]
            elif seat.must_decide:
                seat.play(seat.session.action, to_the_end=True)
            else:
                seat.run(dice.choice(BY_A_SEAT), stepping=False)
                accepted["by a seat"] += 1
        seats[0].refresh(), gm.refresh()
        yield as_json.reply(seats[0], None, {"news": seats[0].news[-1:]})
        for waiting in session.shared.everywhere().values():  # no step waits for nobody
            if name := seat_of(session.campaign, waiting.step):
                seats[SEATS.index(name)].refresh()
                assert seats[SEATS.index(name)].must_decide
        assert as_json.reply(gm, None, {})
    assert len(accepted) == 5 and accepted["by the GM"] > 15, accepted
    session = Session(file)
    check_history(session)
    assert len([log.in_full(session, each) for each in session.journal.oldest_first()]) > 10
    yield [PlayersLog(session, "east").write_up(each) for each in session.journal.oldest_first()]


@pytest.mark.seeds(1, 40)
def test_a_random_war_keeps_its_promises(tmp_path, seed):
    twins = (
        war(tmp_path / str(n), seed, names, 130) for n, names in enumerate([pairs.NAMES, TWIN])
    )
    for first, second in zip(*twins, strict=True):
        assert first == second
    assert "Camilla" in str(first)
