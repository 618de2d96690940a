"""Events as lines of the log, in the language of the moment."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from string import Formatter
from typing import Literal, NamedTuple

from engine.messages import N_
from engine.model import events as e
from engine.model.events import Event, of_kind
from engine.model.state import MAIN
from engine.table.telling import TO_ALL
from tui.wording import abilities, arrivals, changes
from tui.wording.language import _, colon, inflected, ngettext
from tui.wording.sums import dice_text, difficulty_text, sum_text
from tui.wording.text import DOT, Line, Part, Span, bold, dim, dotted, joined, line, styled
from tui.wording.words import and_list, capitalised, terms, with_accents, word

_WOUNDING = (*e.DAMAGE_RESULTS, "felled")
_TRIGGERS = {
    "hurts": (N_("{who} suffers from {cause}"), "warn"),
    "heals": (N_("{who} is mended by {cause}"), "good"),
    "revives": (N_("{who} stays up, thanks to {cause}"), "magic bold"),
}
AMOUNTS = ("damage", "mending")  # rolls that may be part of no action
_INDENT = "  "
_PURPOSE_WIDTH = 8

Names = Callable[[str], str]


class Sentence(NamedTuple):
    text: Line
    verdict: Line = ()  # the verdict, set at the right where there is room
    indent: int = 2  # of its continuation lines
    heading: bool = False
    against: Line = ()  # the difficulty, which stays whole if the line must break
    kind: Literal[
        "turn", "action", "arrival", "dice", "prompt", "correction", "day", "place", "paragraph", ""
    ] = ""
    roll: tuple[str, str, Line] | None = None  # of dice: whose, what for, and the sum
    folded: bool = False  # a detail that a summary above it stands for


def fill(template: str, style: str = "", /, **values: Part) -> Line:
    """A translated template whose values keep their own styles."""
    parts: list[Part] = []
    for text, name, _spec, _conversion in Formatter().parse(template):
        value = line(values[name]) if name else ()
        if name and value:
            text, first = inflected(text, name, value[0].text, opens=not parts)
            value = (value[0]._replace(text=first), *value[1:])
        parts += [Span(text, style), value]
    return line(*parts)


def _rolled(event: e.Rolled, name: Names, crowded: bool, margin: str) -> Sentence:
    label = word(event.purpose).ljust(_PURPOSE_WIDTH)
    dice = joined(map(dice_text, event.dice), dim(" + "))
    total = bold(str(event.total).replace("-", "−"))
    body = line(dice, sum_text(event.terms, leading=not dice), dim(" = "), total)
    if event.secret:
        body = dice
    elif event.announced and not event.terms:
        body = line(total, dim(_(" (announced)")))
    if event.was is not None:
        body = line(body, Span(_(" (was {n})", n=event.was), "warn bold"))
    owner = line(name(event.who), " ") if crowded or event.purpose in terms().payer_rolls else ()
    text, indent = line(margin, label, " ", owner, body), len(margin + label) + 1
    against, roll = difficulty_text(event.difficulty), (name(event.who), label.strip(), body)
    return Sentence(text, indent=indent, against=against, kind="dice", roll=roll)


def _acted(event: e.Acted, name: Names) -> Sentence:
    targets = joined((bold(name(key)) for key in event.targets), ", ")
    using = () if event.action in terms().self_explanatory else event.using
    details: list[Part] = [dim(word(key)) for key in using]
    template = _(terms().actions[event.action])
    names = [
        Span(with_accents(text), "magic bold" if text == event.phantasm else "magic")
        for text in event.names
    ]
    skill = names.pop(0) if "{skill}" in template else ""
    details += (line(dim(word("phantasm") + colon()), n) if "bold" in n.style else n for n in names)
    if event.exploits:
        details.append(Span(ngettext("{n} Exploit", "{n} Exploits", event.exploits), "fursa"))
    text = fill(template, who=bold(name(event.who)), target=targets, skill=skill)
    margin = _INDENT if event.action == "protect" else ""
    if event.phantasm or event.action in terms().by_a_seal:
        text = line(Span("★ ", "seal bold"), text)
    return Sentence(joined([line(margin, text), *details], DOT), kind="action")


def _graded(event: e.Graded, name: Names, show_gap: bool) -> Line:
    grade = _("Grade {grade}", grade=event.grade)
    if event.grade == 1:
        verdict = Span(_("{grade}, a draw", grade=grade), "warn bold verdict")
    else:
        winner, style = (event.who, "good") if event.gap > 0 else (event.opponent, "bad")
        victor = name(winner) if winner else _("something")
        verdict = Span(_("{grade} to {who}", grade=grade, who=victor), f"{style} bold verdict")
    return joined([dim(_("gap {gap}", gap=abs(event.gap))) if show_gap else "", verdict], DOT)


def _outcome(event: e.Outcome, name: Names, last: Event | None) -> Line:
    who, n = name(event.who), event.number
    match event.result:
        case "success" if isinstance(last, e.Rolled) and last.purpose in terms().holds:
            return styled(_(terms().holds[last.purpose]), "warn bold verdict")
        case "success":
            return styled(_("success"), "good bold verdict")
        case "failure":
            return styled(_("failure"), "bad bold verdict")
        case "damage" | "reduced" | "announced":
            text = ngettext("{who} takes {n} damage", "{who} takes {n} damage", n, who=who)
            text = text if n else _("{who} takes no damage", who=who)
            why = _(terms().remarks.get(event.result, ""))
            return line(Span(text, "bad bold" if n else ""), dim(why))
        case "felled":
            return styled(_("An Exploit fells {who}", who=who), "bad bold")
        case "cancelled":
            return line(ngettext("{n} Exploit is cancelled", "{n} Exploits are cancelled", n))
        case "effects":
            return line(ngettext("{n} Exploit goes to an effect", "{n} Exploits go to effects", n))
        case "wins":
            left = ngettext(", with {n} Exploit", ", with {n} Exploits", n) if n else ""
            return styled(_("{who} wins", who=who) + left, "good bold")
    return line(dim(_("Nothing changes for {who}", who=who) if event.who else _("Nothing changes")))


def value_text(value: bool | int | str, what: str) -> str:
    if isinstance(value, bool):
        return word("yes" if value else "no")
    return word(str(value)) if what in terms().worded else str(value)


def _message(event: e.Told) -> Line:
    if event.to == TO_ALL:  # narration
        return line(event.text)
    template = N_("{seat} to the GM:") if event.sender else N_("The GM to {seat}:")
    opening = _(template, seat=event.sender or event.to)
    return line(Span(opening, "magic bold"), " ", event.text)


def _shift(event: e.Shifted) -> Line:
    if event.what == "turns_played":
        n = int(event.after) - int(event.before)
        if n > 0:
            return styled(ngettext("gains {n} turn", "gains {n} turns", n), "warn")
        return styled(ngettext("loses {n} turn", "loses {n} turns", -n), "warn")
    shown = (
        word(str(v)) if event.what == "status" else value_text(v, event.what)
        for v in (event.before, event.after)
    )
    label = dim({"status": "", "uses": _("Uses spent")}.get(event.what, word(event.what)))
    return joined([label, Span(" → ".join(each or "–" for each in shown), "warn")])


def _is_a_gain(event: e.SetByHand, points: int) -> bool:
    """Whether it adds to a counter, such as experience, which only ever changes by hand."""
    return points > 0 and event.what not in terms().words


def _said(text: str, style: str) -> Sentence:
    return Sentence(styled(text, style))


def _heading(text: str) -> Sentence:
    return Sentence(styled(text, "title"), heading=True)


def _alone(event: Event, name: Names) -> Sentence:
    """The sentence for an event that always has a line to itself."""
    who = bold(name(event.who)) if isinstance(event, e.CharacterEvent) else Span("")
    match event:
        case e.Started():
            title = capitalised(dotted(event.name, event.place))
            return _heading(title or _("The fight begins"))._replace(kind="place")
        case e.Ended(rounds=0):
            return _heading(_("End of the scene"))
        case e.Ended(rounds=n):
            return _heading(
                ngettext("The fight ends after {n} round", "The fight ends after {n} rounds", n)
            )
        case e.Turn(who=""):
            return _said(_("Nobody can act"), "warn")
        case e.Turn():
            text = _("Round {round} · {who}'s turn", round=event.round, who=name(event.who))
            return Sentence(styled(f"▸ {text}", "turn"), kind="turn")
        case e.Joined(initiative=n):
            return Sentence(fill(_("{who} joins at initiative {n}"), who=who, n=str(n)))
        case e.Became(state="joined"):
            return Sentence(fill(_(terms().states["joined"][0]), who=who), kind="arrival")
        case e.Moved(initiative=n):
            return Sentence(fill(_("{who} moves to initiative {n}"), who=who, n=str(n)))
        case e.Expected():
            text = _("{who} will join in round {round}, at initiative {n}")
            return Sentence(
                fill(text, "dim", who=who, round=str(event.round), n=str(event.initiative))
            )
        case e.Reminded(round=0):
            return _said(f"⚠ {word('reminder')}{colon()}{event.text}", "warn bold")
        case e.Reminded():
            text = _("Reminder for round {round}: {text}", round=event.round, text=event.text)
            return _said(text, "note")
        case e.Depleted():
            text = _("{who} begins with {skill} at {uses}")
            skill, uses = Span(event.name, "magic"), f"{event.left}/{event.uses}"
            return Sentence(fill(text, who=who, skill=skill, uses=uses))
        case e.Became():
            template, style = terms().states[event.state]
            return Sentence(fill(_(template), style, who=Span(who.text, f"bold {style}")))
        case e.SetByHand(before=int(was), after=int(now)) if _is_a_gain(event, now - was):
            gains = fill(_("{who} gains {n} {what}"), who=who, n=str(now - was), what=event.what)
            return Sentence(line(gains, dim(f" ({was} → {now})")))
        case e.SetByHand():
            before, after = (
                value_text(value, event.what) or "–" for value in (event.before, event.after)
            )
            change = f"{word(event.what)} {before} → {after}"
            return Sentence(fill(_("Set by hand: {who}, {change}"), "warn", who=who, change=change))
        case e.Afflicted():
            condition = Span(abilities.flag(event.text, event), "warn")
            ends = abilities.limits(*(key and name(key) for key in (event.until, event.bound_to)))
            gains = fill(_("{who} gains {condition}"), who=who, condition=condition)
            return Sentence(joined([gains, dim(", ".join(ends))]))
        case e.Triggered():
            template, style = _TRIGGERS[event.effect]
            return Sentence(fill(_(template), who=who, cause=Span(event.name, style)))
        case e.Cured():
            return Sentence(fill(_("{who} is free of {condition}"), who=who, condition=event.text))
        case e.Failed(targets=()):
            return _said(_("Nobody failed"), "good bold")
        case e.Failed():
            failed = _("Failed: {list}", list=", ".join(map(name, event.targets)))
            return _said(failed, "bad bold")
        case e.PassedOver():
            busy = _("In a fight, so left out: {list}", list=", ".join(map(name, event.targets)))
            return _said(busy, "warn")
        case e.CorrectionHidden():
            text = _("A later move sets this by hand, and still does: {line}", line=event.line)
            return _said(text, "warn")
        case e.Unmasked():
            text = _("The mask falls: {alias} is {who}!", alias=event.alias, who=who.text)
            only = _(" (told to {seat} alone)", seat=event.to) if event.to else ""
            return Sentence(line(Span(f"★ {text}", "seal bold"), dim(only)))
        case e.Told():
            return Sentence(_message(event))
        case e.Allied():
            one, other = event.sides
            text = _("{one} and {other} are now allies")
            text = _("The alliance between {one} and {other} is over") if event.ended else text
            return Sentence(fill(text, "warn", one=bold(one), other=bold(other)))
        case e.Won():
            winners = and_list(list(map(name, event.targets))) or event.side
            return _said(
                "★ " + _("The war is over. Victory goes to {who}!", who=winners), "seal bold"
            )
        case e.Dawned():
            return _heading(_("Day {n}", n=event.day))._replace(kind="day")
        case e.Elsewhere():
            return _said(
                _("At the table:")
                if event.fight == MAIN
                else _("In the fight {fight}:", fight=event.fight),
                "note",
            )
        case e.Posted() if event.to:
            return _said(_("✎ Posted to {seat} up to here", seat=event.to), "note")
        case e.Posted():
            return _said(_("✎ Posted up to here"), "note")
        case e.Noted():
            return _said(_("Note: {text}", text=event.text), "note")
        case e.Forgot():
            return Sentence(fill(_("{who} is gone from the campaign"), who=bold(event.name)))
        case e.FreeRoll():
            opening = fill(_("{who} rolls"), who=who) if event.who else line(_("Roll"))
            shown = Span(event.expansion or event.expression, "dice")
            label = Span(event.label and f" {event.label}", "note")
            called = dim(_(" (announced)") if event.announced else "")
            result = () if event.secret else line(bold(str(event.total)), called)
            return Sentence(line(opening, " ", joined([shown, result], dim(" = ")), label))
        case e.Struck():
            return _said(_("✎ Struck out: {line}", line=event.line), "note")
        case e.Scored():
            text = _("{tally}: {who} scores {points}, and has {total}")
            text = _("★ {tally}: {who} reaches the goal, and wins") if event.won else text
            tally, points, total = Span(event.name, "fursa"), event.points, bold(str(event.total))
            return Sentence(fill(text, tally=tally, who=who, points=str(points), total=total))
        case e.Amended(line=""):
            return _said(_("✎ Put in afterwards"), "note")
        case e.Amended():
            return _said(_("✎ Amended from: {line}", line=event.line), "note")
        case e.Shifted():
            return Sentence(line(who, colon(), _shift(event)))
        case e.Acted():
            return _acted(event, name)
    raise ValueError(event)


def sentences(events: Iterable[Event], name: Names, show_gaps: bool = True) -> list[Sentence]:
    """Events as lines. Verdicts and changes join the line before, which keeps an attack short."""
    out: list[Sentence] = []
    last: Event | None = None
    acted: e.Acted | None = None
    led = False  # whether a line has been written that details can sit under
    ordered = list(_arrivals_first(changes.without_harmless_damage(_without_idle_moves(events))))
    crowded = any(isinstance(event, e.Acted) and len(event.targets) > 1 for event in ordered)
    for event in _with_crowds_told(ordered, name, out):
        verdict: Line = ()
        acted = event if isinstance(event, e.Acted) and event.action != "protect" else acted
        if isinstance(event, e.Rolled) and event.purpose == "initiative" and out:
            out[-1] = out[-1]._replace(text=line(out[-1].text, DOT, _initiative(event)))
        elif isinstance(event, e.Rolled):
            leads = not out and event.purpose in AMOUNTS
            out.append(_rolled(event, name, crowded, "" if leads else _INDENT))
            led = True
        elif isinstance(event, e.Graded):
            # The players are not told of a foe's defence, which would have named that foe.
            unnamed = crowded and not (isinstance(last, e.Rolled) and last.who == event.opponent)
            against = f"→ {name(event.opponent)}" if unnamed else ""
            verdict = joined([against, _graded(event, name, show_gaps and bool(event.who))], DOT)
        elif isinstance(event, e.Outcome):
            verdict = _outcome(event, name, last)
        elif isinstance(event, e.Shifted) and isinstance(last, e.Shifted) and last.who == event.who:
            out[-1] = out[-1]._replace(text=joined([out[-1].text, _shift(event)], DOT))
        elif not isinstance(event, e.Changed):
            out.append(_alone(_in_context(event, acted), name))
            led = not (isinstance(event, e.Turn) or out[-1].heading)
        elif _continues(event, last) and out:
            more = changes.briefly(event)
            out[-1] = out[-1]._replace(text=joined([out[-1].text, more], DOT))
        else:
            text = changes.in_full(event, name(event.who))
            out.append(Sentence(line(_INDENT if led else "", text), indent=4))
        judges_a_roll = isinstance(event, e.Graded) or (
            isinstance(event, e.Outcome) and event.result in ("success", "failure")
        )
        if judges_a_roll and isinstance(last, e.Rolled):
            out[-1] = out[-1]._replace(verdict=verdict)
        elif verdict:
            out.append(Sentence(line(_INDENT if led else "", verdict), indent=4))
        last = event
    return out


def _in_context(event: Event, acted: e.Acted | None) -> Event:
    """With no roll beside it, "fails" must say at what."""
    if not (acted and acted.targets and isinstance(event, e.Became)):
        return event
    role = acted.action if event.who == acted.who else f"against_{acted.action}"
    state = f"{event.state}_{role}"
    return e.Became(event.who, state) if state in terms().states else event


def _with_crowds_told(events: list[Event], name: Names, out: list[Sentence]) -> Iterator[Event]:
    """The events, less each crowd of arrivals or departures, whose line goes straight to `out`."""
    for run, is_a_crowd in arrivals.runs(events):
        if not is_a_crowd:
            yield from run
            continue
        rolls = [each for each in of_kind(e.Rolled, run) if each.dice]
        summary = arrivals.summary(run, name)
        if len(rolls) == 1:
            initiatives = {getattr(each, "initiative", rolls[0].total) for each in run}
            whose = "" if len(initiatives) == 1 else f"{name(rolls[0].who)}{colon()}"
            out.append(Sentence(line(summary, DOT, whose, _initiative(rolls[0]))))
        else:
            details = (line(bold(name(each.who)), DOT, _initiative(each)) for each in rolls)
            out += [Sentence(summary), *(Sentence(each, folded=True) for each in details)]


def _initiative(roll: e.Rolled) -> Line:
    dice = line(joined(map(dice_text, roll.dice)), sum_text(roll.terms))
    return dice or line(dim(_("announced")))


def _continues(event: e.Changed, last: Event | None) -> bool:
    wounded = isinstance(last, e.Outcome) and last.result in _WOUNDING
    return (wounded or isinstance(last, e.Changed)) and getattr(last, "who", "") == event.who


def _without_idle_moves(events: Iterable[Event]) -> Iterator[Event]:
    """The events, less any change of fight after which nothing happens."""
    for event, after in pairwise([*events, None]):
        is_idle = isinstance(event, e.Elsewhere) and (not after or isinstance(after, e.Elsewhere))
        if event and not is_idle:
            yield event


def _arrivals_first(events: Iterable[Event]) -> Iterator[Event]:
    """The events, with each initiative roll moved after the arrival that it is for."""
    held: Event | None = None
    for event in events:
        if isinstance(event, e.Rolled) and event.purpose == "initiative":
            held = event
            continue
        yield event
        if held:
            yield held
            held = None
    if held:
        yield held


def flat(sentence: Sentence) -> Line:
    return joined([sentence.text + sentence.against, sentence.verdict], DOT)
