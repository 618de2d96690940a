"""From the tables of a campaign file to a `Campaign`, with every fault found on the way."""

from collections.abc import Mapping
from typing import Any

import msgspec

from engine.messages import Message, Refusal
from engine.model.abilities import NamedCondition
from engine.model.sheets import Encounter, Sheet
from engine.names import Vocabulary, fold
from engine.play.campaign import Campaign, HouseRules, RuleSet
from engine.schema.abilities import condition_fields
from engine.schema.faults import Fault
from engine.schema.kinds import Fields, OneOf
from engine.schema.reading import (
    CHARACTER_END,
    CHARACTER_START,
    ENCOUNTER,
    MOST_SUGGESTIONS,
    TOP,
    Reader,
)
from engine.schema.review import (
    review_effects,
    review_encounter,
    review_skills,
    review_was,
)
from engine.schema.settings import setting_fields

FORMAT = 1


def character_fields(ruleset: RuleSet, rules: HouseRules) -> Fields:
    return CHARACTER_START + ruleset.sheet_fields(rules) + CHARACTER_END


def read_campaign(
    data: dict[str, Any], rulesets: Mapping[str, RuleSet], games: Vocabulary
) -> tuple[Campaign | None, list[Fault]]:
    """The campaign, unless a fault is more than a warning, and all the faults."""
    reader = Reader()
    top = reader.read(TOP, data, ())
    if top and top.get("format", FORMAT) > FORMAT:
        return None, [Fault(("format",), Message("This file needs a newer Fursa: upgrade it."))]
    if not top or not (game := reader.read(OneOf(games), top["ruleset"], ("ruleset",))):
        return None, reader.faults
    ruleset = rulesets[game]
    rules = read_rules(reader, ruleset, top.get("rules", {}))
    cast = reader.entries("character", character_fields(ruleset, rules), top.get("character", []))
    placed = {path: make_sheet(ruleset, values, rules) for path, values in cast}
    sheets = {fold(sheet.name): sheet for sheet in placed.values()}
    conditions, fields = {}, condition_fields(ruleset.effect_fields(rules))
    for path, values in reader.entries("condition", fields, top.get("condition", [])):
        conditions[fold(values["name"])] = condition = msgspec.convert(values, NamedCondition)
        reader.faults += [fault.within(path) for fault in review_effects(condition)]
    former: set[str] = set()
    for path, sheet in placed.items():
        faults = [
            *ruleset.review(sheet, sheets, rules),
            *review_skills(sheet, sheets, conditions),
            *review_was(sheet, sheets, former),
        ]
        reader.faults += [fault.within(path) for fault in faults]
    encounters = {}
    for path, values in reader.entries("encounter", ENCOUNTER, top.get("encounter", [])):
        encounters[fold(values["name"])] = encounter = msgspec.convert(values, Encounter)
        faults = list(review_encounter(encounter, sheets, len(reader.faults) < MOST_SUGGESTIONS))
        reader.faults += [fault.within(path) for fault in faults]
    if not all(fault.warning for fault in reader.faults):
        return None, reader.faults
    title = top.get("title", "")
    return Campaign(title, ruleset, rules, sheets, encounters, conditions), reader.faults


def make_sheet(ruleset: RuleSet, values: dict[str, Any], rules: HouseRules) -> Sheet:
    return ruleset.make_sheet(values | ({"player": True} if "seat" in values else {}), rules)


def read_rules(reader: Reader, ruleset: RuleSet, table: object) -> HouseRules:
    values = reader.read(setting_fields(ruleset.rules), table, ("rules",)) or {}
    try:
        return ruleset.rules(**values)
    except Refusal as refusal:
        reader.fault(("rules",), refusal.message)
        return ruleset.rules()
