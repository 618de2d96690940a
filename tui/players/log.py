"""The record of play as the players may read it."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from msgspec.structs import replace

from campaigns.follower import Follower
from campaigns.saves.record_index import EVERY_SEAT, fight_word, seat_word
from campaigns.saves.records import Edit, Move, Record, Role, Said
from campaigns.shared_action import ActionSoFar
from engine.model.events import Acted, Ended, Event, Rolled, Started, Unmasked, first_of, of_kind
from engine.model.state import main_if_off_stage
from engine.play import approval, seats
from engine.play.scene import Scene
from engine.play.steps import Step
from engine.schema.settings import OpenDice
from tui.players import secrecy
from tui.players.audience import Audience
from tui.players.past_scenes import PastScenes
from tui.players.witnessing import EVERY_FIGHT, sees_fight, witnessed
from tui.wording import group_log
from tui.wording.language import _
from tui.wording.log import must_roll, waiting_for, write_events
from tui.wording.reports.fight_summary import Seen, summary
from tui.wording.sentences import Sentence
from tui.wording.text import line, plain
from tui.wording.words import default_side


class PlayersLog:
    """Records as the players may read them, as of the moment when this is made."""

    def __init__(
        self,
        session: Follower,
        seat: str = "",
        fight: str = "",
        dice: bool = True,
        is_a_rival: bool = False,
    ) -> None:
        """With no seat, they look at `EVERY_FIGHT` or at one `fight`, by default the session's."""
        self.fight_key = main_if_off_stage(fight or session.fight_key)
        self.audience = Audience(
            Scene(session.campaign, session.state_of(fight or session.fight_key)),
            seat,
            is_a_rival=is_a_rival,
        )
        self._journal, self._dice = session.journal, dice
        if session.state.winner and not fight:  # everyone may now read every fight (G25)
            self.fight_key = EVERY_FIGHT
        # The words of the journal's index that a record must have to concern them.
        seats = map(seat_word, session.journal.versions.former_seats(seat))
        self.wanted = frozenset([*seats, EVERY_SEAT] if seat else [fight_word(self.fight_key)])
        self._scenes: dict[str, PastScenes] = {}  # by fight

    def _final_roles(self, record: Record) -> dict[str, Role] | None:
        fight, sheets = main_if_off_stage(record.fight_key), self.audience.scene.campaign.sheets
        if fight not in self._scenes:
            self._scenes[fight] = PastScenes(self._journal, fight, sheets)
        if self._scenes[fight].read_back_to(record.revision):
            roles = dict.fromkeys(role for each in self._scenes.values() for role in each.roles())
            self.audience = Audience(
                self.audience.scene, self.audience.seat, roles, self.audience.is_a_rival
            )
        return self._scenes[fight].final_roles(record.revision)

    def history(self) -> Iterator[Record]:
        """The records that they might have seen some of, newest first."""
        if self.fight_key == EVERY_FIGHT:
            return self._journal.history()
        if self.audience.seat:
            return self._journal.history(self.wanted)
        return self._journal.history_of(self.fight_key)

    def records(self) -> Iterator[Record]:
        """Those at which they were present. Whatever counts records must count only these."""
        seat, audience = self.audience.seat, self.audience
        return (r for r in self.history() if witnessed(r, seat, self.fight_key, audience.own_in(r)))

    def unfinished(self, so_far: ActionSoFar | None) -> list[Sentence]:
        """What they have seen of the open action, and whom it waits for."""
        return [*self.write_up(so_far.record), *self.awaited(so_far)] if so_far else []

    def events(self, record: Record) -> tuple[list[Event], dict[str, str]]:
        """A record's events as the players may know them, and their name for each key."""
        if isinstance(record, Edit):
            return [], {}
        final = self._final_roles(record)
        audience, cast = self.audience, self.audience.cast(record, final)
        runs = witnessed(record, audience.seat, self.fight_key, audience.own_in(record))
        if self.fight_key == EVERY_FIGHT:  # what is left of a seat's time off stage is to be told
            cast = {k: replace(r, offstage=False) if r.seat else r for k, r in cast.items()}
        known = (cast, audience.mask, self._open_dice(record))
        seen = [each for run in runs for each in secrecy.visible_events(run, *known)]
        named = {event.who for event in of_kind(Unmasked, seen)}
        return seen, {
            key: role.name for key, role in cast.items() if key in named or not role.hidden
        }

    def awaited(self, so_far: ActionSoFar) -> list[Sentence]:
        """Whom the open action waits for, unless the players have seen none of it."""
        events, _names = self.events(so_far.record)
        scene = Scene(self.audience.scene.campaign, so_far.step.state)
        step = approval.as_others_see(so_far.step)
        who = scene.get(step.decider)
        name = Audience(scene, self.audience.seat).mention(who) if who else ""
        return self.called(step) or ([waiting_for(name, step)] if events else [])

    def called(self, step: Step) -> list[Sentence]:
        """What one of their own is to roll with real dice at a step, if anything (T15)."""
        scene, roll = Scene(self.audience.scene.campaign, step.state), step.roll
        if not roll or step.is_approval or not seats.is_a_players_roll(scene.campaign, step):
            return []
        if not self.audience.is_own(roller := scene[roll.who]):
            return []
        known = secrecy.open_terms(roll.purpose, roll.terms, self.audience.mask)
        return [must_roll(self.audience.name(roller), roll._replace(terms=known))]

    def was_at(self, record: Record, fight: str) -> bool:
        """Whether they saw that fight when the record was played."""
        return sees_fight(record, fight, self.audience.seat, self.fight_key)

    def place_of(self, record: Record, fight: str) -> str:
        """That fight's, when the record was played."""
        if record.revision > self._journal.revision:  # an open action
            return self.audience.mask(self._journal.fight_before(record).place)
        for each in chain([record], self._journal.before(record)):
            if each.fight_key != fight:
                continue
            if started := first_of(Started, each.events):
                return self.audience.mask(started.place)
            is_its_first = isinstance(each, Move) and fight in each.before.closed
            if is_its_first or (each is not record and each.has(Ended)):
                break
        return ""

    def _open_dice(self, record: Record) -> OpenDice:
        """The less open of now and when it was played (T18)."""
        now = self.audience.scene.campaign.rules.open_dice
        then = now and self._journal.versions.at(record.edit_then).rules.open_dice
        return now if then is True else then

    def withholds(self, record: Record) -> bool:
        """Whether they would read more of it, had someone not been hidden since."""
        cast = self.audience.cast(record, self._final_roles(record))
        return any(role.hidden and not record.cast[key].hidden for key, role in cast.items())

    def seen(self, record: Record, has_sides: bool = True) -> Seen:
        """Rivals' sides are secret until a war ends. Without `has_sides`, they stay so."""
        events, names = self.events(record)
        cast, scene = self.audience.cast(record, self._final_roles(record)), self.audience.scene
        own = _("your side") if self.audience.seat else default_side(True)
        rivals = names if scene.campaign.seats else {}
        if is_over := has_sides and scene.winner:
            rivals = {k: self.audience.mask(r.side) for k, r in record.cast.items() if r.side}
        sides = {
            k: own if r.player else rivals.get(k, default_side(False)) for k, r in cast.items()
        }
        # A pact may have brought someone to a seat's side.
        return Seen(events, names, sides | rivals if is_over and self.audience.seat else sides)

    def said(self, record: Record) -> Said:
        events, names = self.events(record)
        if not events:
            return Said()
        is_in_a_fight = not all(role.offstage for role in record.cast.values())
        has_gaps = is_in_a_fight and self._open_dice(record) is True
        return Said(tuple(events), names, bool(record.line), has_gaps, record.has(Rolled))

    def write_up(self, record: Record) -> list[Sentence]:
        return self.write(record, self.said(record))

    def write(self, record: Record, said: Said) -> list[Sentence]:
        """What is said of a record, with the summary of a fight that it ends."""
        read = partial(self.seen, has_sides=False)  # a side's name is often a player's
        ending = summary(self._journal, record, read) if first_of(Ended, said.events) else []
        return [*worded(said, self._dice), *ending]


def worded(said: Said, dice: bool = True) -> list[Sentence]:
    def name(key: str) -> str:
        return said.names.get(key) or _("Something")

    told = write_events(said.events, name, said.is_over, said.has_gaps, dice)
    is_an_exchange = said.has_rolls and first_of(Acted, said.events)
    if is_an_exchange and not group_log.is_a_group_turn(said.events):
        # A word that stands for a foe's roll is a detail of the exchange, as the roll would be.
        start = next(n for n, each in enumerate(told) if each.kind == "action") + 1
        told[start:] = map(_indented, told[start:])
    return told


def _indented(sentence: Sentence) -> Sentence:
    if sentence.kind in ("action", "turn") or plain(sentence.text).startswith(" "):
        return sentence
    return sentence._replace(text=line("  ", sentence.text), indent=4)
