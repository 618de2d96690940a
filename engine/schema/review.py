"""What is wrong with entries whose values are each well formed."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from engine import limits
from engine.messages import GameWord, Message, Refusal
from engine.model.abilities import Effects, NamedCondition, Skill
from engine.model.sheets import Encounter, Sheet
from engine.names import fold, nearest, suggestion
from engine.schema.faults import Fault, KeyPath

_NEVER_CONSTANT = ("cost", "uses", "spends", "grants", "summons", "hides", "test")


def find_sheet(name: str, sheets: Mapping[str, Sheet]) -> Sheet | None:
    """The sheet that a name in the file refers to, even by a former name."""
    key = fold(name)
    return sheets.get(key) or next((s for s in sheets.values() if key in map(fold, s.was)), None)


def unknown_name(name: str, sheets: Mapping[str, Sheet]) -> Message:
    hint = suggestion(name, (sheet.name for sheet in sheets.values()))
    return Message("Nobody is called “{name}”: {hint}", name=name, hint=hint)


def review_was(sheet: Sheet, sheets: Mapping[str, Sheet], former: set[str]) -> Iterator[Fault]:
    for name in sheet.was:
        if sheets.get(fold(name), sheet) is not sheet or fold(name) in former:
            message = Message(
                "{name} is or was someone else's name, so their wounds would be mixed up: "
                "use it for one character only.",
                name=name,
            )
            yield Fault(("was",), message)
    former.update(map(fold, sheet.was))


def review_encounter(
    encounter: Encounter, sheets: Mapping[str, Sheet], thorough: bool = True
) -> Iterator[Fault]:
    if sum(entrant.count or 1 for entrant in encounter.combatants) > limits.COMBATANTS:
        crowd = Message("A fight holds at most {most} combatants.", most=limits.COMBATANTS)
        yield Fault(("combatants",), crowd)
        return
    present: set[str] = set()
    for index, entrant in enumerate(encounter.combatants):
        path = ("combatants", index, "name")
        if not (sheet := find_sheet(entrant.name, sheets)):
            yield Fault(path, unknown_name(entrant.name, sheets if thorough else {}))
        elif entrant.count is None:
            if sheet.name in present:
                twice = Message("{name} is listed twice: use count for copies.", name=sheet.name)
                yield Fault(path, twice)
            present.add(sheet.name)


def review_effects(effects: Effects) -> Iterator[Fault]:
    if effects.on and not effects.mod:
        idle = Message("`on` only limits a bonus to rolls, and there is none: add one.")
        yield Fault(("on",), idle, warning=True)
    if effects.heals and effects.unhealable:
        yield _clash("heals", "unhealable")


def review_skills(
    sheet: Sheet, sheets: Mapping[str, Sheet], conditions: Mapping[str, NamedCondition]
) -> Iterator[Fault]:
    if len({fold(skill.name) for skill in sheet.all_skills}) < len(sheet.all_skills):
        yield Fault(("skills",), Message("Two skills have the same name: change one."))
    for path, skill in sheet.placed_skills():
        faults = [*review_effects(skill), *_review_keys(skill)]
        for key, name in (("inflicts", skill.inflicts), ("grants", skill.grants)):
            if name and fold(name) not in conditions:
                lacks = Message("No condition is called “{name}” yet: make it too.", name=name)
                faults.append(_unknown((key,), name, conditions.values(), lacks))
        if skill.summons and not find_sheet(name := skill.summons.name, sheets):
            lacks = Message("{name} has no sheet yet: make one, to be summoned.", name=name)
            faults.append(_unknown(("summons", "name"), name, sheets.values(), lacks))
        for name in skill.spends:
            if fold(name) not in map(fold, sheet.counters):
                hint = suggestion(name, sheet.counters)
                lacks = Message("This sheet has no counter “{word}”: {hint}", word=name, hint=hint)
                faults.append(Fault(("spends",), lacks))
        yield from (fault.within(path) for fault in faults)


def review_tests(sheet: Sheet, check: Callable[[list[str]], object]) -> Iterator[Fault]:
    """`check` refuses the words of a skill's `test`, unless the game can roll them."""
    for path, skill in sheet.placed_skills():
        try:
            if skill.test:
                check([word.strip() for word in skill.test.split("+")])
        except Refusal as refusal:
            yield Fault((*path, "test"), refusal.message)


def _review_keys(skill: Skill) -> Iterator[Fault]:
    if skill.is_constant:
        constant = "passive" if skill.passive else "aura"
        # A spare life is paid for when it is taken, whatever else the skill does.
        keys = _NEVER_CONSTANT[3:] if skill.revives else _NEVER_CONSTANT
        yield from (_clash(key, constant) for key in keys if getattr(skill, key, None))
    for key in () if skill.is_constant else ("hurts", "unhealable"):
        if getattr(skill, key):
            idle = Message(
                "{key} does nothing unless the skill is always on: for a foe, put it in a "
                "condition that the skill inflicts.",
                key=GameWord(key),
            )
            yield Fault((key,), idle, warning=True)
    if skill.bound and not (skill.inflicts or skill.grants or skill.summons):
        idle = Message("`bound` needs something that the skill inflicts, grants or summons.")
        yield Fault(("bound",), idle, warning=True)
    if skill.dc is not None and not skill.test:
        yield Fault(("dc",), Message("`dc` needs a `test`: add one."), warning=True)
    if skill.per != "encounter" and skill.uses is None:
        yield Fault(("per",), Message("`per` needs a number of `uses`: add one."), warning=True)


def _clash(key: str, other: str) -> Fault:
    text = Message(
        "“{key}” and “{other}” make no sense together: keep one.",
        key=GameWord(key),
        other=GameWord(other),
    )
    return Fault((key,), text, warning=True)


def _unknown(
    path: KeyPath, name: str, known: Iterable[Sheet | NamedCondition], to_come: Message
) -> Fault:
    """An error for a name that is nearly a known one, or a warning that it is still to make."""
    if close := nearest(name, (each.name for each in known), cutoff=0.8):
        hint = suggestion(name, [close])
        return Fault(path, Message("“{word}” is not known here: {hint}", word=name, hint=hint))
    return Fault(path, to_come, warning=True)
