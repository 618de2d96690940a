"""Someone who only watches: the players with no seat, or one seat under `fursa watch --as`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from campaigns import disk
from campaigns.errors import OUT_OF_REACH, CannotOpen, NotSaved
from campaigns.follower import Follower
from campaigns.saves.records import Amendment, BaseRecord, Move, Record, Substitute, Undo
from engine.messages import N_, NAMING, Message, MovedOn, Refusal
from engine.model.events import Became, SetByHand, Won
from engine.names import fold
from engine.play import approval
from engine.play.character import Character
from engine.play.groups import groups
from engine.play.scene import Scene
from engine.play.steps import Step, state_in_sight
from tui.players import public
from tui.players.audience import Audience, fights_of, fights_seen
from tui.players.log import PlayersLog
from tui.players.masking import UNKNOWN
from tui.viewers.viewer import Sight, Viewer, keys_of
from tui.wording import log
from tui.wording.language import _
from tui.wording.sentences import Sentence


def require_seat(session: Follower, name: str) -> None:
    if fold(name) not in session.campaign.seats:
        raise Refusal("There is no such seat: ask the GM for yours.")


def _changes_seat(event: Became | SetByHand) -> bool:
    return event.state == "handed_over" if isinstance(event, Became) else event.what == "seat"


class Spectator(Viewer):
    def __init__(self, session: Follower, seat: str = "") -> None:
        super().__init__(session)
        self.seat = fold(seat)
        self.followed = ""  # the character of theirs that they have asked to be with
        self.went_on_to = ""  # who must decide next in an action elsewhere that they just allowed
        self._step_seen: disk.Stamp = None
        self.follow()

    def audience(self, scene: Scene | None = None) -> Audience:
        return Audience(scene or self.session.scene(), self.seat)

    @property
    def awaits_approval(self) -> bool:
        """Whether the seat's own action waits for the GM (T21) or for a Master (T13)."""
        step = self.session.step
        seat = approval.seat_of(self.session.scene(), step) if step else ""
        return bool(seat) and fold(seat) == self.seat

    def refresh(self) -> bool:
        """They see each step of an open action, whether or not their session takes it up."""
        changed, fight = super().refresh(), self.session.fight_key
        with self.hiding_secrets():
            self.follow()
        seen, self._step_seen = self._step_seen, disk.stamp(self.session.shared.file)
        return changed or seen != self._step_seen or fight != self.session.fight_key

    def follow(self) -> None:
        """Turn a seat to where its characters are (T18)."""
        if self.seat:
            self.session.turn_to(self._where())

    def _where(self) -> str:
        """The fight of the one they follow or else, among their own, one that waits for them."""
        session = self.session
        scene = session.scene()
        seen, who = fights_seen(scene, self.seat), scene.get(self.followed)
        if who and fold(who.sheet.seat) == self.seat:
            return who.fight_key if who.fight_key in seen else seen[-1]
        fights = sorted(fights_of(scene, self.seat), key=lambda fight: fight != session.fight_key)
        if len(fights) > 1:  # an action that waits comes before a turn that does
            waiting = (f for f in fights if fold(session.shared.awaited_in(f) or "") == self.seat)
            fights = sorted(waiting, key=lambda each: not session.shared.waiting_in(each)) or fights
        return next(iter(fights), seen[0])

    def history(self) -> Iterator[Record]:
        return PlayersLog(self.session, self.seat).records()

    def news_of(self, record: BaseRecord) -> Iterator[str]:
        if self.seat and isinstance(record, Move) and not isinstance(record, Substitute):
            yield from self._handed_over(record)
            if record.has(Won):
                yield _("The war is over: your log now shows every fight.")
        if not (self.seat and isinstance(record, Undo | Amendment)):
            return
        journal, players_log = self.session.journal, PlayersLog(self.session, self.seat)

        def told(revisions: Iterable[int]) -> list[Sentence]:
            records = filter(None, (journal.get(each, Record) for each in revisions))
            return [each for one in records for each in players_log.write_up(one)]

        if isinstance(record, Undo) and (undone := journal.get(record.target, Move)):
            yield from self._handed_over(undone, is_undone=True)
        # A correction that is undone corrects again.
        amendment = journal.get(record.target, Amendment) if isinstance(record, Undo) else record
        splices = (amendment and amendment.splices) or [(record.target, ())]
        for old, new in splices:
            if (was := told([old])) != (now := told(new)):
                what = log.gist(was or now)
                text = N_("The GM corrected: {what}") if new else N_("The GM took back: {what}")
                yield _(text, what=what)
                return

    def _handed_over(self, move: Move, is_undone: bool = False) -> Iterator[str]:
        changes = (e for e in move.events if isinstance(e, Became | SetByHand))
        for role in (move.cast[e.who] for e in changes if _changes_seat(e)):
            loses, gains = (role.former_seat, role.seat)[:: -1 if is_undone else 1]
            if fold(loses) == self.seat:
                yield _("You no longer play {name}.", name=role.name)
            elif fold(gains) == self.seat:
                yield _("You now play {name}.", name=role.name)

    @contextmanager
    def hiding_secrets(self) -> Iterator[None]:
        """Reword errors raised inside this: the rules and the files word them for the GM."""
        try:
            yield
        except CannotOpen:
            raise OUT_OF_REACH.refusal() from None
        except NotSaved:
            raise NotSaved("NOT SAVED, so nothing changed: tell the GM.") from None
        except Refusal as refusal:
            if "line" in refusal.message.values:
                raise MovedOn from None
            raise self._masked(refusal.message).refusal() from None
        finally:
            self.session.notices.clear()

    def _masked(self, message: Message) -> Message:
        """A message under the names that they know. Masking typed words would confirm a guess."""
        audience, values = self.audience(), dict(message.values)
        for key in NAMING:
            if key in values and (who := audience.scene.get(fold(str(values[key])))):
                values[key] = audience.mention(who) or UNKNOWN
        return Message(message.template, **values)

    def name(self, who: Character) -> str:
        return self.audience(who.scene).mention(who) or UNKNOWN

    def look(self, before: Sight | None) -> Sight:
        session, players_log = self.session, PlayersLog(self.session, self.seat)
        so_far = session.shared.so_far()
        shown = state_in_sight(session.state, so_far.step if so_far else None)
        audience = self.audience(Scene(session.campaign, shown))
        rows = groups(public.in_sight(audience), audience.name, audience.is_own)
        active = audience.turn()[1]
        unfinished = players_log.unfinished(so_far)
        if self.awaits_approval and session.step:
            unfinished = [self.waiting_for_approval(session.step)]
        elif not so_far and (opened := session.shared.waiting_in(session.fight_key)):
            unfinished = players_log.called(opened.step)
        turn = active.key if active else ""
        return Sight(audience.scene, keys_of(rows), turn, players_log.write_up, unfinished)

    def waiting_for_approval(self, step: Step) -> Sentence:
        approver = self.session.scene().get(step.approver)
        return log.waiting_for(self.name(approver) if approver else "", step)

    def to_select(self, sight: Sight, selected: str, turn_passed: bool) -> str:
        audience, cast = self.audience(sight.scene), [sight.scene[key] for key in sight.listed]
        if turn_passed and sight.active and audience.knows(sight.scene[sight.active]):
            selected = sight.active
        likeliest = sorted(cast, key=lambda who: (not audience.is_own(who), who.gone))
        in_view = any(who.key == selected and not who.gone for who in cast)
        return selected if in_view else next((who.key for who in likeliest), "")
