"""Skills, effects and counters in a few words, for sheets and lists."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.messages import N_
from engine.model.abilities import Effects, NamedCondition, Skill
from engine.model.events import Afflicted
from engine.model.state import Condition
from engine.play.character import Character
from tui.wording.language import _, ngettext, signed
from tui.wording.text import Line, Span, bold, dim, flow, line, paragraphs, wrap_all
from tui.wording.words import word

Mask = Callable[[str], str]

_USES = {
    "round": N_("{uses} a round"),
    "encounter": "{uses}",
    "day": N_("{uses} a day"),
    "campaign": N_("{uses} in all"),
}


def _listed(keys: Sequence[str]) -> str:
    return "/".join(word(key).lower() for key in keys)


def effect_facts(effects: Effects, each_turn: bool = True) -> list[str]:
    bonus, rolls = signed(effects.mod), _listed(effects.on)
    heals = _("heals {n} a turn", n=effects.heals) if each_turn else _("heals {n}", n=effects.heals)
    facts = [
        effects.mod and (f"{bonus} {rolls}" if rolls else _("{bonus} roll", bonus=bonus)),
        effects.damage and _("{bonus} damage", bonus=signed(effects.damage)),
        effects.armour and _("{bonus} armour", bonus=signed(effects.armour)),
        effects.pierces and _("pierces {n}", n=effects.pierces),
        effects.hurts and _("loses {n} a turn", n=effects.hurts),
        effects.heals and heals,
        effects.unhealable and _("no healing"),
    ]
    return [str(fact) for fact in facts if fact]


def skill_facts(who: Character, skill: Skill, own: Sequence[str] = ()) -> list[str]:
    """What a skill does, in short phrases. `own` holds those that its game adds."""
    left, summons = who.uses_left(skill), skill.summons
    uses = f"{left}/{skill.uses}"
    facts = [
        skill.passive and _("always on"),
        skill.aura and _("for allies"),
        *effect_facts(skill, each_turn=skill.is_constant),
        skill.inflicts and _("inflicts {condition}", condition=skill.inflicts),
        skill.forbids and _("forbids {defences}", defences=_listed(skill.forbids)),
        skill.grants and _("grants {condition}", condition=skill.grants),
        summons and _("summons {name} ×{n}", name=summons.name, n=summons.count),
        skill.hides and _("to hide"),
        skill.revives and _("spare life at {n}", n=skill.revives),
        skill.bound and _("while up"),
        skill.test and _test_text(skill),
        *own,
        *(f"{n} {name}" for name, n in skill.spends.items()),
        left == 0 and _("used up"),
        left and _(_USES[skill.per], uses=uses),
    ]
    return [str(fact) for fact in facts if fact]


def _test_text(skill: Skill) -> str:
    what = "+".join(word(each.strip()).lower() for each in skill.test.split("+"))
    return _("test {what}", what=what) + (
        "" if skill.dc is None else _(" against ") + str(skill.dc)
    )


def described(name: Span, facts: Sequence[str], room: int) -> list[Line]:
    *others, last = facts or [""]
    return flow([name, *(dim(f"{fact},") for fact in others), dim(last)], room, " ")


def skill_rows(
    who: Character, skill: Skill, facts: Sequence[str], room: int, mask: Mask, star: str = ""
) -> list[Line]:
    name = Span(star + mask(skill.name), "faint" if who.uses_left(skill) == 0 else "magic")
    text = [line("  ", row) for row in paragraphs(mask(skill.text), "faint") if row]
    return described(name, list(map(mask, facts)), room) + wrap_all(text, room, 2)


def counter_rows(who: Character, room: int, mask: Mask) -> list[Line]:
    counters = who.counters.items()
    return flow((line(dim(f"{mask(name)} "), bold(str(n))) for name, n in counters), room)


def is_plain(condition: Condition) -> bool:
    """Whether a condition has no effect beyond the name, bonus and length that its flag shows."""
    bare = replace(condition, turns=0, counting=False, rounds=0, days=0, mod=0)
    return bare == Condition(condition.name)


def lengths(condition: Condition | NamedCondition | Afflicted) -> list[str]:
    turns, rounds, days = condition.turns, condition.rounds, condition.days
    limits = (
        turns and ngettext("{n} turn", "{n} turns", turns),
        rounds and ngettext("{n} round", "{n} rounds", rounds),
        days and ngettext("{n} day", "{n} days", days),
    )
    return [each for each in limits if each]


def limits(until: str, bound_to: str) -> list[str]:
    """What else ends a condition, from the names of those on whom that depends."""
    both = (
        until and _("until {who}'s turn", who=until),
        bound_to and _("while {who} is up", who=bound_to),
    )
    return list(filter(None, both))


def flag(name: str, condition: Condition | Afflicted | None) -> str:
    """A condition in brief. With no `condition`, its numbers are not to be known."""
    if not condition:
        return name
    left = [_("{n} left", n=condition.absorbs)] if condition.absorbs else []
    within = ", ".join([*left, *lengths(condition)])
    mod = signed(condition.mod) if condition.mod else ""
    return " ".join(filter(None, [name, mod, within and f"({within})"]))


def condition_facts(condition: Condition | NamedCondition, ends: Sequence[str] = ()) -> list[str]:
    shield = [_("absorbs {n}", n=condition.absorbs)] if condition.absorbs else []
    lasts = [*lengths(condition), *ends] or ([] if shield else [_("until cured")])
    return [*effect_facts(condition), *shield, *lasts]


def summary(condition: NamedCondition) -> str:
    return ", ".join(condition_facts(condition))
