"""Who is looking, and whom they know under which name (T12)."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec.structs import replace

from campaigns.saves.new_record import role_of
from campaigns.saves.records import Record, Role
from engine.model.events import Became
from engine.model.state import MAIN, NOWHERE, is_off_stage
from engine.names import fold
from engine.play.character import Character
from engine.play.scene import Scene
from engine.table.alliances import sides
from tui.players.masking import UNKNOWN, Masks, bare

_NUMBERED = re.compile(r"(.+) (\d+)")


def fights_of(scene: Scene, seat: str) -> list[str]:
    """The keys of the fights in which a seat has someone, `main` first."""
    own = (who for who in scene.everyone() if fold(who.sheet.seat) == fold(seat))
    fights = (who.fight_key for who in own if who.fight_key and not who.is_scouting)
    return sorted(dict.fromkeys(fights), key=lambda fight: fight != MAIN)


def fights_seen(scene: Scene, seat: str) -> list[str]:
    """Its own, then the public ones that are running, then where it is between fights (T18)."""
    running = (key for key in (scene.fight_key, *scene.others) if scene.fight_of(key).order)
    main = scene.fight_of(MAIN)
    opposed = (scene.get(key) for scores in main.fight.tallies.values() for key in scores)
    is_theirs = any(who and fold(seat) in who.known_by for who in opposed)
    is_open = scene.is_public(MAIN) or not (main.order or (main.fight.tallies and not is_theirs))
    public = sorted(filter(scene.is_public, running))
    return list(dict.fromkeys([*fights_of(scene, seat), *public, MAIN if is_open else NOWHERE]))


class Audience:
    """A seat or, with none, the players who have no seat.

    `past` holds roles from the records, for saves that are older than `State.secrets`.
    """

    def __init__(
        self, scene: Scene, seat: str = "", past: Iterable[Role] = (), is_a_rival: bool = False
    ) -> None:
        """A rival of them all, with no seat, knows no sheet."""
        self.scene, self.seat = scene, fold(seat)
        self._past, self.is_a_rival = tuple(past), is_a_rival
        self._sees_unmasked = bool(scene.winner)  # in the past too (G25)
        if seat and not is_off_stage(scene.fight_key):
            # A step of theirs may wait in a fight that they do not see.
            fights = fights_seen(scene, seat)
            if scene.fight_key not in fights:
                self.scene = Scene(scene.campaign, scene.state().turned_to(fights[0]))

    def plays(self, who: Character) -> bool:
        return bool(self.seat) and fold(who.sheet.seat) == self.seat

    def _is_ours(self, role: Role) -> bool:
        if self.seat:
            return self.seat in role.known_by
        return role.player and not (role.seat or self.is_a_rival)

    def _is_unseen(self, role: Role) -> bool:
        is_played = bool(self.seat) and fold(role.seat) == self.seat
        return role.hidden and not (is_played or (role.lurking and self._is_ours(role)))

    def _was_told(self, role: Role) -> bool:
        return role.unmasked or self.seat in role.known_to

    def _alias(self, role: Role) -> str:
        return "" if self._was_told(role) or (self.seat and self._is_ours(role)) else role.alias

    def has_studied(self, who: Character) -> bool:
        seats = who.state.studied_by
        return who.state.studied and (seats is None or self.seat in seats)

    def is_hidden(self, who: Character) -> bool:
        return who.hidden and self._is_unseen(role_of(who))

    def is_own(self, who: Character) -> bool:
        """Whether a character is this audience's own, which then knows the whole sheet."""
        return self._is_ours(role_of(who)) and not self.is_hidden(who)

    def knows(self, who: Character) -> bool:
        """Whether this audience may see more of a sheet than the name and health."""
        return self.is_own(who) or self.has_studied(who)

    def name(self, who: Character) -> str:
        role = role_of(who)
        return self._name(role, self._is_ours(role), self._was_told(role))

    def mention(self, who: Character) -> str:
        return "" if self.is_hidden(who) else self.name(who)

    def _name(self, role: Role, is_ours: bool, is_told: bool) -> str:
        is_known = is_told or bool(self.seat and is_ours)
        name = role.name if is_known else role.alias or self._masked_name(role)
        number = (is_ours and role.own_number) or role.number
        shown, true = _NUMBERED.fullmatch(name), _NUMBERED.fullmatch(role.name)
        return f"{shown[1]} {number}" if number and shown and true and shown[2] == true[2] else name

    def _masked_name(self, role: Role) -> str:
        campaign, copy = self.scene.campaign, _NUMBERED.fullmatch(role.name)
        model = copy and campaign.sheets.get(campaign.current_key(fold(copy[1])))
        if copy and model and model.alias:
            return f"{model.alias} {copy[2]}"
        name, number = (model.name, f" {copy[2]}") if copy and model else (role.name, "")
        masked = self.mask(name)  # all of it, where a model or a namesake is hidden
        return (name if masked == UNKNOWN else masked) + number

    def own_in(self, record: Record) -> set[str]:
        return {key for key, role in record.cast.items() if self._was_ours(record, role)}

    def _was_ours(self, record: Record, then: Role) -> bool:
        """Whether they were its own at the time: no edit or change of side hands over a past."""
        if record.teams:
            return self._is_ours(then)
        return then.player and not self.is_a_rival  # there was one table, and no seat

    def mask(self, text: str) -> str:
        return text and self._masks.apply(text)

    @cached_property
    def _masks(self) -> Masks:
        scene, campaign = self.scene, self.scene.campaign
        remembered = (Role(name, alias, hidden=not alias) for name, alias in scene.secrets.items())
        gone = (*self._past, *remembered)
        roles = [role for role in gone if not scene.get(campaign.current_key(fold(role.name)))]
        public, summoned = [], {fold(s.summons.name) for s in campaign.skills if s.summons}
        ours: set[str] = set()  # what they can summon, whose name is no secret to them
        for who in scene.everyone():
            role = role_of(who)
            if self.seat and self._is_ours(role):
                ours.update(fold(s.summons.name) for s in who.sheet.all_skills if s.summons)
            roles += [replace(role, name=name) for name in (who.name, *who.sheet.was)]
            is_a_name = who.key in campaign.sheets and who.key not in summoned
            if not self._is_unseen(role) and (self._alias(role) or is_a_name):
                public.append(self._alias(role) or who.name)
        in_sight = {bare(r.alias or r.name) for r in roles if not self._is_unseen(r)}
        replacements = {}
        for role in roles:
            if fold(role.name).rstrip("0123456789") in ours and not role.alias:
                continue
            if self._is_unseen(role):
                replacements[role.name] = UNKNOWN
                if bare(role.alias) not in in_sight:  # several may go by one alias
                    replacements.setdefault(role.alias, UNKNOWN)
            elif self._alias(role):
                replacements[role.name] = role.alias
        return Masks(replacements, public)

    def combatants(self) -> list[Character]:
        in_sight = (who for who in self.scene.combatants() if not self.is_hidden(who))
        return [who for who in in_sight if not who.is_scouting or self.is_own(who)]

    def party(self) -> list[Character]:
        cast = (who for who in self.scene.everyone() if not (who.state.due and who.state.origin))
        return [who for who in cast if (self.seat or who.sheet.player) and self.is_own(who)]

    def partners(self) -> list[Character]:
        """Those who depend on one of the seat's own, as a Servant does on a Master, anywhere."""
        played = {who.key for who in self.scene.everyone() if self.plays(who)}
        bound = (who for who in self.scene.everyone() if played.intersection(who.depends_on))
        return [who for who in bound if not self.is_hidden(who)]

    def allies(self) -> list[str]:
        """The sides with which the seat's own are allied."""
        known, pairs = sides(self.scene), map(set, self.scene.alliances)
        own = set(self.scene.campaign.sides_of_seats.get(self.seat, ()))
        others = (side for pair in pairs if pair & own for side in pair - own)
        return [self.mask(known.get(side, side)) for side in dict.fromkeys(others)]

    def turn(self) -> tuple[int, Character | None]:
        """The round and whose turn it seems to be: a hidden turn looks like the one before it.

        To the seat that has just played that one, it looks like the next, or else like nobody's.
        """
        round_, active = self.scene.fight.round, self.scene.active
        if not active or not self.is_hidden(active):
            return round_, active
        order = self.scene.combatants()
        place = order.index(active)
        before, after = (
            [w for w in part if not self.is_hidden(w) and w.can_act]
            for part in (order[:place], order[place:])
        )
        last = [(round_, w) for w in before] or [(round_ - 1, w) for w in after if round_ > 1]
        next_ = [(round_, w) for w in after] or [(round_ + 1, w) for w in before]
        seeming = (*last[-1:], *next_[:1])
        return next((each for each in seeming if not self.plays(each[1])), (round_, None))

    def cast(self, record: Record, final: Mapping[str, Role] | None = None) -> dict[str, Role]:
        """A record's roles as they may know them, with `player` for their own.

        Secrets that were added since then are kept too. `final` holds the last roles in the
        record's scene, if that is over.
        """
        roles, campaign = {}, self.scene.campaign
        for key, then in record.cast.items():
            who = self.scene.get(key)
            if who and (who.key in campaign.sheets or not final):
                last = role_of(who)
            else:
                last = (final or {}).get(key, then)
            was_ours = self._was_ours(record, then)
            is_handed_over = bool(self.seat) and fold(then.former_seat) == self.seat
            is_leaving = is_handed_over or record.events == (Became(key, "adrift"),)
            is_ours = was_ours and (is_leaving or self._is_ours(last))
            is_told = (self._was_told(then) or self._sees_unmasked) and self._was_told(last)
            numbered = replace(
                last, number=then.number or last.number, alias=then.alias or last.alias
            )
            name = self._name(numbered, is_ours, is_told)
            was_played = bool(self.seat) and fold(then.seat) == self.seat
            was_unseen = then.hidden and not (was_played or (then.lurking and is_ours))
            hidden = was_unseen or (self._is_unseen(last) and not last.lurking)
            offstage = then.offstage and not (last.player and was_ours)
            roles[key] = Role(name, "", is_ours, hidden, offstage, "" if self.seat else last.seat)
        return roles
