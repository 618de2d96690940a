"""The `:` command line, with completion and history."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from engine.commands import Takes, Verb, quoted
from engine.kinds import Kind, Person
from engine.messages import Refusal
from engine.names import fold
from engine.table import by_hand
from tui import help
from tui.app.layer import Hint, Prompt
from tui.app.textfield import TextField
from tui.games import view_of
from tui.language import _
from tui.text import Line, Span, bold, dim, joined, line

if TYPE_CHECKING:
    from tui.app.fight import Fight

_REMEMBERED = 50  # commands of earlier evenings that ↑ can reach
_WORD = re.compile(r'(?:[^\s"]|"[^"]*(?:"|$))+')


class CommandLine(Prompt):
    def __init__(self, fight: Fight, text: str = "") -> None:
        super().__init__(fight.shell)
        self.fight = fight
        self.verbs = fight.session.campaign.ruleset.verbs
        self.field = TextField()
        self.queued: list[str] = []  # the earlier lines of a paste
        if not fight.history:
            past = islice(fight.session.journal.history(), _REMEMBERED)
            fight.history += list(dict.fromkeys(record.line for record in past))[::-1]
        self._recalled = len(fight.history)
        self._draft = ""
        self._cycle: list[str] = []  # the completions that Tab is going through
        self._cycled = 0
        self.paste(text)

    @property
    def is_typing(self) -> bool:
        return bool(self.field.text)

    def paste(self, text: str) -> None:
        first, *others = text.strip("\n").split("\n")
        self.field.insert(first)
        for other in others:
            self.queued.append(self.field.text)
            self.field = TextField()
            self.field.insert(other)

    def press(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return
        self._cycle = []
        if key == "escape" or (key == "backspace" and not self.field.text):
            self.close()
        elif key == "enter":
            self._run()
        elif key in ("up", "down"):
            self._recall(1 if key == "down" else -1)
        else:
            self.field.press(key)

    def _run(self) -> None:
        self.close()
        texts = [text.strip().removeprefix(":") for text in (*self.queued, self.field.text)]
        for text in (text for text in texts if text and not text.startswith("#")):
            if self.fight.history[-1:] != [text]:
                self.fight.history.append(text)
            if self.shell.top is not self.fight:
                raise Refusal("This was not run, nor what followed it: {line}", line=text)
            self.fight.obey(text)

    def _recall(self, step: int) -> None:
        history = self.fight.history
        if self._recalled == len(history):
            self._draft = self.field.text
        self._recalled = max(0, min(len(history), self._recalled + step))
        self.field.set([*history, self._draft][self._recalled])

    # Completion.

    def _split(self) -> tuple[str, list[str], str]:
        """The text before the word being typed, its words, and that word."""
        text = self.field.text
        found = list(_WORD.finditer(text))
        last = found.pop() if found and found[-1].end() == len(text) else None
        words = [each[0] for each in found]
        asks_odds = words and (verb := self.verbs.find(words[0])) and verb.name == "odds"
        return (
            text[: last.start() if last else None],
            words[1:] if asks_odds else words,
            last[0] if last else "",
        )

    def _completions(self) -> list[str]:
        _before, words, typed = self._split()
        stem = re.sub(r"[^=,+]*$", "", typed)
        wanted = fold(typed[len(stem) :])
        offers = dict.fromkeys(self._offers(words, typed.partition("=")[0] if "=" in typed else ""))
        return [stem + offer for offer in offers if fold(offer).startswith(wanted)]

    def _offers(self, words: list[str], option: str) -> Iterator[str]:
        if not words:
            yield from (help.spoken(verb.name, verb.french) for verb in self.verbs)
        elif not (verb := self.verbs.find(words[0])):
            return
        elif option:
            field = verb.options.find(option)
            yield from self._values(field.kind, field.key) if field else ()
        else:
            given = sum("=" not in word for word in words[1:])
            if given < len(verb.params):
                yield from self._arguments(verb, given)
            if given >= sum(not param.optional for param in verb.params):
                yield from (help.spoken(field.key, field.synonyms) + "=" for field in verb.options)

    def _people(self) -> Iterator[str]:
        scene = self.fight.scene
        return (quoted(who.name) for who in (*scene.combatants(), *scene.everyone()))

    def _arguments(self, verb: Verb, index: int) -> Iterator[str]:
        param, fight = verb.params[index], self.fight
        if param.takes in (Takes.PERSON, Takes.PEOPLE, Takes.TARGETS) or verb.name == "add":
            yield from self._people()
        elif verb.name == "start":
            yield from (quoted(each.name) for each in fight.session.campaign.encounters.values())
        elif verb.name == "help":
            yield from help.topic_names(fight.session.campaign)
            yield from self._offers([], "")
        elif verb.name == "cure":
            yield from (
                quoted(c.text) for who in fight.scene.everyone() for c in who.marks.conditions
            )
        elif param.name in ("KEY", "WHAT") and fight.listed:
            fields = by_hand.settable(fight.selected)
            yield from (
                quoted(help.spoken(f.key, f.synonyms))
                for f in fields
                if param.name == "KEY" or fight.selected.number(f.key) is not None
            )
        elif isinstance(param.takes, Kind):
            yield from help.spoken_values(param.takes)

    def _values(self, kind: Kind, key: str) -> Iterator[str]:
        yield from self._people() if isinstance(kind, Person) else help.spoken_values(kind)
        if key in ("skill", "with") and (actor := self.fight.scene.active):
            yield from map(quoted, view_of(actor.scene.campaign).named(actor, key))

    def _complete(self, step: int) -> None:
        if self._cycle:
            self._cycled = (self._cycled + step) % len(self._cycle)
        else:
            before = self._split()[0]
            self._cycle, self._cycled = [before + each for each in self._completions()], 0
        if len(self._cycle) == 1:
            self.field.set(self._cycle.pop())
            self.field.insert("" if self.field.text.endswith("=") else " ")
        elif self._cycle:
            self.field.set(self._cycle[self._cycled])

    def strip(self, columns: int, height: int) -> list[Line]:
        words = self._split()[1]
        verb = self.verbs.find(words[0]) if words else None
        usage = line(" ", bold(help.usage(verb)), dim(f"  {_(verb.summary)}")) if verb else ()
        if self._cycle:
            lasts = [_WORD.findall(each)[-1] for each in self._cycle[self._cycled :][:30]]
            offers = [Span(text, "dim" if index else "chosen") for index, text in enumerate(lasts)]
        else:
            offers = [dim(text) for text in self._completions()[:30]]
        queued = [line(dim(f" : {text}")) for text in self.queued]
        if len(queued) > height - 3:
            queued = [line(dim(f" ▲{len(queued)}"))]
        entry = line(Span(" :", "key"), self.field.draw(columns - 3))
        return [*queued, usage, line(" ", joined(offers, "  ")), entry]

    def hints(self) -> list[Hint]:
        return [
            ("enter", _("run")),
            ("tab", _("complete")),
            ("up", _("history")),
            ("escape", _("cancel")),
        ]

    def help(self) -> list[Line]:
        words = self.field.text.split()
        known = words and self.verbs.find(words[0])
        return help.explain(self.fight.session.campaign, words[0] if known else None)
