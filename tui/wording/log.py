"""The record of play as sentences, for the GM or for the players."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from msgspec.structs import replace

from campaigns import amending
from campaigns.saves.records import Record, Role
from campaigns.session import Session
from campaigns.shared_action import ActionSoFar
from engine.model.events import (
    Acted,
    Amended,
    Ended,
    Event,
    Joined,
    Rolled,
    Started,
    Struck,
    Unmasked,
)
from engine.model.state import listed_under
from engine.names import fold
from engine.play.campaign import Campaign
from engine.play.scene import Scene
from engine.play.steps import Step
from tui.players import secrecy
from tui.players.audience import Audience
from tui.players.past_scenes import PastScenes
from tui.players.witnessing import witnessed
from tui.wording import group_log
from tui.wording.language import _
from tui.wording.reports.fight_summary import Seen, summary
from tui.wording.sentences import Names, Sentence, sentences
from tui.wording.text import Line, Span, bold, dim, line, paragraphs, plain
from tui.wording.translating import command_text
from tui.wording.words import default_side


def _told(
    events: Sequence[Event], name: Names, is_over: bool, show_gaps: bool = True
) -> list[Sentence]:
    if group_log.is_a_group_turn(events):
        return group_log.write_up(events, name, show_gaps, is_over)
    return sentences(events, name, show_gaps)


def for_gm(record: Record, campaign: Campaign, skip: int = 0) -> list[Sentence]:
    def name(key: str) -> str:
        sheet = campaign.sheets.get(campaign.current_key(key))
        return sheet.name if sheet else record.cast[key].name if key else ""

    events = [
        replace(each, line=command_text(each.line, campaign.ruleset.verbs))
        if isinstance(each, Struck | Amended)
        else each
        for each in record.events[skip:]
    ]
    return _told(events, name, is_over=bool(record.line))


def in_full(session: Session, record: Record, skip: int = 0) -> list[Sentence]:
    """For the GM, with the summary of a fight that ends."""

    def read(each: Record) -> Seen:
        sides = {k: role.side or default_side(role.player) for k, role in each.cast.items()}
        return Seen(each.events, {key: role.name for key, role in each.cast.items()}, sides)

    return [*for_gm(record, session.campaign, skip), *summary(session.journal, record, read)]


def with_notes(session: Session, record: Record) -> list[Sentence]:
    """For the GM's log pane, where his notes on an encounter come up as it starts."""
    told, campaign = in_full(session, record), session.campaign
    names = (fold(event.name) for event in record.events if isinstance(event, Started))
    if (encounter := campaign.encounters.get(next(names, ""))) and encounter.notes:
        told[-1:-1] = [Sentence(text, indent=0) for text in paragraphs(encounter.notes, "note")]
    return told


def headline(record: Record, campaign: Campaign) -> str:
    """A record in one line."""
    if len(group := group_log.attackers(record.events)) > 1:
        name = record.cast[group[0]].name.rpartition(" ")[0]
        return _("{name} ×{n} attack", name=name, n=len(group))
    told = for_gm(record, campaign)
    return plain(told[0].text).strip("▸ ") if told else record.line


def history(session: Session, count: int) -> list[Line]:
    """The last commands, oldest first, numbered as `strike` and `amend` count them."""
    rows = []
    for number, record in islice(amending.numbered(session), count):
        what = headline(record, session.campaign)
        typed = command_text(record.line, session.campaign.ruleset.verbs)
        rows.append(line(bold(f"{number:>3}  "), typed, dim(f"  · {what}" * (what != record.line))))
    return rows[::-1] or [line(_("Nothing has been played yet."))]


def so_far(step: Step, campaign: Campaign, skip: int = 0) -> list[Sentence]:
    """For the GM, the steps of a half-finished action that are already answered."""
    scene = Scene(campaign, step.state)
    return _told(step.events[skip:], lambda key: scene[key].name if key else "", is_over=False)


class PlayersLog:
    """Records as the players may read them, as of the moment when this is made."""

    def __init__(self, session: Session, seat: str = "", fight: str = "") -> None:
        """With no seat, they are looking at one `fight`, by default the session's."""
        self.fight = listed_under(fight or session.fight)
        self.audience = Audience(
            Scene(session.campaign, session.state_of(fight or session.fight)), seat
        )
        self._journal = session.journal
        self._scenes: dict[str, PastScenes] = {}  # by fight

    def _final_roles(self, record: Record) -> dict[str, Role] | None:
        fight, sheets = listed_under(record.fight), self.audience.scene.campaign.sheets
        if fight not in self._scenes:
            self._scenes[fight] = PastScenes(self._journal, fight, sheets)
        if self._scenes[fight].read_back_to(record.revision):
            roles = dict.fromkeys(role for each in self._scenes.values() for role in each.roles())
            self.audience = Audience(self.audience.scene, self.audience.seat, roles)
        return self._scenes[fight].final_roles(record.revision)

    def history(self) -> Iterator[Record]:
        """The records that they might have seen some of, newest first."""
        return (
            self._journal.history() if self.audience.seat else self._journal.history_of(self.fight)
        )

    def records(self) -> Iterator[Record]:
        """Those at which they were present. Whatever counts records must count only these."""
        seat, audience = self.audience.seat, self.audience
        return (r for r in self.history() if witnessed(r, seat, self.fight, audience.cast(r)))

    def unfinished(self, so_far: ActionSoFar | None) -> list[Sentence]:
        """What they have seen of the open action, and whom it waits for."""
        return [*self.write_up(so_far.record), *self.awaited(so_far)] if so_far else []

    def events(self, record: Record) -> tuple[list[Event], dict[str, str]]:
        """A record's events as the players may know them, and their name for each key."""
        final = self._final_roles(record)
        audience, cast = self.audience, self.audience.cast(record, final)
        runs = witnessed(record, audience.seat, self.fight, cast)
        seen = [each for run in runs for each in secrecy.visible_events(run, cast, audience.mask)]
        named = {event.who for event in seen if isinstance(event, Unmasked)}
        return seen, {
            key: role.name for key, role in cast.items() if key in named or not role.hidden
        }

    def awaited(self, so_far: ActionSoFar) -> list[Sentence]:
        """Whom the open action waits for, unless the players have seen none of it."""
        events, _names = self.events(so_far.record)
        scene = Scene(self.audience.scene.campaign, so_far.step.state)
        who = scene.get(so_far.step.decider)
        name = Audience(scene, self.audience.seat).mention(who) if who else ""
        return [waiting_for(name, so_far.step)] if events else []

    def _seen(self, record: Record) -> Seen:
        events, names = self.events(record)
        cast = self.audience.cast(record, self._final_roles(record))
        own = _("your side") if self.audience.seat else default_side(True)
        sides = {key: own if role.player else default_side(False) for key, role in cast.items()}
        return Seen(events, names, sides)

    def write_up(self, record: Record) -> list[Sentence]:
        events, names = self.events(record)
        told = _told(events, lambda key: names.get(key, _("Something")), bool(record.line), False)
        if any(isinstance(event, Ended) for event in events):
            return [*told, *summary(self._journal, record, self._seen)]
        if group_log.is_a_group_turn(events):
            return told
        if has(record, Rolled) and any(isinstance(event, Acted) for event in events):
            # A word that stands for a foe's roll is a detail of the exchange, as the roll would be.
            start = next(n for n, each in enumerate(told) if each.kind == "action") + 1
            told[start:] = map(_indented, told[start:])
        return told


def _indented(sentence: Sentence) -> Sentence:
    if sentence.kind in ("action", "turn") or plain(sentence.text).startswith(" "):
        return sentence
    return sentence._replace(text=line("  ", sentence.text), indent=4)


def has(record: Record, kind: type) -> bool:
    return any(isinstance(event, kind) for event in record.events)


def last_encounter(history: Iterable[Record]) -> list[Record]:
    """From the first arrival before the last `start` to its `end`, oldest first."""
    found: list[Record] = []
    first = 0  # how many of those found belong to it
    for record in history:
        if has(record, Ended):
            if first:
                break
            found.clear()
        found.append(record)
        if has(record, Started) or (first and has(record, Joined)):
            first = len(found)
    return found[:first][::-1]


def last_exchange(session: Session, seat: str | None) -> list[Record]:
    """The last action with a roll, if it is recent, or else the last command."""
    recent = list(islice(PlayersLog(session, seat).records() if seat else session.history(), 10))
    return ([record for record in recent if has(record, Rolled) and has(record, Acted)] or recent)[
        :1
    ]


def waiting_for(name: str, step: Step) -> Sentence:
    """The line that says who must decide. It names no option, since having one may be a secret."""
    key = step.choices[0].key if step.choices else ""
    if not name:
        text = _("Waiting for the GM.")
    elif not key:
        text = _("{who} must now roll.", who=name)
    elif key.startswith(("def", "vs")):
        text = _("{who} must now choose a defence.", who=name)
    elif key in ("take", "revive"):
        text = _("{who} must now choose how to take the wound.", who=name)
    else:
        text = _("{who} must now choose how to go on.", who=name)
    return Sentence(line(Span(text, "warn bold")), kind="prompt")


def title(session: Session, seat: str | None) -> str:
    return session.title if seat is None else Audience(session.scene(), seat).mask(session.title)


def write_up(
    session: Session,
    records: Iterable[Record],
    seat: str | None,
    so_far: ActionSoFar | None = None,
) -> Iterator[Sentence]:
    """Records, oldest first, as sentences. `seat` is None for the GM, and "" for the players."""
    players_log = None if seat is None else PlayersLog(session, seat)
    writer = players_log.write_up if players_log else partial(in_full, session)
    fight = session.fight
    for record in records:
        if seat is None and not record.reaches(fight):
            fight = listed_under(record.fight)
            name = session.journal.state.turned_to(fight).name
            yield Sentence(line(_("Fight: {fight}", fight=name)), heading=True)
        yield from writer(record)
    if so_far:
        yield from writer(so_far.record)
        who = Scene(session.campaign, so_far.step.state).get(so_far.step.decider)
        for_the_gm = [waiting_for(who.name if who else "", so_far.step)]
        yield from players_log.awaited(so_far) if players_log else for_the_gm
