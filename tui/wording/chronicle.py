"""The record of play as sentences, for the GM or for the players."""

from collections.abc import Iterable
from functools import partial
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
        self._finals: dict[int, dict[str, Role] | None] = {}  # by revision
        self._past: list[dict[str, Role]] = []  # the last roles of each scene that is over

    def _read_back_to(self, revision: int) -> None:
        if revision in self._finals or revision > self._journal.revision:
            return
        known = len(self._past)
        for record in self._unread:
            if has(record, Ended):
                self._past.append({})
            final = self._finals[record.revision] = self._past[-1] if self._past else None
            for key, role in record.cast.items() if final is not None else ():
                self._past[-1].setdefault(key, role)
            if revision in self._finals and (final is None or self._opens_a_scene(record)):
                break
        if len(self._past) > known:
            roles = (item for final in self._past for item in final.items())
            self.audience = Audience(self.audience.scene, roles)

    def _opens_a_scene(self, record: Record[Any]) -> bool:
        before = self._journal.standing(record.parent)
        return before is None or has(before, Ended)

    def tell(self, record: Record[Any]) -> list[Sentence]:
        self._read_back_to(record.revision)
        cast = self.audience.cast(record, self._finals.get(record.revision))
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


def tell(session: Session, records: Iterable[Record[Any]], players: bool) -> list[Sentence]:
    """`records` come oldest first."""
    told = PlayersLog(session).tell if players else partial(for_gm, campaign=session.campaign)
    return [sentence for record in records for sentence in told(record)]
