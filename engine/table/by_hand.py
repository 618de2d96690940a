"""What the GM sets by hand (T4, T5): damage, healing, conditions, and any value."""

import re

from msgspec.structs import replace

from engine.commands import read_option
from engine.dice.notation import evaluate
from engine.messages import Refusal
from engine.model.events import Became, Cured, FreeRoll, Outcome, Rolled, SetByHand, Term
from engine.model.state import Condition
from engine.names import Vocabulary, fold, pick, shorten, suggestion
from engine.play import conditions, effects
from engine.play.arguments import Group
from engine.play.character import Character
from engine.play.context import Play
from engine.schema.abilities import TURNS
from engine.schema.kinds import (
    AMOUNT,
    FLAG,
    LABEL,
    NAME,
    NOTHING,
    NUMBER,
    Field,
    Fields,
    Several,
    shifted,
)
from engine.table import counters
from engine.table.turns import require_in_order

_SETTABLE = (
    Field("side", LABEL, "camp"),
    Field("alias", LABEL, "surnom"),
    Field("fursa", AMOUNT, "fursas"),
    Field("conditions", Several(NAME), "états"),
    Field("studied", FLAG, "étudié"),
)
_SEAT = Field("seat", LABEL, "siège")
_NUMBER = re.compile(r"[+\-−]?[0-9]+")
_DERIVED = Vocabulary(status="statut", magic="magie", penalty="malus, pénalité")


def _concerned(play: Play, people: list[Character]) -> list[Character]:
    """Those whom `damage` or `heal` reaches: of a group, those who have what `stat=` names."""
    if isinstance(people, Group):
        people = Group([who for who in people if not (who.gone or who.state.due)] or people)
    for who in people:
        who.require_here()
    having = [who for who in people if who.has_points(play.options.get("stat", ""))]
    return Group(having) if having and isinstance(people, Group) else people


def damage(play: Play, victims: list[Character], amount: int | str) -> None:
    victims = _concerned(play, victims)
    is_no_wound = play.options.get("stat", "wounds") != "wounds"
    if is_no_wound and play.options.get("armour"):
        raise Refusal("Armour only counts against wounds: leave out armour=.")
    points = effects.points(play, victims[0], "damage", amount)
    for victim in victims:
        if not victim.gone:  # they may just have paid for another with their life
            taken = points if is_no_wound else _past_defences(play, victim, points)
            play.emit(Outcome(victim.key, "damage", taken))
            victim.suffer(play, taken)


def _past_defences(play: Play, victim: Character, points: int) -> int:
    """Damage less their armour, if the command says so (T15), and then their shields."""
    if play.options.get("armour") and (armour := effects.armour_terms(victim, ())):
        terms = (Term("announced", points), *(replace(t, value=-t.value) for t in armour))
        total = sum(term.value for term in terms)
        play.emit(Rolled(victim.key, "damage", total, terms=terms, announced=True))
        points = max(0, total)
    return conditions.absorb(victim, points)


def heal(play: Play, patients: list[Character], amount: int | str) -> None:
    patients = _concerned(play, patients)
    points = effects.points(play, patients[0], "mending", amount)
    for patient in patients:
        if isinstance(patients, Group) and len(patients) > 1 and effects.unhealable_cause(patient):
            continue
        emitted = len(play.events)
        patient.heal(play, points)
        if len(play.events) == emitted and len(patients) == 1:
            play.emit(Outcome(patient.key, "unchanged"))


def _counts(who: Character) -> dict[str, counters.Count]:
    return counters.of(who, lambda name: bool((who.settable() + _SETTABLE).find(name)))


def settable(who: Character) -> Fields:
    counts = [Field(key, AMOUNT) for key in _counts(who)]
    has_seat = who.scene.campaign.seats and not Fields(*counts).find(_SEAT.key)
    return who.settable() + _SETTABLE + ([_SEAT] if has_seat else []) + counts


def value_of(who: Character, key: str) -> bool | int | str:
    match key:
        case "side":
            return who.side
        case "alias":
            return who.alias
        case "seat" if key not in _counts(who):
            return who.sheet.seat
        case "fursa":
            return who.state.fursa
        case "studied":
            return who.state.studied
        case "conditions":
            return ", ".join(condition.name for condition in who.state.conditions)
    count = _counts(who).get(key)
    return count.left if count else who.value_of(key)


def set_value(play: Play, characters: list[Character], word: str, text: str) -> None:
    for who in characters:
        fields = settable(who)
        if not (field := fields.find(word)):
            if _DERIVED.find(word):
                raise Refusal("{key} follows from other values: set those instead.", key=word)
            hint = fields.vocabulary.suggest(word)
            raise Refusal("“{key}” cannot be set: {hint}", key=shorten(word), hint=hint)
        before = value_of(who, field.key)
        wanted = shifted(text, before)
        if field.kind is AMOUNT and wanted.startswith("-") and not text.startswith("="):
            raise Refusal("{name} has only {has} of that.", name=who.name, has=before)
        key, value = read_option(fields, "set", word, wanted)
        match key:
            case "side":
                who.change(side="" if NOTHING.find(value) else value)
            case "alias":
                alias = "" if NOTHING.find(value) else value
                _require_unknown(play, alias, characters)
                who.change(
                    alias=None if alias == who.sheet.alias else alias, unmasked=False, known_to=()
                )
            case "fursa":
                who.change(fursa=value)
            case "studied":
                who.change(studied=value, studied_by=None)
            case "conditions":
                had = {fold(condition.name): condition for condition in who.state.conditions}
                new = (conditions.named(play.campaign, each) for each in value)
                kept = {fold(each.name): had.get(fold(each.name), each) for each in new}
                who.change(conditions=tuple(kept.values()))
            case _ if count := _counts(who).get(key):
                counters.put(who, count, value)
            case "seat":
                who.hand_to_named(value)
            case _:
                who.set_value(key, value)
        play.emit(SetByHand(who.key, key, before, value_of(who, key)))


def _require_unknown(play: Play, alias: str, bearers: list[Character]) -> None:
    others = (who for who in play.everyone() if who not in bearers)
    if alias and any(fold(who.alias or who.name) == fold(alias) for who in others):
        raise Refusal("The players know someone else as {name}: choose another name.", name=alias)


def _described(play: Play, words: list[str]) -> Condition:
    """A condition from its words. A plain number after it is its turns, a signed one its bonus."""
    numbers = dict(play.options)
    while len(words) > 1 and _NUMBER.fullmatch(words[-1]):
        key, kind = ("turns", TURNS.kind) if words[-1].isdecimal() else ("mod", NUMBER)
        if key in numbers:
            raise Refusal("{key}= is given twice: keep one.", key=key)
        numbers[key] = kind.read(words.pop())
    if not {"turns", "rounds", "days", "until"}.isdisjoint(numbers):  # in place of the named one's
        numbers = {"turns": 0, "rounds": 0, "days": 0} | numbers
    if "while" in numbers:
        source = play.find(numbers.pop("while"))
        if source.status != "up":
            raise Refusal("{name} is not up, so this would end at once.", name=source.name)
        numbers["bound_to"] = source.key
    if "until" in numbers:
        other = play.find(numbers["until"])
        require_in_order(other)
        other.require_able()
        numbers["until"] = other.key
    return replace(conditions.named(play.campaign, NAME.read(" ".join(words))), **numbers)


def condition(play: Play, bearers: list[Character], words: list[str]) -> None:
    new = _described(play, words)
    for who in bearers:
        conditions.give(who, new)


def cure(play: Play, bearers: list[Character], text: str) -> None:
    texts = {fold(c.name): c.name for who in bearers for c in who.state.conditions}
    if not (key := pick(text, texts)):
        hint = suggestion(text, texts.values())
        raise Refusal(
            "There is no condition “{text}” to cure: {hint}", text=shorten(text), hint=hint
        )
    for who in bearers:
        left = tuple(c for c in who.state.conditions if fold(c.name) != key)
        if left != who.state.conditions:
            who.change(conditions=left)
            play.emit(Cured(who.key, texts[key]))


def hide(play: Play, characters: list[Character], hidden: bool = True) -> None:
    for who in characters:
        who.change(hidden=None if hidden == who.sheet.hidden else hidden, lurking=False)
        play.emit(Became(who.key, "hidden" if hidden else "revealed"))


def reveal(play: Play, characters: list[Character]) -> None:
    hide(play, characters, hidden=False)


def roll(play: Play, expression: str) -> None:
    named = play.find(play.options["by"]) if "by" in play.options else None
    owner = named or play.whose_turn()
    used: list[str] = []

    def number(word: str) -> int | None:
        used.append(word)
        return owner.number(word) if owner else None

    announced = play.options.get("total")
    draw = play.free_dice() if announced is None else lambda _sides: 1
    total, expansion, label = evaluate(expression, draw, number)
    who = owner.key if owner and (named or used) else ""
    dice = expression.removesuffix(label).strip()
    if announced is None:
        play.emit(FreeRoll(who, dice, expansion, total, label=label))
    else:
        play.emit(FreeRoll(who, dice, "", announced, announced=True, label=label))
