"""The recap for one reader, how everyone stands at its end, and a war's closing account (G25)."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby, islice, takewhile
from math import inf
from operator import attrgetter, itemgetter

from msgspec.structs import replace

from campaigns.follower import Follower
from campaigns.saves.record_index import EVERYONE
from campaigns.saves.records import Edit, Record
from engine.model.events import Acted, Allied, Became, Dawned, Ended, Event, Turn, first_of, of_kind
from engine.names import fold
from engine.play.character import Character
from engine.play.scene import Scene
from tui.players.blocks import in_fights
from tui.players.log import PlayersLog
from tui.players.witnessing import EVERY_FIGHT
from tui.wording import log
from tui.wording.language import _, ngettext
from tui.wording.reports import prose, turning_points
from tui.wording.reports.prose import sentence
from tui.wording.reports.recap import Fate, Happening, Story
from tui.wording.sentences import Sentence, fill
from tui.wording.text import Line, Part, bold, joined, line
from tui.wording.words import and_list, capitalised, in_a_row


def _story(session: Follower, records: Iterable[Record], reader: PlayersLog | None) -> Story:
    """With no `reader`, it is the GM's."""
    scene, played = session.scene(), (each for each in records if not isinstance(each, Edit))

    def is_a_counter(key: str, what: str) -> bool:
        return bool((who := scene.get(key)) and fold(what) in map(fold, who.counters))

    def happenings() -> Iterator[Happening]:
        alliances = _Alliances(scene, reader)
        turns: dict[str, Turn] = {}  # the last of each fight
        for record, fight in in_fights(chain(first, played)):
            seen = reader.seen(record) if reader else log.seen_by_the_gm(record)
            events = list(map(alliances.renamed, seen.events))
            # Whoever acts out of hiding shows which round it is, though their turn began unseen.
            acted, turn = first_of(Acted, events), turns.get(fight)
            events = [turn, *events] if acted and turn and acted.who == turn.who else events
            for event in record.events:
                if isinstance(event, Turn):
                    turns[fight] = event
                elif isinstance(event, Ended):
                    turns.pop(fight, None)
            alliances.follow(record)
            is_there = fight and (not reader or reader.was_at(record, fight))
            is_a_copy = partial(_is_a_copy, scene, record)
            seen, place = seen._replace(events=events), fight if is_there else ""
            yield Happening(seen, place, is_a_copy, is_a_counter)

    first = list(islice(played, 1))
    return Story(happenings(), _day_of(session, first[0]) if first else session.state.day)


class _Alliances:
    """Sides often bear their players' names. Who may know it reads a Master's or a Servant's."""

    def __init__(self, scene: Scene, reader: PlayersLog | None) -> None:
        self._scene, self._reader = scene, reader
        self._made: dict[frozenset[str], tuple[str, ...]] = {}  # so that one ends as it was named
        self._gone: set[str] = set()

    def follow(self, record: Record) -> None:
        for event in of_kind(Became, record.events):
            if event.state in ("dead", "vanished"):
                self._gone.add(event.who)
            elif event.state == "up":
                self._gone.discard(event.who)

    def renamed(self, event: Event) -> Event:
        if not isinstance(event, Allied):
            return event
        names = self._scene.campaign.seats | self._leaders()
        known = ((side, names.get(fold(side))) for side in event.sides)
        sides = tuple(_("{name}'s side", name=name) if name else side for side, name in known)
        key = frozenset(event.sides)
        self._made[key] = self._made.get(key, sides) if event.ended else sides
        return replace(event, sides=self._made[key])

    def _leaders(self) -> dict[str, str]:
        """By seat."""
        reader, names = self._reader, dict[str, str]()
        if reader and reader.fight_key != EVERY_FIGHT:
            return names
        mention = reader.audience.mention if reader else attrgetter("name")
        for servant in (who for who in self._scene.everyone() if who.is_a_contender):
            for who in reversed(_pair_of(servant)):
                if who.key not in self._gone and who.file_sheet.seat and mention(who):
                    names.setdefault(fold(who.file_sheet.seat), mention(who))
        return names


def _pair_of(servant: Character) -> list[Character]:
    """With the Master that their sheet gives."""
    scene, sheet = servant.scene, servant.file_sheet
    named = (scene.campaign.current_key(fold(getattr(sheet, key))) for key in sheet.references)
    return [servant, *filter(None, map(scene.get, named))]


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
    ours, theirs = dict[str, list[str]](), dict[str, list[str]]()
    for key, name in story.names.items():
        who, fate = scene.get(key), story.fates.get(key)
        if key in story.gone and not fate:
            continue
        state = fate.state if fate else "up"
        if who and who.key in scene.campaign.sheets and (not reader or reader.audience.is_own(who)):
            wounds = "unhurt" if not who.is_wounded else "hurt" if who.health > 0.5 else "badly"
            state = wounds if who.status == "up" else who.status
        is_ours = scene.campaign.has_rivals or (who and (who.sheet.player or who.sheet.seat))
        state = state if is_ours else {"up": "alive", "dead": "gone"}.get(state, state)
        (ours if is_ours else theirs).setdefault(state, []).append(name)
    told = [sentence(in_a_row(_how_they_stand(each), _("; "))) for each in (ours, theirs) if each]
    yield from [Sentence(joined([bold(_("At the end.")), *told]), kind="paragraph")] if told else ()


def _how_they_stand(by_state: dict[str, list[str]]) -> Iterator[str]:
    for state in ("unhurt", "hurt", "badly", "up", "alive", "down", "dead", "gone", "vanished"):
        n, who = len(by_state.get(state, ())), and_list(by_state.get(state, ()), 12)
        texts = {
            "unhurt": ngettext("{who} is unhurt", "{who} are unhurt", n, who=who),
            "hurt": ngettext("{who} has some wounds", "{who} have some wounds", n, who=who),
            "badly": ngettext("{who} is in a bad way", "{who} are in a bad way", n, who=who),
            "up": ngettext("{who} is still standing", "{who} are still standing", n, who=who),
            "alive": ngettext("{who} is still alive", "{who} are still alive", n, who=who),
            "down": ngettext("{who} is down", "{who} are down", n, who=who),
            "dead": ngettext("{who} is dead", "{who} are dead", n, who=who),
            "gone": ngettext("{who} is no more", "{who} are no more", n, who=who),
            "vanished": ngettext("{who} has vanished", "{who} have vanished", n, who=who),
        }
        yield from [texts[state]] if n else ()


def closing_account(session: Follower) -> list[Sentence]:
    """As everyone may read it, once the GM has named the winners."""
    reader = PlayersLog(session, "", EVERY_FIGHT)
    story = _story(session, session.journal.oldest_first(), reader)
    scene, mention = session.scene(), reader.audience.mention
    if not story.won:
        return []
    winners = [who for who in map(scene.get, story.won.targets) if who and mention(who)]
    seats = _players(winners, (who.sheet.seat for who in winners))
    text = ngettext(
        "{who} won the war {when}.",
        "{who} won the war {when}.",
        len(winners),
        who=and_list(list(map(mention, winners))),
        when=prose.on_day(story.won_on),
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
    return [] if {who.name for who in people}.issuperset(named) else list(map(capitalised, named))


def _of_a_pair(servant: Character, story: Story, mention: Callable[[Character], str]) -> Line:
    scene, pair = servant.scene, list(filter(mention, _pair_of(servant)))
    names = [who.name + (f" ({who.cover_name})" if who.cover_name else "") for who in pair]
    seats = _players(pair, (who.file_sheet.seat for who in pair))
    facts = [
        (f.order, f.day, _fall(who.name, f)) for who in pair if (f := story.fates.get(who.key))
    ]
    facts += [
        (order, day, f"{servant.name} {turning_points.deed('pact', mention(master))}")
        for order, day, key, other in story.pacts
        if key == servant.key and (master := scene.get(other)) and mention(master)
    ]
    told = []
    for day, own in groupby(sorted(facts), itemgetter(1)):
        *first, last = (line(text) for _order, _day, text in own)
        that_day = prose.then(joined(first, ", "), last) if first else last
        told.append(sentence(that_day, prose.on_day(day)))
    winners = story.won.targets if story.won else ()
    if left := [who.name for who in pair if not (who.gone or who.key in winners)]:
        text = ngettext(
            "{who} outlived the war", "{who} outlived the war", len(left), who=and_list(left)
        )
        told.append(sentence(text))
    cast: Part = bold(and_list(names))
    if seats:
        verb = ngettext("played", "played", len(seats))
        cast = fill(f"{{seats}} {verb} {{who}}", seats=and_list(seats), who=cast)
    return joined([sentence(cast), *told])


def _fall(name: str, fate: Fate) -> str:
    if fate.by and not fate.cause:
        return f"{fate.by} {prose.struck(fate.state, 1, name)}"
    return f"{name} {turning_points.fell(fate.state, fate.by, fate.cause)}"
