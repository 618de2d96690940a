"""The record of play as sentences, for the GM or for the players."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import partial
from operator import neg
from typing import Any

from campaigns.saves.records import Record, Role
from campaigns.session import Session
from engine.model.campaign import Campaign
from engine.model.events import Acted, Ended, Joined, Rolled, Started
from engine.model.scene import Scene
from engine.play.steps import Step
from tui.players.secrecy import Audience
from tui.wording.sentences import Sentence, sentences
from tui.wording.text import line, plain


def for_gm(record: Record[Any], campaign: Campaign, skip: int = 0) -> list[Sentence]:
    def name(key: str) -> str:
        sheet = campaign.sheets.get(campaign.current_key(key))
        return sheet.name if sheet else record.cast[key].name if key else ""

    return sentences(record.events[skip:], name)


def so_far(step: Step, campaign: Campaign, skip: int = 0) -> list[Sentence]:
    """For the GM, the steps of a half-finished action that are already answered."""
    scene: Scene[Any] = Scene(campaign, step.state)
    return sentences(step.events[skip:], lambda key: scene[key].name if key else "")


class PlayersLog:
    """Records as the players may read them, as of the moment when this is made.

    Improvised characters go with their scene, so only its records still know their secrets: a
    scene that is over is read whole before any of it is told.
    """

    def __init__(self, session: Session) -> None:
        self.audience = Audience(session.scene())
        self._unread = session.journal.history()
        self._journal = session.journal
        self._reached = session.journal.revision + 1  # the oldest revision read
        self._ends: list[int] = []  # of each scene that is over, newest first
        self._past: list[dict[str, Role]] = []  # the last roles of those who went with each

    def _read_back_to(self, revision: int) -> None:
        if revision >= self._reached:
            return
        known, sheets = len(self._past), self.audience.scene.campaign.sheets
        for record in self._unread:
            self._reached = record.revision
            if has(record, Ended):
                self._ends.append(record.revision)
                self._past.append({})
            for key, role in record.cast.items() if self._past else ():
                if key not in sheets:
                    self._past[-1].setdefault(key, role)
            if record.revision <= revision and (not self._past or self._opens_a_scene(record)):
                break
        if len(self._past) > known:
            roles = dict.fromkeys(item for final in self._past for item in final.items())
            self.audience = Audience(self.audience.scene, roles)

    def _final_roles(self, revision: int) -> dict[str, Role] | None:
        later = bisect_right(self._ends, -revision, key=neg)  # scenes that ended at or after it
        return self._past[later - 1] if later else None

    def _opens_a_scene(self, record: Record[Any]) -> bool:
        before = self._journal.standing(record.parent)
        return before is None or has(before, Ended)

    def tell(self, record: Record[Any]) -> list[Sentence]:
        self._read_back_to(record.revision)
        cast = self.audience.cast(record, self._final_roles(record.revision))
        events = self.audience.events(record, cast)
        told = sentences(events, lambda key: cast[key].name if key else "", show_gaps=False)
        if has(record, Rolled) and any(isinstance(event, Acted) for event in events):
            # A word that stands for a foe's roll is a detail of the exchange, as the roll would be.
            told[1:] = map(_indented, told[1:])
        return told


def _indented(sentence: Sentence) -> Sentence:
    if plain(sentence.text).startswith(" "):
        return sentence
    return sentence._replace(text=line("  ", sentence.text), indent=4)


def has(record: Record[Any], kind: type) -> bool:
    return any(isinstance(event, kind) for event in record.events)


def last_encounter(history: Iterable[Record[Any]]) -> list[Record[Any]]:
    """From the first arrival before the last `start` to its `end`, oldest first."""
    found: list[Record[Any]] = []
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


def title(session: Session, players: bool) -> str:
    return Audience(session.scene()).mask(session.title) if players else session.title


def told(session: Session, records: Iterable[Record[Any]], players: bool) -> Iterator[Sentence]:
    """`records` come oldest first."""
    teller = PlayersLog(session).tell if players else partial(for_gm, campaign=session.campaign)
    return (sentence for record in records for sentence in teller(record))


def tell(session: Session, records: Iterable[Record[Any]], players: bool) -> list[Sentence]:
    return list(told(session, records, players))
