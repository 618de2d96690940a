"""`post`: all that the players, or one seat, may know since their last, and how things stand."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count, dropwhile
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.follower import Follower
from campaigns.saves.history import Standing, Wanted
from campaigns.saves.journal import Journal
from campaigns.saves.record_index import A_POST, MOVES, fight_word
from campaigns.saves.records import Post, Record, Said
from campaigns.session import Session
from campaigns.shared_action import ActionSoFar
from engine.commands import quoted
from engine.messages import MovedOn
from engine.model import events as e
from engine.model.events import Posted, Rolled, of_kind
from engine.model.state import main_if_off_stage
from engine.names import fold
from engine.play.scene import Scene
from engine.play.steps import state_in_sight
from tui.players import corrections, public, recaps
from tui.players.audience import Audience, fights_seen
from tui.players.blocks import Privacy, in_blocks, privacy_of
from tui.players.corrections import Corrections
from tui.players.log import PlayersLog
from tui.wording import exports
from tui.wording.language import _
from tui.wording.sentences import Sentence
from tui.wording.text import dim, dotted, line, plain
from tui.wording.words import capitalised, terms

_RETRIES = 4
_POSTS = frozenset([A_POST])


class _PublicPosts:
    """What they have told. Each fight's are read newest first, and only as far back as is asked."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._said = journal, dict[int, Said]()
        self._unread: dict[Wanted, Iterator[Standing]] = {}
        self._reached: dict[Wanted, int] = {}

    def said_of(self, record: Record) -> Said | None:
        fights = map(main_if_off_stage, (record.fight_key, *record.also_in))
        is_for_all = any(isinstance(each, e.Dawned | e.Won | e.Unmasked) for each in record.events)
        for wanted in [None] if is_for_all else (frozenset([fight_word(each)]) for each in fights):
            self._read_back_to(record.first_played, wanted)
        return self._said.get(record.first_played)

    def _read_back_to(self, place: int, wanted: Wanted) -> None:
        unread = self._unread.setdefault(wanted, self._journal.commands(wanted=wanted))
        while self._reached.get(wanted, inf) > place and (each := next(unread, None)):
            self._reached[wanted] = each.place
            if each.links and each.links.may_concern(_POSTS):
                post = self._journal.get(each.links.first_played, Post)
                self._said |= self._journal.said(post) if post and Posted() in post.events else {}


class _Unposted:
    """What one readership has not been given yet."""

    def __init__(self, session: Follower, seat: str, fight: str) -> None:
        self._journal, self._seat = session.journal, fold(seat)
        self.log = PlayersLog(session, seat, fight or session.fight_key)
        self._public = _PublicPosts(session.journal)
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
            self.has_left_some_out |= not record.has(e.Dawned)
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
        """What a public post has said of it, if these readers are a seat."""
        return self._public.said_of(record) if self._seat else None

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
            if earlier := next((each for each in begun if _goes_on(record, each[0])), None):
                begun.remove(earlier)
                return _continued(sentences, self.log.write_up(earlier[0]))
            return sentences

        told = list(in_blocks(self.log, [*records, *unfinished], write))
        pairs = [*found.pairs.values(), *((dropped, Said()) for _record, dropped in begun)]
        return [*corrections.paragraph(pairs, reason), *told]

    def again(self) -> list[Sentence]:
        """Their last post."""
        history = dropwhile(
            lambda r: self._is_their_post(r) or not self.log.write_up(r), self.log.history()
        )
        return list(in_blocks(self.log, list(self.since(history))[::-1], self.log.write_up))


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


def _readers(session: Follower, seat: str) -> tuple[_Unposted, list[str]]:
    fights = fights_seen(session.scene(), seat) if seat else [session.fight_key]
    fights = [key for key in fights if session.state_of(key).order] or fights
    return _Unposted(session, seat, fights[0]), fights


def is_owed(session: Follower, seat: str = "", fight: str = "") -> bool:
    """Whether a seat, or with none a fight's readers, would read anything new."""
    unposted, record = _Unposted(session, seat, fight), None
    for record in unposted.since(unposted.log.history()):
        if unposted.is_a_new_finale(record) or unposted.news_in(record, unposted.log.said(record)):
            return True
    return unposted.has_a_correction(record)


def has_had_one(session: Follower, fight: str) -> bool:
    """Whether a post has been made in a fight."""
    own = session.journal.commands(wanted=frozenset([fight_word(fight)]))
    made = (each for each in own if each.links and each.links.may_concern(_POSTS))
    return any(record.has(Posted) for record in session.journal.read(made))


def has_a_correction(session: Follower, seat: str = "") -> bool:
    """Whether the next post will open with one."""
    unposted, _fights = _readers(session, seat and session.campaign.find_seat(seat))
    records = list(unposted.since(unposted.log.history()))
    return unposted.has_a_correction(records[-1] if records else None)


class Draft(NamedTuple):
    """A post that is written, and does not count as posted yet."""

    title: str
    told: list[Sentence]
    privacy: Privacy | None  # if it is not for everyone, though addressed to no seat
    save: Callable[[], None]  # which is refused if play has moved on since


def post(session: Session, format_: str, seat: str = "", reason: str = "") -> str:
    """Write the post and record it."""
    for retry in count():
        try:
            (written := draft(session, seat, reason)).save()
        except MovedOn:  # a move made meanwhile would never be told
            if retry == _RETRIES:
                raise
        else:
            break
    session.notices += [written.privacy.warning] if written.privacy else []
    return exports.export(format_, written.title, written.told)


def draft(session: Session, seat: str = "", reason: str = "") -> Draft:
    """With nothing new, it is the last post again. `reason` is the GM's, for any correction."""
    session.refresh()
    session.keep_up()
    seat, revision = seat and session.campaign.find_seat(seat), session.journal.revision
    unposted, fights = _readers(session, seat)
    open_actions = {fight: session.shared.so_far(fight) for fight in fights}
    unfinished = [each for each in open_actions.values() if each]
    records = list(unposted.since(unposted.log.history()))[::-1]
    begun = tuple(each.record for each in unfinished)
    told = unposted.told(records, begun, reason)
    awaited = [each for so_far in unfinished for each in unposted.log.awaited(so_far)]
    told = list(exports.for_a_post(told if unposted.said or told or awaited else unposted.again()))
    first_day = session.state.day - sum(each.has(e.Dawned) for each in records)
    place = unposted.log.audience.mask(session.state_of(fights[0]).fight.place)
    title, told = _titled(told, place, first_day, session)
    if unposted.has_left_some_out:
        at = sum(each.kind == "correction" for each in told)
        text = (
            _("This adds to the public post.") if told[at:] else _("The public post says it all.")
        )
        told.insert(at, Sentence(line(text), kind="paragraph"))
    if any(map(unposted.is_a_new_finale, records)):
        told += recaps.closing_account(session)
    else:
        is_placed = len(fights) > 1 or capitalised(place) not in title
        told += chain(
            *(_standing(session, seat, *each, is_placed) for each in open_actions.items())
        )
    command = f"post to={quoted(seat)}" if seat else "post"
    save = partial(session.post, command, revision, unposted.said, begun, unposted.owed)
    return Draft(
        title,
        [*told, *awaited],
        None if seat else privacy_of(session, [*records, *begun]),
        save,
    )


def _titled(
    told: list[Sentence], place: str, first_day: int, session: Follower
) -> tuple[str, list[Sentence]]:
    """The day and place at which a post begins, and the post less the headings that say so.

    `place` is that of the fight that is running.
    """
    corrections, told = (
        [each for each in told if (each.kind == "correction") == is_one] for is_one in (True, False)
    )
    day = plain(told.pop(0).text) if told and told[0].kind == "day" else _("Day {n}", n=first_day)
    if told and told[0].kind == "place" and plain(told[0].text) != _("The fight begins"):
        place = plain(told.pop(0).text)
    elif told and told[0].kind != "place":
        place = ""  # the post begins somewhere else
    is_dated = session.campaign.seats or session.state.day > 1 or not place
    return dotted(day if is_dated else "", capitalised(place)), [*corrections, *told]


def _standing(
    session: Follower, seat: str, fight: str, so_far: ActionSoFar | None, is_placed: bool
) -> list[Sentence]:
    state = state_in_sight(session.state_of(fight), so_far.step if so_far else None)
    audience = Audience(Scene(session.campaign, state), seat)
    cast = dict.fromkeys([*audience.combatants(), *(audience.party() if seat else ())])
    rows = [
        Sentence(line(public.status_line(who, audience, in_full=True)))
        for who in cast
        if not who.is_elsewhere
    ]
    rows += map(Sentence, public.tally_lines(audience))
    round_, active = audience.turn()
    turn = (
        _("Round {round} · {who}'s turn", round=round_, who=audience.name(active)) if active else ""
    )
    return (
        [
            Sentence(
                line(
                    dotted(
                        capitalised(audience.mask(state.fight.place)) if is_placed else "",
                        turn or _("How things stand"),
                    )
                ),
                heading=True,
            ),
            *rows,
        ]
        if rows
        else []
    )
