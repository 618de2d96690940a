"""`fursa sim`: how dangerous a prepared encounter is."""

import json
import sys
from pathlib import Path

from campaigns.file import source
from campaigns.session import fresh_seed
from engine.play.simulator import Rehearsal
from engine.table.encounters import find_encounter
from tui.cli.output import show
from tui.wording import forecasts, language
from tui.wording.text import plain

INTERRUPTED = 130


def sim(file: Path, encounter: str, runs: int, seed: int | None, in_json: bool) -> int:
    campaign = source.load(file).campaign
    seed = fresh_seed() % 10_000 if seed is None else seed
    rehearsal = Rehearsal(campaign, find_encounter(campaign, encounter), runs, seed)
    status = _play(rehearsal)
    if in_json:
        language.speak("en")
        print(json.dumps(_as_json(rehearsal)))
    else:
        show(forecasts.report(rehearsal, 78))
    return status


def _play(rehearsal: Rehearsal) -> int:
    """Ctrl+C stops early, and the runs that were finished are still reported."""
    watched, drawn = sys.stderr.isatty(), -1
    try:
        for _ in rehearsal.play():
            if watched and (hundredths := 100 * rehearsal.tally.runs // rehearsal.runs) != drawn:
                drawn = hundredths
                print(
                    "\r" + plain(forecasts.progress(rehearsal, 40)),
                    end="",
                    file=sys.stderr,
                    flush=True,
                )
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        if watched:
            print("\r" + " " * 60 + "\r", end="", file=sys.stderr, flush=True)
    return 0


def _as_json(rehearsal: Rehearsal) -> dict[str, object]:
    tally = rehearsal.tally
    return {
        "encounter": rehearsal.encounter.name,
        "runs": tally.runs,
        "seed": rehearsal.seed,
        "sides": {
            forecasts.side_name(tally, team): {
                "win": tally.share(tally.wins[team]),
                "margin": tally.margin(tally.wins[team]),
            }
            for team in tally.sides
        },
        "stalemate": tally.share(tally.stalemates),
        "falls": {name: tally.share(count) for name, count in tally.falls.items()},
        "mean_rounds": tally.mean_length,
        "rounds": {str(rounds): count for rounds, count in sorted(tally.lengths.items())},
    }
