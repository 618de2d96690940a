"""Reading a campaign's files: the GM's own, and the journal of play beside it."""

import os
from collections.abc import Iterator
from pathlib import Path

from campaigns import disk
from campaigns.errors import CannotOpen, Problem
from campaigns.file import source
from campaigns.saves.journal import Journal
from campaigns.saves.records import Record
from engine.dice.throwing import SEEDS
from engine.messages import N_, Message, MovedOn
from engine.model.state import MAIN, State, main_if_off_stage
from engine.play.campaign import Campaign
from engine.play.scene import Scene
from engine.play.turns import without_missing_sheets


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8)) % SEEDS


def require_as_shown(shown: object, now: object) -> None:
    """Refuse a decision that was taken on something which another terminal has since changed."""
    if shown != now:
        raise MovedOn


class Store:
    """A campaign as its files last showed it. It writes nothing."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.folder = source.play_folder(file)
        self._file_seen = disk.stamp(file)
        self.source = source.load(file)
        self.journal = Journal(self.folder, self.campaign, fresh_seed())
        self.broken: tuple[Problem, ...] = ()  # why the file as it is now cannot be used
        self.notices: list[Message] = []
        self.fight_key = self._fight_name = MAIN  # the one that this terminal is turned to
        self.update_state()
        self._report_missing_sheets()

    @property
    def campaign(self) -> Campaign:
        return self.source.campaign

    @property
    def title(self) -> str:
        return self.campaign.title or self.file.stem

    def scene(self) -> Scene:
        return Scene(self.campaign, self.state)

    @property
    def saved_state(self) -> State:
        """The state with any whose sheet has gone still in the order."""
        return self.journal.state.turned_to(self.fight_key, self._fight_name)

    def update_state(self) -> None:
        self.state = without_missing_sheets(self.campaign, self.saved_state)

    def state_of(self, fight: str) -> State:
        if fight == self.fight_key:
            return self.state
        return without_missing_sheets(self.campaign, self.journal.state.turned_to(fight))

    def running(self) -> dict[str, str]:
        """The names of the fights that have anyone in their order, by key."""
        fights = self.state.fights
        return {key: fights[key].name for key in sorted(fights) if fights[key].order}

    def history(self) -> Iterator[Record]:
        """This fight's commands that stand, newest first."""
        return self.journal.history_of(main_if_off_stage(self.fight_key))

    def leaves_action_waiting(self, record: Record) -> bool:
        verb = self.campaign.verbs.of_line(record.line)
        return record.kind in ("command", "message") and bool(
            verb and (verb.is_allowed_mid_action or verb.before_a_defence)
        )

    def read_changes(self) -> bool:
        """Take in an edited campaign file and new records. True if there was either."""
        before, state, seen = self.campaign, self.state, self._file_seen
        self._file_seen = disk.stamp(self.file)
        if self._file_seen != seen:
            self._reload()
        played = self.journal.catch_up()
        if played or self.campaign is not before:
            self.update_state()
            if before.sheets.keys() - self.campaign.sheets.keys():
                self._report_missing_sheets()
            if not played:
                self._report_statuses(Scene(before, state))
        return played or self._file_seen != seen

    def _reload(self) -> None:
        try:
            new, journal = source.load(self.file), self.journal
            if not journal.reads_same_with(new.campaign) and not journal.is_gone:
                journal = Journal(self.folder, new.campaign, journal.state.dice.seed)
            self.source, self.journal, self.broken = new, journal, ()
        except CannotOpen as error:
            self.broken = tuple(problem for problem in error.problems if not problem.warning)

    def _report_statuses(self, before: Scene) -> None:
        """Wounds are saved as points lost, so an edited sheet can fell someone, or revive them."""
        scene, key_now = self.scene(), self.campaign.current_key
        pairs = ((was, scene.get(key_now(was.key))) for was in before.everyone())
        changed = [who for was, who in pairs if who and who.status != was.status]
        if fallen := ", ".join(who.name for who in changed if who.status != "up"):
            text = N_("Wounds are kept, so this edit puts out of the fight: {names}.")
            self.notices.append(Message(text, names=fallen))
        if risen := ", ".join(who.name for who in changed if who.status == "up"):
            text = N_("Wounds are kept, so this edit brings back: {names}.")
            self.notices.append(Message(text, names=risen))

    def _report_missing_sheets(self) -> None:
        if missing := self.scene().missing():
            names = (state.origin.name if state.origin else key for key, state in missing.items())
            self.notices.append(
                Message(
                    "No longer in the campaign file, so out of play with wounds kept: {names}. "
                    "After a rename, list the old name under `was`; otherwise, type `forget`.",
                    names=", ".join(names),
                )
            )
