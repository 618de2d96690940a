"""Changing the GM's file: only the block concerned, with its comments and spellings kept.

Every change is made to the file as it is on disk at that moment, is checked by reading the result
back, and is written in one step.
"""

import codecs
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from campaigns import disk
from campaigns.errors import CannotOpen, not_saved
from campaigns.file import blocks, layout, references, source
from campaigns.file.layout import Table
from campaigns.file.source import Source
from engine import limits
from engine.loading import character_fields, make_sheet
from engine.messages import N_, Refusal
from engine.names import fold, shorten
from engine.play.campaign import Campaign
from engine.schema.abilities import ConditionName, condition_fields
from engine.schema.kinds import Entries, Fields, Kind
from engine.schema.reading import ENCOUNTER, TITLE, TOP, Reader
from engine.schema.settings import setting_fields

Announce = Callable[[Campaign], object] | None  # is given the campaign just before it is written

FOR_SEATS = ("trust_dice", "open_dice", "approve_actions")  # settings that most tables never need


class Clash(Refusal):
    """Values that a form changes were changed in the file too."""

    def __init__(self, theirs: Table) -> None:
        key, value = next(iter(theirs.items()))
        text = N_(
            "Not saved yet: the file now gives “{value}” for `{key}`. Save again to keep yours."
        )
        super().__init__(text, key=key, value=shorten("" if value is None else value))
        self.theirs = theirs


def fields_of(origin: Source, table: str) -> Fields:
    campaign = origin.campaign
    if table == "character":
        return character_fields(campaign.ruleset, campaign.rules)
    if table == "rules":
        settings = setting_fields(campaign.ruleset.rules)
        return Fields(TITLE, *sorted(settings, key=lambda field: field.key in FOR_SEATS))
    if table == "condition":
        return condition_fields(campaign.ruleset.effect_fields(campaign.rules))
    return ENCOUNTER


def in_english(value: Any, kind: Kind) -> Any:
    """A value of the file under the schema's own keys, and otherwise as the GM typed it."""
    if isinstance(kind, Entries):
        return [in_english(entry, kind.entry) for entry in kind.read(value)]
    if isinstance(kind, Fields):
        known = ((kind.find(key), item) for key, item in kind.read(value).items())
        return {field.key: in_english(item, field.kind) for field, item in known if field}
    return value


def entry(origin: Source, table: str, name: str = "") -> Table:
    """A character, an encounter, a condition, or the house rules with the title."""
    data, fields = in_english(origin.data, TOP), fields_of(origin, table)
    if table == "rules":
        return {**in_english(data.get(table, {}), fields), "title": data.get("title", "")}
    raw = Entries(fields).read(data[table])[_index(origin, table, name)]
    return dict(in_english(raw, fields))


def _respelt(value: Any, kind: Kind, name: str, new_name: str) -> Any:
    if isinstance(kind, Entries):
        return [_respelt(each, kind.entry, name, new_name) for each in value]
    if isinstance(kind, Fields):
        kinds = {key: field.kind for key in value if (field := kind.find(key))}
        return {key: _respelt(value[key], kinds[key], name, new_name) for key in kinds}
    return new_name if isinstance(kind, ConditionName) and fold(str(value)) == fold(name) else value


def _index(origin: Source, table: str, name: str) -> int:
    keys = list(origin.campaign.entries(table))
    if fold(name) not in keys:
        raise Refusal("{name} is no longer in the campaign file.", name=name)
    return keys.index(fold(name))


def add(file: Path, table: str, *entries: Table, announce: Announce = None) -> None:
    with _editing(file, announce) as draft:
        for values in entries:
            draft.add(table, values)
            if table == "character":
                draft.follow_arrival(values)


def change(file: Path, table: str, old: Table, new: Table, announce: Announce = None) -> None:
    """Write what differs between two versions of an entry. A new name leaves the old in `was`."""
    with _editing(file, announce) as draft:
        now = entry(draft.origin, table, str(old.get("name", "")))
        changed = [key for key in {**old, **new} if old.get(key) != new.get(key)]
        if clash := [key for key in changed if now.get(key) not in (old.get(key), new.get(key))]:
            raise Clash({key: now.get(key) for key in clash})
        merged = {key: value for key, value in now.items() if key not in changed}
        merged |= {key: new[key] for key in changed if key in new}
        if table == "rules":
            draft.set_rules(now, merged)
        elif table == "character" and old["name"] != new["name"]:
            draft.rename(now, merged)
        else:
            draft.update(table, now, merged)
            if table == "condition" and old["name"] != new["name"]:
                draft.follow_condition(old["name"], new["name"])


def delete(file: Path, table: str, name: str) -> None:
    """A character also leaves the encounters that list them, and their Servants lose that name."""
    with _editing(file) as draft:
        if table == "character":
            draft.follow_rename(name, None)
        draft.remove(table, name)


def remove_character(file: Path, name: str) -> None:
    """Delete a character and nothing else. Refused if the rest of the file names them."""
    with _editing(file) as draft:
        draft.remove("character", name)


@contextmanager
def _editing(file: Path, announce: Announce = None) -> Iterator["_Draft"]:
    try:
        content = source.read_bytes(file)
        draft = _Draft(file, source.decode(file, content))
        yield draft
        campaign = source.interpret(file, draft.text).campaign
        text = draft.text.replace("\n", "\r\n") if b"\r\n" in content else draft.text
        new = text.encode("utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8")
        if len(new) > limits.FILE_BYTES:
            raise Refusal("This is larger than the limit of 2 MiB for a campaign file.")
        if file.read_bytes() != content:
            raise Refusal("The file changed while it was being saved: try again.")
        file.open("r+b").close()  # replacing a file would ignore that it is read-only
        if announce:
            announce(campaign)
        disk.replace_file(file, new)
    except CannotOpen as error:
        problem = next(problem for problem in error.problems if not problem.warning)
        place = problem.place or f"{file.name}:{problem.line}"
        raise Refusal("{key}: {reason}", key=place, reason=problem.message) from error
    except TOMLKitError as error:
        raise _too_unusual() from error
    except OSError as error:
        raise not_saved(file, error) from error


def _too_unusual() -> Refusal:
    return Refusal(
        "This part of the file is laid out in a way that only an editor can change: give each "
        "entry a header of its own, such as [rules] or [[encounter]]."
    )


class _Draft:
    """The text being changed. `origin` stays as it was read, so entries keep their places."""

    def __init__(self, file: Path, text: str) -> None:
        self.origin = source.interpret(file, text)
        self.text = text if text.endswith("\n") else text + "\n"

    def splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]

    def _blocks(self, table: str) -> list[blocks.Block]:
        found = [block for block in blocks.split(self.text) if block.table == table]
        if table and not found and in_english(self.origin.data, TOP).get(table):
            raise _too_unusual()
        return found

    def block(self, table: str, name: str = "") -> blocks.Block:
        """An entry in one piece: sub-tables that stray behind other tables are moved up to it."""
        index = 0 if table == "rules" else _index(self.origin, table, name)
        while True:
            found = self._blocks(table)
            head = [block for block in found if not block.stray][index]
            stray = next((block for block in found if block.start > head.start), None)
            if not stray or not stray.stray:
                return head
            text = self.text[stray.start : stray.tail]
            self._cut(stray)
            self.splice(head.tail, head.tail, "\n" + text)

    def remove(self, table: str, name: str) -> None:
        self._cut(self.block(table, name))

    def _cut(self, block: blocks.Block) -> None:
        """Remove a block, but for the comments that a blank line sets apart from it."""
        above, below = self.text[: block.start], self.text[block.tail :]
        if not below.strip():
            above, below = above.rstrip("\n") + "\n", ""
        self.text = above + (below.removeprefix("\n") if above.endswith("\n\n") else below)

    def add(self, table: str, values: Table) -> None:
        """Add an entry after the last of its kind, or else at the end."""
        others = self._blocks(table)
        fields, header = fields_of(self.origin, table), table
        if blocks.is_french(self.origin.data, TOP):
            values, header = layout.in_french(values, fields), blocks.french_key(table, TOP)
        header = others[-1].header if others else header
        at = others[-1].tail if others else len(self.text.rstrip("\n")) + 1
        brackets = f"[{header}]" if table == "rules" else f"[[{header}]]"
        lines = "".join(f"{pair}\n" for pair in layout.pairs(values, fields))
        self.splice(at, at, f"\n{brackets}\n{lines}")

    def update(self, table: str, old: Table, new: Table) -> None:
        self._rewrite(self.block(table, str(old["name"])), fields_of(self.origin, table), old, new)

    def set_rules(self, old: Table, new: Table) -> None:
        titles = [{"title": title} if (title := t.pop("title", "")) else {} for t in (old, new)]
        self._rewrite(self._blocks("")[0], TOP, *titles)
        if old == new:
            return
        if self._blocks("rules"):
            self._rewrite(self.block("rules"), fields_of(self.origin, "rules"), old, new)
        else:
            self.add("rules", new)

    def rename(self, old: Table, new: Table) -> None:
        sheet = self.origin.campaign.sheets[fold(str(old["name"]))]
        former = [name for name in (*sheet.was, sheet.name) if fold(name) != fold(str(new["name"]))]
        others = {key: value for key, value in new.items() if key != "was"}
        self.update("character", old, others | ({"was": former} if former else {}))
        self.follow_rename(sheet.name, str(new["name"]))

    def follow_arrival(self, values: Table) -> None:
        """Give a new character's full name to the sheets that awaited them by a part of it."""
        campaign, fields = self.origin.campaign, fields_of(self.origin, "character")
        if not (clean := Reader().read(fields, values, ())):
            return
        new = make_sheet(campaign.ruleset, clean, campaign.rules)
        joined = replace(campaign, sheets={**campaign.sheets, fold(new.name): new})
        for sheet in campaign.sheets.values():
            if names := references.full_names(sheet, joined):
                old = entry(self.origin, "character", sheet.name)
                self.update("character", old, old | names)

    def follow_condition(self, name: str, new_name: str) -> None:
        """Follow its rename in the skills that inflict it or grant it."""
        fields = fields_of(self.origin, "character")
        for sheet in self.origin.campaign.sheets.values():
            if sheet.all_skills:
                old = entry(self.origin, "character", sheet.name)
                self.update("character", old, _respelt(old, fields, name, new_name))

    def follow_rename(self, name: str, new_name: str | None) -> None:
        """Follow a rename or a deletion wherever the file names that character."""
        campaign = self.origin.campaign

        def is_the_one(other: object) -> bool:
            return campaign.current_key(fold(str(other))) == fold(name)

        for encounter in campaign.encounters.values():
            if any(is_the_one(entrant.name) for entrant in encounter.combatants):
                old = entry(self.origin, "encounter", encounter.name)
                cast, name_now = old["combatants"], {"name": new_name}
                renamed = (each | name_now if is_the_one(each["name"]) else each for each in cast)
                left = [each for each in renamed if each["name"]]
                self.update("encounter", old, old | {"combatants": left})
        for sheet in campaign.sheets.values():
            for key in sheet.references:
                if is_the_one(getattr(sheet, key)):
                    old = entry(self.origin, "character", sheet.name)
                    new = {k: v for k, v in (old | {key: new_name}).items() if v is not None}
                    self.update("character", old, new)

    def _rewrite(self, block: blocks.Block, fields: Fields, old: Table, new: Table) -> None:
        if old == new:
            return
        document = tomlkit.parse(self.text[block.body : block.last])
        table: Any = next(iter(document.values())) if block.table else document
        french = blocks.is_french(self.origin.data, TOP)
        layout.patch(table[0] if isinstance(table, list) else table, fields, old, new, french)
        self.splice(block.body, block.last, document.as_string().rstrip("\n") + "\n")
