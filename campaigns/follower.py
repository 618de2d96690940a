"""Following play: the fight that a terminal is turned to, and the action that is open in it."""

from pathlib import Path

from campaigns import disk
from campaigns.saves import pending
from campaigns.shared_action import SharedAction
from campaigns.store import Store
from engine.messages import Refusal
from engine.names import fold
from engine.play.steps import Action, Step
from engine.schema.kinds import NAME
from engine.table.order import require_room_for_a_fight


class Follower(Store):
    """It follows one fight as other terminals play it, and saves no move of its own."""

    def __init__(self, file: Path, fight: str | None = None) -> None:
        super().__init__(file)
        self.shared = SharedAction(self)
        self._elsewhere: list[disk.Stamp] = []
        if fight is not None:
            self.open_fight(fight)

    @property
    def action(self) -> Action | None:
        return self.shared.action

    @property
    def step(self) -> Step | None:
        return self.shared.step

    @property
    def position(self) -> object:
        """A value that changes when play moves on in this fight, and not for anything else."""
        return self.action, self.state.in_this_fight

    def refresh(self, thorough: bool = False) -> bool:
        """Take in an edited campaign file and other terminals' moves. True if any was found."""
        dice = self.state.dice
        if changed := self.read_changes():
            self.shared.play_again(self.state.dice == dice)
        return self.shared.follow(thorough) or changed

    def has_moved_elsewhere(self) -> bool:
        """Whether a step may have been answered in another fight since this was last asked."""
        names = pending.names_in(self.folder) if self.state.others else []
        files = (self.folder / name for name in names if name != pending.name_of(self.fight_key))
        before, self._elsewhere = self._elsewhere, list(map(disk.stamp, files))
        return self._elsewhere != before

    def turn_to(self, fight: str, name: str = "") -> None:
        """Turn this terminal to the fight with this key. It is no move, and nothing is saved."""
        if fight != self.fight_key:
            self.fight_key, self._fight_name = fight, name
            self.update_state()
            self.shared.change_fight()

    def open_fight(self, typed: str) -> None:
        """Turn to the fight of this name, which is empty if it is new (T17)."""
        name, fights = NAME.read(typed), self.journal.state.fights
        if "\\" in name or not name.isprintable():  # a save is searched for it as plain bytes
            raise Refusal("A fight's name cannot hold a backslash or a control character.")
        if fold(name) not in fights:
            require_room_for_a_fight(fights)
        self.turn_to(fold(name), name)
