"""A rehearsal's results as lines, for `fursa sim` and for the app."""

from engine import limits
from engine.play.character import Character
from engine.play.groups import called, stem
from engine.table.rehearsal import Rehearsal, Results
from tui.wording.language import _, decimal, ngettext, percent
from tui.wording.text import Line, bar, bold, dim, fit, line, styled, width
from tui.wording.words import default_side

_MOST_BARS = 10
CLOSE = 0.65  # the most that a side wins of a close fight


def side_name(results: Results, team: str) -> str:
    return results.sides[team] or default_side(team == "-players")


def progress(rehearsal: Rehearsal, room: int) -> Line:
    done = rehearsal.results.runs
    return line(bar(done / rehearsal.runs, room, "accent"), f" {done}/{rehearsal.runs}")


def verdict(results: Results) -> Line:
    """What the figures mean for the evening."""
    team, wins = max(
        ((team, results.wins[team]) for team in results.sides), key=lambda each: each[1]
    )
    if results.stalemates > wins:
        text = _("It drags on: give one side a way to hurt the other.")
    elif results.share(wins) <= CLOSE:
        text = _("A close fight: either side can win it.")
    else:
        text = _(
            "One-sided, in favour of: {side}. Change the numbers, or plan a way out.",
            side=side_name(results, team),
        )
    return styled(text, "warn")


def report(rehearsal: Rehearsal, room: int) -> list[Line]:
    results = rehearsal.results
    wins = {side_name(results, team): results.wins[team] for team in results.sides}
    wins[_("stalemate")] = results.stalemates
    falls = _falls(rehearsal)
    label_room = min(24, max(width(line(name)) for name in (*wins, *falls))) + 1
    bar_room = max(8, min(40, room - label_room - 16))

    def row(label: str, count: float, style: str, scale: float = 1.0, note: str = "") -> Line:
        share = results.share(count)
        gauge = bar(share / scale, bar_room, style)
        return line("  ", fit(label, label_room), gauge, bold(f" {percent(share):>4}"), dim(note))

    lengths = _buckets(results)
    tallest = results.share(max(lengths.values(), default=0)) or 1.0
    runs = ngettext("{n} run", "{n} runs", results.runs)
    fallen = (
        _("Who falls, starting as they stand now")
        if rehearsal.start
        else _("Who falls, starting unhurt")
    )
    return [
        line(
            bold(rehearsal.encounter.name),
            dim(f" · {runs} · " + _("seed {seed}", seed=rehearsal.seed)),
        ),
        styled(_("Who wins (95% margin)"), "title"),
        *(
            row(name, n, "good", note=f" ± {decimal(100 * results.margin(n))}")
            for name, n in wins.items()
        ),
        styled(fallen, "title"),
        *(row(name, n, "bad") for name, n in falls.items()),
        styled(_("Rounds (mean {mean})", mean=decimal(results.mean_length)), "title"),
        *(row(label, n, "magic", tallest) for label, n in lengths.items()),
    ]


def _falls(rehearsal: Rehearsal) -> dict[str, float]:
    """How often each falls, by side. The copies of one sheet share a row, with their mean."""
    rows: dict[tuple[str, str], list[Character]] = {}
    for who in sorted(rehearsal.cast, key=lambda who: (not who.sheet.player, who.team, who.name)):
        shared = stem(who, who.name)
        rows.setdefault((shared, "" if shared else who.name), []).append(who)
    falls = rehearsal.results.falls
    return {called(row): sum(falls[who.name] for who in row) / len(row) for row in rows.values()}


def _buckets(results: Results) -> dict[str, int]:
    """One bar for each length, with the long tail gathered into the last."""
    if not results.lengths:
        return {}
    lengths = sorted(results.lengths.elements())
    first, last = lengths[0], lengths[len(lengths) * 97 // 100]
    size = (last - first) // _MOST_BARS + 1
    buckets = {}
    for start in range(first, last + 1, size):
        end = start + size - 1
        label = str(start) if size == 1 else f"{start}–{end}"
        if end >= last and lengths[-1] > end:
            label, end = f"{start}+", limits.ROUNDS
        buckets[label] = sum(results.lengths[rounds] for rounds in range(start, end + 1))
    return buckets
