"""What an audience is told of the events. Everything is withheld unless it is listed here."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from msgspec.structs import replace

from campaigns.saves.records import Role
from engine.dice.notation import dice_in
from engine.model import events as e
from engine.model.events import Event, of_kind
from engine.schema.settings import OpenDice
from tui.players.masking import UNKNOWN
from tui.wording.abilities import Mask
from tui.wording.changes import without_harmless_damage
from tui.wording.words import terms

_NOTICED = ("attack", "oppose")  # by their target, even from someone unseen


def visible_events(
    events: Iterable[Event], cast: Mapping[str, Role], mask: Mask, open_dice: OpenDice = False
) -> list[Event]:
    """The events that an audience may know. Someone who acts unseen has the empty key."""
    events = list(_without_preparations(events))
    cuts = [n for n, event in enumerate(events) if isinstance(event, e.Turn)]
    turns = (events[start:end] for start, end in pairwise([0, *cuts, None]))
    return [event for turn in turns for event in _of_one_turn(turn, cast, mask, open_dice)]


def _without_preparations(events: Iterable[Event]) -> Iterator[Event]:
    """Not even a player's own initiative may tell of a reinforcement."""
    for event, after in pairwise([*events, None]):
        if event and not (isinstance(event, e.Rolled) and isinstance(after, e.Expected)):
            yield event


def _of_one_turn(
    events: Iterable[Event], cast: Mapping[str, Role], mask: Mask, open_dice: OpenDice
) -> list[Event]:
    unseen = {key for key, role in cast.items() if role.hidden}
    public = list(_without_targets(without_harmless_damage(events), unseen))
    actions = of_kind(e.Acted, public)
    if not actions:  # `heal all` must not introduce those who are not in the fight
        unseen |= {key for key, role in cast.items() if role.offstage}

    def seen(event: Event) -> bool:
        if isinstance(event, e.Unmasked):  # wherever they are
            return bool(event.to) or not cast[event.who].hidden
        return isinstance(event, e.Won) or unseen.isdisjoint(event.people())

    rolls = (each for each in public if isinstance(each, e.Rolled | e.FreeRoll) and each.who)
    is_open = open_dice and any(not cast[roll.who].offstage for roll in rolls)
    kept: Iterable[Event] = public if is_open else _without_payer_rolls(public, cast)
    if actions and _is_noticed(actions[0], cast):
        kept = _without_actor(kept, actions[0].who)
    elif not any(map(seen, actions)) and all(each.action == "test" for each in actions):
        kept = (event for event in kept if not isinstance(event, e.Failed))
    elif not all(seen(each) for each in actions if each.action != "test"):
        # Of an exchange with someone hidden, only what it did to the visible is told.
        kept = filter(_is_an_effect, kept)
    tell = _visible if not is_open else _with_faces if open_dice == "faces" else _with_open_dice
    return [each for event in filter(seen, kept) for each in tell(event, cast, mask)]


def _is_noticed(action: e.Acted, cast: Mapping[str, Role]) -> bool:
    """Whether a hidden character's action strikes a player, who then knows that something did."""
    targets = (cast[key] for key in action.targets)
    strikes_them = any((role.player or role.seat) and not role.hidden for role in targets)
    return cast[action.who].hidden and action.action in _NOTICED and strikes_them


def _without_actor(events: Iterable[Event], actor: str) -> Iterator[Event]:
    for event in events:
        if isinstance(event, e.Acted) and event.who == actor:
            yield e.Acted("", event.action, event.targets, exploits=event.exploits)
        elif isinstance(event, e.Graded) and event.who == actor:
            yield replace(event, who="")
        else:
            yield event


def _visible(event: Event, cast: Mapping[str, Role], mask: Mask) -> Iterator[Event]:
    own = isinstance(event, e.CharacterEvent) and event.who in cast and cast[event.who].player
    match event:
        case e.Started():
            yield e.Started(place=mask(event.place))
        case e.Unmasked() if cast[event.who].name == event.alias:  # since struck or undone
            return
        case e.SetByHand(what="seat"):
            return
        case e.Ended() | e.Turn() | e.Unmasked() | e.Failed() | e.Told() | e.Dawned():
            yield event
        case e.Won():
            yield replace(event, side=mask(event.side))
        case e.Allied():
            yield replace(event, sides=tuple(map(mask, event.sides)))
        case e.Acted():
            yield replace(event, names=tuple(map(mask, event.names)), phantasm=mask(event.phantasm))
        case e.Graded():  # with a player's own total, the gap would give the other away
            yield replace(event, gap=1 if event.gap > 0 else -1)
        case e.Afflicted():
            text = mask(event.text)
            yield replace(event, text=text) if own else e.Afflicted(event.who, text)
        case e.Triggered():
            yield e.Triggered(
                event.who, UNKNOWN if event.secret else mask(event.name), event.effect
            )
        case e.Cured():
            yield replace(event, text=mask(event.text))
        case e.Became() if event.state in terms().open_states:
            yield event
        case e.Became() if own and event.state in terms().own_states:
            yield event
        case e.FreeRoll() if own:
            yield replace(event, label=mask(event.label))
        case e.Moved(secret=True) if own:
            yield e.Became(event.who, "moved")
        case e.Joined() | e.Moved() if own:
            yield event
        case e.Joined():
            yield e.Became(event.who, "joined")
        case e.Scored():
            yield replace(event, name=mask(event.name))
        case e.Depleted() if own:
            yield replace(event, name=mask(event.name))
        case e.Rolled(purpose="damage", announced=True):  # what the target lost, past armour
            return
        case e.Rolled() if own:
            yield _own_roll(event, mask)
        case e.Rolled(purpose="undefended"):
            yield e.Became(event.who, "undefended")
        case e.Changed() if own or event.what == "fursa":
            yield replace(event, name=mask(event.name))
        case e.Changed(cause="healing") if event.what not in terms().derived:
            yield e.Became(event.who, "healed")
        case e.SetByHand(before=str(before), after=str(after)) if own:
            yield replace(event, before=mask(before), after=mask(after))
        case e.SetByHand() if own:
            yield event
        case e.Outcome(result=result) if result in e.DAMAGE_RESULTS:
            hurt = e.Became(event.who, "hurt" if event.number else "unhurt")
            yield e.Outcome(event.who, "damage", event.number) if own else hurt
        case e.Outcome(result="success" | "failure") if not own:
            yield e.Became(event.who, "succeeds" if event.result == "success" else "fails")
        case e.Outcome(result="success" | "failure" | "felled" | "cancelled" | "effects" | "wins"):
            yield event


def _with_open_dice(event: Event, cast: Mapping[str, Role], mask: Mask) -> Iterator[Event]:
    """Faces, totals, gaps and damage are public, and a stranger's terms make one sum (T20)."""
    is_in_sight = isinstance(event, e.CharacterEvent) and event.who in cast
    match event:
        case e.Rolled(purpose="initiative") | e.Rolled(purpose="damage", announced=True):
            yield from _visible(event, cast, mask)
        case e.Rolled():
            known = open_terms(event.purpose, event.terms, mask) if cast[event.who].player else ()
            rest = sum(term.value for term in event.terms) - sum(term.value for term in known)
            yield replace(event, terms=(*known, e.Term("bonuses", rest)) if rest else known)
        case e.FreeRoll() if is_in_sight and not cast[event.who].player:
            dice, faces, has_names = dice_in(event.expansion)
            if has_names or event.announced:
                bonus = f" {'−' if event.total < faces else '+'} {abs(event.total - faces)}"
                shown = " + ".join(dice) + bonus if dice else ""
                event = replace(event, expression=_unrolled(dice), expansion=shown)
            yield replace(event, label=mask(event.label))
        case e.Graded() | e.Outcome(result="success" | "failure") if is_in_sight:
            yield event
        case e.Outcome(result=result) if result in e.DAMAGE_RESULTS:
            yield e.Outcome(event.who, "damage", event.number)
        case _:
            yield from _visible(event, cast, mask)


def _with_faces(event: Event, cast: Mapping[str, Role], mask: Mask) -> Iterator[Event]:
    """As with open dice, but with no total, sum or gap that rests on a stranger's sheet (T20)."""
    is_known = all(cast[key].player for key in event.people())
    match event:
        case e.Rolled() if not is_known and event.dice and event.purpose != "initiative":
            yield e.Rolled(event.who, event.purpose, 0, event.dice, secret=True)
        case e.FreeRoll() if not is_known and (event.announced or dice_in(event.expansion)[2]):
            if dice := dice_in(event.expansion)[0]:
                shown, label = " + ".join(dice), mask(event.label)
                yield e.FreeRoll(event.who, _unrolled(dice), shown, 0, label=label, secret=True)
        case e.Rolled():
            yield from _visible(event, cast, mask)
        case e.Graded() if not (is_known and event.who):
            yield from _visible(event, cast, mask)
        case _:
            yield from _with_open_dice(event, cast, mask)


def _unrolled(dice: Iterable[str]) -> str:
    return "+".join(each.partition(" ")[0] for each in dice)


def open_terms(purpose: str, terms: Iterable[e.Term], mask: Mask) -> tuple[e.Term, ...]:
    """A roll's terms without the target's armour, which is the target's secret."""
    own = (term for term in terms if (purpose, term.label) != ("damage", "armour"))
    return tuple(e.Term("mod", t.value) if t.secret else replace(t, name=mask(t.name)) for t in own)


def _own_roll(roll: e.Rolled, mask: Mask) -> e.Rolled:
    known = open_terms(roll.purpose, roll.terms, mask)
    withheld = sum(term.value for term in roll.terms) - sum(term.value for term in known)
    was = None if roll.was is None else roll.was - withheld
    return replace(roll, terms=known, total=roll.total - withheld, was=was)


def _is_an_effect(event: Event) -> bool:
    wounds = isinstance(event, e.Outcome) and event.result in e.DAMAGE_RESULTS
    return wounds or isinstance(event, e.Changed | e.Became | e.Turn | e.Afflicted | e.Triggered)


def _without_targets(events: Iterable[Event], unseen: set[str]) -> Iterator[Event]:
    """An attack on several is told as if those who are hidden had not been among them."""
    defender = ""
    for event, after in pairwise([*events, None]):
        if isinstance(event, e.Acted) and (seen := [k for k in event.targets if k not in unseen]):
            event = replace(event, targets=tuple(seen))
        elif isinstance(event, e.Graded):
            defender = event.opponent
        elif isinstance(event, e.Failed | e.Won):
            event = replace(event, targets=tuple(k for k in event.targets if k not in unseen))
        elif isinstance(event, e.Afflicted):
            secret = [key for key in ("until", "bound_to") if getattr(event, key) in unseen]
            event = replace(event, **dict.fromkeys(secret, ""))
        is_a_blow = isinstance(event, e.Rolled) and event.purpose in terms().wound_rolls
        if isinstance(event, e.Rolled) and event.purpose == "damage":  # whom it wounds comes next
            is_a_blow, defender = True, getattr(after, "who", "")
        if event and not (is_a_blow and defender in unseen):
            yield event


def _without_payer_rolls(events: Iterable[Event], cast: Mapping[str, Role]) -> Iterator[Event]:
    """A foe's side roll would tell what was paid, and its verdict would pass for the attack's.

    A foe's defence, whose roll the players will not see, says in words that it holds.
    """
    for before, event in pairwise([None, *events]):
        is_payer_roll = isinstance(before, e.Rolled) and before.purpose in terms().payer_rolls
        holds = isinstance(before, e.Rolled) and before.purpose in terms().holds
        verdict = event if isinstance(event, e.Outcome) and (holds or is_payer_roll) else None
        is_a_foes = verdict and not cast[verdict.who].player
        if verdict and is_a_foes and holds and verdict.result == "success":
            yield e.Became(verdict.who, "holds")
        elif event and not (is_a_foes and is_payer_roll):
            yield event
