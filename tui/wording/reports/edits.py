"""An edit of the campaign file as lines of the GM's log, with the old values and the new (T23)."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from campaigns.saves.records import Edit, Entry
from campaigns.saves.versions import read_entry
from engine.messages import N_
from engine.model.renames import Pairs
from engine.names import fold
from engine.play.campaign import Campaign
from engine.schema.settings import settings_of
from tui.wording.language import _, colon
from tui.wording.sentences import Sentence, fill
from tui.wording.text import DOT, Span, bold, dim, joined, line
from tui.wording.translating import localized
from tui.wording.words import heading, word

Path = tuple[str, ...]  # of labels
_ADDED = {
    "character": N_("✎ New character: {name}"),
    "encounter": N_("✎ New encounter: {name}"),
    "condition": N_("✎ New condition: {name}"),
}
_GROUPS = ("stats", "traits", "talents", "virtues")  # whose members need no heading


def of_edit(edit: Edit, campaign: Campaign) -> list[Sentence]:
    """Nothing where entries have only changed places."""
    renames, told = edit.renames, list[Sentence]()
    names = {"character": renames.names, "condition": renames.conditions}
    new = {(each.table, fold(_name(each))): each for each in edit.new}
    for old in edit.old:
        name = names.get(old.table, {}).get(_name(old), _name(old))
        if now := new.pop((old.table, fold(name)), None):
            told += _changed(old, now, campaign, renames.names | renames.conditions)
        else:
            told += _whole(N_("✎ Deleted: {name}"), old, campaign)
    for entry in new.values():
        told += _whole(_ADDED[entry.table], entry, campaign)[:1]
    return [] if edit.is_by_keep else told


def _name(entry: Entry) -> str:
    return str(entry.values.get("name", ""))


def _whole(template: str, entry: Entry, campaign: Campaign) -> list[Sentence]:
    """All that it held, from which it could be typed again."""
    values = dict(_flat(entry.values | {"name": None}, ()))
    facts = (line(dim(" ".join(path)), " ", text) for path, text in values.items() if text)
    title = Sentence(fill(_(template), "note", name=bold(_name(entry))))
    return [title, Sentence(joined(facts, DOT), folded=True)] if values else [title]


def _changed(old: Entry, new: Entry, campaign: Campaign, names: Pairs) -> list[Sentence]:
    """Where it names someone or something that was renamed, that is no news."""
    own, is_renamed = (heading("name"),), _name(old) != _name(new)
    before = {
        tuple(names.get(each, each) for each in path): text
        if path == own
        else names.get(text, text)
        for path, text in _values(old, campaign).items()
    }
    after = _values(new, campaign)
    for values in (before, after) if is_renamed else ():
        values.pop((heading("was"),), "")
    changes = []
    for path in before | after:
        was, now = before.get(path, ""), after.get(path, "")
        is_inside = path[:-1] and (path[:-1] in before) != (path[:-1] in after)  # what came or went
        if was != now and not is_inside:
            shown = Span(f"{was or '–'} → {now or '–'}", "warn")
            changes.append(
                joined(
                    [dim(" ".join(path[: -1 if _is_an_entry(path, was or now) else None])), shown]
                )
            )
    name = bold(_name(new)) if _name(new) else _("House rules")
    title = fill(_("✎ Edited: {name}"), "note", name=name)
    return [Sentence(line(title, colon(), joined(changes, DOT)))] if changes else []


def _is_an_entry(path: Path, text: str) -> bool:
    return len(path) > 1 and path[-1] == text


def _values(entry: Entry, campaign: Campaign) -> dict[Path, str]:
    """With the defaults, which a saved entry leaves out."""
    read = read_entry(entry, campaign)
    if entry.table != "rules":
        return dict(_flat(read, ()))
    settings = settings_of(campaign.ruleset.rules)
    values: dict[Path, str] = {(heading("title"),): str(entry.values["title"])}
    for key, each in settings.items():
        values.update(_flat(getattr(read, key), (localized(key, each.french),)))
    return values


def _flat(value: Any, path: Path) -> Iterator[tuple[Path, str]]:
    """Each value under its labels. An entry of a list goes by its name."""
    if isinstance(value, Struct):
        value = dict(zip(value.__struct_encode_fields__, astuple(value), strict=True))
    if isinstance(value, Mapping):
        if path and (name := value.get("name") or value.get("text")):
            yield (path := (*path, name)), name
        for key, each in value.items():
            if each is not None and not (path and each == path[-1]):
                yield from _flat(each, path if key in _GROUPS else (*path, heading(key)))
    elif isinstance(value, list | tuple) and any(isinstance(e, Struct | Mapping) for e in value):
        for each in value:
            yield from _flat(each, path)
    elif isinstance(value, list | tuple):
        yield from [(path, ", ".join(map(str, value)))] if value else ()
    else:
        yield path, word("yes" if value else "no") if isinstance(value, bool) else str(value)
