"""`fursa sim`: how dangerous a prepared encounter is."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from campaigns import rehearsing
from campaigns.file import source
from campaigns.store import fresh_seed
from engine.table.encounters import find_encounter
from engine.table.rehearsal import Rehearsal
from tui.cli.output import show
from tui.games.registry import use_words_of
from tui.wording import language
from tui.wording.reports import rehearsal_report
from tui.wording.text import LINE_WIDTH, plain

INTERRUPTED = 130


def sim(file: Path, encounter: str, runs: int, seed: int | None, in_json: bool) -> int:
    loaded = source.load(file)
    use_words_of(loaded.campaign.ruleset)
    campaign = loaded.campaign
    seed = fresh_seed() % 10_000 if seed is None else seed
    rehearsal = Rehearsal(campaign, find_encounter(campaign, encounter), runs, seed)
    with closing(rehearsing.play(rehearsal, loaded.data)) as turns:
        status = _play(rehearsal, turns)
    if in_json:
        language.set_language("en")
        print(json.dumps(_as_json(rehearsal)))
    else:
        show(rehearsal_report.report(rehearsal, LINE_WIDTH))
    return status


def _play(rehearsal: Rehearsal, turns: Iterator[object]) -> int:
    """Ctrl+C stops early, and the runs that were finished are still reported."""
    watched, drawn = sys.stderr.isatty(), -1
    try:
        for _ in turns:
            if watched and (hundredths := 100 * rehearsal.results.runs // rehearsal.runs) != drawn:
                drawn = hundredths
                _draw(plain(rehearsal_report.progress(rehearsal, 40)))
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        if watched:
            _draw(" " * 60 + "\r")
    return 0


def _draw(text: str) -> None:
    print(f"\r{text}", end="", file=sys.stderr, flush=True)


def _as_json(rehearsal: Rehearsal) -> dict[str, object]:
    results = rehearsal.results
    return {
        "encounter": rehearsal.encounter.name,
        "runs": results.runs,
        "seed": rehearsal.seed,
        "sides": {
            rehearsal_report.side_name(results, team): {
                "win": results.share(results.wins[team]),
                "margin": results.margin(results.wins[team]),
            }
            for team in results.sides
        },
        "stalemate": results.share(results.stalemates),
        "falls": {name: results.share(count) for name, count in results.falls.items()},
        "mean_rounds": results.mean_length,
        "rounds": {str(rounds): count for rounds, count in sorted(results.lengths.items())},
    }
