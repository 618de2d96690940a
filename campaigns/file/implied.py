"""What a new sheet takes from its Master, its seat or its class, in a form or an import (T12)."""

from campaigns.file.layout import Table
from engine.names import fold
from engine.play.campaign import Campaign
from engine.schema.kinds import FLAG
from engine.schema.review import find_sheet


def is_at_the_table(values: Table) -> bool:
    return not values.get("seat") and FLAG.read(values.get("player") or False)


def fill_in(values: Table, before: Table, campaign: Campaign) -> None:
    """Fill in what a change from `before` implies, but for what the GM has typed themselves."""

    def implied(own: Table) -> list[Table]:
        named = (
            find_sheet(str(own.get(key, "")), campaign.sheets)
            for key in campaign.ruleset.sheet.references
        )
        model = next(filter(None, named), None)
        seat = fold(str(own.get("seat") or ""))
        mate = next((s for s in campaign.sheets.values() if seat and fold(s.seat) == seat), None)
        return [
            {"seat": model and model.seat, "player": model and model.player and not model.seat},
            {"side": (model and model.side) or (mate.side if mate else own.get("seat"))},
            {"alias": None if is_at_the_table(own) else own.get("class")},
        ]

    for index, old in enumerate(implied(before)):
        new = implied(values)[index]  # afresh, as a side follows from the seat just filled in
        is_own = any(values.get(key) and values[key] != old[key] for key in old)
        if not is_own and any((old[key] or None) != (new[key] or None) for key in old):
            values |= {key: value or None for key, value in new.items()}
    if values.get("seat") and not (before.get("seat") or values.get("side")):
        values |= implied(values)[1]
