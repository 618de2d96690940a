"""What play does to a Grail War character. These fields are part of the save format."""

from typing import Literal, Self

from msgspec.structs import replace

from engine.model.renames import Renaming
from engine.model.state import CharacterState

Phase = Literal["present", "dephasing", "dephased"]


class FighterState(CharacterState, frozen=True):
    # Points lost rather than points left, so that wounds survive an edited sheet.
    lost: dict[str, int] = {}
    luck_used: int = 0
    seals_spent: int = 0
    edge: int = 0
    exhausted: Literal["no", "yes", "last_turn"] = "no"
    phase: Phase = "present"
    came_dephased: bool = False  # into a fight, and is hidden until present
    master: str | None = None  # a pact made in play, which overrules the sheet's
    adrift: Literal["no", "released", "orphaned"] = "no"

    def renamed(self, new: Renaming, key: str) -> Self:
        master = self.master and new(self.master)
        return replace(CharacterState.renamed(self, new, key), master=master)
