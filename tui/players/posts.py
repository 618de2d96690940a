"""`post`: all that the players, or one seat, may know since their last, and how things stand."""

from collections.abc import Iterator
from itertools import chain, dropwhile, takewhile

from campaigns.saves.records import Record
from campaigns.session import Session
from campaigns.shared_action import ActionSoFar
from engine.commands import quoted
from engine.model.events import Posted
from engine.model.state import MAIN
from engine.names import fold
from engine.play.scene import Scene
from engine.play.steps import state_in_sight
from tui.players import public
from tui.players.audience import Audience
from tui.wording import exports, log
from tui.wording.language import _
from tui.wording.sentences import Sentence, flat
from tui.wording.text import joined, line, plain


def fights_of(session: Session, seat: str) -> list[str]:
    """The keys of the fights in which a seat has someone, `main` first."""
    own = (who for who in session.scene().everyone() if fold(who.sheet.seat) == fold(seat))
    fights = (who.fight for who in own if who.fight and not who.is_scouting)
    return sorted(dict.fromkeys(fights), key=lambda fight: fight != MAIN)


class _Unposted:
    """What one readership has not been given yet."""

    def __init__(self, session: Session, seat: str, fight: str) -> None:
        self._journal, self._seat = session.journal, fold(seat)
        self.log = log.PlayersLog(session, seat, fight)

    def _is_their_post(self, record: Record) -> bool:
        return any(isinstance(e, Posted) and fold(e.to) == self._seat for e in record.events)

    def since(self, history: Iterator[Record]) -> Iterator[Record]:
        """The records after their last post, newest first, and then that post if there is one."""
        for record in history:
            yield record
            if self._is_their_post(record):
                return

    def told(self, history: Iterator[Record]) -> list[Sentence]:
        records = list(self.since(history))[::-1]
        corrected = self.corrections(records[0]) if records else []
        return [*corrected, *(each for record in records for each in self.log.write_up(record))]

    def again(self) -> list[Sentence]:
        """Their last post."""
        history = dropwhile(
            lambda r: self._is_their_post(r) or not self.log.write_up(r), self.log.history()
        )
        return self.told(history)

    def corrections(self, post: Record) -> list[Sentence]:
        """What a post, or an earlier one, said that the GM has corrected since."""
        if not self._is_their_post(post) or post.kind != "replay":
            return []
        posted, history = post.first_played, self._journal.history
        new = list(takewhile(lambda each: each.revision > posted, history(post.revision)))
        kept = self._journal.standing(new[-1].parent)
        changed = takewhile(lambda each: not kept or each.revision > kept.revision, history(posted))
        old = {each.first_played: self.log.write_up(each) for each in changed}
        pairs = [
            (old.pop(each.first_played, []), self.log.write_up(each)) for each in reversed(new)
        ]
        told: list[Sentence] = []
        for was, stands in [*((each, []) for each in old.values()), *pairs]:
            if was != stands:
                gone = (
                    plain(flat(each)).strip()
                    for each in was
                    if each not in stands and not each.folded
                )
                told += [Sentence(joined([_("No longer so:"), text])) for text in gone]
                told += [each for each in stands if each not in was or each.kind == "action"]
        title = Sentence(line(_("Correction")), heading=True)
        return [title, *told, Sentence(line(_("Since then")), heading=True)] if told else []


def is_owed(session: Session, seat: str = "", fight: str = "") -> bool:
    """Whether a seat, or with none a fight's readers, would read anything new."""
    unposted = _Unposted(session, seat, fight)
    records = unposted.since(unposted.log.history())
    return any(unposted.log.write_up(each) or unposted.corrections(each) for each in records)


def post(session: Session, format_: str, seat: str = "") -> str:
    """Write the post and record it. With nothing new, it is the last one again."""
    seat = seat and session.campaign.find_seat(seat)
    fights = (fights_of(session, seat) or [MAIN]) if seat else [session.fight]
    unposted = _Unposted(session, seat, fights[0])
    open_actions = {fight: session.shared.so_far(fight) for fight in fights}
    unfinished = [
        each for so_far in open_actions.values() for each in unposted.log.unfinished(so_far)
    ]
    told = [*unposted.told(unposted.log.history()), *unfinished] or unposted.again()
    place = session.state_of(fights[0]).fight.place
    title = unposted.log.audience.mask(place or session.title)
    awaited = [each for each in told if each.kind == "prompt"]
    told = [each for each in exports.without_empty_turns(told) if each not in awaited]
    told = [each for each in told if not (each.heading and plain(each.text) == title)]
    while told and (told[-1].kind == "turn" or plain(told[-1].text) == _("Since then")):
        told.pop()  # the last block says how things stand
    blocks = (_standing(session, seat, fight, so_far) for fight, so_far in open_actions.items())
    text = exports.export(format_, title, [*told, *chain.from_iterable(blocks), *awaited])
    session.run(f"post to={quoted(seat)}" if seat else "post")
    return text


def _standing(
    session: Session, seat: str, fight: str, so_far: ActionSoFar | None
) -> list[Sentence]:
    audience = Audience(
        Scene(
            session.campaign,
            state_in_sight(session.state_of(fight), so_far.step if so_far else None),
        ),
        seat,
    )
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
