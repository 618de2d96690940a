"""What the public, or one seat, has not been given in a post yet (T24)."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import dropwhile
from math import inf
from operator import attrgetter

from msgspec.structs import replace

from campaigns.follower import Follower
from campaigns.saves.history import Standing, Wanted
from campaigns.saves.journal import Journal
from campaigns.saves.record_index import A_POST, AN_ANNOUNCEMENT, MOVES, fight_word
from campaigns.saves.records import Post, Record, Said
from engine.model import events as e
from engine.model.events import Posted, Rolled, of_kind
from engine.model.state import main_if_off_stage
from engine.names import fold
from tui.players import corrections, public
from tui.players.blocks import in_blocks
from tui.players.corrections import Corrections
from tui.players.log import PlayersLog
from tui.wording.language import _
from tui.wording.sentences import Sentence
from tui.wording.text import dim, line
from tui.wording.words import terms

_POSTS = frozenset([A_POST])


class _PublicPosts:
    """What they have told. Each fight's are read newest first, and only as far back as is asked."""

    def __init__(self, journal: Journal, seat: str) -> None:
        self._journal, self._seat, self._said = journal, seat, dict[int, Said]()
        self._unread: dict[Wanted, Iterator[Standing]] = {}
        self._reached: dict[Wanted, int] = {}

    def said_of(self, record: Record) -> Said | None:
        fights = map(main_if_off_stage, (record.fight_key, *record.also_in))
        is_for_all = record.announces or any(
            isinstance(each, e.Dawned | e.Won | e.Unmasked) for each in record.events
        )
        for wanted in [None] if is_for_all else (frozenset([fight_word(each)]) for each in fights):
            self._read_back_to(record.first_played, wanted)
        return self._said.get(record.first_played)

    def _read_back_to(self, place: int, wanted: Wanted) -> None:
        unread = self._unread.setdefault(wanted, self._journal.commands(wanted=wanted))
        while self._reached.get(wanted, inf) > place and (each := next(unread, None)):
            self._reached[wanted] = each.place
            if each.links and each.links.may_concern(_POSTS):
                post = self._journal.get(each.links.first_played, Post)
                if post and _is_public_to(self._seat, post):
                    self._said |= self._journal.said(post)


def _is_public_to(seat: str, post: Post) -> bool:
    """With no seat, to everyone."""
    return Posted() in post.events and (post.only_for is None or seat in post.only_for)


class Unposted:
    """What one readership has not been given yet."""

    def __init__(self, session: Follower, seat: str, fight: str) -> None:
        self._journal, self._seat = session.journal, fold(seat)
        self.log = PlayersLog(session, seat, fight or session.fight_key)
        self._public = _PublicPosts(session.journal, self._seat)
        self.said: dict[int, Said] = {}  # by `told`, as a post keeps it
        self.owed: dict[int, int] = {}
        self.has_left_some_out = False  # that a public post has told

    def _is_their_post(self, record: Record) -> bool:
        is_a_post = any(fold(each.to) == self._seat for each in of_kind(Posted, record.events))
        return is_a_post and bool(self._seat or record.is_of(self.log.fight_key))

    def since(self, history: Iterable[Record]) -> Iterator[Record]:
        """The records after their last post, newest first, and then that post if there is one."""
        for record in history:
            yield record
            if self._is_their_post(record):
                return

    def _announcements(self) -> Iterator[Record]:
        """Those made in any fight since the last post that was for everyone, newest first."""
        for each in self._journal.commands(wanted=frozenset([AN_ANNOUNCEMENT, A_POST])):
            if not (each.links and each.links.concerns):  # older than any
                return
            record = self._journal.get(each.revision, Record)
            if isinstance(record, Post) and _is_public_to("", record):
                return
            yield from [record] if record and record.announces else ()

    def with_announcements(self, records: Sequence[Record]) -> list[Record]:
        """`records` are as for `told`."""
        own, start = {r.first_played for r in records}, sum(map(self._is_their_post, records[:1]))
        others = [each for each in self._announcements() if each.first_played not in own][::-1]
        return [*records[:start], *merge(records[start:], others, key=attrgetter("first_played"))]

    def _given_out(self) -> Iterator[Post]:
        """Their posts as first made, undone or not, newest first."""
        journal = self._journal
        for revision in range(journal.latest.of(self.log.wanted), 0, -1):
            links = journal.links(revision)
            is_first = links and links.kind in MOVES and links.first_played == revision
            if (
                links
                and is_first
                and links.may_concern(_POSTS)
                and links.may_concern(self.log.wanted)
            ):
                post = journal.get(revision, Post)
                yield from [post] if post and self._is_their_post(post) else ()

    def corrections(self, oldest: Record | None) -> Corrections:
        """`oldest` is the last record that `since` gives."""
        first = oldest.first_played if oldest and self._is_their_post(oldest) else 0
        found, posts = Corrections(self._journal, self.log, self._given_out()), list[Post]()
        for post in self._given_out():
            posts.insert(0, post)
            if post.revision <= first:
                break
        if posts:
            found.find(posts)
        return found

    def has_a_correction(self, oldest: Record | None) -> bool:
        return bool(corrections.paragraph(self.corrections(oldest).pairs.values(), ""))

    def _begun(self, oldest: Record | None) -> list[tuple[Record, Said]]:
        """The open actions of their last post, as far as it told them."""
        is_a_post = oldest and self._is_their_post(oldest)
        post = self._journal.get(oldest.first_played, Post) if oldest and is_a_post else None
        if not (post and post.open_actions):
            return []
        said = self._journal.said(post)
        return [(r, said.get(-n) or self.log.said(r)) for n, r in enumerate(post.open_actions, 1)]

    def news_in(self, record: Record, said: Said) -> list[Sentence]:
        """Less what a public post has told and, of such a move, all that is only its dice."""
        # The closing account says all that a finale does.
        events = () if record.has(e.Won) else said.events
        if events and (known := self.told_in_public(record)):
            self.has_left_some_out |= bool(self._seat) and not record.has(e.Dawned)
            events = tuple(_private_part(events, known.events))
        audience = self.log.audience
        studied = (
            audience.scene.get(each.who)
            for each in of_kind(e.Became, events)
            if each.state == "studied"
        )
        ranks = [
            Sentence(public.ranks_line(who)) for who in studied if who and audience.has_studied(who)
        ]
        return self.log.write(record, replace(said, events=events)) + ranks

    def told_in_public(self, record: Record) -> Said | None:
        """What a post has said of it that was not these readers' own."""
        is_for_all = record.announces or record.has(e.Won)
        return self._public.said_of(record) if self._seat or is_for_all else None

    def is_a_new_finale(self, record: Record) -> bool:
        return record.has(e.Won) and not self.told_in_public(record)

    def told(
        self, records: Sequence[Record], unfinished: Sequence[Record], reason: str
    ) -> list[Sentence]:
        """`records` are from their last post on, oldest first."""
        oldest = next(iter(records), None)
        found, begun = self.corrections(oldest), self._begun(oldest)
        self.said, self.owed = {key: now for key, (_was, now) in found.pairs.items()}, found.owed
        keys = {id(each): -n for n, each in enumerate(unfinished, 1)}

        def write(record: Record) -> list[Sentence]:
            if (said := self.log.said(record)).events or id(record) in keys:
                self.said[keys.get(id(record), record.first_played)] = said
            is_a_dawn = record.has(e.Dawned)  # whose heading dates what follows
            sentences = self.log.write(record, said) if is_a_dawn else self.news_in(record, said)
            sentences = [each for each in sentences if each.kind != "turn"]
            if earlier := next((each for each in begun if _goes_on(record, each[0])), None):
                begun.remove(earlier)
                return _continued(sentences, self.log.write_up(earlier[0]))
            return sentences

        told = list(in_blocks(self.log, [*records, *unfinished], write))
        pairs = [*found.pairs.values(), *((dropped, Said()) for _record, dropped in begun)]
        return [*corrections.paragraph(pairs, reason), *told]

    def names_a_secret(self) -> bool:
        """Whether the GM's own words, in what was `told`, use a name that they do not know."""
        messages = (m for said in self.said.values() for m in of_kind(e.Told, said.events))
        return any(self.log.audience.mask(m.text) != m.text for m in messages if not m.sender)

    def last_posted(self) -> list[Record]:
        """The records that their last post told, oldest first."""
        history = dropwhile(
            lambda r: self._is_their_post(r) or not self.log.write_up(r), self.log.history()
        )
        return list(self.since(history))[::-1]


def _goes_on(record: Record, begun: Record) -> bool:
    now, then = ([roll.dice for roll in of_kind(Rolled, each.events)] for each in (record, begun))
    is_the_same = record.events[:1] == begun.events[:1] and now[: len(then)] == then
    return record.fight_key == begun.fight_key and is_the_same


def _continued(sentences: list[Sentence], known: Iterable[Sentence]) -> list[Sentence]:
    """The rest of an action, after the line that says which."""
    action = next((each for each in sentences if each.kind == "action"), None)
    for each in known:
        if each in sentences:
            sentences.remove(each)
    if not (action and sentences) or action in sentences:
        return sentences
    return [action._replace(text=line(action.text, dim(_(" (continued)")))), *sentences]


def _private_part(events: Sequence[e.Event], known: Sequence[e.Event]) -> Iterator[e.Event]:
    for event in events:
        states = ("studied", "concealed", *terms().own_states)
        is_a_state = isinstance(event, e.Became) and event.state in states
        if (is_a_state or isinstance(event, e.Told | e.Unmasked | e.Allied)) and event not in known:
            yield event
