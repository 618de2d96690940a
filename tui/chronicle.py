"""The record of play as sentences, for the GM or for the players."""

from collections.abc import Iterable
from typing import Any

from campaigns.records import Record
from campaigns.session import Session
from engine.campaign import Campaign
from engine.events import Ended, Joined, Started
from tui.secrecy import Audience
from tui.sentences import Sentence, sentences


def for_gm(record: Record[Any], campaign: Campaign, skip: int = 0) -> list[Sentence]:
    def name(key: str) -> str:
        sheet = campaign.sheets.get(campaign.current_key(key))
        return sheet.name if sheet else record.cast[key].name if key else ""

    return sentences(record.events[skip:], name)


def for_players(record: Record[Any], audience: Audience) -> list[Sentence]:
    cast = audience.cast(record)
    events = audience.events(record, cast)
    return sentences(events, lambda key: cast[key].name if key else "", show_gaps=False)


def has(record: Record[Any], kind: type) -> bool:
    return any(isinstance(event, kind) for event in record.events)


def last_encounter(history: Iterable[Record[Any]]) -> list[Record[Any]]:
    """From the arrivals before the last `start` to its `end`, oldest first."""
    found: list[Record[Any]] = []
    started = False
    for record in history:
        if started and (has(record, Ended) or not has(record, Joined)):
            break
        if has(record, Ended):
            found.clear()
        found.append(record)
        started = started or has(record, Started)
    return found[::-1] if started else []


def tell(session: Session, records: Iterable[Record[Any]], players: bool) -> list[Sentence]:
    if players:
        audience = Audience(session.scene())
        return [sentence for record in records for sentence in for_players(record, audience)]
    return [sentence for record in records for sentence in for_gm(record, session.campaign)]
