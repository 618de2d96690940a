"""The `:` command line: its history, its completion, and pasted scripts."""

from itertools import islice

from engine.messages import Refusal
from tui.app.control.completion import Completion, complete
from tui.app.control.controller import FightController
from tui.app.control.gm_commands import run_command
from tui.app.control.ui import PageText
from tui.games import help
from tui.wording.language import _
from tui.wording.text import Line, Span, bold, dim, joined, line
from tui.wording.translating import usage

_REMEMBERED = 50  # commands of earlier evenings that ↑ can reach
_OFFERED = 30
_MOST_LISTED = 5  # pasted lines


class CommandLine:
    """History and completion. Its methods take the text being typed, and return the new one."""

    def __init__(self, controller: FightController) -> None:
        self.controller = controller
        self.queued: list[str] = []  # the earlier lines of a paste
        if not controller.typed_commands:
            past = islice(controller.session.history(), _REMEMBERED)
            controller.typed_commands += reversed({each.line: 0 for each in past if each.line})
        self._recalled = len(controller.typed_commands)
        self._draft = ""
        self._cycle: Completion | None = None  # what Tab is going through
        self._cycled = 0

    def run(self, typed: str) -> None:
        controller = self.controller
        texts = [text.strip().removeprefix(":") for text in (*self.queued, typed)]
        for text in (text for text in texts if text and not text.startswith("#")):
            if controller.typed_commands[-1:] != [text]:
                controller.typed_commands.append(text)
            if not controller.ui.is_at_rest:
                raise Refusal("This was not run, nor what followed it: {line}", line=text)
            with controller.ui.showing_refusals():  # as in a script, the rest goes on
                run_command(controller, text)

    def recall(self, typed: str, step: int) -> str:
        history = self.controller.typed_commands
        if self._recalled == len(history):
            self._draft = typed
        self._recalled = max(0, min(len(history), self._recalled + step))
        return [*history, self._draft][self._recalled]

    def _cycling(self, typed: str) -> Completion | None:
        """The completions that Tab is going through, unless the text has changed since."""
        cycle = self._cycle
        return cycle if cycle and typed == cycle.before + cycle.words[self._cycled] else None

    def complete(self, typed: str, step: int) -> str:
        if cycle := self._cycling(typed):
            self._cycled = (self._cycled + step) % len(cycle.words)
        elif (cycle := complete(self.controller.scene, typed)).words:
            self._cycle, self._cycled = cycle, 0
        else:
            return typed
        word = cycle.words[self._cycled]
        if len(cycle.words) > 1:
            return cycle.before + word
        self._cycle = None
        return cycle.before + word + ("" if word.endswith("=") else " ")

    def advice(self, typed: str) -> list[Line]:
        """What waits to be run, how the verb is used, and what Tab would give."""
        cycle = self._cycling(typed)
        verb, _before, words = cycle or complete(self.controller.scene, typed)
        how = line(bold(usage(verb)), dim(f"  {_(verb.summary)}")) if verb else ()
        offers = [dim(word) for word in words[self._cycled if cycle else 0 :][:_OFFERED]]
        if cycle:
            offers[0] = Span(offers[0].text, "chosen")
        queued = [line(dim(f": {text}")) for text in self.queued]
        if len(queued) > _MOST_LISTED:
            queued = [line(dim(f"▲{len(queued)}"))]
        return [*queued, how, joined(offers, "  ")]

    def help(self, typed: str) -> PageText:
        campaign, words = self.controller.campaign, typed.split()
        known = words and campaign.verbs.find(words[0])
        return help.page(campaign, words[0] if known else None)
