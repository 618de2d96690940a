"""Finding the tables in which each row is one thing, and the first row names the columns."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple


class Table(NamedTuple):
    titles: list[str]
    rows: list[list[str]]


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("|")]


def apart(lines: Sequence[str], is_known: Callable[[str], bool]) -> Iterator[Table | list[str]]:
    """The tables whose first title is known, and the runs of lines around them."""
    start = index = 0
    while index < len(lines):
        if table := _table_at(index, lines, is_known):
            yield from (list(lines[start:index]), table)
            start = index = index + 1 + len(table.rows)
        else:
            index += 1
    yield list(lines[start:])


def _table_at(index: int, lines: Sequence[str], is_known: Callable[[str], bool]) -> Table | None:
    titles = _cells(lines[index])
    # A title that comes twice means two lists side by side, which read as plain lines.
    if not (1 < len(set(titles)) == len(titles) and is_known(titles[0])):
        return None
    if re.search(r"[\d:]", lines[index]):
        return None
    below = (_cells(lines[at]) for at in range(index + 1, len(lines)))
    rows = list(takewhile(lambda row: _is_a_row(row, len(titles)), below))
    return Table(titles, [row + [""] * (len(titles) - len(row)) for row in rows]) if rows else None


def _is_a_row(cells: list[str], columns: int) -> bool:
    """Whether cells form a row of the table. Its last cells may have been empty."""
    return 1 < len(cells) <= columns and bool(re.search(r"[\d?]", "".join(cells[1:])))
