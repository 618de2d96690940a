"""Who is in the fight, and in what order (T1, T3)."""

from collections.abc import Mapping
from itertools import count, islice, pairwise
from math import inf
from typing import Any

from msgspec.structs import replace

from engine import limits
from engine.commands import DICE, TOTAL, read_option
from engine.messages import Refusal
from engine.model.abilities import Summons
from engine.model.events import Became, Expected, Forgot, Joined, Moved
from engine.model.state import Arrival, FightState, Origin, Slot, is_off_stage
from engine.names import begins, fold, nearest, shorten, suggestion
from engine.play.arguments import GROUPS, Group, people
from engine.play.character import Character
from engine.play.context import Play
from engine.play.order import placed, rearrange, slot_of, take_slot, yet_to_play
from engine.play.scene import Scene
from engine.play.turns import dismiss, leave_order
from engine.schema.kinds import FLAG, LABEL, NAME, NUMBER, PERSON, Field, Fields, Number, shifted
from engine.schema.reading import ROUND, TOGETHER
from engine.table.turns import require_in_order

ADD_OPTIONS = Fields(
    Field("count", Number(1, limits.COPIES), "nombre"),
    TOGETHER,
    Field("init", NUMBER, "initiative"),
    Field("like", PERSON, "comme"),
    Field("score", Number(least=1)),
    Field("side", LABEL, "camp"),
    Field("hidden", FLAG, "caché"),
    ROUND,
    DICE,
    TOTAL,
)
_OPTIONS = list(ADD_OPTIONS.vocabulary)
_FOR_A_FIGHT = {"count", "init", "round", "dice", "total"}


def add(play: Play, name: str) -> None:
    options = play.options
    number = options.get("count")
    typed = {key: value for key, value in options.items() if key not in _OPTIONS}
    if "like" in options and "score" in options:
        raise Refusal("Give like= or score=, not both.")
    if "init" in options and "total" in options:
        raise Refusal("Give init= or total=, not both.")
    if options.get("round", inf) <= play.fight.round:
        raise Refusal("Round {round} has begun: name a later one.", round=options["round"])
    if "like" in options or "score" in options:
        newcomers = _improvise(play, NAME.read(name), number)
    elif not _is_known(play, name):
        names = (who.name for who in play.everyone())
        raise Refusal(
            "Nobody is called “{name}”: to improvise, add like=NAME or score=N; or else, {hint}",
            name=shorten(name),
            hint=suggestion(name, names),
        )
    elif number:
        models = people(play, name, anywhere=True)
        newcomers = [copy for model in models for copy in copies(play, model, number)]
    else:
        newcomers = _concerned(people(play, name, anywhere=True), in_order=False)
    numbers = _sheet_numbers(newcomers[0], typed) if typed else {}
    for newcomer in newcomers:
        if numbers:
            _require_improvised(newcomer)
            newcomer.overrule(numbers)
        newcomer.change(**{key: options[key] for key in ("side", "hidden") if key in options})
    is_gathering = play.fight.round or play.order or not _FOR_A_FIGHT.isdisjoint(options)
    if is_gathering or not ("like" in options or "score" in options):
        together = options.get("together", False)
        add_to_order(play, newcomers, options.get("init"), together, options.get("round"))
    else:  # as for a haggle, which needs no order
        _enter(newcomers[0])


def _enter(who: Character) -> None:
    who.change(bystander=True)
    who.scene.emit(Became(who.key, "entered"))


def bystanders(scene: Scene) -> list[Character]:
    """Those improvised outside a fight who join this one as it starts."""
    waiting = scene.having(lambda state: state.bystander and state.home == scene.fight_key)
    return [who for who in waiting if not who.gone and not who.is_scouting]


def require_room_for_a_fight(others: Mapping[str, FightState]) -> None:
    if sum(bool(each.order) for each in others.values()) >= limits.FIGHTS:
        raise Refusal("At most {most} fights can run at once: `end` one.", most=limits.FIGHTS)


def bring_to(play: Play, who: Character, leader: Character) -> None:
    """Move someone out of any fight and into another character's, just after that one (T17)."""
    if not (there := leader.fight_key) or who.fight_key in ("", there):
        return
    with play.in_fight(who.fight_key):
        dismiss(who)
        leave_order(play, {who.key})
    with play.in_fight(there):
        _join_after(play, who, leader)


def _join_after(play: Play, who: Character, leader: Character) -> None:
    _require_room(play, who)
    who.change(slot=leader.state.slot, home=play.fight_key, began=0, ended=0)
    order = list(play.order)
    order.insert(order.index(leader.key) + 1, who.key)
    _join(play, who, order)


def summon(play: Play, summoner: Character, summons: Summons, bound: bool) -> None:
    """Bring in copies on the summoner's side, just after them in the order (T9)."""
    if not (model := play.get(play.campaign.current_key(fold(summons.name)))):
        raise Refusal("{name} has no sheet yet: make one, to be summoned.", name=summons.name)
    called = copies(
        play, model, summons.count, player=summoner.sheet.player, seat=summoner.sheet.seat
    )
    for who in called:
        who.change(side=summoner.side, hidden=summoner.hidden, lurking=summoner.state.lurking)
        who.change(bound_to=summoner.key if bound else "")
    if is_off_stage(play.fight_key):
        for who in called:
            _enter(who)
        return
    if not summoner.state.slot:
        add_to_order(play, called, None, together=True)
        return
    for leader, who in pairwise([summoner, *called]):
        _join_after(play, who, leader)


def _is_known(play: Play, name: str) -> bool:
    """Whether a text may name someone. Lists and prefixes pass, for `people` to judge."""
    if "," in name or GROUPS.find(name) or play.answers_to(name):
        return True
    return any(begins(name, who.name) for who in play.everyone())


def _concerned(named: list[Character], in_order: bool) -> list[Character]:
    """Of `all` or `party`, those who are in the order or due to be, or those who are not in it."""
    if not isinstance(named, Group):
        return named
    here = [who for who in named if not who.is_elsewhere]
    due = [who for who in here if in_order and who.state.due]
    return [who for who in here if (who.key in who.scene.order) == in_order] + due or named


def _sheet_numbers(who: Character, given: dict[str, str]) -> dict[str, int]:
    numbers: dict[str, int] = {}
    settable = who.settable()
    for key, text in given.items():
        field = who.sheet_field(key)
        # Talents are open-ended, so a typo such as `cuont=3` would otherwise pass for one.
        if not field or (not settable.find(key) and nearest(key, _OPTIONS, cutoff=0.75)):
            known = [*_OPTIONS, *(f.key for f in settable if who.sheet_field(f.key))]
            hint = suggestion(key, known)
            raise Refusal(
                "`{verb}` has no option “{key}”: {hint}", verb="add", key=shorten(key), hint=hint
            )
        if fold(field.key) in map(fold, numbers):
            raise Refusal("{key}= is given twice: keep one.", key=field.key)
        typed = shifted(text, who.number(key))
        numbers[field.key] = int(read_option(Fields(field), "add", field.key, typed)[1])
    return numbers


def _require_improvised(who: Character) -> None:
    if who.key in who.scene.campaign.sheets:
        raise Refusal(
            "Numbers go with like=, score= or count=: to change {name}, use `set`.", name=who.name
        )


def _improvise(play: Play, name: str, number: int | None) -> list[Character]:
    model = play.find(play.options["like"]) if "like" in play.options else None
    origin = _origin_like(model) if model else Origin("", score=play.options["score"])
    if number is None and play.is_taken(name):
        raise Refusal("The name {name} is taken: choose another, or add count=1.", name=name)
    if number is None and play.is_an_alias(name):
        raise Refusal("The players know someone else as {name}: choose another name.", name=name)
    names = [name] if number is None else [text for text, _ in _free_names(play, name, number)]
    return [_add_improvised(play, replace(origin, name=each), model) for each in names]


def copies(play: Play, model: Character, number: int, **played: Any) -> list[Character]:
    origin = replace(_origin_like(model), **played)
    stem = model.name
    if (own := model.state.origin) and own.number:
        stem = stem.removesuffix(f" {own.number}")
    return [
        _add_improvised(play, replace(origin, name=name, number=n), model)
        for name, n in _free_names(play, stem, number)
    ]


def _origin_like(model: Character) -> Origin:
    if model.key in model.scene.campaign.sheets or not model.state.origin:
        return Origin("", like=model.key)
    return replace(model.state.origin, number=0)


def _free_names(play: Play, stem: str, wanted: int) -> list[tuple[str, int]]:
    """Numbered names that nobody has had in this encounter, each with its number."""
    names = ((f"{stem} {n}", n) for n in count(1))
    free = (each for each in names if not play.is_taken(each[0]) and not play.is_an_alias(each[0]))
    return [(NAME.read(name), n) for name, n in islice(free, wanted)]


def _add_improvised(play: Play, origin: Origin, model: Character | None) -> Character:
    if play.headcount() >= limits.CHARACTERS:
        raise Refusal("A campaign holds at most {most} characters.", most=limits.CHARACTERS)
    newcomer: Character = play.add_improvised(origin)
    if model:
        newcomer.overrule(model.state.changes)
        newcomer.change(side=model.state.side)
    return newcomer


def add_to_order(
    play: Play,
    newcomers: list[Character],
    initiative: int | None,
    together: bool,
    round_: int | None = None,
) -> None:
    """Give each a place, now or from a later round. `together`, they share one initiative."""
    shared: Slot | None = None
    for who in newcomers:
        _require_room(play, who)
        reserved = who.state.due.slot if who.state.due and initiative is None else None
        place = shared or reserved or _new_slot(play, who, initiative)
        if round_:
            who.change(due=Arrival(round_, place), bystander=False, home=play.fight_key)
            play.emit(Expected(who.key, round_, place.initiative))
        else:
            _join(play, who, placed(play, who, place))
        shared = place if together else None


def _require_room(play: Play, who: Character) -> None:
    who.require_here()
    who.require_in_this_fight()
    if not play.order:
        require_room_for_a_fight(play.others)
    if who.key in play.order:
        raise Refusal("{name} is already in the order: add count=1 for a copy.", name=who.name)
    if len(play.order) + len(play.reinforcements()) - bool(who.state.due) >= limits.COMBATANTS:
        raise Refusal("A fight holds at most {most} combatants.", most=limits.COMBATANTS)


def _new_slot(play: Play, who: Character, initiative: int | None) -> Slot:
    if initiative is None:
        initiative = play.roll(who.initiative()._replace(announced=play.options.get("total")))
    taken = (*play.slots(), *map(slot_of, play.reinforcements()))
    arrival = max((slot.arrival for slot in taken if slot), default=0) + 1
    return Slot(initiative, who.reflexes, arrival)


def _join(play: Play, who: Character, order: list[str]) -> None:
    active = play.fight.active
    is_below = active in order and order.index(who.key) > order.index(active)
    rearrange(play, order, [*yet_to_play(play), *([who.key] if is_below else [])])
    who.on_join()
    play.emit(Joined(who.key, slot_of(who).initiative))


def set_initiative(play: Play, combatants: list[Character], text: str) -> None:
    for who in _concerned(combatants, in_order=True):
        if who.state.bystander:
            add_to_order(play, [who], NUMBER.read(shifted(text, 0)), together=False)
            continue
        who.require_in_this_fight()
        if due := who.state.due:
            initiative = NUMBER.read(shifted(text, due.slot.initiative))
            add_to_order(play, [who], initiative, together=False, round_=due.round)
            continue
        require_in_order(who)
        initiative = NUMBER.read(shifted(text, slot_of(who).initiative))
        secret = slot_of(who).secret and shifted(text, 0) != shifted(text, 1)  # a mere change
        order = placed(play, who, replace(slot_of(who), initiative=initiative, secret=secret))
        rearrange(play, order, yet_to_play(play))
        play.emit(Moved(who.key, initiative, secret))


def move(play: Play, who: Character, other: Character) -> None:
    """Put someone in another's place in the order, ties and all."""
    require_in_order(who)
    require_in_order(other)
    order = [key for key in play.order if key != who.key]
    order.insert(play.order.index(other.key), who.key)
    rearrange(play, order, yet_to_play(play))
    take_slot(who, other)
    play.emit(Moved(who.key, slot_of(who).initiative, slot_of(who).secret))


def remove(play: Play, combatants: list[Character]) -> None:
    combatants = _concerned(combatants, in_order=True)
    for who in combatants:
        who.require_in_this_fight()
        if not (who.state.bystander or who.state.due):
            require_in_order(who)
        dismiss(who)
    leave_order(play, {who.key for who in combatants})


def forget(play: Play, name: str | None) -> None:
    missing = play.missing()
    if not (keys := [key for key in missing if name is None or key == fold(name)]):
        raise Refusal("Only someone who has left the campaign file can be forgotten.")
    for key in keys:
        play.forget(key)
        play.emit(Forgot(origin.name if (origin := missing[key].origin) else name or key))


def keep(play: Play, characters: list[Character]) -> None:
    """Mark improvised characters as kept. The session then writes their sheets to the file."""
    for who in characters:
        if who.key in play.campaign.sheets:
            raise Refusal("{name} is already in the campaign file.", name=who.name)
        who.change(changes={}, side=None)
        play.emit(Became(who.key, "kept"))
