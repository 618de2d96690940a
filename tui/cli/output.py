"""Printing. Every line passes through here, so no control character reaches a terminal."""

import sys
from collections.abc import Iterable

from campaigns.errors import Problem
from tui.games.summaries import problem_text
from tui.wording.text import Line, plain, printable


def show(rows: Iterable[Line | str]) -> None:
    for row in rows:
        print((printable(row) if isinstance(row, str) else plain(row)).rstrip())
    sys.stdout.flush()


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def complain_of(problems: Iterable[Problem]) -> None:
    for problem in problems:
        complain(problem_text(problem))
