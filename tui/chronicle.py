"""The record of play as sentences, for the GM or for the players."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaigns.records import Record, Role
from campaigns.session import Session
from engine.campaign import Campaign
from engine.events import Acted, Ended, Joined, Rolled, Started
from tui.secrecy import Audience
from tui.sentences import Sentence, sentences
from tui.text import line, plain


def for_gm(record: Record[Any], campaign: Campaign, skip: int = 0) -> list[Sentence]:
    def name(key: str) -> str:
        sheet = campaign.sheets.get(campaign.current_key(key))
        return sheet.name if sheet else record.cast[key].name if key else ""

    return sentences(record.events[skip:], name)


def for_players(
    record: Record[Any], audience: Audience, final: Mapping[str, Role] | None = None
) -> list[Sentence]:
    cast = audience.cast(record, final)
    events = audience.events(record, cast)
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
    if not players:
        return [sentence for record in records for sentence in for_gm(record, session.campaign)]
    scenes: list[list[Record[Any]]] = [[]]
    for record in records:
        scenes[-1].append(record)
        if has(record, Ended):
            scenes.append([])
    # Improvised characters go with their scene, so only the records still know their secrets.
    finals = [{key: role for r in scene for key, role in r.cast.items()} for scene in scenes]
    audience = Audience(session.scene(), (item for final in finals for item in final.items()))
    return [
        sentence
        for scene, final in zip(scenes, finals, strict=True)
        for record in scene
        for sentence in for_players(record, audience, None if scene is scenes[-1] else final)
    ]
