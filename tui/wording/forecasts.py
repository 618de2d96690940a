"""A rehearsal's results as lines, for `fursa sim` and for the app."""

from engine import limits
from engine.play.simulator import Rehearsal, Tally
from tui.wording.language import _, decimal, ngettext, percent
from tui.wording.text import Line, Span, bar, bold, dim, fit, line, width

_MOST_BARS = 10


def side_name(tally: Tally, team: str) -> str:
    return tally.sides[team] or (_("the players") if team == "-players" else _("the others"))


def progress(rehearsal: Rehearsal, room: int) -> Line:
    done = rehearsal.tally.runs
    return line(bar(done / rehearsal.runs, room, "accent"), f" {done}/{rehearsal.runs}")


def report(rehearsal: Rehearsal, room: int) -> list[Line]:
    tally = rehearsal.tally
    wins = {side_name(tally, team): tally.wins[team] for team in tally.sides}
    wins[_("stalemate")] = tally.stalemates
    label_room = min(24, max(width(line(name)) for name in (*wins, *tally.falls))) + 1
    bar_room = max(8, min(40, room - label_room - 16))

    def row(label: str, count: int, style: str, scale: float = 1.0, note: str = "") -> Line:
        share = tally.share(count)
        gauge = bar(share / scale, bar_room, style)
        return line("  ", fit(label, label_room), gauge, bold(f" {percent(share):>4}"), dim(note))

    lengths = _buckets(tally)
    tallest = tally.share(max(lengths.values(), default=0)) or 1.0
    runs = ngettext("{n} run", "{n} runs", tally.runs)
    return [
        line(
            bold(rehearsal.encounter.name),
            dim(f" · {runs} · " + _("seed {seed}", seed=rehearsal.seed)),
        ),
        line(Span(_("Who wins (95% margin)"), "title")),
        *(
            row(name, n, "good", note=f" ± {decimal(100 * tally.margin(n))}")
            for name, n in wins.items()
        ),
        line(Span(_("Who falls"), "title")),
        *(row(name, n, "bad") for name, n in tally.falls.items()),
        line(Span(_("Rounds (mean {mean})", mean=decimal(tally.mean_length)), "title")),
        *(row(label, n, "magic", tallest) for label, n in lengths.items()),
    ]


def _buckets(tally: Tally) -> dict[str, int]:
    """One bar for each length, with the long tail gathered into the last."""
    if not tally.lengths:
        return {}
    lengths = sorted(tally.lengths.elements())
    first, last = lengths[0], lengths[len(lengths) * 97 // 100]
    size = (last - first) // _MOST_BARS + 1
    buckets = {}
    for start in range(first, last + 1, size):
        end = start + size - 1
        label = str(start) if size == 1 else f"{start}–{end}"
        if end >= last and lengths[-1] > end:
            label, end = f"{start}+", limits.ROUNDS
        buckets[label] = sum(tally.lengths[rounds] for rounds in range(start, end + 1))
    return buckets
