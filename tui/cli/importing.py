"""`fursa import`: a pasted sheet into the campaign file."""

import sys
from contextlib import nullcontext
from pathlib import Path

from campaigns.errors import unreadable
from campaigns.file import editing, implied, pasted
from campaigns.saves.intents import Intent
from campaigns.session import Session
from engine import limits
from engine.messages import Refusal
from engine.names import fold
from engine.schema.kinds import NAME
from tui.cli.output import show
from tui.cli.reading import decoded
from tui.games.registry import use_words_of
from tui.wording.language import _
from tui.wording.reports import imports

_PIPED = Path("-")


def import_sheet(file: Path, sheet: Path | None, name: str | None, dry_run: bool) -> int:
    session = Session(file)
    use_words_of(session.campaign.ruleset)
    found = pasted.read_sheet(_text_of(sheet or _PIPED), session.campaign)
    if not found.values.keys() - {"name", "notes"}:
        raise Refusal("No value of this game was found in that text.")
    if name is not None:
        found.values["name"] = NAME.read(name)
    if not (name := found.values.get("name")) and not dry_run:
        raise Refusal("The sheet gives no name: add --name NAME.")
    if name and session.scene().is_taken(name):
        raise Refusal("The name {name} is taken: add --name with another.", name=name)
    implied.fill_in(found.values, {}, session.campaign)
    fields = editing.fields_of(session.source, "character")
    values = {f.key: value for f in fields if (value := found.values.get(f.key)) is not None}
    if not dry_run:
        with session.editing(Intent(who=fold(str(name)), is_new=True)) as announce:
            editing.add(file, "character", values, announce=announce)
    done = _("Nothing was written. This was read:") if dry_run else _("Added to {file}:", file=file)
    show([done, *imports.what_was_read(values), *imports.what_to_check(found)])
    return 0


def _text_of(sheet: Path) -> str:
    try:
        with nullcontext(sys.stdin.buffer) if sheet == _PIPED else sheet.open("rb") as opened:
            content = opened.read(limits.PASTED_BYTES + 1)
    except OSError as error:
        raise unreadable(sheet, error) from error
    pasted.require_small(len(content))
    return decoded(content)
