"""Reading a campaign's files: the GM's own, and the journal of play beside it."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from campaigns import disk
from campaigns.errors import CannotOpen, Problem
from campaigns.file import source
from campaigns.saves.journal import Journal
from campaigns.saves.records import BaseRecord, Move, Record, SeatMessage
from engine.dice.throwing import SEEDS
from engine.messages import N_, Message, MovedOn
from engine.model.state import MAIN, State, main_if_off_stage
from engine.play.campaign import Campaign
from engine.play.departures import without_missing_sheets
from engine.play.scene import Scene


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
        self._visible = without_missing_sheets(self.campaign, self.journal.state)
        self.state = self._visible.turned_to(self.fight_key, self._fight_name)

    def state_of(self, fight: str) -> State:
        return self.state if fight == self.fight_key else self._visible.turned_to(fight)

    def running(self) -> dict[str, str]:
        """The names of the fights that have anyone in their order, by key."""
        fights = self.state.fights
        return {key: fights[key].name for key in sorted(fights) if fights[key].order}

    def history(self) -> Iterator[Record]:
        """This fight's commands that stand, with the edits among them, newest first."""
        return self.journal.history_of(main_if_off_stage(self.fight_key), edits=True)

    def leaves_action_waiting(self, record: BaseRecord) -> bool:
        if not isinstance(record, Move | SeatMessage):
            return False
        verb = self.campaign.verbs.of_line(record.line)
        is_of_a_form = isinstance(record, Move) and record.is_part_of_an_edit
        return is_of_a_form or bool(verb and (verb.is_allowed_mid_action or verb.before_a_defence))

    def read_changes(self) -> bool:
        """Take in an edited campaign file and new records. True if there was either."""
        before, seen, edit = self.campaign, self._file_seen, self.journal.versions.last
        played = self.journal.catch_up()
        self._file_seen = disk.stamp(self.file)
        # Another terminal's edit is newer than the file as it was read here, whatever the stamp.
        is_outdone = self.journal.versions.last != edit and self.journal.versions.unsaved
        if self._file_seen != seen or is_outdone:
            self._reload()
        if self.broken and is_outdone:
            versions = self.journal.versions
            self.source = replace(self.source, campaign=versions.at(versions.last))
            self.journal.follow(self.campaign)
        if played or self.campaign is not before:
            self.update_state()
            if before.sheets.keys() - self.campaign.sheets.keys():
                self._report_missing_sheets()
        return played or self._file_seen != seen

    def _reload(self) -> None:
        try:
            new = source.load(self.file)
            if new.campaign.ruleset is self.campaign.ruleset:
                self.journal.follow(new.campaign)
            else:  # which is refused once anything has been played
                self.journal = Journal(self.folder, new.campaign, self.journal.state.dice.seed)
            self.source, self.broken = new, ()
        except CannotOpen as error:
            self.broken = tuple(problem for problem in error.problems if not problem.warning)

    def _report_missing_sheets(self) -> None:
        """Once, in case it was meant as a rename."""
        versions, missing = self.journal.versions, self.scene().missing()
        sheets = versions.at(versions.last).sheets if missing and versions.unsaved else {}
        if names := ", ".join(sheets[key].name for key in missing if key in sheets):
            text = N_(
                "No longer in the campaign file, so out of play: {names}. "
                "After a rename, list the old name under `was`, and nothing is lost."
            )
            self.notices.append(Message(text, names=names))
