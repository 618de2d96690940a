"""One field for `player` and `seat`."""

from collections.abc import Iterator

from campaigns.file.implied import is_at_the_table
from campaigns.file.layout import Table
from engine.model.sheets import Sheet
from engine.names import Vocabulary, fold
from engine.play.campaign import Campaign
from engine.schema.faults import KeyPath
from engine.schema.kinds import TEXT
from tui.app.forms.rows import Row
from tui.wording.language import _
from tui.wording.words import heading

PATH = ("player",)
FIRST_SEAT = (*PATH, "seat")
_SHORT = Vocabulary(gm="the gm, mj, le mj, no, non", player="joueur, joueuse, pj, yes, oui")


def uses_seats(campaign: Campaign) -> bool:
    return bool(campaign.seats or campaign.rules.approve_actions or campaign.rules.open_dice)


def choices(campaign: Campaign) -> list[str]:
    if uses_seats(campaign):
        return [_("a player"), *campaign.seats.values(), _("the GM")]
    return [_("a player"), _("the GM"), _("a rival's seat")]


def rows(values: Table, campaign: Campaign) -> Iterator[Row]:
    """A live table's first seat is chosen, and only then named."""
    yield Row(PATH, _("Played by"), TEXT)
    if values.get("seat") is not None and not uses_seats(campaign):
        yield Row(FIRST_SEAT, f"  {heading('seat')}", TEXT)


def text(path: KeyPath, values: Table, campaign: Campaign) -> str:
    if (seat := values.get("seat")) is not None:
        return str(seat) if path == FIRST_SEAT or uses_seats(campaign) else _("a rival's seat")
    return _("a player") if is_at_the_table(values) else ""


def read(typed: str, campaign: Campaign) -> Table:
    """A name is a seat's where there are seats, and elsewhere that of a player at the table."""
    own, short = fold(typed), _SHORT.find(typed)
    if seat := campaign.seats.get(own):
        return {"player": None, "seat": seat}
    if short == "gm" or own in ("", fold(_("the GM"))):
        return {"player": None, "seat": None}
    if not uses_seats(campaign):
        return {"player": True, "seat": "" if own == fold(_("a rival's seat")) else None}
    if short or own == fold(_("a player")):
        return {"player": True, "seat": None}
    return {"player": None, "seat": typed.strip()}


def followers(sheet: Sheet, campaign: Campaign) -> list[Sheet]:
    """Those who name a seat's character as their Master, and have no player or side yet."""
    return [
        other
        for other in campaign.sheets.values()
        if sheet.seat and not (other.player or other.seat or other.side)
        if any(fold(getattr(other, key)) == fold(sheet.name) for key in other.references)
    ]
