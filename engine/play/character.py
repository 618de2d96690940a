"""One character in play: their sheet and their state together. Each game subclasses this."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from engine.messages import GameWord, Refusal
from engine.model.abilities import Skill
from engine.model.events import Changed, Cured
from engine.model.sheets import Sheet
from engine.model.state import CharacterState, Condition, Status
from engine.names import fold, pick, shorten, suggestion
from engine.schema.kinds import NOTHING, Field, Fields

if TYPE_CHECKING:
    from engine.play.context import Play
    from engine.play.scene import Scene
    from engine.play.steps import Roll


class Character(ABC):
    def __init__(self, scene: Scene, key: str, sheet: Sheet, state: CharacterState) -> None:
        self.scene = scene
        self.key = key
        self.name = sheet.name
        self.rules = scene.campaign.rules
        self.file_sheet = sheet
        self.state = state
        self.sheet = self._sheet_in_play()

    def _sheet_in_play(self) -> Sheet:
        """The file's sheet, with the numbers and the seat that play has put in place of its own."""
        state = self.state
        sheet = self.file_sheet.changed(state.changes) if state.changes else self.file_sheet
        if state.played_by is None:
            return sheet
        return replace(sheet, seat=state.played_by, player=bool(state.played_by))

    def hand_to(self, seat: str) -> None:
        """Have a seat play them from now on or, with "", the GM (T22)."""
        self.change(played_by=None if fold(seat) == fold(self.file_sheet.seat) else seat)
        self.sheet = self._sheet_in_play()

    def hand_to_named(self, word: str) -> None:
        """The same for a seat as it was typed, or a word for the GM."""
        campaign = self.scene.campaign
        is_the_gm = NOTHING.find(word) or fold(word) in {"gm", "mj"} - campaign.seats.keys()
        self.hand_to("" if is_the_gm else campaign.find_seat(word))

    @property
    def side(self) -> str:
        return self.sheet.side if self.state.side is None else self.state.side

    @property
    def sheet_in_the_file(self) -> str:
        """The name of their sheet or, for a copy, of its model. It is "" for the improvised."""
        campaign, origin = self.scene.campaign, self.state.origin
        keys = (self.key, origin.like if origin else "")
        return next((campaign.sheets[key].name for key in keys if key in campaign.sheets), "")

    @property
    def team(self) -> str:
        return self.sheet.team(self.side)

    @property
    def known_by(self) -> frozenset[str]:
        """The keys of the seats that know their sheet. Nothing done in play opens a side (T22)."""
        campaign, own, origin = self.scene.campaign, self.file_sheet, self.state.origin
        if not campaign.seats:
            return frozenset()
        sides = campaign.sides_of_seats.get(fold(origin.seat)) if origin else None  # if summoned
        side = own.team(self.side)
        is_given = side in (sides or [own.team(own.side)])
        seats = campaign.seats_of_sides.get(side, frozenset()) if is_given else frozenset()
        return seats.union(self.state.shown_to, [fold(self.sheet.seat)]) - {""}

    def knows(self, other: Character) -> bool:
        """Whether the other's sheet is open to whoever plays them."""
        seat = fold(self.sheet.seat)
        return seat in other.known_by if seat else other.team == self.team

    def is_friend(self, other: Character) -> bool:
        """Whether two are of one side, or of allied ones (T18)."""
        sides = self.team, other.team
        return sides[0] == sides[1] or tuple(sorted(sides)) in self.scene.alliances

    @property
    def fight_key(self) -> str:
        """The key of the fight in whose order they stand, or "" if they are in none."""
        if self.key in self.scene.order:
            return self.scene.fight_key
        other = self.scene.others.get(self.state.home)
        return self.state.home if other and self.key in other.order else ""

    @property
    def _expected_in(self) -> str:
        return self.state.home if self.state.due else self.fight_key

    @property
    def is_elsewhere(self) -> bool:
        """Whether they are in another fight than the scene's, or are due to join one."""
        return self._expected_in not in ("", self.scene.fight_key)

    @property
    def is_scouting(self) -> bool:
        """Whether a seat has summoned them outside a fight, so that only its side knows of them."""
        return bool(self.state.origin and self.state.origin.seat) and not self.is_fighting

    @property
    def is_fighting(self) -> bool:
        """Whether they are in a running fight, or due to join one."""
        return bool(self.scene.round_of(self._expected_in))

    @property
    def hidden(self) -> bool:
        return self.sheet.hidden if self.state.hidden is None else self.state.hidden

    @property
    def cover_name(self) -> str:
        """Their alias, even after they have been unmasked."""
        return self.sheet.alias if self.state.alias is None else self.state.alias

    @property
    def alias(self) -> str:
        return "" if self.state.unmasked else self.cover_name

    @property
    def status(self) -> Status:
        return self.state.status

    @property
    def gone(self) -> bool:
        return self.status in ("dead", "vanished")

    @property
    def away(self) -> bool:
        """Out of the world for now: they take no turn and cannot be targeted."""
        return self.state.due is not None

    @property
    def is_a_contender(self) -> bool:
        """Whether their side stays in the war for as long as they last."""
        return False

    @property
    def depends_on(self) -> set[str]:
        """The keys of those whose turn or fall would change something for them."""
        ends = (key for each in self.state.conditions for key in (each.until, each.bound_to))
        return {self.state.bound_to, *ends} - {""}

    @property
    def is_there(self) -> bool:
        """Whether they can be targeted, be they up or down."""
        return not (self.gone or self.away)

    @property
    def can_act(self) -> bool:
        return self.status == "up" and not self.away

    def change(self, **values: object) -> None:
        self.scene.remember_status(self)
        self.state = replace(self.state, **values)

    def overrule(self, numbers: Mapping[str, int]) -> None:
        """Put numbers in place of the sheet's. Giving the sheet's own number takes one back."""
        merged = {**self.state.changes, **numbers}
        changes = {
            k: n for k, n in merged.items() if self.file_sheet.changed({k: n}) != self.file_sheet
        }
        self.change(changes=changes)
        self.sheet = self._sheet_in_play()

    def emit_change(
        self, what: str, before: int, after: int, cause: str = "", name: str = ""
    ) -> None:
        if before != after:
            self.scene.emit(Changed(self.key, what, before, after, cause, name))

    def uses_left(self, skill: Skill) -> int | None:
        if skill.uses is None:
            return None
        return max(0, skill.uses - self.state.used.get(fold(skill.name), 0))

    def lacks_for(self, skill: Skill) -> str:
        """The name of a counter that is too low for a skill, if any."""
        left = {fold(name): n for name, n in self.counters.items()} if skill.spends else {}
        return next((name for name, n in skill.spends.items() if left.get(fold(name), 0) < n), "")

    def has_left(self, skill: Skill) -> bool:
        return self.uses_left(skill) != 0 and not self.lacks_for(skill)

    def renew_uses(self, *periods: str) -> None:
        """Give back the uses of the skills that are counted `per` one of these."""
        if self.state.used:
            kept = {fold(skill.name) for skill in self.sheet.all_skills if skill.per not in periods}
            self.change(used={key: n for key, n in self.state.used.items() if key in kept})

    def end_conditions(self, ends: Callable[[Condition], object]) -> None:
        if ended := [each for each in self.state.conditions if ends(each)]:
            self.change(conditions=tuple(c for c in self.state.conditions if c not in ended))
            self.scene.events += [Cured(self.key, each.name) for each in ended]

    @property
    def counters(self) -> dict[str, int]:
        spent, full = self.state.spent, self.sheet.counters
        return {name: max(0, n - spent.get(fold(name), 0)) for name, n in full.items()}

    def skill_named(self, typed: str) -> Skill:
        skills = {fold(skill.name): skill for skill in self.sheet.all_skills}
        names = {key: skill.name for key, skill in skills.items()}
        if key := pick(typed, names):
            return skills[key]
        hint = suggestion(typed, names.values())
        raise Refusal(
            "{name} has no skill “{skill}”: {hint}", name=self.name, skill=shorten(typed), hint=hint
        )

    def require_here(self) -> None:
        """Refuse a character who is dead or has vanished."""
        if self.gone:
            raise Refusal(
                "{name} is {status}: only `set` can bring someone back.",
                name=self.name,
                status=GameWord(self.status),
            )

    def require_in_this_fight(self) -> None:
        if self.is_elsewhere:
            raise Refusal("{name} is in another fight.", name=self.name)

    def require_reachable(self) -> None:
        """Refuse a character who cannot be targeted. A game adds its own who are `away`."""
        self.require_here()
        self.require_in_this_fight()
        if due := self.state.due:
            raise Refusal(
                "{name} arrives in round {round}: `add` brings that forward.",
                name=self.name,
                round=due.round,
            )

    def require_able(self) -> None:
        self.require_reachable()
        if self.status != "up":
            raise Refusal("{name} is down and cannot act: `heal` first.", name=self.name)

    # Hooks that the shared rules call. Most games need only some.

    def start_turn(self) -> None:  # noqa: B027
        """Their turn is about to start. If they can no longer act afterwards, it passes on."""

    def begin_action(self, play: Play[Self]) -> None:  # noqa: B027
        """Called when they begin an action or a defence."""

    def pay_for(self, play: Play[Self], skill: Skill) -> None:  # noqa: B027
        """Pay a skill's price, in a game where skills have one."""

    def is_priced(self, skill: Skill) -> bool:
        return skill.uses is not None or bool(skill.spends)

    def can_spare(self, skill: Skill) -> bool:
        """Whether a rehearsal should let them pay for a skill: they must keep a safe margin."""
        return True

    def before_attacking(self) -> str | None:
        """A command that a rehearsal must play before they can attack again."""
        return None

    def end_turn(self) -> None:  # noqa: B027
        """Their turn is over."""

    def end_scene(self) -> None:  # noqa: B027
        """The encounter or scene is over (T6)."""

    def start_day(self) -> None:  # noqa: B027
        """A day begins while they are in no running fight (T19)."""

    def on_join(self) -> None:  # noqa: B027
        """Called as they join an order."""

    def must_agree_to(self, change: Changed) -> bool:
        """Whether another seat needs their player's yes to cause this on their sheet (T13)."""
        return False

    def on_change_of_side(self, play: Play[Self]) -> None:  # noqa: B027
        """Called at the end of a command that has put them on another side."""

    def on_fall(self) -> None:  # noqa: B027
        """Called when they are no longer up."""

    # What each game must provide.

    @property
    @abstractmethod
    def status_by_losses(self) -> Status:
        """The status that their losses would give on this sheet, had it never been edited."""

    @property
    @abstractmethod
    def health(self) -> float:
        """From 1, unhurt, to 0."""

    @property
    def is_wounded(self) -> bool:
        return self.health < 1

    @property
    @abstractmethod
    def reflexes(self) -> int:
        """The characteristic that breaks ties of initiative."""

    @abstractmethod
    def initiative(self) -> Roll: ...

    @property
    @abstractmethod
    def armour(self) -> int:
        """The sheet's own."""

    def has_points(self, stat: str) -> bool:
        """Whether they have the number that `stat=` names in `damage` or `heal`."""
        return True

    @abstractmethod
    def suffer(self, play: Play[Self], points: int) -> None:
        """Take damage that the GM gives by hand."""

    @abstractmethod
    def heal(self, play: Play[Self], points: int) -> None:
        """Take healing that the GM gives by hand."""

    @abstractmethod
    def regain_health(self, points: int) -> None:
        """Regain health from an effect, as far as they can."""

    @abstractmethod
    def can_revive(self, skill: Skill) -> bool:
        """Whether this spare life would leave them up, now that they have fallen."""

    @abstractmethod
    def revive(self, points: int) -> None:
        """Come back up with that much health."""

    @abstractmethod
    def number(self, word: str) -> int | None:
        """The characteristic that a dice expression names, if they have it."""

    @abstractmethod
    def sheet_field(self, word: str) -> Field | None:
        """The number on the sheet that an option of `add` names."""

    @abstractmethod
    def settable(self) -> Fields:
        """What `set` can change beyond side, Fursa and conditions."""

    @abstractmethod
    def value_of(self, key: str) -> bool | int | str: ...

    @abstractmethod
    def set_value(self, key: str, value: Any) -> None: ...

    @abstractmethod
    def summary(self) -> dict[str, object]:
        """The rule set's own keys in the JSON output."""

    @abstractmethod
    def tactics(self, foes: Sequence[Self]) -> str:
        """The command that a rehearsal plays on their turn."""
