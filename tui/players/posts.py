"""`post`: all that the players, or one seat, may know since their last, and how things stand."""

from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import NamedTuple

from campaigns.follower import Follower
from campaigns.saves.record_index import A_POST, fight_word
from campaigns.session import Session
from campaigns.shared_action import ActionSoFar
from engine.commands import quoted
from engine.messages import MovedOn
from engine.model import events as e
from engine.model.events import Posted
from engine.names import fold
from engine.play.scene import Scene
from engine.play.steps import state_in_sight
from tui.players import public, recaps
from tui.players.audience import Audience, fights_seen
from tui.players.blocks import Privacy, in_blocks, privacy_of
from tui.players.unposted import Unposted
from tui.wording import exports
from tui.wording.language import _
from tui.wording.sentences import Sentence
from tui.wording.text import dotted, line, plain
from tui.wording.words import capitalised

_RETRIES = 4


def _readers(session: Follower, seat: str) -> tuple[Unposted, list[str]]:
    fights = fights_seen(session.scene(), seat) if seat else [session.fight_key]
    fights = [key for key in fights if session.state_of(key).order] or fights
    return Unposted(session, seat, fights[0]), fights


def is_owed(session: Follower, seat: str = "", fight: str = "") -> bool:
    """Whether a seat, or with none a fight's readers, would read anything new."""
    unposted, record = Unposted(session, seat, fight), None
    for record in unposted.since(unposted.log.history()):
        if unposted.is_a_new_finale(record) or unposted.news_in(record, unposted.log.said(record)):
            return True
    return unposted.has_a_correction(record)


def has_had_one(session: Follower, fight: str) -> bool:
    """Whether a post has been made in a fight."""
    own = session.journal.commands(wanted=frozenset([fight_word(fight)]))
    made = (each for each in own if each.links and each.links.may_concern(frozenset([A_POST])))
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
    is_a_repeat: bool  # of the last, for want of anything new
    names_a_secret: bool  # in the GM's own words
    save: Callable[[Sequence[str]], None]  # for these seats, if it has `privacy`


def post(session: Session, format_: str, seat: str = "", reason: str = "") -> str:
    """Write the post and record it."""
    for retry in count():
        try:
            written = draft(session, seat, reason)
            written.save(written.privacy.saw_all if written.privacy else ())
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
    privacy = None if seat else privacy_of(session, [*records, *begun], session.scene())
    records = records if seat or privacy else unposted.with_announcements(records)
    told = unposted.told(records, begun, reason)
    awaited = [each for so_far in unfinished for each in unposted.log.awaited(so_far)]
    is_a_repeat = not (unposted.said or told or awaited)
    if is_a_repeat:
        told = list(in_blocks(unposted.log, last := unposted.last_posted(), unposted.log.write_up))
        privacy = None if seat else privacy_of(session, last, session.scene())
    dawns = [each for each in records if each.has(e.Dawned)]
    told = list(exports.for_a_post(told))
    if told and told[-1].kind == "day":
        told = _ending_at_dawn(
            told, session.state.day, any(map(unposted.told_in_public, dawns[-1:]))
        )
    place = unposted.log.audience.mask(session.state_of(fights[0]).fight.place)
    title, told = _titled(told, place, session.state.day - len(dawns), session)
    is_the_end = any(map(unposted.is_a_new_finale, records))
    if unposted.has_left_some_out and (told or not is_the_end):
        told = _after_other_posts(told)
    if is_the_end:
        told += recaps.closing_account(session)
    else:
        is_placed = len(fights) > 1 or capitalised(place) not in title
        told += chain(
            *(_standing(session, seat, *each, is_placed) for each in open_actions.items())
        )
    command = f"post to={quoted(seat)}" if seat else "post"

    def save(readers: Sequence[str]) -> None:
        only_for = tuple(map(fold, readers)) if privacy else None
        session.post(command, revision, unposted.said, begun, unposted.owed, only_for)

    return Draft(title, [*told, *awaited], privacy, is_a_repeat, unposted.names_a_secret(), save)


def _ending_at_dawn(told: list[Sentence], day: int, is_known: bool) -> list[Sentence]:
    """The last heading would have nothing under it, and stays only to be the title."""
    is_the_title = all(each.kind == "correction" for each in told[:-1])
    text = _("A new day begins.") if is_the_title else _("Day {n} begins.", n=day)
    dawn = [] if is_known else [Sentence(line(text), kind="paragraph")]
    return [*(told if is_the_title else told[:-1]), *dawn]


def _after_other_posts(told: list[Sentence]) -> list[Sentence]:
    at = sum(each.kind == "correction" for each in told)
    text = _("Besides what has been posted:") if told[at:] else _("All has been posted already.")
    return [*told[:at], Sentence(line(text), kind="paragraph"), *told[at:]]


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
    rows = []
    for who in (each for each in cast if not each.is_elsewhere):
        is_away = state.order and who.key not in state.order
        away = _(" (not in this fight)") if is_away else ""
        rows.append(Sentence(line(public.status_line(who, audience, in_full=True), away)))
    rows += map(Sentence, public.tally_lines(audience))
    round_, active = audience.turn()
    turn = _("How things stand")
    if active:
        turn = _("Round {round} · {who}'s turn", round=round_, who=audience.name(active))
    place = capitalised(audience.mask(state.fight.place)) if is_placed else ""
    return [Sentence(line(dotted(place, turn)), heading=True), *rows] if rows else []
