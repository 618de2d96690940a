"""Kill `fursa run` at random moments, and check that nothing it acknowledged is lost.

    python benchmarks/soak.py [--kills 200] [--seed 1]

One campaign lives through every kill. A twin plays the same commands and is never killed: after
each kill the save must equal the twin at the last acknowledged command, or at the one after it.
As many kills then strike two processes that write at once, each in a fight of its own.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path

from campaigns.saves import repair
from campaigns.session import Session
from engine.messages import Refusal
from tui.viewers.gm import Gm

CAMPAIGN = """\
ruleset = "loss"

[[character]]
name = "Castor"
talents = { melee = 9, dodge = 6 }

[[character]]
name = "Pollux"
talents = { brawl = 9, dodge = 6 }
"""
OPENING = ("add Castor", "add Pollux", "start")
MOVES = (
    "attack Pollux by=Castor exploits=1",
    "attack Castor by=Pollux",
    "set all wounds 0",
    "condition Castor dazed turns=2",
    "note é 龍",
    "next",
    "undo",
    "redo",
)
BATCH = 150  # their replies overflow a pipe, so the process cannot finish before it is killed


def run_command(twin: Session, line: str) -> bool:
    try:
        return bool(Gm(twin).run(line, stepping=False))
    except Refusal:
        return False


def position(session: Session) -> object:
    journal = session.journal
    return (journal.revision, journal.head, journal.redo, session.state)


def play_until_killed(
    file: Path, lines: list[str], chance: random.Random, *flags: str
) -> list[bool]:
    """Whether each command that got a whole reply was accepted."""
    command = [sys.executable, "-m", "tui", "run", str(file), "--json", *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin and child.stdout
        child.stdin.write("".join(f"{line}\n" for line in lines).encode())
        child.stdin.flush()
        output = child.stdout.readline()  # a kill during the imports would prove little
        time.sleep(chance.uniform(0, 0.08))
        child.kill()
        output += child.stdout.read()
    return [json.loads(reply)["ok"] for reply in output.split(b"\n")[:-1]]


def soak(folder: Path, kills: int, seed: int) -> Counter[str]:
    chance, results = random.Random(seed), Counter[str]()
    file, twin_file = folder / "killed.toml", folder / "twin.toml"
    for each in (file, twin_file):
        each.write_text(CAMPAIGN, "utf-8")
        twin = Session(each)
        twin.reseed(seed)
        for line in OPENING:
            twin.run(line)
    for _ in range(kills):
        lines = chance.choices(MOVES, k=BATCH)
        accepted = play_until_killed(file, lines, chance)
        if not accepted or accepted != [run_command(twin, line) for line in lines[: len(accepted)]]:
            raise AssertionError("The replies are not the twin's.")
        found = position(Session(file))
        ahead = found != position(twin) and run_command(twin, lines[len(accepted)])
        if found != position(twin) or repair.problems(file.with_suffix(".play")):
            raise AssertionError(f"Play was lost near revision {twin.journal.revision}.")
        results["opened one command later" if ahead else "opened at the last reply"] += 1
    results["records"] = twin.journal.revision
    return results


def soak_two_fights(folder: Path, kills: int, seed: int) -> Counter[str]:
    """Each writer's commands must stand in order, up to its last reply or the one after."""
    (file := folder / "war.toml").write_text(CAMPAIGN, "utf-8")
    chance, results = random.Random(seed), Counter[str]()
    for name in ("Castor", "Pollux"):
        for line in (f"add {name}", "start"):
            Session(file, name).run(line)

    def write(fight: str, turn: int, chance: random.Random) -> tuple[str, list[str], int]:
        lines = [f"roll 2d6 {fight} {turn} {n}" if n % 3 else "next" for n in range(1, BATCH)]
        accepted = play_until_killed(file, lines, chance, "--fight", fight)
        if not all(accepted):
            raise AssertionError("A command was refused.")
        return fight, lines, len(accepted)

    for turn in range(kills):
        since = Session(file).journal.revision
        with ThreadPoolExecutor() as pool:
            jobs = [
                pool.submit(write, name, turn, random.Random(chance.random()))
                for name in ("Castor", "Pollux")
            ]
        for fight, lines, count in (job.result() for job in jobs):
            new = takewhile(
                lambda each, since=since: each.revision > since, Session(file, fight).history()
            )
            if [each.line for each in new][::-1] not in (lines[:count], lines[: count + 1]):
                raise AssertionError(f"Play was lost in {fight} after revision {since}.")
            results["commands acknowledged in two fights"] += count
    if repair.problems(file.with_suffix(".play")):
        raise AssertionError("The save is damaged.")
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Kill `fursa run` at random moments.")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for part in (soak, soak_two_fights):
            for what, number in sorted(part(Path(scratch), args.kills, args.seed).items()):
                print(f"{what}: {number}")
    print(f"Nothing was lost in {args.kills} kills of one writer, and as many of two.")
