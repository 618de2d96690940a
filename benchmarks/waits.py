"""What a GM waits for in a long war: whole commands, timed against opening the campaign."""

import resource
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

from campaigns import disk
from tests.terminal.emulator import FURSA

PASTE = "Name: Scribe\nStrength: B\n" + "".join(f"line {n:04}\n" for n in range(4000))


def _children_s_cpu() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _size(file: Path) -> int:
    return sum(each.stat().st_size for each in file.with_suffix(".play").glob("*.toml"))


def timed(
    file: Path, command: str, *flags: str, typed: str = "", repeats: int = 3
) -> tuple[float, float, int]:
    """CPU time, time by the clock and bytes saved, each run on a fresh copy of the campaign."""
    runs = []
    for _ in range(repeats):
        folder = shutil.copytree(file.parent, file.parent.with_name("copy"))
        shutil.rmtree(disk.own_file("seen", folder / f"{file.stem}.play"), ignore_errors=True)
        copy, cpu, began = folder / file.name, _children_s_cpu(), time.perf_counter()
        subprocess.run(
            [FURSA, command, copy, *flags], input=typed.encode(), capture_output=True, check=True
        )
        runs.append(
            (_children_s_cpu() - cpu, time.perf_counter() - began, _size(copy) - _size(file))
        )
        shutil.rmtree(folder)
    cpu, clock, saved = map(median, zip(*runs, strict=True))
    return cpu, clock, int(saved)
