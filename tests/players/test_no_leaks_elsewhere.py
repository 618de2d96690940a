"""A seat gets the same bytes, whether or not anything is played where it is not (T18)."""

import random

import pytest

from campaigns import library
from campaigns.session import Session
from tests.app.rig import Rig
from tests.campaigns.support import notes

# Who types, in which fight, and what. East is in the fight Arena, with west.
HERE = [
    ("gm", "Arena", line)
    for line in (
        *("next", "attack Boudica by=Zenobia", "finish", "add Swine count=2", "post to=east"),
        *("tell all Dusk", "damage Boudica 1", "undo", "roll 2d6", "post", "strike 2", "day"),
    )
] + [
    ("east", "", line)
    for line in (
        *("attack White", "ok", "next", "show", "fight", "fight Elsa", "fight Boudica", "help"),
        *("use Rooftop by=Elsa", "roll 3d6 by=Elsa", "test agility by=Elsa", "tell gm Hello"),
        *("share Elsa Boudica 1", "attack Sigurd", "attack Wanderer", "show Poet", "fight Canal"),
    )
]
ELSEWHERE = [
    ("gm", "Canal", line)
    for line in (
        *("start Sword", "next", "attack Antar by=Sigurd", "finish", "add Swine count=3", "end"),
        *("undo", "strike 2", "post", "tell all Rain", "post to=north", "ally north south"),
        *("tell north Psst", "unmask Boudica to=south", "add Crow count=1", "note Later"),
    )
] + [
    *(("north", "", line) for line in ("attack Poet", "use Dragon", "roll d6 by=Nadia", "next")),
    *(("south", "", line) for line in ("ok", "test luck by=Pascal", "seal restore Antar")),
    *(("west", "", line) for line in ("roll 2d6 by=Yusuf", "tell gm Who is she?")),
]


def seen(fursa, folder, seed, is_busy, moves):
    folder.mkdir()
    (file := folder / "war.toml").write_text(library.template("grail", "en"), encoding="utf-8")
    fursa("run", file, "--seed", seed, "--fight", "Arena", typed=["start Two queens", *notes(9)])
    here, there = random.Random(seed), random.Random(seed + 100)

    def typed(who, fight, line, *flags):
        viewer = ("--fight", fight) if who == "gm" else ("--as", who)
        return fursa("run", file, *viewer, *flags, typed=[line])

    for _ in range(moves):
        for move in there.sample(ELSEWHERE, 2) if is_busy else ():
            # Outside a fight, that would be for everyone.
            if move[2] != "tell all Rain" or Session(file, "Canal").state.order:
                typed(*move)
        who, fight, line = here.choice(HERE)
        reply = typed(who, fight, line, *here.choice([(), ("--json",)]) * (who != "gm"))
        yield reply if who != "gm" or line.startswith("post") else (line, reply.err)
    for viewer in (("--as", "east"), ("--fight", "Arena")):
        yield fursa("watch", file, "--once", *viewer)
        yield fursa("log", file, "--players", *viewer)
        yield fursa("log", file, "--players", "--recap", *viewer)
        yield fursa("log", file, "--players", "--last", "--format", "bbcode", *viewer)
    rig = Rig(file, seat="east", size=(120, 36))
    yield from (rig.press(keys).screen for keys in ("down", "V", "?"))
    rig.close()


@pytest.mark.seeds(1, 6)
def test_a_busy_war_and_a_quiet_one_look_the_same(fursa, tmp_path, seed, share):
    quiet, busy = (list(seen(fursa, tmp_path / str(n), seed, n, int(25 * share))) for n in (0, 1))
    for first, second in zip(quiet, busy, strict=True):
        assert first == second
    assert "White Queen joins the fight" in str(quiet)
    assert "Fight: Canal" in fursa("log", tmp_path / "1" / "war.toml").out
