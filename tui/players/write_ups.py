"""Stretches of the log for someone to read. A `seat` is None for the GM, and "" for the players."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from campaigns.follower import Follower
from campaigns.saves.records import Edit, Record
from campaigns.shared_action import ActionSoFar
from engine.messages import Refusal
from engine.model.events import Acted, Dawned, Rolled, Scored, first_of
from engine.model.state import MAIN, main_if_off_stage
from engine.play.scene import Scene
from tui.players.audience import Audience
from tui.players.blocks import in_blocks
from tui.players.log import PlayersLog
from tui.players.witnessing import EVERY_FIGHT
from tui.wording import exports
from tui.wording.language import _
from tui.wording.log import in_full, waiting_for
from tui.wording.sentences import Sentence, sentences
from tui.wording.text import line

_LONG_BREAK = 6 * 3600  # seconds


def last_exchange(session: Follower, seat: str | None) -> list[Record]:
    """The last action with a roll, if it is recent, or else the last command."""
    history = PlayersLog(session, seat).records() if seat else session.history()
    recent = list(islice((each for each in history if not isinstance(each, Edit)), 10))
    exchanges = [record for record in recent if record.has(Rolled) and record.has(Acted)]
    return (exchanges or recent)[:1]


def title(session: Follower, seat: str | None) -> str:
    return session.title if seat is None else Audience(session.scene(), seat).mask(session.title)


def write_up(
    session: Follower,
    records: Iterable[Record],
    seat: str | None,
    so_far: ActionSoFar | None = None,
    dice: bool = True,
) -> Iterator[Sentence]:
    """Records, oldest first, as sentences."""
    players_log = None if seat is None else PlayersLog(session, seat, dice=dice)
    writer = players_log.write_up if players_log else partial(in_full, session, dice=dice)
    fight = session.fight_key
    if players_log and (seat or players_log.fight_key == EVERY_FIGHT):
        yield from in_blocks(players_log, records, partial(_with_tally, session, players_log))
        records = ()
    for record in records:
        if seat is None and not record.reaches(fight):
            fight = main_if_off_stage(record.fight_key)
            name = _("Fight: {fight}", fight=session.journal.state.turned_to(fight).name)
            yield Sentence(line(_("At the table") if fight == MAIN else name), heading=True)
        yield from _tally_heading(session, record, players_log)
        yield from writer(record)
    if so_far:
        yield from writer(so_far.record)
        who = Scene(session.campaign, so_far.step.state).get(so_far.step.decider)
        for_the_gm = [waiting_for(who.name if who else "", so_far.step)]
        yield from players_log.awaited(so_far) if players_log else for_the_gm


def whole_war(session: Follower, records: Iterable[Record], dice: bool) -> Iterator[Sentence]:
    """Every fight as the players would have seen it, one after the other within each day."""
    players_log = PlayersLog(session, "", EVERY_FIGHT, dice)
    return in_blocks(players_log, records, partial(_with_tally, session, players_log))


def _with_tally(session: Follower, players_log: PlayersLog, record: Record) -> list[Sentence]:
    return [*_tally_heading(session, record, players_log), *players_log.write_up(record)]


def _tally_heading(
    session: Follower, record: Record, players_log: PlayersLog | None
) -> list[Sentence]:
    """The name of a chase or a negotiation in which this record scores the first point."""
    if not record.has(Scored):
        return []
    fight = session.journal.fight_before(record)
    first = first_of(Scored, players_log.events(record)[0] if players_log else record.events)
    is_begun = fight.tallies or fight.round
    return [Sentence(line(first.name), heading=True)] if first and not is_begun else []


def excerpt(session: Follower, format_: str, seat: str | None, record: Record | None = None) -> str:
    """A record for the clipboard or, with none, the exchange that is open or was last played."""
    so_far = None if record else session.shared.so_far()
    records = [record] if record else [] if so_far else last_exchange(session, seat)
    if not (told := list(write_up(session, records, seat, so_far))):
        raise Refusal("There is nothing to copy that the players may see.")
    return exports.export(format_, "", told)


def excerpt_for_rivals(session: Follower, format_: str, seat: str) -> str:
    """The same for a seat to post: what its rivals may read of the last that it saw in a fight."""
    if not session.campaign.has_rivals:
        return excerpt(session, format_, seat)
    so_far = session.shared.so_far()
    for record in [so_far.record] if so_far else last_exchange(session, seat):
        fight = record.fight_key
        if fight in record.public or seat in record.witnesses.get(fight, ()):
            rivals = PlayersLog(session, "", fight, is_a_rival=True)
            if told := rivals.unfinished(so_far) or rivals.write_up(record):
                return exports.export(format_, "", told)
    raise Refusal("There is nothing to copy that your rivals may read.")


def story(session: Follower, dice: bool = True) -> Iterator[Sentence]:
    """The whole war from its first day, as it is published."""
    if session.state.day > 1:
        yield from sentences([Dawned(1)], str)
    yield from whole_war(session, session.journal.oldest_first(), dice)


def this_evening(session: Follower) -> list[Record]:
    """All that was played since the last long break, oldest first."""
    records: list[Record] = []
    for record in session.journal.history():
        if not record.time or (records and records[-1].time - record.time > _LONG_BREAK):
            break
        records.append(record)
    return records[::-1]


def evening(session: Follower, records: list[Record], seat: str | None) -> Iterator[Sentence]:
    if seat == "" and not session.campaign.seats:  # one table has seen every fight
        return whole_war(session, records, dice=True)
    return write_up(session, records, seat)
