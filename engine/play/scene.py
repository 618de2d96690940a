"""A campaign and a state seen together, with a draft of changes that can be thrown away."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import compress
from operator import attrgetter
from typing import Generic, cast

from msgspec.structs import replace
from typing_extensions import TypeVar

from engine.messages import Refusal
from engine.model.events import Became, Elsewhere, Event
from engine.model.sheets import Sheet
from engine.model.state import (
    MAIN,
    CharacterState,
    FightState,
    Origin,
    Slot,
    State,
    Status,
    is_off_stage,
    main_if_off_stage,
)
from engine.names import fold, pick, shorten, suggestion
from engine.play.campaign import Campaign
from engine.play.character import Character

C = TypeVar("C", bound=Character, default=Character, covariant=True)


class Scene(Generic[C]):
    def __init__(self, campaign: Campaign, state: State) -> None:
        self.campaign = campaign
        self.began_as = state
        self.dice = state.dice
        self.fight = state.fight
        self.order = state.order
        self.secrets = state.secrets
        self.day = state.day
        self.alliances, self.winner = state.alliances, state.winner
        self.fight_key, self.name, self.others = state.fight_key, state.name, state.others
        self.events: list[Event] = []
        self.passed_over: list[str] = []  # the keys of those whom `all` or `party` left out
        self._states = state.characters
        self._characters: dict[str, C] = {}
        self._statuses: dict[Character, Status] = {}
        self._with_auras: tuple[tuple[str, ...], list[C]] = (), []  # as of an order

    def __getitem__(self, key: str) -> C:
        character = self._characters.get(key) or self.get(key)
        if character is None:
            raise KeyError(key)
        return character

    def get(self, key: str) -> C | None:
        """The character under this key, unless the campaign file has lost their sheet."""
        if key not in self._characters:
            ruleset = self.campaign.ruleset
            state = self._states.get(key) or ruleset.character_state()
            if not (sheet := self.campaign.sheets.get(key) or self.improvised(state.origin)):
                return None
            self._characters[key] = cast(C, ruleset.character(self, key, sheet, state))
        return self._characters[key]

    def improvised(self, origin: Origin | None) -> Sheet | None:
        if origin is None:
            return None
        made = self.campaign.improvised
        return made.get(origin) or made.setdefault(origin, self._improvise(origin))

    def _improvise(self, origin: Origin) -> Sheet | None:
        campaign = self.campaign
        if not origin.like:
            return campaign.ruleset.improvised_sheet(origin.name, origin.score, campaign.rules)
        model = campaign.sheets.get(origin.like)
        sheet = model and model.copied(origin.name, origin.number)
        if sheet and origin.player is not None:
            return replace(sheet, player=origin.player, seat=origin.seat)
        return sheet

    def everyone(self) -> Iterator[C]:
        return filter(None, map(self.get, self._keys()))

    def _keys(self) -> Iterable[str]:
        return dict.fromkeys([*self.campaign.sheets, *self._states])

    def combatants(self) -> list[C]:
        return [self[key] for key in self.order]

    def with_auras(self) -> list[C]:
        """Those in the order whose sheet has an aura. Every roll asks, so it is remembered."""
        if self._with_auras[0] is not self.order:
            sheets, states = self.campaign.aura_keys, self._states.items()
            copies = {key for key, each in states if each.origin and each.origin.like in sheets}
            bearers = [self[key] for key in self.order if key in sheets or key in copies]
            self._with_auras = self.order, bearers
        return self._with_auras[1]

    def having(self, holds: Callable[[CharacterState], object]) -> list[C]:
        """Those whose state passes a test that a blank one fails. Quicker than `everyone`."""
        states = dict(self._states)
        for key, who in self._characters.items():
            states[key] = who.state
        keys = compress(states, map(holds, states.values()))
        return list(filter(None, map(self.get, keys)))

    def changed(self) -> list[C]:
        """Those whom this scene has changed or brought in, and maybe a few more."""
        before = self.began_as.characters
        return [who for key, who in self._characters.items() if who.state is not before.get(key)]

    def at_home_in(self, fight: str) -> list[C]:
        """Those who last joined a fight other than `main`, in the order of `everyone`."""
        found = {who.key for who in self.having(lambda state: state.home == fight)}
        return [self[key] for key in self._keys() if key in found]

    def slots(self) -> list[Slot | None]:
        """Of those in the order. Quicker than `combatants`."""
        characters, states = self._characters, self._states
        return [(characters[k].state if k in characters else states[k]).slot for k in self.order]

    def reinforcements(self) -> list[C]:
        """Those who are still to arrive, the soonest first."""
        coming = {who: due for who in self.having(self._is_due_here) if (due := who.state.due)}
        return sorted(coming, key=lambda who: (coming[who].round, coming[who].slot.rank))

    def present_or_due(self) -> list[C]:
        return self.combatants() + self.reinforcements()

    def _is_due_here(self, state: CharacterState) -> bool:
        return state.due is not None and state.home == self.fight_key

    @contextmanager
    def in_fight(self, key: str) -> Iterator[None]:
        """Play inside this in another fight's order, and with its dice."""
        here = self.fight_key
        self._turn_to(key)
        yield
        self._turn_to(here)

    def _turn_to(self, key: str) -> None:
        if key != self.fight_key:
            new = self.state().turned_to(key)
            self.fight_key, self.name, self.others = new.fight_key, new.name, new.others
            self.dice, self.fight, self.order = new.dice, new.fight, new.order
            self.emit(Elsewhere(MAIN if is_off_stage(key) else self.name))

    def fight_of(self, key: str) -> FightState:
        """This one or another, which is empty if it is new."""
        if key == self.fight_key:
            return FightState(self.name, self.dice, self.fight, self.order)
        return self.others.get(key) or FightState(key, self.dice)

    def is_public(self, fight: str) -> bool:
        """Whether every seat sees a fight (T18)."""
        return self.fight_of(fight).fight.public or (fight == MAIN and not self.campaign.has_rivals)

    def is_idle(self, fight: str) -> bool:
        """Whether nobody is in its order, but for what a seat has summoned between fights."""
        return all(who.is_scouting for who in map(self.get, self.fight_of(fight).order) if who)

    def seats_in(self, fight: str) -> set[str]:
        """The names of those that have someone in its order."""
        order = set(self.fight_of(fight).order)
        in_play = self.having(
            lambda s: s.played_by or (s.origin and (s.origin.like or s.origin.seat))
        )
        seated = map(self.get, order & self.campaign.seated_keys)
        return {who.sheet.seat for who in (*in_play, *seated) if who and who.key in order} - {""}

    def round_of(self, fight: str) -> int:
        """0 if that fight is not running."""
        if fight == self.fight_key:
            return self.fight.round
        return self.others[fight].fight.round if fight in self.others else 0

    def name_of(self, who: Character) -> str:
        """The name by which commands call them."""
        return who.name

    def missing(self) -> dict[str, CharacterState]:
        """The states of those who have no sheet any more."""
        return {key: state for key, state in self._states.items() if not self.get(key)}

    def headcount(self) -> int:
        return len(self.campaign.sheets.keys() | self._states.keys())

    def is_taken(self, name: str) -> bool:
        return bool(self.get(fold(name))) or fold(name) in self.campaign.former_keys

    def is_an_alias(self, name: str) -> bool:
        """Whether the players know someone by this name: a sheet's own, or a numbered copy."""
        key = fold(name)
        origins = (state.origin for state in self._states.values())
        copies = filter(None, (self.improvised(o) for o in origins if o and o.number and o.like))
        aliases = (*(copy.alias for copy in copies), *(t.alias for t in self._states.values()))
        return key in self.campaign.alias_keys or key in map(fold, filter(None, aliases))

    def answers_to(self, name: str) -> bool:
        """Whether this is someone's whole name or alias."""
        key = fold(name)
        return bool(self.get(key)) or key in self.campaign.alias_keys

    def find(self, name: str) -> C:
        """The character that a typed name, a unique prefix, an alias or a former name means."""
        if character := self.get(fold(name)):
            return character
        everyone = list(self.everyone())
        names = {other.key: other.name for other in everyone}
        aliases = {other.key: other.cover_name for other in everyone if other.cover_name}
        behind = [key for key, alias in aliases.items() if fold(alias) == fold(name)]
        if key := pick(name, names, by_any_word=not behind) or (len(behind) == 1 and behind[0]):
            return self[key]
        if masked := pick(name, aliases):
            return self[masked]
        if renamed := self.get(self.campaign.current_key(fold(name))):
            return renamed
        hint = suggestion(name, names.values())
        raise Refusal("Nobody is called “{name}”: {hint}", name=shorten(name), hint=hint)

    @property
    def active(self) -> C | None:
        return self.get(self.fight.active) if self.fight.active else None

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def add_improvised(self, origin: Origin) -> C:
        key, home = fold(origin.name), main_if_off_stage(self.fight_key)
        state = self.campaign.ruleset.character_state(origin=origin, home=home)
        self._states = {**self._states, key: state}
        return self[key]

    def forget(self, key: str) -> None:
        self._states = {other: state for other, state in self._states.items() if other != key}
        if character := self._characters.pop(key, None):
            self._statuses.pop(character, None)

    def remember_status(self, character: Character) -> None:
        if character not in self._statuses:
            self._statuses[character] = character.status

    def was_up(self, character: Character) -> bool:
        """Whether they were up when the action began."""
        return self._statuses.get(character, character.status) == "up"

    def report_statuses(self) -> None:
        """Report who fell or rose. That may yet change, so this waits until an action is over."""
        while self._statuses:
            character = next(iter(self._statuses))
            if self._statuses.pop(character) != (status := character.status):
                self.emit(Became(character.key, status))
                if status != "up":
                    character.on_fall()
                    self.end_conditions_until(character.key, has_fallen=True)

    def end_conditions_until(self, key: str, has_fallen: bool = False) -> None:
        """End the conditions that were to last until their next turn (T8), or while they are up."""
        for who in self.having(attrgetter("conditions")):
            who.end_conditions(lambda c: c.until == key or (has_fallen and c.bound_to == key))

    def remember_secrets(self) -> None:
        """Keep secret names in the state, since the log outlasts their bearers."""
        written, open_ = self.campaign.names_by_secrecy
        secrets = dict(self.secrets)
        for name in open_.intersection(secrets):
            del secrets[name]
        secrets |= written
        for who in (*self.having(_may_differ_in_secrecy), *self.changed()):
            for name in (who.name, *who.sheet.was):
                if who.alias or who.hidden:
                    secrets[name] = "" if who.hidden else who.alias
                else:
                    secrets.pop(name, None)
        self.secrets = secrets

    def state(self) -> State:
        states: dict[str, CharacterState] = dict(self._states)
        blank = self.campaign.ruleset.character_state()
        for key, character in self._characters.items():
            if character.state == blank:
                states.pop(key, None)
            else:
                states[key] = character.state
        rest = (self.secrets, self.day, self.alliances, self.winner, self.fight_key, self.name)
        return State(self.dice, self.fight, self.order, states, *rest, others=self.others)


def _may_differ_in_secrecy(state: CharacterState) -> object:
    """From what the campaign file says under their name."""
    is_a_copy = state.origin and state.origin.like
    return is_a_copy or state.unmasked or state.hidden is not None or state.alias is not None
