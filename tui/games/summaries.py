"""Characters, the table, problems and odds in a few lines, for the app and for line mode alike."""

from collections.abc import Sequence

from campaigns.errors import Problem
from engine.dice.odds import Odds
from engine.model.sheets import Reminder
from engine.names import listing
from engine.play import effects, fursa_tokens
from engine.play.character import Character
from engine.play.groups import stem
from engine.play.scene import Scene
from engine.table import sheet_changes
from engine.table.alliances import sides_left
from tui.games.registry import view_of
from tui.games.view import Namer, labelled, tokens, true_name
from tui.wording import abilities
from tui.wording.abilities import Mask
from tui.wording.language import _, colon, decimal, ngettext, percent
from tui.wording.text import (
    DOT,
    Line,
    Span,
    bar,
    bold,
    dim,
    flow,
    joined,
    line,
    paragraphs,
    styled,
    wrap,
    wrap_all,
)
from tui.wording.translating import translate
from tui.wording.words import default_side, terms, word

_LONGEST_TRACK = 10  # boxes


def problem_text(problem: Problem, brief: bool = False) -> str:
    file = problem.file.name if brief else str(problem.file)
    where = f"{file}:{problem.line}" if problem.line else file
    warning = _("warning") if problem.warning else ""
    return colon().join(filter(None, [where, warning, problem.place, translate(problem.message)]))


def states(who: Character, plain_only: bool = False) -> list[Span]:
    """Everything to flag about someone, the most pressing first."""
    flags = [Span(f"✗ {word(who.status)}", "bad")] if who.status != "up" else []
    flags += view_of(who.scene.campaign).states(who, secrets=True)
    if due := who.state.due:
        flags.append(dim(_("in round {round}", round=due.round)))
    conditions = (c for c in who.state.conditions if not plain_only or abilities.is_plain(c))
    flags += [Span(abilities.flag(c.name, c), "warn") for c in conditions]
    marks = {"hidden": who.hidden, "delayed": who.state.delayed, "studied": who.state.studied}
    return flags + [dim(word(key)) for key, is_set in marks.items() if is_set]


def sheet_title(who: Character) -> Line:
    role = view_of(who.scene.campaign).role(who, true_name)
    return joined([bold(who.name), role], DOT)


def pool_text(who: Character) -> str:
    at_risk = fursa_tokens.at_risk(who)
    lapsing = (
        ngettext(" ({n} to spend or lose)", " ({n} to spend or lose)", at_risk) if at_risk else ""
    )
    return f"{who.state.fursa} {word('fursa')}{lapsing}" if who.state.fursa else ""


def effect_lines(who: Character, room: int, name: Namer, mask: Mask = str) -> list[Line]:
    """Their conditions that do more than a flag can say, and the auras that reach them.

    `name` gives nothing for someone who is not to be mentioned.
    """
    rows = []
    for condition in who.state.conditions:
        if not abilities.is_plain(condition):
            others = map(who.scene.get, (condition.until, condition.bound_to))
            ends = abilities.limits(*(name(other) if other else "" for other in others))
            facts = abilities.condition_facts(condition, ends)
            rows += abilities.described(Span(mask(condition.name), "warn"), facts, room)
    for source, skill in effects.auras(who):
        if name(source):
            facts = [*abilities.effect_facts(skill), _("from {who}", who=name(source))]
            rows += abilities.described(Span(mask(skill.name), "good"), facts, room)
    return rows


def sheet_lines(who: Character, room: int) -> list[Line]:
    pool = joined([tokens(who), dim(pool_text(who))])
    rows = view_of(who.scene.campaign).numbers(who, room)
    rows += flow([*states(who, plain_only=True), pool], room, DOT)
    rows += effect_lines(who, room, true_name)
    if who.status == "down" and any(each.turns for each in who.state.conditions):
        stuck = _("No turns while down: a condition only runs out if it is set in `rounds`.")
        rows += wrap(styled(stuck, "note"), room)
    rows += view_of(who.scene.campaign).sheet(who, room)
    rows += _set_in_play(who, room)
    number, model = who.state.numbers.get(who.state.home), stem(who, who.alias or who.name)
    renumbered = f"{model} {number}" if number and model else ""
    facts = {"alias": who.alias if renumbered in ("", who.name) else renumbered, "side": who.side}
    shown = [labelled(key, text) for key, text in facts.items() if text]
    rows += flow([*shown, dim(_("player character") if who.sheet.player else "")], room)
    notes = paragraphs(who.sheet.notes, "note") if who.sheet.notes else []
    return rows + wrap_all(notes, room)


def _set_in_play(who: Character, room: int) -> list[Line]:
    """The values that are no longer the file's (T4), less those that show it by themselves."""
    origin = who.state.origin
    if origin and not (origin.like and who.state.changes):  # made up in play, or a plain copy
        return []
    marks = [
        Span(f"{word(str(path[-1]))} {change.in_file or '–'} → {change.in_play or '–'}", "warn")
        for path, change in sheet_changes.changes(who).items()
        if path[0] not in ("stats", "counters", "hidden", "player", "minion")
        and not change.is_a_loss
    ]
    return flow([dim(_("Changed in play:")), *marks], room) if marks else []


def day_text(scene: Scene) -> list[str]:
    """Nothing until the first day is over."""
    return [_("Day {n}", n=scene.day)] if scene.day > 1 else []


def seen_by(scene: Scene, also: Sequence[Character] = ()) -> str:
    """Which seats see a scene's fight, once some more have joined it (T18)."""
    if not (scene.campaign.seats and (scene.order or also)):
        return ""
    if scene.is_public(scene.fight_key):
        return _("seen by all")
    seats = dict.fromkeys(who.sheet.seat for who in (*scene.combatants(), *also) if who.sheet.seat)
    return _("seen by {seats}", seats=listing(seats, 4)) if seats else _("seen by no seat")


def last_side(scene: Scene) -> str:
    """A sentence that says so, once only one of several sides is still in the running."""
    at_first = {who.sheet.team(who.sheet.side) for who in scene.everyone() if who.is_a_contender}
    if scene.winner or len(left := sides_left(scene)) != 1 or len(at_first) < 2:
        return ""
    return _(terms().remarks["last_side"], side=next(iter(left.values())))


def situation(scene: Scene) -> Line:
    fight, active = scene.fight, scene.active
    if not fight.round:
        tally = next(reversed(fight.tallies), _("No fight is running"))
        return joined([*day_text(scene), tally], DOT)
    turn = _("{who}'s turn", who=active.name) if active else _("Nobody can act")
    round_ = _("Round {round}", round=fight.round)
    return joined([*day_text(scene), fight.name, round_, bold(turn)], DOT)


def table_lines(scene: Scene) -> list[Line]:
    """The whole table in words, with no bars: a screen reader can read it out."""
    view, rows = view_of(scene.campaign), [situation(scene)]
    cast = (who for who in scene.everyone() if not who.is_elsewhere)
    for who in [*scene.combatants(), *scene.reinforcements()] or cast:
        mark = ">" if who is scene.active else " "
        initiative = f"{who.state.slot.initiative:>3}" if who.state.slot else ""
        facts = joined([view.vitals(who), pool_text(who), *states(who)], ", ")
        rows.append(line(mark, initiative, f" {who.name}", colon(), facts))
    rows += true_tallies(scene)
    return rows + [line("     ", reminder_text(each)) for each in scene.fight.reminders]


def tallies(scene: Scene, name: Namer, mask: Mask = str) -> dict[str, dict[str, int]]:
    """The scores of long oppositions, less those of whom `name` says nothing."""
    known = {}
    for tally, scores in scene.fight.tallies.items():
        named = ((name(who), n) for key, n in scores.items() if n and (who := scene.get(key)))
        known[mask(tally)] = {who: n for who, n in named if who}
    return {tally: scores for tally, scores in known.items() if scores}


def _open_side(who: Character) -> str:
    """Among rivals, who sides with whom is a secret, so each one stands alone."""
    return "" if who.scene.campaign.has_rivals else default_side(who.sheet.player)


def true_side(who: Character) -> str:
    return who.side or default_side(who.sheet.player)


def tally_lines(
    scene: Scene, name: Namer, mask: Mask = str, side: Namer = _open_side
) -> list[Line]:
    """For each long opposition, the total of each side, and the Fursa that it holds."""
    rows = []
    for tally, scores in scene.fight.tallies.items():
        goal, sides = scene.fight.goals.get(tally), dict[str, list[Character]]()
        people = [who for who in map(scene.get, scores) if who and name(who)]
        is_one_side = len({who.team for who in people}) == 1
        for who in people:
            sides.setdefault(name(who) if is_one_side else side(who) or name(who), []).append(who)
        totals = []
        for label, members in sides.items():
            score, pool = sum(scores[w.key] for w in members), sum(w.state.fursa for w in members)
            held = Span(f"({pool} {word('fursa')})" if pool else "", "fursa")
            called = name(members[0]) if len(members) == 1 else label
            totals.append(joined([called, _track(score, goal) if goal else bold(str(score)), held]))
        if totals:
            rows.append(line(Span(mask(tally), "title"), colon(), joined(totals, DOT)))
    return rows


def _track(score: int, goal: int) -> Line:
    boxes = line(Span("■" * score, "good"), dim("□" * (goal - score)))
    drawn = boxes if goal <= _LONGEST_TRACK else bar(score / goal, _LONGEST_TRACK, "good")
    return line(drawn, bold(f"\u00a0{score}"), dim(f"/{goal}"))


def true_tallies(scene: Scene) -> list[Line]:
    """As the GM reads them."""
    return tally_lines(scene, true_name, side=true_side)


def reminder_text(reminder: Reminder) -> str:
    return _("Round {round}", round=reminder.round) + colon() + reminder.text


def odds_text(odds: Odds) -> str:
    if odds.damage is None or odds.kill is None:
        parts = [_("success {chance}", chance=percent(odds.success))]
    else:
        parts = [
            _("hit {chance}", chance=percent(odds.success)),
            _("mean damage {points}", points=decimal(odds.damage)),
            f"{_(terms().remarks.get('kills', ''))} {percent(odds.kill)}",
        ]
    if odds.fursa:
        parts.append(_("hands over Fursa {chance}", chance=percent(odds.fursa)))
    return ", ".join(parts)


def odds_lines(odds: Sequence[Odds], scene: Scene) -> list[Line]:
    """One for each target, under their name if there are several."""
    names = (scene[each.target].name + colon() if len(odds) > 1 else "" for each in odds)
    return [line(name, odds_text(each)) for name, each in zip(names, odds, strict=True)]
