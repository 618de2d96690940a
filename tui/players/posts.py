"""`post`: all that the players, or one seat, may know since their last, and how things stand."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, dropwhile

from campaigns.follower import Follower
from campaigns.saves.links import A_POST, MOVES, fight_word
from campaigns.saves.records import Post, Record, Said
from campaigns.session import Session
from campaigns.shared_action import ActionSoFar
from engine.commands import quoted
from engine.messages import MovedOn
from engine.model.events import Ended, Posted, Rolled, of_kind
from engine.model.state import MAIN, State
from engine.names import fold
from engine.play.scene import Scene
from engine.play.steps import state_in_sight
from tui.players import corrections, public
from tui.players.audience import Audience, fights_seen
from tui.players.corrections import Corrections
from tui.players.log import PlayersLog
from tui.wording import exports
from tui.wording.language import _
from tui.wording.sentences import Sentence
from tui.wording.text import dotted, line, plain

_RETRIES = 4
_POSTS = frozenset([A_POST])


class _Unposted:
    """What one readership has not been given yet."""

    def __init__(self, session: Follower, seat: str, fight: str) -> None:
        self._journal, self._seat = session.journal, fold(seat)
        self.log = PlayersLog(session, seat, fight)
        self.said: dict[int, Said] = {}  # by `told`, as a post keeps it
        self.owed: dict[int, int] = {}

    def _is_their_post(self, record: Record) -> bool:
        is_a_post = any(isinstance(e, Posted) and fold(e.to) == self._seat for e in record.events)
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

    def told(
        self, records: Sequence[Record], unfinished: Sequence[Record], reason: str
    ) -> list[Sentence]:
        """`records` are from their last post on, oldest first."""
        oldest = next(iter(records), None)
        found, begun = self.corrections(oldest), self._begun(oldest)
        self.said, self.owed = {key: now for key, (_was, now) in found.pairs.items()}, found.owed
        keys = [*(each.first_played for each in records), *range(-1, -len(unfinished) - 1, -1)]
        told: list[Sentence] = []
        is_after_a_fight, last_fight = False, ""
        for key, record in zip(keys, [*records, *unfinished], strict=True):
            if (said := self.log.said(record)).events or key < 0:
                self.said[key] = said
            sentences = self.log.write(record, said)
            if earlier := next((each for each in begun if _goes_on(record, each[0])), None):
                begun.remove(earlier)
                sentences = _without(sentences, self.log.write_up(earlier[0]))
            is_witness = (
                self._seat in record.witnesses.get(record.fight_key, ())
                or record.fight_key in record.public
            )
            fight = record.fight_key if is_witness and record.fight_key != MAIN else ""
            if sentences and not sentences[0].heading:
                if is_after_a_fight:
                    told.append(Sentence(line(_("Afterwards")), heading=True))
                elif fight and last_fight and fight != last_fight:
                    place = self._journal.state.turned_to(fight).fight.place
                    told.append(self.log.moving_to(place))
            last_fight = fight if sentences and fight else last_fight
            is_after_a_fight = record.has(Ended) if sentences else is_after_a_fight
            told += sentences
        pairs = [*found.pairs.values(), *((dropped, Said()) for _record, dropped in begun)]
        return [*corrections.paragraph(pairs, reason), *told]

    def again(self) -> list[Sentence]:
        """Their last post."""
        history = dropwhile(
            lambda r: self._is_their_post(r) or not self.log.write_up(r), self.log.history()
        )
        return [each for r in list(self.since(history))[::-1] for each in self.log.write_up(r)]


def _goes_on(record: Record, begun: Record) -> bool:
    now, then = ([roll.dice for roll in of_kind(Rolled, each.events)] for each in (record, begun))
    is_the_same = record.events[:1] == begun.events[:1] and now[: len(then)] == then
    return record.fight_key == begun.fight_key and is_the_same


def _without(sentences: list[Sentence], known: Iterable[Sentence]) -> list[Sentence]:
    for each in known:
        if each in sentences:
            sentences.remove(each)
    return sentences


def _readers(session: Follower, seat: str) -> tuple[_Unposted, list[str]]:
    fights = fights_seen(session.scene(), seat) if seat else [session.fight_key]
    fights = [key for key in fights if session.state_of(key).order] or fights
    return _Unposted(session, seat, fights[0]), fights


def is_owed(session: Follower, seat: str = "", fight: str = "") -> bool:
    """Whether a seat, or with none a fight's readers, would read anything new."""
    unposted, record = _Unposted(session, seat, fight), None
    for record in unposted.since(unposted.log.history()):
        if unposted.log.write_up(record):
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


def post(session: Session, format_: str, seat: str = "", reason: str = "") -> str:
    """Write the post and record it. With nothing new, it is the last one again.

    `reason` is the GM's, for any correction.
    """
    seat = seat and session.campaign.find_seat(seat)
    for _retry in range(_RETRIES):
        with suppress(MovedOn):  # a move made meanwhile would never be told
            return _post(session, format_, seat, reason)
    return _post(session, format_, seat, reason)


def _post(session: Session, format_: str, seat: str, reason: str) -> str:
    revision = session.journal.revision
    unposted, fights = _readers(session, seat)
    open_actions = {fight: session.shared.so_far(fight) for fight in fights}
    unfinished = [each for each in open_actions.values() if each]
    records = list(unposted.since(unposted.log.history()))[::-1]
    begun = tuple(each.record for each in unfinished)
    told = unposted.told(records, begun, reason)
    awaited = [each for so_far in unfinished for each in unposted.log.awaited(so_far)]
    told = told if told or awaited else unposted.again()
    state = session.state_of(fights[0])
    place = unposted.log.audience.mask(_place(session, state, records))
    title, told = _titled(list(exports.without_empty_turns(told)), state.day, place, session)
    while told and told[-1].kind == "turn":
        told.pop()  # the last block says how things stand
    blocks = (_standing(session, seat, fight, so_far) for fight, so_far in open_actions.items())
    text = exports.export(format_, title, [*told, *chain(*blocks), *awaited])
    command = f"post to={quoted(seat)}" if seat else "post"
    session.post(command, revision, unposted.said, begun, unposted.owed)
    return text


def _place(session: Follower, state: State, records: Sequence[Record]) -> str:
    """That of the fight or, once it is over, where it took place."""
    ends = [each for each in records if each.is_of(state.fight_key) and each.has(Ended)]
    is_over = ends and not state.fight.round
    return (session.journal.fight_before(ends[-1]) if is_over else state.fight).place


def _titled(
    told: list[Sentence], today: int, place: str, session: Follower
) -> tuple[str, list[Sentence]]:
    """The day and place at which a post begins, and the post less the headings that say so."""

    def is_the_place(each: Sentence) -> bool:
        return each.heading and plain(each.text) == place

    told = list(dropwhile(lambda each: each.kind == "day" or is_the_place(each), told))
    day = max(1, today - sum(each.kind == "day" for each in told))
    if any(map(is_the_place, [each for each in told if each.heading][1:])):
        place = ""  # the post begins somewhere else
    told = [each for each in told if not is_the_place(each)]
    is_dated = session.campaign.seats or today > 1 or not place
    return dotted(_("Day {n}", n=day) if is_dated else "", place), told


def _standing(
    session: Follower, seat: str, fight: str, so_far: ActionSoFar | None
) -> list[Sentence]:
    state = state_in_sight(session.state_of(fight), so_far.step if so_far else None)
    audience = Audience(Scene(session.campaign, state), seat)
    cast = dict.fromkeys([*audience.combatants(), *(audience.party() if seat else ())])
    rows = [
        Sentence(line(public.status_line(who, audience))) for who in cast if not who.is_elsewhere
    ]
    rows += map(Sentence, public.tally_lines(audience))
    round_, active = audience.turn()
    turn = (
        _("Round {round} · {who}'s turn", round=round_, who=audience.name(active)) if active else ""
    )
    return [Sentence(line(turn or _("How things stand")), heading=True), *rows] if rows else []
