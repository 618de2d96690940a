"""Someone who only watches: the players with no seat, or one seat under `fursa watch --as`."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns import disk
from campaigns.errors import OUT_OF_REACH, CannotOpen, NotSaved
from campaigns.saves.records import Record
from campaigns.session import Session
from engine.messages import NAMING, Message, Refusal
from engine.model.state import MAIN
from engine.names import fold
from engine.play.character import Character
from engine.play.groups import groups
from engine.play.scene import Scene
from engine.play.steps import state_in_sight
from tui.players import public
from tui.players.audience import Audience
from tui.players.masking import UNKNOWN
from tui.players.posts import fights_of
from tui.viewers.viewer import Sight, Viewer, keys_of
from tui.wording import log
from tui.wording.language import _
from tui.wording.text import plain


def require_seat(session: Session, name: str) -> None:
    if fold(name) not in session.campaign.seats:
        raise Refusal("There is no such seat: ask the GM for yours.")


class Spectator(Viewer):
    def __init__(self, session: Session, seat: str = "") -> None:
        super().__init__(session)
        self.seat = fold(seat)
        self.followed = ""  # the character of his that he has asked to be with
        self._step_seen: disk.Stamp = None
        self.follow()

    def audience(self, scene: Scene | None = None) -> Audience:
        return Audience(scene or self.session.scene(), self.seat)

    def refresh(self) -> bool:
        """He sees each step of an open action, whether or not his session takes it up."""
        changed, fight = super().refresh(), self.session.fight
        with self.hiding_secrets():
            self.follow()
        seen, self._step_seen = self._step_seen, disk.stamp(self.session.shared.file)
        return changed or seen != self._step_seen or fight != self.session.fight

    def follow(self) -> None:
        """Turn a seat to where its characters are (T18)."""
        if self.seat and self.session.state.others:
            self.session.turn_to(self._where())

    def _where(self) -> str:
        """The fight of the one he follows or else, among his own, one that waits for him."""
        session = self.session
        if (who := session.scene().get(self.followed)) and fold(who.sheet.seat) == self.seat:
            return who.fight or MAIN
        fights = sorted(fights_of(session, self.seat), key=lambda fight: fight != session.fight)
        waiting = (
            each for each in fights if fold(session.shared.awaited_in(each) or "") == self.seat
        )
        return next(waiting if len(fights) > 1 else iter(()), next(iter(fights), MAIN))

    def history(self) -> Iterator[Record]:
        return log.PlayersLog(self.session, self.seat).records()

    def news_of(self, record: Record) -> Iterator[str]:
        journal = self.session.journal
        old = journal.record(record.target if record.kind == "undo" else record.corrects)
        is_undone = record.kind == "undo" or record.is_an_undo
        if old and old.kind == "amendment":
            old, is_undone = journal.record(old.corrects), False
        told = log.PlayersLog(self.session, self.seat).write_up(old) if old and self.seat else []
        for what in (plain(each.text).strip("▸ ") for each in told[:1]):
            yield (
                _("The GM took back: {what}", what=what)
                if is_undone
                else _("The GM corrected: {what}", what=what)
            )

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
                raise Refusal("Play has moved on since this was shown: look again.") from None
            raise self._masked(refusal.message).refusal() from None
        finally:
            self.session.notices.clear()

    def _masked(self, message: Message) -> Message:
        """A message under the names that he knows. Masking what he typed would confirm a guess."""
        audience, values = self.audience(), dict(message.values)
        for key in NAMING:
            if key in values and (who := audience.scene.get(fold(str(values[key])))):
                values[key] = audience.mention(who) or UNKNOWN
        return Message(message.template, **values)

    def name(self, who: Character) -> str:
        return self.audience(who.scene).mention(who) or UNKNOWN

    def look(self, before: Sight | None) -> Sight:
        session, players_log = self.session, log.PlayersLog(self.session, self.seat)
        so_far = session.shared.so_far()
        audience = self.audience(
            Scene(session.campaign, state_in_sight(session.state, so_far.step if so_far else None))
        )
        rows = groups(public.in_sight(audience), audience.name, audience.is_own)
        active = audience.turn()[1]
        return Sight(
            audience.scene,
            keys_of(rows),
            active.key if active else "",
            players_log.write_up,
            players_log.unfinished(so_far),
        )

    def to_select(self, sight: Sight, selected: str, turn_passed: bool) -> str:
        audience, cast = self.audience(sight.scene), [sight.scene[key] for key in sight.listed]
        if turn_passed and sight.active and audience.knows(sight.scene[sight.active]):
            selected = sight.active
        likeliest = sorted(cast, key=lambda who: (not audience.is_own(who), who.gone))
        in_view = any(who.key == selected and not who.gone for who in cast)
        return selected if in_view else next((who.key for who in likeliest), "")
