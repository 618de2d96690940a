"""Where a sheet names another, as a Servant does their Master."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.model.sheets import Sheet
from engine.names import fold
from engine.play.campaign import Campaign
from engine.schema.review import find_sheet


def candidates(sheet: Sheet, key: str, campaign: Campaign) -> list[str]:
    """The names that the rules accept under one of `sheet.references`."""

    def fits(name: str) -> bool:
        naming = replace(sheet, **{key: name})
        faults = campaign.ruleset.review(naming, campaign.sheets, campaign.rules)
        return not any(fault.path == (key,) for fault in faults)

    return [other.name for other in campaign.sheets.values() if fits(other.name)]


def full_names(sheet: Sheet, campaign: Campaign) -> dict[str, str]:
    """By key, the one name of which the sheet gives only some words, as Bazett of Bazett Fraga."""
    found = {}
    for key, typed in awaited(sheet, campaign.sheets).items():
        names = [n for n in candidates(sheet, key, campaign) if _words(typed) <= _words(n)]
        if len(names) == 1:
            found[key] = names[0]
    return found


def awaited(sheet: Sheet, sheets: Mapping[str, Sheet]) -> dict[str, str]:
    """By key, the names on a sheet that have no sheet of their own yet."""
    named = {key: getattr(sheet, key) for key in sheet.references}
    return {key: name for key, name in named.items() if fold(name) and not find_sheet(name, sheets)}


def _words(name: str) -> set[str]:
    return set(map(fold, name.split()))
