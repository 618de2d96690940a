"""Time every verb and every menu entry, on a small campaign and on one ten times its size.

python -m benchmarks.sweep [--seed N]
"""

import argparse
import gc
import io
import os
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from unittest.mock import patch

import tomli_w

from campaigns import disk
from campaigns.file import editing
from campaigns.session import Session
from tests.app.rig import Rig
from tui.app.control.shortcuts import shortcut_summaries
from tui.cli import main as fursa

_SHEETS, _ENDED_FIGHTS, _COMBATANTS, _SEATS = 40, 40, 10, 4  # in the small campaign
_SCALE, _WORST = 10, 10
_LEAVING = ("quit", "editor", "campaigns")  # the app, so that there is nothing to time
# For each verb, what must be played first, then the line to time. P0 has the turn, against P1.
# A verb that is missing here is played bare, and the sweep stops if that is refused.
_LINES = {
    "attack": ["attack P1"], "test": ["test agility"], "oppose": ["oppose P1 agility"],
    "study": ["study P1"], "rephase": ["dephase", "rephase P0"], "share": ["share M0 P0 1"],
    "seal": ["seal restore P0"], "sever": ["sever P0"], "pact": ["sever P0", "pact P0 M0"],
    "finale": ["finale s0"], "recover": ["recover all rest"], "use": ["use Mend P0"],
    "start": ["end", "start Battle"], "add": ["add Extra score=5"], "remove": ["remove P1"],
    "init": ["init P1 3"], "move": ["move P1 P3"], "delay": ["delay P3"], "turn": ["turn P3"],
    "keep": ["add Extra score=5", "keep Extra"], "forget": ["damage Lost 1", "forget"],
    "damage": ["damage all 1"], "heal": ["heal all 1"], "set": ["set P1 fursa 1"],
    "condition": ["condition all Wet"], "cure": ["condition all Wet", "cure all Wet"],
    "hide": ["hide P1"], "reveal": ["hide P1", "reveal P1"], "unmask": ["unmask P1"],
    "tell": ["tell all Rain"], "ally": ["ally s0 s1"], "betray": ["ally s0 s1", "betray s0 s1"],
    "note": ["note Rain"], "remind": ["remind Rain"], "roll": ["roll 3d6"],
    "odds": ["odds attack P1"], "redo": ["undo", "redo"], "reload": ["attack P1", "reload"],
    "strike": ["strike 2"], "amend": ["amend 2 note Fog"], "insert": ["insert 2 note Fog"],
}  # fmt: skip
_TOOLS = ("check", "log", "log --recap", "log --all-fights", "log --as s1", "watch --once")
Times = dict[str, float]


def _sheets(game: str, pairs: int, dice: random.Random) -> Iterator[dict[str, object]]:
    for n in range(pairs):
        own = {"side": f"s{n % _SEATS}", **({"seat": f"s{n}"} if n < _SEATS else {})}
        fighter = {"name": f"P{n}", "alias": f"Mask {n}", "skills": [{"name": "Mend", "heals": 1}]}
        if game == "grail":
            stats = {key: dice.randint(10, 20) for key in ("melee", "endurance", "magic")}
            fighter |= {"armour": 1, "riding": 1, "legend": 0, "phantasm": {"name": "Glory"}}
            yield {**fighter, **own, "kind": "servant", "master": f"M{n}", "stats": stats}
            yield {"name": f"M{n}", **own, "kind": "master"}
        else:
            traits, bow = {"might": dice.randint(4, 9)}, {"name": "bow", "shots": 3}
            yield {**fighter, **own, "traits": traits, "weapons": [bow]}
            yield {"name": f"M{n}", **own, "traits": traits}


def _timed(work: Callable[[], object]) -> float:
    gc.collect()  # or what came before would be cleared on this one's time
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _build(file: Path, game: str, scale: int, seed: int) -> Times:
    """Many duels that are over, each under its own name, and then one battle that is running."""
    dice, pairs = random.Random(seed), _SHEETS * scale // 2
    cast = [{"name": f"P{n}", "init": 900 - n} for n in range(_COMBATANTS * scale)]
    tables = {"ruleset": game, "character": [*_sheets(game, pairs, dice), {"name": "Lost"}]}
    file.parent.mkdir(parents=True)
    file.write_text(tomli_w.dumps(tables | {"encounter": [{"name": "Battle", "combatants": cast}]}))
    duels = []
    for n in range(_ENDED_FIGHTS * scale):
        one, other = dice.sample(range(pairs), 2)
        duels += [f"fight Duel{n}", f"add P{one} init=2", f"add P{other} init=1", "start"]
        duels += [f"test agility by=P{one}", "end"]
    joining = [f"add X{n} score=5 init={n}" for n in range(29 * scale)]
    times = {"playing the duels": _run(file, "run", "--seed", str(seed), typed=duels)}
    times["adding combatants one by one"] = _run(_copy(file), "run", typed=joining)
    _run(file, "run", typed=["start Battle", "note One", "note Two", "note Three"])
    return times


def _copy(file: Path) -> Path:
    folder = file.parent.with_name("copy")
    shutil.rmtree(folder, ignore_errors=True)
    shutil.rmtree(disk.own_file("seen", folder / f"{file.stem}.play"), ignore_errors=True)
    return shutil.copytree(file.parent, folder) / file.name


def _run(file: Path, command: str, *flags: str, typed: list[str] | None = None) -> float:
    """The whole program but for Python's start and the imports."""
    stdin, said = io.TextIOWrapper(io.BytesIO("\n".join(typed or []).encode())), io.StringIO()
    with patch("sys.stdin", stdin), redirect_stdout(io.StringIO()), redirect_stderr(said):
        gc.collect()
        began, status = time.perf_counter(), fursa([command, str(file), *flags])
    if status:
        sys.exit(f"{command} {(typed or [])[-3:]} failed: {said.getvalue()[-500:]}")
    return time.perf_counter() - began


def _in_line_mode(file: Path) -> Times:
    times = {"opening": _run(file, "run")}
    for verb in Session(file).campaign.verbs:
        *first, line = _LINES.get(verb.name, [verb.name])
        _run(copy := _copy(file), "run", typed=first)
        if verb.name == "forget":
            editing.delete(copy, "character", "Lost")
        times[f"`{verb.name}`"] = _run(copy, "run", typed=[line])
    return times | {f"`fursa {each}`": _run(file, *each.split()) for each in _TOOLS}


def _in_the_app(file: Path) -> Times:
    """From the entry to its painted screen, with no terminal."""
    app, times = Rig(_copy(file), size=(120, 36)), {}
    for name in shortcut_summaries(app.app.fight.controller):
        if name in _LEAVING:
            continue

        def perform(name: str = name) -> None:
            with app.app.showing_refusals():
                app.app.fight.action_perform(name)

        head = app.session.journal.head
        times[f"menu: {name}"] = _timed(lambda: (app.call(perform), app.screen))
        app.press("escape escape escape")
        if app.session.journal.head != head:
            app.call(partial(perform, "redo" if name == "undo" else "undo"))
            app.press("y" if "Go ahead" in app.screen else "escape")
    app.close()
    return times


def _table(title: str, rows: list[tuple[str, float, float]]) -> None:
    print(f"\n| {title} | Small | Large | Ratio |\n|---|--:|--:|--:|")
    for what, small, large in rows[:_WORST]:
        print(f"| {what} | {small * 1e3:,.0f} ms | {large * 1e3:,.0f} ms | {large / small:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=random.randrange(10_000))
    seed, rows = parser.parse_args().seed, []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update({f"XDG_{name}_HOME": scratch for name in ("CONFIG", "DATA", "STATE")})
        os.environ.update(LANGUAGE="en", SSH_TTY="none")  # which keeps the clipboard out of it
        for game in ("grail", "loss"):
            sizes = []
            for n, scale in enumerate((1, 1, _SCALE)):  # the first only loads the modules
                file = Path(scratch, f"{game}{n}", "own", "war.toml")
                times = _build(file, game, scale, seed)
                sizes.append(times | _in_line_mode(file) | _in_the_app(file))
            rows += [(f"{game}: {what}", sizes[1][what], t) for what, t in sizes[2].items()]
    print(f"Seed {seed}: {len(rows)} things timed.")
    _table("Fastest to grow", sorted(rows, key=lambda row: -row[2] / row[1]))
    by_time = sorted(rows, key=lambda row: -row[2])
    _table("Slowest in line mode", [row for row in by_time if "`" in row[0]])
    _table("Slowest in the app", [row for row in by_time if "menu:" in row[0]])


if __name__ == "__main__":
    main()
