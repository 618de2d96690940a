"""Campaigns to play on, and the program both in this process and in one of its own."""

import io
import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest

from campaigns.session import Session
from tui.cli import program as cli

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def replies(self):
        return [json.loads(row) for row in self.out.splitlines()]


@pytest.fixture
def fursa(monkeypatch, capsys):
    def call(*args, typed=()):
        rows = (row if isinstance(row, bytes) else f"{row}\n".encode() for row in typed)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"".join(rows))))
        return Result(cli.main([str(arg) for arg in args]), *capsys.readouterr())

    return call


@pytest.fixture
def grail(tmp_path):
    return Path(shutil.copy(FIXTURES / "grail.toml", tmp_path))


@pytest.fixture
def loss(tmp_path):
    return Path(shutil.copy(FIXTURES / "loss.toml", tmp_path))


def play(file, *lines):
    session = Session(file)
    for line in lines:
        session.run(line)
    return session


def standing(file):
    """The commands that a fresh opening finds, oldest first."""
    return [record.line for record in Session(file).journal.history()][::-1]


def notes(count):
    return [f"note {number}" for number in range(count)]


def rewrite(file, old, new):
    content = file.read_bytes()
    if b"\r\n" in content and "\r" not in old + new:  # as a file is written on Windows
        old, new = old.replace("\n", "\r\n"), new.replace("\n", "\r\n")
    assert old.encode() in content
    file.write_bytes(content.replace(old.encode(), new.encode()))


def saved(file):
    """The play folder's segments and open actions."""
    return {each.name: each.read_bytes() for each in file.with_suffix(".play").glob("[0p]*.toml")}


def ask(child, line):
    """One line to a `--json` process. With a reply left in a buffer, this would never return."""
    child.stdin.write(f"{line}\n")
    child.stdin.flush()
    return json.loads(child.stdout.readline())


@contextmanager
def running(file, *options):
    command = [sys.executable, "-m", "tui", "run", str(file), "--json", *options]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, encoding="utf-8", **pipes) as child:
        try:
            yield child
        finally:
            child.kill()
