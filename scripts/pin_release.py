"""Have a checkout of a release save a campaign of each game, and note what it reads in them.

Usage: python scripts/pin_release.py CHECKOUT FORMAT

The tests then hold every later Fursa to the same log, undos and open action.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"
# What a release does not know, it refuses. A pair is an edit of the campaign file.
PLAY = {
    "grail": [
        ("start betrayal", "attack Dolon by=Hector effort=3", "next", "damage Hector 2", "post"),
        ['name = "Hector"', 'name = "Priamide"\nwas = ["Hector"]'],
        ("damage Priamide 1", "note Dusk", "amend 2 damage Priamide 3", "damage Inès 99", "post"),
        ("heal Priamide 1", "undo", "redo", "condition Priamide Wet turns=2", "strike 1", "next"),
    ],
    "loss": [
        ("start betrayal", "attack Dolon by=Anne", "next", "damage Anne 4", "damage Deckhand1 10"),
        ['name = "Anne"', 'name = "Mary"\nwas = ["Anne"]'],
        ("damage Ching 99", "note Dawn", "insert 2 heal Mary 1", "post", "next", "undo"),
    ],
}
OPEN = {"grail": "attack Rider by=Priamide", "loss": "attack Dolon by=Mary"}


def pin(checkout: Path, folder: Path, game: str) -> None:
    def fursa(*arguments: object, lines: tuple[str, ...] = ()) -> list[str]:
        command = [sys.executable, "-m", "tui", *map(str, arguments), "--lang", "en"]
        typed = "".join(f"{line}\n" for line in lines)
        done = subprocess.run(command, cwd=checkout, input=typed, capture_output=True, text=True)
        return done.stdout.splitlines()

    def replies(file: Path, *lines: str, flags: tuple[str, ...] = ()) -> list[dict]:
        return list(map(json.loads, fursa("run", file, "--json", *flags, lines=lines)))

    file = Path(shutil.copy(FIXTURES / f"{game}.toml", folder))
    fursa("run", file, "--seed", 5)
    for part in PLAY[game]:
        if isinstance(part, list):
            file.write_text(file.read_text("utf-8").replace(*part, 1), "utf-8")
        else:
            replies(file, *part)
    replies(file, OPEN[game], "ok", flags=("--step",))
    (file.with_suffix(".play") / "lock").unlink(missing_ok=True)
    with TemporaryDirectory() as scratch:
        one, other = (shutil.copytree(folder, Path(scratch, n)) / file.name for n in "12")
        read = {
            "log": fursa("log", one),
            "finished": replies(one, "finish", flags=("--step",))[0]["state"],
            "undone": [r["state"] for r in replies(other, "show", *["undo"] * 20) if r["ok"]],
        }
    file.with_suffix(".json").write_text(json.dumps(read, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    (folder := FIXTURES / f"format-{sys.argv[2]}" / "release").mkdir(parents=True)
    for game in PLAY:
        pin(Path(sys.argv[1]), folder, game)
