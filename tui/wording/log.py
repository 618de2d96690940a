"""The record of play as sentences, for the GM or for the players."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from msgspec.structs import replace

from campaigns import amending
from campaigns.follower import Follower
from campaigns.saves.records import Edit, Record
from engine.model.events import (
    Acted,
    Amended,
    Became,
    CorrectionHidden,
    Elsewhere,
    Ended,
    Event,
    FreeRoll,
    Joined,
    Outcome,
    Rolled,
    Started,
    Struck,
    of_kind,
)
from engine.names import fold
from engine.play.campaign import Campaign
from engine.play.scene import Scene
from engine.play.steps import Roll, Step
from tui.wording import group_log
from tui.wording.language import _
from tui.wording.prompts import roll_text
from tui.wording.reports.edits import of_edit
from tui.wording.reports.fight_summary import Seen, summary
from tui.wording.sentences import Names, Sentence, sentences
from tui.wording.text import Line, Span, bold, dim, dotted, line, paragraphs, plain, styled
from tui.wording.translating import command_text
from tui.wording.words import default_side, terms, word


def write_events(
    events: Sequence[Event], name: Names, is_over: bool, show_gaps: bool = True, dice: bool = True
) -> list[Sentence]:
    """`is_over` is false for an action that is still open."""
    if not dice:
        story = write_events(list(_without_dice(events)), name, is_over, show_gaps=False)
        return [each for each in story if not each.folded]
    if group_log.is_a_group_turn(events):
        return group_log.write_up(events, name, show_gaps, is_over)
    return sentences(events, name, show_gaps)


def _without_dice(events: Sequence[Event]) -> Iterator[Event]:
    """With no roll to stand beside, a verdict must say whose it is."""
    for before, event in pairwise([None, *events]):
        if isinstance(event, Outcome) and event.result in ("success", "failure"):
            holds = isinstance(before, Rolled) and before.purpose in terms().holds
            success = "holds" if holds else "succeeds"
            yield Became(event.who, success if event.result == "success" else "fails")
        elif event and not isinstance(event, Rolled | FreeRoll):
            yield event


def _in_fight(record: Record, fight: str) -> Iterator[Event]:
    """The events that the GM reads in one fight's log: of another's command, those told here."""
    is_an_exchange = record.has(Acted) and record.has(Rolled)
    is_whole, is_here = not fight or record.is_of(fight) or not record.reaches(fight), False
    for event in record.events:
        if isinstance(event, Elsewhere):
            is_here = fold(event.fight) == fight
            if is_whole and (event is record.events[0] or not is_an_exchange):
                yield event
        elif is_whole or is_here:
            yield event


def for_gm(
    record: Record, campaign: Campaign, skip: int = 0, fight: str = "", dice: bool = True
) -> list[Sentence]:
    """`fight` is the one whose log is being read, if not all."""

    def name(key: str) -> str:
        sheet = campaign.sheets.get(key)
        return sheet.name if sheet else record.cast[key].name if key else ""

    events = [
        replace(each, line=command_text(each.line, campaign.verbs))
        if isinstance(each, Struck | Amended | CorrectionHidden)
        else each
        for each in _in_fight(record, fight)
    ]
    told = write_events(events[skip:], name, bool(record.line), dice=dice)
    return [*of_edit(record, campaign), *told] if isinstance(record, Edit) else told


def seen_by_the_gm(record: Record) -> Seen:
    sides = {key: role.side or default_side(role.player) for key, role in record.cast.items()}
    return Seen(record.events, {key: role.name for key, role in record.cast.items()}, sides)


def in_full(
    session: Follower, record: Record, skip: int = 0, fight: str = "", dice: bool = True
) -> list[Sentence]:
    """For the GM, with the summary of a fight that ends."""

    told = for_gm(record, session.campaign, skip, fight, dice)
    return [*told, *summary(session.journal, record, seen_by_the_gm)]


def with_notes(session: Follower, record: Record) -> list[Sentence]:
    """For the GM's log pane, where their notes on an encounter come up as it starts."""
    told, campaign = in_full(session, record, fight=session.fight_key), session.campaign
    names = (fold(event.name) for event in of_kind(Started, record.events))
    if (encounter := campaign.encounters.get(next(names, ""))) and encounter.notes:
        told[-1:-1] = [Sentence(text, indent=0) for text in paragraphs(encounter.notes, "note")]
    return told


def headline(record: Record, campaign: Campaign) -> str:
    """A record in one line."""
    if len(group := group_log.attackers(record.events)) > 1:
        name = record.cast[group[0]].name.rpartition(" ")[0]
        return _("{name} ×{n} attack", name=name, n=len(group))
    events = tuple(each for each in record.events if not isinstance(each, Elsewhere))
    told = for_gm(replace(record, events=events), campaign)
    return gist(told) if told else record.line


def gist(told: Sequence[Sentence]) -> str:
    """The one sentence that names a move: an attack, say, and not the ambush that opens it."""
    is_a_turn = told[0].kind == "turn" or told[0].heading
    actions = (each for each in told if each.kind == "action" and not is_a_turn)
    return plain(next(actions, told[0]).text).strip("▸ ")


def history(session: Follower, count: int) -> list[Line]:
    """The last commands, oldest first, numbered as `strike` and `amend` count them."""
    rows = []
    for number, record in islice(amending.numbered(session), count):
        what = headline(record, session.campaign)
        typed = command_text(record.line, session.campaign.verbs)
        told = "" if what == record.line else dim(f"  · {what}")
        rows.append(line(bold(f"{number:>3}  "), typed, told))
    return rows[::-1] or [line(_("Nothing has been played yet."))]


def so_far(step: Step, campaign: Campaign, skip: int = 0) -> list[Sentence]:
    """For the GM, the steps of a half-finished action that are already answered."""
    scene = Scene(campaign, step.state)
    return write_events(
        step.events[skip:], lambda key: scene[key].name if key else "", is_over=False
    )


def approval_asked(step: Step, name: Names) -> str:
    """In one line, what a step of approval is about."""
    if step.approver:
        asks = _(terms().remarks["asks"], who=name(step.asker), owner=name(step.approver))
        return dotted(asks, word(step.asked_for))
    acts = sentences(of_kind(Acted, step.upcoming)[:1], name)
    return _("For your approval: {what}", what="".join(plain(each.text) for each in acts))


def last_encounter(history: Iterable[Record]) -> list[Record]:
    """From the first arrival before the last `start` to its `end`, oldest first."""
    found: list[Record] = []
    first = 0  # how many of those found belong to it
    for record in history:
        if record.has(Ended):
            if first:
                break
            found.clear()
        found.append(record)
        if record.has(Started) or (first and record.has(Joined)):
            first = len(found)
    return found[:first][::-1]


def must_roll(name: str, roll: Roll) -> Sentence:
    """For the players: what one of them is to roll with real dice, and against what."""
    return Sentence(line(Span(_("{who} must roll: ", who=name), "warn bold"), roll_text(roll)))


def waiting_for(name: str, step: Step) -> Sentence:
    """The line that says who must decide. It names no option, since having one may be a secret."""
    key = step.choices[0].key if step.choices else ""
    if name and step.approver:
        text = _("{who} must now say yes or no.", who=name)
    elif not name or step.is_approval:
        text = _("Waiting for the GM.")
    elif not key:
        text = _("{who} must now roll.", who=name)
    elif key.startswith(("def", "vs")):
        text = _("{who} must now choose a defence.", who=name)
    elif key in ("take", "revive"):
        text = _("{who} must now choose how to take the wound.", who=name)
    else:
        text = _("{who} must now choose how to go on.", who=name)
    return Sentence(styled(text, "warn bold"), kind="prompt")
