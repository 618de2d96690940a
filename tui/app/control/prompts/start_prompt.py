"""The list that starts a fight: the prepared encounters, and the cast to tick."""

from collections.abc import Sequence
from functools import partial
from itertools import count, islice

from engine import limits
from engine.commands import quoted
from engine.model.events import Ended
from engine.model.sheets import Encounter
from engine.model.state import MAIN
from engine.names import fold
from engine.play.character import Character
from engine.play.groups import called, true_groups
from engine.play.steps import Action
from tui.app.control.controller import FightController
from tui.app.control.prompts.add_prompt import AddQuestion
from tui.app.control.questions import Effect, Item, ListQuestion, Switch, TextQuestion, matching
from tui.games import summaries
from tui.games.view import true_name
from tui.wording.language import _
from tui.wording.words import capitalised

_TICKED, _NEW = "=ticked", "=new"  # which no key can be
_ENCOUNTER = "encounter "
_RECENT = 50  # records in which to look for the end of this fight


def start(controller: FightController) -> None:
    scene = controller.scene
    party = [who for who in scene.everyone() if who.sheet.player and _is_free(who)]
    is_gathered = scene.order and (not party or any(w.sheet.player for w in scene.combatants()))
    is_one_side = len({who.team for who in party}) == 1  # rivals are no party
    if scene.fight.round:
        controller.begin("start")
    elif is_gathered and not scene.campaign.encounters:
        begin(controller, "start", "", [])
    else:
        controller.ui.ask(_Cast(controller, party if is_one_side and not is_gathered else []))


def _is_free(who: Character) -> bool:
    return not (who.gone or who.is_elsewhere or who.state.due or who.is_scouting or who.fight_key)


class _Cast(ListQuestion):
    def __init__(self, controller: FightController, party: list[Character]) -> None:
        self.controller, scene = controller, controller.scene
        free = [who for who in scene.everyone() if _is_free(who)]
        self._cast = {who.key: who for who in sorted(free, key=lambda who: who.sheet.player)}
        # Whoever was made up for a haggle or a chase has had their scene.
        opposed = {key for scores in scene.fight.tallies.values() for key in scores}
        extras = [who for who in free if who.state.bystander and who.key not in opposed]
        # A count of 0 is someone whom the GM has unticked.
        self._counts = {who.key: 1 for who in (*party, *extras)}
        self._counts |= {key: n for key, n in controller.ticked.items() if key in self._cast}
        controller.ticked = {}
        self._typed_for = ""  # whose count the last key was a digit of
        self._together = Switch(_("together"), "", _("one by one"), is_on=True)
        super().__init__(_("Start:"), self._rows(), self._chosen)
        self.hints = [("space", _("tick")), ("0-9", _("how many"))] if free else []

    def _rows(self) -> list[Item]:
        scene = self.controller.scene
        prepared = [
            Item(_ENCOUNTER + key, each.name, _cast_of(each))
            for key, each in scene.campaign.encounters.items()
        ]
        names = [called(group) for group in true_groups(scene.combatants())]
        names += [_counted(self._cast[key].name, n) for key, n in self._counts.items() if n]
        ticked = Item(_TICKED, _("Those who are ticked"), ", ".join(names))
        new = Item(_NEW, _("Someone new…"), _("improvise a foe, or a mob"))
        first = [ticked, *prepared] if scene.order else [*prepared, ticked]
        return [*first, *map(self._row, self._cast.values()), new]

    def _row(self, who: Character) -> Item:
        n, role = self._counts.get(who.key, 0), self.controller.view.role(who, true_name)
        return Item(who.key, f"[{'x' if n else ' '}] {_counted(who.name, n)}", role, also=who.name)

    def offer(self, typed: str) -> list[Item]:
        self.switch = self._together if max(self._counts.values(), default=0) > 1 else None
        self.items = self._rows()
        found = matching([item._replace(detail="") for item in self.items], typed)
        rows = {item.value: item for item in self.items}
        values = [item.value for item in found]
        if any(value in self._cast for value in values):  # show what a tick has come to
            values.append(_TICKED)
        return [rows[value] for value in dict.fromkeys(values)]

    def hotkey(self, key: str) -> Effect | None:
        if not (who := self._cast.get(self.pointed.value if self.pointed else "")):
            return None
        n = self._counts.get(who.key, 0)
        if key.isdecimal() and not who.sheet.player:
            return partial(self._type, who, key)
        counts = {"space": 0 if n else 1, "left": n - 1, "right": 1 if who.sheet.player else n + 1}
        return partial(self._set, who, counts[key]) if key in counts else None

    def _type(self, who: Character, digit: str) -> None:
        before = self._counts[who.key] if self._typed_for == who.key else 0
        n = 10 * before + int(digit)
        self._set(who, n if n <= limits.COPIES else int(digit))
        self._typed_for = who.key

    def _set(self, who: Character, n: int) -> None:
        """A Master and their Servant come and go together."""
        self._typed_for, self._counts[who.key] = "", max(0, min(n, limits.COPIES))
        for partner in self.controller.view.partners(who):
            if partner.key in self._cast:
                self._counts[partner.key] = min(1, self._counts[who.key])

    def _chosen(self, value: str) -> None:
        controller = self.controller
        if value == _NEW:
            controller.ticked = self._counts
            controller.ui.ask(AddQuestion(controller))
        elif value.startswith(_ENCOUNTER):
            encounter = controller.scene.campaign.encounters[value.removeprefix(_ENCOUNTER)]
            begin_prepared(controller, encounter, [w for w in self._ticked() if w.sheet.player])
        else:
            if value in self._cast and value not in self._counts:  # Enter means this one too
                self._set(self._cast[value], 1)
            self._begin_with_the_ticked()

    def _ticked(self) -> dict[Character, int]:
        return {self._cast[key]: n for key, n in self._counts.items() if n}

    def _begin_with_the_ticked(self) -> None:
        entries = _entries(ticked := self._ticked())
        apart = " together=no" if self.switch and not self.switch.is_on else ""
        names = ", ".join(who.name for who in islice(ticked, 2)) + ("…" if len(ticked) > 2 else "")
        line = f"start with={entries}{apart}" if ticked else "start"
        begin(self.controller, line, names, list(ticked))


def begin_prepared(
    controller: FightController, encounter: Encounter, party: Sequence[Character] = ()
) -> None:
    """An encounter that holds only foes is joined by the `party`."""
    named = (controller.scene.get(fold(each.name)) for each in encounter.combatants)
    cast, line = list(filter(None, named)), f"start {quoted(encounter.name)}"
    if party and not any(who.sheet.player for who in cast):
        cast, line = [*cast, *party], f"{line} with={_entries(dict.fromkeys(party, 1))}"
    begin(controller, line, encounter.name, cast, encounter.place)


def begin(
    controller: FightController, line: str, name: str, cast: list[Character], place: str = ""
) -> None:
    """Among rivals, the GM first sees who will watch and where it is, and can change both (T18)."""
    is_apart = name and not controller.is_in_the_past and _needs_its_own_fight(controller, cast)
    public = Switch(_("show to all"), "", _("keep private"))

    def start_at(typed: str) -> None:
        where = f" place={quoted(typed)}" if typed != place else ""
        whole = line + where + (" public=yes" if public.is_on else "")
        if is_apart:
            controller.begin_in(_free_name(controller, name), Action(whole))
        else:
            controller.begin(whole)

    def question() -> str:
        who = _("seen by all") if public.is_on else summaries.seen_by(controller.scene, cast)
        return _("{seen}. Place:", seen=capitalised(who))

    # A table of players with no seat is no war, even in a campaign that has one.
    seats = [who.sheet.seat for who in (*cast, *controller.scene.combatants()) if who.sheet.player]
    if controller.campaign.has_rivals and (any(seats) or not seats):
        controller.ui.ask(TextQuestion(question, start_at, place, _("optional"), switch=public))
    else:
        start_at(place)


def _needs_its_own_fight(controller: FightController, cast: list[Character]) -> bool:
    """Among seats, `main` stays free. Players who have no seat can only watch that one."""
    session = controller.session
    seats = [who.sheet.seat for who in cast if who.sheet.player]
    if not session.campaign.seats or session.state.order or (seats and not any(seats)):
        return False
    is_used = any(each.has(Ended) for each in islice(session.history(), _RECENT))
    return session.fight_key == MAIN or is_used


def _free_name(controller: FightController, name: str) -> str:
    stem = "".join(c for c in name if c.isprintable() and c != "\\")[: limits.NAME - 4]
    names = (f"{stem} {n}" if n > 1 else stem for n in count(1))
    return next(n for n in names if fold(n) not in controller.session.state.fights)


def _entries(counts: dict[Character, int]) -> str:
    return ",".join(quoted(who.name) + (f"*{n}" if n > 1 else "") for who, n in counts.items())


def _counted(name: str, n: int | None) -> str:
    return f"{name} ×{n}" if n and n > 1 else name


def _cast_of(encounter: Encounter) -> str:
    return ", ".join(_counted(each.name, each.count) for each in encounter.combatants)
