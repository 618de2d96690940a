"""Records that were played side by side, sorted into a block for each fight (T24)."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.follower import Follower
from campaigns.saves.records import Record
from engine.messages import Message
from engine.model.events import Dawned, Ended, Joined, Started, Turn, Won, first_of
from engine.names import fold
from engine.play.scene import Scene
from tui.players.log import PlayersLog
from tui.wording.language import _
from tui.wording.sentences import Sentence
from tui.wording.text import line
from tui.wording.words import and_list, capitalised


def in_fights(records: Iterable[Record]) -> Iterator[tuple[Record, str]]:
    """Each, oldest first, with the fight in which it is told, or "" if that is not running."""
    running: set[str] = set()
    for record in records:
        fight, theirs = record.fight_key, [k for role in record.cast.values() for k in role.fights]
        end = first_of(Ended, record.events)
        if fight in theirs or record.has(Started) or (end and end.rounds):
            running.add(fight)
        elif theirs and not end and theirs[0] in record.also_in:  # typed here, about them there
            running.add(fight := theirs[0])
        is_for_all = record.has(Dawned) or record.has(Won)
        yield record, fight if fight in running and not is_for_all else ""
        if end:
            running.discard(fight)


class Privacy(NamedTuple):
    """Who saw some records of private fights, by the seats' names."""

    saw_all: list[str]
    saw_some: list[str]

    @property
    def warning(self) -> Message:
        seats = and_list(self.saw_all) or _("the GM")
        return Message("A private fight: only for {seats}", seats=seats)


def privacy_of(
    session: Follower, records: Iterable[Record], now: Scene | None = None
) -> Privacy | None:
    """None unless some are of a private fight that not every rival saw.

    `now` is a fight of which the text also says how it stands.
    """
    fought = [(record, fight) for record, fight in in_fights(records) if fight and record.teams]
    # People gather one by one, which is no secret from those who come next.
    played = [(r, f) for r, f in fought[:-1] if r.has(Turn) or not r.has(Joined)] + fought[-1:]
    saw = [set(r.witnesses.get(f, ())) for r, f in played if f not in r.public]
    if now and not (now.is_idle(now.fight_key) or now.is_public(now.fight_key)):
        saw.append(set(map(fold, now.seats_in(now.fight_key))))
    seats = session.campaign.seats
    if not (saw and session.campaign.has_rivals) or session.state.winner:
        return None
    names = (
        [seats[key] for key in seats if how(key in each for each in saw)] for how in (all, any)
    )
    privacy = Privacy(*names)
    return privacy if len(privacy.saw_all) < len(seats) else None


@dataclass
class _Block:
    fight: str  # "" for what happens outside any
    told: list[Sentence] = field(default_factory=list)
    is_over: bool = False


def in_blocks(
    log: PlayersLog, records: Iterable[Record], write: Callable[[Record], list[Sentence]]
) -> Iterator[Sentence]:
    """Day by day. A block that does not open with a heading is given one, but for the first."""
    blocks: list[_Block] = []
    places: dict[str, str] = {}
    for record, where in in_fights(records):
        fight = where if where and log.was_at(record, where) else ""
        if fight and (record.has(Started) or fight not in places):
            places[fight] = log.place_of(record, fight)
        if record.has(Dawned):
            yield from _headed(blocks, places)
            blocks = []
        own = (each for each in blocks if each.fight == fight and not each.is_over)
        block = (
            next(own, None) if fight else blocks[-1] if blocks and not blocks[-1].fight else None
        )
        if (told := write(record)) and not block:
            blocks.append(block := _Block(fight))
        if block:
            if told and record.has(Started) and told[0].heading:  # before those who had gathered
                block.told.insert(0, told.pop(0))
            block.told += told
            block.is_over = bool(fight) and record.has(Ended)
    yield from _headed(blocks, places)


def _headed(blocks: list[_Block], places: dict[str, str]) -> Iterator[Sentence]:
    has_news = (b for b in blocks[:-1] if any(each.kind != "place" for each in b.told))
    blocks = [*has_news, *blocks[-1:]]
    for index, block in enumerate(blocks):
        if block.fight and block.told[0].kind != "place":
            title = capitalised(places[block.fight]) or (_("Elsewhere") if index else "")
            yield from [Sentence(line(title), heading=True, kind="place")] if title else ()
        elif index and not block.told[0].heading:
            title = _("Afterwards") if blocks[index - 1].is_over else _("Meanwhile")
            yield Sentence(line(title), heading=True)
        yield from block.told
