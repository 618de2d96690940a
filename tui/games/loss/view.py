"""Les Chants de Loss on screen."""

import re
from collections.abc import Mapping, Sequence

from engine.loss.hero import Hero
from engine.loss.rules import STEP
from engine.loss.sheet import LossSheet, Weapon
from engine.loss.talents import TRAITS, VIRTUES
from engine.messages import N_
from engine.model.events import Changed, Event, of_kind
from engine.model.recording import Value
from engine.play.campaign import Campaign
from tui.games.loss.controls import CONTROLS, RULES_FORM, SHEET_FORM
from tui.games.loss.terms import TERMS
from tui.games.view import GameView, Namer, grid, health_style, labelled
from tui.wording import abilities
from tui.wording.abilities import Mask
from tui.wording.language import _, signed
from tui.wording.text import DOT, Line, Span, bar, bold, dim, fit, flow, joined, line
from tui.wording.words import word

_WHEN = re.compile(r"^(?:when|quand|lorsque) ", re.IGNORECASE)  # which the sentence has already
_LEVELS = (N_("Light"), N_("Serious"), N_("Grave"), N_("Fatal"))
_LEVEL_STYLES = ("good", "warn", "bad", "bad")


class LossView(GameView[Hero]):
    terms = TERMS
    controls = CONTROLS
    sheet_form = SHEET_FORM
    rules_form = RULES_FORM

    def gauge_titles(self, room: int) -> Line:
        return fit(dim(word("wounds")), room, right=True)

    def gauges(self, who: Hero, room: int) -> Line:
        number = f" {who.ticked:>2}/{sum(who.boxes):<2}"
        filled = bar(1 - who.health, room - len(number), health_style(who.health))
        return fit(line(filled, number), room)

    def vitals(self, who: Hero) -> str:
        return f"{word('wounds')} {who.ticked}/{sum(who.boxes)}"

    def states(self, who: Hero, secrets: bool) -> list[Span]:
        states = []
        if secrets and who.penalty and who.level is not None and who.status == "up":
            level = f"{signed(who.penalty)} {_(_LEVELS[who.level])}"
            states.append(Span(level, _LEVEL_STYLES[who.level]))
        if secrets and who.status == "up" and who.distress_penalty("diplomacy"):
            states.append(Span(f"{word('distress')} {who.distress}", "warn"))
        return states

    def role(self, who: Hero, name: Namer) -> str:
        return word("minion") if who.sheet.minion else who.archetype.name if who.archetype else ""

    def numbers(self, who: Hero, room: int) -> list[Line]:
        traits = [(word(trait), line(bold(f"{who.trait(trait):>2}"))) for trait in TRAITS]
        boxes = flow(_boxes(who), room, " ")
        return boxes + grid(traits, room) if who.sheet.score is None else boxes

    def sheet(self, who: Hero, room: int, mask: Mask = str) -> list[Line]:
        sheet, rows = who.sheet, flow(_virtues(who), room)
        numbers = {
            "score": sheet.score,
            **sheet.talents,
            "armour": sheet.armour,
            "damage_bonus": sheet.damage_bonus,
            "legend": sheet.legend,
        }
        rows += flow((labelled(key, bold(str(n))) for key, n in numbers.items() if n), room)
        for weapon in sheet.weapons or who.weapons:
            rows += flow(_weapon(who, weapon, mask), room, DOT)
        for gear in sheet.gear:
            bonus = dim(f"{signed(STEP * gear.raises)} {word(gear.talent)}")
            rows += flow([Span(mask(gear.name), "magic"), bonus], room, " ")
        if who.archetype and who.archetype.when:
            when = _bonus_when(who.archetype.when, mask)
            rows += flow([line(Span(f"★ {mask(who.archetype.name)} ", "magic"), dim(when))], room)
        rows += abilities.counter_rows(who, room, mask)
        for skill in sheet.skills:
            rows += abilities.skill_rows(who, skill, abilities.skill_facts(who, skill), room, mask)
        return rows

    def cost(self, upcoming: Sequence[Event], brief: bool = False) -> str:
        changes = of_kind(Changed, upcoming)
        spent = sum(change.before - change.after for change in changes if change.what == "fursa")
        parts = [f"{spent}●" if brief else f"{spent} {word('fursa')}"] if spent > 0 else []
        if any(change.what == "inspiration" for change in changes):
            parts.append("★" if brief else word("inspiration"))
        return ("+" if brief else " + ").join(parts)

    def about(self, who: Hero, name: str) -> str:
        return ", ".join(abilities.skill_facts(who, who.skill_named(name)))

    def meaning(self, who: Hero, choice: str) -> str:
        if choice == "archetype" and who.archetype and who.archetype.when:
            return _bonus_when(who.archetype.when)
        return super().meaning(who, choice)

    def talents(self, who: Hero, usual: str) -> dict[str, str]:
        if who.sheet.score is not None:
            return {}
        first = [who.sheet.talent_name(usual) or usual] if usual else []
        names = dict.fromkeys([*first, *who.sheet.talents])
        worth = {name: str(who.sheet.talents.get(name, _("untrained"))) for name in names}
        return worth | {trait: _("the Trait alone") for trait in TRAITS}

    def ways_to_roll(self, who: Hero, talent: str) -> dict[str, str]:
        if trait := TRAITS.find(talent):
            return {trait: word(trait)}
        traits = [usual] if (usual := who.usual_trait(talent)) else list(TRAITS)
        return {f"{trait}+{talent}": f"{word(trait)} {who.trait(trait)}" for trait in traits}

    def usual(self, who: Hero, verb: str) -> dict[str, Value]:
        if verb == "oppose" and (tallies := list(who.scene.fight.tallies)):
            return {"usual.tally": tallies[-1]}
        ready = who.ready_weapon
        return {"usual.with": ready.name} if verb == "attack" and ready != who.weapons[0] else {}

    def needs(self, campaign: Campaign, verb: str) -> bool:
        sheets = (sheet for sheet in campaign.sheets.values() if isinstance(sheet, LossSheet))
        return verb != "reload" or any(weapon.shots for s in sheets for weapon in s.weapons)

    def is_a_minion(self, who: Hero) -> bool:
        return who.sheet.minion

    def points_hint(self, who: Hero) -> str:
        return _("such as 4, 1d6 or 3 distress") if who.sheet.virtues else ""

    def asks_for(self, key: str, values: Mapping[str, object]) -> bool:
        if key in ("inspirations", "legend"):
            virtues = values.get("virtues")
            return isinstance(virtues, dict) and any(virtues.values())
        is_idle = values.get("minion") and key in ("archetype", "boxes")
        return key not in ("was", "score") and not is_idle

    def named(self, who: Hero, option: str) -> list[str]:
        owned = who.weapons if option == "with" else who.sheet.skills if option == "skill" else ()
        return [each.name for each in owned]


def _bonus_when(when: str, mask: Mask = str) -> str:
    return _("{bonus} when {condition}", bonus=signed(STEP), condition=mask(_WHEN.sub("", when)))


def _boxes(who: Hero) -> list[Line]:
    """One group for each level of wound."""
    groups, left = [], who.ticked
    for level, boxes in enumerate(who.boxes):
        ticked = min(left, boxes)
        left -= ticked
        style = "bad" if who.sheet.minion else _LEVEL_STYLES[level]
        groups.append(line(Span("■" * ticked, style), dim("□" * (boxes - ticked))))
    return groups


def _virtues(who: Hero) -> list[Line]:
    """Their Virtues, each with a star for each Inspiration left, then their Distress."""
    virtues, left = who.sheet.virtues, who.inspirations
    parts = [
        joined([dim(word(key)), bold(str(virtues.get(key, ""))), _stars(left.get(key, 0))])
        for key in VIRTUES
        if key in virtues or key in left
    ]
    if who.distress is not None:
        points = Span(str(who.distress), "bold" if who.distress >= who.full_distress else "bad")
        parts.append(labelled("distress", points, dim(f"/{who.full_distress}")))
    return parts


def _stars(count: int) -> Span:
    return Span("★" * count if count < 5 else f"★{count}", "seal")


def _weapon(who: Hero, weapon: Weapon, mask: Mask) -> list[Line]:
    name = mask(weapon.name) if weapon in who.sheet.weapons else word("bare_hands")
    bonus = who.rating(weapon.talent, weapon.trait) + STEP * weapon.raises
    rating = f" {mask(word(weapon.talent))} {bonus}"
    facts = [
        _("{bonus} damage", bonus=signed(weapon.damage)),
        _("shots {left}/{all}", left=who.shots(weapon), all=weapon.shots) if weapon.shots else "",
        _("at range") if weapon.ranged else "",
        weapon.range and f"{word('range').lower()} {mask(weapon.range)}",
        "" if weapon.speed is None else f"{word('speed').lower()} {weapon.speed}",
    ]
    return [line(Span(name, "magic"), dim(rating)), *(line(dim(fact)) for fact in facts if fact)]
