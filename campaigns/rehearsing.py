"""A rehearsal on several cores. Each run has dice of its own, so the figures are the same."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Generator
from contextlib import redirect_stderr, suppress
from multiprocessing.pool import Pool
from typing import Any

from engine.loading import read_campaign
from engine.model.state import State
from engine.names import fold
from engine.rulesets import GAMES, RULESETS
from engine.table.rehearsal import Ending, Rehearsal

_RUNS_EACH = 100  # fewer would be over before another process had started
_MOST_HELPERS = 7
_own: Rehearsal  # in a helper's process


def play(rehearsal: Rehearsal, tables: dict[str, Any]) -> Generator[bool, None, None]:
    """As `Rehearsal.play`, while other processes play from the last run back.

    `tables` are those of the campaign file. Closing this ends the other processes.
    """
    helpers = min((os.cpu_count() or 1) - 1, rehearsal.runs // _RUNS_EACH, _MOST_HELPERS)
    if not helpers:
        yield from rehearsal.play()
        return
    name = fold(rehearsal.encounter.name)
    with _start(helpers, tables, name, rehearsal.seed, rehearsal.start) as pool:
        endings = pool.imap(_ending_of, reversed(range(rehearsal.runs)))
        for is_between_runs in rehearsal.play():
            with suppress(multiprocessing.TimeoutError):
                while is_between_runs and rehearsal.results.runs < rehearsal.runs:
                    rehearsal.results.count(endings.next(timeout=0))
            yield is_between_runs


def _start(helpers: int, *arguments: object) -> Pool:
    """Helpers ignore Ctrl+C from their start, so that only this process answers it."""
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        with redirect_stderr(sys.__stderr__):  # Textual's stand-in has no file to hand down
            return multiprocessing.get_context("spawn").Pool(helpers, _get_ready, arguments)
    finally:
        signal.signal(signal.SIGINT, usual)


def _get_ready(tables: dict[str, Any], encounter: str, seed: int, start: State | None) -> None:
    global _own
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # which Windows does not hand down
    campaign, _faults = read_campaign(tables, RULESETS, GAMES)
    assert campaign
    _own = Rehearsal(campaign, campaign.encounters[encounter], 0, seed, start)


def _ending_of(run: int) -> Ending:
    return next(filter(None, _own.turns(run)))
