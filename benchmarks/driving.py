"""Timing a program from the far side of a pty. Memory and CPU come from Linux's /proc."""

import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

from campaigns.session import Session
from tests.terminal.emulator import (
    DOWN,
    ENTER,
    FURSA,
    LEFT,
    PATIENCE,
    RIGHT,
    TAB,
    UP,
    Emulator,
)

SIZE = (120, 36)
_QUIET = 0.025  # seconds with no output, after which a key's result is taken to be complete


@dataclass(eq=False)
class Subject:
    """A program under test and its samples. With no campaign file, it is the bare app."""

    file: Path | None = None
    openings: list[float] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)
    forms: list[float] = field(default_factory=list)
    memory: int = 0
    idle_bytes: int = 0
    idle_cpu: float = 0.0

    def open(self, controlling: bool = True) -> Emulator:
        """Timed until the footer's text arrives, which is the last row of the first full frame."""
        bare = [sys.executable, Path(__file__).with_name("bare.py")]
        command, footer = ([FURSA, self.file], b"help") if self.file else (bare, b"next turn")
        began = time.perf_counter()
        terminal = Emulator(*command, size=SIZE, controlling=controlling)
        self.openings.append(arrival(terminal, footer) - began)
        while terminal.read(0.15):
            pass
        return terminal

    def keys(self) -> Iterator[str]:
        if not self.file:
            return cycle("n")
        return _turns(self.file.with_suffix(".play") / "pending.toml")

    def press(self, terminal: Emulator, key: str) -> None:
        """Timed until the last byte of the repaint."""
        time.sleep(random.random() / 200)  # so as not to fall in step with the program's timers
        size, began = len(terminal.received), time.perf_counter()
        terminal.send(key)
        if not terminal.read(PATIENCE):
            raise RuntimeError(f"{key!r} painted nothing:\n{terminal.text}")
        ended = time.perf_counter()
        while terminal.read(_QUIET):
            ended = time.perf_counter()
        self.delays.append(ended - began)
        self.sizes.append(len(terminal.received) - size)

    def open_form(self, terminal: Emulator) -> None:
        """Timed from `e` until the last byte of the selected character's form."""
        size, began = len(terminal.received), time.perf_counter()
        terminal.send("e")
        ended = arrival(terminal, b"Alias", size)
        while terminal.read(0.5):  # a form may come in several frames
            ended = time.perf_counter()
        self.forms.append(ended - began)


def _turns(pending: Path) -> Iterator[str]:
    """A GM's turns. An attack has as many steps as its dice give it."""
    while True:
        yield from (DOWN, "a", RIGHT, RIGHT, LEFT, LEFT, TAB, RIGHT, LEFT, ENTER)
        while pending.exists():
            yield ENTER
        yield from (DOWN, DOWN, UP, "d", "2", ENTER, "u", "n")


def arrival(terminal: Emulator, text: bytes, since: int = 0) -> float:
    deadline = time.perf_counter() + PATIENCE
    while terminal.received.find(text, since) < 0:
        if not terminal.read(PATIENCE) or time.perf_counter() > deadline:
            raise RuntimeError(f"{text!r} never came:\n{terminal.text}")
    return time.perf_counter()


def peak_memory(terminal: Emulator) -> int:
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


def memory_of(*command: str | Path) -> int:
    """Read as its output ends: a child's `ru_maxrss` would count what it had of its parent's."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        peak = 0
        while process.stdout and process.stdout.read(4096):
            status = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2]
            peak = int(status.split()[0]) * 1024 if status else peak
    return peak


def cpu_seconds(terminal: Emulator) -> float:
    threads = Path(f"/proc/{terminal.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def rest(playing: list[tuple[Subject, Emulator]], seconds: float) -> None:
    before = [(len(terminal.received), cpu_seconds(terminal)) for _subject, terminal in playing]
    time.sleep(seconds)
    for (subject, terminal), (size, cpu) in zip(playing, before, strict=True):
        terminal.read(0)
        subject.idle_bytes = len(terminal.received) - size
        subject.idle_cpu = (cpu_seconds(terminal) - cpu) / seconds


def hang_up_delay(file: Path, sighup: bool) -> float:
    with Subject(file).open(controlling=sighup) as terminal:
        began = time.perf_counter()
        terminal.hang_up()
        terminal.process.wait(PATIENCE)
        return time.perf_counter() - began


def watch_delays(file: Path, times: int) -> list[float]:
    """From the GM's key to the last byte of the players' repaint."""
    delays = []
    with Subject(file).open() as gm, Emulator(FURSA, "watch", file, size=SIZE) as players:
        arrival(players, b"help")
        for _ in range(times):
            while players.read(0.05 + random.random() / 5) or gm.read(0):
                pass
            began = time.perf_counter()
            gm.send("n")
            if not players.read(PATIENCE):
                raise RuntimeError(f"The players saw nothing:\n{players.text}")
            ended = time.perf_counter()
            while players.read(_QUIET):
                ended = time.perf_counter()
            delays.append(ended - began)
    return delays


def seat_delays(file: Path, seats: int, times: int) -> list[float]:
    """From the attacker's Enter to the defender's strip, with the GM and every seat open."""
    session, delays = Session(file), []
    session.shared.join()
    with ExitStack() as stack:
        screens = {"gm": stack.enter_context(Subject(file).open())}
        for n in range(1, seats + 1):
            seat = Emulator(FURSA, "join", file, f"seat{n}", size=SIZE)
            arrival(screens.setdefault(f"seat{n}", stack.enter_context(seat)), b"help")

        def settle() -> None:
            time.sleep(0.5 + random.random() / 5)
            for screen in screens.values():
                while screen.read(0):
                    pass

        attacker = screens[session.scene()[session.state.fight.active].sheet.seat]
        for _ in range(times):
            attacker.send("a")
            settle()
            session.refresh()
            target = session.action.line.removeprefix("attack ") if session.action else ""
            defender = screens[session.scene().find(target).sheet.seat]
            began, since = time.perf_counter(), len(defender.received)
            attacker.send(ENTER)
            delays.append(arrival(defender, b"decides", since) - began)
            settle()
            screens["gm"].send("u")
            settle()
    return delays
