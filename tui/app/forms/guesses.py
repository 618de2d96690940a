"""Pasted skills that are only guesses. Each shows as its name and its text, until it is kept."""

from collections.abc import Iterable, Iterator

from engine.messages import Refusal
from engine.names import fold
from engine.pasting.skills import PastedSkill
from engine.schema.faults import KeyPath
from engine.schema.kinds import NAME, TEXT
from tui.app.forms import rows
from tui.app.forms.draft import Draft
from tui.app.forms.rows import Row
from tui.wording.language import _

NAMED, _LINE = "guess", "line"  # the rows of a guess, which are no keys of the file


class Guesses:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.at: dict[KeyPath, PastedSkill] = {}  # by their place in the draft

    def add(self, new: Iterable[PastedSkill] = ()) -> None:
        """And find the others again, as the draft's lists have changed."""
        named = {(skill.key, skill.name): skill for skill in (*self.at.values(), *new)}
        self.at = {
            (key, index): skill
            for (key, name), skill in named.items()
            for index, entry in enumerate(self._draft.values.get(key, ()))
            if entry.get("name") == name
        }

    def narrowed(self, every: Iterable[Row]) -> Iterator[Row]:
        for row in every:
            if not (skill := self.at.get(row.path[:2])):
                yield row
            elif row.path[2:] == ("name",):
                yield Row((*row.path[:2], NAMED), _("Guess"), row.kind)
                for n in range(len(skill.lines)):
                    yield Row((*row.path[:2], _LINE, n), "", TEXT)

    def row_of(self, path: KeyPath) -> KeyPath:
        """Where a value's fault is marked: a guess does not show its fields."""
        return (*path[:2], NAMED) if self.holds(path) else path

    def holds(self, path: KeyPath) -> bool:
        return path[:2] in self.at

    def text(self, path: KeyPath) -> str:
        skill = self.at[path[:2]]
        return skill.name if path[-1] == NAMED else skill.lines[int(path[3])]

    def take(self, path: KeyPath, text: str) -> None:
        """Under the name of a known skill, a guess gets that one's effects."""
        skill = self.at[path[:2]]
        if path[-1] == NAMED:
            skill.name = text
        else:
            skill.lines[int(path[3])] = text
        rows.put(self._draft.values, path[:2], skill.entry())

    def drop(self, path: KeyPath) -> None:
        """Its words go to the notes, so that none is lost."""
        skill = self.at.pop(path[:2])
        rows.put(self._draft.values, path[:2], {})
        self._draft.merge({"notes": " ".join([skill.name, *skill.lines])})
        self.add()

    def split(self, path: KeyPath) -> KeyPath:
        """Turn a line, with those after it, into the next skill. Returns the path of its name."""
        skill, key, index = self.at[path[:2]], str(path[0]), int(path[1])
        name = NAME.read(skill.headed_by(self.text(path)).name)
        if fold(name) in (fold(entry.get("name", "")) for entry in self._draft.values[key]):
            raise Refusal("Two skills have the same name: change one.")
        other = skill.split(int(path[3]))
        self._draft.values[key][index : index + 1] = [skill.entry(), other.entry()]
        self.add([] if other.is_known else [other])
        return (key, index + 1, "name" if other.is_known else NAMED)
