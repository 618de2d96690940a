"""House rules: each one is an annotated attribute of its rule set's `Rules` class."""

from enum import Enum
from functools import cache
from typing import Any, Literal, get_type_hints

from msgspec import Struct

from engine.messages import N_, Refusal
from engine.names import fold, shorten
from engine.schema.kinds import FLAG, Field, Fields, Flag, Kind


class DefaultSource(Enum):
    GAME = N_("the game's")
    COMMUNITY = N_("the community sheet's")
    HOUSE = N_("Fursa's own")


class Setting(Struct, frozen=True):
    kind: Kind
    french: str
    meaning: str
    default_source: DefaultSource = DefaultSource.HOUSE


OpenDice = bool | Literal["faces"]


class _OpenDice(Flag):
    def read(self, value: object) -> Any:
        try:
            return "faces" if fold(str(value)) == "faces" else super().read(value)
        except Refusal:
            raise Refusal("“{value}” must be yes, no or faces.", value=shorten(value)) from None

    def words(self) -> tuple[str, ...]:
        return ("no", "faces", "yes")


TRUST_DICE = Setting(
    FLAG, "dés_de_confiance", N_("Players at seats may give their own dice and totals")
)


PLAYERS_ROLL = Setting(
    FLAG, "dés_des_joueurs", N_("Players roll their own dice: Fursa stops to ask for each total")
)
OPEN_DICE = Setting(
    _OpenDice(),
    "dés_publics",
    N_("Whoever witnesses a roll in a fight reads its faces or, with yes, its total too"),
)
APPROVE_ACTIONS = Setting(
    FLAG, "accord_du_mj", N_("A seat's action on another side waits for the GM's approval")
)
AURAS_ADD = Setting(FLAG, "cumul_auras", N_("Auras of the same name add up"))


@cache
def settings_of(rules: type) -> dict[str, Setting]:
    hints = get_type_hints(rules, include_extras=True)
    return {key: hint.__metadata__[0] for key, hint in hints.items()}


def setting_fields(rules: type) -> Fields:
    return Fields(*(Field(key, s.kind, s.french) for key, s in settings_of(rules).items()))
