"""The recap for one reader, how everyone stands at its end, and a war's closing account (G25)."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice, takewhile
from math import inf

from campaigns.follower import Follower
from campaigns.saves.record_index import EVERYONE
from campaigns.saves.records import Edit, Record
from engine.model.events import Dawned
from engine.names import fold
from engine.play.character import Character
from engine.play.scene import Scene
from tui.games.registry import view_of
from tui.players.blocks import in_fights
from tui.players.log import PlayersLog
from tui.players.witnessing import EVERY_FIGHT
from tui.wording import log
from tui.wording.language import _, ngettext
from tui.wording.reports.recap import Happening, Story, fall_text
from tui.wording.sentences import Sentence
from tui.wording.text import Line, bold, joined, line
from tui.wording.words import and_list


def _story(session: Follower, records: Iterable[Record], reader: PlayersLog | None) -> Story:
    """With no `reader`, it is the GM's."""
    scene, played = session.scene(), (each for each in records if not isinstance(each, Edit))

    def is_a_counter(key: str, what: str) -> bool:
        return bool((who := scene.get(key)) and fold(what) in map(fold, who.counters))

    def happenings() -> Iterator[Happening]:
        for record, fight in in_fights(chain(first, played)):
            seen = reader.seen(record) if reader else log.seen_by_the_gm(record)
            is_there = fight and (not reader or reader.was_at(record, fight))
            is_a_copy = partial(_is_a_copy, scene, record)
            yield Happening(seen, fight if is_there else "", is_a_copy, is_a_counter)

    first = list(islice(played, 1))
    return Story(happenings(), _day_of(session, first[0]) if first else session.state.day)


def _is_a_copy(scene: Scene, record: Record, key: str) -> bool:
    return key not in scene.campaign.sheets and record.cast[key].name.rpartition(" ")[2].isdecimal()


def _day_of(session: Follower, record: Record) -> int:
    journal, place = session.journal, record.first_played
    later = takewhile(
        lambda each: each.place >= place, journal.commands(None, frozenset([EVERYONE]))
    )
    return session.state.day - sum(each.has(Dawned) for each in journal.read(later))


def recap(
    session: Follower, records: Iterable[Record], reader: PlayersLog | None
) -> list[Sentence]:
    """Of some records, oldest first."""
    story, scene = _story(session, records, reader), session.scene()
    told = list(story.paragraphs(is_dated=scene.day > 1 or scene.campaign.has_rivals))
    if story.won:
        return [*told, *closing_account(session)]
    return [*told, *_standing(story, scene, reader)] if told else []


def _standing(story: Story, scene: Scene, reader: PlayersLog | None) -> Iterator[Sentence]:
    """A stranger is as they were last seen: they may since have been hurt elsewhere."""
    groups: dict[str, list[str]] = {"up": [], "down": [], "dead": [], "vanished": []}
    for key, name in story.names.items():
        who, fate = scene.get(key), story.fates.get(key)
        if key in story.gone and not fate:
            continue
        if who and who.key in scene.campaign.sheets and (not reader or reader.audience.is_own(who)):
            hurt = f" ({view_of(scene.campaign).vitals(who)})" if who.health < 1 else ""
            groups[who.status].append(name + (hurt if who.status == "up" else ""))
        else:
            groups[fate.state if fate else "up"].append(name)
    (up, down, dead, gone), most = groups.values(), 12
    texts = (
        ngettext(
            "{who} is still standing.", "{who} are still standing.", len(up), who=and_list(up, most)
        ),
        ngettext("{who} is down.", "{who} are down.", len(down), who=and_list(down, most)),
        ngettext("{who} is dead.", "{who} are dead.", len(dead), who=and_list(dead, most)),
        ngettext(
            "{who} has vanished.", "{who} have vanished.", len(gone), who=and_list(gone, most)
        ),
    )
    if said := [text for text, names in zip(texts, groups.values(), strict=True) if names]:
        yield Sentence(joined([bold(_("At the end.")), *said]), kind="paragraph")


def closing_account(session: Follower) -> list[Sentence]:
    """As everyone may read it, once the GM has named the winners."""
    reader = PlayersLog(session, "", EVERY_FIGHT)
    story, scene, mention = (
        _story(session, session.journal.oldest_first(), reader),
        session.scene(),
        reader.audience.mention,
    )
    if not story.won:
        return []
    winners = [who for who in map(scene.get, story.won.targets) if who and mention(who)]
    seats = _players(winners, (who.sheet.seat for who in winners))
    text = ngettext(
        "{who} wins the war, on day {day}.",
        "{who} win the war, on day {day}.",
        len(winners),
        who=and_list(list(map(mention, winners))),
        day=story.won_on,
    )
    told = [Sentence(line(_("The end of the war")), heading=True)]
    players = _("Victory goes to {seats}.", seats=and_list(seats)) if seats else ""
    told += [Sentence(joined([bold(text), players]), kind="paragraph")] if winners else []
    # Those who lasted longest come first.
    servants = [who for who in scene.everyone() if who.is_a_contender and mention(who)]
    servants.sort(key=lambda who: -story.fates[who.key].order if who.key in story.fates else -inf)
    return told + [Sentence(_of_a_pair(who, story, mention)) for who in servants]


def _players(people: Iterable[Character], seats: Iterable[str]) -> list[str]:
    """None if the seats only repeat the names of those people."""
    named = list(dict.fromkeys(filter(None, seats)))
    return [] if {who.name for who in people}.issuperset(named) else named


def _of_a_pair(servant: Character, story: Story, mention: Callable[[Character], str]) -> Line:
    scene, sheet = servant.scene, servant.file_sheet
    named = (scene.campaign.current_key(fold(getattr(sheet, key))) for key in sheet.references)
    pair = [servant, *(who for who in map(scene.get, named) if who and mention(who))]
    names = [who.name + (f" ({who.cover_name})" if who.cover_name else "") for who in pair]
    seats = and_list(_players(pair, (who.file_sheet.seat for who in pair)))
    facts = [
        (fate.order, fate.day, fall_text(fate.state, who.name, fate.by))
        for who in pair
        if (fate := story.fates.get(who.key))
    ]
    facts += [
        (order, day, _("{who} made a pact with {target}", who=servant.name, target=mention(master)))
        for order, day, key, other in story.pacts
        if key == servant.key and (master := scene.get(other)) and mention(master)
    ]
    told = (_("{what} on day {day}.", what=text, day=day) for _order, day, text in sorted(facts))
    player = (
        ngettext(", played by {seat}", ", played by {seat}", len(pair), seat=seats) if seats else ""
    )
    return joined([line(bold(and_list(names)), player, "."), *told])
