"""The `:` command line, with completion and history."""

from __future__ import annotations

from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from engine.messages import Refusal
from tui.app.completion import Completion, complete
from tui.app.layer import Hint, Prompt
from tui.app.textfield import TextField
from tui.wording import help
from tui.wording.language import _
from tui.wording.spoken import usage
from tui.wording.text import Line, Span, bold, dim, joined, line

if TYPE_CHECKING:
    from tui.app.fight import Fight

_REMEMBERED = 50  # commands of earlier evenings that ↑ can reach
_OFFERED = 30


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
        self._cycle: Completion | None = None  # what Tab is going through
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
        self._cycle = None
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
            self.shell.attempt(partial(self.fight.obey, text))  # as in a script, the rest goes on

    def _recall(self, step: int) -> None:
        history = self.fight.history
        if self._recalled == len(history):
            self._draft = self.field.text
        self._recalled = max(0, min(len(history), self._recalled + step))
        self.field.set([*history, self._draft][self._recalled])

    def _complete(self, step: int) -> None:
        if self._cycle:
            self._cycled = (self._cycled + step) % len(self._cycle.words)
        elif (found := complete(self.fight.scene, self.field.text)).words:
            self._cycle, self._cycled = found, 0
        else:
            return
        word = self._cycle.words[self._cycled]
        self.field.set(self._cycle.before + word)
        if len(self._cycle.words) == 1:
            self._cycle = None
            self.field.insert("" if word.endswith("=") else " ")

    def strip(self, columns: int, height: int) -> list[Line]:
        verb, _before, words = self._cycle or complete(self.fight.scene, self.field.text)
        how = line(" ", bold(usage(verb)), dim(f"  {_(verb.summary)}")) if verb else ()
        offers = [dim(word) for word in words[self._cycled if self._cycle else 0 :][:_OFFERED]]
        if self._cycle:
            offers[0] = Span(offers[0].text, "chosen")
        queued = [line(dim(f" : {text}")) for text in self.queued]
        if len(queued) > height - 3:
            queued = [line(dim(f" ▲{len(queued)}"))]
        entry = line(Span(" :", "key"), self.field.draw(columns - 3))
        return [*queued, how, line(" ", joined(offers, "  ")), entry]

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
